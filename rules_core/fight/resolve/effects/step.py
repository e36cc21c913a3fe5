"""What the steps of all kinds of effect share: whom an effect touches (rule E3), and how it is logged."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from rules_core.attack.defences import Sparing, spared
from rules_core.attack.rolls import Purpose, roll_total
from rules_core.encounter.dice import Dice
from rules_core.encounter.effects import Effect
from rules_core.fight.dice import DiceSource
from rules_core.fight.events import Details, Event, EventType
from rules_core.fight.resolve.falling import is_doomed
from rules_core.fight.state import Fight, Fighter
from rules_core.fight.steps import Step

Kind = TypeVar("Kind", bound=Effect)
Rolled = TypeVar("Rolled")


class Origin(NamedTuple):
    """Where some effects come from."""

    source: Fighter | None
    name: str
    """The name of the attack, power or condition."""
    why: str
    because: int | None = None
    tags: tuple[str, ...] = ()
    condition: int | None = None
    """The id of the target's condition, if these are what it does each round."""
    secret: bool = False
    level: int = 0
    """The caster level of a spell whose conditions and zones can be dispelled."""

    @property
    def circumstances(self) -> frozenset[str]:
        """What a ward or a defence may ask about it: its source's traits, and its tags."""
        traits = self.source.profile.entry.traits if self.source else frozenset()
        return traits.union(self.tags) if self.tags else traits


def total_of(purpose: Purpose, amount: Dice, dice: DiceSource) -> int:
    """Roll an amount. A flat number is never asked for."""
    return max(0, roll_total(purpose, amount, dice) if amount.pool else amount.flat)


@dataclass(slots=True, eq=False)
class Affect(Step[tuple[list[Fighter], Rolled | None]], Generic[Kind, Rolled]):
    """One effect on its targets. Each kind says what it rolls, and what it does to those whom it touches."""

    effect: Kind
    targets: tuple[Fighter, ...]
    origin: Origin
    halved: tuple[Fighter, ...]
    causes: dict[int, int]
    """By a target's id, the event of its own save, if that has brought this on."""
    rolled: int | None = None
    """The damage, if it has been rolled already."""

    @property
    def roller(self) -> Fighter:
        return self.origin.source or self.targets[0]

    @property
    def target(self) -> Fighter:
        return self.targets[0]

    @abstractmethod
    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> Rolled: ...

    @abstractmethod
    def land(self, fight: Fight, touched: list[Fighter], rolled: Rolled) -> None: ...

    def _present(self) -> list[Fighter]:
        """Its targets, less any who have died or left meanwhile (rule P3)."""
        return [f for f in self.targets if not (f.dead or f.absent or (is_doomed(f) and not f.let_act))]

    def ask(self, fight: Fight, dice: DiceSource) -> tuple[list[Fighter], Rolled | None]:
        touched = [f for f in self._present() if not spared(f.profile, self.effect, self.origin.tags)]
        return touched, self.roll(fight, dice, touched) if touched else None

    def apply(self, fight: Fight, result: tuple[list[Fighter], Rolled | None]) -> None:
        touched, rolled = result
        for fighter in self._present() if fight.log is not None else ():
            reason = spared(fighter.profile, self.effect, self.origin.tags)
            if reason and not self._is_one_of_a_set(reason[0]):
                self.note(fight, "spared", "E3.spared", fighter, {"sparing": reason[0], "text": reason[1]})
        if rolled is not None:
            source = self.origin.source
            unfelled = [fighter for fighter in touched if fighter.felled_by is None]
            self.land(fight, touched, rolled)
            for fighter in unfelled:
                if fighter.hp <= 0:
                    fighter.felled_by = source.entry if source else None, self.origin.name

    def _is_one_of_a_set(self, sparing: Sparing) -> bool:
        """Some effects come in sets, of which each target is meant to get only some, so need no excuse.

        Cure's harm to the undead is one, and so is each row of a spell that goes by hit dice.
        """
        if sparing == "hit_dice":
            return self.effect.kind != "save"
        is_routine = self.origin.why.startswith("P4") or self.origin.condition is not None
        return sparing == "lacks" or (sparing == "only" and is_routine)

    def note(
        self, fight: Fight, type: EventType, why: str | tuple[str, ...], target: Fighter, details: Details
    ) -> Event | None:
        """Log an event that befalls `target`. In a save it is the actor, since it rolls."""
        if fight.log is None:
            return None
        origin = self.origin
        details |= {"source": origin.name, "because": self.causes.get(target.id, origin.because)}
        details |= {"secret": True} if origin.secret else {}
        reasons = (*((why,) if isinstance(why, str) else why), origin.why)
        roles = (target, None) if type == "save" else (None, target)
        return fight.note(type, reasons, roles[0], roles[1], **details)


class Unrolled(Affect[Kind, tuple[()]]):
    """An effect that needs no die."""

    __slots__ = ()

    def roll(self, fight: Fight, dice: DiceSource, touched: list[Fighter]) -> tuple[()]:
        return ()
