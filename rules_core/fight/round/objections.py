"""Orders that the rules forbid: each is explained, and what is left of it is carried out."""

from rules_core.encounter.numbers import Numbers
from rules_core.encounter.switches import Rules
from rules_core.fight.orders import CARRY_ON, CHARGES, Order, amended
from rules_core.fight.resolve.power_targets import is_ready, uses_left
from rules_core.fight.state import Fight, Fighter
from rules_core.ground.pace import speed

FIVE_FOOT_STEP = 5
_MOVING = ("withdraw", "flee", *CHARGES)


def allowed(fight: Fight, fighter: Fighter, order: Order, round_number: int) -> tuple[Order, list[str]]:
    """The part of an order that the rules allow, and the reasons for the rest."""
    rules, entry, loadout = fight.rules, fighter.entry, fighter.loadout
    order, reasons = _with_power(fight, fighter, order, round_number)
    if order.do == "close" and fight.ground is None:
        order = amended(order, do="attack")
    if (
        order.do in _MOVING
        and not order.insists
        and any(_holds_fast(each.numbers) for each in fighter.profile.conditions)
    ):
        order = amended(order, do="attack")
        reasons.append("cannot_move")
    if order.do in ("delay", "ready") and not may_wait(rules):
        order = amended(order, do="attack")
        reasons.append("no_delay")
    if order.do in ("attack", "receive", "whirlwind") and fight.one_action_for(fighter, round_number):
        reasons += ["surprise_round"] if order.do != "attack" or len(order.targets) > 1 else []
        order = amended(order, do="single")
    if order.do == "whirlwind" and loadout.missile:
        order = amended(order, do="attack")
        reasons.append("whirlwind_melee")
    if order.move > FIVE_FOOT_STEP and order.do in ("attack", "receive"):
        if not (rules.mobile_melee and rules.full_attack == "single_roll") or loadout.missile:
            order = amended(order, move=0)
            reasons.append("move_melee" if rules.mobile_melee and loadout.missile else "move_switch")
        elif order.move > (most := fighter.profile.paced(speed(entry, fight.encounter))):
            order = amended(order, move=most)
            reasons.append("move_speed")
    if order.move_when == "between" and not entry.spring_attack:
        order = amended(order, move_when="before")
        reasons.append("move_between")
    if order.special and order.do not in ("attack", "receive", "special"):
        order = amended(order, special="")
        reasons.append("no_iteratives")
    if order.touch and not loadout.free_hand:
        reasons.append("touch_hand")
    if order.apart and (fight.ground is not None or not order.targets):
        order = amended(order, apart=False)
        reasons.append("apart_alone" if fight.ground is None else "apart_on_ground")
    return order, [f"order.{reason}" for reason in reasons]


def _holds_fast(numbers: Numbers) -> bool:
    return bool(numbers.hold) and not numbers.speed_percent


def _with_power(fight: Fight, fighter: Fighter, order: Order, round_number: int) -> tuple[Order, list[str]]:
    """P1 and P2: a spell is cast, a minor power goes beside the attacks, and any other takes the turn."""
    named = order.power or (order.spell if order.do == "cast" else "")
    power = fighter.profile.power(named)
    if fighter.profile.no_spells and (power.spell if power else order.do == "cast"):
        return amended(CARRY_ON, stances=order.stances), ["no_spells"]
    if not named:
        return order, []
    if power is None:
        return amended(
            order, do="attack" if order.do == "use" else order.do, spell=named or order.spell, power=""
        ), []
    targets = order.power_targets or order.targets
    foes = tuple(id for id in targets if fight.fighters[id].side.team != fighter.side.team)
    attack = amended(order, do="attack" if order.do in ("use", "cast") else order.do)
    # A long spell that is about to go off has yet to be counted.
    in_hand = fighter.spell is not None and fighter.spell.name == power.name
    spent = (left := uses_left(fighter, power)) is not None and left <= in_hand
    ready = is_ready(fighter, power, round_number) and not (spent or (in_hand and power.recharge))
    if not (order.insists or ready):
        return amended(attack, power="", targets=foes[:1]), ["spent" if spent else "not_ready"]
    if power.on == "foes":
        attack = amended(attack, targets=foes[:1])
    elif (power.minor or power.on == "self") and not (order.insists or order.power_targets):
        # Any foe that is named is for the attacks.
        attack, targets = amended(attack, targets=foes), tuple(id for id in targets if id not in foes)
    elif not order.power_targets:
        attack = amended(attack, targets=())
    if power.minor:
        return amended(attack, power=power.name, power_targets=targets), []
    order = amended(order, power=power.name, power_targets=targets, targets=())
    if power.spell:
        return amended(order, do="cast", spell=power.name, segments=power.segments), []
    return amended(order, do="use"), []


def may_wait(rules: Rules) -> bool:
    """Whether anybody can delay or ready (rule I12)."""
    return rules.initiative == "individual"
