"""osrlib's monsters, which are for the Basic and Expert rules."""

import re

from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft, Remark
from rules_core.formats.statblocks.routines import arm

from .bodies import describe_body, new_attack
from .casters import teach_spells
from .corrections import apply_corrections, mark_incomplete
from .osrlib_abilities import read_abilities, without_links
from .osrlib_corrections import CORRECTIONS

_ALWAYS_HIT = 20
_NO_ATTACK_ROLL = re.compile(r"breath|gaze|magic|spell|song|bolt|aura|squeeze|spores")


def convert(monster: Json, slots: tuple[int, ...]) -> Draft:
    """Only the descending numbers are used: the ascending ones are 19 less them, where rule A1 has 20."""
    name = re.sub(r"\((\d+)\)$", r"(\1 HD)", monster["name"].removesuffix(" (Monster)"))
    draft = Draft({"name": name, "game": "basic", "thac0": monster["thac0"]})
    _armour(monster, draft)
    _hit_dice(monster["hit_dice"], draft.combatant)
    _movement(monster["movement"], draft)
    if monster["morale"]:
        draft.combatant["morale"] = monster["morale"]
    routines = [
        [_attack(each, draft) for each in routine["attacks"] if _is_a_blow(each)]
        for routine in monster["attacks"]
    ]
    # It normally fights with the first, which must then be able to wound.
    arm(draft, sorted(routines, key=lambda routine: not any("damage" in each for each in routine)))
    missing = read_abilities(monster, draft)
    missing += apply_corrections([each for each in CORRECTIONS if each.covers(name)], draft)
    describe_body(draft.combatant)
    mark_incomplete(draft, missing)
    if slots:
        teach_spells(draft, slots)
    _keep_the_rest(monster, draft)
    return draft.finish()


def slots_by_chance(monster: Json) -> tuple[int, ...]:
    """The spells of each level that a dragon has if it is one of those that cast."""
    chances = (each["prose"] for each in monster["abilities"] if re.match(r"\d\d%; \d ×", each["prose"]))
    return tuple(map(int, re.findall(r"(\d) ×", next(chances, ""))))


def _armour(monster: Json, draft: Draft) -> None:
    draft.combatant["ac"] = monster["ac"] if monster["attack_roll_required"] else _ALWAYS_HIT
    if not monster["attack_roll_required"]:
        draft.remarks.append(Remark("books.guess.always_hit", {"ac": _ALWAYS_HIT}))
    others = (f"{each['ac']} {each['condition']}".strip() for each in monster["ac_alternates"])
    draft.keep("Other descending AC", ", ".join(others))


def _hit_dice(dice: Json, combatant: Json) -> None:
    if dice["count"] == 0 or dice["die"] == 4:
        combatant["hd"] = "1/2"
    else:
        combatant["hd"] = f"{dice['count']}{dice['modifier']:+}".removesuffix("+0")
    if dice["fixed_hp"]:
        combatant["hp"] = dice["fixed_hp"]


def _movement(modes: list[Json], draft: Draft) -> None:
    """The first speed is the one that it fights at, even if that is in water or in the air."""
    draft.combatant["move"] = modes[0]["encounter_rate_feet"]
    if flight := next((mode for mode in modes if mode["descriptor"] == "flying"), None):
        draft.combatant["fly"] = flight["encounter_rate_feet"]
    if any(mode["descriptor"] for mode in modes):
        rates = (f"{mode['encounter_rate_feet']}' {mode['descriptor'] or ''}".strip() for mode in modes)
        draft.keep("Speeds", ", ".join(rates))


def _is_a_blow(printed: Json) -> bool:
    """Not a power, nor something that it does only to ships."""
    only_to_ships = not printed["damage"] and any("hull" in each for each in printed["effects"])
    return not (only_to_ships or _NO_ATTACK_ROLL.fullmatch(printed["name"].split()[-1]))


def _attack(printed: Json, draft: Draft) -> Json:
    name, options = printed["name"].replace(": ", " "), printed["fixed_damage_options"]
    damage = printed["damage"] or printed["fixed_damage"] or next(iter(options), "")
    attack = new_attack(name, printed["count"], str(damage))
    if options:
        draft.remarks.append(Remark("books.guess.damage_varies", {"name": name, "damage": damage}))
    if riders := [each.replace("_", " ") for each in printed["effects"] if "hull" not in each]:
        attack["effect"] = ", ".join(riders)
    return attack


def _keep_the_rest(monster: Json, draft: Draft) -> None:
    draft.keep("", without_links(monster["intro"]))
    draft.keep("Morale", ", ".join(f"{m['score']} {m['condition']}" for m in monster["morale_alternates"]))
    draft.keep("Alignment", ", ".join(monster["alignment"]["options"]))
    numbers = ((place, each["dice"] or each["fixed"]) for place, each in monster["number_appearing"].items())
    draft.keep("Number appearing", ", ".join(f"{number} ({place})" for place, number in numbers if number))
    draft.keep("Treasure type", ", ".join(monster["treasure"]["letters"]))
    draft.keep("Source", "osrlib. Open Game Content, under the Open Game License 1.0a")
