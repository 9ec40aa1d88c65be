"""One line of the report."""

from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def is_missed(self) -> bool:
        return (self.at_least is not None and self.value < self.at_least) or (
            self.at_most is not None and self.value > self.at_most
        )

    def __str__(self) -> str:
        digits = sum(0 < self.value < limit for limit in (1, 10, 100))
        line = f"  {self.name:<62}{self.value:>8,.{digits}f} {self.unit:<3}"
        if self.at_least is None and self.at_most is None:
            return line.rstrip()
        target = f">= {self.at_least:,}" if self.at_most is None else f"<= {self.at_most:,}"
        return f"{line} target {target:<9} {'MISSED' if self.is_missed else 'met'}"
