"""The sentences that end a description: what kind of effect it is, whom it spares, and what cures it."""

import re

from rules_core.encounter.known.names import key_for
from rules_core.formats.nouns import singular
from rules_core.formats.statblocks.abilities.descriptions.facts import Facts, require
from rules_core.formats.statblocks.abilities.descriptions.scanning import VICTIM, WORD, Clauses, ignore

CLAUSES = Clauses()

_TAGS = {
    "mind-affecting": "mind",
    "sleep": "asleep",
    "paralysis": "paralysed",
    "charm": "charmed",
    **dict.fromkeys(("visual", "sight-based", "vision-based", "gaze", "light"), "gaze"),
    **dict.fromkeys(("sonic", "audible"), "sonic"),
    **{word: word for word in ("fear", "poison", "disease", "death")},
    **dict.fromkeys(("compulsion", "enchantment"), "enchantment"),
    **dict.fromkeys(("emotion", "curse", "pain", "supernatural", "extraordinary"), ""),
    **dict.fromkeys(("a", "an", "and", "effect"), ""),
}
_THE_ABILITY = rf"(?:{WORD} ){{0,9}}?"
_CANNOT_BE_AFFECTED = (
    r"(?:(?:is|are) (?:then )?(?:immune to|not subject to|unaffected by)|cannot be affected (?:again )?by"
    rf"|cannot be affected again) {_THE_ABILITY}for (?:the next )?(?:24 hours|(?:1|one) (?:day|hour))"
)
_SOMEONE = rf"(?:(?:an?|any|the|that) )?(?:affected )?(?:{VICTIM}s?|those|it)(?: in the area)?"
_SAVES = (
    r"(?:successfully saves?|saves?(?: successfully)?|makes? (?:a successful|an?|its|the|their"
    r"|this) (?:\w+ )?save)"
    rf"(?: against {_THE_ABILITY}{WORD})?"
)
_CURES = (
    r"(?:remove (?:disease|curse)|break enchantment|calm emotions|(?:lesser |greater )?restoration|heal"
    r"|neutralize poison|similar (?:effects?|magic))"
)

CLAUSES.phrase(
    rf"(?:the|this|these) (?:{WORD} ){{0,3}}(?:dcs?|saves?)(?: (?:for|of|to) (?:{WORD} ){{0,5}}{WORD})? "
    r"(?:is|are) "
    r"\w+[- ]based(?:,? and includes? an? \+\d racial bonus)?",
    r"(?<=^@ )cannot speak, but",
    r"frequency 1/(?:day|hour);|(?<=; )cure [^.;]{0,100}$",
)(ignore)
CLAUSES.sentence(
    r"(?:this|it)(?: spell-like ability| ability)? is the equivalent of an? \d\w\w-level spell",
    rf"an? @ is immune to (?:its own {WORD}|this (?:effect|ability))",
    # The referee gives a spell's effect, a cure included.
    rf"{_CURES}(?:,? (?:or |and )?{_CURES}){{0,4}} (?:can )?(?:negates?|removes?|ends?|cures?) "
    rf"(?:{WORD} ){{0,5}}{WORD}",
    rf"(?:this|the) {WORD} can be (?:removed|cured|ended) (?:with|by) {_CURES}"
    rf"(?:,? (?:or |and )?{_CURES}){{0,4}}",
    # The conditions themselves have these rules.
    r"creatures that are already shaken become frightened (?:for \S+ rounds )?instead",
    r"a creature put to sleep [^.\d]{0,30}can be awakened by [^.\d]{0,100}",
    rf"an? (?:humanoid|creature) slain by {_THE_ABILITY}rises as an? {WORD} 24 hours later",
    r"an? @ can (?:suppress or resume|activate or suppress) this ability as a free action",
    r"a (?:creature petrified|petrified creature) [^.]{0,200}\b(?:restored|returns) to flesh",
    r"an? (?:single )?\S+ contains enough \w+ to [^.]{0,60}",
    r"slapping or wounding awakens [^.\d]{0,80}",
    r"\(?unlike with other kinds of ability drain[^.\d]{0,30}does not heal [^.\d]{0,60}",
    r"\S+ try to use this [^.\d]{0,120}",
    r"all targets must be within \d\d feet of each other",
    rf"a creature cannot use the scent ability (?:as long as|while) it is affected by this {WORD}",
    rf"there is no limit to the (?:number of )?hd (?:{WORD} ){{1,6}}(?:ability|effect)",
)(ignore)


@CLAUSES.phrase(
    rf"(?:is|are) ((?:(?:{'|'.join(_TAGS)}),? ){{1,9}})(?:effect|ability|attack)s?"
    r"(?: that relies on (audible|visual) components)?"
)
def _kind(found: re.Match[str], facts: Facts) -> None:
    words = re.findall(r"[a-z-]+", f"{found[1]} {found[2] or ''}")
    tags = list(filter(None, map(_TAGS.get, words))) + ["enchantment"] * ("charm" in words)
    if facts.save and re.search(r"\b(?:element|component|portion) of", facts.text[: found.start()]):
        facts.save["tags"] = tags
    elif tags:
        facts.limit("tags", *tags)


@CLAUSES.sentence(
    rf"(?:whether or not|regardless of whether) the save (?:is successful|succeeds), {_SOMEONE}"
    rf" {_CANNOT_BE_AFFECTED}",
    rf"{_SOMEONE} that (?:is|are) affected by this \w+ or that {_SAVES} {_CANNOT_BE_AFFECTED}",
)
def _only_once(found: re.Match[str], facts: Facts) -> None:
    facts.power["affects_again"] = "never"


@CLAUSES.sentence(
    rf"{_SOMEONE} (?:that|who) {_SAVES} {_CANNOT_BE_AFFECTED}",
    rf"(?:once|if) {_SOMEONE} {_SAVES}, {_SOMEONE} {_CANNOT_BE_AFFECTED}",
    rf"if the (?:\w+ )?save is successful, {_SOMEONE} {_CANNOT_BE_AFFECTED}",
)
def _never_after_a_save(found: re.Match[str], facts: Facts) -> None:
    facts.power["affects_again"] = "until_saved"


@CLAUSES.phrase(
    r"(?:who|that) can (?:clearly )?(see|hear)", r"that (see)s", r"(see|hear)ing(?= creatures)",
    r"creatures that cannot (see|hear) are immune(?: to)?", r"has no effect on (deaf|blind) creatures",
)  # fmt: skip
def _needs_a_sense(found: re.Match[str], facts: Facts) -> None:
    facts.limit("tags", "gaze" if found[1] in ("see", "blind") else "sonic")


@CLAUSES.phrase(rf"(?<!as a )living(?= {VICTIM})")
def _living(found: re.Match[str], facts: Facts) -> None:
    facts.limit("spares", "undead", "construct")


@CLAUSES.sentence(rf"{_CURES} or any magical healing removes the {WORD}(?: instantly)?")
def _ends_on_healing(found: re.Match[str], facts: Facts) -> None:
    """Only a condition can end so, and of the two abilities only Dexterity has numbers in a fight."""
    penalties = {each["ability"]: each for each in facts.effects("fail") if "ability" in each}
    require(penalties.keys() - {"cha"} == {"dex"} and len(penalties) == len(facts.outcomes), found[0])
    dex = penalties["dex"]
    numbers = dict.fromkeys(("ac", "ref", "missile_hit"), -(int(dex["points"]) // 2))
    facts.outcomes = []
    facts.add({"condition": facts.name, **numbers, "ends_on": "healing"})


@CLAUSES.phrase(r"with an intelligence score of 3 or (?:higher|more)")
def _thinking(found: re.Match[str], facts: Facts) -> None:
    facts.limit("spares", "animal", "mindless")


@CLAUSES.phrase(rf"(small|medium|large|huge) or smaller(?= {VICTIM})")
def _small_enough(found: re.Match[str], facts: Facts) -> None:
    facts.scope["max_size"] = found[1]


@CLAUSES.phrase(r"(?<=affects all )humanoids")
def _people(found: re.Match[str], facts: Facts) -> None:
    facts.limit("only", "person")


@CLAUSES.phrase(rf"(?<!non-)(good|evil)(?:-aligned)?(?= {VICTIM})")
def _of_an_alignment(found: re.Match[str], facts: Facts) -> None:
    facts.limit("only", found[1])


@CLAUSES.phrase(
    rf"(?:except|other than|aside from|save for) (?:for )?(?:other |another )?(@|evil outsiders|{WORD})",
    rf"non-({WORD})",
    rf"save those with the ({WORD}) subtype",
    rf"^({WORD}) are immune to this (?:ability|effect)$",
)
def _spared(found: re.Match[str], facts: Facts) -> None:
    """A power is used on foes, so its user's own kind need no exception."""
    trait = "fiend" if found[1] == "evil outsiders" else key_for("trait", singular(found[1]))
    require(trait or found[1] == "@", found[0])
    if trait:
        facts.limit("spares", trait)


@CLAUSES.sentence(
    rf"(?:other )?@ (?:and (?:other )?({WORD}s) )?(?:themselves )?are immune to (?:this|the) "
    rf"(?:{WORD} )?{WORD}"
)
def _kin(found: re.Match[str], facts: Facts) -> None:
    if kin := singular(found[1] or ""):
        facts.limit("spares", key_for("trait", kin) or key_for("trait", f"{kin}oid") or kin)


@CLAUSES.phrase(
    r"(?:with|of) (?:(\d\d?) (?:hd or (?:fewer|less)|or fewer hd)|(?:fewer|less) than (\d\d?) hd)"
)
def _weak(found: re.Match[str], facts: Facts) -> None:
    facts.scope["max_hit_dice"] = int(found[1]) if found[1] else int(found[2]) - 1


@CLAUSES.sentence(
    r"the (?:target|victim) can end (?:the|this) [^.]{0,160}",
    rf"(?:the|this) (?:{WORD} ){{1,2}}can be removed (?:as|with|by) [^.]{{0,120}}",
)
@CLAUSES.phrase(r"\(?or until (?:the|it|he|she) [^.()]{0,200}\)?")
def _way_out(found: re.Match[str], facts: Facts) -> None:
    facts.is_partial = True
