"""A combatant as it enters the fight, with what still lingers from the last."""

from rules_core.attack.modifiers import Influence
from rules_core.encounter.known.conditions import numbers_of
from rules_core.encounter.model import Lingering
from rules_core.fight.ammunition import put_away_empty
from rules_core.fight.dice import roll
from rules_core.fight.records import Condition
from rules_core.fight.spending import supplies
from rules_core.fight.state import Fight, Fighter


def bring_along(fight: Fight, fighter: Fighter, lingering: Lingering) -> None:
    """A condition's rounds count from the first in which it could act. A power that it lacks is ignored."""
    conditions = []
    for id, (effect, secret, saves) in enumerate(lingering.conditions, 1):
        numbers = numbers_of(effect, fight.rules.game, fighter.entry.revision)
        rounds, temporary = (
            max(0, dice.total(roll(fight.draw, dice))) if dice else 0
            for dice in (effect.rounds, numbers.temporary_hp)
        )
        conditions.append(
            Condition(
                id,
                Influence(effect.name, numbers),
                until=fight.coming_round + rounds - 1 if rounds else None,
                secret=secret,
                times=rounds if rounds and numbers.counts_rounds else None,
                saves=saves,
                temporary_hp=temporary,
            )
        )
        fighter.temporary_hp = max(fighter.temporary_hp, temporary)
    fighter.conditions = tuple(conditions)
    fighter.change(conditions=tuple(each.influence for each in conditions), losses=lingering.losses)
    own = supplies(fighter)
    for name, times in lingering.used:
        if name in own:
            fighter.spend(name, times)
        elif power := fighter.profile.power(name):
            fighter.spend(power.name, times)
    put_away_empty(fighter)
