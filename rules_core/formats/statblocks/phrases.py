"""The grammar that all attack lines share: `2 claws +5 (1d4), bite +5 (1d6) or club +7 (1d8)`."""

import re
from dataclasses import dataclass

from rules_core.encounter import limits
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import NUMBER, number_of, singular
from rules_core.formats.statblocks.damage import DICE
from rules_core.formats.statblocks.text import masked, split_outside

# Web pages lose the space after "or", and now and then a comma.
_OR = r"\bor\b|(?<=\) )or(?!c)|または"
_AND = r"[,;&]|\band\b|および|\bplus\b|(?<=\))(?:/| \+ | (?=\d+ [a-z×]))"
_COUNT = re.compile(rf"({NUMBER})(?: ?[x×](?![a-z]) ?| |$)", re.IGNORECASE)
_COUNT_AFTER = re.compile(r" ?\([x×](\d{1,2})\)| [x×] ?(\d{1,2})\b")
_ROLLED_COUNT = re.compile(r"(?:\d*d\d+(?:[-+]\d+)?|\d+-\d+)(?: ?[x×])? (?=[a-z])")
_BONUSES = re.compile(
    r"(?:^|(?<=[\s=)])|(?<=[a-z]{2})(?=\+))=?(?P<list>[-+] ?\d{1,3}(?:/[-+]? ?\d{1,3})*)"
    r"(?P<mode>(?: (?:melee|ranged|incorporeal|touch|attack|to hit))*)$",
    re.IGNORECASE,
)


@dataclass
class Phrase:
    """One attack as printed."""

    text: str
    name: str = ""
    count: int | None = None
    bonuses: tuple[int, ...] = ()
    is_touch: bool = False
    damage: str = ""

    def attack(self) -> Json:
        """Its name and count, as an encounter file has them."""
        count = self.count or 1
        return {"name": singular(self.name), "count": count} if count > 1 else {"name": self.name}


def read_routines(line: str, draft: Draft) -> list[list[Phrase]]:
    """The alternatives of an attack line, each a list of the attacks made together."""
    line = re.sub(r"[\[\]]", "", line.rstrip("."))
    routines: list[list[Phrase]] = []
    for alternative in split_outside(line, _OR):
        routine = [_read_phrase(text, draft) for text in split_outside(alternative, _AND)]
        if routines and routine and _shares_damage(routines[-1][-1], routine[0]):
            either, other = routines[-1][-1], routine[0]
            either.name, either.damage = f"{either.name} or {other.name}", other.damage
            routines[-1] += routine[1:]
        elif routine:
            routines.append(routine)
    return routines


def _shares_damage(either: Phrase, other: Phrase) -> bool:
    """ "1 talon or beak (1d6)" is one attack under two names."""
    is_bare = not (either.damage or either.bonuses or other.bonuses)
    return is_bare and bool(either.name and other.damage) and other.count is None


def _read_phrase(text: str, draft: Draft) -> Phrase:
    phrase, head = Phrase(text), text
    if found := _COUNT.match(head):
        phrase.count, head = number_of(found[1]), head[found.end() :]
    elif (found := _ROLLED_COUNT.match(head)) and "(" in head:
        draft.guess("rolled_count", text=text)
        draft.keep("", text)
        head = head[found.end() :]
    if phrase.count is None and (found := _COUNT_AFTER.search(head)) and not DICE.match(head):
        phrase.count, head = int(found[1] or found[2]), head[: found.start()] + head[found.end() :]
    head, phrase.damage = _take_damage(head, draft)
    if found := _BONUSES.search(head):
        phrase.bonuses = tuple(int(bonus) for bonus in found["list"].replace(" ", "").split("/"))
        head = head[: found.start()].strip(" =") or found["mode"]
    phrase.is_touch = "touch" in (found["mode"] if found else "").lower()
    phrase.name = head.strip(" :")
    return phrase


def _take_damage(text: str, draft: Draft) -> tuple[str, str]:
    """What comes before the damage, and the damage: in the last brackets, or else from the first dice on."""
    outside = masked(text)
    brackets = [found.span() for found in re.finditer(r"\(_*\)", outside)]
    with_dice = [(start, end) for start, end in brackets if DICE.match(text, start + 1)]
    bare = re.search(r"(?<![\w+-])(?:\d*d\d|\d+ ?- ?\d)|(?<=\()\d", outside, re.IGNORECASE)
    if bare and not with_dice:
        return text[: bare.start()].strip(" (").removesuffix(" for"), text[bare.start() :]
    if not brackets:
        return text, ""
    start, end = with_dice[0] if with_dice else brackets[-1]
    draft.keep_unread(text[:start].strip(), text[end:])
    return text[:start].strip(), text[start + 1 : end - 1]


def arm(draft: Draft, routines: list[list[Json]]) -> None:
    """The first routine is what the creature normally fights with; the others are its alternatives."""
    first, *others = [routine for routine in routines if routine] or [[]]
    for attack in (attack for routine in routines for attack in routine if not attack["name"]):
        del attack["name"]
    draft.combatant["attacks"] = first
    if others:
        draft.combatant["alternatives"] = [
            {"name": _name_of(routine), "attacks": routine} for routine in others
        ]


def _name_of(routine: list[Json]) -> str:
    names = dict.fromkeys(str(attack.get("name") or attack.get("damage", "")) for attack in routine)
    return ", ".join(names)[: limits.NAME_LENGTH]
