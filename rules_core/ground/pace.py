"""How far a creature moves in a round (rule G4)."""

from typing import Literal, NamedTuple

from rules_core.encounter.kinds import Game
from rules_core.encounter.model import Combatant, Encounter

Movement = Literal["close", "charge", "withdraw", "flee", "step", "pass_on", "wait"]
"""A `step` is the move that a mobile full attack makes (rule U12). To `wait` is to find nobody in reach.
To `pass_on` is to leave with the rest of a move, after striking in the course of it (rule H7).
"""


class Paces(NamedTuple):
    """One game's numbers for moving."""

    usual_speed: int
    melee_within: int
    """Sides that begin this many feet apart, or fewer, begin in melee."""
    rounds_between_charges: int
    speeds: dict[Movement, float]
    """How many times its speed a creature covers with each kind of move."""


PACES: dict[Game, Paces] = {
    "old_school": Paces(90, 10, 10, {"close": 1, "charge": 2, "withdraw": 0.5, "flee": 1, "step": 1}),
    "pathfinder": Paces(30, 5, 0, {"close": 2, "charge": 2, "withdraw": 2, "flee": 4, "step": 1}),
}
PARTING_BONUS = 4
"""To hit one who flees, in an old-school game."""


def speed(entry: Combatant, encounter: Encounter) -> int:
    """Feet a round. With no ground only rule U12 asks, and it counts in Pathfinder's feet."""
    game = encounter.rules.game if encounter.ground else "pathfinder"
    move, fly = entry.speeds_in(game)
    return max(PACES[game].usual_speed if move is None else move, fly)
