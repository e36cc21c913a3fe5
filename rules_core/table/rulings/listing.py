"""How a function becomes a ruling that the page can send, and gets its buttons in the Rulings tab."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal

from rules_core.encounter.model import Json
from rules_core.fight.state import Fight, Fighter
from rules_core.table.command import Command

Heading = Literal["rank", "turn", "attacks", "company"]
FollowUp = Literal["target", "die", "text", "save"]


@dataclass(frozen=True)
class Button:
    heading: Heading
    label: str
    """Its words are under `button.` and this key."""
    arguments: Json = field(default_factory=dict)
    asks_for: FollowUp | None = None
    """An argument that the page asks the referee for before it sends the command."""
    name: str = ""
    """For a label that has a name in it."""
    name_is_key: bool = False
    """The name may be a known one, to be shown in the reader's language."""


Make = Callable[[Fight, Command], None]
Buttons = Callable[[Fight, Fighter], Iterable[Button]]


@dataclass(frozen=True)
class Ruling:
    name: str
    """The command's `do`."""
    make: Make
    buttons: Buttons
    """The buttons that it offers for a combatant just now."""
    deed: bool
    """Whether it says what `who` does. A replay drops such a ruling if `who` can no longer do it."""


def ruling(
    name: str, buttons: Buttons = lambda fight, fighter: (), deed: bool = False
) -> Callable[[Make], Ruling]:
    return lambda make: Ruling(name, make, buttons, deed)


def if_standing(*buttons: Button) -> Buttons:
    return lambda fight, fighter: buttons if fighter.standing else ()
