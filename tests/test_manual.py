"""The README's examples work as written, and the manual points only at what exists."""

import argparse
import importlib
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arcaded.cli.main import COMMANDS
from arcaded.client import Client
from arcaded.daemon.playback import serving_in_background
from arcaded.simulation.players import simulate
from arcaded.storage.models import load_model
from tests.support import wait_until

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SETUP, ASKING, TEACHING = re.findall(r"^```\w+\n(.*?)^```", PAGES[0].read_text(), re.M | re.S)


def shell(command, folder):
    """Start a line of the README, aimed at the test's own daemon."""
    socket = str(folder / "arcaded.sock")
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    return subprocess.Popen(
        ["sh", "-c", command.replace("/run/arcaded/arcaded.sock", socket)],
        cwd=folder,
        env={**os.environ, "PATH": path, "ARCADED_SOCKET": socket},
        stdout=subprocess.PIPE,
        text=True,
    )


def output_of(process):
    output, _ = process.communicate(timeout=120)
    assert process.returncode == 0
    return output


@pytest.mark.skipif(Path(sys.prefix) != ROOT / ".venv", reason="would install a .venv")
def test_the_first_command_runs_the_demo():
    output = output_of(shell(SETUP.splitlines()[0], ROOT))
    assert all(title in output for title in ("Pac-Man", "Mortal Kombat", "Tetris", "Arkanoid"))


@pytest.mark.skipif(not shutil.which("socat"), reason="needs socat")
def test_asking_the_daemon(folder):
    status, word, socat, reply = (line.removeprefix("$ ") for line in ASKING.splitlines())
    socket = folder / "arcaded.sock"
    with serving_in_background(simulate("pacman", 900), load_model(), socket, 5) as play:
        play()
        wait_until(lambda: Client(socket).status()["game"])
        assert output_of(shell(status, folder)) == word + "\n"
        answer = json.loads(output_of(shell(socat, folder)))
    assert (json.loads(reply.replace(",...", "")) | {"t": answer["t"]}).items() <= answer.items()


def test_recording_replaying_and_learning(folder):
    record, replay, learn, replay_again = TEACHING.splitlines()
    socket = folder / "arcaded.sock"
    with serving_in_background(simulate("pacman", 9000), load_model(), socket, 50) as play:
        play()
        output_of(shell(record.replace("--seconds 120", "--seconds 4"), folder))
    assert "Pac-Man" in output_of(shell(replay, folder))
    assert "Learned Lady Bug" in output_of(shell(learn, folder))
    assert "Lady Bug" in output_of(shell(replay_again, folder))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_that_the_manual_shows_exists(command):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"arcaded.cli.{command}").add_arguments(parser)
    manual = "\n".join(page.read_text() for page in PAGES)
    uses = re.findall(rf"arcaded {command}\b([^`|;\n]*)", manual)
    assert uses, "the manual never mentions it"
    shown = {option for use in uses for option in re.findall(r" (--[\w-]+)", use)}
    assert shown <= set(re.findall(r"--[\w-]+", parser.format_help()))
