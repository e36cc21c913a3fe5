"""`roundcaller import`: read stat blocks, a roster or a dungeon's key."""

import argparse

from rules_core.cli.inputs import Subparsers
from rules_core.encounter.kinds import OWN_GAMES
from rules_core.words import say


def add_to(subparsers: Subparsers) -> None:
    parser = subparsers.add_parser("import", help=say("cli.import"), description=say("cli.import"))
    parser.add_argument("file", metavar="FILE", help=say("cli.import.file"))
    parser.add_argument("--key", action="store_true", help=say("cli.import.key"))
    parser.add_argument("--game", choices=OWN_GAMES, help=say("cli.import.game"))
    parser.add_argument("--armour", choices=("descending", "ascending"), help=say("cli.import.armour"))
    output = parser.add_mutually_exclusive_group()
    output.add_argument("--json", action="store_true", help=say("cli.json"))
    output.add_argument("--csv", action="store_true", help=say("cli.import.csv"))
    parser.set_defaults(action=_import)


def _import(args: argparse.Namespace) -> None:
    # Imported here, so that the other commands do not pay for compiling the importer's patterns.
    from rules_core.cli.imported import print_import

    print_import(args)
