"""Decides whether a device is read, and which of its inputs is which control.

This is the one gate between a keyboard and the rest of arcaded: what gets no binding here is
masked in the kernel, and a device that gets no layout is never opened.
"""

from collections.abc import Sequence
from typing import NamedTuple

from arcaded.devices.description import Description
from arcaded.devices.inputs import Controls, Input, find_input, spellings
from arcaded.devices.profile import profiles
from arcaded.devices.settings import DeviceSettings, is_ignored
from arcaded.engine.events import DIRECTIONS, SPIN

# The profiles to try, in order, on a device that no profile recognises.
_FALLBACKS = {
    "joystick": ("gamepad", "joystick"),
    "encoder": ("mame",),
    "keyboard": ("mame",),
    "mouse": ("spinner",),
    "other": ("mame", "joystick"),
}


class Binding(NamedTuple):
    input: Input
    seat: int
    """Which of the device's players, from 0."""
    control: str


class Layout(NamedTuple):
    """How one device is wired."""

    origin: str
    """A profile's name, or `config`."""
    bindings: list[Binding]
    first_player: int | None
    """None if the config leaves that open."""

    @property
    def seats(self) -> int:
        return 1 + max(binding.seat for binding in self.bindings)

    @property
    def spins(self) -> bool:
        return any(binding.control == SPIN for binding in self.bindings)

    @property
    def steers(self) -> bool:
        return any(binding.control in DIRECTIONS for binding in self.bindings)


def choose_layout(
    device: Description, settings: Sequence[DeviceSettings], *, named: bool = False
) -> Layout | None:
    """Return the device's layout, or None to leave it alone.

    `named` says that the user picked this very device, so it may be a keyboard or a mouse.
    """
    if is_ignored(device, settings):
        return None
    tables = [table for table in settings if table.matches(device)]
    known = [name for name, profile in profiles().items() if profile.recognises(device)]
    if not (named or known or device.kind in ("joystick", "encoder")):
        tables = [table for table in tables if table.admits_keyboards]
        if not tables:
            return None
    player = next((table.player for table in tables if table.player and not table.controls), None)
    if layout := _from_controls(device, tables):
        return layout._replace(first_player=layout.first_player or player)

    tables = [table for table in tables if not table.controls]  # Those were for another node.
    names = [table.profile for table in tables if table.profile] + known
    if named or device.kind in ("joystick", "encoder") or any(not t.profile for t in tables):
        names += [name for name in _FALLBACKS[device.kind] if profiles()[name].fits(device)]
    for name in names:
        seats = enumerate(profiles()[name].players)
        if bindings := [b for seat, controls in seats for b in _bind(device, seat, controls)]:
            return Layout(name, bindings, player)
    return None


def _from_controls(device: Description, tables: list[DeviceSettings]) -> Layout | None:
    tables = [table for table in tables if _bind(device, 0, table.controls)]
    if not tables:
        return None
    first = min((table.player for table in tables if table.player), default=None)
    bindings = [
        binding
        for table in tables
        for binding in _bind(device, (table.player or first or 1) - (first or 1), table.controls)
    ]
    return Layout("config", bindings, first)


def _bind(device: Description, seat: int, controls: Controls) -> list[Binding]:
    return [
        Binding(found, seat, control)
        for control, inputs in controls.items()
        for text in spellings(inputs)
        if (found := find_input(text, device))
    ]
