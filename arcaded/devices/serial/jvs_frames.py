"""Cuts the traffic of a JVS bus into frames: sync, destination, length, payload, checksum."""

import re
from collections.abc import Iterator

SYNC = b"\xe0"
ESCAPE = b"\xd0"

_ESCAPED = re.compile(ESCAPE + rb"(.?)", re.DOTALL)


class Framer:
    """A sync byte always starts a frame, so one damaged frame never costs the next."""

    def __init__(self) -> None:
        self._unfinished: bytes | None = None

    def feed(self, data: bytes) -> Iterator[tuple[int, bytes] | None]:
        """Yield the destination and payload of each frame, or None for a damaged one."""
        for index, piece in enumerate(data.split(SYNC)):
            if index:
                if self._unfinished is not None:
                    yield None
                self._unfinished = b""
            if self._unfinished is None:
                continue  # Between frames, where a line that nobody drives picks up noise.
            self._unfinished += piece
            frame = _ESCAPED.sub(_unescape, self._unfinished)
            if len(frame) > 2 and len(frame) >= (end := 2 + frame[1]):
                self._unfinished = None
                *body, checksum = frame[:end]
                intact = end > 2 and sum(body) % 256 == checksum
                yield (frame[0], frame[2 : end - 1]) if intact else None


def _unescape(match: re.Match[bytes]) -> bytes:
    """SYNC and ESCAPE travel as ESCAPE, then their value less one."""
    return bytes((byte + 1) % 256 for byte in match[1])
