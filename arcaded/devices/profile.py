"""What is known about each kind of encoder. The knowledge itself is in profiles/*.toml."""

from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

import msgspec

from arcaded.devices.description import Description
from arcaded.devices.inputs import Controls, find_input


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The usual wiring of a device. With no `ids` or `names` it is a layout for any device."""

    ids: list[str] = []
    names: list[str] = []
    """Patterns with `*`. Either an id or a name will do."""
    has: list[str] = []
    lacks: list[str] = []
    """Inputs that tell apart the nodes and firmwares that share an id."""
    like: str | None = None
    """The profile whose players it shares."""
    player: list[Controls] = []

    def recognises(self, device: Description) -> bool:
        named = any(fnmatchcase(plain_name(device.name), plain_name(n)) for n in self.names)
        return (named or device.id in self.ids) and self.fits(device)

    def fits(self, device: Description) -> bool:
        return all(find_input(text, device) for text in self.has) and not any(
            find_input(text, device) for text in self.lacks
        )

    @property
    def players(self) -> list[Controls]:
        return profiles()[self.like].player if self.like else self.player


@cache
def profiles() -> dict[str, Profile]:
    """Return the shipped profiles by name."""
    paths = sorted(Path(__file__).with_name("profiles").glob("*.toml"))
    return {path.stem: msgspec.toml.decode(path.read_bytes(), type=Profile) for path in paths}


def plain_name(name: str) -> str:
    """Drop the case and the stray spaces that firmwares put in names, and people leave out."""
    return " ".join(name.casefold().split())
