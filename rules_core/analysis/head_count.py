"""How many orcs? The size of one group at which the party's chance crosses a figure."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import cycle, islice
from typing import TypedDict

from rules_core.analysis.scenario import party_name, party_of
from rules_core.analysis.shares import Estimate, estimate, interval
from rules_core.analysis.simulation import Tally
from rules_core.encounter import Combatant, Encounter, Side, limits, read_encounter
from rules_core.words import say

MOST_IN_GROUP = 300
STAGES = (100, 600, 2_401)
"""A count gets more fights only while it is too close to call. The last gives ±2 points."""
_SURE = 3.0
"""Standard errors that settle a count early."""


class CountAnswer(TypedDict):
    sentence: str
    count: int | None
    """The first that is across the figure, or None if none is."""


class CountPoint(Estimate):
    count: int
    fights: int


@dataclass
class HeadCount:
    """A search that plays no fights itself: ask `wanted` what to play, and `record` how it went."""

    encounter: Encounter
    group: Combatant
    figure: float
    trials: dict[int, tuple[int, int]] = field(default_factory=dict)
    """The party's wins and the fights played, by count."""

    @property
    def allied(self) -> bool:
        """Whether more of the group help the party."""
        return self._side.team == party_of(self.encounter)

    @property
    def most(self) -> int:
        others = sum(entry.count for entry in self.encounter.names if entry is not self.group)
        return max(self.group.count, min(MOST_IN_GROUP, limits.COMBATANTS - others))

    @property
    def _side(self) -> Side:
        return next(side for side in self.encounter.sides if self.group in side.combatants)

    def with_count(self, count: int) -> Encounter:
        """Listed hit points repeat, and those who are added come unwounded."""
        group = self.group
        entry = {**group.source, "count": count}
        if isinstance(group.hp, tuple):
            entry["hp"] = list(islice(cycle(group.hp), count))
        if group.wounds:
            wounds = group.wounds if isinstance(group.wounds, tuple) else (group.wounds,) * group.count
            entry["wounds"] = [*wounds, *[0] * count][:count]
        sides = list(self.encounter.source["sides"])
        place = self.encounter.sides.index(self._side)
        entries = [entry if other is group else other.source for other in self._side.combatants]
        sides[place] = {**sides[place], "combatants": entries}
        return read_encounter({**self.encounter.source, "sides": sides})

    def record(self, count: int, tally: Tally) -> None:
        won, played = self.trials.get(count, (0, 0))
        self.trials[count] = won + tally.wins(party_of(self.encounter)), played + tally.fights

    def wanted(self) -> tuple[int, range] | None:
        """The count to try next and the fights to play with it. None when the search is over."""
        for count, thorough in self._steps():
            wins, played = self.trials.get(count, (0, 0))
            low, high = interval(wins, played, _SURE) if played else (0, 1)
            if played < STAGES[-1] and (thorough or low <= self.figure <= high):
                return count, range(played, next(stage for stage in STAGES if stage > played))
        return None

    def answer(self, lang: str = "en") -> CountAnswer:
        """Once the search is over."""
        *_, (last, _) = self._steps()
        count = last if self._crossed(last) else None
        values = {
            "who": party_name(self.encounter, lang),
            "name": self.group.name,
            "figure": _percent(self.figure),
        }
        values |= {"count": str(last), "chance": _percent(self._share(last))}
        if count and count > 1:
            values |= {"fewer": str(count - 1), "before": _percent(self._share(count - 1))}
        case = "none" if count is None else "first" if count == 1 else "found"
        sentence = say(f"odds.count.{'allies' if self.allied else 'foes'}.{case}", lang, **values)
        return {"sentence": sentence, "count": count}

    def points(self) -> list[CountPoint]:
        return [
            {"count": count, "fights": fights, **estimate(wins, fights)}
            for count, (wins, fights) in sorted(self.trials.items())
        ]

    def _steps(self) -> Iterator[tuple[int, bool]]:
        """The search, replayed: double until across, halve the gap, then look hard at both its edges."""
        near, far = 0, self.group.count
        yield far, False
        while not self._crossed(far):
            if far == self.most:
                return
            near, far = far, min(2 * far, self.most)
            yield far, False
        while far - near > 1:
            middle = (near + far) // 2
            yield middle, False
            near, far = (near, middle) if self._crossed(middle) else (middle, far)
        if near:
            yield near, True
        yield far, True

    def _share(self, count: int) -> float:
        wins, fights = self.trials[count]
        return wins / fights

    def _crossed(self, count: int) -> bool:
        return (self._share(count) >= self.figure) == self.allied


def _percent(share: float) -> str:
    return f"{share * 100:.1f}".removesuffix(".0") + "%"
