"""C1-C4: how long conditions last, and what they keep a combatant from doing."""

import pytest

from tests.effects.helpers import (
    FAIL,
    OLD_SCHOOL,
    PASS,
    PATHFINDER,
    PRESETS,
    attacks_by_round,
    gives,
    harm,
    hexed,
    one_of,
    play,
    power,
    save,
    struck,
    use,
    values,
)
from tests.fights import HIT, HOLD, MISS, hero, soldier, weapon

OLD, NEW = "phased", "pathfinder"
BOTH = (OLD, NEW)
SLOW_CAST = {"do": "cast", "segments": 20}


@pytest.mark.parametrize(("first", "second", "ends"), [(3, 1, [3]), (1, 3, [3]), (None, 1, [])])
def test_the_same_condition_twice_is_one_with_the_later_end(first, second, ends):
    played = hexed(gives("shaken", first), gives("shaken", second), rounds=4)
    assert values(played, "condition_ends", "round") == ends
    assert values(played, "condition", "until")[1:] == (ends or [None])


def test_of_two_ends_in_one_round_the_later_place_counts():
    ann, cy = (hero(name, powers=[power(gives("dazed", rounds))]) for name, rounds in (("Ann", 1), ("Cy", 2)))
    orders = {"Ann": [HOLD, use("hex", "Bob"), HOLD], "Cy": [use("hex", "Bob"), HOLD, HOLD]}
    played = play(NEW, [ann, cy], hero("Bob"), orders, rounds=3)
    assert values(played, "condition", "anchor") == ["Cy", "Cy"]


@pytest.mark.parametrize("rules", OLD_SCHOOL)
@pytest.mark.parametrize(("dice", "attacks"), [((6, 1), [0, 0, 1, 1]), ((1, 6), [1, 0, 0, 1])])
def test_under_side_initiative_a_round_counts_unless_the_targets_slot_has_begun(rules, dice, attacks):
    played = hexed(gives("dazed", 2), rules=rules, orders={"Bob": []}, rounds=4, dice=dice)
    assert attacks_by_round(played, "Bob") == attacks


@pytest.mark.parametrize("rules", PATHFINDER)
@pytest.mark.parametrize("source_falls", [False, True])
def test_under_individual_initiative_it_ends_at_its_sources_place(rules, source_falls):
    ann = hero("Ann", powers=[power(gives("dazed", 2), uses=1)], hp=1)
    orders = {"Ann": [use("hex", "Bob")], "Bob": [], "Di": [{"targets": ["Ann"]}] + [HOLD] * 2}
    rolls = {"Di": [HIT if source_falls else MISS]}
    played = play(rules, [ann, hero("Cy")], [hero("Bob"), hero("Di")], orders, rolls, rounds=3)
    assert attacks_by_round(played, "Bob") == [0, 0, 1]


@pytest.mark.parametrize("rules", PRESETS)
def test_one_who_is_freed_carries_out_its_order_if_its_place_is_to_come(rules):
    ann = one_of(rules, "Ann", powers=[power(gives("held")), power({"remove": "held"}, name="free")])
    orders = {"Ann": [use("hex", "Bob"), HOLD, use("free", "Bob")], "Bob": [{"targets": ["Cy"]}] * 3}
    played = play(rules, [ann, one_of(rules, "Cy")], one_of(rules, "Bob"), orders, rounds=3)
    assert (played.attacks("Bob", "round"), played.attacks("Bob", "target")) == ([3], ["Cy"])
    assert values(played, "refused", "round") == [2]


@pytest.mark.parametrize("rules", BOTH)
def test_a_caster_who_is_woken_casts_what_automatic_play_would(rules):
    bob = {"powers": [power(harm(2), name="dart", spell=True)]}
    orders = {"Ann": [use("hex", "Bob"), {}], "Bob": [HOLD]}
    played = hexed(gives("asleep"), rules=rules, bob=bob, orders=orders, rolls={"Ann": [HIT]}, rounds=2)
    assert (values(played, "condition_ends", "round"), played.spells) == ([2], [(2, "cast")])


def test_a_multi_attacker_who_is_freed_after_its_sides_turn_still_has_its_last_slot():
    ann = soldier("Ann", powers=[power(gives("held")), power({"remove": "held"}, name="free")])
    orders = {"Ann": [use("hex", "Bob"), use("free", "Bob")], "Bob": [HOLD]}
    played = play(OLD, ann, soldier("Bob", multi_attack="1"), orders, rounds=2, dice=(1, 6))
    assert played.attacks("Bob", "phase") == ["last"]


@pytest.mark.parametrize("bob", [{}, {"multi_attack": "1"}])
def test_one_who_is_woken_in_its_own_simultaneous_beat_does_not_strike_in_it(bob):
    orders = {"Ann": [use("hex", "Bob"), {}], "Bob": [HOLD]}
    played = hexed(gives("asleep"), bob=bob, orders=orders, rounds=2, dice=([6, 3], [1, 3]))
    assert played.attacks("Bob", "phase") == ["last"] * len(bob)
    assert values(played, "condition_ends", "round") == [2]


def test_one_who_is_woken_after_its_place_waits_for_the_next_round():
    orders = {"Ann": [use("hex", "Bob"), {}, HOLD], "Bob": []}
    played = hexed(gives("asleep"), orders=orders, rounds=3, dice=([6, 1], [1, 6]))
    assert attacks_by_round(played, "Bob") == [0, 0, 1]


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("name", ["paralysed", "dazed", "pinned", "charmed"])
def test_one_that_cannot_cast_loses_a_spell_in_hand_and_still_stands(rules, name):
    orders = {"Ann": [HOLD, use("hex", "Bob"), HOLD], "Bob": [SLOW_CAST]}
    played = hexed(gives(name), rules=rules, orders=orders, rounds=3)
    assert (played.spells, played.winner, played.log[-1]["round"]) == ([(2, "lost")], None, 3)
    assert played.events("spell")[0]["why"] == ["C4.spell"]


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("name", ["petrified", "turned", "frightened", "panicked"])
def test_one_that_is_out_does_not_stand_and_cannot_be_attacked_until_it_is_back(rules, name):
    assert hexed(gives(name), rules=rules).winner == "Wardens"
    ann = one_of(rules, "Ann", powers=[power(gives(name, 2)), power(harm(5), name="dart")])
    orders = {
        "Ann": [use("hex", "Bob"), use("dart", "Bob"), HOLD],
        "Cy": [{"targets": ["Bob"]}] * 3,
        "Bob": [],
    }
    wardens, reavers = [ann, one_of(rules, "Cy")], [one_of(rules, "Bob"), one_of(rules, "Di")]
    played = play(rules, wardens, reavers, orders, rounds=3)
    assert (played.attacks("Cy", "target"), played.lost("Bob")) == (["Di", "Di", "Bob"], 0)
    assert attacks_by_round(played, "Bob") == [0, 0, 1]


@pytest.mark.parametrize("rules", PRESETS)
def test_automatic_play_leaves_the_helpless_while_it_can_reach_another(rules):
    ann = one_of(rules, "Ann", weapon(on_hit=[gives("paralysed")]))
    foes = [one_of(rules, "Bob"), one_of(rules, "Cy")]
    played = play(rules, ann, foes, {"Ann": []}, {"Ann": [HIT, HIT]}, rounds=3)
    assert played.attacks("Ann", "target") == ["Bob", "Cy", "Cy"]


@pytest.mark.parametrize("name", ["paralysed", "asleep", "unconscious"])
def test_in_old_school_games_melee_hits_the_helpless_for_its_maximum(name):
    def blows(**attack):
        played = struck(
            gives(name), attack={"damage": "1d8+1", "count": 2, **attack}, rolls={"Ann": {"damage": [1]}}
        )
        return played.attacks("Ann", "damage")

    assert (blows(), blows(rate=1)) == ([2, 9], [2, None])


def test_the_single_roll_scores_every_hit_on_the_helpless_and_is_not_altered_by_its_own_riders():
    attack, rolls = {"damage": "1d8"}, {"Ann": {"damage": [1, 2]}}
    ann = {"multi_attack": "1"}
    played = struck(gives("held"), rules="blended", attack=attack, ann=ann, dice=[18], rolls=rolls, rounds=2)
    assert played.attacks("Ann", "damage") == [1, 2, 8, 8]
    assert set(played.attacks("Ann", "result")) == {"hit"}


@pytest.mark.parametrize(("rules", "hits"), [(NEW, [0, 1]), ("unchained", [0, 2])])
@pytest.mark.parametrize(("ann", "bob"), [(["blinded"], []), ([], ["invisible"])])
def test_a_miss_chance_is_rolled_for_each_die_that_would_hit(rules, hits, ann, bob):
    def landed(d100):
        own, theirs = ({"stances": [{"name": name, "on": True} for name in names]} for names in (ann, bob))
        rolls = {"Ann": {"concealment": [d100]}}
        played = struck(rules=rules, ann=own | {"bab": 6}, bob=theirs, dice=[18], rolls=rolls)
        return played.lost("Bob")

    assert [landed(50), landed(51)] == hits


def test_the_invisible_strike_at_flat_footed_ac_and_attacking_can_end_a_condition():
    ann = {"flat_footed_ac": 14}
    orders = {"Ann": [HOLD, use("hex", "Bob")], "Bob": [HOLD, {}]}
    unseen = gives("invisible", ends_on="attack")
    played = hexed(unseen, rules=NEW, ann=ann, bob={"bab": 6}, orders=orders, rounds=2)
    assert played.attacks("Bob", "needed") == [14, 18]


@pytest.mark.parametrize("rules", PATHFINDER)
def test_what_attacking_ends_serves_for_the_first_blow(rules):
    keen = gives("keen", extra="5", ends_on="attack")
    played = hexed(keen, rules=rules, bob={"bab": 6}, orders={"Bob": []}, rolls={"Bob": [18, 18]})
    assert played.attacks("Bob", "damage") == [6, 1]


@pytest.mark.parametrize(
    ("rules", "name", "attacks"),
    [
        *((rules, "prone", [0, 2, 2]) for rules in ("stunlock", OLD)),
        *((rules, "slowed", [2, 0, 2]) for rules in ("stunlock", OLD)),
        *((rules, "hasted", [4, 4, 4]) for rules in ("stunlock", OLD)),
        (NEW, "prone", [1, 2, 2]),
        (NEW, "staggered", [1, 1, 1]),
        (NEW, "slowed", [1, 1, 1]),
        (NEW, "hasted", [3, 3, 3]),
    ],
)
def test_conditions_that_change_how_often_a_multi_attacker_strikes(rules, name, attacks):
    bob = {"bab": 6} if rules == NEW else {"multi_attack": "1"}
    orders = {"Ann": [HOLD, use("hex", "Bob")] + [HOLD] * 3, "Bob": []}
    # In phases its first slot comes before Ann's turn, so it is struck at the end of round 1 instead.
    if rules == OLD:
        orders = {"Ann": [use("hex", "Bob")] + [HOLD] * 3, "Bob": [HOLD]}
    played = hexed(
        gives(name), rules=rules, bob=bob, orders=orders, rounds=4, dice=(1, 6) if rules == OLD else (6, 1)
    )
    assert attacks_by_round(played, "Bob")[1:] == attacks


@pytest.mark.parametrize(
    ("game", "name", "phases"),
    [
        ("old_school", "hasted", ["first", "last", "last"]),
        ("old_school", "dazed", ["first"]),
        ("old_school", "prone", ["first", "last"]),
        ("pathfinder", "staggered", ["first"]),
    ],
)
def test_a_condition_counts_between_a_multi_attackers_slots(game, name, phases):
    rules = {"preset": OLD, "game": game}
    played = hexed(gives(name), rules=rules, bob={"multi_attack": "1"}, orders={"Bob": []})
    assert played.attacks("Bob", "phase") == phases


@pytest.mark.parametrize("name", ["staggered", "prone"])
def test_one_attack_is_no_single_roll(name):
    played = hexed(gives(name), rules="unchained", bob={"bab": 11}, orders={"Bob": []}, rolls={"Bob": [19]})
    assert (played.lost("Ann"), played.attacks("Bob", "hits")) == (1, [None])


@pytest.mark.parametrize(("rules", "name"), [(NEW, "staggered"), (NEW, "prone"), (OLD, "slowed")])
def test_a_minor_power_is_not_one_of_the_attacks_that_are_lost(rules, name):
    bob = {"powers": [power(harm(2), name="spit", minor=True)]}
    played = hexed(gives(name), rules=rules, bob=bob, orders={"Bob": []}, rounds=2)
    assert values(played, "power", "round", "Bob") == [1, 2]


def test_a_spell_is_no_attack_for_one_who_is_slowed():
    played = hexed(gives("slowed"), rules="stunlock", orders={"Bob": [{"do": "cast"}, {}]}, rounds=3)
    assert (played.spells, attacks_by_round(played, "Bob")) == ([(1, "cast")], [0, 1, 0])


@pytest.mark.parametrize("rules", OLD_SCHOOL)
def test_one_who_must_spend_its_turn_rising_begins_no_spell(rules):
    played = hexed(gives("prone"), rules=rules, orders={"Bob": [HOLD, {"do": "cast"}]}, rounds=2, dice=(1, 6))
    assert (played.spells, values(played, "condition_ends", "round")) == ([], [2])


@pytest.mark.parametrize("rules", BOTH)
@pytest.mark.parametrize("name", ["charmed", "confused"])
def test_the_charmed_act_only_on_an_order(rules, name):
    orders = {"Bob": [None, None, {}, SLOW_CAST]}
    played = hexed(gives(name), rules=rules, orders=orders, rounds=6)
    assert (played.attacks("Bob", "round"), [outcome for _, outcome in played.spells]) == ([3], ["cast"])


@pytest.mark.parametrize("rules", BOTH)
def test_a_grapple_hinders_spells_until_it_is_broken_or_its_source_falls(rules):
    escape = {"do": "special", "special": "break_grapple"}
    orders = {"Bob": [HOLD, {"do": "cast"}, escape, escape, {"do": "cast"}]}
    rolls = {"Bob": {"manoeuvre": [9, 10], "casting": [2]}}
    played = hexed(gives("grappled"), rules=rules, orders=orders, rolls=rolls, rounds=5)
    tried = [(2, "lost")] if rules == "pathfinder" else []
    assert (values(played, "condition_ends", "round"), played.spells) == ([4], [*tried, (5, "cast")])
    ann = one_of(rules, "Ann", hp=1, powers=[power(gives("grappled"))])
    orders = {"Ann": [use("hex", "Bob")], "Bob": [{"targets": ["Ann"]}]}
    played = play(rules, [ann, one_of(rules, "Cy")], one_of(rules, "Bob"), orders, {"Bob": [18]})
    assert values(played, "condition_ends", "name") == ["grappled"]


@pytest.mark.parametrize("rules", ["stunlock", "blended", NEW])
@pytest.mark.parametrize("dice", [(6, 1), (1, 6)])
def test_each_round_works_at_most_so_many_times_and_never_stuns(rules, dice):
    burning = gives("acid", 2, each_round=[harm(4)])
    played = hexed(burning, rules=rules, bob={"hp": 10}, rounds=4, dice=dice)
    assert [(e["round"], e["phase"]) for e in played.events("harm")] == [(1, "end"), (2, "end")]
    assert not played.events("stun")


def test_so_many_passed_saves_in_a_row_end_a_condition():
    venom = gives("venom", each_round=[save("death", harm(1))], ends_on_saves=2)
    played = hexed(venom, rolls={"Bob": {"save": [PASS, FAIL, PASS, PASS]}}, rounds=6)
    assert (values(played, "condition_ends", "round"), len(played.events("save"))) == ([4], 4)


@pytest.mark.parametrize("again", [[], [gives("aid", 1, temporary_hp=2)]])
def test_temporary_hit_points_go_first_and_end_with_their_condition(again):
    orders = {"Ann": [use("hex", "Bob"), {}]}
    aid = gives("aid", 1, temporary_hp=9)
    played = hexed(aid, *again, harm(4), orders=orders, rolls={"Ann": [HIT]}, rounds=2)
    assert [event["hp"] for event in played.log if "hp" in event] == [400, 399]
