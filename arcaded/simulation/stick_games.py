"""How people play the stick games on a cabinet, from each game's rules. Each call is one person."""

from arcaded.simulation.hands import Hands

SIDES = ("left", "right")
VERTICALS = ("up", "down")
OPPOSITE = {"left": "right", "right": "left", "up": "down", "down": "up"}


def pacman(hands: Hands, seconds: float) -> None:
    """Right-angle turns at junctions, and now and then a retreat from a ghost."""
    random = hands.random
    corridor_s, grip = random.uniform(0.5, 0.9), random.uniform(0.5, 1.3)
    heading = "left"
    while hands.t < seconds:
        run_s = hands.about(corridor_s, 0.55)
        hands.start(heading, run_s * min(1.0, hands.about(grip, 0.25)))
        hands.t += run_s
        turns = VERTICALS if heading in SIDES else SIDES
        heading = OPPOSITE[heading] if hands.chance(0.14) else random.choice(turns)
        if hands.chance(0.015):
            hands.wait(4)  # A life lost.


def tetris(hands: Hands, seconds: float) -> None:
    """Classic rules: rotate, shift, then hold down. No hard drop and no hold."""
    random = hands.random
    think_s, drops, slides = random.uniform(0.2, 0.9), random.uniform(0.6, 1), random.random()
    two_buttons = hands.chance(0.3)
    while hands.t < seconds:
        side, columns = random.choice(SIDES), random.choice((0, 1, 1, 2, 2, 3, 3, 4, 5))
        turns = random.choice((0, 0, 1, 1, 1, 2, 2, 3))
        rotation = ("b2", 1) if two_buttons and turns == 3 else ("b1", turns)
        rotates_first = hands.chance(0.7)
        if rotates_first:
            hands.tap(*rotation)
            hands.wait(0.1, 0.7)
        if columns > 2 and hands.chance(slides):
            hands.hold(side, hands.about(0.2 + 0.08 * columns, 0.15))
        else:
            hands.tap(side, columns)
        if not rotates_first:
            hands.tap(*rotation)
        if hands.chance(0.1):
            hands.wait(0.3)
            hands.tap(OPPOSITE[side])
        hands.wait(0.2, 0.6)
        if hands.chance(drops):
            for _ in range(1 + hands.chance(0.15)):
                hands.hold("down", hands.about(0.5, 0.45))
                hands.wait(0.1)
        else:
            hands.wait(1.2)
        hands.wait(think_s, 0.5)


def mortal_kombat(hands: Hands, seconds: float) -> None:
    """Footwork, jumps, flurries, special moves, and a block button that is held."""
    random = hands.random
    block, *attacks = ("b2", "b1", "b3", "b4", "b5")
    habits = [hands.about(weight, 0.5) for weight in (3, 2, 3, 2, 1.5, 1.5, 1.5)]
    pause_s = random.uniform(0.06, 0.25)
    moves = ("walk", "jump", "flurry", "crouch", "block", "roll", "taps")
    while hands.t < seconds:
        side, attack = random.choice(SIDES), random.choice(attacks)
        match random.choices(moves, habits)[0]:
            case "walk":
                hands.hold(side, hands.about(0.35, 0.6))
            case "jump":
                hands.start(side, hands.about(0.4))
                hands.wait(0.05, 0.7)
                hands.hold("up", hands.about(0.22))
                hands.wait(0.15)
                hands.tap(attack, random.randint(1, 2))
            case "flurry":
                for _ in range(random.randint(1, 3)):
                    hands.tap(random.choice(attacks), random.randint(1, 3))
            case "crouch":
                hands.start(random.choice(("down", "down", side)), hands.about(0.5))
                hands.wait(0.15)
                hands.tap(attack, random.randint(1, 2))
            case "block":
                block_s = hands.about(0.7, 0.6)
                if hands.chance(0.5):
                    hands.start("down", block_s)
                    hands.wait(0.04, 0.7)
                hands.hold(block, block_s)
            case "roll":
                for direction in ("down", side):
                    hands.start(direction, hands.about(0.15, 0.2))
                    hands.wait(0.09, 0.2)
                hands.tap(attack)
            case _:
                hands.tap(side, 2)
                hands.tap(attack)
        hands.wait(pause_s, 0.7)


def mortal_kombat_novice(hands: Hands, seconds: float) -> None:
    """A beginner: walks in, waggles the stick, and hammers on several buttons."""
    random = hands.random
    stick = {"left": 3.0, "right": 3.0, "down": hands.about(1.5, 0.6), "up": hands.about(1, 0.6)}
    push_s, pause_s = random.uniform(0.15, 0.6), random.uniform(0.1, 0.7)
    while hands.t < seconds:
        (direction,) = random.choices(list(stick), list(stick.values()))
        hands.start(direction, hands.about(push_s, 0.7))
        hands.wait(push_s + pause_s / 2, 0.7)
    buttons = ("b1", "b2", "b3", "b4", "b5")
    favourites = [hands.about(1, 0.6) for _ in buttons]
    hands.t, flurry = 0.0, random.randint(2, 5)
    while hands.t < seconds:
        for button in random.choices(buttons, favourites, k=random.randint(1, 3)):
            hands.tap(button, random.randint(1, flurry))
        hands.wait(pause_s, 0.8)
