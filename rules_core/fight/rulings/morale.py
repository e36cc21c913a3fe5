"""Morale: a prompt at a side's first loss and at half, which blocks nothing."""

from rules_core.encounter.dice import Dice
from rules_core.fight.command import Command
from rules_core.fight.rulings.company import send_away
from rules_core.fight.state import Fight, Force

FIRST_LOSS, HALF = 1, 2
_HIGHEST_2D6_SCORE = 12


def losses(fight: Fight, side: Force) -> int:
    """0, `FIRST_LOSS` or `HALF`."""
    members = [f for f in fight.fighters if f.side is side and f.absent not in ("due", "removed")]
    lost = sum(not fighter.standing for fighter in members)
    return 0 if not lost or lost == len(members) else HALF if 2 * lost >= len(members) else FIRST_LOSS


def morale_due(fight: Fight) -> list[tuple[Force, int]]:
    """The sides that should check, and for what."""
    sides = [] if fight.over else [side for side in fight.sides if not side.entry.players]
    return [(side, level) for side in sides if (level := losses(fight, side)) > side.morale_checks]


def check_morale(fight: Fight, command: Command) -> None:
    """A `side` may `roll`, `hold`, `flee` or `surrender`."""
    side, choice = command.side(), command.choice("choice", ("roll", "hold", "flee", "surrender"))
    # A sleeper can be given up, but it cannot run or steady the others.
    standing = [f for f in fight.standing if f.side is side and (choice == "surrender" or not f.helpless)]
    side.morale_checks = max(side.morale_checks, losses(fight, side))
    if choice == "roll" and standing:
        # The steadiest of them sets the mark: a score as in the Basic games, or else OSRIC's 50 + 5
        # a hit die.
        scores = [f.entry.morale for f in standing if f.entry.morale]
        score = max(
            scores or [50 + 5 * (f.entry.hd.count if f.entry.hd else f.entry.bab or 0) for f in standing]
        )
        dice = Dice((6, 6) if score <= _HIGHEST_2D6_SCORE else (100,))
        rolled = fight.cup.roll(dice)
        choice = "hold" if rolled <= score else "flee"
        fight.note(
            "morale",
            "referee.morale",
            side=side.name,
            outcome=choice,
            dice=str(dice),
            die=rolled,
            score=score,
        )
    else:
        fight.note("morale", "referee.ruling", side=side.name, outcome="hold" if choice == "roll" else choice)
    if choice in ("flee", "surrender"):
        for fighter in standing:
            send_away(fight, fighter, "fled" if choice == "flee" else "surrendered", "referee.morale")
