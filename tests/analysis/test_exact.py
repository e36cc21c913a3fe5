import pytest
from icepool import d

from rules_core.analysis.exact import attack_odds, means_by_ac
from rules_core.analysis.shares import interval
from rules_core.analysis.sums import Budget
from rules_core.errors import InputError
from rules_core.fight.dice import DiceSource
from rules_core.fight.play import play
from tests.analysis.helpers import duel, enumerated, odds_of


def weapon(damage, **fields):
    return {"name": "blade", "damage": damage, **fields}


VETERAN = {"bab": 8, "attacks": [weapon("1d10+4", bonus=12)]}
BEAST = [
    weapon("1d2", natural="primary", count=2),
    weapon("3", natural="primary"),
    weapon("1", natural="secondary"),
]
SMALL_CASES = {
    "one swing that may do less than 1": ({"thac0": 15, "attacks": [weapon("1d4-2")]}, {"ac": 5}, "phased"),
    "two weapons": ({"thac0": 12, "attacks": [weapon("1d3"), weapon("2", hand="off")]}, {"ac": 4}, "phased"),
    "an iterative": ({"thac0": 15, "multi_attack": "1/2", "attacks": [weapon("1d3")]}, {"ac": 6}, "phased"),
    "an iterative that comes late": (
        {"thac0": 15, "multi_attack": "1/2", "attacks": [weapon("1d3")]},
        {"ac": 6},
        {"preset": "phased", "extra_attack": "late"},
    ),
    "doubling through reduction": (
        {"thac0": 15, "attacks": [weapon("1d4+1")]},
        {"ac": 5, "dr": 3},
        "stunlock",
    ),
    "a 20 too narrow to double": ({"thac0": 19, "attacks": [weapon("1d4")]}, {"ac": 0}, "stunlock"),
    "a confirmed critical with fire": (
        {"bab": 3, "attacks": [weapon("1d2+1", threat=19, multiplier=3, extra="1d2")]},
        {"ac": 14, "dr": 3},
        "pathfinder",
    ),
    "two attacks from base attack": ({"bab": 6, "attacks": [weapon("3")]}, {"ac": 18}, "pathfinder"),
    "reduction overcome, by touch": (
        {"bab": 1, "attacks": [weapon("1d3x2", touch=True, properties=["magic"])]},
        {"ac": 25, "touch_ac": 9, "dr": 5, "dr_bypass": "magic"},
        "pathfinder",
    ),
    "an effect with no damage": (
        {"bab": 1, "attacks": [{"effect": "sleep", "extra": "1d3"}]},
        {"ac": 9},
        "pathfinder",
    ),
    "a single roll with two criticals": (
        {"bab": 11, "attacks": [weapon("1d2+3", threat=19)]},
        {"ac": 19, "dr": 1},
        "unchained",
    ),
    "a single roll with two weapons": (
        {"bab": 6, "attacks": [weapon("4", bonus=[8, 3], threat=18), weapon("2", bonus=[7, 2], hand="off")]},
        {"ac": 16},
        "unchained",
    ),
    "a single roll with natural attacks": ({"bab": 4, "attacks": BEAST}, {"ac": 13}, "unchained"),
    "a single roll over slots, hasted": (
        {
            "thac0": 10,
            "haste": True,
            "multi_attack": "1",
            "attacks": [weapon("3"), weapon("2", iterative=True)],
        },
        {"ac": 5},
        "blended",
    ),
    "a single roll that doubles": (
        {"thac0": 10, "attacks": [weapon("1d2+3", rate=2)]},
        {"ac": 5},
        {"preset": "blended", "criticals": "doubling"},
    ),
    **{
        f"a smite's first hit, {rules}": (
            {"bab": 6, "attacks": [weapon("2")], "stances": [{"name": "smite evil", "on": True}]},
            {"ac": 18, "traits": ["evil", "undead"]},
            rules,
        )
        for rules in ("pathfinder", "unchained")
    },
    **{
        f"the first attack on a blurred foe, {rules}": (
            {"thac0": 15, "attacks": [weapon("3", count=2)]},
            {"ac": 6, "lingering": {"conditions": ["blurred"]}},
            rules,
        )
        for rules in ("phased", "blended")
    },
    "true strike on the first of two attacks": (
        {"bab": 6, "attacks": [weapon("3")], "lingering": {"conditions": ["true strike"]}},
        {"ac": 18},
        "pathfinder",
    ),
}
RAREST = 1e-15


def with_stun(rules):
    return {**(rules if isinstance(rules, dict) else {"preset": rules}), "stun": True}


def events(fight, kind):
    return [event for event in fight.log if event["type"] == kind]


@pytest.mark.parametrize(("attacker", "target", "rules"), SMALL_CASES.values(), ids=SMALL_CASES)
def test_the_distribution_equals_every_fall_of_the_dice_through_the_engine(attacker, target, rules):
    scenario = duel(attacker, target, rules)
    odds, played = odds_of(scenario), enumerated(scenario, lambda fight: fight.fighters[0].dealt, RAREST)
    for damage in {*odds.distribution, *played}:
        assert odds.distribution.get(damage, 0) == pytest.approx(float(played[damage]), abs=1e-12), damage
    assert odds.mean == pytest.approx(
        float(sum(damage * chance for damage, chance in played.items())), abs=1e-10
    )


@pytest.mark.parametrize("hp", [7, 13])
@pytest.mark.parametrize(("attacker", "target", "rules"), SMALL_CASES.values(), ids=SMALL_CASES)
def test_the_chances_to_hit_stun_and_fell_equal_the_engines(attacker, target, rules, hp):
    def outcome(fight):
        hit = any(event["result"] in ("hit", "critical") for event in events(fight, "attack"))
        return hit, bool(events(fight, "stun")), fight.fighters[1].hp <= 0

    scenario = duel(attacker, {**target, "hp": hp}, with_stun(rules))
    odds, played = odds_of(scenario), enumerated(scenario, outcome, RAREST)
    expected = [float(sum(chance for seen, chance in played.items() if seen[k])) for k in range(3)]
    assert [odds.hit, odds.stun, odds.fell] == pytest.approx(expected, abs=1e-12)


def test_a_target_with_hit_dice_has_every_total_that_they_can_give():
    target = {"ac": 6, "hp": None, "hd": "1-1", "wounds": 0}
    scenario = duel({"thac0": 15, "attacks": [weapon("1d4")]}, target, with_stun("phased"))
    played = enumerated(scenario, lambda fight: (bool(events(fight, "stun")), fight.fighters[1].hp <= 0))
    odds = odds_of(scenario)
    assert (odds.stun, odds.fell) == pytest.approx((float(played[True, False]), float(played[False, True])))


@pytest.mark.parametrize(("preset", "mean"), [("pathfinder", 9.47625), ("unchained", 9.83375)])
def test_a_veteran_against_ac_21_averages_what_is_worked_out_on_paper(preset, mean):
    odds = odds_of(duel(VETERAN, {"ac": 21}, preset))
    assert odds.mean == pytest.approx(mean, abs=1e-12)
    assert sum(damage * chance for damage, chance in odds.distribution.items()) == pytest.approx(mean)
    assert odds.stun is None


@pytest.mark.parametrize("preset", ["stunlock", "phased", "unchained", "pathfinder", "blended"])
def test_played_rounds_agree_with_the_exact_chance_to_fell(preset):
    ac = 17 if preset in ("unchained", "pathfinder") else 3
    scenario = duel({**VETERAN, "haste": True}, {"ac": ac, "hp": None, "hd": "4", "dr": 2}, preset)
    felled = 0
    for seed in range(2000):
        fight = scenario.begin(dice := DiceSource(seed))
        play(fight, dice, 1)
        felled += fight.fighters[1].hp <= 0
    low, high = interval(felled, 2000, z=3)
    assert low < odds_of(scenario).fell < high


def test_an_endless_tail_is_cut_below_one_in_a_trillion():
    odds = odds_of(duel({"thac0": 10, "attacks": [weapon("1d8", count=3)]}, {"ac": 5}, "stunlock"))
    assert 0 < 1 - sum(odds.distribution.values()) < 1.01e-12


def test_a_finite_distribution_keeps_its_rarest_outcome():
    odds = odds_of(duel({"bab": 16, "attacks": [weapon("1d12")]}, {"ac": 10}, "pathfinder"))
    assert 0 < odds.distribution[96] < 1e-12


def test_the_chart_by_ac_has_both_ways_of_rolling_at_every_ac():
    fight = duel(VETERAN, {"ac": 21}, "unchained").begin()
    rows = {row["ac"]: row for row in means_by_ac(fight, *fight.fighters)}
    assert list(rows) == list(range(11, 32))
    assert rows[21] == pytest.approx({"ac": 21, "separate": 9.47625, "single_roll": 9.83375})
    assert rows[14]["separate"] == pytest.approx(odds_of(duel(VETERAN, {"ac": 14}, "pathfinder")).mean)


def test_the_chart_by_ac_counts_down_under_descending_armour():
    fight = duel(VETERAN, {"ac": 6}, "blended").begin()
    assert [row["ac"] for row in means_by_ac(fight, *fight.fighters)] == list(range(10, -11, -1))


def test_other_switches_leave_the_armour_scale_alone():
    fight = duel(VETERAN, {"ac": -1}, "blended").duel({"preset": "pathfinder"})
    assert attack_odds(fight, *fight.fighters).mean == pytest.approx(9.47625)


def test_a_character_with_no_attack_deals_nothing():
    odds = odds_of(duel({}, {"ac": 5}, "blended"))
    assert (odds.distribution, odds.mean, odds.hit, odds.stun, odds.fell) == ({0: 1}, 0, 0, 0, 0)


def test_dice_with_too_many_outcomes_are_refused():
    with pytest.raises(InputError, match="too many outcomes"):
        odds_of(duel({"thac0": 10, "attacks": [weapon("1000d1000")]}, {"ac": 5}, "phased"))


@pytest.mark.parametrize("other", [20 @ d(6) - 50, (6 @ d(12)).map(lambda total: total * 2), d(6) * 1000])
def test_the_quick_way_to_add_dice_gives_what_icepool_gives(other):
    assert Budget().add(8 @ d(10), other).equals(8 @ d(10) + other)


@pytest.mark.parametrize(("rules", "count"), [("pathfinder", 6), ("stunlock", 1)])
def test_a_smite_of_the_twentieth_level_is_not_refused(rules, count):
    falchion = weapon("2d4+17", bonus=34, threat=15, extra="2d6", count=count)
    paladin = {"bab": 20, "level": 20, "haste": True, "attacks": [falchion]}
    fight = duel(
        paladin | {"stances": [{"name": "smite evil", "on": True}]}, {"ac": 10, "traits": ["evil"]}, rules
    )
    odds = odds_of(fight)
    assert sum(damage * chance for damage, chance in odds.distribution.items()) == pytest.approx(odds.mean)
