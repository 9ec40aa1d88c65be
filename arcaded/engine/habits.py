"""Finer features, for games that a cabinet is taught: how each control is timed.

These tell one platformer from another in the same hands. They say as much about the player and
the recorder as about the game, so the trained classifier, which must suit strangers, has none.
"""

import numpy as np

from arcaded.engine import features
from arcaded.engine import tallies as tally
from arcaded.engine.features import Array

_CONTROLS = (
    "up",
    "down",
    "the more used side",
    "the less used side",
    "the most used button",
    "the next button",
)
# Sorting by these plus use keeps up, down, the sides and the buttons apart, each by falling use.
_GROUPS = np.array([0, 1, 2, 2, *[3] * 8]) * 1e9

NAMES = (
    *features.NAMES,
    *(f"{control}: {timing}" for control in _CONTROLS for timing in tally.TIMING_NAMES),
)


def features_and_habits_of(windows: Array) -> Array:
    blocks = windows[:, tally.TIMINGS[0].start :].reshape(len(windows), len(_GROUPS), -1)
    # Time held settles ties, so that a button's number never does.
    use = blocks[:, :, tally.COUNT] + blocks[:, :, tally.HELD_S] / 1000
    order = (_GROUPS - use).argsort()[:, : len(_CONTROLS)]
    ranked = blocks[np.arange(len(windows))[:, None], order]
    habits = ranked / (windows[:, tally.INPUTS, None, None] + 2)
    habits[:, :, tally.HELD_S] = ranked[:, :, tally.HELD_S] / (windows[:, tally.SECONDS, None] + 1)
    finer = np.sqrt(habits).reshape(len(windows), -1)
    return np.concatenate((features.features_of(windows), finer), 1)
