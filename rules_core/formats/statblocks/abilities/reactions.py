"""Pathfinder's abilities that go off by themselves, such as death throes, quills and a golem's mending."""

import re
from copy import deepcopy
from itertools import pairwise

from rules_core.encounter.kinds import DAMAGE_TYPES, WEAPON_DAMAGE
from rules_core.encounter.known.names import key_for
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.circumstances import read_a_spells_own_effect
from rules_core.formats.statblocks.abilities.listing import Ability, Listing, Readers
from rules_core.formats.statblocks.abilities.powers import add_power
from rules_core.formats.statblocks.ground import is_named

_POINTS = re.compile(rf"({outcomes.AMOUNT}) points? of (?:([a-z]+) )?(?:and slashing |energy )?damage")
_RADIUS = re.compile(r"(\d{1,3})[- ](?:foot|feet)|adjacent")
_SAVES = re.compile(r"DC \d+ (?:Fort|Ref|Will)\w*|(?:Fort|Ref|Will)\w* DC \d+")
_BARE_HANDED = re.compile(r"natural (?:attack|weapon)|nd natural attacks")
_HARMS_WEAPONS = re.compile(r"broken condition|melt|weapon takes")
_SLOWED_BY = re.compile(rf"attack that deals (.+?) damage slows .* for ({outcomes.AMOUNT}) rounds")
_HEALED_BY = re.compile(r"attack that deals (\w+) .*heals 1 point of damage for (?:every|each) (\d)")
_GOLEM_SMALL_PRINT = re.compile(r"^In addition|^If the .*healing would|gets no saving throw against")
_FATAL_LOSS = re.compile(r"dies if this \w+ damage equals or exceeds")
_A_MINUTE = 10


def _sentences(ability: Ability) -> list[str]:
    return re.split(r"\. ?(?=[A-Z])", ability.description)


def _harm_in(text: str) -> list[Json]:
    """Each `2d6 points of acid damage` in the first sentence that has any."""
    sentence = next(filter(_POINTS.search, text.split(". ")), "")
    harm: list[Json] = []
    for dice, kind in _POINTS.findall(sentence):
        kind = kind or next((each for each in DAMAGE_TYPES if f"intense {each}" in sentence), "")
        typed = {"type": kind} if kind in DAMAGE_TYPES else {"physical": True}
        harm += [] if key_for("ability", kind) else [{"damage": outcomes.dice(dice), **typed}]
    return harm


def _death_throes(ability: Ability, draft: Draft) -> bool:
    text = ability.description
    radius, saves = _RADIUS.search(text), [outcomes.save_in(each) or {} for each in _SAVES.findall(text)]
    losses = outcomes.losses_in(text)[:1]
    condition = re.search(r"\b(?:or be|are|that it) \w+ [^.]*?for \S+ rounds?", text)
    harm = _harm_in(text) + losses + (outcomes.condition_in(condition[0], True) if condition else [])
    if not (radius and saves and harm and re.search(r"slain|killed|destroyed|reduced to 0", text)):
        return False
    effects = [saves[0] | {"fail": harm}]
    if re.search(r"\bhal(?:f|ves)\b", text):
        effects[0]["pass"] = [each | {"halved": True} for each in losses] or "half"
    if "contract" in text:
        effects += [each | {"tags": ["disease"], "fail": [{"condition": "diseased"}]} for each in saves[1:]]
    power = {"name": ability.name.lower(), "trigger": "dies", "area": {"burst": int(radius[1] or 5)}}
    add_power(power | outcomes.tags_in(text) | {"effects": effects}, draft)
    return len(effects) == len(saves) and not re.search(r"automatically|\bround after\b", text)


def _verdant_burst(ability: Ability, draft: Draft) -> bool:
    healing = [{"heal": f"1d8+{draft.combatant.get('level', 1)}"}]
    power = {"name": "verdant burst", "trigger": "dies", "area": {"burst": 30}, "only": ["plant"]}
    add_power(power | {"effects": healing}, draft)
    return not ability.description


def _hurts_to_hit(ability: Ability, draft: Draft) -> bool:
    """Quills, a fiery hide and the like, as they work on a bare hand and on a wrestler."""
    text, name, sentences = ability.description, ability.name.lower(), _sentences(ability)
    hitting = next((each for each in sentences if _BARE_HANDED.search(each)), "")
    if not (harm := hitting and (_harm_in(hitting) or _harm_in(text))):
        return False
    if cutting := re.search(r"its (\w+) attacks deal both (\w+ing) and (\w+ing)", text):
        for attack in [each for each in draft.attacks() if is_named(each, cutting[1])]:
            attack["properties"] = list(dict.fromkeys([*attack.get("properties", ()), *cutting.groups()[1:]]))
    save = outcomes.save_in(hitting)
    trigger = {"trigger": "struck", "set_off_by": ["one_handed"]} if "one-handed" in hitting else {}
    effects = [save | {"fail": harm}] if save else harm
    add_power({"name": name, "trigger": "touched", **trigger, "effects": effects}, draft)
    if grappling := [each for each in sentences if "grappl" in each or "anything touching" in each]:
        harm = _harm_in(". ".join(grappling)) or harm
        add_power({"name": f"{name} (grappled)", "trigger": "grappled", "effects": deepcopy(harm)}, draft)
    return not (_HARMS_WEAPONS.search(text) or re.search(r"poison|ranged attack", text))


def _heat(ability: Ability, draft: Draft) -> bool:
    """The usual heat or cold only adds to its own hits, and the stat block has added it already."""
    if re.search(r"(?i)\b(?:strik|contact|natural|unarmed)", ability.description):
        return _hurts_to_hit(ability, draft)
    kind = "fire" if ability.name.lower() == "heat" else "cold"
    return any(kind in (each.get("extra_type"), each.get("type")) for each in draft.attacks())


def _spray(ability: Ability, draft: Draft) -> bool:
    """What a cut lets out, onto the one who made it."""
    text = ability.description
    save, harm = outcomes.save_in(text), _harm_in(text) + outcomes.condition_in(text, True)
    if not (save and harm and "piercing or slashing" in text):
        return False
    power = {"name": ability.name.lower(), "trigger": "struck", "set_off_by": ["piercing", "slashing"]}
    add_power(power | {"effects": [save | {"fail": harm}]}, draft)
    return True


def burn_attackers(draft: Draft) -> None:
    """Whoever hits a creature that has *burn* with a bare limb is burnt as if it had been hit."""
    for attack in draft.attacks():
        riders = attack.get("on_hit", [])
        for fire, save in pairwise(riders):
            if fire.get("type") == "fire" and save.get("fail", [{}])[0].get("condition") == "burning":
                add_power({"name": "burn", "trigger": "touched", "effects": deepcopy([fire, save])}, draft)


def mark_fatal_losses(listing: Listing, draft: Draft) -> None:
    """A shadow's touch kills where other ability damage only leaves its victim helpless."""
    if any(_FATAL_LOSS.search(each.description) for each in listing.described):
        for effect in (each for attack in draft.attacks() for each in attack.get("on_hit", ())):
            effect |= {"fatal": True} if "ability" in effect else {}
        draft.unplayed = [each for each in draft.unplayed if each.lower() != "strength damage"]


def feed_on_drain(draft: Draft) -> None:
    """Each level that it drains gives it 5 temporary hit points, for an hour."""
    for attack in draft.attacks():
        for levels in [each["drain"] for each in attack.get("on_hit", ()) if type(each.get("drain")) is int]:
            vigour = {"condition": "invigorated", "rounds": 60 * _A_MINUTE, "temporary_hp": 5 * levels}
            attack["on_hit"].append(vigour | {"tags": ["drain"], "on_user": True})


def _rage_when_hurt(ability: Ability, draft: Draft) -> bool:
    text = ability.description
    if (text and "takes damage" not in text) or not (text or ability.name.lower() == "blood rage"):
        return False
    rage: Json = {"condition": "frenzied"}
    rage |= {"rounds": _A_MINUTE} if "minute" in text or not text else {}
    if "+4" in text:
        rage |= dict.fromkeys(("melee_hit", "melee_damage", "fort", "cmd", "hit_points_a_level"), 2)
    trigger = "wounded" if "when a" in text and "next turn" not in text else "starts_hurt"
    # "Rage" alone is the spell.
    name = re.sub("^rage$", "wounded rage", ability.name.lower())
    add_power({"name": name, "trigger": trigger, "on": "self", "uses": 1, "effects": [rage]}, draft)
    return True


def _split(ability: Ability, draft: Draft) -> bool:
    text = ability.whole.lower()
    first = text.partition("deal no damage")[0] if "deal no damage" in text else ability.text.lower()
    power: Json = {"name": "split", "on": "self"}
    if "critical hit with a slashing" in text:
        power |= {"trigger": "takes_a_critical", "set_off_by": ["slashing"], "uses": 1}
        add_power(power | {"effects": [{"split": 1}]}, draft)
        return True
    kinds = [kind for kind in (*WEAPON_DAMAGE, *DAMAGE_TYPES) if kind in first]
    least = re.search(r"(\d{1,3}) (?:hit points or (?:less|fewer)|hp)", text)
    if kinds and least:
        draft.add("immune", kinds if "deal no damage" in text else [])
        add_power(
            power | {"trigger": "exposed", "set_off_by": kinds, "effects": [{"split": int(least[1])}]}, draft
        )
    return bool(kinds and least)


def _immunity_to_magic(ability: Ability, draft: Draft) -> bool:
    """It stays flagged if some spell that is named does something to the creature that is not read."""
    draft.add("immune", ["magic"])
    if not ability.description:
        return True
    first, *rest = _sentences(ability)
    exceptions = re.findall(r"(\w+) descriptor", first) or re.findall(
        r"(?:except|and) ([a-z ]+?)(?= and|\.|$)", first.partition("resistance")[2]
    )
    draft.add("not_immune", [each.lower() for each in exceptions])
    reaction: Json = {"trigger": "exposed_to_magic", "on": "self"}
    is_whole = True
    for sentence in rest:
        if found := _SLOWED_BY.search(sentence):
            slowed = [{"condition": "slowed", "rounds": outcomes.dice(found[2])}]
            add_power(
                reaction | {"name": "slowing", "set_off_by": found[1].split(" or "), "effects": slowed}, draft
            )
        elif found := _HEALED_BY.search(sentence):
            mended = [{"remove": "slowed"}, {"heal": 0, "per_damage": int(found[2])}]
            add_power(reaction | {"name": "mending", "set_off_by": [found[1]], "effects": mended}, draft)
        elif not (_GOLEM_SMALL_PRINT.search(sentence) or read_a_spells_own_effect(sentence, draft)):
            is_whole = False
    return is_whole


READERS: Readers = {
    r"death throes|icy destruction|self-destruct": _death_throes,
    r"verdant burst": _verdant_burst,
    r"quills|barbed carapace|needle hide|protective slime|heated flesh": _hurts_to_hit,
    r"heat|cold": _heat,
    r"pus burst": _spray,
    r"rage|blood rage|(?:blood )?frenzy": _rage_when_hurt,
    r"split": _split,
    r"immun(?:e|ity)(?: to)? magic": _immunity_to_magic,
}
