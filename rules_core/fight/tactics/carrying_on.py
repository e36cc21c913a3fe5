"""What a combatant does with its weapons and its feet when it has no order (rule G5)."""

from collections.abc import Sequence
from functools import lru_cache

from rules_core.fight.distances import against_charging, closes_for_a_full_attack, feet_for, goal_of
from rules_core.fight.orders import Action, Order
from rules_core.fight.passing import feet_of_a_pass
from rules_core.fight.reach import reached_by
from rules_core.fight.state import Battlefield, Fight, Fighter
from rules_core.fight.tactics.avoiding_zones import is_kept_out
from rules_core.fight.tactics.weapons import Armoury, armoury, arms_to_keep_down, best_missile
from rules_core.ground.reach import IN_MELEE


@lru_cache(maxsize=512)
def _order(do: Action, arms: int | None, why: str) -> Order:
    return Order(do, arms=arms, unasked=True, why=f"G5.{why}")


def carry_on(fight: Fight, ground: Battlefield, fighter: Fighter) -> Order:
    """An `attack` with nobody in reach is how it waits, with its weapons ready for whoever comes."""
    if fighter.rank == "front" and len(fighter.profile.entry.arms) == 1:
        return _order("attack", None, "front")
    if fight.risers and (order := _keep_down(fight, fighter)):
        return order
    foes = fighter.side.foes
    goal = None if fighter.rank in IN_MELEE else goal_of(fight, ground, fighter, ())
    opponent = goal or _opponent(fighter)
    if opponent is None:
        # With no foe in sight yet, it judges its weapons against one like itself.
        return _order("attack", armoury(fighter.profile, fighter.profile).at_hand, "waits")
    arms = armoury(fighter.profile, opponent.profile)
    if fighter.rank in IN_MELEE:
        return _in_melee(fight, fighter, arms, foes)
    plan, rear = fighter.marks.plan, fighter.entry.rear
    stands = plan == "stand" or (fighter.side.stands and not plan)
    stays = stands or goal is None or goal.at == fighter.at or not feet_for(fight, fighter, "close")
    presses = plan in ("advance", "pursue")
    if fight.zones and goal and not (stays or presses):
        stays = is_kept_out(fight, ground, fighter, goal)
    if arms.missiles and (stays or not presses):
        reason = "ordered" if plan == "shoot" else "stands" if stays else "rear" if rear else "shoots"
        if stays or rear or plan == "shoot" or arms.prefers_missile:
            missile = best_missile(fight, fighter, arms, foes or [opponent])
            if missile is not None:
                return _order("attack", missile, reason)
    if stays or (rear and not presses and not _rear_must_close(fight, fighter)):
        return _order("attack", arms.at_hand, "waits")
    may_charge = arms.melee is not None and (presses or not (rear or plan == "shoot"))
    if may_charge and goal and fighter.profile.passes and (feet := feet_of_a_pass(fight, fighter)):
        # From too far for a pass, it stops where half of its next move will be left for leaving.
        gap = abs(goal.at - fighter.at)
        return Order(
            "close", arms=arms.melee, move=0 if gap < feet else gap - feet // 2, unasked=True, why="H7.passes"
        )
    may_hurry = may_charge and (fighter.profile.reactions or fighter.profile.extra_move)
    if may_hurry and goal and closes_for_a_full_attack(fight, fighter, abs(goal.at - fighter.at)):
        return _order("close", arms.melee, "closes")
    if may_charge and not against_charging(fight, ground, fighter, goal):
        return _order("charge", arms.melee, "charges")
    return _order("close", arms.at_hand, "rear_closes" if rear and not presses else "closes")


def arms_for(fight: Fight, fighter: Fighter, named: Sequence[Fighter], closing: bool) -> int | None:
    """The weapons for an order that names none: the best that reach those whom it names, or else anybody."""
    opponent = named[0] if named else _opponent(fighter)
    if opponent is None or len(fighter.entry.arms) == 1:
        return None
    arms = armoury(fighter.profile, opponent.profile)
    if closing:
        return arms.melee
    foes = named or fighter.side.foes
    meets = not named or (opponent.at == fighter.at and (opponent.rank != "behind" or fighter.profile.flies))
    if fighter.rank in IN_MELEE and meets:
        return _in_melee(fight, fighter, arms, foes).arms
    missile = best_missile(fight, fighter, arms, foes)
    return arms.missiles[0].arms if missile is None and arms.missiles else missile


def _keep_down(fight: Fight, fighter: Fighter) -> Order | None:
    """Take a torch to a fallen troll (rule D3). It walks over to one only when no foe is left standing."""
    fallen = [f for f in fight.risers if f.hp <= 0 and f.will_rise and f.side.team != fighter.side.team]
    free_to_go = not fighter.side.foes and fighter.marks.plan != "stand"
    for foe in sorted(fallen, key=lambda foe: abs(foe.at - fighter.at)):
        able = arms_to_keep_down(fighter.profile, foe.profile)
        for armed in able:
            shoots_from_the_front = armed.loadout.missile and fighter.rank == "front"
            if reached_by(fight, fighter, armed.loadout.single.attack, [foe]) and not shoots_from_the_front:
                return _order("attack", armed.arms, "keeps_down")
        if able and free_to_go and feet_for(fight, fighter, "close"):
            return _order("close", able[0].arms, "keeps_down")
    return None


def _in_melee(fight: Fight, fighter: Fighter, arms: Armoury, foes: Sequence[Fighter]) -> Order:
    if fighter.rank == "front":
        return _order("attack", arms.at_hand, "front")
    missile = best_missile(fight, fighter, arms, foes) if arms.missiles else None
    if arms.reach is not None and (missile is None or fighter.marks.plan != "shoot"):
        return _order("attack", arms.reach, "reach")
    return _order("attack", arms.at_hand, "waits") if missile is None else _order("attack", missile, "behind")


def _opponent(fighter: Fighter) -> Fighter | None:
    """Whom it weighs its weapons against: its target, or else a foe that it faces, or else any."""
    target, foes = fighter.target, fighter.side.foes
    if target is not None and (target.standing or target.will_rise):
        return target
    for foe in foes if fighter.rank in IN_MELEE else ():
        if foe.at == fighter.at and foe.rank == "front":
            return foe
    return foes[0] if foes else None


def _rear_must_close(fight: Fight, fighter: Fighter) -> bool:
    """The rear close only when an ally is in a melee, or when nobody else can act."""
    team, others_can_act = fighter.side.team, False
    for ally in fight.standing:
        if ally.side.team == team:
            if ally.rank in IN_MELEE:
                return True
            able = not (ally.profile.no_actions or ally.profile.only_on_order or ally.marks.flight)
            others_can_act = others_can_act or (able and not ally.entry.rear)
    return not others_can_act
