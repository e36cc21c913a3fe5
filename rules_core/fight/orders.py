"""What a combatant is told to do in one round."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, get_args

from rules_core.encounter import limits, values
from rules_core.encounter.effect_reader import listed_items
from rules_core.encounter.fields import Field
from rules_core.encounter.known.conditions import stances_of
from rules_core.encounter.known.names import all_names, key_for, name_for
from rules_core.encounter.known.spells import place_of, powers_of
from rules_core.encounter.model import Combatant
from rules_core.encounter.powers import SEGMENTS_A_ROUND
from rules_core.encounter.records import RecordReader
from rules_core.errors import InputError, Path, nearest, shown

Action = Literal[
    "attack", "single", "receive", "cast", "hold", "withdraw", "whirlwind", "special",
    "charge", "overbear", "rush", "coup_de_grace", "slay", "delay", "ready", "use",
    "close", "flee", "carry_on",
]  # fmt: skip
Reroll = Literal["helps", "hinders"]
Plan = Literal["stand", "shoot", "advance", "pursue", "none"]
MoveWhen = Literal["before", "after", "between"]
CHARGES: tuple[Action, ...] = ("charge", "overbear", "rush")
FINISHERS: tuple[Action, ...] = ("coup_de_grace", "slay")
ACTIONS: tuple[Action, ...] = get_args(Action)
CONDITION_FLAGS = {"true_strike": "true_strike", "will_save": "past_sanctuary"}
"""The flags of an order that stand for a known condition, each with that condition's key."""

FIELDS = (
    Field("do", "choice", choices=ACTIONS, default="attack"),
    Field("targets", "nested"),
    Field("each_attack", "flag"),
    Field("using", "name"),
    Field("segments", "whole", 0, SEGMENTS_A_ROUND * limits.ROUNDS, default=1),
    Field("spell", "name"),
    Field("power", "name"),
    Field("stances", "nested"),
    Field("special", "name"),
    Field("special_at", "whole", 1, limits.ATTACKS_A_ROUND, default=1),
    Field("move", "whole", 0, 10_000, default=0),
    Field("move_when", "choice", choices=get_args(MoveWhen), default="before"),
    Field("acrobatics", "whole", default=0),
    Field("reroll", "choice", choices=get_args(Reroll)),
    Field("reroll_all", "choice", choices=get_args(Reroll)),
    Field("true_strike", "flag"),
    Field("minor", "name"),
    Field("minor_with_attack", "flag"),
    Field("touch", "name"),
    Field("will_save", "flag"),
    Field("apart", "flag"),
    Field("plan", "choice", choices=get_args(Plan)),
)


@dataclass(frozen=True, slots=True)
class Order:
    do: Action = "attack"
    targets: tuple[int, ...] = ()
    """Ids: one for each routine, or for each hit of a single roll. The last repeats."""
    each_attack: bool = False
    """With a base attack bonus, `targets` has one for each attack instead (A9)."""
    using: str = ""
    """The alternative to take up, or `usual`."""
    segments: int = 1
    spell: str = ""
    power: str = ""
    power_targets: tuple[int, ...] = ()
    """Parted from `targets` once the order is checked, since a minor power goes beside the attacks."""
    unasked: bool = False
    """Automatic play chose it."""
    insists: bool = False
    """The referee has it carried out, whether or not the power is ready or the foe in reach."""
    stances: tuple[str, ...] | None = None
    """The stances that are on from now. None leaves them as they are."""
    special: str = ""
    """A grapple or the like, in place of iterative number `special_at`."""
    special_at: int = 1
    move: int = 0
    move_when: MoveWhen = "before"
    acrobatics: int = 0
    reroll: Reroll | None = None
    reroll_all: Reroll | None = None
    true_strike: bool = False
    minor: str = ""
    minor_with_attack: bool = False
    touch: str = ""
    """An ability cast as a minor action and delivered by a later hit."""
    will_save: bool = False
    """Whether the attacker has made its save against *sanctuary*."""
    apart: bool = False
    """Whether the combatant meets its targets away from the battle (rule I9)."""
    plan: Plan | None = None
    """What it keeps to from now on, whenever it has no order."""
    arms: int | None = None
    """The place in its list of the weapons that the ground calls for, where `using` names none."""
    why: str = ""
    """For the log, the reason that automatic play chose it."""
    keeps: str = ""
    """For the log, a power that automatic play weighed and kept back (rule T4)."""

    @property
    def conditions(self) -> list[str]:
        """The keys of the conditions that it gives to whoever carries it out."""
        return [key for flag, key in CONDITION_FLAGS.items() if getattr(self, flag)]

    def __hash__(self) -> int:
        """Quick, for `amended`."""
        return hash((self.do, self.power, self.targets))


CARRY_ON = Order()
amended: Callable[..., Order] = lru_cache(maxsize=1024)(replace)
"""`replace`, for the few orders that automatic play gives over and over."""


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
        items = reader.items(named, (*path, "targets"), limits.COMBATANTS)
        given["targets"] = tuple(find(*item) for item in items)
    if isinstance(data, dict) and data.get("stances") is not None:
        given["stances"] = _stances(reader, data["stances"], combatant, (*path, "stances"))
    if given.get("do") == "use" and "power" not in given:
        reader.refuse("error.required", (*path, "power"))
    reader.finish()
    if given.get("do") == "use" and place_of(given["power"], powers_of(combatant, "old_school")) is None:
        raise InputError("fight.unknown_power", (*path, "power"), text=given["power"], actor=combatant.name)
    if "using" in given and arms_named(combatant, given["using"]) is None:
        known = ["usual", *(arms.name for arms in combatant.arms[1:])]
        using = given["using"]
        raise InputError("error.unknown_arms", (*path, "using"), text=using, nearest=nearest(using, known))
    if "plan" in given:
        given.setdefault("do", "carry_on")
    return Order(**given)


def _stances(reader: RecordReader, data: object, combatant: Combatant, path: Path) -> tuple[str, ...]:
    own, names = stances_of(combatant, "old_school"), []
    for item, place in reader.items(listed_items(data) if data != "" else [], path, limits.STANCES):
        names.append(name := values.tidy(str(item)))
        if place_of(name, own) is None and not key_for("stance", name):
            known = [
                *(stance.name for stance in own),
                *(name_for("stance", key) for key in all_names("stance")),
            ]
            reader.refuse("fight.unknown_stance", place, text=shown(item), nearest=nearest(name, known))
    return tuple(names)


def arms_named(combatant: Combatant, name: str) -> int | None:
    names = ["usual", *(arms.name.casefold() for arms in combatant.arms[1:])]
    return names.index(name.casefold()) if name.casefold() in names else None


def reroll_sign(reroll: Reroll | None) -> int:
    return 0 if reroll is None else 1 if reroll == "helps" else -1
