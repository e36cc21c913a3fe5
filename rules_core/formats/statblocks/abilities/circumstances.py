"""Pathfinder's abilities that hang on where a creature is, or on whom it fights.

The app knows nothing of light, water or smoke. Each is a stance, or a power that waits to be called.
"""

import re

from rules_core.encounter.known.names import key_for
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.nouns import singular
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.feats import add_dust_cloud
from rules_core.formats.statblocks.abilities.listing import Ability, Readers
from rules_core.formats.statblocks.abilities.powers import add_power

_HATED = re.compile(r"\+(\d) (?:bonus on attack rolls against|to attack vs\.) (.*)")
_FLUNG_BY = re.compile(r"A ([a-z ]+) spell cast on .* back (\d+) feet, stunning .* DC (\d+) Fort")
_NAMED_SPELL = re.compile(r"(?:A |Spells like )?([A-Za-z ]+?) (?:spell )?(?:slows|drives|deals|that create)")
_USUAL_GLIDES = {"ice": "control water", "earth": "move earth", "stone": "move earth"}
_USUAL_SMOKE = "nauseated, Fortitude DC 14"
_AC_AGAINST = re.compile(r"AC \+(\d) deflect\w* vs\. (evil|good)$")


def _on_the_referees_word(name: str, effects: list[Json], draft: Draft) -> None:
    power = {"name": name, "trigger": "called", "minor": True, "on": "self"}
    add_power(power | {"effects": effects}, draft)


def read_a_spells_own_effect(sentence: str, draft: Draft) -> bool:
    """Such as "Warp wood slows it for 2d6 rounds". False unless every number in the sentence is played."""
    spell = _NAMED_SPELL.match(sentence)
    if not spell or re.search(r"per caster level|negates|heals|\bas if\b", sentence):
        return False
    effects = outcomes.damage_in(sentence)
    if found := re.search(rf"(slow|stagger)\w*\b.* for ({outcomes.AMOUNT}) rounds", sentence):
        condition = {"slow": "slowed", "stagger": "staggered"}[found[1]]
        effects.append({"condition": condition, "rounds": outcomes.dice(found[2])})
    if found := re.search(r"back (\d+) feet", sentence):
        effects.append({"move": int(found[1]), "way": "back"})
    if found := re.search(r"armor bonus by (\d) for 1 minute", sentence):
        effects.append({"condition": "cracked", "rounds": 10, "ac": -int(found[1])})
    if effects:
        _on_the_referees_word(f"struck by {spell[1].lower()}", effects, draft)
    return bool(effects)


def _susceptible_to_a_spell(ability: Ability, draft: Draft) -> bool:
    first, *rest = ability.description.split(". ")
    return read_a_spells_own_effect(first, draft) and all("spell resistance" in each for each in rest)


def _rain_frenzy(ability: Ability, draft: Draft) -> bool:
    draft.add("stances", ["enraged"] * ("affected by the rage spell" in ability.description))
    return "affected by the rage spell" in ability.description


def _sunlight(ability: Ability, draft: Draft) -> bool:
    text = ability.description
    stance: Json = {"name": "in sunlight"}
    if "every hour" in text:
        return True
    if "turning to stone" in text and (save := outcomes.save_in(text)):
        stance |= {"one_attack": True, "each_round": [save | {"fail": [{"condition": "petrified"}]}]}
    elif "Each round" in text and (harm := outcomes.damage_in(text)):
        stance["each_round"] = harm
    elif "powerless" in ability.name.lower():
        stance |= {"one_attack": True, "only_on_order": True}
    else:
        return False
    draft.add("stances", [stance])
    # What a spell does to one who possesses another's body is a matter for that spell.
    spells = [each for each in text.split(". ") if "sunburst" in each and "magic jar" not in each]
    return all(read_a_spells_own_effect(each, draft) for each in spells)


def _salt(ability: Ability, draft: Draft) -> bool:
    harm = outcomes.damage_in(ability.description) or [{"damage": "1d6"}] * ("leech" in ability.text)
    if harm:
        _on_the_referees_word("salt", harm, draft)
    return bool(harm)


def _smoke(ability: Ability, draft: Draft) -> bool:
    text = ability.description or _USUAL_SMOKE
    if save := "nauseated" in text and outcomes.save_in(text):
        # The round in the smoke comes before the rounds that follow it.
        choking = save | {"fail": [{"condition": "nauseated", "rounds": "1d4+1"}]}
        draft.add("stances", [{"name": "in smoke", "each_round": [choking]}])
    return bool(save)


def _darkness(ability: Ability, draft: Draft) -> bool:
    slowed = {"one_attack": True, "hit": -1, "ac": -1, "ref": -1, "speed_percent": 50}
    draft.add("stances", [{"name": "in deep darkness", **slowed}] * ("is slowed" in ability.description))
    return "is slowed" in ability.description


def _shadow_blend(ability: Ability, draft: Draft) -> bool:
    if found := re.search(r"concealment \((\d+)% miss chance", ability.description):
        draft.add("stances", [{"name": "in shadow", "miss_chance": int(found[1]), "on": True}])
    elif "becoming invisible" in ability.description:
        draft.add("stances", ["invisible"])
    return bool(found) or "becoming invisible" in ability.description


def _natural_invisibility(ability: Ability, draft: Draft) -> bool:
    """Where it is only as good as the spell, it has to be taken up again after each attack."""
    if re.search(r"as (?:per )?the (?:invisibility )?spell", ability.description):
        unseen = {"condition": "invisible", "ends_on": ["attack"]}
        _on_the_referees_word(ability.name.lower(), [unseen], draft)
    else:
        draft.add("stances", [{"name": "invisible", "on": True}])
    return True


def _glide(ability: Ability, draft: Draft) -> bool:
    found = _FLUNG_BY.search(ability.description)
    spell, feet, dc = found.groups() if found else (_USUAL_GLIDES[ability.name.lower().split()[0]], 30, 15)
    stunned = {"save": "fort", "dc": int(dc), "fail": [{"condition": "reeling", "rounds": 1}]}
    draft.add("stances", ["burrowed"])
    _on_the_referees_word(f"flung by {spell}", [{"move": int(feet), "way": "back"}, stunned], draft)
    return True


def _traits_in(text: str) -> list[str]:
    names = re.split(
        r",? (?:and|or) |, ", re.sub(r"^humanoid creatures of the | (?:subtype|humanoids).*", "", text)
    )
    keys = [key_for("trait", name) or key_for("trait", singular(name)) or "" for name in names]
    return keys if all(keys) else []


def _favoured_enemy(ability: Ability, draft: Draft) -> bool:
    found = re.findall(r"([a-z][a-z ]*) \+(\d)", ability.text.partition("(")[2])
    parts = [{"hit": int(n), "damage": int(n), "against": _traits_in(name)} for name, n in found]
    if not (parts and all(part["against"] for part in parts)):
        return False
    draft.add("stances", [{"name": "favoured enemy", "on": True, "also": parts}])
    return True


def _hatred(ability: Ability, draft: Draft) -> bool:
    found = _HATED.search(ability.description or ability.text)
    if hated := found and _traits_in(found[2]):
        draft.add("stances", [{"name": "hatred", "on": True, "hit": int(found[1]), "against": hated}])
    return bool(hated)


def _swarming(ability: Ability, draft: Draft) -> bool:
    draft.add("stances", ["swarming"] * ("flanking" in ability.description))
    return "flanking" in ability.description


def _menace(ability: Ability, draft: Draft) -> bool:
    if dc := outcomes.dc_in(ability.whole):
        save = {"save": "will", "dc": dc, "fail": [{"condition": "menaced"}]}
        add_power({"name": "aura of menace", "aura": True, "range": 20, "effects": [save]}, draft)
    return bool(dc)


def _unnatural_aura(ability: Ability, draft: Draft) -> bool:
    power = {"name": "unnatural aura", "aura": True, "range": 30, **outcomes.range_in(ability.text)}
    add_power(power | {"only": ["animal"], "effects": [{"condition": "balking", "rounds": 1}]}, draft)
    return "panic" not in ability.description


def _dust_cloud(ability: Ability, draft: Draft) -> bool:
    if found := re.search(r"gains Hover .* (\d{1,3})-foot radius\.$", ability.description):
        add_dust_cloud(int(found[1]), draft)
    return bool(found)


def _mark_quarry(ability: Ability, draft: Draft) -> bool:
    """As with a smite, the referee turns it on while the creature fights that one foe."""
    is_usual = not ability.description or "+1 bonus on all attack rolls, damage rolls" in ability.description
    draft.add("stances", [{"name": "against its quarry", "hit": 1, "damage": 1}] * is_usual)
    return is_usual


def _implant(ability: Ability, draft: Draft) -> bool:
    """An egg that paralyses its host, who must be helpless already."""
    if found := re.search(r"must be helpless.* perpetual paralysis", ability.description):
        numbed = {"condition": "paralysed", "spares": ["undead", "construct"]}
        add_power({"name": "implant", "trigger": "called", "range": "touch", "effects": [numbed]}, draft)
    return bool(found)


def ward_against_an_alignment(draft: Draft) -> None:
    """`AC 19 (+9 natural; +2 deflection vs. evil)`, which was flagged as the armour class was read."""
    for flagged in list(draft.unplayed):
        if found := _AC_AGAINST.match(flagged):
            ward = {"ac": int(found[1]), "bonus_type": "deflection", "against": [found[2]]}
            draft.add("stances", [{"name": "protective aura", "on": True, **ward}])
            draft.unplayed.remove(flagged)


READERS: Readers = {
    r"sunlight (?:powerlessness|petrification)|vulnerab\w+ to sunlight": _sunlight,
    r"(?:susceptible|vulnerable) to salt": _salt,
    r"vulnerable to smoke": _smoke,
    r"vulnerable to supernatural darkness": _darkness,
    r"susceptible to shatter": _susceptible_to_a_spell,
    r"rain frenzy": _rain_frenzy,
    r"natural invisibility": _natural_invisibility,
    r"shadow blend": _shadow_blend,
    r"(?:earth|ice|stone) glide": _glide,
    r"favou?red enem(?:y|ies)": _favoured_enemy,
    r"hatred|\+\d to attack vs\..*": _hatred,
    r"swarming": _swarming,
    r"dust cloud": _dust_cloud,
    r"mark quarry": _mark_quarry,
    r"implant": _implant,
    r"aura of menace": _menace,
    r"unnatural aura": _unnatural_aura,
}
