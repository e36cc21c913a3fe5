"""Healing, casting, waiting, resting and editing, and taking any of it back."""

from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from rules_core import InputError
from rules_core.campaign.journal import markdown
from rules_core.campaign.record import read_campaign
from tests.campaign.helpers import Evening
from tests.table.helpers import do, one, random_tap


def with_conditions(*conditions, **fields):
    return one("Ada", lingering={"conditions": list(conditions)}, **fields)


@pytest.mark.parametrize(
    ("con", "rests", "regained"),
    [
        (None, [0], 0),
        (None, [3], 3),
        (6, [3], 2),
        (3, [1, 1], 0),
        (3, [1, 1, 1], 1),
        (15, [7], 7),
        (16, [7, 1, 1], 11),
        (3, [27], 25),
        (3, [27, 1], 60),
    ],
)
def test_old_school_rest_is_a_point_a_day_by_constitution_and_all_in_four_weeks(con, rests, regained):
    evening = Evening([one("Ada", hp=70, wounds=60, con=con)], "phased")
    for days in rests:
        evening.step("rest", days=days)
    assert evening["Ada"]["hp"] == 10 + regained


@pytest.mark.parametrize(("rules", "regained"), [("pathfinder", 6), ("phased", 2)])
def test_nonlethal_damage_does_not_kill_between_fights_and_fades_by_the_hour(rules, regained):
    evening = Evening([one("Ada", hp=20, level=3, wounds=32, lingering={"losses": {"nonlethal": 15}})], rules)
    evening.step("wait", count=2, unit="hours")
    assert (evening["Ada"]["hp"], evening["Ada"]["dead"]) == (regained - 12, False)
    assert evening["Ada"]["losses"] == {"nonlethal": 15 - regained}


@pytest.mark.parametrize(("kind", "con", "bonus"), [("fighter", 17, 3), ("ranger", 18, 4), ("cleric", 18, 2)])
def test_a_fighter_regains_its_whole_constitution_bonus(kind, con, bonus):
    evening = Evening([one("Ada", hp=70, wounds=60, con=con, **{"class": kind})], "phased")
    evening.step("rest", days=8)
    assert evening["Ada"]["hp"] == 10 + 8 + bonus


def test_rest_never_heals_ability_drain():
    evening = Evening([one("Ada", lingering={"losses": {"con": 2, "con_drain": 2}})], "pathfinder")
    evening.step("rest", days=30)
    assert evening["Ada"]["losses"] == {"con_drain": 2}


def test_enervation_runs_out_in_camp_and_gives_its_levels_back():
    timer = {"condition": "enervated", "rounds": 3000, "levels_back": 2}
    evening = Evening(
        [one("Ada", hp=50, level=5, lingering={"losses": {"drain": 3}, "conditions": [timer]})], "pathfinder"
    )
    evening.step("rest", days=0)
    assert (evening["Ada"]["losses"], evening["Ada"]["hp"]) == ({"drain": 1}, 45)


@pytest.mark.parametrize("rested", [27, 30])
@pytest.mark.parametrize("days", [0, 1])
def test_a_wound_between_fights_breaks_the_count_of_days(rested, days):
    evening = Evening([one("Ada", hp=70)], "phased")
    evening.step("rest", days=rested)
    evening.step("harm", who="Ada", amount=60)
    evening.step("rest", days=days)
    assert evening["Ada"]["hp"] == 10 + days


def test_one_who_joins_wounded_after_four_weeks_of_rest_is_not_healed_in_a_night():
    evening = Evening([one("Ada")], "phased")
    evening.step("rest", days=30)
    evening.step("edit", party=[{"entry": one("Bo", wounds=20)}], began_with={})
    evening.step("rest", days=0)
    assert evening["Bo"]["hp"] == 10


def test_a_fight_breaks_the_count_of_days():
    evening = Evening([one("Ada", hp=70, wounds=60)], "phased")
    evening.step("rest", days=27)
    evening.finish(evening.start())
    evening.step("rest", days=1)
    assert evening["Ada"]["hp"] == 38


@pytest.mark.parametrize(("days", "hp", "strength"), [(0, 10, 4), (1, 15, 3), (3, 35, None)])
def test_pathfinder_rest_goes_by_level_and_mends_abilities_but_not_drain(days, hp, strength):
    lingering = {"losses": {"str": 5, "drain": 1}}
    evening = Evening([one("Ada", hp=50, level=5, wounds=40, lingering=lingering)], "pathfinder")
    evening.step("rest", days=days)
    ada = evening["Ada"]
    assert (ada["hp"], ada["max_hp"], ada["losses"].get("str"), ada["losses"]["drain"]) == (
        hp,
        45,
        strength,
        1,
    )


def test_sleep_brings_back_spells_but_not_potions_and_ends_only_what_sleep_would():
    lingering = {"used": {"sleep": 1, "potion of healing": 1}, "conditions": ["fatigued", "diseased"]}
    evening = Evening(
        [one("Ada", powers=["sleep", "potion of healing"], lingering=lingering), one("Bo", wounds=40)]
    )
    evening.step("rest", days=0)
    assert [power["uses_left"] for power in evening["Ada"]["powers"]] == [1, 0]
    assert evening.last == ["A night’s sleep", "Ada: no longer fatigued; ready again: sleep"]
    evening.step("rest", days=30)
    assert (evening["Bo"]["hp"], evening["Bo"]["dead"]) == (-10, True)


@pytest.mark.parametrize(("rules", "left"), [("phased", 140), ("pathfinder", 50)])
def test_a_turn_is_ten_minutes_of_the_games_own_rounds(rules, left):
    evening = Evening([with_conditions({"condition": "paralysed", "rounds": 150}, "blinded")], rules)
    evening.step("wait", count=1, unit="turns")
    assert [each["left"] for each in evening["Ada"]["conditions"]] == [left, None]
    evening.step("wait", count=left, unit="rounds")
    assert evening["Ada"]["ailments"] == ["blinded"]


def test_a_poison_runs_its_course_while_the_party_waits_and_can_kill():
    poison = {"condition": "poisoned", "rounds": 5, "each_round": [{"damage": 9}]}
    evening = Evening([with_conditions(poison)])
    evening.step("wait", count=2, unit="rounds")
    assert evening.last == ["Waited 2 rounds", "Ada: 30 → 12 of 30 hp; poisoned (3 rounds)"]
    evening.step("wait", count=1, unit="hours")
    assert evening.last[1] == "Ada: 12 → −15 of 30 hp; dead"
    with pytest.raises(InputError, match="Ada is dead"):
        evening.step("heal", who="Ada", amount=20)
    evening.step("adjust", who="Ada", hp=1)
    assert evening.last[1] == "Ada: −15 → 1 of 30 hp; alive again"


def test_a_slow_poison_kills_when_its_time_is_up():
    evening = Evening([with_conditions({"condition": "poisoned", "rounds": 20, "at_end": [{"slay": True}]})])
    evening.step("wait", count=19, unit="rounds")
    assert not evening["Ada"]["dead"]
    evening.step("wait", count=1, unit="turns")
    assert evening["Ada"]["dead"]


def test_a_cure_is_the_number_called_out_or_the_apps_roll_and_is_spent():
    cure = {"name": "cure light wounds", "uses": 2}
    evening = Evening([one("Ada", powers=[cure]), one("Bo", wounds=33)])
    evening.step("cast", who="Ada", power="cure light wounds", targets=["Bo"], total=6)
    assert evening.last == [
        "Ada uses cure light wounds",
        "Ada: used cure light wounds",
        "Bo: −3 → 3 of 30 hp",
    ]
    evening.step("cast", who="Ada", power="cure light wounds", targets=["Bo"])
    assert 4 <= evening["Bo"]["hp"] <= 11
    assert evening["Ada"]["powers"][0]["uses_left"] == 0


def test_a_spell_cast_at_the_door_runs_for_its_rounds_inside():
    evening = Evening([one("Ada", level=3), one("Bo")], "phased")
    evening.step("cast", who="Ada", power="bless", targets=["Ada", "Bo"])
    evening.step("wait", count=2, unit="rounds")
    table = evening.start()
    assert [(each.influence.name, each.until) for each in table.fight.fighters[1].conditions] == [
        ("blessed", 4)
    ]


def test_a_form_left_open_over_a_fight_changes_only_what_was_typed():
    evening = Evening([one("Ada"), one("Bo"), one("Cy")])
    ada, bo, _ = deepcopy(evening.campaign["party"])
    began_with = {member["id"]: member["entry"] for member in evening.campaign["party"]}
    table = evening.start()
    do(table, "damage", who=["Ada", "Bo"], amount=7)
    do(table, "reinforce", side=0, combatants=[one("Guide")])
    evening.finish(table, join=[4])

    edited = [
        {"id": bo["id"], "entry": bo["entry"]},
        {"id": ada["id"], "entry": ada["entry"] | {"name": "Ida", "hp": 36}},
    ]
    evening.step("edit", party=[*edited, {"entry": one("Porter", count=2, hp="1d6")}], began_with=began_with)
    assert evening.names == ["Bo", "Ida", "Porter 1", "Porter 2", "Guide"]
    assert [(evening[name]["hp"], evening[name]["experience"]) for name in ("Ida", "Bo")] == [
        (29, 3),
        (23, 3),
    ]
    assert evening.last[1:] == [
        "Ida: was Ada; 23 → 29 of 36 hp",
        "Cy leaves the party.",
        "Porter 1 joins the party.",
        "Porter 2 joins the party.",
    ]


def test_other_rules_convert_the_party_and_the_rooms_and_undo_converts_those_added_since():
    evening = Evening([one("Ada", ac=2)], "phased")
    evening.finish(evening.start([one("Orc", ac=6)]))
    evening.step("rules", rules={"preset": "unchained"})
    evening.start([one("Ogre", ac=15, thac0=None, attack_bonus=5)])
    evening.campaign["fighting"] = None

    def armour():
        foes = (room["encounter"]["sides"][1]["combatants"][0] for room in evening.campaign["rooms"])
        return [evening["Ada"]["ac"], *(foe["ac"] for foe in foes)]

    assert armour() == [18, 14, 15]
    evening.step("undo")
    assert armour() == [2, 6, 5]


def test_users_text_stays_text_in_the_journals_markdown():
    evening = Evening([one("*Ada* | <b>")])
    evening.campaign["name"] = "# [x](http://y)"
    evening.step("note", text="1. `loot`\n# more", points=10)
    assert markdown(evening.campaign, "en").splitlines() == [
        r"# \# \[x\](http\://y)",
        "",
        "| Character | Hit points | Experience | State |",
        "|---|--:|--:|---|",
        r"| \*Ada\* \| \<b\> | 30/30 | 10 |  |",
        "",
        r"## 2026\-03-14",
        "",
        "### The party is edited",
        "",
        r"- \*Ada\* \| \<b\> joins the party.",
        "",
        r"### 1\. \`loot\` \# more",
        "",
        r"- \*Ada\* \| \<b\>: +10 XP",
    ]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda c: c["party"][0]["entry"].update(ac="x"), r"party\[0\].entry.ac \(Ada\): “x” is not a whole"),
        (lambda c: c["party"][0].pop("experience"), r"party\[0\].experience: This is missing"),
        (lambda c: c["party"].append(c["party"][0]), "party: Two of these have the same id"),
        (lambda c: c["journal"][0].update(lines="x"), r"journal\[0\].lines: “x” cannot be here"),
        (lambda c: c.update(rules={"preset": "gurps"}), "rules.preset"),
    ],
)
def test_a_damaged_campaign_is_refused_with_the_place(damage, message):
    campaign = Evening([one("Ada")]).campaign
    damage(campaign)
    with pytest.raises(InputError, match=message):
        read_campaign(campaign)


def random_step(rng, evening):
    who, other = rng.choice(evening.names), rng.choice(evening.names)
    return rng.choice(
        [
            {"do": "rest", "days": rng.choice([0, 1, 9])},
            {"do": "wait", "count": rng.randint(1, 4), "unit": rng.choice(["rounds", "turns"])},
            {"do": rng.choice(["heal", "harm"]), "who": who, "amount": rng.randint(1, 20)},
            {
                "do": "cast",
                "who": who,
                "power": rng.choice(["bless", "haste", "aid", "sleep"]),
                "targets": [other],
            },
            {"do": "adjust", "who": who, "hp": 9, "losses": {"con": 2}, "condition": "hexed", "end": [1]},
            {"do": "note", "points": 100},
            {"do": "rules", "rules": {"preset": rng.choice(["phased", "pathfinder", "blended"])}},
        ]
    )


def fight_at_random(rng, evening):
    table = evening.start([one("Orc", count=2, hd="2", hp=12)])
    for _ in range(25):
        with suppress(InputError):
            table.do(random_tap(rng, table))
    do(table, "end_fight", **{"as": rng.choice(["flight", "parley"])})
    while table.question:
        do(table, "roll")
    return table


@pytest.mark.parametrize("seed", range(6))
def test_no_wound_is_lost_in_a_random_evening_and_all_of_it_can_be_undone(seed):
    rng = Random(seed)
    evening = Evening(
        [one("Ada", level=5), one("Bo", level=5), one("Cy", level=5)], rng.choice(["blended", "unchained"])
    )
    parties = [evening.campaign["party"]]
    for _ in range(12):
        if rng.random() < 0.3 and not all(each["dead"] for each in evening.campaign["party"]):
            table = fight_at_random(rng, evening)
            ids = evening.campaign["fighting"]["members"]
            evening.step("fight", table, fight="it")
            entries = {member["id"]: member["entry"] for member in evening.campaign["party"]}
            for id, fighter in zip(ids, table.fight.fighters, strict=False):
                assert entries[id].get("wounds", 0) == fighter.max_hp + fighter.profile.extra_hp - fighter.hp
        else:
            try:
                evening.step(**random_step(rng, evening))
            except InputError as error:
                assert error.problems[0].key in ("campaign.is_dead", "campaign.nobody_to_award")
        parties[len(evening.campaign["journal"]) - 1 :] = [evening.campaign["party"]]
    for party in reversed(parties[:-1]):
        evening.step("undo")
        evening.campaign["fighting"] = None
        assert evening.campaign["party"] == party
    for party in parties[1:]:
        evening.step("redo")
        assert evening.campaign["party"] == party
