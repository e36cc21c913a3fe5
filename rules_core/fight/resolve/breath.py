"""Holding one's breath, and suffocating (rule H9)."""

from dataclasses import dataclass

from rules_core.attack.checks import Check
from rules_core.attack.d20 import D20
from rules_core.attack.modifiers import Modifier
from rules_core.fight.dice import DiceSource
from rules_core.fight.resolve.reports import check_details
from rules_core.fight.resolve.wounds import slay, wound
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.steps import Step

_USUAL_CONSTITUTION = 10
_FIRST_DC = 10
_ENDURANCE = 4


@dataclass(slots=True, eq=False)
class HoldBreath(Step[tuple[Check, D20] | None]):
    """One round without air."""

    fighter: Fighter

    @property
    def roller(self) -> Fighter:
        return self.fighter

    @property
    def _constitution(self) -> int:
        return self.fighter.entry.con or _USUAL_CONSTITUTION

    @property
    def _air_left(self) -> int:
        return 2 * self._constitution - self.fighter.marks.breath_used

    def ask(self, fight: Fight, dice: DiceSource) -> tuple[Check, D20] | None:
        if self._air_left > 0 or self.fighter.hp <= 0:
            return None
        hardy = _ENDURANCE * ("endurance" in self.fighter.entry.traits)
        bonus = Modifier(name="bonus", value=self._constitution // 2 - 5 + hardy)
        check = Check(_FIRST_DC - self._air_left, (bonus,) if bonus["value"] else ())
        return check, dice.check("save", check)

    def apply(self, fight: Fight, result: tuple[Check, D20] | None) -> None:
        fighter, air = self.fighter, self._air_left
        strains = air > 1 and fighter.turn.attacked
        fighter.mark(breath_used=fighter.marks.breath_used + 1 + strains)
        if result is not None:
            fight.note("save", "H9.breath", fighter, **check_details(*result) | {"name": "con"})
            if not result[0].passes(result[1]):
                self._choke(fight, fighter.hp + fighter.temporary_hp)
        elif air <= 0 and fighter.hp == 0:
            self._choke(fight, 1)
        elif air <= 0:
            slay(fight, fighter, fight.note("slain", "H9.breath", None, fighter), False)

    def _choke(self, fight: Fight, points: int) -> None:
        event = fight.note(
            "upkeep", "H9.breath", self.fighter, name="suffocating", cause="loss", count=points
        )
        wound(fight, self.fighter, points, event, False)
