"""Bringing a save of format 2 up to date.

It remembered conditions that had ended, and had no commands, so its taps cannot be played again.
"""

from typing import Any

from rules_core.table.save.spell_marks import with_conditions


def migrate(taps: list[Any]) -> list[Any]:
    """The taps have not been checked yet, so whatever is malformed is left for the check to name."""
    return [_tap(tap) if type(tap) is dict and type(tap.get("set")) is dict else tap for tap in taps]


def _tap(tap: dict[str, Any]) -> dict[str, Any]:
    changed = {
        name: _fighter(part) if name.startswith("fighter ") and type(part) is dict else part
        for name, part in tap["set"].items()
    }
    return tap | {"set": changed} | ({"joined": True} if tap.get("do") == "resolve_on" else {})


def _fighter(saved: dict[str, Any]) -> dict[str, Any]:
    return with_conditions({key: value for key, value in saved.items() if key != "ended"})
