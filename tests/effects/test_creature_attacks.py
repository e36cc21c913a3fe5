"""Hugs on a high die, attacks that hold on, and slow poisons."""

import pytest

from tests.effects.helpers import PRESETS, SLAY, attacks_by_round, gives, harm, struck, values


@pytest.mark.parametrize("rules", PRESETS)
@pytest.mark.parametrize(("die", "hugs"), [(17, []), (18, [5])])
def test_a_rider_may_need_a_high_natural_die(rules, die, hugs):
    played = struck(harm(5), rules=rules, attack={"needs_roll": 18}, dice=[die])
    assert values(played, "harm", "damage")[:1] == hugs


@pytest.mark.parametrize("rules", PRESETS)
def test_an_attack_that_holds_needs_no_roll_after_its_first_hit(rules):
    played = struck(rules=rules, attack={"holds": True}, dice=[2, 13, 2, 2], rounds=4)
    assert attacks_by_round(played, "Ann") == [1, 1, 1, 1]
    assert values(played, "attack", "die", "Ann") == [2, 13, None, None]
    assert ["E1.holds" in why for why in values(played, "attack", "why", "Ann")] == [False, False, True, True]


@pytest.mark.parametrize("rules", PRESETS)
def test_a_slow_poison_kills_as_its_last_round_ends_and_a_second_dose_does_not_put_that_off(rules):
    played = struck(gives("poisoned", 3, at_end=[SLAY]), rules=rules, dice=[13] * 5, rounds=5)
    assert values(played, "slain", "round") == [3]
