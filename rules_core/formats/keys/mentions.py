"""Who a room's prose says is there, and how many: "behind the altar lurk three hungry ghouls"."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass

from rules_core.formats.nouns import GROUP_WORDS, NUMBER_WORDS, singular
from rules_core.formats.statblocks import weapons


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_COUNTS = NUMBER_WORDS | GROUP_WORDS | {"single": 1, "lone": 1}
_ARTICLES = _words("a an the their his her its these those this some several another")
_PLACES = _words("in on at behind under beneath above over near around beside inside into from through atop")
_JOINTS = _PLACES | _words(
    "and or but with by of to for as is are was were be been has have had will can may who that which here "
    "there they he she it them each all both also now then if when while not named called armed plus up out "
    "live lives lurk lurks wait waits hide hides sit sits stand stands sleep sleeps lie lies dwell dwells "
    "attack attacks rise rises contains holds houses rest rests led still just within about"
)
_NUMBERED = _words("room area level page no #")
_FILLERS = _words("more other additional further")
_GROUPS = _words("group band pack gang patrol swarm nest family party squad total")
_ROLES = _words(
    "leader chief chieftain boss captain sergeant guard sentry shaman priest priestess acolyte cultist king "
    "queen mate wizard mage fighter cleric thief warrior archer champion bodyguard man woman lieutenant"
)
THINGS = _words(
    "door gate portcullis chest wall floor ceiling room chamber hall cave table altar pillar throne bed fire "
    "pool pit stair corridor web rope chain lock bar barrel crate coffin sarcophagus entrance corner "
    "treasure armour armor mail shield round turn foot gp sp cp dice party intruder creature monster"
)
_LIFELESS = re.compile(
    r"\b(?:dead|slain|stuffed|painted|carved|(?:corpse|bodie|body|bone|remain|statue|skull|head|hide|skin|"
    r"painting|carving|picture|image|mural|track)s? (?:of|shows?|depicts?))\b[^.]{0,25}$"
)
_COUNT_AFTER = r"\([x×]? ?\d{1,4}\)|\b[x×] ?\d{1,4}\b|×\d{1,4}|(?<=s): \d{1,4}(?= ?(?:[(;]|$))"
_TOKEN = re.compile(rf"{_COUNT_AFTER}|\d*d\d+(?:[-+]\d+)?|\d+-\d+(?![\w-])|[^\W_][\w'-]*|\n\n|[^\w\s]")
_IN_A_NAME = re.compile(r"(?!x ?\d)[^\W\d]|\d+(?:st|nd|rd|th|-[a-z])")
_NAME_JA = r"[ァ-ヺー・一-龥]{1,20}"
_JAPANESE = re.compile(rf"(\d{{1,4}})[体匹人頭]の({_NAME_JA})|({_NAME_JA})が? ?[×x]?(\d{{1,4}})[体匹人頭]")
_LONGEST_PHRASE = 5
_FURTHEST = 400


@dataclass(frozen=True)
class Mention:
    name: str
    count: int | str | None
    """A number, dice, or None where the text gives none."""
    start: int
    end: int
    after: str
    """The word before it."""
    has_number: bool = False
    """False for "an ogre", which is one too."""

    @property
    def heading(self) -> str:
        """As a stat block would put it."""
        if isinstance(self.count, str):
            return f"{self.count} {self.name}"
        return f"{self.name} ({self.count})" if self.count and self.count > 1 else self.name


def key_of(name: str) -> str:
    """The same for "Rats, Giant" and "giant rat"."""
    noun, _, kind = singular(name).casefold().partition(", ")
    return " ".join(re.findall(r"\w+", f"{kind} {noun}"))


def known_as(name: str, known: Container[str]) -> str | None:
    """The longest known name that ends this one: "hungry giant rats" are giant rats."""
    words = key_of(name).split()
    return next((key for at in range(len(words)) if (key := " ".join(words[at:])) in known), None)


def is_lifeless(mention: Mention, text: str) -> bool:
    return bool(_LIFELESS.search(text[max(0, mention.start - 50) : mention.end].lower()))


def mentions_in(text: str, known: Container[str]) -> Iterator[Mention]:
    for found in _JAPANESE.finditer(text):
        yield Mention(found[2] or found[3], int(found[1] or found[4]), *found.span(), "", True)
    tokens = list(_TOKEN.finditer(text))
    words = [token[0].lower() for token in tokens] + ["."] * 4
    at = 0
    while at < len(tokens):
        count, first = _count_at(words, at)
        last = _end_of_name(words, tokens, first, count, known)
        opens = first > at or at == 0 or words[at - 1] in _JOINTS or not words[at - 1][0].isalnum()
        if last == first or not (opens or tokens[at][0][0].isupper() or known_as(words[at], known)):
            at += 1
            continue
        if words[at - 1] in _NUMBERED and words[at].isdecimal():
            at += 1
            continue
        name = " ".join(token[0] for token in tokens[first:last])
        has_number = count is not None and words[first - 1] not in ("a", "an", "another")
        if _is_a_count_after(words[last]):
            count, has_number, last = int(words[last].strip("(x×: )")), True, last + 1
        yield Mention(name, count, tokens[at].start(), tokens[last - 1].end(), words[at - 1], has_number)
        at = last


def _is_a_count_after(word: str) -> bool:
    return bool(re.fullmatch(r"[(x×: ]+\d+\)?", word))


def _count_at(words: list[str], at: int) -> tuple[int | str | None, int]:
    """The count that starts here, if any, and where the name after it starts."""
    if words[at : at + 3] == ["half", "a", "dozen"]:
        return 6, at + 3
    count: int | str | None = 1 if words[at] in ("a", "an", "another") else None
    at += words[at] in _ARTICLES
    if words[at] in _GROUPS and words[at + 1] == "of":
        count, at = None, at + 2
    word = words[at]
    if all(part in _COUNTS for part in word.split("-")):
        count = sum(_COUNTS[part] for part in word.split("-"))
    elif re.fullmatch(r"\d{1,4}", word):
        count = int(word)
    elif re.fullmatch(r"\d*d\d+(?:[-+]\d+)?|\d+-\d+", word):
        count = word
    else:
        return count, at
    if words[at + 1] == "dozen" and isinstance(count, int):
        count, at = count * 12, at + 1
    at += words[at + 1] == f"({count})"
    is_a_group = word in ("pair", "couple", "trio", "score") and words[at + 1] == "of"
    return count, at + 1 + (is_a_group or words[at + 1] in _FILLERS or words[at + 1] in ("x", "×"))


def _end_of_name(
    words: list[str], tokens: list[re.Match[str]], first: int, count: int | str | None, known: Container[str]
) -> int:
    """Several end at their plural. One ends before its verb."""
    at = first
    while at < first + _LONGEST_PHRASE and _IN_A_NAME.match(word := words[at]):
        # "Vorn the Grey" is one name.
        is_a_byname = word == "the" and first < at < len(tokens) - 1 and tokens[at + 1][0].istitle()
        is_a_byname = is_a_byname and tokens[at - 1][0].istitle()
        if not is_a_byname and (word in _JOINTS or word in _ARTICLES or word in _COUNTS):
            break
        is_plural = singular(word) != word and not word.endswith("'s")
        follows_a_noun = at > first and (words[at - 1] in _ROLES or bool(known_as(words[at - 1], known)))
        is_a_verb = (is_plural and count == 1) or (follows_a_noun and word.endswith(("ing", "ed")))
        if is_a_verb and at > first and tokens[at][0].islower():
            break
        at += 1
        if is_plural and count != 1:
            break
    return at


def subject_of(lead: str, known: Container[str]) -> tuple[Mention, bool] | None:
    """Whose numbers follow this prose, and whether that is beyond doubt."""
    text = lead[-_FURTHEST:].rstrip(" \n:(-,")
    best = max(
        mentions_in(text, known), key=lambda each: (_likelihood(each, text, known), each.end), default=None
    )
    return (best, best.end == len(text) and _likelihood(best, text, known) > 3) if best else None


def _likelihood(mention: Mention, text: str, known: Container[str]) -> int:
    noun = key_of(mention.name).rpartition(" ")[2]
    is_a_creature = noun in _ROLES or any(
        known_as(word, known) for word in (mention.name, *mention.name.split())
    )
    is_a_thing = noun in THINGS or (not is_a_creature and weapons.could_strike(noun))
    return (
        3 * is_a_creature
        + 3 * (mention.end == len(text))
        + (mention.count is not None)
        + mention.has_number
        + (mention.name[0].isupper() and mention.end == len(text))
        - 6 * is_a_thing
        - 3 * (mention.after in _PLACES)
        - min(2, len(re.findall(r"[.!?]\s", text[mention.end :])))
    )
