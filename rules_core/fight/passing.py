"""Striking in the course of a move, by Flyby Attack or Spring Attack (rule H7)."""

from rules_core.fight.distances import feet_for
from rules_core.fight.state import Fight, Fighter
from rules_core.ground.reach import IN_MELEE

RUN_UP = 10
"""The feet that a Spring Attack must cover before its blow."""


def feet_of_a_pass(fight: Fight, fighter: Fighter) -> int:
    """The one move that it has for coming and going. 0 if it cannot strike in passing this turn."""
    profile = fighter.profile
    if not profile.passes or fight.ground is None or fight.one_action_for(fighter, fight.round):
        return 0
    if any(each.numbers.one_attack or each.numbers.rising for each in profile.influences):
        return 0
    return feet_for(fight, fighter, "step", hurries=False)


def begins_a_pass(fight: Fight, fighter: Fighter, doing: str) -> bool:
    """Only a flyer can begin one from the front."""
    if not feet_of_a_pass(fight, fighter):
        return False
    if fighter.rank not in IN_MELEE:
        return doing == "close"
    return fighter.rank == "front" and fighter.profile.passes == "flyby" and doing in ("attack", "single")


def feet_left(fight: Fight, fighter: Fighter) -> int:
    """What remains of the move, once the blow has been struck."""
    turn = fighter.turn
    if not turn.attacked or (fighter.profile.passes == "spring" and turn.moved < RUN_UP):
        return 0
    return max(0, feet_of_a_pass(fight, fighter) - turn.moved)


def is_let_by(fighter: Fighter, foe: Fighter) -> bool:
    """Whether that foe has no attack of opportunity as it leaves."""
    if fighter.profile.passes == "spring" and foe is fighter.target:
        return True
    return foe.profile.flat_footed and "combat_reflexes" not in foe.entry.traits
