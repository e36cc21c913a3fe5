"""Pathfinder's bursts of speed, and what a creature's charge or shove adds to a hit."""

import re
from copy import deepcopy

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.grabbing import size_from
from rules_core.formats.statblocks.abilities.listing import Ability, Readers
from rules_core.formats.statblocks.abilities.onslaughts import CHARGE_BONUS, add_charge
from rules_core.formats.statblocks.abilities.powers import add_power, uses_in
from rules_core.formats.statblocks.ground import is_named

_SHOVE = re.compile(r"\(([a-z ]+), (\d{1,2}) f")
_GRAB_ON_A_CHARGE = re.compile(r"CMB .*\+(\d+) grappl\w+ on a charge")
_ROUNDS_A_MINUTE = 10
_USUAL_SURGES = 3


def _add_burst(ability: Ability, numbers: Json, draft: Draft, **limits: object) -> None:
    power = {"name": ability.name.lower(), "trigger": "moves", "on": "self", **limits}
    add_power(power | {"effects": [{"condition": "hurrying", "rounds": 1, **numbers}]}, draft)


def _surge(ability: Ability, draft: Draft) -> bool:
    _add_burst(ability, {}, draft, uses=uses_in(ability.description) or _USUAL_SURGES)
    return "additional move action" in ability.description or not ability.description


def _quickness(ability: Ability, draft: Draft) -> bool:
    is_usual = "extra move action during its turn each round" in ability.description
    draft.add("stances", [{"name": "hurrying", "on": True}] * is_usual)
    return is_usual


def _sprint(ability: Ability, draft: Draft) -> bool:
    text, usual = ability.description, max(draft.combatant.get(key) or 0 for key in ("move", "fly"))
    if not (usual and (found := re.search(r"(?:speed to |\()(\d{2,3}) feet", text))):
        return False
    # The feet that are printed for a charge are the whole of its two moves.
    charges = "charge" in text
    numbers = {"extra_move": False, "speed_percent": 100 * int(found[1]) // (usual * (1 + charges))}
    limits = {"recharge": _ROUNDS_A_MINUTE - 1} if "per minute" in text else {"uses": 1}
    _add_burst(ability, numbers, draft, **limits, **({"set_off_by": ["charge"]} if charges else {}))
    return True


def _jet(ability: Ability, draft: Draft) -> bool:
    found = re.search(r"(?i)(?:speed of|jet) \(?(\d{2,3}) f", ability.whole)
    if found:
        away = {"move": int(found[1]), "way": "back"}
        add_power({"name": "jet", "trigger": "called", "on": "self", "effects": [away]}, draft)
    return bool(found)


def _shove(ability: Ability, draft: Draft) -> bool:
    """`push (tail slap, 10 ft.)` or `pull (tongue, 5 feet)`."""
    name, found = ability.name.lower(), _SHOVE.search(ability.text)
    if not found:
        return False
    bearers = [each for each in draft.attacks() if is_named(each, found[1])]
    for attack in bearers:
        moved = {"move": int(found[2]), "way": "away" if name == "push" else "toward"}
        shove = {
            "manoeuvre": "bull_rush" if name == "push" else "pull",
            **size_from(draft, 0),
            "fail": [moved],
        }
        riders = [each for each in attack.get("on_hit", ()) if each != {"note": name}]
        attack["on_hit"] = [*riders, shove]
    if bearers:
        draft.unplayed = [each for each in draft.unplayed if each != name]
    return bool(bearers) and not ability.description


def _on_a_charge(ability: Ability, draft: Draft) -> bool:
    text = ability.description
    bearers = [each for each in draft.attacks() if is_named(each, text) and "when" not in each]
    bearers = bearers[:1] or (draft.attacks() if "with an attack" in text else [])
    for attack in bearers:
        if "attempt to trip" in text:
            riders: list[Json] = [{"manoeuvre": "trip", "fail": [{"condition": "prone"}]}]
        elif found := re.search(r"thrown (\d+) feet .* falls prone", text):
            tossed = [{"move": int(found[1])}, {"condition": "prone"}]
            riders = [
                {"manoeuvre": "bull_rush", "spares": ["incorporeal"], **size_from(draft, -1), "fail": tossed}
            ]
        elif "double damage with its" in text and "damage" in attack:
            riders = [{"damage": attack["damage"]}]
        elif "initiate a bull rush" in text and (save := outcomes.save_in(text)):
            staggered = save | {"only_on": "critical", "fail": [{"condition": "staggered", "rounds": 1}]}
            rushing = deepcopy(attack) | {"when": "charge"}
            rushing["on_hit"] = [
                {"manoeuvre": "bull_rush", "fail": [{"move": 5, "by_margin": True}]},
                staggered,
            ]
            draft.combatant["attacks"].append(rushing)
            return True
        else:
            return False
        attack["on_hit"] = [*attack.get("on_hit", ()), *(each | {"only_on": "charge"} for each in riders)]
    return bool(bearers)


def _frightening_charge(ability: Ability, draft: Draft) -> bool:
    text = ability.description
    save, faster = outcomes.save_in(text), re.search(r"speed to (\d+) feet", text)
    fear = outcomes.condition_in(text, True)
    if not (save and fear):
        return False
    power = {"name": ability.name.lower(), "trigger": "charges", **outcomes.tags_in(text)}
    add_power(power | {"effects": [save | {"fail": fear}]}, draft)
    if faster:
        numbers = {"extra_move": False, "speed_added": int(faster[1]) - draft.combatant.get("move", 0)}
        _add_burst(Ability("sprint"), numbers, draft, set_off_by=["charge"])
    return True


def _darting_charge(ability: Ability, draft: Draft) -> bool:
    """A better grab at the end of a charge, whose whole bonus is printed beside the CMB."""
    printed = next(filter(None, map(_GRAB_ON_A_CHARGE.search, draft.unplayed)), None)
    grabbing = [each for each in draft.attacks() if each.get("on_hit", [{}])[0].get("manoeuvre") == "grab"]
    if not (printed and grabbing):
        return False
    charge: Json = deepcopy(grabbing[0]) | {"when": "charge"}
    charge["on_hit"][0]["bonus"] = int(printed[1]) + CHARGE_BONUS
    draft.combatant["attacks"].append(charge)
    draft.unplayed.remove(printed.string)
    return True


def _free_trip(ability: Ability, draft: Draft) -> bool:
    found = re.search(r"trip attack against any adjacent foe as a swift action.* \+(\d)", ability.description)
    if found:
        trip = {
            "manoeuvre": "trip",
            "bonus": draft.combatant.get("cmb", 0) + int(found[1]),
            **size_from(draft, 1),
        }
        power = {"name": ability.name.lower(), "minor": True, "range": "touch"}
        add_power(power | {"effects": [trip | {"fail": [{"condition": "prone"}]}]}, draft)
    return bool(found)


def _swoop(ability: Ability, draft: Draft) -> bool:
    """A powerful charge, which may do more from a dive."""
    rolls = re.findall(r"(\d+)d(\d+)\+(\d+) points", ability.description)
    if len(rolls) == 2 and rolls[0][1] == rolls[1][1]:
        dice, _, plus = (int(dive) - int(level) for level, dive in zip(*rolls, strict=True))
        draft.add("stances", [{"name": "diving", "extra": f"{dice}d{rolls[0][1]}+{plus}"}])
    return add_charge(ability, draft) and len(rolls) == 2


READERS: Readers = {
    r"speed surge": _surge,
    r"quickness": _quickness,
    r"sprint": _sprint,
    r"jet": _jet,
    r"push|pull": _shove,
    r"(?:sudden|leaping|clobbering) charge|toss": _on_a_charge,
    r"intimidating charge": _frightening_charge,
    r"darting charge": _darting_charge,
    r"tangling tentacles": _free_trip,
    r"swooping charge": _swoop,
}
