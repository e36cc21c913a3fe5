"""Changing a round that is under way."""

from dataclasses import dataclass

from rules_core.attack.blows import POOLED, ROLLED, Routine
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import ActKind
from rules_core.fight.orders import CARRY_ON, Order, amended
from rules_core.fight.resolve import BLOW_STEPS
from rules_core.fight.roster import set_absent, set_contact, set_target
from rules_core.fight.round import initiative
from rules_core.fight.round.agenda import running_order, slot_in
from rules_core.fight.round.declare import declare, meet_charges, strike_immediately
from rules_core.fight.round.opening import take_order
from rules_core.fight.round.placing import own_turn, routines_owed
from rules_core.fight.state import GRANTED, Act, Fight, Fighter, Leaving
from rules_core.fight.steps import Step
from rules_core.order.beats import Moment
from rules_core.order.initiative import individual_tie_break


def now(fight: Fight) -> Moment | None:
    """How far the round has got."""
    return fight.acting[0].when if fight.acting else None


def acts_to_come(fight: Fight, fighter: Fighter) -> list[Act]:
    """Its acts that are not over, in the order in which they will come."""
    return [act for act in running_order(fight) if act.fighter is fighter and not act.void]


def has_acted(fight: Fight, fighter: Fighter) -> bool:
    return fighter.turn.attacked or any(
        act.begun and act.kind not in GRANTED and not act.void and act not in fight.acting
        for act in fighter.turn.acts
    )


def unschedule(fight: Fight, acts: list[Act]) -> None:
    fight.acting = [act for act in fight.acting if act not in acts]
    ties = ([act for act in tie if act not in acts and not act.void] for tie in fight.agenda)
    fight.agenda = [tie for tie in ties if tie]


def forfeit(fight: Fight, fighter: Fighter) -> None:
    """Whatever it still had to do this round, it does not."""
    acts = acts_to_come(fight, fighter)
    for act in acts:
        act.blows = ()
    unschedule(fight, acts)


def cut_in(fight: Fight, acts: list[Act]) -> None:
    """Put acts before whoever is up, each in a beat of its own."""
    when = now(fight)
    for act in acts:
        act.together, act.begun, act.beat, act.when = False, False, 0, when or act.when
    if acts and fight.acting:
        fight.acting[0].begun = False
        if not fight.acting[0].together:
            fight.acting[0].beat = 0
    fight.acting = acts + fight.acting


def replan(
    fight: Fight, fighter: Fighter, order: Order | None, at_once: bool = False, catch_up: bool = True
) -> None:
    """Declare again for one combatant.

    Acts whose time has come or gone take its old place, or else come at once if it may `catch_up`.
    """
    when = now(fight)
    own = [act for act in acts_to_come(fight, fighter) if act.kind not in GRANTED]
    granted = tuple(act for act in fighter.turn.acts if act.kind in GRANTED)
    old = next((act for act in own if act in fight.acting), None)
    place = fight.acting.index(old) if old else 0
    unschedule(fight, own)
    if fighter.spell and fighter.turn.doing == "cast":
        fighter.spell = None
    set_contact(fight, fighter, False, fighter.apart)
    fighter.change(exposed=0)
    take_order(fight, fighter, order)

    known = {act for other in fight.fighters for act in other.turn.acts}
    declare(fight, fighter)
    meet_charges(fight)
    fighter.turn.acts += granted
    new = [act for other in fight.standing for act in other.turn.acts if act not in known and not act.void]
    new.sort(key=lambda act: (act.when, act.charger is None))
    due = new if at_once else slot_in(fight, new, when)
    if old and due and due[0].fighter is fighter and not at_once:
        due[0].together, due[0].beat, due[0].when = old.together, old.beat * old.together, old.when
        _keep_typed_dice(old, due[0])
        fight.acting.insert(place, due.pop(0))
        for act in due:
            act.when = old.when
        fight.agenda += [[act] for act in reversed(due)]
    elif catch_up:
        cut_in(fight, due)
    else:
        for act in due:
            act.void = True


def grant_attack(
    fight: Fight, fighter: Fighter, target: Fighter, kind: ActKind, blows: Routine, why: str
) -> None:
    """An attack on top of its own, made now (rules M10 and U13)."""
    act = own_turn(fighter, blows, (why,))
    act.kind = kind
    fighter.turn.acts += (act,)
    _strike_now(fight, act, target)


def strike_at_once(fight: Fight, fighter: Fighter, target: Fighter) -> Act:
    """Spend its primary routine now, and give its iteratives their slots again (rule M10)."""
    when, known = now(fight), list(fighter.turn.acts)
    unschedule(fight, known)
    act = strike_immediately(fight, fighter, target)
    later = [other for other in fighter.turn.acts if other not in known and other is not act]
    fight.agenda += [[due] for due in reversed(slot_in(fight, later, when))]
    _strike_now(fight, act, target)
    return act


def _strike_now(fight: Fight, act: Act, target: Fighter) -> None:
    set_target(act.fighter, target)
    act.aim = 0
    cut_in(fight, [act])


def change_blows(act: Act, blows: Routine) -> None:
    """Correct an act's blows, keeping whatever has been rolled for the first."""
    answers, act.blows = act.answers, blows
    act.in_hand = BLOW_STEPS[blows[0].kind](act, blows[0], answers=answers) if answers else None


def _keep_typed_dice(old: Act, new: Act) -> None:
    """An attack that takes another's place on the spot, as with "I was charging", keeps what was rolled."""
    if old.answers and new.blows and {old.blows[0].kind, new.blows[0].kind} <= {ROLLED, POOLED}:
        new.in_hand = BLOW_STEPS[new.blows[0].kind](new, new.blows[0], answers=old.answers)


def rank_again(fight: Fight, fighters: list[Fighter]) -> None:
    """Move turns that have yet to be struck to where a new die, or a change in a tie, puts them."""
    initiative.rank(fight, fighters)
    when = now(fight)
    turns = [act for f in fighters for act in acts_to_come(fight, f) if act.kind == "turn" and not act.struck]
    unschedule(fight, turns)
    for act in turns:
        act.together, act.begun, act.beat = False, False, 0
        if act.fighter in fighters and act.kind == "turn":
            act.when = own_turn(act.fighter, nth=act.when[-1]).when
    cut_in(fight, slot_in(fight, turns, when if fight.acting else None))


def join_round(fight: Fight, newcomers: list[Fighter], after: int = -1) -> None:
    """They act with their side (I8) in what is to come; on the score that is up, if listed `after` it."""
    if fight.stage != "beats":
        return
    if _without_a_die(fight, newcomers):
        fight.steps.append(RollToJoin(newcomers, after))
        return
    # The agenda is taken from its end, so each goes in beneath those who came before it.
    at_once: list[list[Act]] = []
    for fighter in newcomers:
        if not fighter.standing or fighter.turn.doing:
            continue
        initiative.rank(fight, [fighter])
        when, granted = now(fight), fighter.turn.acts
        declare(fight, fighter)
        for act in slot_in(fight, fighter.turn.acts, when):
            if act.when == when and fighter.id > after:
                at_once.insert(0, [act])
            else:
                act.void = True
        fighter.turn.acts += granted
    fight.agenda += at_once


def _without_a_die(fight: Fight, newcomers: list[Fighter]) -> list[Fighter]:
    if fight.rules.initiative != "individual":
        return []
    return [f for f in newcomers if f.standing and not f.turn.doing and f.initiative.own_die is None]


@dataclass(slots=True, eq=False)
class RollToJoin(Step[dict[Fighter, int]]):
    """Under individual initiative, those who come in mid-round roll for their places first (rule I12)."""

    newcomers: list[Fighter]
    after: int

    def ask(self, fight: Fight, dice: DiceSource) -> dict[Fighter, int]:
        rollers = _without_a_die(fight, self.newcomers)
        return dict(zip(rollers, dice.each("initiative", rollers, 20), strict=True))

    def apply(self, fight: Fight, result: dict[Fighter, int]) -> None:
        for fighter, die in result.items():
            fighter.initiative.own_die = die
            fighter.initiative.tie_break = individual_tie_break(fighter.profile.adjustment, fighter.id)
        join_round(fight, self.newcomers, self.after)


def plan_again(fight: Fight) -> None:
    """C3: one who has been freed, raised or quickened acts so this round, if its place is still to come."""
    unplanned, fight.unplanned = dict.fromkeys(fight.unplanned), []
    for fighter in unplanned if fight.stage == "beats" and fight.acting else ():
        turn = fighter.turn
        if turn.doing is None:
            join_round(fight, [fighter], fight.acting[0].fighter.id)
        elif (
            fighter.standing
            and turn.doing in ("attack", "helpless", "stunned")
            and not turn.attacked
            and _has_a_place_to_come(fight, fighter)
        ):
            replan(fight, fighter, turn.order, catch_up=False)
        elif turn.doing == "attack" and not turn.stun:
            _refresh_later_slots(fight, fighter)
    fight.unplanned = []


def _has_a_place_to_come(fight: Fight, fighter: Fighter) -> bool:
    """One who began the round helpless was given no slots, and may have one after its side's turn."""
    turn = fighter.turn
    attacks = turn.doing == "helpless" and (turn.order or CARRY_ON).do == "attack"
    has_slots = attacks and fight.rules.timing == "phased" and len(routines_owed(fighter)) > 1
    return has_slots or any(act.kind not in GRANTED for act in acts_to_come(fight, fighter))


def _refresh_later_slots(fight: Fight, fighter: Fighter) -> None:
    """Haste that comes or goes between a multi-attacker's slots counts for those that are left."""
    routines = routines_owed(fighter)
    for act in acts_to_come(fight, fighter):
        unrolled = act.kind == "slot" and not act.begun and act.blows and act.blows[0].kind == ROLLED
        if unrolled and 0 < act.blows[0].routine < len(routines):
            # The first keeps whatever the order or the referee has added to it.
            act.blows = (act.blows[0], *routines[act.blows[0].routine][1:])


def send_away(fight: Fight, fighters: list[Fighter], how: Leaving, why: str) -> None:
    for fighter in fighters:
        forfeit(fight, fighter)
        # One who never came cannot flee, and stays unknown to the players.
        absence = "removed" if fighter.absent == "due" else how
        set_absent(fight, [fighter], absence)
        fighter.spell = None
        fighter.mark(flight="")
        fight.note("ruling", why, None, fighter, what=absence)


def rout(fight: Fight, fighters: list[Fighter]) -> None:
    """Their morale has failed. On a ground they run from their next turn (G4); else they leave at once."""
    if fight.ground is None:
        send_away(fight, fighters, "fled", "referee.morale")
        return
    for fighter in fighters:
        fighter.mark(flight=fighter.marks.flight or "routed")
        fighter.spell, turn = None, fighter.turn
        turn.order = turn.order and amended(turn.order, insists=False)
        declared = fight.stage == "beats" and (turn.chosen or fight.rules.timing == "phased")
        if declared and not has_acted(fight, fighter) and acts_to_come(fight, fighter):
            replan(fight, fighter, None)
