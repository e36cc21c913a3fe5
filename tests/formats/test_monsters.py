"""Pathfinder's universal monster abilities, as an import reads them."""

import pytest

from rules_core.formats.statblocks import read_stat_blocks


def read(melee="bite +7 (1d8+5 plus grab)", *lines, kind="N Large animal"):
    head = f"Brute CR 3\n{kind}\nAC 15, touch 12, flat-footed 12\nhp 32 (5d8+10)"
    text = "\n".join([head, f"Melee {melee}", *lines, "Base Atk +3; CMB +9; CMD 22"])
    (draft,) = read_stat_blocks(text)
    return draft.combatant, draft.unplayed


def test_a_grab_brings_all_that_follows_from_a_hold():
    special = (
        "Special Attacks constrict (1d4+3 plus 1d6 acid), blood drain (1d2 Constitution), "
        "swallow whole (2d6 acid damage, AC 13, 3 hp), rake (2 claws +7, 1d4+5)"
    )
    creature, unplayed = read("bite +7 (1d8+5 plus grab)", special)
    bite, rake = creature["attacks"]
    swallowed = {"condition": "swallowed", "max_size": "medium", "inside_ac": 13, "cut_out": 3}
    hold = {
        "condition": "grappled",
        "each_round": [{"ability": "con", "points": "1d2"}],
        "when_kept": [swallowed | {"each_round": [{"damage": "2d6", "type": "acid"}]}],
    }
    squeeze = [{"damage": "1d4+3", "physical": True}, {"damage": "1d6", "type": "acid"}]
    assert bite["on_hit"] == [{"manoeuvre": "grab", "max_size": "large", "fail": [hold, *squeeze]}]
    assert (rake["when"], rake["count"], rake["bonus"], rake["damage"], unplayed) == (
        "rake",
        2,
        [7],
        "1d4+5",
        [],
    )


def test_a_poisons_conditions_end_and_a_gaze_falls_on_all_in_range():
    creature, _ = read(
        "bite +7 (1d8 plus poison)",
        "Special Attacks paralyzing gaze (30 ft., paralyzed 1d6 rounds, Fort DC 14), "
        "poison (save Fort DC 13; frequency 1/round for 2 rounds; effect staggered and fatigue; cure 1 save)",
    )
    harm = creature["attacks"][0]["on_hit"][0]["fail"]
    assert harm[:2] == [{"condition": name, "rounds": 1} for name in ("staggered", "fatigued")]
    assert creature["powers"][0].items() >= {"aura": True, "affects_again": "always", "range": 30}.items()


@pytest.mark.parametrize("charge", ["gore +11, 2d6+6", "gore, 2d6+6"])
def test_a_powerful_charge_is_an_attack_without_the_charges_own_bonus(charge):
    creature, unplayed = read(
        "axe +9 (3d6+6), gore +4 (1d6+2)", f"Special Attacks powerful charge ({charge})"
    )
    gore = creature["attacks"][-1]
    assert (gore["when"], gore["bonus"], gore["damage"], unplayed) == ("charge", [9], "2d6+6", [])


def test_a_trample_and_a_web_are_powers():
    creature, unplayed = read(
        "bite +7 (1d8)", "Special Attacks trample (2d6+9, DC 20), web (+5 ranged, DC 12, hp 2)"
    )
    trample, web = (power["effects"][-1] for power in creature["powers"])
    assert (trample["dc"], trample["max_size"], trample["pass"]) == (20, "medium", "half")
    assert (web["escape_dc"], web["max_size"], creature["tactics"], unplayed) == (12, "huge", "best", [])


def test_a_bleed_and_an_attach_are_riders():
    creature, unplayed = read("bite +7 (1d8 plus bleed), touch +7 (attach)", "Special Attacks bleed (1d6)")
    assert [attack["on_hit"] for attack in creature["attacks"]] == [
        [{"condition": "bleed", "each_round": [{"damage": "1d6"}]}],
        [{"condition": "latched"}],
    ]
    assert unplayed == []


@pytest.mark.parametrize(("size", "defence"), [("Tiny", "resist"), ("Fine", "immune")])
def test_a_swarm_never_misses_and_shrugs_off_blades(size, defence):
    creature, unplayed = read(
        "swarm (1d6)", "Defensive Abilities swarm traits", kind=f"N {size} vermin (swarm)"
    )
    assert creature["attacks"][0]["never_misses"] and "slashing" in creature[defence] and not unplayed


def test_a_feat_that_the_printed_numbers_leave_out_is_played_or_flagged():
    feats = "Feats Diehard, Improved Critical (bite), Manyshot, Point-Blank Shot, Stunning Critical"
    creature, unplayed = read("bite +7 (1d8)", feats)
    assert "ferocity" in creature["traits"]
    assert creature["stances"] == [{"name": "Point-Blank Shot", "missile_hit": 1, "missile_damage": 1}]
    assert unplayed == ["Manyshot", "Stunning Critical"]


def test_bonuses_against_something_and_three_feats_are_read():
    creature, unplayed = read(
        "bite +7 (1d8)",
        "Fort +1, Ref +1, Will +1; +2 vs. poison, illusions, and hexes",
        "Defensive Abilities channel resistance +4",
        "Feats Cleave, Combat Reflexes, Great Cleave, Vital Strike",
    )
    assert (creature["saves_against"], unplayed) == (
        {"channel": 4, "poison": 2, "illusion": 2},
        ["+2 vs. poison, illusions, and hexes"],
    )
    assert [stance["name"] for stance in creature["stances"]] == ["Vital Strike", "Great Cleave"]
    assert "combat_reflexes" in creature["traits"]


@pytest.mark.parametrize(
    ("quality", "description", "is_flagged"),
    [
        ("amphibious", "", False),
        ("change shape (any humanoid, alter self)", "", False),
        ("change shape (bear, beast shape II)", "", True),
        ("nose", "A brute gains a +4 bonus on checks to track.", False),
        ("nose", "A brute that makes a check to track gains +1 on attack rolls.", True),
        ("nose", "See the stat block above.", True),
        ("create spawn", "Its victims rise as brutes after a week.", False),
        ("create spawn", "Its victims rise as brutes in 1d4 rounds.", True),
    ],
)
def test_only_what_bears_on_a_fight_is_flagged(quality, description, is_flagged):
    described = [f"SPECIAL ABILITIES\n{quality.title()} (Ex) {description}"] * bool(description)
    (draft,) = read_stat_blocks(
        "\n".join(["Brute CR 1\nAC 15\nhp 9\nBase Atk +1", f"SQ {quality}", *described])
    )
    assert bool(draft.unplayed) == is_flagged
