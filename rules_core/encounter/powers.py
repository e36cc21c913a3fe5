"""Powers: spells, breath, gazes, potions, wands and flasks."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Damage, Effect, Heal, Save
from rules_core.encounter.kinds import Again, Aim, Area, Game, HitDiceLimit, PowerRange, Trigger
from rules_core.encounter.known.turning import Turning
from rules_core.encounter.listed_names import ItemKind

SEGMENTS_A_ROUND = 10
_ONE = Dice((), 1)


class Band(NamedTuple):
    """Those of up to so many hit dice who are in no earlier band, and how many of them a power takes."""

    max_hit_dice: HitDiceLimit
    number: Dice


@dataclass(frozen=True, slots=True)
class Power:
    """One power, worked out for its user and the game."""

    name: str
    """The name as it was written."""
    key: str = ""
    """The key of the known spell or item, or empty for the referee's own."""
    level: int = 1
    """The caster level at which it works (V5)."""
    effects: tuple[Effect, ...] = ()
    for_foes: tuple[Effect, ...] = ()
    """What every foe in range gets as well, when it is used on allies."""
    on: Aim = "foes"
    targets: Dice = _ONE
    range: PowerRange | None = None
    """Its range in feet, or None for no limit."""
    area: Area | None = None
    uses: int | None = None
    """Uses a day, or in all if it is `used_up`. None is no limit."""
    used_up: bool = False
    """Whether its uses stay spent after a rest."""
    draws_on: tuple[tuple[str, int], ...] = ()
    """If its uses are shared: the name and size of each supply that can pay for one (rule P7)."""
    second_list: bool = False
    """It shares its user's `second_slots`."""
    no_swap: bool = False
    """It cannot be given up for a cure, as a domain spell cannot."""
    item: ItemKind | None = None
    note: str = ""
    timer: Dice | None = None
    """Rounds that are counted down on its user."""
    as_written: bool = False
    """Its name is no slip for the known one that it resembles."""
    recharge: Dice | None = None
    spell: bool = False
    segments: int = 1
    minor: bool = False
    aura: bool = False
    trigger: Trigger | None = None
    set_off_by: tuple[str, ...] = ()
    """With these, its `trigger` counts only for such damage, weapons, conditions or moves."""
    affects_again: Again | None = None
    """With None, an aura that has a save never does, and any other power always does."""
    whole_area: bool = False
    """On a ground, `targets` does not limit how many its area catches."""
    needs_allies: int = 0
    """Automatic play uses it only with so many others of its own entry beside it."""
    tags: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    resistible: bool = True
    hit_dice: Dice | None = None
    max_hit_dice: HitDiceLimit | None = None
    bands: tuple[Band, ...] = ()
    to_hit: int | None = None
    shots: int = 1
    """Missiles or rays, among which its damage is divided. They are dealt out among its targets."""
    fails_on: int = 0
    """The d100 at or under which it does nothing, such as a flask that does not catch fire."""
    save_by_targets: tuple[int, ...] = ()
    """Added to its saves when it has one target, two, and so on. The last serves for more."""
    turning: Turning | None = None
    """Set if it turns undead, whose effects then come from the turning table (rule P5)."""
    game: Game | None = field(default=None, compare=False)
    """Whose book a known one comes from, which is the other game's if this one lacks it."""
    spell_level: int | None = field(default=None, compare=False)
    rulings: tuple[str, ...] = field(default=(), compare=False)
    """The fields that are house marks: their values are our own reading, and not the books'."""

    def __hash__(self) -> int:
        """Hash only the name, since a simulation looks powers up in caches all the time."""
        return hash(self.name)

    @property
    def by_name(self) -> bool:
        """Whether it is listed by name alone, so that the referee gives its effect (rule P6)."""
        return not (self.effects or self.turning)

    @property
    def is_once_a_fight(self) -> bool:
        """A cleric may try to turn undead in each encounter, and needs no rest between them (rule P5)."""
        return bool(self.turning) and self.uses == 1 and not self.used_up

    @property
    def is_a_reaction(self) -> bool:
        """Whether it goes off by itself, so that nobody chooses it."""
        return self.trigger not in (None, "called")

    @property
    def mends(self) -> bool:
        """Whether it turns the magical damage that sets it off into healing."""
        heals = (each.per_damage for each in self.effects if isinstance(each, Heal))
        return self.trigger == "exposed_to_magic" and any(heals)

    @property
    def fills_an_area(self) -> bool:
        """Whether it takes whoever is there, as a burst or a flask's splash does, and picks nobody out."""
        return bool(self.area or self.aura or self.targets.pool or "mundane" in self.tags)

    def effects_for(self, targets: int) -> tuple[Effect, ...]:
        """The effects that each target gets when the power is aimed at so many."""
        if not self.save_by_targets:
            return self.effects
        change = self.save_by_targets[min(max(targets, 1), len(self.save_by_targets)) - 1]
        return tuple(
            replace(each, modifier=each.modifier + change) if isinstance(each, Save) else each
            for each in self.effects
        )

    def on_foes(self) -> "Power":
        """Its `for_foes`, as a power of their own."""
        return replace(self, on="foes", effects=self.for_foes, for_foes=(), shots=1)

    def share(self, shots: int) -> tuple[Effect, ...]:
        """What so many of its shots do."""

        def part(dice: Dice) -> Dice:
            pool = dice.pool[: len(dice.pool) * shots // self.shots]
            return Dice(pool, dice.flat * shots // self.shots, dice.times)

        return tuple(
            replace(each, dice=part(each.dice)) if isinstance(each, Damage) else each for each in self.effects
        )
