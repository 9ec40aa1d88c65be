"""One device's raw events, set aside while a log is read.

How to map a device can depend on anything in the log, and libinput lists devices one after another.
So a device log is read to its end first. Events wait in an unnamed temporary file, not in memory.
"""

import marshal
import operator
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from arcaded.devices.description import EV_KEY, Description
from arcaded.errors import ArcadedError
from arcaded.logs.limits import MAX_DEVICES, MAX_SPIN, RateLimit

Raw = tuple[float, int, int, int]
"""Seconds, type, code and value."""

_IN_MEMORY_BYTES = 2**18
_SWITCH_POSITIONS = 3


@dataclass
class Activity:
    """What one key or axis did."""

    lowest: int
    highest: int
    moves: int = 0
    """Presses of a key, or reports of an axis."""
    values: set[int] = field(default_factory=set)
    """Some of its values: all, for an axis that is worked by switches."""

    @property
    def is_digital(self) -> bool:
        return len(self.values) <= _SWITCH_POSITIONS


class Track:
    def __init__(self) -> None:
        self.device = Description()
        """As much as the log says."""
        self.activity: dict[tuple[int, int], Activity] = {}
        """By type and code."""
        self.last_t = float("-inf")
        self.share_replayed = 0.0
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115
        self._rate = RateLimit()

    def is_in_order(self, rows: list[Raw]) -> bool:
        times = [self.last_t, *map(operator.itemgetter(0), rows)]
        return times == sorted(times)

    def add(self, rows: list[Raw]) -> None:
        if not rows:
            return
        self.last_t = rows[-1][0]
        self._rate.count(len(rows), self.last_t)
        for (kind, code, value), count in Counter(map(operator.itemgetter(1, 2, 3), rows)).items():
            if abs(value) > MAX_SPIN:
                raise ArcadedError(f"holds the value {value}, which no device can report")
            if not (seen := self.activity.get((kind, code))):
                seen = self.activity[kind, code] = Activity(value, value)
            seen.lowest, seen.highest = min(seen.lowest, value), max(seen.highest, value)
            seen.moves += count * (kind != EV_KEY or value == 1)
            if seen.is_digital:
                seen.values.add(value)
        marshal.dump(zlib.compress(marshal.dumps(rows), 1), self._file)

    def replay(self) -> Iterator[list[Raw]]:
        size = self._file.tell()
        self._file.seek(0)
        while self._file.tell() < size:
            yield marshal.loads(zlib.decompress(marshal.load(self._file)))
            self.share_replayed = self._file.tell() / size

    def close(self) -> None:
        self._file.close()


class Tracks(list[Track]):
    """A log's devices."""

    def start(self) -> Track:
        if len(self) >= MAX_DEVICES:
            raise ArcadedError(f"holds more than {MAX_DEVICES} devices")
        self.append(Track())
        return self[-1]

    def close(self) -> None:
        for track in self:
            track.close()
