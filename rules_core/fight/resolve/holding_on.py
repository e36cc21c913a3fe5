"""An attack that holds on once it has hit, as a stirge's or a leech's does (rule E1)."""

from dataclasses import replace

from rules_core.attack.blows import LANDED, POOLED, ROLLED
from rules_core.fight.resolve.targets import obstacle
from rules_core.fight.roster import set_target
from rules_core.fight.state import Act, Fight


def keep_hold(fight: Fight, act: Act, victim_id: int) -> None:
    """Its holding attack hits the victim with no roll. It lets go of one who falls or gets out of reach."""
    fighter, victim = act.fighter, fight.fighters[victim_id]
    held = next((blow for blow in act.blows if blow.attack.holds and blow.kind in (ROLLED, POOLED)), None)
    if held is None:
        return
    ordered = fighter.turn.order.targets if fighter.turn.order else ()
    if obstacle(fight, fighter, victim, held) or (ordered and victim_id not in ordered):
        fighter.mark(holding=None)
        return
    set_target(fighter, victim)
    act.aim = held.aim
    act.blows = (replace(held, kind=LANDED), *(blow for blow in act.blows if blow is not held))
