"""Small fights for the table's tests, and a referee who taps at random."""

import json
from random import Random

from rules_core import read_encounter
from rules_core.formats.saves import read_save
from rules_core.narration.card import card
from rules_core.narration.changes import line_changes, may_be_changed
from rules_core.narration.stat_block.numbers import against_its_target
from rules_core.table.table import Table
from tests.encounters import random_order
from tests.ground.encounters import MOVES, PLANS
from tests.special_encounters import random_effect

SWORD = [{"name": "sword", "damage": "1d8"}]


def one(name, **fields):
    return {"name": name, "hp": 30, "ac": 5, "thac0": 15, "attacks": SWORD} | fields


def table_of(party, foes, rules="stunlock", dice=(), seed=1, **fields):
    """A fight between Party and Foes, with the first `dice` entered."""
    rules = {"preset": rules, "stun": False} if isinstance(rules, str) else rules
    sides = [{"name": "Party", "players": True, "combatants": party}, {"name": "Foes", "combatants": foes}]
    table = Table.start(read_encounter({"rules": rules, "sides": sides} | fields), seed)
    enter(table, *dice)
    return table


def do(table, name, /, **arguments):
    table.do({"do": name, **arguments})


def enter(table, *dice):
    for die in dice:
        do(table, "answer", die=die)


def hit(table, damage):
    do(table, "answer", verdict="hit")
    do(table, "answer", total=damage)


def miss(table, times=1):
    for _ in range(times):
        do(table, "answer", verdict="miss")


def up(table):
    """The name of whoever is asked, or the kind of question if it is nobody's."""
    return (
        card(table.fight, table.question, "en").get("name") or card(table.fight, table.question, "en")["kind"]
    )


def fighter(table, name):
    return next(each for each in table.fight.fighters if each.name == name)


def needs_of(table, name):
    """The line of its stat block that says what it needs against its target."""
    (row,) = against_its_target(table.fight, fighter(table, name), "en")
    return row["more"][0]


def events(table, kind):
    return [event for event in table.log if event["type"] == kind]


def reloaded(table):
    return read_save(json.loads(json.dumps(table.save())))


def random_answer(rng: Random, question):
    kind = question and question.kind
    if kind == "dice":
        return {
            "do": "answer",
            "key": rng.choice(question.rows).key,
            "die": rng.randint(1, question.sides),
        }
    if kind == "d20":
        given = rng.choice(
            [{"die": rng.randint(1, 20)}, {"total": rng.randint(1, 30)}, {"hits": rng.randint(1, 3)}]
        )
        verdict = rng.choice(["miss", "glancing", "hit", "critical"])
        return {"do": "answer", **given, **({"verdict": verdict} if "hits" in given else {})}
    if kind == "checks":
        row = rng.choice(question.rows)
        given = rng.choice(
            [{"die": rng.randint(1, row.attempt.check.sides)}, {"verdict": rng.choice(["passes", "fails"])}]
        )
        return {"do": "answer", "key": row.key, **given}
    if kind == "damage":
        return {"do": "answer", "total": rng.randint(0, 12)}
    if kind == "choice":
        return {"do": "answer", "choice": rng.randrange(len(question.options))}
    return {"do": "roll"}


def random_ruling(rng: Random, table):
    names = [each.name for each in table.fight.fighters]
    who, other = rng.sample(names, 2)
    side, on = rng.randrange(len(table.fight.sides)), rng.random() < 0.7
    attacks = [index for index, event in enumerate(table.log) if event["type"] in ("attack", "harm")] or [0]
    rulings = {
        "damage": {"who": [who, other], "saved": [other], "amount": rng.randint(0, 15)},
        "heal": {"amount": rng.randint(1, 25)},
        "temporary": {"amount": 5},
        "correct": {"event": rng.choice(attacks), "amount": rng.choice([0, 2, 6, 14])}
        | ({} if on else {"target": other}),
        "bleed": {"on": on},
        "let_act": {"on": on},
        "stun": {"attacks": rng.randint(0, 2)},
        "waive_dr": {"on": on},
        "condition": {
            "name": rng.choice(["hexed", "hexed", "prone", "hasted", "turned", "charmed"]),
            "rounds": rng.randint(0, 2),
            "edge": rng.choice(["round", "start", "end"]),
            "anchor": other,
            rng.choice(["hit", "damage", "ac", "hp"]): rng.choice([-2, 2]),
            "helpless": not on,
            "secret": rng.random() < 0.3,
        },
        "end_condition": {"condition": 1},
        "effects": {"who": [who, other], "effects": [random_effect(rng)]},
        "use": {
            "power": rng.choice(["knack 0", "fireball", "bless", "sleep", "cure light wounds"]),
            "targets": [other] * on,
            "roll": side == 0,
            "allow": rng.random() < 0.5,
        },
        "restore_spell": {},
        "stance": {"name": rng.choice(["rage", "rapid shot", "power attack"]), "on": on},
        "adjust": rng.choice([{"flanking": on}, {"amount": -2}]),
        "end_fight": {"as": rng.choice([None] * 6 + ["fled", "surrendered", "flight", "parley"])},
        "note": {"text": "rain"},
        "target": {"target": other},
        "order": {"order": random_order(rng, names), "next": not on},
        "up": {},
        "later": {},
        "skip": {},
        "grant": {"target": other, "kind": rng.choice(["immediate", "free", "opportunity"])},
        "initiative": {"side": side},
        "break_contact": {},
        "edit": rng.choice(
            [{"hp_now": rng.randint(-3, 20)}]
            + [
                {"changes": changes}
                for changes in ({"ac": 3}, {"haste": on}, {"hidden": on}, {"attacks": SWORD * on})
            ]
        ),
        "side": {"side": side},
        "leave": {"as": rng.choice(["fled", "removed"])},
        "return": {},
        "reinforce": {
            "side": side,
            "combatants": [one("Straggler", hp="2d6")],
            **({} if on else {"round": 4}),
            **rng.choice([{}, {"new_side": "Wolves"}, {"new_side": "Watch", "ally": side}]),
        },
        "dice": {"side": side, "app": on},
        "roller": {},
        "morale": {"side": side, "choice": rng.choice(["roll", "hold"])},
    }
    if table.fight.ground is not None:
        rulings |= {
            "place": rng.choice([{"at": rng.choice([0, 30, 60])}, {"by": rng.choice([-30, 10])}]),
            "distance": {"feet": rng.choice([0, 30, 200])},
            "width": {"abreast": rng.choice([None, 1, 2])},
            "rank": {"rank": "front" if on else "behind"},
            "plan": {"who": [who, other], "plan": rng.choice(PLANS)},
            "morale": rng.choice(
                [{"who": [who, other]}, {"side": side, "choice": "flee"}, rulings["morale"]]
            ),
            "carry_on": {},
        }
        if rng.random() < 0.4:
            rulings["order"] |= {"order": {"do": rng.choice(MOVES)}, "insist": side == 0}
    name = rng.choice([*rulings, "order", "order", "up"])
    return {"do": name, "who": who} | rulings[name]


def random_change(rng: Random, table):
    """Of any die or target in one of the latest lines, or else a tap that changes no line."""
    lines = [event["id"] for event in table.log[-12:] if may_be_changed(event)]
    offered = line_changes(table, [line := rng.choice(lines)], "en") if lines else {}
    if offered.get("targets") and rng.random() < 0.3:
        return {"do": "amend", "event": line, "target": rng.choice(offered["targets"])["id"]}
    if not offered.get("dice"):
        return {"do": "roll"}
    die = rng.choice(offered["dice"])
    number = {"die": rng.randint(1, die["sides"])} if die["sides"] else {"total": rng.randint(0, 14)}
    answers = [each["answer"] for each in die["alternatives"]] + [number] * (die["kind"] != "choice")
    return {"do": "amend", "event": line, "key": die["key"], **rng.choice(answers)}


def random_tap(rng: Random, table):
    pick = rng.random()
    if pick < 0.4:
        return random_answer(rng, table.question)
    if pick < 0.65:
        return {
            "do": rng.choice(["roll", "roll", "roll", "roll_group", "round", "next", "undo", "undo", "redo"])
        }
    return random_change(rng, table) if pick < 0.72 else random_ruling(rng, table)
