import zlib

import pytest

from arcaded.errors import ArcadedError
from arcaded.logs.reader import open_log
from arcaded.simulation.players import simulate
from tests.logs import renderers as r
from tests.logs.reading import events_in, fight, notes_on

TAP = [(0.1, 1, "b1", 1), (0.5, 1, "b1", 0)]


def frames_of(data):
    return zlib.decompress(data[64:])


@pytest.mark.parametrize("release", [139, 251])
@pytest.mark.parametrize(
    ("name", "game"), [("pacman", "pacman"), ("mk", "mortal_kombat"), ("arkanoid", "arkanoid")]
)
def test_both_port_orders_give_the_play_and_its_label(saved, name, game, release):
    wired = {*r.MAME_BITS[name], (1, "spin")}
    play = r.on_frames([event for event in simulate(game, 150) if event[1:3] in wired])
    path = saved(r.mame(play, name, release))
    assert sorted(events_in(path)) == sorted(play)
    with open_log(path) as log:
        assert log.label == game


@pytest.mark.parametrize("release", [139, 176, 251])
def test_a_dial_is_found_among_the_ports_and_keeps_its_direction_as_it_wraps(saved, release):
    play = [(frame / 50, 1, "spin", 100 if frame < 9 else -100) for frame in range(1, 30)]
    assert events_in(saved(r.mame(play, "arkanoid", release))) == play


def test_a_loaded_save_state_is_reported_with_its_frame(saved):
    frames = frames_of(r.mame(TAP))
    with pytest.raises(ArcadedError, match=r"frame 28: time runs backwards.*save state"):
        events_in(saved(r.mame_file(frames + frames, "mk", 251)))


def test_a_cut_off_recording_is_read_as_far_as_it_goes(saved):
    data = r.mame(r.on_frames(fight(30)))
    whole = events_in(saved(data))
    path = saved(data[: len(data) * 3 // 4])
    found = events_in(path)
    assert len(found) > len(whole) / 2
    assert found == whole[: len(found)]
    assert "cut off" in notes_on(path)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (r.mame(TAP)[:30], "cut off inside its header"),
        (r.mame(TAP)[:64], "no frames"),
        (r.mame(TAP)[:64] + b"\xff" * 99, "damaged"),
        (r.mame_file(b"", "mk", 127, version=2), "version 2"),
        (r.mame_file(b"", "galaga", 251), "'galaga', which has no port table"),
        (r.mame_file(frames_of(r.mame(TAP)), "mk", 175), "order that cannot be told"),
        (r.mame_file(frames_of(r.mame(TAP)), "atetris", 251), "matches no port table"),
    ],
    ids=range(7),
)
def test_what_cannot_be_read_rightly_is_refused_with_the_cause(saved, data, cause):
    with pytest.raises(ArcadedError, match=cause):
        events_in(saved(data))
