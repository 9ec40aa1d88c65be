"""A trained model: its classes, its weights, how to decide, and how it was made."""

from typing import Annotated, Any

import msgspec
import numpy as np

from arcaded.engine import features
from arcaded.engine.decision import DecisionSettings
from arcaded.engine.features import Array
from arcaded.engine.scorers import Layer, Scorer


class Taught(msgspec.Struct, frozen=True):
    """The log-odds of each game that was learned later, against all that was known before.

    Keeping these apart leaves the trained weights untouched, whatever their algorithm.
    """

    classes: list[int]
    output: Layer

    def blend(self, rows: Array, trained: Array, class_count: int) -> Array:
        evidence = np.full((len(rows), class_count), -np.inf)
        evidence[:, : trained.shape[1]] = trained - np.logaddexp.reduce(trained, 1, keepdims=True)
        evidence[:, self.classes] = np.logaddexp(evidence[:, self.classes], self.output(rows))
        return evidence


class Model(msgspec.Struct, frozen=True, kw_only=True):
    classes: tuple[str, ...]
    """The trained games, `other`, then any games that were only taught."""
    made: dict[str, Any]
    """The algorithm, the seed and the data, for people to read."""
    decision: DecisionSettings = DecisionSettings()
    sharpness: Annotated[float, msgspec.Meta(gt=0, le=100)]
    """Scales margins into log-chances, so that one decision rule suits every algorithm."""
    scorer: Scorer
    taught: Taught | None = None
    memory: msgspec.Raw = msgspec.Raw(b"null")
    """Statistics of the training data. Only learning reads them, so they stay undecoded."""

    def __post_init__(self) -> None:
        if len(set(self.classes)) != len(self.classes) or len(self.classes) < 2:
            raise ValueError("it needs two or more classes, each named once")
        if not all(map(str.isprintable, self.classes)):
            raise ValueError("a class's name is not printable")
        try:
            evidence = self.evidence(np.zeros((1, len(features.NAMES))))
        except (ValueError, IndexError):
            raise ValueError("the weights do not match the features") from None
        if evidence.shape != (1, len(self.classes)) or not np.isfinite(evidence).all():
            raise ValueError("the weights do not match the classes")

    def trained_sources(self) -> set[str]:
        by_game = self.made.get("player_minutes", {})
        return {source for sources in by_game.values() for source in sources}

    def evidence(self, rows: Array) -> Array:
        """Return each class's log-chance, up to a constant, for each row of features."""
        trained = self.scorer.margins(rows) * self.sharpness
        return self.taught.blend(rows, trained, len(self.classes)) if self.taught else trained
