"""What the end of a round does to one combatant: regeneration, bleeding, and conditions that work on."""

from dataclasses import dataclass, replace

from rules_core.fight.events import Details
from rules_core.fight.resolve.breath import HoldBreath
from rules_core.fight.resolve.conditions import named
from rules_core.fight.resolve.effects.giving import affect, work_on
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.resolve.holds import holder_of
from rules_core.fight.resolve.wounds import heal, wound
from rules_core.fight.roster import reshape
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.steps import QuietStep


@dataclass(slots=True, eq=False)
class Upkeep(QuietStep):
    fighter: Fighter

    def apply(self, fight: Fight, result: None) -> None:
        fighter = self.fighter
        if fighter.entry.regeneration and (fighter.standing or fighter.will_rise):
            self._regenerate(fight)
        if fighter.bleeding:
            because = fight.latest("down", fighter)
            self._change(fight, -1, "A6.bleeding", {"cause": "bleeding", "because": because})
        if fighter.conditions:
            self._work_on(fight)
        if fighter.profile.airless and not fighter.dead:
            fight.steps.append(HoldBreath(fighter))
        for stance in fighter.profile.stances:
            origin = Origin(None, stance.key or stance.name, "C1.each_round")
            affect(fight, stance.numbers.each_round, [fighter], origin)

    def _work_on(self, fight: Fight) -> None:
        fighter = self.fighter
        for condition in fighter.conditions:
            if (hp := condition.influence.hp) and not fighter.dead:
                details = named(condition) | {"cause": "gain" if hp > 0 else "loss"}
                self._change(fight, hp, "referee.ruling", details)
        for condition in fighter.conditions:
            numbers = condition.influence.numbers
            # In camp, and for the fallen, there is no turn for it to come on.
            had_its_turn = numbers.on_own_turn and fighter.turn.doing is not None
            if (
                numbers.counts_rounds
                and condition.times != 0
                and not (had_its_turn or holder_of(fight, condition))
            ):
                work_on(fight, fighter, condition)
        if any(condition.times for condition in fighter.conditions):
            counted = (
                replace(each, times=each.times - 1) if each.times else each for each in fighter.conditions
            )
            reshape(fight, fighter, tuple(counted))

    def _regenerate(self, fight: Fight) -> None:
        fighter = self.fighter
        if fighter.marks.regeneration_stopped:
            fighter.mark(regeneration_stopped=False)
            fight.note("no_regeneration", "D3.stopped", fighter)
            return
        if fight.round < fighter.entry.regeneration_from:
            return
        amount = min(fighter.entry.regeneration, max(0, fighter.most_hp - fighter.marks.burnt - fighter.hp))
        was_down = not fighter.standing
        self._change(fight, amount, "D3.down" if was_down else "A6.regeneration", {"cause": "regeneration"})
        if was_down and fighter.standing:
            fight.note("gets_up", "D3.down", fighter)

    def _change(self, fight: Fight, amount: int, why: str, details: Details) -> None:
        fighter, event = self.fighter, None
        if amount < 0:
            if fight.log is not None:
                event = fight.note("upkeep", why, fighter, **Details(name="") | details | {"count": -amount})
            wound(fight, fighter, -amount, event, False)
        elif amount and (gained := heal(fight, fighter, amount)) and fight.log is not None:
            details |= {"count": gained, "hp_change": gained, "hp": fighter.hp}
            fight.note("upkeep", why, fighter, **Details(name="") | details)
