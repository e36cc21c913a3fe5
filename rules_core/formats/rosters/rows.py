"""One row of a roster as a creature."""

import re
from collections import defaultdict
from itertools import zip_longest

from rules_core.encounter.fields import Field
from rules_core.encounter.model import Json
from rules_core.encounter.typed import plain
from rules_core.errors import InputError
from rules_core.formats.drafts import Draft
from rules_core.formats.rosters.cells import formatted_number, numbers_of_date
from rules_core.formats.rosters.columns import ALTERNATIVE, ATTACK_FIELDS, COMBATANT_FIELDS, SCALE, Column
from rules_core.formats.statblocks import labels, old_school, pathfinder
from rules_core.formats.statblocks.blocks import LONGEST_VALUE, Block
from rules_core.formats.statblocks.old_school_attacks import ranged_routines_from, routines_from
from rules_core.formats.statblocks.phrases import arm
from rules_core.formats.statblocks.text import one_line, tidy

_EMPTY = ("", "-", "--", "n/a")
_AS_IN_A_STAT_BLOCK = ("ac", "hd", "hp", "thac0", "move", "morale", "dr")
_TEXT = ("name", "notes", "player", "effect", "dr_bypass")
_SIGNED = re.compile(r"[-+]\d+(?:/[-+]\d+)*")


def read_row(columns: list[Column], cells: list[str]) -> tuple[Draft, bool]:
    """The creature, not yet finished, and whether the row shows which way its AC runs."""
    draft, loose = Draft(), Block("")
    attacks: dict[int, Json] = defaultdict(dict)
    notation: dict[int, dict[str, str]] = defaultdict(dict)
    scale = ""
    for column, cell in zip_longest(columns[: len(cells)], cells):
        if not cell or (plain(cell) in _EMPTY and column and column.key not in ("name", "notes")):
            continue
        if column is None:
            draft.keep_unread("", cell)
        elif column.part == "unknown":
            draft.keep(column.header, cell)
        elif column.part == "notation":
            notation[column.number][column.key] = one_line(tidy(_undated(column, cell, draft)))
        elif column.part == "attack":
            field = ATTACK_FIELDS.get(column.key)
            attacks[column.number][column.key] = (
                _value(field, _undated(column, cell, draft)) if field else cell
            )
        elif column.key == SCALE:
            scale = plain(cell)
        else:
            scale = scale or ("ascending" if plain(column.header) == "aac" else "")
            _set(column, _undated(column, cell, draft), draft, loose)
    old_school.read_numbers(loose, draft)
    loose.keep_the_rest(draft)
    draft.remarks = [remark for remark in draft.remarks if remark.key != "import.guess.ascending"]
    _arm_from_notation([notation[number] for number in sorted(notation)], draft)
    _arm_from_fields([attacks[number] for number in sorted(attacks)], draft)
    if scale not in ("ascending", "descending"):
        scale = (
            "ascending" if "bab" in draft.combatant else "descending" if "thac0" in draft.combatant else ""
        )
    draft.armour = scale or "descending"
    return draft, bool(scale)


def _undated(column: Column, cell: str, draft: Draft) -> str:
    """What was typed, if a spreadsheet has made a date of it."""
    is_dice = column.key in ("damage", "extra", "hp", "hd")
    is_fraction = column.key in ("multi_attack", "rate", "attacks")
    # Three hit point totals can look like a date, and a large one like a date's serial number.
    is_ambiguous = column.key == "hp" and re.fullmatch(r"\d+|\d\d?/\d\d?/\d\d", cell)
    numbers = numbers_of_date(cell) if (is_dice or is_fraction) and not is_ambiguous else None
    if not numbers:
        return _unformatted(column, cell, draft)
    low, high = numbers
    if column.key == "attacks":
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


def _set(column: Column, cell: str, draft: Draft, loose: Block) -> None:
    field = COMBATANT_FIELDS[column.key]
    value = _value(field, cell)
    if column.key == "notes":
        draft.notes.insert(0, cell)
    elif column.key == "hp" and (found := re.fullmatch(r"(\d{1,5}) ?/ ?(\d{1,5})", plain(cell))):
        left, most = sorted(map(int, found.groups()))
        draft.combatant |= {"hp": most, "wounds": most - left}
        draft.guess("wounded", text=cell, left=left, most=most)
    elif column.key in _AS_IN_A_STAT_BLOCK and (isinstance(value, list) or not _accepts(field, value)):
        loose.add(labels.Field(column.key, column.header, tidy(cell)))
    else:
        draft.combatant[column.key] = value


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
    is_listed = cell.startswith("[") and cell.endswith("]")
    try:
        read = field.read(cell[1:-1].split(",") if is_listed and field.kind == "wholes" else cell)
    except InputError:
        return cell
    if isinstance(read, int | str | tuple):
        return list(read) if isinstance(read, tuple) else read
    text = plain(cell).rstrip("*")
    return int(text) if field.kind == "hit_points" and text.isdecimal() else text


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


def _arm_from_notation(groups: list[dict[str, str]], draft: Draft) -> None:
    creature = draft.combatant
    usual: list[Json] = []
    others: list[list[Json]] = []
    for cells in groups:
        for key, cell in list(cells.items()):
            if len(cell) > LONGEST_VALUE:
                draft.keep_unread("", cells.pop(key))
        if _SIGNED.fullmatch(cells.get("weapon", "")):
            cells["bonus"] = cells.pop("weapon")
        if "attack_bonus" in creature and ("bab" in creature or "thac0" in creature):
            cells.setdefault("bonus", str(creature.pop("attack_bonus")))
        first, *rest = (_pathfinder_routines if "bab" in creature else _old_school_routines)(
            cells, draft
        ) or [[]]
        usual += first
        others += rest
    if groups:
        arm(draft, [usual, *others])


def _old_school_routines(cells: dict[str, str], draft: Draft) -> list[list[Json]]:
    attacks = " ".join(cells[key] for key in ("attacks", "weapon") if key in cells)
    routines = routines_from(attacks, cells.get("damage", ""), draft)
    for attack in routines[0] if routines else []:
        for key, column in (("bonus", "bonus"), ("speed", "speed_factor")):
            if column in cells:
                attack[key] = _value(ATTACK_FIELDS[key], cells[column])
    for key in ("critical",) if routines else ("critical", "bonus", "speed_factor"):
        draft.keep_unread(key, cells.get(key, ""))
    return routines + ranged_routines_from(cells.get("ranged", ""), draft)


def _pathfinder_routines(cells: dict[str, str], draft: Draft) -> list[list[Json]]:
    melee = " ".join(cells[key] for key in ("attacks", "weapon") if key in cells)
    if "damage" in cells:
        bonus = cells.get("bonus", "")
        if not bonus and not _SIGNED.search(melee[1:]):
            bonus = str(draft.combatant["bab"])
            draft.guess("weapon_bonus", name=melee, bonus=f"+{bonus}")
        sign = "+" if bonus[:1].isdigit() else ""
        damage = "/".join(cells[key] for key in ("damage", "critical") if key in cells)
        melee = f"{melee} {sign}{bonus} ({damage})".strip()
    block = Block(
        "", [labels.Field("attacks", "", melee), labels.Field("ranged", "", cells.get("ranged", ""))]
    )
    routines = pathfinder.read_routines_of(block, draft)
    for attack in routines[0] if routines and "damage" in cells else []:
        # A single number typed for a weapon still gains its iteratives.
        if len(attack["bonus"]) == 1:
            attack["bonus"] = attack["bonus"][0]
    return routines
