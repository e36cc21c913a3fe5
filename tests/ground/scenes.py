"""Small scripted fights on a ground, under each kind of timing and initiative."""

import pytest

from tests.fights import fight, soldier, weapon

STILL = {"stun": False, "criticals": "none"}
OLD_SCHOOL = {
    f"{timing}, {initiative}": {"preset": "phased", "timing": timing, "initiative": initiative} | STILL
    for timing, initiative in [
        ("phased", "side_each_round"),
        ("phased", "side_once"),
        ("on_turn", "side_each_round"),
        ("on_turn", "side_once"),
        ("on_turn", "individual"),
    ]
}
PATHFINDER = {name: rules | {"game": "pathfinder"} for name, rules in OLD_SCHOOL.items()}


def under(*games):
    every = {
        f"{rules.get('game', 'old_school')}, {name}": rules for game in games for name, rules in game.items()
    }
    return pytest.mark.parametrize("rules", every.values(), ids=every)


EVERY_TIMING, IN_PATHFINDER, IN_BOTH_GAMES = (
    under(OLD_SCHOOL),
    under(PATHFINDER),
    under(OLD_SCHOOL, PATHFINDER),
)
BOW = weapon(name="sting", rate=1, range=50)
PIKE = weapon(name="goad", reach=True)
FLEE, CLOSE, CHARGE = {"do": "flee"}, {"do": "close"}, {"do": "charge"}


def post(name, **fields):
    """One who never moves."""
    return soldier(name, move=0, **fields)


def also(*attacks):
    return [{"name": attack["name"], "attacks": [attack]} for attack in attacks]


def scene(rules, wardens, reavers, others=(), *, distance=0, abreast=None, **script):
    """The Wardens have the initiative, unless `dice` says otherwise."""
    script.setdefault("dice", (6, 3, 1)[: 2 + len(others)])
    return fight(rules, wardens, reavers, others, ground={"distance": distance, "abreast": abreast}, **script)


def blows(played, actor=None):
    """Each attack as its round, its maker and its target."""
    return [(event["round"], event["actor"], event["target"]) for event in played.events("attack", actor)]


def moves(played, actor):
    """Each move as its round, its kind and the place that it ended at."""
    return [(event["round"], event["movement"], event.get("at")) for event in played.events("move", actor)]


def left(played):
    return {event["target"]: event["round"] for event in played.events("ruling") if event["what"] == "fled"}
