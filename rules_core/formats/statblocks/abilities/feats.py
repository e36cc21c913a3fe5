"""Pathfinder's feats (rule H7). One that is neither played nor listed in `known/feats.json` is flagged."""

import re
from collections.abc import Callable
from functools import cache

from rules_core.encounter.kinds import SIZES
from rules_core.encounter.known import table
from rules_core.encounter.known.names import key_for
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities.grabbing import size_from
from rules_core.formats.statblocks.abilities.onslaughts import add_for_best_use
from rules_core.formats.statblocks.abilities.powers import add_power
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.text import split_outside

_ALWAYS_ON = ("greater_vital_strike", "improved_vital_strike", "vital_strike"), ("great_cleave", "cleave")
"""Of each kind of feat, the best comes first."""
_STANCES = ("flyby_attack", "spring_attack", "lunge", "wind_stance")
_TRAITS = (
    *("combat_reflexes", "combat_casting", "mobility", "blind_fight", "run", "endurance"),
    *("improved_great_fortitude", "improved_lightning_reflexes", "improved_iron_will"),
)
_MARKS = re.compile(r"(?:(?:^|(?<=[a-z]) ?)(?:B|M|APG|UC|UM|ARG))?[*. ]*(?:\(.*)?$")
"""What follows a feat's name: its weapon or skill, and a superscript for a bonus feat or for its book."""
_PRACTISED = re.compile(r"improved (bull rush|disarm|grapple|overrun|sunder|trip)")
_PRACTICE, _KNOCKED_FLYING, _DUST_RADIUS = 2, 10, 60


def read_feats(block: Block, draft: Draft) -> None:
    """Call it once the riders are read, so that Snatch gives no attack a second grab."""
    feats = block.find("feats") if draft.is_pathfinder else None
    names = [_MARKS.sub("", each.strip()) for each in split_outside(feats.value, "[,;]")] if feats else []
    by_key = {key_for("stance", name): name for name in names}
    for kind in _ALWAYS_ON:
        if best := next((key for key in kind if key in by_key), None):
            draft.add("stances", [{"name": by_key[best], "on": True}])
    for name in names:
        # The lists are in English, so they say nothing of a name in Japanese.
        if not _is_played(name, draft) and name.isascii() and not _needs_nothing().fullmatch(name):
            draft.mark_unplayed(name)


@cache
def _needs_nothing() -> re.Pattern[str]:
    return re.compile("|".join(["none", *(each for kind in table("feats").values() for each in kind)]), re.I)


def _is_played(name: str, draft: Draft) -> bool:
    stance, trait, plain = key_for("stance", name), key_for("trait", name), name.lower()
    if stance in _STANCES:
        draft.add("stances", [name])
    elif trait in _TRAITS or plain == "diehard":
        draft.add("traits", [trait or "ferocity"])
    elif plain in ("point-blank shot", "point blank shot"):
        # It counts only within 30 feet, so the referee turns it on.
        draft.add("stances", [{"name": name, "missile_hit": 1, "missile_damage": 1}])
    elif found := _PRACTISED.fullmatch(plain):
        _practise(found[1].replace(" ", "_"), draft)
    elif plain in _READERS:
        return _READERS[plain](draft)
    else:
        return any(stance in kind for kind in _ALWAYS_ON)
    return True


def _practise(manoeuvre: str, draft: Draft) -> None:
    """Some blocks print the feat's bonus beside the CMB and CMD, and some leave it out."""
    creature = draft.combatant
    for usual, special in (("cmb", "cmb_for"), ("cmd", "cmd_against")):
        if usual in creature:
            creature.setdefault(special, {}).setdefault(manoeuvre, creature[usual] + _PRACTICE)


def _awesome_blow(draft: Draft) -> bool:
    """It does a slam's damage, or else that of its first melee attack."""
    melee = [each for each in draft.attacks() if "damage" in each and not {"rate", "thrown"} & set(each)]
    for attack in ([each for each in melee if "slam" in each.get("name", "")] or melee)[:1]:
        harm = {"damage": attack["damage"], "physical": True}
        felled = [harm, {"move": _KNOCKED_FLYING, "way": "away"}, {"condition": "prone"}]
        blow = {
            "manoeuvre": "awesome_blow",
            **size_from(draft, -1),
            "spares": ["incorporeal"],
            "fail": felled,
        }
        add_for_best_use({"name": "Awesome Blow", "range": "touch", "effects": [blow]}, draft)
    return bool(melee)


def add_dust_cloud(radius: int, draft: Draft) -> None:
    """It needs loose debris, which the app knows nothing of, so the referee calls it and ends it."""
    cloud = {
        "zone": "dust",
        "radius": radius,
        "fills": True,
        "on_entry": [{"condition": "in dust"}],
    }
    add_power(
        {"name": "dust cloud", "trigger": "called", "minor": True, "on": "self", "effects": [cloud]}, draft
    )


def _hover(draft: Draft) -> bool:
    """For one smaller than Large it only saves a Fly check."""
    if SIZES.index(draft.combatant.get("size", "medium")) >= SIZES.index("large"):
        add_dust_cloud(_DUST_RADIUS, draft)
    return True


def _snatch(draft: Draft) -> bool:
    """Its claws and bite grab. It stays flagged, since flinging a victim is not played."""
    for attack in draft.attacks():
        riders = attack.get("on_hit", [])
        grabs = any(each.get("manoeuvre") == "grab" for each in riders)
        if re.search("bite|claw|talon", attack.get("name", "")) and not grabs and "when" not in attack:
            grab = {"manoeuvre": "grab", **size_from(draft, 0), "fail": [{"condition": "grappled"}]}
            attack["on_hit"] = [*riders, grab]
    return False


_READERS: dict[str, Callable[[Draft], bool]] = {
    "awesome blow": _awesome_blow,
    "hover": _hover,
    "snatch": _snatch,
}
