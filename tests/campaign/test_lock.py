"""Which fight may change the party."""

import pytest

from rules_core.campaign import lock
from rules_core.errors import InputError
from tests.campaign.helpers import Evening
from tests.table.helpers import one


@pytest.fixture
def evening():
    evening = Evening([one("Ada", hp=9), one("Bo", hp=9)])
    evening.start()
    return evening


def entries(campaign):
    return [member["entry"] for member in campaign["party"]]


def refusal(call, *arguments, **named):
    with pytest.raises(InputError) as raised:
        call(*arguments, **named)
    return raised.value.problems[0].key


def test_a_fight_locks_the_party_only_once_it_is_under_way(evening):
    campaign = evening.campaign
    assert refusal(lock.enter, campaign, "next", "room 0", entries(campaign), True) == "campaign.finish_first"
    assert lock.enter(campaign, "next", "room 0", entries(campaign), False)["fighting"]["fight"] == "next"
    assert lock.without_idle_fight(campaign, under_way=True) == campaign
    assert lock.without_idle_fight(campaign, under_way=False)["fighting"] is None


def test_only_the_party_as_it_stands_can_enter(evening):
    evening.campaign = lock.hand_over(evening.campaign, "it", None)
    whole = entries(evening.campaign)
    evening.step("adjust", who="Ada", away=True)
    campaign = evening.campaign
    assert refusal(lock.enter, campaign, "next", "room 0", whole, False) == "campaign.moved_on"
    fighting = lock.enter(campaign, "next", "room 0", entries(campaign)[1:], False)["fighting"]
    assert fighting["members"] == [campaign["party"][1]["id"]]
    evening.step("adjust", who="Bo", away=True)
    assert refusal(lock.enter, evening.campaign, "next", "room 0", [], False) == "campaign.nobody_here"


def test_a_discarded_result_comes_back_only_to_the_same_party(evening):
    locked = evening.campaign
    assert lock.hand_over(locked, "another", None) == locked
    assert lock.hand_over(locked, "it", "again")["fighting"] == locked["fighting"] | {"fight": "again"}
    evening.campaign = lock.hand_over(locked, "it", None)
    assert lock.resume(evening.campaign, locked["fighting"], locked["party"]) == locked
    evening.step("harm", who="Ada", amount=2)
    assert refusal(lock.resume, evening.campaign, locked["fighting"], locked["party"]) == "campaign.moved_on"


def test_an_undo_that_names_an_entry_takes_back_no_other(evening):
    evening.campaign = lock.hand_over(evening.campaign, "it", None)
    evening.step("harm", who="Ada", amount=2)
    shown = evening.campaign["journal"][-1]
    evening.step("undo", entry=shown)
    evening.step("harm", who="Bo", amount=3)
    assert refusal(evening.step, "undo", entry=shown) == "campaign.other_entry"
    assert (evening["Ada"]["hp"], evening["Bo"]["hp"]) == (9, 6)
