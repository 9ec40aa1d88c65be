"""What an input device is and can report: plain data, read from the kernel or from a log."""

from typing import Literal, NamedTuple

import msgspec

# From linux/input-event-codes.h, which is a stable ABI.
EV_SYN, EV_KEY, EV_REL, EV_ABS = range(4)
SYN_REPORT, SYN_DROPPED = 0, 3

_LETTERS = frozenset((*range(16, 26), *range(30, 39), *range(44, 51)))
ARROWS_AND_CTRL = frozenset((103, 105, 106, 108, 29))
_MOUSE_AND_PEN = frozenset((0x110, 0x140, 0x14A, 0x14B))  # BTN_LEFT, TOOL_PEN, TOUCH, STYLUS
_JOYSTICK_BUTTONS = frozenset((*range(0x120, 0x140), *range(0x2C0, 0x2E8)))
# In the order in which the kernel hands them to a HID device's buttons; then BTN_0 to BTN_9.
_BUTTONS = (*range(0x120, 0x160), *range(0x2C0, 0x2E8), *range(0x100, 0x10A))
_STICKS = frozenset((0x00, 0x01, 0x10, 0x11))  # ABS_X, ABS_Y and the first hat

MAX_ENCODER_LETTERS = 20
"""MAME's default keys for two players hold 16 letters. A device with many more is for typing."""

Kind = Literal["joystick", "encoder", "keyboard", "mouse", "other"]


class Axis(NamedTuple):
    """The range of an absolute axis."""

    minimum: int
    maximum: int


class Description(msgspec.Struct, frozen=True, kw_only=True):
    """One evdev node. A log fills in what it knows."""

    name: str = ""
    bus: int = 0
    vendor: int = 0
    product: int = 0
    version: int = 0
    phys: str = ""
    """Where it is plugged in, such as `usb-0000:01:00.0-1.2/input0`."""
    virtual: bool | None = None
    """Whether a program made it through uinput; None if that is not known."""
    keys: frozenset[int] = frozenset()
    axes: dict[int, Axis] = {}
    rels: frozenset[int] = frozenset()

    @property
    def id(self) -> str:
        """Vendor and product, as `lsusb` prints them."""
        return f"{self.vendor:04x}:{self.product:04x}"

    @property
    def buttons(self) -> list[int]:
        """The codes of its joystick buttons, first button first."""
        return [code for code in _BUTTONS if code in self.keys]

    @property
    def kind(self) -> Kind:
        """Judge by capabilities alone. Whatever can type is a keyboard, axes or not."""
        if len(self.keys & _LETTERS) > MAX_ENCODER_LETTERS:
            return "keyboard"
        has_stick = not _STICKS.isdisjoint(self.axes)
        if self.keys & _JOYSTICK_BUTTONS and (has_stick or not self.rels):
            return "joystick"
        if self.keys >= ARROWS_AND_CTRL:
            return "encoder"
        if self.rels or self.keys & _MOUSE_AND_PEN:
            return "mouse"
        return "joystick" if has_stick and self.buttons else "other"
