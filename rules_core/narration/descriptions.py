"""What powers and conditions do, in words. Every tap shows them again, so they are worded once.

Records that differ only in their house marks compare equal, so those marks are part of each cache key.
"""

from functools import lru_cache

from rules_core.encounter.kinds import Game
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Power
from rules_core.encounter.wording import describe_numbers, describe_power


def power_does(power: Power, game: Game, lang: str) -> str:
    return _power(power, power.rulings, game, lang)


def numbers_do(numbers: Numbers, game: Game, lang: str) -> str:
    return _numbers(numbers, numbers.rulings, game, lang)


@lru_cache(maxsize=512)
def _power(power: Power, rulings: tuple[str, ...], game: Game, lang: str) -> str:
    return describe_power(power, game, lang)


@lru_cache(maxsize=512)
def _numbers(numbers: Numbers, rulings: tuple[str, ...], game: Game, lang: str) -> str:
    return describe_numbers(numbers, game, lang)
