"""The one path from control events to verdicts, for live play, replay and evaluation alike."""

from collections.abc import Iterable, Iterator

import numpy as np

from arcaded.engine import features
from arcaded.engine.decision import Decider
from arcaded.engine.events import Event
from arcaded.engine.model import Model
from arcaded.engine.observer import Observer, Tick
from arcaded.engine.verdict import Verdict


class Engine:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._observer = Observer()
        self._decider = Decider(model.classes, model.decision)
        self._idle = Verdict(0.0, "idle", None, 0.0, dict.fromkeys(model.classes, 0.0))
        self._rows: features.Array | None = None
        self.verdict = self._idle

    @property
    def next_tick(self) -> float:
        """When `advance` next has work to do: infinity while idle."""
        return self._observer.next_tick

    def feed(self, events: Iterable[Event]) -> Iterator[Verdict]:
        """Lazily take events in order, and yield the verdict of every tick on the way."""
        return map(self._decide, self._observer.feed(events))

    def advance(self, t: float) -> Iterator[Verdict]:
        """Lazily let time pass in silence, and yield the verdict of every tick up to `t`."""
        return map(self._decide, self._observer.advance(t))

    def explain(self) -> list[tuple[str, float]]:
        """Return the features that pull most towards the leading class, strongest first."""
        if self._rows is None:
            return []
        row = self._rows.mean(0)
        evidence = self.model.evidence(np.vstack([row, row * (1 - np.eye(len(row)))]))
        scores = list(self.verdict.scores.values())
        lead = evidence[:, scores.index(max(scores))] - evidence.mean(1)
        pulls = zip(features.NAMES, (lead[0] - lead[1:]).tolist(), strict=True)
        return sorted(pulls, key=lambda pull: -pull[1])

    def _decide(self, tick: Tick) -> Verdict:
        if tick.windows is not None:
            self._rows = features.features_of(tick.windows)
            self.verdict = self._decider.decide(tick.t, self.model.evidence(self._rows))
        elif tick.idle:
            self._decider.reset()
            self._rows = None
            self.verdict = self._idle._replace(t=tick.t)
        elif self.verdict.state == "idle":
            self.verdict = self._idle._replace(t=tick.t, state="detecting")
        else:
            self.verdict = self.verdict._replace(t=tick.t)
        return self.verdict
