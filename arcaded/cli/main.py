"""The `arcaded` command.

Each command is a module of this package with `add_arguments(parser)` and `run(args) -> int`.
Only the chosen one is imported, so `status` never pays for numpy.
"""

import argparse
import importlib
import os
import signal
import sys

from arcaded import __version__
from arcaded.errors import ArcadedError

COMMANDS = {
    "demo": "watch simulated players being recognised, with no hardware",
    "run": "run the daemon",
    "status": "print the game being played",
    "watch": "follow the verdict as it changes",
    "devices": "list the controls, their mapping and their last activity",
    "setup": "map the controls and write the config",
    "doctor": "find what is wrong and say how to fix it",
    "record": "write play to a log",
    "replay": "name the games in logs",
    "convert": "turn another tool's log into arcaded's",
    "label": "tell the daemon what is really being played",
    "learn": "teach a model a new game, or more of a known one",
    "improve": "learn from the play that was labelled on this cabinet",
    "train": "fit a model on labelled logs",
    "evaluate": "score recognition on labelled logs",
    "compare": "compare learning algorithms on labelled logs",
    "web": "serve the marquee page",
    "mqtt": "publish the verdict to an MQTT broker",
}
TRAIN_EXTRA = {"joblib", "matplotlib", "scipy", "sklearn"}


def main() -> int:
    # The matrices are tiny: BLAS threads would only add memory and wake the emulator's cores.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        return _dispatch(sys.argv[1:])
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit.
        return 128 + signal.SIGPIPE
    except ArcadedError as error:
        problem = str(error)
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except ModuleNotFoundError as error:
        if (error.name or "").partition(".")[0] not in TRAIN_EXTRA:
            raise
        problem = f"this needs {error.name}: in arcaded's folder, run pip install '.[train]'"
    print(f"arcaded: {problem}", file=sys.stderr)
    return 1


def _dispatch(arguments: list[str]) -> int:
    name = arguments[0] if arguments else ""
    if name not in COMMANDS:
        name = _overview().parse_args(arguments).command  # Exits with help, or with the error.
    command = importlib.import_module(f"arcaded.cli.{name}")
    parser = argparse.ArgumentParser(prog=f"arcaded {name}", description=command.__doc__)
    command.add_arguments(parser)
    status: int = command.run(parser.parse_args(arguments[1:]))
    sys.stdout.flush()
    return status


def _overview() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="arcaded", description="Names the game being played on an arcade cabinet."
    )
    parser.add_argument("--version", action="version", version=f"arcaded {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser
