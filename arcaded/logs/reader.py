"""The one way into a log. Its format is told from its content, never from its name."""

import contextlib
import itertools
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from arcaded.engine.events import Event
from arcaded.errors import ArcadedError
from arcaded.logs.content import Content
from arcaded.logs.formats import native
from arcaded.logs.limits import MAX_EVENTS_PER_S

STDIN = "-"


class Log(NamedTuple):
    label: str | None
    """The game that the log says it holds."""
    events: Iterator[Event]
    """In order of time, read on demand. A fault raises ArcadedError after the events before it."""
    notes: list[str]
    """Oddities that did not stop the reading. Complete once the events have been read."""
    share_read: Callable[[], float]


@contextlib.contextmanager
def open_log(path: str | Path) -> Iterator[Log]:
    """Open a log, or standard input for `-`. Every ArcadedError names the file."""
    name = "standard input" if str(path) == STDIN else str(path)
    with contextlib.ExitStack() as stack:
        with _naming(name):
            source = sys.stdin.fileno() if str(path) == STDIN else path
            file = stack.enter_context(open(source, "rb", closefd=source == path))
            content = Content(file, Path(path))
            if not native.recognises(content):
                raise ArcadedError("is not a log")
            label, batches = native.read(content)
        events = itertools.chain.from_iterable(_checked(batches, name))
        yield Log(label, events, content.notes, content.share_read)


def _checked(batches: Iterator[list[Event]], name: str) -> Iterator[list[Event]]:
    since_t, count = float("-inf"), 0
    with _naming(name):
        for batch in filter(None, batches):
            t = batch[-1][0]
            since_t, count = (t, 0) if t - since_t >= 1 else (since_t, count + len(batch))
            if count > MAX_EVENTS_PER_S:
                raise ArcadedError(
                    f"has over {MAX_EVENTS_PER_S:,} events in the second after t={since_t}, "
                    "which no controls can produce"
                )
            yield batch


@contextlib.contextmanager
def _naming(name: str) -> Iterator[None]:
    try:
        yield
    except ArcadedError as error:
        raise ArcadedError(f"{name}: {error}") from None
    except OSError as error:
        raise ArcadedError(f"{name}: {error.strerror or error}") from None
