"""Real dice, the app's dice, and what may be called out instead."""

import pytest

from rules_core import InputError
from rules_core.narration.card import card
from rules_core.narration.lines import working
from rules_core.table.table import Table
from tests.effects.helpers import gives, harm, power, save
from tests.table.helpers import do, enter, events, fighter, hit, miss, one, reloaded, table_of, up

KEEN = [{"name": "sword", "damage": "1d8", "bonus": 1}]
DUELLIST = {
    "name": "Ada",
    "hp": 50,
    "ac": 18,
    "bab": 8,
    "attacks": [{"name": "axe", "damage": "1d10+4", "bonus": 12}],
}


def shown(table):
    return card(table.fight, table.question, "en")


def test_typed_initiative_survives_a_reload_a_step_back_and_the_app_taking_over():
    table = table_of([one("Ada")], [one("Cur")], dice=(5,))
    assert [row.die for row in reloaded(table).question.rows] == [5, None]
    enter(table, 2)
    miss(table)
    do(table, "undo")
    table = reloaded(table)
    do(table, "round")
    assert [roll["die"] for roll in events(table, "initiative")[0]["rolls"]] == [5, 2]


def test_a_typed_die_is_kept_while_another_ally_goes_first():
    table = table_of([one("Ada"), one("Bek")], [one("Cur")], dice=(6, 1, 17))
    do(table, "up", who="Bek")
    miss(table)
    assert (up(table), table.question.kind) == ("Ada", "damage")


def test_undo_and_redo_give_the_same_dice():
    table = table_of([one("Ada")], [one("Cur")], dice=(6, 1))
    do(table, "round")
    log = list(table.log)
    do(table, "undo")
    do(table, "round")
    assert table.log == log


def test_rolled_hit_points_are_the_same_after_loading():
    table = table_of([one("Ada")], [one("Bugbear", hp="6d8", count=2)])
    maxima = [each.max_hp for each in table.fight.fighters]
    assert len(set(maxima)) == 3
    assert [each.max_hp for each in reloaded(table).fight.fighters] == maxima


def test_a_19_with_plus_one_is_no_natural_20_and_the_sum_is_shown():
    table = table_of([one("Ada", attacks=KEEN)], [one("Cur", ac=-6)], dice=(6, 1, 19))
    (event,) = events(table, "attack")
    assert (event["result"], working(event, "en")) == ("miss", "sword: 19 + 1 = 20 against 21.")


def test_a_total_counts_the_bonus_once_and_is_never_natural():
    table = table_of([one("Ada", attacks=KEEN), one("Bek", attacks=KEEN)], [one("Cur", ac=-6)], dice=(6, 1))
    do(table, "answer", total=20)
    do(table, "answer", total=21)
    do(table, "answer", total=4)
    assert [event["result"] for event in events(table, "attack")] == ["miss", "hit"]


def test_a_weak_hit_does_one_point_and_never_heals():
    table = table_of(
        [one("Ada", attacks=[{"name": "twig", "damage": "1d4-2"}])], [one("Cur")], dice=(6, 1, 18)
    )
    do(table, "answer", faces=1)
    assert fighter(table, "Cur").hp == 29


def test_called_damage_is_the_whole_critical_and_damage_reduction_still_applies():
    table = table_of([one("Ada")], [one("Cur", dr=2)], dice=(6, 1))
    do(table, "answer", verdict="critical")
    do(table, "answer", total=14)
    assert (events(table, "attack")[0]["result"], fighter(table, "Cur").hp) == ("critical", 18)


def test_a_character_with_only_a_name_ac_and_hit_points_plays_by_verdict_and_damage():
    table = table_of([{"name": "Ada", "hp": 9, "ac": 4}], [one("Cur")], "blended", dice=(6, 1))
    assert (shown(table)["by_numbers"], shown(table)["facts"]) == (False, ["against AC 5"])
    hit(table, 7)
    assert fighter(table, "Cur").hp == 23
    do(table, "round")
    do(table, "round")
    assert [event["actor"] for event in events(table, "no_attack")] == ["Ada"]


def test_one_tap_rolls_a_whole_side_and_no_more():
    table = table_of([one("Ada", hp=99)], [one("Orc", count=4)], dice=(3, 3))
    do(table, "up", who="Orc 2")
    do(table, "roll_group")
    assert (len(events(table, "attack")), up(table)) == (4, "Ada")


def test_a_side_on_the_apps_dice_is_asked_only_to_go():
    table = table_of([one("Ada")], [one("Cur", thac0=1)])
    do(table, "dice", side="Foes", app=True)
    assert table.question.rows[1].die in range(1, 7)
    enter(table, 1)
    do(table, "up", who="Cur")
    enter(table, 15)
    assert fighter(table, "Ada").hp < 30


def test_the_card_shows_the_bands_before_a_single_roll():
    table = table_of([DUELLIST], [one("Cur", ac=21)], "unchained", dice=(20, 1))
    assert shown(table)["by_total"]["bands"] == ["16–20: glancing for 2", "21–25: one hit", "26+: two hits"]
    assert shown(table)["facts"] == ["axe", "+12", "needs 9", "60%"]


def test_the_hits_of_a_single_roll_are_shared_out_once_the_die_is_known():
    table = table_of([DUELLIST], [one("Cur", ac=21), one("Dog", ac=12)], "unchained", dice=(20, 1, 2, 15))
    do(table, "answer", total=6)
    do(table, "target", who="Ada", target="Dog")
    do(table, "answer", total=9)
    assert (fighter(table, "Cur").hp, fighter(table, "Dog").hp) == (24, 21)


def test_a_beast_that_scores_only_some_of_its_hits_chooses_which():
    attacks = [
        {"name": "claw", "damage": "1d6", "count": 2, "natural": "primary", "bonus": 10},
        {"name": "tail", "damage": "1d4", "natural": "secondary", "bonus": 5},
    ]
    table = table_of([DUELLIST | {"attacks": attacks}], [one("Cur", ac=21)], "unchained", dice=(20, 1, 12))
    assert table.question.options == ["claw + claw", "tail"]
    do(table, "answer", choice=1)
    do(table, "answer", total=3)
    assert [event["weapon"] for event in events(table, "attack")] == ["tail"]


def test_damage_during_a_long_casting_asks_the_referee():
    table = table_of([one("Ada")], [one("Cur")])
    do(table, "order", who="Ada", order={"do": "cast", "segments": 10, "spell": "web"})
    enter(table, 6, 1)
    hit(table, 2)
    do(table, "answer", choice=table.question.options.index("kept"))
    do(table, "roll")
    assert [event["outcome"] for event in events(table, "spell")] == ["cast"]


def test_in_pathfinder_the_card_gives_the_check_for_a_wounded_caster():
    wizard = DUELLIST | {"class": "wizard 5", "casting_bonus": 4, "powers": ["summon monster III"]}
    table = table_of([wizard], [DUELLIST | {"name": "Cur", "bab": 1}], "pathfinder")
    do(table, "order", who="Ada", order={"do": "use", "power": "summon monster III"})
    enter(table, 20, 1)
    hit(table, 7)
    assert shown(table)["facts"] == ["concentration +9 against DC 13 + the damage"]


def test_a_tap_meant_for_an_earlier_question_is_refused():
    table = table_of([one("Ada")], [one("Cur")], dice=(6, 1))
    key = table.question.key
    miss(table)
    with pytest.raises(InputError, match="moved on"):
        do(table, "answer", key=key, die=15)


def test_the_partys_die_goes_round_the_players_and_can_be_handed_on():
    table = table_of(
        [one("Ada", player="North"), one("Mule", player="North"), one("Bek", player="East")], [one("Cur")]
    )
    rollers = []
    for _ in range(3):
        rollers.append(shown(table)["rows"][0]["roller"])
        do(table, "roller")
    assert rollers == ["North", "East", "North"]


@pytest.mark.parametrize("start", [{"app_dice": True}, {"own": True}, {}])
def test_next_round_rolls_nobodys_real_dice_in_an_own_fight_or_once_dice_are_chosen(start):
    table = Table.start(table_of([one("Ada")], [one("Cur")]).encounter, 1, **start)
    if not start:
        do(table, "dice", side="Party", app=False)
    with pytest.raises(InputError, match="awaits its dice"):
        do(reloaded(table), "next")


def test_roll_for_me_on_an_aura_does_not_play_the_attacks_after_it():
    aura = power(harm("1d6"), name="heat", aura=True)
    table = table_of([one("Ada")], [one("Wyrm", powers=[aura])], dice=(1, 6))
    assert table.question.purpose == "effect"
    do(table, "roll")
    assert (len(events(table, "harm")), events(table, "attack"), up(table)) == (1, [], "Wyrm")


def test_roll_for_me_on_an_attack_leaves_its_damage_and_the_next_attack():
    claws = [{"name": "claw", "damage": "1d4", "count": 2, "natural": "primary"}]
    table = table_of([one("Ada", thac0=-9, attacks=claws)], [one("Cur")], dice=(6, 1))
    for purpose in ("damage", "attack"):
        do(table, "roll")
        assert (up(table), table.question.purpose) == ("Ada", purpose)


def test_roll_all_goes_on_after_each_players_save_and_stops_when_the_players_are_up():
    claw = {"name": "claw", "damage": "1d4", "on_hit": [save("paralysis", gives("shaken"))]}
    table = table_of([one("Ada")], [one("Ghoul", count=4, thac0=-9, attacks=[claw])], dice=(1, 6))
    do(table, "roll_group")
    while table.question.purpose == "save":
        enter(table := reloaded(table), 20)
    assert (len(events(table, "attack")), len(events(table, "save")) > 1, up(table)) == (4, True, "Ada")
    miss(table)
    do(table, "roll")
    assert (len(events(table, "attack")), up(table)) == (5, "Ghoul 1")
