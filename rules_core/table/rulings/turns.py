"""Orders, and rulings on who acts when."""

from collections.abc import Iterator
from dataclasses import replace

from rules_core.encounter.dice import Dice
from rules_core.fight.dice import roll
from rules_core.fight.orders import CARRY_ON, Order, read_order
from rules_core.fight.round.agenda import running_order, still_in
from rules_core.fight.round.closing import break_contact
from rules_core.fight.round.declare import special
from rules_core.fight.round.objections import allowed
from rules_core.fight.round.replan import (
    acts_to_come,
    cut_in,
    forfeit,
    has_acted,
    rank_again,
    replan,
    unschedule,
)
from rules_core.fight.state import Fight, Fighter
from rules_core.ground.pace import speed
from rules_core.order.initiative import NUDGE
from rules_core.table.command import Command, note_ruling
from rules_core.table.rulings.listing import Button, if_standing, ruling
from rules_core.table.rulings.powers import order_mid_round


@ruling("order", deed=True)
def give_order(fight: Fight, command: Command) -> None:
    """Give an `order` for the rest of this round. With `next`, or if too late, it is for the next.

    With `insist` it stands even if the ground would refuse it.
    """
    for fighter in command.many():
        order = read_order(command.data.get("order") or {}, fighter.entry, command.find_id, ("order",))
        # An order also calls back one who is in flight, unless it is to flee.
        if command.flag("insist") or (fighter.marks.flight and order.do != "flee"):
            order = replace(order, insists=True)
        this_round = (
            fight.stage == "beats" and fighter.standing and not command.flag("next") and not order.apart
        )
        if this_round and not has_acted(fight, fighter):
            order_mid_round(fight, fighter, order)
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


def _act_now_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if fighter.standing and fight.under_way and not (fight.over or fighter.profile.no_actions):
        yield Button("turn", "act_now")


@ruling("up", _act_now_buttons, deed=True)
def act_now(fight: Fight, command: Command) -> None:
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
    """One who delayed or readied acts now, and keeps this place in the order (rule I12)."""
    waited, fighter.initiative.waiting = fighter.initiative.waiting, None
    if fight.acting:
        behind = fight.acting[0].fighter.initiative.precedence
        ahead = max(
            (other.initiative.precedence for other in fight.standing if other.initiative.precedence < behind),
            default=behind - 1,
        )
        place = (behind + max(ahead, behind - NUDGE)) / 2
        fighter.initiative.tie_break += place - fighter.initiative.precedence
        fighter.initiative.precedence = place
    fight.note("ruling", f"I12.{waited}", None, fighter, what="steps_in")
    replan(fight, fighter, Order("single") if waited == "ready" else None, at_once=True)


def _act_later_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if acts_to_come(fight, fighter):
        yield Button("turn", "act_later")


@ruling("later", _act_later_buttons, deed=True)
def act_later(fight: Fight, command: Command) -> None:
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


@ruling("skip", if_standing(Button("turn", "skip_with_note", asks_for="text")), deed=True)
def skip(fight: Fight, command: Command) -> None:
    """Take the rest of this round from `who`, or the next round if it has nothing left of this one."""
    for fighter in command.many():
        if acts_to_come(fight, fighter):
            forfeit(fight, fighter)
        else:
            fight.orders.setdefault(fight.round + 1, {})[fighter.id] = Order("hold")
        note_ruling(fight, "skip", fighter, text=command.text("text", ""))


def _initiative_buttons(fight: Fight, fighter: Fighter) -> Iterator[Button]:
    if fighter.standing and fight.round and fight.rules.initiative == "individual":
        yield Button("turn", "new_initiative", asks_for="die")


@ruling("initiative", _initiative_buttons)
def set_initiative(fight: Fight, command: Command) -> None:
    """Give a new `die` to a `side`, or to `who` under individual initiative. With none, the app rolls."""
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


@ruling("break_contact")
def end_contact(fight: Fight, command: Command) -> None:
    """The sides break contact, and the round ends there (rule I9)."""
    for fighter in fight.standing:
        forfeit(fight, fighter)
    note_ruling(fight, "break_contact")
    break_contact(fight)
