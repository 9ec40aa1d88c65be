"""Keeps a virtual copy of a device from counting each press twice.

Remappers copy an encoder to virtual pads under any name, with or without grabbing it, and some
virtual devices are a cabinet's only source. So a copy is known by what it does: it repeats
another device's presses at once. Whichever of the two reports second is dropped.
"""

from collections import deque

from arcaded.devices.description import Description
from arcaded.engine.events import DIRECTIONS, SPIN

ECHO_S = 0.03
"""Covers a remapper's delay, and the 10 ms between polls of a grabbed original."""

MEMORY = 3
"""Two people do press together by chance, but seldom more than this many times running."""


class EchoFilter:
    """One device's recent presses, and those of the devices that it might mirror."""

    def __init__(self) -> None:
        self.rivals: list[EchoFilter] = []
        self._unechoed: deque[tuple[float, str | int]] = deque(maxlen=64)
        self._suspicion = 0

    def is_echo(self, t: float, control: str, value: int) -> bool:
        # A copy may renumber the buttons, but up stays up.
        gesture = value if control == SPIN else control if control in DIRECTIONS else "button"
        for rival in self.rivals:
            if rival._claim(t, gesture):
                self._suspicion = min(self._suspicion + 1, MEMORY)
                # Now and then a known copy is read before its original.
                return self._suspicion > 0 or rival._suspicion > 0
        self._suspicion = max(self._suspicion - 1, -MEMORY)
        self._unechoed.append((t, gesture))
        return False

    def _claim(self, t: float, gesture: str | int) -> bool:
        for press in self._unechoed:
            if press[1] == gesture and abs(t - press[0]) <= ECHO_S:
                self._unechoed.remove(press)
                return True
        return False


def may_mirror(one: Description, other: Description) -> bool:
    """Two pieces of hardware never mirror each other, however alike their players are."""
    if one.virtual is False and other.virtual is False:
        return False
    return not (one.phys != other.phys and one.phys[:4] == other.phys[:4] == "usb-")
