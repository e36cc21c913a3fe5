"""A share of the fights: how far it can be trusted, and how to say it plainly."""

from math import log, sqrt

from rules_core.words import say

Z = 1.96
"""Standard errors either side of a 95% interval."""

_RARE = (3, 4, 5, 6, 8, 10, 15, 20, 30, 50, 100)
_PLAIN_FRACTIONS = (
    *((1, whole) for whole in _RARE),
    *((whole - 1, whole) for whole in _RARE),
    *((3, 10), (2, 5), (1, 2), (3, 5), (7, 10)),
)
_RAREST = 1 / _RARE[-1]


def interval(count: int, fights: int, z: float = Z) -> tuple[float, float]:
    """Wilson's interval, which stays honest for a share near 0 or 1."""
    centre = (count + z * z / 2) / (fights + z * z)
    reach = z * sqrt(count * (fights - count) / fights + z * z / 4) / (fights + z * z)
    return centre - reach if count else 0.0, centre + reach if count < fights else 1.0


def estimate(count: int, fights: int) -> dict[str, float]:
    low, high = interval(count, fights)
    return {"value": count / fights, "low": low, "high": high}


def plainly(share: float, lang: str) -> str:
    """The nearest everyday fraction, such as "1 time in 4". No run of fights proves "never" or "always"."""
    if share < _RAREST:
        return say("odds.often.rare", lang)
    if share > 1 - _RAREST:
        return say("odds.often.sure", lang)
    odds = share / (1 - share)
    part, whole = min(_PLAIN_FRACTIONS, key=lambda f: abs(log(f[0] / (f[1] - f[0]) / odds)))
    return say("odds.often", lang, count=part, whole=whole)
