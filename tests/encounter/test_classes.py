"""What class, level and hit dice give in each game. The expected numbers are from the books' tables."""

from fractions import Fraction

import pytest

from rules_core import InputError, read_encounter
from rules_core.api import setup
from rules_core.attack import checks
from rules_core.encounter import read_combatant
from rules_core.encounter.known.spells import powers_of
from rules_core.fight.dice import DiceSource
from rules_core.fight.roster import new_fight
from tests.fights import encounter, soldier


def entry(game_played="old_school", **fields):
    return read_combatant({"name": "Ulf", "hp": 9, "ac": 5} | fields, game=game_played)


def targets(read):
    return [read.saves.number(column) for column in ("death", "wands", "paralysis", "breath", "spells")]


@pytest.mark.parametrize(
    ("game", "written", "thac0", "saves"),
    [
        ("old_school", "thief 1", 21, [13, 14, 13, 16, 15]),
        ("old_school", "magic-user 5", 21, [14, 11, 14, 15, 12]),
        ("old_school", "magic-user 16", 14, [10, 5, 10, 9, 6]),
        ("old_school", "thief 17", 12, [9, 6, 9, 12, 7]),
        ("old_school", "fighter 7", 14, [10, 12, 10, 12, 13]),
        ("old_school", "paladin 19", 2, [2, 2, 2, 2, 3]),
        ("old_school", "monk 4", 18, [13, 14, 13, 16, 15]),
        ("old_school", "F4/MU3", 17, [13, 11, 13, 15, 12]),
        ("basic", "fighter 4", 17, [10, 11, 12, 13, 14]),
        ("basic", "magic-user 1", 19, [13, 14, 13, 16, 15]),
        ("basic", "dwarf 7", 14, [4, 5, 6, 7, 8]),
        ("basic", "normal man", 20, [14, 15, 16, 17, 18]),
        ("basic_fantasy", "fighter 8", 14, [9, 10, 12, 13, 14]),
        ("basic_fantasy", "cleric 3", 18, [10, 11, 13, 15, 14]),
        ("basic_fantasy", "dwarf 1", 19, [8, 9, 10, 12, 13]),
    ],
)
def test_a_class_gives_its_own_games_numbers(game, written, thac0, saves):
    read = entry(game=game, **{"class": written})
    assert (read.thac0, targets(read)) == (thac0, saves)


@pytest.mark.parametrize(
    ("game", "hd", "thac0", "death"),
    [
        ("old_school", "4+1", 15, 11),
        ("basic", "4+1", 15, 10),
        ("basic", "3", 17, 12),
        ("basic", "1/2", 19, 14),
        ("basic_fantasy", "3+2", 17, 11),
        ("basic_fantasy", "1-1", 20, 13),
        ("basic_fantasy", "16", 8, 7),
    ],
)
def test_hit_dice_give_their_own_games_numbers(game, hd, thac0, death):
    read = entry(game=game, hd=hd)
    assert (read.thac0, read.saves.number("death")) == (thac0, death)


@pytest.mark.parametrize("key", ["class", "saves"])
def test_what_came_from_the_class_follows_the_level(key):
    sixth, seventh = entry(**{key: "fighter 7"}, level=6), entry(**{key: "fighter 7"})
    assert (sixth.thac0, sixth.saves.number("death"), sixth.multi_attack.by_class) == (15, 11, 0)
    assert (seventh.thac0, seventh.saves.number("death")) == (14, 10)
    assert seventh.multi_attack.by_class == Fraction(1, 2)


def test_what_is_written_beats_the_class():
    read = entry(**{"class": "fighter"}, level=7, thac0=12, multi_attack="0", saves={"death": 5})
    assert (read.thac0, read.multi_attack.by_class, targets(read)) == (12, 0, [5, 12, 5, 12, 13])
    assert entry(hd="8", saves="F4").thac0 == 12


def test_an_elf_is_an_elf_of_the_basic_rules():
    read = entry(**{"class": "Elf"}, level=4)
    assert (read.game, read.traits, targets(read)) == ("basic", {"elf", "person"}, [10, 11, 11, 13, 12])


def test_the_encounters_game_settles_a_class_and_stays_with_the_entry():
    read = entry("pathfinder", **{"class": "fighter 4/bard 2"})
    for each in (read, read_combatant(read.source)):
        assert (each.bab, each.level, each.saves.numbers()) == (5, 6, {"fort": 4, "ref": 4, "will": 4})


def test_an_unknown_class_is_named():
    with pytest.raises(InputError, match="“cook 3” is not a known class"):
        entry(**{"class": "cook 3"})


def test_a_weapons_plus_is_magic_and_counts_where_nothing_is_written():
    named, written, bow = entry(
        attacks=[
            {"name": "long sword +2"},
            {"name": "+1 silver mace", "bonus": 3, "damage": "1d6+4", "properties": ["bludgeoning"]},
            {"name": "long bow (Str +2)"},
        ]
    ).attacks
    assert (named.bonus, str(named.damage), named.properties) == (2, "1d8+2", ("magic", "+2"))
    assert (written.bonus, str(written.damage)) == (3, "1d6+4")
    assert written.properties == ("bludgeoning", "silver", "magic", "+1")
    assert (bow.bonus, bow.properties) == (None, ())
    assert entry(bab=6, attacks=[{"name": "+1 longsword"}]).attacks[0].bonus == 7


def test_speeds_come_to_the_fights_scale_once_the_game_is_named():
    assert entry(game="basic", move=40, fly=60).speeds_in("old_school") == (120, 180)
    assert entry(game="basic", move=40).speeds_in("pathfinder") == (40, 0)
    assert entry(game="old_school", move=120).speeds_in("pathfinder") == (40, 0)
    assert entry(move=120).speeds_in("pathfinder") == (120, 0)


def test_a_manoeuvre_may_have_numbers_of_its_own():
    tiger = soldier("Tiger") | {"cmb": 11, "cmb_for": "grapple +15", "cmd": 23, "cmd_against": {"trip": 27}}
    fight = new_fight(
        read_encounter(encounter("phased", tiger, [tiger | {"name": "Twin"}])), DiceSource(0).draw
    )
    ours, theirs = (fighter.profile for fighter in fight.fighters)
    rolled = [checks.manoeuvre(ours, theirs, name) for name in ("grapple", "trip")]
    assert [(check.bonus, check.target) for check in rolled] == [(15, 23), (11, 27)]


def test_the_form_shows_what_the_class_gives():
    ulf = {"name": "Ulf", "class": "fighter", "level": 7, "attacks": [{"name": "long sword +2"}]}
    hints = setup.hints({"encounter": {"sides": [{"combatants": [ulf]}]}, "lang": "en"})
    shown = {hint["path"][-1]: hint["value"] for hint in hints if "value" in hint}
    assert shown.items() >= {"thac0": "14", "multi_attack": "1/2", "bonus": "2", "damage": "1d8+2"}.items()


@pytest.mark.parametrize(
    ("fields", "turning"),
    [
        ({"class": "cleric 6"}, [(6, 1)]),
        ({"class": "paladin 5"}, [(3, 1)]),
        ({"class": "paladin 2"}, []),
        ({"class": "cleric 6", "traits": ["evil"]}, []),
        ({"class": "cleric 6", "game": "pathfinder"}, []),
        ({"class": "cleric 6", "powers": [{"name": "turn undead", "uses": 0}]}, [(6, 0)]),
        ({"saves": "cleric 6"}, []),
    ],
)
def test_an_old_school_cleric_turns_undead_without_listing_it(fields, turning):
    powers = powers_of(entry(**fields), "old_school")
    assert [(each.level, each.uses) for each in powers if each.turning] == turning


@pytest.mark.parametrize(
    ("fields", "rear"),
    [
        ({"class": "magic-user 3"}, True),
        ({"class": "wizard 5", "bab": 2, "hd": "5"}, True),
        ({"class": "magic-user 3", "rear": False}, False),
        ({"class": "fighter 3/magic-user 3"}, False),
        ({"class": "sorcerer 2", "bab": 4, "hd": "6"}, False),
        ({"saves": "magic-user 3"}, False),
    ],
)
def test_a_magic_user_keeps_to_the_rear_unless_it_is_told_otherwise(fields, rear):
    assert entry(**fields).rear == rear
