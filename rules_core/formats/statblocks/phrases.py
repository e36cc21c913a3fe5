"""The grammar that all attack lines share: `2 claws +5 (1d4), bite +5 (1d6) or club +7 (1d8)`."""

import re
from dataclasses import dataclass

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import NUMBER, number_of, singular
from rules_core.formats.statblocks import weapons
from rules_core.formats.statblocks.damage import A_ROLL, DICE, RIDER
from rules_core.formats.statblocks.text import masked, split_outside

# Web pages lose the space after "or", and now and then a comma. A sheet's weapons had a line each.
_OR = r"\bor\b(?! 20\b)|(?<=\) )or(?!c)|または|(?<=\)) (?=(?-i:[A-Z])[a-z' -]{2,30}:? [-+]\d)"
_AND = (
    r"[,;&]|\band\b|および|\bplus\b|(?<=\))(?:/(?![x×]\d|1\d-20)| \+ | (?=\d+ [a-z×]))"
    rf"|(?<=[\w)]) ?[/+] ?(?=(?:\d ?[x×]? ?)?(?!x\d)[a-z][a-z -]{{2,30}}(?:[-+]\d+ )?\(?{A_ROLL})"
)
_COUNT = re.compile(rf"({NUMBER})(?: ?× ?| ?x(?![aeiouy]) ?| |$)", re.IGNORECASE)
_FLAT = re.compile(r"(?<=[a-z]) (\d{1,2})(?: points?| pts?| hp| dmg| damage)?(?=$| \+| plus )", re.IGNORECASE)
_CRITICAL = re.compile(
    r"[/(]?(?:crit(?:ical)?:? )?((?:1\d ?- ?20|20(?=/))(?:[/, ]*[x×]\d)?|[x×]\d)\)?", re.IGNORECASE
)
_SORT_OF_WEAPON = re.compile(
    r"(?:heavy|light|short|long|bastard|comp|two-handed|throwing|hand|great)", re.IGNORECASE
)
_COUNT_AFTER = re.compile(r" ?\([x×](\d{1,2})\)|(?: x|(?: |(?<=[a-z]))×) ?(\d{1,2})\b(?!-)")
_ROLLED_COUNT = re.compile(r"(?:\d*d\d+(?:[-+]\d+)?|(\d+)(?:-| to )\d+)(?: ?[x×])?(?: (?=[a-z])|$)")
_BONUSES = re.compile(
    r"(?:^|(?<=[\s=)])|(?<=[a-z]{2})(?=\+)|(?<=[^ -~])(?=[-+]))=?(?P<list>[-+] ?\d{1,3}(?:/[-+]? ?\d{1,3})*)"
    r"(?P<mode>(?: (?:melee|ranged|incorporeal|touch|attack|to hit|hit|missile(?: fire)?))*)[ ,:-]*$",
    re.IGNORECASE,
)


@dataclass
class Phrase:
    """One attack as printed."""

    text: str
    name: str = ""
    count: int | None = None
    bonuses: tuple[int, ...] = ()
    mode: str = ""
    """What follows the bonus, such as `melee touch`."""
    damage: str = ""
    to_hit: tuple[int, ...] = ()
    """From a field of its own, where `bonuses` may be a magic weapon's plus."""
    speed: str = ""
    follows: bool = False
    """It came after a plus sign, and may be only what the attack before it does."""

    def attack(self) -> Json:
        """Its name and count, as an encounter file has them."""
        count = self.count or 1
        return {"name": singular(self.name), "count": count} if count > 1 else {"name": self.name}


def read_routines(line: str, draft: Draft) -> list[list[Phrase]]:
    """The alternatives of an attack line, each a list of the attacks made together."""
    line = re.sub(r"[\[\]]", "", line.rstrip("."))
    routines: list[list[Phrase]] = []
    for alternative in split_outside(line, _OR):
        routine = _read_routine(alternative, draft)
        if routines and routine and _shares_damage(routines[-1][-1], routine[0]):
            either, other = routines[-1][-1], routine[0]
            either.name, either.damage = f"{either.name} or {other.name}", other.damage
            routines[-1] += routine[1:]
        elif routines and len(routine) > 1 and weapons.NO_ROLL.search(routine[0].name):
            # In "2 claws, 1 bite or breath, 1 tail" the breath takes the place of the bite alone.
            routines[-1] += routine[1:]
            routines.append(routine[:1])
        elif routine:
            routines.append(routine)
    return routines


def _read_routine(text: str, draft: Draft) -> list[Phrase]:
    """Commas and "plus" part attacks, and also the pieces of one: `Flail, heavy +8, 1d10, x2 plus trip`."""
    routine: list[Phrase] = []
    for part in split_outside(text, _AND):
        last = routine[-1] if routine else Phrase("")
        if last.damage and (critical := _CRITICAL.fullmatch(part)):
            last.damage += f"/{critical[1]}"
        elif last.damage and _is_a_rider(part):
            last.damage += f" plus {part}"
        elif last.name and not last.damage and re.match(rf"(?:dmg |damage )?{A_ROLL}", part, re.IGNORECASE):
            last.damage = re.sub(r"(?i)^(?:dmg|damage) ", "", part)
        else:
            routine.append(_read_phrase(part, draft))
            if _is_one_name(last, routine[-1]):
                rest = routine.pop()
                rest.name, rest.count = f"{last.name}, {rest.name}" if rest.name else last.name, last.count
                rest.text, routine[-1] = f"{last.text}, {rest.text}", rest
    return routine


def _is_a_rider(part: str) -> bool:
    dice = DICE.match(part)
    words = part[dice.end() :].strip() if dice and not dice[0].isdigit() else part
    is_an_attack = re.search(rf"{A_ROLL}|[-+]\d", words) or weapons.could_strike(words)
    return not is_an_attack and bool(RIDER.match(words) or (dice and not dice[0].isdigit()))


def _is_one_name(first: Phrase, second: Phrase) -> bool:
    """Character builders list weapons as an index does: "Crossbow, light"."""
    is_another = weapons.could_strike(re.sub("(?i)masterwork|mwk", "", second.name))
    if not first.name or first.damage or first.bonuses or second.count or is_another:
        return False
    return bool(
        second.bonuses or (weapons.is_manufactured(first.name) and _SORT_OF_WEAPON.match(second.name))
    )


def _shares_damage(either: Phrase, other: Phrase) -> bool:
    """ "1 talon or beak (1d6)" is one attack under two names."""
    is_bare = not (either.damage or either.bonuses or other.bonuses)
    is_one_roll = other.count is None and not weapons.NO_ROLL.search(other.name)
    return is_bare and is_one_roll and bool(either.name and other.damage)


def _read_phrase(text: str, draft: Draft) -> Phrase:
    phrase, head = Phrase(text), text
    if re.match(r"\+[a-z]", head):
        phrase.follows, head = True, head[1:]
    if (found := _ROLLED_COUNT.match(head)) and ("(" in head or found[1]):
        phrase.count, head = number_of(found[1] or "1") or 1, head[found.end() :]
        draft.guess("rolled_count", text=text, number=phrase.count)
        draft.keep("", text)
    elif (found := _COUNT.match(head)) and not _is_part_of_the_name(found):
        phrase.count, head = number_of(found[1]), head[found.end() :]
    if phrase.count is None and (found := _count_after(head)):
        phrase.count, head = int(found[1] or found[2]), head[: found.start()] + head[found.end() :]
    # Hero Lab says the count again after the bonus.
    head = re.sub(rf"(?<=\d) [x×]{phrase.count}(?= \()", "", head)
    head = re.sub(r" ?\((\+[1-5])\)$", r" \1", head)
    # A bonus may share the damage's brackets, or have its own.
    head = re.sub(r"\(([-+]\d+(?:/[-+]\d+)*)(?: to hit)?(?:[,;/] ?|\) ?\(|\) ?(?=\d))", r" \1 (", head)
    head, phrase.damage = _take_damage(
        " ".join(head.split()) + ")" * (head.count("(") == head.count(")") + 1), draft
    )
    if found := _BONUSES.search(head):
        phrase.bonuses = tuple(int(bonus) for bonus in found["list"].replace(" ", "").split("/"))
        head = head[: found.start()].strip(" =") or found["mode"]
    phrase.mode = found["mode"].lower() if found else ""
    phrase.name = head.strip(" :")
    return phrase


def _is_part_of_the_name(count: re.Match[str]) -> bool:
    """A "seven sorrows blade" and a "two handed sword" are one weapon each, and "two swords" are two."""
    name = re.split(r" ?[(+]| -?\d", count.string[count.end() :])[0]
    is_a_word = count[1].isalpha() and count[0].endswith(" ") and number_of(count[1]) > 1
    return is_a_word and singular(name) == name and (" " in name or weapons.is_manufactured(name))


def _count_after(text: str) -> re.Match[str] | None:
    """`claw ×2` and `claw (1d4) x2` are two attacks. After a bonus or inside the damage, ×2 is a critical."""
    found = _COUNT_AFTER.search(text)
    if not found or DICE.match(text) or masked(text)[found.start()] == "_":
        return None
    return None if re.search(rf"[-+]\d.*{A_ROLL}", text[: found.start()]) else found


def _take_damage(text: str, draft: Draft) -> tuple[str, str]:
    """What comes before the damage, and the damage: in the last brackets, or else from the first dice on."""
    outside = masked(text)
    brackets = [found.span() for found in re.finditer(r"\(_*\)", outside)]
    with_dice = [(start, end) for start, end in brackets if DICE.match(text, start + 1)]
    bare = re.search(r"(?<![\w+-])(?:\d*d\d|\d+ ?- ?\d)|(?<=\()\d", outside, re.IGNORECASE)
    if bare and not with_dice:
        return text[: bare.start()].strip(" (").removesuffix(" for").removesuffix(" dmg"), text[
            bare.start() :
        ]
    if not brackets:
        flat = _FLAT.search(text)
        return (text[: flat.start()].removesuffix(" for"), text[flat.start(1) :]) if flat else (text, "")
    start, end = with_dice[0] if with_dice else brackets[-1]
    damage, after = text[start + 1 : end - 1], text[end:].strip()
    if critical := _CRITICAL.match(after):
        damage, after = f"{damage}/{critical[1]}", after[critical.end() :].strip()
    if _is_a_rider(rider := after.strip("+ ()")):
        damage += f" plus {rider}"
    else:
        draft.keep_unread(text[:start].strip(), after)
    return text[:start].strip(), damage
