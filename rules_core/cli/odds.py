"""`roundcaller odds`: the exact damage of one attacker's first round against one target."""

import argparse
import json
from dataclasses import asdict

from rules_core.analysis.histogram import histogram
from rules_core.analysis.omissions import attack_omissions
from rules_core.analysis.scenario import Scenario, fighter_named
from rules_core.cli.columns import bar, percent, table
from rules_core.cli.inputs import Subparsers, load_encounter, naming
from rules_core.encounter.model import Json
from rules_core.errors import InputError
from rules_core.narration.effect_lines import title
from rules_core.words import say

_MOST_ROWS = 30


def add_to(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("odds", help=say("cli.odds"))
    parser.add_argument("encounter", help=say("cli.encounter"))
    parser.add_argument("--attacker", required=True, metavar="NAME", help=say("cli.odds.attacker"))
    parser.add_argument("--target", required=True, metavar="NAME", help=say("cli.odds.target"))
    parser.add_argument("--rules", type=rule_changes, default={}, help=say("cli.odds.rules"))
    parser.add_argument("--by-ac", action="store_true", help=say("cli.odds.by_ac"))
    parser.add_argument("--json", action="store_true", help=say("cli.json"))
    parser.set_defaults(action=_odds)


def rule_changes(text: str) -> Json:
    """`pathfinder,stun=true` as a `rules` object. The encounter's reader checks it."""
    items = [item.rpartition("=") for item in text.split(",") if item.strip()]
    return {switch.strip() or "preset": value for switch, _, value in items}


def _odds(args: argparse.Namespace) -> None:
    try:
        from rules_core.analysis.exact import attack_odds, means_by_ac
    except ModuleNotFoundError as error:
        raise InputError("odds.error.no_icepool") from error

    encounter, _ = load_encounter(args.encounter)
    with naming("--rules"):
        fight = Scenario(encounter).duel(args.rules)
    with naming("--attacker"):
        attacker = fighter_named(fight, args.attacker)
    with naming("--target"):
        target = fighter_named(fight, args.target)
    found = asdict(attack_odds(fight, attacker, target, hp_rolled=False))
    found["not_modelled"] = [omission["text"] for omission in attack_omissions(attacker, args.lang)]
    if args.by_ac:
        found["by_ac"] = means_by_ac(fight, attacker, target)
    print(json.dumps(found) if args.json else _report(found, attacker.name, target.name, args.lang))


def not_modelled(texts: list[str], lang: str) -> list[str]:
    """A paragraph, if there is anything to put in it."""
    return ["\n".join([say("odds.not_modelled", lang), *(f"- {text}" for text in texts)])] if texts else []


def _report(found: Json, attacker: str, target: str, lang: str) -> str:
    chances = [key for key in ("hit", "stun", "fell") if found[key] is not None]
    rows = [(say(f"odds.attack.{key}", lang), percent(found[key])) for key in chances]
    for key, chance in found["conditions"].items():
        rows.append((say("odds.given", lang, name=title(key, lang)), percent(chance)))
    rows += [(say("odds.slain", lang), percent(found["slain"]))] if found["slain"] else []
    parts = [
        say("odds.attack.sentence", lang, attacker=attacker, target=target, mean=f"{found['mean']:.2f}"),
        table(rows),
        _histogram(found["distribution"], lang),
    ]
    if "by_ac" in found:
        ways = ("separate", "single_roll")
        by_ac = [(str(row["ac"]), *(f"{row[way]:.2f}" for way in ways)) for row in found["by_ac"]]
        parts.append(table([[say(f"odds.column.{key}", lang) for key in ("ac", *ways)], *by_ac], left=()))
    return "\n\n".join(parts + not_modelled(found["not_modelled"], lang))


def _histogram(distribution: dict[int, float], lang: str) -> str:
    rows = histogram(distribution, _MOST_ROWS)
    tallest = max(row["chance"] for row in rows)
    head = (say("odds.column.damage", lang), say("odds.column.chance", lang), "")
    lines = [
        (row["label"], percent(row["chance"]), bar(row["chance"] / tallest)) for row in rows if row["chance"]
    ]
    return table([head, *lines], left=(2,))
