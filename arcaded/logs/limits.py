"""What a log may not exceed. Each limit lies far above what a cabinet can produce."""

from arcaded.errors import ArcadedError

MAX_LINE_LENGTH = 16_384

MAX_EVENTS_PER_S = 100_000
"""Eight spinners that report at 8,000 Hz stay below it."""

MAX_SIZE_BYTES = 16 * 2**30
"""After decompression. A hundred hours of a spinner at 1,000 Hz take half of it."""

MAX_EXPANSION = 200
"""Logs shrink to between a third and a thirtieth, so a bomb shows long before the size limit."""

MAX_T = 1e11
"""Unix time in seconds fits. In milliseconds it does not, and would pass for a very slow game."""

MAX_SPIN = 2**31
"""The range of the kernel's own event values."""

MAX_DEVICES = 64
MAX_MANIFEST_BYTES = 64 * 2**20


class RateLimit:
    """Counts a stream's events, a batch at a time, and refuses a flood."""

    def __init__(self) -> None:
        self._since_t = float("-inf")
        self._count = 0

    def count(self, events: int, until_t: float) -> None:
        self._count += events
        if until_t - self._since_t >= 1:
            self._since_t, self._count = until_t, 0
        elif self._count > MAX_EVENTS_PER_S:
            raise ArcadedError(
                f"has over {MAX_EVENTS_PER_S:,} events in the second after t={self._since_t}, "
                "which no controls can produce"
            )
