"""A henchman's mark and a character's experience, in all that is pasted."""

import json

import pytest

from rules_core.formats.books import foundry
from rules_core.formats.links import encounter_link, read_link
from rules_core.formats.rosters.reading import read_roster
from rules_core.formats.rosters.writing import write_roster
from rules_core.formats.statblocks import read_stat_blocks
from tests.formats.books import actor


def read(text):
    [draft] = read_stat_blocks(text)
    return draft.combatant


def rows(text):
    return [draft.combatant for draft in read_roster(text)[0]]


@pytest.mark.parametrize(
    ("text", "experience", "award"),
    [
        ("Tam (C4): AC 3; hp 22; XP 7,400", 7400, None),
        ("Tam (C4): AC 3; hp 22; XP 7,400/13,000", 7400, None),
        ("Tam (C1): AC 3; hp 6; XP 200/1,500", 200, None),
        ("Name: Ada\nAC 4\nHP 25\nExperience Points: 900", 900, None),
        ("Ada (F4/T5): AC 4; hp 25; XP 12,000/12,000", 24_000, None),
        ("Ada (F4/T5): AC 4; hp 25; XP 12,000", 24_000, None),
        ("Evil priest (C5): AC 2; hp 25; XP 425", None, 425),
        ("Ogre: AC 5; HD 4+1; Experience 190", None, 190),
        ("Kyra CR 1\nXP 2,400\nFemale human cleric 2\nAC 18\nhp 16\nFort +4\nBase Atk +1", None, 2400),
        ("Kyra\nXP 2,400\nFemale human cleric 2\nAC 18\nhp 16\nFort +4\nBase Atk +1", 2400, None),
    ],
)
def test_a_characters_total_is_told_from_a_creatures_award(text, experience, award):
    assert (read(text).get("experience"), read(text).get("xp")) == (experience, award)


@pytest.mark.parametrize(
    ("text", "name", "is_one"),
    [
        ("Hob, henchman (F2): AC 5; hp 12", "Hob", True),
        ("Hob (fighter 2, retainer): AC 5; hp 12", "Hob", True),
        ("Hob (retainer, fighter 2): AC 5; hp 12", "Hob", True),
        ("Hob (Ada's henchman): F2; AC 5; hp 12", "Hob", True),
        ("Hob: F2; AC 5; hp 12; ML 9; henchman of Ada", "Hob", True),
        ("Hob: F2; AC 5; hp 12\nHenchman: Nob", "Hob", False),
    ],
)
def test_a_henchman_is_marked(text, name, is_one):
    creature = read(text)
    assert (creature["name"], creature["level"], creature.get("henchman", False)) == (name, 2, is_one)


def test_a_class_on_the_line_under_the_award_is_read():
    creature = read("Healer CR 2\nXP 600\nHuman cleric 3\nAC 15\nhp 23\nFort +4\nBase Atk +2")
    assert (creature["class"], creature["level"], creature["xp"]) == ("cleric", 3, 600)


def test_a_roster_has_both_and_an_export_reads_back():
    party = rows('Name,Class,HP,AC,XP,Role\nAda,F4,30,3,"9,100",PC\nHob,F2,12,5,2300,Henchman')
    assert [(each["experience"], each.get("henchman")) for each in party] == [(9100, None), (2300, True)]
    assert rows("Name,HP,AC,Retainer,Exp\nHob,12,5,yes,40")[0].items() >= {
        ("henchman", True),
        ("experience", 40),
    }
    assert rows("Name,HD,AC,Experience\nOrc,1,6,15")[0]["xp"] == 15
    hob = {"name": "Hob", "hp": 5, "ac": 5, "class": "F2", "henchman": True, "experience": 7, "xp": 9000}
    assert rows(write_roster([(hob, "descending")])) == [hob | {"attacks": []}]


def test_a_link_carries_both_and_a_rooms_treasure():
    hob = {"name": "Hob", "hp": 5, "ac": 5, "henchman": True, "experience": 7}
    sides = [{"name": name, "combatants": [hob]} for name in ("Party", "Foes")]
    encounter = {"treasure": "50 gp", "sides": sides}
    assert read_link(encounter_link(encounter, 1)).encounter == encounter


def test_a_foundry_character_keeps_its_experience_and_a_retainer_his_loyalty():
    details = {"class": "Fighter", "level": 2, "xp": {"value": 2300, "next": 4000}}
    sheet = actor("Hob", "character", details=details, retainer={"enabled": True, "loyalty": 8})
    [entry] = foundry.open_book(json.dumps(sheet)).entries
    assert {"experience": 2300, "henchman": True, "morale": 8}.items() <= entry("en").combatant.items()
