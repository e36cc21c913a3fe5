"""From dice and adjustments to a place in the order (rules I2-I7 and I12)."""

from rules_core.encounter.model import Combatant
from rules_core.encounter.switches import Rules
from rules_core.encounter.tables import reaction_adjustment

# A rank is one number, lowest first, so that each of these outweighs all those below it.
SURPRISED = 2.0**20
DROP = 2.0**-10
MODIFIER = 2.0**-12
NUDGE = 2.0**-24


def adjustment(combatant: Combatant, rules: Rules, missile: bool) -> int:
    """What a combatant adds to its initiative die (I4, I5, I12)."""
    dexterity_counts = rules.initiative == "side_once" or (rules.initiative == "side_each_round" and missile)
    return combatant.init + (reaction_adjustment(combatant.dex) if dexterity_counts else 0)


def individual_tie_break(modifier: int, roll_off_place: int) -> float:
    """What is added to a rank so that the higher modifier, then the roll-off, comes first (rule I12)."""
    return -modifier * MODIFIER + roll_off_place * 4 * NUDGE
