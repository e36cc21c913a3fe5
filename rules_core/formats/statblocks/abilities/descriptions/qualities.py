"""The clauses about the creature itself: its bonuses, immunities, weapons and magic."""

import re

from rules_core.encounter.known.names import key_for
from rules_core.encounter.model import Json
from rules_core.formats.statblocks.abilities.descriptions.facts import Facts, require
from rules_core.formats.statblocks.abilities.descriptions.harms import ROLLS, modifiers
from rules_core.formats.statblocks.abilities.descriptions.scanning import WORD, Clauses

CLAUSES = Clauses()

_GAINS = r"(?:(?:also )?(?:gains?|receives?|has|have|grants?(?: it| her| him| the creature| an? @)?) )?"
_BONUS = rf"{_GAINS}an? \+(\d\d?) (?:(\w+) )?bonus"
_SKILLS = (
    r"(?:acrobatics|bluff|climb|craft|diplomacy|disable device|disguise|escape artist|fly|intimidate"
    r"|perception"
    r"|perform|ride|sense motive|sleight of hand|stealth|survival|swim|knowledge(?: \(\w+\))?)"
)
_MANOEUVRES = r"(?:bull rush|trip|grapple|disarm|overrun|sunder)s?"
_DANGERS = {
    "mind-affecting": "mind",
    "charm": "charmed",
    "sleep": "asleep",
    "paralysis": "paralysed",
    "stunning": "reeling",
    "confusion": "confused",
    "insanity": "confused",
    "blindness": "blinded",
    "petrification": "petrified",
    "nonmagical disease": "disease",
    **{word: word for word in ("poison", "disease", "fear", "death", "gaze", "sonic")},
}
_DANGER = rf"(?:{'|'.join(_DANGERS)})(?: effects| attacks)?"
_SOME_DANGERS = rf"{_DANGER}(?:,? (?:and |or )?{_DANGER}){{0,8}}"
_MATERIAL = r"(?:cold iron|adamantine|silver|magic(?:al)?|good|evil|lawful|chaotic)"
_CASTER = r"(?:sorcerer|wizard|cleric|druid|oracle|bard|witch)s?"
_SETTINGS = (
    r"in an? (?:cold|hot) environment|(?:fighting )?in the rain(?: or during other stormy weather)?"
    r"|underwater|adjacent to another @|within \d\d feet of an? [^,.\d]{3,70}(?=,)"
)


def _dangers(words: str) -> list[str]:
    return [_DANGERS[word] for word in re.findall("|".join(_DANGERS), words)]


def _extend(table: Json, key: str, words: list[str]) -> None:
    table[key] = [*table.get(key, ()), *words]


@CLAUSES.sentence(
    rf"(?:spells: )?(?:an? )?@ casts? (?:arcane |divine )?spells as (?:an? )?\d\d?\w\w-level {_CASTER}"
    r"(?:,? (?:but|and|or|sorcerer)\b[^.\d]{0,160})?",
    r"(?:cleric|druid) spells are considered arcane spells [^.\d]{0,120}",
    r"(?:it|she|he|they) (?:ignores? all divine focus|favors?) [^.\d]{0,60}spells(?: it casts)?",
)
def _casts(found: re.Match[str], facts: Facts) -> None:
    facts.casts_spells = True


@CLAUSES.phrase(
    r"(?:(?:is otherwise|otherwise) (?:similar|identical) to|functions (?:as|like)|gains? the effects? of"
    r"|can use)"
    r" (?:the spell |an? |the )?([a-z' ]{3,30}?)(?: spell| \(as the spell\))?"
    r"(?: \(cl (\d\d?)\w\w(?:, dc (\d\d?))?\)|(?= for \d| once per day as a spell-like|$))"
    r"(?: as a spell-like ability)?"
)
def _as_a_spell(found: re.Match[str], facts: Facts) -> None:
    require(key_for("power", found[1]), found[0])
    facts.spells.append(found[1])
    facts.power |= {key: int(found[n]) for key, n in (("level", 2), ("dc", 3)) if found[n]}


@CLAUSES.phrase(
    r"threatens a critical(?: hit)? on (?:a roll of |an? )?(1\d)-20",
    r"a (?:critical|threat) range of (1\d)-20",
)
def _threat(found: re.Match[str], facts: Facts) -> None:
    facts.threat = int(found[1])


@CLAUSES.phrase(
    rf"(?:treated as|counts? as) ({_MATERIAL}(?:-aligned)?(?:,? (?:and )?{_MATERIAL}){{0,3}})(?: weapons?)?"
    r" for (?:the )?purposes? of (?:overcoming|bypassing) damage reduction",
    r"(?:treated as if (?:it has|they had) the|can strike incorporeal creatures as if they were)"
    r" (ghost touch)"
    r"(?: special)? weapons?(?: quality)?",
)
def _weapon_counts_as(found: re.Match[str], facts: Facts) -> None:
    words = re.findall(rf"{_MATERIAL}|ghost touch", found[1])
    _extend(facts.attack, "properties", [word.replace("magical", "magic") for word in words])


@CLAUSES.phrase(
    r"deals? (?:both )?(bludgeoning|piercing|slashing)(?: and (\w+ing))? damage(?: instead of \w+ing)?"
)
def _kind_of_blow(found: re.Match[str], facts: Facts) -> None:
    facts.attack["cuts"] = list(filter(None, found.groups()))


@CLAUSES.phrase(
    rf"{_GAINS}an? \+(\d\d?) (?:\w+ )?(?:bonus on (?:all )?saves|save bonus) against ({_SOME_DANGERS})"
)
def _saves_against(found: re.Match[str], facts: Facts) -> None:
    facts.creature.setdefault("saves_against", {}).update(dict.fromkeys(_dangers(found[2]), int(found[1])))


@CLAUSES.phrase(rf"(?:(?:is|are) immune|impervious) to ({_SOME_DANGERS})")
def _immune(found: re.Match[str], facts: Facts) -> None:
    require(re.match(r"(?:an? |the )?@", facts.text), found[0])
    _extend(facts.creature, "immune", _dangers(found[1]))


@CLAUSES.sentence(
    r"(?:the @|it) [^.\d]{0,60}under the effects? of a nondetection spell",
    r"a caster must make a dc \d\d? caster level check to overcome this effect",
)
@CLAUSES.phrase(
    rf"{_BONUS} (?:on|to) (?:all )?{_SKILLS}(?: and {_SKILLS})?(?: skill)?(?: checks)?"
    rf"(?: and to its cmd against {_MANOEUVRES})?",
    rf"(?:imparts|takes?) an? -\d\d? penalty on (?:all )?{_SKILLS} checks",
    rf"{_BONUS} (?:to its cmd (?:to avoid|against)|on) {_MANOEUVRES}(?: (?:and|or) {_MANOEUVRES})?"
    r"(?: attempts| attacks| checks)?",
    r"(?:always )?(?:applies|adds) (?:1-1/2 times|1\.5 times|twice|double) its strength (?:modifier|bonus)"
    r" (?:on|to) (?:its )?damage(?: rolls)?",
    r"(?:is|are|as) (?:always )?(?:an? )?(?:primary|secondary) (?:natural )?(?:attacks?|weapons?)",
    r"adds (?:its|her|his) \w+ modifier as an? \w+ bonus (?:\(\+\d for most @\) )?(?:to|on) (?:its|her|his)"
    r" (?:ac|initiative checks)",
    r"uses? (?:its|their) \w+ modifier on will saves instead of (?:its|their) wisdom modifier",
    r"although an? @ is tiny, it does not provoke attacks of opportunity when it makes melee attacks",
    rf"off-hand {WORD} is treated as a light weapon",
    r"(?:is|are) proficient (?:in|with) all [a-z, ]{0,50}(?:weapons|shields)(?: \(except tower shields\))?",
    r"(?:is|are) immune to any form of mind reading(?:, such as [a-z ]{0,40})?",
    r"deals? double damage (?:to|against) (?:objects|structures)",
    r"treats the object as having a hardness [a-z\d' ]{0,60}",
    r"when an? @ bites an object",
    r"deals nonlethal damage and gains no bonus from its strength score on damage dealt",
    r"protects it from nonlethal damage from (?:hot|cold) environments",
)
def _counted_in(found: re.Match[str], facts: Facts) -> None:
    facts.is_counted_in = True


@CLAUSES.sentence(
    r"in (?:areas of )?(bright light|normal light|dim light|darkness), (?:an? @|it)"
    r"(?:'s [^.\d]{0,40} to| has| is| are)"
    r" (?:(natural invisibility|invisible)|partial concealment(?: \(20% miss chance\))?|(no) concealment)"
    r"(?:, unless the darkness is magical[a-z ]{0,12})?"
)
def _hidden_by_the_light(found: re.Match[str], facts: Facts) -> None:
    unseen = {"hit": 2, "foes_flat_footed": True, "miss_chance": 50}
    stance = {"name": f"in {found[1]}", **(unseen if found[2] else {"miss_chance": 20})}
    stance |= {"on": True} if found[1] == "normal light" else {}
    facts.creature["stances"] = [*facts.creature.get("stances", ()), *([] if found[3] else [stance])]


@CLAUSES.phrase(rf"(?:when(?:ever)?|while|any time) (?:(?:an? @|it) is )?(?:{_SETTINGS})")
def _sometimes(found: re.Match[str], facts: Facts) -> None:
    facts.is_sometimes = True


@CLAUSES.phrase(rf"{_BONUS} (?:on|to) ({ROLLS})")
def _bonus(found: re.Match[str], facts: Facts) -> None:
    numbers = modifiers(found[3], int(found[1]))
    numbers |= {"bonus_type": found[2]} if key_for("bonus", found[2] or "") else {}
    facts.boost = facts.boost | {"also": [*facts.boost.get("also", ()), numbers]}


@CLAUSES.phrase(rf"{_GAINS}fast healing (\d\d?)")
def _fast_healing(found: re.Match[str], facts: Facts) -> None:
    facts.boost["each_round"] = [{"heal": int(found[1])}]


@CLAUSES.phrase(r"(?:its )?armor bonus from natural armor increases by \+?(\d) as long as it does")
def _hardened(found: re.Match[str], facts: Facts) -> None:
    facts.boost |= {"ac": int(found[1])}


@CLAUSES.sentence(r"it (?:may|can) end this state as a move action")
@CLAUSES.phrase(r"cannot move or attack as long as it remains in this state(?:, but)?")
def _withdrawn(found: re.Match[str], facts: Facts) -> None:
    facts.boost |= {"no_actions": True, "speed_percent": 0}
    facts.is_sometimes = True
