"""The config, as people type and save it."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcaded.config import Config, default_state_dir, load_config, parse_config
from arcaded.errors import ArcadedError

CLEAN = """\
labelled_mb = 20

[[device]]
name = "Ultimarc I-PAC"
controls = { up = "KEY_UP" }

[[serial]]
port = "/dev/ttyACM0"
protocol = "firmata"
baud = 57600
pins = [{ b1 = 4 }]
"""
AS_SAVED = {
    "BOM": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "spaces and blank lines": CLEAN.replace("\n", " \t\n\n  "),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "capital keys": re.sub(r"\w+(?= =|\]\])", lambda key: key[0].upper(), CLEAN),
    "capital choice": CLEAN.replace("firmata", "Firmata"),
    "hyphen": CLEAN.replace("labelled_mb", "labelled-mb"),
    "quoted number": CLEAN.replace("57600", '"57600"'),
    "single brackets": CLEAN.replace("[[", "[").replace("]]", "]"),
}


@pytest.mark.parametrize("text", AS_SAVED.values(), ids=AS_SAVED)
def test_a_config_as_people_save_it_means_the_same(text):
    config = parse_config(text.encode())
    assert config == parse_config(CLEAN.encode())
    assert (config.serial[0].baud, config.device[0].name) == (57600, "Ultimarc I-PAC")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"My cabinet\nevdev = true", "line 1"),
        (b"modle = 'svm'", "'modle' is not a setting .* model"),
        (b"[[serial]]\nport = 'x'\nmodel = 'svm'", "'model' is not a setting where it stands"),
        (b"model = 'svm'\nModel = 'logistic'", "two ways"),
        (b"[[serial]]\nport = 'x'\nbaud = 9", r"serial\[0\].baud"),
        (b"labelled_mb = nan", "labelled_mb"),
        ("model = 'svm'".encode("utf-16"), "save it as UTF-8"),
        (b"a = " + b"[" * 20_000, "too deeply"),
        (b"#" * 100_000, "limit is 64 KB"),
    ],
    ids=range(9),
)
def test_a_mistake_is_named_with_its_file(tmp_path, data, cause):
    (tmp_path / "mine.toml").write_bytes(data)
    with pytest.raises(ArcadedError, match=f"mine.toml: .*{cause}"):
        load_config(tmp_path / "mine.toml")


@given(st.integers(0, len(CLEAN)), st.integers(0, 9), st.text('[]{}=,."\n -1ae\0', max_size=4))
def test_a_slip_of_the_hand_gives_a_config_or_a_message(at, deleted, typed):
    try:
        assert isinstance(
            parse_config((CLEAN[:at] + typed + CLEAN[at + deleted :]).encode()), Config
        )
    except ArcadedError as error:
        assert str(error)


def test_only_the_default_config_may_be_absent(tmp_path, monkeypatch):
    monkeypatch.setattr("arcaded.config.default_config_path", lambda: tmp_path / "absent")
    assert load_config() == Config()
    with pytest.raises(ArcadedError, match="No such file"):
        load_config(tmp_path / "absent")


def test_a_models_path_is_taken_from_the_configs_folder(tmp_path):
    for written, meant in ("SVM", "svm"), ("a.json", f"{tmp_path}/a.json"), ("/b", "/b"):
        (tmp_path / "config.toml").write_text(f"model = '{written}'")
        assert load_config(tmp_path / "config.toml").model == meant


def test_systemd_chooses_the_state_folder(monkeypatch):
    monkeypatch.setenv("STATE_DIRECTORY", "/first:/second")
    assert default_state_dir() == Path("/first")


def test_the_manuals_examples_are_valid():
    manual = (Path(__file__).parents[2] / "docs/configuration.md").read_text()
    examples = re.findall(r"```toml\n(.*?)```", manual, re.DOTALL)
    assert examples
    assert all(parse_config(example.encode()) != Config() for example in examples)


def test_a_port_from_the_command_line_is_read_once_and_keeps_the_configs_settings(tmp_path):
    path = tmp_path / "config.toml"
    path.write_text('[[serial]]\nport = "/a"\nprotocol = "jvs"')
    ports = load_config(path, ["/b", "/a", "/b"]).serial
    assert [(each.port, each.protocol) for each in ports] == [("/a", "jvs"), ("/b", "text")]
