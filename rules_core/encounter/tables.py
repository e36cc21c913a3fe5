"""The look-up tables: what ability scores give, and THAC0 by hit dice."""

from rules_core.encounter.dice import HitDice

DEFAULT_SPEED = 5
DEFAULT_THAC0 = 20
_REACTION = {4: -2, 5: -1, 16: 1, 17: 2, 18: 3, 19: 3}
_THAC0_FROM_HIT_DICE = {2: 16, 4: 15, 6: 13, 8: 12, 10: 10, 12: 9, 14: 8, 16: 7, 18: 5, 20: 4, 22: 3, 24: 2}


def reaction_adjustment(dex: int | None) -> int:
    if dex is None:
        return 0
    return -3 if dex <= 3 else 4 if dex >= 20 else _REACTION.get(dex, 0)


def armour_from_dexterity(dex: int | None) -> int:
    """How much better OSRIC makes AC for this score."""
    return 0 if dex is None else min(dex - 14, 4) if dex >= 15 else max(dex - 7, -4) if dex <= 6 else 0


def mental_save_bonus(wis: int | None) -> int:
    """What OSRIC adds to a save against magic that works on the mind."""
    return (
        0
        if wis is None
        else min(wis - 14, 5)
        if wis >= 15
        else -3
        if wis <= 3
        else -2
        if wis == 4
        else -(wis <= 7)
    )


def thac0_for(hd: HitDice) -> int:
    if hd.count >= 2:
        return min(thac0 for lowest, thac0 in _THAC0_FROM_HIT_DICE.items() if lowest <= hd.count)
    if hd.count == 0 or hd.plus < -1:
        return 21
    return 20 if hd.plus < 0 else 18 if hd.plus else 19


def other_scale(number: int) -> int:
    """Descending AC as ascending, THAC0 as an attack bonus, and the reverse (rule A1)."""
    return 20 - number


def attacks_from_bab(bab: int, most: int = 4) -> int:
    """One attack, and another from +6, +11 and so on (U15; U2 goes up to six)."""
    return min(most, max(1, (bab + 4) // 5))
