"""The speed of the odds, natively and in Chromium: python -m tests.benchmarks.odds [--native]"""

import argparse
import json
import os
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from rules_core.examples import examples
from rules_core.formats.links import encounter_link
from tests.benchmarks import odds_core
from tests.browser.harness import CHROMIUM_ARGS, START_TIMEOUT_MS, Host, wait_settled
from tests.browser.shell import tab
from web.builder.site import RUNTIME_INDEX, build
from web.builder.tools import chromium_path

# Each figure's name, its format, and the test of its goal.
FIGURES = {
    "bare": ("Bare loop, fights a second", ",.0f", None),
    "engine": ("Engine, fights a second", ",.0f", None),
    "share": ("  as a share of the bare loop (at least 0.10)", ".3f", lambda share: share >= 0.10),
    "small": ("An attack at 6 against 6, µs", ".1f", None),
    "large": ("An attack at 60 against 60, µs", ".1f", None),
    "growth": ("  as a multiple (at most 2)", ".2f", lambda growth: growth <= 2),
    "short_run": ("Peak memory over 1,000 fights, kB", ".0f", None),
    "long_run": ("Peak memory over 10,000 fights, kB", ".0f", None),
    "exact": ("An exact distribution, ms (under 200)", ".0f", lambda ms: ms < 200),
    "first": ("First estimate on the page, s (at most 0.5)", ".2f", lambda time: time <= 0.5),
    "whole": ("9,604 fights on the page, s (at most 10)", ".1f", lambda time: time <= 10),
    "example_first": ("The default example: first estimate, s", ".2f", None),
    "example_whole": ("The default example: 9,604 fights, s", ".1f", None),
}

IN_A_WORKER = """
  import { loadPyodide } from "./%spyodide.mjs";
  onmessage = async ({ data: { wheels, source } }) => {
    const pyodide = await loadPyodide();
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
# From a change of seed, with the workers warm, to the first figures on screen and to the last.
TIME_A_RUN = """async (seed) => {
  const { choose } = await import("./src/odds/choices.js");
  const started = performance.now();
  const shown = async (selector) => {
    do await new Promise((resolve) => setTimeout(resolve, 20));
    while (!document.querySelector(selector));
    return (performance.now() - started) / 1000;
  };
  choose({ seed });
  return [await shown(".odds-victories"), await shown(".odds-basis")];
}"""


def on_the_page(context, url, encounter, runs):
    with context.new_page() as page:
        page.goto(url + encounter_link(encounter, 1))
        wait_settled(page)
        tab(page, "Odds")
        expect(page.locator(".odds-basis")).to_be_visible(timeout=START_TIMEOUT_MS)
        times = [page.evaluate(TIME_A_RUN, 2 + run) for run in range(runs)]
    return map(statistics.median, zip(*times, strict=True))


def in_chromium(folder):
    build(folder)
    index = json.loads((folder / RUNTIME_INDEX).read_bytes())
    (folder / "measure.js").write_text(IN_A_WORKER % index["pyodide"])
    wheels = [index["wheels"][name] for name in ("roundcaller", "icepool")]
    url = Host(folder).url
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_ARGS)
        context = browser.new_context(locale="en-GB")
        with context.new_page() as page:
            page.goto(url + "licences.txt")
            source = Path(odds_core.__file__).read_text(encoding="utf-8")
            found = page.evaluate(RUN_WORKER, {"wheels": wheels, "source": source})
        found["first"], found["whole"] = on_the_page(context, url, odds_core.orcs(), 3)
        found["example_first"], found["example_whole"] = on_the_page(
            context, url, examples()[0]["encounter"], 1
        )
        return f"Chromium {browser.version.partition('.')[0]}", found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--native", action="store_true", help="leave out Chromium")
    native_only = parser.parse_args().native
    columns = [("Native", odds_core.measure())]
    if not native_only:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(in_chromium(Path(folder, "site")))

    print(f"{f'{os.cpu_count()} cores':48}" + "".join(f"{name:>14}" for name, _ in columns))
    print(f"{'Python':48}" + "".join(f"{found['python']:>14}" for _, found in columns))
    met = True
    for key, (name, form, goal) in FIGURES.items():
        values = [found.get(key) for _, found in columns]
        if any(values):
            print(f"{name:48}" + "".join(f"{'' if v is None else format(v, form):>14}" for v in values))
            met = met and (goal is None or all(goal(value) for value in values if value is not None))
    return met and all(found["long_run"] < 1.5 * found["short_run"] for _, found in columns)


if __name__ == "__main__":
    sys.exit(0 if main() else "A goal was missed.")
