"""Refusing a fight whose auras and areas would fill a tablet's memory in one round."""

from rules_core.encounter import limits
from rules_core.errors import InputError
from rules_core.fight.state import Fight, Fighter


def refuse_crowding(fight: Fight) -> None:
    """Each creature that a power touches takes lines of the log, so many users among many foes multiply."""
    everyone = len(fight.fighters)
    if sum([len(user.profile.powers) for user in fight.with_powers]) * everyone <= limits.TOUCHES_A_ROUND:
        return
    teams = [fighter.side.team for fighter in fight.fighters]
    sizes = {team: teams.count(team) for team in set(teams)}
    touches = {user: _touches(user, sizes[user.side.team], everyone) for user in fight.with_powers}
    if (total := sum(touches.values())) > limits.TOUCHES_A_ROUND:
        worst = max(touches, key=touches.__getitem__).entry.name
        raise InputError("error.crowded", name=worst, count=f"{total:,}", most=f"{limits.TOUCHES_A_ROUND:,}")


def _touches(user: Fighter, allies: int, everyone: int) -> int:
    """The most that it can touch in a round: with all its auras, and with one other power."""
    by_auras = by_choice = 0
    for power in user.profile.powers:
        there = {"foes": everyone - allies, "allies": allies, "self": 1}[power.on]
        if power.aura:
            by_auras += there
        else:
            by_choice = max(by_choice, there if power.turning else min(there, power.targets.maximum))
    return by_auras + by_choice
