"""The monsters of Basic Fantasy and its Field Guides, whose cells are text, as the books print it."""

import re

from rules_core.encounter.classes import classes_in, thac0_by_hit_dice
from rules_core.encounter.dice import parse_hit_dice
from rules_core.encounter.model import Json
from rules_core.encounter.saves import Saves
from rules_core.encounter.tables import other_scale
from rules_core.formats.drafts import Draft, Remark
from rules_core.formats.statblocks.routines import arm

from .bfrpg_attacks import read_attacks
from .bfrpg_corrections import CORE
from .bfrpg_prose import paragraphs_of, read_prose
from .bodies import describe_body
from .casters import BASIC_FANTASY_CASTERS, teach_spells
from .corrections import apply_corrections, mark_incomplete
from .field_guide_corrections import FIELD_GUIDES

_BOOKS = {
    "core": "Basic Fantasy Role-Playing Game, 4th edition, © Chris Gonnerman, under CC BY-SA 4.0",
    "fg1": "The Basic Fantasy Field Guide 1. Open Game Content, under the Open Game License 1.0a",
    "fg2": "The Basic Fantasy Field Guide 2. Open Game Content, under the Open Game License 1.0a",
}
CORRECTIONS = CORE + FIELD_GUIDES + BASIC_FANTASY_CASTERS
"""A creature with a star on its hit dice, or an attack with no roll, is incomplete unless a row covers it."""
_UNARMOURED = 11
_SAVE_AS = re.compile(r"(Fighter|Cleric|Thief|Magic-? ?User)\D*?(\d+|by HD)(.*)", re.IGNORECASE)
"""`Fighter: 6`, `Magic-User: by HD` or `Fighter: 1 (with Dwarf bonuses)`."""
_SPEED = re.compile(r"([A-Za-z]*) ?(\d+)['’]")
"""`40'` or `Fly 60'`."""


def convert(monster: Json, slots: tuple[int, ...]) -> Draft:
    """Its AC ascends from 11, not 10, and is kept as printed: by rule A1 that is the old games' 9."""
    stats = monster["stats"]
    draft = Draft({"name": monster["name"], "game": "basic_fantasy"}, armour="ascending")
    creature = draft.combatant
    corrections = [each for each in CORRECTIONS if each.covers(monster["name"])]
    creature["ac"] = _armour(stats["armor_class"], draft)
    if needed := stats["armor_class"].get("hit_only_by"):
        creature["harmed_by"] = needed.replace("_", " ")
    creature["hd"] = _hit_dice(stats["hit_dice"], draft)
    creature["attack_bonus"] = _attack_bonus(stats["hit_dice"], creature["hd"])
    _movement(stats["movement"], draft)
    _morale(stats["morale"], draft)
    _saves(stats["save_as"], draft)
    _experience(stats["xp"], draft)

    printed = stats["attacks"]["raw"].strip("– "), stats["damage"]["raw"].strip("– ")
    attacks = read_attacks(*next((each.cells for each in corrections if each.cells), printed))
    arm(draft, attacks.routines)
    draft.add("powers", attacks.powers)
    draft.keep("Attacks", "; damage: ".join(printed))
    read_prose(monster, draft)
    missing = apply_corrections(corrections, draft)
    if not corrections:
        # Each star on its hit dice is a special ability, which only the description gives.
        missing = ["special abilities"] if "*" in stats["hit_dice"]["raw"] else attacks.unrolled
    describe_body(creature)
    mark_incomplete(draft, missing)
    if slots:
        teach_spells(draft, slots)
    _describe(monster, draft)
    return draft.finish()


def _varies(draft: Draft, label: str, printed: Json, taken: object) -> None:
    draft.remarks.append(
        Remark("books.guess.varies", {"label": label, "text": printed["raw"], "taken": taken})
    )
    draft.keep(label, printed["raw"])


def _armour(printed: Json, draft: Draft) -> int:
    ac: int = printed["value"] or int((printed.get("range") or {"min": _UNARMOURED})["min"])
    if not printed["value"] or re.search(r"\d, ", printed["raw"]):
        _varies(draft, "AC", printed, ac)
    elif printed.get("note"):
        draft.keep_unplayed("AC", printed["raw"])
    elif printed.get("unarmored"):
        draft.keep("Ascending AC unarmoured", str(printed.get("unarmored")))
    return ac


def _hit_dice(printed: Json, draft: Draft) -> str:
    text = printed["raw"].replace("*", "").replace("½", "1/2").replace(" + ", "+").strip("– ")
    text = re.sub(r" ?\((?:(?:AB )?\+\d+|1d4 (?:hit points|HP)|1 HD)\)", "", text).strip()
    if few := re.fullmatch(r"(1|1d[2-6]) (?:hit points?|hp)|1/2(\+\d)", text, re.IGNORECASE):
        draft.combatant["hp"] = few[1] or f"1d4{few[2]}"
        return "1/2"
    first = re.match(r"1/2|1-1|\d+(?:\+\d+)?", text)
    hit_dice = first[0] if first else "1"
    if hit_dice != text:
        _varies(draft, "HD", printed, hit_dice)
    return hit_dice


def _attack_bonus(printed: Json, hit_dice: str) -> int:
    """As printed, unless that is for the top of a range; otherwise by the game's own table."""
    if given := re.match(r"[\d*+ ]+\((?:AB )?\+(\d+)[,) ]", printed["raw"]):
        return int(given[1])
    return other_scale(thac0_by_hit_dice(parse_hit_dice(hit_dice), "basic_fantasy"))


def _movement(printed: Json, draft: Draft) -> None:
    """The first speed is the one that it fights at, even if that is in water or in the air."""
    text = printed["raw"].strip("– ")
    speeds = _SPEED.findall(re.sub(r"\([^)]*\)", "", text))
    draft.combatant["move"] = int(speeds[0][1]) if speeds else 0
    if flight := next((feet for mode, feet in speeds if mode.lower() == "fly"), None):
        draft.combatant["fly"] = int(flight)
    if text != f"{draft.combatant['move']}'":
        draft.keep("Speeds", text)


def _morale(printed: Json, draft: Draft) -> None:
    text = printed["raw"].strip("– ")
    if (first := re.match(r"\d+", text)) and int(first[0]) > 1:
        draft.combatant["morale"] = min(12, int(first[0]))
    if text != str(draft.combatant.get("morale")):
        draft.keep("Morale", text)


def _saves(printed: Json, draft: Draft) -> None:
    """Where they go by hit dice, the first given is for the fewest, as the creature is."""
    creature, text = draft.combatant, printed["raw"].strip("– ")
    if text == "Normal Man":
        creature["saves"] = "normal man"
    elif found := _SAVE_AS.fullmatch(text):
        level = found[2] if found[2].isdigit() else parse_hit_dice(creature["hd"]).count
        creature["saves"] = f"{found[1].lower()} {level}"
        if bonus := re.fullmatch(r" ?at \+(\d)", found[3]):
            creature["save_bonus"] = int(bonus[1])
        elif race := re.search("dwarf|elf|halfling", found[3].lower()):
            classes = classes_in(creature["saves"])
            creature["saves"] = Saves(classes=classes, game="basic_fantasy", race=race[0]).numbers()
        elif re.search(r"\+\d|bonuses|see below", found[3]):
            draft.mark_unplayed("bonuses to some saves")
    draft.keep("Save as", text)


def _experience(printed: Json, draft: Draft) -> None:
    text = printed["raw"]
    if found := re.match(r"(?:\d+ HD )?(\d+(?:[,.]\d{3})?)", text):
        draft.combatant["xp"] = int(re.sub(r"\D", "", found[1]))
    if not found or found[1] != text:
        draft.keep("XP", text)


def _describe(monster: Json, draft: Draft) -> None:
    stats = monster["stats"]
    for paragraph in paragraphs_of(monster):
        draft.keep("", paragraph)
    for table in monster.get("tables") or []:
        for row in table["rows"]:
            draft.keep("", " | ".join(row if len(set(row) - {""}) > 1 else row[:1]))
    for label, key in (
        ("No. appearing", "no_appearing"),
        ("Treasure", "treasure_type"),
    ):
        draft.keep(label, (stats.get(key) or {"raw": ""})["raw"].strip("– "))
    draft.keep("Source", _BOOKS[monster["provenance"]["book"]])
