"""Formats 1 and 2 kept a few spells apart from the conditions. This makes conditions of them."""

from typing import Any

from rules_core.encounter.model import Json


def with_conditions(saved: Json) -> Json:
    """One saved fighter, brought up to date. It may be unchecked: what is malformed is left as it is."""
    fighter, listed = dict(saved), saved.get("conditions", [])
    if not (isinstance(listed, list) and all(isinstance(each, dict) for each in listed)):
        return saved
    conditions = list(map(_without_plain, listed))

    def add(name: str, numbers: Json) -> None:
        id = max((each["id"] for each in conditions if type(each.get("id")) is int), default=0) + 1
        influence = {"name": name, "numbers": {"value": numbers}}
        conditions.append({"id": id, "influence": influence, "from_order": True})

    fighter.pop("touch_round", None)
    if touch := fighter.pop("touch", ""):
        add("touch_held", {"delivers": touch})
    if fighter.pop("will_save", False):
        add("past_sanctuary", {"ignores_sanctuary": True})
    if _awaits_true_strike(fighter) and "true_strike" not in map(_name, conditions):
        add("true_strike", {"true_strike": True, "ends_on": ["attack_roll"]})
    return fighter | {"conditions": conditions} if conditions else fighter


def _name(condition: Json) -> object:
    return isinstance(condition.get("influence"), dict) and condition["influence"].get("name")


def _without_plain(condition: Json) -> Json:
    """In format 1 the helpless only lost their actions, and format 2 marked their conditions as `plain`."""
    match condition:
        case {"influence": {"plain": True, "numbers": {"value": dict(numbers)}, **influence}}:
            kept = {key: value for key, value in numbers.items() if key != "helpless"}
            return condition | {"influence": influence | {"numbers": {"value": kept}}}
    return condition


def _awaits_true_strike(fighter: Json) -> bool:
    """Whether its single roll is still to come. A blow with a d20 of its own was saved with the bonus."""
    match fighter:
        case {"order": {"true_strike": True}, "acts": list(acts)}:
            return any(map(_is_unrolled, acts))
    return False


def _is_unrolled(act: Any) -> bool:
    match act:
        case {"blows": [{"kind": "pooled"}, *_]}:
            return not act.get("void")
    return False
