"""The clauses for what goes on after it has landed: harm each round, and a song that holds its hearers."""

import re

from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.descriptions.facts import Facts, require
from rules_core.formats.statblocks.abilities.descriptions.harms import KIND, last_condition
from rules_core.formats.statblocks.abilities.descriptions.scanning import DICE, VICTIM, WORD, Clauses, ignore
from rules_core.formats.statblocks.damage import damage_type

CLAUSES = Clauses()

_WALK = {"move": 30, "way": "toward"}
_ITS_SINGER = r"(?:the @|it|she|he)"


@CLAUSES.phrase(rf"(?:and )?another ({DICE}) ({KIND}) damage on the (?:round after the attack|next round)")
def _once_more(found: re.Match[str], facts: Facts) -> None:
    again = {"damage": outcomes.dice(found[1]), "type": damage_type(found[2])}
    facts.add({"condition": facts.name, "rounds": 1, "each_round": [again]})


@CLAUSES.phrase(rf"^an? \w+ed {VICTIM} takes ({DICE}) ({KIND}) damage each round(?: on its turn)?")
def _while_it_lasts(found: re.Match[str], facts: Facts) -> None:
    harm = {"damage": outcomes.dice(found[1]), "type": damage_type(found[2])}
    last_condition(facts).effect["each_round"] = [harm]


@CLAUSES.phrase(r"becomes? captivated", r"move toward the @ using the most direct means \w+")
def _captivated(found: re.Match[str], facts: Facts) -> None:
    facts.add({"condition": "captivated"}, needs_duration=True)


@CLAUSES.sentence(
    rf"an? {VICTIM} [^.\d]{{0,60}}moves toward the @ [^.\d]{{0,50}}",
    r"(?:an? )?captivated creatures? can take no actions [^.\d]{0,50}defend (?:itself|themselves)",
    rf"an? {VICTIM} within 5 feet of the @ [^.\d]{{0,30}}no resistance [^.\d]{{0,30}}",
    # The app has no fires or cliffs to be led into.
    r"if (?:the|this) path leads [^.\d]{0,30}dangerous area[^.\d]{0,160}",
)
def _as_the_captivated_do(found: re.Match[str], facts: Facts) -> None:
    require(last_condition(facts).effect["condition"] == "captivated", found[0])


@CLAUSES.phrase(
    rf"(?:^this effect continues )?(?:for )?as long as {_ITS_SINGER} "
    rf"(?:sings|continues (?:to {WORD}|its {WORD}))"
    r"(?: and for 1 round thereafter| (as a standard action each round))?"
)
def _while_it_goes_on(found: re.Match[str], facts: Facts) -> None:
    held = last_condition(facts)
    takes_its_turns = found[1] or facts.action == "standard"
    held.effect["ends_on"] = ["source_falls", "source_attacks"] if takes_its_turns else ["source_falls"]
    held.needs_duration = False


@CLAUSES.sentence(
    r"the @ can maintain this [^.;\d]{0,30}as long as it concentrates(; \w+ creatures follow [^.\d]{0,120})?"
)
def _while_it_concentrates(found: re.Match[str], facts: Facts) -> None:
    held = last_condition(facts)
    held.effect["ends_on"] = ["damage", "source_falls", "source_attacks"]
    held.effect |= {"each_round": [_WALK]} if found[1] else {}
    require(held.effect["condition"] == "fascinated", found[0])
    held.needs_duration = False


@CLAUSES.sentence(r"an? @ can maintain this effect for up to (\d\d?) rounds per day by concentrating")
def _for_so_long_a_day(found: re.Match[str], facts: Facts) -> None:
    last_condition(facts).effect["rounds"] = int(found[1])
    facts.power["uses"] = 1


@CLAUSES.phrase(r"(?:for )?as long as (?:it|they|he|she) remains? (?:with)?in (?:the|this) (?:aura|area)")
def _while_near(found: re.Match[str], facts: Facts) -> None:
    """The app does not end it when its bearer walks away."""
    lasting = last_condition(facts)
    lasting.effect["ends_on"] = "source_falls"
    lasting.needs_duration, facts.is_partial = False, True


CLAUSES.phrase(
    rf"\((?:multiple {WORD}(?: {WORD})? do not stack|but can be ended by the normal [^()\d]{{0,60}})\)"
)(ignore)


@CLAUSES.sentence(
    rf"the cloud remains for ({DICE}) rounds[^.\d]{{0,60}}acting as (?:an? \d\d feet radius )?"
    r"(obscuring mist)"
    r"(?: \(it no longer causes damage\))?(?:, but a strong wind [^.\d]{0,40})?",
    rf"[^.\d]{{0,120}}the area into difficult terrain for ({DICE}) rounds()"
    r"(?:, after which [^.\d]{0,120})?",
)
def _stays_behind(found: re.Match[str], facts: Facts) -> None:
    require(facts.radius and facts.save, found[0])
    name, condition = ("fog", "in_fog") if found[2] else ("sleet", "hampered")
    facts.zone = {"zone": name, "radius": facts.radius, "rounds": outcomes.dice(found[1]), "fills": True}
    facts.zone["on_entry"] = [{"condition": condition}]
