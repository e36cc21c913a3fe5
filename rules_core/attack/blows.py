"""A blow: one swing of one attack, with its bonus worked out."""

from dataclasses import dataclass, replace
from typing import Final, Literal

from rules_core.encounter.model import Attack

BlowKind = Literal["rolled", "by_verdict", "pooled", "landed", "glancing", "special", "spell", "power"]
ROLLED: Final = "rolled"
"""Has a d20 of its own."""
BY_VERDICT: Final = "by_verdict"
"""Has no numbers: a player says how it went."""
POOLED: Final = "pooled"
"""Waits for the single roll, which lands it or not."""
LANDED: Final = "landed"
GLANCING: Final = "glancing"
SPECIAL: Final = "special"
"""A grapple or the like, whose outcome the referee gives."""
SPELL: Final = "spell"
POWER: Final = "power"
"""A power that is not cast as a spell, or the touch that any power needs."""

KEPT_HOLD: Final = "H2.kept"
SET_WEAPON: Final = "H5.set"
VITAL_STRIKE: Final = "H7.vital_strike"
CLEAVE: Final = "H7.cleave"
"""These four are reasons in a blow's `why` that also change what it does."""

UNLISTED = Attack("")
"""Stands in for a character with no attacks listed, who plays by verdict and damage."""


@dataclass(slots=True, eq=False)
class Blow:
    """Shared between rounds and fights, so never changed once made."""

    attack: Attack
    modifiers: tuple[tuple[str, int], ...] = ()
    bonus: int = 0
    """The sum of the modifiers, on the ascending scale."""
    kind: BlowKind = ROLLED
    routine: int = 0
    """0 for the primary routine, then each iterative."""
    aim: int = 0
    """Blows with one aim share a target (A9). It also indexes the ordered targets."""
    swing: int = 0
    """How many swings of the same weapon come before it."""
    off_hand: bool = False
    hasted: bool = False
    reroll: int = 0
    """1 keeps the better of two dice, -1 the worse."""
    critical: int = 1
    """The multiplier that a single roll gave it."""
    automatic: bool = False
    """The single roll scored it against a helpless target, with no die (C4)."""
    special: str = ""
    why: tuple[str, ...] = ()

    def plus(self, name: str, value: int, why: str = "") -> "Blow":
        """The same blow with one more named modifier."""
        return replace(
            self,
            modifiers=(*self.modifiers, (name, value)) if value else self.modifiers,
            bonus=self.bonus + value,
            why=(*self.why, why) if why else self.why,
        )


Routine = tuple[Blow, ...]


def speed_of(routine: Routine) -> int | None:
    """A routine's weapon speed, which is its first attack's (rule M7). A natural attack has none."""
    attack = routine[0].attack if routine else UNLISTED
    return None if attack.natural else attack.speed
