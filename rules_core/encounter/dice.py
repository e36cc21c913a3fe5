"""Dice expressions and hit dice: reading them, not rolling them."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from rules_core.encounter import limits
from rules_core.encounter.typed import plain
from rules_core.errors import InputError, shown

STANDARD_DICE = (4, 6, 8, 10, 12, 20, 3, 2, 100)
_LONGEST = 200
_TERM = re.compile(r"([+-]*)(?:(\d*)d(\d+|%)|(\d+))", re.ASCII)
_RANGE = re.compile(r"(\d+)[-~\u301c](\d+)([+-]\d+)?", re.ASCII)
_TIMES = re.compile(r"(?:\((.+)\)|(\d*d\d+))[x×*](\d+)([+-]\d+)?", re.ASCII)
_HIT_DICE = re.compile(r"(\d{1,4})(?: ?([+-]) ?(\d{0,4}))?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Dice:
    """A dice expression. A roll is worth the sum of its faces, times `times`, plus `flat`."""

    pool: tuple[int, ...] = ()
    """The sides of each die. A die that is subtracted is negative."""
    flat: int = 0
    times: int = 1
    least_faces: int = field(init=False, compare=False, repr=False)
    most_faces: int = field(init=False, compare=False, repr=False)
    lone_die: int = field(init=False, compare=False, repr=False)
    """The die's sides, if the pool is just one die."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "lone_die", max(0, self.pool[0]) if len(self.pool) == 1 else 0)
        object.__setattr__(self, "least_faces", sum(min(sides, 1) for sides in self.pool))
        object.__setattr__(self, "most_faces", sum(max(sides, -1) for sides in self.pool))

    def total(self, faces: int) -> int:
        return faces * self.times + self.flat

    @property
    def minimum(self) -> int:
        return self.total(self.least_faces)

    @property
    def maximum(self) -> int:
        return self.total(self.most_faces)

    @property
    def mean(self) -> float:
        return (self.minimum + self.maximum) / 2

    def __str__(self) -> str:
        if not self.pool:
            return str(self.flat)
        kinds = dict.fromkeys(self.pool)
        text = "".join(f"{'-' if s < 0 else '+'}{self.pool.count(s)}d{abs(s)}" for s in kinds).removeprefix(
            "+"
        )
        if self.times != 1:
            text = f"({text})x{self.times}" if len(kinds) > 1 else f"{text}x{self.times}"
        return f"{text}{self.flat:+}" if self.flat else text


@lru_cache(maxsize=1024)
def parse_dice(text: str) -> Dice:
    """Read `1d8+1`, `d6`, `1d6+1d4`, `1d6x10`, a range such as `2-8`, or a flat number: whole, or
    not at all.
    """
    spaced = plain(text[: _LONGEST + 1])
    if len(text) > _LONGEST or re.search(r"\d \d", spaced):
        raise InputError("error.dice", text=shown(text))
    formula = spaced.replace(" ", "")
    if found := _RANGE.fullmatch(formula):
        dice = _range(int(found[1]), int(found[2]), text)
        dice = Dice(dice.pool, dice.flat + int(found[3] or 0))
    elif found := _TIMES.fullmatch(formula):
        inner, times = _sum(found[1] or found[2], text), int(found[3])
        if not times:
            raise InputError("error.dice", text=shown(text))
        dice = Dice(inner.pool, inner.flat * times + int(found[4] or 0), times)
    else:
        dice = _sum(formula, text)
    if max(dice.maximum, -dice.minimum) > limits.NUMBER:
        raise InputError("error.dice_too_large", most=limits.NUMBER)
    return dice


def _sum(formula: str, text: str) -> Dice:
    pool: list[int] = []
    flat = at = 0
    while at < len(formula) or at == 0:
        term = _TERM.match(formula, at)
        if not term or (at and not term[1]) or len(term[1]) > 2:
            raise InputError("error.dice", text=shown(text))
        at, sign = term.end(), -1 if term[1].count("-") % 2 else 1
        if term[4]:
            flat += sign * int(term[4])
            continue
        count, sides = int(term[2] or 1), 100 if term[3] == "%" else int(term[3])
        if len(pool) + count > limits.DICE:
            raise InputError("error.too_many_dice", most=limits.DICE)
        if not count or not 1 <= sides <= limits.DIE_SIDES:
            raise InputError("error.die_sides", text=shown(text), most=limits.DIE_SIDES)
        pool += [sign * sides] * count
    return Dice(tuple(pool), flat)


def _range(low: int, high: int, text: str) -> Dice:
    """Dice for a range (rule A10): `low` dice if that fits, or else the fewest that do, and a constant."""
    if high < low:
        raise InputError("error.range_backwards", text=shown(text))
    spread = high - low
    if not spread:
        return Dice((), low)
    if low and high % low == 0 and high // low in STANDARD_DICE:
        count, sides = low, high // low
    else:
        count, sides = min((spread // (s - 1), s) for s in STANDARD_DICE if spread % (s - 1) == 0)
    if count > limits.DICE:
        raise InputError("error.too_many_dice", most=limits.DICE)
    return Dice((sides,) * count, low - count)


@dataclass(frozen=True, slots=True)
class HitDice:
    """Hit dice such as 6+6. `count` is 0 for a fraction of a die."""

    count: int
    plus: int
    hit_points: Dice


def parse_hit_dice(text: str) -> HitDice:
    """Read `4`, `6+6`, `1-1` or `1/2`. Stars for special abilities are passed over."""
    formula = plain(text[:_LONGEST]).rstrip("* ")
    if sides := {"1/2": 4, "0.5": 4, "1/3": 3, "1/4": 2, "0.25": 2, "1/8": 1}.get(formula):
        return HitDice(0, 0, Dice((sides,)))
    found = _HIT_DICE.fullmatch(formula)
    if not found or not int(found[1]) or (found[2] and not found[3]):
        raise InputError("error.hit_dice", text=shown(text))
    count, plus = int(found[1]), int(found[2] + found[3]) if found[2] else 0
    if count > limits.DICE:
        raise InputError("error.too_many_dice", most=limits.DICE)
    return HitDice(count, plus, Dice((8,) * count, plus))
