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


@pytest.mark.parametrize(
    ("will", "more", "against", "is_a_guess"),
    [
        ("+2 (+3 vs. fear)", "Defensive Abilities bravery +1", {"fear": 1}, False),
        ("+1 (+2 vs. fear)", "Defensive Abilities bravery +2", {"fear": 2}, False),
        ("+4", "Defensive Abilities bravery +2", {"fear": 2}, False),
        ("+3 (+1 vs. fear)", "", {"fear": 1}, False),
        ("+9 (+11 vs. charm effects)", "", {"charmed": 2}, False),
        ("+2 (+3 vs. fear)", "", {"fear": 1}, True),
        ("-1 (+2 vs. disease)", "", {"disease": 2}, True),
        ("+1; +2 vs. enchantments", "", {"enchantment": 2}, False),
    ],
)
def test_a_number_after_will_is_a_bonus_or_a_total(will, more, against, is_a_guess):
    (draft,) = read_stat_blocks(f"Brute CR 1\nAC 15\nhp 9\nFort +1, Ref +1, Will {will}\n{more}\nBase Atk +1")
    assert (draft.combatant["saves_against"], draft.unplayed) == (against, [])
    assert any(each.key == "import.guess.save_bonus" for each in draft.remarks) == is_a_guess


@pytest.mark.parametrize(
    ("kind", "traits"),
    [
        ("Fighter 1\nN Medium outsider (native)", ["outsider"]),
        ("Fighter 1\nNE Medium undead (augmented humanoid, human)", ["undead", "evil"]),
        ("N Medium outsider (augmented animal)", ["outsider"]),
        ("Fighter 1\nCG or CE Medium humanoid (dwarf)", ["person", "dwarf"]),
    ],
)
def test_only_a_humanoid_is_a_person(kind, traits):
    assert read("bite +7 (1d8)", kind=kind)[0]["traits"] == traits


def test_stability_counts_and_rapid_shot_stands_for_the_bow():
    creature, unplayed = read(
        "bite +7 (1d8)", "Ranged longbow +8 (1d8/x3) or Rapid Shot +6/+6 (1d8/x3)", "SQ stability"
    )
    (volley,) = creature["alternatives"][1]["attacks"]
    assert (volley["name"], volley["properties"]) == ("longbow (Rapid Shot)", ["piercing"])
    assert (creature["cmd_against"], unplayed) == ({"bull_rush": 26, "trip": 26}, [])


def test_a_poison_that_runs_out_is_flagged():
    described = (
        "SPECIAL ABILITIES\nPoison Use (Ex) A brute keeps three doses for its blade. Tar: injury; "
        "save Fort DC 15; frequency 1/round for 6 rounds; effect 1d2 Str; cure 1 save."
    )
    (draft,) = read_stat_blocks(
        f"Brute CR 1\nAC 15\nhp 9\nMelee dagger +2 (1d4 plus poison)\nFort +1\nBase Atk +1\n{described}"
    )
    assert (draft.combatant["attacks"][0]["on_hit"][0]["dc"], draft.unplayed) == (15, ["poison"])


def test_what_is_printed_among_senses_and_speeds_is_played():
    creature, unplayed = read(
        "slam +7 (1d8 plus grab)",
        "Senses blindsight 60 ft., all-around vision; Perception +2",
        "Speed 30 ft.; 20 ft. in armor, burrow 10 ft.; earth glide",
        "Ranged heavy crossbow +4 (1d10/19-20)",
        "Special Attacks strangle",
    )
    assert (creature["move"], creature["immune"], unplayed) == (20, ["flanked"], [])
    assert creature["stances"] == [{"name": "blindsight", "on": True}, "burrowed"]
    assert creature["attacks"][0]["on_hit"][0]["fail"] == [{"condition": "grappled", "no_spells": True}]
    assert creature["alternatives"][0]["attacks"][0]["rate"] == "1/2"
