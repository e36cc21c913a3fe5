"""A move, as a step: closing, charging, withdrawing and fleeing (rule G4)."""

from collections.abc import Callable
from dataclasses import dataclass

from rules_core.attack.blows import POOLED, POWER, SPELL
from rules_core.attack.profile import changed
from rules_core.attack.routines import with_bonus
from rules_core.encounter.limits import FEET
from rules_core.fight.dice import DiceSource
from rules_core.fight.distances import (
    closes_for_a_full_attack,
    feet_for,
    furthest,
    goal_of,
    nearest_foe,
    way_back,
)
from rules_core.fight.events import ActKind, Details
from rules_core.fight.hurrying import burst_for, use_burst
from rules_core.fight.orders import CARRY_ON
from rules_core.fight.passing import feet_left, is_let_by
from rules_core.fight.ranks import settle_ranks
from rules_core.fight.resolve.falling import Settle
from rules_core.fight.resolve.grapple import ESCAPE
from rules_core.fight.resolve.targets import choose_target, has_anybody_to_strike, obstacle
from rules_core.fight.roster import move_to
from rules_core.fight.round.declare import cannot_act, hindrance
from rules_core.fight.round.replan import grant_attack, send_away, strike_at_once
from rules_core.fight.state import Act, Battlefield, Fight, Fighter
from rules_core.fight.steps import Step
from rules_core.fight.tactics.weapons import armoury
from rules_core.ground.pace import PARTING_BONUS, Movement
from rules_core.ground.reach import IN_MELEE

_MOBILITY = 4
"""The feat's dodge bonus, which is taken off the parting attack (rule H7)."""
_PARTING = "parting attack"


@dataclass(slots=True, eq=False)
class Move(Step[Act | None]):
    """The move that begins an act. It looks the act up, since the referee may have changed the order."""

    mover: Fighter

    @property
    def roller(self) -> Fighter:
        return self.mover

    def act(self, fight: Fight) -> Act | None:
        acts = self.mover.turn.acts if self.mover.standing else ()
        return next((act for act in acts if act.move and not act.void and act in fight.acting), None)

    def ask(self, fight: Fight, dice: DiceSource) -> Act | None:
        act = self.act(fight)
        if act is not None and (movement := offered_move(fight, act)):
            dice.choose("move", (movement,))
        return act

    def apply(self, fight: Fight, result: Act | None) -> None:
        if result is None or result.move is None:
            return
        act, mover, movement = result, self.mover, result.move
        act.move = None
        if movement == "flee" and (fight.ground is None or _has_got_away(mover)):
            send_away(fight, [mover], "fled", "G4.fled")
            fight.unsettled.append(Settle(mover))
        elif fight.ground is None or movement == "wait" or cannot_act(mover):
            return
        elif hindrance(fight, mover, fight.round, mover.turn.stun) == "stunned":
            act.blows = ()
            fight.note("stunned_still", "G4.stunned", mover, because=fight.latest("stun", mover))
        elif not any(condition.numbers.rising for condition in mover.profile.conditions):
            # One who is on the floor spends its move getting up.
            _MOVES[movement](fight, fight.ground, act, movement)


def offered_move(fight: Fight, act: Act) -> Movement | None:
    """What a person is asked before the act goes on: to make a move of its own choosing, or to wait (G5)."""
    mover, order = act.fighter, act.fighter.turn.order
    if act.move == "wait":
        return "wait" if finds_nobody(fight, act) else None
    if act.move in ("flee", "pass_on") or not (order is None or order.unasked):
        return None
    if mover.rank in IN_MELEE and act.move != "withdraw":
        # The foe has come to it since it chose, so its next card is its attack, if it has one.
        return None if has_anybody_to_strike(fight, mover, mover.loadout.single) else "wait"
    return act.move


def finds_nobody(fight: Fight, act: Act) -> bool:
    """Whether it has an attack in hand, and nobody whom that can reach."""
    fighter = act.fighter
    if not act.blows or act.blows[0].kind in (SPELL, POWER) or act.aim >= 0:
        return False
    if act.blows[0].special == ESCAPE:
        return False
    if fighter.insists and fighter.target and (fighter.target.standing or fighter.target.will_rise):
        return False
    return not has_anybody_to_strike(fight, fighter, act.blows[0])


def _has_got_away(fleer: Fighter) -> bool:
    """One who fled last round is gone, unless a pursuer has caught up with it."""
    pursuers = (foe for foe in fleer.side.foes if foe.at == fleer.at and foe.marks.plan == "pursue")
    return fleer.marks.flight == "fleeing" and not (fleer.rank in IN_MELEE and any(pursuers))


def _advance(fight: Fight, ground: Battlefield, act: Act, movement: Movement) -> None:
    mover = act.fighter
    if movement == "charge":
        mover.mark(charged_in=fight.round)
    if mover.rank in IN_MELEE:
        # The foe has come to it since the order was given. A charge stands, and closing is an attack.
        if movement == "close" and mover.profile.passes != "flyby":
            act.blows, mover.turn.doing = mover.loadout.primary, "attack"
    elif goal := goal_of(fight, ground, mover, (mover.turn.order or CARRY_ON).targets):
        feet = feet_for(fight, mover, movement)
        if movement == "close" and mover.turn.order and mover.turn.order.move:
            feet = min(feet, mover.turn.order.move)
        at = furthest(ground, mover, goal.at, feet)
        if movement == "close":
            _close_on(fight, ground, act, at, arrives=at == goal.at)
        else:
            _go(fight, ground, mover, at, movement)
    if movement == "charge" and act.blows:
        _meet_the_charge(fight, act)


def _close_on(fight: Fight, ground: Battlefield, act: Act, at: int, arrives: bool) -> None:
    mover, feet = act.fighter, abs(at - act.fighter.at)
    strikes = feet <= feet_for(fight, mover, "step", hurries=arrives)
    in_full = arrives and bool(act.blows) and closes_for_a_full_attack(fight, mover, feet)
    if mover.profile.reactions and (burst := burst_for(fight, mover, "close")):
        # `_go` uses the burst for a move that is too long without it.
        needed = in_full or (strikes and feet > feet_for(fight, mover, "step", hurries=False))
        if needed and feet <= feet_for(fight, mover, "close", hurries=False):
            use_burst(fight, mover, burst)
    if mover.profile.passes:
        mover.turn.moved, in_full = feet, False
    _go(fight, ground, mover, at, "close")
    if fight.rules.game == "old_school" and mover.rank in IN_MELEE and not (mover.turn.moved and act.blows):
        ground.no_room.add(mover.id)
    elif in_full:
        act.blows = mover.loadout.free if mover.loadout.primary[0].kind == POOLED else mover.loadout.primary
    elif not strikes:
        act.blows = ()


def _meet_the_charge(fight: Fight, charge: Act) -> None:
    """One who is set to receive it strikes just before the charger does (rule M10)."""
    charger = charge.fighter
    target = choose_target(fight, charger, charge.blows[0])
    if target is None:
        return
    charge.aim = charge.blows[0].aim
    ready = target.turn.doing == "receive" and not target.turn.attacked and not cannot_act(target)
    if ready and not obstacle(fight, target, charger, target.loadout.single):
        strike_at_once(fight, target, charger).charger = charger.id


def _withdraw(fight: Fight, ground: Battlefield, act: Act, movement: Movement) -> None:
    mover, order = act.fighter, act.fighter.turn.order or CARRY_ON
    if order.unasked and order.move:
        # It is leaving a zone, for which falling back behind an ally would not do.
        _go_back(fight, ground, mover, movement, order.move)
        return
    allies = ground.places[mover.at][mover.side.team] if mover.rank in IN_MELEE else ()
    for ally in allies:
        screens = not (ally.profile.helpless or ally.wheeling or ally.id in ground.falling_back)
        if screens and ally is not mover:
            ground.falling_back.add(mover.id)
            ground.disturbed.add(mover.at)
            fight.note("move", "G4.withdraw", mover, movement="behind")
            settle_ranks(fight, ground)
            return
    _go_back(fight, ground, mover, movement)


def _flee(fight: Fight, ground: Battlefield, act: Act, movement: Movement) -> None:
    """The parting attacks come one at a time, so that none is spent on one who has already fallen."""
    mover = act.fighter
    if mover.rank == "front" and _parting_attack(fight, ground, mover):
        act.move = movement
        mover.mark(flight="routed")
    else:
        mover.mark(flight="fleeing")
        _go_back(fight, ground, mover, movement)


def _pass_on(fight: Fight, ground: Battlefield, act: Act, movement: Movement) -> None:
    """It means to come again, so contact is not broken."""
    mover = act.fighter
    if not (feet := feet_left(fight, mover)):
        return
    if mover.rank == "front" and _parting_attack(fight, ground, mover, in_passing=True):
        act.move = movement
    else:
        _go(fight, ground, mover, furthest(ground, mover, way_back(fight, mover) * FEET, feet), movement)


def _parting_attack(fight: Fight, ground: Battlefield, fleer: Fighter, in_passing: bool = False) -> bool:
    """Give the next foe who is owed one its parting attack. False if there is none left."""
    for foe in fleer.side.foes:
        if foe.at != fleer.at or foe.rank != "front" or foe.marks.flight or foe.profile.room:
            continue
        if foe.id in ground.parted and not _has_reflexes_left(fight, foe, fleer):
            continue
        if in_passing and is_let_by(fleer, foe):
            continue
        arms = armoury(foe.profile, fleer.profile).melee
        stun = max(foe.turn.stun, foe.stun_next)
        if arms is None or foe.profile.only_on_order or hindrance(fight, foe, fight.round, stun):
            continue
        loadout = changed(foe.profile, arms=arms).loadout
        if obstacle(fight, foe, fleer, loadout.single):
            continue
        ground.parted.add(foe.id)
        foe.turn.hits += ((_PARTING, fleer.id),)
        old_school = fight.rules.game == "old_school"
        kind: ActKind = "free" if old_school else "opportunity"
        blows = loadout.free if old_school else (loadout.single,)
        if old_school and not in_passing:
            blows = with_bonus(blows, "parting", PARTING_BONUS)
        if "mobility" in fleer.entry.traits and not fleer.profile.flat_footed:
            blows = with_bonus(blows, "mobility", -_MOBILITY)
        grant_attack(fight, foe, fleer, kind, blows, "H7.leaving" if in_passing else "G4.parting")
        return True
    return False


def _has_reflexes_left(fight: Fight, foe: Fighter, fleer: Fighter) -> bool:
    """Combat Reflexes gives as many more as its Dexterity bonus, each at another who flees (rule H7)."""
    if fight.rules.game != "pathfinder" or "combat_reflexes" not in foe.entry.traits:
        return False
    struck = [id for name, id in foe.turn.hits if name == _PARTING]
    return fleer.id not in struck and len(struck) <= (foe.entry.dex or 10) // 2 - 5


def _go_back(fight: Fight, ground: Battlefield, mover: Fighter, movement: Movement, most: int = FEET) -> None:
    ground.broken_off |= mover.rank in IN_MELEE
    goal, feet = way_back(fight, mover) * FEET, min(most, feet_for(fight, mover, movement))
    _go(fight, ground, mover, furthest(ground, mover, goal, feet), movement)


def _go(fight: Fight, ground: Battlefield, mover: Fighter, at: int, movement: Movement) -> None:
    feet = abs(at - mover.at)
    if not feet:
        return
    burst = burst_for(fight, mover, movement) if mover.profile.reactions and movement != "pass_on" else None
    if burst and feet > feet_for(fight, mover, movement, hurries=False):
        use_burst(fight, mover, burst)
    for zone in ground.zones_between(mover.at, at) if ground.zones else ():
        zone.due += (mover.id,)
    move_to(ground, mover, at)
    ground.moved_in = fight.round
    if fight.log is not None:
        order, foe = mover.turn.order or CARRY_ON, nearest_foe(ground, mover, pursues=True)
        details = Details(movement=movement, feet=feet, at=at, gap=abs(foe.at - at) if foe else 0)
        rule = f"G4.{movement}" if movement == "step" else f"G4.{movement}_{fight.rules.game}"
        if movement == "pass_on":
            order, rule = CARRY_ON, f"H7.{mover.profile.passes}"
        fight.note("move", (order.why, rule) if order.why else rule, mover, **details)
    settle_ranks(fight, ground)


_MOVES: dict[Movement, Callable[[Fight, Battlefield, Act, Movement], None]] = {
    "close": _advance,
    "charge": _advance,
    "step": _advance,
    "withdraw": _withdraw,
    "flee": _flee,
    "pass_on": _pass_on,
}
