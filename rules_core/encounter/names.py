"""Telling creatures apart: one keeps its name, several alike are numbered."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rules_core.encounter import limits
from rules_core.encounter.model import Combatant


def name_creatures(
    entries: Sequence[Combatant], taken: Iterable[str] = ()
) -> dict[Combatant, tuple[str, ...]]:
    """A name for each creature of each entry.

    Those `taken` stay as they are, so latecomers renumber nobody.
    """
    used = set(taken)
    alike: Counter[str] = Counter()
    for entry in entries:
        alike[entry.name] += entry.count
    numbered = {name.rpartition(" ")[0] for name in used if name.rpartition(" ")[2].isdigit()}
    alone = {name for name, count in alike.items() if count == 1} - used - numbered
    last = dict.fromkeys(used, 1)
    used |= alone

    def next_name(name: str) -> str:
        if name in alone:
            return name
        number = last.get(name, 0) + 1
        while _numbered(name, number) in used:
            number += 1
        last[name] = number
        used.add(_numbered(name, number))
        return _numbered(name, number)

    return {entry: tuple(next_name(entry.name) for _ in range(entry.count)) for entry in entries}


def _numbered(name: str, number: int) -> str:
    """A numbered name, cut to the limit, since it is read again when its bearer is edited or carried on."""
    suffix = f" {number}"
    return name[: limits.NAME_LENGTH - len(suffix)].rstrip() + suffix


def stem_and_number(name: str) -> tuple[str, int | None]:
    stem, _, number = name.rpartition(" ")
    return (stem, int(number)) if stem and number.isascii() and number.isdigit() else (name, None)
