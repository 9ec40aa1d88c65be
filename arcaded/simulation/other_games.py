"""Uses of the controls that arcaded must not name. Each call is one person at one game."""

from arcaded.engine.events import BUTTONS, DIRECTIONS, SPIN
from arcaded.simulation.hands import Hands
from arcaded.simulation.presses import Press
from arcaded.simulation.stick_games import OPPOSITE, SIDES, VERTICALS


def shooter(hands: Hands, seconds: float) -> None:
    """One hand dodges while the other keeps firing."""
    random = hands.random
    directions = random.choice((SIDES, DIRECTIONS))
    move_s, reload_s = random.uniform(0.15, 0.6), random.uniform(0.05, 0.8)
    while hands.t < seconds:
        hands.hold(random.choice(directions), hands.about(move_s, 0.6))
        hands.wait(move_s * 0.7, 0.9)
    hands.t, burst = 0.0, random.choice((1, 3, 8))
    while hands.t < seconds:
        hands.tap("b2" if hands.chance(0.03) else "b1", random.randint(1, burst))
        hands.wait(reload_s, 0.6)


def platformer(hands: Hands, seconds: float) -> None:
    """Long runs, mostly one way, with held jumps, some attacks and the odd ladder."""
    random = hands.random
    run_s, onward, attacks = random.uniform(0.4, 1.5), random.uniform(0.5, 0.85), random.random()
    while hands.t < seconds:
        end_t = hands.t + hands.about(run_s, 0.8)
        direction = "right" if hands.chance(onward) else "left"
        hands.start(random.choice(VERTICALS) if hands.chance(0.15) else direction, end_t - hands.t)
        hands.wait(0.3, 0.8)
        while hands.t < end_t:
            if hands.chance(attacks):
                hands.tap("b1", random.randint(1, 4))
            else:
                hands.hold("b2", hands.about(0.3))
            hands.wait(0.4, 0.7)
        hands.wait(0.1, 0.9)


def cursor_puzzle(hands: Hands, seconds: float) -> None:
    """Stepping a cursor or a hopping hero over a grid, in all four directions."""
    random = hands.random
    think_s, acts = random.uniform(0.03, 0.6), random.choice((0, 1, 1))
    while hands.t < seconds:
        for axis in random.sample((SIDES, VERTICALS), 2):
            hands.tap(random.choice(axis), random.choice((0, 1, 1, 2, 3)))
        hands.tap("b1", acts * random.choice((1, 1, 2)))
        hands.wait(think_s, 0.8)


def anything(hands: Hands, seconds: float) -> None:
    """A made-up game: a few controls, with random habits of order and timing."""
    random = hands.random
    controls = [*random.sample(DIRECTIONS, random.randint(0, 4)), *BUTTONS[: random.randint(1, 3)]]
    if hands.chance(0.2):
        controls = random.choice(([*VERTICALS], [*VERTICALS, "right"], ["up"], ["right"]))
    habits = {
        control: ([random.random() ** 3 for _ in controls], hands.about(0.25, 0.8), random.random())
        for control in controls
    }
    control, pause_s = controls[0], hands.about(0.25, 0.8)
    while hands.t < seconds:
        odds, hold_s, patience = habits[control]
        held = hands.about(hold_s, 0.5)
        hands.start(control, held)
        hands.t += held * min(1, 3 * patience)
        hands.wait(pause_s, 0.7)
        control = random.choices(controls, odds)[0]


def brushed_spinner(hands: Hands, seconds: float) -> None:
    """A sleeve catches the knob now and then, and it rocks to a stop."""
    while hands.t < seconds:
        way = hands.random.choice((-1, 1))
        for _ in range(hands.random.randint(1, 2)):
            end_t = hands.t + hands.about(0.1, 0.5)
            while hands.t < end_t:
                hands.presses.append(Press(hands.t, hands.t, SPIN, way))
                hands.t += 0.016
            way = -way
        hands.wait(8, 0.5)


def menu(hands: Hands, seconds: float) -> None:
    """Scrolling a list along one axis, stopping to read, and sometimes opening an entry."""
    random = hands.random
    along, across = random.sample((VERTICALS, SIDES), 2)
    onward, read_s = random.choice(along), random.uniform(0.4, 1.5)
    while hands.t < seconds:
        if hands.chance(0.2):
            hands.hold(onward, hands.about(1.3, 0.6))
        else:
            step_s = hands.about(0.15, 0.8)
            for _ in range(round(hands.about(6, 0.6))):
                hands.tap(onward)
                hands.wait(step_s)
        hands.wait(read_s, 0.6)
        if hands.chance(0.25):
            hands.tap(OPPOSITE[onward], random.randint(1, 3))  # Went too far.
        if hands.chance(0.15):
            onward = OPPOSITE[onward]
        if hands.chance(0.2):
            hands.tap(random.choice(("b1", "b2", *across)))
            hands.wait(read_s)
