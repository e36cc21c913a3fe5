"""Powers: spells, breath, gazes, potions, wands and flasks."""

from dataclasses import dataclass, field, replace

from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Effect, Save
from rules_core.encounter.kinds import Aim, Area, Game, PowerRange
from rules_core.encounter.known.turning import Turning

_ONE = Dice((), 1)


@dataclass(frozen=True, slots=True)
class Power:
    """One power, worked out for its user and the game."""

    name: str
    """As it was written."""
    key: str = ""
    """That of the known spell or item, or empty for the referee's own."""
    level: int = 1
    """The caster level at which it works (V5)."""
    effects: tuple[Effect, ...] = ()
    on: Aim = "foes"
    targets: Dice = _ONE
    range: PowerRange | None = None
    """None is no limit."""
    area: Area | None = None
    uses: int | None = None
    """A day. None is no limit."""
    recharge: Dice | None = None
    spell: bool = False
    segments: int = 1
    minor: bool = False
    aura: bool = False
    tags: tuple[str, ...] = ()
    only: tuple[str, ...] = ()
    resistible: bool = True
    hit_dice: Dice | None = None
    max_hit_dice: int | None = None
    to_hit: int | None = None
    save_by_targets: tuple[int, ...] = ()
    """Added to its saves when it has one target, two, and so on. The last serves for more."""
    turning: Turning | None = None
    """P5. The effects then come from its rows."""
    game: Game | None = field(default=None, compare=False)
    """Whose book a known one comes from, which is the other game's if this one lacks it."""
    spell_level: int | None = field(default=None, compare=False)
    rulings: tuple[str, ...] = field(default=(), compare=False)
    """The fields whose values are this project's rulings, and not the books'."""

    def __hash__(self) -> int:
        """Quick, since a simulation looks it up in caches all the time."""
        return hash(self.name)

    def effects_for(self, targets: int) -> tuple[Effect, ...]:
        """What each gets when it is aimed at so many."""
        if not self.save_by_targets:
            return self.effects
        change = self.save_by_targets[min(max(targets, 1), len(self.save_by_targets)) - 1]
        return tuple(
            replace(each, modifier=each.modifier + change) if isinstance(each, Save) else each
            for each in self.effects
        )
