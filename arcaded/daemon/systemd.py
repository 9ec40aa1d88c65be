"""The daemon's side of systemd: sd_notify(3), sd_watchdog_enabled(3) and sd_listen_fds(3)."""

import os
import socket
import time
from contextlib import suppress

from arcaded.loop import Loop

FIRST_PASSED_FD = 3


class Notifier:
    """Tells systemd how the service is doing. Does nothing when systemd is not listening."""

    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        # Opened once, so that running out of descriptors cannot silence the watchdog.
        self._socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self._socket.settimeout(1.0)

    def ready(self) -> None:
        self._send("READY=1")

    def reloading(self) -> None:
        """Say that a reload has begun. `ready` ends it, whether it worked or not."""
        self._send(f"RELOADING=1\nMONOTONIC_USEC={time.monotonic_ns() // 1000}")

    def status(self, text: str) -> None:
        """Set the line that `systemctl status` shows."""
        self._send(f"STATUS={' '.join(text.split())}")

    def keep_alive(self, loop: Loop) -> None:
        """Ping the watchdog from the loop itself, so that a hung loop is restarted."""
        timeout_us = int(os.environ.get("WATCHDOG_USEC") or 0)
        if timeout_us and int(os.environ.get("WATCHDOG_PID") or os.getpid()) == os.getpid():
            self._send("WATCHDOG=1")
            loop.call_later(timeout_us / 2e6, lambda: self.keep_alive(loop))

    def close(self) -> None:
        self._send("STOPPING=1")
        self._socket.close()

    def _send(self, message: str) -> None:
        if self._address:
            with suppress(OSError):  # systemd may be re-executing itself.
                self._socket.sendto(message.encode(errors="replace"), self._address)


def passed_sockets() -> dict[str, socket.socket]:
    """Return the listening sockets that systemd passed, by their `FileDescriptorName`."""
    if os.environ.get("LISTEN_PID") != str(os.getpid()):
        return {}
    names = os.environ.get("LISTEN_FDNAMES", "").split(":")
    count = int(os.environ.get("LISTEN_FDS", 0))
    return {
        name: socket.socket(fileno=fd) for fd, name in enumerate(names[:count], FIRST_PASSED_FD)
    }


def is_journal(fd: int) -> bool:
    """Return whether `fd` leads to the journal, and has not been redirected since."""
    status = os.fstat(fd)
    return os.environ.get("JOURNAL_STREAM") == f"{status.st_dev}:{status.st_ino}"
