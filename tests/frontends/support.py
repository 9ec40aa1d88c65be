"""What the tests of front-ends share."""

import queue
import re
import shutil
import subprocess
import threading
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import pytest

from arcaded.daemon.history import History
from arcaded.daemon.publisher import Publisher
from arcaded.daemon.sockets import listening
from arcaded.engine.verdict import Verdict
from arcaded.games import OTHER, TITLES
from arcaded.loop import Loop
from tests.support import DEADLINE_S, wait_until

ROOT = Path(__file__).parents[2]

AWKWARD_NAMES = [
    'Ghosts \'n  "Goblins" \\ *',
    "$(touch ran) `touch ran`; touch ran",
    "../../outside",
    "<img src=x onerror=document.body.remove()>",
    "-n #+/?&%20 パックマン",
]


class Cabinet:
    """The daemon's own publisher and history, on a real socket, with no engine behind them."""

    def __init__(self, socket):
        self.socket = socket
        self._t = 0.0
        self._thread = None

    def start(self):
        self._calls = queue.Queue()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()
        self._in_thread(lambda: None)

    def stop(self):
        if self._thread.is_alive():
            self._in_thread(lambda: self._loop.stop())
            self._thread.join()

    def show(self, word, confidence=0.9, *, after_s=0):
        """Publish a state, or a game as being played."""
        game = None if word in ("idle", "detecting", "unknown") else word
        scores = dict.fromkeys([*TITLES, OTHER], 0.0) | ({game: confidence} if game else {})
        self._t += after_s
        verdict = Verdict(self._t, "playing" if game else word, game, scores.get(game, 0), scores)
        self._in_thread(lambda: self._publish(verdict))

    def _publish(self, verdict):
        changed, self._word = verdict.word != self._word, verdict.word
        if changed:
            self._history.note(verdict, verdict.t)
        self._publisher.publish(verdict, changed=changed)

    def _in_thread(self, call):
        done = threading.Event()
        self._calls.put((call, done))
        assert done.wait(DEADLINE_S)

    def _take_calls(self):
        while not self._calls.empty():
            call, done = self._calls.get()
            call()
            done.set()
        self._loop.call_later(0.01, self._take_calls)

    def _serve(self):
        self._history, self._word = History(), "idle"
        idle = Verdict(self._t, "idle", None, 0.0, dict.fromkeys([*TITLES, OTHER], 0.0))
        with listening(self.socket) as sockets, closing(Loop()) as self._loop:
            self._publisher = Publisher(
                self._loop, sockets, idle, lambda: self._history.message(self._t)
            )
            with closing(self._publisher):
                self._loop.call_later(0, self._take_calls)
                self._loop.run()


class Command(NamedTuple):
    """A program that is running in the background."""

    process: subprocess.Popen
    out: Path
    err: Path

    def lines(self, count):
        """Wait until it has printed this many lines, and return all that it has."""
        wait_until(lambda: self.out.read_text().count("\n") >= count)
        return self.out.read_text().splitlines()

    def errors(self):
        return self.err.read_text()

    def says(self, words):
        wait_until(lambda: words in self.errors())

    def kill(self):
        self.process.kill()
        self.process.wait()


def needs(program):
    """Return the program's path, or skip the test."""
    found = shutil.which(program) or shutil.which(program, path="/usr/sbin")
    return found or pytest.skip(f"needs {program}")


def documented(heading):
    """Return the first example under a heading of the manual."""
    manual = (ROOT / "docs/frontends.md").read_text()
    return re.search(rf"^#+ {heading}\n.*?^```\w+\n(.*?)^```", manual, re.M | re.S)[1]
