"""Reading effects, saves and defences, and writing them back."""

import json
import subprocess
import sys
from typing import get_args

import pytest

from rules_core.encounter import limits, parse_dice, read_combatant, read_encounter
from rules_core.encounter.effect_reader import read_condition, read_effects
from rules_core.encounter.effect_writer import write_effect
from rules_core.encounter.effects import Condition, Damage, Effect, Save, every_effect, immunities_against
from rules_core.encounter.kinds import DAMAGE_TYPES, TARGET_COLUMNS
from rules_core.encounter.known.names import all_names, hazard_key, hazard_name, name_for
from rules_core.encounter.wording import describe_effects, describe_saves
from rules_core.errors import InputError
from rules_core.formats.files import parse_json

POISON = {
    "save": "fort",
    "dc": 14,
    "tags": ["poison"],
    "fail": [
        {
            "condition": "poisoned",
            "rounds": 4,
            "each_round": [{"save": "fort", "dc": 14, "fail": [{"ability": "str", "points": "1d2"}]}],
            "ends_on_saves": 1,
        }
    ],
}
EVERY_KIND = [
    {"damage": "1d6+1d4+1d6", "type": "Lightning", "only": ["undead"], "min_hit_dice": 2},
    {"heal": "2-8"},
    {"condition": "Jinxed", "rounds": "1d4", "damage": -1, "resist": "fire 5", "ends_on": "attack", "hit": 0},
    {"remove": "held"},
    {"slay": True, "spares": "elf, dwarf"},
    {"save": "breath", "modifier": -2, "fail": {"damage": 8}, "pass": "half"},
    {"save": "will", "pass": [{"note": "It laughs."}]},
    {"manoeuvre": "grab", "fail": [{"condition": "grappled"}]},
    {"drain": 2},
    {"summon": "wolf", "number": "1d3", "rounds": 5, "planar": True},
    {"dispel": 2},
    {"zone": "Brambles", "rounds": 3, "on_entry": [{"damage": "1d4"}]},
    {"move": 10, "way": "away", "by_margin": True},
    {"choose": [{"damage": 3}, {"heal": 3}], "at_random": True},
    {"split": 10},
    POISON,
]


def creature(players=False, **fields):
    return read_combatant({"name": "Ida", "hp": 9, "ac": 5, **fields}, players=players)


def refusal(**fields):
    with pytest.raises(InputError) as caught:
        creature(**fields)
    assert caught.value.message("ja") != caught.value.message()
    return caught.value.message()


def riding(*effects):
    return {"attacks": [{"name": "sting", "on_hit": list(effects)}]}


def test_every_kind_of_effect_is_written_back_as_it_was_read():
    effects = read_effects(EVERY_KIND)
    assert len({effect.kind for effect in every_effect(effects)}) == len(get_args(Effect))
    again = read_effects(json.loads(json.dumps([write_effect(each) for each in effects])))
    assert again == effects and hash(again) == hash(effects)
    assert write_effect(*read_effects([POISON])) == POISON


def test_effects_are_said_in_both_languages():
    effects = read_effects(EVERY_KIND)
    assert describe_effects(effects[5:6], "old_school") == (
        "save against breath (−2), or 8 damage, half damage on a pass"
    )
    assert describe_effects(effects[7:9], "pathfinder") == "grab against CMD, for grappled; lose 2 levels"
    japanese = describe_effects(effects, "pathfinder", "ja")
    assert "頑健セーヴ（難易度14、毒）、失敗で中毒4ラウンド" in japanese and "Jinxed" in japanese


@pytest.mark.parametrize("name", ["held", "Paralyzed", "ＰＡＲＡＬＹＳＥＤ", "麻痺"])
def test_a_condition_is_stored_by_its_key(name):
    assert read_condition(name) == Condition("paralysed")


@pytest.mark.parametrize(
    ("fields", "place", "cause"),
    [
        (riding({"damge": "1d6"}), "on_hit[0].damge", "Did you mean “damage”"),
        (riding({"condition": "prone", "round": 2}), "on_hit[0].round", "Did you mean “rounds”"),
        (riding({"save": "luck"}), "on_hit[0].save", "not a saving throw"),
        (riding({"save": "ref", "fail": [{"damage": 1, "type": "fier"}]}), "fail[0].type", "type of damage"),
        (riding({"save": "ref", "damage": "1d6"}), "on_hit[0].save", "both damage and save"),
        (riding({"save": "ref", "pass": "none"}), "on_hit[0].pass", "neither half"),
        (riding({"rounds": 2}), "on_hit[0]", "Say what this effect is"),
        (riding({"slay": False}), "on_hit[0].slay", "only be true"),
        (riding({"heal": -3}), "on_hit[0].heal", "out of range"),
        (riding({"condition": "prone", "rounds": 0}), "on_hit[0].rounds", "out of range"),
        (riding({"ability": "str"}), "on_hit[0].points", "needed"),
        (riding("poison"), "on_hit[0]", "Expected an object"),
        (
            riding({"save": "ref", "fail": [{"manoeuvre": "grab", "fail": [POISON]}]}),
            "each_round[0].fail",
            "nested more than",
        ),
        (riding(*[POISON] * 13), "on_hit[12].fail[0].each_round[0]", f"limit of {limits.EFFECTS} effects"),
        (riding(), "attacks[0].damage", "Give its damage"),
        ({"attacks": [{"damage": 1, "type": "slashing"}]}, "attacks[0].type", "properties"),
        ({"resist": {"fier": 5}}, "resist", "type of damage"),
        ({"resist": "fire"}, "resist", "fire 10"),
        ({"vulnerable": ["cheese"]}, "vulnerable", "type of damage"),
        ({"saves": "cook 3"}, "saves", "cleric 6"),
        ({"saves": "cook 4/thief 5"}, "saves", "not a saving throw"),
        ({"saves": {"fort": 1, "death": 12}}, "saves", "not both"),
        ({"saves": {"luck": 1}}, "saves", "not a saving throw"),
        ({"xp": "lots"}, "xp", "70+2/hp"),
        ({"powers": ["firebal"]}, "powers[0].name", "Did you mean “fireball”"),
        ({"powers": ["sleep", "Sleep"]}, "powers[1].name", "twice"),
        ({"stances": ["power atack"]}, "stances[0].name", "Did you mean “Power Attack”"),
    ],
)
def test_bad_input_names_its_place_and_its_cause(fields, place, cause):
    message = refusal(**fields)
    assert f"{place} (Ida): " in message and cause in message


def test_the_deepest_effects_fit_in_a_backup_of_a_fight():
    entry = {"alternatives": [riding(POISON)]}
    backup = {"fights": [{"save": {"steps": [{"changes": {"fighters": [{"entry": entry}]}}]}}]}
    assert parse_json(json.dumps(backup)) == backup


def test_effects_that_contain_themselves_are_refused():
    loop = {"save": "fort"}
    loop["fail"] = [loop] * limits.EFFECTS
    with pytest.raises(InputError, match="nested"):
        read_effects([loop])


@pytest.mark.parametrize(
    ("fields", "spells", "level", "assumed"),
    [
        ({"saves": "cleric 6"}, 14, 6, False),
        ({"saves": "クレリック６"}, 14, 6, False),
        ({"saves": "5レベル ファイター"}, 14, 5, False),
        ({"saves": "MU5"}, 12, 5, False),
        ({"saves": "9th-level thief"}, 11, 9, False),
        ({"saves": "Paladin 7"}, 11, 7, False),
        ({"saves": "normal man"}, 19, 1, False),
        ({"saves": "F3", "hd": "6"}, 16, 6, False),
        ({"saves": 12, "level": 4}, 12, 4, False),
        ({"saves": "D12 W13 P14 B15 S16"}, 16, 1, False),
        ({"saves": {"death": 3}, "hd": "5"}, 14, 5, True),
        ({"hd": "4+1"}, 14, 4, True),
        ({"hd": "4"}, 16, 4, True),
        ({"hd": "1-1"}, 19, 1, True),
        ({"hd": "1/2"}, 19, 1, True),
        ({}, 17, 1, True),
    ],
)
def test_target_numbers_and_level(fields, spells, level, assumed):
    read = creature(**fields)
    assert (read.saves.number("spells"), read.level, read.saves.assumed) == (spells, level, assumed)
    assert read.saves.number("paralysis") == read.saves.number("death")


def test_saves_cross_between_the_games():
    bonuses, targets = creature(bab=3, saves="Fort +4, Ref −1, Will +0").saves, creature(saves="F3").saves
    assert bonuses.against(Save("ref", dc=17)) == ("ref", 17, -1, False)
    assert bonuses.against(Save("petrify")) == ("fort", 15, 4, True)
    assert bonuses.against(Save("spells", with_bonuses="ref")) == ("ref", 15, -1, True)
    assert targets.against(Save("ref", dc=40)) == ("breath", 16, 0, True)
    assert describe_saves(creature(bab=3).saves) == "Assumed: Fortitude +0, Reflex +0, Will +0"
    assert describe_saves(creature(hd="2").saves).startswith("Assumed, as a fighter of level 2: death 14")


def test_manoeuvre_numbers_come_from_the_attack_bonus():
    found = [creature(**fields) for fields in ({"bab": 4}, {"thac0": 15}, {"cmb": 9}, {"cmd": 21})]
    assert [(each.cmb, each.cmd) for each in found] == [(4, 14), (5, 15), (9, 19), (0, 21)]


def test_traits_and_immunities():
    assert creature().traits == set() and creature(players=True, immune="sleep").traits == {"person"}
    assert creature(traits="エルフ").traits == {"elf", "person"}
    assert creature(immune="Sleep, stun, lightning, bad jokes").immune == {
        "asleep",
        "reeling",
        "electricity",
        "bad jokes",
    }
    zombie = creature(traits=["undead"])
    stopped = read_effects([{"drain": 1}, {"ability": "con", "points": 1}, {"condition": "held"}, POISON])
    assert all(zombie.immune.intersection(immunities_against(effect)) for effect in stopped)
    assert immunities_against(Damage(parse_dice("1"), "fire", tags=("mind",))) == ("mind", "fire")
    assert zombie.immune_in("pathfinder") - zombie.immune_in("old_school") == {"fort", "fatigued", "bleed"}


def test_defences_read_alike_as_text_and_as_json():
    for resist in (
        {"Fire": "10", "cold": "half"},
        "fire 10, cold half",
        "火10、冷気 半減",
        "fire: 10; cold: 1/2",
    ):
        assert creature(resist=resist).resist == {"fire": 10, "cold": "half"}
    assert creature(xp="1,070 + 2/hp").xp.per_hit_point == 2


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_names_that_the_form_shows_read_back_as_their_keys(lang):
    def text(subject, keys):
        return ", ".join(f"{name_for(subject, key, lang)} 12" for key in keys)

    read = creature(saves=text("save", TARGET_COLUMNS), resist=text("damage", DAMAGE_TYPES))
    assert (tuple(read.saves.given), tuple(read.resist)) == (TARGET_COLUMNS, DAMAGE_TYPES)
    for subject in ("damage", "tag", "condition", "ability"):
        assert [key for key in all_names(subject) if hazard_key(hazard_name(key, lang)) != key] == []


def test_the_game_follows_the_preset():
    sides = [{"name": name, "combatants": [{"name": name, "hp": 1, "ac": 1}]} for name in "AB"]
    rules = ("blended", "unchained", "pathfinder", {"preset": "pathfinder", "game": "old school"})
    games = [read_encounter({"rules": each, "sides": sides}).rules.game for each in rules]
    assert games == ["old_school", "pathfinder", "pathfinder", "old_school"]


def test_a_plain_encounter_loads_no_data_file():
    program = (
        "from rules_core import read_encounter; from rules_core.encounter.known import table\n"
        "side = lambda name: dict(name=name, players=True, combatants=[dict(name=name, hd='2', ac=5)])\n"
        "read_encounter({'sides': [side('A'), side('B')]}); print(table.cache_info().currsize)"
    )
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout == "0\n"
