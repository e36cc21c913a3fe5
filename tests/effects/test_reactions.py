"""Rules H8 to H10, and riders for some hits only: from a pasted ability to what it does in a fight."""

import json

import pytest

from rules_core import read_encounter, run
from rules_core.analysis.scenario import Scenario
from rules_core.analysis.simulation import simulate
from rules_core.formats.saves import read_save
from rules_core.formats.statblocks import read_stat_blocks
from rules_core.narration.card import card
from rules_core.narration.lines import line
from rules_core.table.secrets import unmarked
from rules_core.table.table import Table
from tests.effects.helpers import gives, harm, play, power, use, values
from tests.fights import HOLD, encounter, hero, natural, weapon
from tests.table.helpers import do, one, table_of
from tests.table.test_stopping import as_the_app_would

HIT, CRITICAL, FAILS, PASSES = 18, 20, 1, 20
THROES = (
    "Death Throes (Su) Once slain it bursts. All in a 10-foot burst take 2d6 points of acid damage "
    "(DC 14 Reflex half)."
)
QUILLS = (
    "Quills (Ex) A foe who hits it with a natural attack takes 3 points of piercing damage. "
    "One who grapples it takes 5 points of piercing damage."
)
GOLEM = (
    "Immunity to Magic (Ex) No spell that allows spell resistance works. Any attack that deals fire damage "
    "slows it for 2 rounds. Any attack that deals electricity damage heals 1 point of damage for every 3."
)


def brute(listed="", described="", melee="slam +30 (1d6+3)", kind="Large animal", left=(), **fields):
    text = (
        f"Brute CR 3\nN {kind}\nAC 5, touch 5, flat-footed 5\nhp 40 (6d8+13)\nFort +0, Ref +0, Will +0\n"
        f"Speed 30 ft.\nMelee {melee}\nSpecial Attacks {listed or 'none'}\nBase Atk +3; CMB +9; CMD 12\n"
    )
    (draft,) = read_stat_blocks(text + f"SPECIAL ABILITIES\n{described}" * bool(described))
    assert draft.unplayed == list(left)
    return draft.combatant | fields


def ann(*attacks, **fields):
    return hero("Ann", *attacks, **{"init": 50, "hp": 100} | fields)


def attacked(monster, attacker, rolls=(), orders=(), rounds=1, **fields):
    rolls = {"Ann": {"attack": [HIT] * 9}} | dict(rolls)
    return play("pathfinder", attacker, monster, {"Ann": []} | dict(orders), rolls, rounds, **fields)


@pytest.mark.parametrize(("name", "lost"), [("sword", 7), ("longbow", 0)])
def test_death_throes_reach_those_beside_it_before_the_fight_ends(name, lost):
    rolls = {"Ann": {"attack": [HIT], "save": [FAILS]}, "Brute": {"effect": [7]}}
    played = attacked(brute("death throes", THROES), ann(weapon(99, name)), rolls)
    assert (played.lost("Ann"), played.log[-1]["type"]) == (lost, "end")


@pytest.mark.parametrize(("attack", "lost"), [(natural(1, count=2), 6), (weapon(1, "sword"), 0)])
def test_quills_answer_each_bare_hit(attack, lost):
    assert attacked(brute("quills", QUILLS), ann(attack)).lost("Ann") == lost


def test_an_attacker_whom_quills_fell_strikes_no_more():
    played = attacked(brute("quills", QUILLS), [ann(natural(1, count=3), hp=2), hero("Bob")])
    assert played.lost("Brute") == 1


def test_quills_prick_a_wrestler_in_each_round():
    orders = {"Ann": [{"do": "special", "special": "grapple"}]}
    rolls = {"Ann": {"manoeuvre": [HIT, HIT]}}
    assert attacked(brute("quills", QUILLS), ann(), rolls, orders, rounds=2).lost("Ann") == 10


def test_a_condition_can_lend_a_reaction():
    shielded = hero("Bob", stances=[{"name": "thorns", "on": True, "when_struck": [harm(4, "fire")]}])
    assert attacked(shielded, ann(weapon(1, "sword"))).lost("Ann") == 4


def test_a_blood_rage_begins_on_the_turn_after_a_wound_and_only_once():
    rolls = {"Brute": {"attack": [HIT] * 2, "damage": [1, 1]}}
    played = attacked(brute("blood rage"), ann(weapon(1)), rolls, {"Brute": []}, rounds=2)
    assert (values(played, "power", "name"), played.attacks("Brute", "damage")) == (["blood rage"], [5, 5])


@pytest.mark.parametrize(
    ("kind", "conditions", "lost"), [("fire", ["slowed"], 0), ("electricity", ["invigorated"], -6)]
)
def test_a_golem_shrugs_off_a_spell_and_is_slowed_or_mended_by_it(kind, conditions, lost):
    caster = ann(powers=[power(harm(30, kind), spell=True)])
    played = attacked(brute("", GOLEM, wounds=6), caster, orders={"Ann": [use("hex", "Brute")]})
    assert (values(played, "condition", "name"), played.lost("Brute")) == (conditions, lost)


@pytest.mark.parametrize(("tags", "lost"), [([], -6), (["mundane"], 30)])
def test_only_magic_mends_a_golem_and_anything_else_harms_it(tags, lost):
    thrower = ann(powers=[power(harm(30, "electricity"), tags=tags)])
    played = attacked(brute("", GOLEM, wounds=6), thrower, orders={"Ann": [use("hex", "Brute")]})
    assert played.lost("Brute") == lost


@pytest.mark.parametrize(("immune", "ends"), [([], [3, 3]), (["staggered"], [3])])
def test_two_conditions_share_one_duration(immune, ends):
    both = power(gives("staggered", "1d6"), gives("sickened", "1d6", ends_with="staggered"))
    rolls = {"Ann": {"duration": [2, 5]}}
    played = attacked(brute(immune=immune), ann(powers=[both]), rolls, {"Ann": [use("hex", "Brute")]})
    assert values(played, "condition", "until") == ends


@pytest.mark.parametrize(("spell", "bonus"), [("hold monster", 2), ("fear", 0)])
def test_a_bonus_against_enchantment_is_not_one_against_all_of_the_mind(spell, bonus):
    drow, caster = brute(saves_against="enchantment +2"), ann(powers=[spell], level=9)
    played = attacked(drow, caster, {"Brute": {"save": [10]}}, {"Ann": [use(spell, "Brute")]})
    assert values(played, "save", "total")[0] == 10 + bonus


@pytest.mark.parametrize(("name", "hp"), [("longsword", [20, 20]), ("club", [39])])
def test_a_blade_splits_an_ooze_and_does_it_no_harm(name, hp):
    split = "Split (Ex) Slashing weapons deal no damage, but halve it, unless it has 10 hit points or less."
    played = attacked(
        brute("split", split),
        ann(weapon(1, name, properties=[{"club": "bludgeoning"}.get(name, "slashing")])),
    )
    assert [left for who, left in played.hp.items() if who != "Ann"] == hp


def test_a_drained_ooze_splits_into_whole_halves():
    divide = {"name": "divide", "trigger": "wounded", "on": "self", "effects": [{"split": 10}]}
    ooze = one("Ooze", hd="5", hp=40, powers=[divide], lingering={"losses": {"drain": 1}})
    table = table_of([one("Ann")], [ooze])
    do(table, "damage", who=["Ooze"], amount=2)
    assert [(each.hp, each.most_hp) for each in table.fight.fighters[1:]] == [(15, 15)] * 2


def test_a_rend_comes_once_beside_a_rider_that_comes_with_every_hit():
    monster = brute("rend (2 claws, 1d4+10)", melee="3 claws +30 (1 plus trip)")
    rolls = {"Brute": {"attack": [HIT] * 3, "effect": [1], "manoeuvre": [FAILS] * 3}}
    played = play("pathfinder", ann(), monster, {"Brute": []}, rolls)
    assert (played.lost("Ann"), len(played.events("manoeuvre"))) == (14, 3)


@pytest.mark.parametrize(("die", "lost"), [(HIT, 1), (CRITICAL, 12)])
def test_a_rider_for_criticals_and_one_for_its_user(die, lost):
    riders = [harm(10, only_on="critical"), {"heal": 3, "on_user": True, "spares": ["undead"]}]
    rolls = {"Ann": {"attack": [die], "confirm": [HIT]}}
    played = attacked(hero("Bob", hp=50), ann(weapon(1, on_hit=riders), wounds=5), rolls)
    assert (played.lost("Bob"), played.lost("Ann")) == (lost, -3)


def test_a_giant_catches_one_rock_a_round():
    rocks = weapon(5, "rock", thrown=True, count=2)
    rolls = {"Ann": {"attack": [HIT] * 4}, "Brute": {"save": [15]}}
    played = attacked(brute("rock catching"), ann(rocks), rolls, rounds=2)
    # It is flat-footed in the first round.
    assert played.attacks("Ann", "damage") == [5, 5, 0, 5]


def test_the_smothered_hold_their_breath_and_then_choke():
    victim = ann(
        con=1, stances=["suffocating"], lingering={"conditions": [gives("suffocating")]}, dies_at=-10
    )
    played = play(
        "pathfinder", [victim, hero("Cy")], hero("Bob"), rolls={"Ann": {"save": [15, 15]}}, rounds=6
    )
    assert (values(played, "save", "needed"), values(played, "slain", "round")) == ([10, 11], [6])


@pytest.mark.parametrize(("ground", "bitten"), [({"ground": {}}, 4), ({}, 1)])
def test_a_swarm_covers_four_on_a_ground(ground, bitten):
    rats = hero("Rats", natural(1, "swarm", never_misses=True), traits=["swarm"])
    played = play("pathfinder", [hero(name) for name in "ABCDE"], rats, {"Rats": []}, **ground)
    assert len(set(played.attacks("Rats", "target"))) == bitten


def test_a_trample_takes_all_in_its_path_and_ends_among_them():
    party = [hero(name, hp=50) for name in "ABCDE"]
    played = play(
        "pathfinder", party, brute("trample (2d6+9, DC 17)"), {"Brute": []}, ground={"distance": 40}
    )
    assert (len(played.events("harm")), values(played, "moved", "feet")) == (5, [40])


@pytest.mark.parametrize(("feet", "blows", "surges"), [(30, 2, 1), (60, 1, 1), (90, 1, 1)])
def test_a_speed_surge_buys_a_full_attack_or_a_longer_charge(feet, blows, surges):
    order = [{"do": "close"}] if feet == 60 else []
    monster = brute("speed surge", melee="2 claws +9 (1)")
    played = play("pathfinder", ann(), monster, {"Brute": order}, ground={"distance": feet})
    assert (len(played.attacks("Brute", "weapon")), len(played.events("power"))) == (blows, surges)


def test_a_whirlwind_holds_the_smaller_and_hurts_them_each_round():
    gale = brute("whirlwind (DC 40)", melee="slam -5 (1d6+3)")
    rolls = {"Ann": {"save": [FAILS] * 2}, "Brute": {"effect": [1] * 2}}
    played = play("pathfinder", ann(fly=30, init=-50, hp=20), gale, {"Brute": []}, rolls, ground={})
    assert (values(played, "condition", "name"), played.lost("Ann")) == (["whirled"], 8)


def test_a_charge_frightens_though_it_misses():
    roar = "Intimidating Charge (Ex) Its target needs a DC 13 Will save, or is shaken for 2 rounds."
    rolls = {"Ann": {"save": [FAILS]}}
    played = play(
        "pathfinder", ann(), brute("", roar, "slam +0 (1)"), {"Brute": []}, rolls, ground={"distance": 50}
    )
    assert (played.attacks("Brute", "result"), values(played, "condition", "name")) == (["miss"], ["shaken"])


@pytest.mark.parametrize(("fatal", "outcome"), [(False, "helpless"), (True, "slain")])
def test_one_who_loses_all_its_strength_is_helpless_or_dead(fatal, outcome):
    touch = natural(1, on_hit=[{"ability": "str", "points": 8, "fatal": fatal}])
    played = attacked(hero("Bob", scores="Str 8", hp=9), ann(touch), orders={"Bob": []})
    assert (len(played.events(outcome)), played.events("attack", "Bob")) == (1, [])


def test_light_blinds_for_a_round_when_the_referee_says_that_it_is_bright():
    orders = {"Brute": [HOLD | {"stances": ["dazzled by light"]}]}
    played = play("pathfinder", ann(), brute("light blindness"), orders, rounds=3)
    assert values(played, "condition", "name") == values(played, "condition_ends", "name") == ["blinded"]


def test_negative_energy_affinity_turns_a_cure_into_a_wound():
    orders = {"Ann": [use("cure light wounds", "Brute")]}
    cleric = ann(powers=["cure light wounds"])
    played = attacked(brute("negative energy affinity", wounds=9), cleric, orders=orders)
    assert played.lost("Brute") > 0


def test_improved_evasion_halves_a_failure():
    blast = power({"save": "ref", "dc": 30, "fail": [harm(20)], "pass": "half"})
    played = attacked(brute("improved evasion"), ann(powers=[blast]), {"Brute": {"save": [FAILS]}})
    assert played.lost("Brute") == 10


@pytest.mark.parametrize("seed", range(4))
def test_a_fight_that_is_reloaded_at_every_tap_plays_alike(seed):
    split = "Split (Ex) Slashing weapons deal no damage, but halve it, unless it has 10 hit points or less."
    foes = [
        brute("quills, death throes, blood rage", f"{QUILLS}\n{THROES}", hp=8, name="Urchin"),
        brute("split, smother", split, "slam +9 (1d4 plus grab)", name="Jelly"),
        brute("whirlwind (DC 18), speed surge, rock catching", GOLEM, name="Gale"),
    ]
    party = [
        ann(natural("2d6", count=2, extra="1d6", extra_type="electricity")),
        hero("Bob", weapon(3, "longsword", properties=["slashing"]), hp=90),
    ]
    rules = ("pathfinder", "unchained", "phased", "stunlock")[seed]
    read = read_encounter(encounter(rules, party, foes, **({"ground": {"distance": 30}} if seed % 3 else {})))
    table = Table.start(read, seed)
    for side in table.fight.sides:
        table.do({"do": "dice", "side": side.id, "app": True})
    while table.question and table.fight.coming_round <= 3:
        card(table.fight, table.question, "ja")
        table.do(as_the_app_would(table))
        table = read_save(json.loads(json.dumps(table.save(history=False))))
    log = run(read, seed, rounds=3).log
    assert unmarked(table.log) == log
    assert all(line(event, "ja")["text"] for event in log)
    assert simulate(Scenario(read), seed, 3)
