"""P1-P5, T1-T3, and what scripts and the output say of them."""

import json

import pytest

from rules_core.cli import main
from rules_core.encounter.known.spells import known_powers, power_named
from rules_core.errors import InputError
from rules_core.narration.lines import line
from tests.effects.helpers import (
    FAIL,
    PASS,
    PATHFINDER,
    PRESETS,
    SLAY,
    attacks_by_round,
    gives,
    harm,
    hexed,
    kinds,
    one_of,
    play,
    power,
    save,
    use,
    values,
)
from tests.fights import HIT, HOLD, encounter, fight, soldier, weapon

SPELL = {"spell": True}


def foes(*names, **fields):
    return [soldier(name, **fields) for name in names or ("Bob", "Cy", "Di")]


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize("spell", [False, True])
def test_cast_with_the_name_of_a_power_is_use_and_with_another_does_nothing(rules, spell):
    orders = {"Ann": [{"do": "cast", "spell": name, "targets": ["Bob"]} for name in ("HEX", "fireball")]}
    played = hexed(harm(3), rules=rules, hex={"spell": spell}, orders=orders, rounds=2)
    assert (played.lost("Bob"), values(played, "power", "name")) == (3, ["hex"])


def test_an_order_for_a_power_or_a_stance_that_it_lacks_is_an_error():
    for order, text in [(use("fireball"), "no power called"), ({"stances": ["rge"]}, "Rage")]:
        with pytest.raises(InputError, match=text):
            hexed(harm(1), orders={"Ann": [order]})


@pytest.mark.parametrize("rules", PRESETS)
def test_a_power_takes_the_place_of_all_attacks_and_a_minor_one_goes_beside_them(rules):
    ann = {"bab": 6} if rules in PATHFINDER else {"multi_attack": "1"}
    played = hexed(harm(3), rules=rules, ann=ann)
    assert (played.events("attack"), values(played, "power", "phase")[0] in ("high", "turn")) == ([], True)
    played = hexed(harm(3), rules=rules, ann=ann, hex={"minor": True}, rolls={"Ann": [19, 19]})
    assert played.lost("Bob") == 3 + 2


@pytest.mark.parametrize("on", ["self", "allies"])
@pytest.mark.parametrize("do", ["use", "attack", "charge"])
def test_a_foe_named_beside_a_minor_potion_is_attacked_and_not_healed(on, do):
    ann = soldier("Ann", hp=9, wounds=5, powers=[power({"heal": "3"}, on=on, minor=True)])
    played = play("phased", ann, foes(wounds=5), {"Ann": [use("hex", "Cy", do=do)]})
    assert (values(played, "healed", "target"), played.attacks("Ann", "target")) == (["Ann"], ["Cy"])
    assert (played.attacks("Ann", "kind") == ["charge"]) == (do == "charge")


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize(
    ("hex", "rounds", "why"),
    [({"uses": 2}, [1, 2], "order.spent"), ({"recharge": "1d4"}, [1, 4], "order.not_ready")],
)
def test_a_power_that_is_spent_or_not_ready_is_refused_and_its_user_attacks(rules, hex, rounds, why):
    orders, rolls = {"Ann": [use("hex", "Bob")] * 4}, {"Ann": {"recharge": [2]}}
    played = hexed(harm(1), rules=rules, hex=hex, orders=orders, rolls=rolls, rounds=4)
    assert values(played, "power", "round") == rounds
    assert played.attacks("Ann", "round") == values(played, "refused", "round") != []
    assert why in played.why()


@pytest.mark.parametrize("rules", ["stunlock", "pathfinder"])
@pytest.mark.parametrize("hex", [{"uses": 1}, {"recharge": 2}])
def test_a_long_spell_that_is_about_to_go_off_cannot_be_begun_again(rules, hex):
    orders = {"Ann": [use("hex", "Bob")] * 2 + [HOLD]}
    played = hexed(harm(1), rules=rules, hex=SPELL | {"segments": 10} | hex, orders=orders, rounds=3)
    assert (played.spells, played.attacks("Ann", "round")) == ([(2, "cast")], [2])


def test_a_lost_spell_is_spent():
    orders = {"Ann": [use("hex", "Bob")] * 2, "Bob": [{}, HOLD]}
    hex = SPELL | {"uses": 1}
    played = hexed(harm(1), hex=hex, orders=orders, rolls={"Bob": [HIT]}, rounds=2, dice=(1, 6))
    assert (played.spells, "order.spent" in played.why()) == ([(1, "lost")], True)


@pytest.mark.parametrize("spell", [False, True])
@pytest.mark.parametrize(("orders", "refused"), [([], 0), ([use("hex", "Bob")] * 2, 1)])
def test_a_power_that_a_stun_cancels_is_not_spent_and_the_log_names_it(spell, orders, refused):
    ann = soldier("Ann", hp=16, powers=[power(harm(1), uses=1, spell=spell)])
    orders = {"Ann": orders, "Bob": [{}, HOLD]}
    played = play("stunlock", ann, soldier("Bob", weapon(4)), orders, {"Bob": [HIT]}, rounds=2, dice=(1, 6))
    assert (values(played, "power", "round"), len(played.events("refused"))) == ([2], refused)
    assert line(played.events("stunned")[0], "en")["text"] == "Ann is stunned, and cannot use hex."


@pytest.mark.parametrize("rules", ["phased", "pathfinder"])
@pytest.mark.parametrize("orders", [[], [use("hex", "Bob")] * 2])
def test_one_who_is_surprised_keeps_its_power_for_the_next_round(rules, orders):
    wardens = {
        "surprised": True,
        "combatants": [one_of(rules, "Ann", powers=[power(harm(1), uses=1, **SPELL)])],
    }
    played = fight(rules, wardens, one_of(rules, "Bob"), orders={"Ann": orders}, rounds=2)
    assert (values(played, "power", "round"), len(played.events("refused"))) == ([2], len(orders[:1]))


def test_allies_powers_go_off_shortest_first_and_an_earlier_spell_can_spoil_a_later():
    slow, quick = (
        soldier(n, powers=[power(harm(1), segments=s, **SPELL)]) for n, s in [("Ann", 5), ("Cy", 2)]
    )
    played = play("phased", [slow, quick], soldier("Bob"), {"Ann": [], "Cy": []})
    assert values(played, "power", "actor") == ["Cy", "Ann"]
    played = play("phased", slow, quick, {"Ann": [], "Cy": []}, dice=(3, 3))
    assert values(played, "power", "actor") == ["Cy"]


def test_damage_is_rolled_once_for_all_and_healing_and_durations_for_each():
    effects = save("breath", harm("2d6"), passed="half"), {"heal": "1d4"}, gives("marked", "1d4")
    rolls = {
        "Ann": {"effect": [9, 1, 2], "duration": [3, 4]},
        "Bob": {"save": [PASS]},
        "Cy": {"save": [FAIL]},
    }
    ann = soldier("Ann", powers=[power(*effects)])
    played = play("phased", ann, foes(), {"Ann": [use("hex", "Bob", "Cy")]}, rolls)
    assert (values(played, "harm", "damage"), values(played, "healed", "count")) == ([4, 9], [1, 2])
    assert values(played, "condition", "until") == [3, 4]


def test_a_target_that_has_died_meanwhile_is_left_out():
    wardens = [soldier("Al"), soldier("Ann", powers=[power(gives("marked"), **SPELL)])]
    orders = {"Al": [{"targets": ["Bob"]}], "Ann": [use("hex", "Bob", "Cy")]}
    played = play("phased", wardens, foes(hp=1), orders, {"Al": [HIT]})
    assert values(played, "power", "targets") == [["Cy"]]


def test_a_flask_is_kept_if_nobody_is_left_to_throw_it_at():
    wardens = [soldier("Al"), soldier("Ann", powers=[power(harm(1), uses=1)])]
    reavers = [soldier("Bob", hp=1), soldier("Cy", arrives=2)]
    played = play("phased", wardens, reavers, {"Al": [], "Ann": []}, {"Al": [HIT]}, rounds=2)
    assert values(played, "power", "targets") == [["Cy"]]


def test_hit_dice_take_the_weakest_first_each_whole():
    reavers = [soldier(name, hd=hd) for name, hd in [("Bob", "3"), ("Cy", "1"), ("Di", "2"), ("Ed", "2")]]

    def caught(budget, **hex):
        ann = soldier("Ann", powers=[power(gives("marked"), hit_dice="2d6", targets=9, **hex)])
        played = play("phased", ann, reavers, {"Ann": []}, {"Ann": {"count": [budget]}})
        return values(played, "condition", "target")

    assert (caught(4), caught(12)) == (["Cy", "Di"], ["Cy", "Di", "Ed", "Bob"])
    assert caught(12, max_hit_dice=2) == ["Cy", "Di", "Ed"]


@pytest.mark.parametrize(("rules", "touch_ac", "least"), [("phased", 9, 5), ("pathfinder", 11, 9)])
def test_to_hit_needs_a_hit_on_touch_ac_from_the_attack_list(rules, touch_ac, least):
    def lost(die):
        bob = {"touch_ac": touch_ac}
        return hexed(harm(3), rules=rules, hex={"to_hit": 2}, bob=bob, rolls={"Ann": [die]}).lost("Bob")

    assert (lost(least - 1), lost(least), lost(20)) == (0, 3, 3)


@pytest.mark.parametrize("rules", PRESETS)
def test_an_aura_works_on_every_foe_for_no_action_and_one_save_settles_it(rules):
    auras = [power(save("spells", gives("shaken", 1)), aura=True), power(harm(1), name="heat", aura=True)]
    reavers = [one_of(rules, "Bob"), one_of(rules, "Cy"), one_of(rules, "Di", arrives=2)]
    played = play(rules, one_of(rules, "Ann", powers=auras), reavers, {"Ann": []}, rounds=3)
    assert values(played, "save", "actor") == ["Bob", "Cy", "Di"]
    assert (played.lost("Cy"), attacks_by_round(played, "Ann")) == (3, [1, 1, 1])
    assert kinds(played, "power", "attack")[:3] == ["power", "power", "attack"]


@pytest.mark.parametrize("game", ["old_school", "pathfinder"])
def test_each_game_has_thirty_spells_of_its_own_up_to_the_sixth_level(game):
    own = [each for key in known_powers(game) if (each := power_named(key, game)).game == game]
    assert sum(each.spell_level in range(7) for each in own) >= 30
    assert all(
        power_named(n, game) for n in ("channel energy", "flaming oil", "holy water", "potion of healing")
    )


@pytest.mark.parametrize(("rules", "needs"), [("pathfinder", 10 + 3 + 4), ("phased", 15)])
def test_a_known_spell_goes_by_its_casters_level_and_an_area_asks_for_reflex(rules, needs):
    ann = one_of(rules, "Ann", level=7, casting_bonus=4, powers=["fireball"])
    bob = one_of(rules, "Bob", saves={"fort": 0, "ref": 5, "will": 0})
    played = play(rules, ann, bob, {"Ann": []}, rounds=2)
    (saved,) = played.events("save")
    assert (saved["needed"], saved["total"] - saved["die"], values(played, "harm", "dice")) == (
        needs,
        5,
        ["7d6"],
    )


def turned(level, reavers, die, count=(12, 12, 12), orders=(), **fields):
    ann = soldier("Ann", level=level, powers=["turn undead"])
    rolls = {"Ann": {"turning": [die], "count": list(count), "duration": [5]}, "Bob": [HIT]}
    orders = {"Ann": [use("turn undead")]} | dict(orders)
    played = play("phased", ann, [*reavers, soldier("Bob")], orders, rolls, **fields)
    return played, values(played, "condition", "target"), values(played, "slain", "target")


def undead(name, **fields):
    return soldier(name, traits=["undead"], **fields)


def test_one_d20_turns_each_type_that_it_reaches():
    reavers = [undead("Skeleton"), undead("Thing", undead_type=2), undead("Husk", hd="3"), undead("Vampire")]
    assert [turned(1, reavers, die)[1] for die in (9, 10, 13)] == [[], ["Skeleton"], ["Skeleton", "Thing"]]
    played, away, _ = turned(1, reavers, 20)
    assert (away, values(played, "condition", "until")[0]) == (["Skeleton", "Thing", "Husk"], 5)
    assert "P5.hit_dice" in played.why()


def test_turning_affects_so_many_the_weakest_first_and_slays_on_a_d():
    reavers = [undead(f"Bones {n}", undead_type=1, hd=str(9 - n)) for n in range(8)]
    assert turned(4, reavers, 1, [2])[1:] == (["Bones 7", "Bones 6"], [])
    assert turned(6, reavers, 1, [2])[1:] == ([], ["Bones 7", "Bones 6"])
    assert len(turned(9, reavers, 1, [1])[2]) == 1 + 6
    fiends = [soldier(f"Imp {n}", traits=["fiend"]) for n in range(3)]
    assert len(turned(14, fiends, 20, [2])[1]) == 2


def test_turning_cannot_be_spoiled():
    played, away, _ = turned(1, [undead("Skeleton")], 15, orders={"Bob": []}, dice=(1, 6))
    assert (played.lost("Ann"), away) == (1, ["Skeleton"])


@pytest.mark.parametrize("rules", PRESETS)
def test_automatic_play_uses_the_first_power_that_is_ready_and_worth_using(rules):
    powers = [
        power(harm(1, "fire"), name="useless"),
        power({"heal": "1"}, name="needless", on="allies"),
        power(gives("marked"), name="mark"),
        power(harm(1), name="dart", uses=1),
    ]

    def used(**fields):
        ann, bob = one_of(rules, "Ann", powers=powers, **fields), one_of(rules, "Bob", immune=["fire"])
        played = play(rules, ann, bob, {"Ann": []}, rounds=3)
        return values(played, "power", "name"), played.attacks("Ann", "round")

    assert (used(), used(tactics="weapons")) == ((["mark", "dart"], [3]), ([], [1, 2, 3]))


@pytest.mark.parametrize(
    ("wounds", "healed"),
    [((9, 4), []), ((10, 4), ["Al"]), ((10, 5), ["Cy"]), ((21, 5), ["Al"]), ((40, 0), [])],
)
def test_healing_goes_to_the_ally_with_the_fewest_of_those_at_half_or_less(wounds, healed):
    ann = soldier("Ann", powers=[power({"heal": "1"}, on="allies")])
    allies = [
        soldier(n, hp=hp, wounds=w, dies_at=-10)
        for n, hp, w in zip(("Al", "Cy"), (20, 10), wounds, strict=True)
    ]
    assert values(play("phased", [ann, *allies], soldier("Bob"), {"Ann": []}), "healed", "target") == healed


def test_it_decides_as_the_round_opens():
    ann = soldier("Ann", hp=10, powers=[power({"heal": "1"}, on="self")])
    orders = {"Ann": [], "Bob": [{}, HOLD]}
    played = play("phased", ann, soldier("Bob", weapon(6)), orders, {"Bob": [HIT]}, rounds=2, dice=(1, 6))
    assert (played.attacks("Ann", "round"), values(played, "power", "round")) == ([1], [2])


def test_automatic_play_takes_targets_in_listed_order_or_one_foe_as_an_attack_would():
    def targets(hex, count=()):
        wardens = [soldier("Al"), soldier("Ann", powers=[power(gives("marked"), **hex)])]
        played = play(
            "phased", wardens, foes(), {"Al": [], "Ann": []}, {"Ann": {"count": list(count)}}, rounds=2
        )
        return values(played, "power", "targets")

    assert targets({"targets": "1d3"}, [2, 3]) == [["Bob", "Cy"], ["Di"]]
    assert targets({}) == [["Cy"], ["Di"]]
    assert targets({"on": "allies", "targets": 9}) == [["Al", "Ann"]]


@pytest.mark.parametrize(
    ("morale", "traits", "flees"),
    [
        (True, [], True),
        (False, [], False),
        *((True, [t], False) for t in ("undead", "construct", "mindless")),
    ],
)
def test_automatic_play_rolls_morale_if_asked_to_but_never_for_the_mindless(morale, traits, flees):
    reavers = foes(hp=1, morale=2, traits=traits)
    played = play("phased", soldier("Ann"), reavers, {"Ann": []}, {"Ann": [HIT]}, morale=morale)
    assert (values(played, "morale", "outcome"), played.winner) == (
        (["flee"], "Wardens") if flees else ([], None)
    )


def test_the_output_names_the_dead_and_each_ones_conditions_but_not_its_stances(tmp_path, capsys):
    ann = soldier(
        "Ann", powers=[power(gives("held"), harm(1), targets=2)], stances=[{"name": "rage", "on": True}]
    )
    reavers = [soldier("Bob", hp=1), soldier("Cy")]
    (path := tmp_path / "fight.json").write_text(json.dumps(encounter("phased", ann, reavers)))
    main(["run", str(path), "--seed", "1", "--rounds", "1", "--json"])
    told = {each["name"]: each for each in json.loads(capsys.readouterr().out)["combatants"]}
    assert [each["dead"] for each in told.values()] == [False, True, False]
    assert (told["Ann"]["conditions"], told["Cy"]["conditions"]) == ([], ["paralysed"])


@pytest.mark.parametrize(
    ("effect", "rolls"),
    [(save("death", SLAY), {"Bob": {"save": [21]}}), (harm("2d6"), {"Ann": {"effect": [1]}})],
)
def test_a_scripted_roll_that_the_dice_cannot_show_is_an_error(effect, rolls):
    with pytest.raises(InputError):
        hexed(effect, rolls=rolls)


def said(played, kind, lang="en"):
    return [line(event, lang) for event in played.events(kind)]


def test_a_spell_is_named_once_and_the_working_shows_what_became_of_its_damage():
    effect, bob = save("breath", harm("2d6", "fire"), passed="half"), {"resist": {"fire": 1}}
    played = hexed(effect, hex=SPELL, bob=bob, rolls={"Ann": {"effect": [9]}, "Bob": {"save": [PASS]}})
    assert said(played, "power")[0]["text"] == "The spell falls on Bob."
    assert said(played, "harm")[0]["working"] == "2d6: 9, halved. Its defences make that 3. Bob is at 397 hp."


@pytest.mark.parametrize(
    ("rules", "bob", "ruling"),
    [
        ("phased", {"resist": {"cold": 1}}, False),
        ("phased", {"vulnerable": ["cold"]}, True),
        ("pathfinder", {"vulnerable": ["cold"]}, False),
        ("stunlock", {}, True),
    ],
)
def test_only_what_we_decided_is_labelled_a_ruling(rules, bob, ruling):
    (shown,) = said(hexed(harm(4, "cold"), rules=rules, bob=bob), "harm")
    assert any(reason["ruling"] for reason in shown["why"]) == ruling


def test_a_guess_at_an_area_is_labelled_where_it_is_made():
    played = play("phased", soldier("Ann", powers=["fireball"]), foes(), {"Ann": []})
    assert [event["type"] for event in played.log if {"P4.area", "P4.ruling"} & set(event["why"])] == [
        "power"
    ]


@pytest.mark.parametrize(("again", "saves"), [("always", 3), ("until_saved", 2), ("never", 1)])
@pytest.mark.parametrize("is_an_aura", [True, False])
def test_a_power_may_stop_working_on_one_who_has_faced_it(again, saves, is_an_aura):
    cry = power(save("will", harm(1), dc=15), affects_again=again, aura=is_an_aura)
    ann, bob = one_of("pathfinder", "Ann", powers=[cry]), one_of("pathfinder", "Bob", hp=50)
    played = play("pathfinder", ann, bob, {"Ann": []}, {"Bob": {"save": [1, 20, 1]}}, rounds=3)
    assert len(played.events("save")) == saves


@pytest.mark.parametrize(("is_a_spell", "outcome"), [(True, "passes"), (False, "fails")])
def test_a_bonus_against_spells_counts_only_against_them(is_a_spell, outcome):
    bob = {"saves": "Fort +0, Ref +0, Will +0", "saves_against": {"spell": 2}}
    rolls = {"Bob": {"save": [13]}}
    effect = save("will", harm(1), dc=15)
    played = hexed(effect, rules="pathfinder", hex={"spell": is_a_spell}, bob=bob, rolls=rolls)
    assert values(played, "save", "outcome") == [outcome]
