"""Standing orders, such as "hold here" and "use bows", which last until they are changed."""

from dataclasses import replace
from typing import get_args

from rules_core.fight.orders import Order, Plan
from rules_core.fight.round.replan import has_acted, replan
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.tactics.weapons import armoury
from rules_core.table.command import Command, note_ruling
from rules_core.table.rulings.ground import choose_again
from rules_core.table.rulings.listing import ruling

PLANS: tuple[Plan, ...] = get_args(Plan)
WITH_NO_GROUND: tuple[Plan, ...] = ("shoot", "advance")
"""With no ground nobody moves, so a plan only says which weapons to take up."""


@ruling("plan")
def set_plan(fight: Fight, command: Command) -> None:
    """Give `who` a `plan` for whenever it has no other order. Any plan but `none` also ends a flight."""
    plan = command.choice("plan", PLANS if fight.ground else WITH_NO_GROUND)
    fighters = [fighter for fighter in command.many() if not (fighter.dead or fighter.absent)]
    if fight.ground is None:
        for fighter in fighters:
            _take_up(fight, fighter, missiles=plan == "shoot")
        return
    for fighter in fighters:
        fighter.mark(
            plan=None if plan == "none" else plan, flight=fighter.marks.flight if plan == "none" else ""
        )
        note_ruling(fight, "plan", fighter, why="referee.order", do=f"plan_{plan}")
    choose_again(fight, fight.ground, [f for f in fighters if f.standing and not f.marks.flight])


def _take_up(fight: Fight, fighter: Fighter, missiles: bool) -> None:
    """Change to its best missile or melee weapons, if it has any."""
    arms = armoury(fighter.profile, next(iter(fighter.side.foes), fighter).profile)
    best = next((armed.arms for armed in arms.missiles), None) if missiles else arms.melee
    if best is None or best == fighter.profile.arms:
        return
    order = Order(using=fighter.entry.arms[best].name or "usual")
    if fight.stage != "beats":
        fighter.change(arms=best)
        fight.note("arms", "M11.draw", fighter, weapon=fighter.loadout.single.attack.name)
    elif fighter.standing and fighter.turn.doing == "attack" and not has_acted(fight, fighter):
        replan(fight, fighter, order)
    else:
        orders = fight.orders.setdefault(fight.round + 1, {})
        orders[fighter.id] = replace(orders.get(fighter.id, order), using=order.using)
        note_ruling(
            fight,
            "order",
            None,
            fighter,
            "referee.order",
            do="plan_shoot" if missiles else "plan_melee",
            count=fight.round + 1,
            speed=0,
        )
