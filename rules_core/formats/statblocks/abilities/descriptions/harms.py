"""The clauses that say what befalls a victim, and for how long."""

import re

from rules_core.encounter.model import Json
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.descriptions.facts import Facts, Outcome, require
from rules_core.formats.statblocks.abilities.descriptions.scanning import DICE, TIME, VICTIM, Clauses, ignore
from rules_core.formats.statblocks.damage import ABILITY, damage_type

CLAUSES = Clauses()

_STATES = {
    "paralysed": ("paraly[sz]ed", "paraly[sz]es?"),
    "asleep": ("asleep", "puts? creatures to sleep"),
    "reeling": ("stunned", "stuns?"),
    "panicked": ("panicked", "panics?"),
    "frightened": ("frightened", "frightens?"),
    "cowering": ("cowering", "(?:can do nothing but )?cowers?"),
    "shaken": ("shaken", ""),
    "sickened": ("sickened", "sickens?"),
    "nauseated": ("nauseated", "nauseates?"),
    "blinded": ("blinded|(?<=struck )blind", "blinds?"),
    "deafened": ("deafened", "deafens?"),
    "dazed": ("dazed", "dazes?"),
    "dazzled": ("dazzled", "dazzles?"),
    "confused": ("confused", "confuses?"),
    "fascinated": ("fascinated", "fascinates?"),
    "staggered": ("staggered", "staggers?"),
    "slowed": (r"slowed(?: \(as (?:per )?the (?:slow )?spell\))?", "slows"),
    "entangled": ("entangled", "entangles?|entangling"),
    "fatigued": ("fatigued", "fatigues"),
    "exhausted": ("exhausted", "exhausts"),
    "prone": ("(?:knocked )?prone", ""),
    "petrified": ("petrified|turn(?:ed|s)? to stone", "petrifies"),
}
"""Each condition as a state and as a verb."""
_NEEDS_NO_DURATION = ("fatigued", "exhausted", "prone", "petrified")
_STATE = "|".join(state for state, _ in _STATES.values())
_VERB = "|".join(verb for _, verb in _STATES.values() if verb)
KIND = r"acid|cold|electricity|fire|force|sonic|negative energy|positive energy"
_PHYSICAL = r"(?:bludgeoning|piercing|slashing)"
_ROLLS = r"(?:all )?(?:(?:weapon )?damage rolls|attack(?: rolls)?|saves|(?:its )?ac|(?:skill|ability) checks)"
ROLLS = rf"{_ROLLS}(?:,? (?:and )?(?:on |to )?{_ROLLS}){{0,4}}"
_FEARS = ["shaken", "frightened", "panicked"]
_ROUNDS_IN = {"round": 1, "minute": 10, "hour": 600, "day": 14_400}
_RANDOM_ACTS: Json = {"does_nothing": 25, "harms_itself": 25, "attacks_nearest": 25, "strikes_back": True}


def rounds_of(amount: str, unit: str) -> int | str:
    amount, times = amount.replace("one", "1"), _ROUNDS_IN[unit]
    if amount.isdigit():
        return int(amount) * times
    return outcomes.dice(amount if times == 1 else f"({amount})x{times}")


def modifiers(rolls: str, amount: int) -> Json:
    """The condition numbers for a bonus or penalty on what `ROLLS` matches."""
    keys = {"hit": "attack", "damage": "damage", "saves": "saves", "ac": r"\bac\b"}
    return {key: amount for key, word in keys.items() if re.search(word, rolls)}


def _condition(words: str) -> Json:
    key = next(key for key, forms in _STATES.items() if any(re.fullmatch(form, words) for form in forms))
    return {"condition": key} | ({"only_on_order": False, **_RANDOM_ACTS} if key == "confused" else {})


def last_condition(facts: Facts) -> Outcome:
    conditions = [each for each in facts.outcomes if "condition" in each.effect]
    require(conditions, facts.text)
    return conditions[-1]


def _give_duration(waiting: list[Outcome], rounds: int | str | None) -> None:
    """In "blinded and deafened for 1d4 rounds" the die is rolled once."""
    names = [each.effect["condition"] for each in waiting if "condition" in each.effect]
    for each in waiting:
        each.effect["rounds"] = rounds
        each.needs_duration = each.is_a_verb = False
        if isinstance(rounds, str) and each.effect.get("condition") in names[1:]:
            each.effect["ends_with"] = names[0]


@CLAUSES.phrase(rf"and reduces the ({_STATE}) (?:condition )?(?:duration )?to {TIME}")
def _shorter_on_a_pass(found: re.Match[str], facts: Facts) -> None:
    facts.branch = "pass"
    facts.add(_condition(found[1]) | {"rounds": rounds_of(found[2], found[3])})


@CLAUSES.phrase(rf"{TIME} of being ({_STATE})")
def _time_first(found: re.Match[str], facts: Facts) -> None:
    facts.add(_condition(found[3]) | {"rounds": rounds_of(found[1], found[2])})


@CLAUSES.phrase(rf"({DICE}) ({ABILITY}) (?:damage|drain)", rf"drains ({DICE}) ({ABILITY})")
def _ability_loss(found: re.Match[str], facts: Facts) -> None:
    loss: Json = {"ability": found[2][:3], "points": outcomes.dice(found[1])}
    facts.add(loss | ({"permanent": True} if "drain" in found[0] else {}))


@CLAUSES.phrase(rf"(?:gains? |bestows? |^)({DICE}|a|one|two) negative levels?")
def _levels(found: re.Match[str], facts: Facts) -> None:
    facts.add({"drain": {"a": 1, "one": 1, "two": 2}.get(found[1]) or outcomes.dice(found[1])})


@CLAUSES.phrase(rf"({DICE}) bleed(?: damage)?")
def _bleed(found: re.Match[str], facts: Facts) -> None:
    facts.add({"condition": "bleed", "each_round": [{"damage": outcomes.dice(found[1])}]})


@CLAUSES.phrase(
    rf"(?:an (?:additional|extra) )?\+?({DICE}) (?:({KIND}) |({_PHYSICAL}(?: and {_PHYSICAL})?) )?damage"
    r"(?: \(no save\))?"
)
def _damage(found: re.Match[str], facts: Facts) -> None:
    kind = {"type": damage_type(found[2])} if found[2] else {"physical": True} if found[3] else {}
    facts.add({"damage": outcomes.dice(found[1]), **kind})


@CLAUSES.phrase(rf"(?:an? )?-(\d) penalty (?:to|on) (?:its )?({ABILITY})(?: and ({ABILITY}))?(?: scores?)?")
def _ability_penalty(found: re.Match[str], facts: Facts) -> None:
    for ability in filter(None, (found[2], found[3])):
        facts.add({"ability": ability[:3], "points": found[1]}, needs_duration=True)


@CLAUSES.phrase(rf"(?:an? )?(-\d) penalty (?:to|on) ({ROLLS})")
def _penalty(found: re.Match[str], facts: Facts) -> None:
    facts.add({"condition": facts.name, **modifiers(found[2], int(found[1]))}, needs_duration=True)


@CLAUSES.phrase(
    rf"(?:@|and|(?P<harm>each time an? @ causes {ABILITY} damage, it)) gains (?P<hp>{DICE}) temporary hp"
)
def _feeds(found: re.Match[str], facts: Facts) -> None:
    require(facts.on_hit, found[0])
    gain = {"condition": "invigorated", "temporary_hp": outcomes.dice(found["hp"]), "on_user": True}
    facts.outcomes.append(Outcome(gain, "fail" if found["harm"] else "always", facts.sentence))


CLAUSES.sentence(
    r"the @ cannot have more than \d+ temporary hp (?:gained )?(?:by|from) this ability at one time"
)(ignore)


@CLAUSES.phrase(
    rf"(?:if the {VICTIM} is )?(?:already|currently) suffering from a fear effect"
    r"(?: \(such as [^()\d]{0,40}\))?"
)
def _if_afraid(found: re.Match[str], facts: Facts) -> None:
    for each in facts.effects("fail"):
        each["lacking"] = _FEARS
    facts.bearing = _FEARS


@CLAUSES.phrase(rf"^an affected {VICTIM} that is (?:bitten|hit|struck) (?:a second time|again)")
def _if_affected_already(found: re.Match[str], facts: Facts) -> None:
    facts.bearing = [last_condition(facts).effect["condition"]]


@CLAUSES.phrase("instead")
def _instead(found: re.Match[str], facts: Facts) -> None:
    require(facts.bearing, found[0])


@CLAUSES.phrase(r"(?:and )?immune to fear effects(?= for the duration)")
def _fearless(found: re.Match[str], facts: Facts) -> None:
    last_condition(facts).effect["immune"] = ["fear"]


@CLAUSES.phrase("for the duration")
def _for_the_duration(found: re.Match[str], facts: Facts) -> None:
    require(facts.boost_rounds, found[0])
    _give_duration([each for each in facts.outcomes if each.needs_duration], facts.boost_rounds)
    facts.boost_rounds = None


@CLAUSES.phrase(r"and then")
def _afterwards(found: re.Match[str], facts: Facts) -> None:
    if facts.outcomes and facts.outcomes[-1].sentence == facts.sentence:
        facts.outlasts = last_condition(facts).effect["condition"]


@CLAUSES.phrase(rf"(?:gains? the )?({_STATE})(?: condition)?")
def _state(found: re.Match[str], facts: Facts) -> None:
    effect = _condition(found[1]) | ({"outlasts": facts.outlasts} if facts.outlasts else {})
    facts.outlasts = ""
    facts.add(effect, needs_duration=effect["condition"] not in _NEEDS_NO_DURATION)


@CLAUSES.phrase(_VERB)
def _verb(found: re.Match[str], facts: Facts) -> None:
    facts.add(_condition(found[0]), needs_duration=True, is_a_verb=True)


@CLAUSES.phrase(rf"\(if (?:the {VICTIM}|it) has (?:(\d\d?) or fewer|more than (\d\d?)) hd\)(?: or)?")
def _by_hit_dice(found: re.Match[str], facts: Facts) -> None:
    limit = {"max_hit_dice": int(found[1])} if found[1] else {"min_hit_dice": int(found[2]) + 1}
    last_condition(facts).effect |= limit


@CLAUSES.phrase(
    rf"^(?:this|the) (?:effect|condition|penalty) (?:lasts|persists) (?:for )?{TIME}",
    rf"for (?:an additional |the next )?{TIME}",
)
def _duration(found: re.Match[str], facts: Facts) -> None:
    is_whole_sentence = found.start() == 0
    waiting = [
        each
        for each in facts.outcomes
        if ("condition" in each.effect or each.needs_duration)
        and "rounds" not in each.effect
        and (each.sentence == facts.sentence or is_whole_sentence)
        and each.effect.get("condition") not in ("prone", "bleed")
    ]
    if not waiting and not (found[2] == "hour" and facts.text.startswith("after using")):
        require(facts.boost_rounds is None, found[0])
        facts.boost_rounds = rounds_of(found[1], found[2])
    _give_duration(waiting, rounds_of(found[1], found[2]))


@CLAUSES.phrase(r"as if (?:affected )?by a sleep spell \(cl (\d\d?)\w\w\)")
def _as_long_as_the_spell(found: re.Match[str], facts: Facts) -> None:
    asleep = last_condition(facts)
    asleep.effect["rounds"], asleep.needs_duration = rounds_of(found[1], "minute"), False
    facts.limit("tags", "mind")


@CLAUSES.phrase(r"permanently")
def _for_good(found: re.Match[str], facts: Facts) -> None:
    last_condition(facts).needs_duration = False
