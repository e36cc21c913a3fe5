"""What powers and conditions do, in words. Every tap shows them again, so they are worded once."""

from functools import lru_cache

from rules_core.encounter.kinds import Game
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Power
from rules_core.encounter.wording import describe_numbers, describe_power


@lru_cache(maxsize=512)
def power_does(power: Power, game: Game, lang: str) -> str:
    """Without the marks on our own rulings, which belong in the reasons."""
    return describe_power(power, game, lang, marked=False)


@lru_cache(maxsize=512)
def numbers_do(numbers: Numbers, game: Game, lang: str) -> str:
    return describe_numbers(numbers, game, lang, marked=False)
