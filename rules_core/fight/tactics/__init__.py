"""Choosing what a combatant does when nobody has told it. This only returns orders, and changes nothing."""
