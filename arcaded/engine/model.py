"""A trained model: its classes, its weights, how to decide, and how it was made."""

from typing import Any

import msgspec
import numpy as np

from arcaded.engine import features
from arcaded.engine.decision import DecisionSettings
from arcaded.engine.features import Array
from arcaded.engine.scorers import Scorer


class Model(msgspec.Struct, frozen=True, kw_only=True):
    classes: tuple[str, ...]
    """The games, and `other`."""
    made: dict[str, Any]
    """The algorithm, the seed and the data, for people to read."""
    decision: DecisionSettings = DecisionSettings()
    sharpness: float
    """Scales margins into log-chances, so that one decision rule suits every algorithm."""
    scorer: Scorer
    memory: msgspec.Raw = msgspec.Raw(b"null")
    """Statistics of the training data. Only learning reads them, so they stay undecoded."""

    def __post_init__(self) -> None:
        if len(set(self.classes)) != len(self.classes) or len(self.classes) < 2:
            raise ValueError("it needs two or more classes, each named once")
        if self.scorer.margins(np.zeros((1, len(features.NAMES)))).shape != (1, len(self.classes)):
            raise ValueError("the weights do not match the classes")

    def evidence(self, rows: Array) -> Array:
        """Return each class's log-chance, up to a constant, for each row of features."""
        return self.scorer.margins(rows) * self.sharpness
