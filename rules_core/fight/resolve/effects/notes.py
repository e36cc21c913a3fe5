"""An effect that the app cannot play, and shows to the referee instead."""

from rules_core.encounter.effects import Note
from rules_core.fight.events import Details
from rules_core.fight.resolve.effects.step import Unrolled
from rules_core.fight.state import Fight, Fighter


class ShowNote(Unrolled[Note]):
    """A note is shown once, however many it touches."""

    __slots__ = ()

    def land(self, fight: Fight, touched: list[Fighter], rolled: tuple[()]) -> None:
        details = Details(text=self.effect.text, targets=[target.name for target in touched])
        self.note(fight, "note", "E1.note", touched[0], details)
