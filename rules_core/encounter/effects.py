"""Effects: the few records of which every rider, spell, breath, potion and ruling is a list."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any, ClassVar, Literal

from rules_core.encounter.dice import Dice
from rules_core.encounter.kinds import (
    ABILITY_DRAIN,
    Ability,
    AtZero,
    BonusColumn,
    Column,
    DamageType,
    HitDiceLimit,
    HitKind,
    Size,
)

Blocks = Literal["movement", "everything"]
Way = Literal["away", "toward", "back"]
LATER_EFFECTS = ("each_round", "at_end", "when_kept", "when_struck")
"""The numbers of a condition that are lists of effects."""
EffectKind = Literal[
    "damage",
    "heal",
    "condition",
    "remove",
    "slay",
    "save",
    "manoeuvre",
    "ability",
    "drain",
    "note",
    "summon",
    "dispel",
    "zone",
    "move",
    "choose",
    "split",
]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Effect:
    """What any effect may say about whom it touches (E3)."""

    kind: ClassVar[EffectKind]
    tags: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    bearing: tuple[str, ...] = ()
    """It touches only those who have one of these conditions."""
    lacking: tuple[str, ...] = ()
    """It passes by those who have any of these conditions."""
    min_hit_dice: HitDiceLimit | None = None
    max_hit_dice: HitDiceLimit | None = None
    max_size: Size | None = None
    only_on: HitKind | None = None
    """As one of an attack's own `on_hit` effects, it follows only such a hit."""
    on_user: bool = False
    """It falls on its source instead, once, if the rest of this scope takes in any target."""


@dataclass(frozen=True, slots=True)
class Damage(_Effect):
    kind: ClassVar[Literal["damage"]] = "damage"
    dice: Dice
    type: DamageType | None = None
    halved: bool = False
    """Only half of the roll counts, before any save."""
    half_typed: bool = False
    """Only half of it is of its `type`, and no defence stops the rest."""
    as_hit_points: bool = False
    """It does its user's present hit points, as some dragons' breath does. The dice are an estimate."""
    physical: bool = False
    """Damage reduction counts against it, as against the coils of a snake."""
    feeds: bool = False
    """Its user gains what it does as temporary hit points, for an hour."""
    at_zero: AtZero | None = None
    """One whom it would fell dies outright, or else is left with 1 hit point."""


@dataclass(frozen=True, slots=True)
class Heal(_Effect):
    kind: ClassVar[Literal["heal"]] = "heal"
    dice: Dice
    all_but: Dice | None = None
    """It stops so far short of full health."""
    per_damage: int = 0
    """In a reaction: it heals 1 for so many points of what set it off, and any excess is temporary."""


@dataclass(frozen=True, slots=True)
class Condition(_Effect):
    """Give a condition. What that does depends on the game: see `numbers_of`."""

    kind: ClassVar[Literal["condition"]] = "condition"
    name: str
    """The key of a known condition, or the referee's own name as typed."""
    rounds: Dice | None = None
    """How long it lasts. With None it lasts until it is removed."""
    given: Mapping[str, Any] = field(default_factory=dict, hash=False)
    """The fields of `Numbers` that were written, which replace those that the name brings."""
    outlasts: str = ""
    """A condition of the target's, from whose end the `rounds` are counted."""
    ends_with: str = ""
    """A condition whose duration it shares. The `rounds` serve only a target that escaped that one."""


@dataclass(frozen=True, slots=True)
class Remove(_Effect):
    kind: ClassVar[Literal["remove"]] = "remove"
    name: str
    if_shared: tuple[int, ...] = ()
    """With two targets, three and so on, each only gets its save again, with this bonus."""


@dataclass(frozen=True, slots=True)
class Slay(_Effect):
    kind: ClassVar[Literal["slay"]] = "slay"


@dataclass(frozen=True, slots=True)
class Save(_Effect):
    kind: ClassVar[Literal["save"]] = "save"
    column: Column
    dc: int | None = None
    modifier: int = 0
    fail: tuple["Effect", ...] = ()
    passed: tuple["Effect", ...] = ()
    half: bool = False
    """Whether a pass takes half of the damage in `fail` (rule V4)."""
    with_bonuses: BonusColumn | None = None
    """What those who have bonuses roll, where it is not V3's column: `ref` for an area spell (P4)."""
    on_objects: bool = False
    """It works on objects, so the undead and constructs must roll even on Fortitude (rule E3)."""
    after_first: int = 0
    """A further modifier, for every target but the first."""

    def __hash__(self) -> int:
        """Hash only a few fields, since a simulation looks saves up in caches all the time."""
        return hash((self.column, self.dc, self.modifier))


@dataclass(frozen=True, slots=True)
class Manoeuvre(_Effect):
    kind: ClassVar[Literal["manoeuvre"]] = "manoeuvre"
    name: str
    fail: tuple["Effect", ...] = ()
    bonus: int | None = None
    """In place of its user's CMB, for a spell that does the grabbing or the pushing itself."""

    @property
    def counts_as(self) -> str:
        """The manoeuvre whose bonuses and immunities apply. A grab starts a grapple."""
        return "grapple" if self.name == "grab" else self.name


@dataclass(frozen=True, slots=True)
class AbilityLoss(_Effect):
    kind: ClassVar[Literal["ability"]] = "ability"
    ability: Ability
    points: Dice
    permanent: bool = False
    """Ability drain, which no rest heals."""
    rounds: Dice | None = None
    """With these it is a penalty, which ends after so long. Of two penalties the greater counts."""
    halved: bool = False
    fatal: bool = False
    """One who has lost the whole score dies, and is not merely helpless."""

    @property
    def loss(self) -> str:
        """The running total that it adds to."""
        return ABILITY_DRAIN[self.ability] if self.permanent else self.ability


@dataclass(frozen=True, slots=True)
class Drain(_Effect):
    kind: ClassVar[Literal["drain"]] = "drain"
    levels: Dice
    rounds: Dice | None = None
    """After these the levels come back. None is for good."""


@dataclass(frozen=True, slots=True)
class Note(_Effect):
    kind: ClassVar[Literal["note"]] = "note"
    text: str
    """The referee's words, or the key of a built-in note: show it with `note_text`."""


@dataclass(frozen=True, slots=True)
class Summon(_Effect):
    kind: ClassVar[Literal["summon"]] = "summon"
    name: str
    """A known creature, or one who is listed on the summoner's side."""
    number: Dice | None = None
    rounds: Dice | None = None
    planar: bool = False
    """It comes fiendish to an evil summoner, and celestial to any other."""


@dataclass(frozen=True, slots=True)
class Dispel(_Effect):
    kind: ClassVar[Literal["dispel"]] = "dispel"
    most: int
    """How many spells it can end on each target."""


@dataclass(frozen=True, slots=True)
class Zone(_Effect):
    """Something that stays where its targets stand, and works on whoever is there (rule Z5)."""

    kind: ClassVar[Literal["zone"]] = "zone"
    name: str
    radius: int = 0
    rounds: Dice | None = None
    fills: bool = False
    """It takes everyone within its radius from the first, and not only its targets."""
    blocks: Blocks | None = None
    drifts: int = 0
    """Feet that it rolls toward its source's foes as each later round ends."""
    burns_away: bool = False
    """An area of fire that burns anybody in it ends it."""
    on_entry: tuple["Effect", ...] = ()
    each_round: tuple["Effect", ...] = ()


@dataclass(frozen=True, slots=True)
class Shift(_Effect):
    kind: ClassVar[Literal["move"]] = "move"
    feet: Dice
    way: Way = "away"
    """From its source, toward it, or back the way that the target would flee."""
    unhindered: bool = False
    """No foe or wall is in its way."""
    by_margin: bool = False
    """After a manoeuvre, it is 5 feet longer for each 5 by which the check succeeds."""


@dataclass(frozen=True, slots=True)
class Choose(_Effect):
    kind: ClassVar[Literal["choose"]] = "choose"
    options: tuple["Effect", ...]
    at_random: bool = False


@dataclass(frozen=True, slots=True)
class Split(_Effect):
    """The target becomes two, each with half of its hit points."""

    kind: ClassVar[Literal["split"]] = "split"
    above: int
    """It splits only if it has more hit points than this."""


Effect = (
    Split
    | Summon
    | Dispel
    | Zone
    | Shift
    | Choose
    | Damage
    | Heal
    | Condition
    | Remove
    | Slay
    | Save
    | Manoeuvre
    | AbilityLoss
    | Drain
    | Note
)


def every_effect(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Each effect, followed by all that are written inside it."""
    for effect in effects:
        yield effect
        match effect:
            case Save():
                yield from every_effect(effect.fail + effect.passed)
            case Manoeuvre():
                yield from every_effect(effect.fail)
            case Zone():
                yield from every_effect(effect.on_entry + effect.each_round)
            case Choose():
                yield from every_effect(effect.options)
            case Condition():
                for key in LATER_EFFECTS:
                    yield from every_effect(effect.given.get(key, ()))


def scope_apart(effect: Effect) -> tuple[Note, Effect]:
    """Whom it touches, as an effect that does nothing; and the effect with no limit on whom it touches."""
    scope = {each.name: getattr(effect, each.name) for each in fields(_Effect)}
    unlimited: dict[str, Any] = {each.name: each.default for each in fields(_Effect)}
    return Note("", **scope), replace(effect, **unlimited)


def doubled(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """As a critical hit gives them. What only comes later, and a penalty to an ability, stay as they are."""

    def twice(dice: Dice) -> Dice:
        return Dice(dice.pool * 2, dice.flat * 2, dice.times)

    def changed(effect: Effect) -> Effect:
        match effect:
            case Damage():
                return replace(effect, dice=twice(effect.dice))
            case AbilityLoss(rounds=None):
                return replace(effect, points=twice(effect.points))
            case Drain():
                return replace(effect, levels=twice(effect.levels))
            case Save():
                return replace(effect, fail=doubled(effect.fail), passed=doubled(effect.passed))
        return effect

    return tuple(map(changed, effects))


def immunities_against(effect: Effect) -> tuple[str, ...]:
    """The words of an `immune` list that stop this effect (rule E3)."""
    match effect:
        case Damage(half_typed=True) | Save(on_objects=True):
            return effect.tags
        case Damage(type=str(word)) | AbilityLoss(ability=word) | Save(column="fort" as word):
            return (*effect.tags, word)
        case Condition():
            return (*effect.tags, effect.name.casefold())
        case Manoeuvre():
            return (*effect.tags, effect.name, effect.counts_as)
        case Drain():
            return (*effect.tags, "drain")
    return effect.tags
