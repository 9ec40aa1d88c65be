"""How soon `status` is answered: beside an echo server, and in a crowd that misbehaves."""

import random
import socket
import time
from collections.abc import Iterator
from contextlib import ExitStack

import numpy as np

from arcaded.client import Client
from scripts.benchmarks.bench import STATUS, Bench, Server
from scripts.benchmarks.figure import Figure

ROUNDS, TRIPS = 100, 500
CROWD_S = 3
CROWD = [
    *[b'{"type":"watch"}\n'] * 500,
    *[STATUS * 10_000, b"x" * 180_000, random.Random(0).randbytes(180_000)] * 25,
    *[(b'{"type":"status","a":' + b"[" * 4000 + b"\n") * 40] * 25,
]
"""What each client sends. None of them reads."""


def measure(bench: Bench) -> Iterator[Figure]:
    path, echo_path = bench.folder / "requests.sock", bench.folder / "echo.sock"
    with (
        bench.serving(path, "-m", "arcaded", "run", *bench.run_options(path)) as daemon,
        bench.serving(echo_path, "-m", "scripts.benchmarks.echo", echo_path) as echo,
        daemon.connect() as to_daemon,
        echo.connect() as to_echo,
    ):
        ours, floor = [], []
        for _ in range(ROUNDS):
            ours += _round_trips_us(to_daemon)
            floor += _round_trips_us(to_echo)
        for rank in (50, 99):
            our_us, floor_us = np.percentile([ours, floor], rank, axis=1)
            yield Figure(f"round trip, p{rank}: an echo server", floor_us, "us")
            yield Figure(f"round trip, p{rank}: status", our_us, "us")
            yield Figure("  slower by", our_us / floor_us, "x", at_most=1.5)
        slowest_ms = _slowest_in_a_crowd_s(daemon) * 1e3
        yield Figure(f"slowest status among {len(CROWD)} others", slowest_ms, "ms", at_most=50)


def _round_trips_us(connection: socket.socket) -> Iterator[float]:
    for _ in range(TRIPS):
        began = time.perf_counter()
        connection.send(STATUS)
        connection.recv(4096)
        yield (time.perf_counter() - began) * 1e6


def _slowest_in_a_crowd_s(daemon: Server) -> float:
    with ExitStack() as stack:
        for data in CROWD:
            stack.enter_context(daemon.connect()).send(data, socket.MSG_DONTWAIT)
        client, slowest_s, until = Client(daemon.path), 0.0, time.perf_counter() + CROWD_S
        while (began := time.perf_counter()) < until:
            client.status()
            slowest_s = max(slowest_s, time.perf_counter() - began)
        return slowest_s
