"""What a combatant is told to do in one round."""

from collections.abc import Callable
from dataclasses import dataclass, fields

from rules_core.encounter import limits
from rules_core.encounter.fields import Field
from rules_core.encounter.model import Combatant, Json
from rules_core.encounter.records import RecordReader
from rules_core.errors import InputError, Path, nearest

CHARGES = ("charge", "overbear", "rush")
FINISHERS = ("coup_de_grace", "slay")
ACTIONS = (
    *("attack", "single", "receive", "cast", "hold", "withdraw", "whirlwind", "special"),
    *CHARGES,
    *FINISHERS,
    *("delay", "ready"),
)
SEGMENTS_A_ROUND = 10
_REROLLS = ("helps", "hinders")

FIELDS = (
    Field("do", "choice", choices=ACTIONS, default="attack"),
    Field("targets", "nested"),
    Field("each_attack", "flag"),
    Field("using", "name"),
    Field("segments", "whole", 0, SEGMENTS_A_ROUND * limits.ROUNDS, default=1),
    Field("spell", "name"),
    Field("special", "name"),
    Field("special_at", "whole", 1, limits.ATTACKS_A_ROUND, default=1),
    Field("move", "whole", 0, 10_000, default=0),
    Field("move_when", "choice", choices=("before", "after", "between"), default="before"),
    Field("acrobatics", "whole", default=0),
    Field("reroll", "choice", choices=_REROLLS),
    Field("reroll_all", "choice", choices=_REROLLS),
    Field("true_strike", "flag"),
    Field("minor", "name"),
    Field("minor_with_attack", "flag"),
    Field("touch", "name"),
    Field("will_save", "flag"),
    Field("apart", "flag"),
)


@dataclass(frozen=True, slots=True)
class Order:
    do: str = "attack"
    targets: tuple[int, ...] = ()
    """Ids: one for each routine, or for each hit of a single roll. The last repeats."""
    each_attack: bool = False
    """With a base attack bonus, `targets` has one for each attack instead (A9)."""
    using: str = ""
    """The alternative to take up, or `usual`."""
    segments: int = 1
    spell: str = ""
    special: str = ""
    """A grapple or the like, in place of iterative number `special_at`."""
    special_at: int = 1
    move: int = 0
    move_when: str = "before"
    acrobatics: int = 0
    reroll: str = ""
    reroll_all: str = ""
    true_strike: bool = False
    minor: str = ""
    minor_with_attack: bool = False
    touch: str = ""
    """An ability cast as a minor action and delivered by a later hit."""
    will_save: bool = False
    """It has made its save against *sanctuary*."""
    apart: bool = False
    """It meets its targets away from the battle (I9)."""

    def saved(self) -> Json:
        """The fields that differ from carrying on."""
        given = {f.name: getattr(self, f.name) for f in fields(self) if getattr(self, f.name) != f.default}
        return given | {"targets": list(self.targets)} if self.targets else given


def order_from(given: Json) -> Order:
    whole: Json = given | {"targets": tuple(given.get("targets", ()))}
    return Order(**whole)


def read_order(
    data: object, combatant: Combatant, find: Callable[[object, Path], int], path: Path = ()
) -> Order:
    """Check an order. `find` turns whatever names a target into its id."""
    if isinstance(data, dict) and isinstance(data.get("minor"), bool):
        data = {**data, "minor": "…" if data["minor"] else None}
    reader = RecordReader()
    given = reader.record(data, FIELDS, path)
    if "targets" in given:
        named = given["targets"] if isinstance(given["targets"], list) else [given["targets"]]
        given["targets"] = [
            find(*item) for item in reader.items(named, (*path, "targets"), limits.COMBATANTS)
        ]
    reader.finish()
    if "using" in given and arms_named(combatant, given["using"]) is None:
        known = ["usual", *(arms.name for arms in combatant.arms[1:])]
        using = given["using"]
        raise InputError("error.unknown_arms", (*path, "using"), text=using, nearest=nearest(using, known))
    return order_from(given)


def arms_named(combatant: Combatant, name: str) -> int | None:
    names = ["usual", *(arms.name.casefold() for arms in combatant.arms[1:])]
    return names.index(name.casefold()) if name.casefold() in names else None


def reroll_sign(reroll: str) -> int:
    return {"helps": 1, "hinders": -1}.get(reroll, 0)
