"""The start of a round: arrivals, contact, initiative, and everyone's declaration."""

from collections.abc import Sequence

from rules_core.encounter.switches import SWITCHES
from rules_core.fight.dice import DiceSource
from rules_core.fight.orders import Order, arms_named
from rules_core.fight.ranks import settle_ranks
from rules_core.fight.resolve.conditions import set_stances, withdraw_ordered
from rules_core.fight.resolve.falling import check_victory
from rules_core.fight.roster import set_absent, set_contact
from rules_core.fight.round import initiative
from rules_core.fight.round.agenda import draw_up, shortest_first
from rules_core.fight.round.declare import hindrance, meet_charges, set_acts
from rules_core.fight.round.on_the_ground import ready_arms, settle_order
from rules_core.fight.round.ties import mark_ties
from rules_core.fight.state import Battlefield, Fight, Fighter, FightingSide, Turn
from rules_core.fight.steps import Step
from rules_core.fight.tactics.choosing import choose

_WHY_ROLLED = {mode: f"I5.{mode}" for mode in SWITCHES["initiative"]}

Plan = tuple[
    Sequence[Fighter],
    dict[Fighter, int] | None,
    list[Fighter] | None,
    str,
    initiative.OwnDice | None,
    list[FightingSide],
    list[int],
]
"""Who arrives; who meets apart; who rolls, if not everyone, and why; their own dice, or sides and theirs."""


class OpenRound(Step[Plan]):
    """Asks for this round's initiative dice, if it needs any, and only then begins it."""

    __slots__ = ()

    def ask(self, fight: Fight, dice: DiceSource) -> Plan:
        mode = fight.rules.initiative
        arriving = _arriving(fight) if fight.expected else ()
        parties = _meeting_apart(fight) if fight.orders and fight.ground is None else None
        some, why = None, _WHY_ROLLED[mode]
        if mode != "side_each_round" and fight.round:
            some, why = _who_rolls(fight, [*fight.standing, *arriving], parties or {})
        own, sides = None, []
        if mode == "individual":
            own = initiative.ask_own_dice(dice, [*fight.standing, *arriving] if some is None else some)
        else:
            sides = initiative.sides_that_roll(fight, arriving) if some is None else _sides_of(fight, some)
        rolled = dice.each("initiative", sides, 6)
        dice.wait("round")
        return arriving, parties, some, why, own, sides, rolled

    def apply(self, fight: Fight, result: Plan) -> None:
        arriving, parties, some, why, own, sides, rolled = result
        fight.round, fight.beat, fight.phase = fight.round + 1, 0, "start"
        fight.stage = "passes"
        if fight.log is not None:
            fight.note("round", "A7.round")
        if arriving or parties:
            _come_together(fight, arriving, parties or {})
        if fight.ground is not None:
            _open_ground(fight, fight.ground, arriving)
        if fight.orders:
            _give_orders(fight)
        if own:
            initiative.set_own_dice(fight, own, why)
        elif some is None:
            if why == "I9.anew":
                for fighter in fight.fighters:
                    initiative.place_afresh(fighter, None)
            initiative.set_side_dice(fight, sides, rolled, why)
        elif some:
            initiative.set_dice_of_some(fight, some, dict(zip(sides, rolled, strict=True)), why)
        if some is None:
            fight.engaged = True
        else:
            for fighter in sorted(fight.standing, key=arriving.__contains__) if arriving else fight.standing:
                if fighter.profile.entry.hit_and_run and not fighter.wheeling and fighter not in some:
                    fight.steps.append(initiative.Approach(fighter))
        initiative.rank(fight, fight.standing)
        if fight.rules.initiative == "side_once":
            mark_ties(fight)


def _open_ground(fight: Fight, ground: Battlefield, arriving: Sequence[Fighter]) -> None:
    if ground.falling_back or ground.has_passers:
        ground.disturbed.update(ground.places)
    ground.placed_for, ground.broken_off, ground.beset, ground.shooters = 0, False, {}, {}
    for marked in (ground.falling_back, ground.parted, ground.no_room):
        marked.clear()
    if ground.disturbed:
        settle_ranks(fight, ground)
    ready_arms(fight, ground, fight.standing if fight.round == 1 else arriving)


def _arriving(fight: Fight) -> list[Fighter]:
    return [fighter for fighter in fight.expected if fighter.entry.arrives <= fight.round + 1]


def _sides_of(fight: Fight, some: list[Fighter]) -> list[FightingSide]:
    return [side for side in fight.sides if any(fighter.side is side for fighter in some)] if some else []


def _who_rolls(
    fight: Fight, present: list[Fighter], parties: dict[Fighter, int]
) -> tuple[list[Fighter] | None, str]:
    """Where initiative lasts from round to round: those who roll, or None for everyone, and why."""
    if not fight.engaged and _in_contact(fight, present):
        return None, "I9.anew"
    some = _out_of_step(fight, present, parties)
    afresh = some and any(fighter.initiative.rolls_afresh for fighter in some)
    return some, "I9.apart" if parties else "I7.afresh" if afresh else "I4.newcomers"


def _out_of_step(fight: Fight, present: list[Fighter], parties: dict[Fighter, int]) -> list[Fighter]:
    """Initiative holds, but for newcomers, those who roll afresh (I7), and those who meet apart (I9)."""
    if not fight.engaged:
        # Everyone rolls when contact is next made.
        return []
    if fight.rules.initiative == "individual":
        return [f for f in present if f.initiative.own_die is None or f in parties]
    return [
        f for f in present if f.initiative.rolls_afresh or f in parties or not (f.side.die or fight.surprise)
    ]


def _coming_order(fight: Fight, fighter: Fighter) -> Order | None:
    number = fight.round + 1
    order = fight.order_for(fighter, number)
    return None if order is None or hindrance(fight, fighter, number, fighter.stun_next) else order


def _in_contact(fight: Fight, present: list[Fighter]) -> bool:
    def stays(fighter: Fighter) -> bool:
        order = _coming_order(fight, fighter)
        return not fighter.wheeling and (order is None or order.do != "withdraw")

    return len({fighter.side.team for fighter in present if stays(fighter)}) > 1


def _meeting_apart(fight: Fight) -> dict[Fighter, int]:
    """Who is about to meet away from the battle, and a mark for each such meeting (rule I9)."""
    parties: dict[Fighter, int] = {}
    for fighter in fight.standing:
        if not fighter.apart and (order := _coming_order(fight, fighter)) and order.apart:
            met = [foe for id in order.targets if (foe := fight.fighters[id]).standing and not foe.apart]
            if met:
                mark = next((parties[one] for one in (fighter, *met) if one in parties), fighter.id + 1)
                parties |= dict.fromkeys((fighter, *met), mark)
    return parties


def _come_together(fight: Fight, arriving: Sequence[Fighter], parties: dict[Fighter, int]) -> None:
    set_absent(fight, arriving, None)
    for fighter in arriving:
        fight.note("arrives", "referee.planned", fighter, side=fighter.side.name)
    for fighter, mark in parties.items():
        set_contact(fight, fighter, fighter.away, mark)
    check_victory(fight)


def _give_orders(fight: Fight) -> None:
    orders = fight.orders.pop(fight.round, {})
    for fighter in fight.standing:
        if fighter.id in orders:
            fighter.turn = Turn()
            take_order(fight, fighter, orders[fighter.id])


def take_order(fight: Fight, fighter: Fighter, order: Order | None) -> None:
    """Make an order this round's. A change of arms can change the score (I5)."""
    withdraw_ordered(fight, fighter)
    fighter.turn.order = None if order is not None and order.do == "carry_on" else order
    if order is not None and order.plan:
        fighter.mark(plan=None if order.plan == "none" else order.plan)
    if order is not None and order.stances is not None:
        set_stances(fight, fighter, order.stances)
    stun = fighter.turn.stun if fight.stage == "beats" else fighter.stun_next
    arms = arms_named(fighter.entry, order.using) if order is not None and order.using else None
    if arms is not None and arms != fighter.profile.arms and not hindrance(fight, fighter, fight.round, stun):
        fighter.change(arms=arms)
        fight.note("arms", "M11.draw", fighter, weapon=fighter.loadout.single.attack.name)


def declare_round(fight: Fight, dice: DiceSource) -> None:
    if fight.surprise and fight.round == 1 and fight.rules.surprise_round:
        for side in fight.sides:
            if side.surprised:
                fight.note("surprised", "I2.surprise_round", side=side.name)
    for fighter in fight.with_powers if fight.ground is None else ():
        able = fighter.standing and not fighter.profile.only_on_order
        if able and fighter.turn.order is None and dice.plays(fighter.side):
            fighter.turn.order = choose(fight, fighter, with_powers=True)
    # Unless timing is phased, orders are fitted to the ground only as each turn begins (rule G5).
    receiving, ground = False, fight.ground if fight.rules.timing == "phased" else None
    for fighter in fight.standing:
        turn = fighter.turn
        turn.stun, fighter.stun_next = fighter.stun_next, 0
        hindered = hindrance(fight, fighter, fight.round, turn.stun)
        if ground is not None and not hindered:
            adjustment = fighter.profile.adjustment
            settle_order(fight, ground, fighter, bool(fighter.profile.powers) and dice.plays(fighter.side))
            if fighter.profile.adjustment != adjustment:
                # It has changed to or from a missile weapon, which changes its score (rule I5).
                initiative.rank(fight, [fighter])
        set_acts(fight, fighter, hindered)
        if turn.doing == "receive":
            receiving = True
    if receiving:
        meet_charges(fight)
    draw_up(fight)
    if fight.with_powers:
        shortest_first(fight)
    fight.stage = "beats"
