"""Batocera's service script, on Debian with the BusyBox tools that Batocera uses."""

import os
import shutil
import site
from pathlib import Path

from tests.vm.cabinet import COMMAND, eventually, run
from tests.vm.harness import ROOT

HOME = Path("/userdata/system/arcaded")


def test_the_service_script_starts_and_stops_the_daemon_on_its_own_config(tmp_path):
    run(ROOT / "scripts/uninstall", "--purge")
    run("python3", "-m", "venv", "--without-pip", HOME / "python")
    (packages,) = HOME.glob("python/lib/*/site-packages")
    (packages / "host.pth").write_text(f"{ROOT}\n{site.getusersitepackages()}")
    (HOME / "config").mkdir()
    (HOME / "config/config.toml").write_text(f'model = "{ROOT}/models/svm.json"\n')
    (tmp_path / "start-stop-daemon").symlink_to(shutil.which("busybox"))

    def service(action):
        environment = {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
        return run("bash", ROOT / "examples/batocera/arcaded", action, env=environment, check=False)

    log = Path("/var/log/arcaded.log")
    try:
        assert service("start").stderr == ""
        eventually(lambda: log.exists() and log.read_text())
        assert "svm.json" in log.read_text()
        assert service("status").stdout == "idle\n"
        service("start")  # A second start must not lose track of the first.
        assert service("stop").returncode == 0
        eventually(lambda: "stopped" in log.read_text())
    finally:
        for path in (COMMAND, "/etc/arcaded", "/var/lib/arcaded"):
            Path(path).unlink(missing_ok=True)
