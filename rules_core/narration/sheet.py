"""One combatant in full, for the referee who taps its name."""

from typing import TypedDict

from rules_core.attack.blows import UNLISTED
from rules_core.encounter.wording import describe_saves
from rules_core.encounter.written import WrittenCombatant
from rules_core.fight.resolve.reports import shown_ac
from rules_core.fight.round.placing import routines_owed
from rules_core.fight.round.replan import acts_to_come, has_acted
from rules_core.fight.state import Fight, Fighter
from rules_core.narration.abilities import abilities, other_stances
from rules_core.narration.board import ConditionShown, conditions_of
from rules_core.narration.card import chip, prospect
from rules_core.narration.card_shapes import Abilities, Chip, StanceOption
from rules_core.narration.rare_orders import rare_orders
from rules_core.narration.wording import stem_and_number
from rules_core.table.rulings.combatants import own_sheet
from rules_core.table.save.schema import ORDER


class SheetFlags(TypedDict):
    standing: bool
    absent: bool
    down: bool
    dead: bool
    let_act: bool
    bleeding: bool
    stunned: bool
    reduced: bool
    dr_waived: bool
    hidden: bool
    waiting: bool
    to_come: bool


# "is" cannot be the name of a field in a class.
_HasFlags = TypedDict("_HasFlags", {"is": SheetFlags})


class Sheet(Chip, Abilities, _HasFlags):
    stem: str
    entry: WrittenCombatant
    hp: int
    ac: int
    notes: str
    target: str | None
    prospect: list[str]
    conditions: list[ConditionShown]
    other_stances: list[StanceOption]
    saves: str
    alternatives: list[str]
    using: str
    order: dict[str, object]
    rare_orders: list[str]
    this_round: bool
    foes: list[Chip]


def sheet(fight: Fight, fighter: Fighter, lang: str) -> Sheet:
    entry, foes = fighter.entry, fighter.side.foes
    target = fighter.target if fighter.target in foes else next(iter(foes), None)
    owed = tuple(
        blow for routine in routines_owed(fighter) for blow in routine if blow.attack is not UNLISTED
    )
    this_round = fight.stage == "beats" and bool(
        acts_to_come(fight, fighter) or not has_acted(fight, fighter)
    )
    order = fighter.turn.order if this_round else fight.order_for(fighter, fight.round + 1)
    return {
        **chip(fighter),
        "stem": stem_and_number(fighter.name)[0],
        "entry": own_sheet(fighter),
        "hp": fighter.hp,
        "ac": shown_ac(fight.rules, fighter.profile.ac),
        "notes": entry.notes,
        "target": target.name if target else None,
        "prospect": prospect(fight, fighter, owed, target, lang) if target and fighter.standing else [],
        "conditions": conditions_of(fight, fighter, lang),
        **abilities(fight, fighter, lang),
        "other_stances": other_stances(fight, fighter, lang),
        "saves": describe_saves(entry.saves, lang),
        "alternatives": [arms.name for arms in entry.arms[1:]],
        "using": entry.arms[fighter.profile.arms].name or "usual",
        "order": ORDER.save(order, fight) if order else {},
        "rare_orders": rare_orders(fight, fighter, order),
        "this_round": this_round,
        "foes": [
            chip(other)
            for other in fight.fighters
            if other.side.team != fighter.side.team and not (other.absent or other.dead)
        ],
        "is": {
            "standing": fighter.standing,
            "absent": bool(fighter.absent),
            "down": fighter.hp <= 0,
            "dead": fighter.dead,
            "let_act": fighter.let_act,
            "bleeding": fighter.bleeding,
            "stunned": bool(fighter.turn.stun or fighter.stun_next),
            "reduced": bool(entry.dr or entry.harmed_by),
            "dr_waived": fighter.profile.dr_waived,
            "hidden": entry.hidden,
            "waiting": bool(fighter.initiative.waiting),
            "to_come": bool(acts_to_come(fight, fighter)),
        },
    }
