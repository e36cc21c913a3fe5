"""What the card, the ribbon and the roster offer and say, where conditions and defences come into it."""

import pytest

from rules_core.narration.lines import line
from rules_core.narration.players import players_view
from rules_core.narration.sheet import sheet
from rules_core.narration.view import fight_view
from tests.table.helpers import do, events, fighter, hit, miss, one, reloaded, table_of, up


def card(table):
    return fight_view(table, "en")["card"]


def names(chips):
    return [chip["name"] for chip in chips]


def in_ribbon(view):
    return [group["names"] for phase in view["ribbon"] for beat in phase["beats"] for group in beat["who"]]


@pytest.mark.parametrize("name", ["shaken", "dazed"])
@pytest.mark.parametrize("given", ["condition", "effects"])
@pytest.mark.parametrize(
    ("rules", "dice"), [("stunlock", (6, 1)), ("stunlock", (1, 6)), ("stunlock", (3, 3)), ("blended", (6, 1))]
)
def test_two_rounds_bear_on_two_attacks_whether_or_not_its_card_is_up(name, given, rules, dice):
    table = table_of([one("Ada", hp=900)], [one("Cur", hp=900)], rules, dice)
    do(table, given, who="Ada", name=name, rounds=2, effects=[{"condition": name, "rounds": 2}])
    assert fight_view(table, "en")["sides"][0]["fighters"][0]["conditions"][0]["left"] in (1, 2)
    for _ in range(4):
        do(table, "round")
    rolls = [event for event in table.log if event.get("actor") == "Ada" and "needed" in event]
    assert table.fight.round - sum(not event["modifiers"] for event in rolls) == 2


def turning(*undead):
    table = table_of([one("Ada", level=4, powers=["turn undead"])], list(map(one, undead)), dice=(6, 1))
    do(table, "use", who="Ada", power="turn undead", targets=list(undead))
    return table


def turned(table):
    return [each.name for each in table.fight.fighters if each.conditions]


@pytest.mark.parametrize("answer", [{"verdict": "fails"}, {"die": 1}, {"total": 0}])
def test_a_failed_turning_still_turns_what_the_table_turns_with_no_roll(answer):
    table = turning("Skeleton", "Wight")
    assert card(table)["source"] == "Skeleton automatic · Wight needs 10"
    assert card(table)["rows"][0]["needs"] == "needs 10"
    do(table, "answer", **answer)
    assert turned(table) == ["Skeleton"]


def test_a_turning_that_is_all_automatic_asks_for_no_die():
    table = turning("Skeleton", "Zombie", "Lich")
    assert (turned(table), up(table)) == (["Skeleton", "Zombie"], "Lich")
    assert not any("die" in event for event in events(table, "turn_undead"))


def test_the_paralysed_are_not_counted_listed_offered_or_asked_to_roll():
    table = table_of([one("Ada"), one("Bo"), one("Cy")], [one("Cur")], "phased", (6, 1))
    do(table, "condition", who="Bo", name="paralysed")
    view = fight_view(table, "en")
    assert view["sides"][0]["able"] == 2
    assert in_ribbon(view) == in_ribbon(players_view(table.fight, "en")) == ["Ada, Cy", "Cur"]
    assert names(view["card"]["also_up"]) == ["Cy"]
    miss(table)
    assert in_ribbon(fight_view(table, "en")) == ["Ada", "Cy", "Cur"]
    miss(table, 2)
    do(table, "damage", who="Ada", amount=31)
    assert card(table)["rows"][0]["roller"] == "Cy"
    do(table, "heal", who="Ada", amount=9)
    rollers = []
    for _ in range(3):
        do(table, "roller")
        rollers.append(card(table)["rows"][0]["roller"])
    assert rollers == ["Cy", "Ada", "Cy"]


def test_the_players_ribbon_does_not_give_away_a_secret_paralysis():
    table = table_of([one("Ada")], [one("Cur"), one("Dog")], dice=(6, 1))
    do(table, "condition", who="Dog", name="paralysed", secret=True)
    assert in_ribbon(fight_view(table, "en")) == ["Ada", "Cur"]
    assert in_ribbon(players_view(table.fight, "en")) == ["Ada", "Cur, Dog"]


def test_one_paralysed_in_its_own_simultaneous_beat_is_still_offered():
    table = table_of([one("Ada")], [one("Cur")], dice=(3, 3))
    do(table, "condition", who="Cur", name="paralysed")
    assert names(card(table)["also_up"]) == ["Cur"]


def test_a_fallen_troll_can_be_picked_as_a_target_and_burnt():
    torch = [{"name": "torch", "damage": "1d6", "type": "fire"}]
    troll = one("Troll", regeneration=3, regeneration_stopped_by=["fire"])
    table = table_of([one("Ada", attacks=torch)], [one("Cur"), troll], dice=(6, 1))
    do(table, "damage", who="Troll", amount=35)
    assert names(card(table)["foes"]) == ["Cur", "Troll"]
    assert names(sheet(table.fight, fighter(table, "Ada"), "en")["strikable"]) == ["Cur", "Troll"]
    do(table, "target", who="Ada", target="Troll")
    hit(table, 2)
    assert fighter(table, "Troll").dead


@pytest.mark.parametrize(
    ("power", "defence", "lingers"),
    [
        ("flaming oil", {"immune": ["fire"]}, False),
        ("flaming oil", {"resist": {"fire": 2}}, True),
        ("acid arrow", {"immune": ["acid"]}, False),
        ("acid arrow", {"immune": ["fire"]}, True),
    ],
)
def test_the_immune_are_spared_a_condition_that_only_does_that_damage(power, defence, lingers):
    table = table_of([one("Ada", level=6), one("Bo")], [one("Imp", hp=90, **defence)], dice=(6, 1))
    do(table, "use", who="Ada", power=power, targets=["Imp"])
    do(table, "answer", verdict="hit")
    while up(table) != "Bo":
        do(table, "roll")
    assert bool(fighter(table, "Imp").conditions) == lingers


@pytest.mark.parametrize(("damage", "said"), [(9, "stay simultaneous"), (1, "acts after")])
def test_two_who_stun_each_other_are_said_to_stay_simultaneous(damage, said):
    table = table_of([one("Ada")], [one("Cur")], {"preset": "stunlock"}, (3, 3))
    hit(table, 9)
    hit(table, damage)
    lines = [line(event, "en")["text"] for event in events(table, "drop")]
    assert len(lines) == (2 if damage == 9 else 1) and all(said in text for text in lines)
    assert lines == [
        each["text"] for each in players_view(table.fight, "en")["lines"] if each["type"] == "drop"
    ]


def test_a_called_saves_damage_has_its_kind():
    table = table_of([one("Ada", resist={"fire": 5})], [one("Cur")], dice=(6, 1))
    save = {"save": "breath", "fail": [{"damage": "3d6", "type": "fire"}], "pass": "half"}
    do(table, "effects", who="Ada", effects=[save])
    do(table, "answer", verdict="fails")
    assert card(table)["ask"].startswith("Damage 3d6 (fire)")
    do(table, "answer", total=12)
    assert fighter(table, "Ada").hp == 23


@pytest.mark.parametrize(("level", "sneak"), [(11, "6d6"), (1, "1d6")])
def test_extra_dice_say_what_they_are(level, sneak):
    sword = [{"name": "sword", "damage": "1d8", "extra": "1d6", "extra_type": "fire"}]
    rogue = one("Ada", level=level, attacks=sword, stances=[{"name": "sneak attack", "on": True}])
    table = table_of([rogue], [one("Cur")], dice=(6, 1))
    hit(table, 4)
    assert card(table)["ask"] == "Extra damage 1d6 (fire)"
    do(table, "answer", total=2)
    table = reloaded(table)
    assert card(table)["ask"] == f"Extra damage {sneak} (Sneak attack)"
    do(table, "answer", total=6)
    working = line(events(table, "attack")[0], "en")["working"]
    assert "1d6 fire" in working and f"{sneak} Sneak attack" in working


@pytest.mark.parametrize("rules", ["stunlock", "pathfinder"])
def test_every_ruling_and_action_on_offer_is_one_that_the_fight_takes(rules):
    table = table_of([one("Ada", dr=2), one("Bo")], [one("Cur")], rules)
    while card(table)["kind"] == "dice":
        do(table, "roll")
    offered = sheet(table.fight, fighter(table, "Ada"), "ja")
    follow_ups = {"target": "Cur", "die": 3, "text": "slips", "effects": [{"save": "breath"}]}
    for button in offered["rulings"]:
        reloaded(table).do(button["command"] | follow_ups | {"who": "Ada"})
    actions = [chip["do"] for chip in offered["order_form"]["actions"]]
    for action in actions:
        copy = reloaded(table)
        do(copy, "order", who="Ada", order={"do": action})
        assert events(copy, "refused") == []
    assert ("delay" in actions) == (rules == "pathfinder")
