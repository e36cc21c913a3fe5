"""One who acts at random rolls for it as its turn begins (rule Z7)."""

from dataclasses import dataclass
from typing import Literal

from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Damage
from rules_core.encounter.numbers import Numbers
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details
from rules_core.fight.orders import Order
from rules_core.fight.records import Condition
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin, total_of
from rules_core.fight.resolve.falling import lose_spell
from rules_core.fight.round.replan import replan
from rules_core.fight.state import GRANTED, Fight, Fighter
from rules_core.fight.steps import Step

Behaviour = Literal["normal", "idle", "harms_itself", "lashes_out"]
_D100 = Dice((100,))
_SELF_HARM = 8


@dataclass(slots=True, eq=False)
class ActAtRandom(Step[tuple[Condition, int] | None]):
    fighter: Fighter

    @property
    def roller(self) -> Fighter:
        return self.fighter

    def ask(self, fight: Fight, dice: DiceSource) -> tuple[Condition, int] | None:
        """The die is 0 for one who has been attacked, and so rolls none."""
        for each in self.fighter.conditions if self.fighter.standing else ():
            if each.influence.numbers.acts_at_random:
                return each, 0 if self._provoker(fight) else total_of("count", _D100, dice)
        return None

    def _provoker(self, fight: Fight) -> Fighter | None:
        id = self.fighter.marks.provoked_by
        return fight.fighters[id] if id is not None and fight.fighters[id].standing else None

    def apply(self, fight: Fight, result: tuple[Condition, int] | None) -> None:
        if result is None:
            return
        fighter, (condition, die) = self.fighter, result
        behaviour, victim = self._behaviour(fight, condition, die)
        fighter.mark(provoked_by=None)
        details = Details(outcome=behaviour, name=condition.influence.name, because=condition.because)
        details |= {"dice": str(_D100), "total": die} if die else {}
        details |= {"secret": True} if condition.secret else {}
        event = fight.note("at_random", "Z7.random" if die else "Z7.provoked", fighter, victim, **details)
        if behaviour == "normal":
            return
        if fighter.spell:
            lose_spell(fight, fighter, fighter.spell, "C4.spell", event and event["id"])
        if victim is not None:
            meets = fight.ground is None or victim.at == fighter.at or fighter.loadout.missile
            replan(fight, fighter, Order("attack" if meets else "close", targets=(victim.id,)))
            return
        for act in fighter.turn.acts:
            if act.kind not in GRANTED:
                act.blows, act.move, act.void = (), None, act.void or not act.begun
        if behaviour == "harms_itself":
            # An entry has no Strength, so its weapon's bonus to damage stands in for that.
            weapon = fighter.loadout.single.attack.damage
            harm = Damage(Dice((_SELF_HARM,), weapon.flat if weapon and weapon.pool else 0))
            origin = Origin(fighter, condition.influence.name, "Z7.random", event and event["id"])
            affect(fight, [harm], [fighter], origin)

    def _behaviour(self, fight: Fight, condition: Condition, die: int) -> tuple[Behaviour, Fighter | None]:
        fighter, row = self.fighter, _row(condition.influence.numbers, die) if die else "provoked"
        if row == "normal" or row == "idle" or row == "harms_itself":
            return row, None
        others = [each for each in fight.standing if each is not fighter]
        if row == "source" and condition.source is not None:
            others = [each for each in others if each.side.team == fight.fighters[condition.source].side.team]
        victim = self._provoker(fight) or _nearest(fighter, others, die)
        return "lashes_out" if victim else "idle", victim


def _row(numbers: Numbers, die: int) -> Behaviour | Literal["source", "nearest"]:
    """The table is read from the top: the highest dice lash out, and the lowest leave it to itself."""
    above = 100 - die
    if (above := above - numbers.attacks_nearest) < 0:
        return "nearest"
    if (above := above - numbers.harms_itself) < 0:
        return "harms_itself"
    if (above := above - numbers.does_nothing) < 0:
        return "idle"
    return "source" if die <= numbers.attacks_source else "normal"


def _nearest(fighter: Fighter, others: list[Fighter], die: int) -> Fighter | None:
    """Those at one place and in one rank are equally near, and the same die picks among them."""

    def distance(other: Fighter) -> tuple[int, bool]:
        return abs(other.at - fighter.at), other.rank != fighter.rank

    least = min(map(distance, others), default=None)
    nearest = [each for each in others if distance(each) == least]
    return nearest[die % len(nearest)] if nearest else None
