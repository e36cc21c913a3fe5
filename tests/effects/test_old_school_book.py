"""The known spells, items and stances of old-school games, against OSRIC's own numbers."""

import pytest

from rules_core import read_encounter, run
from tests.effects.helpers import FAIL, gives, harm, hexed, play, power, save, use, values
from tests.fights import HIT, HOLD, AtTable, encounter, soldier, weapon

RULES = {"preset": "stunlock", "stun": False}
TROLL = {"hp": 10, "regeneration": 3, "regeneration_stopped_by": ["fire"]}


def cast(spell, *foes, on=None, ann=(), friends=(), rolls=(), orders=(), rounds=1):
    """Ann casts it in round 1: on all her foes, unless `on` names others."""
    caster = soldier("Ann", powers=[spell], tactics="weapons", **dict(ann))
    targets = [foe["name"] for foe in foes] if on is None else on
    name = spell if isinstance(spell, str) else spell["name"]
    orders = {"Ann": [use(name, *targets)] + [HOLD] * rounds} | dict(orders)
    return play(RULES, [caster, *friends], list(foes), orders, rolls, rounds)


def of_hit_dice(*hit_dice):
    return [soldier(f"Foe {letter}", hd=hd) for letter, hd in zip("ABCDEFG", hit_dice, strict=False)]


@pytest.mark.parametrize(
    ("hit_dice", "counts", "asleep"),
    [
        (["4+1"] * 3, [2], "A"),
        (["4+1"] * 3, [1], ""),
        (["4+5", "5"], [], ""),
        (["1", "1+1", "2", "1+1"], [4, 2], "ABD"),
        (["2+1", "3", "3+1", "4"], [1, 1], "AC"),
        (["1", "1", "1", "1", "1/2"], [4], "ABCE"),
    ],
)
def test_sleep_rolls_for_each_band_of_hit_dice_and_counts_pluses(hit_dice, counts, asleep):
    played = cast("sleep", *of_hit_dice(*hit_dice), rolls={"Ann": {"count": counts}})
    assert "".join(name[-1] for name in values(played, "condition", "target")) == asleep


@pytest.mark.parametrize(
    ("trait", "die", "asleep"), [("elf", 90, 0), ("elf", 91, 1), ("half-elf", 30, 0), ("half-elf", 31, 1)]
)
def test_elves_mostly_resist_sleep(trait, die, asleep):
    played = cast("sleep", soldier("Bob", traits=[trait]), rolls={"Bob": {"resistance": [die]}})
    assert len(played.events("condition")) == asleep


def test_cloudkill_counts_pluses():
    foes = of_hit_dice("4", "4+1", "5+1", "5+2", "6", "6+1")
    played = cast("cloudkill", *foes, rolls={foe["name"]: {"save": [19]} for foe in foes})
    saves = {event["actor"][-1]: event["total"] - event["die"] for event in played.events("save")}
    assert (values(played, "slain", "target"), saves) == (["Foe A"], {"B": -4, "C": -4, "D": 0, "E": 0})


def test_holy_water_does_2d4():
    played = cast("holy water", soldier("Bob", traits=["undead"]), rolls={"Ann": [HIT]})
    assert values(played, "harm", "dice") == ["2d4"]


@pytest.mark.parametrize(("wounds", "traits", "hp"), [(99, [], 397), (2, [], 398), (99, ["elemental"], 301)])
def test_heal_leaves_1d4_unhealed(wounds, traits, hp):
    friend = soldier("Cy", wounds=wounds, traits=traits)
    played = cast(
        "heal", soldier("Bob"), on=["Cy"], friends=[friend], rolls={"Ann": {"effect": [3]}}, rounds=2
    )
    assert played.hp["Cy"] == hp


@pytest.mark.parametrize(
    ("attack", "ann", "ac"),
    [
        ({}, {"ac": 10}, 4),
        ({"rate": 1}, {"ac": 10}, 3),
        ({"thrown": True}, {"ac": 10}, 2),
        ({"name": "javelin"}, {"ac": 8}, 2),
        ({}, {"ac": 1}, 1),
        ({}, {"ac": 8, "dex": 16}, 2),
        ({}, {"ac": 9, "ac_bonuses": "deflection 1"}, 3),
    ],
)
def test_shield_takes_the_place_of_worse_armour(attack, ann, ac):
    played = cast("shield", soldier("Bob", weapon(**attack)), on=[], ann=ann, orders={"Bob": [{}]})
    assert played.attacks("Bob", "ac") == [ac]


def test_shield_stops_magic_missiles():
    bob = soldier("Bob", powers=["magic missile"])
    played = cast("shield", bob, on=[], orders={"Bob": [use("magic missile", "Ann")]})
    assert (played.lost("Ann"), values(played, "spared", "text")) == (0, ["magic_missile"])


def test_magic_missiles_are_shared_among_their_targets():
    played = cast("magic missile", soldier("Bob"), soldier("Cy"), ann={"level": 5})
    assert values(played, "harm", "dice") == ["2d4+2", "1d4+1"]


@pytest.mark.parametrize(("traits", "bonus"), [([], 0), (["good"], 0), (["evil"], 2), (["fiend"], 2)])
def test_protection_from_evil_works_only_against_the_evil(traits, bonus):
    bob = soldier("Bob", weapon(on_hit=[save("death", harm(1))]), traits=traits)
    played = cast("protection from evil", bob, on=["Ann"], orders={"Bob": [{}]}, rolls={"Bob": [19]})
    saved = played.events("save")[0]
    assert (played.attacks("Bob", "ac"), saved["total"] - saved["die"]) == ([4 - bonus], bonus)


@pytest.mark.parametrize(("traits", "casts"), [([], 0), (["evil"], 1)])
def test_automatic_play_keeps_a_ward_that_guards_against_nobody(traits, casts):
    ann = soldier("Ann", powers=["protection from evil"])
    assert len(play(RULES, ann, soldier("Bob", traits=traits), {"Ann": []}).events("power")) == casts


def test_resist_fire_helps_only_saves_against_fire():
    effects = [gives("resisting_fire"), *(save("breath", harm(8, kind)) for kind in ("fire", "cold"))]
    played = hexed(*effects, rules=RULES, rolls={"Bob": {"save": [FAIL, FAIL]}})
    assert (values(played, "save", "total"), values(played, "harm", "damage")) == ([5, 2], [4, 8])


@pytest.mark.parametrize(("wis", "bonus"), [(3, -3), (4, -2), (7, -1), (8, 0), (14, 0), (15, 1), (18, 4)])
def test_wisdom_helps_against_magic_of_the_mind_alone(wis, bonus):
    effects = [save("spells", gives("charmed")), save("spells", harm(1))]
    played = hexed(*effects, rules=RULES, bob={"wis": wis}, rolls={"Bob": {"save": [10, 10]}})
    assert values(played, "save", "total") == [10 + bonus, 10]


def test_prayer_hinders_every_foe():
    played = cast("prayer", soldier("Bob"), on=["Ann"], ann={"level": 5}, orders={"Bob": [{}]})
    assert (values(played, "condition", "name"), played.bonuses("Bob")) == (
        ["prayer", "prayed_against"],
        [-1],
    )


@pytest.mark.parametrize(("caster", "modifier", "until"), [("cleric 5", -2, 9), ("magic-user 5", -3, 10)])
def test_hold_person_is_that_of_the_casters_class(caster, modifier, until):
    bob = soldier("Bob", traits=["person"])
    played = cast("hold person", bob, ann={"class": caster}, rolls={"Bob": {"save": [FAIL]}})
    assert (values(played, "save", "total"), values(played, "condition", "until")) == (
        [FAIL + modifier],
        [until],
    )


def test_a_backstab_multiplies_the_die_and_passes_dexterity_and_shield():
    thief = soldier("Ann", weapon("1d6+3"), level=5, stances=[{"name": "backstab", "on": True}])
    rolls = {"Ann": {"attack": [HIT], "damage": [2]}}
    played = play(RULES, thief, soldier("Bob", dex=16, shield=True), {"Ann": []}, rolls)
    assert (played.lost("Bob"), played.attacks("Ann", "ac")) == (2 * 3 + 3, [4 + 2 + 1])


def test_a_drained_level_takes_its_hit_points_its_to_hit_number_its_saves_and_its_attack():
    bob = {"name": "Bob", "class": "fighter 7", "hp": 49, "ac": 4, "attacks": [weapon()]}
    ann = soldier("Ann", powers=[power({"drain": 1}, save("death", harm(0)))], tactics="weapons")
    orders = {"Ann": [use("hex", "Bob"), HOLD], "Bob": [{}, {}]}
    played = play(RULES, ann, bob, orders, {"Bob": {"save": [10]}}, rounds=2)
    assert (played.hp["Bob"], played.bonuses("Bob"), values(played, "save", "total")) == (42, [-1, -1], [9])


def test_a_drained_monster_loses_a_hit_die_and_a_drained_caster_a_die_of_its_fireball():
    bob = {"hd": "6", "hp": 30, "powers": ["fireball"]}
    orders = {"Bob": [use("fireball", "Ann"), {}]}
    played = hexed({"drain": 1}, rules=RULES, bob=bob, orders=orders, rounds=2)
    assert (played.hp["Bob"], values(played, "harm", "dice"), played.bonuses("Bob")) == (25, ["5d6"], [-2])


@pytest.mark.parametrize(("size", "dice"), [("medium", "1d8+2"), ("large", "1d12+2"), ("huge", "1d12+2")])
def test_a_sword_has_other_dice_against_a_large_foe(size, dice):
    ann = soldier("Ann", weapon("1d8+2", "long sword"))
    played = play(RULES, ann, soldier("Bob", size=size), {"Ann": []}, {"Ann": [HIT]})
    assert played.attacks("Ann", "damage_roll")[0]["dice"] == dice


def test_breath_can_be_as_strong_as_the_hit_points_that_are_left():
    assert hexed(harm("9d8", "fire", as_hit_points=True), ann={"hp": 45, "wounds": 15}).lost("Bob") == 30


def test_a_fallen_troll_is_fought_while_somebody_can_burn_it():
    party = [soldier("Ann", weapon(17)), soldier("Cy", weapon(type="fire"))]
    orders, rolls = {"Ann": [], "Cy": []}, {"Ann": [HIT], "Cy": [2, HIT]}
    played = play(RULES, party, soldier("Troll", **TROLL), orders, rolls, rounds=3)
    assert (values(played, "down", "outcome"), values(played, "end", "round")) == (["falls", "dies"], [2])


def test_automatic_play_says_so_when_nobody_can_keep_a_troll_down():
    played = play(RULES, soldier("Ann", weapon(17)), soldier("Troll", **TROLL), {"Ann": []}, {"Ann": [HIT]})
    assert (played.winner, values(played, "will_rise", "why")) == ("Wardens", [["D3.no_means"]])


def test_at_the_table_a_fallen_troll_rises_unless_the_referee_ends_the_fight():
    table = AtTable(RULES, soldier("Ann", weapon(11)), soldier("Troll", **TROLL))
    table.dice(HIT)
    table.do("round")
    table.do("round")
    assert table.played.events("gets_up") and not table.played.events("contact_broken")
    table = AtTable(RULES, soldier("Ann", weapon(30)), soldier("Troll", **TROLL))
    table.dice(HIT)
    table.do("round")
    assert table.played.events("down") and not table.table.fight.over
    table.do("end_fight")
    assert table.table.fight.winner == "Wardens"


def test_regeneration_can_wait_some_rounds():
    troll = soldier("Troll", **TROLL, wounds=9, regeneration_from=4)
    assert values(play(RULES, soldier("Ann"), troll, rounds=5), "upkeep", "round") == [4, 5]


def test_the_first_revision_keeps_its_numbers():
    ann = {"name": "Ann", "hp": 20, "ac": 4, "saves": "fighter 4", "lingering": {"losses": {"drain": 1}}}
    ann |= {"attacks": [{"name": "light mace +1"}], "powers": ["holy water"]}
    written = encounter(RULES, ann, soldier("Bob", traits=["undead"]))
    rolls = {"Ann": {"attack": [19, 19]}, "Wardens": {"initiative": [6]}, "Reavers": {"initiative": [1]}}
    script = {"orders": {"Ann": [use("holy water", "Bob"), {}], "Bob": [HOLD] * 2}, "rolls": rolls}

    def numbers(**revision):
        result = run(read_encounter(written, **revision), 0, script, 2)
        flask, blow = (next(e for e in result.log if e["type"] == kind) for kind in ("harm", "attack"))
        return result.hp["Ann"], flask["dice"], blow["thac0"], blow["damage_roll"]["dice"]

    assert numbers(revision=1) == (20, "1d6+1", 20, "1d6+1")
    assert numbers() == (15, "2d4", 17, "1d4+2")


@pytest.mark.parametrize("rules", ["stunlock", "blended"])
def test_a_foes_first_attack_on_the_blurred_is_at_4_and_the_rest_at_2(rules):
    bob = soldier("Bob", lingering={"conditions": ["blurred"]})
    assert play(rules, soldier("Ann"), bob, {"Ann": []}, rounds=3).attacks("Ann", "ac") == [0, 2, 2]
