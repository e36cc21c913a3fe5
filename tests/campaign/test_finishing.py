"""From a fight's end to the next room."""

import pytest

from rules_core import InputError
from tests.campaign.helpers import Evening
from tests.table.helpers import do, enter, one

POISON = {"condition": "poisoned", "rounds": 4, "ends_on_saves": 2, "each_round": [{"damage": 2}]}


def test_wounds_conditions_losses_and_spent_spells_walk_into_the_next_room():
    evening = Evening([one("Ada", powers=["sleep"]), one("Bo", level=4)], "pathfinder")
    table = evening.start()
    do(table, "damage", who="Ada", amount=7)
    do(table, "use", who="Ada", power="sleep", targets=["Orc"], now=True, roll=True)
    do(table, "effects", who="Bo", effects=[{"condition": "paralysed"}, POISON, {"drain": 1}])
    evening.finish(table)

    ada, bo, _ = evening.start().fight.fighters
    assert (ada.hp, ada.marks.used) == (23, {"sleep": 1})
    assert (bo.hp, bo.most_hp, bo.profile.helpless) == (25, 25, True)
    assert [(each.influence.name, each.times) for each in bo.conditions] == [
        ("paralysed", None),
        ("poisoned", 4),
    ]
    assert bo.conditions[1].influence.numbers == table.fight.fighters[1].conditions[1].influence.numbers


def test_what_was_set_for_one_fight_stays_behind_unless_the_referee_keeps_it():
    evening = Evening([one("Ada")])
    table = evening.start()
    do(table, "edit", who="Ada", changes={"haste": True, "ac": -3})
    for name in ("hasted", "prone", "grappled", "blinded", "cursed by the idol"):
        do(table, "condition", who="Ada", name=name)
    do(table, "condition", who="Ada", hit=2)
    do(table, "temporary", who="Ada", amount=5)
    do(table, "end_fight", **{"as": "fled"})
    (ada,) = evening.summary(table)["party"]
    assert [each["kept"] for each in ada["conditions"]] == [False, False, False, True, True, False]

    evening.finish(table, overruled={"0": [2, 4]})
    (member,) = evening.campaign["party"]
    kept = {"conditions": [{"condition": "prone"}, {"condition": "cursed by the idol"}]}
    assert member["entry"] == one("Ada", lingering=kept)


def test_a_referees_own_condition_keeps_its_numbers_its_secret_and_its_toll():
    evening = Evening([one("Ada")])
    table = evening.start()
    do(table, "condition", who="Ada", name="rot", hit=-1, hp=-2, rounds=3, secret=True)
    evening.finish(table)
    (rot,) = evening.start().fight.fighters[0].conditions
    assert (rot.secret, rot.influence.numbers.hit, rot.until) == (True, -1, 3)
    evening.campaign["fighting"] = None
    evening.step("wait", count=1, unit="turns")
    assert (evening["Ada"]["hp"], evening["Ada"]["conditions"]) == (24, [])


def test_summoned_creatures_join_only_when_asked_to():
    evening = Evening([one("Ada")])
    table = evening.start()
    do(table, "reinforce", side=0, combatants=[one("Wolf", count=2), one("Guide")])
    do(table, "leave", who="Wolf 1")
    do(table, "end_fight", **{"as": "fled"})
    newcomers = evening.summary(table)["newcomers"]
    assert [each["name"] for each in newcomers] == ["Wolf 2", "Guide"]
    evening.finish(table, join=[newcomers[1]["id"]])
    assert evening.names == ["Ada", "Guide"]
    assert [evening[name]["experience"] for name in evening.names] == [7, 7]


def test_experience_is_for_the_defeated_and_goes_to_the_survivors():
    evening = Evening([one("Ada"), one("Bo"), one("Cy"), one("Di")])
    evening.step("adjust", who="Di", away=True)
    foes = [one("Orc", count=3, hp=6, xp="10+1/hp"), one("Ogre", cr=3), one("Imp", xp=500), one("Rat", xp=9)]
    table = evening.start(foes)
    do(table, "damage", who=["Orc 1", "Cy"], amount=45)
    do(table, "damage", who="Bo", amount=33)
    do(table, "leave", who="Imp")
    do(table, "leave", who="Orc 2", **{"as": "surrendered"})
    do(table, "condition", who="Ogre", name="petrified")
    do(table, "end_fight", **{"as": "fled"})
    shown = evening.summary(table)
    assert [(each["text"], each["points"]) for each in shown["foes"]] == [
        ("Orc: 1 slain, 1 surrendered, 1 fled", 48),
        ("Ogre: 1 out of the fight", 800),
        ("Rat: 1 fled", 9),
    ]
    assert shown["experience"] == "857 XP in all, 428 a head for 2"

    evening.finish(table, points={shown["foes"][2]["key"]: "0"}, other="1,000", treasure="40 gp")
    assert [evening[name]["experience"] for name in evening.names] == [944, 944, 0, 0]
    assert evening.last[4:] == [
        "Other experience (1,000 XP)",
        "Treasure: 40 gp (40 XP)",
        "1,888 XP in all, 944 a head for 2",
        "Ada: +944 XP",
        "Bo: 30 → −3 of 30 hp; +944 XP",
        "Cy: 30 → −15 of 30 hp; dead",
    ]
    assert [each.name for each in evening.start().fight.sides[0].entry.combatants] == ["Ada", "Bo"]


def test_undead_destroyed_by_turning_give_nothing_but_those_who_run_do():
    evening = Evening([one("Ada", level=6, powers=["turn undead"])])
    undead = [one("Skeleton", undead_type=1, xp=20), one("Wight", undead_type=6, xp=500)]
    table = evening.start(undead)
    do(table, "use", who="Ada", power="turn undead", now=True, targets=["Skeleton", "Wight"])
    enter(table, 20)
    assert [(each["text"], each["points"]) for each in evening.summary(table)["foes"]] == [
        ("Skeleton: 1 slain", 0),
        ("Wight: 1 out of the fight", 500),
    ]
    evening.finish(table)
    assert not any(evening.start(undead).fight.fighters[0].marks.used.values()), "turning needs no rest"


def test_a_slip_in_a_line_of_experience_is_named_and_changes_nothing():
    evening = Evening([one("Ada")])
    with pytest.raises(InputError, match="Orc: “lots” is not a whole number"):
        evening.finish(evening.start(), points={"Orc/stated/1": "lots"})
    assert evening.campaign["fighting"]


def test_the_end_of_a_rage_can_bring_its_owner_down():
    evening = Evening([one("Ketta", level=4, stances=["rage"])], "pathfinder")
    table = evening.start()
    do(table, "stance", who="Ketta", name="rage")
    do(table, "damage", who="Ketta", amount=33)
    assert table.fight.fighters[0].hp == 5
    do(table, "end_fight", **{"as": "fled"})
    assert evening.summary(table)["party"][0]["text"] == "30 → −3 of 30 hp"


def stances_on(evening):
    return {each.key or each.name for each in evening.start().fight.fighters[0].profile.stances}


@pytest.mark.parametrize(
    "written", [["Rage", {"name": "Power Attack"}, "backstab"], "Rage, Power Attack, backstab,"]
)
def test_a_habit_is_remembered_for_the_next_fight_and_a_rage_is_not(written):
    evening = Evening([one("Ketta", level=4, stances=written)])
    table = evening.start()
    for name in ("rage", "power attack", "backstab", "smite", "deadly aim"):
        do(table, "stance", who=0, name=name)
    do(table, "damage", who=0, amount=5)
    evening.finish(table)
    assert (evening["Ketta"]["hp"], evening["Ketta"]["max_hp"]) == (25, 30)
    assert stances_on(evening) == {"power_attack", "deadly_aim"}

    table = evening.start()
    do(table, "stance", who=0, name="power attack", on=False)
    evening.finish(table)
    assert stances_on(evening) == {"deadly_aim"}


def test_ones_own_stance_is_remembered_unless_it_brings_hit_points_or_is_a_condition():
    own = [{"name": "Guard", "ac": 1}, {"name": "Fury", "hit_points": 4}, "hasted"]
    evening = Evening([one("Ketta", stances=own)])
    assert evening.campaign["party"][0]["entry"]["stances"] == own
    table = evening.start()
    for name in ("Guard", "Fury", "hasted"):
        do(table, "stance", who=0, name=name)
    evening.finish(table)
    assert stances_on(evening) == {"Guard"}


def test_a_room_that_the_party_fled_keeps_its_survivors_and_pays_for_nobody_twice():
    evening = Evening([one("Ada")])
    table = evening.start([one("Orc", count=3, hp="2d8", xp=10), one("Ogre", arrives=4, xp=100)])
    hurt = table.fight.fighters[2]
    do(table, "damage", who="Orc 1", amount=20)
    do(table, "damage", who="Orc 2", amount=1)
    prepared = evening.campaign["rooms"][0]["encounter"]
    evening.finish(table, "flight")
    assert (evening["Ada"]["experience"], evening.campaign["rooms"][0]["done"]) == (10, False)
    assert "Still there: Orc 2–3, Ogre" in evening.last

    evening.step("undo")
    assert evening.campaign["rooms"][0]["encounter"] == prepared
    evening.step("redo")
    table = evening.start(room=0)
    _, orc, _, ogre = table.fight.fighters
    assert (orc.name, orc.hp, orc.max_hp, ogre.absent) == ("Orc 2", hurt.max_hp - 1, hurt.max_hp, "due")
    evening.finish(table, "parley")
    assert (evening["Ada"]["experience"], evening.campaign["rooms"][0]["done"]) == (10, True)


def test_foes_who_are_left_keep_their_afflictions_but_nothing_with_a_duration():
    evening = Evening([one("Ada")])
    table = evening.start([one("Orc")])
    do(table, "effects", who="Orc", effects=[{"condition": "asleep", "rounds": 25}, {"condition": "blinded"}])
    evening.finish(table, "flight")
    assert [each.name for each in evening.start(room=0).fight.fighters[1].profile.conditions] == ["blinded"]


def test_a_troll_that_is_left_regenerates_all_but_its_burns():
    evening = Evening([one("Ada")])
    table = evening.start([one("Troll", count=2, hp=30, regeneration=3, regeneration_stopped_by=["fire"])])
    do(table, "damage", who="Troll 1", amount=20)
    do(table, "damage", who="Troll 2", amount=10)
    do(table, "damage", who="Troll 2", amount=4, type="fire")
    evening.finish(table, "flight")
    assert [each.hp for each in evening.start(room=0).fight.fighters[1:]] == [30, 26]


def test_a_fallen_troll_that_the_party_runs_from_still_holds_its_room():
    evening = Evening([one("Ada")])
    table = evening.start([one("Troll", hp=30, xp=500, regeneration=3, regeneration_stopped_by=["fire"])])
    do(table, "damage", who="Troll", amount=34)
    evening.finish(table, "flight")
    assert [member["experience"] for member in evening.campaign["party"]] == [0]
    assert [each.hp for each in evening.start(room=0).fight.fighters[1:]] == [30]


def test_one_who_collapsed_when_her_usual_rage_ended_stays_down():
    evening = Evening([one("Ada", level=4, stances=[{"name": "rage", "on": True}]), one("Bo")])
    table = evening.start()
    do(table, "damage", who="Ada", amount=33)
    do(table, "stance", who="Ada", name="rage", on=False)
    evening.finish(table)
    assert (evening["Ada"]["hp"], evening["Ada"]["max_hp"]) == (-3, 30)


def test_an_ally_who_comes_as_a_new_side_may_join_and_leaves_the_foes_dice_as_they_were():
    evening = Evening([one("Ada")])
    evening.campaign["app_dice"] = True
    table = evening.start()
    do(table, "reinforce", new_side="Watch", ally=0, combatants=[one("Guard")])
    evening.finish(table, join=[2])
    assert (evening.names, evening.campaign["app_dice"]) == (["Ada", "Guard"], True)


@pytest.mark.parametrize(("change", "dead"), [({"hp": 31}, True), ({"wounds": 5}, False)])
def test_an_edit_raises_the_dead_only_if_it_mends_their_wounds(change, dead):
    evening = Evening([one("Ada"), one("Bo")])
    table = evening.start()
    do(table, "effects", who="Ada", effects=[{"slay": True}])
    evening.finish(table)
    ada = evening.campaign["party"][0]
    evening.step("edit", party=[ada | {"entry": ada["entry"] | change}], began_with={ada["id"]: ada["entry"]})
    assert evening["Ada"]["dead"] == dead


def test_mage_armour_runs_out_after_an_hour_a_level():
    evening = Evening([one("Ada", level=2, ac=15)], "pathfinder")
    evening.step("cast", who="Ada", power="mage armour", targets=["Ada"])
    for ac in (19, 15):
        evening.step("wait", count=1, unit="hours")
        assert evening["Ada"]["ac"] == ac


def test_the_foes_dice_are_remembered():
    evening = Evening([one("Ada")])
    table = evening.start()
    do(table, "dice", side="Foes", app=True)
    evening.finish(table)
    assert [side.app_dice for side in evening.start().fight.sides] == [False, True]


def test_only_the_partys_own_fight_changes_it_and_only_once():
    evening = Evening([one("Ada")])
    table = evening.start()
    with pytest.raises(InputError, match="not over"):
        evening.step("fight", table, fight="it")
    for step in ({"do": "rest", "days": 1}, {"do": "undo"}, {"do": "fight", "fight": "a copy"}):
        with pytest.raises(InputError, match="in a fight"):
            evening.step(table=table, **step)
    evening.finish(table)
    with pytest.raises(InputError, match="in the journal already"):
        evening.finish(table)
    assert evening["Ada"]["experience"] == 15

    evening.step("undo")
    assert (evening["Ada"]["experience"], evening.campaign["rooms"][0]["done"]) == (0, False)
    evening.finish(table, other=5)
    assert evening["Ada"]["experience"] == 20


def test_a_character_renamed_or_charmed_in_the_fight_is_still_itself():
    evening = Evening([one("Ada"), one("Bo")])
    table = evening.start([one("Ada", hp=5, xp=10)])
    do(table, "edit", who=0, changes={"name": "Adela"})
    do(table, "side", who="Bo", side="Foes")
    do(table, "damage", who="Bo", amount=32)
    evening.finish(table)
    assert [(name, evening[name]["hp"], evening[name]["experience"]) for name in evening.names] == [
        ("Ada", 30, 5),
        ("Bo", -2, 5),
    ]


def test_a_foe_of_the_same_name_does_not_rename_a_character():
    evening = Evening([one("Guard")])
    evening.finish(evening.start([one("Guard", count=2)]))
    assert evening.names == ["Guard"]
