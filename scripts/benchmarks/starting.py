"""Whole processes, by the wall clock: `arcaded status`, and the daemon until it first answers."""

import subprocess
import time
from collections.abc import Iterator

import numpy as np

from scripts.benchmarks.bench import Bench
from scripts.benchmarks.figure import Figure

ROUNDS = 15
ARCADED = ("-c", "from arcaded.cli.main import main; raise SystemExit(main())")
"""What the installed command does."""
IMPORTS = """
import os
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy, evdev, structlog
os._exit(0)
"""
"""With no BLAS threads to start and no shutdown to wait for, as for the daemon."""


def measure(bench: Bench) -> Iterator[Figure]:
    path = bench.folder / "starting.sock"
    run, status = (
        [*ARCADED, "run", *bench.run_options(path)],
        [*ARCADED, "status", "--socket", path],
    )

    def one_round() -> list[float]:
        began = time.perf_counter()
        with bench.serving(path, *run):
            ready_s = time.perf_counter() - began
            others = (("-c", IMPORTS), status, ("-c", "pass"))
            return [ready_s, *(bench.seconds_to_run(*command) for command in others)]

    ready, imports, asking, bare = np.median([one_round() for _ in range(ROUNDS)], axis=0) * 1e3
    yield Figure("python -c pass", bare, "ms")
    yield Figure("arcaded status", asking, "ms")
    yield Figure("  slower by", asking / bare, "x", at_most=5)
    with bench.serving(path, *run):
        _, imported = bench.start("-X", "importtime", *status, stderr=subprocess.PIPE).communicate()
    yield Figure("  numpy modules that it imports", imported.count(b" numpy"), "", at_most=0)
    yield Figure("importing numpy, evdev and structlog", imports, "ms")
    yield Figure("arcaded run, until it answers", ready, "ms")
    yield Figure("  slower by", ready / imports, "x", at_most=1.5)
