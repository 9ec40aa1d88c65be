"""What the serial protocols share. Parsers do no I/O: bytes go in, cut anywhere, and changes
come out. Each keeps at most one unfinished message, and drops what it cannot understand.
"""

from abc import ABC, abstractmethod
from typing import ClassVar

Change = tuple[int, str, int]
"""An event without its time: player, control and value."""


class Parser(ABC):
    """Follows which switches are held, so that all can be released when the board is lost."""

    BAUD: ClassVar[int]
    ALWAYS_TALKS: ClassVar[bool]
    """Whether a working board keeps sending, so that silence means that it has gone."""

    def __init__(self) -> None:
        self.messages = 0
        """How many valid messages have arrived."""
        self.setup = b""
        """What the board must be sent before it reports. Sending it again does no harm."""
        self.wants_setup = False
        """Set when the board says that it has restarted; cleared by whoever sends `setup`."""
        self._held: set[tuple[int, str]] = set()
        self._changes: list[Change] = []

    def feed(self, data: bytes) -> list[Change]:
        """Return the changes that `data` completes."""
        self._parse(data)
        return self._take_changes()

    def lose_board(self) -> list[Change]:
        """Forget what the board said, and return the release of each held switch."""
        self._reset()
        return self._take_changes()

    @abstractmethod
    def _parse(self, data: bytes) -> None: ...

    def _reset(self) -> None:
        for player, control in sorted(self._held):
            self._switch(player, control, pressed=False)

    def _switch(self, player: int, control: str, *, pressed: bool) -> None:
        if pressed != ((player, control) in self._held):
            self._held ^= {(player, control)}
            self._changes.append((player, control, int(pressed)))

    def _take_changes(self) -> list[Change]:
        changes, self._changes = self._changes, []
        return changes
