"""The daemon's side of systemd's protocols, with the test in systemd's place."""

import os
import re
import signal
import socket
import stat
import subprocess
import sys
from contextlib import ExitStack

import pytest
import structlog

from arcaded.daemon.journal import BURST, REFILL_S, Throttle
from tests.support import DaemonProcess

# Puts two inherited descriptors at 3 and 4, as systemd does, and becomes the daemon.
ACTIVATE = """
import os, sys
for place, fd in enumerate([os.dup2(int(fd), 200 + int(fd)) for fd in sys.argv[1:3]], 3):
    os.dup2(fd, place)
os.environ.update(LISTEN_PID=str(os.getpid()), LISTEN_FDS="2", LISTEN_FDNAMES="control:public")
os.execv(sys.argv[3], sys.argv[3:])
"""


@pytest.mark.parametrize("prefix", ["", "@"])
def test_it_reports_readiness_life_reloads_and_its_end(folder, prefix):
    address = f"{prefix}{folder}/notify"
    environment = {**os.environ, "NOTIFY_SOCKET": address, "WATCHDOG_USEC": "200000"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(address.replace("@", "\0"))
        systemd.settimeout(60)

        def expect(pattern):
            assert any(re.fullmatch(pattern, systemd.recv(4096).decode()) for _ in range(200))

        with DaemonProcess(folder, env=environment) as daemon:
            expect("READY=1")
            for _ in range(3):
                expect("WATCHDOG=1")
            daemon.tap()
            expect("STATUS=detecting")
            daemon.config.write_text("even a bad reload must end")
            daemon.process.send_signal(signal.SIGHUP)
            expect(r"RELOADING=1\nMONOTONIC_USEC=\d+")
            expect("READY=1")
            daemon.process.terminate()
            expect("STOPPING=1")


def test_passed_sockets_are_served_by_name_and_left_to_systemd(folder):
    with ExitStack() as stack:
        fds = []
        for name in "control.sock", "arcaded.sock":
            listener = stack.enter_context(socket.socket(socket.AF_UNIX))
            listener.bind(str(folder / name))
            listener.listen()
            (folder / name).chmod(0o640)
            fds.append(listener.fileno())
        launcher = [sys.executable, "-c", ACTIVATE, *map(str, fds)]
        with DaemonProcess(folder, launcher=launcher, pass_fds=fds) as daemon:
            assert daemon.client.devices()
            assert daemon.stop() == 0
            waiting = daemon.client.watch()
            daemon.start()
            assert next(waiting)["state"] == "idle"
        assert stat.S_IMODE((folder / "arcaded.sock").stat().st_mode) == 0o640


def test_sockets_meant_for_another_process_are_ignored(folder):
    inherited = {"LISTEN_PID": "1", "LISTEN_FDS": "1", "LISTEN_FDNAMES": "public"}
    with DaemonProcess(folder, env={**os.environ, **inherited}) as daemon:
        assert daemon.client.status()["state"] == "idle"


def test_journal_lines_have_priorities_and_text_cannot_forge_one(tmp_path):
    script = (
        "import structlog; from arcaded.daemon.journal import start_logging; start_logging();"
        "structlog.get_logger().warning('lost', name='pad\\n<0>forged')"
    )
    with (tmp_path / "journal").open("w") as journal:
        status = os.fstat(journal.fileno())
        environment = {**os.environ, "JOURNAL_STREAM": f"{status.st_dev}:{status.st_ino}"}
        subprocess.run([sys.executable, "-c", script], stderr=journal, env=environment, check=True)
    assert (tmp_path / "journal").read_text() == "<4>lost name=pad\\n<0>forged\n"


def test_a_repeated_message_is_thinned_and_counted_without_hiding_others():
    now = 0.0
    throttle = Throttle(lambda: now)
    for _ in range(BURST):
        throttle(None, "info", {"event": "again"})
    for _ in range(1000):
        with pytest.raises(structlog.DropEvent):
            throttle(None, "info", {"event": "again"})
    assert throttle(None, "info", {"event": "news"}) == {"event": "news"}
    now += REFILL_S
    assert throttle(None, "info", {"event": "again"})["similar_dropped"] == 1000
