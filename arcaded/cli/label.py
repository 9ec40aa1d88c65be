"""Tell the daemon what is really being played, so that `arcaded improve` can learn from it.

The label lasts until --stop, the next label, five minutes without input, or one hour.
It never changes the verdict.
"""

import argparse

from arcaded.client import Client
from arcaded.games import game_of_rom, title_of


def add_arguments(parser: argparse.ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument("game", nargs="?", metavar="GAME", help="a known game's name, or a new one")
    what.add_argument("--rom", metavar="PATH", help="name the game after this ROM file or MAME set")
    what.add_argument("--stop", action="store_true", help="stop keeping play")
    parser.add_argument("--socket", metavar="PATH", help="the daemon's socket")


def run(args: argparse.Namespace) -> int:
    game = Client(args.socket).label(args.game if args.rom is None else game_of_rom(args.rom))
    print(f"Keeping this play as {title_of(game)}." if game else "Not keeping play.")
    return 0
