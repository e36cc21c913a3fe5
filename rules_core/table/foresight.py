"""The coming round as it would be declared, worked out on a copy of the fight."""

from collections.abc import Sequence

from rules_core.attack.rolls import Purpose
from rules_core.encounter.model import Json
from rules_core.fight.dice import DiceSource
from rules_core.fight.roster import set_absent
from rules_core.fight.round.opening import OpenRound, declare_round
from rules_core.fight.state import Fight, FightingSide, Roller
from rules_core.fight.steps import take_steps
from rules_core.table.save.schema import load_state
from rules_core.table.secrets import in_sight


class _AnyDice(DiceSource):
    """They are not the fight's own, so they give none of those away."""

    rolled = False

    def each(self, purpose: Purpose, rollers: Sequence[Roller], sides: int) -> list[int]:
        self.rolled |= bool(rollers)
        return super().each(purpose, rollers, sides)

    def plays(self, side: FightingSide) -> bool:
        return side.app_dice


def coming_round(fight: Fight, state: Json, secrets: bool = True) -> tuple[Fight, bool]:
    """The copy, and whether its order is settled: no initiative die is still to be rolled.

    Without `secrets` only the players' own orders are followed, and whoever they cannot see is left out,
    since waiting for its die would give it away.
    """
    dice = _AnyDice(0)
    copy = load_state(fight.encounter, state, dice.draw, [])
    copy.steps, copy.acting, copy.agenda = [], [], []
    if not secrets:
        set_absent(copy, [each for each in copy.fighters if not in_sight(each)], "removed")
        theirs = {fighter.id for fighter in copy.fighters if fighter.side.entry.players}
        copy.orders = {n: {id: each[id] for id in theirs & each.keys()} for n, each in copy.orders.items()}
    opening = OpenRound()
    opening.apply(copy, opening.ask(copy, dice))
    take_steps(copy, dice)
    declare_round(copy, dice)
    return copy, not dice.rolled
