"""Short ways to read a log in a test."""

import json

from arcaded.logs.reader import open_log
from arcaded.simulation.players import simulate

HEADER = "t,player,control,value\n"


def events_in(path, *settings):
    """Return a log's events, to the microsecond."""
    with open_log(path, lambda: settings) as log:
        return [(round(t, 6), *rest) for t, *rest in log.events]


def notes_on(path):
    with open_log(path) as log:
        list(log.events)
        return " ".join(log.notes)


def moves(events):
    """Spell events as `1up+ 1up-`, without their times."""
    return " ".join(
        f"{player}{control}{f'{value:+}' if control == 'spin' else '-+'[value]}"
        for _, player, control, value in events
    )


def fight(seconds):
    both = simulate("mortal_kombat", seconds) + simulate("mortal_kombat", seconds, player=2)
    return sorted(both, key=lambda event: event[0])


def messages(result):
    return [json.loads(line) for line in result.stdout.splitlines()]
