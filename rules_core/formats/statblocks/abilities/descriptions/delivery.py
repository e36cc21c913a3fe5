"""The clauses that say when an ability comes into play, how often, and whom it reaches."""

import re

from rules_core.formats.nouns import number_of
from rules_core.formats.statblocks.abilities.descriptions.facts import Facts, require
from rules_core.formats.statblocks.abilities.descriptions.scanning import (
    COUNT,
    DICE,
    VICTIM,
    WORD,
    Clauses,
    ignore,
)

CLAUSES = Clauses()

_ROUNDS_A_MINUTE = 10
_PROVOKES = r"(?: that (?:does not )?provokes? (?:an )?attacks? of opportunity)?"
_FEET = r"([1-9]\d{0,3}) feet"
_WHEN = r"(?:when(?:ever)?|if|(?:each|every) time)"


@CLAUSES.phrase(
    rf"(?:as|is|takes) an? (standard|full-round|free|swift)[ -]action{_PROVOKES}", r"a (standard) action"
)
def _action(found: re.Match[str], facts: Facts) -> None:
    action = "minor" if found[1] in ("free", "swift") else "standard"
    require(facts.action in ("", action), found[0])
    facts.action = "minor" if action == "minor" else "standard"


@CLAUSES.sentence(
    rf"once an? @ (?:has used|uses|spits) (?:{WORD} ){{0,4}}{WORD}, it cannot do so again for ({DICE}) rounds"
)
@CLAUSES.phrase(rf"(?:once )?every ({DICE}) rounds")
def _recharge(found: re.Match[str], facts: Facts) -> None:
    facts.power["recharge"] = found[1]


@CLAUSES.phrase(r"once per minute")
def _each_minute(found: re.Match[str], facts: Facts) -> None:
    facts.power["recharge"] = _ROUNDS_A_MINUTE - 1


@CLAUSES.phrase(rf"(?:up to )?(once|twice|{COUNT} times) (?:(?:per|a|each) (?:day|hour)|every \d\d? hours)")
def _uses(found: re.Match[str], facts: Facts) -> None:
    require("uses" not in facts.power, found[0])
    facts.power["uses"] = 2 if found[1] == "twice" else number_of(found[1])


@CLAUSES.phrase(
    r"a number of times per day equal to its \w+ modifier \((\d\d?)(?: times)? (?:per day )?for most"
    rf" {WORD}\)"
)
def _usual_uses(found: re.Match[str], facts: Facts) -> None:
    facts.power["uses"] = int(found[1])


@CLAUSES.sentence(rf"the (?:creature|@) can \w+ only ({COUNT}) {WORD} (?:in any 24-hour period|per day)")
def _ammunition(found: re.Match[str], facts: Facts) -> None:
    facts.attack["ammunition"] = number_of(found[1])


CLAUSES.phrase(
    r"as a move action(?=, an? @ can pull its)|starting on the round after|must all strike at a single"
    r" target(?:, but)?",
    r"at will|once per round|\(make an attack roll for each \w+\)|(?<=volley of )\w+",
    r"(?:centered on|around) (?:itself|it|the @)|(?:with)?in (?:the|this|that) (?:area|radius)"
    r"(?: of effect)?",
)(ignore)


@CLAUSES.phrase(
    r"(?:each|every) round on the @'s turn|(?:that )?(?:starts|begins) its turn|at the start of each turn"
)
def _each_turn(found: re.Match[str], facts: Facts) -> None:
    require(not facts.action, found[0])
    facts.action = "aura"
    facts.power.setdefault("affects_again", "always")


@CLAUSES.phrase(r"(?:with |and |\()?no range increment\)?")
def _no_increment(found: re.Match[str], facts: Facts) -> None:
    facts.attack["properties"] = ["fixed range"]


@CLAUSES.phrase(rf"(?:an? |the )?range increment (?:of |for this ranged touch attack is )?{_FEET}")
def _increment(found: re.Match[str], facts: Facts) -> None:
    facts.attack["range"] = int(found[1])


@CLAUSES.phrase(
    r"(?:must make |with |treat this as )?(?:an? )?(?:successful )?(?:([-+]\d\d?) )?ranged touch attack"
)
def _ranged_touch(found: re.Match[str], facts: Facts) -> None:
    facts.is_ranged_touch = True
    facts.power |= {"to_hit": int(found[1])} if found[1] else {}


@CLAUSES.phrase(rf"{_FEET}[ -](?:long )?(cone|conical burst|line)")
def _cone_or_line(found: re.Match[str], facts: Facts) -> None:
    require(not facts.area, found[0])
    facts.area = {"line" if found[2] == "line" else "cone": int(found[1])}


@CLAUSES.phrase(rf"{_FEET} (?:radius(?: burst| spread)?|burst|spread)", rf"a radius of {_FEET}")
def _radius(found: re.Match[str], facts: Facts) -> None:
    require(facts.radius in (None, int(found[1])), found[0])
    facts.radius = int(found[1])


@CLAUSES.phrase(rf"(?:a (?:maximum )?range of|range|up to) {_FEET}")
def _range(found: re.Match[str], facts: Facts) -> None:
    require(facts.range in (None, int(found[1])), found[0])
    facts.range = int(found[1])


@CLAUSES.phrase(
    rf"(?:(?:an?|any|one) single|one|(?<=at )an?|(?<=against )any) {VICTIM}|an? {VICTIM}(?= within)"
)
def _one(found: re.Match[str], facts: Facts) -> None:
    facts.is_for_one = True


@CLAUSES.phrase(rf"within {_FEET}", rf"(?:^|(?<=[,;] )){_FEET}(?=[,;])")
def _within(found: re.Match[str], facts: Facts) -> None:
    require(facts.within in (None, int(found[1])), found[0])
    facts.within = int(found[1])


@CLAUSES.phrase(
    r"critically hit by",
    rf"on a (?:successful )?critical hit|{_WHEN} (?:an?|the) @ (?:scores|confirms) a critical hit",
)
def _on_a_critical(found: re.Match[str], facts: Facts) -> None:
    # Only what the attack prints can come before it: other outcomes would need a rider of their own.
    require(not facts.save, found[0])
    facts.on_hit, facts.only_on = f"{facts.on_hit} {facts.text}", "critical"
    for each in facts.outcomes:
        each.branch = "printed"


@CLAUSES.phrase(
    r"(?:who|that) deals damage to (?:an? )?@ with a natural (?:weapon|attack) or (?:an )?unarmed "
    r"(?:attack|strike)"
)
def _when_touched(found: re.Match[str], facts: Facts) -> None:
    facts.triggers.append("touched")


@CLAUSES.phrase(
    r"(?:otherwise )?comes into contact with an? @(?: \(including attempts to grapple [^()\d]{0,30}\))?"
)
def _when_grappled(found: re.Match[str], facts: Facts) -> None:
    facts.triggers.append("grappled")


@CLAUSES.phrase(rf"with both (?:of its )?({WORD})")
def _with_both(found: re.Match[str], facts: Facts) -> None:
    facts.on_hit, facts.needs_hits = found[1], 2


@CLAUSES.phrase(
    r"(?:(?:that|who) is )?(?:struck|hit|bitten|damaged|wounded) by|(?:that|who) takes damage from",
    rf"{_WHEN} (?:an? @|the @|it) (?:hits|strikes|damages|makes a successful)",
    r"(?:with|on) each successful attack",
    r"when(?:ever)? a creature takes \w+ damage in this manner|each time an? @ deals \w+ damage with",
)
def _on_a_hit(found: re.Match[str], facts: Facts) -> None:
    facts.on_hit += " " + facts.text.replace("bitten", "bite")
