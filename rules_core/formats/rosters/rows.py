"""One row of a roster as a creature."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import zip_longest

from rules_core.encounter.effect_reader import listed_items
from rules_core.encounter.fields import Field
from rules_core.encounter.model import Json
from rules_core.encounter.saves import Saves
from rules_core.encounter.typed import plain
from rules_core.errors import InputError
from rules_core.formats.drafts import Draft
from rules_core.formats.files import parse_json
from rules_core.formats.rosters.cells import formatted_number, numbers_of_date
from rules_core.formats.rosters.columns import (
    ALTERNATIVE,
    ATTACK_FIELDS,
    COMBATANT_FIELDS,
    OFF_HAND,
    RANGED,
    SCALE,
    Column,
)
from rules_core.formats.rosters.layout import Layout
from rules_core.formats.statblocks import labels, old_school, pathfinder, weapons
from rules_core.formats.statblocks.abilities import read_abilities
from rules_core.formats.statblocks.attack_lines import SIGNED, AttackLine
from rules_core.formats.statblocks.blocks import LONGEST_VALUE, Block
from rules_core.formats.statblocks.ground import size_named
from rules_core.formats.statblocks.ledger import audit
from rules_core.formats.statblocks.party_members import read_experience, read_henchman
from rules_core.formats.statblocks.text import one_line, tidy, unlinked

_EMPTY = ("", "-", "--", "n/a")
_AS_IN_A_STAT_BLOCK = ("ac", "hd", "hp", "thac0", "move", "morale", "dr", "bab", "xp", "regeneration")
_DEFENCES = {"immune": "Immune", "resist": "Resist", "vulnerable": "Vulnerable", "magic_resistance": "MR"}
_TEXT = ("name", "notes", "player", "effect", "dr_bypass")


def read_row(layout: Layout, cells: list[str]) -> Draft:
    """The creature, not yet finished. Whatever is not an exact value is read as a stat block's field is."""
    draft, loose = Draft(), Block("")
    attacks: dict[int, Json] = defaultdict(dict)
    notation: dict[int, dict[str, tuple[str, str]]] = defaultdict(dict)
    scale = ""
    for column, cell in zip_longest(layout.columns[: len(cells)], cells):
        if not cell or (plain(cell) in _EMPTY and column and column.key not in ("name", "notes", "damage")):
            if cell.strip() and column and column[:2] == ("combatant", "count"):
                draft.guess("no_count", text=cell)
            continue
        if column is None or (column.part == "notation" and len(cell) > LONGEST_VALUE):
            draft.keep_unread("", cell)
        elif column.part == "unknown":
            draft.own_notes.append(f"{column.header}: {cell}" if column.header else cell)
        elif column.key in ("class", "level") and layout.is_an_export:
            _set(column, cell, layout, draft, loose)
        elif column.part == "labelled":
            loose.add(labels.Field(column.key, column.header, tidy(_unformatted(column, cell, draft))))
        elif column.part == "notation":
            notation[column.number][column.key] = (
                column.header,
                one_line(tidy(_undated(column, cell, draft))) or "-",
            )
        elif column.part == "attack":
            field = ATTACK_FIELDS.get(column.key)
            attacks[column.number][column.key] = (
                _value(field, _undated(column, cell, draft)) if field else cell
            )
        elif column.key == SCALE:
            scale = plain(cell)
        else:
            _set(column, _undated(column, cell, draft), layout, draft, loose)
    is_stated = scale in ("ascending", "descending")
    has_thac0 = "thac0" in draft.combatant or bool(loose.find("thac0"))
    has_bab = "bab" in draft.combatant or bool(loose.find("bab"))
    draft.armour = (
        scale if is_stated else "ascending" if has_bab else "descending" if has_thac0 else layout.armour
    )
    given = [*map(replace, loose.fields)]
    given += [labels.Field("attacks", *cell) for cells in notation.values() for cell in cells.values()]
    if not layout.is_an_export:
        draft.combatant.setdefault("game", "pathfinder" if has_bab else layout.game)
        read_henchman(loose, draft)
    if layout.is_an_export and not notation:
        old_school.read_numbers(loose, draft)
    elif draft.is_pathfinder:
        pathfinder.read(loose, _attack_lines(notation, draft, gives_whole_bonus=True), draft)
    else:
        old_school.read(loose, _attack_lines(notation, draft, gives_whole_bonus=has_thac0), draft)
    if not layout.is_an_export:
        read_abilities(loose, draft)
        read_experience(loose, draft)
    _read_wounds(loose, draft)
    loose.keep_the_rest(draft)
    audit(given, draft)
    draft.armour = scale if is_stated else draft.armour
    draft.withdraw("ascending")
    if attacks:
        draft.withdraw("no_attack")
        _arm_from_fields([attacks[number] for number in sorted(attacks)], draft)
    return draft


def _attack_lines(
    notation: dict[int, dict[str, tuple[str, str]]], draft: Draft, gives_whole_bonus: bool
) -> list[AttackLine]:
    lines: list[AttackLine] = []
    for number, cells in sorted(notation.items(), key=lambda item: item[0] * (item[0] != OFF_HAND) or 1.5):
        line = AttackLine(is_ranged=number == RANGED, joins=number != RANGED)
        for key, (_, cell) in cells.items():
            setattr(line, key, cell)
        if not line.attacks and not re.fullmatch(r"[\d/]*", line.number):
            line.attacks, line.number = line.number, ""
        if line.attacks.isdecimal() and line.number:
            line.attacks, line.number = line.number, line.attacks
        if SIGNED.fullmatch(line.number) and not line.bonus:
            line.bonus, line.number = line.number, ""
        if number == OFF_HAND:
            line.is_off_hand = True
        elif lines and line.joins and all(weapons.is_manufactured(each.attacks) for each in (lines[0], line)):
            # A sheet lists the weapons that a character carries, and it wields one at a time.
            line.joins = False
            if not any(weapons.is_missile(each.attacks) for each in (lines[0], line)):
                draft.guess("second_weapon", text=line.attacks)
        lines.append(line)
    if lines and gives_whole_bonus and "attack_bonus" in draft.combatant and not lines[0].bonus:
        lines[0].bonus = str(draft.combatant.pop("attack_bonus"))
    return lines


def _read_wounds(loose: Block, draft: Draft) -> None:
    left, most = loose.find("hp_left"), draft.combatant.get("hp")
    if left and re.fullmatch(r"-?\d{1,6}", left.value):
        if most is None:
            draft.combatant["hp"] = int(left.value)
        elif isinstance(most, int) and int(left.value) < most:
            draft.combatant["wounds"] = most - int(left.value)
            draft.guess("wounded", text=f"{left.value}/{most}", left=left.value, most=most)


def _undated(column: Column, cell: str, draft: Draft) -> str:
    """What was typed, if a spreadsheet has made a date of it."""
    is_dice = column.key in ("damage", "extra", "hp", "hd")
    is_fraction = column.key in ("multi_attack", "rate", "number", "cr")
    # Three hit point totals can look like a date, and a large one like a date's serial number.
    is_ambiguous = column.key == "hp" and re.fullmatch(r"\d+|\d\d?/\d\d?/\d\d", cell)
    numbers = numbers_of_date(cell) if (is_dice or is_fraction) and not is_ambiguous else None
    if not numbers:
        return _unformatted(column, cell, draft)
    low, high = numbers
    if column.key == "number":
        typed = f"{high}/{low}"
    elif is_fraction or (column.key == "hd" and low == 1 and high in (2, 4)):
        typed = f"{low}/{high}"
    else:
        typed = f"{low}-{high}"
    draft.guess("date", column=column.header, text=cell, value=typed)
    return typed


def _unformatted(column: Column, cell: str, draft: Draft) -> str:
    """A whole number without the number format that a spreadsheet gave it."""
    number = None if column.key in _TEXT else formatted_number(cell)
    if number is None:
        return cell
    if not re.fullmatch(r"[-+]?\d+[.,]0{1,2}", plain(cell)):
        draft.guess("number", column=column.header, text=cell, value=number)
    return str(number)


def _set(column: Column, cell: str, layout: Layout, draft: Draft, loose: Block) -> None:
    field = COMBATANT_FIELDS[column.key]
    value = _value(field, cell)
    if column.key == "notes":
        draft.own_notes.insert(0, cell)
    elif column.key == "name" and not layout.is_an_export:
        draft.combatant["name"] = _value(field, unlinked(cell))
    elif column.key == "move" and not layout.is_an_export and isinstance(value, int):
        unit = '"' if layout.move_in_inches else "'"
        loose.add(labels.Field("move", column.header, f"{value}{unit}"))
        if layout.move_in_inches and layout.game == "old_school":
            draft.guess("move", text=value, feet=10 * value)
    elif column.key == "experience" and not layout.is_an_export:
        # In a list of monsters this is the award.
        loose.add(labels.Field("xp", column.header, tidy(cell)))
    elif column.key == "size" and (size := size_named(cell)):
        draft.combatant["size"] = size
    elif column.key in _DEFENCES and not layout.is_an_export and not _is_a_plain_defence(field, value):
        loose.add(labels.Field("special", _DEFENCES[column.key], tidy(cell)))
    elif (column.key == "saves" and not layout.is_an_export) or (
        column.key in _AS_IN_A_STAT_BLOCK and (isinstance(value, list) or not _accepts(field, value))
    ):
        first, *others = (
            labels.find_fields(tidy(cell))
            if column.key in ("ac", "saves")
            else [labels.Field("", "", tidy(cell))]
        )
        for each in (labels.Field(column.key, column.header, first.value), *others):
            loose.add(each)
    else:
        draft.combatant[column.key] = value


def _is_a_plain_defence(field: Field, value: object) -> bool:
    # Any words are valid as immunities, and those that the rules do not know would pass for played.
    return field.key != "immune" and _accepts(field, value)


def _accepts(field: Field, value: object) -> bool:
    try:
        field.read(value)
    except InputError:
        return False
    return True


def _value(field: Field, cell: str) -> object:
    """The cell as an encounter file would hold it. A cell that the field refuses stays as it is."""
    if field.kind == "multi_attack" and ":" in cell:
        sources = (source.partition(":") for source in plain(cell).split(";"))
        return {kind.strip(): [each.strip() for each in given.split(",")] for kind, _, given in sources}
    if field.key == "lingering":
        listed = _nested(cell)
        return listed[0] if cell.startswith("{") else {"conditions": listed}
    if field.kind == "nested":
        return _nested(cell)
    if field.kind == "classes":
        return cell
    is_listed = cell.startswith("[") and cell.endswith("]")
    try:
        read = field.read(cell[1:-1].split(",") if is_listed and field.kind == "wholes" else cell)
    except InputError:
        return cell
    if isinstance(read, int | str | tuple):
        return list(read) if isinstance(read, tuple) else read
    if isinstance(read, dict):
        return read
    if isinstance(read, Saves):
        return dict(read.given) if read.given and ":" in cell else int(cell) if cell.isdecimal() else cell
    text = plain(cell).rstrip("*")
    return int(text) if field.key in ("hp", "xp") and text.isdecimal() else text


def _nested(cell: str) -> list[object]:
    """Riders, powers or stances: names with commas between them, or JSON, as an export writes effects."""
    try:
        read = parse_json(cell) if cell.startswith(("[", "{")) else listed_items(cell)
    except InputError:
        return [cell]
    items = read if isinstance(read, list) else [read]
    return [item.strip() if isinstance(item, str) else item for item in items]


def _arm_from_fields(attacks: list[Json], draft: Draft) -> None:
    creature = draft.combatant
    for attack in attacks:
        if ALTERNATIVE not in attack:
            creature.setdefault("attacks", []).append(attack)
            continue
        # "2" continues the second alternative, and "2: bow" also names it.
        number, _, name = attack.pop(ALTERNATIVE).partition(":")
        alternatives = creature.setdefault("alternatives", [])
        if number.strip() != str(len(alternatives)) or not alternatives:
            name = name.strip() if number.strip().isdigit() else number
            alternatives.append({"name": name, "attacks": []} if name else {"attacks": []})
        alternatives[-1]["attacks"].append(attack)
