"""Rule G6: how far a power reaches, and whom its area catches."""

import pytest

from tests.fights import HOLD, soldier
from tests.ground.scenes import EVERY_TIMING, moves, post, scene


def wizard(**power):
    blast = {"name": "blast", "uses": 1, "targets": 20, "effects": [{"damage": "9"}]} | power
    return soldier("Wiz", powers=[blast], tactics="powers")


def burnt(played):
    return {name for name in played.hp if played.lost(name)}


@EVERY_TIMING
def test_a_power_is_kept_until_its_range_is_reached(rules):
    played = scene(rules, wizard(range=30) | {"move": 20}, post("Gorm"), distance=70, rounds=3)
    assert ([at for *_, at in moves(played, "Wiz")], burnt(played)) == ([20, 40], {"Gorm"})


@EVERY_TIMING
@pytest.mark.parametrize(("place", "healed"), [(0, True), (-20, False)])
def test_a_touch_reaches_an_ally_at_the_same_place_from_any_rank(rules, place, healed):
    healer = wizard(on="allies", range="touch", targets=1, effects=[{"heal": "5"}]) | {
        "at": place,
        "move": 0,
        "rear": True,
    }
    played = scene(rules, [soldier("Ida", wounds=300), healer], soldier("Gorm"))
    assert played.hp["Ida"] == (105 if healed else 100)


@EVERY_TIMING
def test_a_burst_is_laid_to_catch_the_most_and_no_more_than_its_targets(rules):
    reavers = [post("Near"), post("Orc", count=2, at=100), post("Wolf", count=2, at=135), post("Far", at=190)]
    played = scene(rules, wizard(area={"burst": 20}), reavers, distance=40)
    assert burnt(played) == {"Orc 1", "Orc 2", "Wolf 1", "Wolf 2"}
    assert len(burnt(scene(rules, wizard(area={"burst": 20}, targets=3), reavers, distance=40))) == 3


@EVERY_TIMING
def test_a_burst_in_a_melee_catches_the_large_and_those_beyond_two_for_each_ally_in_front(rules):
    wardens = [soldier("Ida"), wizard(area={"burst": 20}) | {"at": -60}]
    played = scene(rules, wardens, [soldier("Ogre", size="large"), soldier("Orc", count=3)])
    assert burnt(played) == {"Ogre", "Orc 3"}


@EVERY_TIMING
@pytest.mark.parametrize("shape", ["cone", "line"])
def test_a_cone_or_a_line_goes_one_way_and_spares_allies_beside_a_user_in_the_front(rules, shape):
    reavers = [post("Orc", count=3), post("Ahead", at=30), post("Beyond", at=31), post("Sly", at=-40)]
    played = scene(rules, [wizard(area={shape: 30}), soldier("Ida")], reavers, abreast=2)
    assert burnt(played) == {"Orc 1", "Orc 2", "Orc 3", "Ahead"}
    assert burnt(scene(rules, [soldier("Ida"), wizard(area={shape: 30})], reavers, abreast=1)) == set()


@EVERY_TIMING
@pytest.mark.parametrize(("feet", "caught"), [(10, {"Orc 1"}), (30, {"Orc 1", "Orc 2", "Ahead"})])
def test_an_aura_reaches_its_range_and_a_close_one_only_the_front(rules, feet, caught):
    reavers = [post("Orc", count=2), post("Ahead", at=10), post("Beyond", at=31)]
    played = scene(
        rules, wizard(aura=True, range=feet, uses=None), reavers, abreast=1, orders={"Wiz": [HOLD]}
    )
    assert burnt(played) == caught
