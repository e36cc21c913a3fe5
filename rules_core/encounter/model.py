"""An encounter once it is read: immutable, checked, with the tables' defaults filled in."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

from rules_core.encounter.classes import Classes
from rules_core.encounter.dice import Dice, HitDice
from rules_core.encounter.effects import Condition, Effect
from rules_core.encounter.kinds import (
    USUAL_TRACK,
    DamageType,
    DiceAndPlus,
    Game,
    HitDiceLimit,
    HitKind,
    Occasion,
    OwnGame,
    Resistance,
    Size,
    Tactics,
    Track,
    WhoChecksMorale,
)
from rules_core.encounter.known.traits import immunities_in
from rules_core.encounter.saves import Saves, assumed_saves
from rules_core.encounter.switches import REVISION, Rules
from rules_core.encounter.tables import DEFAULT_SPEED

Json = dict[str, Any]
DEFAULT_RANGE = 50
"""The range increment of a missile that the weapon tables lack."""
FIEND_TYPE = 13
"""The last row of the turning table (P5)."""
_FIRST_LEVEL_SAVES = assumed_saves(None, "old_school")
_AD_AND_D_FEET = 3
"""A creature that covers 40 feet in any other game's round covers 120 in AD&D's."""


def feet_in(game: Game, speed: int) -> int:
    """A speed from the other game's scale, on this one's."""
    return speed * _AD_AND_D_FEET if game == "old_school" else -(-speed // _AD_AND_D_FEET)


@dataclass(frozen=True, slots=True, eq=False)
class Attack:
    name: str
    damage: Dice | None = None
    """None for an attack that has only an effect, or whose damage the player calls out."""
    large_damage: Dice | None = None
    """In place of `damage`, against a foe that is large or larger."""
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
    type: DamageType | None = None
    extra_type: DamageType | None = None
    on_hit: tuple[Effect, ...] = ()
    needs_hits: int = 1
    needs_roll: int = 1
    """The lowest natural die on which a hit brings `on_hit`."""
    holds: bool = False
    """Once it has hit, it hits the same victim with no roll."""
    when: Occasion | None = None
    """It is no part of the routine, and is made only in a rake, a charge or a hold that is kept."""
    never_misses: bool = False
    range: int = DEFAULT_RANGE
    """A missile's range increment, in feet."""
    throwable: bool = False
    """Whether it is made to be thrown, as a dagger or a javelin is. `thrown` says that it is thrown now."""
    reach: bool = False
    """Whether it strikes from the second rank."""
    ammunition: int | None = None
    """How many shots or throws it has, or None if they are not counted."""
    missile: bool = field(init=False)
    mean_damage: float = field(init=False)
    leads_on: bool = field(init=False)
    """Whether a hit may bring more than its damage: a rider, or a rake."""
    special_hits: frozenset[HitKind] = field(init=False)
    """The kinds of hit that bring more of its `on_hit` than a plain one does."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "missile", self.thrown or self.rate is not None)
        object.__setattr__(self, "leads_on", bool(self.on_hit) or self.needs_hits > 1)
        object.__setattr__(self, "mean_damage", sum(dice.mean for dice in (self.damage, self.extra) if dice))
        object.__setattr__(self, "special_hits", frozenset(each.only_on for each in self.on_hit) - {None})

    def riders(self, hit: Collection[HitKind] = ()) -> tuple[Effect, ...]:
        """The effects that follow a hit which is of these kinds."""
        if not self.special_hits:
            return self.on_hit
        return tuple(each for each in self.on_hit if each.only_on is None or each.only_on in hit)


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


@dataclass(frozen=True, slots=True)
class Listed:
    """A power or stance as it is written. `powers_of` and `stances_of` work it out for a game."""

    name: str
    key: str
    """The key of the known power or stance, or empty for the referee's own."""
    given: Mapping[str, Any] = field(hash=False)
    """The fields that were written, which replace those that the name brings."""


@dataclass(frozen=True, slots=True)
class Experience:
    points: int
    per_hit_point: int = 0


class LingeringCondition(NamedTuple):
    effect: Condition
    secret: bool = False
    saves_passed: int = 0


class Lingering(NamedTuple):
    """What is left from an earlier fight, beside wounds."""

    conditions: tuple[LingeringCondition, ...]
    losses: tuple[tuple[str, int], ...]
    """Levels drained, and points of each ability lost (E6)."""
    used: tuple[tuple[str, int], ...]
    """How often each power has been used."""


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
    """Its THAC0, which is unused where there is a `bab`."""
    source: Json
    """The entry as it was written."""
    count: int = 1
    hd: HitDice | None = None
    bab: int | None = None
    dex: int | None = None
    con: int | None = None
    wis: int | None = None
    scores: Mapping[str, int] = field(default_factory=dict)
    """Its other abilities, which matter only for how many points it can lose (rule E6)."""
    init: int = 0
    dr: int = 0
    dr_bypass: str = ""
    regeneration: int = 0
    dies_at: int | None = None
    move: int | None = None
    """Feet a round. None leaves it to the game: see `ground.pace`."""
    fly: int = 0
    size: Size = "medium"
    at: int | None = None
    """Where it begins on the ground, if not with its side."""
    multi_attack: MultiAttack = MultiAttack()
    ambidextrous: bool = False
    shield: bool = False
    haste: bool = False
    spring_attack: bool = False
    hit_and_run: bool = False
    rear: bool = False
    hidden: bool = False
    standing_conditions: tuple[str, ...] = ()
    """The keys of known conditions that it has for the whole fight, such as `sanctuary`."""
    morale: int | None = None
    arrives: int = 1
    wounds: int | tuple[int, ...] = 0
    player: str = ""
    henchman: bool = False
    experience: int | None = None
    """A character's own total, which a campaign takes over. `xp` is the award for defeating it."""
    notes: str = ""
    prepared: dict[Any, Any] = field(default_factory=dict, repr=False)
    """Routines worked out from this entry, so that many fights pay for them once."""
    game: OwnGame = "old_school"
    """Whose tables gave the numbers that were not written."""
    classes: Classes = ()
    """A character's, at its `level`. A monster that only saves as a fighter has none."""
    level: int = 1
    casting_bonus: int = 0
    saves: Saves = _FIRST_LEVEL_SAVES
    save_bonus: int = 0
    cmb: int = 0
    cmd: int = 10
    cmb_for: Mapping[str, int] = field(default_factory=dict)
    """In place of `cmb`, for these manoeuvres."""
    cmd_against: Mapping[str, int] = field(default_factory=dict)
    """In place of `cmd`, against these manoeuvres."""
    saves_against: Mapping[str, int] = field(default_factory=dict)
    """Added to its saves against these tags, types and conditions."""
    traits: frozenset[str] = frozenset()
    immune: frozenset[str] = frozenset()
    """Its immunities, including those that its traits bring in both games."""
    not_immune: tuple[str, ...] = ()
    """Exceptions to the immunities of its traits, and the spells that get past an immunity to `magic`."""
    resist: Mapping[str, Resistance] = field(default_factory=dict)
    vulnerable: tuple[str, ...] = ()
    harmed_by: str = ""
    regeneration_stopped_by: tuple[str, ...] = ()
    regeneration_from: int = 1
    """The first round at whose end it regenerates."""
    ac_bonuses: Mapping[str, int] = field(default_factory=dict)
    """By type, the bonuses that its `ac` has in it already (rule C2)."""
    spell_resistance: int = 0
    magic_resistance: int = 0
    stances: tuple[Listed, ...] = ()
    powers: tuple[Listed, ...] = ()
    slots: tuple[int, ...] = ()
    """Spells a day of each level from the first, which its spells share."""
    second_slots: tuple[int, ...] = ()
    """Those of a second class, for the spells that are marked `second_list`."""
    swaps_for: str = ""
    """The kind of spell that it can cast in place of a prepared one. Empty leaves that to its class."""
    tactics: Tactics | None = None
    """None is `best` on a ground, and otherwise `powers`."""
    undead_type: int | None = None
    xp: Experience | None = None
    cr: Fraction | None = None
    lingering: Lingering | None = None
    revision: int = REVISION
    """Of the rules whose numbers its names bring. It is an older one only in a fight saved under that."""

    @property
    def attacks(self) -> tuple[Attack, ...]:
        return self.arms[0].attacks

    @property
    def hit_dice(self) -> int:
        """Hit dice as spells count them: whole, and at least one. A creature with none goes by its level."""
        return max(1, self.hd.count if self.hd else self.level)

    def speeds_in(self, game: Game) -> tuple[int | None, int]:
        """`move` and `fly` in a fight of this game. Unless its entry names a game, they are as written."""
        if not self.source.get("game") or (self.game == "old_school") == (game == "old_school"):
            return self.move, self.fly
        return self.move and feet_in(game, self.move), feet_in(game, self.fly)

    @property
    def dice_and_plus(self) -> DiceAndPlus:
        """Its hit dice to the last point, by which "the weakest" is judged."""
        return DiceAndPlus(self.hd.count, self.hd.plus) if self.hd else DiceAndPlus(self.level, 0)

    def is_above(self, limit: HitDiceLimit) -> bool:
        return self.hit_dice > limit if isinstance(limit, int) else self.dice_and_plus > limit

    def is_below(self, limit: HitDiceLimit) -> bool:
        return self.hit_dice < limit if isinstance(limit, int) else self.dice_and_plus < limit

    def immune_in(self, game: Game) -> frozenset[str]:
        """All that it is immune to, for comparing with `immunities_against` an effect (rule E3)."""
        return (self.immune | immunities_in(game, self.traits)).difference(self.not_immune)


@dataclass(frozen=True, slots=True, eq=False)
class Side:
    name: str
    team: str
    """The name that it shares with its allies, or else its own."""
    combatants: tuple[Combatant, ...] = ()
    players: bool = False
    surprised_on: int = 2
    surprised: bool = False
    at: int | None = None
    """Where it begins on the ground, if not where rule G1 puts it."""
    stands: bool = False
    """Whether it holds its ground (rule G5)."""


class Ground(NamedTuple):
    """Where a fight takes place: a distance and a width."""

    distance: Dice = Dice()
    """Feet between the sides as the fight begins."""
    abreast: int | None = None
    """How many fit side by side in a passage. None is the open."""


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
    treasure: str = ""
    track: Track = USUAL_TRACK
    morale: WhoChecksMorale = ""
    hunted: str = ""
    """Set only by the odds, with `fair`: the team whose foes choose their targets as under `weakest`."""
    ground: Ground | None = None
    """None when the referee keeps positions, and everyone can reach everyone."""
    seed: int | None = None
    """The dice that its file asks for, as a link does."""
    revision: int = REVISION
    """That of its combatants."""
