"""What a combatant's conditions and stances come to (rules C1 and C2)."""

from collections.abc import Callable, Iterable
from typing import NamedTuple, NotRequired, TypedDict

from rules_core.encounter.numbers import Numbers

_ALWAYS_ADD = ("", "dodge")


class Modifier(TypedDict):
    name: str
    value: int
    label: NotRequired[str]


class Influence(NamedTuple):
    """What one condition or stance does."""

    name: str
    """The key of a known one, or the referee's own name."""
    numbers: Numbers
    hp: int = 0
    """Gained at the end of each round, or lost if negative."""


def named_terms(influences: Iterable[Influence], term: Callable[[Numbers], int]) -> list[Modifier]:
    """Each one's part in a sum. Of bonuses of one type only the best counts, but for dodge bonuses."""
    terms = [(each, value) for each in influences if (value := term(each.numbers))]
    best = {each.numbers.bonus_type: each for each, _ in sorted(terms, key=lambda pair: pair[1])}
    return [
        Modifier(name="condition", label=each.name, value=value)
        for each, value in terms
        if value < 0 or each.numbers.bonus_type in _ALWAYS_ADD or best[each.numbers.bonus_type] is each
    ]


def total(influences: Iterable[Influence], term: Callable[[Numbers], int]) -> int:
    return sum(modifier["value"] for modifier in named_terms(influences, term))
