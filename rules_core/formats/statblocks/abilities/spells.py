"""Spell lists: `3rd (5/day)-fireball (DC 16), haste`, `1st: sleep x2`, `At will-hold person`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules_core.encounter.effects import Damage, Save, Slay, every_effect
from rules_core.encounter.known.names import key_for, letters
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import power_named
from rules_core.encounter.model import Json
from rules_core.encounter.terms import NO_LIMIT
from rules_core.formats.drafts import Draft, Remark, first_few
from rules_core.formats.statblocks.abilities import outcomes
from rules_core.formats.statblocks.abilities.listing import Listing
from rules_core.formats.statblocks.abilities.powers import list_power
from rules_core.formats.statblocks.abilities.standing import ability_modifier
from rules_core.formats.statblocks.blocks import Block
from rules_core.formats.statblocks.labels import Field
from rules_core.formats.statblocks.text import masked, split_outside

_LONGEST = 6000
_GROUP = re.compile(
    r"(?<![\w(-])(?:(?P<always>constant|常時)|(?P<freely>at[ -]will|回数無制限)"
    r"|(?P<daily>\d{1,2})回?/(?:day|week|month|year|[日週月年])"
    r"|(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)[ -]level|[1-9](?=:)"
    r"|(?:\d(?:st|nd|rd|th)(?:[ -]level)?|level \d|\dレベル|0(?: level)?)(?: ?\((?P<slots>_+)\))?)"
    r"(?: ?[-:] ?| (?=[a-z]))",
    re.IGNORECASE,
)
_SOURCE_MARK = r"\[\w{1,5}\]|(?<=[a-z])[A-Z]{1,4}\b| D\b"
"""What follows a spell's name for its domain or its book: `fireball[D]`, `fireballAPG`."""
_A_SPELLS_NAME = re.compile(
    r"(?i)(?!.*\b(?:(?<!from )spells|levels?|casts?|as|none|nil|below|above|text|per|day|each"
    r"|can|may|has|is)\b)"
    r"[^\W\d](?:[^\W\d]|[-'’/・ ]){2,44}(?: \d{1,2}(?:'| ft\.?)(?: r(?:adius)?)?)?"
)
"""`feather fall` or `silence 15' radius`, and not a remark such as `as a cleric of level 5`."""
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
    level: int | None = None
    slots: int | None = None
    """The spells a day that it shares with the others of its level."""
    is_domain: bool = False


def read_spells(block: Block, listing: Listing, draft: Draft) -> None:
    others: list[str] = []
    by_name: list[str] = []
    has_other_powers, plays_some = "powers" in draft.combatant, False
    for field in listing.spells:
        if kind := _swaps_for(field, draft):
            draft.combatant["swaps_for"] = kind
    for field in listing.spells:
        level = re.search(r"(?:\bCL |\bcaster level |術者レベル ?)(\d{1,2})", field.value[:100])
        spells = list(_spells(field))
        others += [spell.name for spell in spells if not _can_be_listed(spell)]
        listed = _as_powers(list(filter(_can_be_listed, spells)), field, draft)
        known = [power for power in listed if key_for("power", power["name"])]
        bonus = _casting_bonus(field, int(level[1]) if level else None, block, draft) if known else None
        if bonus:
            draft.combatant.setdefault("casting_bonus", bonus)
        for power in known:
            power |= {"level": int(level[1])} if level and int(level[1]) else {}
            if bonus is not None and "dc" not in power:
                power |= _own_dc(power["name"], bonus)
        plays_some = plays_some or bool(known)
        for power in listed:
            if not list_power(power, draft):
                others.append(power["name"])
            elif power not in known:
                by_name.append(power["name"])
    if by_name:
        draft.remarks.append(
            Remark("import.unplayed.by_name", {"count": len(by_name), "names": first_few(by_name)})
        )
    if others:
        draft.remarks.append(
            Remark("import.unplayed.spells", {"count": len(others), "names": first_few(others)})
        )
    if listing.spells and "powers" in draft.combatant:
        # "Spells (4/2/2)" among its special abilities only points to the list.
        listing.strike(*listing.named(r"^spells?(?: use|casting)?$"))
        if plays_some and not has_other_powers and _fights_with_weapons(listing, draft):
            draft.combatant["tactics"] = "weapons"
            draft.guess("weapons_first")


def _swaps_for(field: Field, draft: Draft) -> str:
    """What a Pathfinder cleric or druid may cast in place of a spell on this list, if anything."""
    label = field.label.lower()
    if not draft.is_pathfinder or "prepared" not in label:
        return ""
    if "druid" in label:
        return "summon"
    keys = {key_for("power", each["name"]) or "" for each in draft.combatant.get("powers", [])}
    channels = {key for key in keys if key.startswith("channel")}
    if not ("cleric" in label or (label.startswith("spells") and channels and "Domains" in field.value)):
        return ""
    is_evil = not channels and "evil" in draft.combatant.get("traits", ())
    return "inflict" if is_evil or "channel_negative_energy" in channels else "cure"


def _can_be_listed(spell: _Spell) -> bool:
    is_a_name = _A_SPELLS_NAME.fullmatch(spell.name) and not key_for("class", spell.name)
    return bool(spell.uses and (key_for("power", spell.name) or is_a_name))


def _as_powers(spells: list[_Spell], field: Field, draft: Draft) -> list[Json]:
    """One list's spells. A creature can have two lists that share slots."""
    slots = {spell.level: spell.slots for spell in spells if spell.level and spell.slots}
    is_second = "slots" in draft.combatant
    shares = bool(slots) and "second_slots" not in draft.combatant
    if shares:
        draft.combatant["second_slots" if is_second else "slots"] = [
            slots.get(level, 0) for level in range(1, max(slots) + 1)
        ]
    elif slots:
        draft.guess("shared_slots")
    swaps, is_swappable = "swaps_for" in draft.combatant, _swaps_for(field, draft)
    powers: dict[str, Json] = {}
    for spell in spells:
        known = key_for("power", spell.name)
        key = known or letters(spell.name)
        stays = spell.is_domain or not is_swappable
        if had := powers.get(key):
            if isinstance(had.get("uses"), int) and isinstance(spell.uses, int):
                had["uses"] += spell.uses
            if not stays:
                had.pop("no_swap", None)
            continue
        power = powers[key] = {"name": spell.name}
        power |= {} if shares and spell.slots and spell.level else {"uses": spell.uses}
        power |= {"second_list": True} if is_second and "uses" not in power else {}
        power |= {"spell_level": spell.level} if spell.level and (shares or swaps) else {}
        power |= {"no_swap": True} if swaps and stays else {}
        if spell.dc:
            power |= {"dc": spell.dc} if known else {"note": f"DC {spell.dc}"}
    return list(powers.values())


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


def _spells(field: Field) -> Iterator[_Spell]:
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
        digit = None if group["daily"] else re.search(r"\d", group[0])
        shared = uses if "/" in slots and isinstance(uses, int) else None
        for spell in _in_group(text[group.end() : end], uses):
            yield spell._replace(level=int(digit[0]) if digit else None, slots=shared)


def _in_group(text: str, uses: int | str | None) -> Iterator[_Spell]:
    # A cleric's list ends with a key to its marks, and its domains.
    for item in split_outside(
        re.split(r" (?:D [Dd]omain|Domains?|Bloodline|Opposition|Patron|Mystery) ", text)[0], "[,;]"
    ):
        # A module may number its levels as `(2) web`.
        item = re.sub(r"^\(?\d\) ?", "", item)
        name = re.sub(rf" ?\(.*| ?[x×] ?\d+\.?$|{_SOURCE_MARK}|\.$", "", item).strip()
        times = re.search(r"\((\d)[,;)]|[x×] ?(\d)\b", item)
        if re.search(r"\w", name):
            is_for_itself = "self only" in item and key_for("power", name) not in (None, "invisibility")
            copies = int(times[1] or times[2]) if times and uses == 1 else uses
            is_domain = bool(re.search(r"(?<=[a-z ])D\b|\[D\]", item))
            yield _Spell(name, None if is_for_itself else copies, outcomes.dc_in(item), is_domain=is_domain)
