"""The life of an install. Removal ends it, so this file sorts after those that need it."""

import shutil
from pathlib import Path

import pytest

from arcaded.config import SYSTEM_CONFIG, SYSTEM_STATE_DIR
from tests.vm.cabinet import COMMAND, device, eventually, public_status, run, unit_property
from tests.vm.harness import ROOT

PORT = Path("/dev/arcaded/kept")
CONFIG = f'[[serial]]\nport = "{PORT}"\n'
DATA = SYSTEM_STATE_DIR / "kept"


@pytest.fixture(autouse=True)
def owners_files(installed):
    SYSTEM_CONFIG.write_text(CONFIG)
    DATA.write_text("play")


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project, as version 9."""
    for name in ("arcaded", "models", "scripts", "systemd", "udev"):
        shutil.copytree(ROOT / name, tmp_path / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "arcaded/__init__.py").write_text('__version__ = "9"\n')
    return tmp_path


def version():
    return run(COMMAND, "--version", user="nobody").stdout


def assert_one_release_runs_on_the_owners_files():
    assert unit_property("ActiveState") == "active"
    eventually(lambda: public_status() == "idle")
    assert device(PORT)
    assert (SYSTEM_CONFIG.read_text(), DATA.read_text()) == (CONFIG, "play")
    assert len(list(Path("/opt/arcaded").glob("release-*"))) == 1


def test_an_upgrade_that_does_not_build_disturbs_nothing(checkout, install_environment):
    run("systemctl", "reload", "arcaded")
    before = version(), unit_property("MainPID")
    (checkout / "pyproject.toml").write_text("[project")
    result = run(checkout / "scripts/install", env=install_environment, check=False)
    assert result.returncode == 1 and "the version that you had is kept" in result.stderr
    assert (version(), unit_property("MainPID")) == before
    assert_one_release_runs_on_the_owners_files()


def test_an_upgrade_that_does_not_start_is_rolled_back(checkout, install_environment):
    before = version()
    (checkout / "models/logistic.json").write_text("{}")
    with (checkout / "systemd/arcaded.service").open("a") as unit:
        unit.write("[Service]\nRestartSec=9\n")
    result = run(checkout / "scripts/install", env=install_environment, check=False)
    assert result.returncode == 1 and "the model is damaged" in result.stderr
    assert "the version that you had is kept" in result.stderr
    assert version() == before and unit_property("RestartUSec") != "9s"
    assert_one_release_runs_on_the_owners_files()


def test_an_upgrade_keeps_config_data_and_the_timer(checkout, install_environment):
    run("useradd", "installer")
    run("systemctl", "enable", "arcaded-improve.timer")
    pid, files = unit_property("MainPID"), sorted(checkout.rglob("*"))
    run(checkout / "scripts/install", env={**install_environment, "SUDO_USER": "installer"})
    assert version() == "arcaded 9\n" and unit_property("MainPID") != pid
    assert_one_release_runs_on_the_owners_files()
    assert unit_property("UnitFileState", "arcaded-improve.timer") == "enabled"
    assert sorted(checkout.rglob("*")) == files
    run(COMMAND, "label", "--stop", user="installer")


def traces():
    folders = ["/etc", "/opt", "/run/arcaded", "/usr/local/bin", "/var/lib"]
    found = run("find", *folders, "-iname", "*arcaded*", "-prune", check=False).stdout
    return sorted(found.split())


def test_removal_keeps_config_and_data_until_asked_to_purge():
    run("/opt/arcaded/uninstall")
    assert traces() == ["/etc/arcaded", "/var/lib/arcaded"]
    assert (SYSTEM_CONFIG.read_text(), DATA.read_text()) == (CONFIG, "play")
    assert run("systemctl", "list-units", "--all", "--no-legend", "arcaded*").stdout == ""
    assert run("pgrep", "--uid=arcaded", check=False).returncode == 1

    run(ROOT / "scripts/uninstall", "--purge")
    assert traces() == []
    assert "arcaded" not in Path("/etc/passwd").read_text() + Path("/etc/group").read_text()
