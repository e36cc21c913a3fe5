"""Pathfinder's known spells, items, stances and kinds of creature, against the reference's own numbers."""

import pytest

from rules_core.encounter.known.spells import powers_of
from rules_core.encounter.reader import read_encounter
from rules_core.narration.lines import line
from rules_core.words import LANGUAGES
from tests.effects.helpers import (
    FAIL,
    attacks_by_round,
    gives,
    harm,
    hexed,
    play,
    power,
    save,
    struck,
    use,
    values,
)
from tests.fights import HIT, HOLD, hero, weapon

RULES = "pathfinder"
UNDEAD, GHOST = {"traits": ["undead"]}, {"traits": ["incorporeal"]}
SNEAK = {"stances": [{"name": "sneak attack", "on": True}]}


def cast(spell, *foes, on=None, ann=(), friends=(), rolls=(), orders=(), rounds=1):
    """Ann, of the fifth level, casts it in round 1: on all her foes, unless `on` names others."""
    caster = hero("Ann", powers=[spell], tactics="weapons", **{"level": 5} | dict(ann))
    targets = [foe["name"] for foe in foes] if on is None else on
    orders = {"Ann": [use(spell, *targets)] + [HOLD] * rounds} | dict(orders)
    return play(RULES, [caster, *friends], list(foes), orders, rolls, rounds)


def touches(*effect, save_die=FAIL, hits=1):
    return {"Ann": {"attack": [19] * hits, "effect": list(effect)}, "Bob": {"save": [save_die]}}


def ac_under(*conditions, attack=(), foe=(), **bob):
    """Bob's AC of 18, or 12 to a touch, when Cy attacks him in the second round."""
    lingering = {"conditions": list(conditions)}
    bob = hero("Bob", touch_ac=12, flat_footed_ac=16, lingering=lingering, **bob)
    cy = hero("Cy", weapon(**dict(attack)), **dict(foe))
    return play(RULES, cy, bob, {"Cy": [HOLD, {}]}, rounds=2).attacks("Cy", "ac")[0]


def test_armour_shields_and_bark_do_not_reach_touch_ac_but_force_stops_a_ghost():
    spells, touch = ("mage armor", "shield", "barkskin", "shield of faith"), {"touch": True}
    assert ac_under(*spells) == 18 + 4 + 4 + 2 + 2
    assert ac_under(*spells, attack=touch) == 12 + 2
    assert ac_under(*spells, attack=touch, foe=GHOST) == 12 + 4 + 4 + 2


def test_a_bonus_replaces_one_of_its_type_that_is_worn():
    worn = "armor 6, shield 2, natural 1, deflection 1"
    gains = [
        ac_under(name, ac_bonuses=worn) - 18
        for name in ("mage armor", "shield", "barkskin", "shield of faith")
    ]
    assert gains == [0, 2, 2, 1]
    assert ac_under("shield of faith", "warded", foe={"traits": ["evil"]}) == 20


def test_dodge_bonuses_add_up_and_are_lost_with_dexterity():
    nimble = {
        "stances": [{"name": name, "on": True} for name in ("fighting defensively", "combat expertise")]
    }
    assert ac_under("hasted", "cat's grace", **nimble) == 18 + 1 + 2 + 2 + 1
    assert ac_under("hasted", "cat's grace", foe={"lingering": {"conditions": ["invisible"]}}, **nimble) == 16


@pytest.mark.parametrize(("name", "bonus"), [("blessed", 1), ("aided", 1), ("baned", -1), ("emboldened", 4)])
def test_some_spells_count_only_in_saves_against_fear(name, bonus):
    saves = save("will", gives("shaken"), tags=["fear"]), save("will", harm(1))
    played = hexed(gives(name), *saves, rules=RULES, rolls={"Bob": {"save": [19, 19]}})
    assert values(played, "save", "total") == [19 + bonus, 19]


@pytest.mark.parametrize("spell", ["hold person", "hold monster"])
def test_the_save_that_ends_a_hold_takes_the_victims_turn(spell):
    bob, rolls = hero("Bob", traits=["person"]), {"Bob": {"save": [FAIL, FAIL, 20]}}
    played = cast(spell, bob, rolls=rolls, orders={"Bob": []}, rounds=3)
    assert (values(played, "save", "round"), attacks_by_round(played, "Bob")) == ([1, 1, 2], [0, 0, 1])


@pytest.mark.parametrize(("caster", "dc"), [("cleric 5", 12), ("wizard 5", 13)])
def test_a_spells_level_is_that_of_the_casters_class(caster, dc):
    assert (
        values(cast("hold person", hero("Bob", traits=["person"]), ann={"class": caster}), "save", "needed")[
            0
        ]
        == dc
    )


@pytest.mark.parametrize(("die", "lost"), [(FAIL, 10), (19, 5)])
def test_cure_harms_the_undead(die, lost):
    assert (
        cast("cure light wounds", hero("Bob", **UNDEAD), rolls=touches(5, save_die=die)).lost("Bob") == lost
    )


@pytest.mark.parametrize(
    ("spell", "traits"), [("cure light wounds", []), ("inflict light wounds", ["undead"])]
)
def test_an_ally_is_healed_with_no_roll_to_touch_it(spell, traits):
    friend = hero("Cy", wounds=20, traits=traits)
    played = cast(spell, hero("Bob"), on=["Cy"], friends=[friend], rolls=touches(5))
    assert (played.hp["Cy"], played.events("ray")) == (390, [])


def test_automatic_play_neither_cures_an_undead_ally_nor_inflicts_on_an_undead_foe():
    ann = hero("Ann", powers=["cure light wounds", "inflict light wounds", "enervation"])
    played = play(RULES, [ann, hero("Cy", wounds=300, **UNDEAD)], hero("Bob", **UNDEAD), {"Ann": []})
    assert not played.events("power")


def test_heal_mends_ability_damage_but_not_drain_and_leaves_the_undead_one_hit_point():
    cy = hero("Cy", lingering={"losses": {"str": 4, "con_drain": 2}})
    played = cast("heal", hero("Bob"), on=["Cy"], friends=[cy])
    assert values(played, "restored", "name") == ["str"]
    assert cast("heal", hero("Bob", hp=30, **UNDEAD), rolls=touches()).hp["Bob"] == 1


def test_disintegrate_works_on_the_undead_and_leaves_no_dying():
    played = cast("disintegrate", hero("Bob", hp=30, dies_at=-10, **UNDEAD), rolls=touches(31))
    assert values(played, "down", "outcome")[-1] == "dies"


@pytest.mark.parametrize(
    ("rules", "first", "second", "worst"),
    [
        (RULES, "shaken", "shaken", "frightened"),
        (RULES, "shaken", "frightened", "panicked"),
        ("stunlock", "shaken", "shaken", "shaken"),
    ],
)
def test_fear_from_another_source_adds_up(rules, first, second, worst):
    pair = [hero(name, powers=[power(gives(fear, 3))]) for name, fear in (("Ann", first), ("Cy", second))]
    orders = {name: [use("hex", "Bob")] for name in ("Ann", "Cy")}
    played = play(rules, pair, [hero("Bob"), hero("Di")], orders)
    assert values(played, "condition", "name")[-1] == worst


def test_fear_from_one_source_does_not():
    assert set(values(hexed(gives("shaken"), gives("shaken"), rules=RULES), "condition", "name")) == {
        "shaken"
    }


@pytest.mark.parametrize(
    ("bob", "lost"),
    [
        ({"dr": 5}, 2),
        ({"dr": 9}, 0),
        ({"traits": ["ooze"]}, 1),
        ({"lingering": {"conditions": ["blurred"]}}, 1),
    ],
)
def test_a_sneak_attack_meets_damage_reduction_and_needs_a_weak_spot_in_plain_sight(bob, lost):
    rolls = {"Ann": {"extra": [6], "concealment": [99]}}
    assert struck(rules=RULES, ann=SNEAK, bob=bob, rolls=rolls).lost("Bob") == lost


@pytest.mark.parametrize(
    ("bypass", "least"),
    [("magic", 1), ("silver", 3), ("cold iron", 3), ("adamantine", 4), ("good and silver", 5)],
)
def test_a_plus_overcomes_damage_reduction(bypass, least):
    def lost(plus, rules=RULES):
        attack = {"properties": [f"+{plus}"]}
        return struck(rules=rules, attack=attack, bob={"dr": 5, "dr_bypass": bypass}).lost("Bob")

    assert (lost(least - 1), lost(least), lost(least, "phased")) == (0, 1, 0)


@pytest.mark.parametrize(
    ("stance", "traits", "lost"),
    [("smite evil", ["evil"], 6), ("smite evil", [], 0), ("smite good", ["good"], 6), ("smite", ["good"], 0)],
)
def test_a_smite_is_wasted_on_the_wrong_alignment(stance, traits, lost):
    ann = {"level": 5, "stances": [{"name": stance, "on": True}]}
    assert struck(rules=RULES, ann=ann, bob={"dr": 5, "traits": traits}).lost("Bob") == lost


@pytest.mark.parametrize(
    ("attack", "ann", "lost"),
    [
        ({}, {}, 0),
        ({"type": "fire"}, {}, 0),
        ({"properties": ["+1"]}, {}, 4),
        ({"properties": ["+1", "ghost touch"]}, {}, 9),
        ({}, GHOST, 9),
    ],
)
def test_the_incorporeal_take_half_from_a_magic_weapon_and_nothing_from_a_plain_one(attack, ann, lost):
    assert struck(rules=RULES, attack={"damage": "9", **attack}, ann=ann, bob=GHOST).lost("Bob") == lost


@pytest.mark.parametrize(("spell", "lost"), [("fireball", 5), ("magic missile", 13), ("alchemist's fire", 0)])
def test_the_incorporeal_take_half_from_spells_but_all_from_force(spell, lost):
    assert cast(spell, hero("Bob", **GHOST), rolls=touches(10)).lost("Bob") == lost


@pytest.mark.parametrize(("die", "slowed"), [(50, 0), (51, 1)])
def test_a_spell_that_does_no_damage_misses_the_incorporeal_half_the_time(die, slowed):
    played = cast("slow", hero("Bob", **GHOST), rolls={"Bob": {"save": [FAIL], "resistance": [die]}})
    assert len(played.events("condition")) == slowed


@pytest.mark.parametrize("trait", ["elemental", "ooze", "incorporeal", "swarm", "amorphous"])
def test_some_kinds_take_no_criticals(trait):
    played = struck(rules=RULES, bob={"traits": [trait]}, dice=[20], rolls={"Ann": {"confirm": [19]}})
    assert played.attacks("Ann", "result") == ["hit"]


def test_a_charm_lasts_an_hour_a_level_and_a_blow_breaks_it():
    bob, orders = hero("Bob", traits=["person"]), {"Cy": [{}]}
    rolls = {"Bob": {"save": [FAIL]}, "Cy": [HIT]}
    played = cast("charm person", bob, friends=[hero("Cy")], rolls=rolls, orders=orders)
    assert (values(played, "save", "total"), values(played, "condition", "until")) == (
        [FAIL + 5],
        [1 + 5 * 600],
    )
    assert values(played, "condition_ends", "name") == ["charmed"]


def test_automatic_play_leaves_a_charmed_foe_for_later():
    bob, di = hero("Bob", traits=["person"]), hero("Di")
    rolls, orders = {"Bob": {"save": [FAIL]}}, {"Cy": []}
    played = cast("charm person", bob, di, on=["Bob"], friends=[hero("Cy")], rolls=rolls, orders=orders)
    assert played.attacks("Cy", "target") == ["Di"]


def test_enervation_lasts_an_hour_a_level_and_feeds_the_undead():
    played = cast("enervation", hero("Bob", level=9), rolls=touches(2))
    assert (played.hp["Bob"], values(played, "condition", "until")) == (390, [1 + 5 * 600])
    assert values(cast("enervation", hero("Bob", **UNDEAD), rolls=touches(2)), "condition", "name") == [
        "invigorated"
    ]


def test_levels_that_are_drained_for_a_time_all_come_back():
    timed = {"drain": 2, "rounds": 1}
    played = hexed({"drain": 1}, timed, timed, rules=RULES, bob={"level": 9}, rounds=2)
    [restored] = played.events("restored")
    assert (played.hp["Bob"], restored["count"]) == (395, 4)
    assert all("4" in line(restored, lang)["text"] for lang in LANGUAGES)


def test_damage_and_drain_of_one_ability_add_up_and_the_last_of_constitution_kills():
    lose = [{"ability": "con", "points": 3}, {"ability": "con", "points": 3, "permanent": True}]
    assert hexed(*lose, rules=RULES, bob={"level": 2, "con": 7}).hp["Bob"] == 400 - 3 * 2
    assert hexed(*lose, rules=RULES, bob={"level": 2, "con": 6}).winner == "Wardens"


def test_each_scorching_ray_needs_its_own_hit_and_meets_resistance_by_itself():
    rolls = {"Ann": {"attack": [19, 2, 19], "effect": [14, 12]}}
    played = cast("scorching ray", hero("Bob", resist={"fire": 10}), ann={"level": 11}, rolls=rolls)
    assert (values(played, "harm", "dice"), values(played, "harm", "damage")) == (["4d6"] * 2, [4, 2])


def test_half_of_a_flame_strike_is_not_fire():
    played = cast("flame strike", hero("Bob", immune=["fire"]), ann={"level": 9}, rolls=touches(30))
    assert (values(played, "harm", "dice"), played.lost("Bob")) == (["9d6"], 15)


@pytest.mark.parametrize(
    ("traits", "die", "lost", "blinded"),
    [(["evil"], FAIL, 12, 1), ([], FAIL, 6, 0), ([], 19, 3, 0), (["good"], FAIL, 0, 0)],
)
def test_holy_smite_does_half_to_the_neutral(traits, die, lost, blinded):
    played = cast("holy smite", hero("Bob", traits=traits), rolls=touches(12, save_die=die))
    assert (played.lost("Bob"), len(played.events("condition"))) == (lost, blinded)


def test_the_later_bolts_of_chain_lightning_are_easier_to_dodge():
    played = cast("chain lightning", hero("Bob"), hero("Cy"))
    assert [event["total"] - event["die"] for event in played.events("save")] == [0, 2]


@pytest.mark.parametrize(
    ("level", "ends"),
    [
        (2, {"unconscious": 6, "blinded": 9, "reeling": 10}),
        (4, {"blinded": 6 - 2, "reeling": 5}),
        (5, {"reeling": 2}),
    ],
)
def test_colour_sprays_stages_follow_one_another(level, ends):
    rolls = {"Ann": {"duration": [5, 3] if level == 2 else [3]}, "Bob": {"save": [FAIL]}}
    played = cast("color spray", hero("Bob", level=level), rolls=rolls)
    assert {event["name"]: event["until"] for event in played.events("condition")} == ends


def test_elves_do_not_sleep():
    assert values(cast("sleep", hero("Bob", traits=["elf"]), rounds=2), "spared", "text") == ["asleep"]


def test_a_manoeuvre_takes_what_helps_an_attack_and_what_lowers_ac():
    ann, bob = (
        {"lingering": {"conditions": ["heroic"]}},
        {"lingering": {"conditions": ["entangled", "shield"]}},
    )
    [event] = hexed({"manoeuvre": "trip"}, rules=RULES, ann=ann, bob=bob).events("manoeuvre")
    assert (event["total"] - event["die"], event["needed"]) == (1 + 2, 11 - 2)


@pytest.mark.parametrize(("die", "feet"), [(11, 5), (15, 5), (16, 10), (19, 10)])
def test_a_bull_rush_pushes_further_for_each_five_to_spare(die, feet):
    rush = {"manoeuvre": "bull_rush", "bonus": 0, "fail": [{"move": 5, "by_margin": True}]}
    played = hexed(rush, rules=RULES, bob={"cmd": 11}, rolls={"Ann": {"manoeuvre": [die]}})
    assert values(played, "moved", "feet") == [feet]


def test_with_ferocity_it_fights_on_staggered_and_bleeding_until_it_dies():
    orc = hero("Bob", weapon(count=2), hp=5, con=4, traits=["ferocity"])
    played = play(RULES, hero("Ann", weapon(7)), orc, {"Ann": [], "Bob": []}, {"Ann": [HIT]}, rounds=3)
    assert (attacks_by_round(played, "Bob"), values(played, "down", "outcome")) == ([1, 1], ["dies"])


@pytest.mark.parametrize("rules", ["pathfinder", "unchained"])
def test_a_smites_first_hit_on_a_fiend_adds_its_level_twice(rules):
    ann = hero("Ann", level=5, stances=[{"name": "smite evil", "on": True}])
    played = play(rules, ann, hero("Bob", traits=["fiend"]), {"Ann": []}, {"Ann": [2, HIT, HIT]}, rounds=3)
    assert played.attacks("Ann", "damage") == [None, 11, 6]


@pytest.mark.parametrize(("level", "until"), [(16, [4 + 2 * 2 - 1]), (17, [])])
def test_fatigue_follows_a_rage_for_twice_as_long(level, until):
    orders = {"Ann": [{}, {"stances": ["rage"]}, {}, {"stances": []}]}
    played = play(RULES, hero("Ann", level=level, stances=["rage"]), hero("Bob"), orders, rounds=4)
    assert values(played, "condition", "until") == until


@pytest.mark.parametrize(
    ("spell", "size", "bonus"),
    [("searing light", "medium", 2), ("searing light", "small", 3), ("shocking grasp", "large", 5)],
)
def test_a_ray_adds_dexterity_and_size_to_hit_and_a_touch_adds_strength(spell, size, bonus):
    ann = hero("Ann", powers=[spell], size=size, dex=8, scores={"str": 17}) | {"bab": 3}
    sides = [{"name": "Us", "combatants": [ann]}, {"name": "Them", "combatants": [hero("Bob")]}]
    caster = read_encounter({"rules": RULES, "sides": sides}).sides[0].combatants[0]
    assert powers_of(caster, RULES)[0].to_hit == bonus


def test_a_cleric_who_channels_to_heal_can_spend_the_same_use_on_harming_the_undead():
    channel = {"name": "channel energy", "level": 5, "dc": 13, "uses": 1}
    orders = {"Ann": [use("channel against undead", "Bob"), use("channel energy", "Ann")]}
    ann = hero("Ann", powers=[channel], tactics="weapons")
    played = play(RULES, ann, hero("Bob", hp=90, **UNDEAD), orders, rounds=2)
    assert (values(played, "save", "needed"), values(played, "harm", "dice")) == ([13], ["3d6"])
    assert len(played.events("power")) == 1
