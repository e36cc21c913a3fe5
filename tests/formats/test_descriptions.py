"""A Pathfinder creature's own abilities, as they are read from their descriptions."""

import pytest

from rules_core.formats.statblocks import read_stat_blocks

SHAKEN = {"condition": "shaken", "rounds": "1d4"}
BELLOW = (
    "Bellow (Su) Twice per day as a standard action, a bog brute can bellow. All creatures within 40 feet "
    "must make a DC 14 Will save or be shaken for 1d4 rounds."
)


def draft_of(described, melee="bite +7 (1d8+5), 2 claws +7 (1d4+5)", *lines):
    head = "Bog Brute CR 3\nN Large animal\nAC 15, touch 11, flat-footed 13 (+2 Dex, +4 natural, -1 size)"
    numbers = "Str 20, Dex 15, Con 14\nBase Atk +3; CMB +9; CMD 22"
    abilities = f"SPECIAL ABILITIES\n{described}" if described else ""
    text = "\n".join([head, "hp 32 (5d8+10)", f"Melee {melee}", *lines, numbers, abilities])
    (draft,) = read_stat_blocks(text)
    assert not [each for each in draft.remarks if each.key == "import.unread.refused"]
    return draft


def played(*text):
    draft = draft_of(*text)
    assert draft.unplayed == []
    return draft.combatant


def will(*fail, **more):
    return {"save": "will", "dc": 14, "fail": list(fail), **more}


def test_a_cry_takes_all_around_with_its_small_print():
    more = (
        " Those who successfully save cannot be affected by the same brute's bellow for 24 hours. "
        "This is a sonic, mind-affecting effect. Fey are immune to this ability. The save DC is Wisdom-based."
    )
    assert played(BELLOW + more)["powers"] == [
        {
            "name": "bellow",
            "uses": 2,
            "affects_again": "until_saved",
            "range": 40,
            "whole_area": True,
            "targets": "2d4+2",
            "tags": ["sonic", "mind"],
            "effects": [will(SHAKEN, spares=["fey"])],
        }
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "As a free action every 1d3 rounds it sprays grit in a 25-ft. cone, dealing 3d8 points of fire "
            "damage (Reflex DC 16 half).",
            {"minor": True, "recharge": "1d3", "area": {"cone": 25}},
        ),
        (
            "As a standard action it lobs tar to a range of 70 feet. All in a "
            "15-foot-radius burst take 2d4 acid "
            "damage. A DC 16 Reflex save halves the damage. Once a bog brute has "
            "used its tar, it cannot do so "
            "again for 1d8 rounds.",
            {"range": 70, "area": {"burst": 15}, "recharge": "1d8"},
        ),
        (
            "Once per minute it can spit at a single foe within 20 feet with a ranged touch attack, "
            "for 1d6 cold damage.",
            {"range": 20, "to_hit": 3 + 2 - 1, "recharge": 9, "effects": [{"damage": "1d6", "type": "cold"}]},
        ),
        (
            "Anyone who starts its turn within 10 feet must make a DC 14 Will save "
            "or be shaken for 1d4 rounds.",
            {"aura": True, "affects_again": "always", "range": 10, "effects": [will(SHAKEN)]},
        ),
        (
            "As a standard action it glares at one creature within 30 feet, which "
            "must make a DC 14 Will save or "
            "be dazed for 1 round and then shaken for 1d4 rounds. On a success it is dazzled for 1 minute.",
            {
                "effects": [
                    will({"condition": "dazed", "rounds": 1}, SHAKEN | {"outlasts": "dazed"})
                    | {"pass": [{"condition": "dazzled", "rounds": 10}]}
                ]
            },
        ),
        (
            "Once per day as a swift action it swells for 1d4+2 rounds, and gains "
            "a +3 bonus on attack rolls.",
            {"on": "self", "effects": [{"condition": "knack", "rounds": "1d4+2", "also": [{"hit": 3}]}]},
        ),
        (
            "As a standard action it calls up weeds. This is otherwise identical "
            "to entangle (CL 6th, DC 15).",
            {"name": "entangle", "level": 6, "dc": 15},
        ),
    ],
)
def test_a_power_has_the_numbers_of_its_text(text, expected):
    (power,) = played(f"Knack (Su) {text}")["powers"]
    assert {key: power.get(key) for key in expected} == expected


@pytest.mark.parametrize(
    ("text", "attack", "expected"),
    [
        (
            "Anyone bitten by a brute must make a DC 14 Will save or be shaken for 1d4 rounds.",
            0,
            {"on_hit": [will(SHAKEN)]},
        ),
        (
            "Any non-evil creature critically hit by its bite must make a DC 14 Will save or be shaken "
            "for 1d4 rounds.",
            0,
            {"on_hit": [will(SHAKEN, spares=["evil"], only_on="critical")]},
        ),
        (
            "When a brute scores a critical hit with its bite, the wound causes 2 bleed.",
            0,
            {"on_hit": [{"condition": "bleed", "each_round": [{"damage": "2"}], "only_on": "critical"}]},
        ),
        (
            "If a brute hits a foe with both claws, it deals 1d3 Wisdom damage (DC 14 Will negates).",
            1,
            {"needs_hits": 2, "on_hit": [will({"ability": "wis", "points": "1d3"})]},
        ),
        (
            "Its claws count as silver for the purpose of overcoming damage reduction.",
            1,
            {"properties": ["slashing", "bludgeoning", "silver"]},
        ),
    ],
)
def test_a_rider_goes_on_the_attack_that_it_names_and_no_other(text, attack, expected):
    attacks = played(f"Knack (Ex) {text}")["attacks"]
    assert {key: attacks[attack].get(key) for key in expected} == expected
    assert "on_hit" not in attacks[1 - attack]


def test_a_printed_rider_takes_its_save_from_the_description_and_keeps_its_neighbours():
    text = "Sap (Su) A foe struck by its bite takes 1d4 Strength damage unless it makes a DC 14 Will save."
    (bite,) = played(text, "bite +7 (1d8 plus trip and 1d4 Str damage)")["attacks"]
    assert bite["on_hit"][0]["manoeuvre"] == "trip"
    assert bite["on_hit"][1:] == [will({"ability": "str", "points": "1d4"})]


def test_other_dice_for_a_printed_missile_are_not_added_to_it():
    text = "Beam (Su) It has a range of 60 feet, and deals 4d6 sonic damage."
    draft = draft_of(text, "bite +7 (1d8)", "Ranged beam +4 (5d6 sonic)")
    assert ("on_hit" in draft.combatant["alternatives"][0]["attacks"][0], draft.unplayed) == (False, ["Beam"])


def test_a_missile_gets_its_range_and_its_ammunition():
    text = (
        "Darts (Ex) They have a range of 90 feet with no range increment. "
        "The brute can fling only 12 darts per day."
    )
    (dart,) = played(text, "bite +7 (1d8)", "Ranged 3 darts +4 (1d4)")["alternatives"][0]["attacks"]
    assert (dart["range"], dart["ammunition"], "fixed range" in dart["properties"]) == (90, 12, True)


@pytest.mark.parametrize(
    "text",
    [
        "In mist form it can blast a 20-foot line for 3d6 damage (Reflex DC 17 half).",
        "As a standard action it hums. All within 30 feet must make a DC 14 Will save or be shaken.",
        "As a standard action it hums. All within 30 feet must make a DC 14 save or be dazed for 1 round.",
        "As a standard action it hums, and all within 30 feet take 1d6 nonlethal damage.",
        "Anyone who strikes it must make a DC 14 Reflex save or take 1d6 fire damage.",
        "Anyone gored and damaged by its horn must make a DC 14 Will save or be dazed for 1 round.",
        "As a swift action it can expend one use of its luck to gain fast healing 5 for 3 rounds.",
        "Once per day it sheds spines. All within 10 feet take 1d6 damage and are subject to its poison.",
        "It gains a +2 bonus on attack rolls against dwarves.",
    ],
)
def test_what_is_not_understood_is_flagged_and_changes_nothing(text):
    draft, plain = draft_of(f"Knack (Ex) {text}"), draft_of("")
    assert draft.unplayed == ["Knack"]
    assert draft.combatant | {"notes": ""} == plain.combatant | {"notes": ""}


def test_a_later_sentence_that_is_not_understood_leaves_the_power_to_be_called_for():
    draft = draft_of(BELLOW + " It cannot bellow indoors.")
    (power,) = draft.combatant["powers"]
    assert (power["trigger"], power["effects"], draft.unplayed) == ("called", [will(SHAKEN)], ["Bellow"])


def test_a_breath_that_is_read_by_its_brackets_alone_stays_flagged():
    text = "Breath Weapon (Su) Its breath rusts iron, but not gold."
    draft = draft_of(text, "bite +7 (1d8)", "Special Attacks breath weapon (20-ft. cone, 2d6 acid, DC 14)")
    assert (len(draft.combatant["powers"]), draft.unplayed) == (1, ["breath weapon"])


def test_a_burst_may_leave_a_fog_behind():
    text = (
        "Tar (Su) It can lob tar to a range of 40 feet, for 2d4 acid damage in a 10-foot radius "
        "(Reflex DC 16 half). The cloud remains for 1d3 rounds, acting as obscuring mist."
    )
    _, fog = played(text)["powers"][0]["effects"]
    assert (fog["zone"], fog["radius"], fog["rounds"]) == ("fog", 10, "1d3")


def test_a_caster_with_no_list_is_said_to_have_spells_left_out():
    draft = draft_of("Spells (Ex) A bog brute casts spells as a 4th-level druid.")
    assert draft.combatant["notes"].endswith("Not played: its spells")


def test_a_poison_turns_to_its_second_effect():
    text = (
        "Poison (Ex) Bite-injury; save Fort DC 13; frequency 1/round for 4 rounds; "
        "initial effect 1 Con; secondary effect 1d3 Dex; cure 1 save."
    )
    first, later = played(text, "bite +7 (1d8 plus poison)")["attacks"][0]["on_hit"][0]["fail"]
    assert (first["ability"], later["each_round"][0]["fail"]) == (
        "con",
        [{"ability": "dex", "points": "1d3"}],
    )


def test_a_total_in_brackets_is_no_bonus():
    creature = played(
        "", "bite +7 (1d8)", "Fort +8 (+10 vs. poison), Ref +1, Will +1; +2 vs. fear, spells, and illusions"
    )
    assert creature["saves_against"] == {"poison": 2, "fear": 2, "spell": 2, "illusion": 2}


def test_a_net_ink_and_healing_hands_need_no_description():
    lines = "Ranged net +4", "SQ ink cloud (15-foot-radius sphere), lay on hands (2d6, 4/day)"
    creature = played("", "bite +7 (1d8)", *lines)
    (net,) = creature["alternatives"][0]["attacks"]
    hands, ink = creature["powers"]
    assert (net["touch"], net["on_hit"][0]["condition"]) == (True, "entangled")
    assert (hands["uses"], hands["effects"][0]["heal"], ink["effects"][0]["radius"]) == (4, "2d6", 15)


VENOM = "save Fortitude DC 14; frequency 1/round for 2 rounds; effect 1d2 Strength; cure 1 save."


def test_a_big_number_after_will_is_a_total():
    creature = played("", "bite +7 (1d8)", "Fort +1, Ref +1, Will +7 (+9 vs. charm effects)")
    assert creature["saves_against"] == {"charmed": 2}


@pytest.mark.parametrize(
    ("described", "trigger"),
    [
        ("Poison Hide (Ex) One who strikes it with a natural weapon is exposed. Skin: contact; ", "touched"),
        ("Poison Huff (Ex) While grappling, instead of a bite, it may huff. Breath: inhaled; ", "called"),
    ],
)
def test_a_poison_that_no_hit_brings_is_not_put_on_the_bite(described, trigger):
    creature = played(described + VENOM, "bite +7 (1d8)")
    (power,) = creature["powers"]
    assert "on_hit" not in creature["attacks"][0]
    assert (power["trigger"], power["effects"][0]["dc"]) == (trigger, 14)


def test_a_poison_by_the_minute_asks_for_another_save():
    described = "Poison (Ex) Bite: injury; save Fortitude DC 14; frequency 1/minute for 5 minutes; "
    creature = played(described + "effect sleep for 1 minute; cure 1 save.", "bite +7 (1d8 plus poison)")
    asleep, poisoned = creature["attacks"][0]["on_hit"][0]["fail"]
    assert (poisoned["rounds"], poisoned["at_end"]) == (10, [{"save": "fort", "dc": 14, "fail": [asleep]}])


def test_a_poison_that_runs_out_is_flagged():
    described = f"Poison (Ex) Its sac has enough poison for 2 bites. Bite: injury; {VENOM}"
    assert draft_of(described, "bite +7 (1d8 plus poison)").unplayed == ["poison"]


def test_regeneration_that_nothing_played_can_stop_is_flagged():
    (draft,) = read_stat_blocks("Imp CR 2\nAC 15\nhp 9 (2d8); regeneration 2 (silver)\nMelee bite +4 (1d4)")
    assert draft.unplayed == ["regeneration (silver)"]


def test_what_attaches_has_one_hold_and_drinks_once():
    described = "Attach (Ex) It clings, and inflicts bite damage each round."
    creature = played(described, "bite +7 (1d8 plus grab and attach)", "Special Attacks blood drain (1 Con)")
    each_round = [{"damage": "1d8", "physical": True}, {"ability": "con", "points": "1"}]
    assert creature["attacks"][0]["on_hit"] == [{"condition": "latched", "each_round": each_round}]


def test_a_burst_weapon_adds_to_a_critical():
    (axe,) = played("", "+1 icy burst axe +7 (1d8+6/x3 plus 1d6 cold)")["attacks"]
    assert axe["on_hit"] == [{"damage": "2d10", "type": "cold", "only_on": "critical"}]


def test_a_listed_touch_bonus_makes_a_power_roll_to_hit():
    described = "Gob (Ex) Once per hour, it can spit at a single target within 10 feet. "
    described += "The target must make a DC 14 Will save or be shaken for 1d4 rounds."
    creature = played(described, "bite +7 (1d8)", "Special Attacks gob (+3 ranged touch)")
    assert creature["powers"][0]["to_hit"] == 3


def test_healing_hands_burn_the_undead():
    (hands,) = played("", "bite +7 (1d8)", "SQ lay on hands (2d6, 4/day)")["powers"]
    assert (hands["to_hit"], hands["effects"][1]) == (
        7,
        {"damage": "2d6", "type": "positive", "only": ["undead"]},
    )


def test_a_tinkers_mending_and_its_nets():
    described = (
        "Net (Ex) Its tube can contain up to three nets.\n"
        "Repair Clockwork (Ex) It mends a neighbour as a standard action, healing 1d8 points of damage."
    )
    creature = played(described, "bite +7 (1d8)", "Ranged net +4")
    assert creature["alternatives"][0]["attacks"][0]["ammunition"] == 3
    assert creature["powers"][0]["effects"] == [{"heal": "1d8", "only": ["construct"]}]


def test_a_sapping_touch_stands_beside_the_claws():
    described = (
        "Weakness (Su) Its claws deal 2 points of Strength damage, and a DC 14 Fortitude save negates. "
        "Alternatively, it makes a touch attack for 2d4 points of Strength damage (DC 14 Fortitude negates)."
    )
    creature = played(described, "2 claws +7 (1d4 plus weakness)")
    losses = creature["attacks"][0]["on_hit"][0]["fail"], creature["powers"][0]["effects"][0]["fail"]
    assert losses == ([{"ability": "str", "points": "2"}], [{"ability": "str", "points": "2d4"}])


def test_a_shell_smoke_a_taste_for_plants_and_ink_on_land():
    described = (
        "Voracious (Ex) Its bite does double damage to creatures with the plant type.\n"
        "Ink Cloud (Ex) It clouds a 10-foot-radius sphere. If used out of the water, it is a 20-foot line, "
        "and those in it must make a DC 14 Reflex save or be blinded for 1 round."
    )
    creature = played(described, "bite +7 (1d8+5)", "Weaknesses vulnerable to smoke", "SQ shell")
    assert creature["attacks"][0]["on_hit"] == [{"damage": "1d8+5", "only": ["plant"]}]
    assert [each["name"] for each in creature["stances"]] == ["in smoke", "shell"]
    assert creature["powers"][1]["area"] == {"line": 20}


def test_two_conditions_share_one_roll_and_kin_are_spared():
    text = (
        BELLOW.replace("shaken", "shaken and deafened") + " Bog brutes and gnomes are immune to this effect."
    )
    deafened = {"condition": "deafened", "rounds": "1d4", "ends_with": "shaken"}
    assert played(text)["powers"][0]["effects"] == [will(SHAKEN, deafened, spares=["gnome"])]


def test_an_invisibility_like_the_spell_ends_with_an_attack():
    (power,) = played("Natural Invisibility (Su) A bog brute can fade, as per the spell.")["powers"]
    assert power["effects"] == [{"condition": "invisible", "ends_on": ["attack"]}]
