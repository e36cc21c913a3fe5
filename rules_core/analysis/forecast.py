"""What a tally says: the chances, the length of the fight, each creature's fate, and fights worth reading."""

from collections import Counter
from collections.abc import Callable
from math import hypot, sqrt
from typing import Literal, TypedDict, get_args

from rules_core.analysis.cost import AtRisk, Cost, cost, most_at_risk
from rules_core.analysis.obstacles import Obstacle, obstacle_after_play
from rules_core.analysis.scenario import Scenario, fight_seed, has_players, party_name, party_of
from rules_core.analysis.shares import Estimate, Z, estimate, plainly, roughly
from rules_core.analysis.simulation import Ending, Tally
from rules_core.encounter.model import Encounter
from rules_core.words import say

Measure = Literal["wins", "falls", "dies", "rounds"]
"""What two rule sets are compared by."""
MEASURES: tuple[Measure, ...] = get_args(Measure)
_DRAWS_FOR_A_DEADLOCK = 10
"""If no more than half of all fights were draws, so many in a row would come 1 time in 1,000."""
_DRAWS_WITH_A_KNOWN_CAUSE = 3


class TeamChance(Estimate):
    name: str
    side: int


class Prospects(TypedDict):
    """One combatant's chances of ending up and alive, and the mean damage that it deals."""

    name: str
    side: int
    up: float
    alive: float
    dealt: float


class Forecast(TypedDict):
    sentence: str
    verdict: str
    """The sentence, cut to one line."""
    obstacle: Obstacle | None
    """To be said in the place of both."""
    deadlocked: bool
    """Whether every fight so far was a draw. Draws are slow to play, so a verdict stops there."""
    fights: int
    party: str
    players: bool
    teams: list[TeamChance]
    draws: Estimate
    wins: Estimate
    falls: Estimate
    dies: Estimate
    rounds: Estimate
    lengths: dict[int, float]
    combatants: list[Prospects]
    cost: Cost
    at_risk: AtRisk | None
    typical: int
    worst: int


class Change(Estimate):
    beyond_chance: bool


class Comparison(TypedDict):
    sentence: str
    wins: Change
    falls: Change
    dies: Change
    rounds: Change


def forecast(scenario: Scenario, seed: int, tally: Tally, lang: str = "en") -> Forecast:
    """The tally must hold at least one fight."""
    encounter, fights = scenario.encounter, tally.fights
    party, start = party_of(encounter), scenario.begin()
    teams = dict.fromkeys(side.team for side in start.sides)

    def chance(holds: Callable[[Ending], object]) -> Estimate:
        return estimate(sum(count for ending, (count, _) in tally.endings.items() if holds(ending)), fights)

    lengths = _lengths(tally)
    wins, players = estimate(tally.wins(party), fights), has_players(encounter)
    falls, dies = chance(lambda ending: ending.fallen), chance(lambda ending: ending.dead)
    chances = {"wins": wins, "falls": falls, "dies": dies}
    often = {key: plainly(each["value"], lang) for key, each in chances.items()}
    briefly = {key: roughly(each["value"], lang) for key, each in chances.items()}
    draws = estimate(tally.wins(None), fights)
    obstacle = obstacle_after_play(start, wins["value"], draws["value"], lang)
    explained = obstacle and obstacle["kind"] != "stalemate"
    enough = _DRAWS_WITH_A_KNOWN_CAUSE if explained else _DRAWS_FOR_A_DEADLOCK
    whose = "party" if players else "team"
    return {
        "sentence": say(f"odds.sentence.{whose}", lang, name=party, **often),
        "verdict": say(f"odds.verdict.{whose}", lang, name=party, **briefly),
        "obstacle": obstacle,
        "deadlocked": fights >= enough and draws["value"] == 1,
        "fights": fights,
        "party": party,
        "players": players,
        "teams": [
            {
                "name": team,
                "side": next(side.id for side in start.sides if side.team == team),
                **estimate(tally.wins(team), fights),
            }
            for team in teams
        ],
        "draws": draws,
        "wins": wins,
        "falls": falls,
        "dies": dies,
        "rounds": _mean_of(lengths),
        "lengths": {rounds: lengths[rounds] / fights for rounds in sorted(lengths)},
        "combatants": [
            {
                "name": fighter.name,
                "side": fighter.side.id,
                "up": tally.up[fighter.id] / fights,
                "alive": tally.alive[fighter.id] / fights,
                "dealt": tally.dealt[fighter.id] / fights,
            }
            for fighter in start.fighters
            if fighter.absent in (None, "due")
        ],
        "cost": cost(start, tally, party_name(encounter, lang), lang),
        "at_risk": most_at_risk(start, tally, lang),
        "typical": fight_seed(seed, tally.endings[_typical(tally)][1]),
        "worst": fight_seed(seed, tally.endings[_worst(tally, party)][1]),
    }


def _lengths(tally: Tally) -> Counter[int]:
    lengths: Counter[int] = Counter()
    for ending, (count, _) in tally.endings.items():
        lengths[ending.rounds] += count
    return lengths


def _mean_of(lengths: Counter[int]) -> Estimate:
    fights = lengths.total()
    total, squares = (sum(rounds**power * count for rounds, count in lengths.items()) for power in (1, 2))
    reach = Z * sqrt((squares * fights - total * total) / max(1, fights - 1)) / fights
    return {"value": total / fights, "low": total / fights - reach, "high": total / fights + reach}


def _typical(tally: Tally) -> Ending:
    """The likeliest winner; among its wins the median losses; among those the median length."""
    in_order = sorted(tally.endings, key=lambda ending: tally.endings[ending][1])
    winner = max(dict.fromkeys(ending.winner for ending in in_order), key=tally.wins)
    won = sorted((ending for ending in in_order if ending.winner == winner), key=lambda e: (e.fallen, e.dead))
    middle = _median(tally, won)
    alike = [ending for ending in won if (ending.fallen, ending.dead) == (middle.fallen, middle.dead)]
    return _median(tally, sorted(alike, key=lambda ending: ending.rounds))


def _median(tally: Tally, endings: list[Ending]) -> Ending:
    left = sum(tally.endings[ending][0] for ending in endings) / 2
    return next(ending for ending in endings if (left := left - tally.endings[ending][0]) <= 0)


def _worst(tally: Tally, party: str) -> Ending:
    """Any defeat before a win; then the most dead and fallen; then the quickest defeat or longest win."""

    def harm(ending: Ending) -> tuple[int, ...]:
        lost = ending.winner != party
        length = -ending.rounds if lost else ending.rounds
        return lost, ending.dead, ending.fallen, length, -tally.endings[ending][1]

    return max(tally.endings, key=harm)


def compare(encounter: Encounter, before: Forecast, after: Forecast, lang: str = "en") -> Comparison:
    """How two forecasts differ, with Newcombe's interval for each difference."""
    found: dict[Measure, Change] = {}
    for measure in MEASURES:
        old, new = before[measure], after[measure]
        change = new["value"] - old["value"]
        low = change - hypot(new["value"] - new["low"], old["high"] - old["value"])
        high = change + hypot(new["high"] - new["value"], old["value"] - old["low"])
        found[measure] = {"value": change, "low": low, "high": high, "beyond_chance": low > 0 or high < 0}
    wins = found["wins"]
    verdict = "same" if not wins["beyond_chance"] else "better" if wins["value"] > 0 else "worse"
    sentence = say(
        f"odds.compare.{verdict}",
        lang,
        who=party_name(encounter, lang),
        points=f"{abs(wins['value']) * 100:.1f}",
    )
    others = [say(f"odds.compare.{key}", lang) for key in MEASURES[1:] if found[key]["beyond_chance"]]
    if others:
        sentence = say("odds.compare.also", lang, verdict=sentence, what=say("odds.comma", lang).join(others))
    return {
        "sentence": sentence,
        "wins": wins,
        "falls": found["falls"],
        "dies": found["dies"],
        "rounds": found["rounds"],
    }
