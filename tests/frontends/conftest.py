"""A cabinet whose verdict the test chooses, and the commands that follow it."""

import subprocess
import sys

import pytest

from tests.frontends.support import Cabinet, Command
from tests.support import short_folder


@pytest.fixture
def folder():
    with short_folder() as path:
        yield path


@pytest.fixture
def cabinet(folder, monkeypatch):
    cabinet = Cabinet(folder / "arcaded.sock")
    monkeypatch.setenv("ARCADED_SOCKET", str(cabinet.socket))
    cabinet.start()
    yield cabinet
    cabinet.stop()


@pytest.fixture
def start(folder):
    """Start `arcaded`, or another program, and end it with the test."""
    commands = []

    def start(*arguments, program=(sys.executable, "-m", "arcaded"), **options):
        out, err = (folder / f"{len(commands)}.{stream}" for stream in ("out", "err"))
        with out.open("w") as stdout, err.open("w") as stderr:
            command = [*program, *map(str, arguments)]
            process = subprocess.Popen(command, stdout=stdout, stderr=stderr, **options)
        commands.append(Command(process, out, err))
        return commands[-1]

    yield start
    for command in commands:
        command.kill()
    for command in commands:
        assert "Traceback" not in command.errors()
