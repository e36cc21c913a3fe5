"""What can run out: a power's uses, a level's spell slots, and a weapon's ammunition (rules P7 and P9).

Each supply has a name, under which a fight and a campaign count how much of it has been used.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rules_core.encounter.known import table
from rules_core.encounter.model import Attack, Combatant
from rules_core.encounter.powers import Power

SLOTS = "slots:"
SECOND_SLOTS = "slots:second:"
AMMUNITION = "ammunition:"
_LONGEST_WEAPON = 150


class Supply(NamedTuple):
    size: int
    used_up: bool = False
    """Whether it stays spent after a rest."""
    thrown: bool = False


def ammunition_of(attack: Attack) -> str:
    """Attacks of one name share their ammunition, whichever alternative they are in."""
    return AMMUNITION + attack.name[:_LONGEST_WEAPON]


def _slots(entry: Combatant, second: bool, lowest: int) -> list[tuple[str, int]]:
    """The name and size of each level's slots on one of its lists, from the `lowest` level up."""
    prefix, sizes = (SECOND_SLOTS, entry.second_slots) if second else (SLOTS, entry.slots)
    return [(f"{prefix}{level}", size) for level, size in enumerate(sizes, 1) if size and level >= lowest]


def slot_level(supply: str) -> str:
    return supply.rpartition(":")[2]


def supplies_of(entry: Combatant, powers: Sequence[Power]) -> dict[str, Supply]:
    """By name: its slots, then its powers that have uses of their own, then its ammunition."""
    found = {name: Supply(size) for second in (False, True) for name, size in _slots(entry, second, 1)}
    for power in powers:
        own = dict(power.draws_on).get(power.name) if power.draws_on else power.uses
        if own is not None:
            found[power.name] = Supply(own, power.used_up)
    for attack in (attack for arms in entry.arms for attack in arms.attacks):
        if attack.ammunition:
            thrown = attack.thrown or attack.throwable
            found.setdefault(ammunition_of(attack), Supply(attack.ammunition, True, thrown))
    return found


def with_shared_uses(
    entry: Combatant, powers: Sequence[Power], spell_named: Callable[[object], Power]
) -> tuple[Power, ...]:
    """The entry's powers, with what each draws on, and then any spells that it can only swap for."""
    listed = [
        power if "uses" in written.given else _from_slots(power, entry)
        for written, power in zip(entry.powers, powers, strict=True)
    ]
    highest = max((each.spell_level or 0 for each in listed if _may_be_given_up(each)), default=0)
    spontaneous = [
        spell_named(name) for name in table("lasting")["swaps"].get(_swaps_for(entry), ())[:highest]
    ]
    kinds = {spell.key or spell.name for spell in spontaneous}
    # The app gives up the lowest spell that will do, and of those one that it cannot play.
    prepared = sorted(
        (
            each
            for each in reversed(listed)
            if _may_be_given_up(each) and (each.key or each.name) not in kinds
        ),
        key=lambda each: (each.spell_level, not each.by_name),
    )
    for level, spell in enumerate(spontaneous, 1):
        others = [(each.name, each.uses or 0) for each in prepared if (each.spell_level or 0) >= level]
        place = next(_places_of(spell, listed), None)
        if others and place is None:
            listed.append(_drawing_on(spell, others))
        elif others and place is not None:
            own = listed[place]
            if own.uses is not None and not (own.draws_on or own.used_up):
                listed[place] = _drawing_on(own, [(own.name, own.uses), *others])
    return (*listed, *_channelling_to_harm(entry, listed, spell_named))


def _channelling_to_harm(
    entry: Combatant, listed: list[Power], spell_named: Callable[[object], Power]
) -> Iterator[Power]:
    """Whoever channels energy to heal may spend the same uses on harming the undead."""
    if entry.revision == 1 or any(each.key == "channel_against_undead" for each in listed):
        return
    for written, healing in zip(entry.powers, listed, strict=False):
        if healing.key == "channel_energy" and healing.uses:
            numbers = {key: written.given[key] for key in ("level", "dc") if key in written.given}
            harming = spell_named({"name": "channel against undead", **numbers})
            yield _drawing_on(harming, [(healing.name, healing.uses)])
            return


def _places_of(spell: Power, listed: list[Power]) -> Iterator[int]:
    for place, each in enumerate(listed):
        if not each.item and (each.key or each.name.casefold()) == (spell.key or spell.name.casefold()):
            yield place


def _drawing_on(power: Power, sources: list[tuple[str, int]]) -> Power:
    return replace(power, draws_on=tuple(sources), uses=sum(size for _, size in sources))


def _from_slots(power: Power, entry: Combatant) -> Power:
    """A spell takes a slot of its own level, or once those are gone a higher one."""
    slots = entry.second_slots if power.second_list else entry.slots
    if not slots or power.spell_level is None or power.used_up:
        return power
    if power.spell_level == 0:
        return replace(power, uses=None)
    return _drawing_on(power, _slots(entry, power.second_list, power.spell_level))


def _may_be_given_up(power: Power) -> bool:
    return bool(power.spell_level and power.uses) and not (power.no_swap or power.used_up or power.draws_on)


def _swaps_for(entry: Combatant) -> str:
    """Unless it is written, a Pathfinder cleric's goes by the energy that it channels, or its alignment."""
    if entry.swaps_for or entry.game != "pathfinder":
        return entry.swaps_for
    classes, keys = {each.name for each in entry.classes}, {each.key for each in entry.powers}
    if "cleric" in classes:
        return "inflict" if "evil" in entry.traits or "channel_negative_energy" in keys else "cure"
    return "summon" if "druid" in classes else ""
