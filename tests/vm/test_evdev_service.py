"""The installed service, with clones of real encoders plugged in after it has started."""

import itertools
import json
import os
import shutil
import signal
import threading
import time
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

import pytest
from evdev import InputDevice

from arcaded.client import NoDaemonError
from arcaded.games import TITLES
from arcaded.logs.reader import open_log
from arcaded.simulation.players import simulate
from tests.devices.hardware import IPAC, KEYBOARD, MOUSE, SPINTRAK, XIN_MO, XINPUT, ZERO_DELAY
from tests.vm.cabinet import COMMAND, device, eventually, owner, public_status, run, unit_property
from tests.vm.clones import Clone, nodes_open_in, playing

pytestmark = pytest.mark.usefixtures("installed")

PANELS = {
    "i-pac": [IPAC.at(1)],
    "two zero-delay boards": [ZERO_DELAY.at(1), ZERO_DELAY.at(2)],
    "xin-mo": [XIN_MO.at(1)],
    "xinput": [XINPUT.at(1)],
}
RECORDINGS = {
    "pacman": "pacman/atari-human-demo/001.csv.gz",
    "mortal_kombat": "mortal_kombat/ggxxacpr-online/000.csv.gz",
    "tetris": "tetris/nullpomino-ai-course/000.csv.gz",
    "arkanoid": "arkanoid/unity-demo-c/000.csv.gz",
}
REPLUGS = 1000


@contextmanager
def plugged_in(*boards):
    with ExitStack() as stack:
        clones = [stack.enter_context(Clone(board)) for board in boards]
        eventually(lambda: [r["state"] for r in owner.devices()] == ["reading"] * len(boards))
        yield clones
    eventually(lambda: not owner.devices())


@contextmanager
def overheard():
    """Give the growing list of what a recording would hold."""
    batches, edges = owner.events(), []
    next(batches)

    def listen():
        with suppress(NoDaemonError):
            for batch in batches:
                edges.extend(event[1:] for event in batch)

    threading.Thread(target=listen, daemon=True).start()
    yield edges


def held(edges):
    return {switch for switch, value in {edge[:2]: edge[2] for edge in edges}.items() if value}


def journal_lines():
    run("journalctl", "--sync")
    return run("journalctl", "--unit=arcaded.service", "--output=cat").stdout.splitlines()


def assert_named(game, events, clones):
    """The last seat plays, unless the recording has two players and the panel room for both."""
    seats = [(clone, n) for clone in clones for n in range(1, len(clone.board.players) + 1)][::-1]
    players = sorted({event[1] for event in events})
    places = dict(zip(players, seats, strict=False))

    def work(player, control, value):
        if player in places:
            clone, seat = places[player]
            clone.work(seat, control, value)

    eventually(lambda: owner.status()["game"] != game)
    with playing([event for event in events if event[0] < events[0][0] + 90], work) as player:
        while owner.status()["game"] != game or public_status() != game:
            assert player.is_alive(), owner.status()
            time.sleep(0.5)


@pytest.mark.parametrize(("panel", "game"), list(itertools.product(PANELS, TITLES)))
def test_a_recording_is_named_to_an_ordinary_user(request, panel, game):
    """Real play where the corpus is at hand, and otherwise simulated."""
    try:
        with open_log(request.getfixturevalue("corpus") / RECORDINGS[game]) as log:
            events = list(log.events)
    except pytest.skip.Exception:
        if game == "arkanoid":  # Simulated Arkanoid is on a spinner, and has its own test.
            raise
        events = simulate(game, 90)
    with plugged_in(*PANELS[panel]) as clones:
        assert_named(game, events, clones)


def test_simulated_arkanoid_on_a_spinner_is_named():
    with plugged_in(SPINTRAK.at(1)) as clones:
        assert_named("arkanoid", simulate("arkanoid", 90), clones)


def test_a_game_is_named_under_another_programs_grab():
    with plugged_in(IPAC.at(1)) as clones, closing(InputDevice(clones[0].node)) as emulator:
        emulator.grab()
        assert_named("pacman", simulate("pacman", 90), clones)
        assert device(clones[0].node)["state"] == "grabbed"


def test_a_replug_a_grab_and_an_overflow_leave_no_stuck_control():
    pid = int(unit_property("MainPID"))
    with overheard() as edges:

        def hold(clone, control):
            clone.work(1, control, 1)
            eventually(lambda: held(edges) == {(1, control)})

        with plugged_in(ZERO_DELAY.at(1)) as [stick]:
            hold(stick, "left")
        with plugged_in(ZERO_DELAY.at(1)) as [stick]:
            hold(stick, "b1")
            with closing(InputDevice(stick.node)) as emulator, emulator.grab_context():
                stick.work(1, "b1", 0)
                eventually(lambda: not held(edges))
            hold(stick, "up")
            os.kill(pid, signal.SIGSTOP)
            eventually(lambda: "(stopped)" in Path(f"/proc/{pid}/status").read_text())
            stick.work(1, "up", 0)
            for _ in range(300):
                stick.tap(1, "b2")
            os.kill(pid, signal.SIGCONT)
            eventually(lambda: not held(edges))
            assert len(edges) < 300, "the queue did not overflow"


def test_typing_on_an_ordinary_keyboard_leaves_no_trace():
    eventually(lambda: owner.status()["state"] == "idle")
    before = journal_lines()
    with overheard() as edges, Clone(KEYBOARD) as keyboard, Clone(MOUSE) as mouse:
        run("vm-usb", "plug", "kbd")
        try:
            eventually(lambda: list(Path("/dev/input/by-id").glob("*QEMU*kbd")))
            run("udevadm", "settle")
            for key, control in zip(["a", "s", "up", "ctrl"], IPAC.players[1], strict=False):
                run("vm-usb", "key", key, "down")
                run("vm-usb", "key", key, "up")
                keyboard.tap(2, control, hold_s=0.6)
                mouse.work(1, "spin", 9)
            assert nodes_open_in(unit_property("MainPID")) == []
        finally:
            run("vm-usb", "unplug", "kbd")
        assert (owner.status()["state"], owner.devices()) == ("idle", [])
        assert (edges, journal_lines()) == ([], before)


def test_doctor_and_devices_serve_root_and_a_user_with_no_rights():
    with plugged_in(XINPUT.at(1)) as [pad]:
        pad.tap(1, "b1")
        print(run(COMMAND, "doctor").stdout)
        listing = run(COMMAND, "devices").stdout
        print(listing)
        assert "last input" in listing
        result = run(COMMAND, "doctor", "--json", "--socket=/absent", user="nobody", check=False)
    [denied] = [each for each in json.loads(result.stdout) if "denied" in each["message"]]
    assert "X-Box" in denied["message"] and "usermod -aG input" in denied["fix"]


def test_a_thousand_replugs_leave_descriptors_memory_and_the_journal_bounded():
    pid = unit_property("MainPID")

    def footprint():
        resident_pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        return len(list(Path(f"/proc/{pid}/fd").iterdir())), resident_pages

    def replug(boards):
        with ExitStack() as stack:
            for board in boards:
                clone = stack.enter_context(Clone(board))
                shutil.chown(clone.node, group="input")
                clone.node.chmod(0o660)
                clone.work(1, "b1", 1)
            eventually(lambda: [r["state"] for r in owner.devices()] == ["reading"] * len(boards))
        eventually(lambda: not owner.devices())

    boards = [board.at(port) for port, board in enumerate([ZERO_DELAY, SPINTRAK] * 5)]
    # Emulated, udev would take most of the time. Its one part in this is done by hand.
    udev = ["systemd-udevd-kernel.socket", "systemd-udevd-control.socket", "systemd-udevd.service"]
    run("systemctl", "stop", *udev)
    try:
        replug(boards)
        (descriptors, pages), lines = footprint(), len(journal_lines())
        for _ in range(REPLUGS // len(boards)):
            replug(boards)
    finally:
        run("systemctl", "start", *udev)
    print(descriptors, pages, lines, "then", footprint(), len(journal_lines()))
    assert unit_property("MainPID") == pid
    eventually(lambda: footprint()[0] <= descriptors)
    assert footprint()[1] - pages < 500  # 2 MB
    assert len(journal_lines()) - lines < 200
