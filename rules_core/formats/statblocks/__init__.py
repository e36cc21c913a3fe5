"""Stat blocks as books, modules and web pages print them.

`text` takes out the markup, `labels` finds the fields, and `cutting` groups them by creature. `games` says
which game each is for, and `pathfinder` or `old_school` reads its numbers and attacks. `abilities` reads what
both have besides. Last, `ledger` flags whatever the readers let fall.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rules_core.encounter.kinds import OwnGame
from rules_core.errors import InputError
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import singular
from rules_core.formats.statblocks import classes, games, old_school, pathfinder
from rules_core.formats.statblocks.abilities import read_abilities
from rules_core.formats.statblocks.attack_lines import take_lines
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.cutting import find_blocks
from rules_core.formats.statblocks.games import NO_HINT, UNARMOURED, GameHint
from rules_core.formats.statblocks.headings import read_heading
from rules_core.formats.statblocks.labels import Field, find_fields, kind_of
from rules_core.formats.statblocks.ledger import audit
from rules_core.formats.statblocks.party_members import read_experience, read_henchman
from rules_core.formats.statblocks.text import one_line, tidy

_HOLD_OTHERS = ("ac", "hp", "scores", "fort", "bab", "saves")
_IN_A_HEADING = {"hp", "hd", "level", "thac0", "class", "xp", "morale"}
_WORST_LIKELY_ASCENDING_AC = 8


def read_stat_blocks(text: str, lang: str = "en", hint: GameHint = NO_HINT) -> list[Draft]:
    """Every creature in the text. Raises `InputError`, with what was missing, if there is none."""
    fields = find_fields(tidy(text))
    if blocks := find_blocks(fields):
        return read_blocks(blocks, lang, hint)
    kinds = {field.kind for field in fields}
    if "ac" in kinds:
        raise InputError("import.error.only_ac")
    raise InputError("import.error.no_ac" if kinds & {"hd", "hp"} else "import.error.nothing")


def read_blocks(blocks: list[Block], lang: str = "en", hint: GameHint = NO_HINT) -> list[Draft]:
    """Creatures that come from one text, and are already apart."""
    for block in blocks:
        _take_fields_from_heading(block)
    in_a_list = _in_ascending_lists(blocks)
    scales = [index in in_a_list or _ascends(block) for index, block in enumerate(blocks)]
    printed = [_printed(block) for block in blocks]
    shown = list(map(games.shown_by, printed, scales))
    # One that shows no game is for the same as the others whose armour class runs its way.
    usual = {
        scale: games.commonest(game for game, own in zip(shown, scales, strict=True) if own == scale)
        for scale in (True, False)
    }
    drafts = []
    for index, block in enumerate(blocks):
        others = usual[scales[index]] if usual[scales[index]] in ("basic", "basic_fantasy") else None
        game = hint.chosen or shown[index] or others or games.by_default(printed[index], hint)
        drafts.append(_read(block, game, index in in_a_list).finish(lang))
    return drafts


def read_fields(
    name: str,
    fields: Iterable[tuple[str, str]],
    lang: str = "en",
    armour: str | None = None,
    draft: Draft | None = None,
) -> Draft:
    """One creature whose fields are already apart, each with the label that a stat block would give it.

    `draft` may already hold what a file gave as data. Its attacks stand if the fields have none.
    """
    block = Block("")
    for label, text in fields:
        kind, value = kind_of(label), tidy(text)
        if kind in _HOLD_OTHERS:
            first, *inner = find_fields(value)
            for each in (Field(kind, label, first.value), *inner):
                block.add(each)
        elif value:
            block.add(Field(kind, label, value))
    draft = draft or Draft()
    draft.combatant["name"], draft.armour = one_line(name), armour or draft.armour
    ascends = armour == "ascending" or _ascends(block)
    printed = _printed(block)
    draft.combatant.setdefault("game", games.shown_by(printed, ascends) or games.by_default(printed, NO_HINT))
    _read_fields(block, draft)
    if armour:
        draft.armour = armour
        draft.withdraw("ascending")
    return draft.finish(lang)


def _in_ascending_lists(blocks: list[Block]) -> set[int]:
    """Which blocks have an AC of 10 or less among others, laid out alike, that mostly ascend."""
    lists: dict[tuple[str, ...], dict[int, int]] = defaultdict(dict)
    for index, block in enumerate(blocks):
        ac, life = block.find("ac"), block.find("hd") or block.find("hp")
        number = old_school.lone_armour_class(ac.value) if ac and not block.find("thac0") else None
        if (
            ac
            and life
            and (number is not None or not ac.value[:1].isdigit())
            and games.shown_by(_printed(block), _ascends(block)) != "pathfinder"
        ):
            lists[ac.label, life.label][index] = UNARMOURED if number is None else number
    return {
        index
        for acs in lists.values()
        if sum(UNARMOURED < ac < 100 for ac in acs.values())
        > sum(ac < _WORST_LIKELY_ASCENDING_AC for ac in acs.values())
        for index, ac in acs.items()
        if 0 < ac <= UNARMOURED
    }


def _ascends(block: Block) -> bool:
    ac = block.find("ac")
    return bool(ac and (re.match(r"1[1-9]|[2-9]\d", ac.value) or ac.label.upper() == "AAC"))


def _printed(block: Block) -> games.Printed:
    printed: dict[str, str] = defaultdict(str)
    for each in block.fields[:200]:
        printed[each.kind] = f"{printed[each.kind]} {each.value[:300]}".strip()
    if beside := classes.in_name(block.heading[-100:].rstrip(" :,;(")):
        printed.setdefault("class", str(beside[0]))
    return dict(printed)


def _take_fields_from_heading(block: Block) -> None:
    """The hit points of "Hill giant (HP 40): AC 4"."""

    def take(bracket: re.Match[str]) -> str:
        first, *fields = find_fields(re.sub(r"(?i)^([\d, ]+?) ?(hp|hit points)\b", r"\2 \1", bracket[1]))
        are_new = all(each.kind in _IN_A_HEADING and not block.find(each.kind) for each in fields)
        if first.value.strip() or not fields or not are_new:
            return bracket[0]
        for each in fields:
            block.add(each)
        return ""

    block.heading = re.sub(r" ?\(([^()]{4,80})\)", take, block.heading, count=3)


def _read(block: Block, game: OwnGame, is_in_ascending_list: bool) -> Draft:
    draft = Draft({"game": game})
    if is_in_ascending_list and game != "pathfinder":
        draft.armour = "ascending"
        draft.guess("list_ascends")
    name = block.take("name")
    heading = name.value if name else block.heading
    read_heading(heading, draft)
    _read_fields(block, draft, Field("heading", "", heading))
    if draft.combatant.get("count", 1) > 1:
        draft.combatant["name"] = singular(draft.combatant["name"])
    return draft


def _read_fields(block: Block, draft: Draft, *also_given: Field) -> None:
    given = [*also_given, *map(replace, block.fields)]
    reader = pathfinder if draft.is_pathfinder else old_school
    read_henchman(block, draft)
    reader.read(block, take_lines(block, draft), draft)
    read_abilities(block, draft)
    read_experience(block, draft)
    block.keep_the_rest(draft)
    audit(given, draft)
