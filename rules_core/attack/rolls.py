"""One d20: whether it hits (A1, A2) and whether it is critical (A4, A5)."""

DOUBLING_MARGIN = 2


class Called(int):
    """A result that a player called out without showing the die, so it is never natural (A2).

    For a d20 its value is the die that would have given that result. For damage it is the whole amount.
    """

    verdict: str = ""
    """`miss`, `glancing`, `hit` or `critical`; empty for a total."""
    hits: int = 1


def lands(die: int, needs: int) -> bool:
    """`needs` is the lowest die that hits: the ascending AC less every bonus."""
    if die >= needs:
        return die != 1 or type(die) is Called
    return die == 20 and type(die) is not Called


def is_natural(die: int, face: int) -> bool:
    return die == face and type(die) is not Called


def threatens(die: int, threat: int) -> bool:
    """A4: whether a die that hit may be critical."""
    return die.verdict == "critical" if type(die) is Called else die >= threat


def doubles(die: int, needs: int) -> bool:
    """A5: a natural 20 with room to spare."""
    return die.verdict == "critical" if type(die) is Called else die == 20 and die - needs >= DOUBLING_MARGIN


def kept(first: int, second: int, reroll: int) -> int:
    """Of two dice, the better if the reroll helps and the worse if it hinders."""
    return max(first, second) if reroll > 0 else min(first, second)


def chance_to_land(needs: int, reroll: int = 0) -> float:
    once = sum(lands(die, needs) for die in range(1, 21)) / 20
    return once if not reroll else 1 - (1 - once) ** 2 if reroll > 0 else once**2
