"""Time passing between fights: waiting, and rest at each game's own rates."""

from rules_core.attack.losses import losses_with
from rules_core.campaign.camp import Camp
from rules_core.encounter.advancement import hit_point_bonus
from rules_core.encounter.kinds import ABILITIES, Game
from rules_core.encounter.known import table
from rules_core.fight.resolve.conditions import after_change, end_condition, expire
from rules_core.fight.resolve.upkeep import Upkeep
from rules_core.fight.resolve.wounds import heal, recover
from rules_core.fight.roster import reshape
from rules_core.fight.spending import supplies
from rules_core.fight.state import Fighter

ROUNDS_A_MINUTE: dict[Game, int] = {"old_school": 1, "pathfinder": 10}
MINUTES = {"minutes": 1, "turns": 10, "hours": 60}
UNITS = ("rounds", *MINUTES)
_NIGHT_HOURS = 8
_WEEK, _FULL_RECOVERY = 7, 28
_MOST_ROUNDS_PLAYED = 1_000
"""Past these, what works each round stops working, and only runs out."""


def rounds_in(count: int, unit: str, game: Game) -> int:
    return count if unit == "rounds" else count * MINUTES[unit] * ROUNDS_A_MINUTE[game]


def wait(camp: Camp, rounds: int) -> None:
    """Poison and regeneration work on, with the app's dice, conditions run out and bruises fade."""
    fight, last = camp.fight, camp.fight.round + rounds
    for _ in range(min(rounds, _MOST_ROUNDS_PLAYED)):
        busy = [fighter for fighter in camp.living() if _has_upkeep(fighter)]
        if not busy:
            break
        fight.round, fight.stage = fight.round + 1, "upkeep"
        fight.steps += map(Upkeep, busy)
        camp.see_through()
        expire(fight, None, "round")
    fight.round, fight.stage = last, "initiative"
    expire(fight, None, "round")
    hours = rounds // rounds_in(1, "hours", fight.rules.game)
    for fighter in camp.living():
        recover(
            fight, fighter, hours * (max(1, fighter.entry.level) if fight.rules.game == "pathfinder" else 1)
        )
    camp.see_through()


def _has_upkeep(fighter: Fighter) -> bool:
    regenerates = fighter.entry.regeneration and fighter.hp < fighter.most_hp
    return bool(regenerates) or any(each.influence.numbers.counts_rounds for each in fighter.conditions)


def rest(camp: Camp, days: int) -> None:
    """Whole days in bed; or with none, one night's sleep."""
    game, lasting = camp.fight.rules.game, table("lasting")
    wait(camp, rounds_in(24 * days or _NIGHT_HOURS, "hours", game))
    before = camp.campaign["days_rested"]
    camp.campaign["days_rested"] += days
    for fighter in camp.living():
        for condition in fighter.conditions:
            if condition.influence.name in lasting["until_rested"]:
                end_condition(camp.fight, fighter, condition, "referee.duration")
        if game == "pathfinder":
            _recover_by_level(camp, fighter, nights=2 * days or 1)
        else:
            gained = _regained_in(fighter, before + days) - _regained_in(fighter, before)
            recovers = (before + days) // _FULL_RECOVERY > before // _FULL_RECOVERY
            heal(camp.fight, fighter, fighter.most_hp - fighter.hp if recovers else gained)
        used_up = {name for name, supply in supplies(fighter).items() if supply.used_up}
        fighter.mark(used={name: times for name, times in fighter.marks.used.items() if name in used_up})


def _recover_by_level(camp: Camp, fighter: Fighter, nights: int) -> None:
    """Pathfinder: a hit point a level and a point of ability damage a night, or twice that a day."""
    losses, extra_hp = fighter.profile.losses, fighter.profile.extra_hp
    for what, _ in fighter.profile.losses:
        losses = losses_with(losses, what, -nights) if what in ABILITIES else losses
    reshape(camp.fight, fighter, losses=losses)
    after_change(camp.fight, fighter, extra_hp, None)
    heal(camp.fight, fighter, nights * max(1, fighter.entry.level))


def _regained_in(fighter: Fighter, days: int) -> int:
    """OSRIC: one a day. A frail character starts late, and a hardy one gains its bonus in the second week."""
    classes = fighter.entry.classes or (() if fighter.entry.saves.assumed else fighter.entry.saves.classes)
    adjustment = hit_point_bonus(fighter.entry.con or 10, "old_school", classes)
    if adjustment < 0:
        return max(0, days + adjustment)
    return days + adjustment * (days > _WEEK)
