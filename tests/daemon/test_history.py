"""Recent plays and time by game."""

from arcaded.client import Client
from arcaded.daemon.history import RECENT_PLAYS, History
from arcaded.engine.verdict import Verdict
from arcaded.simulation.players import simulate
from tests.support import fast_daemon


def play(history, game, start_t, end_t):
    history.note(Verdict(start_t, "playing", game, 1, {}), start_t)
    history.note(Verdict(end_t + 15, "idle", None, 0, {}), end_t)


def plays(history, last_event_t=0):
    return [(play["game"], play["seconds"]) for play in history.message(last_event_t)["plays"]]


def test_plays_end_at_the_last_input_and_add_up_by_game():
    history = History()
    play(history, "tetris", 0, 10)
    play(history, "pacman", 30, 130)
    play(history, "tetris", 150, 170)
    assert plays(history) == [("tetris", 20), ("pacman", 100), ("tetris", 10)]
    assert history.message(0)["games"] == [
        {"game": "pacman", "title": "Pac-Man", "plays": 1, "seconds": 100},
        {"game": "tetris", "title": "Tetris", "plays": 2, "seconds": 30},
    ]


def test_a_short_lapse_is_the_same_play_and_a_long_one_is_not():
    history = History()
    play(history, "tetris", 0, 10)
    play(history, "tetris", 30, 40)
    play(history, "tetris", 400, 405)
    assert plays(history) == [("tetris", 5), ("tetris", 40)]


def test_the_play_under_way_counts_once_however_often_it_is_asked_for():
    history = History()
    history.note(Verdict(5, "playing", "tetris", 1, {}), 5)
    assert [plays(history, t)[0][1] for t in (4, 7, 7, 9)] == [0, 2, 2, 4]


def test_the_play_under_way_does_not_time_the_presses():
    history = History()
    history.note(Verdict(5, "playing", "tetris", 1, {}), 5)
    assert [plays(history, t)[0][1] for t in (5.9, 6.067, 6.267, 6.9)] == [1, 1, 1, 2]


def test_totals_outlast_restarts_and_the_list_of_recent_plays(tmp_path):
    for _ in range(RECENT_PLAYS + 5):
        play(History(tmp_path / "history.json"), "tetris", 0, 10)
    message = History(tmp_path / "history.json").message(0)
    assert len(message["plays"]) == RECENT_PLAYS
    assert message["games"][0]["seconds"] == 10 * (RECENT_PLAYS + 5)


def test_a_damaged_history_is_set_aside(tmp_path):
    (tmp_path / "history.json").write_text('{"plays": 3')
    play(History(tmp_path / "history.json"), "tetris", 0, 10)
    assert plays(History(tmp_path / "history.json")) == [("tetris", 10)]
    assert (tmp_path / "history.unreadable").read_text() == '{"plays": 3'


def test_anyone_may_ask_for_it(folder):
    with fast_daemon(folder / "fast.sock", simulate("pacman", 6000), 100) as start:
        client = Client(folder / "fast.sock", timeout_s=60)
        states = client.watch()
        start()
        next(state for state in states if state["game"] == "pacman")
        assert "Pac-Man" in [total["title"] for total in client.history()["games"]]
