"""Finding a character's class and level. The encounter reader works out what they give."""

import re
from typing import NamedTuple

from rules_core.encounter import classes
from rules_core.encounter.classes import RACES, Classes, ClassLevel
from rules_core.encounter.known.names import key_for, name_for
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.blocks import Block

LEVEL_AND_CLASS = r"\d{1,2}(?:st|nd|rd|th)[ -]level [^\W\d][\w /-]{2,30}"
_NAME = re.compile(rf"(?<![a-z'-])(?:{classes.name_pattern()})(?![a-z'])", re.IGNORECASE)
_ANCESTRY = re.compile(r"(?<![a-z-])(?:(?:fe)?male|human|gnome|half[- ]?(?:elf|orc)|elven|dwarven)\b", re.I)
_USUAL_INITIALS = "fcmt"
"""With no label, any other letter and number is likelier a place on a map."""
_IN_BRACKETS = re.compile(r"\(([^()]{2,40})\)")
_AFTER_THE_NAME = re.compile(r"(?:[,:、]| -) ?([^()]{2,50})$")
"""The "fighter 7" of "Ulf, fighter 7"."""
_LEVELS = re.compile(r"(?:\d{1,2}(?:st|nd|rd|th)?[ /,]*)+(?:\(.*)?")
_LONGEST_ABBREVIATION = 3


class Character(NamedTuple):
    classes: Classes
    names: tuple[str, ...]
    """Each class as the text calls it: a wizard is not renamed a magic-user."""
    traits: tuple[str, ...]

    def __str__(self) -> str:
        return "/".join(f"{name} {each.level}" for name, each in zip(self.names, self.classes, strict=True))


def character_in(text: str, levels: str = "") -> Character | None:
    """Read `Fighter 7`, `F4/MU3`, `5th-level elf cleric`, or `Fighter/Thief` with the `levels` `4/5`."""
    ancestry = [word.lower().removesuffix("n") for word in _ANCESTRY.findall(text)]
    plain = re.sub(r"(?<=\d)th\b", "", _ANCESTRY.sub("", text))
    named = [(key_for("class", word) or "", word.lower()) for word in _NAME.findall(plain)]
    races = [key for key, _ in named if key in RACES]
    races += [race for word, race in (("elve", "elf"), ("dwarve", "dwarf")) if word in ancestry]
    # Beside another class, "elf" is only a race.
    named = [pair for pair in named if pair[0] not in RACES] or named
    numbered = text if re.search(r"\d", text) else levels if _LEVELS.fullmatch(levels) else ""
    numbers = [int(number) for number in re.findall(r"\d{1,2}", numbered)]
    numbers = numbers * len(named) if len(numbers) == 1 else numbers
    if not named or len(named) != len(numbers):
        return None
    return Character(
        tuple(ClassLevel(key, level) for (key, _), level in zip(named, numbers, strict=True)),
        tuple(word if len(word) > _LONGEST_ABBREVIATION else name_for("class", key) for key, word in named),
        ("person", *races),
    )


def _unlabelled(text: str, any_initial: bool = False) -> Character | None:
    """Only if the text is nothing but a class and its level."""
    initials = [word.lower() for word in _NAME.findall(text) if len(word) == 1]
    rest = re.sub(r"(?i)\d+(?:st|nd|rd|th)?|\b(?:level|lvl?)\b|レベル", " ", _ANCESTRY.sub("", text))
    is_all_class = not re.search(r"[\w(]", _NAME.sub("", rest))
    return (
        character_in(text)
        if is_all_class and (any_initial or set(initials) <= set(_USUAL_INITIALS))
        else None
    )


def in_name(name: str) -> tuple[Character, str] | None:
    """The class that a module puts beside a name, and the name that is left."""
    if (after := _AFTER_THE_NAME.search(name)) and (found := _unlabelled(after[1])):
        return found, name[: after.start()]
    spelt_out = re.findall(rf"\b{LEVEL_AND_CLASS}", name, re.IGNORECASE)
    found = next(
        filter(None, [*map(_unlabelled, _IN_BRACKETS.findall(name)), *map(character_in, spelt_out)]), None
    )
    return (found, name) if found else None


def _take_character(block: Block, draft: Draft) -> Character | None:
    creature, named, level = draft.combatant, block.find("class"), block.find("level")
    if named:
        usual_level = str(creature.get("level", "" if "hd" in creature else 1))
        found = character_in(named.value[:100], level.value[:20] if level else usual_level)
        if found and _unlabelled(f"{named.value[:100]} {'' if re.search(r'[0-9]', named.value) else 1}"):
            draft.used(named.value)
            block.take("class")
        return found
    if beside := in_name(creature.get("name", "")):
        draft.used(creature["name"])
        found, creature["name"] = beside
        if creature.get("count", 1) == 1:
            # "Ulf (F7)" is Ulf. In "6 guards (F1)" the bracket tells them from their leader.
            bare = _IN_BRACKETS.sub(lambda each: "" if _unlabelled(each[1]) else each[0], creature["name"])
            creature["name"] = " ".join(bare.split()) or creature["name"]
        return found
    title = re.split(r"(?i) the |, ", creature.get("name", ""))[-1]
    if level and len(title) > _LONGEST_ABBREVIATION and (found := _unlabelled(f"{title} {level.value[:20]}")):
        return found
    # It may also stand among the numbers, with no label.
    prose = [each for each in block.fields if each.kind == "prose"]
    for text in [*draft.unread, *(each.value for each in prose)]:
        if len(text) < 40 and (found := _unlabelled(text, any_initial="hd" not in creature)):
            draft.unread = [each for each in draft.unread if each != text]
            for each in prose:
                each.kind = "class" if each.value == text else each.kind
            return found
    return None


def _write(character: Character, block: Block, draft: Draft) -> None:
    creature = draft.combatant
    if len(character.classes) == 1:
        creature["class"] = character.names[0]
        creature.setdefault("level", character.classes[0].level)
    else:
        creature["class"] = str(character)
    if (level := block.find("level")) and re.fullmatch(r"[\d /,]+", level.value):
        draft.used(level.value)
        block.take("level")
    draft.add("traits", character.traits if "hd" not in creature else character.traits[1:])


def classes_of(draft: Draft) -> Classes:
    """Those that have been written on it."""
    return classes.classes_in(draft.combatant.get("class", ""), str(draft.combatant.get("level", "")))


def read_old_school(block: Block, draft: Draft, has_attack_rate: bool) -> None:
    creature, character = draft.combatant, _take_character(block, draft)
    if not character:
        _read_bare_level(block, draft)
        return
    _write(character, block, draft)
    if not {"thac0", "attack_bonus"} & set(creature):
        thac0 = classes.thac0_by_class(character.classes, draft.game)
        draft.guess("class_thac0", classes=str(character), thac0=thac0)
    if "saves" not in creature:
        draft.guess("class_saves", classes=str(character))
    if (extra := classes.extra_attacks(character.classes, draft.game)) and "multi_attack" not in creature:
        if has_attack_rate:
            creature["multi_attack"] = "0"
        else:
            draft.guess("class_attacks", classes=str(character), extra=str(extra))
    if not {"hp", "hd"} & set(creature):
        level = classes.level_of(character.classes, draft.game)
        creature["hd"] = str(level or "1/2")
        draft.guess("level", level=level)


def _read_bare_level(block: Block, draft: Draft) -> None:
    """With no class, a level stands for hit dice. Level 0 is an ordinary person."""
    creature, stated = draft.combatant, block.find("level")
    found = re.match(r"\d{1,2}\b", stated.value) if stated else None
    if not found or "hd" in creature:
        return
    if int(found[0]) == 0:
        _write(Character((ClassLevel("normal_man", 0),), ("normal man",), ("person",)), block, draft)
        creature |= {} if "hp" in creature else {"hd": "1/2"}
    elif not block.find("class"):
        creature["hd"] = found[0]
        draft.guess("level", level=found[0])


def read_pathfinder(block: Block, draft: Draft) -> None:
    creature = draft.combatant
    lacks_saves = not block.find("fort") and "saves" not in creature
    if not (character := _take_character(block, draft)):
        return
    _write(character, block, draft)
    if lacks_saves:
        draft.guess("base_saves", classes=str(character))
    if "bab" not in creature:
        draft.guess("bab", bab=base_attack(draft))


def base_attack(draft: Draft) -> int | None:
    """Pathfinder's base attack bonus, as printed or by class."""
    bab, own = draft.combatant.get("bab"), classes_of(draft)
    return bab if isinstance(bab, int) else classes.base_attack(own) if own else None
