"""A dump of `/dev/input/event*`: the kernel's `input_event`, in its 64-bit or 32-bit size."""

import struct
from collections.abc import Iterable

from arcaded.devices.description import EV_ABS, SYN_DROPPED
from arcaded.errors import ArcadedError
from arcaded.logs.content import Content
from arcaded.logs.limits import MAX_T
from arcaded.logs.track import Raw, Tracks

# A file's length may divide by both sizes. The longer goes first: its time fields are mostly
# zeros, which the shorter can take for events, but not the other way round.
_RECORDS = (struct.Struct("<QQHHi"), struct.Struct("<IIHHi"))
_TRIAL_RECORDS = 32
_EV_MAX, _KEY_MAX = 0x1F, 0x2FF


def recognises(content: Content) -> bool:
    return _record_of(content.head) is not None


def read(content: Content, tracks: Tracks) -> None:
    record = _record_of(content.head)
    assert record
    track, rest, count = tracks.start(), b"", 0
    for chunk in content.chunks():
        data = rest + chunk
        end = len(data) - len(data) % record.size
        records, rest = list(record.iter_unpack(data[:end])), data[end:]
        rows = _rows(records)
        if not (_plausible(records) and track.is_in_order(rows)):
            _report_fault(records, count, track.last_t)
        track.add(rows)
        count += len(records)
    if rest:
        content.notes.append("the last record is cut off, and was left out")


def _record_of(head: bytes) -> struct.Struct | None:
    for record in _RECORDS:
        count = min(len(head) // record.size, _TRIAL_RECORDS)
        records = list(record.iter_unpack(head[: count * record.size]))
        if _plausible(records) and any(kind for _, _, kind, _, _ in records):
            return record
    return None


def _plausible(records: Iterable[tuple[int, ...]]) -> bool:
    highest = map(max, zip(*records, strict=True))
    return all(map(int.__le__, highest, (int(MAX_T) - 1, 999_999, _EV_MAX, _KEY_MAX)))


def _rows(records: Iterable[tuple[int, ...]]) -> list[Raw]:
    return [
        (seconds + microseconds / 1e6, kind, code, value)
        for seconds, microseconds, kind, code, value in records
        if (kind <= EV_ABS if kind else code == SYN_DROPPED)
    ]


def _report_fault(records: list[tuple[int, ...]], before: int, last_t: float) -> None:
    for number, record in enumerate(records, before + 1):
        if not _plausible([record]):
            raise ArcadedError(f"record {number} is not an input event: the dump is damaged")
        for t, *_ in _rows([record]):
            if t < last_t:
                raise ArcadedError(f"record {number}: time runs backwards, from {last_t} to {t}")
            last_t = t
