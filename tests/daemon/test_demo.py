"""`arcaded demo`, in a terminal and without one."""

import json
import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from rich.console import Console

from arcaded.cli.demo.screen import draw
from arcaded.cli.demo.show import Show
from arcaded.games import TITLES


def in_a_terminal(*arguments, temporary, interrupt_at=None):
    ours, theirs = pty.openpty()
    environment = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "TMPDIR": str(temporary)}
    command = [sys.executable, "-m", "arcaded", "demo", *arguments]
    demo = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)
    os.close(theirs)
    shown = b""
    with suppress(OSError):  # Reading fails once the demo has closed its end.
        while True:
            shown += os.read(ours, 65536)
            if interrupt_at and interrupt_at in shown:
                demo.send_signal(signal.SIGINT)
                interrupt_at = None
    os.close(ours)
    return demo.wait(60), shown.decode()


def test_without_a_terminal_it_names_all_four_games_and_says_they_are_simulated(arcaded):
    result = arcaded("demo", "--speed", 500)
    assert result.returncode == 0
    assert "simulated" in result.stdout
    assert all(f"playing {game}" in result.stdout for game in TITLES)


def test_json_is_the_sockets_own_messages(arcaded):
    states = list(map(json.loads, arcaded("demo", "--json", "--speed", 500).stdout.splitlines()))
    assert {state["game"] for state in states} == {None, *TITLES}
    assert states[-1]["state"] == "idle"


def test_in_a_terminal_it_draws_and_then_sums_up(folder):
    status, shown = in_a_terminal("--speed", "150", temporary=folder)
    assert status == 0
    assert "Simulated player" in shown
    assert shown.count("named in") == len(TITLES)


def test_ctrl_c_gives_the_terminal_back_and_leaves_no_files(folder):
    status, shown = in_a_terminal(temporary=folder, interrupt_at=b"too little evidence")
    assert status == 128 + signal.SIGINT
    assert "Traceback" not in shown
    assert shown.rfind("\x1b[?25h") > shown.rfind("\x1b[?25l")
    assert not list(folder.iterdir())


def test_a_tap_between_two_frames_is_drawn_and_a_hold_stays_drawn():
    show = Show(seed=0, speed=1)
    show.take_events([(1.01, 1, "b1", 1), (1.02, 1, "b1", 0), (1.03, 1, "left", 1)])
    assert show.active(1.0, 1.25) == {"b1", "left"}
    assert show.active(2.0, 2.25) == {"left"}


@pytest.mark.parametrize(("width", "height"), [(80, 24), (200, 60), (72, 18), (40, 16)])
def test_the_screen_fits_the_terminal(width, height):
    console = Console(width=width, height=height)
    lines = console.render_lines(draw(Show(0, 1), 3.0, Path("/demo.sock"), console.size))
    assert len(lines) == height
    assert "Arkanoid" in "".join(segment.text for line in lines for segment in line)
