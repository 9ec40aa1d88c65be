"""Play as whole presses, which are easier to invent and to alter than edges."""

from collections.abc import Iterable
from operator import itemgetter
from typing import NamedTuple

from arcaded.engine.events import SPIN, Event


class Press(NamedTuple):
    """A switch closed from `start` to `end`, or one spinner report of `counts`."""

    start: float
    end: float
    control: str
    counts: int = 0


def presses_of(events: Iterable[Event]) -> list[Press]:
    """Pair one player's edges. What is still held at the end is let go there."""
    presses: list[Press] = []
    held: dict[str, float] = {}
    t = 0.0
    for t, _, control, value in events:
        if control == SPIN:
            presses.append(Press(t, t, SPIN, value))
        elif value:
            held.setdefault(control, t)
        elif control in held:
            presses.append(Press(held.pop(control), t, control))
    presses += (Press(start, t, control) for control, start in held.items())
    return sorted(presses)


def events_of(presses: Iterable[Press], player: int = 1) -> list[Event]:
    """Return the edges in order. Presses of one switch that overlap become one."""
    events: list[Event] = []
    releases: dict[str, int] = {}
    for start, end, control, counts in sorted(presses, key=itemgetter(0)):
        if control == SPIN:
            events.append((start, player, SPIN, counts))
        elif control in releases and start <= events[releases[control]][0]:
            events[releases[control]] = max(events[releases[control]], (end, player, control, 0))
        else:
            events += ((start, player, control, 1), (end, player, control, 0))
            releases[control] = len(events) - 1
    return sorted(events, key=itemgetter(0))
