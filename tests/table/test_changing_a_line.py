"""Changing a line, scene by scene."""

import json

import pytest

from rules_core import InputError
from rules_core.api import handle
from rules_core.formats.links import fight_link, read_link
from rules_core.formats.saves import read_save
from rules_core.narration.changes import change_notice, line_changes
from rules_core.narration.group_turns import folds
from rules_core.narration.players import players_view
from tests.effects.helpers import gives, harm, power, save
from tests.table.helpers import do, enter, events, fighter, hit, miss, one, reloaded, table_of, up

STUN = {"preset": "stunlock"}
CLAWS = [{"name": "claw", "damage": "1d4", "count": 3, "natural": "primary"}]
SHAKEN = gives("shaken")
TROLL = {"regeneration": 3, "regeneration_stopped_by": ["fire"]}


def change(table, line, die=None, /, **given):
    """`die` is how its label begins. One Undo must take the change back, also after a reload."""
    before = table.state, list(table.log)
    offered = line_changes(table, [line["id"]], "en")["dice"]
    keys = {"key": next(each["key"] for each in offered if each["label"].startswith(die))} if die else {}
    do(table, "amend", event=line["id"], **keys, **given)
    again = reloaded(table)
    assert (again.state, again.log) == (table.state, table.log)
    assert change_notice(again, "ja")["text"]
    do(again, "undo")
    assert (again.state, again.log) == before


def attack(table, nth=0):
    return events(table, "attack")[nth]


def blows(table):
    return [(each["actor"], each["target"], each.get("damage", 0)) for each in events(table, "attack")]


def hp(table, *names):
    return [fighter(table, name).hp for name in names]


def conditions(table, name):
    return [each.name for each in fighter(table, name).profile.conditions]


def dropped(table):
    return change_notice(table, "en")["dropped"]


def test_a_hit_raised_to_a_killing_one_takes_away_the_blow_that_its_victim_then_struck():
    table = table_of([one("Ada")], [one("Ogre", hp=8), one("Rat")], dice=(6, 1))
    hit(table, 3)
    enter(table, 17)
    do(table, "answer", total=6)
    change(table, attack(table), "damage", total=8)
    assert (blows(table), hp(table, "Ada"), up(table)) == ([("Ada", "Ogre", 8)], [30], "Rat")
    assert dropped(table) == "No longer rolled: Ogre (attack 17, damage 6)."
    assert [event["type"] for event in table.log if event.get("changed")] == ["attack"]


def test_a_killing_blow_taken_back_leaves_no_death_in_the_log_and_keeps_the_attackers_other_hits():
    table = table_of([one("Ada", multi_attack=2)], [one("Ogre", hp=8)], "blended", dice=(6, 1))
    do(table, "answer", verdict="hit", hits=3)
    while not table.fight.over:
        do(table, "answer", **{"choice": 0} if table.question.kind == "choice" else {"total": 8})
    change(table, attack(table), "damage", total=1)
    while table.question.kind != "wait":
        do(table, "answer", total=1, verdict="miss")
    assert [blow for blow in blows(table) if blow[0] == "Ada"] == [("Ada", "Ogre", 1)] * 3
    assert (events(table, "down"), events(table, "end")) == ([], [])


def test_a_felled_multi_attacker_gets_her_attack_in_first_back():
    party = [one("Ada", hp=6, multi_attack=2), one("Bek")]
    table = table_of(party, [one("Ogre", multi_attack=2, dex=18)], "phased", dice=(1, 6))
    assert (up(table), table.fight.phase) == ("Ogre", "first")
    hit(table, 6)
    change(table, attack(table), "damage", total=2)
    assert (up(table), table.fight.phase) == ("Ada", "first")


def test_a_stunning_hit_raised_from_6_to_8_still_stuns():
    table = table_of([one("Ada")], [one("Cur", hp=20), one("Rat")], STUN, dice=(6, 1))
    hit(table, 6)
    change(table, attack(table), "damage", total=8)
    assert ([each["damage"] for each in events(table, "stun")], up(table)) == ([8], "Rat")


def test_a_hit_changed_to_the_same_3_heals_nothing():
    table = table_of([one("Ada"), one("Bek")], [one("Cur")], dice=(6, 1))
    do(table, "temporary", who="Cur", amount=5)
    hit(table, 3)
    hit(table, 4)
    change(table, attack(table), "damage", total=3)
    assert (hp(table, "Cur"), fighter(table, "Cur").temporary_hp, dropped(table)) == ([28], 0, "")


def test_fire_moved_off_a_fallen_troll_leaves_it_to_rise():
    torch = [{"name": "torch", "damage": "1d6", "type": "fire"}]
    table = table_of(
        [one("Ada"), one("Bek", attacks=torch)], [one("Troll", hp=5, **TROLL), one("Rat")], dice=(6, 1)
    )
    hit(table, 6)
    hit(table, 4)
    assert fighter(table, "Troll").dead
    change(table, attack(table, 1), target="Rat")
    assert (fighter(table, "Troll").will_rise, hp(table, "Troll", "Rat")) == (True, [-1, 26])


def test_one_lowered_to_exactly_0_does_not_bleed():
    table = table_of([one("Ada", hp=10), one("Bek")], [one("Cur")], dice=(1, 6), bleeding=True)
    hit(table, 12)
    miss(table)
    assert hp(table, "Ada") == [-3]
    change(table, attack(table), "damage", total=10)
    assert (hp(table, "Ada"), fighter(table, "Ada").bleeding) == ([0], False)


def test_a_stun_from_round_1_lands_in_round_1():
    table = table_of([one("Ada")], [one("Cur", hp=20)], STUN, dice=(6, 1))
    hit(table, 1)
    hit(table, 4)
    do(table, "roll")
    miss(table)
    hit(table, 2)
    change(table, attack(table), "damage", total=6)
    assert ([each["round"] for each in events(table, "stunned")], hp(table, "Ada")) == ([1], [28])
    assert (fighter(table, "Cur").stun_next, up(table)) == (0, "begin")


def first_claw_becomes_a_hit():
    table = table_of([one("Ada")], [one("Ghoul", attacks=CLAWS)], dice=(1, 6))
    miss(table)
    hit(table, 3)
    do(table, "heal", who="Ada", amount=1)
    hit(table, 4)
    change(table, attack(table), "attack", die=18)
    return table


def through_a_link(table):
    return read_save(read_link(fight_link(table.save(history=False), [8000])[0]).save)


@pytest.mark.parametrize("meanwhile", [lambda table: table, reloaded, through_a_link])
def test_a_new_die_is_asked_for_as_usual_and_then_the_recorded_rest_follows(meanwhile):
    table = meanwhile(first_claw_becomes_a_hit())
    assert table.question.purpose == "damage" and "will follow" in change_notice(table, "en")["text"]
    do(table, "answer", total=2)
    assert ([damage for *_, damage in blows(table)], hp(table, "Ada"), up(table)) == ([2, 3, 4], [22], "Ada")
    assert (attack(table)["changed"], table.remainder, change_notice(table, "en")) == (True, None, None)


def test_a_second_change_keeps_the_first_and_what_the_first_had_yet_to_play():
    table = first_claw_becomes_a_hit()
    change(table, events(table, "initiative")[0], "initiative for Foes", die=5)
    do(table, "answer", total=2)
    change(table, attack(table, 1), "damage", total=1)
    assert [(each["damage"], "changed" in each) for each in events(table, "attack")] == [
        (2, True),
        (1, True),
        (4, False),
    ]


def test_a_changed_initiative_die_turns_the_round_about_with_the_same_blows():
    table = table_of([one("Ada")], [one("Cur")], dice=(6, 3))
    hit(table, 2)
    hit(table, 5)
    change(table, events(table, "initiative")[0], "initiative for Party", die=1)
    assert (blows(table), dropped(table)) == ([("Cur", "Ada", 5), ("Ada", "Cur", 2)], "")


def ghouls(rider=SHAKEN):
    claws = [CLAWS[0] | {"count": 2, "on_hit": [save("paralysis", rider)]}]
    party = [one("Ann", hp=99), one("Bea", hp=99)]
    return table_of(party, [one("Ghoul", thac0=-9, attacks=claws)], dice=(1, 6))


def test_a_save_goes_with_its_own_claw():
    table = ghouls(harm(5))
    for die in (2, 19):
        hit(table, 1)
        enter(table, die)
    change(table, attack(table), "attack", verdict="miss")
    assert ([each["die"] for each in events(table, "save")], hp(table, "Ann")) == ([19], [98])


def test_a_hit_that_is_moved_takes_its_rider_to_the_other_target():
    table = ghouls()
    hit(table, 3)
    enter(table, 2)
    change(table, attack(table), target="Bea")
    assert (conditions(table, "Ann"), hp(table, "Ann", "Bea")) == ([], [99, 96])
    assert [row.attempt.roller.name for row in table.question.rows] == ["Bea"]


@pytest.mark.parametrize("rules", ["stunlock", STUN])
def test_one_save_and_the_damage_of_a_breath_can_be_changed(rules):
    breath = power(save("breath", harm("3d6", "fire"), passed="half"), name="breath")
    table = table_of([one("Ann"), one("Bea")], [one("Wyrm", powers=[breath])], rules, dice=(1, 6))
    do(table, "use", who="Wyrm", power="breath", targets=["Ann", "Bea"])
    enter(table, 2, 3)
    do(table, "answer", total=10)
    change(table, events(table, "save")[1], "save 3", verdict="passes")
    assert (hp(table, "Ann", "Bea"), ["changed" in each for each in events(table, "save")]) == (
        [20, 25],
        [False, True],
    )
    change(table, events(table, "harm")[1], "amount", total=6)
    assert hp(table, "Ann", "Bea") == [24, 27]


def test_a_ray_can_be_changed():
    ray = power(harm(7), name="ray", to_hit=0)
    table = table_of([one("Ann", powers=[ray])], [one("Orc")], dice=(6, 1))
    do(table, "use", who="Ann", power="ray", targets=["Orc"])
    enter(table, 1)
    change(table, events(table, "ray")[0], "attack", die=19)
    assert hp(table, "Orc") == [23]


def test_the_only_hit_of_a_single_roll_has_the_d20_in_its_line():
    table = table_of([one("Ada")], [one("Cur")], "blended", dice=(6, 1, 2))
    change(table, attack(table), "attack 2", die=15)
    do(table := reloaded(table), "answer", total=4)
    assert (attack(table)["changed"], hp(table, "Cur")) == (True, [26])
    change(table, attack(table), "attack 15", die=2)
    assert hp(table, "Cur") == [30]


@pytest.mark.parametrize("targeting", ["spread", "random"])
@pytest.mark.parametrize("command", ["roll_group", "round", "resolve"])
def test_the_apps_other_dice_and_targets_stay_when_one_of_them_is_changed(command, targeting):
    party = [one("Hero", count=4, hp=900)]
    table = table_of(party, [one("Orc", count=6, hp=900)], dice=(1, 6), targeting=targeting)
    do(table, command)
    first, *rest = (each for each in events(table, "attack") if each["round"] == table.fight.round)
    change(table, first, "attack", die=1 if first.get("damage") else 19)
    again, *others = (each for each in events(table, "attack") if each["round"] == first["round"])
    assert again["result"] != first["result"]
    assert [(e["target"], e["die"], e.get("damage")) for e in others] == [
        (e["target"], e["die"], e.get("damage")) for e in rest
    ]
    if command == "roll_group":
        assert folds(table.taps_in_force, table.log, "en")[again["id"]]["changed"]


def test_a_blow_in_a_round_that_the_app_played_can_be_moved():
    table = table_of([one("Ada", thac0=-9)], [one("Cur"), one("Dog")], dice=(6, 1))
    do(table, "round")
    damage = attack(table)["damage"]
    change(table, attack(table), target="Dog")
    assert hp(table, "Cur", "Dog") == [30, 30 - damage]


def test_a_morale_roll_can_be_changed():
    table = table_of([one("Ada")], [one("Orc", count=2, morale=2)], dice=(6, 1))
    do(table, "morale", side="Foes", choice="roll")
    assert table.fight.over
    change(table, events(table, "morale")[0], "morale", total=2)
    assert (events(table, "morale")[0]["outcome"], up(table)) == ("hold", "Ada")


def test_rulings_are_made_again_but_not_the_deeds_of_one_who_is_now_dead():
    table = table_of([one("Ada")], [one("Mage", hp=5), one("Rat")], dice=(6, 1))
    hit(table, 1)
    do(table, "reinforce", side="Foes", combatants=[one("Wolf", hp="20d20")], round=3)
    do(table, "damage", who="Ada", amount=4)
    do(table, "use", who="Mage", power="magic missile", targets=["Ada"], roll=True)
    wolf = hp(table, "Wolf")
    change(table, attack(table), "damage", total=5)
    assert (hp(table, "Ada"), hp(table, "Wolf")) == ([26], wolf)
    assert "a spell or power for Mage" in dropped(table)


def spell_after_a_miss():
    table = table_of([one("Ada")], [one("Mage")], "phased")
    do(table, "order", who="Mage", order={"do": "cast", "spell": "doom"})
    enter(table, 6, 3, 2)
    do(table, "damage", who="Ada", amount=9)
    do(table, "roll")
    return table


def test_the_effect_that_the_referee_gave_a_spell_goes_with_the_spell():
    table = spell_after_a_miss()
    change(table, attack(table), "attack", die=19)
    do(table, "answer", total=1)
    assert (hp(table, "Ada"), dropped(table)) == ([30], "No longer applies: damage for Ada.")


@pytest.mark.parametrize(("side", "die"), [("Party", 1), ("Foes", 1)])
def test_the_effect_stays_with_its_spell_wherever_that_comes_in_the_round(side, die):
    table = spell_after_a_miss()
    change(table, events(table, "initiative")[0], f"initiative for {side}", die=die)
    assert (hp(table, "Ada"), dropped(table), table.remainder) == ([21], "", None)


def test_a_flight_goes_with_the_loss_that_prompted_it():
    table = table_of([one("Ada")], [one("Orc", count=3, hp=4)], dice=(6, 1))
    hit(table, 4)
    do(table, "morale", side="Foes", choice="flee")
    change(table, attack(table), "damage", total=1)
    miss(table)
    assert (up(table), dropped(table)) == ("Orc 2", "No longer applies: a morale check.")


def test_a_condition_that_the_referee_ended_is_not_mistaken_for_another():
    table = ghouls()
    hit(table, 1)
    enter(table, 2)
    do(table, "condition", who="Ann", name="hexed")
    do(table, "end_condition", who="Ann", condition=1)
    change(table, events(table, "save")[0], "save", die=20)
    assert conditions(table, "Ann") == ["hexed"]


def test_the_players_see_the_fight_as_it_now_is():
    table = table_of([one("Ada")], [one("Ogre", hp=8), one("Rat")], dice=(6, 1))
    hit(table, 8)
    change(table, attack(table), "damage", total=2)
    assert "dies" not in json.dumps(players_view(table.fight, "en")["lines"])


def too_old(table):
    miss(table)
    do(table, "round"), do(table, "round")
    return table


def from_another_revision(table):
    saved = json.loads(json.dumps(table.save()))
    saved["steps"][-1]["events"][0]["needed"] += 1
    return read_save(saved)


@pytest.mark.parametrize(
    ("age", "reason"),
    [
        (too_old, "Only this round"),
        (through_a_link, "in a link"),
        (from_another_revision, "another revision"),
    ],
)
def test_a_line_that_cannot_be_replayed_gets_a_plain_correction(age, reason):
    table = table_of([one("Ada")], [one("Cur", hp=99)], dice=(6, 1))
    hit(table, 7)
    table = age(table)
    line, [before] = attack(table)["id"], hp(table, "Cur")
    offered = line_changes(table, [line], "en")
    assert reason in offered["note"] and offered["may_correct"] and not offered["dice"]
    with pytest.raises(InputError, match=reason):
        do(table, "amend", event=line, target="Cur")
    for amount in (2, 9):
        do(table, "correct", event=line, amount=amount)
        assert hp(table, "Cur") == [before + 7 - amount]


@pytest.mark.parametrize("wrong", [{"event": 99}, {"key": "x"}, {"target": "Ada"}, {"total": -1}])
def test_a_change_that_is_refused_changes_nothing(wrong):
    table = table_of([one("Ada")], [one("Cur")], dice=(6, 1))
    hit(table, 7)
    miss(table)
    do(table, "undo")
    line, before = attack(table)["id"], json.dumps(table.save())
    key = line_changes(table, [line], "en")["dice"][-1]["key"]
    with pytest.raises(InputError):
        table.do({"do": "amend", "event": line, "key": key, "total": 1} | wrong)
    assert json.dumps(table.save()) == before


def test_the_page_is_sent_every_new_step_and_told_which_lines_still_hold():
    def ask(op, **request):
        return json.loads(handle(json.dumps({"op": f"fight.{op}", "id": "x", **request})))["ok"]

    table = table_of([one("Ada")], [one("Cur")], dice=(6, 1))
    hit(table, 7)
    do(table, "heal", who="Cur", amount=1)
    line = attack(table)["id"]
    ask("open", save=table.save())
    key = ask("changes", events=[line])["dice"][-1]["key"]
    reply = ask("do", command={"do": "amend", "event": line, "key": key, "total": 2})
    assert table.save()["steps"][: reply["from"]] + reply["steps"] == ask("save")["steps"]
    assert reply["log"]["kept"] == ask("do", command={"do": "undo"})["log"]["kept"] == line
