"""One blow, from its die to its wound."""

from dataclasses import dataclass, replace
from typing import Any

from rules_core.attack.blows import KEPT_HOLD, Blow
from rules_core.attack.d20 import AttackRoll, natural
from rules_core.attack.matchup import DamageRoll, Matchup, matchup_for
from rules_core.attack.rolls import roll_damage, roll_to_hit
from rules_core.attack.routines import hindered
from rules_core.encounter.kinds import HitKind
from rules_core.encounter.known.conditions import takes_hold
from rules_core.fight.ammunition import shoot
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Event
from rules_core.fight.provoking import expose_to_effects, provoke
from rules_core.fight.reach import penalty_against
from rules_core.fight.resolve import reports
from rules_core.fight.resolve.catching import Catch, note_catch, try_to_catch
from rules_core.fight.resolve.cleave import follow_through
from rules_core.fight.resolve.conditions import end_from, end_on
from rules_core.fight.resolve.effects.giving import affect
from rules_core.fight.resolve.effects.step import Origin
from rules_core.fight.resolve.holds import cut_at_the_gullet
from rules_core.fight.resolve.reactions import provoke_by_a_hit
from rules_core.fight.resolve.swarming import spread
from rules_core.fight.resolve.targets import take_aim
from rules_core.fight.resolve.touch import deliver_touch
from rules_core.fight.resolve.wards import after_a_roll, soak_a_hit
from rules_core.fight.resolve.wounds import bruise, burn, wound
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


Rolled = tuple[Fighter, Matchup, AttackRoll | None, DamageRoll | None, Catch | None]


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
        if roll[0] and matchup.catchable:
            return target, matchup, roll, *_unless_caught(fight, dice, target, matchup, roll[0])
        return target, matchup, roll, roll_damage(matchup, roll[0], dice) if roll[0] else None, None

    def apply(self, fight: Fight, result: Rolled) -> None:
        act = self.act
        act.blows = act.blows[1:]
        act.struck = True
        target, matchup, roll, damage, catch = result
        event = None if fight.log is None else reports.note_strike(fight, act, target, matchup, roll, damage)
        if damage is not None and matchup.only_wounds:
            wound(fight, target, damage[0], event, True, act.together, act.fighter)
        elif damage is not None:
            land(fight, act, target, matchup, roll, damage, event)
        if matchup.cleaves:
            follow_through(fight, act, target, matchup, hit=damage is not None)
        if matchup.uses_up:
            if catch is not None:
                note_catch(fight, target, catch, event and event["id"])
            if matchup.alarms:
                provoke(fight, act.fighter, "charges", target, event and event["id"])
            if matchup.spreads:
                spread(fight, act, target, self.blow)
            if matchup.firsts:
                use_up_firsts(act.fighter, matchup, hit=damage is not None)
            if roll:
                after_a_roll(fight, act.fighter, target, matchup, roll, event and event["id"])
            if damage is not None and target.profile.has_a_pool:
                soak_a_hit(fight, target, matchup, damage, event and event["id"])
            # A hit with no roll of its own was paid for with the single roll.
            if roll and self.blow.attack.ammunition:
                shoot(fight, act.fighter, [self.blow])
        if fight.holds:
            for victim in fight.affected:
                end_from(fight, victim, act.fighter, "source_attacks", event and event["id"])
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
        if matchup.catchable:
            return target, matchup, None, *_unless_caught(fight, dice, target, matchup, blow.critical)
        return target, matchup, None, roll_damage(matchup, blow.critical, dice), None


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
        if result.nonlethal:
            bruise(target, damage, event)
        wound(fight, target, damage, event, False, act.together, act.fighter)
        if target.profile.has_a_pool and result.dice:
            least = max(1, result.dice.minimum + result.damage_modifier) // 2
            soak_a_hit(
                fight, target, result, (damage, (), least, 1, [0] * len(result.extras)), event and event["id"]
            )


def _unless_caught(
    fight: Fight, dice: DiceSource, target: Fighter, matchup: Matchup, multiplier: int
) -> tuple[DamageRoll, Catch | None]:
    catch = try_to_catch(fight, dice, target, matchup)
    if catch and catch.succeeds:
        return (0, (), 0, 1, [0] * len(matchup.extras)), catch
    return roll_damage(matchup, multiplier, dice), catch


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
        end_from(fight, fighter, target, "hits_source", event and event["id"])
    if matchup.burns:
        burn(fight, target, matchup.burning(damage[0], damage[4]), event)
    if target.profile.reactions:
        provoke_by_a_hit(
            fight, fighter, target, matchup, damage, _is_critical(matchup, roll), event and event["id"]
        )
    if matchup.nonlethal:
        bruise(target, matchup.weapons_part(damage[0], damage[4]), event)
    wound(fight, target, damage[0], event, True, act.together, fighter)
    attack = matchup.blow.attack
    if attack.holds and matchup.delivers(damage[0]):
        fighter.mark(holding=target.id)
    if attack.leads_on and matchup.delivers(damage[0]):
        die = natural(roll[1]) if roll else fighter.turn.natural_roll
        if attack.needs_roll == 1 or die >= attack.needs_roll:
            deliver_rider(fight, act, matchup, roll, target, event and event["id"])


def _is_critical(matchup: Matchup, roll: AttackRoll | None) -> bool:
    return (roll[0] if roll else matchup.blow.critical) > 1


def use_up_firsts(fighter: Fighter, matchup: Matchup, hit: bool) -> None:
    """A smite's first hit, and the first attack on a blurred foe, do not come again."""
    used = [name for name, first in matchup.firsts.items() if hit or first == "attack"]
    fighter.change(past_first=tuple(sorted({*fighter.profile.past_first, *used})))


def deliver_rider(
    fight: Fight, act: Act, matchup: Matchup, roll: AttackRoll | None, target: Fighter, because: int | None
) -> None:
    """Queue a hit's effects (rule E1). A rend or a hug comes once, with the last hit that it needs."""
    fighter, blow, attack = act.fighter, matchup.blow, matchup.blow.attack
    riders = attack.on_hit
    if attack.needs_hits > 1 or attack.special_hits:
        fighter.turn.hits += ((attack.name, target.id),)
        hits = fighter.turn.hits.count((attack.name, target.id))
        if attack.needs_hits not in (1, hits):
            return
        kinds: dict[HitKind, bool] = {
            "critical": _is_critical(matchup, roll),
            "second_hit": hits == 2,
            "charge": act.kind == "charge",
        }
        riders = attack.riders(matchup.hit_kinds.union(kind for kind, holds in kinds.items() if holds))
    if KEPT_HOLD in blow.why:
        riders = tuple(each for each in riders if not takes_hold(each, fight.rules.game))
    if target.profile.reactions:
        expose_to_effects(fight, target, fighter, because, riders, is_magic=True)
    if not attack.on_hit and target.standing:
        act.blows = (*(replace(rake, aim=act.aim) for rake in fighter.loadout.rake), *act.blows)
    why = (
        "E1.needs_hits" if attack.needs_hits > 1 else "E1.needs_roll" if attack.needs_roll > 1 else "E1.rider"
    )
    affect(fight, riders, [target], Origin(fighter, attack.name, why, because))
