"""Follows one player's controls and adds what they do to the tallies.

What is not a deliberate press is dropped here: bounce, autofire, key repeat, a stuck switch and a
trembling spinner. A spinner's strokes count as left and right, by their timing alone, so its
resolution and report rate do not matter.
"""

import math
from array import array
from bisect import bisect

from arcaded.engine import tallies as tally
from arcaded.engine.events import BUTTONS, DIRECTIONS, SPIN
from arcaded.engine.tallies import AGAIN, BUTTON, DOWN, SIDE, UP

BOUNCE_S = 0.02
"""A direction that closes again this soon never opened. Switches bounce for 5 to 10 ms."""
AUTOFIRE_S = 0.06
"""The same for a button: autofire at 10 Hz lets go for 50 ms, sooner than a finger can."""
STUCK_S = 6.0
PAUSE_S = 2.0
"""Time beyond this with no movement is a break in play, and is not tallied."""
MOTION_S = 0.35
STROKE_S = 0.04
"""A spinner must turn one way for this long to make a stroke."""
SPINNER_REST_S = 0.13

_NUMBERS = {control: number for number, control in enumerate((*DIRECTIONS, *BUTTONS))}
_LEFT, _RIGHT = _NUMBERS["left"], _NUMBERS["right"]
_KINDS = (UP, DOWN, SIDE, SIDE, *(BUTTON for _ in BUTTONS))
_REJOIN_S = tuple(AUTOFIRE_S if kind == BUTTON else BOUNCE_S for kind in _KINDS)


def _pose(stick: int, button: bool) -> int:
    vertical, sideways = stick & 0b0011, stick & 0b1100
    position = 4 if vertical and sideways else 3 if sideways else min(vertical, 2)
    return tally.POSES[2 * position + button]


def _kinds_held(stick: int, button: bool) -> tuple[int, ...]:
    held = (stick & 0b0001, stick & 0b0010, stick & 0b1100, button)
    return tuple(kind for kind, is_held in enumerate(held) if is_held)


# Looked up by the bit mask of held controls.
_STICKS = range(1 << len(DIRECTIONS))
_CHORDS = (1 << len(BUTTONS)) - 1
_POSES = [_pose(s, False) for s in _STICKS] + [_pose(s, True) for s in _STICKS] * _CHORDS
_HELD = [_kinds_held(s, False) for s in _STICKS] + [_kinds_held(s, True) for s in _STICKS] * _CHORDS


class Hand:
    """One player. `tallies` only ever grow, so a window is the difference of two copies."""

    def __init__(self) -> None:
        self.tallies = array("d", bytes(8 * len(tally.NAMES)))
        self.last_input_t = -math.inf
        self.last_credit_t = -math.inf
        """When start or coin was last pressed."""

        self._held = self._stuck = 0
        self._moved_t = self._tallied_t = -math.inf
        self._pressed_t = [-math.inf] * len(_KINDS)
        self._released_t = [-math.inf] * len(_KINDS)
        self._open_holds: set[int] = set()  # Not yet tallied: the switch may close again.

        self._last = self._before_last = 0
        self._last_t = self._before_last_t = -math.inf
        self._run = 0
        self._last_vertical = UP
        self._cycle = 0  # The controls pressed since then.

        self._turning = 0
        self._turn_began_t = self._turned_t = -math.inf
        self._stroke = 0

    def feed(self, t: float, control: str, value: int) -> None:
        number = _NUMBERS.get(control)
        if number is not None:
            if value:
                self._press(t, number)
            else:
                self._release(t, number)
        elif value and control == SPIN:
            self._turn(t, _LEFT if value < 0 else _RIGHT)
        elif value:
            self.last_input_t = self.last_credit_t = t

    def settle(self, t: float) -> bool:
        """Bring the tallies up to `t`, and say whether the player is still moving."""
        if self._stroke and t - self._turned_t > SPINNER_REST_S:
            self._end_stroke()
        self._pass_time(t)
        for number in tuple(self._open_holds):
            if not self._held >> number & 1:
                if t - self._released_t[number] >= _REJOIN_S[number]:
                    self._tally_hold(number)
            elif t - self._pressed_t[number] > STUCK_S:
                self._held ^= 1 << number
                self._stuck |= 1 << number
                self._released_t[number] = t
                self._tally_hold(number)
        return t - self._moved_t < PAUSE_S

    def _pass_time(self, t: float) -> None:
        if t > self._tallied_t:
            if t - self._moved_t < PAUSE_S:
                elapsed = t - self._tallied_t
                self.tallies[tally.SECONDS] += elapsed
                self.tallies[_POSES[self._held]] += elapsed
            self._tallied_t = t

    def _press(self, t: float, number: int) -> None:
        held = self._held
        if (held | self._stuck) >> number & 1:
            return
        if t - self._released_t[number] < _REJOIN_S[number]:
            if number in self._open_holds:
                self._pass_time(t)
                self._held = held | 1 << number
            return
        if number in self._open_holds:
            self._tally_hold(number)
        self._pass_time(t)
        self._tally_press(t, number)
        self._held = held | 1 << number
        self._open_holds.add(number)
        self._pressed_t[number] = self._moved_t = self.last_input_t = t

    def _release(self, t: float, number: int) -> None:
        # Noted even when not held, so that autofire that was given up as stuck stays ignored.
        self._released_t[number] = t
        if self._held >> number & 1:
            self._pass_time(t)
            self._held ^= 1 << number
            self._moved_t = t
        else:
            self._stuck &= ~(1 << number)

    def _turn(self, t: float, side: int) -> None:
        if side != self._turning or t - self._turned_t > SPINNER_REST_S:
            if self._stroke:
                self._end_stroke()
            self._turning, self._turn_began_t = side, t
        elif not self._stroke and t - self._turn_began_t >= STROKE_S:
            self._stroke = side
            self._press(t, side)
            self.tallies[tally.STROKES] += 1
        self._turned_t = t

    def _end_stroke(self) -> None:
        self._release(self._turned_t, self._stroke)
        turned_s = self._turned_t - self._turn_began_t
        self.tallies[tally.STROKE_LENGTHS[bisect(tally.STROKE_EDGES_S, turned_s)]] += 1
        self._stroke = 0

    def _tally_hold(self, number: int) -> None:
        self._open_holds.remove(number)
        held_s = max(self._released_t[number] - self._pressed_t[number], 0)
        self.tallies[tally.HOLDS[_KINDS[number]][bisect(tally.HOLD_EDGES_S, held_s)]] += 1
        timings = tally.TIMINGS[number].start
        self.tallies[timings + tally.HELD_S] += held_s
        self.tallies[timings + tally.FINE_HOLDS + bisect(tally.FINE_HOLD_EDGES_S, held_s)] += 1

    def _tally_press(self, t: float, number: int) -> None:
        tallies, kind, last = self.tallies, _KINDS[number], self._last
        tallies[tally.INPUTS] += 1
        tallies[tally.BY_CONTROL[number]] += 1
        tallies[tally.PRESSES[kind]] += 1
        timings, repeat_s = tally.TIMINGS[number].start, t - self._pressed_t[number]
        tallies[timings + tally.COUNT] += 1
        tallies[timings + tally.REPEATS + bisect(tally.REPEAT_EDGES_S, repeat_s)] += 1
        if self._held:
            for held_kind in _HELD[self._held]:
                tallies[tally.OVERLAPS[kind][held_kind]] += 1
        else:
            tallies[tally.RESTS[kind][bisect(tally.REST_EDGES_S, t - self._moved_t)]] += 1

        gap_s = t - self._last_t
        if gap_s < STUCK_S:
            step = (_KINDS[last], AGAIN if number == last else kind)
            tallies[tally.GAPS[bisect(tally.GAP_EDGES_S, gap_s)]] += 1
            tallies[tally.STEPS[step]] += 1
            tallies[tally.TIMED_STEPS[step][bisect(tally.STEP_EDGES_S, gap_s)]] += 1
            if number == last:
                tallies[tally.RUNS[kind][min(self._run, tally.LONGEST_RUN - 2)]] += 1
                off_beat_s = abs(gap_s - (self._last_t - self._before_last_t))
                tallies[tally.BEATS[kind]] += self._run and off_beat_s < gap_s / 4
            elif number == self._before_last:
                tallies[tally.RETURNS[kind][_KINDS[last]]] += 1
            if kind == BUTTON and t - self._before_last_t < MOTION_S:
                tallies[tally.MOTIONS] += BUTTON not in (_KINDS[last], _KINDS[self._before_last])
        self._run = self._run + 1 if number == last and gap_s < STUCK_S else 0
        self._before_last, self._before_last_t = last, self._last_t
        self._last, self._last_t = number, t

        if kind <= DOWN:
            shifts = (self._cycle & 0b1100).bit_count()
            buttons = min((self._cycle >> 4).bit_count(), 2)
            tallies[tally.CYCLES[kind != self._last_vertical][3 * shifts + buttons]] += 1
            self._last_vertical, self._cycle = kind, 0
        else:
            self._cycle |= 1 << number
