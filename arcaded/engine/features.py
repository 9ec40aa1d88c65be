"""Turns a window's tallies into the numbers that a model weighs.

Each feature is the square root of one tally over another. The root evens out the noise of counts,
and a small prior in the divisor keeps a few presses from looking like a habit. The broad ratios
also come unrooted: with both, a linear model can prefer a middling amount to more or less.
"""

from collections.abc import Iterable
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from arcaded.engine import tallies as tally

Array = NDArray[np.float64]

VERSION = 1
"""Goes up whenever a feature's meaning changes, since that invalidates every model's weights."""

_SIDES = slice(tally.BY_CONTROL[2], tally.BY_CONTROL[4])
_BUTTONS = slice(tally.BY_CONTROL[4], tally.BY_CONTROL.stop)
_RANKED = {
    tally.BY_CONTROL[2]: "the less used side",
    tally.BY_CONTROL[3]: "the more used side",
    **{tally.BY_CONTROL[-rank]: f"the button ranked {rank} by use" for rank in range(1, 7)},
}


def _ratios(
    wording: str, counters: Iterable[int], divisor: int, prior: float
) -> list[tuple[str, int, int, float]]:
    return [
        (wording.format(_RANKED.get(counter, tally.NAMES[counter])), counter, divisor, prior)
        for counter in counters
    ]


_SHARE = "share of presses: {}"
_BROAD = [
    *_ratios("rate: {}", (tally.INPUTS, *tally.PRESSES), tally.SECONDS, 1.0),
    *_ratios("share of time: {}", tally.POSES, tally.SECONDS, 0.5),
    *_ratios(_SHARE, chain(tally.PRESSES, _RANKED, tally.GAPS, *tally.HOLDS), tally.INPUTS, 2.0),
    *_ratios(_SHARE, tally.STEPS.values(), tally.INPUTS, 2.0),
    *(
        ratio
        for counter in (tally.INPUTS, *tally.PRESSES, *_RANKED)
        for ratio in _ratios("how many: {}", [counter], counter, 6.0)  # Saturates.
    ),
]
_FINE = _ratios(
    _SHARE,
    chain(
        (tally.STROKES, tally.MOTIONS),
        tally.STROKE_LENGTHS,
        tally.BEATS,
        *tally.TIMED_STEPS.values(),
        *tally.RESTS,
        *tally.OVERLAPS,
        *tally.RUNS,
        *tally.RETURNS,
        *tally.CYCLES,
    ),
    tally.INPUTS,
    2.0,
)
_RATIOS = _BROAD + _FINE
_COUNTS, _DIVISORS, _PRIORS = (np.array(column) for column in list(zip(*_RATIOS, strict=True))[1:])

NAMES = tuple(name for name, *_ in _RATIOS + _BROAD)
"""What each column measures. A broad ratio has two columns, and so appears twice."""


def features_of(windows: Array) -> Array:
    """Return a row of features for each row of tallies."""
    ranked = windows.copy()
    ranked[:, _SIDES].sort()
    ranked[:, _BUTTONS].sort()
    ratios = ranked.take(_COUNTS, 1) / (ranked.take(_DIVISORS, 1) + _PRIORS)
    return np.concatenate((np.sqrt(ratios), ratios[:, : len(_BROAD)]), 1)
