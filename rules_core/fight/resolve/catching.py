"""Catching a thrown rock (rule H10)."""

from typing import NamedTuple

from rules_core.attack.checks import Check, saving_throw
from rules_core.attack.d20 import D20
from rules_core.attack.matchup import Matchup
from rules_core.encounter.effects import Save
from rules_core.fight.dice import Attempt, DiceSource
from rules_core.fight.resolve.reports import check_details
from rules_core.fight.state import Fight, Fighter

_DC_BY_THROWER = {"huge": 20, "gargantuan": 25, "colossal": 25}
"""A rock is two sizes smaller than its thrower."""
_SMALL_ROCK_DC = 15


class Catch(NamedTuple):
    check: Check
    die: D20

    @property
    def succeeds(self) -> bool:
        return self.check.passes(self.die)


def try_to_catch(fight: Fight, dice: DiceSource, target: Fighter, matchup: Matchup) -> Catch | None:
    """None if the target has had its one try this round, or is not ready for the rock."""
    if (
        target.marks.caught_in == fight.round
        or target.profile.no_actions
        or "flat_footed" in matchup.hit_kinds
    ):
        return None
    save = Save("ref", _DC_BY_THROWER.get(matchup.attacker.entry.size, _SMALL_ROCK_DC), tags=("rock",))
    check = saving_throw(target.profile, save)[1]
    return Catch(check, dice.checks("save", [Attempt(target, check, target)])[0])


def note_catch(fight: Fight, target: Fighter, catch: Catch, because: int | None) -> None:
    target.mark(caught_in=fight.round)
    fight.note("save", "H10.catch", target, **check_details(*catch) | {"name": "ref", "because": because})
