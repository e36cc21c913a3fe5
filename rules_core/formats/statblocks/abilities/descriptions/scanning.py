"""Reading a description clause by clause, and refusing it if any word that states a rule is left over.

Clauses are matched against plain text: lower case, with `@` for the creature, `§` for the ability's name,
and one spelling for each term. So "The Bog Imp's Wail deals 1d4 points of damage within 30 ft." is
"the @'s § deals 1d4 damage within 30 feet".
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from rules_core.formats.nouns import singular
from rules_core.formats.statblocks.abilities.descriptions.facts import Facts, require
from rules_core.formats.statblocks.abilities.descriptions.rule_words import RULE_WORDS

Reader = Callable[[re.Match[str], Facts], None]

DICE = r"(?:\d{1,2}d\d{1,3}(?:[-+]\d{1,3})?|\d{1,3})"
COUNT = r"(?:\d{1,3}|one|two|three|four|five|six|seven|eight|nine|ten)"
TIME = rf"({DICE}|one) (round|minute|hour|day)s?"
VICTIM = r"(?:creature|target|victim|opponent|foe)"
WORD = r"[a-z@§'-]+"

_SPELLINGS = (
    (r"[- ](?:ft\b\.?|foot\b)", " feet"),
    (r"feet[- ]radius", "feet radius"),
    (r"\b(?:vs\b\.?|versus)", "against"),
    (r"\bsaving throw", "save"),
    (r"(?<=\d) (?:additional |extra )?points? of ", " "),
    (r"\bhit dic?e\b", "hd"),
    (r"\bhit points?\b", "hp"),
    (r"\barmor class\b", "ac"),
    (r"\bcaster level(?= \d)", "cl"),
    (r"\bfort\b", "fortitude"),
    (r"\bcan't\b", "cannot"),
    (r"\bdoesn't\b", "does not"),
    (r"\b(?:succeeds? (?:on|at)|makes? (?=a successful)|attempt (?=a dc))\s*", "make "),
    (r"\ba successful (?=dc|will|reflex|fortitude)", "a "),
)
_BEFORE_A_NAME = ("a ", "an ", "the ", "that ", "same ", "other ", "another ", "non-", "most ", "except ")
_SENTENCE_END = r"\.+\)?(?: |$)"


class Clause(NamedTuple):
    pattern: str
    read: Reader
    is_a_sentence: bool


def ignore(found: re.Match[str], facts: Facts) -> None:
    """For a clause that changes nothing."""


class Clauses(list[Clause]):
    """Clauses in the order in which they are tried. Words that one takes are not seen by the next."""

    def phrase(self, *patterns: str) -> Callable[[Reader], Reader]:
        return self._adding(patterns, is_a_sentence=False)

    def sentence(self, *patterns: str) -> Callable[[Reader], Reader]:
        return self._adding(patterns, is_a_sentence=True)

    def _adding(self, patterns: Iterable[str], is_a_sentence: bool) -> Callable[[Reader], Reader]:
        def add(read: Reader) -> Reader:
            self.extend(Clause(pattern, read, is_a_sentence) for pattern in patterns)
            return read

        return add


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Compile on first use, so that start-up does not pay for it. A clause is whole words."""
    return re.compile(rf"(?<![\w'])(?:{pattern})(?:(?<!\w)|(?!\w))")


def plain(text: str, creature: str, ability: str) -> str:
    text = text.lower().lstrip(": ").replace("@", "at").replace("§", "")
    for spelling, usual in _SPELLINGS:
        text = re.sub(spelling, usual, text)
    if ability:
        text = re.sub(rf"(?:(?<='s )|(?<=\bits )|(?<=\bthis )){re.escape(ability.lower())}\b", "§", text)
    words = {singular(word) for word in re.findall(r"[a-z][a-z']+", creature.lower().split("(")[0])[:6]}
    if not words:
        return text
    words |= {word[:-1] + "ie" for word in words if word.endswith("y")}
    word = "(?:" + "|".join(sorted(words, key=lambda each: (-len(each), each))) + ")"
    before = "|".join(("^", *(rf"(?<=\b{word})" for word in _BEFORE_A_NAME), r"(?<=\. )"))
    return re.sub(rf"(?:{before})(?:{word}[ -]){{0,3}}{word}(?:e?s)?\b(?! (?:damage|effect))", "@", text)


def scan(text: str, clauses: list[Clause], facts: Facts) -> None:
    """Read plain text into the facts. It raises `NotUnderstoodError` with the words that stopped it.

    A sentence that follows the save and is not understood only makes the reading partial.
    """
    for facts.sentence, facts.text in enumerate(filter(None, re.split(_SENTENCE_END, text))):
        matches, left = _clauses_in(facts.text, clauses)
        is_a_second_save = re.search(r"\bmust\b.{0,40}\bdc \d", facts.text)
        if (left or is_a_second_save) and facts.save and facts.outcomes:
            facts.is_partial = facts.has_skipped = True
            continue
        require(not left, " ".join(left))
        for found, read in matches:
            read(found, facts)


def _clauses_in(sentence: str, clauses: list[Clause]) -> tuple[list[tuple[re.Match[str], Reader]], list[str]]:
    """The clauses in the order in which they are written, and the words of rules that none of them took."""
    for clause in clauses:
        if clause.is_a_sentence and (whole := _compiled(clause.pattern).fullmatch(sentence)):
            return [(whole, clause.read)], []
    matches: list[tuple[re.Match[str], Reader]] = []
    for clause in clauses:
        pattern = _compiled(clause.pattern)
        if not clause.is_a_sentence and (found := list(pattern.finditer(sentence))):
            matches += [(each, clause.read) for each in found]
            sentence = pattern.sub(lambda each: "\0" * len(each[0]), sentence)
    return sorted(matches, key=lambda each: each[0].start()), _compiled(RULE_WORDS).findall(sentence)
