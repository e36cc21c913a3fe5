"""The most that one input may ask for."""

COMBATANTS = 1_000
SIDES = 20
ATTACKS_A_ROUND = 100
DICE = 1_000
DIE_SIDES = 1_000
FILE_BYTES = 5_000_000
NESTING = 32
"""How deep JSON may nest: enough for the deepest effects, in a fight, in a backup."""
NUMBER = 1_000_000
MODIFIER = 1_000
NAME_LENGTH = 200
TEXT_LENGTH = 20_000
ALTERNATIVES = 20
EFFECTS = 50
"""Effects in one rider or power, counting those inside others."""
EFFECT_NESTING = 5
"""Enough for a poison: a save, its condition, that condition's save each round, and the harm."""
SUMMONED = 100
"""Creatures summoned in one fight, counting those who have gone."""
ZONES = 20
"""Zones at one time."""
MIRROR_IMAGES = 8
POWERS = 100
STANCES = 20
TOUCHES_A_ROUND = 20_000
"""Creatures that all of a fight's auras and areas can touch in one round, counted once for each user."""
CAMPAIGN_ROOMS = 500
LEVEL = 100
SAVE = 100
EXPERIENCE = 100_000_000
ROUNDS = 100
"""Automatic play stops as a draw after this many rounds (rule A7)."""
ROUNDS_ON_A_GROUND = 300
QUIET_ROUNDS = 10
"""On a ground it also stops after this many in which nobody moves or attacks (G8)."""
SEED = 2**53 - 1
"""The largest whole number that JavaScript holds exactly."""
DRAWS = 100_000_000
"""Dice that a saved fight may have used."""
FEET = 10_000
"""A distance, a speed, a range, or a place either side of 0."""
