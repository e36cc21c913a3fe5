"""The whole of the referee's screen for a fight, but for the log."""

from itertools import groupby
from typing import NotRequired, TypedDict

from rules_core.encounter.names import stem_and_number
from rules_core.encounter.switches import SWITCHES
from rules_core.encounter.written import WrittenRules
from rules_core.fight.round.morale import HALF, henchmen_due, may_break, morale_due, rolls_morale
from rules_core.fight.state import Fight
from rules_core.narration import board
from rules_core.narration.card import card
from rules_core.narration.card_shapes import Card, GroupOrders
from rules_core.narration.changes import ChangeNotice, change_notice
from rules_core.narration.effect_lines import power_title
from rules_core.narration.order_buttons import group_orders
from rules_core.narration.players_names import players_names
from rules_core.narration.ribbon import RibbonPhase, ribbon
from rules_core.narration.strip import Strip, strip
from rules_core.narration.wording import roll_call
from rules_core.table.answers import waits_for_dice
from rules_core.table.rulings.ending import overcome
from rules_core.table.rulings.ground import distance_between_sides
from rules_core.table.rulings.powers import spell_to_restore
from rules_core.table.table import Table
from rules_core.words import say

_MOST_HENCHMEN_PROMPTED = 2
_CROWD, _MOST_CASTERS = 60, 8
_A_LIST = 3
"""Fewer powers than this take no time to weigh."""
_MORALE_CHOICES = ["roll", "hold", "flee", "surrender"]


class MoralePrompt(TypedDict):
    side: int
    who: NotRequired[list[int]]
    """Henchmen, each of whom checks alone."""
    text: str
    choices: list[str]


class LostSpell(TypedDict):
    who: int
    text: str


class FightView(TypedDict):
    name: str
    round: int
    under_way: bool
    over: bool
    real_dice: bool
    can_undo: bool
    can_redo: bool
    rules: WrittenRules
    sides: list[board.RosterSide]
    ribbon: list[RibbonPhase]
    strip: Strip | None
    distance: int | None
    """Feet between the first team and its nearest foe."""
    fallen: list[int]
    """Those who lie on the ground, where the strip does not show them."""
    orders: GroupOrders
    card: Card
    notes: str
    may_end: bool
    morale: list[MoralePrompt]
    lost_spells: NotRequired[list[LostSpell]]
    """Spells that the referee may still allow. A view stored by an earlier release has none."""
    change: ChangeNotice | None
    casters: NotRequired[list[int]]
    """Those whose powers are worth weighing ahead of their turns. An earlier release's view has none."""


def fight_view(table: Table, lang: str) -> FightView:
    fight = table.fight
    return {
        "name": table.encounter.name,
        "round": fight.round,
        "under_way": fight.under_way and not fight.over,
        "over": table.question is None,
        "real_dice": waits_for_dice(fight),
        "can_undo": table.position > 1,
        "can_redo": table.position < len(table.taps),
        "rules": {switch: getattr(fight.rules, switch) for switch in SWITCHES},
        "sides": _roster(fight, lang),
        "ribbon": ribbon(fight, lang, table.state),
        "strip": strip(fight, lang),
        "distance": distance_between_sides(fight) if fight.ground else None,
        "fallen": [f.id for f in fight.fighters if f.rank == "down" and not (f.dead or f.absent)],
        "orders": group_orders(fight, lang),
        "card": card(fight, table.question, lang),
        "notes": table.encounter.notes,
        "may_end": bool(overcome(fight)),
        "change": change_notice(table, lang),
        "morale": _morale_prompts(fight, lang),
        "casters": _casters(fight),
        "lost_spells": [
            {"who": caster.id, "text": _lost_spell_text(caster.name, spell.name, lang)}
            for caster in fight.standing
            if (spell := spell_to_restore(fight, caster))
        ],
    }


def _roster(fight: Fight, lang: str) -> list[board.RosterSide]:
    """Where the players see another number, the tile says so. Otherwise a blow would go to the wrong orc."""
    sides, names = board.roster(fight, lang), players_names(fight)
    for tile in (tile for side in sides for tile in side["fighters"]):
        theirs = names.get(tile["id"], tile["name"])
        if theirs != tile["name"] and stem_and_number(theirs)[1] is not None:
            tile["states"].append(say("players.known_as", lang, name=theirs))
    return sides


def _casters(fight: Fight) -> list[int]:
    """One of each kind. In a crowd there are none, since a tap would have to wait for the weighing."""
    if fight.over or len(fight.standing) > _CROWD:
        return []
    kinds = {each.profile: each.id for each in fight.standing if len(each.profile.powers) >= _A_LIST}
    return list(kinds.values())[:_MOST_CASTERS]


def _morale_prompts(fight: Fight, lang: str) -> list[MoralePrompt]:
    """A henchman has a prompt of its own, unless there are so many that theirs would fill the screen."""
    prompts: list[MoralePrompt] = []
    for side, level in morale_due(fight):
        if rolls_morale(fight, may_break(fight, side)):
            text = say(f"card.morale.{level}", lang, side=side.name)
            prompts.append({"side": side.id, "text": text, "choices": _MORALE_CHOICES})
        elif level == HALF:
            # With no morale rule there is nothing to roll, but a rout is still one tap away.
            text = say("card.half_down", lang, side=side.name)
            prompts.append({"side": side.id, "text": text, "choices": _MORALE_CHOICES[1:]})
    due = henchmen_due(fight)
    apart = len(due) <= _MOST_HENCHMEN_PROMPTED
    for (side, level, _), group in groupby(due, lambda each: (each[0].side, each[1], apart and each[0])):
        henchmen = [henchman for henchman, _ in group]
        names = roll_call((each.name for each in henchmen), lang)
        text = say(f"card.morale.henchman.{level}", lang, names=names)
        who = [each.id for each in henchmen]
        prompts.append({"side": side.id, "who": who, "text": text, "choices": _MORALE_CHOICES})
    return prompts


def _lost_spell_text(caster: str, spell: str, lang: str) -> str:
    return say(
        "card.lost_spell", lang, actor=caster, spell=power_title(spell, lang) or say("log.a_spell", lang)
    )
