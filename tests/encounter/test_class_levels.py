"""A known spell, power or stance works at the level of the class that gives it."""

import pytest

from rules_core.encounter import read_combatant
from rules_core.encounter.known import table
from rules_core.encounter.known.conditions import stances_of
from rules_core.encounter.known.spells import powers_of


def character(classes, game, **more):
    return read_combatant({"name": "Ida", "hp": 20, "ac": 10, "class": classes, "game": game} | more)


@pytest.mark.parametrize(
    ("game", "classes", "power", "level"),
    [
        ("old_school", "fighter 5/magic-user 3", "magic missile", 3),
        ("old_school", "cleric 6/magic-user 5", "fireball", 5),
        ("old_school", "cleric 6/magic-user 5", "bless", 6),
        ("old_school", "fighter 5/cleric 4", "turn undead", 4),
        ("old_school", "paladin 5", "turn undead", 3),
        ("old_school", "magic-user 7", "fireball", 7),
        ("old_school", "fighter 7", "fireball", 7),
        ("old_school", "fighter 7/magic-user 5", "wand of fireball", 6),
        ("old_school", "fighter 7/magic-user 5", {"name": "fireball", "level": 9}, 9),
        ("pathfinder", "fighter 2/sorcerer 6/cleric 7", "fireball", 6),
        ("pathfinder", "fighter 4/cleric 3", "channel energy", 3),
        ("pathfinder", "paladin 8", "cure light wounds", 5),
        ("pathfinder", "paladin 8", "channel energy", 8),
    ],
)
def test_a_powers_level(game, classes, power, level):
    entry = character(classes, game, powers=[power])
    assert powers_of(entry, game)[0].level == level


def test_drain_lowers_it_from_there():
    entry = character("fighter 2/wizard 6", "pathfinder", powers=["fireball"])
    assert powers_of(entry, "pathfinder", levels_lost=1)[0].level == 5


def test_a_sneak_attack_counts_only_the_rogues_levels():
    entry = character("fighter 4/rogue 3", "pathfinder", stances=["sneak attack"])
    assert str(stances_of(entry, "pathfinder")[0].numbers.extra) == "2d6"


def test_the_lists_name_only_what_is_known():
    lists = table("class_lists")
    for game, by_class in lists["spells"].items():
        assert {key for keys in by_class.values() for key in keys} <= set(table(f"powers_{game}"))
    assert set(lists["features"]) <= {
        *table("powers_old_school"),
        *table("powers_pathfinder"),
        *table("stances"),
    }
