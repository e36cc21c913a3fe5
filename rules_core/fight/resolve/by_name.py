"""What the app does for a spell or item that it cannot play: its note, its timer and a pause (rule P6)."""

from dataclasses import dataclass

from rules_core.encounter.effects import Condition, Effect, Note
from rules_core.encounter.known.names import key_for
from rules_core.encounter.powers import Power
from rules_core.fight.dice import DiceSource
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.steps import Step


def reminders_of(power: Power) -> list[Effect]:
    """Its note and its timer, as effects on its user."""
    found: list[Effect] = [Note(power.note)] if power.note else []
    if power.timer:
        # Under a known condition's name, the timer would bring that condition's numbers.
        name = f"{power.name} ({power.timer})" if key_for("condition", power.name) else power.name
        found.append(Condition(name, power.timer))
    return found


@dataclass(slots=True, eq=False)
class SpellEffect(Step[None]):
    """Play waits while the referee gives a spell its effect, so that it comes before whatever is next."""

    caster: Fighter
    spell: str

    @property
    def roller(self) -> Fighter:
        return self.caster

    def ask(self, fight: Fight, dice: DiceSource) -> None:
        dice.wait("spell")

    def apply(self, fight: Fight, result: None) -> None:
        pass
