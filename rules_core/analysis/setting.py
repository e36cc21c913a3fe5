"""Where a fight is, and what else the odds take for granted."""

from itertools import pairwise

from rules_core.analysis.scenario import Scenario
from rules_core.encounter import limits
from rules_core.fight.balance import weighs_its_choices
from rules_core.fight.state import Battlefield, Fight
from rules_core.words import say


def whereabouts(scenario: Scenario, lang: str) -> str:
    """One sentence for the headline, such as "In the open, from 60 feet"."""
    fight, written = scenario.begin(), scenario.encounter.ground
    if fight.ground is None or written is None:
        return say("odds.where.nowhere", lang)
    abreast, gap = fight.ground.abreast, _gap(fight.ground)
    sides = scenario.encounter.sides
    placed = any(at is not None for side in sides for at in (side.at, *(e.at for e in side.combatants)))
    rolled = scenario.state is None and written.distance.pool and not placed
    feet = str(written.distance) if rolled else gap
    case = "melee" if not feet else "from" if scenario.state is None else "apart"
    width = say("odds.where.passage" if abreast else "odds.where.open", lang, abreast=abreast)
    return say(f"odds.where.{case}", lang, width=width, feet=feet)


def _gap(ground: Battlefield) -> int:
    """Feet between the nearest two who are opposed."""
    teams = sorted((at, team) for at, there in ground.places.items() for team in there)
    gaps = (far - near for (near, one), (far, other) in pairwise(teams) if one != other)
    return min(gaps, default=ground.distance)


def assumptions(scenario: Scenario, lang: str) -> list[str]:
    encounter, fight = scenario.encounter, scenario.begin()
    keys = [
        "start" if scenario.state is None else "live",
        *_ways_with_powers(fight),
        "attack" if fight.ground is None else "carry_on",
        encounter.targeting,
        "reach" if fight.ground is None else "ranks",
        {"all": "morale", "scored": "scored_morale", "": "no_morale"}[encounter.morale],
        *(["henchmen"] if encounter.morale and _has_henchmen(fight) else []),
        "bleeding" if encounter.bleeding else "fallen",
        "draw" if fight.ground is None else "quiet",
    ]
    rounds = limits.ROUNDS if fight.ground is None else limits.ROUNDS_ON_A_GROUND
    return [say(f"odds.assume.{key}", lang, rounds=rounds, quiet=limits.QUIET_ROUNDS) for key in keys]


def _has_henchmen(fight: Fight) -> bool:
    return any(each.entry.henchman and each.side.entry.players for each in fight.fighters)


def _ways_with_powers(fight: Fight) -> list[str]:
    users = [each for each in fight.with_powers if each.entry.tactics != "weapons"]
    weighs = {weighs_its_choices(fight, user) for user in users}
    return ["best", "some_listed"] if len(weighs) > 1 else ["best" if each else "powers" for each in weighs]
