"""Wands, scrolls and potions that hold a known spell, and powers listed by name alone (rules P6 and P8)."""

from dataclasses import replace

from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Save
from rules_core.encounter.kinds import Game
from rules_core.encounter.known import table
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.listed_names import Item
from rules_core.encounter.powers import Power

_FULL_WAND = 50
"""Pathfinder's. An old-school wand's charges are rolled, so it has no limit until they are written."""
_OLD_SCHOOL_LEVEL = 6


def _uses_of(item: Item | None, game: Game) -> int | None:
    if item and item.kind == "wand":
        return _FULL_WAND if game == "pathfinder" else None
    return 1


def by_name_alone(name: str, item: Item | None, game: Game, level: int) -> Power:
    """A spell or item whose effect the referee gives."""
    return Power(
        name,
        item.key if item else "",
        level,
        on="self",
        uses=_uses_of(item, game),
        spell=item is None or item.kind == "scroll",
        item=item.kind if item else None,
        used_up=item is not None,
    )


def maker_of(item: Item, spell: Power, game: Game, user: Caster) -> Caster | None:
    """The caster whose numbers the item has. None if it does something other than cast the spell."""
    if spell.spell_level is None or (item.kind == "potion" and (game != "pathfinder" or spell.on == "foes")):
        return None
    if game == "pathfinder":
        # An item has the lowest level and the lowest ability score that could cast its spell.
        return replace(user.at_level(max(1, 2 * spell.spell_level - 1)), casting_bonus=spell.spell_level // 2)
    if item.kind == "wand":
        return user.at_level(table("lasting")["wand_levels"].get(spell.key, _OLD_SCHOOL_LEVEL))
    return user.at_level(max(_OLD_SCHOOL_LEVEL, 2 * spell.spell_level))


def held_in(item: Item, name: str, spell: Power, game: Game) -> Power:
    """The spell as the item gives it. Only a scroll is cast, and so can be spoiled."""
    power = replace(spell, name=name, item=item.kind, used_up=True, uses=_uses_of(item, game))
    if item.kind == "scroll":
        return power
    power = replace(power, spell=False, segments=1, minor=False)
    if item.kind == "potion":
        return replace(power, targets=Dice((), 1), range="touch", area=None, to_hit=None, for_foes=())
    effects = (
        replace(each, column="wands") if isinstance(each, Save) and each.column == "spells" else each
        for each in power.effects
    )
    return replace(power, effects=tuple(effects))
