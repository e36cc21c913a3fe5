"""Combat Manager's XML: bestiaries, exports, parties, encounters and combats."""

import re
from functools import partial
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from rules_core.errors import InputError, shown
from rules_core.formats.books.book import Book, Entry, without_html
from rules_core.formats.books.records import Record
from rules_core.formats.drafts import Draft, Remark
from rules_core.words import say

_XML = re.compile(r"\s*<(?:\?xml\b|!DOCTYPE (?!html)|(?:ArrayOf\w+|ExportData|CombatState|Monster)\b)")
_PLACES = {
    "ArrayOfMonster": "Monster",
    "ExportData": "Monsters/Monster",
    "ArrayOfCharacter": "Character",
    "CombatState": "Characters/Character",
    "Monster": ".",
}
_ABILITIES = ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
# The program's own bookkeeping, and what only repeats another element.
_PASSED_OVER = re.compile(
    r"id|DBLoaderID|DetailsID|RulesSystemInt|IsTemplate|\w+Flag|\w+Parsed|\w+Zero|PreLoss\w+|LoseDexBonus"
    r"|Fly|Climb|Burrow|Swim|Land|AgeCategory|DontUseRacialHD|LinkText|UniqueMonster|Variant\w*|Mythic|MT"
    r"|Group|MonsterSource|AlternateNameForm|CompanionFamiliarLink|FullText|DescHTML|UsableConditions"
    r"|TResources|SkillValueList|NaturalArmor|Deflection|Shield|Armor|Dodge|\w+Bonus"
)
_MANY = 20


def open_book(text: str) -> Book | None:
    if not _XML.match(text):
        return None
    root = _parse(text)
    if root.tag not in _PLACES:
        raise InputError("books.error.xml_kind", root=shown(root.tag))
    found = root.findall(_PLACES[root.tag])
    # The program's own bestiaries leave these to a database beside them.
    is_short = len(found) >= _MANY and all(
        root.find(f".//{tag}") is None for tag in ("SpecialAttacks", "Feats")
    )
    remarks = [Remark("books.unplayed.short")] if is_short else []
    entries: list[Entry] = [
        partial(_character, each) if each.tag == "Character" else partial(_monster, each, remarks)
        for each in found
    ]
    return Book("combat_manager", entries, list(remarks))


def _parse(text: str) -> Element:
    builder, parser = TreeBuilder(), expat.ParserCreate()

    def refuse(*_: object) -> None:
        # Entities are declared only in a document type, and Combat Manager writes none.
        raise InputError("books.error.entities", line=parser.CurrentLineNumber)

    parser.buffer_text = True
    parser.StartDoctypeDeclHandler = refuse
    parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
    parser.CharacterDataHandler = builder.data
    body = text.lstrip()
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        line = error.lineno + text.count("\n", 0, len(text) - len(body))
        cause = expat.ErrorString(error.code)
        raise InputError("books.error.xml", line=line, column=error.offset + 1, cause=cause) from None
    return builder.close()


def _text(element: Element, tag: str) -> str:
    return (element.findtext(tag) or "").strip()


def _monster(monster: Element, remarks: list[Remark], lang: str) -> Draft:
    return _record(monster).read(Draft(remarks=list(remarks)), lang, "ascending")


def _character(character: Element, lang: str) -> Draft:
    """A place in a party: a monster, with a name and hit points of its own."""
    name, monster = _text(character, "Name"), character.find("Monster")
    if monster is None:
        raise InputError("books.error.other_game", name=shown(name), game="Pathfinder 2")
    most, left = _text(character, "MaxHP"), _text(character, "HP")
    record, draft = _record(monster, most), Draft()
    record.put("name", name)
    record.put("notes", _text(character, "Notes"))
    record.put("nonlethaldamage", _text(character, "NonlethalDamage").lstrip("0"))
    if re.fullmatch(r"[1-9]\d{0,3}", temporary := _text(character, "TemporaryHP")):
        condition = {"condition": say("books.temporary_hp", lang), "temporary_hp": int(temporary)}
        draft.combatant["lingering"] = {"conditions": [condition]}
    if re.fullmatch(r"\d{1,6} -?\d{1,6}", f"{most} {left}") and int(left) < int(most):
        draft.combatant["wounds"] = int(most) - int(left)
    if _text(character, "IsHidden") == "true":
        draft.combatant["hidden"] = True
    if _text(character, "IsBlank") == "true":
        draft.remarks.append(Remark("books.guess.blank"))
    return record.read(draft, lang, "ascending")


def _record(monster: Element, hit_points: str = "") -> Record:
    record = Record((each.tag, _value(each)) for each in monster if not _PASSED_OVER.fullmatch(each.tag))
    record.put("hp", hit_points)
    # Here "MR" is not magic resistance, and "Morale" is a line of tactics.
    record.put("mythicrank", record.take("mr").lstrip("0"))
    tactics = [record.take(key) for key in ("beforecombat", "duringcombat", "morale")]
    record.put("tactics", " ".join(filter(None, tactics)))
    record.put("scores", record.take("abilitiyscores", "abilityscores").removeprefix("Str").strip())
    _prefer_edited(monster, record)
    record.as_pathfinder()
    return record


def _prefer_edited(monster: Element, record: Record) -> None:
    """Once the program has parsed a line it edits the parts, and the line itself goes stale."""
    armour = [record.take(key) for key in ("fullac", "touchac", "flatfootedac")]
    if _text(monster, "AcParsed") == "true" and all(armour):
        record.put("ac", "{}, touch {}, flat-footed {}".format(*armour))
    scores = [record.take(ability.lower()) for ability in _ABILITIES]
    if _text(monster, "StatsParsed") == "true":
        record.put_scores(scores)
    for key in ("cmb", "cmd"):
        number, line = record.take(f"{key}numeric"), record.values.get(key, "")
        if number and _text(monster, "AcParsed") == "true":
            record.put(key, number + line.lstrip("-+0123456789") if re.match(r"[-+]?\d|$", line) else line)
    for key in ("feats", "specialabilities"):
        record.put(key, record.take(f"{key}list"))


def _value(element: Element) -> str:
    if not len(element):
        text = element.text or ""
        return "" if text == "NULL" else without_html(text) if "</" in text else text
    if element.tag == "SpecialAbilitiesList":
        return "\n".join(
            f"{_text(each, 'Name')} ({_text(each, 'Type') or 'Ex'}) {_text(each, 'Text')}" for each in element
        )
    if element.tag == "ActiveConditions":
        return ", ".join(_text(each, "Condition/Name") or "?" for each in element)
    return ", ".join(text.strip() for text in element.itertext() if text.strip())
