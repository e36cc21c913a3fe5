"""Fights a second on each shipped example, against a release: python -m tests.benchmarks.examples [COMMIT]

Both play the release's own files, which have no ground, in short slices that take turns. The last column
is today's file, with its ground, as a share of the same file without one, by rounds a second.
"""

import io
import json
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASE = "9bd61c8"
SLICES = 9
FIGHTS = 60
GOAL, GROUND_GOAL = 1.2, 0.4
TIMER = """
import json, sys, time
from rules_core import read_encounter
from rules_core.analysis.scenario import Scenario
from rules_core.analysis.simulation import simulate
scenarios = {}
for line in sys.stdin:
    text, seed, fights = json.loads(line)
    if text not in scenarios:
        scenarios[text] = Scenario(read_encounter(json.loads(text) | {"targeting": "fair"}))
        simulate(scenarios[text], 0, 200)
    started = time.process_time()
    tally = simulate(scenarios[text], seed, fights)
    rounds = sum(ending.rounds * count for ending, (count, _) in tally.endings.items())
    print(json.dumps([time.process_time() - started, rounds]), flush=True)
"""


class Engine:
    """The package in a folder, in a process of its own."""

    def __init__(self, folder):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self.process = subprocess.Popen([sys.executable, "-c", TIMER], cwd=folder, **pipes)

    def play(self, encounter, seed):
        """Seconds of processor time, and the rounds played in them."""
        print(json.dumps([json.dumps(encounter), seed, FIGHTS]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())


def example(folder, name):
    return json.loads(Path(folder, "rules_core/examples", f"{name}.json").read_text("utf-8"))


def compare(old, new, released, current):
    flat = {key: value for key, value in current.items() if key != "ground"}
    rows = []
    for seed in range(1, SLICES + 1):
        (before, _), (now, _) = old.play(released, seed), new.play(released, seed)
        (on_ground, rounds), (on_none, flat_rounds) = new.play(current, seed), new.play(flat, seed)
        rows.append((FIGHTS / now, before / now, (rounds / on_ground) / (flat_rounds / on_none)))
    return [statistics.median(column) for column in zip(*rows, strict=True)]


def main(commit=RELEASE):
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, "rules_core"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
            tar.extractall(folder, filter="data")
        old, new = Engine(folder), Engine(ROOT)
        files = sorted(Path(folder, "rules_core/examples").glob("[a-z]*.json"))
        names = [file.stem for file in files if "." not in file.stem]
        print(f"{'':12}{'Fights a second':>16}{f'× {commit}':>12}{'With a ground':>15}")
        rows = {name: compare(old, new, example(folder, name), example(ROOT, name)) for name in names}
    for name, (rate, ratio, ground) in rows.items():
        print(f"{name:12}{rate:16,.0f}{ratio:12.2f}{ground:15.2f}")
    _, ratio, ground = map(statistics.geometric_mean, zip(*rows.values(), strict=True))
    print(f"{'Geometric mean':28}{ratio:12.2f}{ground:15.2f}")
    return ratio >= GOAL and ground >= GROUND_GOAL


if __name__ == "__main__":
    sys.exit(0 if main(*sys.argv[1:]) else "A goal was missed.")
