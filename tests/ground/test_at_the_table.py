"""The ground at the table: cards, the referee's rulings, the strip and the log."""

import pytest

from rules_core import InputError, read_encounter, report, run
from rules_core.narration.changes import line_changes
from rules_core.narration.group_turns import folds
from rules_core.narration.movements import movement_sentence
from rules_core.narration.players import players_view
from rules_core.narration.sheet import sheet
from rules_core.narration.view import fight_view
from rules_core.table.table import Table
from tests.ground.encounters import on_a_ground
from tests.table.helpers import do, enter, events, fighter, hit, miss, one, reloaded, table_of, up

BOW = [{"name": "bow", "attacks": [{"name": "long bow", "damage": "1d6", "range": 70, "rate": 1}]}]


def meeting(party, foes, distance=0, abreast=None, dice=(6, 1), rules="phased", **fields):
    ground = {"distance": distance, "abreast": abreast}
    return table_of(party, foes, rules, dice, ground=ground, **fields)


def card_of(table):
    return fight_view(table, "en")["card"]


def tap_instead(table, label):
    card = card_of(table)
    (command,) = (each["command"] for each in card["instead"] if each["label"] == label)
    table.do(command | {"who": card["who"]})


def drawn(strip):
    return [
        (place["gap"], [(g["footing"], g["names"]) for g in place["groups"]]) for place in strip["places"]
    ]


def strip_of(table):
    return drawn(fight_view(table, "en")["strip"])


def sums(table):
    found = {fold["id"]: fold for fold in folds(table.taps_in_force, table.log, "en").values()}
    return [row[0]["text"] for fold in found.values() for row in fold["rows"]]


def test_the_strip_shortens_a_long_roll_of_names_and_cuts_none_of_them():
    party = [one(f"{name} of the Long Marches") for name in ("Ada", "Bo", "Cy", "Di")]
    table = meeting(party, [one("Orc", count=40)], distance=60, abreast=1, dice=())
    assert strip_of(table) == [(0, [("clear", "Party")]), (60, [("clear", "Orc 1–40")])]
    do(table, "distance", feet=0)
    assert strip_of(table)[0][1][0] == ("behind", "Bo of the Long Marches and 2 more")


def test_a_player_who_cannot_reach_is_asked_and_those_on_the_apps_dice_are_not():
    table = meeting([one("Ada"), one("Bo")], [one("Orc", count=5)], abreast=1, dice=())
    do(table, "dice", side="Foes", app=True)
    enter(table, 6)
    asked = []
    while table.fight.coming_round == 1:
        asked.append((up(table), card_of(table)["kind"]))
        do(table, "answer", verdict="miss", choice=0)
    assert sorted(asked) == [("Ada", "d20"), ("Bo", "move"), ("Orc 1", "d20")]


@pytest.mark.parametrize("rules", ["phased", "stunlock"])
def test_a_change_to_a_weapon_that_cannot_reach_does_not_cost_the_turn(rules):
    table = meeting([one("Ada"), one("Bo", alternatives=BOW)], [one("Orc")], abreast=1, rules=rules)
    miss(table)
    assert card_of(table)["facts"][:2] == ["long bow", "into a melee"]
    tap_instead(table, "Sword")
    assert (up(table), card_of(table)["label"]) == ("Bo", "Wait")
    do(table, "target", who="Bo", target="Orc")
    assert (up(table), card_of(table)["kind"]) == ("Bo", "d20")


def test_the_referee_can_have_a_sword_strike_across_any_gap():
    table = meeting([one("Ada")], [one("Orc")], 400)
    assert card_of(table)["label"] == "Close to 310 feet"
    tap_instead(table, "Attack from here")
    do(table, "target", who="Ada", target="Orc")
    miss(table)
    assert [(e["actor"], e["target"]) for e in events(table, "attack")] == [("Ada", "Orc")]
    assert fighter(table, "Ada").at == 0


def test_one_who_is_held_is_offered_an_escape_and_no_move():
    table = meeting([one("Ada")], [one("Orc")])
    do(table, "condition", who="Ada", name="grappled")
    assert [each["label"] for each in card_of(table)["instead"]] == ["Escape", "No attack"]
    tap_instead(table, "Escape")
    assert fighter(table, "Ada").turn.order.special == "break_grapple"


def test_a_changed_line_takes_back_the_step_up_that_followed_from_it():
    table = meeting([one("Ada"), one("Bo")], [one("Orc", count=2, hp=5)], abreast=1)
    hit(table, 8)
    do(table, "roll")
    assert strip_of(table)[0][1][2:] == [("front", "Orc 2")]
    (blow,) = events(table, "attack")
    die = line_changes(table, [blow["id"]], "en")["dice"][0]
    do(table, "amend", event=blow["id"], key=die["key"], verdict="miss")
    assert strip_of(table)[0][1][2:] == [("front", "Orc 1"), ("behind", "Orc 2")]
    assert (up(table), events(table, "rank")) == ("Orc 1", [])


def test_another_can_move_first_and_the_one_who_was_up_is_still_asked():
    table = meeting([one("Ada"), one("Bo")], [one("Orc")], 400)
    do(table, "up", who="Bo")
    assert up(table) == "Bo"
    do(table, "roll")
    assert up(reloaded(table)) == up(table) == "Ada"


@pytest.mark.parametrize("dice", [(6, 1), (3, 3)])
def test_a_whole_side_closes_in_one_tap_and_the_log_sums_it_up(dice):
    table = meeting([one("Ada", move=0)], [one("Orc", count=11, move=60)], 200, dice=dice)
    while up(table) == "Ada":
        do(table, "roll")
    do(table, "carry_on")
    assert strip_of(table) == [(0, [("clear", "Ada")]), (140, [("clear", "Orc 1–11")])]
    assert sums(table) == ["11 orcs close to 140 feet."]
    assert "11 orcs come 60 feet closer." in [
        line["text"] for line in players_view(table.fight, "en")["lines"]
    ]


def test_under_individual_initiative_a_side_carries_on_past_the_other_sides_turns_for_that_round():
    party, foes = [one("Ada"), one("Bo"), one("Cy")], [one("Orc", count=2)]
    table = meeting(party, foes, 900, dice=(20, 15, 5, 18, 10), rules="pathfinder")
    do(table, "carry_on")
    table = reloaded(table)
    for orc in ("Orc 1", "Orc 2"):
        assert up(table) == orc
        do(table, "roll")
    assert (up(table), len(events(table, "move"))) == ("begin", 5)
    do(table, "roll")
    assert up(table) == "Ada"


def test_carrying_on_stops_for_a_real_die():
    party = [one("Ada"), one("Bo", alternatives=BOW, rear=True), one("Cy")]
    table = meeting(party, [one("Orc")], 200)
    do(table, "carry_on")
    assert (up(table), card_of(table)["facts"][:2]) == ("Bo", ["long bow", "long range"])
    miss(table)
    assert up(table) == "Cy"


def test_the_command_line_sums_up_moves_with_their_reason():
    sides = [{"name": "Party", "combatants": [one("Ada", move=0)]}]
    sides += [{"name": "Foes", "combatants": [one("Wolf", count=11, move=60)]}]
    result = run(
        read_encounter({"rules": "phased", "ground": {"distance": 200}, "sides": sides}), 1, rounds=1
    )
    rows = [row.strip() for row in report(result, why=True).splitlines()]
    at = rows.index("11 wolves close to 140 feet.")
    assert rows[at + 1] == "Wolf 1–11" and "cannot charge, so it closes" in rows[at + 2]
    assert "Wolf11体は残り 140 フィートまで接近する。" in report(result, "ja")


@pytest.mark.parametrize(
    ("name", "subject"),
    [
        ("Giant rat", "3 giant rats"),
        ("Lizard man", "3 lizard men"),
        ("Human", "3 humans"),
        ("Harpy", "3 harpies"),
        ("Chief", "3 chiefs"),
        ("Lizardfolk", "3 lizardfolk"),
        ("Guard (elite)", "Guard (elite) 1–3"),
        ("Priest of doom", "Priest of doom 1–3"),
    ],
)
def test_namesakes_are_counted_only_where_their_plural_is_plain(name, subject):
    steps = [{"type": "rank", "outcome": "steps_up", "actor": f"{name} {number}"} for number in (1, 2, 3)]
    assert movement_sentence(steps, "en") == f"{subject} step up to the front."


def test_a_standing_order_lasts_and_shows_until_it_is_changed():
    table = meeting([one("Ada", alternatives=BOW), one("Bo")], [one("Orc", move=0, hp=500)], 100, dice=())
    do(table, "plan", who=["Ada", "Bo"], plan="stand")
    for _ in range(3):
        do(table, "round")
    assert [e["weapon"] for e in events(table, "attack")] == ["long bow"] * len(events(table, "attack"))
    assert fight_view(reloaded(table), "en")["sides"][0]["fighters"][1]["states"] == ["holding here"]
    assert not events(table, "move")
    enter(table, 6, 1)
    do(table, "plan", who=["Ada", "Bo"], plan="none")
    assert card_of(table)["label"] == "Charge 100 feet"


def test_with_no_ground_bows_are_taken_up_for_good_and_a_move_is_refused():
    table = table_of([one("Ada", alternatives=BOW), one("Bo", alternatives=BOW)], [one("Orc")], dice=(6, 1))
    miss(table)
    do(table, "plan", who=["Ada", "Bo"], plan="shoot")
    assert card_of(table)["facts"][0] == "long bow"
    do(table, "round")
    do(table, "round")
    assert {e["weapon"] for e in events(table, "attack")[1:] if e["actor"] != "Orc"} == {"long bow"}
    with pytest.raises(InputError, match="no ground"):
        do(table, "place", who="Ada", at=30)


def test_a_change_of_rank_takes_a_place_in_the_front_and_lasts():
    table = meeting([one("Ada"), one("Bo"), one("Cy")], [one("Orc", hp=500)], abreast=2)
    do(table, "rank", who="Cy", rank="front")
    assert strip_of(table) == [(0, [("behind", "Bo"), ("front", "Ada, Cy"), ("front", "Orc")])]
    (button,) = (
        each
        for each in sheet(table.fight, fighter(table, "Ada"), "en")["rulings"]
        if each["heading"] == "rank"
    )
    table.do(button["command"] | {"who": "Ada"})
    assert (up(table), card_of(table)["label"]) == ("Ada", "Wait")
    do(table, "round")
    do(table, "round")
    assert strip_of(table) == [(0, [("behind", "Ada"), ("front", "Bo, Cy"), ("front", "Orc")])]


def test_the_distance_and_the_width_change_what_those_yet_to_act_will_do():
    late = one("Ogre", arrives=3)
    table = meeting([one("Ada"), one("Bo")], [one("Orc", count=2), one("Imp", at=-50), late])
    do(table, "distance", feet=400)
    assert [each.at for each in table.fight.fighters] == [0, 0, 400, 400, -50, 400]
    do(table, "place", who="Imp", by=450)
    assert (up(table), card_of(table)["label"]) == ("Ada", "Close to 310 feet")
    do(table, "reinforce", side="Foes", combatants=[one("Rat")])
    assert fighter(table, "Rat").at == 400
    do(table, "distance", feet=10)
    do(table, "width", abreast=1)
    assert (up(table), card_of(table)["kind"]) == ("Ada", "d20")
    assert [footing for footing, _ in strip_of(table)[0][1]].count("front") == 2
    for _ in range(5):
        do(table, "undo")
    assert strip_of(table)[1] == (50, [("front", "Ada, Bo"), ("front", "Orc 1–2")])


def test_a_charge_that_has_been_made_outlasts_a_change_of_width():
    table = meeting([one("Ada")], [one("Orc", move=0)], 60)
    do(table, "roll")
    do(table, "width", abreast=2)
    miss(table)
    assert events(table, "attack")[0]["kind"] == "charge"


def test_the_players_strip_and_log_give_away_no_hidden_foe():
    foes = [one("Wight", hidden=True), one("Orc", at=300, move=0)]
    table = meeting([one("Ada"), one("Bo")], foes, 100, abreast=1, dice=())
    do(table, "round")
    do(table, "damage", who="Ada", amount=99)
    seen = players_view(table.fight, "en")
    assert events(table, "rank") and {"ground", "rank"}.isdisjoint(line["type"] for line in seen["lines"])
    assert [groups for _, groups in drawn(seen["strip"])] == [[("clear", "Bo")], [("clear", "Orc")]]
    assert "Wight" not in str(seen) and "'at'" not in str(seen) and "'ids'" not in str(seen)


def test_a_flight_draws_parting_blows_and_a_last_shot_and_can_be_pursued():
    party = [one("Ada", move=120), one("Bo", alternatives=BOW, rear=True)]
    table = meeting(party, [one("Orc", hp=500)], abreast=1, dice=(1, 6))
    do(table, "morale", side="Foes", choice="flee")
    assert (up(table), card_of(table)["facts"][:2]) == ("Ada", ["sword", "parting blow"])
    miss(table)
    assert strip_of(table)[1] == (90, [("fleeing", "Orc")])
    tap_instead(table, "Pursue")
    assert card_of(table)["label"] == "Charge 90 feet"
    do(table, "undo")
    do(table, "roll")
    assert (up(table), card_of(table)["facts"][0]) == ("Bo", "long bow")
    do(table, "round")
    do(table, "round")
    assert fighter(table, "Orc").absent == "fled"


def test_an_order_calls_back_one_who_has_fled():
    table = meeting([one("Ada"), one("Bo")], [one("Orc", hp=500, attacks=[])], 60)
    tap_instead(table, "Flee")
    do(table, "round")
    do(table, "order", who="Ada", order={"do": "close"})
    do(table, "round")
    assert fighter(table, "Ada").standing and not fighter(table, "Ada").marks.flight


@pytest.mark.parametrize("ground", [None, {}])
@pytest.mark.parametrize("choice", ["roll", "flee"])
def test_morale_takes_a_henchman_and_never_a_player_character(ground, choice):
    party = [one("Ada", hp=500), one("Bo", morale=2, hp=500), one("Hob", morale=2, henchman=True, hp=500)]
    table = table_of(party, [one("Orc", hp=500)], ground=ground)
    do(table, "morale", side="Party", choice=choice)
    for _ in range(3):
        do(table, "round")
    assert [each.absent for each in table.fight.fighters] == [None, None, "fled", None]
    assert events(table, "morale")[0]["names"] == ["Hob"]
    with pytest.raises(InputError, match="Nobody there checks morale"):
        do(table, "morale", side="Party", choice=choice)


def test_morale_for_a_group_goes_by_its_own_score_and_leaves_the_rest():
    table = table_of([one("Ada")], [one("Orc", count=3, morale=2), one("Chief", morale=12)])
    do(table, "morale", who=["Orc 1", "Orc 2", "Ada"])
    assert [each.name for each in table.fight.standing] == ["Ada", "Orc 3", "Chief"]
    assert "Orc 1–2: morale breaks." in [line["text"] for line in players_view(table.fight, "en")["lines"]]


def test_an_areas_card_ticks_whom_it_would_catch_and_marks_those_out_of_range():
    blast = {"name": "blast", "range": 100, "area": {"burst": 20}, "targets": 9, "effects": [{"damage": 5}]}
    party = [one("Mage", powers=[blast], at=-60, rear=True), one("Ada")]
    table = meeting(party, [one("Orc", count=2), one("Imp", at=500)], dice=())
    do(table, "round")
    (power,) = sheet(table.fight, fighter(table, "Mage"), "en")["powers"]
    assert power["beyond"] == [4]
    assert (power["aims"][0]["label"], power["picked"]) == ("2 foes, 2 friends", [2, 3, 0, 1])


def test_a_five_foot_aura_burns_only_the_front():
    heat = {"name": "heat", "aura": True, "range": 5, "effects": [{"damage": 3}]}
    table = meeting(
        [one("Ada"), one("Bo"), one("Cy", rear=True)], [one("Imp", powers=[heat], hp=500)], abreast=1, dice=()
    )
    do(table, "round")
    assert [event["target"] for event in events(table, "harm")] == ["Ada"]


@pytest.mark.parametrize("how", ["reinforce", "edit"])
def test_a_ruling_cannot_crowd_a_fight_with_auras(how, monkeypatch):
    monkeypatch.setattr("rules_core.encounter.limits.TOUCHES_A_ROUND", 5)
    powers = [{"name": "heat", "aura": True, "effects": [{"damage": 3}]}]
    table = table_of([one("Ada", count=6)], [one("Orc")])
    before = table.state
    with pytest.raises(InputError) as refusal:
        do(
            table,
            how,
            side="Foes",
            combatants=[one("Imp", powers=powers)],
            who="Orc",
            changes={"powers": powers},
        )
    assert (refusal.value.problems[0].key, table.state) == ("error.crowded", before)


@pytest.mark.parametrize("seed", range(30))
def test_on_real_dice_nobody_who_can_act_goes_a_round_without_a_card_or_a_line(seed):
    table, asked = Table.start(read_encounter(on_a_ground(seed)), seed), set()
    while table.question and table.fight.coming_round <= 3:
        fight, question = table.fight, table.question
        if question.step is fight.opening:
            able = {(fight.coming_round, each.id) for each in fight.standing if not each.side.surprised}
        elif question.kind not in ("dice", "checks"):
            asked.add((fight.round, question.roller.id))
        table.do({"do": "answer", "total": 1} if question.kind == "damage" else {"do": "roll"})
        if fight.round and not (fight.under_way or fight.over):
            told = {(event["round"], event.get("actor_id")) for event in table.log if event["type"] != "arms"}
            owed = {
                (number, id) for number, id in able if number == fight.round and fight.fighters[id].standing
            }
            assert not owed - asked - told, owed - asked - told
