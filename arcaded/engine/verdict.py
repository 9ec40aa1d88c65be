"""What the engine concludes."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

State = Literal["idle", "detecting", "playing", "unknown"]


class Verdict(NamedTuple):
    """The engine's view of the cabinet at time `t`."""

    t: float
    state: State
    game: str | None
    """Set while the state is `playing`, and only then."""
    confidence: float
    """The chance that `playing` or `unknown` is right; 0 in the other states."""
    scores: Mapping[str, float]
    """The chance of each of the model's games and of `other`; all 0 while idle."""

    @property
    def word(self) -> str:
        """The game, or else the state."""
        return self.game or self.state


def changes(verdicts: Iterable[Verdict]) -> Iterator[Verdict]:
    """Keep the verdicts whose state or game differs from the one before, starting from idle."""
    shown: tuple[State, str | None] = ("idle", None)
    for verdict in verdicts:
        if (verdict.state, verdict.game) != shown:
            shown = (verdict.state, verdict.game)
            yield verdict
