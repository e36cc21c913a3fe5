"""What a saved event must hold for the log to put it into words."""

from functools import lru_cache
from typing import Any

from rules_core.errors import InputError, shown
from rules_core.fight.events import VARIANT, Event
from rules_core.table.save.kinds import Bounds, typed
from rules_core.words import knows, placeholders

_TYPES = typed(Event)
_BRINGS = {
    "actor": "actor_id", "actor_id": "actor", "target": "target_id", "target_id": "target",
    "hp_change": "hp", "needed": "modifiers", "move_penalty": "move", "damage_roll": "damage result",
    "attack": "actor target result kind", "full_attack": "actor target targets hits needed",
    "surprise": "side surprised", "initiative": "rolls", "pass": "rolls", "refused": "actor",
    "stun": "damage hp_before count", "stunned": "actor left count lost", "all_forgo": "names",
    "spell": "spell", "casting": "count", "upkeep": "hp_change name",
    "ruling.condition": "name effect until edge anchor", "ruling.edit": "changes hp_change",
    "power": "actor targets", "ray": "actor target", "save": "actor name", "turn_undead": "actor count text",
    "condition": "target name until edge anchor", "note": "target text", "vigour": "actor hp_change",
    "harm": "target damage hp_change", "healed": "target count", "loss": "target name count total",
    "restored": "target name count",
    "summoned": "target", "dispel": "target name", "zone": "name", "absorbed": "target name",
    "at_random": "actor name",
    "spared": "target", "manoeuvre": "target name", "resistance": "target",
    "ground": "feet", "move": "actor", "ruling.plan": "do", "stance": "actor name", "curtailed": "actor left",
    "concealment": "miss_chance", "ruling.condition_back": "name", "ruling.power": "source",
    "ruling.order": "speed", "ruling.skip": "text", "ruling.amend": "amends", "ruling.amended": "hp_change",
    "ruling.unharmed": "amends", "ruling.corrected": "amends hp_change",
}  # fmt: skip
"""The fields that come with a field or a type, beyond those that its words name."""
_WORKED_OUT = {"ruling": {"lasts"}, "full_attack": {"count"}, "note": {"targets"}}
_WORDED_APART = ("round", "power", "vigour", "curtailed", "ground")


def check_event(event: Any, bounds: Bounds) -> None:
    _TYPES.check(event, bounds)
    kind = event["type"]
    variant, fields = event.get(VARIANT.get(kind), ""), tuple(event)
    if missing := _missing(kind, variant, fields, tuple(event["why"])) or _missing_inside(event):
        raise InputError("save.missing", (missing,))
    sentence = _sentence(kind, variant, fields) if kind != "refused" else f"why.{event['why'][0]}"
    if kind not in _WORDED_APART and not knows(sentence):
        raise InputError("save.impossible", (VARIANT.get(kind, "why"),), text=shown(variant))


@lru_cache(maxsize=4096)
def _sentence(kind: str, variant: str, fields: tuple[str, ...]) -> str:
    if knows(f"log.{kind}_{variant}"):
        return f"log.{kind}_{variant}"
    return f"log.{'special' if 'special' in fields else kind}.{variant}" if variant else f"log.{kind}"


@lru_cache(maxsize=4096)
def _missing(kind: str, variant: str, fields: tuple[str, ...], why: tuple[str, ...]) -> str:
    needed = {
        field for given in (kind, f"{kind}.{variant}", *fields) for field in _BRINGS.get(given, "").split()
    }
    needed |= {VARIANT[kind]} if kind in VARIANT else set()
    needed |= placeholders(_sentence(kind, variant, fields)) - _WORKED_OUT.get(kind, set())
    needed |= placeholders(f"sum.{kind}") if "die" in fields else set()
    for reason in why:
        needed |= {
            "iteratives" if name == "count" and reason[0] == "M" else name
            for name in placeholders(f"why.{reason}")
        }
    return min(needed - set(fields), default="" if why else "why")


def _missing_inside(event: Any) -> str:
    """Of the parts of a roll, a sum or a list."""
    for roll in (*event.get("confirm", ()), *([event] if "needed" in event else ())):
        if "total" not in roll and "verdict" not in roll:
            return "total"
    if working := event.get("damage_roll"):
        needed = {"dice"} if event["result"] == "glancing" else {"faces", "rolled"}
        needed |= {"dice", "modifier", "doubling"} if working.get("faces") else set()
        needed |= {"extra_dice"} if "extra" in working else set()
        if needed - working.keys():
            return "damage_roll"
    own_dice = event["type"] == "initiative" and "scores" not in event
    if own_dice and any(not {"modifier", "roll_off"} <= roll.keys() for roll in event["rolls"]):
        return "scores"
    return "" if _whole_bands(event.get("bands")) else "bands"


def _whole_bands(bands: list[Any] | None) -> bool:
    return bands is None or (
        bool(bands) and all(b["hits"] > 0 or b.keys() & {"glancing", "weapon"} for b in bands)
    )
