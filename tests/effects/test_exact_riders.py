"""The exact odds of riders and defences, against every fall of the dice through the engine."""

import json

import pytest

from rules_core.analysis.exact import attack_odds, means_by_ac
from rules_core.api.odds import attack
from rules_core.cli import main
from rules_core.errors import InputError
from tests.analysis.helpers import duel, encounter_of, enumerated, odds_of
from tests.table.helpers import do, one, table_of


def claw(damage, *on_hit, **fields):
    return {"name": "claw", "on_hit": list(on_hit), **({"damage": damage} if damage else {}), **fields}


def save(column, *fail, **fields):
    return {"save": column, "fail": list(fail), **fields}


def always(name, **numbers):
    return {"stances": [{"name": name, "on": True, **numbers}]}


def by_thac0(*attacks, **fields):
    return {"thac0": 15, "attacks": list(attacks), **fields}


def by_bab(bab, *attacks, **fields):
    return {"bab": bab, "attacks": list(attacks), **fields}


# These conditions have no numbers, so that the engine's target too stays as it was.
MARKED, HEXED, SLAY = {"condition": "marked"}, {"condition": "hexed", "rounds": 2}, {"slay": True}
BURN = save("breath", {"damage": "1d2+3", "type": "fire"}, HEXED, **{"pass": "half"})
NO_CRITICALS = {"preset": "pathfinder", "criticals": "none"}
CASES = {
    "a hug on an 18": (by_thac0(claw("1", {"damage": "1d2+4"}, needs_roll=18)), {"ac": 5}, "phased"),
    "a save for half": (by_thac0(claw("1d2", BURN)), {"ac": 5, "resist": {"fire": 1}}, "phased"),
    "evasion": (
        by_thac0(claw("2", BURN)),
        {"ac": 5, "traits": ["evasion"], "vulnerable": ["fire"]},
        "phased",
    ),
    "immunity": (by_thac0(claw("2", BURN)), {"ac": 5, "immune": ["fire"]}, "phased"),
    "reduction that stops the rider": (by_thac0(claw("1d3", BURN)), {"ac": 5, "dr": 2}, "stunlock"),
    "a weapon that cannot harm": (by_thac0(claw("1d3", BURN)), {"ac": 5, "harmed_by": "silver"}, "phased"),
    "a touch, with an effect on a pass": (
        by_thac0(
            claw(None, save("spells", MARKED | {"rounds": 2}, **{"pass": [HEXED, {"damage": "3"}]}), count=2)
        ),
        {"ac": 5},
        "phased",
    ),
    "a rend": (by_thac0(claw("1", {"damage": "1d2+2"}, MARKED, count=3, needs_hits=2)), {"ac": 5}, "phased"),
    "a grab and a squeeze": (
        by_bab(3, claw("2", {"manoeuvre": "grab", "fail": [{"damage": "3"}, save("fort", MARKED, dc=12)]})),
        {"ac": 12, "bab": 2},
        "pathfinder",
    ),
    "riders under the single roll": (by_bab(6, claw("3", BURN)), {"ac": 14, "bab": 0}, "unchained"),
    "a miss chance": (
        by_bab(3, claw("1d2", MARKED)),
        {"ac": 12, **always("blur", miss_chance=20)},
        "pathfinder",
    ),
    "a miss chance for the single roll": (by_bab(6, claw("4"), **always("blinded")), {"ac": 14}, "unchained"),
    "a helpless target": (
        by_thac0(claw("1d3", BURN, extra="1d2", count=2)),
        {"ac": 5, **always("paralysed")},
        "phased",
    ),
    "a helpless target of the single roll": (
        by_thac0(claw("1d3"), multi_attack="1"),
        {"ac": 5, **always("paralysed")},
        "blended",
    ),
    "a helpless target in Pathfinder": (by_bab(1, claw("1d3")), {"ac": 20, **always("held")}, "pathfinder"),
    "stances": (
        by_bab(4, claw("1d2"), level=1, stances=[{"name": n, "on": True} for n in ("rage", "sneak attack")]),
        {"ac": 15, "dr": 3},
        NO_CRITICALS,
    ),
    "a backstab against resistance": (
        by_thac0(claw("1d3", properties=["piercing"]), **always("backstab")),
        {"ac": 5, "resist": {"piercing": "half"}},
        "phased",
    ),
}
DEADLY = {
    "poison": (by_thac0(claw("1d2", save("death", SLAY), count=2)), {"ac": 5}, "phased"),
    "drain": (by_thac0(claw("1", {"drain": "1d2"}, count=2)), {"ac": 5, "level": 3}, "phased"),
    "drain and lost Constitution that take hit points": (
        by_bab(1, claw("1d2", {"drain": 1}, {"ability": "con", "points": "1d2"}, {"damage": "1d2"})),
        {"ac": 10, "level": 2},
        NO_CRITICALS,
    ),
}
RAREST = 1e-13


def chance(played, test):
    return float(sum(share for seen, share in played.items() if test(seen)))


@pytest.mark.parametrize(("attacker", "target", "rules"), CASES.values(), ids=CASES)
def test_damage_and_conditions_equal_the_engines(attacker, target, rules):
    def outcome(fight):
        return fight.fighters[0].dealt, tuple(each.name for each in fight.fighters[1].profile.conditions)

    scenario = duel(attacker, target, rules)
    odds, played = odds_of(scenario), enumerated(scenario, outcome, RAREST)
    for damage in {*odds.distribution, *(seen[0] for seen in played)}:
        expected = chance(played, lambda seen, damage=damage: seen[0] == damage)
        assert odds.distribution.get(damage, 0) == pytest.approx(expected, abs=1e-10)
    assert odds.mean == pytest.approx(float(sum(seen[0] * share for seen, share in played.items())))
    names = {name for seen in played for name in seen[1]}
    assert odds.conditions == pytest.approx(
        {n: chance(played, lambda seen, n=n: n in seen[1]) for n in names}
    )


@pytest.mark.parametrize(("attacker", "target", "rules"), (CASES | DEADLY).values(), ids=CASES | DEADLY)
def test_the_chances_to_stun_and_fell_equal_the_engines(attacker, target, rules):
    def outcome(fight):
        return any(event["type"] == "stun" for event in fight.log), fight.fighters[1].hp <= 0

    rules = (rules if isinstance(rules, dict) else {"preset": rules}) | {"stun": True}
    scenario = duel(attacker, target | {"hp": 9}, rules)
    odds, played = odds_of(scenario), enumerated(scenario, outcome, RAREST)
    expected = [chance(played, lambda seen: seen[0]), chance(played, lambda seen: seen[1])]
    assert [odds.stun, odds.fell] == pytest.approx(expected, abs=1e-10)


@pytest.mark.parametrize(("attacker", "target", "rules"), DEADLY.values(), ids=DEADLY)
def test_the_chance_to_slay_equals_the_engines(attacker, target, rules):
    scenario = duel(attacker, target, rules)
    played = enumerated(scenario, lambda fight: fight.fighters[1].dead)
    assert odds_of(scenario).slain == pytest.approx(float(played[True]))


def test_paralysis_from_one_claw_does_not_make_the_next_hit_certain():
    odds = odds_of(
        duel(by_thac0(claw("1", save("death", {"condition": "held"}), count=3)), {"ac": 5}, "phased")
    )
    assert odds.mean == pytest.approx(3 * 0.55)
    assert odds.conditions == pytest.approx({"paralysed": 1 - (1 - 0.55 * 0.65) ** 3})


def test_the_chart_by_ac_counts_riders():
    attacker = CASES["a rend"][0]
    fight = duel(attacker, {"ac": 5}, "phased").begin()
    rows = {row["ac"]: row["separate"] for row in means_by_ac(fight, *fight.fighters)}
    assert rows[1] == pytest.approx(odds_of(duel(attacker, {"ac": 1}, "phased")).mean)


@pytest.mark.parametrize(
    ("condition", "mean"),
    [
        ({"condition": "staggered"}, 0.55),
        ({"condition": "unseen", "hit": 4, "ends_on": "attack"}, 0.75 + 0.3),
    ],
)
def test_the_attackers_own_conditions_count(condition, mean):
    rules = NO_CRITICALS | {"initiative": "side_once"}
    table = table_of(
        [{"name": "Wren", "hp": 9, "ac": 9, **by_bab(6, claw("1"))}], [one("Post", ac=16)], rules
    )
    do(table, "effects", who="Wren", effects=[condition])
    assert attack_odds(table.fight, *table.fight.fighters).mean == pytest.approx(mean)


def test_riders_with_too_many_cases_are_refused():
    riders = [save("death", {"condition": f"curse {number}"}) for number in range(24)]
    with pytest.raises(InputError, match="too many outcomes"):
        odds_of(duel(by_thac0(claw("1", *riders)), {"ac": 5}, "phased"))


def test_the_command_and_the_page_are_told_of_conditions_and_slaying(tmp_path, capsys):
    bite = claw("1", save("death", SLAY), {"condition": "held"})
    encounter = encounter_of([one("Asp", attacks=[bite])], [one("Post")], "phased")
    (path := tmp_path / "asp.json").write_text(json.dumps(encounter))
    command = ["odds", str(path), "--attacker", "Asp", "--target", "Post", "--lang", "en"]
    main([*command, "--json"])
    found = json.loads(capsys.readouterr().out)
    assert (found["conditions"]["paralysed"], found["slain"]) == pytest.approx((0.55, 0.55 * 0.65))
    main(command)
    assert "Leaves it paralysed" in capsys.readouterr().out
    reply = attack({"subject": {"encounter": encounter}, "attacker": 0, "target": 1, "lang": "en"})
    assert (reply["conditions"], reply["slain"]) == (found["conditions"], found["slain"])
