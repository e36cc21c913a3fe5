from collections import Counter

import pytest

from rules_core.encounter import read_combatant
from rules_core.errors import InputError
from rules_core.formats.drafts import Remark
from rules_core.formats.library import Creature, built_in, read_parts, search, shelved
from rules_core.formats.paste import read_paste


def order(text, game="old_school", own=()):
    drafts = read_paste(text, shelved(list(own), game, "en")).creatures
    return [draft.combatant for draft in drafts]


def counted(text):
    return [(creature.get("count", 1), creature["name"]) for creature in order(text)]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_built_in_creature_is_valid_and_armed(lang):
    assert Counter(each.collection for each in built_in(lang)) == {"old_school": 53, "pathfinder": 93}
    assert all(read_combatant(each.combatant).arms[0].attacks for each in built_in(lang))


@pytest.mark.parametrize(
    "text",
    ["6 orcs", "six Orcs", "orc x6", "Orcs (6)", "6x orc", "オーク 6", "おーく６体", "6体のオーク", "ｵｰｸ×6"],
)
def test_there_are_many_ways_to_ask_for_six_orcs(text):
    assert counted(text) == [(6, "Orc")]


def test_one_order_may_name_several_kinds():
    assert counted("2 dire wolves, 3 zombies and an ogre; 4 men-at-arms, 2 harpies") == [
        (2, "Dire Wolf"),
        (3, "Zombie"),
        (1, "Ogre"),
        (4, "Man-at-Arms"),
        (2, "Harpy"),
    ]


def test_the_creature_of_the_encounters_game_is_chosen():
    assert "hd" in order("orc", "old_school")[0]
    assert "bab" in order("orc", "pathfinder")[0]


def test_the_referees_own_creature_comes_first_and_comes_fresh():
    saved = {"name": "Orc", "count": 2, "ac": 3, "hp": [7, 9], "wounds": [1, 0]}
    own = [Creature(saved, "descending", ("Orc",))]
    assert order("3 orcs", own=own) == [{"name": "Orc", "count": 3, "ac": 3, "hp": [7, 9, 7]}]


def test_part_of_a_name_is_a_guess_and_a_slip_is_an_error():
    (draft,) = read_paste("2 rats", shelved([], "old_school", "en")).creatures
    assert draft.remarks[0].message() == "“rats” is taken as Giant Rat."
    with pytest.raises(InputError, match="Did you mean “Goblin”"):
        order("4 gobblins")
    with pytest.raises(InputError, match="out of range"):
        order("0 orcs")


@pytest.mark.parametrize(
    ("text", "counts"), [("2d4 orcs", range(2, 9)), ("1d2+3 orcs", (4, 5)), ("2-5 orcs", range(2, 6))]
)
def test_the_number_may_be_rolled(text, counts):
    (draft,) = read_paste(text, shelved([], "old_school", "en")).creatures
    assert draft.combatant["count"] in counts
    assert draft.remarks[0].message().endswith(f"came up {draft.combatant['count']}.")


def test_a_part_that_is_not_known_is_asked_about_and_the_rest_are_found():
    text, shelf = "12 orcs and an orc leader", shelved([], "old_school", "en")
    asked = read_paste(text, shelf, asks=True)
    (orcs,), (question,) = asked.creatures, asked.questions
    ((_, leader),) = question.choices
    assert (orcs.combatant["count"], question.text) == (12, "an orc leader")
    assert (leader.combatant["name"], leader.combatant["ac"]) == ("Orc leader", orcs.combatant["ac"])
    assert "“orc leader” is not in the library" in read_paste(text, shelf).remarks[0].message()


def test_a_kept_creature_never_silently_replaces_the_librarys():
    own = [Creature({"name": "Kobold", "ac": 25, "hp": 90, "bab": 9}, "ascending", ("Kobold",))]
    assert order("6 kobolds", "old_school", own) == order("6 kobolds", "old_school")
    shelf = shelved(own, "pathfinder", "en")
    assert "your own Kobold" in read_paste("6 kobolds", shelf).creatures[0].remarks[0].message()
    asked = read_paste("6 kobolds", shelf, asks=True)
    assert not asked.creatures
    assert [draft.combatant["hp"] == 90 for _, draft in asked.questions[0].choices] == [True, False]


def shelf_of(collection, name, game, *remarks):
    combatant = {"name": name, "game": game, "ac": 5, "hd": "6"}
    return Creature(combatant, "descending", (name,), collection, remarks=tuple(map(Remark, remarks)))


@pytest.mark.parametrize(
    ("text", "game", "remark"),
    [
        ("urgoblin", "pathfinder", "from Basic Fantasy"),
        ("spectre", "old_school", "from the Basic and Expert rules"),
        ("wight", "pathfinder", "from AD&D"),
        ("dire rat", "old_school", "from Pathfinder"),
    ],
)
def test_a_creature_of_another_game_says_so_and_is_the_last_choice(text, game, remark):
    others = [
        shelf_of("bfrpg", "Urgoblin", "basic_fantasy"),
        shelf_of("My bestiary", "Spectre", "pathfinder"),
        shelf_of("osrlib", "Spectre", "basic"),
    ]
    (draft,) = read_paste(text, shelved(others, game, "en")).creatures
    assert remark in draft.remarks[0].message()


@pytest.mark.parametrize("text", ["blink dog", "blink"])
def test_an_incomplete_creature_is_never_picked_over_a_whole_one(text):
    others = [
        shelf_of("osrlib", "Blink Dog", "basic", "books.incomplete.rules"),
        shelf_of("bfrpg", "Blink Dog", "basic_fantasy"),
    ]
    assert order(text, own=others)[0]["game"] == "basic_fantasy"


def test_an_incomplete_built_in_creature_says_so_and_gives_way_to_a_books():
    pack, book = shelf_of("osrlib", "Satyr", "basic"), shelf_of("My book", "Satyr", "pathfinder")
    [draft] = read_paste("2 satyrs", shelved([pack], "pathfinder", "en")).creatures
    assert draft.combatant["hp"] == 44
    assert [remark.kind for remark in draft.remarks] == ["incomplete"]
    [draft] = read_paste("2 satyrs", shelved([pack, book], "pathfinder", "en")).creatures
    assert not draft.remarks


def test_a_slip_is_not_taken_for_the_middle_of_another_name():
    (part,) = read_parts("6 orks", [Creature({"name": "Clockwork"}, "descending", ("Clockwork",))])
    assert "not in the library" in part.problem.message()


def test_search_ignores_case_order_and_plurals():
    assert {each.combatant["name"] for each in search("WOLVES dire", list(built_in()))} == {"Dire Wolf"}


def test_a_plain_name_brings_a_packs_normal_kind_before_its_giant_one():
    others = [shelf_of("osrlib", f"{kind} Crocodile", "basic") for kind in ("Giant", "Large", "Normal")]
    assert order("2 crocodiles", own=others)[0]["name"] == "Normal Crocodile"
