"""The start of a round: arrivals, contact, initiative, and everyone's declaration."""

from rules_core.encounter.switches import SWITCHES
from rules_core.fight import initiative
from rules_core.fight.agenda import Ties, draw_up, enter
from rules_core.fight.declare import declare, hindrance, meet_charges
from rules_core.fight.orders import Order, arms_named
from rules_core.fight.roster import check_victory, refresh, regroup
from rules_core.fight.state import Act, Fight, Fighter
from rules_core.fight.ties import mark_ties
from rules_core.order.beats import HIGH, LOW, turn_when

_WHY_ROLLED = {mode: f"I5.{mode}" for mode in SWITCHES["initiative"]}


def open_round(fight: Fight) -> None:
    """Ask for this round's initiative dice, if it needs any, and only then begin it."""
    number, mode = fight.round + 1, fight.rules.initiative
    arriving = _arriving(fight, number) if fight.expected else []
    parties = _meeting_apart(fight, number) if fight.ordered else {}
    if number == 1 or mode == "side_each_round":
        _everyone_rolls(fight, arriving, parties, anew=False)
    elif not fight.engaged and _in_contact(fight, fight.standing + arriving, number):
        _everyone_rolls(fight, arriving, parties, anew=True)
    else:
        _some_roll(fight, arriving, parties)
    initiative.rank(fight, fight.standing)
    if mode == "side_once":
        mark_ties(fight)


def _arriving(fight: Fight, number: int) -> list[Fighter]:
    return [fighter for fighter in fight.expected if fighter.entry.arrives <= number]


def _everyone_rolls(fight: Fight, arriving: list[Fighter], parties: dict[Fighter, int], anew: bool) -> None:
    why = "I9.anew" if anew else _WHY_ROLLED[fight.rules.initiative]
    if fight.rules.initiative == "individual":
        own_dice, roll_offs = initiative.ask_own_dice(fight, fight.standing + arriving)
        _begin_round(fight, arriving, parties)
        initiative.set_own_dice(fight, own_dice, roll_offs, why)
    else:
        sides = initiative.sides_that_roll(fight, arriving)
        dice = fight.cup.each(sides, "initiative", 6)
        _begin_round(fight, arriving, parties)
        if anew:
            for fighter in fight.fighters:
                fighter.own_die, fighter.tie_break, fighter.rival, fighter.rolls_afresh = (
                    None,
                    0,
                    None,
                    False,
                )
        initiative.set_side_dice(fight, sides, dice, why)
    fight.engaged = True


def _some_roll(fight: Fight, arriving: list[Fighter], parties: dict[Fighter, int]) -> None:
    """Initiative holds, but for newcomers, those who roll afresh (I7), and those who meet apart (I9)."""
    present = fight.standing + arriving
    some: list[Fighter]
    if not fight.engaged:
        # Everyone rolls when contact is next made.
        some = []
    elif fight.rules.initiative == "individual":
        some = [f for f in present if f.own_die is None or f in parties]
    else:
        some = [f for f in present if f.rolls_afresh or f in parties or not (f.side.die or fight.surprise)]
    why = "I9.apart" if parties else "I7.afresh" if any(f.rolls_afresh for f in some) else "I4.newcomers"
    if not some:
        _begin_round(fight, arriving, parties)
    elif fight.rules.initiative == "individual":
        own_dice, roll_offs = initiative.ask_own_dice(fight, some)
        _begin_round(fight, arriving, parties)
        initiative.set_own_dice(fight, own_dice, roll_offs, why)
    else:
        sides = [side for side in fight.sides if any(fighter.side is side for fighter in some)]
        dice = fight.cup.each(sides, "initiative", 6)
        _begin_round(fight, arriving, parties)
        initiative.set_dice_of_some(fight, some, dict(zip(sides, dice, strict=True)), why)
    fight.passes = [f.id for f in present if f.entry.hit_and_run and not f.turning and f not in some]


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


def _begin_round(fight: Fight, arriving: list[Fighter], parties: dict[Fighter, int]) -> None:
    fight.cup.wait()
    fight.round, fight.beat, fight.phase = fight.round + 1, 0, "start"
    if fight.log is not None:
        fight.note("round", "A7.round")
    if arriving or parties:
        for fighter in arriving:
            fighter.absent, fighter.standing = "", fighter.hp > 0
            fight.note("arrives", "referee.planned", fighter, side=fighter.side.name)
        for fighter, mark in parties.items():
            fighter.apart = mark
        regroup(fight)
        check_victory(fight)
    if fight.ordered:
        for fighter in fight.standing:
            if fighter.orders:
                take_order(fight, fighter, fighter.orders.pop(fight.round, None))


def take_order(fight: Fight, fighter: Fighter, order: Order | None) -> None:
    """Make an order this round's. A spell or a change of arms can change the score (I5)."""
    fighter.order = order
    if order is not None:
        fight.disturb(fighter)
        if order.do == "cast":
            refresh(fight, fighter)
    stun = fighter.stun if fight.stage == "beats" else fighter.stun_next
    arms = arms_named(fighter.entry, order.using) if order is not None and order.using else None
    if arms is not None and arms != fighter.arms and not hindrance(fight, fighter, fight.round, stun):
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
    _declare_all(fight)


def _declare_all(fight: Fight) -> None:
    """Most combatants, most rounds, just carry on: they take the same turn again, in this round's place."""
    ties: Ties = {}
    receiving = False
    rank = None
    for fighter in fight.standing:
        act = fighter.usual_turn
        if act is None and not _carries_on(fight, fighter):
            fight.disturb(fighter)
            fighter.stun, fighter.stun_next = fighter.stun_next, 0
            declare(fight, fighter)
            enter(ties, fighter.acts)
            receiving = receiving or fighter.doing == "receive"
            continue
        if fighter.rank != rank:
            rank = fighter.rank
            when = turn_when(HIGH if fighter.high else LOW, rank)
            tie = ties.setdefault(when, [])
        if act is None:
            act = Act(
                fighter, fighter.side.team, when, fighter.loadout.primary, "turn", fighter.loadout.speed
            )
            fighter.usual_turn, fighter.doing, fighter.acts = act, "attack", (act,)
        else:
            act.when, act.blows, act.beat = when, fighter.loadout.primary, 0
            act.begun = act.struck = act.together = False
        tie.append(act)
    if fight.obstacles:
        # Last round's target may be out of reach by now.
        for fighter in fight.standing:
            if fighter.usual_turn is not None:
                fighter.usual_turn.aim = -1
    if receiving:
        meet_charges(fight)
        ties = {}
        enter(ties, (act for fighter in fight.standing for act in fighter.acts))
    draw_up(fight, ties)


def _carries_on(fight: Fight, fighter: Fighter) -> bool:
    disturbed = fighter.order or fighter.stun_next or fighter.spell or fighter.turning or fighter.waiting
    return fighter.steady and not disturbed and not (fight.surprise and fight.round == 1)
