"""An emulated USB serial adapter, through the real driver, udev rules and sandbox."""

import json
import os
import shutil
import socket
import stat
from contextlib import contextmanager
from pathlib import Path

import pytest

from arcaded.logs.reader import open_log
from tests.support import text_line
from tests.vm.cabinet import PATIENCE_S, configured, device, eventually, public_status, run
from tests.vm.clones import playing

PORT = Path("/dev/arcaded/serial")
FAR_END = Path("/dev/virtio-ports/serial-peer")


@pytest.fixture
def cable(installed):
    with configured(f'[[serial]]\nport = "{PORT}"\n'), FAR_END.open("wb", buffering=0) as far_end:
        assert device(PORT)["state"] == "waiting"
        yield far_end


@contextmanager
def plugged_in():
    run("vm-usb", "plug", "serial")
    try:
        eventually(lambda: device(PORT)["state"] == "reading")
        yield
    finally:
        run("vm-usb", "unplug", "serial")
        eventually(lambda: not PORT.is_symlink())


def test_a_recording_over_an_adapter_plugged_in_after_start_is_named(cable, corpus):
    with open_log(corpus / "pacman/amiga500-demos/000.csv.gz") as log:
        events = list(log.events)
    eventually(lambda: public_status() == "idle")
    with plugged_in(), playing(events, lambda *edge: cable.write(text_line((0, *edge)))) as player:
        while public_status() != "pacman":
            assert player.is_alive()
        assert '"pacman"' in run("cat", "/run/arcaded/state.json", user="nobody").stdout


def test_unplugging_releases_held_controls_and_replugging_reads_on(cable):
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile() as lines:
        connection.settimeout(PATIENCE_S)
        connection.connect("/run/arcaded/control.sock")
        connection.sendall(b'{"type":"events"}\n')
        changes = (event[1:] for line in lines for event in json.loads(line)["events"])
        for control in ("left", "b1"):
            with plugged_in():
                cable.write(f"\n1,{control},1\n".encode())
                assert next(changes) == [1, control, 1]
            assert next(changes) == [1, control, 0]


def test_udev_names_the_port_hides_it_from_modem_manager_and_lets_the_owner_in(cable):
    run("useradd", "--groups=arcaded", "serial-owner")
    with plugged_in():
        run("udevadm", "settle")
        properties = run("udevadm", "info", "--query=property", PORT).stdout
        assert "ID_MM_DEVICE_IGNORE=1" in properties
        assert [link.resolve() for link in PORT.parent.glob("serial-*usb*")] == [PORT.resolve()]
        may_read = ["test", "-r", PORT]
        assert run(*may_read, user="serial-owner", check=False).returncode == 0
        assert run(*may_read, user="nobody", check=False).returncode == 1


@pytest.mark.parametrize(
    ("major", "minor", "allowed"),
    [(166, 0, True), (4, 67, True), (108, 0, False)],
    ids=["ttyACM", "ttyS", "ppp"],
)
def test_the_sandbox_admits_serial_drivers_and_names_a_refusal(installed, major, minor, allowed):
    node = Path(f"/dev/port-{major}")  # No hardware is behind it, but the sandbox is asked first.
    os.mknod(node, stat.S_IFCHR, os.makedev(major, minor))
    shutil.chown(node, group="dialout")
    node.chmod(0o660)
    with configured(f'[[serial]]\nport = "{node}"\n'):
        assert ("permi" not in device(node)["detail"]) == allowed, device(node)
