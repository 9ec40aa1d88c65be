"""MAME's `.inp`, version 3: a header, then a zlib stream of every port's state at every frame."""

import itertools
import re
import struct
import zlib
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from arcaded.engine.events import SPIN, Event
from arcaded.errors import ArcadedError
from arcaded.games import game_of_rom
from arcaded.logs.content import CHUNK_BYTES, Content
from arcaded.logs.formats.mame_ports import Board, Frames, boards

_HEADER = struct.Struct("<8s8xB3x12s32s")
_MAGIC = b"MAMEINP\0"
_VERSION = 3
_ATTOSECONDS = 10**18
_REAL_TIME = 1 << 20
_ACCUM_PER_COUNT = 512 * 100  # MAME's units to a pixel; sensitivity is a percentage.
_SHORTEST_FRAME_S, _LONGEST_FRAME_S = 0.01, 0.03
_TRIAL_FRAMES = 16


def recognises(content: Content) -> bool:
    return content.head.startswith(_MAGIC)


def read(content: Content) -> tuple[str | None, Iterator[list[Event]]]:
    """Return the game that the set's name stands for, and the events."""
    if len(content.head) < _HEADER.size:
        raise ArcadedError("is a MAME recording that is cut off inside its header")
    _, version, raw_name, writer = _HEADER.unpack_from(content.head)
    name = raw_name.partition(b"\0")[0].decode("ascii", "replace")
    if version != _VERSION:
        raise ArcadedError(f"is a version {version} MAME recording; arcaded reads version 3")
    if name not in boards():
        raise ArcadedError(
            f"is a MAME recording of the set {name!r}, which has no port table; "
            f"those that have one are {', '.join(boards())}"
        )
    release = re.search(rb"\b0\.(\d+)", writer)
    frames = _frames(content, boards()[name], int(release[1]) if release else None)
    return game_of_rom(name), _batches(content, boards()[name], frames)


def _inflated(content: Content) -> Iterator[bytes]:
    stream = zlib.decompressobj()
    chunks = content.chunks()
    try:
        for chunk in itertools.chain([next(chunks)[_HEADER.size :]], chunks):
            while data := stream.decompress(chunk, 4 * CHUNK_BYTES):
                yield data
                chunk = stream.unconsumed_tail
            if stream.eof:
                return
    except zlib.error as error:
        raise ArcadedError(f"the MAME recording is damaged ({error})") from None
    content.notes.append("the MAME recording is cut off; read as far as it goes")


def _frames(content: Content, board: Board, release: int | None) -> Iterator[Frames]:
    chunks = content.bounded(_inflated(content))
    rest = next(chunks, b"")
    if not rest:
        raise ArcadedError("is a MAME recording with no frames, as MAME leaves when it crashes")
    fitting = [kind for kind in board.frame_types(release) if _fits(_whole(rest, kind), board)]
    if len(fitting) != 1:
        problem = "is in an order that cannot be told" if fitting else "matches no port table"
        mame = "this MAME" if release is None else f"MAME 0.{release}"
        raise ArcadedError(f"the list of ports that {mame} wrote for this set {problem}")
    for chunk in itertools.chain([b""], chunks):
        frames = _whole(data := rest + chunk, fitting[0])
        rest = data[frames.nbytes :]
        yield frames


def _whole(data: bytes, kind: np.dtype[np.void]) -> Frames:
    return np.frombuffer(data, kind, len(data) // kind.itemsize)


def _fits(frames: Frames, board: Board) -> bool:
    """The clock shows whether a frame's size is right; the dials' settings, their place in it."""
    frames = frames[:_TRIAL_FRAMES]
    steps = np.diff(_times(frames))
    return bool(
        np.count_nonzero((steps > _SHORTEST_FRAME_S) & (steps < _LONGEST_FRAME_S)) > len(steps) / 2
        and (frames["attoseconds"].view("<u8") < _ATTOSECONDS).all()
        and all(
            ((frames[tag]["sensitivity"] > 0) & (frames[tag]["sensitivity"] < 1024)).all()
            and (frames[tag]["reverse"] <= 1).all()
            for tag in board.dials
        )
    )


def _times(frames: Frames) -> NDArray[np.float64]:
    times: NDArray[np.float64] = frames["seconds"] + frames["attoseconds"] / _ATTOSECONDS
    return times.round(6)


def _batches(content: Content, board: Board, runs: Iterator[Frames]) -> Iterator[list[Event]]:
    last: Frames | None = None
    count = off_speed = 0
    for run in filter(len, runs):
        if last is None:
            last = run[:1].copy()
            for tag in board.player[0] | board.player[1]:
                last[tag]["digital"] = 0  # What is held from the start is pressed then.
        frames = np.concatenate([last, run])
        times = _times(frames)
        backwards = np.flatnonzero(np.diff(times) < 0)
        end = backwards[0] + 1 if len(backwards) else len(frames)
        yield _events(board, frames[:end], times[1:end])
        if len(backwards):
            raise ArcadedError(
                f"frame {count + end}: time runs backwards, from {times[end - 1]} to "
                f"{times[end]}, as it does when a save state is loaded"
            )
        last = run[-1:]
        count += len(run)
        off_speed += int(np.count_nonzero(abs(run["speed"] / _REAL_TIME - 1) > 0.2))
    if off_speed > count / 2:
        content.notes.append("MAME ran slowed down or sped up, so this is not a player's real pace")


def _events(board: Board, frames: Frames, times: NDArray[np.float64]) -> list[Event]:
    """Return what changes from each frame to the next; `times` are those of the later ones."""
    events: list[Event] = []

    def add(
        player: int, control: str, changes: NDArray[np.int64], values: NDArray[np.int64]
    ) -> None:
        at = np.flatnonzero(changes)
        pairs = zip(times[at].tolist(), values[at].tolist(), strict=True)
        events.extend([(t, player, control, value) for t, value in pairs])

    for player, ports in enumerate(board.player, 1):
        for tag, masks in ports.items():
            for control, mask in masks.items():
                held = (frames[tag]["digital"] & mask).astype(bool).astype(np.int64)
                add(player, control, np.diff(held), held[1:])
    for player, tag in enumerate(board.dials, 1):
        dial, half_turn = frames[tag], 1 << (board.dial_bits - 1)
        position = np.rint(dial["accum"] / _ACCUM_PER_COUNT * dial["sensitivity"]).astype(np.int64)
        motion = (np.diff(position) + half_turn) % (2 * half_turn) - half_turn
        add(player, SPIN, motion, motion)
    events.sort(key=lambda event: (event[0], event[3] != 0))  # Within a frame, releases go first.
    return events
