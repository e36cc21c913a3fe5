"""Writes the TypeScript types of all that Python sends to the page, so that `tsc` finds a renamed key.

They are in the global namespace `Py`, under their names in Python, such as `Py.FightView`.
Run it as `python -m web.builder.reply_types` where the package can be imported. `build.py --lint` does.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import is_dataclass
from importlib import import_module
from textwrap import indent
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NotRequired,
    Required,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from rules_core.api import AREAS, ProblemShown
from rules_core.api.form import FormFacts
from rules_core.encounter import effect_fields, fields

from . import WEB, BuildError

OUTPUT = WEB / "src/engine/replies.d.ts"

_PLAIN: dict[object, str] = {
    **dict.fromkeys((None, NoneType), "null"),
    **dict.fromkeys((int, float), "number"),
    str: "string",
    bool: "boolean",
    object: "unknown",
    Any: "unknown",
}
_WRITTEN = {
    "WrittenEncounter": fields.ENCOUNTER,
    "WrittenRules": fields.RULES,
    "WrittenSide": fields.SIDE,
    "WrittenCombatant": fields.COMBATANT,
    "WrittenAlternative": fields.ALTERNATIVE,
    "WrittenAttack": fields.ATTACK,
    "WrittenPower": effect_fields.POWER,
    "WrittenStance": effect_fields.STANCE,
}
_BY_KIND = {
    **dict.fromkeys(("name", "text", "choice"), "string"),
    "flag": "boolean",
    "whole": "number | string",
}
"""The form keeps a half-typed number as text. A field of any other kind may be written in several ways."""
_NESTED = {
    "rules": "WrittenRules",
    "slots": "Record<string, string[]>",
    "sides": "WrittenSide[]",
    "combatants": "WrittenCombatant[]",
    "attacks": "WrittenAttack[]",
    "alternatives": "WrittenAlternative[]",
}


class Declarations:
    """TypeScript for Python's type hints. Each TypedDict or dataclass met on the way is declared by name."""

    def __init__(self) -> None:
        self.bodies: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def type_of(self, hint: Any) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if origin is Annotated and arguments[1] in _WRITTEN:
            return str(arguments[1])
        if origin in (Annotated, Required, NotRequired):
            return self.type_of(arguments[0])
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.type_of, arguments)))
        if origin in (list, Sequence) or (origin is tuple and arguments[-1] is Ellipsis):
            return f"Array<{self.type_of(arguments[0])}>"
        if origin is tuple:
            return f"[{', '.join(map(self.type_of, arguments))}]"
        if origin in (dict, Mapping):
            return f"Record<string, {self.type_of(arguments[1])}>"
        if hint in _PLAIN:
            return _PLAIN[hint]
        if is_typeddict(hint) or is_dataclass(hint):
            return self._declare(hint)
        if isinstance(hint, type) and issubclass(hint, tuple):
            return f"[{', '.join(map(self.type_of, get_type_hints(hint).values()))}]"
        raise BuildError(f"The page cannot be sent a {hint!r}: it has no form in JSON.")

    def _declare(self, record: Any) -> str:
        name: str = record.__name__
        if (rival := self._classes.setdefault(name, record)) is not record:
            raise BuildError(f"{record.__module__} and {rival.__module__} both send the page a {name}.")
        if name not in self.bodies:
            # Reserved first, since a record may hold others of its own kind.
            self.bodies[name] = ""
            optional = getattr(record, "__optional_keys__", ())
            hints = get_type_hints(record, include_extras=True)
            self.bodies[name] = _object(
                [(key, key in optional, self.type_of(hint)) for key, hint in hints.items()]
            )
        return name


def _object(members: list[tuple[str, bool, str]]) -> str:
    """Each member is its key, whether it may be left out, and its type."""
    rows = (f"  {json.dumps(key)}{'?' if optional else ''}: {type};\n" for key, optional, type in members)
    return f"{{\n{''.join(rows)}}}"


def _written(record: tuple[fields.Field, ...]) -> str:
    """Any field may be missing, but for an encounter's sides, without which the page does not take it."""
    return _object(
        [
            (field.key, field.key != "sides", _NESTED.get(field.key) or _BY_KIND.get(field.kind, "unknown"))
            for field in record
        ]
    )


def typescript() -> str:
    """`Replies` has the reply to each request. `WrittenRecord` is any part of an encounter, read by key."""
    declared = Declarations()

    def returned(function: object) -> str:
        return declared.type_of(get_type_hints(function, include_extras=True).get("return"))

    replies = [
        (f"{area}.{name}", False, returned(function))
        for area in AREAS
        for name, function in import_module(f"rules_core.api.{area}").OPS.items()
    ]
    declared.type_of(FormFacts)
    declared.type_of(ProblemShown)
    bodies = {"Replies": _object(replies), "WrittenRecord": "Record<string, unknown>"}
    bodies |= {name: _written(record) for name, record in _WRITTEN.items()} | declared.bodies
    head = "// Generated from Python's types by web/builder/reply_types.py. Do not edit.\n"
    types = "".join(f"\ntype {name} = {body};\n" for name, body in bodies.items())
    return f"{head}declare namespace Py {{{indent(types, '  ')}}}\n"


if __name__ == "__main__":
    OUTPUT.write_text(typescript(), encoding="utf-8")
