"""Small encounters, and every way that the engine's dice can fall in one."""

from collections import defaultdict
from fractions import Fraction

from rules_core.analysis.exact import attack_odds
from rules_core.analysis.scenario import Scenario
from rules_core.encounter import read_encounter
from rules_core.fight.dice import DiceSource
from rules_core.fight.play import play
from rules_core.fight.roster import new_fight


def encounter_of(party, foes, rules="blended", players=True, **fields):
    sides = [{"name": "Party", "players": players, "combatants": party}, {"name": "Foes", "combatants": foes}]
    return {"format": 1, "rules": rules, "sides": sides, **fields}


def scenario_of(*args, **fields):
    return Scenario(read_encounter(encounter_of(*args, **fields)))


def duel(attacker, target, rules):
    """The target has no attacks, so all the dice that matter are the attacker's."""
    return scenario_of(
        [{"name": "Wren", "hp": 10, "ac": 10, **attacker}], [{"name": "Post", "hp": 1000, **target}], rules
    )


def odds_of(scenario):
    fight = scenario.begin()
    return attack_odds(fight, *fight.fighters, hp_rolled=False)


class Branch(Exception):
    def __init__(self, sides, weights):
        self.sides, self.weights = sides, weights or dict.fromkeys(range(1, sides + 1), 1)


class GivenDice(DiceSource):
    """Shows the given faces in turn, and asks for a branch when they run out."""

    def __init__(self, faces):
        self.left = list(reversed(faces))

    def face(self, sides, weights=None):
        if not self.left:
            raise Branch(sides, weights)
        return self.left.pop()

    def draw(self):
        """Only hit dice are drawn, and they are d8s."""
        return (self.face(8) - 0.5) / 8

    def each(self, purpose, rollers, sides):
        return [sides - place for place in range(len(rollers))]

    def d20(self, purpose, matchup):
        attack = matchup.blow.attack
        has_plain_rider = attack.on_hit and attack.needs_roll == 1
        if has_plain_rider and matchup.blow.kind == "rolled" and matchup.criticals == "none":
            return self.verdict(20, matchup.hits)
        return self.face(20)

    def checks(self, purpose, attempts):
        return [self.verdict(attempt.check.sides, attempt.check.passes) for attempt in attempts]

    def verdict(self, sides, passes):
        """One face stands for all those with the same verdict, or riders would have too many branches."""
        faces = range(1, sides + 1)
        alike = [[face for face in faces if passes(face) == verdict] for verdict in (True, False)]
        return self.face(sides, {some[0]: len(some) for some in alike if some})

    def faces(self, purpose, dice, multiplier=1):
        return self.roll(dice) if dice else 0

    def roll(self, dice):
        return sum(self.face(abs(sides)) * (1 if sides > 0 else -1) for sides in dice.pool)


def enumerated(scenario, measure, rarest=0):
    """The chance of each value of `measure(fight)` after one round, leaving out branches below `rarest`."""
    found = defaultdict(Fraction)
    waiting = [((), Fraction(1))]
    while waiting:
        faces, chance = waiting.pop()
        try:
            dice = GivenDice(faces)
            fight = new_fight(scenario.encounter, dice.draw)
            play(fight, dice, 1)
        except Branch as branch:
            if chance / branch.sides >= rarest:
                waiting += [((*faces, face), chance * n / branch.sides) for face, n in branch.weights.items()]
        else:
            found[measure(fight)] += chance
    return found
