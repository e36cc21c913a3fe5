"""Changing a line of the log: going back to before a die, and playing forward with another in its place.

1. `recording.py` plays the recorded commands once more, to learn what each die was for.
2. `tracking.py` has the dice that tell it, and that put a recorded die in place of a new one.
3. `remainder.py` feeds the recorded dice and rulings to the changed fight, for as long as they apply.

None of them knows a rule. A new kind of step is replayed so long as it asks for its dice.
"""
