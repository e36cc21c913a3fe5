"""Small scripted fights between the sides Wardens and Reavers."""

from itertools import groupby

from rules_core import read_encounter, run
from rules_core.table.table import Table

MISS, HIT = 2, 14
"""For a plain `soldier`, who needs 12: too low even to glance, and one hit."""
HOLD, WITHDRAW = {"do": "hold"}, {"do": "withdraw"}


def weapon(damage="1", name="prong", **fields):
    return {"name": name, "damage": str(damage), **fields}


def natural(damage, name="talon", kind="primary", **fields):
    return weapon(damage, name, natural=kind, **fields)


def soldier(name, *attacks, **fields):
    """Needs 12 to hit another soldier, on the descending scale."""
    return {"name": name, "hp": 400, "ac": 4, "thac0": 16, "attacks": list(attacks) or [weapon()], **fields}


def hero(name, *attacks, bab=1, **fields):
    """For the ascending scale. With the default bonus it needs 12 to hit another hero."""
    attacks = [{"bonus": 6} | attack for attack in attacks or [weapon()]]
    return {"name": name, "hp": 400, "ac": 18, "bab": bab, "attacks": attacks, **fields}


def at(*targets, do="attack", **fields):
    return {"do": do, "targets": list(targets), **fields}


def encounter(rules, wardens, reavers, others=(), **fields):
    def side(name, members):
        if isinstance(members, dict) and "combatants" in members:
            return {"name": name, **members}
        return {"name": name, "combatants": members if isinstance(members, list) else [members]}

    return {"rules": rules, "sides": [side("Wardens", wardens), side("Reavers", reavers), *others], **fields}


class Played:
    """What a test wants to know of a log."""

    def __init__(self, log, hp, winner=None):
        self.log, self.hp, self.winner = log, hp, winner

    def events(self, kind, actor=None):
        return [e for e in self.log if e["type"] == kind and actor in (None, e.get("actor"))]

    def attacks(self, actor, key):
        """One field of each of a combatant's attacks."""
        return [event.get(key) for event in self.events("attack", actor)]

    def bonuses(self, actor):
        return [event["total"] - event["die"] for event in self.events("attack", actor)]

    def lost(self, name):
        return -sum(e.get("hp_change", 0) for e in self.log if e.get("target", e.get("actor")) == name)

    def why(self, actor=None):
        return {why for event in self.log if actor in (None, event.get("actor")) for why in event["why"]}

    @property
    def spells(self):
        return [(event["round"], event["outcome"]) for event in self.events("spell")]

    @property
    def order(self):
        """Each round's attackers: beats parted by commas, the simultaneous joined by `+`."""
        rounds = []
        for number in range(1, self.log[-1]["round"] + 1):
            attacks = [event for event in self.events("attack") if event["round"] == number]
            beats = [
                ("" if phase == "turn" else f"{phase} ") + "+".join(sorted({e["actor"] for e in beat}))
                for (_, phase), beat in groupby(attacks, lambda event: (event["beat"], event["phase"]))
            ]
            rounds.append(", ".join(beats))
        return rounds


def fight(rules, wardens, reavers, others=(), *, dice=(6, 1), rolls=(), orders=(), rounds=1, **fields):
    """Play with nothing left to chance: any attack die not given is a miss.

    `dice` is each side's initiative, or a list of them, the last repeating. Under individual initiative
    the order is as listed. In `rolls`, a bare list is attack dice.
    """
    read = read_encounter(encounter(rules, wardens, reavers, others, **fields))
    script = {}
    for side, given in zip(read.sides, dice, strict=True):
        listed = given if isinstance(given, list) else [given]
        script[side.name] = {"initiative": listed + listed[-1:] * 2 * rounds}
    for place, name in enumerate(name for names in read.names.values() for name in names):
        script[name] = {"initiative": [20 - place] * rounds}
    for name, given in dict(rolls).items():
        script[name] |= given if isinstance(given, dict) else {"attack": given}
    for names in read.names.values():
        for name in names:
            for purpose in ("attack", "confirm"):
                script[name][purpose] = script[name].get(purpose, []) + [MISS] * 8 * rounds
    result = run(read, 0, {"rolls": script, "orders": dict(orders)}, rounds)
    return Played(result.log, result.hp, result.winner)


def dealt(rules, attacker, rolls, order=None, target=None):
    """The damage of one round's attacks on a target that does nothing."""
    target = target or (hero if "bab" in attacker else soldier)("Post")
    name = attacker["name"]
    orders = {name: [order], target["name"]: [HOLD]}
    return fight(rules, attacker, target, rolls={name: rolls}, orders=orders).lost(target["name"])


class AtTable:
    """A fight played by hand, from the first round's initiative on."""

    def __init__(self, rules, wardens, reavers, dice=(6, 1)):
        self.table = Table.start(read_encounter(encounter(rules, wardens, reavers)), 0)
        self.dice(*dice)

    def do(self, do, **fields):
        self.table.do({"do": do, **fields})

    def dice(self, *dice):
        for die in dice:
            self.do("answer", die=die)

    @property
    def up(self):
        return self.table.fight.acting[0].fighter.name

    @property
    def played(self):
        return Played(self.table.log, {fighter.name: fighter.hp for fighter in self.table.fight.fighters})
