"""Changing the spells that a character has prepared, and what is in its pack."""

from collections.abc import Iterator
from functools import partial
from typing import TypedDict

from rules_core.campaign.camp import Camp
from rules_core.campaign.journal import Wording, WriteUp
from rules_core.campaign.record import Campaign
from rules_core.encounter import limits, values
from rules_core.encounter.effect_reader import read_listed_power, written_powers
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import power_for
from rules_core.encounter.listed_names import likely_meant, without_count
from rules_core.encounter.model import Json
from rules_core.encounter.supplies import AMMUNITION, SLOTS, Supply, ammunition_of
from rules_core.errors import InputError, shown
from rules_core.fight.spending import spent, supplies
from rules_core.fight.state import Fighter
from rules_core.narration.effect_lines import power_title
from rules_core.table.command import Command
from rules_core.words import say


class SupplyShown(TypedDict):
    name: str
    title: str
    size: int
    left: int
    used_up: bool
    count: int | None
    """The number that `prepare` sets: uses a day, or what is left of an item. Slots have none."""


def supplies_shown(fighter: Fighter, lang: str) -> list[SupplyShown]:
    gone = spent(fighter)
    return [
        {
            "name": name,
            "title": power_title(name, lang),
            "size": supply.size,
            "left": supply.size - gone[name],
            "used_up": supply.used_up,
            "count": None if name.startswith(SLOTS) else _count(supply, gone[name]),
        }
        for name, supply in supplies(fighter).items()
    ]


def _count(supply: Supply, gone: int) -> int:
    return supply.size - gone if supply.used_up else supply.size


def prepare(campaign: Campaign, change: Json) -> WriteUp:
    """Set the `counts` of `who`, by name. A name that is new is added; a spell at 0 stays for another day."""
    camp = Camp(campaign)
    fighter, counts = Command(camp.fight, change).who(), change.get("counts")
    if not isinstance(counts, dict):
        raise InputError("error.object", ("counts",), text=shown(counts))
    entry = campaign["party"][fighter.id]["entry"]
    had, gone = supplies(fighter), spent(fighter)
    lines: list[Wording] = []
    for name, typed in counts.items():
        count = values.whole(typed, 0, limits.MODIFIER)
        plain, each = without_count(name)
        if name not in had and each is not None:
            # "wand of sparks (20)" brings 20 charges, on top of any that are left.
            name, count = plain, count * each + (_count(had[plain], gone[plain]) if plain in had else 0)
        if name not in had and (own := fighter.profile.power(name)) and not own.item:
            name = own.name
            # One that takes slots, or has no limit, is on the list already and has nothing to count.
            if name not in had and any(power.name == name for power in fighter.entry.powers):
                continue
        supply = had.get(name)
        was = _count(supply, gone[name]) if supply else 0
        if count == was or name.startswith(SLOTS):
            continue
        if supply and supply.used_up:
            gone[name] = max(0, supply.size - count)
        elif supply:
            gone[name] = min(gone[name], count)
        if not (supply and supply.used_up and count <= supply.size):
            _set_size(camp, fighter, entry, name, count)
        lines.append(partial(_line, name, was, count))
    lingering = entry.pop("lingering", {}) | {"used": {name: times for name, times in gone.items() if times}}
    if kept := {key: part for key, part in lingering.items() if part}:
        entry["lingering"] = kept
    return WriteUp(partial(say, "campaign.prepared", name=fighter.name), tuple(lines))


def _line(name: str, was: int, now: int, lang: str) -> str:
    return say("campaign.recounted", lang, name=power_title(name, lang), was=was, now=now)


def _set_size(camp: Camp, fighter: Fighter, entry: Json, name: str, size: int) -> None:
    if name.startswith(AMMUNITION):
        for attack in _written_attacks(fighter, entry, name):
            attack["ammunition"] = size
        return
    listed = entry["powers"] = written_powers(entry.get("powers"))
    for place, item in enumerate(listed):
        if read_listed_power(item).name == name:
            listed[place] = (item if isinstance(item, dict) else {"name": name}) | {"uses": size}
            return
    # The page has offered the known names that fit, so this one is meant as it is.
    new: Json = {"name": name} | ({"as_written": True} if likely_meant(without_count(name)[0]) else {})
    added = read_listed_power(new, ("counts",))
    power = power_for(added, camp.fight.rules.game, Caster.of(fighter.entry))
    takes_a_slot = fighter.entry.slots and power.spell_level is not None and not power.used_up
    listed.append(new if takes_a_slot or "uses" in added.given else new | {"uses": size})


def _written_attacks(fighter: Fighter, entry: Json, supply: str) -> Iterator[Json]:
    weapons = {a.name for arms in fighter.entry.arms for a in arms.attacks if ammunition_of(a) == supply}
    for holder in (entry, *(entry.get("alternatives") or ())):
        for attack in holder.get("attacks") or ():
            if attack.get("ammunition") and values.name(attack.get("name") or "") in weapons:
                yield attack
