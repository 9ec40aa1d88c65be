"""The manual's recipes, run as they are written."""

import json
import os
import shlex
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from tests.frontends.support import ROOT, documented, needs
from tests.support import wait_until


def arguments_of(heading):
    return shlex.split(documented(heading))[1:]


@pytest.mark.parametrize(("heading", "program"), [("socat", "socat"), ("The state file", "cat")])
def test_one_liners_give_the_verdict(cabinet, folder, heading, program):
    needs(program)
    cabinet.show("tetris")
    recipe = documented(heading).replace("/run/arcaded", str(folder))
    assert json.loads(subprocess.check_output(recipe, shell=True))["game"] == "tetris"


def test_python(cabinet, start):
    cabinet.show("pacman", 0.97)
    recipe = start("-c", documented("Python"), program=[sys.executable])
    assert recipe.lines(1) == ["Pac-Man, 97% sure"]


def test_a_command_on_each_change(cabinet, start):
    cabinet.show("pacman")
    assert start(*arguments_of("A command on each change")).lines(1) == ["playing Pac-Man"]


def test_pixelcade_is_asked_for_each_games_mame_set(cabinet, start):
    paths = []

    class Pixelcade(BaseHTTPRequestHandler):
        def do_GET(self):
            paths.append(self.path.removeprefix("/arcade/stream/mame/"))
            self.send_response(200)
            self.end_headers()

    with HTTPServer(("127.0.0.1", 0), Pixelcade) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = {"PIXELCADE_URL": f"http://127.0.0.1:{server.server_port}", "no_proxy": "*"}
        start(*arguments_of("Pixelcade"), cwd=ROOT, env=os.environ | address)
        wait_until(lambda: paths)
        for game in "pacman", "mortal_kombat", "../a b?c#":
            cabinet.show(game)
        wait_until(lambda: len(paths) == 4)
        server.shutdown()
    assert paths == ["pixelcade", "pacman", "mk", "..%2Fa%20b%3Fc%23"]
