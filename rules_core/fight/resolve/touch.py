"""Touch abilities (rule M11): cast as a minor action, held as a condition, and delivered by a melee hit."""

from dataclasses import replace

from rules_core.attack.blows import Blow
from rules_core.attack.modifiers import Influence
from rules_core.encounter.numbers import Numbers
from rules_core.fight.records import Condition
from rules_core.fight.resolve.conditions import add_condition, end_condition, next_id
from rules_core.fight.resolve.power_targets import is_ready
from rules_core.fight.resolve.powers import GoOff
from rules_core.fight.state import Fight, Fighter


def hold_touch(fight: Fight, fighter: Fighter, ability: str) -> None:
    fight.note("minor", "M11.touch", fighter, action=ability)
    held = Influence("touch_held", Numbers(delivers=ability))
    add_condition(fight, fighter, Condition(next_id(fighter), held, from_order=True))


def deliver_touch(fight: Fight, fighter: Fighter, blow: Blow, target: Fighter, because: int | None) -> None:
    """If the ability is one of the attacker's powers, the hit stands for that power's own roll to hit."""
    held = next((each for each in fighter.conditions if each.influence.numbers.delivers), None)
    if held is None or blow.attack.missile:
        return
    # An ability cast this round rides only on an iterative, and only from a hand that was empty.
    if _cast_this_round(fighter) and not (blow.routine > 0 and fighter.loadout.free_hand):
        return
    ability = held.influence.numbers.delivers
    event = fight.note("touch", "M11.touch", fighter, target, ability=ability, because=because)
    end_condition(fight, fighter, held, "M11.touch", because)
    if (power := fighter.profile.power(ability)) and is_ready(fighter, power, fight.round):
        fight.steps.append(GoOff(fighter, replace(power, to_hit=None), (target,), event and event["id"]))


def _cast_this_round(fighter: Fighter) -> bool:
    order = fighter.turn.order
    return bool(order and order.touch) and any(act.kind == "minor" and act.begun for act in fighter.turn.acts)
