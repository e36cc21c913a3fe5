"""A3 and U3: what a hit or a glancing blow takes off."""

import re
from functools import lru_cache

from rules_core.encounter.model import Attack


def hit_damage(rolled: int, doubling: int, reduction: int, extra: int) -> int:
    """`rolled` is every roll of the weapon's dice with its bonus; `extra` is never multiplied or reduced."""
    damage = (rolled if rolled > 1 else 1) * doubling - reduction
    return (damage if damage > 0 else 0) + (extra if extra > 0 else 0)


def glancing_damage(attack: Attack, modifier: int, reduction: int) -> int:
    least = max(1, attack.damage.minimum + modifier) if attack.damage else 0
    return max(0, least // 2 - reduction)


@lru_cache(maxsize=512)
def overcomes(properties: tuple[str, ...], bypass: str) -> bool:
    """Whether an attack meets a bypass such as "magic", "silver or good" or "cold iron and good"."""
    return any(
        all(need.strip() in properties for need in re.split(r"\band\b|&|および|かつ", option))
        for option in re.split(r"\bor\b|,|または", " ".join(bypass.casefold().split()))
    )
