"""`roundcaller simulate`: play a fight many times and say how it is likely to go."""

import argparse
import json
from collections.abc import Mapping
from time import perf_counter

from rules_core.analysis.forecast import MEASURES, Comparison, Forecast, compare, forecast
from rules_core.analysis.head_count import HeadCount
from rules_core.analysis.omissions import as_set_up, left_out, omissions
from rules_core.analysis.scenario import (
    FOES_TACTICS,
    MOST_FIGHTS,
    WIDTHS,
    Scenario,
    fighter_named,
    for_the_odds,
    varied,
)
from rules_core.analysis.setting import assumptions, whereabouts
from rules_core.analysis.shares import Estimate
from rules_core.analysis.simulation import USUAL_FIGHTS, ties_decide
from rules_core.cli.columns import percent, table
from rules_core.cli.inputs import Subparsers, choose_seed, load_encounter, naming, seed_number, whole_number
from rules_core.cli.odds import not_modelled, rule_changes
from rules_core.cli.workers import MOST_JOBS, Workers, workers
from rules_core.encounter.fields import TARGETINGS
from rules_core.encounter.model import Json
from rules_core.encounter.typed import plain
from rules_core.errors import shown
from rules_core.words import say

_FINEST, _COARSEST = 0.05, 50
_CHANCES = MEASURES[:3]


def add_to(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("simulate", help=say("cli.simulate"))
    add = parser.add_argument
    add("encounter", help=say("cli.encounter"))
    fights = say("cli.simulate.fights", fights=USUAL_FIGHTS)
    add("--fights", type=whole_number(1, MOST_FIGHTS), metavar="N", help=fights)
    add("--precision", type=_points, metavar="POINTS", help=say("cli.simulate.precision"))
    add("--jobs", type=whole_number(1, MOST_JOBS), metavar="N", help=say("cli.simulate.jobs"))
    add("--seed", type=seed_number, metavar="N", help=say("cli.seed"))
    add("--targeting", choices=TARGETINGS, help=say("cli.simulate.targeting"))
    add("--range", dest="tactics", action="store_true", help=say("cli.simulate.range"))
    add("--widths", action="store_true", help=say("cli.simulate.widths"))
    add("--compare", type=rule_changes, metavar="RULES", help=say("cli.simulate.compare"))
    add("--how-many", metavar="NAME", help=say("cli.simulate.how_many"))
    add("--chance", type=whole_number(1, 99), default=50, metavar="PERCENT", help=say("cli.simulate.chance"))
    add("--json", action="store_true", help=say("cli.json"))
    parser.set_defaults(action=_simulate)


def _points(text: str) -> float:
    """An argparse type."""
    try:
        points = float(plain(text).strip("±%"))
    except ValueError:
        points = 0
    if not _FINEST <= points <= _COARSEST:
        raise argparse.ArgumentTypeError(
            say("odds.error.points", text=shown(text), low=_FINEST, high=_COARSEST)
        )
    return points


def _simulate(args: argparse.Namespace) -> None:
    encounter, link_seed = load_encounter(args.encounter)
    scenario, lang = Scenario(for_the_odds(encounter, args.targeting)), args.lang
    seed = choose_seed(args.seed, link_seed)
    # Whatever may be refused is refused before the first fight.
    with naming("--compare"):
        other = Scenario(varied(scenario.encounter, args.compare)) if args.compare else None
    with naming("--how-many"):
        group = fighter_named(scenario.begin(), args.how_many).entry if args.how_many else None
    most = args.fights or (MOST_FIGHTS if args.precision else USUAL_FIGHTS)

    with workers(args.jobs, seed, lang) as pool:

        def played(scenario: Scenario) -> Forecast:
            return forecast(scenario, seed, pool.run(scenario, most, args.precision), lang)

        started = perf_counter()
        tally = pool.run(scenario, most, args.precision)
        seconds = perf_counter() - started
        found = forecast(scenario, seed, tally, lang)
        ends = {each: played(scenario.with_foes_who(each)) for each in FOES_TACTICS if args.tactics}
        widths = {each: played(scenario.in_width(each)) for each in WIDTHS if args.widths}
        after = played(other) if other else None
        search = _search(HeadCount(scenario.encounter, group, args.chance / 100), pool) if group else None

    omitted = omissions(scenario, lang)
    unplayed, ties = left_out(omitted, lang), ties_decide(scenario, seed, tally.fights)
    output = _summary(found) | {"seconds": seconds, "seed": seed, "ties": ties}
    output |= {"not_modelled": [each["text"] for each in omitted], "obstacle": _obstacle(found)}
    targeting = output["targeting"] = scenario.encounter.targeting
    replay = "run" if targeting == encounter.targeting else f"run --targeting {targeting}"
    caveats = whereabouts(scenario, lang), unplayed["line"] if unplayed else ""
    parts = _report(found, caveats, seed, replay, lang)
    if ties:
        parts.insert(1, say("odds.ties", lang))
    if ends:
        output["tactics"] = {tactics: _summary(end) for tactics, end in ends.items()}
        parts.insert(1, _columns(ends if scenario.is_one_end else {"own": found} | ends, lang))
    if widths:
        output["widths"] = {width: _summary(each) for width, each in widths.items()}
        parts.insert(1, _columns(widths, lang, abreast=scenario.corridor))
    if after:
        change = compare(scenario.encounter, found, after, lang)
        output["compare"] = _summary(after) | {"change": {measure: change[measure] for measure in MEASURES}}
        parts += [change["sentence"], _side_by_side(found, after, change, lang)]
    if search:
        answer = search.answer(lang)
        output["how_many"] = {"count": answer["count"], "tried": search.points()}
        rows = [(str(p["count"]), *_estimate(p), f"{p['fights']:,}") for p in search.points()]
        parts += [
            answer["sentence"],
            table([_heads(lang, "count", "wins", "interval", "fights"), *rows], left=()),
        ]
    parts += not_modelled(unplayed["items"] if unplayed else [], lang)
    parts.append("\n".join(assumptions(scenario, lang) + as_set_up(omitted)))
    print(json.dumps(output) if args.json else "\n\n".join(parts))


def _search(search: HeadCount, pool: Workers) -> HeadCount:
    while wanted := search.wanted():
        count, numbers = wanted
        search.record(count, pool.play(Scenario(search.with_count(count)), numbers))
    return search


def _summary(found: Forecast) -> Json:
    """The part of a forecast that `--json` promises."""
    return {
        "fights": found["fights"],
        "wins": {team["name"]: team["value"] for team in found["teams"]},
        "intervals": {team["name"]: [team["low"], team["high"]] for team in found["teams"]},
        **{key: found[key]["value"] for key in MEASURES[1:]},
        "combatants": [_without("side", each) for each in found["combatants"]],
        "cost": _without("sentence", found["cost"]),
        "at_risk": found["at_risk"] and _without("sentence", found["at_risk"]),
        "typical_seed": found["typical"],
        "worst_seed": found["worst"],
    }


def _obstacle(found: Forecast) -> str | None:
    return f"{obstacle['text']} {obstacle['mend']}" if (obstacle := found["obstacle"]) else None


def _without(key: str, record: Mapping[str, object]) -> Json:
    return {name: value for name, value in record.items() if name != key}


def _heads(lang: str, *keys: str) -> list[str]:
    return [say(f"odds.column.{key}", lang) if key else "" for key in keys]


def _columns(forecasts: Mapping[str, Forecast], lang: str, **values: object) -> str:
    heads = ["", *(say(f"odds.column.{key}", lang, **values) for key in forecasts)]
    rows = [
        (say(f"odds.row.{measure}", lang), *(percent(each[measure]["value"]) for each in forecasts.values()))
        for measure in _CHANCES
    ]
    return table([heads, *rows])


def _estimate(estimate: Estimate) -> tuple[str, str]:
    return percent(estimate["value"]), f"{estimate['low'] * 100:.1f}-{estimate['high']:.1%}"


def _report(found: Forecast, caveats: tuple[str, ...], seed: int, replay: str, lang: str) -> list[str]:
    chances = [(say("odds.row.team", lang, name=team["name"]), *_estimate(team)) for team in found["teams"]]
    others = {"draws": found["draws"]} if found["draws"]["value"] else {}
    others |= {"falls": found["falls"], "dies": found["dies"]}
    chances += [(say(f"odds.row.{key}", lang), *_estimate(each)) for key, each in others.items()]
    fates = [
        (c["name"], percent(c["up"]), percent(c["alive"]), f"{c['dealt']:.1f}") for c in found["combatants"]
    ]
    lengths = {"least": min(found["lengths"]), "most": max(found["lengths"])}
    seeds = {"seed": seed, "run": replay, "typical": found["typical"], "worst": found["worst"]}
    at_risk = found["at_risk"]["sentence"] if found["at_risk"] else ""
    obstacle = _obstacle(found)
    headline = [obstacle] if obstacle else [found["sentence"], found["cost"]["sentence"], at_risk]
    return [
        "\n".join(filter(None, (*headline, *caveats))),
        table([_heads(lang, "", "chance", "interval"), *chances]),
        say("odds.length", lang, mean=f"{found['rounds']['value']:.1f}", **lengths),
        table([_heads(lang, "", "up", "alive", "dealt"), *fates]),
        say("odds.seeds", lang, count=found["fights"], fights=f"{found['fights']:,}", **seeds),
    ]


def _side_by_side(before: Forecast, after: Forecast, change: Comparison, lang: str) -> str:
    rows = [_heads(lang, "", "before", "after", "beyond_chance")]
    for measure in MEASURES:
        values = [forecast[measure]["value"] for forecast in (before, after)]
        shown = [f"{value:.2f}" if measure == "rounds" else percent(value) for value in values]
        verdict = say("odds.yes" if change[measure]["beyond_chance"] else "odds.no", lang)
        rows.append([say(f"odds.row.{measure}", lang), *shown, verdict])
    return table(rows)
