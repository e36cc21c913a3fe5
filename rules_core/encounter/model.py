"""An encounter once it is read: immutable, checked, with the tables' defaults filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rules_core.encounter.dice import Dice, HitDice
from rules_core.encounter.switches import Rules
from rules_core.encounter.tables import DEFAULT_SPEED

Json = dict[str, Any]


@dataclass(frozen=True, slots=True, eq=False)
class Attack:
    name: str
    damage: Dice | None = None
    """None for an attack that has only an effect, or whose damage the player calls out."""
    count: int = 1
    extra: Dice | None = None
    bonus: int | tuple[int, ...] | None = None
    threat: int = 20
    multiplier: int = 2
    speed: int = DEFAULT_SPEED
    rate: Fraction | None = None
    thrown: bool = False
    properties: tuple[str, ...] = ()
    hand: str = "primary"
    natural: str | None = None
    iterative: bool = False
    touch: bool = False
    effect: str = ""

    @property
    def missile(self) -> bool:
        return self.thrown or self.rate is not None

    @property
    def mean_damage(self) -> float:
        return sum(dice.mean for dice in (self.damage, self.extra) if dice)


@dataclass(frozen=True, slots=True)
class MultiAttack:
    """Iteratives a round, totalled by kind of source (M3)."""

    by_class: Fraction = Fraction(0)
    natural: Fraction = Fraction(0)


@dataclass(frozen=True, slots=True)
class Arms:
    """One way to fight: the usual attacks, or an alternative such as a bow."""

    name: str
    attacks: tuple[Attack, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Combatant:
    """One entry of a side: a character, or `count` creatures alike."""

    name: str
    ac: int
    touch_ac: int
    flat_footed_ac: int
    hp: Dice | tuple[int, ...]
    arms: tuple[Arms, ...]
    """The usual attacks first, then the alternatives."""
    thac0: int
    """Unused where there is a `bab`."""
    source: Json
    """The entry as it was written."""
    count: int = 1
    hd: HitDice | None = None
    bab: int | None = None
    dex: int | None = None
    con: int | None = None
    init: int = 0
    dr: int = 0
    dr_bypass: str = ""
    regeneration: int = 0
    dies_at: int | None = None
    move: int = 30
    multi_attack: MultiAttack = MultiAttack()
    ambidextrous: bool = False
    shield: bool = False
    haste: bool = False
    spring_attack: bool = False
    hit_and_run: bool = False
    rear: bool = False
    hidden: bool = False
    sanctuary: bool = False
    morale: int | None = None
    arrives: int = 1
    wounds: int | tuple[int, ...] = 0
    player: str = ""
    notes: str = ""
    prepared: dict[Any, Any] = field(default_factory=dict, repr=False)
    """Routines worked out from this entry, so that many fights pay for them once."""

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return self.arms[0].attacks


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    name: str
    team: str
    """Its own name, unless it has allies."""
    combatants: tuple[Combatant, ...] = ()
    players: bool = False
    surprised_on: int = 2
    surprised: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Encounter:
    rules: Rules
    sides: tuple[Side, ...]
    names: Mapping[Combatant, tuple[str, ...]]
    """What each creature of each entry is called. No two are alike."""
    source: Json
    """The encounter as it was written."""
    name: str = ""
    meeting: str = "expected"
    ambusher: str = ""
    """The team that lies in wait."""
    bleeding: bool = False
    targeting: str = "spread"
    notes: str = ""
