"""What only the table as a whole can tell: its game, its armour scale, and what a doubtful column holds."""

import re
from dataclasses import dataclass, field

from rules_core.encounter.kinds import OwnGame
from rules_core.encounter.typed import plain
from rules_core.formats.drafts import Remark
from rules_core.formats.nouns import singular
from rules_core.formats.rosters.columns import SCALE, Column
from rules_core.formats.statblocks import games
from rules_core.formats.statblocks.attack_lines import SIGNED
from rules_core.formats.statblocks.games import GameHint
from rules_core.formats.statblocks.text import tidy

_WORST_DESCENDING_AC = 10
_SLOWEST_WEAPON = 15
_MOST_INCHES = 48
_ENOUGH_ROWS = 50


@dataclass
class Layout:
    columns: list[Column]
    rows: list[list[str]]
    remarks: list[Remark] = field(default_factory=list)
    armour: str = "descending"
    game: OwnGame = "old_school"
    move_in_inches: bool = False

    def index(self, key: str, part: str = "combatant") -> int | None:
        return next((n for n, column in enumerate(self.columns) if column[:2] == (part, key)), None)

    def cells(self, index: int | None) -> list[str]:
        """The column's filled cells."""
        return [plain(row[index]) for row in self.rows if index is not None and any(row[index : index + 1])]

    def numbers(self, index: int | None) -> list[int]:
        """The number that each of the column's cells starts with."""
        return [
            int(found[0])
            for cell in self.cells(index)
            if (found := re.match(r"[0-9]{1,6}+(?![., ]\d{3})", cell))
        ]

    @property
    def is_pathfinder(self) -> bool:
        return self.game == "pathfinder"

    @property
    def is_an_export(self) -> bool:
        """Our own, in which every cell is exact."""
        return self.index(SCALE) is not None


def lay_out(columns: list[Column], rows: list[list[str]], hint: GameHint) -> Layout:
    layout = Layout(list(columns), rows)
    if not layout.is_an_export:
        _find_row_numbers(layout)
        _find_game(layout, hint)
        _find_weapon_speed(layout)
    layout.columns = _without_repeats(layout)
    moves = layout.numbers(index := layout.index("move"))
    if index is not None and moves and not (layout.is_an_export or layout.is_pathfinder):
        header = plain(layout.columns[index].header)
        fits = any(move % 5 for move in moves) or (not any(move % 3 for move in moves) and min(moves) < 30)
        is_likely = fits and max(moves) <= _MOST_INCHES and not re.search(r"f(?:ee)?t|'", header)
        layout.move_in_inches = is_likely or bool(re.search(r'"|\bin(?:ch|\b)', header))
    return layout


def _find_row_numbers(layout: Layout) -> None:
    names = layout.cells(layout.index("name"))
    counts = [n for n, column in enumerate(layout.columns) if column[:2] == ("combatant", "count")]
    for index in counts:
        column, numbers = layout.columns[index], layout.numbers(index)
        if not re.fullmatch(r"#|no\.?|num\.?|number", plain(column.header)) or not numbers:
            continue
        in_order = numbers == sorted(set(numbers))
        is_unbroken = sorted(numbers) == list(range(min(numbers), min(numbers) + len(numbers)))
        if index == 0:
            runs = (
                (in_order or is_unbroken)
                if len(numbers) > 2
                else (in_order and is_unbroken and len(numbers) > 1)
            )
        else:
            runs = in_order and is_unbroken and numbers[0] == 1 and len(numbers) > 2
        # A list of "Orcs" and "Wolves" that happens to rise is still counted.
        are_groups = 2 * sum(singular(name) != name for name in names) > len(names)
        if index != counts[-1] or (
            runs and not (are_groups and not (is_unbroken and numbers[0] == 1 and index == 0))
        ):
            layout.columns[index] = Column("labelled", "other", column.header)
            layout.remarks.append(Remark("import.guess.row_numbers", {"text": column.header}))


def _find_game(layout: Layout, hint: GameHint) -> None:
    """One for the whole table: the fighter of a party with an Elf in it is a Basic fighter."""
    ascends = any(ac > _WORST_DESCENDING_AC for ac in layout.numbers(layout.index("ac")))
    if ascends or any(plain(column.header) == "aac" for column in layout.columns):
        layout.armour = "ascending"
    rows = [_printed(layout, cells) for cells in layout.rows[:_ENOUGH_ROWS]]
    shown = [games.shown_by(row, layout.armour == "ascending") for row in rows]
    if _is_laid_out_for_pathfinder(layout, ascends):
        shown = ["pathfinder"]
    # A wizard's AC 10 could be on either scale, so the highest is the one to go by.
    highest = max(rows, key=lambda row: row.get("ac", "").zfill(2), default={})
    game = hint.chosen or games.commonest(shown) or games.by_default(highest, hint)
    # In a table with a THAC0 column, only the rows that have a base attack bonus are Pathfinder's.
    is_mixed = game == "pathfinder" and layout.index("thac0") is not None and not hint.chosen
    layout.game = "old_school" if is_mixed else game


def _printed(layout: Layout, cells: list[str]) -> games.Printed:
    pairs = zip(layout.columns, cells, strict=False)
    return {column.key: tidy(cell[:300]) for column, cell in pairs if cell.strip("- ")}


def _is_laid_out_for_pathfinder(layout: Layout, ascends: bool) -> bool:
    keys = {column.key for column in layout.columns}
    written = [
        n
        for n, column in enumerate(layout.columns)
        if column.part == "notation" or column.key in ("ac", "attack_bonus")
    ]
    cells = [cell for index in written for cell in layout.cells(index)]
    has_bonuses = bool(keys & {"bonus", "attack_bonus"}) or any(
        re.search(r"[a-z] [-+]\d+ ?\(", cell) for cell in cells
    )
    has_hit_dice_as_dice = any("d" in cell for cell in layout.cells(layout.index("hd")))
    has_melee = any(plain(column.header) == "melee" for column in layout.columns)
    has_signs = (
        bool(keys & {"cr", "critical"})
        or any(map(games.is_in_pathfinder_notation, cells))
        or (has_bonuses and (has_hit_dice_as_dice or has_melee or "init" in keys))
    )
    return bool(keys & set(games.PATHFINDER_FIELDS)) or (ascends and has_signs)


def _find_weapon_speed(layout: Layout) -> None:
    """ "Speed" beside a weapon, with small numbers under it, is the weapon's."""
    moves = [n for n, column in enumerate(layout.columns) if column.key == "move"]
    for index in moves:
        column, speeds = layout.columns[index], layout.numbers(index)
        weapons = [each for each in layout.columns if each[:2] == ("notation", "attacks")]
        is_bare = all(cell.isdecimal() or cell == "-" for cell in layout.cells(index))
        if plain(column.header) not in ("speed", "spd") or not (weapons and speeds and is_bare):
            continue
        before = [each for each in layout.columns[:index] if each.part == "notation"]
        is_beside = bool(before) and layout.columns[index - 1].part == "notation"
        is_likely = len(moves) > 1 or is_beside or any(speed % 3 for speed in speeds)
        if is_likely and max(speeds) <= _SLOWEST_WEAPON and not layout.is_pathfinder:
            number = before[-1].number if before else 1
            layout.columns[index] = Column("notation", "weapon_speed", column.header, number)
            layout.remarks.append(Remark("import.guess.weapon_speed", {"text": column.header}))


def _holds_bonuses(layout: Layout, index: int) -> bool:
    """ "Attack" heads weapons in some sheets, and what is added to the die in others."""
    cells = layout.cells(index)
    return bool(cells) and all(SIGNED.fullmatch(cell) or cell == "-" for cell in cells)


def _without_repeats(layout: Layout) -> list[Column]:
    """A second Weapon or Damage column is another weapon's. Any other repeat is not understood."""
    seen: set[tuple[str, str, int]] = set()
    distinct: list[Column] = []
    weapon = 1
    for index, column in enumerate(layout.columns):
        if column[:2] == ("notation", "attacks") and _holds_bonuses(layout, index):
            column = column._replace(key="bonus")
        if column.part == "notation":
            is_repeat = (column.part, column.key, column.number) in seen and column.number == 1
            weapon = (
                weapon + 1
                if is_repeat and column.key == "attacks"
                else weapon
                if is_repeat
                else column.number
            )
            column = column._replace(number=weapon)
        if column.part != "labelled" and (column.part, column.key, column.number) in seen:
            column = Column("unknown", "", column.header)
        seen.add((column.part, column.key, column.number))
        distinct.append(column)
    return distinct
