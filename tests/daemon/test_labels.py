"""Labelled play is kept, within a cap, and nothing else is."""

import itertools
import stat

import pytest

from arcaded.daemon import labels as labels_module
from arcaded.daemon.labels import LONGEST_S, QUIET_S, Labels
from arcaded.logs.reader import open_log
from arcaded.simulation.players import simulate
from tests.support import JumpingLoop


@pytest.fixture
def loop():
    loop = JumpingLoop()
    yield loop
    loop.close()


def kept(folder):
    """Return each label's events."""
    play = {}
    for path in sorted(folder.glob("play-*")):
        with open_log(path) as log:
            play.setdefault(log.label, []).extend(log.events)
    return play


def tap_at(t, loop, labels):
    loop.run_until(t)
    labels.keep([(t, 1, "b1", 1)])


def test_only_play_between_a_label_and_its_stop_is_kept(daemon, arcaded):
    def label(*arguments):
        return arcaded("label", *arguments, "--socket", daemon.socket).stdout

    daemon.tap()
    assert not daemon.state_dir.exists()
    assert label("Pac Man") == "Keeping this play as Pac-Man.\n"
    daemon.tap()
    label("--rom", "/roms/arcade/mk2.zip")
    daemon.tap()
    daemon.tap()
    label("tetris")
    assert label("--stop") == "Not keeping play.\n"
    daemon.tap()
    assert daemon.stop() == 0
    play = kept(daemon.state_dir / "labelled")
    assert {game: len(events) for game, events in play.items()} == {"pacman": 2, "mortal_kombat": 4}


def test_a_label_is_text_and_never_reaches_the_verdict_or_other_users(daemon, folder):
    name = '../../$(touch x) "it\'s" <b>, 100%'
    before = daemon.client.status()
    assert daemon.client.label(name) == name
    assert daemon.client.status() == before
    daemon.tap()
    assert daemon.client.status()["game"] is None
    daemon.client.label(None)
    [path] = folder.rglob("*.gz")
    assert list(kept(daemon.state_dir / "labelled")) == [name]
    assert not path.stat().st_mode & stat.S_IRWXO


def test_a_refused_label_still_ends_the_one_before(daemon, arcaded):
    daemon.client.label("pacman")
    result = arcaded("label", "two\nlines", "--socket", daemon.socket)
    assert "cannot name a game" in result.stderr
    daemon.tap()
    daemon.stop()
    assert kept(daemon.state_dir / "labelled") == {}


def test_a_label_outlasts_a_pause_but_not_a_departure(loop, tmp_path):
    labels = Labels(loop, tmp_path, 1)
    labels.start("tetris")
    for t in 10, QUIET_S, 2 * QUIET_S + 5:
        tap_at(t, loop, labels)
    labels.stop()
    assert [t for t, *_ in kept(tmp_path)["tetris"]] == [10, QUIET_S]


def test_a_label_lapses_on_a_cabinet_that_is_never_quiet(loop, tmp_path):
    labels = Labels(loop, tmp_path, 1)
    labels.start("tetris")
    for t in range(30, int(2 * LONGEST_S), 60):
        tap_at(t, loop, labels)
    labels.stop()
    assert kept(tmp_path)["tetris"][-1][0] == LONGEST_S - 30


def test_a_label_does_not_outlast_a_night_in_suspend(loop, tmp_path, monkeypatch):
    labels = Labels(loop, tmp_path, 1)
    labels.start("tetris")
    tap_at(1, loop, labels)
    loop.run_until(5)
    next_morning = labels_module._asleep_s() + 8 * 3600
    monkeypatch.setattr(labels_module, "_asleep_s", lambda: next_morning)
    tap_at(5.5, loop, labels)
    tap_at(8, loop, labels)
    labels.stop()
    assert len(kept(tmp_path)["tetris"]) == 1


def test_the_cap_costs_the_favourite_its_oldest_play_and_spares_the_rest(loop, tmp_path):
    (tmp_path / "mine.csv").write_text("not the daemon's to delete")
    labels = Labels(loop, tmp_path, limit_mb=0.1)
    labels.start("pacman")
    tap_at(0, loop, labels)
    labels.start("arkanoid")
    events = simulate("arkanoid", 900)
    for second, batch in itertools.groupby(events, lambda event: int(event[0])):
        loop.run_until(second)
        labels.keep(list(batch))
    labels.stop()
    play = kept(tmp_path)
    assert sum(path.stat().st_size for path in tmp_path.glob("play-*")) <= 100_000
    assert 0 < len(play["arkanoid"]) < len(events)
    assert play["arkanoid"] == events[-len(play["arkanoid"]) :]
    assert len(play["pacman"]) == 1
    assert (tmp_path / "mine.csv").exists()
