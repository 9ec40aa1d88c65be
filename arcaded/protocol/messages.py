"""What the daemon says. These are plain dictionaries, so that a client starts quickly."""

from typing import Literal, TypedDict

from arcaded.engine.verdict import State, Verdict
from arcaded.games import title_of


class StateMessage(TypedDict):
    """A verdict. `game` and `title` are None unless the state is `playing`."""

    type: Literal["state"]
    t: float
    state: State
    game: str | None
    title: str | None
    confidence: float
    scores: dict[str, float]


class Play(TypedDict):
    """One spell of one game."""

    game: str
    title: str
    started: float
    """Unix time."""
    seconds: float


class GameTotal(TypedDict):
    """All the play of one game."""

    game: str
    title: str
    plays: int
    seconds: float


class HistoryMessage(TypedDict):
    """Recent plays, newest first, and time by game, longest first. Both count a play under way."""

    type: Literal["history"]
    plays: list[Play]
    games: list[GameTotal]


class DeviceReport(TypedDict):
    """How one device or port is doing."""

    path: str
    name: str
    state: Literal["reading", "grabbed", "waiting"]
    detail: str
    quiet_s: float | None
    """Seconds since its last event, or None if it has sent none."""


def state_message(verdict: Verdict) -> StateMessage:
    return {
        "type": "state",
        "t": round(verdict.t, 4),
        "state": verdict.state,
        "game": verdict.game,
        "title": verdict.game and title_of(verdict.game),
        "confidence": round(verdict.confidence, 4),
        "scores": {name: round(score, 4) for name, score in verdict.scores.items()},
    }
