"""Every request from the page comes through `handle`, as JSON text."""

import json
from importlib import import_module
from typing import NotRequired, TypedDict

from rules_core.errors import InputError, Path, shown

AREAS = ("setup", "fight", "dice", "link", "paste", "library", "odds", "sheet", "stat_block", "campaign")


class ProblemShown(TypedDict):
    key: str
    path: Path
    message: str
    owner: NotRequired[str]


def handle(message: str) -> str:
    """Answer `{"op": "area.name", …}` with `{"ok": result}`, or with `{"error": …}` for bad input."""
    request = json.loads(message)
    lang = request.setdefault("lang", "en")
    try:
        area, _, name = str(request.get("op")).partition(".")
        # Imported on first use, so that start-up pays only for what the page shows.
        ops = import_module(f"{__name__}.{area}").OPS if area in AREAS else {}
        if name not in ops:
            raise InputError("error.unknown_op", text=shown(request.get("op")))
        reply = {"ok": ops[name](request)}
    except InputError as error:
        reply = {"error": {"message": error.message(lang), "problems": problems_of(error, lang)}}
    return json.dumps(reply, separators=(",", ":"))


def problems_of(error: InputError, lang: str) -> list[ProblemShown]:
    found: list[ProblemShown] = []
    for problem in error.problems:
        found.append({"key": problem.key, "path": problem.path, "message": problem.message(lang)})
        if problem.owner:
            found[-1]["owner"] = problem.owner
    return found
