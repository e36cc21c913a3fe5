"""The conditions, stances, spells and tables that are known by name."""

import json
import re
from dataclasses import fields

import pytest

from rules_core.encounter import Attack, effect_fields, read_combatant
from rules_core.encounter.effect_reader import read_condition, read_given_numbers
from rules_core.encounter.effect_writer import write_effect, write_numbers, write_power
from rules_core.encounter.effects import Condition, Note, Remove, every_effect
from rules_core.encounter.kinds import GAMES
from rules_core.encounter.known import table
from rules_core.encounter.known.conditions import (
    condition_named,
    known_conditions,
    known_stances,
    numbers_of,
    stance_named,
    stances_of,
)
from rules_core.encounter.known.names import all_names, key_for, name_for
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import (
    known_powers,
    place_of,
    power_named,
    powers_of,
    read_power,
    read_written_power,
    title_of,
)
from rules_core.encounter.known.turning import Turning, undead_type_of
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.wording import describe_numbers, describe_power, note_text
from rules_core.words import LANGUAGES


def creature(**given):
    return read_combatant({"name": "Ida", "hp": 9, "ac": 5, **given})


def through_json(value):
    return json.loads(json.dumps(value))


def test_every_name_means_one_key_and_every_key_has_its_row():
    for subject, names in table("names").items():
        for key, each in names.items():
            assert {key_for(subject, name) for name in (key, *all_names(subject)[key])} == {key}
            assert each["en"].isascii() and not each["ja"].isascii()
            assert name_for(subject, key, "fr") == each["en"]
    assert set(all_names("condition")) == set(known_conditions())
    assert set(all_names("stance")) == set(known_stances())
    assert set(all_names("power")) == set(known_powers("old_school"))
    assert set(all_names("class")) == set(table("classes"))
    assert {field.name for field in fields(Numbers)} == {f.key for f in effect_fields.NUMBERS} | {"rulings"}


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("level", [1, 7, 20, 1000])
def test_every_known_power_is_written_back_equal_and_can_be_said(game, level):
    powers = [power_named(key, game, Caster(level, 3)) for key in known_powers(game)]
    assert sum(power.spell and power.game == game and (power.spell_level or 0) <= 6 for power in powers) >= 30
    for power in powers:
        assert read_written_power(through_json(write_power(power))) == power
        assert all(hasattr(power, key) for key in power.rulings)
        assert not re.search("[a-z]{4}", describe_power(power, game, "ja") + title_of(power, "ja"))
        for effect in every_effect(power.effects):
            assert not isinstance(effect, Condition | Remove) or effect.name in (
                *known_conditions(),
                "ability_damage",
            )
            assert not isinstance(effect, Note) or note_text(effect.text) != effect.text


@pytest.mark.parametrize("game", GAMES)
def test_every_condition_and_stance_is_written_back_equal_and_can_be_said(game):
    every = [condition_named(key, game) for key in known_conditions()]
    every += [stance_named(key, Caster(9, 2, 9)).numbers for key in known_stances()]
    for numbers in every:
        written = through_json(write_numbers(numbers))
        assert Numbers(**read_given_numbers(written)) == numbers
        assert set(numbers.rulings) <= set(written)
        assert len({describe_numbers(numbers, game, lang) for lang in LANGUAGES}) == len(LANGUAGES)


def test_a_conditions_numbers_depend_on_the_game_and_give_way_to_those_written():
    assert describe_numbers(condition_named("blind", "old_school"), "old_school") == (
        "−4 to hit, AC −4, −4 to saves"
    )
    assert describe_numbers(condition_named("held", "pathfinder"), "pathfinder") == (
        "helpless, no actions, AC −5, AC −4 in melee, −5 to Reflex, flat-footed"
    )
    prone = condition_named("prone", "pathfinder")
    assert (prone.ac_against(missile=False), prone.ac_against(missile=True)) == (-4, 4)
    milder = numbers_of(read_condition({"condition": "shaken", "hit": 0}), "old_school")
    assert (milder.hit, milder.saves, milder.rulings) == (0, -2, ("saves",))
    assert numbers_of(read_condition({"condition": "tied up", "helpless": True}), "old_school").no_actions
    assert condition_named("jinxed", "old_school") is None


def test_stances_follow_their_owner_and_the_blow():
    names = ["Power Attack", "deadly aim", {"name": "激怒", "on": True}, "sneak attack", "backstab", "smite"]
    stances = stances_of(creature(bab=8, level=9, casting_bonus=3, stances=names), "pathfinder")
    power, aim, rage, sneak, backstab, smite = (stance.numbers for stance in stances)
    blows = [
        Attack(""),
        Attack("", properties=("two-handed",)),
        Attack("", hand="off"),
        Attack("", thrown=True),
    ]
    assert [(power.hit_with(b), power.damage_with(b)) for b in blows] == [(-3, 6), (-3, 9), (-3, 3), (0, 0)]
    assert [aim.damage_with(blow) for blow in blows] == [0, 0, 0, 6]
    assert [rage.damage_with(blow) for blow in blows] == [2, 3, 1, 0]
    assert (rage.hit_points_a_level, rage.save_in("death"), rage.save_in("ref")) == (2, 2, 0)
    assert (str(sneak.extra), backstab.multiplier, smite.hit, smite.damage) == ("5d6", 4, 3, 9)
    assert [stance.on for stance in stances] == [False, False, True, False, False, False]
    assert place_of("Rage", stances) == 2 and place_of("Rapid Shot", stances) is None


@pytest.mark.parametrize(
    ("name", "game", "level", "expected"),
    [
        ("fireball", "old_school", 12, '"save": "spells", "fail": [{"damage": "12d6", "type": "fire"}]'),
        ("Fireball", "pathfinder", 12, '"save": "ref", "dc": 17, "fail": [{"damage": "10d6"'),
        ("magic missile", "old_school", 11, '"6d4+6"'),
        ("マジック・ミサイル", "pathfinder", 11, '"5d4+5"'),
        ("magic missile", "pathfinder", 2, '"1d4+1"'),
        ("cure light wounds", "pathfinder", 9, '"1d8+5"'),
        ("hold person", "old_school", 6, '"paralysed", "rounds": 10'),
        ("hold person", "pathfinder", 6, '"each_round": [{"save": "will", "dc": 16}]'),
        ("channel energy to harm undead", "pathfinder", 5, '"dc": 16, "fail": [{"damage": "3d6"'),
        ("barkskin", "pathfinder", 6, '"ac": 3'),
        ("resist fire", "pathfinder", 7, '{"fire": 20}'),
    ],
)
def test_spells_grow_with_their_caster(name, game, level, expected):
    effects = power_named(name, game, Caster(level, 4)).effects
    assert expected in json.dumps([write_effect(each) for each in effects])


def test_what_is_written_beside_a_known_name_replaces_what_it_brings():
    listed = [{"name": "fireball", "level": 6, "dc": 14, "uses": "at will"}, "turn undead", "acid arrow", ""]
    wand, turning, arrow = powers_of(creature(saves="cleric 2", powers=listed), "old_school")
    assert (wand.level, wand.uses, wand.effects[0].dc, str(wand.effects[0].fail[0].dice)) == (
        6,
        None,
        14,
        "6d6",
    )
    assert (turning.turning, turning.spell, turning.uses) == (Turning(2), False, 1)
    assert (arrow.game, arrow.rulings, len(arrow.effects)) == ("pathfinder", ("game",), 1)
    own = read_power({"name": "spit", "effects": [{"damage": 2}], "to_hit": 0}, "pathfinder", Caster(4))
    assert (own.key, own.uses, own.spell, own.level, own.to_hit) == ("", None, False, 4, 0)
    assert read_written_power(write_power(own)) == own


def test_hold_person_is_harder_to_resist_alone():
    hold = power_named("hold person", "old_school")
    assert [hold.effects_for(count)[0].modifier for count in (1, 2, 3, 4)] == [-2, 0, 2, 2]


def test_the_turning_table():
    def cell(level, row):
        found = Turning(level).against(row)
        return found and (found.needs, str(found.number), found.effects[0].kind)

    assert cell(3, 3) == (10, "2d6", "condition")
    assert cell(4, 1) == (1, "2d6", "condition")
    assert cell(6, 1) == (1, "2d6", "slay")
    assert cell(13, 2) == (1, "1d6+6", "slay")
    assert cell(19, 13) == (13, "1d2", "condition")
    assert cell(1, 6) is None


@pytest.mark.parametrize(
    ("given", "row"),
    [
        ({"name": "Ghoul", "undead_type": 5}, (5, "given")),
        ({"name": "Old wight king", "traits": "undead"}, (5, "name")),
        ({"name": "沼のグール", "traits": "undead"}, (3, "name")),
        ({"name": "Skeletons"}, (1, "name")),
        ({"name": "Husk", "traits": "undead", "hd": "4+1"}, (4, "hit_dice")),
        ({"name": "Imp", "traits": "fiend", "hd": "2"}, (13, "name")),
        ({"name": "Pit lord", "traits": "fiend", "hd": "13"}, None),
        ({"name": "Shadow mastiff"}, None),
    ],
)
def test_a_creatures_row_in_the_turning_table(given, row):
    assert undead_type_of(creature(**given)) == row
