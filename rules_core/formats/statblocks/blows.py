"""A damage field, such as `1-4/1-4/1-8` or `1d4 claw, 1d8 bite`, and which attack each of its blows is."""

import re

from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import singular
from rules_core.formats.statblocks import weapons
from rules_core.formats.statblocks.damage import A_ROLL, DICE, RIDER
from rules_core.formats.statblocks.phrases import Phrase
from rules_core.formats.statblocks.text import split_outside

_REPEATED = re.compile(r" ?\([x×] ?(\d{1,2})\)| ?[x×] ?(\d{1,2})\b(?![d-])|^(\d{1,2}) ?[x×] ?(?=\d*d\d|\d+-)")
_OPEN_SAVE = re.compile(r"\bsav\w+ (?:vs|versus|against)\b(?:(?! or )[^,/])*$", re.IGNORECASE)


def _alternatives(damage: str) -> list[str]:
    """The "or" of "save vs poison or die" and of "1d6 or by weapon" starts none."""
    found: list[str] = []
    for part in split_outside(damage, r"\bor\b(?! (?:by|as|per) weapon| (?:die|be|take)\b)"):
        if found and _OPEN_SAVE.search(found[-1]):
            found[-1] += f" or {part}"
        else:
            found.append(part)
    return found


def _blows(text: str, names: tuple[str, ...] = ()) -> list[str]:
    """The parts of a damage field. A rider after a comma stays with its dice."""
    blows: list[str] = []
    for between_slashes in split_outside(text, r"/(?!r)"):
        for index, part in enumerate(split_outside(between_slashes, r"[,;&]|\band\b")):
            is_a_blow = (
                DICE.search(part)
                or weapons.could_strike(part)
                or any(name in part.lower() for name in ("special", *names))
            )
            is_a_save = part.lower().startswith("sav") and not set(names) & set(_words(part))
            if index and (not is_a_blow or is_a_save or part.startswith("+")):
                blows[-1] += f", {part}"
            else:
                blows.append(part)
    return blows


def from_damage_alone(damage: str, counts: list[int], draft: Draft) -> list[list[Phrase]]:
    routines = []
    for index, text in enumerate(_alternatives(damage)):
        expected = counts[index] if index < len(counts) else None
        routine = [_unnamed_phrase(blow, expected) for blow in _blows(text)]
        given = sum(phrase.count or 1 for phrase in routine)
        if expected and expected != given and routine:
            if given == 1:
                routine[0].count = expected
                draft.guess("same_damage", count=expected, text=text)
            else:
                draft.guess("attack_count", count=expected, text=text)
                draft.keep("", text)
                routine = routine[:expected]
        routines.append(routine)
    return [routine for routine in routines if routine]


def _unnamed_phrase(blow: str, expected: int | None) -> Phrase:
    """`1-4 (x2)`, `2-8 (bite)`, `claw 1d4` or `by weapon`."""
    phrase = Phrase(blow)
    repeat = _REPEATED.search(blow)
    # "1d6×10" multiplies the damage, unless there are that many attacks.
    if repeat and (times := int(repeat[repeat.lastindex or 0])) <= (expected or 9):
        phrase.count, blow = times, blow[: repeat.start()] + blow[repeat.end() :]
    dice = DICE.search(blow) if not re.match(r"(?:by|as|per) weapon", blow, re.IGNORECASE) else None
    # A lone number after words is a weapon's plus or part of an effect, unless it is a limb's flat damage.
    if dice and dice[0].isdigit() and dice.start():
        dice = (
            re.compile(A_ROLL).search(blow, dice.end())
            or (weapons.is_natural(blow[: dice.start()]) and dice)
            or None
        )
        dice = dice and DICE.match(blow, dice.start())
    if not dice:
        named = re.fullmatch(
            r"(?:(?:by|as|per) weapon(?: type)? ?\(([^()]*)\)|([^()]*))", blow, re.IGNORECASE
        )
        name = (named[1] or named[2] or "") if named else ""
        if weapons.is_manufactured(name) and "weapon" not in name.lower():
            phrase.name = name
        else:
            phrase.name = "weapon" if "weapon" in blow.lower() else ""
            phrase.damage = re.sub(r"^(?:nil|none)\W+", "", blow, flags=re.IGNORECASE)
        return phrase
    before, after = blow[: dice.start()].strip(" (:"), blow[dice.end() :]
    after = after.replace(")", "", 1) if "(" in blow[: dice.start()] else after
    named = re.match(r" ?\(([^()]*)\)| ((?!or\b|plus\b)[a-z ]+)$", after, re.IGNORECASE)
    name = (named[1] or named[2] or "") if named else ""
    if named and not before and weapons.could_strike(name):
        before, after = name, after[named.end() :]
    phrase.name, phrase.damage = before, dice[0] + re.sub(r"^ ?\(([^()]*)\)", r", \1", after)
    return phrase


def share_out(damage: str, routines: list[list[Phrase]], draft: Draft) -> None:
    """Give each named attack its part of the damage field: the part that names it, or else the next."""
    for phrase in (phrase for routine in routines for phrase in routine if phrase.damage):
        # The bracket of "2 claws (when flying)" is a remark, since the damage field has their dice.
        is_named = re.search(A_ROLL, damage) and set(_words(phrase.name)) & set(_words(damage))
        if is_named and not (re.search(r"\d", phrase.damage) or RIDER.match(phrase.damage)):
            draft.keep_unplayed("", phrase.text)
            phrase.damage = ""
    waiting = [phrase for routine in routines for phrase in routine if not phrase.damage]
    names = tuple(word for phrase in waiting for word in _words(phrase.name))
    blows = [blow for part in _alternatives(damage) for blow in _blows(part, names)]
    has_names = any(weapons.could_strike(re.sub("(?i)weapon", "", blow)) for blow in blows)
    unmatched = _match_by_name([phrase for phrase in waiting if not phrase.follows], blows)
    _match_riders(routines, blows, draft)
    is_one_each = len(blows) == sum(phrase.count or 1 for phrase in unmatched)
    for phrase in unmatched:
        own = [blows.pop(0) for _ in range((phrase.count or 1) if is_one_each else min(1, len(blows)))]
        if own:
            phrase.damage = own[0]
            if has_names and phrase.name != "weapon":
                draft.guess("shared_damage", name=phrase.name, text=own[0])
        elif (
            len(waiting) > 1 and (dice := DICE.match(waiting[0].damage)) and weapons.could_strike(phrase.name)
        ):
            phrase.damage = dice[0] if weapons.is_manufactured(phrase.name) else waiting[0].damage
            draft.guess("shared_damage", name=phrase.name, text=phrase.damage)
        if len(set(own)) > 1:
            routine = next(routine for routine in routines if any(each is phrase for each in routine))
            at = routine.index(phrase)
            routine[at : at + 1] = [Phrase(phrase.text, singular(phrase.name), damage=blow) for blow in own]
    draft.keep_unread("", ", ".join(blows))


def _words(name: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[^\W\d]{3,}", name.lower()) if word not in ("the", "per")]


def _match_by_name(phrases: list[Phrase], blows: list[str]) -> list[Phrase]:
    """Take from `blows` those that name one of the attacks. Returns the attacks that are left."""
    named: dict[str, str] = {}
    unmatched = []
    for phrase in phrases:
        words = _words(phrase.name)
        shared = [set(words) & set(_words(re.sub("(?i)or by weapon.*", "", blow))) for blow in blows]
        # The noun counts for more than the words before it.
        scores = [len(each) + (words[-1] in each) if words else 0 for each in shared]
        if any(scores):
            blow = blows.pop(scores.index(max(scores)))
            phrase.damage = (
                blow if "weapon" in words and "by weapon" in blow.lower() else _without(words, blow)
            )
        else:
            phrase.damage = named.get(singular(phrase.name), "")
        named[singular(phrase.name)] = phrase.damage
        needs_no_dice = weapons.is_manufactured(phrase.name) or weapons.NO_ROLL.search(phrase.name)
        if not phrase.damage and not (any(scores) and needs_no_dice):
            unmatched.append(phrase)
    return unmatched


def _match_riders(routines: list[list[Phrase]], blows: list[str], draft: Draft) -> None:
    """In `2 claws + hug` the hug is an attack if the damage field gives it dice. Otherwise it is a rider."""
    for routine in routines:
        for phrase in [each for each in routine if each.follows]:
            own = [
                blow
                for blow in blows
                if set(_words(phrase.name)) & set(_words(blow)) and "special" not in blow
            ]
            if own and DICE.match(own[0]) and "+" not in own[0].partition(" ")[2]:
                blows.remove(own[0])
                phrase.damage, phrase.follows = _without(_words(phrase.name), own[0]), False
                draft.guess("own_attack", name=phrase.name)


def _without(words: list[str], blow: str) -> str:
    def kept(word: re.Match[str]) -> str:
        return "" if singular(word[1].lower()) in words else word[0]

    blow = re.sub(r"\b(?:per )?([^\W\d]{3,})\b", kept, blow)
    return " ".join(re.sub(r"\( *\)|^by *$|\bof *$", "", blow).split())
