"""Orders that are given in one tap: on the card of whoever is up, and to those who are picked."""

from collections.abc import Iterator

from rules_core.attack.profile import changed
from rules_core.fight.distances import against_charging, feet_for, goal_of
from rules_core.fight.orders import CARRY_ON, Action
from rules_core.fight.round.objections import may_wait
from rules_core.fight.state import Battlefield, Fight, Fighter
from rules_core.ground.reach import IN_MELEE
from rules_core.narration.card_shapes import GroupOrders, OrderButton
from rules_core.table.rulings.plans import PLANS, WITH_NO_GROUND
from rules_core.words import say


def _button(label: str, do: Action, lang: str, **order: object) -> OrderButton:
    return {
        "label": say(f"button.do.{label}", lang),
        "command": {"do": "order", "order": {"do": do, **order}},
    }


def _plan_button(plan: str, label: str, lang: str) -> OrderButton:
    return {"label": say(f"button.plan.{label}", lang), "command": {"do": "plan", "plan": plan}}


def instead(fight: Fight, fighter: Fighter, lang: str) -> list[OrderButton]:
    """What it could do in place of what its card leads with, the likeliest first."""
    held = any("break_grapple" in each.numbers.ends_on for each in fighter.profile.conditions)
    buttons = [_button("escape", "special", lang, special="break_grapple")] if held else []
    buttons += _other_weapons(fighter, on_a_ground=fight.ground is not None)
    if fight.ground:
        buttons += _moves(fight, fight.ground, fighter, lang)
    elif not held:
        buttons.append(_button("charge", "charge", lang))
    rare: list[Action] = ["hold", "delay", "ready"] if may_wait(fight.rules) else ["hold"]
    buttons += [_button(do, do, lang) | {"rare": True} for do in rare]
    if fighter.rank == "clear" and _moving(fighter) in ("close", "charge"):
        stay = _button("from_here", "attack", lang)
        buttons.append(stay | {"command": stay["command"] | {"insist": True}, "rare": True})
    return buttons


def _moving(fighter: Fighter) -> str | None:
    return next((act.move for act in fighter.turn.acts if act.move and not act.void), None)


def _other_weapons(fighter: Fighter, on_a_ground: bool) -> Iterator[OrderButton]:
    """Outside a melee only missiles are offered, since closing and charging take up the melee weapons."""
    doing = fighter.turn.doing
    for index, arms in enumerate(fighter.entry.arms):
        loadout = changed(fighter.profile, arms=index).loadout
        if index != fighter.profile.arms and (loadout.missile or fighter.rank != "clear"):
            # One who has come in with a charge, or with a move, keeps what that allows.
            arrived = fighter.rank in IN_MELEE and not any(act.move == "close" for act in fighter.turn.acts)
            do = "attack"
            if arrived and doing == "charge" and not loadout.missile:
                do = "charge"
            elif arrived and doing in ("charge", "close"):
                do = "single"
            order = {"do": do, "using": arms.name or "usual"}
            label = arms.name or loadout.single.attack.name
            yield {
                "label": label[:1].upper() + label[1:],
                "command": {"do": "order", "order": order, "insist": on_a_ground},
            }


def _moves(fight: Fight, ground: Battlefield, fighter: Fighter, lang: str) -> Iterator[OrderButton]:
    moving = _moving(fighter)
    if fighter.marks.plan != "pursue" and any(foe.marks.flight for foe in fighter.side.foes):
        yield _plan_button("pursue", "pursue", lang)
    if not feet_for(fight, fighter, "close"):
        return
    goal = goal_of(fight, ground, fighter, (fighter.turn.order or CARRY_ON).targets)
    if goal is not None and goal.at != fighter.at and fighter.rank == "clear":
        if moving != "charge" and not against_charging(fight, ground, fighter, goal):
            yield _button("charge", "charge", lang)
        if moving != "close":
            yield _button("close", "close", lang)
    yield _button("withdraw", "withdraw", lang)
    yield _button("flee", "flee", lang)


def group_orders(fight: Fight, lang: str) -> GroupOrders:
    if fight.ground is None:
        lasting = [
            _plan_button(plan, "melee" if plan == "advance" else plan, lang) for plan in WITH_NO_GROUND
        ]
        return {"lasting": lasting, "now": [_button(do, do, lang) for do in ("charge", "withdraw", "hold")]}
    now: tuple[Action, ...] = ("charge", "close", "withdraw", "flee", "hold")
    return {
        "lasting": [_plan_button(plan, plan, lang) for plan in PLANS],
        "now": [_button(do, do, lang) for do in now],
    }
