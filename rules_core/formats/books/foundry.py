"""Actors of Foundry VTT's Old-School Essentials system: one as JSON, a list, or a compendium's .db."""

import re
from functools import partial
from typing import Any

from rules_core.encounter.advancement import basic_modifier
from rules_core.encounter.model import Json
from rules_core.errors import InputError, shown
from rules_core.formats.books.book import MOST_BYTES, Book, without_html
from rules_core.formats.drafts import Draft, Remark
from rules_core.formats.files import parse_json
from rules_core.formats.statblocks import read_fields, weapons
from rules_core.formats.statblocks.damage import plain_dice
from rules_core.formats.statblocks.routines import arm

_OPENING = re.compile(r"\s*(?:```\w*+\s*)?[\[{]")
_ITS_KEYS = re.compile(r'"aac"\s*:\s*\{')
_ONE_A_LINE = re.compile(r"\}[ \t]*\r?\n\s*\{")
_LINK = re.compile(r"@\w+\[[^\]]*\]\{([^}]*)\}")
_WHOLE = re.compile(r"([-+]?\d{1,6})(?:\.0+)?")
_HIT_DICE = re.compile(r"(\d{1,3})d8([-+]\d{1,3})?")
_ITEMS = ("weapon", "armor", "ability", "spell", "item", "container")
_SAVES = {"D": "death", "W": "wand", "P": "paralysis", "B": "breath", "S": "spell"}
_UNARMOURED = 9
_BOTH_SCALES = 19
_WORST_AC = 20


def open_book(text: str) -> Book | None:
    if not (_OPENING.match(text) and _ITS_KEYS.search(text)):
        return None
    actors = _compendium(text) if _ONE_A_LINE.search(text) else parse_json(text, MOST_BYTES)
    actors = actors if isinstance(actors, list) else [actors]
    return Book("foundry", [partial(_read, actor) for actor in actors])


def _compendium(text: str) -> list[object]:
    """A line for each change, so the last with an id is the one that counts."""
    latest: dict[object, object] = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                actor = parse_json(line, MOST_BYTES)
            except InputError:
                raise InputError("books.error.db_line", line=number) from None
            latest[str(_at(actor, "_id") or number)] = actor
    return [actor for actor in latest.values() if not _at(actor, "$$deleted")]


def _at(holder: object, path: str) -> Any:
    """What is at a dotted path, or None. `system` was called `data` before Foundry 10."""
    for key in path.split("."):
        if not isinstance(holder, dict):
            return None
        holder = holder.get(key, holder.get("data") if key == "system" else None)
    return holder


def _words(holder: object, path: str) -> str:
    value = _at(holder, path)
    return "" if value is None else without_html(_LINK.sub(r"\1", str(value)))


def _whole(holder: object, path: str, draft: Draft) -> int:
    """Sheets keep numbers as text too. An empty one counts as 0."""
    text = _words(holder, path)
    if found := _WHOLE.fullmatch(text):
        return int(found[1])
    draft.keep_unread("", text and f"{path}: {text}")
    return 0


def _read(actor: object, lang: str) -> Draft:
    name, sheet, draft = _words(actor, "name"), _at(actor, "system"), Draft({"game": "basic"})
    if _at(actor, "type") not in ("monster", "character") or not isinstance(_at(sheet, "aac"), dict):
        raise InputError("books.error.no_actor", name=shown(name or "?"))
    items = listed if isinstance(listed := _at(actor, "items"), list) else []
    is_character = _at(actor, "type") == "character"
    routines, ac = (_character if is_character else _monster)(sheet, items, draft)
    arm(draft, routines)
    if not draft.combatant["attacks"]:
        draft.guess("no_attack")
    most = _whole(sheet, "hp.max", draft)
    if (left := _whole(sheet, "hp.value", draft)) < most and _WHOLE.fullmatch(_words(sheet, "hp.value")):
        draft.combatant["wounds"] = most - left
    saves = {letter: _whole(sheet, f"saves.{key}.value", draft) for letter, key in _SAVES.items()}
    loyalty = ""
    if _at(sheet, "retainer.enabled") is True:
        draft.combatant["henchman"], loyalty = True, _words(sheet, "retainer.loyalty").lstrip("0")
    fields = [
        ("AC", str(ac)),
        ("HD", "" if is_character else _hit_dice(_words(sheet, "hp.hd"))),
        ("hp", str(most or "")),
        ("THAC0", str(_descending(sheet, "thac0.value", "thac0.bba", draft))),
        ("Save", " ".join(f"{letter}{n}" for letter, n in saves.items()) if all(saves.values()) else ""),
        ("Init", str(_whole(sheet, "initiative.mod", draft) or "")),
        ("MV", _movement(sheet, draft)),
        ("ML", loyalty or _words(sheet, "details.morale").lstrip("0")),
        ("XP", "" if is_character else _experience(sheet)),
        ("Class", _words(sheet, "details.class") if is_character else ""),
        ("Alignment", _words(sheet, "details.alignment")),
        ("Special Abilities", "\n".join(map(_described, _of_type(items, "ability")))),
        ("Spells", _memorized(_of_type(items, "spell"), is_character, draft)),
    ]
    for item in items:
        if _at(item, "type") not in _ITEMS:
            draft.keep_unread("", f"{_words(item, 'type')}: {_words(item, 'name')}")
    draft.keep(
        "Gear", ", ".join(_words(item, "name") for item in _of_type(items, "armor", "item", "container"))
    )
    draft.keep("Treasure", _words(sheet, "details.treasure.table"))
    for key in ("attacks", "details.biography", "details.notes"):
        draft.keep("", _words(sheet, key))
    return read_fields(name, [field for field in fields if field[1]], lang, "descending", draft)


def _movement(sheet: object, draft: Draft) -> str:
    """As the books print it. Beside its rate on foot a sheet has free text, such as "240' flying"."""
    feet, other = _whole(sheet, "movement.base", draft), _words(sheet, "movement.value")
    on_foot = f"{feet}' ({feet // 3}')" if feet else ""
    return ", ".join(filter(None, [on_foot, other if re.search(r"[^\W\d]", other) else ""]))


def _experience(sheet: object) -> str:
    """What a monster is worth. Some releases keep it as `xp.value`, as they do a character's own."""
    path = "details.xp.value" if isinstance(_at(sheet, "details.xp"), dict) else "details.xp"
    return _words(sheet, path).lstrip("0")


def _memorized(spells: list[object], is_character: bool, draft: Draft) -> str:
    """A sheet lists the whole spell book. A monster's sheet often counts none, and then has each once."""
    counted = [(_words(spell, "name"), _whole(spell, "system.memorized", draft)) for spell in spells]
    if not (is_character or any(times for _, times in counted)):
        return ", ".join(name for name, _ in counted)
    draft.keep("Spells not memorized", ", ".join(name for name, times in counted if times < 1))
    return ", ".join(f"{name} x{times}" if times > 1 else name for name, times in counted if times > 0)


def _of_type(items: list[object], *types: str) -> list[object]:
    return [item for item in items if _at(item, "type") in types]


def _described(item: object) -> str:
    return f"{_words(item, 'name')}: {_words(item, 'system.description')}".rstrip(": ")


def _rider(weapon: object, items: list[object], draft: Draft) -> str:
    """A weapon has only a save. What that is against is likely the one ability with the same save."""
    name, save = _words(weapon, "name"), _words(weapon, "system.save")
    same = [each for each in _of_type(items, "ability") if _words(each, "system.save") == save]
    if save and len(same) == 1:
        ability = _words(same[0], "name")
        draft.remarks.append(Remark("books.guess.rider", {"name": name, "ability": ability}))
        return ability.lower()
    draft.keep_unplayed(name, save and f"save vs {save}")
    return ""


def _descending(sheet: object, path: str, other_path: str, draft: Draft) -> int:
    """A sheet holds each number on both scales, and shows whichever its world uses."""
    number, other = _whole(sheet, path, draft), _whole(sheet, other_path, draft)
    if number + other != _BOTH_SCALES:
        values = {"field": path, "number": number, "other_field": other_path, "other": other}
        draft.remarks.append(Remark("books.guess.two_scales", values))
    return number


def _hit_dice(formula: str) -> str:
    """The sheet has the roll for hit points, such as `3d8+1`."""
    formula = formula.replace(" ", "").lower()
    if found := _HIT_DICE.fullmatch(formula):
        return found[1] + (found[2] or "")
    return "1/2" if formula in ("1d8/2", "1d4", "1") else formula


def _monster(sheet: object, items: list[object], draft: Draft) -> tuple[list[list[Json]], int]:
    """Attacks that share a pattern, a colour on the sheet, are made together."""
    patterns: dict[str, list[Json]] = {}
    for weapon in _of_type(items, "weapon"):
        is_missile = _is_missile(weapon)
        if attack := _attack(weapon, sheet, items, 0, 0, draft):
            count = _whole(weapon, "system.counter.max", draft)
            attack |= {"count": count} if count > 1 else {}
            patterns.setdefault(f"{_at(weapon, 'system.pattern')} {is_missile}", []).append(attack)
    routines = sorted(patterns.values(), key=lambda routine: "rate" in routine[0])
    if sum("rate" not in routine[0] for routine in routines) > 1:
        draft.remarks.append(Remark("books.guess.patterns"))
    ac = _descending(sheet, "ac.value", "aac.value", draft)
    if ac > _WORST_AC:
        draft.remarks.append(Remark("books.guess.always_hit", {"ac": _WORST_AC}))
    return routines, min(ac, _WORST_AC)


def _character(sheet: object, items: list[object], draft: Draft) -> tuple[list[list[Json]], int]:
    """A character's armour class and bonuses are not stored: the sheet works them out, as here."""
    scores = {key: _whole(sheet, f"scores.{key}.value", draft) for key in ("str", "dex", "con")}
    strength, dexterity = (basic_modifier(scores[key] or 10) for key in ("str", "dex"))
    draft.combatant |= {key: scores[key] for key in ("dex", "con") if scores[key]}
    if experience := _experience(sheet):
        draft.combatant["experience"] = (
            int(experience) if re.fullmatch("[0-9]{1,9}", experience) else experience
        )
    draft.combatant |= {"level": _whole(sheet, "details.level", draft), "traits": ["person"]}
    melee = strength + _whole(sheet, "thac0.mod.melee", draft)
    missile = dexterity + _whole(sheet, "thac0.mod.missile", draft)
    routines = []
    for weapon in sorted(_of_type(items, "weapon"), key=lambda each: not _at(each, "system.equipped")):
        to_hit, to_damage = (missile, 0) if _is_missile(weapon) else (melee, melee)
        if attack := _attack(weapon, sheet, items, to_hit, to_damage, draft):
            routines.append([attack])
    worn = [each for each in _of_type(items, "armor") if _at(each, "system.equipped")]
    shields = [
        _whole(each, "system.ac.value", draft) for each in worn if _at(each, "system.type") == "shield"
    ]
    suits = [_whole(each, "system.ac.value", draft) for each in worn if _at(each, "system.type") != "shield"]
    if shields:
        draft.combatant["shield"] = True
    ac = next(iter(suits), _UNARMOURED) - next(iter(shields), 0) - dexterity
    # The sheet has a modifier for each scale, and offers only the one that its world uses.
    return routines, ac - (_whole(sheet, "ac.mod", draft) or _whole(sheet, "aac.mod", draft))


def _is_missile(weapon: object) -> bool:
    return bool(_at(weapon, "system.missile")) and not _at(weapon, "system.melee")


def _attack(
    weapon: object, sheet: object, items: list[object], to_hit: int, to_damage: int, draft: Draft
) -> Json | None:
    """None for what needs no attack roll, as a breath does not."""
    name, formula = _words(weapon, "name"), _words(weapon, "system.damage").replace(" ", "")
    is_missile = _is_missile(weapon)
    if not (_at(weapon, "system.melee") or is_missile) or re.search("breath|gaze", name, re.IGNORECASE):
        about = [formula, _words(weapon, "system.save"), _words(weapon, "system.description")]
        draft.keep_unplayed(name, ", ".join(filter(None, about)) or name)
        return None
    plus = _whole(weapon, "system.bonus", draft)
    attack: Json = {"name": name}
    if formula not in ("", "0"):
        to_damage += 0 if _at(sheet, "config.ignoreBonusDamage") else plus
        added = f"{to_damage:+}" if to_damage else ""
        # In Foundry "1-6" is a subtraction, so only dice and plain numbers are taken.
        if re.search("[dD]|^\\d+$", formula) and (damage := plain_dice(formula + added, draft)):
            attack["damage"] = damage
        else:
            draft.keep_unread(name, formula)
    if rider := _rider(weapon, items, draft):
        attack["effect"] = rider
    elif "damage" not in attack:
        attack["effect"] = name.lower() or "?"
        draft.remarks.append(Remark("books.guess.no_damage", {"name": name}))
    if plus + to_hit:
        attack["bonus"] = plus + to_hit
    if is_missile:
        # This game has one shot a round with any bow.
        attack["rate"] = "1"
        if (short := _whole(weapon, "system.range.short", draft)) > 0:
            attack["range"] = short
    elif weapons.is_natural(name):
        attack["natural"] = "primary"
    kinds = [each for each in weapons.evident_properties(name) if each in ("silver", "magic")]
    if enchanted := re.search(r"\+ ?([1-5])\b", name):
        kinds.append(f"+{enchanted[1]}")
    if kinds:
        attack["properties"] = kinds
    if _at(weapon, "system.slow"):
        draft.keep_unplayed(name, "slow")
    draft.keep(name, _words(weapon, "system.description"))
    return attack
