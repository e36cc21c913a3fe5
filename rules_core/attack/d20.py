"""One d20: whether it hits (A1, A2) and whether it is critical (A4, A5)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

FACES = range(1, 21)
DOUBLING_MARGIN = 2
Verdict = Literal["miss", "glancing", "hit", "critical"]


@dataclass(frozen=True, slots=True)
class Called:
    """A result that a player called out without showing the die, so it is never natural (A2)."""

    value: int
    """For a d20, the die that would have given that result. For damage, the whole amount."""
    verdict: Verdict | None = None
    hits: int = 1

    def __int__(self) -> int:
        return self.value


D20 = int | Called
AttackRoll = tuple[int, D20, D20 | None, Sequence[D20], D20 | None]
"""What it came to, which is a blow's multiplier (0 for a miss) or a single roll's hits; the die; the one
that a reroll set aside; those rolled for a critical; and a miss chance's. Unnamed, for a simulation's sake.
"""


def natural(die: D20) -> int:
    """The face that it showed, or 0 for a result that was called out."""
    return 0 if isinstance(die, Called) else die


def lands(die: D20, needs: int) -> bool:
    return die == 20 or (die != 1 and int(die) >= needs)


def threatens(die: D20, threat: int) -> bool:
    """Whether a die that hit may be critical (rule A4)."""
    return die.verdict == "critical" if isinstance(die, Called) else die >= threat


def doubles(die: D20, needs: int) -> bool:
    """Whether a natural 20 hits by enough to double its damage (rule A5)."""
    return threatens(die, 20) and (isinstance(die, Called) or die - needs >= DOUBLING_MARGIN)


def may_be_critical(die: D20, needs: int, criticals: str, threat: int) -> bool:
    """Whether a die hits and may be critical, under that setting of the switch `criticals`."""
    if criticals == "doubling":
        return doubles(die, needs)
    return criticals == "confirmed" and lands(die, needs) and threatens(die, threat)


@lru_cache(maxsize=1024)
def count_faces(needs: int, criticals: str, threat: int) -> tuple[int, int]:
    """How many faces hit, and how many of those may be critical."""
    hits = sum(lands(die, needs) for die in FACES)
    return hits, sum(may_be_critical(die, needs, criticals, threat) for die in FACES)


def rerolled(first: D20, second: D20, reroll: int) -> tuple[D20, D20]:
    """The die that counts, and the one set aside: the better if the reroll helps, else the worse."""
    return (first, second) if (int(first) - int(second)) * reroll >= 0 else (second, first)
