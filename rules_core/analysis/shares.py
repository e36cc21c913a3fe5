"""A share of the fights: how far it can be trusted, and how to say it plainly."""

from math import sqrt
from typing import TypedDict

from rules_core.words import say

Z = 1.96
"""Standard errors either side of a 95% interval."""

RAREST = 0.01
_WHOLES = (2, 3, 4, 5, 10, 6, 8, 7, 9, 20)
"""The plainest first."""
_NEAR_POINTS, _NEAR_RATIO = 0.015, 0.07


class Estimate(TypedDict):
    """A figure and its 95% interval."""

    value: float
    low: float
    high: float


def interval(count: float, fights: int, z: float = Z) -> tuple[float, float]:
    """Wilson's interval, which stays honest for a share near 0 or 1."""
    centre = (count + z * z / 2) / (fights + z * z)
    reach = z * sqrt(count * (fights - count) / fights + z * z / 4) / (fights + z * z)
    return centre - reach if count else 0.0, centre + reach if count < fights else 1.0


def estimate(count: int, fights: int) -> Estimate:
    low, high = interval(count, fights)
    return {"value": count / fights, "low": low, "high": high}


def plainly(share: float, lang: str) -> str:
    """The plainest fraction that is near, such as "1 time in 4". No run of fights proves "never"."""
    if share < RAREST:
        return say("odds.often.rare", lang)
    if share > 1 - RAREST:
        return say("odds.often.sure", lang)
    part, whole = _fraction(min(share, 1 - share))
    return say("odds.often", lang, count=part if share <= 0.5 else whole - part, whole=whole)


def roughly(share: float, lang: str) -> str:
    """As `plainly`, but briefer at the two ends, which a short run cannot pin down."""
    if RAREST <= share <= 1 - RAREST:
        return plainly(share, lang)
    return say("odds.roughly.rare" if share < RAREST else "odds.roughly.sure", lang)


def _fraction(share: float) -> tuple[int, int]:
    """For a share of at most a half."""
    once_in = round(1 / share)
    tried = [*((round(share * whole), whole) for whole in _WHOLES), (1, 5 * round(once_in / 5) or 1)]
    for part, whole in (*tried, (1, once_in)):
        if abs(part / whole - share) <= min(_NEAR_POINTS, _NEAR_RATIO * share):
            return part, whole
    return round(share * 100), 100
