"""Writing a roster that reads back the same."""

import csv
import io
import json

from rules_core.encounter.effect_reader import listed_items
from rules_core.encounter.model import Json
from rules_core.encounter.values import absent
from rules_core.formats.rosters.cells import guarded
from rules_core.formats.rosters.columns import ALTERNATIVE, ATTACK_FIELDS, COMBATANT_FIELDS, SCALE, header_for

_ALWAYS_WRITTEN = ("name", "hp", "ac", SCALE)


def write_roster(creatures: list[tuple[Json, str]]) -> str:
    """CSV for combatants, each with its armour scale. The byte-order mark tells Excel that it is UTF-8."""
    rows = [_row(combatant, armour) for combatant, armour in creatures]
    most_attacks = max((len(_attacks(combatant)) for combatant, _ in creatures), default=0)
    keys = [key for key in COMBATANT_FIELDS if key != "notes"]
    keys.insert(keys.index("ac") + 1, SCALE)
    keys += [f"attack_{n}_{key}" for n in range(1, most_attacks + 1) for key in (*ATTACK_FIELDS, ALTERNATIVE)]
    used = {key for row in rows for key in row}.union(_ALWAYS_WRITTEN)
    keys = [key for key in (*keys, "notes") if key in used]
    text = io.StringIO()
    # Quoted throughout: a spreadsheet that splits on semicolons must not find a formula inside a cell.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(map(header_for, keys))
    writer.writerows([guarded(row.get(key, "")) for key in keys] for row in rows)
    return f"\ufeff{text.getvalue()}"


def _attacks(combatant: Json) -> list[Json]:
    attacks = list(combatant.get("attacks") or [])
    for number, alternative in enumerate(combatant.get("alternatives") or [], 1):
        mark = f"{number}: {alternative['name']}" if alternative.get("name") else str(number)
        attacks += [{**attack, ALTERNATIVE: mark} for attack in alternative.get("attacks") or []]
    return attacks


def _row(combatant: Json, armour: str) -> dict[str, str]:
    values = {key: value for key, value in combatant.items() if key in COMBATANT_FIELDS} | {SCALE: armour}
    for number, attack in enumerate(_attacks(combatant), 1):
        values |= {f"attack_{number}_{key}": value for key, value in attack.items()}
    return {key: _cell(key, value).strip() for key, value in values.items() if not absent(value)}


def _is_names(value: object) -> bool:
    """Whether it reads back from text with commas."""
    if isinstance(value, list):
        return all(isinstance(name, str) and listed_items(name) == [name] for name in value)
    return isinstance(value, str)


def _cell(key: str, value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if key.endswith(("on_hit", "powers", "stances", "lingering")) and not _is_names(value):
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        parts = ((kind, _cell(kind, given)) for kind, given in value.items() if not absent(given))
        return "; ".join(f"{kind}: {text}" for kind, text in parts if text)
    if isinstance(value, list):
        listed = ", ".join(map(str, value))
        # A list of one bonus is used as printed, where a single number gains iteratives.
        return f"[{listed}]" if key.endswith("bonus") else listed
    return str(value)
