"""Turns each tick's evidence into a steady verdict.

The long window is the most accurate, but it would be slow to notice a new game. So the short one
keeps watch: when it has favoured a rival for long enough (a CUSUM test), the game has changed, and
the verdict rests on the shorter windows until the long one has left the old game behind.
"""

import math
from typing import Annotated

import msgspec

from arcaded.engine.verdict import Verdict
from arcaded.engine.window import LENGTHS_S, LONG, MEDIUM, SHORT, TICK_S
from arcaded.games import OTHER

Chance = Annotated[float, msgspec.Meta(ge=0, lt=1)]
Amount = Annotated[float, msgspec.Meta(ge=0, le=1000)]

FRESH_SHARE = 0.75
"""A window is trusted again once this much of it follows the change."""
EXPECTANT_S = 15.0
"""After a coin or start, a change takes half the evidence for this many seconds of play."""


class DecisionSettings(msgspec.Struct, frozen=True):
    """Stored in each model. Amounts of evidence are in nats."""

    show: Chance = 0.86
    drop: Chance = 0.1
    min_seconds: Amount = 3.5
    min_presses: Amount = 5
    inertia: Chance = 0.55
    """How much of the last tick's evidence carries over."""
    gain: Amount = 1.2
    """Successive windows overlap, but together know a little more than any one."""
    change: Amount = 20.0
    """How much a rival must gather in the short window to count as a new game."""
    slack: Amount = 2.75
    """A rival gathers only what it leads by beyond this, at each tick."""
    other_slack: Amount = 10.0
    """The same for `other`, since any game has odd moments."""
    trust: Chance = 0.975
    """How often a verdict that the model is sure of proves right on strangers' play."""


class Decider:
    def __init__(self, classes: tuple[str, ...], settings: DecisionSettings) -> None:
        self._classes, self._settings = classes, settings
        self._slacks = [settings.other_slack if c == OTHER else settings.slack for c in classes]
        self.reset()

    def reset(self) -> None:
        self.leader = 0
        self.window = LONG
        self._shown: int | None = None
        self._belief = self._doubts = [0.0] * len(self._classes)
        self._played_s = 0.0
        self._changed_s = self._credit_s = -math.inf

    def expect_change(self) -> None:
        self._credit_s = self._played_s

    def decide(self, t: float, evidence: list[list[float]], presses: float) -> Verdict:
        """Take each window's log-chances, and the presses that the long window holds."""
        self._played_s += TICK_S
        self._watch_for_change(evidence[SHORT])
        chances = self._believe(evidence[self.window])

        settings = self._settings
        seen_enough = self._played_s >= settings.min_seconds and presses >= settings.min_presses
        if seen_enough and chances[self.leader] > settings.show:
            self._shown = self.leader
        elif self._shown is not None and chances[self._shown] < settings.drop:
            self._shown = None

        scores = dict(zip(self._classes, chances, strict=True))
        if self._shown is None:
            return Verdict(t, "detecting", None, 0.0, scores)
        name, confidence = self._classes[self._shown], chances[self._shown] * settings.trust
        if name == OTHER:
            return Verdict(t, "unknown", None, confidence, scores)
        return Verdict(t, "playing", name, confidence, scores)

    def _watch_for_change(self, short: list[float]) -> None:
        lead = short[self.leader]
        self._doubts = [
            doubt if (doubt := before + rival - lead - slack) > 0 else 0.0
            for before, rival, slack in zip(self._doubts, short, self._slacks, strict=True)
        ]
        expectant = self._played_s - self._credit_s < EXPECTANT_S
        if max(self._doubts) > self._settings.change / (2 if expectant else 1):
            self._belief = self._doubts = [0.0] * len(short)
            self._changed_s = self._played_s - LENGTHS_S[SHORT]
        fresh_s = (self._played_s - self._changed_s) / FRESH_SHARE
        self.window = next((w for w in (LONG, MEDIUM) if fresh_s >= LENGTHS_S[w]), SHORT)

    def _believe(self, evidence: list[float]) -> list[float]:
        old = self._settings.inertia
        new = (1 - old) * self._settings.gain
        belief = [
            old * before + new * now for before, now in zip(self._belief, evidence, strict=True)
        ]
        most = max(belief)
        self._belief, self.leader = belief, belief.index(most)
        odds = [math.exp(log_odds - most) for log_odds in belief]
        total = sum(odds)
        return [each / total for each in odds]
