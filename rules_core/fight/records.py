"""The small records of a running fight. They name combatants by id, and so need nothing from `state.py`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules_core.attack.modifiers import Influence
from rules_core.encounter import effects
from rules_core.encounter.limits import FEET
from rules_core.fight.events import Edge
from rules_core.fight.orders import Plan

Flight = Literal["", "routed", "fleeing"]
"""One that is `routed` will flee on its next turn. One that is `fleeing` has run, and is gone on its next."""


@dataclass(frozen=True, slots=True)
class Condition:
    """It ends in round `until`: at the `edge` of `anchor`'s turn, or else when that round does."""

    id: int
    influence: Influence
    until: int | None = None
    anchor: int | None = None
    edge: Edge = "round"
    secret: bool = False
    source: int | None = None
    cause: str = ""
    """The power or attack of its `source` that brought it."""
    times: int | None = None
    """How many more times it works at a round's end, if there is a limit."""
    saves: int = 0
    """How many saves against it have been passed in a row."""
    temporary_hp: int = 0
    from_order: bool = False
    """An order gave it. The log shows what it does to a blow, and has no lines for its beginning and end."""
    because: int | None = None
    """The id of the event that began it."""

    @property
    def level(self) -> int:
        return self.influence.numbers.caster_level


@dataclass(slots=True, eq=False)
class Zone:
    """A zone that has been laid (rule Z5). Combatants are given by id."""

    effect: effects.Zone
    at: int
    until: int | None
    source: int | None
    cause: str
    """The power that laid it."""
    level: int = 0
    """Its caster level, if it can be dispelled."""
    tags: tuple[str, ...] = ()
    laid_in: int = 0
    unasked: bool = False
    """Automatic play chose to lay it."""
    due: tuple[int, ...] = ()
    """Those whom it was laid on or who have just passed through it, until they have had its effects."""
    inside: tuple[int, ...] = ()
    beside: tuple[int, ...] = ()
    """Those within its radius whom it was laid so as to miss, for as long as they stay."""
    entered: tuple[int, ...] = ()
    """Those who have come into it this round."""

    def covers(self, at: int) -> bool:
        return abs(at - self.at) <= self.effect.radius

    def drift(self, direction: int) -> None:
        self.at = min(max(self.at + direction * self.effect.drifts, -FEET), FEET)


@dataclass(frozen=True, slots=True)
class Spell:
    name: str
    segments: int
    round: int
    """The round in which casting began."""
    beat: int
    """The beat in which casting began."""
    due: int
    """The round in which it completes."""
    targets: tuple[int, ...] = ()


class Marks(NamedTuple):
    """What only a few combatants ever have to remember. The rest share one blank record."""

    used: Mapping[str, int] = {}
    """How much of each supply has been used."""
    gives_up: str = ""
    """The prepared spell that the referee has picked for its next swap."""
    paid_with: str = ""
    """The supply that paid for its latest shared power."""
    borrowed: tuple[str, ...] = ()
    """The spells that it has cast without having listed them. They do not outlast the fight."""
    ready_in: Mapping[str, int] = {}
    """The round in which each power has recharged."""
    faced: tuple[tuple[str, int], ...] = ()
    """The name of a power of its own, with the id of a foe on whom that can no longer work."""
    holding: int | None = None
    """The id of the victim that it holds on to."""
    stance_since: Mapping[str, int] = {}
    """The round in which it took up each stance that will leave it fatigued, unless it began with it on."""
    provoked_by: int | None = None
    """Who last attacked it while it was confused (rule Z7)."""
    breath_used: int = 0
    """The rounds of air that it has used since it last breathed (rule H9)."""
    caught_in: int = 0
    """The last round in which it tried to catch a rock."""
    regeneration_stopped: bool = False
    burnt: int = 0
    """Points that it will never regenerate (D3)."""
    attacked_in: int = -1
    """The last round in which it attacked while it could do so only in every second."""
    lost_spell: Spell | None = None
    """The last spell that a wound cost it, which the referee may allow after all."""
    lost_in: int = 0
    """The round in which `lost_spell` was lost."""
    charged_in: int = 0
    """The round of its last charge across the ground."""
    flight: Flight = ""
    morale_checks: int = 0
    """For a henchman, the losses for which it has checked, as a side's `morale_checks` counts them."""
    plan: Plan | None = None
    """A lasting order, which steers what it chooses to do (rule G5)."""
    app_rolls: str = ""
    """At the table, the power whose dice are left to the app for the use that is to come."""


NO_MARKS = Marks()


@dataclass(slots=True, eq=False)
class Initiative:
    """A combatant's place in the order."""

    own_die: int | None = None
    """A die that is not its side's."""
    tie_break: float = 0
    """Added to its rank: a drop (I7), or what parts equal rolls (I12)."""
    rival: int | None = None
    """Whom it was fighting when it dropped."""
    precedence: float = 0.0
    """Its score and tie-break as one number. The lowest acts first."""
    score: int = 0
    high: bool = True
    tied: bool = False
    dropping: bool = False
    rolls_afresh: bool = False
    waiting: Literal["delay", "ready"] | None = None
