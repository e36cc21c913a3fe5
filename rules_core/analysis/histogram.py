"""A distribution in few enough rows to draw."""

from collections.abc import Mapping
from math import ceil
from typing import TypedDict

_UNSEEN = 0.001
"""The chance of the highest outcomes that go into the last row."""


class Bar(TypedDict):
    at: int
    label: str
    chance: float


def histogram(distribution: Mapping[int, float], most_rows: int) -> list[Bar]:
    """Rows of equal width with no gaps, from outcomes in rising order. Zero has a row of its own."""
    left = 1.0
    top = next(outcome for outcome, chance in distribution.items() if (left := left - chance) < _UNSEEN)
    step = max(1, ceil(top / most_rows))
    last, highest = ceil(top / step), max(distribution)
    chances = dict.fromkeys(range(ceil(min(distribution) / step), last + 1), 0.0)
    for outcome, chance in distribution.items():
        chances[min(ceil(outcome / step), last)] += chance

    def label(row: int) -> str:
        low, high = max(0, (row - 1) * step + 1), row * step
        if row == last and highest > high:
            return f"{low}+"
        return f"{low}-{high}" if low < high else str(low)

    return [{"at": row * step, "label": label(row), "chance": chance} for row, chance in chances.items()]
