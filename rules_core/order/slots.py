"""How many iteratives a round brings, and the slots that they take (rules M2 and M4)."""

from collections.abc import Mapping
from fractions import Fraction

SLOT_TABLE = {
    1: ("first", "last"),
    2: ("first", "between", "last"),
    3: ("first", "high", "low", "last"),
}


def slots_for(iteratives: int, overrides: Mapping[int, tuple[str, ...]]) -> tuple[str, ...]:
    """The slot of the primary routine, then that of each of one or more iteratives."""
    row = overrides.get(iteratives) or SLOT_TABLE.get(iteratives)
    return row or ("first", "high", *("between",) * (iteratives - 3), "low", "last")


def paid_out(rate: Fraction, rounds_counted: int, late: bool) -> int:
    """What `rate` a round gives in the round after `rounds_counted`: a fraction pays early or late
    in its cycle.
    """
    # In whole numbers, which are several times faster than fractions.
    each, cycle = rate.numerator, rate.denominator
    earned = each * rounds_counted + (0 if late else cycle - 1)
    return (earned + each) // cycle - earned // cycle
