"""The spells of the packs' creatures. Where a book gives only a class and level, the list is our choice."""

from collections import Counter
from itertools import cycle, islice

from rules_core.encounter.dice import parse_hit_dice
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft

from .corrections import Correction, correct

AT_WILL = "no limit"
_MAGIC_USER = (
    ("magic missile", "sleep", "shield", "charm person"),
    ("web", "mirror image", "invisibility"),
    ("fireball", "lightning bolt", "hold person"),
    ("ice storm", "confusion"),
    ("hold monster", "cloudkill"),
    ("disintegrate", "flesh to stone"),
)
_CLERIC = (
    ("cure light wounds", "cause fear", "protection from evil"),
    ("hold person", "bless"),
    ("bestow curse", "cause blindness"),
    ("cure serious wounds", "dispel magic"),
)
_CADAVER = (("cure light wounds", "darkness"), ("silence",), ("bestow curse",), ("dispel magic",))
_REVERSED_CLERIC = (("inflict light wounds", "cause fear"),)
_MAGIC_USER_SLOTS = {
    1: (1,),
    2: (2,),
    4: (2, 2),
    6: (3, 2, 2),
    8: (3, 3, 2, 2),
    9: (3, 3, 2, 2, 1),
    10: (4, 3, 3, 2, 2),
    15: (5, 4, 4, 3, 3, 2),
}
_CLERIC_SLOTS = {2: (1,), 3: (2,), 8: (3, 2, 2, 1), 9: (3, 3, 2, 2)}
"""Basic Fantasy's spells of each level, for the caster levels that its creatures have."""


def spells(names: str, uses: int | str = 1, **terms: object) -> list[Json]:
    """`|` parts the names."""
    return [{"name": name, "uses": uses} | terms for name in names.split("|")]


def prepared(choices: tuple[tuple[str, ...], ...], slots: tuple[int, ...], level: int) -> list[Json]:
    """Each level's slots are dealt out among its choices in turn. The highest spells come first."""
    dealt = [Counter(islice(cycle(names), count)) for names, count in zip(choices, slots, strict=False)]
    return [
        {"name": name, "uses": uses, "level": level} for each in dealt[::-1] for name, uses in each.items()
    ]


def magic_user(level: int) -> list[Json]:
    return prepared(_MAGIC_USER, _MAGIC_USER_SLOTS[level], level)


def cleric(level: int, choices: tuple[tuple[str, ...], ...] = _CLERIC) -> list[Json]:
    return prepared(choices, _CLERIC_SLOTS[level], level)


def caster(names: str, *lists: list[Json], missing: str = "", minor: str = "") -> Correction:
    """Automatic play weighs its spells against its blows, lest it turn invisible for ever."""
    powers = [power for each in lists for power in each]
    return correct(names, powers=powers, tactics="best", missing=missing, minor=minor)


def teach_spells(dragon: Draft, slots: tuple[int, ...]) -> None:
    """Make it the kind that casts, as only some of each breed do. Its hit dice are its level."""
    creature = dragon.combatant
    creature |= {"name": f"{creature['name']}, Spellcasting", "tactics": "best"}
    dragon.add("powers", prepared(_MAGIC_USER, slots, parse_hit_dice(creature["hd"]).count))
    dragon.unplayed = [rule for rule in dragon.unplayed if not rule.endswith("spells")]
    dragon.mark_unplayed("experience for its spells")


_UNSEEN = spells("invisibility", AT_WILL, on="self")
_OTHERS = "its other special abilities"

CLASSIC_CASTERS = (
    caster("Elf|Medium", spells("sleep", level=1)),
    caster("Gold Dragon", prepared(_MAGIC_USER, (4, 4, 4), 11)),
)
BASIC_FANTASY_CASTERS = (
    caster("Alicorn", spells("cure light wounds", 3), _UNSEEN),
    caster("Unicorn", spells("cure light wounds", 3), spells("dimension door")),
    caster(
        "Amalgam",
        spells("cloudkill"),
        spells("hold person|invisibility|silence", AT_WILL),
        missing=_OTHERS,
    ),
    caster(
        "Aranea",
        prepared((_MAGIC_USER[0], ("mirror image", "invisibility")), _MAGIC_USER_SLOTS[4], 4),
        spells("web", 6, level=4),
    ),
    caster("Black Knight", spells("fireball|wall of fire", 3, level=10)),
    caster("Boglin|Skeletaire|Zombraire", magic_user(2)),
    caster("Brownie", spells("confusion", level=7), _UNSEEN),
    caster("Cadaver", cleric(8, _CADAVER), spells("turn undead", AT_WILL, level=8)),
    caster("Celestial, Solar", cleric(9), spells("turn undead", AT_WILL, level=9)),
    caster("Couatl", magic_user(9)),
    caster("Darkmantle", spells("darkness")),
    caster("Djinni", _UNSEEN),
    caster("Dragon, Ice", prepared(_MAGIC_USER, (5, 4, 3, 2, 1), 14)),
    caster("Drax'xion*", spells("death spell|disintegrate|ice storm", 2), missing="its three breaths"),
    caster("Dufflepud", spells("invisibility", on="self")),
    caster("Efreeti", spells("wall of fire"), _UNSEEN),
    caster("Giant Flying Brain", magic_user(4), missing=_OTHERS),
    caster("Golem, Crystal", _UNSEEN),
    caster(
        "Golem, Gold", spells("bestow curse", AT_WILL, recharge=6, minor=True), minor="immunity to most magic"
    ),
    caster(
        "Golem, Lead", spells("confusion", AT_WILL, recharge=6, minor=True), minor="immunity to most magic"
    ),
    caster("Heucova", cleric(2, _REVERSED_CLERIC), minor="disease"),
    caster("Horseman, Dread", cleric(3)),
    caster(
        "Infernal, Arachnea",
        spells("charm person|hold person|web|suggestion|darkness|teleport", AT_WILL),
        minor="its kiss; summoning",
    ),
    caster("Infernal, Eldri", magic_user(15), minor="immunity to spells of the first level"),
    caster("Infernal, Hezrou", spells("teleport", AT_WILL, level=10)),
    caster("Infernal, Ice Devil", spells("magic missile"), missing=_OTHERS),
    caster("Infernal, Imp", spells("charm person", level=7), _UNSEEN),
    caster("Infernal, Malebranche*", spells("wall of fire|cause fear"), missing=_OTHERS),
    caster("Infernal, Quasit", spells("cause fear", level=7), _UNSEEN),
    caster("Infernal, Shadow Fiend", spells("darkness|phantasmal force"), missing=_OTHERS),
    caster(
        "Infernal, Succubus",
        spells("charm person|suggestion|darkness|dimension door", AT_WILL, level=12),
        minor="its kiss",
    ),
    caster(
        "Infernal, Vega", spells("cause fear|darkness|dispel magic|telekinesis", AT_WILL), missing=_OTHERS
    ),
    caster("Infernal, Vrock", spells("darkness|telekinesis", AT_WILL)),
    caster("Leprechaun", spells("confusion|bane|teleport", AT_WILL), missing=_OTHERS),
    caster("Lich", magic_user(10)),
    caster("Maggot-man", magic_user(8), missing=_OTHERS),
    caster("Nazgorean, Nehnite", magic_user(1)),
    caster("Ogre Mage", spells("charm person|sleep"), spells("fly|invisibility|darkness", AT_WILL)),
    caster("Sphinx", magic_user(6)),
    caster(
        "Thulid, Great Brain",
        spells("hold monster|charm monster|confusion|telekinesis", AT_WILL),
        missing=_OTHERS,
    ),
)
