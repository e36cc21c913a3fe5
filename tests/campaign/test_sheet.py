"""What an encounter's printed sheet says."""

import json

import pytest

from rules_core.api import handle
from rules_core.api.sheet import MOST_BOXES, MOST_BOXES_IN_ALL
from rules_core.encounter import read_encounter
from rules_core.table.table import Table

ULF = {"name": "Ulf", "ac": 3, "hp": 27, "wounds": 9, "hd": 4, "powers": ["cure light wounds"]}
GHOULS = {
    "name": "Ghoul",
    "count": 5,
    "ac": 6,
    "hd": 2,
    "morale": 9,
    "xp": "65+2/hp",
    "saves": "F2",
    "immune": ["cold"],
    "attacks": [{"name": "bite", "damage": "1d6", "on_hit": [{"condition": "paralysed"}]}],
}
PARTY = {"name": "Party", "players": True, "combatants": [ULF]}


def with_foes(*combatants, party=(PARTY,), **more):
    return {"name": "Crypt", "sides": [*party, {"name": "Foes", "combatants": list(combatants)}], **more}


def reply(encounter, seed=7, **more):
    return json.loads(
        handle(json.dumps({"op": "sheet.contents", "encounter": encounter, "seed": seed, **more}))
    )


def entries(encounter, **more):
    return [entry for side in reply(encounter, **more)["ok"]["sides"] for entry in side["entries"]]


@pytest.mark.parametrize("seed", [0, 7, 123456])
def test_the_boxes_are_the_hit_points_of_a_fight_with_that_seed(seed):
    encounter = with_foes(GHOULS)
    fighters = Table.start(read_encounter(encounter), seed).fight.fighters[1:]
    for written in (encounter, with_foes(GHOULS, party=(), meeting="ambush", ambusher="Party")):
        ghouls = entries(written, seed=seed)[0]
        boxes = [(f"Ghoul {each['name']}", each["boxes"]) for each in ghouls["creatures"]]
        assert boxes == [(each.name, each.hp) for each in fighters]
        assert ghouls["numbers"][-1].endswith(f"{sum(65 + 2 * each.hp for each in fighters)} in all")


def test_a_foe_has_its_numbers_and_a_character_its_wounds():
    ghouls, ulf = entries(with_foes(GHOULS))
    assert (ghouls["name"], ghouls["numbers"][:3]) == ("5 × Ghoul", ["AC 6", "HD 2", "morale 9"])
    lines = dict(ghouls["lines"])
    assert lines["Attacks"] == "bite: 1 attack a round, THAC0 16, 1d6"
    assert lines["Saves"].startswith("death 14")
    assert "Immune: cold" in lines["Special"] and "paralysed" in lines["Special"]
    assert ulf["creatures"] == [{"name": "", "hp": "18/27", "boxes": 27, "struck": 9}]
    assert ulf["numbers"] == ["AC 3", "HD 4"]
    assert dict(ulf["lines"])["Special"].endswith("Powers: cure light wounds")


def test_an_estimate_of_experience_says_so():
    ogre = {"name": "Ogre", "ac": 5, "hd": "4+1", "hp": 20}
    assert entries(with_foes(ogre))[0]["numbers"][-1] == "XP\xa0190 (estimate)"
    assert entries(with_foes(ogre), lang="ja")[0]["numbers"][-1] == "経験点\xa0190（推定）"


def test_too_many_hit_points_get_no_boxes():
    titans = [{"name": f"Titan of {hp}", "ac": 0, "hp": hp} for hp in (MOST_BOXES, MOST_BOXES + 1)]
    assert [each["creatures"][0]["boxes"] for each in entries(with_foes(*titans))] == [MOST_BOXES, 0, 27]
    giants, ulf = entries(with_foes({"name": "Giant", "ac": 4, "hp": 60, "count": MOST_BOXES_IN_ALL // 50}))
    assert ({each["boxes"] for each in giants["creatures"]}, ulf["creatures"][0]["boxes"]) == ({0}, 27)


def test_a_room_with_no_creatures_is_its_notes():
    sheet = reply({"name": "Store", "notes": "Flour.", "sides": []}, notes="A whistle.")["ok"]
    assert (sheet["name"], sheet["notes"], sheet["sides"]) == ("Store", "Flour.\n\nA whistle.", [])
    assert reply({"notes": "Flour."}, notes="Flour.")["ok"]["notes"] == "Flour."
    assert reply({"notes": "Flour.", "treasure": "40 gp"})["ok"]["notes"] == "Flour.\n\nTreasure: 40 gp"


def test_long_notes_are_printed_whole():
    notes = "It hides under the bridge, and asks a riddle of whoever crosses. " * 20 + "The answer is an egg."
    assert ["Notes", notes] in entries(with_foes(GHOULS | {"notes": notes}))[0]["lines"]


def test_the_books_text_is_kept_apart_from_the_referees_own():
    ghouls = entries(
        with_foes(
            GHOULS | {"notes": "SQ: lurk\nFeats: none\nNot played: lurk in the sha…\nOne wears the key."}
        )
    )[0]
    assert ["Notes", "One wears the key. · Not played: lurk in the…"] in ghouls["lines"]
    assert ghouls["book_text"] == "SQ: lurk · Feats: none"


def test_a_mistake_is_named_and_nothing_is_printed():
    problem = reply(with_foes(GHOULS | {"hd": "lots"}))["error"]["problems"][0]
    assert problem["path"] == ["sides", 1, "combatants", 0, "hd"]


def test_a_spent_spell_is_marked():
    ulf = ULF | {"lingering": {"used": {"cure light wounds": 1}}}
    *_, shown = entries(with_foes(GHOULS, party=[PARTY | {"combatants": [ulf]}]))
    assert dict(shown["lines"])["Spent"] == "cure light wounds"


def test_a_ground_is_printed_with_the_distance_and_the_hit_points_that_its_seed_rolls():
    bow = [{"name": "long bow"}]
    harpy = {"name": "Harpy", "ac": 7, "hd": 3, "game": "basic", "fly": 50, "size": "large", "attacks": bow}
    written = with_foes(
        harpy | {"at": -30, "rear": True}, GHOULS, ground={"distance": "2d6x10", "abreast": 2}
    )
    written["sides"][1]["stands"] = True
    sheet, fight = reply(written)["ok"], Table.start(read_encounter(written), 7).fight
    assert sheet["where"] == f"The sides are {fight.ground.distance} feet apart, with room for 2 abreast."
    assert sheet["sides"][0]["name"] == "Foes: holds its ground"
    harpy, ghouls, _ = entries(written)
    assert {"fly 150", "large", "rear rank", "begins at −30 ft"} <= set(harpy["numbers"])
    assert "range 70 ft" in harpy["lines"][0][1]
    assert [int(each["hp"]) for each in ghouls["creatures"]] == [each.hp for each in fight.fighters[2:]]
    assert reply(with_foes(GHOULS))["ok"]["where"] == ""
