"""The shape of a frame in a MAME input recording. The tables are in mame_ports.toml."""

from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

Frames = NDArray[np.void]

_UNORDERED_RELEASE = 175
_CLOCK = [("seconds", "<i4"), ("attoseconds", "<i8"), ("speed", "<u4")]
_PORT = [("default", "<u4"), ("digital", "<u4")]
_DIAL = [("accum", "<i4"), ("previous", "<i4"), ("sensitivity", "<i4"), ("reverse", "u1")]


class Board(msgspec.Struct, forbid_unknown_fields=True):
    sets: list[str]
    declared: list[str]
    by_tag: list[str]
    player: list[dict[str, dict[str, int]]]
    dials: list[str] = []
    dial_bits: int = 0

    def frame_types(self, release: int | None) -> list[np.dtype[np.void]]:
        """Return the frames that a MAME release may have written. Ports come and go over time."""
        declared = [self.declared, [tag for tag in self.declared if tag in self.by_tag]]
        by_tag = [self.by_tag, sorted(self.declared)]
        if release is None or release == _UNORDERED_RELEASE:
            orders = declared + by_tag
        else:
            orders = declared if release < _UNORDERED_RELEASE else by_tag
        return [
            np.dtype(_CLOCK + [(tag, _PORT + _DIAL * (tag in self.dials)) for tag in order])
            for order in dict.fromkeys(map(tuple, orders))
        ]


@cache
def boards() -> dict[str, Board]:
    """Return each MAME set's board."""
    data = Path(__file__).with_suffix(".toml").read_bytes()
    tables = msgspec.toml.decode(data, type=dict[str, list[Board]])
    return {name: board for board in tables["board"] for name in board.sets}
