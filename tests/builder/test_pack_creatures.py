"""What holds of every creature in the packs, and the famous ones as their books have them."""

import fnmatch
import json
import re
from functools import cache

import pytest

from rules_core.encounter import read_combatant
from rules_core.encounter.effects import Damage, every_effect
from rules_core.encounter.known.spells import powers_of
from rules_core.encounter.wording import describe_effects
from tests.builder.test_bestiaries import as_printed, pack, source
from web.builder.bestiaries import bfrpg, osrlib_corrections
from web.builder.bestiaries.bfrpg_attacks import read_attacks

WIELDED = re.compile(r"weapon|club|dagger|mace|spear|trident|scythe|axe|lance|whip|pick|bow|rock|boulder")
ROOTED = {
    *("Cthaeh", "Ghostcap Bloom", "Guard Fern", "Hangman Tree", "Living Graveyard", "Mithridatium Bush"),
    *("Octopus Fungi", "Yellow Mold", "Yellow Mould"),
}


@cache
def creatures(name):
    return {each: read_combatant(entry["combatant"]) for each, entry in pack(name).items()}


def everything():
    return [*creatures("osrlib").values(), *creatures("bfrpg").values()]


def attacks(creature):
    return [attack for arms in creature.arms for attack in arms.attacks]


def test_a_creature_does_damage_if_its_book_prints_dice():
    printed = {
        "bfrpg": [
            m["stats"]["damage"]["raw"] for m in source("bfrpg-data", "bfrpg_data/data/bestiary.json")["data"]
        ],
        "osrlib": [
            " ".join(str(each["damage"]) for routine in m["attacks"] for each in routine["attacks"])
            for m in source("osrlib", "osrlib/data/monsters.json")["monsters"]
        ],
    }
    for name, cells in printed.items():
        for cell, creature in zip(cells, as_printed(creatures(name)), strict=True):
            effects = [
                each for power in powers_of(creature, "old_school") for each in every_effect(power.effects)
            ]
            wounds = any(each.damage for each in creature.attacks) or any(
                isinstance(e, Damage) for e in effects
            )
            assert wounds or not re.search(r"\dd\d(?! rounds)", cell), creature.name


def test_all_but_the_rooted_can_move_and_have_a_size():
    assert {each.name for each in everything() if not each.move} == ROOTED
    assert all("size" in each.source for each in everything())


def test_no_limb_is_a_weapon():
    for creature in everything():
        for attack in attacks(creature):
            assert bool(attack.natural) != bool(WIELDED.search(attack.name)), (creature.name, attack.name)


def test_an_aura_is_not_also_a_blow_and_every_breath_has_its_reach():
    for creature in everything():
        for power in powers_of(creature, "old_school"):
            assert power.name not in [attack.name for attack in attacks(creature)], creature.name
            assert power.name != "breath" or power.area or power.range, creature.name


def test_a_rider_that_is_only_named_marks_its_creature_as_incomplete():
    for name in ("osrlib", "bfrpg"):
        for each, creature in creatures(name).items():
            if any(attack.effect for attack in attacks(creature)):
                assert "incomplete" in [remark["kind"] for remark in pack(name)[each]["remarks"]], each


def test_the_conversion_sets_nothing_aside():
    for name in ("osrlib", "bfrpg"):
        assert "was moved to its notes" not in json.dumps([each["remarks"] for each in pack(name).values()])


@pytest.mark.parametrize(
    ("name", "corrections"), [("osrlib", osrlib_corrections.CORRECTIONS), ("bfrpg", bfrpg.CORRECTIONS)]
)
def test_every_name_among_the_corrections_is_of_some_creature(name, corrections):
    patterns = {pattern for correction in corrections for pattern in correction.names}
    assert [each for each in patterns if not fnmatch.filter(pack(name), each)] == []


@pytest.mark.parametrize(
    ("attacks_cell", "damage_cell", "routines"),
    [
        (
            "2 claws, 1 bite or breath, 1 tail",
            "1d8 claw, 4d8 bite or breath, 1d6 tail",
            "2 1d8, 1 4d8, 1 1d6",
        ),
        (
            "1 gore, 1 bite or 1 weapon",
            "1d6 gore, 1d4 bite, 1d8+2 or by weapon +2",
            "1 1d6, 1 1d4 or 1 1d8+2",
        ),
        ("1 claw or bite", "1d2 claw or bite", "1 1d2 or 1 1d2"),
        ("1 butt or 1 trample", "1d4 butt2d4 trample", "1 1d4 or 1 2d4"),
        ("1", "4d4", "1 4d4"),
        ("1 weapon", "By weapon + 3", "1 1d6+3"),
    ],
)
def test_the_cells_of_basic_fantasy(attacks_cell, damage_cell, routines):
    read = read_attacks(attacks_cell, damage_cell).routines
    said = (", ".join(f"{each.get('count', 1)} {each['damage']}" for each in routine) for routine in read)
    assert " or ".join(said) == routines


@pytest.mark.parametrize(
    ("name", "creature", "rider"),
    [
        ("bfrpg", "Ghoul", "save against paralysis (not elf), or paralysed for 2d8x10 rounds"),
        ("osrlib", "Ghoul", "save against paralysis (not elf), or paralysed for 2d4x10 rounds"),
        ("bfrpg", "Spectre", "lose 2 levels"),
        ("bfrpg", "Owlbear", "2d8 damage"),
    ],
)
def test_riders(name, creature, rider):
    assert describe_effects(creatures(name)[creature].attacks[0].on_hit, "old_school") == rider


def test_the_famous_ones():
    basic, fantasy = creatures("osrlib"), creatures("bfrpg")
    assert (fantasy["Troll"].regeneration, fantasy["Troll"].regeneration_stopped_by) == (1, ("fire", "acid"))
    huggers = [each for name, each in fantasy.items() if re.match("Bear, (?!Gummy|Ursine)|Owlbear", name)]
    assert {(each.attacks[0].count, each.attacks[0].needs_hits) for each in huggers} == {(2, 2)}
    assert "undead" not in fantasy["Celestial, Solar"].traits
    assert all("person" in fantasy[name].traits for name in ("Orc", "Goblin", "Kobold", "Gnoll", "Gnome"))
    assert fantasy["Stirge"].attacks[0].holds
    for widow in (basic["Black Widow"], fantasy["Medusa"]):
        assert widow.attacks[0].on_hit[0].fail[0].given["at_end"][0].kind == "slay"


def test_each_keeps_its_own_games_saves_and_has_its_speed_on_the_fights_scale():
    orc, gnome = creatures("bfrpg")["Orc"], creatures("bfrpg")["Gnome"]
    columns = ("death", "wands", "paralysis", "breath", "spells")
    assert [orc.saves.number(each) for each in columns] == [12, 13, 14, 15, 17]
    assert [gnome.saves.number(each) for each in columns] == [8, 9, 10, 12, 13]
    griffon = creatures("osrlib")["Griffon"]
    assert (griffon.speeds_in("old_school"), griffon.speeds_in("pathfinder")) == ((120, 360), (40, 120))


def test_casters_have_their_spells_at_their_own_level():
    lich = powers_of(creatures("bfrpg")["Lich"], "old_school")
    assert (
        sum(power.uses for power in lich if power.level == 10 and power.name not in ("terror", "gaze")) == 14
    )
    [sleep] = powers_of(creatures("osrlib")["Medium"], "old_school")
    assert (sleep.key, sleep.uses, sleep.level) == ("sleep", 1, 1)
    assert "spells" not in creatures("osrlib")["Gold Dragon"].notes.splitlines()[-1].split("; ")
    red = powers_of(creatures("osrlib")["Red Dragon, Spellcasting"], "old_school")
    assert sum(power.uses for power in red if power.name != "breath") == 9
