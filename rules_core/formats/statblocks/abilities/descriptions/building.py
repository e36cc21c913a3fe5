"""From the facts of a description to riders, powers, stances and defences.

Each function checks all that it needs before it changes the creature, so a refusal leaves no trace.
"""

import re
from copy import deepcopy

from rules_core.encounter.kinds import WEAPON_DAMAGE
from rules_core.encounter.known import table
from rules_core.encounter.known.names import key_for
from rules_core.encounter.model import Json
from rules_core.encounter.terms import NO_LIMIT
from rules_core.formats.drafts import Draft, Remark
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.descriptions.facts import Facts, NothingSaidError, require
from rules_core.formats.statblocks.abilities.grabbing import size_modifier
from rules_core.formats.statblocks.abilities.listing import Ability, Listing
from rules_core.formats.statblocks.abilities.powers import add_power, list_power, uses_in
from rules_core.formats.statblocks.abilities.riders import DescribedRider
from rules_core.formats.statblocks.ground import is_named

_IS_DONE = re.compile(r"(?i)\bcan\b|\bwhen (?:an?|the) ")
"""What tells of something that the creature does, and not of something that is always so."""
_WIDE_RADIUS = 30


def build(facts: Facts, ability: Ability, listing: Listing, draft: Draft) -> DescribedRider:
    """Give the creature what the facts say, but for a rider, which is returned."""
    require(
        facts.threat is None or any(each.get("threat") == facts.threat for each in draft.attacks()), "threat"
    )
    attacks = _attacks_meant(facts, ability, draft)
    effects = _effects(facts, ability, attacks)
    require(attacks or not facts.attack.keys() - {"properties"} or facts.is_ranged_touch, "an attack")
    require(sum(map(bool, (effects, facts.spells, facts.boost))) <= 1, "one use")
    require(facts.boost_rounds is None or facts.boost or facts.spells, "a duration")
    require(facts.boost or not facts.is_sometimes, "setting")
    # Words that were not understood may forbid its use, so only a creature's staples are played in part.
    is_printed = any(facts.name in each.get("effect", "") for each in attacks)
    is_a_staple = is_printed or ability.is_an_aura or re.search("breath|gaze", facts.name)
    if facts.has_skipped and not is_a_staple:
        require(effects and not attacks and facts.action != "aura", "the rest")
        facts.power["trigger"] = "called"
    if attacks:
        _describe_attacks(facts, attacks, effects)
    elif effects:
        _add_power(facts, ability, effects, draft)
    elif facts.spells:
        _add_spell(facts, ability, draft)
    elif facts.boost:
        _add_boost(facts, draft)
    elif not (facts.creature or facts.is_counted_in or facts.threat or facts.casts_spells):
        raise NothingSaidError
    else:
        require(not (facts.action or facts.power or facts.attack or facts.on_hit), "a quality's use")
    for key in ("immune", "stances"):
        draft.add(key, facts.creature.get(key, ()))
    if "saves_against" in facts.creature:
        draft.combatant.setdefault("saves_against", {}).update(facts.creature["saves_against"])
    if facts.casts_spells and not listing.spells:
        draft.remarks.append(Remark("import.unplayed.no_spell_list"))
    if effects or facts.spells or facts.boost:
        draft.guess("described", name=ability.name)
    scope = facts.scope | ({"only_on": facts.only_on} if facts.only_on else {})
    scoped = [each if each.get("on_user") else each | scope for each in effects]
    for trigger in facts.triggers:
        name = facts.name + " (grappled)" * (trigger == "grappled")
        add_power({"name": name, "trigger": trigger, "effects": deepcopy(scoped)}, draft)
    return DescribedRider(ability.name, attacks, scoped)


def _attacks_meant(facts: Facts, ability: Ability, draft: Draft) -> list[Json]:
    """The printed attacks that the ability is, or follows. None for a power or a quality."""
    attacks = [] if ability.is_an_aura else draft.attacks()
    if printed := [
        each for each in attacks if re.search(rf"\b{re.escape(facts.name)}\b", each.get("effect", ""))
    ]:
        return printed
    if itself := [each for each in attacks if each.get("name", "").lower() in (facts.name, facts.name[:-1])]:
        return itself
    if facts.action or facts.area or facts.radius or facts.within or facts.is_ranged_touch:
        return []
    if facts.on_hit or facts.attack:
        named = [each for each in attacks if is_named(each, facts.on_hit)]
        named = named or [each for each in attacks if is_named(each, ability.whole)]
        is_for_all = "natural attacks" in ability.description
        found = [each for each in attacks if "natural" in each] if is_for_all else named
        require(found, "an attack")
        return found
    losses = [each.effect for each in facts.outcomes if "ability" in each.effect]
    return [each for each in attacks if losses and outcomes.losses_in(each.get("effect", "")) == losses[:1]]


def _effects(facts: Facts, ability: Ability, attacks: list[Json]) -> list[Json]:
    """Its outcomes, with those that depend on a save inside it."""
    printed = {each.get(key) for each in attacks for key in ("damage", "extra")}
    is_spelt_out = any(not each.is_a_verb and each.branch == "fail" for each in facts.outcomes)
    facts.outcomes = [
        each
        for each in facts.outcomes
        if not (each.is_a_verb and each.branch == "always" and is_spelt_out)
        and not (each.branch in ("always", "printed") and each.effect.get("damage", "") in printed)
    ]
    failed, passed = facts.effects("fail"), facts.effects("pass")
    save = (facts.save or _usual_save(facts) or {}) if failed else {}
    dc = save.get("dc") or outcomes.dc_in(ability.text)
    require(
        bool(save and dc) == bool(failed or passed or facts.save) and not facts.effects("printed"), "a save"
    )
    save |= {"dc": dc}
    for each in facts.outcomes:
        if facts.saves_again and each.branch == "fail" and "condition" in each.effect:
            each.effect |= {
                "each_round": [*each.effect.get("each_round", ()), dict(save)],
                "ends_on_saves": 1,
            }
        else:
            require(not each.needs_duration, "a duration")
    # What one who is afraid already gets goes first, or it would follow from this ability's own fear.
    failed.sort(key=lambda each: "bearing" not in each)
    names = [each["condition"] for each in failed if "condition" in each]
    require(len(names) == len(set(names)), "a condition twice")
    if failed:
        save |= {"fail": failed} | ({"pass": "half"} if facts.halves else {"pass": passed} if passed else {})
    return [*facts.effects("always"), *[save] * bool(failed), *filter(None, [facts.zone])]


def _usual_save(facts: Facts) -> Json | None:
    """These two are defined by a subtype, so a creature's own entry gives only the DC and the outcome."""
    return {"save": "will"} if facts.name in ("unnerving gaze", "horrific appearance") else None


def _describe_attacks(facts: Facts, attacks: list[Json], effects: list[Json]) -> None:
    is_a_missile = all({"rate", "thrown"} & set(each) for each in attacks)
    feet = facts.range or facts.within
    is_aimed = facts.action or feet or facts.is_ranged_touch or "uses" in facts.power
    require(is_a_missile or not is_aimed, "a missile")
    require(
        not (
            facts.area
            or facts.radius
            or facts.boost
            or facts.spells
            or facts.power.keys() - {"uses", "affects_again"}
        ),
        "use",
    )
    # Dice that differ from those printed with a missile are a misprint, and no further damage.
    require(not (is_a_missile and any("damage" in each for each in effects)), "other dice")
    # An attack does not remember who has saved against it, and always takes the turn.
    facts.is_partial = facts.is_partial or "affects_again" in facts.power or facts.action == "minor"
    require(effects or facts.attack or facts.is_counted_in or facts.threat or feet or facts.on_hit, "nothing")
    # `needs_hits` holds back all of an attack's riders.
    require(facts.needs_hits == 1 or not any("effect" in each for each in attacks), "other riders")
    for attack in attacks:
        cuts, had = facts.attack.get("cuts", []), attack.get("properties", [])
        had = [each for each in had if not (cuts and each in WEAPON_DAMAGE)]
        if properties := [*had, *cuts, *facts.attack.get("properties", ())]:
            attack["properties"] = list(dict.fromkeys(properties))
        attack |= {key: facts.attack[key] for key in ("range", "ammunition") if key in facts.attack}
        if feet:
            attack |= {"range": feet, "properties": list(dict.fromkeys([*properties, "fixed range"]))}
        attack |= (
            {"ammunition": facts.power["uses"] * attack.get("count", 1)} if "uses" in facts.power else {}
        )
        attack |= {"touch": True} if facts.is_ranged_touch else {}
        attack |= {"needs_hits": facts.needs_hits} if facts.needs_hits > 1 else {}


def _add_power(facts: Facts, ability: Ability, effects: list[Json], draft: Draft) -> None:
    require(not facts.only_on and facts.needs_hits == 1 and "range" not in facts.attack, "a hit")
    is_a_gaze = facts.name.endswith("gaze") and not facts.action
    _read_brackets(facts, ability)
    is_called_an_aura = ability.is_an_aura or "aura" in facts.name.split()
    is_an_aura = (is_called_an_aura or facts.action == "aura") and not facts.power.keys() & {
        "uses",
        "recharge",
    }
    is_an_aura = is_an_aura and facts.action != "standard"
    require(not facts.on_hit or facts.area or facts.is_ranged_touch or facts.effects("always"), "a hit")
    require(not facts.triggers, "a reaction")
    listed = outcomes.range_in(ability.text).get("range")
    usual = outcomes.ALL_WHO_LOOK["range"] if is_a_gaze else None
    around = facts.radius or facts.within or facts.range or listed or usual
    require(around or facts.area, "a range")
    # A name that is also a spell's would bring that spell's rules.
    power: Json = {
        "name": f"{facts.name} {'aura' if is_an_aura else 'attack'}"
        if key_for("power", facts.name)
        else facts.name
    }
    power |= facts.power
    if is_a_gaze:
        facts.limit("tags", "gaze")
        if facts.name == "unnerving gaze":
            facts.limit("tags", "mind")
            facts.limit("tags", "fear")
        power = {**outcomes.ALL_WHO_LOOK, **power, "range": around}
    elif is_an_aura:
        # Unless it says otherwise, an aura with a save touches each foe once in a fight.
        require(len(effects) == 1 or not facts.save or "affects_again" in power, "an aura's second effect")
        power |= {"aura": True, "range": around}
    else:
        require(facts.action or facts.power or _IS_DONE.search(ability.description), "an action")
        power |= _aim(facts, around, draft) | ({"minor": True} if facts.action == "minor" else {})
        draft.combatant.setdefault("tactics", "best")
    spares = {"spares": facts.scope.pop("spares")} if "spares" in facts.scope else {}
    add_power(power | facts.scope | {"effects": [each | spares for each in effects]}, draft)


def _read_brackets(facts: Facts, ability: Ability) -> None:
    """Take what the description leaves to the listing, as in `(30-ft. cone, usable every 1d4 rounds)`."""
    area = outcomes.area_in(ability.text).get("area", {})
    facts.area = facts.area or (area if "burst" not in area else None)
    if recharge := re.search(rf"every ({outcomes.AMOUNT}) rounds", ability.text):
        facts.power.setdefault("recharge", recharge[1])
    if aimed := re.search(r"([-+]\d{1,2}) ranged touch", ability.text):
        facts.is_ranged_touch = True
        facts.power.setdefault("to_hit", int(aimed[1]))
    if uses := uses_in(ability.text):
        facts.power.setdefault("uses", uses)
    if "breath" in facts.name and not facts.power.keys() & {"uses", "recharge"}:
        facts.power["recharge"] = "1d4"


def _aim(facts: Facts, around: int | None, draft: Draft) -> Json:
    """Whom a power that takes an action reaches. With no ground, how many an area catches is a ruling."""
    if facts.is_ranged_touch:
        require(not facts.radius, "a ray's burst")
        feet = around or next(iter((facts.area or {}).values()))
        return {
            "range": feet,
            "to_hit": facts.power["to_hit"] if "to_hit" in facts.power else _ranged_bonus(draft),
        }
    if facts.area:
        require(not (facts.radius or facts.range), "two areas")
        return {"area": facts.area, "targets": outcomes.usual_catch(facts.area)}
    if facts.radius and facts.range:
        return {"range": facts.range, "area": {"burst": facts.radius}, "targets": "1d4+1"}
    require(len({facts.radius, facts.within, facts.range} - {None}) <= 1, "two ranges")
    if facts.is_for_one:
        require(not facts.radius, "one in a radius")
        return {"range": around}
    return {
        "range": around,
        "whole_area": True,
        "targets": "2d4+2" if (around or 0) >= _WIDE_RADIUS else "1d4+1",
    }


def _ranged_bonus(draft: Draft) -> int:
    """Base attack, Dexterity, and the modifier for size that is printed with its AC."""
    creature = draft.combatant
    require(isinstance(creature.get("dex"), int) and isinstance(creature.get("bab"), int), "its numbers")
    return int(creature["bab"] + creature["dex"] // 2 - 5 + size_modifier(draft))


def _add_spell(facts: Facts, ability: Ability, draft: Draft) -> None:
    is_usable = facts.action or "uses" in facts.power
    require(
        len(facts.spells) == 1 and is_usable and not (facts.on_hit or facts.save or facts.area), "a spell"
    )
    require(
        table("powers_pathfinder").get(key_for("power", facts.spells[0]) or "", {}).get("effects"),
        "its effects",
    )
    if facts.boost_rounds:
        _add_brief_spell(facts, draft)
        return
    power = {"name": facts.spells[0], "uses": uses_in(ability.text) or NO_LIMIT}
    power |= ({"dc": dc} if (dc := outcomes.dc_in(ability.text)) else {}) | facts.power
    power |= {"minor": True, "spell": False} if facts.action == "minor" else {}
    power |= {"range": feet} if (feet := facts.range or facts.within) else {}
    require(list_power(power, draft), "too many powers")


def _add_brief_spell(facts: Facts, draft: Draft) -> None:
    """A helpful spell that the creature gives itself, for a time of its own."""
    row = table("powers_pathfinder").get(key_for("power", facts.spells[0]) or "", {})
    effects = [
        each | {"rounds": facts.boost_rounds} if "rounds" in each else each for each in row.get("effects", ())
    ]
    require(
        row.get("on") == "allies" and effects and not re.search(r"\{\w+\}", str(effects)), "a spell's effect"
    )
    power = {"name": facts.name, "on": "self", **facts.power, "effects": deepcopy(effects)}
    add_power(power | ({"minor": True} if facts.action == "minor" else {}), draft)


def _add_boost(facts: Facts, draft: Draft) -> None:
    require(
        not (facts.on_hit or facts.radius or facts.within or facts.range or facts.scope), "a boost for others"
    )
    if facts.is_sometimes:
        require(not facts.power and facts.boost_rounds is None, "a stance with a limit")
        draft.add("stances", [{"name": facts.name, **facts.boost}])
        return
    require(facts.action in ("standard", "minor") and facts.boost_rounds, "a boost's use")
    boost = {"condition": facts.name, "rounds": facts.boost_rounds, **facts.boost}
    power = {"name": facts.name, "on": "self", **facts.power, "effects": [boost]}
    add_power(power | ({"minor": True} if facts.action == "minor" else {}), draft)
    draft.combatant.setdefault("tactics", "best")
