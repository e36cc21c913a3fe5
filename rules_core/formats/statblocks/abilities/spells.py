"""Spell lists: `3rd (5/day)-fireball (DC 16), haste`, `1st: sleep x2`, `At will-hold person`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_core.encounter.effects import Damage, Save, Slay, every_effect
from rules_core.encounter.known.names import key_for
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import power_named
from rules_core.encounter.model import Json
from rules_core.encounter.terms import NO_LIMIT
from rules_core.formats.drafts import Draft, Remark, first_few
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.listing import Listing
from rules_core.formats.statblocks.abilities.powers import add_power
from rules_core.formats.statblocks.abilities.standing import ability_modifier
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.labels import Field
from rules_core.formats.statblocks.text import masked, split_outside

_LONGEST = 6000
_GROUP = re.compile(
    r"(?<![\w(-])(?:(?P<always>constant|常時)|(?P<freely>at[ -]will|回数無制限)"
    r"|(?P<daily>\d{1,2})回?/(?:day|week|month|year|[日週月年])"
    r"|(?:\d(?:st|nd|rd|th)(?:[ -]level)?|level \d|\dレベル|0(?: level)?)(?: ?\((?P<slots>_+)\))?)"
    r"(?: ?[-:] ?| (?=[a-z]))",
    re.IGNORECASE,
)
_SOURCE_MARK = r"\[\w{1,5}\]|(?<=[a-z])[A-Z]{1,4}\b"
"""What follows a spell's name for its domain or its book: `fireball[D]`, `fireballAPG`."""
_CASTS_BY = {
    "int": "wizard|witch|magus|alchemist|arcanist|investigator"
    "|abjurer|conjurer|diviner|enchanter|evoker|illusionist|necromancer|transmuter",
    "wis": "cleric|druid|ranger|inquisitor|adept|shaman|warpriest|hunter|domain",
}
"""Pathfinder's other casters, and spell-like abilities, go by Charisma."""


class _Spell(NamedTuple):
    name: str
    uses: int | str | None
    """None for one that is always on."""
    dc: int | None


def read_spells(block: Block, listing: Listing, draft: Draft) -> None:
    others: list[str] = []
    has_other_powers = "powers" in draft.combatant
    for field in listing.spells:
        level = re.search(r"(?:\bCL |\bcaster level |術者レベル ?)(\d{1,2})", field.value[:100])
        known: dict[str, Json] = {}
        for spell in _spells(field, draft):
            key = key_for("power", spell.name) if spell.uses else None
            if not key:
                others.append(spell.name)
            elif key in known and isinstance(known[key]["uses"], int) and isinstance(spell.uses, int):
                known[key]["uses"] += spell.uses
            else:
                given = {"level": level and int(level[1]), "dc": spell.dc}
                known[key] = {"name": spell.name, "uses": spell.uses} | {k: v for k, v in given.items() if v}
        bonus = _casting_bonus(field, int(level[1]) if level else None, block, draft) if known else None
        if bonus:
            draft.combatant.setdefault("casting_bonus", bonus)
        for power in known.values():
            if bonus is not None and "dc" not in power:
                power |= _own_dc(power["name"], bonus)
            add_power(power, draft)
    if others:
        draft.remarks.append(
            Remark("import.unplayed.spells", {"count": len(others), "names": first_few(others)})
        )
    if listing.spells and "powers" in draft.combatant:
        # "Spells (4/2/2)" among its special abilities only points to the list.
        listing.strike(*listing.named(r"^spells?(?: use|casting)?$"))
        if not has_other_powers and _fights_with_weapons(listing, draft):
            draft.combatant["tactics"] = "weapons"
            draft.guess("weapons_first")


def _casting_bonus(field: Field, level: int | None, block: Block, draft: Draft) -> int | None:
    """What Pathfinder adds to this list's DCs: concentration less caster level, or an ability's modifier."""
    if not draft.is_pathfinder:
        return None
    concentration = re.search(r"(?i)(?:concentration|精神集中) ?([-+]\d{1,2})", field.value[:100])
    if concentration and level:
        return int(concentration[1]) - level
    caster = f"{field.label} {draft.combatant.get('class', '')}".lower()
    ability = next((key for key, names in _CASTS_BY.items() if re.search(names, caster)), "cha")
    return ability_modifier(block, "cha" if field.label.lower().startswith("spell-") else ability)


def _own_dc(name: str, bonus: int) -> Json:
    """A creature has one casting bonus, but each of its lists may go by another ability."""
    power = power_named(name, "pathfinder", Caster(casting_bonus=bonus))
    dcs = [effect.dc for effect in every_effect(power.effects if power else ()) if isinstance(effect, Save)]
    return {"dc": dcs[0]} if dcs and dcs[0] else {}


def _fights_with_weapons(listing: Listing, draft: Draft) -> bool:
    """A demon with a few tricks would waste a simulated fight on them."""
    is_innate = all("like" in field.label.lower() for field in listing.spells)
    powers = [power_named(each["name"], "pathfinder") for each in draft.combatant["powers"]]
    effects = [effect for power in powers if power for effect in every_effect(power.effects)]
    return (
        is_innate
        and bool(draft.combatant.get("attacks"))
        and not any(isinstance(e, Damage | Slay) for e in effects)
    )


def _spells(field: Field, draft: Draft) -> Iterator[_Spell]:
    text = re.sub(r"^\([^()]*\)[ :-]*", "", field.value[:_LONGEST])
    groups = list(_GROUP.finditer(masked(text)))
    starts = [group.start() for group in groups] + [len(text)]
    yield from _in_group(text[: starts[0]], 1)
    for group, end in zip(groups, starts[1:], strict=True):
        slots = text[slice(*group.span("slots"))] if group["slots"] else ""
        daily = group["daily"] or re.sub(r"\D.*", "", slots[:2])
        is_free = group["freely"] or "will" in slots or "無制限" in slots
        uses = (
            None
            if group["always"]
            else NO_LIMIT
            if is_free
            else int(daily)
            if daily and "/" in slots + group[0]
            else 1
        )
        spells = list(_in_group(text[group.end() : end], uses))
        if "/" in slots and sum(bool(key_for("power", spell.name)) for spell in spells) > 1:
            draft.guess("shared_slots")
        yield from spells


def _in_group(text: str, uses: int | str | None) -> Iterator[_Spell]:
    # A cleric's list ends with a key to its marks, and its domains.
    for item in split_outside(
        re.split(r" (?:D [Dd]omain|Domains?|Bloodline|Opposition|Patron|Mystery) ", text)[0], "[,;]"
    ):
        name = re.sub(rf" ?\(.*| ?[x×] ?\d+\.?$|{_SOURCE_MARK}|\.$", "", item).strip()
        times = re.search(r"\((\d)[,;)]|[x×] ?(\d)\b", item)
        if re.search(r"\w", name):
            is_for_itself = "self only" in item and key_for("power", name) != "invisibility"
            copies = int(times[1] or times[2]) if times and uses == 1 else uses
            yield _Spell(name, None if is_for_itself else copies, outcomes.dc_in(item))
