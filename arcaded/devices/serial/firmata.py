"""Firmata 2.5 and later: switches wired from an Arduino's pins to ground."""

import re
from collections.abc import Sequence

from arcaded.devices.serial.parser import Parser
from arcaded.devices.serial.settings import Pins

PORT_LEVELS = 0x90
REPORT_PORT = 0xD0
SET_PIN_MODE = 0xF4
VERSION = 0xF9
PULL_UP = 0x0B
PINS_PER_PORT = 8

# Only a message's first byte has its top bit set, so these two can be picked out of any others.
_LEVELS_OR_VERSION = re.compile(rb"[\x90-\x9f][\x00-\x7f][\x00\x01]|\xf9[\x02\x03][\x00-\x7f]")


class FirmataParser(Parser):
    """Reads the levels of the configured pins. A board announces its version when it restarts."""

    BAUD = 57_600
    ALWAYS_TALKS = True  # It answers each `setup` with the levels.

    def __init__(self, players: Sequence[Pins]) -> None:
        super().__init__()
        self._switches = {
            pin: (player, control)
            for player, pins in enumerate(players, 1)
            for control, pin in pins.items()
        }
        ports = sorted({pin // PINS_PER_PORT for pin in self._switches})
        self.setup = b"".join(
            [bytes([SET_PIN_MODE, pin, PULL_UP]) for pin in self._switches]
            + [bytes([REPORT_PORT + port, 1]) for port in ports]
        )
        self._pulled_up: set[int] = set()
        self._tail = b""

    def _parse(self, data: bytes) -> None:
        data = self._tail + data
        self._tail = data[-2:]
        for command, low, high in _LEVELS_OR_VERSION.findall(data):
            self.messages += 1
            if command == VERSION:
                self._reset()
                self.wants_setup = True
            else:
                self._read_port(command - PORT_LEVELS, low | high << 7)

    def _read_port(self, port: int, levels: int) -> None:
        for bit in range(PINS_PER_PORT):
            pin = port * PINS_PER_PORT + bit
            if levels >> bit & 1:
                self._pulled_up.add(pin)
            # A pin that the board lacks, or has not set up yet, reads low as if it were pressed.
            if pin in self._switches and pin in self._pulled_up:
                self._switch(*self._switches[pin], pressed=not levels >> bit & 1)

    def _reset(self) -> None:
        super()._reset()
        self._pulled_up.clear()
