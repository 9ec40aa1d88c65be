"""Judges a lesson: on play that was held back, and against the games that were known before."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import PurePath

import numpy as np

from arcaded.engine.model import Model
from arcaded.games import OTHER
from arcaded.training import memory
from arcaded.training.recordings import MAX_CLIPS, Recording, evenly_spread, stretches
from arcaded.training.trials import verdicts_of

HELD_BACK = 4
"""One part in so many."""
SETTLED_S = 10.0
CONFUSED_SHARE = 0.2

Shown = dict[str, Counter[str]]
"""For each game played, the ticks for which each game was shown. No game counts as `other`."""


def split_off_the_end(recordings: list[Recording]) -> tuple[list[Recording], list[Recording]]:
    """Return the play to learn from, and the last quarter to hold back."""
    pieces = [piece for recording in recordings for piece in stretches(recording)]
    held: list[Recording] = []
    total_s = sum(piece.seconds for piece in pieces)
    while len(pieces) > 1 and sum(piece.seconds for piece in held) < 0.8 * total_s / HELD_BACK:
        held.append(pieces.pop())
    return pieces, held


def split_for_good(recordings: list[Recording]) -> tuple[list[Recording], list[Recording]]:
    """Hold back every fourth stretch, the same at each run, so that no model ever learns it."""
    kept: list[Recording] = []
    held: list[Recording] = []
    for recording in recordings:
        first = zlib.crc32(bytes(PurePath(PurePath(recording.name).name)))
        for number, piece in enumerate(stretches(recording), first):
            (kept if number % HELD_BACK else held).append(piece)
    return kept, held


def shown_for(model: Model, pieces: Iterable[Recording]) -> Shown:
    """Play each piece from cold, and count the verdicts once it has had time to settle."""
    by_game = defaultdict(list)
    for piece in pieces:
        if piece.seconds > SETTLED_S + 1:
            by_game[piece.game].append(piece)
    return {
        game: Counter(
            verdict.game or OTHER
            for piece in evenly_spread(group, MAX_CLIPS)
            for verdict in verdicts_of(model, piece.events, piece.seconds)
            if verdict.t >= SETTLED_S
        )
        for game, group in by_game.items()
    }


def right_shares(shown: Shown) -> dict[str, float]:
    return {game: ticks[game] / ticks.total() for game, ticks in shown.items() if ticks}


def lookalikes(before: Model, after: Model, game: str, held: list[Recording]) -> list[str]:
    """Return the games that take this one's held-back play, or lose their own play to it.

    Their own play is gone, so rows are drawn around the examples that the model remembers.
    """

    def taken_for(model: Model) -> set[str]:
        ticks = shown_for(model, held).get(game, Counter())
        return {name for name, count in ticks.items() if count > CONFUSED_SHARE * ticks.total()}

    remembered, random = memory.of_model(before), np.random.default_rng(0)
    # A lookalike that only strangers have played would lose this owner's play to the lesson.
    alike = taken_for(after) | taken_for(before) - {lesson.game for lesson in remembered.taught}
    for summary in (*remembered.trained, *remembered.taught):
        rows = summary.examples.repeat(20, 0)
        rows += random.standard_normal((len(rows), len(summary.axes))) @ summary.axes / 2
        taken = after.evidence(rows).argmax(1) == after.classes.index(game)
        if taken.mean() > CONFUSED_SHARE:
            alike.add(summary.game)
    return sorted(alike - {game, OTHER})
