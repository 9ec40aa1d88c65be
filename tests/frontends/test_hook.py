"""The hook, installed as the manual says and called as each front-end's source calls it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.frontends.support import AWKWARD_NAMES, ROOT, documented
from tests.support import DEADLINE_S, DaemonProcess, wait_until


class Machine:
    """A home folder and a PATH, with stand-ins for `arcaded` and the system log."""

    def __init__(self, folder):
        self.home = folder / "home"
        self.bin = folder / "bin"
        self.bin.mkdir()
        (self.home / "opt/retropie/configs/all").mkdir(parents=True)
        for tool in "bash", "cp", "flock", "grep", "install", "nice", "sed", "sh", "sleep":
            (self.bin / tool).symlink_to(shutil.which(tool))
        self.environment = {"HOME": str(self.home), "PATH": str(self.bin)}
        self.provide("logger", '{ echo "$*"; while read -r line; do echo "$line"; done; } >> ~/log')
        self.provide_arcaded()

    def provide(self, name, script):
        (self.bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self.bin / name).chmod(0o755)

    def provide_arcaded(self, first=":"):
        self.provide("arcaded", f'{first}\nprintf "%s|%s|%s\\n" $# "$1" "$2" >> ~/calls')

    def install(self, heading):
        script = re.sub("(/opt|/userdata)/", rf"{self.home}\1/", documented(heading))
        subprocess.run(["sh", "-ec", script], cwd=ROOT, env=self.environment, check=True)

    def call(self, *command):
        """Wait for it and for the end of its output, as a front-end may."""
        result = subprocess.run(
            command, cwd=self.home, env=self.environment, capture_output=True, timeout=DEADLINE_S
        )
        assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")

    def read(self, name):
        path = self.home / name
        return path.read_text() if path.exists() else ""

    def requests(self, count):
        wait_until(lambda: self.read("calls").count("\n") >= count)
        return [call.removeprefix("2|label|") for call in self.read("calls").splitlines()]


def retropie(machine, starting, rom):
    event = "onlaunch" if starting else "onend"
    script = machine.home / f"opt/retropie/configs/all/runcommand-{event}.sh"
    machine.call("bash", script, "arcade", "lr-mame2003", rom, f'retroarch -L mame.so "{rom}"')


def batocera(machine, starting, rom):
    hook = machine.home / "userdata/system/scripts/arcaded-hook"
    machine.call(hook, "gameStart" if starting else "gameStop", "mame", "libretro", "mame078", rom)


def es_de(machine, starting, rom):
    hook = machine.home / f"ES-DE/scripts/game-{'start' if starting else 'end'}/arcaded-hook"
    escaped = re.sub(r"""[ '"!$^&*(){}\[\]?;<>|`#~]""", r"\\\g<0>", rom)
    machine.call("sh", "-c", f'{hook} "{escaped}" "A Game" "arcade" "Arcade Games"')


def pegasus(machine, starting, rom):
    scripts = machine.home / ".config/pegasus-frontend/scripts"
    if starting:
        machine.call(scripts / "game-start/arcaded-hook", rom)
    else:
        machine.call(scripts / "game-end/arcaded-hook")


FRONT_ENDS = {"RetroPie": retropie, "Batocera": batocera, "ES-DE": es_de, "Pegasus": pegasus}


@pytest.fixture
def machine(folder):
    return Machine(folder)


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_labels_the_rom_exactly_and_stops_when_it_ends(machine, front_end):
    machine.install(front_end)
    expected = []
    for name in ["pacman", "Legend of Zelda, The (USA) [!]", *AWKWARD_NAMES]:
        # ES-DE reads a backslash in a path as a folder's end, so it never passes one.
        rom = "/roms/" + (name.replace("\\", "") if front_end == "ES-DE" else name) + ".zip"
        for starting in True, False:
            FRONT_ENDS[front_end](machine, starting, rom)
            expected.append(f"--rom={rom}" if starting else "--stop")
            assert machine.requests(len(expected)) == expected
    assert not (machine.home / "ran").exists()


@pytest.mark.parametrize("front_end", FRONT_ENDS)
def test_a_stuck_request_holds_up_no_launch_and_is_not_overtaken_by_the_stop(machine, front_end):
    machine.install(front_end)
    machine.provide_arcaded('[ "$2" = --stop ] || while [ -e ~/stuck ]; do sleep 0.02; done')
    (machine.home / "stuck").touch()
    FRONT_ENDS[front_end](machine, True, "/roms/mk.zip")
    FRONT_ENDS[front_end](machine, False, "/roms/mk.zip")
    with pytest.raises(AssertionError):
        wait_until(lambda: machine.read("calls"), timeout_s=0.2)
    (machine.home / "stuck").unlink()
    assert machine.requests(2) == ["--rom=/roms/mk.zip", "--stop"]


def test_a_failure_goes_to_the_system_log_and_not_to_the_front_end(machine):
    machine.install("Batocera")
    machine.provide("arcaded", "echo permission denied >&2; exit 1")
    batocera(machine, True, "/roms/mk.zip")
    wait_until(lambda: "permission denied" in machine.read("log"))


@pytest.mark.skipif(Path("/usr/local/bin/arcaded").exists(), reason="arcaded is installed here")
def test_a_launch_goes_on_after_arcaded_is_removed(machine):
    machine.install("Batocera")
    (machine.bin / "arcaded").unlink()
    batocera(machine, True, "/roms/mk.zip")
    wait_until(lambda: "not on the PATH" in machine.read("log"))


def test_a_port_with_no_rom_ends_the_label(machine):
    machine.install("RetroPie")
    retropie(machine, True, "")
    assert machine.requests(1) == ["--stop"]


def test_installing_twice_on_retropie_keeps_the_owners_script_and_adds_one_line(machine):
    script = machine.home / "opt/retropie/configs/all/runcommand-onlaunch.sh"
    script.write_text('echo "$1" > ~/system')
    machine.install("RetroPie")
    machine.install("RetroPie")
    retropie(machine, True, "/roms/mk.zip")
    assert machine.requests(1) == ["--rom=/roms/mk.zip"]
    assert machine.read("system") == "arcade\n"
    assert script.read_text().count("arcaded-hook") == 1


def test_the_real_daemon_is_told_the_game(machine, folder):
    machine.install("ES-DE")
    machine.provide("arcaded", f'exec {sys.executable} -m arcaded "$@" >> ~/said')
    with DaemonProcess(folder) as daemon:
        machine.environment["ARCADED_SOCKET"] = os.fspath(daemon.socket)
        for starting in True, False:
            es_de(machine, starting, "/roms/Mortal Kombat II (World).zip")
        wait_until(lambda: machine.read("said").count("\n") == 2)
    assert "Mortal Kombat" in machine.read("said").splitlines()[0]
    assert "Not keeping" in machine.read("said").splitlines()[1]
