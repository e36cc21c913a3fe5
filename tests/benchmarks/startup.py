"""Start-up in Chromium, beside stock Pyodide in the same run: python -m tests.benchmarks.startup

Python's start is timed from outside the page, by Playwright's clock, from just before it navigates until it
sees `data-engine` ready. Stock Pyodide is an empty page whose worker calls loadPyodide and installs nothing.
Its host allows caching, so that it too has a first visit and a return visit.
"""

import argparse
import contextlib
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.harness import CHROMIUM_ARGS, POLL_MS, Host, wait_ready, wait_settled
from web.builder.downloads import npm_files
from web.builder.site import build
from web.builder.tools import chromium_path

GOALS = {
    "First visit, share of stock's first": 0.7,
    "First visit, share of stock's return": 0.7,
    "Return visit, share of stock's": 0.35,
    "Saved fight on screen, ms": 300,
    "First visit, MB with gzip": 8,
}

STOCK_PAGE = """<script>
  const worker = new Worker("stock.js", { type: "module" });
  worker.onmessage = () => (document.documentElement.dataset.engine = "ready");
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
(await loadPyodide()).runPython("1");
postMessage("ready");"""
RESOLVE_BUTTON = """[...document.querySelectorAll("button")]
  .find((button) => button.textContent.trim() === "Resolve fight" && !button.disabled)"""
RESOLVE_FIGHT = f"{RESOLVE_BUTTON}.click()"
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


def wait_for_selector(page):
    """Playwright looks for a selector at once, a few times in the next 0.3 s, and then every 0.5 s."""
    page.wait_for_selector("html[data-engine=ready]", state="attached")


WATCHERS = {f"Looking every {POLL_MS} ms": wait_ready, "Waiting for a selector": wait_for_selector}


@contextlib.contextmanager
def visit(context, url, watcher):
    """A new tab, once its Python is ready. Gives the page, and a function for the ms since the navigation."""
    with context.new_page() as page:
        page.wait_for_timeout(1000)  # Let the new tab settle.
        began = time.perf_counter()
        page.goto(url)
        watcher(page)
        yield page, lambda: (time.perf_counter() - began) * 1000


def until(page, condition):
    page.wait_for_function(f"() => {condition}", polling=POLL_MS)


def one_profile(context, ours, theirs, watcher):
    """A first visit and a return visit in a new profile, each after the like for stock Pyodide."""
    context.add_init_script(STOPWATCH)
    context.pages[0].wait_for_timeout(2000)  # The browser's own start is over.
    with visit(context, theirs.url, watcher) as (_, elapsed):
        stock = elapsed()
    ours.requests.clear()
    with visit(context, ours.url, watcher) as (page, elapsed):
        first = elapsed()
        until(page, RESOLVE_BUTTON)
        page.evaluate(RESOLVE_FIGHT)
        until(page, "times.fight")
        resolved = elapsed()
        first_inside = page.evaluate("times.ready")
        assert wait_settled(page) == "fast"
    with visit(context, theirs.url, watcher) as (_, elapsed):
        stock_again = elapsed()
    megabytes = ours.bytes_sent() / 1e6
    with visit(context, ours.url, watcher) as (page, elapsed):
        back = elapsed()
        back_inside = wait(page.evaluate, "times.fight")
    return {
        "Stock, first visit, ms": stock,
        "Stock, return visit, ms": stock_again,
        "First visit, ms": first,
        "First visit by the page's clock, ms": first_inside,
        "First visit to a resolved fight, ms": resolved,
        "First visit, share of stock's first": first / stock,
        "First visit, share of stock's return": first / stock_again,
        "Return visit, ms": back,
        "Return visit by the page's clock, ms": back_inside["ready"],
        "Return visit, share of stock's": back / stock_again,
        "Saved fight on screen, ms": back_inside["fight"],
        "First visit, MB with gzip": megabytes,
    }


def hosts(folder):
    site, stock = folder / "site", folder / "stock"
    build(site)
    stock.mkdir()
    for name, content in npm_files("pyodide").items():
        (stock / name).write_bytes(content)
    (stock / "index.html").write_text(STOCK_PAGE)
    (stock / "stock.js").write_text(STOCK_WORKER)
    return Host(site), Host(stock, cache_control="max-age=3600")


def measure(folder, runs):
    """The browser's version, and for each way of watching, the figures of each profile."""
    ours, theirs = hosts(folder)
    options = {"executable_path": chromium_path(), "args": CHROMIUM_ARGS, "locale": "en-GB"}
    found = {name: [] for name in WATCHERS}
    with sync_playwright() as playwright:
        for name in [*WATCHERS] * runs:
            profile = tempfile.mkdtemp(dir=folder)
            with playwright.chromium.launch_persistent_context(profile, **options) as context:
                found[name].append(one_profile(context, ours, theirs, WATCHERS[name]))
                version = context.browser.version
    return version, found


def spread(values, digits=0):
    return f"{statistics.median(values):.{digits}f} ({min(values):.{digits}f} to {max(values):.{digits}f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    with tempfile.TemporaryDirectory() as folder:
        version, found = measure(Path(folder), parser.parse_args().runs)

    met = True
    for watcher, profiles in found.items():
        print(f"\n{watcher}. Chromium {version}; median (least to most) of {len(profiles)} profiles")
        for name in profiles[0]:
            values = [figures[name] for figures in profiles]
            goal = f"; goal {GOALS[name]}" if name in GOALS else ""
            print(f"{name:40}{spread(values, 0 if name.endswith('ms') else 2)}{goal}")
            met &= name not in GOALS or statistics.median(values) <= GOALS[name]
    return met


if __name__ == "__main__":
    sys.exit(0 if main() else "A goal was missed.")
