"""The look-up tables: Dexterity, THAC0 by hit dice, and weapons."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from rules_core.encounter.dice import HitDice

DEFAULT_SPEED = 5
DEFAULT_THAC0 = 20
_REACTION = {4: -2, 5: -1, 16: 1, 17: 2, 18: 3, 19: 3}
_THAC0_FROM_HIT_DICE = {2: 16, 4: 15, 6: 13, 8: 12, 10: 10, 12: 9, 14: 8, 16: 7, 18: 5, 20: 4, 22: 3, 24: 2}


class Weapon(NamedTuple):
    speed: int | None = None
    damage: str | None = None
    rate: Fraction | None = None
    edge: str | None = None
    """The property that the form offers for it. It is never assumed, since damage reduction would change."""


WEAPONS = {
    "dagger": Weapon(2, "1d4", edge="piercing"),
    "short sword": Weapon(3, "1d6", edge="piercing"),
    "hand axe": Weapon(4, "1d6", edge="slashing"),
    "club": Weapon(4, "1d6", edge="bludgeoning"),
    "staff": Weapon(4, "1d6", edge="bludgeoning"),
    "long sword": Weapon(5, "1d8", edge="slashing"),
    "scimitar": Weapon(5, "1d8", edge="slashing"),
    "broad sword": Weapon(5, "2d4", edge="slashing"),
    "bastard sword": Weapon(6, "2d4", edge="slashing"),
    "battle axe": Weapon(7, "1d8", edge="slashing"),
    "mace": Weapon(7, "1d6+1", edge="bludgeoning"),
    "flail": Weapon(7, "1d6+1", edge="bludgeoning"),
    "morning star": Weapon(7, "2d4", edge="bludgeoning"),
    "spear": Weapon(7, "1d6", edge="piercing"),
    "lance": Weapon(8, "2d4+1", edge="piercing"),
    "halberd": Weapon(9, "1d10", edge="slashing"),
    "two-handed sword": Weapon(10, "1d10", edge="slashing"),
    "dart": Weapon(damage="1d3", rate=Fraction(3), edge="piercing"),
    "bow": Weapon(damage="1d6", rate=Fraction(2), edge="piercing"),
    "long bow": Weapon(damage="1d6", rate=Fraction(2), edge="piercing"),
    "short bow": Weapon(damage="1d6", rate=Fraction(2), edge="piercing"),
    "crossbow": Weapon(damage="1d4+1", rate=Fraction(1), edge="piercing"),
    "light crossbow": Weapon(damage="1d4+1", rate=Fraction(1), edge="piercing"),
    "heavy crossbow": Weapon(damage="1d6+1", rate=Fraction(1, 2), edge="piercing"),
    "sling": Weapon(damage="1d4+1", rate=Fraction(1), edge="bludgeoning"),
    "javelin": Weapon(damage="1d6", rate=Fraction(1), edge="piercing"),
}
_OTHER_NAMES = {
    "quarterstaff": "staff",
    "ダガー": "dagger",
    "ショートソード": "short sword",
    "ハンドアックス": "hand axe",
    "クラブ": "club",
    "スタッフ": "staff",
    "ロングソード": "long sword",
    "シミター": "scimitar",
    "ブロードソード": "broad sword",
    "バスタードソード": "bastard sword",
    "バトルアックス": "battle axe",
    "メイス": "mace",
    "フレイル": "flail",
    "モーニングスター": "morning star",
    "スピア": "spear",
    "ランス": "lance",
    "ハルバード": "halberd",
    "ダーツ": "dart",
    "ロングボウ": "long bow",
    "ショートボウ": "short bow",
    "ライトクロスボウ": "light crossbow",
    "ヘヴィクロスボウ": "heavy crossbow",
    "スリング": "sling",
    "ジャヴェリン": "javelin",
}
_BY_LETTERS = {re.sub(r"\W", "", name): weapon for name, weapon in WEAPONS.items()} | {
    other: WEAPONS[name] for other, name in _OTHER_NAMES.items()
}


def weapon_named(name: str) -> Weapon:
    """The table's row for a name such as "Longsword +1" or "rusty short swords"; an empty row if none."""
    words = re.findall(r"[^\W\d]+", unicodedata.normalize("NFKC", name).casefold())
    for length in (3, 2, 1):
        for start in range(len(words) - length + 1):
            letters = "".join(words[start : start + length])
            if weapon := _BY_LETTERS.get(letters) or _BY_LETTERS.get(letters.removesuffix("s")):
                return weapon
    return Weapon()


def reaction_adjustment(dex: int | None) -> int:
    if dex is None:
        return 0
    return -3 if dex <= 3 else 4 if dex >= 20 else _REACTION.get(dex, 0)


def thac0_for(hd: HitDice) -> int:
    if hd.count >= 2:
        return min(thac0 for lowest, thac0 in _THAC0_FROM_HIT_DICE.items() if lowest <= hd.count)
    if hd.count == 0 or hd.plus < -1:
        return 21
    return 20 if hd.plus < 0 else 18 if hd.plus else 19


def other_scale(number: int) -> int:
    """A1: descending AC as ascending, THAC0 as an attack bonus, and the reverse."""
    return 20 - number


def attacks_from_bab(bab: int, most: int = 4) -> int:
    """One attack, and another from +6, +11 and so on (U15; U2 goes up to six)."""
    return min(most, max(1, (bab + 4) // 5))
