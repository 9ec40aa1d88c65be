from arcaded.logs.catalog import catalog
from tests.logs import renderers as r
from tests.logs.reading import events_in, fight

PLAY = r.on_frames(fight(10))


def test_a_converted_log_holds_the_same_play_and_label(arcaded, tmp_path):
    (source := tmp_path / "run.inp").write_bytes(r.mame(PLAY))
    assert arcaded("convert", source, out := tmp_path / "out.csv.gz").returncode == 0
    assert events_in(out) == events_in(source)
    assert catalog([out])[0].game == "mortal_kombat"


def test_typing_leaves_no_trace_in_the_output_or_the_messages(arcaded):
    letters = {
        (1, letter): (r.KEY, code, 1) for letter, code in zip("hunt", (35, 22, 49, 20), strict=True)
    }
    keyboard = r.KEYBOARD._replace(wiring=r.KEYBOARD.wiring | letters)
    typing = [(20.0, *key, value) for key in letters for value in (1, 0)]
    result = arcaded("convert", "-", input=r.evtest(PLAY + typing, keyboard), text=False)
    assert result.stdout == r.csv(PLAY)
    assert b"unmapped keys (4)" in result.stderr
    assert b"KEY_" not in result.stderr


def test_nothing_is_overwritten_and_no_half_log_is_left(arcaded, tmp_path):
    (source := tmp_path / "a.csv").write_bytes(data := r.csv(PLAY) + b"0,1,up,1\n")
    assert "never overwritten" in arcaded("convert", source, source).stderr
    assert arcaded("convert", source, tmp_path / "b.csv").returncode == 1
    assert (list(tmp_path.iterdir()), source.read_bytes()) == ([source], data)


def test_a_folder_is_converted_past_a_bad_file(arcaded, tmp_path):
    (folder := tmp_path / "in/sam").mkdir(parents=True)
    (folder / "a.bin").write_bytes(b"\xff" * 100)
    (folder / "b.bin").write_bytes(r.raw16(PLAY))
    result = arcaded("convert", folder.parent, tmp_path / "out", "--label", "Street Fighter II")
    assert (result.returncode, "a.bin: is not a log" in result.stderr) == (1, True)
    [entry] = catalog([tmp_path / "out"])
    assert (entry.path, entry.game) == (tmp_path / "out/sam/b.bin.csv", "Street Fighter II")
    assert events_in(entry.path) == PLAY
