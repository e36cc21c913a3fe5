"""`roundcaller link`: print the fragment that opens an encounter in the page."""

import argparse

from rules_core.cli.inputs import Subparsers, choose_seed, load_encounter, seed_number
from rules_core.formats.links import encounter_link
from rules_core.words import say


def add_to(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("link", help=say("link.command"))
    parser.add_argument("encounter", help=say("cli.encounter"))
    parser.add_argument("--seed", type=seed_number, metavar="N", help=say("cli.seed"))
    parser.set_defaults(action=_link)


def _link(args: argparse.Namespace) -> None:
    encounter, link_seed = load_encounter(args.encounter)
    print(encounter_link(encounter.source, choose_seed(args.seed, link_seed)))
