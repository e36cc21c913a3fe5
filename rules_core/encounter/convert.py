"""Moving an encounter between descending and ascending armour (rule A1). Nothing typed is lost."""

from contextlib import suppress
from typing import cast

from rules_core.encounter import limits, values
from rules_core.encounter.kinds import Game
from rules_core.encounter.model import Json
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
    """A copy of the encounter under other rules, with its numbers on their armour scale."""
    changed = {**encounter, "rules": rules}
    armour = armour_of(rules)
    if armour != armour_of(encounter.get("rules")):
        changed["sides"] = [
            {
                **side,
                "combatants": [convert_combatant(entry, armour) for entry in side.get("combatants") or []],
            }
            for side in encounter.get("sides") or []
        ]
    return changed


def _flipped(value: object) -> object:
    try:
        return other_scale(values.whole(value, -limits.NUMBER, limits.NUMBER))
    except InputError:
        return value
