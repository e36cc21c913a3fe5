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

from playwright.sync_api import sync_playwright

from tests.browser.harness import CHROMIUM_ARGS, START_TIMEOUT_MS, Host, wait_settled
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


def visit(context, url):
    """A visit in a new tab, left open."""
    page = context.new_page()
    page.goto(url)
    page.wait_for_function("() => times.ready", timeout=START_TIMEOUT_MS, polling=250)
    return page


def times_of(context, url):
    with visit(context, url) as page:
        return page.evaluate("times")


def measure(folder, runs):
    site, stock = folder / "site", folder / "stock"
    build(site)
    build(stock)
    (stock / "index.html").write_text(STOCK_PAGE)
    (stock / "stock.js").write_text(STOCK_WORKER % json.loads((site / RUNTIME_INDEX).read_bytes())["pyodide"])
    ours, theirs = Host(site), Host(stock, cache_control="max-age=3600")

    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            folder / "profile", executable_path=chromium_path(), args=CHROMIUM_ARGS, locale="en-GB"
        )
        context.add_init_script(STOPWATCH)
        times_of(context, theirs.url)
        with visit(context, ours.url) as page:
            first = page.evaluate("times.ready")
            wait_settled(page)
            sent = [(site / (path or "index.html")).read_bytes() for path in ours.requests]
            page.get_by_role("button", name="Resolve fight").click()
            page.wait_for_function("() => times.fight")
            page.wait_for_timeout(500)
        pairs = [(times_of(context, theirs.url), times_of(context, ours.url)) for _ in range(runs)]
        version = context.browser.version
        context.close()
    return version, first, sum(len(gzip.compress(content, 6)) for content in sent) / 1e6, pairs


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
    print(f"Chromium {version}; median (least to most) of {len(pairs)} alternating runs")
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
