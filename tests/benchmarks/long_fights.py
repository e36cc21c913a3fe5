"""What a long fight costs in Chromium: python -m tests.benchmarks.long_fights [rounds | crowd]

Memory is the peak resident size of the tab's process, Python's worker included, so it needs Linux.
"""

import json
import re
import statistics
import sys
import tempfile
import time
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from rules_core.api import handle
from rules_core.formats.links import read_link
from tests.benchmarks.taps import TAPS, TIME_TAPS, link
from tests.browser.harness import CHROMIUM_ARGS, Host, wait_ready, wait_settled
from tests.browser.shell import button, open_file, settle
from web.builder.site import build
from web.builder.tools import chromium_path

LATE_GOAL, BUDGET_MB = 1.5, 400
# The longest that the progress stands still, which is also the longest that stopping can take.
WATCH_PROGRESS = """() => {
  window.moments = [performance.now()];
  new MutationObserver(() => moments.push(performance.now())).observe(document.body, {
    subtree: true, childList: true, attributeFilter: ["value"],
  });
}"""


def ask(op, **arguments):
    return json.loads(handle(json.dumps({"op": op, "id": "long", **arguments})))["ok"]


def played_to(round_number):
    """Six against twelve, with a step for each attack."""
    view = ask("fight.start", encounter=read_link(link(6, 12)).encounter, seed=1)["view"]
    while view["round"] < round_number:
        view = ask("fight.do", command={"do": "roll"})["view"]
    return ask("fight.save")


@contextmanager
def profile(playwright, folder):
    # On disk, since a private profile keeps its store in memory.
    context = playwright.chromium.launch_persistent_context(
        folder, executable_path=chromium_path(), args=CHROMIUM_ARGS, viewport={"width": 1024, "height": 768}
    )
    context.set_default_timeout(300_000)
    try:
        yield context.new_page()
    finally:
        context.close()


def peak_megabytes(page):
    processes = page.context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")[
        "processInfo"
    ]
    states = [
        Path(f"/proc/{each['id']}/status").read_text() for each in processes if each["type"] == "renderer"
    ]
    return max(int(re.search(r"VmHWM:\s*(\d+)", state)[1]) for state in states) / 1000


def resume(page, url):
    """Seconds until the fight is on screen, and until a tap would be answered."""
    started = time.perf_counter()
    page.goto(url)
    page.locator(".fight-card").wait_for()
    shown = time.perf_counter() - started
    wait_ready(page)
    settle(page)
    return shown, time.perf_counter() - started


def rounds(opened, url):
    found = {}
    for number in (10, 500):
        with opened() as page:
            resume(page, url)
            open_file(page, played_to(number))
            page.get_by_role("log").get_by_role("heading", name=f"Round {number}", exact=True).wait_for()
            settle(page)
        with opened() as page:
            shown, ready = resume(page, url)
            found[number] = statistics.median(page.evaluate(TIME_TAPS, [0, TAPS]))
            yield f"Round {number}: a tap, median (ms)", found[number], None
            yield f"Round {number}: on screen after a reload (s)", shown, None
            yield f"Round {number}: ready for a tap (s)", ready, None
            yield f"Round {number}: elements in the page", page.locator("*").count(), None
            yield f"Round {number}: memory (MB)", peak_megabytes(page), None
    yield "A tap in round 500 over one in round 10", found[500] / found[10], LATE_GOAL


def crowd(opened, url):
    with opened() as page:
        resume(page, url + link(6, 12))
        before = peak_megabytes(page)
    with opened() as page:
        resume(page, url + link(500, 500))
        page.evaluate(WATCH_PROGRESS)
        button(page, "Resolve fight").click()
        settle(page)
        moments = page.evaluate("moments")
        pauses = [later - earlier for earlier, later in pairwise(moments)]
        yield "1,000 in a stalemate: resolving (s)", (moments[-1] - moments[0]) / 1000, None
        yield "1,000: longest wait for progress (s)", max(pauses) / 1000, None
        yield "Memory with a small fight open (MB)", before, None
        yield "1,000: memory added (MB)", peak_megabytes(page) - before, BUDGET_MB
    with opened() as page:
        yield "1,000: ready for a tap after a reload (s)", resume(page, url)[1], None
        yield "1,000: memory added after a reload (MB)", peak_megabytes(page) - before, BUDGET_MB


def main(chosen):
    missed = False
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder, "dist"))
        host = Host(Path(folder, "dist"))

        def opened():
            return profile(playwright, Path(folder, "profile"))

        with opened() as page:
            page.goto(host.url)
            wait_settled(page)
        for measure in (crowd, rounds):
            for name, value, goal in measure(opened, host.url) if chosen in (None, measure.__name__) else ():
                print(f"{name:46} {value:8.2f}" + (f"   goal: at most {goal}" if goal else ""), flush=True)
                missed |= bool(goal and value > goal)
        host.stop()
    return missed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1] if sys.argv[1:] else None))
