"""Overhears a game polling its I/O boards on a JVS bus. It never transmits.

A reply does not say what it answers, so each is read through the request before it.
"""

import struct
from collections.abc import Iterator

from arcaded.devices.serial.jvs_frames import Framer
from arcaded.devices.serial.parser import Parser
from arcaded.engine.events import BUTTONS, DIRECTIONS, SPIN

MASTER = 0x00
OK = 0x01
RESET = b"\xf0\xd9"
READ_SWITCHES, READ_COINS, READ_ROTARY = 0x20, 0x21, 0x23
COIN_COUNT = 0x3FFF  # The two bits above it are the slot's condition.

# A player's switches from the top bit down. The gap is the service button.
_SWITCH_ORDER = ("start", None, *DIRECTIONS, *BUTTONS)


class JvsParser(Parser):
    """Reads switches, coins and rotary channels. Players are numbered along the chain of boards."""

    BAUD = 115_200
    ALWAYS_TALKS = True

    def __init__(self) -> None:
        super().__init__()
        self._framer = Framer()
        self._request: tuple[int, bytes] | None = None
        self._players: dict[int, int] = {}
        self._readings: dict[tuple[int, int], bytes] = {}

    def _parse(self, data: bytes) -> None:
        for frame in self._framer.feed(data):
            request, self._request = self._request, None
            if not frame:
                continue
            self.messages += 1
            destination, payload = frame
            if destination == MASTER:
                if request:
                    self._read_reply(*request, payload)
            elif payload.startswith(RESET):
                self._reset()
            else:
                self._request = frame

    def _read_reply(self, board: int, request: bytes, reply: bytes) -> None:
        for command, data in _answers(request, reply):
            if command[0] not in (READ_SWITCHES, READ_COINS, READ_ROTARY):
                continue
            before = self._readings.get((board, command[0]))
            if data == before:
                continue
            self._readings[board, command[0]] = data
            first = 1 + sum(count for other, count in self._players.items() if other < board)
            if command[0] == READ_SWITCHES:
                self._players[board] = command[1]
                self._read_switches(first, data[1:], width=command[2])
            elif before is not None:
                read = self._read_coins if command[0] == READ_COINS else self._read_rotary
                counts = zip(_words(before), _words(data), strict=False)
                for player, (old, new) in enumerate(counts, first):
                    read(player, old, new)

    def _read_switches(self, first: int, data: bytes, width: int) -> None:
        for player, start in enumerate(range(0, len(data), width or 1), first):
            for bit, control in enumerate(_SWITCH_ORDER[: 8 * width]):
                if control:
                    pressed = data[start + bit // 8] << bit % 8 & 0x80
                    self._switch(player, control, pressed=bool(pressed))

    def _read_coins(self, player: int, old: int, new: int) -> None:
        if new & COIN_COUNT > old & COIN_COUNT:  # The game lowers the count as it takes credits.
            self._changes += [(player, "coin", 1), (player, "coin", 0)]

    def _read_rotary(self, player: int, old: int, new: int) -> None:
        if new != old:
            self._changes.append((player, SPIN, (new - old + 0x8000) % 0x10000 - 0x8000))

    def _reset(self) -> None:
        super()._reset()
        self._players.clear()
        self._readings.clear()


def _words(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f">{len(data) // 2}H", data)


def _answers(request: bytes, reply: bytes) -> list[tuple[bytes, bytes]]:
    """Pair each command with its data, as far as the first that failed or cannot be sized."""
    if not reply.startswith(bytes([OK])):
        return []
    answers: list[tuple[bytes, bytes]] = []
    position, asked = 1, 0
    for command, size in _commands(request):
        report = reply[position : position + 1 + size]
        if report[:1] != bytes([OK]):
            return answers
        answers.append((command, report[1:]))
        position += 1 + size
        asked += len(command)
        if position > len(reply):
            return []
    # Bytes to spare mean that this answers some other request, which noise hid.
    return [] if asked == len(request) and position != len(reply) else answers


def _commands(request: bytes) -> Iterator[tuple[bytes, int]]:
    """Yield each command of a request with the size of its answer, until an unknown one."""
    while request:
        match tuple(request[:4]):
            case (0x20, players, width, *_):  # Switches: the system's byte, then each player's.
                length, size = 3, 1 + players * width
            case (0x21 | 0x22 | 0x23, channels, *_):  # Coins, analogue, rotary.
                length, size = 2, 2 * channels
            case (0x24, *_):  # Keypad.
                length, size = 1, 1
            case (0x25 | 0x2E, _, *_):  # Light gun, payout remaining.
                length, size = 2, 4
            case (0x26, count, *_):  # General inputs.
                length, size = 2, count
            case (0x30 | 0x31 | 0x35 | 0x36, _, _, _):  # Coins and payout, up or down.
                length, size = 4, 0
            case (0x32 | 0x34, count, *_):  # General outputs, characters.
                length, size = 2 + count, 0
            case (0x33, channels, *_):  # Analogue outputs.
                length, size = 2 + 2 * channels, 0
            case (0x37 | 0x38, _, _, *_):  # One byte or bit of output.
                length, size = 3, 0
            case _:
                return
        yield request[:length], size
        request = request[length:]
