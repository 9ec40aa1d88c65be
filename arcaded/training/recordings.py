"""Labelled play, one player at a time, and the clips that it is scored on."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from arcaded.engine.events import Event

CLIP_S = 30.0
MIN_INPUTS = 12
MAX_CLIPS = 24
"""For each game and source, so that a large source cannot drown the rest."""


class Recording(NamedTuple):
    """One player's events."""

    game: str
    source: str
    events: list[Event]
    name: str = ""
    has_releases: bool = True

    @property
    def seconds(self) -> float:
        return self.events[-1][0] - self.events[0][0]


def by_player(events: Iterable[Event]) -> list[list[Event]]:
    players = defaultdict(list)
    for event in events:
        players[event[1]].append(event)
    return [played for _, played in sorted(players.items()) if any(map(is_input, played))]


def by_game_and_source(recordings: Iterable[Recording]) -> dict[tuple[str, str], list[Recording]]:
    groups = defaultdict(list)
    for recording in recordings:
        groups[recording.game, recording.source].append(recording)
    return groups


def is_input(event: Event) -> bool:
    return event[3] != 0 and event[2] not in ("start", "coin")


def stretches(recording: Recording) -> Iterator[Recording]:
    """Cut consecutive pieces of up to `CLIP_S`, each from an input, on the recording's clock."""
    events, end = recording.events, 0
    for start, event in enumerate(events):
        if start >= end and is_input(event):
            end = bisect_left(events, (event[0] + CLIP_S,), start)
            yield recording._replace(events=events[start:end])


def clips_of(recording: Recording) -> list[Recording]:
    """Return the stretches that are whole and busy enough to score, each starting at t = 0."""
    return [
        piece._replace(events=shifted(piece.events, -piece.events[0][0]))
        for piece in stretches(recording)
        if piece.events[0][0] + CLIP_S <= recording.events[-1][0]
        and sum(map(is_input, piece.events)) >= MIN_INPUTS
    ]


def scored_clips(recordings: Iterable[Recording]) -> list[Recording]:
    """Return up to `MAX_CLIPS` clips for each game and source, evenly spread."""
    chosen = []
    for group in by_game_and_source(recordings).values():
        clips = [clip for recording in group for clip in clips_of(recording)]
        count = min(len(clips), MAX_CLIPS)
        chosen += [clips[round(n * (len(clips) - 1) / max(count - 1, 1))] for n in range(count)]
    return chosen


def shifted(events: list[Event], by_s: float) -> list[Event]:
    return [(t + by_s, player, control, value) for t, player, control, value in events]


def as_player(events: list[Event], player: int) -> list[Event]:
    return [(t, player, control, value) for t, _, control, value in events]
