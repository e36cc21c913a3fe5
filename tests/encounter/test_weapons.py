"""What a weapon's name brings in each game, and how far the known powers reach."""

import pytest

from rules_core.encounter import read_combatant
from rules_core.encounter.kinds import GAMES, Area
from rules_core.encounter.known import table
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import known_powers, power_named

PATHFINDER = {"bab": 1}


def attack(name, wielder=(), **fields):
    entry = {"name": "Ann", "hp": 1, "ac": 9, "attacks": [{"name": name, **fields}], **dict(wielder)}
    return read_combatant(entry).attacks[0]


@pytest.mark.parametrize(
    ("name", "speed", "damage", "large"),
    [
        ("war hammer", 7, "1d6+1", "1d6"),
        ("Warhammer, light", 6, "1d4+1", "1d4"),
        ("heavy pick", 7, "1d6+1", "2d4"),
        ("trident +1", 6, "1d6+2", "3d4+1"),
        ("light mace", 6, "1d4+1", "None"),
        ("two-handed sword", 10, "1d10", "3d6"),
        ("ロングソード", 5, "1d8", "1d12"),
    ],
)
def test_osrics_weapons(name, speed, damage, large):
    found = attack(name)
    assert (found.speed, str(found.damage), str(found.large_damage)) == (speed, damage, large)


def test_only_ad_and_d_and_only_the_tables_own_dice_change_against_large_foes():
    assert str(attack("long sword", damage="2-9").large_damage) == "1d12+1"
    assert attack("long sword", damage="2d6").large_damage is None
    assert attack("long sword", {"game": "basic"}).large_damage is None
    assert attack("long sword", PATHFINDER).large_damage is None


def test_pathfinders_weapons_have_their_own_dice_and_criticals():
    def numbers(name, size="medium", **fields):
        found = attack(name, PATHFINDER | {"size": size}, **fields)
        return str(found.damage), found.threat, found.multiplier

    assert (numbers("longbow"), numbers("scimitar"), numbers("mace")) == (
        ("1d8", 20, 3),
        ("1d6", 18, 2),
        ("1d8", 20, 2),
    )
    assert (numbers("greatsword", "small"), numbers("greatsword", "large")) == (
        ("1d10", 19, 2),
        ("3d6", 19, 2),
    )
    assert numbers("longbow", damage="1d8+1") == ("1d8+1", 20, 2)


@pytest.mark.parametrize(
    ("name", "osric", "pathfinder"),
    [
        ("long bow", (70, False, False), (100, False, False)),
        ("composite longbow", (60, False, False), (110, False, False)),
        ("heavy crossbow", (80, False, False), (120, False, False)),
        ("javelin", (20, True, True), (30, True, False)),
        ("spear", (15, True, True), (20, True, False)),
        ("dagger", (10, True, False), (10, True, False)),
        ("glaive", (50, False, True), (50, False, True)),
    ],
)
def test_range_throwing_and_reach(name, osric, pathfinder):
    found = [attack(name), attack(name, PATHFINDER)]
    assert [(each.range, each.throwable, each.reach) for each in found] == [osric, pathfinder]


@pytest.mark.parametrize("wielder", [{}, PATHFINDER])
def test_every_weapon_is_known_by_each_of_its_names(wielder):
    for name, row in table("weapons").items():
        first, *others = (attack(each, wielder) for each in (name, *row["also"]))
        assert all((each.damage, each.range) == (first.damage, first.range) for each in others), name


@pytest.mark.parametrize("game", GAMES)
def test_every_known_power_has_a_range_and_none_for_allies_has_an_area(game):
    for key in known_powers(game):
        power = power_named(key, game)
        assert (power.range is None) == (power.on == "self"), key
        assert power.area is None or power.on == "foes", key


@pytest.mark.parametrize(
    ("name", "game", "feet", "area"),
    [
        ("fireball", "old_school", 170, Area("burst", 20)),
        ("cone of cold", "old_school", 35, Area("cone", 35)),
        ("sleep", "old_school", 100, Area("burst", 15)),
        ("fireball", "pathfinder", 680, Area("burst", 20)),
        ("scorching ray", "pathfinder", 40, None),
        ("magic missile", "pathfinder", 170, None),
        ("cure light wounds", "pathfinder", "touch", None),
    ],
)
def test_ranges_and_areas_at_the_seventh_level(name, game, feet, area):
    power = power_named(name, game, Caster(level=7))
    assert (power.range, power.area) == (feet, area)
