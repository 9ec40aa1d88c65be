"""Turns each tick's scores into a steady verdict."""

import msgspec
import numpy as np

from arcaded.engine.features import Array
from arcaded.engine.verdict import Verdict


class DecisionSettings(msgspec.Struct, frozen=True):
    show: float = 0.9
    drop: float = 0.3


class Decider:
    def __init__(self, classes: tuple[str, ...], settings: DecisionSettings) -> None:
        self._classes, self._settings = classes, settings
        self.reset()

    def reset(self) -> None:
        self._lead = np.zeros(len(self._classes))
        self._shown: int | None = None

    def decide(self, t: float, evidence: Array) -> Verdict:
        self._lead = 0.8 * self._lead + 0.2 * evidence.mean(0)
        odds = np.exp(self._lead - self._lead.max())
        chances = (odds / odds.sum()).tolist()
        if max(chances) > self._settings.show:
            self._shown = chances.index(max(chances))
        elif self._shown is not None and chances[self._shown] < self._settings.drop:
            self._shown = None
        scores = dict(zip(self._classes, chances, strict=True))
        if self._shown is None:
            return Verdict(t, "detecting", None, 0.0, scores)
        name = self._classes[self._shown]
        if name == "other":
            return Verdict(t, "unknown", None, scores[name], scores)
        return Verdict(t, "playing", name, scores[name], scores)
