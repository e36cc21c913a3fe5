"""The start of a round: arrivals, contact, initiative, and everyone's declaration."""

from rules_core.fight import initiative
from rules_core.fight.agenda import draw_up
from rules_core.fight.declare import declare, hindrance, meet_charges
from rules_core.fight.orders import Order, arms_named
from rules_core.fight.roster import refresh, regroup
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.ties import mark_ties


def open_round(fight: Fight) -> None:
    """Ask for this round's initiative dice, if it needs any, and only then begin it."""
    number, mode = fight.round + 1, fight.rules.initiative
    arriving = [f for f in fight.fighters if f.absent == "due" and f.entry.arrives <= number]
    present = fight.standing + arriving
    everyone = (
        number == 1
        or mode == "side_each_round"
        or (not fight.engaged and _in_contact(fight, present, number))
    )
    parties = _meeting_apart(fight, number)
    if everyone:
        some = []
    elif mode == "individual":
        some = [f for f in present if f.own_die is None or f in parties]
    else:
        some = [f for f in present if f.rolls_afresh or f in parties or not (f.side.die or fight.surprise)]
    if mode == "individual":
        dice, roll_offs = initiative.ask_own_dice(fight, present if everyone else some)
    elif everyone:
        dice = initiative.ask_side_dice(fight, present)
    else:
        sides = [side for side in fight.sides if any(fighter.side is side for fighter in some)]
        dice = dict(zip(sides, fight.cup.each(sides, "initiative", 6), strict=True))
    fight.cup.wait()

    fight.moment += 1
    fight.round, fight.beat, fight.phase = number, 0, "start"
    fight.note("round", "A7.round")
    _muster(fight, arriving, parties)
    if everyone:
        why = f"I5.{mode}" if number == 1 or mode == "side_each_round" else "I9.anew"
        if why == "I9.anew":
            for fighter in fight.fighters:
                fighter.own_die, fighter.tie_break, fighter.rival = None, 0.0, None
        fight.engaged = True
    else:
        why = "I9.apart" if parties else "I7.afresh" if any(f.rolls_afresh for f in some) else "I4.newcomers"
        fight.passes = [
            f.id for f in fight.standing if f.entry.hit_and_run and not f.turning and f not in some
        ]
    if mode == "individual":
        if dice:
            initiative.set_own_dice(fight, dice, roll_offs, why)
    elif everyone or some:
        initiative.set_side_dice(fight, dice, why, None if everyone else some)
    for fighter in some:
        fighter.rolls_afresh = False
    initiative.rank(fight, fight.standing)
    mark_ties(fight)


def _coming_order(fight: Fight, fighter: Fighter, number: int) -> Order | None:
    order = fighter.orders.get(number) if fighter.orders else None
    return None if order is None or hindrance(fight, fighter, number, fighter.stun_next) else order


def _in_contact(fight: Fight, present: list[Fighter], number: int) -> bool:
    def stays(fighter: Fighter) -> bool:
        order = _coming_order(fight, fighter, number)
        return not fighter.turning and (order is None or order.do != "withdraw")

    return len({fighter.side.team for fighter in present if stays(fighter)}) > 1


def _meeting_apart(fight: Fight, number: int) -> dict[Fighter, int]:
    """I9: who is about to meet away from the battle, and a mark for each such meeting."""
    parties: dict[Fighter, int] = {}
    for fighter in fight.standing:
        if (
            fighter.orders
            and not fighter.apart
            and (order := _coming_order(fight, fighter, number))
            and order.apart
        ):
            met = [foe for id in order.targets if (foe := fight.fighters[id]).standing and not foe.apart]
            if met:
                mark = next((parties[one] for one in (fighter, *met) if one in parties), fighter.id + 1)
                parties |= dict.fromkeys((fighter, *met), mark)
    return parties


def _muster(fight: Fight, arriving: list[Fighter], parties: dict[Fighter, int]) -> None:
    for fighter in arriving:
        fighter.absent, fighter.standing = "", fighter.hp > 0
        fight.note("arrives", "referee.planned", fighter, side=fighter.side.name)
    for fighter, mark in parties.items():
        fighter.apart = mark
    if arriving or parties:
        regroup(fight)
    for fighter in fight.standing:
        fighter.stun, fighter.stun_next = fighter.stun_next, 0
        if fighter.orders:
            take_order(fight, fighter, fighter.orders.pop(fight.round, None))


def take_order(fight: Fight, fighter: Fighter, order: Order | None) -> None:
    """Make an order this round's. A change of arms comes first, since it can change the score (I5)."""
    fighter.order = order
    arms = arms_named(fighter.entry, order.using) if order is not None and order.using else None
    if arms is not None and arms != fighter.arms and not hindrance(fight, fighter, fight.round, fighter.stun):
        fighter.arms = arms
        refresh(fight, fighter)
        fight.note("arms", "M11.draw", fighter, weapon=fighter.loadout.single.attack.name)


def declare_round(fight: Fight) -> None:
    while fight.passes:
        flyer = fight.fighters[fight.passes[0]]
        if flyer.standing and (flyer.order is None or flyer.order.do not in ("withdraw", "hold", "cast")):
            initiative.roll_pass(fight, flyer)
            flyer.tied = False
        del fight.passes[0]
    if fight.surprise and fight.round == 1 and fight.rules.surprise_round:
        for side in fight.sides:
            if side.surprised:
                fight.note("surprised", "I2.surprise_round", side=side.name)
    receiving = False
    for fighter in fight.standing:
        declare(fight, fighter)
        receiving = receiving or fighter.doing == "receive"
    if receiving:
        meet_charges(fight)
    draw_up(fight)
