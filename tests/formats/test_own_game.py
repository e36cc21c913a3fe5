"""A pasted creature is read by its own game's tables, and the encounter settles what its text leaves open."""

import pytest

from rules_core.api import paste
from rules_core.encounter import read_combatant
from rules_core.encounter.unplayed import read_unplayed
from rules_core.formats.paste import read_paste
from tests.formats.test_notations import like, read

PARTY = (
    "Name,Class,Level,AC,HP,Weapon,To hit,Damage\n"
    "Dara,Fighter,6,19,52,longsword,+7,1d8+3\nIx,Wizard,6,10,26,staff,+2,1d6"
)


@pytest.mark.parametrize(
    ("rest", "game", "speeds"),
    [
        ('AC 5; MV 12"/24"; HD 3', "old_school", (120, 240)),
        ('AC 5; MV 6"//18"; HD 3', "old_school", (60, 0)),
        ("AC 5; MV 9, Fl 18 (C); HD 3", "old_school", (90, 180)),
        ("AC 5 [15]; Move 90ft; 180ft flying; HD 3", "old_school", (90, 180)),
        ("AC 14; MV 30'; HD 3", "old_school", (90, 0)),
        ("AC 5, HD 3, MV 120' (40')", "basic", (120, 0)),
        ("AC 5 [14], HD 3, MV 90' (30') / 240' (80') flying", "basic", (90, 240)),
        ("AC 5, HD 3, MV 60', Save F3", "basic", (60, 0)),
        ("AC 5, HD 3, MV 9, SV D12 W13 P14 B15 S16", "basic", (90, 0)),
        ("AC 15, HD 3, Mv 30' (10'), Sv F3", "basic_fantasy", (90, 0)),
        ("AC 15, HD 3, Mv 40' Fly 80' (10'), Ml 8", "basic_fantasy", (120, 240)),
        ("AC 15, touch 10; hp 9; Speed 30 ft. (20 ft. in armor), fly 60 ft. (poor)", "pathfinder", (60, 180)),
    ],
)
def test_the_text_shows_its_game_and_its_speeds_come_to_one_scale(rest, game, speeds):
    [draft] = read_paste(f"Thing: {rest}", []).creatures
    entry = read_combatant(draft.combatant)
    assert (entry.game, entry.speeds_in("old_school")) == (game, speeds)


def test_one_that_shows_no_game_goes_with_its_list():
    listed = read("Imp: AC 7, HD 1, Save F1\nOgre: AC 5, HD 4+1\nHob: AC 14, HD 1")
    assert [each["game"] for each in listed] == ["basic", "basic", "old_school"]


def test_a_party_sheet_is_for_the_encounters_game():
    wanted = {"game": "pathfinder", "class": "fighter", "bab": 6, "saves": {"fort": 5, "ref": 2, "will": 2}}
    wanted["attacks"] = [{"bonus": 7, "threat": 19}]
    assert like(read(PARTY, encounter="pathfinder")[0], wanted) == wanted
    wanted = {"game": "old_school", "attack_bonus": 0, "saves": "fighter 6", "attacks": [{"bonus": 7}]}
    assert like(read(PARTY, encounter="old_school")[0], wanted) == wanted
    assert read("Orc: AC 6; HD 1; D 1-8", encounter="pathfinder")[0]["game"] == "old_school"


def test_the_preview_names_the_game_and_can_change_it():
    request = {"text": PARTY, "rules": "pathfinder", "lang": "en", "shelves": []}
    reading = paste.read(request)
    assert (reading["game"], reading["creatures"][0]["game"]) == ("pathfinder", "Pathfinder")
    assert "2 attacks a round, +7/+2" in reading["creatures"][0]["in_a_round"][0]
    assert paste.read(request | {"game": "basic"})["game"] == "basic"
    assert paste.read(request | {"text": "2 orcs"})["game"] is None


def test_a_party_with_an_elf_plays_by_the_basic_rules():
    elf, fighter = read("Name,Class,Level,AC,HP,Weapon\nLiss,Elf,4,4,18,long bow\nBo,Fighter,4,2,25,sword")
    assert (elf["traits"], elf["thac0"], elf["attacks"][0]["rate"]) == (["person", "elf"], 17, "1")
    del fighter["armour"]
    assert (fighter["game"], read_combatant(fighter).saves.number("death")) == ("basic", 10)


@pytest.mark.parametrize(
    ("text", "name", "thac0", "next_thac0"),
    [
        ("Ulf, fighter 7, AC 2, hp 40, D 1-8", "Ulf", 14, 13),
        ("Ulf, dwarf F7: AC 2; hp 40", "Ulf", 14, 13),
        ("Ulf (Ftr7): AC 2; hp 40", "Ulf", 14, 13),
        ("Name,Class,Level,AC,HP\nUlf,Thief,4,6,12", "Ulf", 21, 19),
        ("Name,Level,AC,HP\nUlf,0,9,3", "Ulf", 21, 20),
    ],
)
def test_what_a_pasted_class_gives_follows_its_level(text, name, thac0, next_thac0):
    [draft] = read_paste(text, []).creatures
    creature = draft.combatant
    assert (creature["name"], read_combatant(creature).thac0) == (name, thac0)
    assert read_combatant(creature | {"level": creature["level"] + 1}).thac0 == next_thac0
    assert "unread" not in {remark.kind for remark in draft.remarks}


def test_only_a_rosters_own_notes_count_as_left_out():
    text = (
        "Name,Class,Level,Race,AC,HP,Spells,Notes\nOdo,Cleric,3,Human,4,18,bless; find traps,Afraid of bats"
    )
    assert read_unplayed(read(text)[0]["notes"]) == ([], ["Afraid of bats"])
    assert read_unplayed(read(text.replace("; find traps,Afraid of bats", ""))[0]["notes"]) == ([], [])
