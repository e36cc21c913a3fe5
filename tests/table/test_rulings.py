"""Hit points, conditions, morale, and what the players may see."""

import json

from rules_core.fight.round.morale import morale_due
from rules_core.narration.players import players_view
from rules_core.narration.view import fight_view
from tests.table.helpers import do, events, fighter, hit, miss, one, reloaded, table_of, up


def duel(rules="stunlock", **fields):
    return table_of([one("Ada")], [one("Cur"), one("Dog")], rules, dice=(6, 1), **fields)


def names_of_conditions(table, name):
    return [condition.influence.name for condition in fighter(table, name).conditions]


def test_temporary_hit_points_go_first_and_healing_stops_at_the_maximum():
    table = table_of([one("Ada", hp=6), one("Bek", hp=10, wounds=3)], [one("Cur")])
    do(table, "temporary", who="Ada", amount=7)
    do(table, "damage", who="Ada", amount=4)
    do(table, "heal", who="Bek", amount=8)
    assert (fighter(table, "Ada").hp, fighter(table, "Ada").temporary_hp, fighter(table, "Bek").hp) == (
        6,
        3,
        10,
    )


def test_area_damage_is_halved_for_those_who_saved_and_is_one_step():
    table = duel()
    do(table, "damage", who=["Cur", "Dog"], saved=["Dog"], amount=15)
    assert [fighter(table, name).hp for name in ("Cur", "Dog")] == [15, 23]
    do(table, "undo")
    assert [fighter(table, name).hp for name in ("Cur", "Dog")] == [30, 30]


def test_one_undo_reverses_a_hit_with_all_that_followed_from_it():
    table = duel({"preset": "stunlock"})
    do(table, "answer", verdict="hit")
    before = (table.state, list(table.log))
    do(table, "answer", total=12)
    assert (len(events(table, "stunned")), up(table)) == (1, "Dog")
    do(table, "undo")
    assert (table.state, table.log) == before


def test_a_plain_correction_moves_hit_points_and_leaves_the_stun():
    table = table_of([one("Ada"), one("Bek")], [one("Cur"), one("Dog")], {"preset": "stunlock"}, dice=(6, 1))
    hit(table, 12)
    line = table.log.index(events(table, "attack")[0])
    do(table, "correct", event=line, target="Dog")
    assert [(each.hp, each.turn.stun) for each in table.fight.fighters[2:]] == [(30, 2), (18, 0)]
    do(table, "correct", event=line, amount=0)
    assert [(each.hp, each.turn.stun) for each in table.fight.fighters[2:]] == [(30, 2), (30, 0)]


def test_healing_the_last_foe_takes_up_a_fight_that_was_over():
    table = duel()
    do(table, "damage", who=["Cur", "Dog"], amount=30)
    assert table.fight.winner == "Party"
    do(table, "heal", who="Dog", amount=5)
    assert (table.fight.over, up(table)) == (False, "Ada")


def test_any_number_can_be_changed_and_counts_at_once():
    table = duel()
    needs = table.question.matchup.needs
    do(table, "edit", who="Ada", changes={"thac0": 12})
    do(table, "edit", who="Cur", changes={"ac": 6, "hp": 40}, hp_now=33)
    table = reloaded(table)
    assert table.question.matchup.needs == needs - 4
    assert [(each.hp, each.max_hp) for each in table.fight.fighters[1:]] == [(33, 40), (30, 30)]


def test_waived_damage_reduction_stops_nothing():
    table = table_of([one("Ada")], [one("Cur", dr=5)], dice=(6, 1))
    do(table, "waive_dr", who="Cur")
    hit(table, 6)
    assert fighter(table, "Cur").hp == 24


def test_blind_until_the_start_of_its_next_turn_lasts_while_the_others_act():
    table = duel()
    do(table, "condition", who="Dog", name="blind", edge="start")
    miss(table)
    assert (up(table), names_of_conditions(table, "Dog")) == ("Cur", ["blinded"])
    miss(table)
    assert (up(table), names_of_conditions(table, "Dog")) == ("Dog", [])


def test_until_the_end_of_its_next_turn_does_not_end_with_the_turn_under_way():
    table = duel()
    do(table, "condition", who="Ada", name="bold", edge="end")
    do(table, "round")
    do(table, "roll")
    assert names_of_conditions(table, "Ada") == ["bold"]
    miss(table)
    assert names_of_conditions(table, "Ada") == []


def test_a_three_round_effect_is_the_very_same_after_next_and_undo_which_stops_at_the_start():
    table = duel()
    start = reloaded(table)._states[0]
    do(table, "condition", who="Cur", name="burning", rounds=3, hp=-2)
    before = table.state
    do(table, "round")
    do(table, "undo")
    assert table.state == before
    for _ in range(4):
        do(table, "round")
    assert [event["round"] for event in events(table, "upkeep")] == [1, 2, 3]
    for _ in range(20):
        do(table, "undo")
    assert (table.position, table.state) == (1, start)


def test_a_condition_modifies_to_hit_damage_and_ac():
    table = duel()
    needs = table.question.matchup.needs
    do(table, "condition", who="Ada", name="blessed", hit=1, damage=2)
    do(table, "condition", who="Cur", ac=-3)
    assert table.question.matchup.needs == needs - 4
    do(table, "answer", die=15)
    do(table, "answer", faces=5)
    assert fighter(table, "Cur").hp == 23


def test_ending_one_of_the_referees_conditions_leaves_the_others():
    table = duel()
    for name in ("blessed", "muddy", "cold"):
        do(table, "condition", who="Ada", name=name, hit=1)
    do(table, "end_condition", who="Ada", condition=fighter(table, "Ada").conditions[1].id)
    assert names_of_conditions(table, "Ada") == ["blessed", "cold"]


def test_sleepers_lose_their_turns_and_can_be_slain():
    table = duel()
    do(table, "condition", who=["Cur", "Dog"], name="asleep", helpless=True)
    do(table, "order", who="Ada", order={"do": "slay"})
    do(table, "round")
    assert [event["actor"] for event in events(table, "helpless")] == ["Dog"]
    assert fighter(table, "Cur").dead


def test_the_fallen_bleed_a_point_a_round_until_their_wounds_are_bound():
    table = table_of([one("Ada", hp=999), one("Bek", hp=4)], [one("Cur", hp=999)], bleeding=True)
    do(table, "damage", who="Bek", amount=7)
    do(table, "round")
    do(table, "round")
    do(table, "bleed", who="Bek", on=False)
    do(table, "round")
    assert fighter(table, "Bek").hp == -5


def test_one_at_zero_acts_if_the_referee_lets_it():
    table = table_of([one("Ada"), one("Bek")], [one("Cur")], dice=(6, 1))
    do(table, "damage", who="Bek", amount=30)
    do(table, "let_act", who="Bek")
    miss(table)
    assert up(table) == "Bek"


def test_morale_is_asked_at_the_first_loss_and_at_half_and_the_fled_are_not_dead():
    table = table_of([one("Ada")], [one("Orc", count=6, hd="1")])
    levels = []
    for number in (1, 2, 3):
        do(table, "damage", who=f"Orc {number}", amount=30)
        levels.append([level for _, level in morale_due(table.fight)])
        do(table, "morale", side="Foes", choice="hold" if number < 3 else "flee")
    assert levels == [[1], [], [2]]
    assert (table.fight.winner, fighter(table, "Orc 6").absent, fighter(table, "Orc 6").dead) == (
        "Party",
        "fled",
        False,
    )


def test_pathfinder_offers_a_rout_at_half_and_a_roll_only_for_those_with_a_score():
    def prompts(**fields):
        table = table_of([one("Ada")], [one("Orc", count=4, **fields)], "pathfinder")
        for name in ("Orc 1", "Orc 2"):
            do(table, "damage", who=name, amount=99)
            yield [prompt["choices"] for prompt in fight_view(table, "en")["morale"]]

    assert list(prompts()) == [[], [["hold", "flee", "surrender"]]]
    assert list(prompts(morale=7)) == [[["roll", "hold", "flee", "surrender"]]] * 2


def test_one_roll_for_me_gives_the_whole_of_a_criticals_damage():
    axe = [{"name": "axe", "damage": "1d8", "multiplier": 3}]
    table = table_of([one("Ada", attacks=axe)], [one("Orc", hp=90)], "pathfinder", dice=(20, 1))
    do(table, "answer", verdict="critical")
    do(table, "roll")
    assert [event["result"] for event in events(table, "attack")] == ["critical"]


def test_a_morale_roll_is_2d6_against_a_score_or_d100_by_hit_dice():
    for fields, dice, score in (({"morale": 8}, "2d6", 8), ({"hd": "3"}, "1d100", 65)):
        table = table_of([one("Ada")], [one("Cur", **fields)])
        do(table, "morale", side="Foes", choice="roll")
        (event,) = events(table, "morale")
        assert (event["dice"], event["score"], event["outcome"] == "hold") == (
            dice,
            score,
            event["die"] <= score,
        )


def test_the_players_see_no_foes_numbers_and_no_hidden_foe_even_after_a_reload():
    table = table_of([one("Ada", hp=900)], [one("Cur", hp=777, ac=-7), one("Lurker", thac0=1)], "phased")
    do(table, "edit", who="Lurker", changes={"hidden": True})
    do(table, "note", text="a secret")
    do(table, "round")
    do(table, "round")
    seen = players_view(reloaded(table).fight, "en")
    text = json.dumps(seen)
    assert not any(secret in text for secret in ("Lurker", "777", "against", "secret"))
    assert "Something unseen hits Ada" in text
    assert set(seen["sides"][1]["fighters"][0]) == {"name", "standing", "up", "states"}


def test_a_sleeper_does_not_flee_with_its_side_but_is_given_up_with_it():
    table = duel()
    do(table, "condition", who="Dog", name="Asleep", helpless=True)
    do(table, "morale", side="Foes", choice="flee")
    assert [fighter(table, name).absent for name in ("Cur", "Dog")] == ["fled", None]
    do(table, "undo")
    do(table, "morale", side="Foes", choice="surrender")
    assert [fighter(table, name).absent for name in ("Cur", "Dog")] == ["surrendered"] * 2


def test_a_condition_runs_out_unremarked_on_the_dead():
    table = duel()
    do(table, "condition", who=["Cur", "Dog"], name="slowed", rounds=1)
    do(table, "damage", who="Dog", amount=30)
    do(table, "round")
    assert [event["actor"] for event in events(table, "condition_ends")] == ["Cur"]


def test_the_referee_can_let_an_unlisted_weapon_harm_what_needs_silver():
    table = table_of([one("Ada", attacks=[])], [one("Wight", harmed_by="silver")], dice=(6, 1))
    hit(table, 5)
    assert fighter(table, "Wight").hp == 30
    do(table, "undo")
    do(table, "waive_dr", who="Wight")
    do(table, "answer", total=5)
    assert fighter(table, "Wight").hp == 25
