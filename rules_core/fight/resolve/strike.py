"""One blow, from its die to its wound."""

from dataclasses import dataclass, replace
from typing import Any

from rules_core.attack.blows import KEPT_HOLD, Blow
from rules_core.attack.d20 import AttackRoll, natural
from rules_core.attack.matchup import DamageRoll, Matchup, matchup_for
from rules_core.attack.rolls import roll_damage, roll_to_hit
from rules_core.attack.routines import hindered
from rules_core.encounter.known.conditions import takes_hold
from rules_core.fight.ammunition import shoot
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Event
from rules_core.fight.reach import penalty_against
from rules_core.fight.resolve import reports
from rules_core.fight.resolve.cleave import follow_through
from rules_core.fight.resolve.conditions import end_on
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.resolve.holds import cut_at_the_gullet
from rules_core.fight.resolve.targets import take_aim
from rules_core.fight.resolve.touch import deliver_touch
from rules_core.fight.resolve.wards import after_a_roll, soak_a_hit
from rules_core.fight.resolve.wounds import burn, wound
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.fight.steps import Step


@dataclass(slots=True, eq=False)
class BlowStep(Step[Any]):
    """The first blow of an act. Its target is whoever the attacker is aiming at when it asks."""

    act: Act
    blow: Blow

    @property
    def roller(self) -> Fighter:
        return self.act.fighter

    @property
    def target(self) -> Fighter:
        target = self.act.fighter.target
        assert target is not None
        return target

    def take_aim(self, fight: Fight, by_hand: bool) -> bool:
        """Choose the blow's target. Returns False, and gives up the blow, if there is none."""
        return take_aim(fight, self.act, self.blow)


Rolled = tuple[Fighter, Matchup, AttackRoll | None, DamageRoll | None]


class Strike(BlowStep):
    """A blow with a d20 of its own."""

    __slots__ = ()

    def ask(self, fight: Fight, dice: DiceSource) -> Rolled:
        fighter = self.act.fighter
        target = fighter.target
        assert target is not None
        blow = self.blow
        if fight.ground is not None and blow.attack.missile:
            blow = hindered(blow, penalty_against(fight, fighter, target, blow.attack))
        matchup = matchup_for(fighter.profile, blow, target.profile)
        roll = roll_to_hit(matchup, dice)
        return target, matchup, roll, roll_damage(matchup, roll[0], dice) if roll[0] else None

    def apply(self, fight: Fight, result: Rolled) -> None:
        act = self.act
        act.blows = act.blows[1:]
        act.struck = True
        event = None if fight.log is None else reports.note_strike(fight, act, *result)
        target, matchup, roll, damage = result
        if damage is not None:
            land(fight, act, target, matchup, roll, damage, event)
        if matchup.cleaves:
            follow_through(fight, act, target, matchup, hit=damage is not None)
        if matchup.uses_up:
            if matchup.firsts:
                use_up_firsts(act.fighter, matchup, hit=damage is not None)
            if roll:
                after_a_roll(fight, act.fighter, target, matchup, roll, event and event["id"])
            if damage is not None and target.profile.has_a_pool:
                soak_a_hit(fight, target, matchup, damage, event and event["id"])
            # A hit with no roll of its own was paid for with the single roll.
            if roll and self.blow.attack.ammunition:
                shoot(fight, act.fighter, [self.blow])
        if act.fighter.conditions:
            end_on(fight, act.fighter, "attack", event and event["id"])
            if roll:
                end_on(fight, act.fighter, "attack_roll", event and event["id"])


class StrikeByVerdict(BlowStep):
    """A character with no attack listed strikes only if a person is there to say how it went."""

    __slots__ = ()

    def take_aim(self, fight: Fight, by_hand: bool) -> bool:
        return not by_hand or super().take_aim(fight, by_hand)

    def ask(self, fight: Fight, dice: DiceSource) -> Rolled | None:
        return Strike(self.act, self.blow).ask(fight, dice) if dice.by_hand else None

    def apply(self, fight: Fight, result: Rolled | None) -> None:
        if result is None:
            self.act.blows = ()
            fight.note("no_attack", "referee.no_attack", self.roller)
        else:
            Strike(self.act, self.blow).apply(fight, result)


class Land(Strike):
    """A hit that the single roll has already scored."""

    __slots__ = ()

    def ask(self, fight: Fight, dice: DiceSource) -> Rolled:
        blow, fighter = self.blow, self.act.fighter
        target = fighter.target
        assert target is not None
        matchup = matchup_for(fighter.profile, blow, target.profile)
        return target, matchup, None, roll_damage(matchup, blow.critical, dice)


class Glance(BlowStep):
    """A glancing blow, which has no dice and does not count as a hit (rule U3)."""

    __slots__ = ()

    def ask(self, fight: Fight, dice: DiceSource) -> Matchup:
        return matchup_for(self.act.fighter.profile, self.blow, self.target.profile)

    def apply(self, fight: Fight, result: Matchup) -> None:
        act, target, damage = self.act, self.target, result.glancing_damage
        act.blows = act.blows[1:]
        event = None if fight.log is None else reports.note_glance(fight, act, target, result)
        if result.burns:
            burn(fight, target, result.burning(damage, ()), event)
        wound(fight, target, damage, event, False, act.together, act.fighter)
        if target.profile.has_a_pool and result.dice:
            least = max(1, result.dice.minimum + result.damage_modifier) // 2
            soak_a_hit(
                fight, target, result, (damage, (), least, 1, [0] * len(result.extras)), event and event["id"]
            )


def land(
    fight: Fight,
    act: Act,
    target: Fighter,
    matchup: Matchup,
    roll: AttackRoll | None,
    damage: DamageRoll,
    event: Event | None,
) -> None:
    """The wound, and all else that comes with a hit."""
    fighter = act.fighter
    if fighter.conditions:
        deliver_touch(fight, fighter, matchup.blow, target, event and event["id"])
        cut_at_the_gullet(fight, fighter, target, damage[0], event and event["id"])
    if matchup.burns:
        burn(fight, target, matchup.burning(damage[0], damage[4]), event)
    wound(fight, target, damage[0], event, True, act.together, fighter)
    attack = matchup.blow.attack
    if attack.holds and matchup.delivers(damage[0]):
        fighter.mark(holding=target.id)
    if attack.leads_on and matchup.delivers(damage[0]):
        die = natural(roll[1]) if roll else fighter.turn.natural_roll
        if attack.needs_roll == 1 or die >= attack.needs_roll:
            deliver_rider(fight, act, matchup.blow, target, event and event["id"])


def use_up_firsts(fighter: Fighter, matchup: Matchup, hit: bool) -> None:
    """A smite's first hit, and the first attack on a blurred foe, do not come again."""
    used = [name for name, first in matchup.firsts.items() if hit or first == "attack"]
    fighter.change(past_first=tuple(sorted({*fighter.profile.past_first, *used})))


def deliver_rider(fight: Fight, act: Act, blow: Blow, target: Fighter, because: int | None) -> None:
    """Queue a hit's effects (rule E1). A rend or a hug comes once, with the last hit that it needs."""
    fighter, attack, riders = act.fighter, blow.attack, blow.attack.on_hit
    if KEPT_HOLD in blow.why:
        riders = tuple(each for each in riders if not takes_hold(each, fight.rules.game))
    if attack.needs_hits > 1:
        fighter.turn.hits += ((attack.name, target.id),)
        if fighter.turn.hits.count((attack.name, target.id)) != attack.needs_hits:
            return
    if not attack.on_hit and target.standing:
        act.blows = (*(replace(rake, aim=act.aim) for rake in fighter.loadout.rake), *act.blows)
    why = (
        "E1.needs_hits" if attack.needs_hits > 1 else "E1.needs_roll" if attack.needs_roll > 1 else "E1.rider"
    )
    affect(fight, riders, [target], Origin(fighter, attack.name, why, because))
