"""The speed of the odds, natively and in Chromium: python -m tests.benchmarks.odds [--native | --page]"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from rules_core.analysis.scenario import Scenario
from rules_core.cli.workers import workers
from rules_core.encounter import read_encounter
from rules_core.formats.links import encounter_link
from tests.benchmarks import odds_core
from tests.browser.harness import CHROMIUM_ARGS, Host, wait_settled
from web.builder.bytecode import STANDARD_LIBRARY
from web.builder.downloads import fetch, npm_files, wheel_pin
from web.builder.package import build_wheel
from web.builder.site import RUNTIME_INDEX, build
from web.builder.tools import chromium_path

# Each figure's name, its format, and the test of its goal.
FIGURES = {
    "engine": ("Six orcs a side, fights a second", ",.0f", None),
    "small": ("An attack at 6 against 6, µs", ".1f", None),
    "large": ("An attack at 60 against 60, µs", ".1f", None),
    "growth": ("  as a multiple (at most 2)", ".2f", lambda growth: growth <= 2),
    "army_open": (
        "Each of 500 a side over each of 50, charging (at most 2)",
        ".2f",
        lambda growth: growth <= 2,
    ),
    "army_corridor": ("  in a corridor (at most 2)", ".2f", lambda growth: growth <= 2),
    "short_run": ("Peak memory over 1,000 fights, kB", ".0f", None),
    "long_run": ("Peak memory over 10,000 fights, kB", ".0f", None),
    "exact": ("An exact distribution, ms (under 200)", ".0f", lambda ms: ms < 200),
    "example_rate": ("The default example, fights a second", ",.0f", None),
    "crypt_rate": ("The crypt, fights a second", ",.0f", None),
    "dragon_rate": ("The dragon, fights a second", ",.0f", None),
    "jobs": ("--jobs 2 on the default example, as a multiple", ".2f", None),
}
STAGES = {
    "cold": "settles, workers' start included, s",
    "first": "first estimate, s (at most 0.5)",
    "settled": "settles, s",
    "fights": "fights to settle",
    "range": "range too, s",
}
GOALS = {"first": lambda time: time <= 0.5, "example_settled": lambda time: time < 2}
FIGURES |= {
    f"{name}_{stage}": (
        f"Page, {name}: {words}" + " (under 2)" * (f"{name}_{stage}" in GOALS),
        ",.0f" if stage == "fights" else ".2f",
        GOALS.get(stage) or GOALS.get(f"{name}_{stage}"),
    )
    for name in odds_core.shipped()
    for stage, words in STAGES.items()
}

IN_A_WORKER = """
  import { loadPyodide } from "./%spyodide.mjs";
  onmessage = async ({ data: { lock, wheels, source } }) => {
    const pyodide = await loadPyodide({ lockFileContents: lock });
    for (const url of wheels) pyodide.unpackArchive(await (await fetch(url)).arrayBuffer(), "wheel");
    pyodide.runPython(source);
    postMessage(pyodide.runPython("import json; json.dumps(measure())"));
  };
  onunhandledrejection = (event) => reportError(event.reason);
"""
RUN_WORKER = """(message) => new Promise((resolve, reject) => {
  const worker = new Worker("measure.js", { type: "module" });
  worker.onmessage = ({ data }) => resolve(JSON.parse(data));
  worker.onerror = (event) => reject(new Error(event.message));
  worker.postMessage(message);
})"""
# From a tap on the Odds tab, or with the workers warm from a change of seed.
TIME_A_RUN = """async (seed) => {
  const started = performance.now();
  const shown = async (selector) => {
    do await new Promise((resolve) => setTimeout(resolve, 20));
    while (!document.querySelector(selector));
    return (performance.now() - started) / 1000;
  };
  if (seed) {
    const field = document.querySelector(".odds-seed input");
    field.value = seed;
    field.dispatchEvent(new Event("change"));
  } else [...document.querySelectorAll("nav button")].find((tab) => tab.innerText.trim() === "Odds").click();
  const first = await shown(".odds-victories");
  const settled = await shown(".odds-basis");
  const fights = parseInt(document.querySelector(".odds-basis").innerText.replace(",", ""));
  return { first, settled, fights, range: seed && (await shown(".odds-tactics[aria-busy=false]")) };
}"""


def on_the_page(context, url, name, encounter):
    """The crypt and the dragon take seconds, so they are timed once."""
    with context.new_page() as page:
        page.goto(url + encounter_link(encounter, 1))
        wait_settled(page)
        cold = page.evaluate(TIME_A_RUN, None)
        if name != "example":
            return {f"{name}_cold": cold["settled"], f"{name}_fights": cold["fights"]}
        page.get_by_role("button", name="What is assumed?").click()
        runs = [page.evaluate(TIME_A_RUN, 2 + run) for run in range(5)]
    medians = {f"{name}_{stage}": statistics.median(run[stage] for run in runs) for stage in runs[0]}
    return medians | {f"{name}_cold": cold["settled"]}


def speed_up():
    """By the wall clock, with the start of the processes."""
    scenario, times = Scenario(read_encounter(odds_core.shipped()["example"])), []
    for jobs in (1, 2):
        started = time.perf_counter()
        with workers(jobs, 1, "en") as pool:
            pool.run(scenario, 4000, None)
        times.append(time.perf_counter() - started)
    return {"jobs": times[0] / times[1]}


def in_chromium(folder, the_view):
    build(folder)
    index = json.loads((folder / RUNTIME_INDEX).read_bytes())
    (folder / "measure.js").write_text(IN_A_WORKER % index["pyodide"])
    # The site's standard library lacks what the measurements need, and only it can import the site's wheels.
    (folder / index["pyodide"] / STANDARD_LIBRARY).write_bytes(npm_files("pyodide")[STANDARD_LIBRARY])
    sources = {"ours.whl": build_wheel()[1], "icepool.whl": fetch(wheel_pin("icepool")).read_bytes()}
    for name, content in sources.items():
        (folder / name).write_bytes(content)
    wheels = list(sources)
    url = Host(folder).url
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_ARGS)
        context = browser.new_context(locale="en-GB")
        found = {}
        if the_view:
            for name, encounter in odds_core.shipped().items():
                found |= on_the_page(context, url, name, encounter)
        else:
            with context.new_page() as page:
                page.goto(url + "licences.txt")
                source = Path(odds_core.__file__).read_text(encoding="utf-8")
                found = page.evaluate(RUN_WORKER, {"lock": index["lock"], "wheels": wheels, "source": source})
        return f"Chromium {browser.version.partition('.')[0]}", found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--native", action="store_true", help="leave out Chromium")
    parser.add_argument("--page", action="store_true", help="time the Odds view instead of the engine")
    args = parser.parse_args()
    columns = [] if args.page else [("Native", odds_core.measure() | speed_up())]
    if not args.native:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(in_chromium(Path(folder, "site"), args.page))

    print(f"{f'{os.cpu_count()} cores':56}" + "".join(f"{name:>14}" for name, _ in columns))
    print(f"{'Python':56}" + "".join(f"{found.get('python', ''):>14}" for _, found in columns))
    met = True
    for key, (name, form, goal) in FIGURES.items():
        values = [found.get(key) for _, found in columns]
        if any(values):
            print(f"{name:56}" + "".join(f"{'' if v is None else format(v, form):>14}" for v in values))
            met = met and (goal is None or all(goal(value) for value in values if value is not None))
    return met and (args.page or all(found["long_run"] < 1.5 * found["short_run"] for _, found in columns))


if __name__ == "__main__":
    sys.exit(0 if main() else "A goal was missed.")
