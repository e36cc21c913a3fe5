"""The shapes of the card, one for each kind of question."""

from typing import Literal, NotRequired, TypedDict

from rules_core.attack.rolls import Purpose
from rules_core.encounter.kinds import Aim
from rules_core.ground.pace import Movement


class Named(TypedDict):
    id: int
    name: str


class Chip(Named):
    side: int


class FoeChip(Chip):
    obstacle: str
    """Why the blow cannot fall on this foe. Empty if it can."""


class OrderButton(TypedDict):
    label: str
    command: dict[str, object]
    """The page adds `who`."""
    rare: NotRequired[bool]
    """Whether the card may fold it away."""


class GroupOrders(TypedDict):
    lasting: list[OrderButton]
    now: list[OrderButton]


class AreaAim(TypedDict):
    label: str
    caught: list[int]


class SharedUses(TypedDict):
    text: str
    swaps: list[tuple[str, str]]
    """The name and title of each prepared spell that could be given up for it, the app's choice first."""


class PowerOption(TypedDict):
    name: str
    title: str
    does: str
    on: Aim
    most: int | None
    picked: list[int]
    """Whom it takes unless the referee says otherwise: nobody, where that is a real choice."""
    among: list[int]
    beyond: NotRequired[list[int]]
    """Those whom it is for, but who are out of its range."""
    aims: NotRequired[list[AreaAim]]
    """Whom its area would catch, friends too, for each way of laying it. The first is `picked`."""
    has_dice: bool
    uses_left: int | None
    shared: NotRequired[SharedUses]
    by_name: bool
    """Whether the referee gives its effect, so that it needs no targets."""
    ready_in: int | None
    ready: bool
    objection: str | None
    """What the rules have against its use just now."""
    needs_leave: bool
    """Whether it cannot even be tried unless the referee allows it."""
    suggested: NotRequired[bool]
    """Whether it is the best thing to do now."""
    likelihood: NotRequired[int]
    """Where there is no room for all, those with the highest are shown."""


class StanceOption(TypedDict):
    name: str
    title: str
    on: bool
    does: str


class Abilities(TypedDict):
    powers: list[PowerOption]
    stances: list[StanceOption]


class OverCard(TypedDict):
    kind: Literal["over"]
    title: str


class BeginCard(TypedDict):
    kind: Literal["begin"]
    round: int


class Asking(TypedDict):
    purpose: Purpose
    key: str


class DieRow(TypedDict):
    key: str
    die: int | None
    name: str
    side: int


class OwnDieRow(DieRow):
    who: int
    modifier: int


class SideDieRow(DieRow):
    roller: str | None
    """The player whose turn it is to roll the side's die."""


class DiceCard(Asking):
    kind: Literal["dice"]
    title: str
    sides: int
    rows: list[OwnDieRow | SideDieRow]


class CheckVerdict(TypedDict):
    verdict: str
    label: str


class CheckShown(TypedDict):
    key: str
    who: int
    side: int
    name: str
    needs: str
    text: str
    sides: int
    passing: list[int]
    verdicts: list[CheckVerdict]
    die: int | None
    outcome: Literal["passes", "fails"] | None


class ChecksCard(Asking):
    kind: Literal["checks"]
    source: str
    rows: list[CheckShown]


class Reminder(TypedDict):
    name: str
    text: str


BlowVerdict = TypedDict("BlowVerdict", {"verdict": str, "hits": NotRequired[int], "as": NotRequired[str]})


class ByTotal(TypedDict):
    """What the card says instead while the referee enters a total and not the die."""

    facts: list[str]
    bands: NotRequired[list[str]]


class TurnDetails(TypedDict, total=False):
    """What a card for one combatant shows only where it applies."""

    ask: str
    may_roll: bool
    target: Named | None
    powers: list[PowerOption]
    stances: list[StanceOption]
    lead: PowerOption
    """The power that the card offers first, in place of the attack or the move that is asked for."""
    reasons: list[Reminder]
    """What the app does not play, and what is its own ruling. They are a tap away."""

    # A blow
    then: str | None
    foes: list[FoeChip]
    also_up: list[Chip]
    group: str | None
    together: bool
    instead: list[OrderButton]
    may_flank: bool
    flanking: bool
    adjustment: int
    notes: list[Reminder]
    """The referee's own, about the attacker and its target."""

    # A d20
    may_crit: bool
    faces: list[int]
    """For a d20, the hits that each face scores. For damage, the least and the most that the dice show."""
    chance: float
    by_total: ByTotal

    # A single roll
    later: list[str]
    near: list[int]
    most: int
    marks: list[str]
    targets: list[int]

    # Damage
    dice: str
    multiplier: int
    range: list[int]


class TurnCard(Asking, TurnDetails):
    who: int
    name: str
    side: int
    app_dice: bool
    facts: list[str]


class PowerCard(TurnCard):
    kind: Literal["power"]
    power: PowerOption
    may_be_changed: bool


class SpellCard(TurnCard):
    kind: Literal["spell"]


class D20Card(TurnCard):
    kind: Literal["d20"]
    needs: int
    bonus: int
    reroll: int
    verdicts: list[BlowVerdict]
    by_numbers: bool


class DamageCard(TurnCard):
    kind: Literal["damage"]


class MoveCard(TurnCard):
    kind: Literal["move"]
    movement: Movement
    label: str
    may_carry_on: bool


class ChoiceCard(TurnCard):
    kind: Literal["choice"]
    options: list[str]


Card = (
    OverCard
    | BeginCard
    | DiceCard
    | ChecksCard
    | PowerCard
    | SpellCard
    | D20Card
    | DamageCard
    | ChoiceCard
    | MoveCard
)
