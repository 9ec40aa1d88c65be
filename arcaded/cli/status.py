"""Print the game being played, or else the state: idle, detecting or unknown."""

import argparse
import json

from arcaded.client import Client


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--socket", metavar="PATH", help="the daemon's socket")
    parser.add_argument("--json", action="store_true", help="print the whole state message")


def run(args: argparse.Namespace) -> int:
    state = Client(args.socket).status()
    print(json.dumps(state) if args.json else state["game"] or state["state"])
    return 0
