"""`roundcaller run`: play a fight and print its log."""

import argparse
import json

from rules_core.analysis.scenario import varied
from rules_core.cli.inputs import (
    Subparsers,
    choose_seed,
    load_encounter,
    naming,
    read_bytes,
    seed_number,
    whole_number,
)
from rules_core.encounter import limits
from rules_core.encounter.fields import TARGETINGS
from rules_core.fight.run import run
from rules_core.formats.files import decode, parse_json
from rules_core.narration.text import report
from rules_core.words import say


def add_to(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("run", help=say("cli.run"))
    parser.add_argument("encounter", help=say("cli.encounter"))
    parser.add_argument("--script", metavar="FILE", help=say("cli.run.script"))
    parser.add_argument("--seed", type=seed_number, metavar="N", help=say("cli.seed"))
    parser.add_argument(
        "--rounds", type=whole_number(0, limits.NUMBER), metavar="N", help=say("cli.run.rounds")
    )
    parser.add_argument("--targeting", choices=TARGETINGS, help=say("cli.simulate.targeting"))
    parser.add_argument("--why", action="store_true", help=say("cli.run.why"))
    parser.add_argument("--json", action="store_true", help=say("cli.json"))
    parser.set_defaults(action=_run)


def _run(args: argparse.Namespace) -> None:
    encounter, link_seed = load_encounter(args.encounter)
    encounter = varied(encounter, targeting=args.targeting)
    with naming(args.script or ""):
        script = parse_json(decode(read_bytes(args.script))) if args.script else None
        result = run(encounter, choose_seed(args.seed, link_seed), script, args.rounds)
    if args.json:
        combatants = [
            {"name": name, "hp": hp, "dead": result.dead[name], "conditions": result.conditions[name]}
            | {"at": result.at[name], "rank": result.rank[name]}
            for name, hp in result.hp.items()
        ]
        print(
            json.dumps(
                {"log": result.log, "combatants": combatants, "winner": result.winner, "seed": result.seed}
            )
        )
    else:
        print(report(result, args.lang, args.why))
