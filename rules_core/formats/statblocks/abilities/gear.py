"""Gear that runs out: `potions of blur (2), wand of grease (20 charges), longbow with 20 arrows`."""

import re

from rules_core.encounter.known import table
from rules_core.encounter.known.names import key_for
from rules_core.encounter.listed_names import item_named
from rules_core.encounter.model import Json
from rules_core.formats.drafts import Draft
from rules_core.formats.statblocks.abilities.powers import list_power
from rules_core.formats.statblocks.blocks import LONGEST_VALUE, Block
from rules_core.formats.statblocks.labels import Field
from rules_core.formats.statblocks.text import split_outside

_COUNT = re.compile(
    r"(?i)^(\d{1,3}) ?(?:x |× ?| )"
    r"|[(,;] ?(\d{1,3})(?: (?:charges?|doses?|uses?|flasks?|vials?)\b[^(),;]*)?[),;]"
    r"| [x×] ?(\d{1,3})$"
)
"""The count in `2 potions`, `acid (2)`, `wand of fear (CL 7th, 20 charges)` or `holy water x2`."""
_CONTAINERS = re.compile(
    r"(?i)\b(potion|scroll|wand|oil|elixir|flask|vial|bag|thunderstone|smokestick)s\b(?= of |$)"
)
_SHOT_FROM = {"arrow": r"(?<!cross)(?<!cross )bow\b", "bolt": r"cross ?bow", "bullet": r"sling"}
_AMMUNITION = re.compile(
    r"(?i)(?:(?<![-+\d])(\d{1,3}) (?:[+\w]+ ){0,3}?)?"
    r"\b(?:(arrow|bolt|bullet)|(quarrel)|(sling stone))s\b(?: \((\d{1,3})\))?"
)
"""`20 arrows`, `10 cold iron bolts` or `bullets (10)`."""
_LONGEST_NAME = 60
_ITEMS_BEGIN = re.compile(r"(?i)(?:^|[;.] )(?=(?:\d |an? )?(?:wand|potion|scroll)s? of [^.]*\.?$)")


def label_a_characters_items(block: Block) -> None:
    """A module ends a character's line with `; wand of fear (9 charges)` and no label.

    After a monster's line, which has hit dice, the same words are as likely to be the room's treasure.
    """
    for field in [] if block.find("hd") else list(block.fields):
        found = field.kind not in ("gear", "treasure") and _ITEMS_BEGIN.search(field.value[:LONGEST_VALUE])
        if found and (found.start() or field.kind == "prose"):
            block.fields.append(Field("gear", "", field.value[found.end() :]))
            field.value = field.value[: found.start()]


def read_gear(block: Block, draft: Draft) -> None:
    """The printed text stays in the notes. All of a `Combat Gear` line is listed, known or not."""
    for field in (each for each in block.fields if each.kind == "gear"):
        is_for_combat = field.label.lower().startswith("combat")
        for text in split_outside(field.value[:LONGEST_VALUE], r"[;,、](?!\d{3})|\band (?=an? |\d)"):
            text = text.strip(" .")
            if is_for_combat or not (_count_ammunition(text, draft) or _count_thrown(text, draft)):
                for item in _spell_by_spell(text):
                    _list_item(item, is_for_combat, draft)


def _spell_by_spell(text: str) -> list[str]:
    """`scroll of 2 spells (sleep, web)` is a scroll of each, since each is read by itself."""
    found = re.fullmatch(r"(?i)(?:an? )?(?:[\w-]+ )?scroll(?: of \w+ spells?)? \(([^\W\d][^()]*)\)", text)
    if not found:
        return [text]
    return [f"scroll of {name.strip()}" for name in re.split("[,;]| and ", found[1]) if name.strip()]


def _name_and_count(text: str) -> tuple[str, int | None]:
    found = _COUNT.search(text)
    name = re.sub(r"(?i)^(?:\d{1,3} ?(?:x |× ?| )|an? )| ?[(\[].*| [x×] ?\d+$", "", text)
    return name.strip(), int(next(filter(None, found.groups()))) if found else None


def _list_item(text: str, is_for_combat: bool, draft: Draft) -> None:
    name, count = _name_and_count(text)
    name = _CONTAINERS.sub(r"\1", name)
    contents = re.sub(r"(?i)^(?:flask|vial) of ", "", name)
    name = contents if key_for("power", contents) else name
    item = item_named(name)
    is_magic = item and (item.kind != "other" or " of " in name) and item.spell not in ("", "case", "cases")
    is_flask = key_for("power", name) in table("lasting")["used_up"]
    if not (is_for_combat or is_magic or is_flask or "charge" in text) or not 0 < len(name) <= _LONGEST_NAME:
        return
    is_one = count is None and not (item and item.kind == "wand")
    power: Json = {"name": name} | ({"uses": 1} if is_one else {} if count is None else {"uses": count})
    if level := re.search(r"\bCL (\d{1,2})", text):
        power["level"] = int(level[1])
    if not (item or is_flask):
        # A rod or a pearl with no count works again tomorrow. What is counted is used up.
        renews = count is None and re.search(r"(?i)\b(?:rod|pearl|ring|boots|cloak|bracers)\b", name)
        power |= {"spell": False} | ({} if renews else {"used_up": True})
    list_power(power, draft)


def _count_ammunition(text: str, draft: Draft) -> bool:
    counted = False
    for found in _AMMUNITION.finditer(text):
        kind = (found[2] or ("bolt" if found[3] else "bullet")).lower()
        if count := int(found[1] or found[5] or 0):
            weapons = [a for a in draft.attacks() if re.search(f"(?i){_SHOT_FROM[kind]}", a.get("name", ""))]
            # `hand crossbow with 10 bolts` is not for the heavy crossbow beside it.
            named = [each for each in weapons if _bare(each["name"]) in text.lower()]
            for attack in named or weapons:
                attack["ammunition"] = attack.get("ammunition", 0) + count
            counted = True
    return counted


def _count_thrown(text: str, draft: Draft) -> bool:
    """Only a printed count is taken, since `javelin` alone may stand for a bundle."""
    name, count = _name_and_count(text)
    thrown = [
        attack
        for attack in draft.attacks()
        if count and _is_thrown(attack) and _bare(attack.get("name", "")) == _bare(name)
    ]
    for attack in thrown:
        attack["ammunition"] = attack.get("ammunition", 0) + (count or 0)
    return bool(thrown)


def _is_thrown(attack: Json) -> bool:
    name = attack.get("name", "")
    is_missile = attack.get("thrown") or attack.get("rate") or re.search("(?i)dart|javelin", name)
    return bool(is_missile) and not re.search("(?i)bow|sling", name)


def _bare(weapon: str) -> str:
    return re.sub(r"\b(?:mwk|masterwork|thrown) |\+\d ?|s$", "", weapon.lower()).strip()
