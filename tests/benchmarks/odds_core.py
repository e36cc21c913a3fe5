"""The odds' measurements that need only Python, so that the same file runs natively and in Pyodide."""

import gc
import statistics
import sys
import time
import tracemalloc

from rules_core.analysis import sums
from rules_core.analysis.exact import attack_odds
from rules_core.analysis.scenario import Scenario, fight_seed, varied
from rules_core.analysis.simulation import simulate
from rules_core.encounter import read_encounter
from rules_core.encounter.switches import PRESETS
from rules_core.examples import examples, showcases
from rules_core.fight.run import run

# Processor time leaves out whatever else the machine is doing. A browser has only the wall clock.
clock = time.perf_counter if sys.platform == "emscripten" else time.process_time
SLICES = 9


def orcs(count=6):
    orc = {"count": count, "hd": "1", "ac": 6, "attacks": [{"name": "spear", "damage": "1d6"}]}
    sides = [{"name": name, "combatants": [{"name": f"{name} orc", **orc}]} for name in ("Red", "Blue")]
    return {"format": 1, "name": "Orcs against orcs", "rules": {"preset": "phased"}, "sides": sides}


def seconds(work, *args):
    started = clock()
    work(*args)
    return clock() - started


def rates():
    scenario = Scenario(read_encounter(orcs()))
    simulate(scenario, 0, 100)
    return {"engine": statistics.median(400 / seconds(simulate, scenario, s, 400) for s in range(SLICES))}


def shipped():
    """The default example, the crypt and the dragon, by name."""
    return {"example": examples()[0]["encounter"]} | {
        each["shows"]: each["encounter"] for each in showcases()
    }


def example_rates():
    """Fights a second on one core, under the page's targeting."""
    found = {}
    for name, encounter in shipped().items():
        scenario = Scenario(varied(read_encounter(encounter), targeting="fair"))
        simulate(scenario, 0, 20)
        found[f"{name}_rate"] = statistics.median(60 / seconds(simulate, scenario, s, 60) for s in range(5))
    return found


def attack_costs():
    """Microseconds an attack, all else included. The attacks are counted in the logs of the same fights."""
    runs = []
    for count, fights in ((6, 300), (60, 20)):
        scenario = Scenario(read_encounter(orcs(count)))
        logs = (run(scenario.encounter, fight_seed(1, index)).log for index in range(fights))
        runs.append((scenario, fights, sum(event["type"] == "attack" for log in logs for event in log)))
    slices = [
        [1e6 * seconds(simulate, scenario, 1, fights) / attacks for scenario, fights, attacks in runs]
        for _ in range(5)
    ]
    small, large = map(statistics.median, zip(*slices, strict=True))
    return {"small": small, "large": large, "growth": statistics.median(b / a for a, b in slices)}


def armies():
    """The time for each combatant in two logged rounds of 500 against 500, over that of 50 against 50."""
    found = {}
    for name, ground in (("open", {"distance": 60}), ("corridor", {"abreast": 3})):
        costs = []
        for count in (50, 500):
            encounter = read_encounter(orcs(count) | {"ground": ground})
            times = [seconds(run, encounter, seed, None, 2) for seed in range(5)]
            costs.append(statistics.median(times) / count)
        found[f"army_{name}"] = costs[1] / costs[0]
    return found


def memory():
    """The most kilobytes in use at once, for a short run and for one ten times as long."""
    scenario, peaks = Scenario(read_encounter(orcs())), {}
    simulate(scenario, 0, 100)
    for name, fights in (("short_run", 1000), ("long_run", 10_000)):
        gc.collect()
        tracemalloc.start()
        simulate(scenario, 1, fights)
        peaks[name] = tracemalloc.get_traced_memory()[1] / 1000
        tracemalloc.stop()
    return peaks


def exact():
    """Milliseconds under the slowest preset, for four swings of a flaming sword at 12 hit dice."""
    sword = {"name": "greatsword", "damage": "2d6+9", "extra": "1d6", "threat": 19, "bonus": 24}
    knight = {"name": "Knight", "hp": 120, "ac": 25, "bab": 16, "attacks": [sword]}
    giant = {"name": "Giant", "hd": "12+48", "ac": 26, "dr": 5}
    sides = [{"name": creature["name"], "combatants": [creature]} for creature in (knight, giant)]

    def once(preset):
        sums._faces.cache_clear()
        encounter = read_encounter({"rules": {"preset": preset, "armour": "ascending"}, "sides": sides})
        fight = Scenario(encounter).begin()
        return 1000 * seconds(attack_odds, fight, *fight.fighters, False)

    return {"exact": max(statistics.median(once(preset) for _ in range(5)) for preset in PRESETS)}


def measure():
    return (
        {"python": sys.version.split()[0]}
        | rates()
        | example_rates()
        | attack_costs()
        | armies()
        | memory()
        | exact()
    )
