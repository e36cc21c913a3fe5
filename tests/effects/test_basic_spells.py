"""A caster of one of the Basic games has that game's spells. The numbers are from its books."""

import pytest

from rules_core import read_encounter, run
from rules_core.encounter import read_combatant
from rules_core.encounter.effects import every_effect
from rules_core.encounter.kinds import GAMES
from rules_core.encounter.known import table
from rules_core.encounter.known.spells import powers_of
from tests.fights import encounter, soldier


def caster(game, spell, level, character_class="magic-user"):
    return {
        "name": "Ix",
        "hp": 50,
        "ac": 9,
        "game": game,
        "class": character_class,
        "level": level,
        "powers": [spell],
    }


@pytest.mark.parametrize(
    ("game", "spell", "level", "field", "wanted"),
    [
        ("basic", "magic missile", 5, "dice", "1d6+1"),
        ("basic", "magic missile", 6, "dice", "3d6+3"),
        ("basic_fantasy", "magic missile", 4, "dice", "2d6+2"),
        ("old_school", "magic missile", 5, "dice", "3d4+3"),
        ("basic", "cure light wounds", 2, "dice", "1d6+1"),
        ("basic_fantasy", "cure serious wounds", 8, "dice", "2d6+8"),
        ("basic", "hold person", 5, "rounds", "50"),
        ("basic", "sleep", 1, "rounds", "4d4x10"),
        ("basic_fantasy", "sleep", 2, "rounds", "10"),
    ],
)
def test_a_spell_has_its_casters_numbers(game, spell, level, field, wanted):
    [power] = powers_of(read_combatant(caster(game, spell, level)), "old_school")
    assert (
        next(str(getattr(each, field)) for each in every_effect(power.effects) if hasattr(each, field))
        == wanted
    )


@pytest.mark.parametrize("game", ["basic", "basic_fantasy"])
def test_every_one_can_be_cast_in_a_fight_of_either_game(game):
    for key in table(f"powers_{game}"):
        assert all(powers_of(read_combatant(caster(game, key, 30)), each)[0].spell for each in GAMES)
        fight = encounter("stunlock", caster(game, key, 7), [soldier("Orc") | {"traits": ["person"]}])
        script = {"orders": {"Ix": [{"do": "use", "power": key}], "Orc": [{"do": "hold"}]}}
        log = run(read_encounter(fight), 1, script, 1).log
        assert any(event["type"] == "power" for event in log), key


@pytest.mark.parametrize(("game", "misses", "hits"), [("basic", 15, 16), ("basic_fantasy", 13, 14)])
def test_shield_gives_its_games_armour_class(game, misses, hits):
    orc = {"name": "Orc", "hp": 9, "ac": 6, "thac0": 20, "attacks": [{"name": "blade", "damage": "1"}]}
    rolls = {
        "Wardens": {"initiative": [6]},
        "Reavers": {"initiative": [1]},
        "Orc": {"attack": [misses, hits]},
    }
    orders = {
        "Ix": [{"do": "use", "power": "shield"}, {"do": "hold"}, {"do": "hold"}],
        "Orc": [{"do": "hold"}],
    }
    fight = encounter("stunlock", caster(game, "shield", 1), [orc])
    assert run(read_encounter(fight), 1, {"rolls": rolls, "orders": orders}, 3).hp["Ix"] == 49
