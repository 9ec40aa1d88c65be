"""How people move Arkanoid's paddle, on a spinner or on a stick."""

import math
from collections.abc import Iterator

from arcaded.engine.events import SPIN
from arcaded.simulation.hands import Hands
from arcaded.simulation.presses import Press

TURNS_PER_SCREEN = 0.35
"""The original machine's knob crosses the screen in about 125 degrees."""


def on_spinner(
    hands: Hands, seconds: float, counts_per_turn: int = 486, report_hz: int = 125
) -> None:
    position = 0.0
    for distance in _moves(hands, seconds):
        stroke_s = hands.about(0.16 + 0.5 * math.sqrt(abs(distance)), 0.3)
        start, end = position, position + distance * TURNS_PER_SCREEN * counts_per_turn
        for report in range(int(hands.t * report_hz) + 1, int((hands.t + stroke_s) * report_hz)):
            t = report / report_hz
            eased = (1 - math.cos(math.pi * (t - hands.t) / stroke_s)) / 2
            before, position = position, start + (end - start) * eased
            if counts := round(position) - round(before):
                hands.presses.append(Press(t, t, SPIN, counts))
        hands.t += stroke_s


def on_stick(hands: Hands, seconds: float) -> None:
    crossing_s = hands.random.uniform(0.6, 2.2)
    for distance in _moves(hands, seconds):
        hands.hold("left" if distance < 0 else "right", 0.05 + abs(distance) * crossing_s)
        hands.wait(0.08)


def _moves(hands: Hands, seconds: float) -> Iterator[float]:
    """Yield each move in screen widths, letting time pass and firing in between."""
    random = hands.random
    rally_s, aim, restless = random.uniform(1.6, 3.6), random.uniform(0.15, 0.5), random.random()
    paddle = 0.5
    while hands.t < seconds:
        landing_t = hands.t + hands.about(rally_s, 0.25)
        if hands.chance(0.06):  # Launch a new ball.
            hands.wait(1.5)
            hands.tap("b1")
        elif hands.chance(0.05):  # The laser, fired while moving.
            for shot in range(random.randint(3, 10)):
                t = hands.t + 0.3 * shot + hands.about(0.05)
                hands.presses.append(Press(t, t + hands.about(hands.tap_s), "b1"))
        for target in [random.random() for _ in range(1 + hands.chance(restless))]:
            while abs(target - paddle) > 0.04:
                distance = (target - paddle) * random.gauss(1, aim)
                paddle += distance
                yield distance
                hands.wait(0.15, 0.8)
        hands.t = max(hands.t, landing_t)
