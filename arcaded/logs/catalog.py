"""Finds the logs among files, folders and manifests, and what each is a recording of."""

import contextlib
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import NamedTuple

from arcaded.errors import ArcadedError
from arcaded.games import OTHER, TITLES, game_named, game_of_rom
from arcaded.logs import manifest
from arcaded.logs.reader import open_log

# What people keep beside their logs. Anything else is tried, so a damaged log is never missed.
_NOT_A_LOG = re.compile(
    r"(readme|licen[cs]e|notes)(\.\w+)?|thumbs\.db|desktop\.ini|.*~"
    r"|.*\.(md|rst|pdf|html|png|jpe?g|svg|json|toml|cfg|py|sh|xlsx?|ods)",
    re.IGNORECASE,
)


class Entry(NamedTuple):
    path: Path
    game: str | None
    """From a manifest, else the log's own label, else a folder's name; None without any."""
    source: str
    """Whose play it is. Evaluation holds out a whole source at a time."""
    title: str | None
    """The real title, where `game` is a stand-in or `other`."""
    releases: str
    """Whether the releases are `real`, `inferred` or missing (`none`)."""


Guard = Callable[[], AbstractContextManager[object]]


def catalog(paths: Iterable[str | Path], guard: Guard = contextlib.nullcontext) -> list[Entry]:
    """List each log once. One that cannot be read is listed too: opening it says why."""
    all_given = [Path(path) for path in paths]
    beside_games = {path.parent for path in all_given if path.is_dir() and _known_game(path.name)}
    entries: dict[str, Entry] = {}
    for given in all_given:
        is_root = given.is_dir() and given.parent not in beside_games
        with guard():
            for path, row in find_logs(given, guard):
                if (real := os.path.realpath(path)) not in entries or row:
                    entries[real] = _entry(path, row, given if is_root else given.parent)
    return list(entries.values())


def find_logs(
    given: Path, guard: Guard = contextlib.nullcontext
) -> list[tuple[Path, manifest.Row]]:
    """Return the logs that a file, folder or manifest stands for, each with its manifest row.

    Each manifest is read within `guard`, for a caller that can go on without a bad one.
    """
    unlisted: dict[Path, manifest.Row] = {}
    listed: dict[Path, manifest.Row] = {}
    for path in _files_under(given) if given.is_dir() else [given]:
        if manifest.is_manifest(path):
            with guard():
                listed |= manifest.read_manifest(path)
        else:
            unlisted[path] = {}
    logs = {os.path.realpath(log[0]): log for log in (*unlisted.items(), *listed.items())}
    if not logs:
        raise ArcadedError(f"{given}: holds no logs")
    return sorted(logs.values(), key=lambda log: log[0])


def _files_under(folder: Path, seen: frozenset[Path] = frozenset()) -> Iterator[Path]:
    if (real := folder.resolve()) in seen:  # A link that leads back up.
        return
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except OSError:
        yield folder  # Opening it says why, without stopping the rest.
        return
    for path in paths:
        if path.is_dir():
            yield from _files_under(path, seen | {real})
        elif path.exists() and not path.is_file():
            continue  # A pipe or a device would be waited on for ever.
        elif not (_NOT_A_LOG.fullmatch(path.name) or _is_read_with_its_events(path)):
            yield path


def _is_read_with_its_events(path: Path) -> bool:
    return path.suffix == ".desc" and path.with_suffix(".events").exists()


def _entry(path: Path, row: manifest.Row, root: Path) -> Entry:
    folder_game, folder_source = _from_folders(path, root)
    game = row.get("game") or _own_label(path) or folder_game
    source = row.get("source") or (folder_source or "").casefold() or str(path)
    return Entry(path, game, source, row.get("title", game), row.get("releases", "real"))


def _own_label(path: Path) -> str | None:
    if path.is_file():  # A pipe can be read only once.
        with contextlib.suppress(ArcadedError), open_log(path) as log:
            return log.label
    return None


def _from_folders(path: Path, root: Path) -> tuple[str | None, str | None]:
    """Read `GAME/SOURCE/log`. A known game's folder may be the root or its parent."""
    below = path.parent.relative_to(root).parts if path.is_relative_to(root) else ()
    above = Path(os.path.abspath(root)).parts[-1 if below else -2 :]  # noqa: PTH100
    folders = (*above, *below)
    # A game's own name comes before a ROM's, which may be a player's initials.
    for naming in (game_named, game_of_rom):
        for depth, folder in enumerate(folders):
            if game := _known_game(folder, naming):
                return game, next(iter(folders[depth + 1 :]), None)
    with contextlib.suppress(ArcadedError):
        if below:
            return game_named(below[0]), next(iter(below[1:]), None)
    return None, None


def _known_game(folder: str, naming: Callable[[str], str] = game_named) -> str | None:
    with contextlib.suppress(ArcadedError):
        if (game := naming(folder)) in (*TITLES, OTHER):
            return game
    return None
