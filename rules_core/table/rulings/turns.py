"""Orders, targets, and rulings on who acts when."""

from dataclasses import replace
from typing import Literal

from rules_core.attack.blows import POOLED, ROLLED, Blow
from rules_core.encounter.dice import Dice
from rules_core.errors import InputError
from rules_core.fight.dice import roll
from rules_core.fight.orders import CARRY_ON, Order, read_order
from rules_core.fight.resolve.targets import aims_by_routine, obstacle
from rules_core.fight.roster import set_target
from rules_core.fight.round.agenda import running_order, still_in
from rules_core.fight.round.closing import break_contact
from rules_core.fight.round.declare import special
from rules_core.fight.round.objections import allowed
from rules_core.fight.round.replan import (
    acts_to_come,
    cut_in,
    forfeit,
    grant_attack,
    has_acted,
    rank_again,
    replan,
    strike_at_once,
    unschedule,
)
from rules_core.fight.state import GRANTED, Fight, Fighter
from rules_core.ground.pace import speed
from rules_core.order.initiative import NUDGE
from rules_core.table.command import Command, note_ruling

_GRANTS: tuple[Literal["immediate", "free", "opportunity"], ...] = ("immediate", "free", "opportunity")


def change_target(fight: Fight, command: Command) -> None:
    """The target is remembered. One out of reach, or an ally, is the referee's affair."""
    target = command.who("target")
    for fighter in command.many():
        _not_itself(fighter, target)
        act = next((act for act in fight.acting[:1] if act.fighter is fighter and act.blows), None)
        blow = act.blows[0] if act else fighter.loadout.single
        against_rules = (
            "ally" if target.side.team == fighter.side.team else obstacle(fight, fighter, target, blow)
        )
        set_target(fighter, target)
        fighter.insists = bool(against_rules) or target.profile.helpless or target.will_rise
        if against_rules:
            fight.note("ruling", f"order.{against_rules}", fighter, target, what="insists")
        if fighter.turn.order is not None and fighter.turn.doing != "whirlwind":
            fighter.turn.order = replace(fighter.turn.order, targets=_renamed(fight, fighter, target))
        if act:
            act.aim = blow.aim


def _blows_to_come(fight: Fight, fighter: Fighter) -> list[Blow]:
    return [blow for act in acts_to_come(fight, fighter) if act.kind not in GRANTED for blow in act.blows]


def _place_among_targets(fighter: Fighter, order: Order, blow: Blow) -> int:
    return blow.routine if blow.kind == ROLLED and aims_by_routine(fighter, order) else blow.aim


def targets_to_come(fight: Fight, fighter: Fighter) -> list[Fighter]:
    """Whom its order names for the blows after the next."""
    order = fighter.turn.order
    if order is None or not order.targets:
        return []
    places = (_place_among_targets(fighter, order, blow) for blow in _blows_to_come(fight, fighter)[1:])
    named = (fight.fighters[order.targets[min(place, len(order.targets) - 1)]] for place in places)
    return [each for each in dict.fromkeys(named) if each.standing]


def _renamed(fight: Fight, fighter: Fighter, target: Fighter) -> tuple[int, ...]:
    """Of several named targets only the next blow's is changed. If the new one was to come, they swap."""
    order, blows = fighter.turn.order or CARRY_ON, _blows_to_come(fight, fighter)
    if not blows or len(set(order.targets)) < 2:
        return ()
    at = 0 if blows[0].kind == POOLED else _place_among_targets(fighter, order, blows[0])
    named = list(order.targets)
    if at >= len(named) - 1:
        return ()
    if target.id in named[at:]:
        named[named.index(target.id, at)] = named[at]
    named[at] = target.id
    return tuple(named)


def _not_itself(fighter: Fighter, target: Fighter) -> None:
    if fighter is target:
        raise InputError("why.order.itself", ("target",), actor=fighter.name)


def give_order(fight: Fight, command: Command) -> None:
    """For what is left of this round; or for the next, if `next` is set or it is too late for this one."""
    for fighter in command.many():
        order = read_order(command.data.get("order") or {}, fighter.entry, command.find_id, ("order",))
        this_round = (
            fight.stage == "beats" and fighter.standing and not command.flag("next") and not order.apart
        )
        if this_round and not has_acted(fight, fighter):
            replan(fight, fighter, order)
        elif not (this_round and _change_the_rest(fight, fighter, order)):
            _order_ahead(fight, fighter, order)


def _order_ahead(fight: Fight, fighter: Fighter, order: Order) -> None:
    number = fight.round + 1
    fight.orders.setdefault(number, {})[fighter.id] = order
    objections = allowed(fight, fighter, order, number)[1]
    fight.note(
        "ruling",
        (*objections, "referee.order"),
        fighter,
        what="order",
        do=order.do,
        count=number,
        speed=speed(fighter.entry, fight.encounter),
    )


def _change_the_rest(fight: Fight, fighter: Fighter, order: Order) -> bool:
    """One who has begun can still hold back, aim elsewhere, or make a special attack of an iterative (M9)."""
    act = next((act for act in acts_to_come(fight, fighter) if act.blows), None)
    if act is None or order.do not in ("hold", "special", "attack"):
        return False
    if order.do == "hold":
        forfeit(fight, fighter)
        fight.note("ruling", "referee.order", fighter, what="stops")
        return True
    if order.special or order.do == "special":
        act.blows = (special(act.blows[0], order.special or "special", "M9.special"), *act.blows[1:])
    if order.targets:
        fighter.turn.order, act.aim = replace(fighter.turn.order or CARRY_ON, targets=order.targets), -1
    return bool(order.special or order.targets or order.do == "special")


def bring_up(fight: Fight, command: Command) -> None:
    """Let a combatant act now. Among allies who are all up, that is no ruling (I6)."""
    fighter = command.who()
    if fight.stage != "beats" or not fighter.standing:
        fight.note("refused", "order.not_now", fighter)
        return
    if fighter.initiative.waiting:
        _stop_waiting(fight, fighter)
        return
    acts = acts_to_come(fight, fighter)
    if not acts:
        note_ruling(fight, "extra_turn", fighter)
        replan(fight, fighter, None, at_once=True)
        return
    act = acts[0]
    if act.together and act in fight.acting and fight.acting[0].together:
        fight.acting.insert(0, fight.acting.pop(fight.acting.index(act)))
        return
    waiting = still_in(running_order(fight))
    passed = waiting[: waiting.index(act)]
    if any(other.team != act.team or other.when[0] != act.when[0] for other in passed):
        note_ruling(fight, "sooner", fighter)
    if passed:
        unschedule(fight, [act])
        cut_in(fight, [act])


def _stop_waiting(fight: Fight, fighter: Fighter) -> None:
    """I12: one who delayed or readied acts now, and keeps this place in the order."""
    waited, fighter.initiative.waiting = fighter.initiative.waiting, None
    if fight.acting:
        behind = fight.acting[0].fighter.initiative.rank
        ahead = max(
            (other.initiative.rank for other in fight.standing if other.initiative.rank < behind),
            default=behind - 1,
        )
        place = (behind + max(ahead, behind - NUDGE)) / 2
        fighter.initiative.tie_break += place - fighter.initiative.rank
        fighter.initiative.rank = place
    fight.note("ruling", f"I12.{waited}", None, fighter, what="steps_in")
    replan(fight, fighter, Order("single") if waited == "ready" else None, at_once=True)


def put_back(fight: Fight, command: Command) -> None:
    """Move a combatant's next act behind whoever follows it."""
    fighter = command.who()
    for act in still_in(acts_to_come(fight, fighter))[:1]:
        rest = [tie for tie in (fight.acting, *reversed(fight.agenda)) if still_in(tie)]
        at = next(index for index, tie in enumerate(rest) if act in tie)
        behind = rest[at] if still_in(rest[at])[-1] is not act else rest[min(at + 1, len(rest) - 1)]
        last = still_in(behind)[-1]
        if last is not act:
            unschedule(fight, [act])
            act.together, act.begun, act.beat, act.when = False, False, 0, last.when
            place = next((index for index, tie in enumerate(fight.agenda) if last in tie), len(fight.agenda))
            fight.agenda.insert(place, [act])
            note_ruling(fight, "later", fighter)


def skip(fight: Fight, command: Command) -> None:
    """It loses the rest of this round; or the next, if it has nothing left of this one."""
    for fighter in command.many():
        if acts_to_come(fight, fighter):
            forfeit(fight, fighter)
        else:
            fight.orders.setdefault(fight.round + 1, {})[fighter.id] = Order("hold")
        note_ruling(fight, "skip", fighter, text=command.text("text", ""))


def grant(fight: Fight, command: Command) -> None:
    """M10 and U13: an `immediate` or a `free` attack, or one of `opportunity`, made now."""
    fighter, target = command.who(), command.who("target")
    _not_itself(fighter, target)
    kind = command.choice("kind", _GRANTS)
    if not fighter.standing:
        fight.note("refused", "order.not_now", fighter)
        return
    if kind == "immediate" and (fighter.turn.doing not in ("attack", "receive") or has_acted(fight, fighter)):
        fight.note("refused", "order.primary_spent", fighter)
        kind = "free"
    fight.note("ruling", "referee.ruling", fighter, target, what=kind)
    if kind == "immediate":
        strike_at_once(fight, fighter, target)
    elif kind == "free":
        grant_attack(fight, fighter, target, kind, fighter.loadout.free, "M10.free")
    else:
        grant_attack(fight, fighter, target, kind, (fighter.loadout.single,), "U13.opportunity")


def set_initiative(fight: Fight, command: Command) -> None:
    """A new `die` for one `side`, or for `who` under individual initiative; rolled if none is given."""
    individual = fight.rules.initiative == "individual"
    roller = command.who() if individual else command.side()
    sides = 20 if individual else 6
    die = command.whole("die", 1, sides, roll(fight.draw, Dice((sides,))))
    if isinstance(roller, Fighter):
        roller.initiative.own_die = die
    else:
        roller.die = die
        fight.high_die = max(side.die for side in fight.sides)
    moved = [fighter for fighter in fight.standing if roller in (fighter, fighter.side)]
    note_ruling(fight, "initiative", name=roller.name, count=die)
    rank_again(fight, moved)


def part(fight: Fight, command: Command) -> None:
    """I9: the sides break contact, and the round ends there."""
    for fighter in fight.standing:
        forfeit(fight, fighter)
    note_ruling(fight, "break_contact")
    break_contact(fight)
