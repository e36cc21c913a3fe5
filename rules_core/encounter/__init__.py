"""An encounter: its model, its tables, and how it is read and checked."""

from rules_core.encounter.dice import Dice, parse_dice
from rules_core.encounter.model import Attack, Combatant, Encounter, Side
from rules_core.encounter.reader import read_combatant, read_encounter
from rules_core.encounter.switches import Rules

__all__ = [
    "Attack",
    "Combatant",
    "Dice",
    "Encounter",
    "Rules",
    "Side",
    "parse_dice",
    "read_combatant",
    "read_encounter",
]
