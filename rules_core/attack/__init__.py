"""What a blow does: routines, rolls, the single roll, damage and stun.

Pure functions, shared with the odds.
"""
