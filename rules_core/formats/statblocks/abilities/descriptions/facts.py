"""What a description has been found to say, before it is made into a rider, a power or a defence."""

from dataclasses import dataclass, field
from typing import Literal

from rules_core.encounter.model import Json

Branch = Literal["always", "fail", "pass", "printed"]


class NotUnderstoodError(Exception):
    """The description says something that cannot be played, so the ability stays with the referee."""


class NothingSaidError(NotUnderstoodError):
    """The description is only colour and small print, so the ability is whatever its name usually means."""


@dataclass
class Outcome:
    """One effect, and whether it follows a failed save, a passed one or either."""

    effect: Json
    branch: Branch
    sentence: int
    needs_duration: bool = False
    is_a_verb: bool = False
    """It was said as in "stuns its prey", which may only introduce what a later sentence spells out."""


@dataclass
class Facts:
    name: str
    sentence: int = 0
    """The number of the sentence that is being read."""
    text: str = ""
    """That sentence."""

    action: Literal["", "standard", "minor", "aura"] = ""
    power: Json = field(default_factory=dict)
    """Keys that go into the power as they are, such as `uses` and `recharge`."""
    range: int | None = None
    radius: int | None = None
    within: int | None = None
    area: Json | None = None
    is_for_one: bool = False
    is_ranged_touch: bool = False
    spells: list[str] = field(default_factory=list)
    """Known spells that it works as."""

    on_hit: str = ""
    """The sentence that says that it follows a hit, which may name the attack."""
    needs_hits: int = 1
    only_on: str = ""

    save: Json | None = None
    branch: Branch = "always"
    outcomes: list[Outcome] = field(default_factory=list)
    outlasts: str = ""
    """The condition whose end the next one waits for."""
    bearing: list[str] = field(default_factory=list)
    """Conditions, one of which a victim must have for the outcomes that follow."""
    halves: bool = False
    saves_again: bool = False
    zone: Json | None = None
    """What it leaves on the ground."""
    scope: Json = field(default_factory=dict)
    """The `tags`, `only`, `spares` and limits of the whole ability."""

    boost: Json = field(default_factory=dict)
    """Condition numbers that the creature gives itself."""
    boost_rounds: int | str | None = None
    is_sometimes: bool = False
    """The boost depends on something that only the referee knows, such as the weather."""
    attack: Json = field(default_factory=dict)
    """Keys for the attack that it describes."""
    creature: Json = field(default_factory=dict)
    """Lists and tables to merge into the creature's own, such as `immune`."""
    threat: int | None = None
    casts_spells: bool = False
    is_counted_in: bool = False
    """It said something that the printed numbers include, or that is only about skills."""
    is_partial: bool = False
    """It can be played but for a detail, such as washing the slime off, so it is flagged all the same."""

    has_skipped: bool = False
    """A whole sentence was not understood."""
    triggers: list[str] = field(default_factory=list)
    """What sets a rider off as well, against whoever does it to the creature."""

    def add(self, effect: Json, *, needs_duration: bool = False, is_a_verb: bool = False) -> None:
        effect |= {"bearing": self.bearing} if self.bearing else {}
        self.outcomes.append(Outcome(effect, self.branch, self.sentence, needs_duration, is_a_verb))

    def limit(self, key: str, *words: str) -> None:
        """Add to its `tags`, `only` or `spares`."""
        self.scope[key] = list(dict.fromkeys([*self.scope.get(key, ()), *words]))

    def effects(self, branch: Branch) -> list[Json]:
        return [each.effect for each in self.outcomes if each.branch == branch]


def require(is_understood: object, words: str) -> None:
    if not is_understood:
        raise NotUnderstoodError(words)
