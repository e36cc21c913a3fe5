"""Orders for creatures by name, such as "6 orcs"."""

import re
import unicodedata
from dataclasses import dataclass, field
from difflib import get_close_matches
from random import SystemRandom

from rules_core.encounter import limits, parse_dice
from rules_core.errors import InputError, Problem, shown
from rules_core.fight.dice import roll
from rules_core.formats.drafts import Draft, Remark
from rules_core.formats.library.creatures import BUILT_IN, Creature, several
from rules_core.formats.library.finding import search
from rules_core.formats.library.names import words_of
from rules_core.formats.nouns import NUMBER, number_of, singular

_LONGEST_ORDER = 300
_THE_USUAL_KIND = ("normal", "common")
"""A pack's "Crocodile, Normal" also answers to "crocodile"."""
_COUNTER = "(?:体|匹|人|頭)?"
_COUNT_FIRST = re.compile(rf"({NUMBER}|an?)(?: ?[x×] ?| |(?<=\d){_COUNTER}の?)(\D.*)", re.IGNORECASE)
_COUNT_ROLLED = re.compile(
    rf"((?:\d*d\d+|\d+ ?[-–] ?\d+)(?:[-+]\d+)?)(?: ?[x×] | |{_COUNTER}の?(?![ -~]))(\D.*)", re.I
)
_COUNT_LAST = re.compile(rf"(.*?\D) ?(?:(?<![a-z])[x×] ?)?\(?(\d{{1,4}})\)?{_COUNTER}", re.IGNORECASE)


@dataclass
class Question:
    """A part of an order that names no creature, or more than one."""

    text: str
    problem: Problem
    choices: list[tuple[Remark, Draft]] = field(default_factory=list)
    """What may be meant, each with the words that offer it."""
    usual: Draft | None = None
    """What is taken, with a remark, where nobody can be asked."""


def is_an_order(text: str) -> bool:
    """Whether the text is short and plain enough to be names from the library."""
    return len(text) <= _LONGEST_ORDER and all(len(part.split()) <= 5 for part in _parts(text))


def _parts(text: str) -> list[str]:
    parts = re.split(r"[,;&\n、]|(?<!\d)\+|\band\b|と(?=[\dァ-ヺ])", unicodedata.normalize("NFKC", text))
    return [" ".join(part.split()).rstrip(".") for part in parts if part.strip()]


def read_parts(text: str, creatures: list[Creature]) -> list[Draft | Question]:
    """What each part of "6 orcs, 2d4 wolves and an ogre" or "オーク 6" asks for."""
    by_name: dict[str, list[Creature]] = {}
    for creature in creatures:
        for name in creature.names:
            words = words_of(name)
            for key in {"".join(words), "".join(word for word in words if word not in _THE_USUAL_KIND)}:
                by_name.setdefault(key, []).append(creature)
    # A name may have a comma of its own, as "Rat, Giant" has.
    is_one_name = any("".join(words_of(name)) in by_name for _, name in _readings(text.strip()))
    return [_ordered(part, by_name, creatures) for part in ([text.strip()] if is_one_name else _parts(text))]


def _readings(part: str) -> list[tuple[int | str, str]]:
    """The counts, or dice, and names that an order could mean. The number may be part of the name."""
    part = unicodedata.normalize("NFKC", part)
    readings: list[tuple[int | str, str]] = [(1, part)]
    if found := _COUNT_ROLLED.fullmatch(part):
        readings.append((found[1], found[2]))
    elif found := _COUNT_FIRST.fullmatch(part):
        readings.append((number_of(found[1]), found[2]))
    elif found := _COUNT_LAST.fullmatch(part):
        readings.append((int(found[2]), found[1]))
    return readings


def _ordered(part: str, by_name: dict[str, list[Creature]], creatures: list[Creature]) -> Draft | Question:
    readings = _readings(part)
    exact = [(count, by_name[key]) for count, name in readings if (key := "".join(words_of(name))) in by_name]
    count, name = readings[-1]
    if exact:
        count, (first, *others) = exact[0]
        rival = next((c for c in others if c.collection in BUILT_IN and c.game == first.game), None)
        if first.collection == "own" and rival:
            return _which(part, count, first, rival)
        return _fresh(first, count)
    if not (words_of(name) and (similar := _similar(name, creatures))):
        return _unknown(part, count, name.strip(), creatures)
    draft = _fresh(similar[0], count)
    draft.guess("library_match", text=shown(name), name=similar[0].combatant["name"])
    return draft


def _similar(name: str, creatures: list[Creature]) -> list[Creature]:
    """Those with words that begin as this name's do: "orks" is no part of "clockwork"."""
    starts = [f" {word}" for word in words_of(name) if word.isascii()]
    return [each for each in search(name, creatures) if all(start in f" {each.searched}" for start in starts)]


def _fresh(creature: Creature, count: int | str) -> Draft:
    draft = Draft(armour=creature.armour, remarks=list(creature.remarks))
    if isinstance(count, str):
        dice = parse_dice(count)
        # The page restores Python from a memory image, in which the global generator would repeat itself.
        count = max(1, dice.total(roll(SystemRandom().random, dice)))
        draft.remarks.append(Remark("import.rolled.count", {"dice": str(dice), "number": count}))
    draft.combatant = several(creature.combatant, count)
    return draft


def _which(part: str, count: int | str, own: Creature, rival: Creature) -> Question:
    """A creature that was pasted once must not stand in for the library's without a word."""
    name, usual = own.combatant["name"], _fresh(own, count)
    usual.guess("own", name=name)
    choices = [(Remark("import.choice.own"), usual), (Remark("import.choice.built_in"), _fresh(rival, count))]
    return Question(part, InputError("import.error.which", name=name).problems[0], choices, usual)


def _unknown(part: str, count: int | str, name: str, creatures: list[Creature]) -> Question:
    known = {each.casefold(): (each, creature) for creature in creatures[::-1] for each in creature.names}
    words = set(words_of(name))
    kin = [(each, c) for c in creatures for each in c.names if set() < set(words_of(each)) < words]
    if kin:
        nearest, creature = max(kin, key=lambda pair: len(words_of(pair[0])))
        draft, error = _fresh(creature, count), "import.error.like"
        draft.combatant["name"] = singular(name[0].upper() + name[1:])[: limits.NAME_LENGTH]
    elif close := get_close_matches(name.casefold(), known, n=1, cutoff=0.7):
        nearest, creature = known[close[0]]
        draft, error = _fresh(creature, count), "import.error.misspelt"
    else:
        return Question(part, InputError("import.error.not_in_library", text=shown(name)).problems[0])
    offer = Remark("import.choice.like" if kin else "import.choice.nearest", {"name": nearest})
    return Question(part, InputError(error, text=shown(name), nearest=nearest).problems[0], [(offer, draft)])
