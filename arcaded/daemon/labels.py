"""Keeps the play that someone has labelled, under a size cap, and nothing else."""

import os
import time
import zlib
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import structlog

from arcaded.engine.events import Event
from arcaded.errors import ArcadedError
from arcaded.logs.writer import LogWriter
from arcaded.loop import Loop

QUIET_S = 5 * 60.0
"""Long enough to load a game or to pause it. After that, the next player may be someone else."""
LONGEST_S = 60 * 60.0
"""For a cabinet so busy that it is never quiet."""
FLUSH_S = 1.0
MAX_PENDING_EVENTS = 2000
PARTS_PER_LIMIT = 20
"""Long play is cut into several logs, so that making room never costs much of it."""

log = structlog.get_logger()


class Labels:
    """Writes logs named `play-<checksum of game>-<time>.csv.gz`. The label is inside them."""

    def __init__(self, loop: Loop, folder: Path, limit_mb: float) -> None:
        self.limit_mb = limit_mb
        self._loop = loop
        self._folder = folder
        self._game: str | None = None
        self._writer: LogWriter | None = None
        self._pending: list[Event] = []

    def start(self, game: str) -> None:
        self.stop()
        try:
            self._folder.parent.mkdir(parents=True, exist_ok=True)
            self._folder.mkdir(mode=0o750, exist_ok=True)
        except OSError as error:
            raise ArcadedError(f"cannot keep play in {self._folder}: {error.strerror}") from None
        if not os.access(self._folder, os.W_OK):
            raise ArcadedError(f"cannot keep play in {self._folder}: it is read-only")
        self._game = game
        self._began_t = self._active_t = self._loop.now()
        self._began_asleep_s = _asleep_s()
        self._timer = self._loop.call_later(FLUSH_S, self._check)
        log.info("keeping labelled play", game=game)

    def keep(self, events: list[Event]) -> None:
        if self._game:
            self._active_t = self._loop.now()
            self._pending += events
            if len(self._pending) >= MAX_PENDING_EVENTS:
                self._flush()

    def stop(self, reason: str = "asked to") -> None:
        self._flush()
        self._end(reason)

    def _check(self) -> None:
        now = self._loop.now()
        if now - self._active_t >= QUIET_S or self._has_slept():
            self.stop("nobody is playing")
        elif now - self._began_t >= LONGEST_S:
            self.stop("the label is an hour old")
        else:
            self._timer = self._loop.call_later(FLUSH_S, self._check)
            self._flush()

    def _has_slept(self) -> bool:
        """The loop's clock stands still while the machine is suspended, perhaps overnight."""
        return _asleep_s() - self._began_asleep_s >= QUIET_S

    def _flush(self) -> None:
        events, self._pending = self._pending, []
        if self._game and events and not self._has_slept():
            try:
                self._store(self._game, events)
            except (OSError, ArcadedError) as error:
                log.warning("cannot keep labelled play", error=str(error))
                self._end("it cannot be stored")

    def _end(self, reason: str) -> None:
        if self._game:
            log.info("stopped keeping play", game=self._game, reason=reason)
            self._game = None
            self._timer.cancel()
            with suppress(OSError):  # What was flushed is whole already.
                self._close_log()

    def _store(self, game: str, events: list[Event]) -> None:
        part_bytes = self.limit_mb * 1e6 / PARTS_PER_LIMIT
        if self._writer is None:
            self._make_room(part_bytes)
            name = f"play-{zlib.crc32(game.encode()):08x}-{time.time_ns():020}.csv.gz"
            self._writer = LogWriter(self._folder / name, game, mode=0o640)
        self._writer.write(events)
        self._writer.flush(durable=False)  # Waiting for an SD card would hold up the controls.
        if self._writer.size_bytes >= part_bytes:
            self._close_log()

    def _close_log(self) -> None:
        writer, self._writer = self._writer, None
        if writer:
            writer.close()
            self._make_room(0)

    def _make_room(self, wanted_bytes: float) -> None:
        """Delete the oldest play of whichever game has most, so that a favourite ousts no other."""
        logs = defaultdict[str, list[tuple[Path, int]]](list)
        used = defaultdict[str, int](int)
        for path in sorted(self._folder.glob("play-????????-*.csv.gz"), reverse=True):
            game, status = path.name.split("-")[1], path.stat()
            size = max(status.st_size, status.st_blocks * 512)
            logs[game].append((path, size))
            used[game] += size
        while sum(used.values()) + wanted_bytes > self.limit_mb * 1e6:
            game = max(used, key=used.__getitem__)
            path, size = logs[game].pop()
            path.unlink()
            used[game] -= size


def _asleep_s() -> float:
    return time.clock_gettime(time.CLOCK_BOOTTIME) - time.monotonic()
