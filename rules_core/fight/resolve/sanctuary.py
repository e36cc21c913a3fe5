"""The save that a foe makes, once, before it can attack one who is under the spell *sanctuary* (rule A8)."""

from rules_core.attack.defences import has_condition
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Condition, Save
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.state import Fight, Fighter


def face_sanctuary(fight: Fight, attacker: Fighter) -> None:
    """It tries if it is ordered to, was fighting the bearer already, or has nobody else to fight."""
    if attacker.profile.ignores_sanctuary or has_condition(attacker.profile, "kept_off"):
        return
    foes, order = attacker.side.foes, attacker.turn.order
    if order is not None and (order.targets or order.power_targets):
        wanted = [fight.fighters[id] for id in (*order.targets, *order.power_targets)]
    elif all(foe.profile.sanctuary for foe in foes):
        wanted = foes
    else:
        wanted = [attacker.target] if attacker.target in foes and attacker.target else []
    for ward in (each for foe in wanted if foe in foes for each in foe.conditions):
        if dc := ward.influence.numbers.sanctuary_dc:
            rounds = None if ward.until is None else Dice((), max(1, ward.until - fight.round + 1))
            fail, passed = (Condition(name, rounds) for name in ("kept_off", "past_sanctuary"))
            origin = Origin(None, ward.influence.name, "A8.sanctuary_save", ward.because)
            affect(fight, [Save("spells", dc, fail=(fail,), passed=(passed,))], [attacker], origin)
            return
