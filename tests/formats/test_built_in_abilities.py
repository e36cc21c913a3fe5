"""The built-in creatures come with what they can do."""

import json
import re
from collections import Counter
from functools import cache

import pytest

from rules_core import read_encounter, run
from rules_core.cli import main
from rules_core.encounter import read_combatant
from rules_core.encounter.effects import every_effect
from rules_core.encounter.known import table
from rules_core.encounter.known.creatures import combatant_of, summonable_entries
from rules_core.encounter.known.scaling import Caster
from rules_core.encounter.known.spells import power_named, powers_of, title_of
from rules_core.encounter.known.turning import undead_type_of
from rules_core.encounter.wording import describe_effects
from rules_core.examples import showcases
from rules_core.formats.library.creatures import built_in, pathfinder_foes
from rules_core.formats.library.names import words_of


@cache
def ours(lang="en"):
    return [*built_in(lang), *pathfinder_foes(lang)]


def creature(collection, name, lang="en"):
    [found] = (each for each in ours(lang) if (each.collection, each.names[0]) == (collection, name))
    return read_combatant(found.combatant)


@pytest.mark.parametrize(
    ("collection", "name", "rider"),
    [
        ("old_school", "Ghoul", "save against paralysis (not elf), or paralysed for 3d4x10 rounds"),
        ("old_school", "Giant Spider", "save against death (poison), or die"),
        ("old_school", "Wight", "lose a level"),
        ("pathfinder", "Wolf", "trip against CMD, for prone"),
        ("pathfinder", "Troll", "1d6+7 damage (less damage reduction)"),
    ],
)
def test_riders(collection, name, rider):
    assert describe_effects(creature(collection, name).attacks[-1].on_hit, collection) == rider


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_defences(lang):
    assert creature("old_school", "Skeleton", lang).resist["slashing"] == "half"
    assert creature("pathfinder", "Troll", lang).regeneration_stopped_by == ("fire", "acid")
    undead = ("Skeleton", "Zombie", "Ghoul", "Wight", "Wraith", "Mummy")
    assert [undead_type_of(creature("old_school", name, lang)).number for name in undead] == [
        1,
        2,
        3,
        5,
        7,
        8,
    ]
    assert not any(read_combatant(c.combatant).saves.assumed for c in ours(lang) if "bab" in c.combatant)


@pytest.mark.parametrize(
    ("name", "hit_dice", "ac", "damage", "morale", "experience", "size"),
    [
        ("Wight", "4+3", 5, ["1d4"], 70, "590+4/hp", "medium"),
        ("Basilisk", "6", 4, ["1d10"], 75, "1000+8/hp", "medium"),
        ("Lion", "5+3", 5, ["1d6", "1d10", "1d6"], 75, "250+6/hp", "large"),
        ("Orc", "1", 6, ["1d8"], 50, "10+1/hp", "medium"),
        ("Owlbear", "5+2", 5, ["1d6", "1d4"], None, "225+8/hp", "large"),
        ("Wyvern", "7+7", 3, ["1d6", "2d8"], 85, "850+10/hp", "huge"),
    ],
)
def test_the_numbers_are_osrics(name, hit_dice, ac, damage, morale, experience, size):
    written = creature("old_school", name).source
    assert [attack["damage"] for attack in written["attacks"]] == damage
    keys = ("hd", "ac", "morale", "xp", "size")
    assert [written.get(key) for key in keys] == [hit_dice, ac, morale, experience, size]


def test_every_one_has_its_game_experience_and_all_that_the_ground_needs():
    for each in ours():
        assert each.combatant.keys() >= {"game", "xp", "size", "move"}, each.names
        read = read_combatant(each.combatant)
        assert read.morale or "bab" in each.combatant or read.traits & {"undead", "mindless", "fearless"}
        for holder in each.combatant.get("alternatives", ()):
            for written, attack in zip(
                holder["attacks"],
                read_combatant(each.combatant | {"attacks": holder["attacks"]}).attacks,
                strict=True,
            ):
                assert attack.missile == ("range" in written), each.names


def test_no_rider_is_only_mentioned_and_all_are_said_in_japanese():
    for each in ours("ja"):
        read = read_combatant(each.combatant)
        attacks = [attack for arms in read.arms for attack in arms.attacks]
        assert not any(attack.effect for attack in attacks)
        said = [describe_effects(attack.on_hit, each.collection, "ja") for attack in attacks]
        said += [read.notes, *(title_of(power, "ja") for power in powers_of(read, each.collection))]
        said += [read.name, *(attack.name for attack in attacks)]
        assert not re.search("[a-z]{3}", " ".join(said)), each.names


def test_every_built_in_creature_plays():
    hero = {
        "name": "Ida",
        "hp": 60,
        "ac": 10,
        "size": "tiny",
        "attacks": [{"name": "mace", "properties": "magic"}],
    }
    for each in ours():
        sides = [
            {"name": "Us", "players": True, "combatants": [hero]},
            {"name": "It", "combatants": [each.combatant | {"tactics": "powers"}]},
        ]
        rules = "phased" if each.collection == "old_school" else "pathfinder"
        log = run(read_encounter({"rules": rules, "sides": sides}), 1, rounds=3).log
        used = {event["name"] for event in log if event["type"] == "power"}
        # A creature with several powers may have no time for all, and a known spell has its own tests.
        powers = [power for power in each.combatant.get("powers", ()) if not {"trigger", "only"} & set(power)]
        own = {power["name"] for power in powers if "effects" in power}
        assert used >= own if len(powers) == 1 else bool(used) >= bool(own), each.names


def test_the_crypt_and_the_dragon_show_their_powers_and_a_failed_save():
    wanted = {"crypt": {"turn undead", "fireball"}, "dragon": {"fiery breath", "cone of cold"}}
    examples = {example["shows"]: example for example in showcases()}
    for name, powers in wanted.items():
        log = run(read_encounter(examples[name]["encounter"]), examples[name]["seed"]).log
        assert powers <= {event["name"] for event in log if event["type"] == "power"}
        assert any(event["type"] == "save" and event["outcome"] == "fails" for event in log)


def against(name, weapon, rounds=6, **more):
    """The log of a hero who always hits, for 8, against one of the old-school creatures."""
    hero = {"name": "Ida", "hp": 900, "ac": 0, "thac0": -9, "saves": 21, "level": 20, "attacks": [weapon]}
    foe = creature("old_school", name).source | {"hp": 200 if name != "Wild Boar" else 6}
    sides = [
        {"name": "Us", "players": True, "combatants": [hero | more]},
        {"name": "It", "combatants": [foe]},
    ]
    return run(read_encounter({"rules": "phased", "sides": sides}), 1, rounds=rounds).log


def hits_by_the_hero(log):
    return [e for e in log if e["type"] == "attack" and e["actor_id"] == 0 and e["result"] == "hit"]


@pytest.mark.parametrize(("made_of", "damage"), [("iron", 0), ("silver", 4), ("magic", 8)])
def test_a_wraith_takes_half_from_plain_silver(made_of, damage):
    hits = hits_by_the_hero(against("Wraith", {"name": "blow", "damage": 8, "properties": made_of}))
    assert {hit["damage"] for hit in hits} == {damage}


def test_a_boar_fights_on_until_minus_seven():
    hits = hits_by_the_hero(against("Wild Boar", {"name": "blow", "damage": 6}))
    assert [hit["hp"] for hit in hits] == [0, -6, -12]


def test_a_troglodytes_stench_takes_strength_and_then_gives_it_back():
    lingering = {"losses": {"str": 3, "dex": 2}}
    log = against("Troglodyte", {"name": "blow", "damage": 1}, rounds=18, lingering=lingering)
    losses = [event["round"] for event in log if event["type"] == "loss"]
    assert losses == list(range(1, len(losses) + 1)) and 1 <= len(losses) <= 6
    restored = [(e["round"], e["name"], e["count"]) for e in log if e["type"] == "restored"]
    assert restored == [(losses[-1] + 10, "str", len(losses))]


def test_some_spell_brings_each_summoned_creature_but_the_swimmers_and_mephits():
    powers = [power_named(key, "pathfinder", Caster(9, 4)) for key in table("powers_pathfinder")]
    effects = every_effect([effect for power in powers for effect in power.effects])
    brought = {effect.name.replace(" ", "_") for effect in effects if effect.kind == "summon"}
    unbrought = {key for key in set(summonable_entries()) - brought if not key.endswith("_mephit")}
    assert unbrought == {"dolphin", "electric_eel", "octopus", "shark", "squid"}
    assert all(
        read_combatant(combatant_of(each, "ja")).bab is not None for each in summonable_entries().values()
    )


def test_no_two_of_a_game_answer_to_one_name():
    names = Counter((each.collection, words_of(name)) for each in ours() for name in each.names)
    assert [name for name, count in names.items() if count > 1] == []


def test_an_incomplete_one_names_what_it_lacks():
    for each in ours():
        assert each.is_partly_played or not each.is_doubtful, each.names


def test_the_command_line_knows_the_foes_that_the_page_fetches(tmp_path, capsys):
    (tmp_path / "order.txt").write_text("2 chuuls and a wight")
    assert main(["import", str(tmp_path / "order.txt"), "--game", "pathfinder", "--json"]) == 0
    assert [each["hp"] for each in json.loads(capsys.readouterr().out)["combatants"]] == [85, 26]


def on_a_ground(combatant):
    hero = {
        "name": "Ida",
        "hp": 300,
        "ac": 5,
        "bab": 1,
        "cmd": 5,
        "size": "small",
        "attacks": [{"damage": 1}],
    }
    sides = [{"name": "It", "combatants": [combatant]}, {"name": "Us", "stands": True, "combatants": [hero]}]
    encounter = {"rules": "pathfinder", "ground": {"distance": 50}, "sides": sides}
    return run(read_encounter(encounter), 2, rounds=4).log


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("Behir", "swallowed"),
        ("Bison", "trample"),
        ("Crocodile", "prone"),
        ("Leopard", "rake"),
        ("Minotaur", "powerful charge"),
        ("Stirge", "latched"),
        ("Bat Swarm", "bleed"),
    ],
)
def test_each_does_what_it_is_known_for(name, sign):
    log = on_a_ground(
        creature("pathfinder", name).source | {"tactics": "powers" if sign == "trample" else "best"}
    )
    assert any(sign in event.values() for event in log)


def test_each_fights_alike_in_both_languages():
    for english, japanese in zip(ours(), ours("ja"), strict=True):
        logs = (
            on_a_ground(each.combatant) for each in (english, japanese) if each.collection == "pathfinder"
        )
        assert len({tuple((event["type"], event.get("hp")) for event in log) for log in logs}) <= 1, (
            english.names
        )
