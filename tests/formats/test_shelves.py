"""The library as the page uses it."""

import json
from base64 import b64encode
from importlib.resources import files

import pytest

from rules_core.api import handle
from tests.formats.books import bestiary, monster, xml


def ask(op, **request):
    reply = json.loads(handle(json.dumps({"op": op, **request})))
    return reply.get("ok", reply)


def shelve(**shelves):
    ask("library.missing", versions={})
    for name, creatures in shelves.items():
        ask("library.shelve", name=name, version=1, creatures=creatures)
    return list(shelves)


def search(shelves=(), **wanted):
    usual = {"query": "", "count": "1", "rank": "", "type": "", "source": "", "most": 30}
    return ask("library.search", shelves=shelves, **usual | wanted)


def names(found):
    return [each["combatant"]["name"] for each in found["creatures"]]


def record(name, armour="descending", **fields):
    return {"id": name, "armour": armour, "combatant": {"name": name, "ac": 5, "hd": "1"} | fields}


def read_book(text):
    return ask("library.read_book", base64=b64encode(text.encode()).decode(), start=0, stop=10)


def test_the_library_is_searched_in_either_language_with_the_very_name_first():
    shelves = shelve(own=[record("A trollop"), record("Pet troll", ac="4", hp="", hd=None)])
    found = search(shelves, query="troll", count="2", lang="ja")
    assert names(found) == ["トロル", "トロル", "Pet troll", "A trollop"]
    assert [each["collection"] for each in found["creatures"]] == ["old_school", "pathfinder", "own", "own"]
    assert {each["combatant"]["count"] for each in found["creatures"]} == {2}


@pytest.mark.parametrize(
    ("wanted", "expected"),
    [
        ({"rank": "0"}, ["Giant Marsh Rat"]),
        ({"rank": "1"}, ["Bog Skeleton"]),
        ({"rank": "9-10"}, ["Marsh Giant"]),
        ({"type": "undead"}, ["Bog Skeleton"]),
        ({"type": "humanoid"}, ["Marsh Giant"]),
        ({"type": "animal", "query": "marsh"}, ["Giant Marsh Rat"]),
        ({"type": "animal", "rank": "1"}, []),
    ],
)
def test_filters_narrow_the_search_together(wanted, expected):
    own = [
        record("Giant Marsh Rat", hd="1/2"),
        record("Bog Skeleton", hd="1-1"),
        record("Marsh Giant", hd="10+2"),
    ]
    assert names(search(shelve(own=own), source="own", **wanted)) == expected


def test_a_stat_block_says_in_words_what_the_creature_does():
    numbs = [{"save": "paralysis", "fail": [{"condition": "paralysed", "rounds": "1d4"}]}]
    attacks = [{"name": name, "damage": "1d4", "on_hit": numbs} for name in ("claw", "bite")]
    hag = record("Hag", xp=120, saves="F3", immune=["cold"], powers=["sleep"], attacks=attacks)["combatant"]
    block = {line["label"]: line["text"] for line in ask("library.block", combatant=hag, type="fey")}
    assert block["Type"] == "Fey, XP\xa0120"
    assert "death 13" in block["Saves"] and block["Immune"] == "cold"
    assert block["On a hit"] == "claw, bite: save against paralysis, or paralysed for 1d4 rounds"
    assert block["Powers"].startswith("sleep: ")
    unfinished = ask("library.block", combatant={"name": "Imp", "ac": 7}, type="other", lang="ja")
    assert [line["label"] for line in unfinished] == ["防御", "未完成"]


def test_a_book_is_read_in_parts_and_keeps_its_remarks_in_both_languages():
    assert read_book(bestiary(12))["total"] == 12
    rest = ask("library.read_book", start=10, stop=20)
    assert [each["name"] for each in rest["creatures"]] == ["Warden 10", "Warden 11"]
    part = read_book(xml("ArrayOfMonster", monster(Antlers="seven")))
    shelves = shelve(bog=part["creatures"])
    (entry,) = search(shelves, type="plant", source="bog", rules="phased", lang="ja")["creatures"]
    assert entry["combatant"]["ac"] == 3
    assert any("Antlers" in each["message"] and not each["message"].isascii() for each in entry["remarks"])
    (ordered,) = ask("paste.read", text="2 peat wardens", shelves=shelves)["creatures"]
    assert any("Not understood" in each["message"] for each in ordered["remarks"])


def test_a_roster_will_do_as_a_book_and_a_name_will_not():
    part = read_book("Name,AC,HD\nImp,7,1\nHob,6,2\n")
    assert [each["name"] for each in part["creatures"]] == ["Imp", "Hob"]
    assert "No creature was recognised" in read_book("6 orcs")["error"]["message"]


def test_only_a_changed_shelf_is_asked_for_and_a_lost_one_is_not_passed_over():
    shelves = shelve(own=[record("Imp")], bog=[record("Hob")])
    assert ask("library.missing", versions={"own": 2, "bog": 1}) == ["own"]
    assert "restarted" in search(shelves)["error"]["message"]


def test_neither_a_pack_nor_a_book_changes_what_a_built_in_name_means():
    shelves = shelve(bfrpg=[record("Basilisk", "ascending", ac=16)], bog=[record("Orc", "ascending", ac=19)])
    order = {"text": "an orc and a basilisk", "rules": "pathfinder"}
    assert ask("paste.read", shelves=shelves, **order) == ask("paste.read", **order)


def test_the_pathfinder_foes_are_sent_as_a_shelf_and_then_read_as_our_own():
    entries = json.loads((files("rules_core.formats.library") / "pathfinder_foes.json").read_bytes())
    assert names(search(shelve(), query="chuul")) == []
    shelves = shelve(pathfinder_foes=entries["creatures"])
    [chuul] = search(shelves, query="chuul", lang="ja")["creatures"]
    assert (chuul["collection"], chuul["combatant"]["name"]) == ("pathfinder", "チュール")
    for rules, hit_dice in (("pathfinder", "4"), ("phased", "4+3")):
        [wight] = ask("paste.read", text="wight", rules=rules, shelves=shelves)["creatures"]
        assert (wight["combatant"]["hd"], wight["remarks"]) == (hit_dice, [])


@pytest.mark.parametrize(("name", "is_partly_played"), [("horse", False), ("shark", False), ("squid", True)])
def test_the_list_says_which_are_only_partly_played(name, is_partly_played):
    assert search(shelve(), query=name)["creatures"][0]["partly_played"] is is_partly_played


def test_only_a_pathfinder_referee_with_no_book_is_told_how_to_add_one():
    assert search(shelve(), rules="pathfinder")["suggests_a_book"]
    assert not search(shelve(), rules="phased")["suggests_a_book"]
    assert not search(shelve(**{"book:Mine": [record("Bog hag")]}), rules="pathfinder")["suggests_a_book"]
