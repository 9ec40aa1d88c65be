"""Print the game, or else the state, now and at each change. Outlasts restarts of the daemon."""

import argparse
import json
import os
import subprocess

from arcaded.cli.following import follow, say
from arcaded.client import Client
from arcaded.protocol import StateMessage


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--socket", metavar="PATH", help="the daemon's socket")
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help="print whole state messages")
    output.add_argument(
        "--exec",
        metavar="COMMAND",
        help="run this shell command instead, one run at a time, with ARCADED_STATE, "
        "ARCADED_GAME, ARCADED_TITLE and ARCADED_CONFIDENCE in its environment",
    )


def run(args: argparse.Namespace) -> int:
    shown = None
    for state in follow(Client(args.socket)):
        if state is None or (state["state"], state["game"]) == shown:
            continue
        shown = (state["state"], state["game"])
        if args.exec:
            _execute(args.exec, state)
        else:
            print(json.dumps(state) if args.json else state["game"] or state["state"], flush=True)
    return 0


def _execute(command: str, state: StateMessage) -> None:
    # Names travel in the environment, never in the command, so the shell cannot run them.
    environment = os.environ | {
        "ARCADED_STATE": state["state"],
        "ARCADED_GAME": state["game"] or "",
        "ARCADED_TITLE": state["title"] or "",
        "ARCADED_CONFIDENCE": f"{state['confidence']:.2f}",
    }
    if status := subprocess.call(command, shell=True, env=environment, stdin=subprocess.DEVNULL):
        say(f"the command ended with status {status}")
