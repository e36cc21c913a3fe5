from collections import Counter

import pytest

from rules_core.encounter import read_combatant
from rules_core.errors import InputError
from rules_core.formats.library import Creature, built_in, read_order, search, shelved


def order(text, armour="descending", own=()):
    drafts = read_order(text, shelved(list(own), armour, "en"))
    return [draft.combatant for draft in drafts]


def counted(text):
    return [(creature.get("count", 1), creature["name"]) for creature in order(text)]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_built_in_creature_is_valid_and_armed(lang):
    assert Counter(each.collection for each in built_in(lang)) == {"old_school": 42, "pathfinder": 20}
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


def test_the_creature_made_for_the_armour_scale_is_chosen():
    assert "hd" in order("orc", "descending")[0]
    assert "bab" in order("orc", "ascending")[0]


def test_the_referees_own_creature_comes_first_and_comes_fresh():
    saved = {"name": "Orc", "count": 2, "ac": 3, "hp": [7, 9], "wounds": [1, 0]}
    own = [Creature(saved, "descending", ("Orc",))]
    assert order("3 orcs", own=own) == [{"name": "Orc", "count": 3, "ac": 3, "hp": [7, 9, 7]}]


def test_part_of_a_name_is_a_guess_and_a_slip_is_an_error():
    (draft,) = read_order("2 rats", shelved([], "descending", "en"))
    assert draft.remarks[0].message() == "“rats” is taken as Giant Rat."
    with pytest.raises(InputError, match="Did you mean “Goblin”"):
        order("4 gobblins")
    with pytest.raises(InputError, match="out of range"):
        order("0 orcs")


def test_search_ignores_case_order_and_plurals():
    assert {each.combatant["name"] for each in search("WOLVES dire", list(built_in()))} == {"Dire Wolf"}
