"""Moving an encounter between the armour scales (rule A1), and between the games' scales of speed."""

from contextlib import suppress
from typing import cast

from rules_core.encounter import distances, limits, values
from rules_core.encounter.kinds import Game
from rules_core.encounter.model import Json, feet_in
from rules_core.encounter.switches import DEFAULT_PRESET, PRESETS, SWITCHES
from rules_core.encounter.tables import other_scale
from rules_core.errors import InputError


def armour_of(rules: object) -> str:
    """The armour scale of a `rules` value, even if something else in it is wrong."""
    return _switch_in(rules, "armour")


def game_of(rules: object) -> Game:
    return cast(Game, _switch_in(rules, "game"))


def _switch_in(rules: object, name: str) -> str:
    written = rules if isinstance(rules, dict) else {"preset": rules}
    with suppress(InputError):
        return values.choice(written.get(name), tuple(map(str, SWITCHES[name])))
    preset = DEFAULT_PRESET
    with suppress(InputError):
        preset = values.choice(written.get("preset"), tuple(PRESETS))
    return str(getattr(PRESETS[preset], name))


def convert_combatant(combatant: Json, to_armour: str) -> Json:
    """A copy with AC and to-hit moved from the other scale to `to_armour`.

    What is not a number stays as typed.
    """
    old, new = ("thac0", "attack_bonus") if to_armour == "ascending" else ("attack_bonus", "thac0")
    converted = dict(combatant)
    for key in ("ac", "touch_ac", "flat_footed_ac"):
        if key in converted:
            converted[key] = _flipped(converted[key])
    if not values.absent(converted.get(old)) and values.absent(converted.get(new)):
        converted[new] = _flipped(converted.pop(old))
    return converted


def change_rules(encounter: Json, rules: Json) -> Json:
    """A copy of the encounter under other rules. Its speeds matter, and so change, only on a ground."""
    before, with_speeds = encounter.get("rules"), not values.absent(encounter.get("ground"))
    if (armour_of(before), game_of(before)) == (armour_of(rules), game_of(rules)):
        return {**encounter, "rules": rules}
    sides = [
        side | {"combatants": [under_rules(each, before, rules, with_speeds) for each in entries]}
        if (entries := side.get("combatants"))
        else side
        for side in encounter.get("sides") or []
    ]
    return {**encounter, "rules": rules, "sides": sides}


def under_rules(combatant: Json, before: object, after: object, with_speeds: bool = True) -> Json:
    """A combatant written for the rules `before`, with its numbers on the scales of the rules `after`."""
    armour, game = armour_of(after), game_of(after)
    converted = dict(combatant) if armour == armour_of(before) else convert_combatant(combatant, armour)
    # One that names its own game keeps that game's feet, which the fight converts.
    if with_speeds and game != game_of(before) and values.absent(combatant.get("game")):
        for key in ("move", "fly"):
            with suppress(InputError):
                converted[key] = feet_in(game, distances.feet(combatant.get(key), 0, limits.FEET))
    return converted


def _flipped(value: object) -> object:
    try:
        return other_scale(values.whole(value, -limits.NUMBER, limits.NUMBER))
    except InputError:
        return value
