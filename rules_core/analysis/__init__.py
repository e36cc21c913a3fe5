"""The odds: exact for one attack, simulated for a whole fight. Only the exact odds need icepool."""
