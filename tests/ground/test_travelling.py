"""The ground and its fields in links and rosters, and each way of writing one wrongly."""

import pytest

from rules_core import InputError, read_encounter
from rules_core.formats.links import encounter_link, read_link
from rules_core.formats.paste import read_paste
from rules_core.formats.rosters.writing import write_roster
from tests.fights import encounter, soldier, weapon

BREATH = {"name": "breath", "range": "touch", "area": {"cone": 30}, "effects": [{"damage": "1d6"}]}
WYRM = soldier(
    "Wyrm",
    weapon(name="spear", range=25, reach=False),
    size="huge",
    move=40,
    fly=200,
    at=-30,
    powers=[BREATH],
)


@pytest.mark.parametrize("ground", [{}, {"distance": "2d6x10", "abreast": 2}])
def test_a_link_carries_the_ground(ground):
    reavers = {"at": 45, "stands": True, "combatants": [WYRM]}
    written = encounter("phased", soldier("Ida"), reavers, ground=ground, morale="scored")
    assert read_link(encounter_link(written, 1)).encounter == written


def test_a_roster_reads_back_with_the_grounds_fields():
    [wyrm] = read_paste(write_roster([(WYRM, "descending")]), []).creatures
    assert wyrm.combatant == WYRM


def test_a_rosters_at_column_is_the_number_of_attacks_and_no_place():
    [ghoul] = read_paste("Name,HP,AC,AT,Damage\nGhoul,9,6,3,1-3\n", []).creatures
    assert ("at" in ghoul.combatant, ghoul.combatant["attacks"][0]["count"]) == (False, 3)


def with_power(**fields):
    return {"powers": [BREATH | fields]}


GORM = ("sides", 1, "combatants", 0)


@pytest.mark.parametrize(
    ("top", "side", "gorm", "place"),
    [
        *(
            ({"ground": {"distance": bad}}, {}, {}, ("ground", "distance"))
            for bad in (-5, "1d6-9", "far", 10**9)
        ),
        *(
            ({"ground": {"abreast": bad}}, {}, {}, ("ground", "abreast"))
            for bad in (0, -1, 1.5, "wide", 10**9)
        ),
        ({"ground": {"width": 2}}, {}, {}, ("ground", "width")),
        ({"ground": 60}, {}, {}, ("ground",)),
        ({"morale": "some"}, {}, {}, ("morale",)),
        ({"rules": {"into_melee": "never"}}, {}, {}, ("rules", "into_melee")),
        ({}, {"at": 10**9}, {}, ("sides", 1, "at")),
        ({}, {"stands": "firm"}, {}, ("sides", 1, "stands")),
        *(
            ({}, {}, {key: bad}, (*GORM, key))
            for key, bad in (("size", "vast"), ("move", -1), ("fly", "yes"), ("at", -(10**9)), ("at", True))
        ),
        ({}, {}, {"attacks": [weapon(range=0)]}, (*GORM, "attacks", 0, "range")),
        ({}, {}, {"attacks": [weapon(reach=10)]}, (*GORM, "attacks", 0, "reach")),
        *(({}, {}, with_power(range=bad), (*GORM, "powers", 0, "range")) for bad in (-1, "sight", [5])),
        *(
            ({}, {}, with_power(area=bad), (*GORM, "powers", 0, "area"))
            for bad in ({"cube": 10}, {"cone": 0}, {"cone": 5, "line": 5}, {}, 20, "burst", {"line": [1]})
        ),
    ],
)
def test_a_mistake_is_refused_at_its_place(top, side, gorm, place):
    written = encounter("phased", soldier("Ida"), side | {"combatants": [soldier("Gorm") | gorm]}) | top
    with pytest.raises(InputError) as refusal:
        read_encounter(written)
    assert [problem.path for problem in refusal.value.problems] == [place]
