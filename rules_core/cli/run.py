"""`roundcaller run`: play a fight and print its log."""

from rules_core.cli.inputs import Subparsers


def add_to(subparsers: Subparsers) -> None:
    """Filled in with the engine."""
