"""One ready encounter for each preset, chosen to show what that preset does."""

import json
from importlib.resources import files

from rules_core.encounter.model import Json
from rules_core.encounter.switches import PRESETS

_SEEDS = {"blended": 573, "stunlock": 291, "phased": 15, "unchained": 563, "pathfinder": 51}
"""Seeds whose fights show the preset's own rules at work."""


def examples() -> list[Json]:
    """Each as `{"preset", "seed", "encounter"}`, the default preset's first."""
    return [
        {
            "preset": preset,
            "seed": _SEEDS[preset],
            "encounter": json.loads((files(__name__) / f"{preset}.json").read_text(encoding="utf-8")),
        }
        for preset in PRESETS
    ]
