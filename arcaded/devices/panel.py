"""A cabinet's devices taken together: who is which player, and which device copies another.

panel = Panel(settings)
mapper = panel.attach(description)       # None: not a control
events = mapper.feed(t, type, code, value)
"""

import re
from collections.abc import Sequence

from arcaded.devices.description import Description
from arcaded.devices.echoes import EchoFilter, may_mirror
from arcaded.devices.layout import choose_layout
from arcaded.devices.mapper import Mapper
from arcaded.devices.settings import DeviceSettings


class Panel:
    """Numbers players by port, so that twins keep their sides whichever wakes first."""

    def __init__(self, settings: Sequence[DeviceSettings] = ()) -> None:
        self._settings = settings
        self._filters: dict[Mapper, EchoFilter] = {}

    def attach(self, device: Description, *, named: bool = False) -> Mapper | None:
        """Add a device. `named` admits a keyboard or mouse that the user picked, as in a log."""
        layout = choose_layout(device, self._settings, named=named)
        if layout is None:
            return None
        mapper = Mapper(device, layout)
        self._filters[mapper] = EchoFilter()
        self._number_players()
        self._pair_rivals()
        return mapper

    def detach(self, mapper: Mapper) -> None:
        """Forget a device. The others keep their numbers, since someone may be playing."""
        del self._filters[mapper]
        self._pair_rivals()

    def _number_players(self) -> None:
        # A device with no stick, such as a spinner, is part of player 1's controls.
        sticks = [mapper for mapper in self._filters if mapper.layout.steers]
        taken = {
            mapper.player(binding.seat)
            for mapper in sticks
            if mapper.layout.first_player
            for binding in mapper.layout.bindings
        }
        for mapper in sorted(sticks, key=lambda mapper: port_order(mapper.device)):
            if not mapper.layout.first_player:
                first = 1
                while taken.intersection(players := range(first, first + mapper.layout.seats)):
                    first += 1
                mapper.first_player = first
                taken.update(players)

    def _pair_rivals(self) -> None:
        for mapper, echoes in self._filters.items():
            echoes.rivals = [
                theirs
                for other, theirs in self._filters.items()
                if other is not mapper and may_mirror(mapper.device, other.device)
            ]
            mapper.is_echo = echoes.is_echo if echoes.rivals else None


def port_order(device: Description) -> tuple[bool, bool, str]:
    """Sort hardware before virtual devices, USB first, and port 2 before port 10."""
    port = re.sub(r"\d+", lambda digits: digits[0].zfill(8), device.phys)
    return bool(device.virtual), not port.startswith("usb-"), port
