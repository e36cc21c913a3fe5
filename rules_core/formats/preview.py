"""A creature in a few words, to be checked before it is added."""

from rules_core.encounter import read_combatant
from rules_core.encounter.convert import convert_combatant
from rules_core.encounter.kinds import GAMES, SIZES
from rules_core.encounter.known.names import name_for
from rules_core.encounter.model import Json
from rules_core.encounter.tables import other_scale
from rules_core.encounter.values import absent
from rules_core.encounter.wording import property_name
from rules_core.words import say

_NUMBERS = (
    *("ac", "touch_ac", "flat_footed_ac", "hp", "hd", "thac0", "attack_bonus", "bab", "multi_attack"),
    *("init", "dex", "con", "dr", "regeneration", "move", "fly", "size", "morale"),
)
_SIGNED = ("attack_bonus", "bab", "init", "bonus")
_RENAMED = {"thac0": "attack_bonus", "attack_bonus": "thac0"}


def on_scale(combatant: Json, armour: str, to_armour: str, lang: str = "en") -> tuple[Json, list[str]]:
    """The combatant on the scale `to_armour`, and each number that had to change."""
    if armour == to_armour:
        return combatant, []
    converted = convert_combatant(combatant, to_armour)
    changes = []
    for key in ("ac", "touch_ac", "flat_footed_ac", *_RENAMED):
        after = key if key in converted else _RENAMED.get(key, key)
        if not absent(combatant.get(key)) and (after != key or key not in _RENAMED):
            changes.append(f"{_number(key, combatant, lang)} → {_number(after, converted, lang)}")
    return converted, changes


def numbers_of(combatant: Json, lang: str = "en") -> list[str]:
    numbers = [_number(key, combatant, lang) for key in _NUMBERS if not absent(combatant.get(key))]
    if absent(named := combatant.get("class")):
        return numbers
    has_level = any(char.isdigit() for char in str(named))
    return [str(named) if has_level else f"{named} {combatant.get('level') or ''}".strip(), *numbers]


def written_out(combatant: Json, armour: str) -> Json:
    """With the numbers that its class or its game gives, for a program that has no tables to look in."""
    entry = read_combatant(combatant)
    if not entry.classes and entry.game in GAMES:
        return combatant
    given: Json = {}
    if entry.bab is not None:
        given = {"bab": entry.bab, "saves": entry.saves.numbers()}
    elif not {"thac0", "attack_bonus"} & set(combatant):
        given = (
            {"thac0": entry.thac0} if armour == "descending" else {"attack_bonus": other_scale(entry.thac0)}
        )
    if entry.classes and entry.bab is None:
        by_class = "/".join(f"{name_for('class', name)} {level}" for name, level in entry.classes)
        given["saves"] = (
            entry.saves.numbers() if entry.saves.race and entry.game == "basic_fantasy" else by_class
        )
    if entry.multi_attack.by_class:
        given["multi_attack"] = str(entry.multi_attack.by_class)
    return combatant | {key: value for key, value in given.items() if key not in combatant}


def attacks_of(combatant: Json, lang: str = "en") -> list[str]:
    """One line for what it normally fights with, and one for each alternative."""
    holders = [combatant, *(combatant.get("alternatives") or [])]
    lines = [", ".join(_attack(attack, lang) for attack in holder.get("attacks") or []) for holder in holders]
    return [
        say("import.attack.or", lang, attacks=line) if n else line for n, line in enumerate(lines) if line
    ]


def _number(key: str, combatant: Json, lang: str) -> str:
    if key == "size":
        return say(f"import.size.{combatant[key]}", lang) if combatant[key] in SIZES else str(combatant[key])
    text = f"{say(f'import.field.{key}', lang)} {_written(key, combatant[key])}"
    return f"{text}/{property_name(str(combatant.get('dr_bypass') or '—'), lang)}" if key == "dr" else text


def _written(key: str, value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(_written(key, each) for each in value.values())
    if isinstance(value, list):
        return ("/" if key == "bonus" else ", ").join(_written(key, each) for each in value)
    return f"{value:+}" if key in _SIGNED and isinstance(value, int) else str(value)


def _attack(attack: Json, lang: str) -> str:
    given = {key: value for key, value in attack.items() if not absent(value)}
    name = given.get("name") or say("import.attack.unnamed", lang)
    head = [f"{given['count']} × {name}" if "count" in given else str(name)]
    head += [_written("bonus", given["bonus"])] if "bonus" in given else []
    dice = str(given.get("damage", ""))
    dice += f"/{given['threat']}–20" if "threat" in given else ""
    dice += f"/×{given['multiplier']}" if "multiplier" in given else ""
    does = " + ".join(str(part) for part in (dice, given.get("extra"), given.get("effect")) if part)
    marks = [mark for mark in ("iterative", "touch", "thrown", "rate") if given.get(mark)]
    marks += [given[key] for key in ("natural", "hand") if given.get(key) in ("secondary", "off")]
    details = "; ".join(filter(None, [does, *(say(f"import.attack.{mark}", lang) for mark in marks)]))
    return " ".join([*head, f"({details})"] if details else head)
