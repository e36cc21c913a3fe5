"""A character's entry, rewritten for one more level.

What the entry leaves out follows from class and level as it is read. Each number that it gives moves as
the class's table moves, so whatever the referee added for Strength, magic or a house rule stays added.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from itertools import zip_longest

from rules_core.campaign.progress import classes_after
from rules_core.encounter import classes, fields, tables, values
from rules_core.encounter.advancement import caster_level, class_table, spells_a_day
from rules_core.encounter.classes import Classes, ClassLevel
from rules_core.encounter.effect_reader import read_listed_power, read_listed_stance, written_powers
from rules_core.encounter.effects import Save
from rules_core.encounter.kinds import OwnGame
from rules_core.encounter.known.conditions import stance_named
from rules_core.encounter.known.names import name_for
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import power_named
from rules_core.encounter.listed_names import item_named
from rules_core.encounter.model import Combatant, Json
from rules_core.encounter.powers import Power
from rules_core.encounter.records import RecordReader
from rules_core.encounter.weapons import weapon_key
from rules_core.formats.statblocks.classes import in_name
from rules_core.words import knows, say

_SLOW_TO_LOAD = re.compile("crossbow|sling")
_SNEAKS = ("thief", "assassin", "ninja")
_ITERATIVE_STEP = 5


def at_next_level(entry: Combatant, in_class: str, hit_points: int) -> Json:
    """`in_class` is empty for a character that has a level and no class. Its wounds stay as they are."""
    sheet, own = deepcopy(entry.source), classes_after(entry, in_class)
    level = classes.level_of(own, entry.game) if own else entry.level + 1
    now = ClassLevel(in_class, dict(own).get(in_class, level))
    sheet["hp"] = hit_points + (entry.hp[0] if isinstance(entry.hp, tuple) else entry.hp.maximum)
    if own:
        _write_classes(sheet, entry, own)
        _raise_to_hit(sheet, entry, own)
        _raise_flurry(sheet, entry, now)
        _raise_saves(sheet, entry, own)
        _raise_attacks_a_round(sheet, entry, own)
        _raise_hit_dice(sheet, entry, now, level)
        _raise_slots(sheet, entry, now)
        _raise_sneak_attack(sheet, now)
    if len(own) > 1:
        sheet.pop("level", None)
    elif "level" in sheet or not re.search(r"\d", sheet["class"]):
        sheet["level"] = level
    if "powers" in sheet:
        sheet["powers"] = [_raised_power(each, entry, own, now) for each in written_powers(sheet["powers"])]
    return sheet


def _write_classes(sheet: Json, entry: Combatant, own: Classes) -> None:
    """In the referee's own words, since a wizard is not to be renamed a magic-user."""
    written = values.text(sheet.get("class") or "")
    if len(own) > 1 or not written or re.search(r"\d", written):
        names = zip_longest(classes.names_in(written), own)
        sheet["class"] = "/".join(
            f"{name or class_title(key, entry.game)} {level}" for name, (key, level) in names
        )
    beside = in_name(entry.name)
    if beside and beside[0].classes == entry.classes:
        # A module's "Tam (C4)" would otherwise name a level that he no longer has.
        figures = list(re.finditer(r"\d+(?![\dsnrt])", entry.name))[-len(own) :]
        if [int(each[0]) for each in figures] == [each.level for each in entry.classes]:
            sheet["name"] = entry.name
            for figure, each in reversed(list(zip(figures, own, strict=False))):
                sheet["name"] = (
                    f"{sheet['name'][: figure.start()]}{each.level}{sheet['name'][figure.end() :]}"
                )


def _to_hit_gained(entry: Combatant, own: Classes) -> int:
    if not own:
        return 0
    if entry.game == "pathfinder":
        return classes.base_attack(own) - classes.base_attack(entry.classes)
    return classes.thac0_by_class(entry.classes, entry.game) - classes.thac0_by_class(own, entry.game)


def _raise_to_hit(sheet: Json, entry: Combatant, own: Classes) -> None:
    if not (gained := _to_hit_gained(entry, own)):
        return
    given = RecordReader().record(sheet, fields.COMBATANT, ())
    for key, sign in (("thac0", -1), ("attack_bonus", 1), ("bab", 1), ("cmb", 1), ("cmd", 1)):
        if key in given:
            sheet[key] = given[key] + sign * gained
    for key in ("cmb_for", "cmd_against"):
        if key in given:
            sheet[key] = {name: number + gained for name, number in given[key].items()}
    # Only beside a base attack bonus is an attack's `bonus` the whole of it.
    if entry.bab is not None:
        for attack in _attacks_in(sheet):
            _raise_bonus(attack, entry.bab, gained)


def _attacks_in(sheet: Json) -> Iterator[Json]:
    for holder in (sheet, *(sheet.get("alternatives") or ())):
        yield from holder.get("attacks") or ()


def _raise_bonus(attack: Json, bab: int, gained: int) -> None:
    """A single number gains its iterative attacks by itself. A printed list has to be given them."""
    given = RecordReader().record(attack, fields.ATTACK, ())
    bonus = given.get("bonus")
    if isinstance(bonus, int):
        attack["bonus"] = bonus + gained
    elif bonus:
        listed = [each + gained for each in bonus]
        had, has = tables.attacks_from_bab(bab), tables.attacks_from_bab(bab + gained)
        is_single = given.get("natural") or given.get("hand") == "off" or given.get("touch")
        is_single = is_single or _SLOW_TO_LOAD.search(weapon_key(given.get("name", "")))
        if has > had <= len(listed) and not is_single:
            listed.append(listed[0] - _ITERATIVE_STEP * had)
        attack["bonus"] = listed


def _raise_flurry(sheet: Json, entry: Combatant, now: ClassLevel) -> None:
    """A Pathfinder monk's flurry of blows has a column of its own, in place of the base attack bonus."""
    rows = class_table(now.name, entry.game).get("flurry", [])
    if entry.bab is None or not 1 < now.level <= len(rows):
        return
    had, has = ([int(each) for each in row.split()] for row in rows[now.level - 2 : now.level])
    for before, attack in zip(_attacks_in(entry.source), _attacks_in(sheet), strict=True):
        given = RecordReader().record(before, fields.ATTACK, ())
        bonus = given.get("bonus")
        if (
            "flurry" in given.get("name", "").casefold()
            and isinstance(bonus, tuple)
            and len(bonus) == len(had)
        ):
            attack["bonus"] = [each + bonus[0] - had[0] for each in has]


def _raise_saves(sheet: Json, entry: Combatant, own: Classes) -> None:
    written = RecordReader().record(sheet, fields.COMBATANT, ()).get("saves")
    if written and written.classes and (written.classes == entry.classes or "class" not in entry.source):
        sheet["saves"] = "/".join(f"{name_for('class', name)} {level}" for name, level in own)
    # A lone number is Swords & Wizardry's single save, whose tables the app does not have.
    elif written and written.given and not str(sheet["saves"]).strip().isdecimal():
        was = replace(entry.saves, given={})
        now = replace(was, classes=own)
        sheet["saves"] = {
            column: number + now.number(column) - was.number(column)
            for column, number in written.given.items()
        }


def _raise_attacks_a_round(sheet: Json, entry: Combatant, own: Classes) -> None:
    gained = classes.extra_attacks(own, entry.game) - classes.extra_attacks(entry.classes, entry.game)
    if gained and not values.absent(sheet.get("multi_attack")):
        by_class, natural = str(entry.multi_attack.by_class + gained), entry.multi_attack.natural
        sheet["multi_attack"] = {"class": by_class, "natural": str(natural)} if natural else by_class


def _raise_hit_dice(sheet: Json, entry: Combatant, now: ClassLevel, level: int) -> None:
    if not entry.hd or level == entry.level:
        return
    row, count, plus = class_table(now.name, entry.game), entry.hd.count, entry.hd.plus
    if now.level > row.get("last_die", now.level):
        plus += row.get("then", 0)
    else:
        count += 1
    sheet["hd"] = f"{count}{plus:+}" if plus else str(count)


def _raise_slots(sheet: Json, entry: Combatant, now: ClassLevel) -> None:
    """Of two classes that cast, the `slots` are those of the one that does not prepare its spells."""
    row = class_table(now.name, entry.game)
    others = [each for each in entry.classes if each.name != now.name and spells_a_day(each, entry.game)]
    if not entry.slots or (others and not row.get("spontaneous")):
        return
    had, has = spells_a_day(now._replace(level=now.level - 1), entry.game), spells_a_day(now, entry.game)
    slots = []
    for spell_level, (own, before, after) in enumerate(zip_longest(entry.slots, had, has), 1):
        gained = (after or 0) - (before or 0)
        if before is None and after is not None and entry.game == "pathfinder":
            gained += max(0, (entry.casting_bonus - spell_level) // 4 + 1)
        slots.append((own or 0) + gained)
    sheet["slots"] = slots


def _raise_sneak_attack(sheet: Json, now: ClassLevel) -> None:
    """Dice or a multiplier that are written follow the table only if they were the table's."""
    if now.name not in _SNEAKS or not isinstance(sheet.get("stances"), list):
        return
    for written in filter(lambda each: isinstance(each, dict) and each.get("name"), sheet["stances"]):
        listed = read_listed_stance(written)
        was, new = (stance_named(listed.name, Caster(level)) for level in (now.level - 1, now.level))
        if was and new and listed.key in ("sneak_attack", "backstab"):
            if listed.given.get("extra", False) == was.numbers.extra:
                written["extra"] = str(new.numbers.extra)
            if listed.given.get("multiplier") == was.numbers.multiplier:
                written["multiplier"] = new.numbers.multiplier


def _raised_power(written: object, entry: Combatant, own: Classes, now: ClassLevel) -> object:
    """A wand or a scroll works at its maker's level, whoever holds it."""
    listed = read_listed_power(written)
    if not isinstance(written, dict) or item_named(listed.name):
        return written
    given, game, was = listed.given, entry.game, now._replace(level=now.level - 1)
    raised = dict(written)
    if "to_hit" in given and entry.bab is not None:
        raised["to_hit"] = given["to_hit"] + _to_hit_gained(entry, own)
    is_only_class, had = len(own) < 2, given.get("level", entry.level)
    casts = bool(class_table(now.name, game).get("spells"))
    if had == was.level and (is_only_class or casts):
        has = now.level
    elif is_only_class or (casts and had == caster_level(was, game)):
        has = had + caster_level(now, game) - caster_level(was, game)
    else:
        return raised
    if "level" in given:
        raised["level"] = has
    if "turning" in given:
        raised["turning"] = given["turning"] + 1
    if "dc" in given:
        caster = Caster.of(entry)
        before, after = (power_named(listed.name, "pathfinder", caster.at_level(n)) for n in (had, has))
        raised["dc"] = given["dc"] + _dc_of(after) - _dc_of(before)
    return raised


def _dc_of(power: Power | None) -> int:
    return next((each.dc or 0 for each in (power.effects if power else ()) if isinstance(each, Save)), 0)


def class_title(key: str, game: OwnGame, lang: str = "en") -> str:
    """A class as its game calls it. Pathfinder's wizard and rogue are kept under their older names."""
    own = f"level.class.{game}.{key}"
    return say(own, lang) if knows(own) else name_for("class", key, lang)
