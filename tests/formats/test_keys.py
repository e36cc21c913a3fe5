"""A dungeon's key: its rooms, their foes and their notes."""

import json
import re
import textwrap
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.api import handle
from rules_core.encounter import limits, read_encounter
from rules_core.errors import InputError
from rules_core.formats import library
from rules_core.formats.keys import MOST_BYTES, MOST_ROOMS, read_key

SHELF = library.shelved([], "old_school", "en")
KEY = """\
THE DROWNED MILL

The miller has not been seen since the flood. Doors stick on 2 in 6.

Wandering monsters (1d4):
1. Mud Crabs (1d4): AC 5, HD 1, #AT 1, D 1-4
2. Bog Imps (2): AC 7, HD 1-1, #AT 1, D 1-6
3. Dripping water
4. A cold draught

1. Guard Room: The door is barred. Inside, 4 orcs (AC 6, HD 1, hp 5, 4, 3, 7, #AT 1, D 1-8) play dice \
with their leader (AC 5, HD 2, hp 11, #AT 1, D 2d4). A needle in the chest does damage 1d6, save 12.

2. Store: Sacks of rotten flour. Each turn of searching finds one of these:
1. a tin whistle
2. a key to room 4
3. nothing at all

2a) Loft: Three mill rats nest behind the 2 barrels (AC 7; HD 1/2; hp 2 each; #AT 1; D 1-3).

3. Wheel Pit: Two dead goblins float here. The sluice gate (AC 4, hp 30) is shut.

4. Cellar: Six drowned men stand in the water, and do not pursue beyond area 3. They carry nothing.

Drowned men: AC 8; MV 6"; HD 2; hp 9 each; #AT 1; D 1-8; SD immune to cold

A spear trap (1d8) guards 120 gp.
"""
FOES = {
    "1. Guard Room": [(4, "Orc", 6, [5, 4, 3, 7]), (1, "Leader", 5, 11)],
    "2. Store": [],
    "2a) Loft": [(3, "Mill rat", 7, 2)],
    "3. Wheel Pit": [],
    "4. Cellar": [(6, "Drowned man", 8, 9)],
}


def foes_in(room):
    creatures = (draft.combatant for draft in room.foes)
    return [(each.get("count", 1), each["name"], each["ac"], each.get("hp")) for each in creatures]


def names_in(text):
    return [room.name for room in read_key(text, SHELF)]


def one_room(text):
    (room,) = read_key(f"1. Great Hall\n{text}", SHELF)
    return room


def doubts_of(room):
    return {remark.key for holder in (room, *room.foes) for remark in holder.remarks}


def assert_nothing_is_lost(text, rooms):
    kept = Counter(re.findall(r"[^\W_]+", " ".join(f"{room.name} {room.notes}" for room in rooms)))
    assert not Counter(re.findall(r"[^\W_]+", text)) - kept


def in_columns(text, width):
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.splitlines() if line)


def test_a_key_is_one_encounter_a_room():
    before, *rooms = read_key(KEY, SHELF)
    assert (before.name, before.foes, before.is_wanted) == ("THE DROWNED MILL", [], False)
    assert {room.name: foes_in(room) for room in rooms} == FOES
    assert [room.is_wanted for room in rooms] == [True, False, True, False, True]
    assert rooms[1].notes.startswith("Sacks of") and rooms[1].notes.endswith("3. nothing at all")
    assert doubts_of(rooms[0]) == doubts_of(rooms[3]) == set()


def test_a_trap_is_nobodys_attack_or_save():
    _, guards, *_, cellar = read_key(KEY, SHELF)
    for draft, damage in ((guards.foes[1], "2d4"), (cellar.foes[0], "1d8")):
        assert draft.combatant["attacks"] == [{"damage": damage}]
        assert "saves" not in draft.combatant and "trap" not in draft.combatant.get("notes", "")
    assert cellar.foes[0].combatant["immune"] == ["cold"]


@pytest.mark.parametrize(
    "text",
    [
        *(in_columns(KEY, width) for width in range(28, 90, 3)),
        "\ufeff" + KEY.replace("\n", "\r\n"),
        KEY.replace("\n", "\r"),
        KEY.replace("\n", " \n\n"),
        KEY.replace(" ", "\xa0"),
        textwrap.indent(KEY, "    "),
        re.sub(r"(?m)^(\w+[.)] [A-Z][\w ]+:)(?= [A-Z][a-z])", r"**\1**", KEY),
        re.sub(r"(?m)^(\w+[.)] [A-Z][\w ]+): (?=[A-Z][a-z])", r"### \1\n\n", KEY),
    ],
    ids=lambda text: "",
)
def test_the_layout_makes_no_difference(text):
    rooms = read_key(text, SHELF)
    assert {room.name: foes_in(room) for room in rooms[1:]} == FOES
    assert_nothing_is_lost(text, rooms)


@pytest.mark.parametrize(
    "heads",
    [
        ("Room 12 – Crypt", "Room 13 – Well", "Room 20 – Stair"),
        ("Area A3", "Area A4", "Area B1"),
        ("A1. Gate", "A2. Yard", "B1. Keep"),
        ("A1 Gate", "A2 Yard", "A3 Keep"),
        ("1) Gate", "2a) Yard", "2b) Shed"),
        ("(1) Gate", "(2) Yard", "(3) Keep"),
        ("#1: Gate", "#2: Yard", "#3: Keep"),
        ("1-1 Gate", "1-2 Yard", "2-1 Keep"),
        ("1.1 Gate", "1.2 Yard", "1.3 Keep"),
        ("2. Gate", "3-4. Cells", "5, 6. Towers"),
        ("33 SENTRY ROOM", "34 WELL", "35 STAIR"),
        ("A. Gate", "B. Yard", "C. Keep"),
        ("ROOM 7: GATE", "ROOM 3: YARD", "ROOM 5: KEEP"),
        ("部屋1 衛兵室", "部屋2 井戸", "部屋3 階段"),
    ],
    ids=lambda heads: heads[0],
)
def test_rooms_are_numbered_in_many_ways(heads):
    text = "\n".join(f"{head}\nIt is dark.\n2 Bog Imps (AC 7, HD 1, hp 3, D 1-6)" for head in heads)
    rooms = read_key(text, SHELF)
    assert tuple(room.name for room in rooms) == heads
    assert [foes_in(room) for room in rooms] == [[(2, "Bog Imp", 7, 3)]] * 3


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("1. Empty.\n2. 4 orcs\n3. A pit lies under the rug.", ["1. Empty", "Room 2", "Room 3"]),
        ("1.\nGate\nIt is shut.\n2.\nIt is wet here.", ["1. Gate", "Room 2"]),
        ("１．衛兵室\n暗い。\n２．井戸\n深い。", ["1.衛兵室", "2.井戸"]),
        ("# Mill\n## Gate\nShut.\n### Lock\nRusty.\n## Yard\nWet.", ["Gate", "Yard"]),
        ("<h3>1. Gate</h3>\n<p>Shut.</p>\n<h3>2. Yard</h3>", ["1. Gate", "2. Yard"]),
        ("1. Gate\nA stair leads to area\n2. It is steep.\n2. Yard\nWet.\n17\n3. Keep", None),
        (
            "1. Gate\nShut.\n2. Yard\nThe levers:\n1. Opens\n2. Shuts\n3. Floods\n4. Jams\n3. Keep\nTall.",
            None,
        ),
        ("1. Gate\nShut.\n2. Yard\nRoll 1d2:\n1. Rain\n2. Fog\n\n3. Keep\nTall.", None),
        ("1. Gate\n   1. Bar\n   2. Lock\n2. Yard\n   a) Well\n3. Keep", None),
        ("Rumours:\n1. The mill is haunted.\n2. It is not.\n\n1. Gate\n2. Yard\n3. Keep", "after"),
        ("Roll for wandering monsters each turn.\n\n1. Gate\nShut.\n2. Yard\nWet.\n3. Keep", "after"),
        (
            "Level 1\n\n1. Gate\n2. Yard\n\nLevel 2\n\n1. Well\n2. Crypt",
            ["1. Gate", "2. Yard", "1. Well", "2. Crypt"],
        ),
    ],
)
def test_what_is_a_room_and_what_is_not(text, names):
    usual = ["1. Gate", "2. Yard", "3. Keep"]
    found = names_in(text)
    assert (found[1:] if names == "after" else found) == (names if isinstance(names, list) else usual)


def test_an_appendix_is_not_in_the_last_room_but_lends_its_numbers():
    text = "1. Pool\nThree mud crabs wait.\n\nAPPENDIX: NEW MONSTERS\n\nMud Crab: AC 3, HD 2, hp 9, D 1-4"
    pool, appendix = read_key(text, SHELF)
    assert foes_in(pool) == [(3, "Mud crab", 3, None)]
    assert doubts_of(pool) == {"key.guess.elsewhere"}
    assert (appendix.foes, appendix.is_wanted) == ([], False)


@pytest.mark.parametrize(
    ("text", "foes", "doubt"),
    [
        ("Four orcs are playing dice here (AC 6, HD 1, hp 5, D 1-8).", [(4, "Orc", 6, 5)], "key.guess.whose"),
        ("There are 3 grues. They attack (AC 7, HD 1, hp 4, D 1-6).", [(3, "Grue", 7, 4)], "key.guess.whose"),
        ("5 orcs armed with spears (AC 6, HD 1, hp 4, D 1-6).", [(5, "Orc", 6, 4)], "key.guess.whose"),
        ("An ogre sleeps on a bed (AC 5, HD 4+1, hp 20, D 1-10).", [(1, "Ogre", 5, 20)], "key.guess.whose"),
        ("Four orcs are here.\nAC 6, HD 1, hp 5, D 1-8\nThey rest.", [(4, "Orc", 6, 5)], "key.guess.whose"),
        (
            "Four orcs are here.\nOrc: AC 6, HD 1, hp 5, D 1-8",
            [(4, "Orc", 6, 5)],
            "import.guess.heading_count",
        ),
        ("Bats (AC 6, HD 1, hp 1, D 1) roost here.", [(1, "Bats", 6, 1)], "key.guess.how_many"),
        ("Bats (2d6, AC 6, HD 1, hp 1, D 1)", [(7, "Bat", 6, 1)], "import.guess.rolled_number"),
        ("2-8 rats (AC 7, HD 1, hp 2, D 1) nest here.", [(5, "Rat", 7, 2)], "import.guess.rolled_number"),
        ("2d4 rats (AC 7, HD 1, hp 2, 3, 1, D 1)", [(3, "Rat", 7, [2, 3, 1])], "import.guess.count"),
        (
            "Here are 1d6 orcs.\nOrcs: AC 6, HD 1, hp 5, D 1-8",
            [(4, "Orc", 6, 5)],
            "import.guess.rolled_number",
        ),
        ("It holds 3 gnolls (hp 9, 8, 7).", [(3, "Gnoll", 5, [9, 8, 7])], "key.guess.library"),
        ("Two gnolls keep watch.", [(2, "Gnoll", 5, None)], "key.guess.library"),
        ("It holds 3 grues (hp 9, 8, 7).", [], "key.unread.no_ac"),
        ("An ogre may be heard snoring.", [], "key.unread.mention"),
        ("An imp (AC 2, HD 2, hp 7, D 1-4) and 2 gnolls.", [(1, "Imp", 2, 7)], "key.unread.mention"),
        ("The bones of three orcs lie by a giant statue.", [], None),
        ("A pair of wolves (hp 11, 9, AC 7, HD 2, D 1d6).", [(2, "Wolf", 7, [11, 9])], None),
        ("Here are twenty-four kobolds [AC 7, HD 1/2, hp 2, D 1-4].", [(24, "Kobold", 7, 2)], None),
        ("Creatures: Orcs (2): AC 6; HD 1; hp 3; D 1-8", [(2, "Orc", 6, 3)], None),
        ("Orcs x6 (AC 7, HD 1, hp 4, D 1-6) rise.", [(6, "Orc", 7, 4)], None),
        ("Orcs: 5 (AC 6, HD 1, hp 4, D 1-6)", [(5, "Orc", 6, 4)], None),
        ("Four (4) orcs (AC 6, HD 1, hp 4, D 1-6)", [(4, "Orc", 6, 4)], None),
        ("It has 2 2nd-level fighters (AC 4, HD 2, hp 9, D 1-8).", [(2, "2nd-level fighter", 4, 9)], None),
        ("Here sits Vorn the Grey (AC 9, HD 3, hp 8, D 1-4).", [(1, "Vorn the Grey", 9, 8)], None),
        ("Guards wait (2 orcs: AC 6; HD 1; hp 3; D 1-8).", [(2, "Orc", 6, 3)], None),
        ("Treasure: 40 gp\nOrcs (2): AC 6; HD 1; hp 3; D 1-8", [(2, "Orc", 6, 3)], None),
        (
            "3 Orcs: AC 6, HD 1, D 1d8\nThey are drunk on ale.\nHP 6 ☐☐☐☐☐ ☐ 2 ☐☐\n1 ☐",
            [(3, "Orc", 6, [6, 2, 1])],
            None,
        ),
        (
            "Imp: AC 2, HD 2, hp 7, D 1-4, ML 12\nRat: AC 7, HD 1, hp 2, D 1",
            [(1, "Imp", 2, 7), (1, "Rat", 7, 2)],
            None,
        ),
        (
            "| Name | No. | AC | HP | HD | Damage |\n|-|-|-|-|-|-|\n| Imp | 2 | 4 | 7 | 2 | 1d4 |",
            [(2, "Imp", 4, 7)],
            None,
        ),
        ("奥にオーク4体（AC 6、HD 1、hp 5、D 1-8）がいる。", [(4, "オーク", 6, 5)], None),
    ],
)
def test_the_prose_says_whose_the_numbers_are(text, foes, doubt):
    room = one_room(text)
    assert foes_in(room) == foes
    assert doubts_of(room) == ({doubt} if doubt else set())
    assert room.notes == text


def test_a_long_block_is_read_whole_between_paragraphs():
    room = one_room(
        "Creatures: Two ash hounds lie by the hearth.\n\nAsh Hound CR 1\nXP 400\nN Medium animal\nInit +2\n\n"
        "DEFENSE\n\nAC 14, touch 12, flat-footed 12\nhp 13 (2d8+4)\nFort +5, Ref +5, Will +1\n\nOFFENSE\n\n"
        "Melee bite +3 (1d6+1)\n\nSTATISTICS\n\nBase Atk +1; CMB +2; CMD 14\n\n"
        "The grate is trapped. Melee spike +10 (4d6)"
    )
    assert foes_in(room) == [(2, "Ash Hound", 14, 13)]
    hound = room.foes[0].combatant
    assert ([each["name"] for each in hound["attacks"]], hound["cmd"], hound["xp"]) == (["bite"], 14, 400)
    assert "alternatives" not in hound


def test_notes_too_long_for_an_encounter_go_on_in_another():
    text = "1. Library\n" + "Shelf after shelf of ledgers.\n" * 1500 + "2 orcs (AC 6, HD 1, D 1-8)"
    rooms = read_key(text, SHELF)
    assert [room.name for room in rooms] == ["1. Library", *["1. Library (continued)"] * 2]
    assert all(room.is_wanted and len(room.notes) <= limits.TEXT_LENGTH for room in rooms)
    assert_nothing_is_lost(text, rooms)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        (" \n", "import.error.empty"),
        ("Orc: AC 6, HD 1, D 1-8", "key.error.no_rooms"),
        ("1. Hall\n" + "x" * MOST_BYTES, "key.error.too_large"),
        ("".join(f"{n + 1}. Cell\n" for n in range(MOST_ROOMS + 1)), "key.error.too_many_rooms"),
        ("1. Cell\n" * 5000, "key.error.too_many_numbers"),
        ("1. Hall\n" + "An orc (AC 6, HD 1). " * 1001, "key.error.too_many_stat_lines"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_read_is_refused(text, key):
    with pytest.raises(InputError) as refusal:
        read_key(text, SHELF)
    assert refusal.value.problems[0].key == key


def rooms_for_the_page(text, **request):
    return json.loads(handle(json.dumps({"op": "paste.key", "text": text, **request})))


def test_the_page_gets_rooms_on_the_campaigns_armour_scale():
    rooms = rooms_for_the_page(KEY, rules={"preset": "pathfinder"}, lang="ja")["ok"]["rooms"]
    (side,) = rooms[1]["room"]["sides"]
    assert (side["name"], [each["ac"] for each in side["combatants"]]) == ("敵", [14, 15])
    assert rooms[1]["foes"][0]["conversions"] == ["AC 6 → AC 14"]
    assert (rooms[2]["room"]["sides"], rooms[2]["wanted"]) == ([], False)


@settings(max_examples=80, derandomize=True, deadline=None)
@given(
    st.lists(st.sampled_from([*re.findall(r"\S+ ?\S* ?|\n", KEY), *"()\n\n#|\t", "0 ", "9999 "]), max_size=60)
)
def test_any_text_loses_nothing_and_gives_valid_encounters(pieces):
    text = "Room 1\n" + "".join(pieces)
    party = {"name": "Party", "combatants": [{"name": "Ulf", "ac": 4, "hp": 9}]}
    assert_nothing_is_lost(text, read_key(text, SHELF))
    for each in rooms_for_the_page(text)["ok"]["rooms"]:
        if each["foes"]:
            read_encounter(each["room"] | {"sides": [party, *each["room"]["sides"]]})


@pytest.mark.parametrize(
    "who", ["Brother Anselm, 5th level cleric", "Here prays Brother Anselm, a 5th-level cleric"]
)
def test_a_character_keeps_its_name_beside_its_class_and_level(who):
    key = f"1. Chapel: {who} (AC 2, hp 27, D 1-6).\n\n2. Store: Flour."
    [anselm] = (draft.combatant for draft in read_key(key, SHELF, "en")[0].foes)
    assert (anselm["name"][:14], anselm["class"], anselm["level"]) == ("Brother Anselm", "cleric", 5)


def test_a_library_creature_counted_in_dice_comes_in_its_average_number():
    room = one_room("1d4+1 gnolls keep watch.")
    assert foes_in(room) == [(4, "Gnoll", 5, None)]
    assert doubts_of(room) == {"import.guess.rolled_number", "key.guess.library"}


def test_a_whole_entry_in_a_room_keeps_the_abilities_that_follow_its_description():
    entry = (
        "FEN HULK\nFREQUENCY Rare\nARMOUR CLASS 4 [16]\nHIT DICE 6\nMELEE ATTACKS 2 claws (1d6)\nMORALE 80\n"
        "Hulks are large and slow, and live in the reeds.\nSpecial Features\n"
        "Regeneration. It knits, recovering 2 hit points per round.\nAttacks as 8HD. It is strong."
    )
    [room] = read_key(f"1. FEN: Reeds.\n\n{entry}", SHELF)
    [foe] = room.foes
    assert (foe.combatant["regeneration"], foe.combatant["thac0"]) == (2, 12)


def test_no_break_spaces_make_no_difference():
    plain, unbroken = (read_key(KEY.replace(" ", space), SHELF) for space in " \N{NO-BREAK SPACE}")
    assert [(room.name, room.notes) for room in unbroken] == [(room.name, room.notes) for room in plain]
