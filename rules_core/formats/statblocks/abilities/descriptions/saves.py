"""The clauses that ask for a save, and say which outcomes follow from failing or passing it."""

import re

from rules_core.formats.statblocks.abilities.descriptions.facts import Facts, require
from rules_core.formats.statblocks.abilities.descriptions.scanning import VICTIM, WORD, Clauses

CLAUSES = Clauses()

_COLUMN = "(?:fortitude|reflex|will)"
_SAVE = (
    rf"(?P<save>dc \d\d? {_COLUMN}(?: save)?|{_COLUMN}(?: save)? (?:dc \d\d?|\(dc \d\d?\))|{_COLUMN} save)"
)
"""`DC 14 Will save` or `Will (DC 14)`. With no DC, that of the ability's brackets serves."""
_A_NEW_SAVE = rf"(?:can|may) (?:attempt|make) (?:another|a new) (?:dc \d\d? )?(?:{_COLUMN} )?save"
_TO_END_IT = rf"to (?:end|recover from|shake off|halt) (?:the|this) {WORD}(?: early)?"
_EACH_ROUND = r"(?:(?:each|every) round|at the end of (?:each of its turns|its turn each round))"
_THE_VICTIM = rf"(?:it|(?:the|an?) (?:affected )?{VICTIM})"


def _ask(found: re.Match[str], facts: Facts) -> None:
    column, dc = re.search(_COLUMN, found["save"]), re.search(r"\d+", found["save"])
    require(column and facts.save is None, found[0])
    assert column
    facts.save = {"save": {"fortitude": "fort", "reflex": "ref"}.get(column[0], "will")}
    facts.save |= {"dc": int(dc[0])} if dc else {}


@CLAUSES.sentence(
    rf"{_EACH_ROUND}, {_THE_VICTIM} {_A_NEW_SAVE} {_TO_END_IT}(?:; otherwise it persists[^.\d]{{0,140}})?",
    rf"{_THE_VICTIM} {_A_NEW_SAVE} (?:{_EACH_ROUND} {_TO_END_IT}|{_TO_END_IT} {_EACH_ROUND})",
)
@CLAUSES.phrase(
    rf"{_A_NEW_SAVE} at the end of its turn (?:each|every) round to (?:escape|end) [^.\d]{{0,60}}"
)
def _again_each_round(found: re.Match[str], facts: Facts) -> None:
    said = re.findall(r"dc (\d+)", found[0])
    require(facts.save and said in ([], [str(facts.save.get("dc"))]), found[0])
    facts.saves_again = True


@CLAUSES.phrase(
    rf"(?:must|to) (?:also )?make an? {_SAVE}(?P<often> each round| at the start of (?:each|its"
    r"|that creature's) turn)?,? (?:or(?: else)?|to avoid)",
    rf"^[a-z -]{{0,30}}; save (?P<save>{_COLUMN} dc \d\d?);",
    rf"(?:if|that) (?:(?:the {VICTIM}|it) )?fails? an? {_SAVE}",
)
def _save_or(found: re.Match[str], facts: Facts) -> None:
    if found[0].startswith("if it") and facts.outcomes and facts.outcomes[-1].sentence == facts.sentence:
        # As in "takes 1d6 damage if it fails a save", the outcome came first.
        _negates(found, facts)
        return
    _ask(found, facts)
    facts.branch = "fail"
    if found.groupdict().get("often"):
        facts.power.setdefault("affects_again", "always")


@CLAUSES.phrase(
    rf"(?:an? )?{_SAVE},? (?:halves|(?:for )?half)(?: (?:the |this )?damage)?"
    rf"(?P<rest> and negates the {WORD} effect)?"
)
def _halves(found: re.Match[str], facts: Facts) -> None:
    is_all_damage = all("damage" in each.effect for each in facts.outcomes)
    require(is_all_damage or found["rest"], found[0])
    _negates(found, facts)
    facts.halves, facts.branch = True, "always"


@CLAUSES.phrase(
    rf"(?:an? )?{_SAVE} negates(?: (?:the|this) (?:effect|(?:(?P<only>{WORD}) )?(?:damage|drain)))?",
    rf"unless (?:it|he|she|they|the {VICTIM}) (?:makes?|resists? (?:{WORD} ){{0,2}}with) an? {_SAVE}",
    rf"must make an? {_SAVE} to (?:negate|resist) (?:this|the) effect",
    rf"can resist (?:this|the) {WORD} (?:by making|with) an? {_SAVE}",
)
def _negates(found: re.Match[str], facts: Facts) -> None:
    _ask(found, facts)
    for each in facts.outcomes:
        each.branch = "fail"
    facts.branch = "fail"


@CLAUSES.phrase(rf"must make an? {_SAVE}$")
def _save_alone(found: re.Match[str], facts: Facts) -> None:
    _ask(found, facts)


@CLAUSES.phrase(
    r"(?:that|who) (?:fails?|succumbs? to)(?: (?:an?|its|their|the|this) saves?(?: against this \w+)?)?",
    rf"on a (?:failure|failed save)|if (?:the {VICTIM}|it) fails (?:the|this|its) save",
)
def _on_failing(found: re.Match[str], facts: Facts) -> None:
    facts.branch = "fail"


@CLAUSES.phrase(r"even on a successful save")
def _either_way(found: re.Match[str], facts: Facts) -> None:
    facts.branch = "always"


@CLAUSES.phrase(
    r"on a (?:success|successful save)",
    r"(?:that|who) (?:successfully )?save are instead",
    r"a successful (?:first )?save (?:leaves|reduces (?:the|this) effect to(?: only)?)",
)
def _on_passing(found: re.Match[str], facts: Facts) -> None:
    require(facts.save, found[0])
    facts.branch = "pass"
