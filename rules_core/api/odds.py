"""What the Odds view asks. Any worker can answer any request, since each carries all that it needs.

`outline` takes an `encounter` or a `save`, and gives the `subject` that other requests name: an encounter,
with a `state` if the fight is under way. A subject with no state may add `rules` to change the switches,
and any may add `tactics`, one of `FOES_TACTICS`, or `width`, one of `WIDTHS`.
"""

import json
from dataclasses import asdict
from time import perf_counter
from typing import NotRequired, TypedDict

from rules_core.analysis import forecast as forecasts
from rules_core.analysis.head_count import CountAnswer, CountPoint, HeadCount
from rules_core.analysis.histogram import Bar, histogram
from rules_core.analysis.obstacles import Obstacle, obstacle_before_play
from rules_core.analysis.omissions import (
    LeftOut,
    WordedOmission,
    as_set_up,
    attack_omissions,
    left_out,
    omissions,
)
from rules_core.analysis.precision import fights_wanted
from rules_core.analysis.scenario import Scenario, Subject, followed_in, for_the_odds, party_of, read_subject
from rules_core.analysis.setting import assumptions, whereabouts
from rules_core.analysis.simulation import Tally
from rules_core.analysis.simulation import simulate as play_many
from rules_core.encounter import read_encounter
from rules_core.encounter.model import Json
from rules_core.encounter.written import WrittenRules
from rules_core.fight.dice import DiceSource
from rules_core.fight.play import play
from rules_core.fight.resolve.reports import shown_ac
from rules_core.fight.roster import new_fight
from rules_core.formats.saves import read_save
from rules_core.narration.card_shapes import Chip
from rules_core.narration.line_shapes import LogLine
from rules_core.narration.lines import line
from rules_core.table.table import Table

_MOST_BARS = 50
_MOST_LINES = 5_000


class OutlineSide(TypedDict):
    name: str
    party: bool


class OutlineGroup(TypedDict):
    name: str
    count: int
    side: int


class Outline(TypedDict):
    subject: Subject
    name: str
    where: str
    width: str | None
    """Which of `WIDTHS` it is in, if it has a ground."""
    corridor: int | None
    """How many fit abreast in the corridor on offer. A fight under way with no ground has none."""
    foes_choose: bool
    is_one_end: bool
    targeting: str
    switches: WrittenRules
    sides: list[OutlineSide]
    fighters: list[Chip]
    groups: list[OutlineGroup]
    assumptions: list[str]
    obstacle: Obstacle | None
    """With one, there is no point in playing the fight."""
    unarmed: list[str]
    left_out: LeftOut | None
    left_out_of_party: LeftOut | None
    left_out_of_foes: LeftOut | None
    """A campaign gives the party's share once, and this one under each room."""


class Batch(TypedDict):
    tally: object
    """The page hands this back unread."""
    seconds: float


class ChartedForecast(forecasts.Forecast):
    histogram: list[Bar]


class RunSoFar(TypedDict):
    tally: object
    forecast: ChartedForecast


class FightsWanted(TypedDict):
    fights: int


class CountWanted(TypedDict):
    count: int
    subject: Subject
    first: int
    end: int


class CountStep(TypedDict):
    """The search's `answer` once it is over, and until then the fights that are `wanted`."""

    trials: list[list[int]]
    points: list[CountPoint]
    answer: NotRequired[CountAnswer]
    wanted: NotRequired[CountWanted]


class Fate(TypedDict):
    name: str
    hp: int
    most: int
    dead: bool


class SampleFight(TypedDict):
    lines: list[LogLine]
    cut: int
    winner: str | None
    rounds: int
    fates: list[Fate]


class ExactAttack(TypedDict):
    mean: float
    hit: float
    stun: float | None
    fell: float
    conditions: dict[str, float]
    slain: float
    ac: int
    omissions: list[WordedOmission]
    histogram: list[Bar]
    by_ac: list[dict[str, float]] | None


def _scenario(request: Json) -> Scenario:
    return read_subject(json.dumps(request["subject"]))


def _table(request: Json) -> Table:
    table = read_save(request["save"])
    table.encounter = for_the_odds(table.encounter, request.get("targeting"))
    return table


def _total(request: Json) -> Tally:
    return sum(map(Tally.from_json, request["tallies"]), Tally())


def outline(request: Json) -> Outline:
    """Who can be asked about, what is assumed and what is left out. `targeting` changes the tactics."""
    if "save" in request:
        table = _table(request)
        scenario = Scenario(table.encounter, table.state)
    else:
        scenario = Scenario(for_the_odds(read_encounter(request["encounter"]), request.get("targeting")))
    encounter, fight, lang = scenario.encounter, scenario.begin(), request["lang"]
    party, omitted = party_of(encounter), omissions(scenario, lang)
    return {
        "subject": scenario.subject,
        "name": encounter.name,
        "where": whereabouts(scenario, lang),
        "width": None if fight.ground is None else "corridor" if fight.ground.abreast else "open",
        "corridor": scenario.corridor if scenario.state is None or fight.ground else None,
        "is_one_end": scenario.is_one_end,
        "foes_choose": sum(not f.dead for f in fight.fighters if f.side.team == party) > 1,
        "targeting": encounter.targeting,
        "switches": asdict(encounter.rules),
        "sides": [{"name": side.name, "party": side.team == party} for side in fight.sides],
        "fighters": [
            {"id": fighter.id, "name": fighter.name, "side": fighter.side.id}
            for fighter in fight.fighters
            if scenario.state is None or fighter.standing or fighter.absent == "due"
        ],
        "groups": [
            {"name": entry.name, "count": entry.count, "side": s}
            for s, side in enumerate(encounter.sides)
            for entry in side.combatants
        ],
        "assumptions": assumptions(scenario, lang) + as_set_up(omitted),
        "obstacle": obstacle_before_play(fight, lang),
        "unarmed": [each["name"] for each in omitted if each["kind"] == "no_attack"],
        "left_out": left_out(omitted, lang),
        "left_out_of_party": left_out(
            [each for each in omitted if each["of_party"]], lang, "odds.left_out.always"
        ),
        "left_out_of_foes": left_out([each for each in omitted if not each["of_party"]], lang),
    }


def simulate(request: Json) -> Batch:
    """A tally of `fights` fights from number `first` on, and the time that they took."""
    scenario, started = _scenario(request), perf_counter()
    tally = play_many(scenario, request["seed"], request["fights"], request["first"])
    return {"tally": tally.to_json(), "seconds": perf_counter() - started}


def forecast(request: Json) -> RunSoFar:
    """The sum of `tallies`, and what it says."""
    tally = _total(request)
    found = forecasts.forecast(_scenario(request), request["seed"], tally, request["lang"])
    return {
        "tally": tally.to_json(),
        "forecast": {**found, "histogram": histogram(found["lengths"], _MOST_BARS)},
    }


def wanted(request: Json) -> FightsWanted:
    """How many `fights` a run should have, with these `tallies`, on its way to within `points`."""
    return {"fights": fights_wanted(_total(request), request["points"])}


def compare(request: Json) -> forecasts.Comparison:
    return forecasts.compare(
        _scenario(request).encounter, request["before"], request["after"], request["lang"]
    )


def head_count(request: Json) -> CountStep:
    """One stage of the search. Send back `trials`, with the `count` and `tallies` of the fights wanted."""
    encounter = _scenario(request).encounter
    groups = [entry for side in encounter.sides for entry in side.combatants]
    trials = {count: (wins, fights) for count, wins, fights in request.get("trials", [])}
    search = HeadCount(encounter, groups[request["group"]], request["figure"], trials)
    if "tallies" in request:
        search.record(request["count"], _total(request))
    reply: CountStep = {
        "trials": [[count, *seen] for count, seen in search.trials.items()],
        "points": search.points(),
    }
    wanted = search.wanted()
    if wanted is None:
        return reply | {"answer": search.answer(request["lang"])}
    count, fights = wanted
    subject = Scenario(search.with_count(count)).subject
    return reply | {"wanted": {"count": count, "subject": subject, "first": fights.start, "end": fights.stop}}


def replay(request: Json) -> SampleFight:
    """One fight of a run by its `seed`, to be read: of the `save` from where it stands, or of the subject."""
    if request.get("save"):
        table = _table(request)
        fight = table.play_out(request["seed"]).fight
        events = (fight.log or [])[len(table.log) :]
    else:
        dice = DiceSource(request["seed"])
        play(fight := new_fight(_scenario(request).encounter, dice.draw), dice)
        events = fight.log or []
    lines: list[LogLine] = [
        {**line(event, request["lang"]), "n": n} for n, event in enumerate(events[:_MOST_LINES])
    ]
    for shown, event in zip(lines, events, strict=False):
        if (actor := event.get("actor_id")) is not None:
            shown["side"] = fight.fighters[actor].side.id
    return {
        "lines": lines,
        "cut": len(events) - len(lines),
        "winner": fight.winner,
        "rounds": fight.round,
        "fates": [
            {"name": f.name, "hp": f.hp, "most": f.most_hp, "dead": f.dead} for f in followed_in(fight)
        ],
    }


def attack(request: Json) -> ExactAttack:
    """Exact odds between two fighters, by id, with `rules` changed. The worker must have icepool."""
    from rules_core.analysis.exact import attack_odds, means_by_ac

    scenario = _scenario(request)
    fight = scenario.duel(request.get("rules") or {})
    attacker, target = fight.fighters[request["attacker"]], fight.fighters[request["target"]]
    odds = attack_odds(fight, attacker, target, hp_rolled=scenario.state is not None)
    return {
        "mean": odds.mean,
        "hit": odds.hit,
        "stun": odds.stun,
        "fell": odds.fell,
        "conditions": odds.conditions,
        "slain": odds.slain,
        "ac": shown_ac(fight.rules, target.profile.ac),
        "omissions": attack_omissions(attacker, request["lang"]),
        "histogram": histogram(odds.distribution, _MOST_BARS),
        # This comes last, since it changes the fight that the others read.
        "by_ac": means_by_ac(fight, attacker, target) if request.get("by_ac") else None,
    }


OPS = {op.__name__: op for op in (outline, simulate, forecast, wanted, compare, head_count, replay, attack)}
