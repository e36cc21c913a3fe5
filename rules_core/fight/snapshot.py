"""A fight's state as JSON values, in parts that can be compared and stored one by one.

Field names are the save format. Only values that differ from the defaults are written, so a field may be
added freely; renaming one, or changing a default, needs a migration.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from rules_core.attack.blows import UNLISTED, Blow
from rules_core.attack.routines import loadout_for
from rules_core.encounter import read_combatant
from rules_core.encounter.model import Combatant, Encounter, Json
from rules_core.fight.cup import Cup
from rules_core.fight.orders import order_from
from rules_core.fight.roster import empty_fight, refresh, regroup
from rules_core.fight.state import Act, Condition, Fight, Fighter, Force, Spell


def _plain_fields(kind: type, *others: str) -> Callable[[Any], Json]:
    """A function that gives an object's numbers, flags and texts, leaving out `others` and the defaults."""
    chosen = [f for f in fields(kind) if f.name not in others and f.default_factory is MISSING]
    names, defaults = [f.name for f in chosen], [f.default for f in chosen]
    values = attrgetter(*names)
    return lambda item: {n: v for n, v, d in zip(names, values(item), defaults, strict=True) if v != d}


_DERIVED = (
    "loadout",
    "guard",
    "touch_guard",
    "hit_modifier",
    "damage_modifier",
    "adjustment",
    "helpless",
    "hunters",
    "dies_at",
    "steady",
    "usual_turn",
)
_fighter = _plain_fields(
    Fighter, *_DERIVED, "id", "entry", "side", "conditions", "target", "orders", "order", "spell", "acts"
)
_act = _plain_fields(Act, "fighter", "team", "when", "blows", "why", "lost")
_blow = _plain_fields(Blow, "attack", "modifiers", "why")
_condition = _plain_fields(Condition)
_force = _plain_fields(Force, "id", "name", "team", "entry", "foes", "standing")
_fight = _plain_fields(Fight, "encounter", "rules", "cup", "log", "obstacles", "fronts", "ordered", "timers")


def snapshot(fight: Fight) -> Json:
    entries = {entry: index for index, entry in enumerate(fight.encounter.names)}
    state = {f"fighter {f.id}": _save_fighter(f, entries) for f in fight.fighters}
    state["fight"] = _fight(fight) | {
        "size": len(fight.fighters),
        "sides": [_force(side) for side in fight.sides],
        "passes": list(fight.passes),
        "eventful": sorted(fight.eventful),
        "unsettled": [fighter.id for fighter in fight.unsettled],
        "queue": _places(fight.queue),
    }
    state["agenda"] = {"ties": [places for tie in fight.agenda if (places := _places(tie))]}
    return state


def _places(acts: list[Act]) -> list[list[int]]:
    return [[act.fighter.id, act.fighter.acts.index(act)] for act in acts if not act.void]


def _save_fighter(fighter: Fighter, entries: dict[Combatant, int]) -> Json:
    entry = fighter.entry
    saved = _fighter(fighter) | {"entry": entries.get(entry, entry.source), "side": fighter.side.id}
    if fighter.target:
        saved["target"] = fighter.target.id
    if fighter.conditions:
        saved["conditions"] = list(map(_condition, fighter.conditions))
    if fighter.orders:
        saved["orders"] = {str(number): order.saved() for number, order in fighter.orders.items()}
    if fighter.order:
        saved["order"] = fighter.order.saved()
    if spell := fighter.spell:
        saved["spell"] = [spell.name, spell.segments, *spell.begun, spell.due]
    if fighter.acts:
        saved["acts"] = [_save_act(act, entry) for act in fighter.acts]
    if fighter.usual_turn:
        saved["carries_on"] = True
    return saved


def _save_act(act: Act, entry: Combatant) -> Json:
    saved = _act(act) | {"when": list(act.when), "blows": [save_blow(blow, entry) for blow in act.blows]}
    if act.why:
        saved["why"] = list(act.why)
    if act.lost:
        saved["lost"] = [save_blow(blow, entry) for blow in act.lost]
    return saved


@lru_cache(maxsize=4096)
def save_blow(blow: Blow, entry: Combatant) -> Json:
    saved = _blow(blow) | {"modifiers": list(map(list, blow.modifiers))}
    for index, arms in enumerate(entry.arms):
        if blow.attack in arms.attacks:
            saved["attack"] = [index, arms.attacks.index(blow.attack)]
    return saved | {"why": list(blow.why)} if blow.why else saved


def restore_blow(saved: Json, entry: Combatant) -> Blow:
    arms, index = saved.get("attack", (len(entry.arms), 0))
    attacks = entry.arms[arms].attacks if arms < len(entry.arms) else ()
    attack = attacks[index] if index < len(attacks) else UNLISTED
    modifiers = tuple((name, value) for name, value in saved["modifiers"])
    whole: Json = saved | {"attack": attack, "modifiers": modifiers, "why": tuple(saved.get("why", ()))}
    return Blow(**whole)


def restore(encounter: Encounter, state: Json, cup: Cup, logged: bool = True) -> Fight:
    """The fight that `snapshot` saved, with an empty log."""
    fight = empty_fight(encounter, cup, logged)
    plain = dict(state["fight"])
    for side, saved in zip(fight.sides, plain.pop("sides"), strict=True):
        _set(side, saved)
    entries = list(encounter.names)
    saved_fighters = [state[f"fighter {id}"] for id in range(plain.pop("size"))]
    fight.fighters = fighters = [
        _restore_fighter(fight, *each, entries) for each in enumerate(saved_fighters)
    ]
    for fighter, saved in zip(fighters, saved_fighters, strict=True):
        fighter.target = fighters[saved["target"]] if "target" in saved else None
    fight.passes = list(plain.pop("passes"))
    fight.eventful = set(plain.pop("eventful", ()))
    fight.unsettled = [fighters[id] for id in plain.pop("unsettled")]
    fight.queue = [fighters[id].acts[index] for id, index in plain.pop("queue")]
    fight.agenda = [[fighters[id].acts[index] for id, index in tie] for tie in state["agenda"]["ties"]]
    _set(fight, plain)
    regroup(fight)
    return fight


def _set(item: Fight | Force | Fighter, values: Json) -> None:
    known = {field.name for field in fields(item)}
    for name, value in values.items():
        if name not in known:
            raise KeyError(name)
        setattr(item, name, value)


def _restore_fighter(fight: Fight, id: int, saved: Json, entries: list[Combatant]) -> Fighter:
    plain = {key: value for key, value in saved.items() if key not in ("target", "acts", "carries_on")}
    entry = entries[saved["entry"]] if isinstance(saved["entry"], int) else read_combatant(saved["entry"])
    plain |= {"entry": entry, "side": fight.sides[saved["side"]]}
    if "conditions" in saved:
        plain["conditions"] = tuple(Condition(**condition) for condition in saved["conditions"])
    if "orders" in saved:
        plain["orders"] = {int(number): order_from(order) for number, order in saved["orders"].items()}
    if "order" in saved:
        plain["order"] = order_from(saved["order"])
    if "spell" in saved:
        name, segments, round_begun, beat_begun, due = saved["spell"]
        plain["spell"] = Spell(name, segments, (round_begun, beat_begun), due)
    loadout = loadout_for(entry, 0, fight.rules)
    fighter = Fighter(id, saved["name"], entry, plain["side"], saved["hp"], saved["max_hp"], loadout)
    _set(fighter, plain)
    fighter.acts = tuple(_restore_act(fighter, act) for act in saved.get("acts", ()))
    refresh(fight, fighter)
    fighter.usual_turn = fighter.acts[0] if saved.get("carries_on") else None
    return fighter


def _restore_act(fighter: Fighter, saved: Json) -> Act:
    whole: Json = saved | {"when": tuple(saved["when"]), "why": tuple(saved.get("why", ()))}
    for key in ("blows", "lost"):
        whole[key] = tuple(restore_blow(blow, fighter.entry) for blow in saved.get(key, ()))
    return Act(fighter, fighter.side.team, **whole)
