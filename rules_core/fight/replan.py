"""Changing a round that is under way."""

from rules_core.fight.agenda import running_order, slot_in
from rules_core.fight.declare import declare, meet_charges
from rules_core.fight.opening import take_order
from rules_core.fight.orders import Order
from rules_core.fight.roster import refresh
from rules_core.fight.state import GRANTED, Act, Fight, Fighter
from rules_core.order.beats import When


def now(fight: Fight) -> When | None:
    """How far the round has got."""
    return fight.queue[0].when if fight.queue else None


def acts_to_come(fight: Fight, fighter: Fighter) -> list[Act]:
    """Its acts that are not over, in the order in which they will come."""
    return [act for act in running_order(fight) if act.fighter is fighter and not act.void]


def has_acted(fight: Fight, fighter: Fighter) -> bool:
    return fighter.attacked or any(
        act.begun and act.kind not in GRANTED and not act.void and act not in fight.queue
        for act in fighter.acts
    )


def unschedule(fight: Fight, acts: list[Act]) -> None:
    fight.queue = [act for act in fight.queue if act not in acts]
    ties = ([act for act in tie if act not in acts and not act.void] for tie in fight.agenda)
    fight.agenda = [tie for tie in ties if tie]


def lapse(fight: Fight, fighter: Fighter) -> None:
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
    if acts and fight.queue:
        fight.queue[0].begun = False
        if not fight.queue[0].together:
            fight.queue[0].beat = 0
    fight.queue = acts + fight.queue


def replan(fight: Fight, fighter: Fighter, order: Order | None, at_once: bool = False) -> None:
    """Declare again for one combatant.

    Acts whose time has come or gone take its old place, or else come at once.
    """
    when = now(fight)
    own = [act for act in acts_to_come(fight, fighter) if act.kind not in GRANTED]
    granted = tuple(act for act in fighter.acts if act.kind in GRANTED)
    old = next((act for act in own if act in fight.queue), None)
    place = fight.queue.index(old) if old else 0
    unschedule(fight, own)
    if fighter.spell and fighter.doing == "cast":
        fighter.spell = None
    fighter.away, fighter.exposed, fight.fronts = False, 0, None
    refresh(fight, fighter)
    take_order(fight, fighter, order)

    known = {act for other in fight.fighters for act in other.acts}
    declare(fight, fighter)
    meet_charges(fight)
    fighter.acts += granted
    new = [act for other in fight.standing for act in other.acts if act not in known and not act.void]
    new.sort(key=lambda act: (act.when, act.charger is None))
    due = new if at_once else slot_in(fight, new, when)
    if old and due and due[0].fighter is fighter and not at_once:
        due[0].together, due[0].beat, due[0].when = old.together, old.beat * old.together, old.when
        fight.queue.insert(place, due.pop(0))
        for act in due:
            act.when = old.when
        fight.agenda += [[act] for act in reversed(due)]
    else:
        cut_in(fight, due)
