"""Our own corrections to a pack's creatures, for the rules that their books give only in prose."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from fnmatch import fnmatchcase

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft, Remark

from .bodies import attacks_of

HOLDS = {"holds": True}
PLAIN: Json = {}
"""For an attack whose line names a rider that another row or power plays."""
SLEEP_AND_CHARM = ["asleep", "charmed"]
HALF_FROM_EDGES = dict.fromkeys(("piercing", "slashing"), "half")
DOUBLE = "double damage, played as half as much again"


@dataclass(frozen=True)
class Correction:
    names: tuple[str, ...]
    """Patterns for the names of the creatures, in which `*` stands for any text."""
    fields: Json
    """Fields of the combatant. A list is added to the one that is there."""
    attacks: Mapping[str, Json]
    """Fields for the attacks of each name, or under `*` for all. They settle any rider that it names."""
    cells: tuple[str, str] | None
    """The attacks and the damage, restated, where the book's table has them half in prose."""
    missing: str
    """Rules that can decide a fight and are not played. They mark the creature as incomplete."""
    minor: str
    """Rules that seldom come up, or change little, and are not played."""

    def covers(self, name: str) -> bool:
        return any(fnmatchcase(name, pattern) for pattern in self.names)


def correct(
    names: str,
    attacks: Mapping[str, Json] | None = None,
    *,
    cells: tuple[str, str] | None = None,
    missing: str = "",
    minor: str = "",
    **fields: object,
) -> Correction:
    """A row of a table. `|` parts the names, and `;` the rules that are missing or minor."""
    return Correction(tuple(names.split("|")), fields, attacks or {}, cells, missing, minor)


def on_hit(*effects: Json, **fields: object) -> Json:
    return ({"on_hit": list(effects)} if effects else {}) | fields


def missile(feet: int, *effects: Json) -> Json:
    return on_hit(*effects, rate="1", range=feet)


def apply_corrections(corrections: Iterable[Correction], draft: Draft) -> list[str]:
    """Change the creature, and give back the rules that it still lacks."""
    creature = draft.combatant
    missing: list[str] = []
    for correction in corrections:
        for key, value in deepcopy(correction.fields).items():
            if isinstance(value, list):
                draft.add(key, value)
            elif isinstance(value, dict):
                creature[key] = creature.get(key, {}) | value
            else:
                creature[key] = value
        for name, fields in correction.attacks.items():
            attacks = [attack for attack in attacks_of(creature) if name in ("*", attack["name"])]
            if not attacks:
                raise LookupError(f"{creature['name']} has no attack named {name} to correct.")
            for attack in attacks:
                attack.pop("effect", None)
                attack |= deepcopy(fields)
        for rule in filter(None, correction.minor.split("; ")):
            draft.mark_unplayed(rule)
        missing += filter(None, correction.missing.split("; "))
    return missing


def mark_incomplete(draft: Draft, missing: Sequence[str]) -> None:
    """Say in the list that it lacks these rules, and any that its attacks only name."""
    named = [attack["effect"] for attack in attacks_of(draft.combatant) if "effect" in attack]
    if rules := list(dict.fromkeys([*missing, *named])):
        draft.remarks.append(Remark("books.incomplete.rules"))
        draft.unplayed[:0] = rules
    if not (draft.combatant["attacks"] or "powers" in draft.combatant):
        draft.guess("no_attack")
