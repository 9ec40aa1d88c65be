"""The benchmark's rival does arcaded's job, and its stand-ins work. The play here is simulated."""

from contextlib import ExitStack

import pytest

from arcaded.games import TITLES
from arcaded.simulation.players import simulate
from scripts.benchmarks import live, offline
from scripts.benchmarks.bench import Bench
from scripts.benchmarks.figure import Figure
from tests.logs.renderers import csv
from tests.support import wait_until


@pytest.mark.parametrize(
    ("value", "missed"), [(0.9, (True, False)), (1, (False, False)), (1.1, (False, True))]
)
def test_a_figure_past_its_target_is_called_missed(value, missed):
    figures = Figure("speed", value, "x", at_least=1), Figure("cost", value, "x", at_most=1)
    assert tuple("MISSED" in str(figure) for figure in figures) == missed


def test_the_obvious_stack_reaches_the_same_verdicts():
    assert offline.agreement(simulate(game, 60) for game in TITLES) > 0.9


@pytest.mark.parametrize("name", [live.OURS, live.OBVIOUS])
def test_a_daemon_hears_play_through_the_pipes(folder, name):
    (folder / "play.csv").write_bytes(csv(simulate("tetris", 5)))
    with ExitStack() as stack:
        cabinet = live.Cabinet(Bench(folder / "play.csv", folder, aeon=None), name, stack)

        def is_heard():
            cabinet.send((0, 2, "b1", 1))
            cabinet.send((0, 2, "b1", 0))
            live.listen([cabinet], seconds=0.1)
            return cabinet.delays_s

        assert wait_until(is_heard)[0] > -0.001
