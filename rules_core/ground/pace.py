"""How far a creature moves in a round (rule G4)."""

from rules_core.encounter.model import Combatant, Encounter

_USUAL_MOVE = {"old_school": 90, "pathfinder": 30}


def speed(entry: Combatant, encounter: Encounter) -> int:
    """Feet a round. With no ground only rule U12 asks, and it counts in Pathfinder's feet."""
    game = encounter.rules.game if encounter.ground else "pathfinder"
    move, fly = entry.speeds_in(game)
    return max(_USUAL_MOVE[game] if move is None else move, fly)
