"""From what each combatant means to do this round to its acts, each with its place in the round."""

from collections.abc import Callable
from dataclasses import replace

from rules_core.attack.blows import POOLED, POWER, SPECIAL, SPELL, UNLISTED, Blow, Routine
from rules_core.attack.routines import CHARGE_BONUS, set_against_a_charge, with_bonus
from rules_core.attack.single_roll import ladder_for
from rules_core.encounter.powers import SEGMENTS_A_ROUND
from rules_core.fight.orders import CARRY_ON, CHARGES, FINISHERS, Order
from rules_core.fight.passing import begins_a_pass
from rules_core.fight.resolve.conditions import give_ordered
from rules_core.fight.resolve.rerolls import add_rerolls
from rules_core.fight.resolve.spells import begin_spell
from rules_core.fight.resolve.stuns import lose_attacks
from rules_core.fight.resolve.targets import aims_by_routine, choose_target, in_reach
from rules_core.fight.roster import set_contact
from rules_core.fight.round.objections import allowed
from rules_core.fight.round.on_the_ground import settle_order
from rules_core.fight.round.placing import (
    acts_from,
    caught_late,
    full_attack_placings,
    lay_out,
    own_turn,
    routines_owed,
)
from rules_core.fight.state import Act, Doing, Fight, Fighter, Hindrance
from rules_core.ground.pace import speed
from rules_core.order import beats


def hindrance(fight: Fight, fighter: Fighter, round_number: int, stun: int) -> Hindrance | None:
    """Why a combatant can take no order in that round, if it cannot."""
    if fighter.wheeling:
        return "turning"
    if fighter.side.surprised and round_number == 1 and fight.rules.surprise_round:
        return "surprised"
    if fighter.profile.no_actions:
        return "helpless"
    if fighter.spell and (fight.rules.timing == "phased" or fighter.spell.due > round_number):
        return "casting"
    if stun and stun >= sum(map(len, routines_owed(fighter))):
        return "stunned"
    return None


def cannot_act(fighter: Fighter) -> bool:
    order = fighter.turn.order
    # A spell that it still has in hand was begun at the referee's order.
    ordered = fighter.spell is not None or (order is not None and not order.unasked)
    return fighter.profile.no_actions or (fighter.profile.only_on_order and not ordered)


def declare(fight: Fight, fighter: Fighter) -> None:
    """Give a combatant its acts in a round that is under way."""
    turn, ground = fighter.turn, fight.ground
    hindered = hindrance(fight, fighter, fight.round, turn.stun)
    if ground is not None and not hindered and (turn.chosen or fight.rules.timing == "phased"):
        settle_order(fight, ground, fighter, with_powers=False)
    set_acts(fight, fighter, hindered)


def set_acts(fight: Fight, fighter: Fighter, hindered: Hindrance | None) -> None:
    """Turn its order, or the lack of one, into its acts for the round."""
    turn = fighter.turn
    doing: Doing | None = hindered
    if doing == "helpless":
        # Its order is kept, in case it is freed before its place comes up (C3).
        turn.doing, turn.acts = doing, (own_turn(fighter),)
        return
    if doing:
        if turn.order is not None and not turn.order.unasked:
            fight.note("refused", f"order.{doing}", fighter)
        turn.order = None
    elif turn.order is not None:
        turn.order, objections = allowed(fight, fighter, turn.order, fight.round)
        for objection in objections:
            fight.note("refused", objection, fighter, speed=speed(fighter.entry, fight.encounter))
        doing = turn.order.do
    elif fighter.profile.only_on_order:
        doing = "helpless"
    else:
        doing = "single" if fight.surprise and fight.one_action_for(fighter, fight.round) else "attack"
    order = turn.order or CARRY_ON
    turn.doing = doing
    passes = fighter.profile.passes and not order.special and begins_a_pass(fight, fighter, doing)
    turn.acts = tuple((_pass if passes else _ACTS[doing])(fight, fighter, order))
    if turn.stun:
        lose_attacks(fight, fighter, turn.acts, turn.stun)
    if order is not CARRY_ON:
        _add_extras(fight, fighter, order)


def ordered_routines(fighter: Fighter, order: Order) -> tuple[Routine, ...]:
    """The full attack, with a special attack in place of an iterative if one is ordered (M9)."""
    routines = routines_owed(fighter)
    if not order.special or not routines:
        return routines
    at = min(order.special_at, len(routines) - 1)
    why = "M9.special" if at else "M9.special_alone"
    return (*routines[:at], (special(routines[at][0], order.special, why),), *routines[at + 1 :])


def special(blow: Blow, name: str, why: str) -> Blow:
    return replace(blow, kind=SPECIAL, special=name, why=(why,))


def _attack(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    profile, late = fighter.profile, fight.surprise and caught_late(fight, fighter)
    if order.special:
        placings = lay_out(ordered_routines(fighter, order), fight.rules, late)
    else:
        placings = full_attack_placings(profile, fighter.rounds_counted % profile.loadout.cycle, late)
    acts = acts_from(fighter, placings)
    if not acts[0].blows:
        fighter.turn.doing = "loading"
    if order.move and fight.ground is not None and fighter.rank == "clear" and order.do == "attack":
        acts[0].move = "step"
    return acts


def _single(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    why = ("I12.surprise_round",) if fight.one_action_in(fight.round) else ()
    return [own_turn(fighter, (fighter.loadout.lone,), why)]


def _charge(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    blows = (
        fighter.loadout.charge
        if order.do == "charge"
        else (special(fighter.loadout.single, order.do, "M9.rush"),)
    )
    act = own_turn(fighter, blows, ("M9.charge",))
    act.kind, act.move = "charge", None if fight.ground is None else "charge"
    if order.do == "charge" and _pounces(fight, fighter):
        act.blows = with_bonus(_pounce(fighter), "charge", CHARGE_BONUS)
        act.why += ("G4.pounce",)
    if fight.rules.timing == "phased" and not caught_late(fight, fighter):
        act.when, act.why = (
            beats.turn_when(beats.CHARGE, fighter.initiative.precedence),
            ("M9.charge", "M9.phase"),
        )
    if fighter.entry.bab is None:
        expose(fighter)
    return [act]


def _pounces(fight: Fight, fighter: Fighter) -> bool:
    return fight.rules.game == "pathfinder" and "pounce" in fighter.entry.traits


def _pounce(fighter: Fighter) -> Routine:
    """A full attack and the rake. It is no lone attack, even if the routine has one blow."""
    loadout, blows = fighter.loadout, sum(routines_owed(fighter), ())
    return (loadout.free if blows == (loadout.lone,) else blows) + loadout.rake


def expose(charger: Fighter) -> None:
    """Worsen a charger's AC (rule M9)."""
    charger.change(exposed=1 if charger.entry.bab is None else 2)


def _special(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    name, why = (
        (order.do, "M9.finisher")
        if order.do in FINISHERS
        else (order.special or "special", "M9.special_alone")
    )
    return [own_turn(fighter, (special(fighter.loadout.single, name, why),))]


def _whirlwind(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    blow = fighter.loadout.single.plus("", 0, "U13.whirlwind")
    foes = order.targets or [foe.id for foe in in_reach(fight, fighter, blow)]
    fighter.turn.order = replace(order, targets=tuple(dict.fromkeys(foes)))
    return [
        own_turn(fighter, tuple(replace(blow, aim=index) for index in range(len(fighter.turn.order.targets))))
    ]


def _cast(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    must_rise = any(each.numbers.rising == "whole_turn" for each in fighter.profile.conditions)
    if fight.rules.timing == "phased" and not (fighter.turn.stun or must_rise):
        begin_spell(fight, fighter, order)
        return _casting(fight, fighter, order)
    return [own_turn(fighter, (Blow(UNLISTED, kind=SPELL, special=order.spell),))]


def _casting(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    """M14: a spell under way. It may complete this round, on the caster's turn or at the head of `last`."""
    spell = fighter.spell
    if spell is None or spell.due > fight.round or fight.rules.timing == "on_turn":
        return [own_turn(fighter)]
    act = own_turn(fighter, (Blow(UNLISTED, kind=SPELL, special=spell.name),))
    act.speed = spell.segments % SEGMENTS_A_ROUND
    if spell.segments and not act.speed:
        act.when, act.kind = beats.END_OF_CASTING, "spell"
    return [act]


def _use(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    return [own_turn(fighter, (Blow(UNLISTED, kind=POWER, special=order.power),))]


def _idle(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    return [own_turn(fighter)]


def _close(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    """In Pathfinder, one who arrives in a single move still has one attack."""
    strikes = fight.rules.game == "pathfinder" and not fight.one_action_for(fighter, fight.round)
    act = own_turn(fighter, (fighter.loadout.lone,) if strikes else ())
    act.move = "close"
    return [act]


def _pass(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    """One attack, with a move on either side of it (rule H7)."""
    attack = own_turn(fighter, (fighter.loadout.lone,), (f"H7.{fighter.profile.passes}",))
    leaving = own_turn(fighter, nth=1)
    attack.move, leaving.move = "close" if order.do == "close" else None, "pass_on"
    return [attack, leaving]


def _flee(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    act = own_turn(fighter)
    act.move = "flee"
    return [act]


def _withdraw(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    if fight.ground is None:
        return _out_of_contact(fight, fighter, order)
    act = own_turn(fighter)
    act.move = "withdraw"
    return [act]


def _out_of_contact(fight: Fight, fighter: Fighter, order: Order) -> list[Act]:
    set_contact(fight, fighter, True, fighter.apart)
    if fighter.wheeling:
        fight.note("turning", "I10.turning", fighter)
    else:
        fight.note("withdraw", "I8.withdraw", fighter)
    return []


_ACTS: dict[str, Callable[[Fight, Fighter, Order], list[Act]]] = {
    **dict.fromkeys(("attack", "receive", "stunned"), _attack),
    **dict.fromkeys(CHARGES, _charge),
    **dict.fromkeys(("special", *FINISHERS), _special),
    **dict.fromkeys(("hold", "helpless", "delay", "ready"), _idle),
    "close": _close,
    "withdraw": _withdraw,
    "flee": _flee,
    "turning": _out_of_contact,
    "single": _single,
    "whirlwind": _whirlwind,
    "use": _use,
    "cast": _cast,
    "casting": _casting,
    "surprised": lambda fight, fighter, order: [],
}


def _add_extras(fight: Fight, fighter: Fighter, order: Order) -> None:
    """Rerolls (U15), a word on targets that go unused, a minor action (M11), and conditions."""
    acts = [act for act in fighter.turn.acts if not act.void]
    add_rerolls(acts, order)
    pooled = tuple(blow for act in acts for blow in act.blows if blow.kind == POOLED)
    if pooled and len(set(order.targets)) > 1:
        ladder = ladder_for(pooled, fighter.loadout.multi_attacks, fighter.entry.bab is not None)
        if len(ladder.hits) < 2:
            fight.note("refused", "order.one_target", fighter)
    elif aims_by_routine(fighter, order):
        routines = max((blow.routine + 1 for act in acts for blow in act.blows + act.lost), default=1)
        if not set(order.targets) <= set(order.targets[:routines]):
            fight.note("refused", "order.one_routine", fighter)
    if fighter.turn.acts and (order.touch or (order.minor and not order.minor_with_attack)):
        minor = own_turn(fighter, nth=beats.AFTER_ATTACKS)
        minor.kind = "minor"
        fighter.turn.acts += (minor,)
    if fighter.turn.acts and order.power and order.do not in ("use", "cast"):
        minor = own_turn(fighter, (Blow(UNLISTED, kind=POWER, special=order.power),), nth=beats.AFTER_ATTACKS)
        minor.kind = "minor"
        fighter.turn.acts += (minor,)
    for key in order.conditions:
        give_ordered(fight, fighter, key)


def meet_charges(fight: Fight) -> None:
    """M10: whoever receives a charge strikes just before the charger. Chargers pick their targets now."""
    if fight.ground is not None:
        # On a ground, a charge is met once the charger has arrived.
        return
    receivers = [
        f for f in fight.standing if f.turn.doing == "receive" and not f.turn.attacked and f.turn.acts
    ]
    charges = [
        act
        for f in fight.standing
        for act in f.turn.acts
        if act.kind == "charge" and act.blows and not act.beat
    ]
    if not receivers or not charges:
        return
    for act in sorted(charges, key=lambda act: act.when):
        if act.aim < 0 and choose_target(fight, act.fighter, act.blows[0]):
            act.aim = 0
    for receiver in receivers:
        order = receiver.turn.order or CARRY_ON
        coming = [act for act in charges if act.aim == 0 and act.fighter.target is receiver]
        if coming and not any(act.kind == "immediate" for act in receiver.turn.acts):
            charge = min(coming, key=lambda act: (act.fighter.id not in order.targets[:1], act.when))
            immediate = strike_immediately(fight, receiver, charge.fighter)
            immediate.when, immediate.charger = charge.when, charge.fighter.id


def strike_immediately(fight: Fight, fighter: Fighter, target: Fighter) -> Act:
    """M10: spend the primary routine now, and spread the iteratives again. The caller places the acts."""
    order = fighter.turn.order or CARRY_ON
    primary, *iteratives = ordered_routines(fighter, order) or ((),)
    if primary == (fighter.loadout.lone,):
        primary = fighter.loadout.free
    if order.do == "receive" and target.turn.doing in CHARGES:
        primary = set_against_a_charge(primary, fight.rules.game, fight.ground is not None)
    immediate = own_turn(fighter, primary, ("M10.immediate",))
    immediate.kind = "immediate"
    placings = lay_out(tuple(iteratives), fight.rules, caught_late(fight, fighter), 1) if iteratives else ()
    later = acts_from(fighter, placings)
    for act in later:
        act.why += ("M10.iteratives",)
    for act in fighter.turn.acts:
        act.void = True
    fighter.turn.acts += (immediate, *later)
    fighter.turn.order = replace(order, targets=(target.id, *order.targets[1:]))
    lose_attacks(fight, fighter, [immediate, *later], fighter.turn.stun)
    _add_extras(fight, fighter, order)
    return immediate
