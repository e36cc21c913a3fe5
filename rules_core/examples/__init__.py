"""The ready encounters. Every encounter file in this folder is one, and is known by the file's name.

`_about.json` may give one a `seed` whose fight shows its rules at work, and a `line` to be listed with.
"""

import json
from importlib.resources import files

from rules_core.encounter.model import Json
from rules_core.encounter.switches import PRESETS


def examples() -> list[Json]:
    """The examples that are named for a preset, the default preset's first."""
    return [_example(preset) for preset in PRESETS]


def showcases() -> list[Json]:
    """All the other examples. Each also has `shows`, the name of its file."""
    names = [
        file.name.removesuffix(".json") for file in files(__name__).iterdir() if file.name.endswith(".json")
    ]
    return [_example(name) | {"shows": name} for name in sorted(names) if name not in (*PRESETS, "_about")]


def about() -> Json:
    return _read("_about")


def _example(name: str) -> Json:
    encounter = _read(name)
    found = {"preset": encounter["rules"]["preset"], "seed": 1, "encounter": encounter}
    return found | dict(about()["examples"].get(name, {}))


def _read(name: str) -> Json:
    content: Json = json.loads((files(__name__) / f"{name}.json").read_text(encoding="utf-8"))
    return content
