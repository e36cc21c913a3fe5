"""Whether something that the app does not play could change how a fight ends.

An import leaves most of the rest unflagged, but a creature keeps the flags of the release that read it.
"""

import re
from functools import cache

from rules_core.encounter.known import table

_HOLDER = r"(?:(?:potion|oil|scroll|wand)s? of )?"
# Matches what follows the name in "trap sense +2", "slow fall 20 ft" and "lore master 1/day".
_AMOUNT = r"(?: [-+]?\d+(?: ?ft\.?|/day)?)?"


@cache
def _without_bearing() -> re.Pattern[str]:
    qualities, peacetime = table("qualities"), table("peacetime")
    # Flight is counted in today, but a creature that was flagged for it has no flying speed.
    counted_in = [name for name in qualities["counted_in"] if name != "flight"]
    names = [*qualities["no_bearing"], *counted_in, *(name for each in peacetime.values() for name in each)]
    return re.compile(rf"{_HOLDER}(?:{'|'.join(names)}){_AMOUNT}", re.IGNORECASE)


def bears_on_a_fight(name: str) -> bool:
    return not _without_bearing().fullmatch(name)
