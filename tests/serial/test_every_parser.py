"""What must hold for every protocol, whatever arrives."""

import pickle
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcaded.devices.serial.firmata import FirmataParser
from arcaded.devices.serial.jvs import JvsParser
from arcaded.devices.serial.text import TextParser
from arcaded.engine.events import CONTROLS, SPIN
from tests.serial.wire import cut_anywhere, firmata_levels, jvs_exchange, jvs_frame, jvs_switches

# How to make each parser, and what releases player 1's left, presses it, and resets the board.
PROTOCOLS = {
    "text": (TextParser, b"\n1,left,0\n", b"1,left,1\r\n", b"\nreset\n"),
    "firmata": (
        lambda: FirmataParser([{"left": 2, "b1": 7}, {"up": 8}]),
        firmata_levels(0),
        firmata_levels(0, 2),
        b"\xf9\x02\x05",
    ),
    "jvs": (JvsParser, jvs_switches(), jvs_switches(0x0800), jvs_frame(0xFF, b"\xf0\xd9")),
}
every_protocol = pytest.mark.parametrize(
    ("make", "release", "press", "reset"), PROTOCOLS.values(), ids=PROTOCOLS
)

small = st.lists(st.integers(0, 3), max_size=6).map(bytes)
odd_jvs = st.builds(
    lambda command, arguments, answer: jvs_exchange(bytes([command]) + arguments, answer),
    st.integers(0x20, 0x38),
    small,
    small | st.binary(max_size=6),
)


def streams(*messages):
    """Good messages among noise, fragments, and well-framed nonsense."""
    good = st.sampled_from(messages)
    fragment = st.builds(lambda message, end: message[:end], good, st.integers(1, 12))
    return st.lists(good | fragment | odd_jvs | st.binary(max_size=80), max_size=30).map(b"".join)


@every_protocol
@given(data=st.data())
def test_where_reads_are_cut_changes_nothing(make, release, press, reset, data):
    pieces = data.draw(cut_anywhere(streams(release, press, reset)))
    whole = b"".join(pieces)
    for reads in (pieces, [bytes([byte]) for byte in whole]):
        parser = make()
        assert [change for read in reads for change in parser.feed(read)] == make().feed(whole)


@every_protocol
@given(data=st.data())
def test_good_messages_are_read_after_any_noise(make, release, press, reset, data):
    parser = make()
    parser.feed(data.draw(streams(release, press, reset)) + release)
    assert parser.feed(press + release) == [(1, "left", 1), (1, "left", 0)]


@every_protocol
@given(data=st.data())
def test_presses_and_releases_alternate_and_none_is_left_held(make, release, press, reset, data):
    parser, held = make(), set()
    changes = parser.feed(data.draw(streams(release, press, reset))) + parser.lose_board()
    for player, control, value in changes:
        assert player >= 1 and control in CONTROLS
        if control != SPIN:
            assert value == ((player, control) not in held)
            held ^= {(player, control)}
    assert not held


@every_protocol
def test_a_reset_releases_what_was_held(make, release, press, reset):
    assert make().feed(release + press + reset) == [(1, "left", 1), (1, "left", 0)]


@every_protocol
@pytest.mark.parametrize("filler", [None, b"1", b" ", b"\xd0", b"\xe0", b"\xf0"])
def test_endless_junk_is_not_kept(make, release, press, reset, filler):
    parser, noise = make(), random.Random(0)
    parser.feed(b"\xe0\x01\xff")
    for _ in range(30):
        parser.feed(filler * 4096 if filler else noise.randbytes(4096))
    assert len(pickle.dumps(parser)) < 2000
