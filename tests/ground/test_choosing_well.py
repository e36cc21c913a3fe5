"""Rule T4: under `best` tactics a combatant takes whatever is worth most."""

from typing import get_args

import pytest

from rules_core import read_encounter, report, run
from rules_core.attack import worth
from rules_core.encounter.effects import EffectKind
from rules_core.fight.tactics.choosing import power_to_offer
from rules_core.table.table import Table
from tests.ground import parties
from tests.ground.encounters import on_a_ground


def creature(name, damage="1d8", **more):
    return {
        "name": name,
        "hp": 40,
        "ac": 5,
        "thac0": 15,
        "attacks": [{"name": "blow", "damage": damage}],
    } | more


def fight(party, foes, preset="stunlock", **ground):
    sides = [{"name": "Party", "players": True, "combatants": party}, {"name": "Foes", "combatants": foes}]
    return read_encounter({"rules": {"preset": preset, "stun": False}, "ground": ground, "sides": sides})


def used(encounter, rounds=1, seed=1):
    """Each power that goes off, with its targets and the reasons of rule T4."""
    return [
        (event["name"], event["targets"], [why for why in event["why"] if why.startswith("T4")][1:])
        for event in run(encounter, seed, rounds=rounds).log
        if event["type"] == "power"
    ]


def mage(*powers, **more):
    return creature("Mage", "1d4", level=6, rear=True, powers=list(powers)) | more


@pytest.mark.parametrize("preset", ["phased", "stunlock", "blended", "unchained", "pathfinder"])
@pytest.mark.parametrize("ground", [{}, {"distance": 120}, {"abreast": 3}])
def test_a_magic_user_facing_18_orcs_casts_fireball(preset, ground):
    party = [creature("Guard", count=3), mage("magic missile", "shield", "fireball")]
    orcs = creature("Orc", "1d6", count=18, hp="1d8", hd="1", thac0=19)
    (name, targets, why), *_ = used(fight(party, [orcs], preset, **ground), rounds=2)
    assert (name, why) == ("fireball", ["T4.catches"])
    assert all(target.startswith("Orc") for target in targets)


def test_defences_decide_which_spell_is_used():
    party = [mage("fireball", "lightning bolt")]
    for kind, spell in (("fire", "lightning bolt"), ("electricity", "fireball")):
        foe = creature("Beast", hp=90, immune=[kind], move=0)
        assert used(fight(party, [foe], distance=60))[0][0] == spell


def test_one_target_is_the_one_on_whom_it_is_worth_most():
    foes = [creature("Rat", "1"), creature("Giant", "4d8"), creature("Dog", "1d4")]
    hold = {"name": "hold", "uses": 1, "effects": [{"condition": "paralysed", "rounds": 5}]}
    assert used(fight([creature("Guard", hp=200), mage(hold)], foes)) == [("hold", ["Giant"], ["T4.hinders"])]


def test_a_potion_is_drunk_only_when_it_buys_more_than_the_turn_that_it_takes():
    def drinks(foes_blow, wounds):
        hero = creature("Hero", wounds=wounds, powers=["potion of healing"])
        return bool(used(fight([hero], [creature("Foe", foes_blow, hp=60)])))

    assert drinks("1d3", wounds=32)
    assert not drinks("1d3", wounds=2)
    assert not drinks("20", wounds=19)


def test_no_power_is_used_to_help_a_foe_or_to_harm_an_ally():
    cleric = creature("Cleric", "1", level=9, powers=["inflict serious wounds", "cure serious wounds"])
    party = [cleric, creature("Bones", traits=["undead"], wounds=25)]
    foes = [creature("Wight", "1", traits=["undead"], wounds=25)]
    assert used(fight(party, foes, "pathfinder"), rounds=3) == []


def test_a_ward_is_cast_only_against_what_the_foes_have():
    def wards(kind):
        breath = {"name": "breath", "effects": [{"damage": "4d6", "type": kind}]}
        party = [creature("Guard", "2d8", hp=80), mage("resist fire", attacks=[])]
        return [
            name
            for name, _, _ in used(fight(party, [creature("Drake", hp=90, powers=[breath])], "pathfinder"))
        ]

    assert "resist fire" in wards("fire")
    assert "resist fire" not in wards("cold")


def test_a_rider_counts_at_its_worth_to_that_foe():
    def weapon(**foe):
        whip = {"name": "whip", "damage": "1", "on_hit": [{"condition": "paralysed"}]}
        hero = creature("Hero", alternatives=[{"name": "whip", "attacks": [whip]}])
        log = run(fight([hero], [creature("Foe", **foe)]), 1, rounds=1).log
        return next(
            event["weapon"] for event in log if event["type"] == "attack" and event["actor"] == "Hero"
        )

    assert (weapon(), weapon(immune=["paralysis"])) == ("whip", "blow")


def test_a_caster_closes_only_to_the_range_of_a_good_power():
    caster = mage({"name": "blast", "range": 100, "effects": [{"damage": "30"}]}, rear=False)
    log = run(fight([caster], [creature("Statue", move=0)], distance=150), 1, rounds=2).log
    assert [(e["gap"], e["why"][0]) for e in log if e["type"] == "move"] == [(100, "T4.into_range")]
    assert [e["round"] for e in log if e["type"] == "power"] == [2]


def test_a_minor_power_goes_beside_the_charge():
    hero = creature("Hero", powers=[{"name": "hex", "minor": True, "effects": [{"damage": "1"}]}])
    log = run(fight([hero], [creature("Statue", move=0)], distance=60), 1, rounds=1).log
    assert [e["type"] for e in log if e.get("actor") == "Hero"] == ["move", "attack", "power"]


def test_a_troll_that_is_down_is_burnt():
    troll = creature("Troll", "1", hp=20, regeneration=3, regeneration_stopped_by=["fire"])
    torch = {"name": "torch", "effects": [{"damage": "1", "type": "fire"}]}
    assert used(fight([creature("Hero", "30", powers=[torch])], [troll]), 9)[0][2] == ["T4.keeps_down"]


def test_the_log_says_once_that_a_power_is_kept_and_the_card_does_not_offer_it():
    encounter = fight([creature("Hero", "2d8", powers=["magic missile"])], [creature("Foe", "1", hp=200)])
    assert report(run(encounter, 1, rounds=3)).count("Hero keeps magic missile back") == 1
    played = Table.start(encounter, 1).fight
    assert power_to_offer(played, played.fighters[0]) is None


def test_every_kind_of_effect_has_a_worth():
    assert set(worth._GAINS) == set(get_args(EffectKind))


@pytest.mark.parametrize("seed", [*range(20), 179, 219, 251, 317, 363])
def test_reversing_the_lists_changes_no_fight(seed):
    encounter = parties.weighed(on_a_ground(seed)) if seed % 2 else parties.a_party_and_monsters(seed)
    assert parties.tally(encounter, 3) == parties.tally(parties.with_lists_reversed(encounter), 3)


def test_one_more_potion_or_spell_does_not_lower_the_chance():
    changes = []
    for seed in range(9):
        before = parties.evenly_matched(seed)
        after, _ = parties.with_one_more_power(before, seed)
        changes.append(parties.chance(after, 40) - parties.chance(before, 40))
    # So few fights tell only a gross loss from chance. The benchmark plays many more.
    assert sum(changes) > 0 and min(changes) > -0.25


def test_a_last_use_waits_a_round_for_foes_who_are_seen_coming():
    def round_of_the_blast(**late):
        blast = {"name": "blast", "uses": 1, "targets": 9, "effects": [{"damage": "20"}]}
        foes = [creature("First", "1", count=2), creature("Late", "1", count=5, arrives=2, **late)]
        log = run(fight([creature("Guard"), mage(blast)], foes), 1, rounds=2).log
        return next(event["round"] for event in log if event["type"] == "power")

    assert (round_of_the_blast(), round_of_the_blast(hidden=True)) == (2, 1)


def test_a_caster_does_not_begin_a_spell_that_charging_foes_would_spoil():
    def casts(**orcs):
        knight = creature("Knight", "1d8+3", level=7, powers=["magic missile"])
        log = run(fight([knight], [creature("Orc", count=6, **orcs)], "phased", distance=60), 1, rounds=1).log
        return any(event["type"] == "casting" for event in log)

    assert casts(move=10) and not casts()


def first_move(encounter, name):
    moves = (event for event in run(encounter, 1, rounds=3).log if event["type"] == "move")
    return next((event["movement"] for event in moves if event["actor"] == name), None)


def druid(power, **more):
    return creature("Druid", "1d6+1", level=5, powers=[power], init=-9) | more


@pytest.mark.parametrize(("power", "feet"), [("entangle", 120), ("wall of ice", 120), ("web", 60)])
def test_nobody_hangs_back_from_a_charge_for_an_area_that_its_allies_will_be_in(power, feet):
    party = [creature("Ann", count=3, init=9), druid(power, init=5)]
    encounter = fight(party, [creature("Orc", count=6, hp=90, move=0)], distance=feet)
    assert first_move(encounter, "Druid") == "charge"


def test_no_zone_is_laid_that_fills_the_casters_own_place():
    party = [creature("Ann", count=3), druid("sleet storm", init=20)]
    assert used(fight(party, [creature("Ogre", count=3)], "pathfinder", distance=30)) == []


def test_foes_who_will_charge_home_first_are_not_held_off():
    party = [creature("Ann", count=3), druid("plant growth", rear=True)]
    assert used(fight(party, [creature("Ogre", count=4, size="large")], "phased", distance=60)) == []
