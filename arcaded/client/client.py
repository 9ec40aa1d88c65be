"""A typed client of the daemon. It imports only the standard library, to start quickly."""

import json
import socket
import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from arcaded.engine.events import Event
from arcaded.errors import ArcadedError
from arcaded.protocol import (
    DeviceReport,
    HistoryMessage,
    StateMessage,
    control_socket,
    socket_candidates,
)

MAX_REPLY_BYTES = 1 << 20
RELOAD_TIMEOUT_S = 30.0


class NoDaemonError(ArcadedError):
    """The daemon is not running, has gone, or does not answer."""


class Client:
    """Asks the daemon on `socket`, or else wherever one is found.

    Each call has a connection of its own, so a client outlives restarts and threads may share it.
    A daemon that takes longer than `timeout_s` to answer counts as absent.
    """

    def __init__(self, socket: str | Path | None = None, timeout_s: float = 2.0) -> None:
        self._paths = socket_candidates(socket)
        self._timeout_s = timeout_s

    def status(self) -> StateMessage:
        state: StateMessage = self._ask({"type": "status"})
        return state

    def watch(self, *, ticks: bool = False) -> Generator[StateMessage, None, None]:
        """Yield the state at once, then each change, or with `ticks` every new set of scores.

        Raises NoDaemonError when the daemon goes.
        """
        return self._send({"type": "watch", "ticks": ticks})

    def follow(
        self, *, ticks: bool = False, retry_s: float = 1.0
    ) -> Generator[StateMessage | None, None, None]:
        """Watch for ever, through restarts. Yields None once for each absence of the daemon."""
        absence_is_news = True
        while True:
            with suppress(NoDaemonError), closing(self.watch(ticks=ticks)) as states:
                for state in states:
                    absence_is_news = True
                    yield state
            if absence_is_news:
                absence_is_news = False
                yield None
            time.sleep(retry_s)

    def history(self) -> HistoryMessage:
        """Return recent plays and time by game."""
        history: HistoryMessage = self._ask({"type": "history"})
        return history

    def events(self) -> Iterator[list[Event]]:
        """Yield control events in batches as they happen, after one empty batch. Privileged.

        Raises NoDaemonError when the daemon goes.
        """
        messages = self._send({"type": "events"}, control=True)
        return ([tuple(event) for event in message["events"]] for message in messages)

    def devices(self) -> list[DeviceReport]:
        """Return how each device and port is doing. Privileged."""
        devices: list[DeviceReport] = self._ask({"type": "devices"}, control=True)["devices"]
        return devices

    def label(self, game: str | None) -> str | None:
        """Say what is really being played, or None to stop; return the label. Privileged."""
        label: str | None = self._ask({"type": "label", "game": game}, control=True)["game"]
        return label

    def reload(self) -> None:
        """Have the config and model read again; raises if either is bad. Privileged."""
        self._ask({"type": "reload"}, control=True, patience_s=RELOAD_TIMEOUT_S)

    def _ask(self, request: object, *, control: bool = False, patience_s: float = 0) -> Any:
        with closing(self._send(request, control=control, patience_s=patience_s)) as replies:
            return next(replies)

    def _send(
        self, request: object, *, control: bool = False, patience_s: float = 0
    ) -> Generator[Any, None, None]:
        """Send the request now, and return the replies to read later."""
        paths = [control_socket(path) if control else path for path in self._paths]
        for path in paths:
            connection = socket.socket(socket.AF_UNIX)
            connection.settimeout(max(self._timeout_s, patience_s))
            try:
                connection.connect(str(path))
                connection.sendall(json.dumps(request).encode() + b"\n")
            except OSError as error:
                connection.close()
                if isinstance(error, PermissionError):
                    remedy = ": join the group arcaded, or use sudo" if control else ""
                    raise ArcadedError(f"{path}: permission denied{remedy}") from None
                if not isinstance(error, FileNotFoundError | ConnectionRefusedError):
                    raise NoDaemonError(f"{path}: {error.strerror or error}") from None
            else:
                return _replies(connection, path)
        raise NoDaemonError(
            f"no daemon is running at {' or '.join(map(str, paths))}: start one with `arcaded run`"
        )


def _replies(connection: socket.socket, path: Path) -> Generator[Any, None, None]:
    with connection, connection.makefile("rb") as lines:
        try:
            while (line := lines.readline(MAX_REPLY_BYTES)).endswith(b"\n"):
                message = json.loads(line)
                if message["type"] == "error":
                    raise ArcadedError(message["message"])
                connection.settimeout(None)  # After its first message, a stream may be silent.
                yield message
        except TimeoutError:
            raise NoDaemonError(f"the daemon at {path} does not answer") from None
        except (ValueError, LookupError, TypeError):
            raise ArcadedError(f"{path} is not arcaded's socket") from None
        except ConnectionError:
            pass
    raise NoDaemonError(f"the daemon at {path} has gone")
