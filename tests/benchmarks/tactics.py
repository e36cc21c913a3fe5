"""How well `best` tactics choose: python -m tests.benchmarks.tactics [examples|added|reversed] [N [FIRST]]

`examples` sets `best` beside the best listed order that a search finds, for each example's sides with powers.
`added` gives one more potion or spell to somebody in each of N evenly matched encounters. `reversed` turns
round every list of weapons and powers in N encounters. Both of a pair are played with the same seeds.
"""

import json
import statistics
import sys
from copy import deepcopy
from math import sqrt
from pathlib import Path

from rules_core import read_encounter
from tests.ground import parties
from tests.ground.encounters import on_a_ground

EXAMPLES = Path(__file__).parents[2] / "rules_core/examples"
TO_SEARCH, TO_JUDGE = 150, 1000
TO_SCREEN, TO_CONFIRM = 80, 600
WITHIN = 0.03


def wins(encounter, side, fights, seed):
    return parties.tally(encounter, fights, seed).wins(read_encounter(encounter).sides[side].team) / fights


def listed_orders(entry):
    """Each power first in turn, and none at all."""
    powers = entry["powers"]
    for n, power in enumerate(powers):
        yield {"tactics": "powers", "powers": [power, *powers[:n], *powers[n + 1 :]]}
    yield {"tactics": "weapons"}


def best_listed(encounter, side):
    """Improve one combatant's list at a time. The other sides choose as they do by default."""
    encounter = deepcopy(encounter)
    casters = [entry for entry in encounter["sides"][side]["combatants"] if entry.get("powers")]
    for entry in casters:
        entry["tactics"] = "powers"
    for entry in casters:
        tried = []
        for change in list(listed_orders(entry)):
            entry |= change
            tried.append((wins(encounter, side, TO_SEARCH, 1), change))
        entry |= max(tried, key=lambda pair: pair[0])[1]
    return encounter


def examples(*names):
    gaps = []
    print(f"{'':32}{'best':>8}{'listed':>8}")
    for file in sorted(EXAMPLES.glob("[a-z]*.json")):
        encounter = {"ground": {"distance": 60}} | json.loads(file.read_text("utf-8")) | {"targeting": "fair"}
        for n, side in enumerate(encounter["sides"] if file.stem in names or not names else ()):
            if any(entry.get("powers") for entry in side["combatants"]):
                # Fresh seeds, or the order that was luckiest in the search would look better than it is.
                best, listed = (wins(each, n, TO_JUDGE, 2) for each in (encounter, best_listed(encounter, n)))
                print(f"{file.stem + ': ' + side['name']:32}{best:8.1%}{listed:8.1%}", flush=True)
                gaps.append(best - listed)
    return min(gaps) >= -WITHIN


def added(count=100, first=0):
    changes, lowered = [], 0
    for seed in range(int(first), int(first) + int(count)):
        before = parties.evenly_matched(seed)
        after, name = parties.with_one_more_power(before, seed)
        changes.append(parties.chance(after, TO_SCREEN) - parties.chance(before, TO_SCREEN))
        if changes[-1] < -WITHIN:
            old, new = (parties.chance(each, TO_CONFIRM, seed=2) for each in (before, after))
            beyond_chance = old - new > 2.5 * sqrt((old * (1 - old) + new * (1 - new)) / TO_CONFIRM)
            lowered += beyond_chance
            print(f"{seed:4} {name:28}{old:7.1%}{new:7.1%}{'  lowered' * beyond_chance}", flush=True)
    print(f"{count} encounters: {statistics.mean(changes):+.1%} on average; {lowered} lowered beyond chance.")
    return not lowered


def reversed_lists(count=200, first=0):
    moved = []
    for seed in range(int(first), int(first) + int(count)):
        encounter = parties.weighed(on_a_ground(seed)) if seed % 2 else parties.a_party_and_monsters(seed)
        if parties.tally(encounter, 10) != parties.tally(parties.with_lists_reversed(encounter), 10):
            moved.append(seed)
    print(f"{count} encounters: in {len(moved)}, some fight went otherwise.", *moved)
    return not moved


if __name__ == "__main__":
    parts = {"examples": examples, "added": added, "reversed": reversed_lists}
    met = [parts[name](*sys.argv[2:]) for name in sys.argv[1:2] or parts]
    sys.exit(0 if all(met) else "A goal was missed.")
