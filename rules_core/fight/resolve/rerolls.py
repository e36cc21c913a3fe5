"""Rerolls on blows that have a d20 of their own (rule U15)."""

from collections.abc import Sequence
from dataclasses import replace

from rules_core.attack.blows import ROLLED
from rules_core.fight.orders import Order, reroll_sign
from rules_core.fight.state import Act


def add_rerolls(acts: Sequence[Act], order: Order) -> None:
    """Call it again when a stun has taken blows: what the first one had passes to the first that is left."""
    first = True
    for act in acts:
        blows = []
        for planned in act.blows:
            blow = planned
            if blow.kind == ROLLED:
                reroll = reroll_sign(order.reroll_all or (order.reroll if first else None))
                if reroll and not blow.reroll:
                    blow = replace(blow.plus("", 0, "U15.reroll"), reroll=reroll)
                first = False
            blows.append(blow)
        act.blows = tuple(blows)
