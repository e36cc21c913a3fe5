"""Morale: who must check it, and what the dice say."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules_core.encounter.classes import level_of
from rules_core.encounter.dice import Dice
from rules_core.encounter.model import Combatant
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details
from rules_core.fight.roster import teams_left
from rules_core.fight.round.replan import rout
from rules_core.fight.state import Fight, Fighter, FightingSide
from rules_core.fight.steps import QuietStep, Step

FIRST_LOSS, HALF = 1, 2
_HIGHEST_2D6_SCORE = 12
_USUAL_LOYALTY = 7
_FEARLESS = ("undead", "construct", "mindless", "fearless")


def losses(fight: Fight, side: FightingSide) -> int:
    """0, `FIRST_LOSS` or `HALF`."""
    members = [
        f for f in fight.fighters if f.side is side and f.absent not in ("due", "removed") and not f.summoned
    ]
    lost = sum(not fighter.standing for fighter in members)
    return 0 if not lost or lost == len(members) else HALF if 2 * lost >= len(members) else FIRST_LOSS


def morale_due(fight: Fight) -> list[tuple[FightingSide, int]]:
    """The sides that should check, and for what."""
    sides = [] if fight.over else [side for side in fight.sides if not side.entry.players]
    return [
        (side, level)
        for side in sides
        if (level := losses(fight, side)) > side.morale_checks and may_break(fight, side)
    ]


def henchmen_due(fight: Fight) -> list[tuple[Fighter, int]]:
    """The party's henchmen who should check, each alone, and for what."""
    sides = {f.side: None for f in fight.standing if f.entry.henchman and f.side.entry.players}
    return [
        (henchman, level)
        for side in ([] if fight.over else sides)
        if (level := losses(fight, side))
        for henchman in may_break(fight, side)
        if henchman.entry.henchman and level > henchman.marks.morale_checks
    ]


def may_break(fight: Fight, side: FightingSide) -> list[Fighter]:
    """A sleeper cannot run, the mindless never think of it, and players decide for their characters (T3)."""
    return [
        f
        for f in fight.standing
        if f.side is side
        and not (f.profile.helpless or f.marks.flight or (f.profile.players and not f.entry.henchman))
        and f.entry.traits.isdisjoint(_FEARLESS)
    ]


def rolls_morale(fight: Fight, fighters: Iterable[Fighter]) -> bool:
    """Pathfinder has no morale roll, unless the referee brings one by a score, a henchman or the option."""
    if fight.rules.game != "pathfinder" or fight.encounter.morale == "all":
        return True
    return any(fighter.entry.morale or fighter.entry.henchman for fighter in fighters)


def _morale_score(fighters: list[Fighter]) -> int:
    """The steadiest sets the mark, and a score that is written comes before any that is assumed."""
    scores = [f.entry.morale for f in fighters if f.entry.morale]
    return max(scores or [_usual_score(f.entry) for f in fighters], key=_chance_to_hold)


def _usual_score(entry: Combatant) -> int:
    """OSRIC's 50 + 5 a hit die. A retainer of the Basic games has the loyalty of an average employer's."""
    if entry.henchman and entry.game in ("basic", "basic_fantasy"):
        return _USUAL_LOYALTY
    if entry.henchman and entry.classes:
        return 50 + 5 * level_of(entry.classes, entry.game)
    return 50 + 5 * (entry.hd.count if entry.hd else entry.bab or 0)


def _chance_to_hold(score: int) -> float:
    """Scores on the two scales can be compared only so."""
    if score > _HIGHEST_2D6_SCORE:
        return score / 100
    return sum(one + other <= score for one in range(1, 7) for other in range(1, 7)) / 36


@dataclass(slots=True, eq=False)
class MoraleCheck(Step[Details | None]):
    """One side's roll to stand its ground. `member` is any one of that side."""

    member: Fighter
    only: tuple[Fighter, ...] = ()
    """Those of the side whom it is for, if not all."""

    def _checking(self, fight: Fight) -> list[Fighter]:
        return [f for f in may_break(fight, self.member.side) if not self.only or f in self.only]

    @property
    def roller(self) -> Fighter:
        return self.member

    def ask(self, fight: Fight, dice: DiceSource) -> Details | None:
        fighters = self._checking(fight)
        if not fighters or len(teams_left(fight)) < 2:
            return None
        score = _morale_score(fighters)
        rolled = Dice((6, 6) if score <= _HIGHEST_2D6_SCORE else (100,))
        die = int(dice.faces("morale", rolled))
        return Details(outcome="hold" if die <= score else "flee", dice=str(rolled), die=die, score=score)

    def apply(self, fight: Fight, result: Details | None) -> None:
        if result is None:
            return
        fighters = self._checking(fight)
        named = Details(names=[fighter.name for fighter in fighters]) if self.only else Details()
        fight.note("morale", "referee.morale", **Details(side=self.member.side.name) | named | result)
        if result["outcome"] == "flee":
            rout(fight, fighters)


class Morale(QuietStep):
    """Automatic play makes the checks that the table would offer (rule T3)."""

    __slots__ = ()

    def apply(self, fight: Fight, result: None) -> None:
        for side, level in morale_due(fight):
            side.morale_checks = level
            able = may_break(fight, side)
            checking = [f for f in able if f.entry.morale or fight.encounter.morale == "all"]
            if checking:
                fight.steps.append(MoraleCheck(checking[0], () if checking == able else tuple(checking)))
        for henchman, level in henchmen_due(fight):
            henchman.mark(morale_checks=level)
            fight.steps.append(MoraleCheck(henchman, (henchman,)))
