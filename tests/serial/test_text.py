import shutil
import subprocess
from pathlib import Path

import pytest

from arcaded.devices.serial.text import TextParser

SKETCH = Path(__file__).parents[2] / "examples/text_controls/text_controls.ino"
# Just enough of an Arduino to run the sketch: pin 4 is grounded, then pins 4 and 6, then 6.
BOARD = """
#include <cstdio>
using byte = unsigned char;
enum { LOW, HIGH, INPUT_PULLUP };
int grounded, pulled_up;
void pinMode(int pin, int mode) { pulled_up |= (mode == INPUT_PULLUP) << pin; }
int digitalRead(int pin) { return (pulled_up & ~grounded) >> pin & 1; }
void delay(int) {}
struct {
  void begin(long) {}
  void print(int number) { printf("%d", number); }
  void print(const char *text) { printf("%s", text); }
} Serial;
void setup(), loop();
int main() {
  setup();
  const int steps[] = {0, 16, 16, 80, 64};
  for (int pins : steps) grounded = pins, loop();
}
"""


@pytest.mark.parametrize(
    "line",
    [
        b"2,left,1\n",
        b"2,left,1\r\n",
        b"2,left,1\r",
        b"2,LEFT,1\n",
        b" 2 , Left , 1 \n",
        b"2;left;1;\n",
        b"2,left,1.00\n",
        b"2\tleft\t1\n",
        b"2 left 1\n",
        b"\xef\xbb\xbf2,left,1\n",
        b"\n\nMy panel v2\n\n2,left,1\n",
        b"\x00\xff\xf8boot2,left,1\n",
        b"12.5,2,left,1\n",
    ],
)
def test_a_line_is_read_however_a_sketch_prints_it(line):
    assert TextParser().feed(line) == [(2, "left", 1)]


@pytest.mark.parametrize(
    "line",
    [
        b"0,left,1",
        b"9,left,1",
        b"11,left,1",
        b"-1,left,1",
        b"0.1,left,1",
        b"1,left,2",
        b"1,left,10",
        b"1,left,-1",
        b"1,left",
        b"1,b9,1",
        b"1,b11",
        b"1,spin,1.5",
        b"1,spin," + b"9" * 5000,
        b"1,left,1,1",
        b"preset",
    ],
)
def test_a_line_that_means_nothing_is_dropped(line):
    parser = TextParser()
    assert (parser.feed(line + b"\n"), parser.messages) == ([], 0)


def test_spin_is_signed_and_no_motion_is_no_event():
    changes = TextParser().feed(b"1,spin,-12\n1,spin,0\n1,spin,+3\n1,spin,3\n")
    assert changes == [(1, "spin", -12), (1, "spin", 3), (1, "spin", 3)]


def test_a_sketch_may_repeat_the_state_of_a_switch():
    changes = TextParser().feed(b"1,b1,0\n1,b1,1\n1,b1,1\n1,b1,0\n1,b1,0\n")
    assert changes == [(1, "b1", 1), (1, "b1", 0)]


@pytest.mark.skipif(not shutil.which("c++"), reason="needs a C++ compiler")
def test_the_example_sketch_speaks_the_protocol(tmp_path):
    board = tmp_path / "board"
    source = BOARD + SKETCH.read_text()
    subprocess.run(["c++", "-xc++", "-o", board, "-"], input=source, text=True, check=True)
    parser = TextParser()
    parser.feed(b"1,up,1\n1,ri")  # It was reset in the middle of a line.
    changes = parser.feed(subprocess.check_output([board]))
    assert changes == [(1, "up", 0), (1, "left", 1), (1, "b1", 1), (1, "left", 0)]
