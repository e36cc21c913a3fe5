"""Bursts of speed, such as a cheetah's sprint, which are used only when a move needs them (rule H8)."""

from functools import lru_cache

from rules_core.attack.modifiers import Influence
from rules_core.attack.profile import Profile, changed
from rules_core.encounter.effects import Condition
from rules_core.encounter.known.conditions import numbers_of
from rules_core.encounter.powers import Power
from rules_core.fight.state import Fight, Fighter
from rules_core.ground.pace import Movement


def burst_for(fight: Fight, mover: Fighter, movement: Movement) -> Power | None:
    """The burst of speed that it has ready for this kind of move."""
    marks = mover.marks
    for power in mover.profile.reactions:
        is_spent = power.uses is not None and marks.used.get(power.name, 0) >= power.uses
        is_ready = not is_spent and marks.ready_in.get(power.name, 0) <= fight.coming_round
        if power.trigger == "moves" and is_ready and movement in (power.set_off_by or (movement,)):
            return power
    return None


@lru_cache(maxsize=256)
def hurried(profile: Profile, burst: Power) -> Profile:
    """The mover's numbers for the one move on which it uses the burst."""
    given = (each for each in burst.effects if isinstance(each, Condition))
    more = (Influence(each.name, numbers_of(each, profile.rules.game)) for each in given)
    return changed(profile, conditions=(*profile.conditions, *more))


def has_extra_move(fight: Fight, mover: Fighter) -> bool:
    burst = burst_for(fight, mover, "close") if mover.profile.reactions else None
    return (hurried(mover.profile, burst) if burst else mover.profile).extra_move


def use_burst(fight: Fight, mover: Fighter, burst: Power) -> None:
    if burst.uses is not None:
        mover.spend(burst.name, 1)
    if burst.recharge:
        mover.mark(
            ready_in={**mover.marks.ready_in, burst.name: fight.round + round(burst.recharge.mean) + 1}
        )
    fight.note("power", "H8.moves", mover, name=burst.name, source=burst.name, targets=[mover.name])
