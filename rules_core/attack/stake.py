"""What one creature is worth to its side, and how hit points change that (rule T4).

Half of a side's worth is its hit points, and half is the harm that it does. So a foe that hits hard is worth
more than its hit points, and the blow that fells it is worth more than the blows before.
"""

from typing import NamedTuple

_FOR_STANDING = 0.4
"""The share of its clout that a creature keeps until it falls. The rest dwindles with its hit points."""


class Stake(NamedTuple):
    """All is in hit points of the creature's own side."""

    hp: float
    most_hp: float
    clout: float
    """What the harm that it will do in the rest of the fight is worth."""
    length: float
    """How many more rounds the fight is likely to last."""
    risk: float = 1.0
    """From 0 to 1, how far it is likely to need the hit points that it has."""
    must_close: bool = False
    """Whether it has to move before it can strike."""

    @property
    def of_a_hit_point(self) -> float:
        return (1 + (1 - _FOR_STANDING) * self.clout / self.most_hp) / 2

    @property
    def whole(self) -> float:
        """What is lost if it falls."""
        return self.hp * self.of_a_hit_point + _FOR_STANDING * self.clout / 2 if self.hp > 0 else 0.0

    def lost_to(self, mean: float, spread: float) -> float:
        """Damage counts up to the hit points left. It is taken to lie evenly within `spread` of `mean`."""
        hp, most_hp, clout = self[:3]
        a_point = (1 + (1 - _FOR_STANDING) * clout / most_hp) / 2
        if hp > mean + spread:
            return mean * a_point
        if hp <= mean - spread or not spread:
            return self.whole
        fells = min(1.0, (mean + spread - hp + 0.5) / (2 * spread))
        taken = mean - (mean + spread - hp) ** 2 / (4 * spread)
        return max(0.0, taken * a_point + fells * _FOR_STANDING * clout / 2) if hp > 0 else 0.0

    def gained_by(self, healing: float) -> float:
        """Healing is worth the rounds of action that it buys: none, for one who stays down or is safe."""
        healed = self._replace(hp=min(self.hp + healing, self.most_hp))
        return (healed.whole - self.whole) * self.risk

    def share_of_the_fight(self, rounds: float) -> float:
        return max(0.0, min(rounds / self.length, 1.0))
