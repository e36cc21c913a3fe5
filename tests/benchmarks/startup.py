"""Start-up in Chromium, beside stock Pyodide in the same run: python -m tests.benchmarks.startup

Every time runs from the start of navigation. Stock Pyodide is an empty page whose worker calls loadPyodide
and installs nothing. It is served from the HTTP cache, so that it too has a return visit.
"""

import argparse
import gzip
import json
import statistics
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.bare_chromium import launch
from tests.browser.harness import Host
from web.builder.site import RUNTIME_INDEX, build
from web.builder.tools import chromium_path

READY_SHARE_GOAL = 0.35
PAINT_GOAL_MS = 300
DOWNLOAD_GOAL_MB = 8

STOCK_PAGE = """<script>
  const worker = new Worker("stock.js", { type: "module" });
  worker.onmessage = () => (document.documentElement.dataset.engine = "ready");
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./%spyodide.mjs";
(await loadPyodide()).runPython("1");
postMessage("ready");"""
RESOLVE_FIGHT = """[...document.querySelectorAll("button")]
  .find((button) => button.textContent.trim() === "Resolve fight").click()"""
# A frame's callback runs before it is painted, so the fight's time is taken in a task after that.
STOPWATCH = """
  window.times = {};
  let drawn = false;
  new MutationObserver(() => {
    if (document.documentElement?.dataset.engine === "ready") times.ready ??= performance.now();
    if (drawn || !document.querySelector("[role=log]")?.textContent.includes("Round 2")) return;
    drawn = true;
    requestAnimationFrame(() => setTimeout(() => (times.fight = performance.now())));
  }).observe(document, { attributeFilter: ["data-engine"], childList: true, subtree: true });
"""


def wait(evaluate, condition):
    return evaluate(f"""new Promise((resolve) => {{
      const timer = setInterval(() => ({condition}) && resolve(clearInterval(timer) ?? times), 100);
    }})""")


def times_of(browser, url, condition):
    with browser.tab(url, STOPWATCH) as evaluate:
        return wait(evaluate, condition)


def measure(folder, runs):
    site, stock = folder / "site", folder / "stock"
    build(site)
    build(stock)
    (stock / "index.html").write_text(STOCK_PAGE)
    (stock / "stock.js").write_text(STOCK_WORKER % json.loads((site / RUNTIME_INDEX).read_bytes())["pyodide"])
    ours, theirs = Host(site), Host(stock, cache_control="max-age=3600")

    with launch(chromium_path() or sys.exit("Put Chromium on PATH."), folder / "profile") as browser:
        times_of(browser, theirs.url, "times.ready")
        with browser.tab(ours.url, STOPWATCH) as evaluate:
            first = wait(evaluate, "document.documentElement.dataset.nextStart")["ready"]
            sent = [(site / (path or "index.html")).read_bytes() for path in ours.requests]
            evaluate(RESOLVE_FIGHT)
            wait(evaluate, "times.fight")
        pairs = [
            (
                times_of(browser, theirs.url, "times.ready"),
                times_of(browser, ours.url, "times.ready && times.fight"),
            )
            for _ in range(runs)
        ]
    return browser.version, first, sum(len(gzip.compress(content, 6)) for content in sent) / 1e6, pairs


def spread(values, digits=0):
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    with tempfile.TemporaryDirectory() as folder:
        version, first, megabytes, pairs = measure(Path(folder), parser.parse_args().runs)

    stock = [theirs["ready"] for theirs, _ in pairs]
    shares = [ours["ready"] / theirs["ready"] for theirs, ours in pairs]
    paints = [ours["fight"] for _, ours in pairs]
    print(f"{version}; median (least to most) of {len(pairs)} alternating runs")
    print(f"Stock Pyodide ready, ms        {spread(stock)}")
    print(f"First visit ready, ms          {first:.0f}, {first / statistics.median(stock):.2f} of stock")
    print(f"Return visit ready, ms         {spread([ours['ready'] for _, ours in pairs])}")
    print(f"  as a share of stock          {spread(shares, 2)}; goal {READY_SHARE_GOAL}")
    print(f"Saved fight on screen, ms      {spread(paints)}; goal {PAINT_GOAL_MS}")
    print(f"First visit, MB with gzip      {megabytes:.2f}; goal {DOWNLOAD_GOAL_MB}")
    return (
        statistics.median(shares) <= READY_SHARE_GOAL
        and statistics.median(paints) <= PAINT_GOAL_MS
        and megabytes <= DOWNLOAD_GOAL_MB
    )


if __name__ == "__main__":
    sys.exit(0 if main() else "A goal was missed.")
