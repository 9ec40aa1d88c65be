"""The one path from control events to verdicts, for live play, replay and evaluation alike."""

from collections.abc import Iterable, Iterator

import numpy as np

from arcaded.engine.decision import Decider
from arcaded.engine.events import Event
from arcaded.engine.features import Array
from arcaded.engine.model import Model
from arcaded.engine.observer import Observer, Tick
from arcaded.engine.tallies import INPUTS, SECONDS
from arcaded.engine.verdict import Verdict
from arcaded.engine.window import LONG, WINDOWS


class Engine:
    def __init__(self, model: Model) -> None:
        self.model = model
        self._observer = Observer()
        self._decider = Decider(model.classes, model.decision)
        self._idle = Verdict(0.0, "idle", None, 0.0, dict.fromkeys(model.classes, 0.0))
        self._rows: Array | None = None
        self._presses: list[float] = []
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
        """Return how much the leading class would lose without each feature, greatest first."""
        if self._rows is None:
            return []
        row = self._by_window(self._rows)[self._decider.window]
        pulls = self.model.pulls(self._decider.leader, row)
        return sorted(pulls.items(), key=lambda pull: -pull[1])

    def _decide(self, tick: Tick) -> Verdict:
        if tick.credit:
            self._decider.expect_change()
        if tick.windows is not None:
            self._rows = self.model.rows_of(tick.windows)
            self._presses = tick.windows[LONG::WINDOWS, INPUTS].tolist()
            by_player = self.model.evidence(self._rows, tick.windows[:, SECONDS])
            evidence = self._by_window(by_player).tolist()
            self.verdict = self._decider.decide(tick.t, evidence, max(self._presses))
        elif tick.idle:
            self._decider.reset()
            self._rows = None
            self.verdict = self._idle._replace(t=tick.t)
        elif self.verdict.state == "idle":
            self.verdict = self._idle._replace(t=tick.t, state="detecting")
        else:
            self.verdict = self.verdict._replace(t=tick.t)
        return self.verdict

    def _by_window(self, rows: Array) -> Array:
        """Average over the players by how much each has pressed, so a bystander barely counts."""
        if len(rows) == WINDOWS:
            return rows
        total = sum(self._presses) + len(self._presses)
        shares = [(presses + 1) / total for presses in self._presses]
        mean: Array = np.dot(shares, rows.reshape(len(shares), -1))
        return mean.reshape(WINDOWS, -1)
