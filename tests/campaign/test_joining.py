"""One party from two copies of a campaign that have both moved on."""

from copy import deepcopy

import pytest

from rules_core.campaign.joining import Branch, join_parties
from tests.campaign.helpers import Evening
from tests.table.helpers import one


def harm(who, amount):
    return lambda evening: evening.step("harm", who=who, amount=amount)


def note(text, points=""):
    return lambda evening: evening.step("note", text=text, points=points)


def begin_fight(evening):
    table = evening.start(room=0)
    table.do({"do": "damage", "who": "Ada", "amount": 4})
    return table


def fight(evening):
    evening.finish(begin_fight(evening))


def rest(evening):
    evening.step("rest", days=1)


def recruit(evening):
    party = [{"id": each["id"], "entry": each["entry"]} for each in evening.campaign["party"]]
    began_with = {each["id"]: each["entry"] for each in party}
    evening.step("edit", party=[*party, {"entry": one("Di", hp=7)}], began_with=began_with)


def change_rules(evening):
    evening.step("rules", rules={"preset": "unchained"})


def nothing(evening):
    pass


def joined(work_here, work_there):
    here = Evening([one("Ada", hp=20), one("Bo", hp=20), one("Cy", hp=20)])
    here.start()
    here.campaign["fighting"] = None
    here.step("adjust", who="Cy", away=True)
    there, parted = deepcopy(here), len(here.campaign["journal"])
    work_here(here)
    work_there(there)
    ours, theirs = (Branch(each.campaign, each.campaign["journal"][parted:]) for each in (here, there))
    here.campaign = join_parties(ours, theirs)
    assert here.campaign == join_parties(theirs, ours)
    return here if here.campaign else None


@pytest.mark.parametrize(
    ("here", "there", "hit_points"),
    [
        (harm("Ada", 3), harm("Bo", 5), [17, 15, 20]),
        (fight, note("A map"), [16, 20, 20]),
        (fight, harm("Cy", 2), [16, 20, 18]),
        (fight, recruit, [16, 20, 20, 7]),
        (change_rules, note("A map"), [20, 20, 20]),
    ],
)
def test_steps_that_touch_different_characters_are_both_kept_and_can_be_undone(here, there, hit_points):
    evening = joined(here, there)
    assert [evening[name]["hp"] for name in evening.names] == hit_points
    assert len(evening.campaign["journal"]) == 4
    for _ in range(2):
        evening.campaign["fighting"] = None
        evening.step("undo")
    assert [evening[name]["hp"] for name in evening.names] == [20, 20, 20]


@pytest.mark.parametrize(
    ("here", "there"),
    [
        (harm("Ada", 3), harm("Ada", 5)),
        (fight, harm("Bo", 1)),
        (fight, note("Gold", "90")),
        (fight, rest),
        (begin_fight, harm("Bo", 1)),
        (change_rules, harm("Bo", 1)),
        (change_rules, recruit),
    ],
)
def test_steps_that_touch_the_same_character_or_both_take_time_are_not_joined(here, there):
    assert joined(here, there) is None


def test_a_fight_under_way_stays_locked_unless_the_other_copy_has_applied_it():
    assert joined(begin_fight, note("A map")).campaign["fighting"]["fight"] == "it"
    assert joined(begin_fight, fight).campaign["fighting"] is None
    assert joined(nothing, fight)["Ada"]["hp"] == 16
