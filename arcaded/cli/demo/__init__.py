"""Watch simulated players being recognised, with no hardware.

They play the four games into the real daemon, which runs on a fast clock. Everything shown is read
back from its sockets. Without a terminal, each verdict is printed instead.
"""

import argparse
import json
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import RenderableType
from rich.live import Live

from arcaded.cli.demo.screen import draw
from arcaded.cli.demo.show import Show
from arcaded.cli.terminal import out
from arcaded.client import Client, NoDaemonError
from arcaded.daemon.journal import start_logging
from arcaded.daemon.playback import serving_in_background
from arcaded.engine.events import Event
from arcaded.errors import ArcadedError
from arcaded.games import title_of
from arcaded.protocol import StateMessage
from arcaded.storage.models import DEFAULT, load_model

WATCHING_SPEED = 2.5
PRINTING_SPEED = 40.0
FRAMES_PER_S = 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--model", default=DEFAULT, help="a model file, or a shipped model: logistic or svm")
    add("--speed", type=float, metavar="N", help="run the clock N times as fast as a real one")
    add("--seed", type=int, default=0, metavar="N", help="bring on other simulated players")
    add("--json", action="store_true", help="print the socket's message for each change")


def run(args: argparse.Namespace) -> int:
    if args.speed is not None and not 0.1 <= args.speed <= 1000:
        raise ArcadedError("--speed must be from 0.1 to 1000")
    animated = out.is_interactive and not args.json and not out.options.ascii_only
    show = Show(args.seed, args.speed or (WATCHING_SPEED if animated else PRINTING_SPEED))
    model = load_model(args.model)
    start_logging("error")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # Gives the terminal back.
    with TemporaryDirectory(prefix="arcaded-") as folder:
        socket = Path(folder, "demo.sock")
        with serving_in_background(show.events, model, socket, show.speed) as start:
            client = Client(socket, timeout_s=30)
            states = _until_idle(client.watch(ticks=animated))
            if animated:
                threading.Thread(target=_relay, args=[client.events(), show], daemon=True).start()
            start()
            if animated:
                _animate(states, show, socket)
            else:
                _print(states, show, as_json=args.json)
    return 0


def _until_idle(states: Iterator[StateMessage]) -> Iterator[StateMessage]:
    """Yield from the first input until the last player has walked away."""
    next(states)
    for state in states:
        yield state
        if state["state"] == "idle":
            return


def _relay(batches: Iterator[list[Event]], show: Show) -> None:
    with suppress(NoDaemonError):
        for events in batches:
            show.take_events(events)


def _animate(states: Iterator[StateMessage], show: Show, socket: Path) -> None:
    began = time.monotonic()

    def frame() -> RenderableType:
        with show.lock:
            return draw(show, (time.monotonic() - began) * show.speed, socket, out.size)

    with Live(console=out, get_renderable=frame, refresh_per_second=FRAMES_PER_S, screen=True):
        for state in states:
            show.take_state(state)
    _sum_up(show)


def _print(states: Iterator[StateMessage], show: Show, *, as_json: bool) -> None:
    print(
        f"Simulated players take turns, on a clock running at {show.speed:g}x.",
        file=sys.stderr if as_json else sys.stdout,
    )
    waiting = list(show.turns)
    for state in states:
        show.take_state(state)
        if as_json:
            print(json.dumps(state), flush=True)
            continue
        while waiting and waiting[0].start_t <= state["t"]:
            turn = waiting.pop(0)
            print(f"\n{turn.start_t:6.1f} s  (a simulated player starts {title_of(turn.game)})")
        named = f" {state['game']}, {state['confidence']:.0%} sure" if state["game"] else ""
        print(f"{state['t']:6.1f} s  {state['state']}{named}", flush=True)
    if not as_json:
        print()
        _sum_up(show)


def _sum_up(show: Show) -> None:
    print("From the controls of simulated players alone:")
    for turn in show.turns:
        result = "was not named" if turn.named_s is None else f"named in {turn.named_s:.1f} s"
        print(f"  {title_of(turn.game):14} {result}")
    print("With real controls plugged in: arcaded run, then arcaded watch.")
