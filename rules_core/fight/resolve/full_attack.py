"""The single roll as a step, and handing its hits to the slots in which they land."""

from dataclasses import replace
from functools import lru_cache

from rules_core.attack.blows import LANDED, POOLED, Routine
from rules_core.attack.d20 import AttackRoll, natural
from rules_core.attack.full_attack import Adjustments, FullAttack, Hits, full_attack_for, roll_full_attack
from rules_core.attack.single_roll import move_penalty
from rules_core.fight.ammunition import shoot, within_ammunition
from rules_core.fight.dice import DiceSource
from rules_core.fight.orders import reroll_sign
from rules_core.fight.reach import penalty_against
from rules_core.fight.resolve import reports
from rules_core.fight.resolve.conditions import end_on
from rules_core.fight.resolve.strike import BlowStep, use_up_firsts
from rules_core.fight.resolve.targets import take_aim
from rules_core.fight.resolve.wards import after_a_roll
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.ground.reach import Penalty

_PLAIN = Adjustments()


def named_targets(fight: Fight, fighter: Fighter, target: Fighter) -> list[Fighter]:
    """The attacker's target, and the standing foes that its order also names (rule U5)."""
    named = (fight.fighters[id] for id in fighter.turn.order.targets) if fighter.turn.order else ()
    return list(dict.fromkeys([target, *(foe for foe in named if foe.standing and foe is not fighter)]))


def prepare(fight: Fight, fighter: Fighter, owed: Routine, target: Fighter) -> FullAttack:
    order, weapon = fighter.turn.order, owed[0].attack
    if order is None:
        shoots = weapon.missile and fight.ground is not None
        adjustments = _unordered(penalty_against(fight, fighter, target, weapon)) if shoots else _PLAIN
        return full_attack_for(fighter.profile, owed, (target.profile,), adjustments)
    named = named_targets(fight, fighter, target)
    adjustments = Adjustments(
        reroll_sign(order.reroll),
        reroll_sign(order.reroll_all),
        move_penalty(order.move, order.acrobatics, fighter.entry.spring_attack),
        min([penalty_against(fight, fighter, foe, weapon) for foe in named], key=sum),
    )
    return full_attack_for(fighter.profile, owed, tuple([foe.profile for foe in named]), adjustments)


@lru_cache(maxsize=64)
def _unordered(penalty: Penalty) -> Adjustments:
    return Adjustments(ground=penalty)


class SingleRoll(BlowStep):
    __slots__ = ()

    def take_aim(self, fight: Fight, by_hand: bool) -> bool:
        act, blow = self.act, self.blow
        # The roll is against the first target named, even if a stun has taken the first blow.
        if take_aim(fight, act, replace(blow, aim=0) if blow.aim and act.aim != blow.aim else blow):
            act.aim = blow.aim
            return True
        act.blows = tuple(other for other in act.blows if other.kind != POOLED)
        return False

    def ask(self, fight: Fight, dice: DiceSource) -> tuple[FullAttack, Hits, AttackRoll]:
        fighter = self.act.fighter
        owed: Routine = ()
        for act in fighter.turn.acts:
            if not act.void:
                owed += _pooled(act.blows)
        if fighter.profile.loadout.counts_ammunition:
            owed = within_ammunition(fighter, owed)
        attack = prepare(fight, fighter, owed, self.target)
        return attack, *roll_full_attack(attack, dice)

    def apply(self, fight: Fight, result: tuple[FullAttack, Hits, AttackRoll]) -> None:
        attack, hits, roll = result
        act, turn = self.act, self.act.fighter.turn
        act.struck = True
        if fight.log is not None:
            targets = named_targets(fight, act.fighter, self.target)[: None if attack.most > 1 else 1]
            reports.note_single_roll(fight, act, targets, attack, sum(map(len, hits)), roll)
        act.aim, turn.rolled_against = 0, attack.ac - attack.adjustments.ground.total
        if attack.minds_the_die:
            turn.natural_roll = natural(roll[1])
        counted = act.fighter.profile.loadout.counts_ammunition
        shots = [b for each in turn.acts if not each.void for b in _pooled(each.blows)] if counted else ()
        _hand_out(act, hits)
        if shots:
            shoot(fight, act.fighter, within_ammunition(act.fighter, shots))
        if attack.uses_up:
            use_up_firsts(act.fighter, attack, hit=False)
            after_a_roll(fight, act.fighter, self.target, attack, roll, None)
        if act.fighter.conditions:
            end_on(fight, act.fighter, "attack_roll", None)
            if not lands_a_blow(hits):
                end_on(fight, act.fighter, "attack", None)


@lru_cache(maxsize=4096)
def _pooled(blows: Routine) -> Routine:
    return tuple(blow for blow in blows if blow.kind == POOLED)


def lands_a_blow(hits: Hits) -> bool:
    """Whether a hit lands. A condition that attacking ends still counts for that hit's damage."""
    return bool(hits) and hits[0][0].kind == LANDED


def _hand_out(rolled_in: Act, hits: Hits) -> None:
    """U14: each hit lands in its routine's own slot. A later routine that scored none is no longer owed."""
    landed = sum(hits, ())
    for act in reversed(rolled_in.fighter.turn.acts):
        pooled = _pooled(act.blows)
        if act is rolled_in:
            mine = landed
        elif pooled and not act.void:
            mine, landed = _parted(landed, pooled)
        else:
            continue
        act.blows = mine if pooled == act.blows else (*mine, *(b for b in act.blows if b.kind != POOLED))
        act.void = not act.blows and act is not rolled_in


@lru_cache(maxsize=4096)
def _parted(landed: Routine, owed: Routine) -> tuple[Routine, Routine]:
    """The landed blows that belong to the routines of `owed`, and the rest."""
    routines = {blow.routine for blow in owed}
    mine = tuple(blow for blow in landed if blow.routine in routines)
    return mine, tuple(blow for blow in landed if blow not in mine)
