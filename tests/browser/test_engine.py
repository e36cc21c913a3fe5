"""Starting Python, and going on when it fails."""

import json
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import images
from tests.browser.harness import IPAD, answer, wait_ready, wait_settled

WASM = "pyodide.asm.wasm"
CHECK = "engine.call('setup.check', {encounter: {sidse: []}})"
CLUBBER = {"hp": 9, "ac": 9, "thac0": 20, "attacks": [{"name": "club", "damage": "4"}]}
DUEL = {
    "format": 1,
    "rules": {"preset": "phased"},
    "sides": [{"name": name, "combatants": [CLUBBER | {"name": name}]} for name in ("Odo", "Wren")],
}


def with_engine(page, body):
    return page.evaluate(
        f"async () => {{ const {{ engine, startEngine }} = await import('./src/engine/client.js'); {body} }}"
    )


def status(page):
    return with_engine(page, "return engine.status")


def python_worker(page):
    return [worker for worker in page.workers if worker.url.endswith("worker/main.js")][-1]


def wheels_fetched(host):
    return {path.rpartition("/")[2].partition("-")[0] for path in host.requests if ".whl" in path}


def refused_helpers(page):
    return sorted(python_worker(page).evaluate("import('./main.js').then((worker) => worker.refused)"))


def test_a_start_that_fails_or_hangs_says_so_and_a_retry_answers_what_was_asked_meanwhile(
    open_page, own_site
):
    wasm = next(Path(own_site.folder).rglob(WASM)).read_bytes()
    own_site.faults[WASM] = lambda handler: handler.send_error(503)
    page = open_page(
        url=own_site.url,
        first_visit=True,
        ready=False,
        allow=[WASM, "Failed to fetch", "wasm"],
        before=lambda page: page.clock.install(),
    )
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text("could not be loaded")
    expect(alert).to_contain_text("HTTP 503")
    with_engine(page, f"window.asked = {CHECK}")

    def retry_with(fault):
        own_site.faults[WASM] = fault
        page.get_by_role("button", name="Try again").click()

    retry_with(answer(b"<h1>Sign in to the Wi-Fi</h1>", "text/html"))
    expect(alert).to_contain_text("CompileError")

    arrived, released = threading.Event(), threading.Event()

    def stall(handler):
        answer(wasm[: len(wasm) // 2], "application/wasm", len(wasm))(handler)
        arrived.set()
        released.wait(120)

    retry_with(stall)
    page.wait_for_function("() => document.querySelector('.engine-status progress')?.value > 0.3")
    assert arrived.wait(30)
    for _ in range(5):  # Progress that was still on its way starts the count again.
        page.clock.run_for(61_000)
    expect(alert).to_contain_text("stalled")
    released.set()

    # A host that does not know the type would make Pyodide itself hang.
    retry_with(answer(wasm, "application/octet-stream"))
    wait_ready(page)
    expect(alert).to_have_count(0)
    assert page.evaluate("asked")["problems"]


def test_a_python_exception_fails_one_call_and_a_crash_restarts_the_worker(open_page, own_site):
    page = open_page(url=own_site.url, allow=["JSONDecodeError", "The worker broke", "icepool"])
    failure = f"{CHECK}.then(() => null, (error) => error.key)"
    python_worker(page).evaluate("""() => {
      const handler = self.onmessage;
      self.onmessage = ({ data }) => {
        if (data.request?.includes("garble")) return handler({ data: { ...data, request: "{" } });
        if (data.request?.includes("crash")) throw new Error("The worker broke");
        return handler({ data });
      };
    }""")
    assert with_engine(page, "return engine.call('garble').catch((error) => error.key)") == "engine.fault"
    assert status(page)["generation"] == 0

    both = f"return Promise.all([engine.call('crash').catch((error) => error.key), {failure}])"
    assert with_engine(page, both) == ["engine.restarted", None]
    assert status(page).items() >= {"state": "ready", "generation": 1, "fast": False}.items()

    # The new worker started plainly, so it has no icepool until a request misses it.
    assert not [path for path in own_site.requests if "icepool" in path]
    odds = (
        f"engine.call('odds.attack', {{subject: {{encounter: {json.dumps(DUEL)}}}, attacker: 0, target: 1}})"
    )
    own_site.faults[".whl.bin"] = lambda handler: handler.send_error(503)
    assert with_engine(page, f"return {odds}.catch((error) => error.key)") == "engine.need_failed"
    own_site.faults.clear()
    assert with_engine(page, f"return {odds}")["mean"] == pytest.approx(2.0)


def test_a_return_visit_and_further_workers_start_from_the_image_with_no_wheel_fetched(open_page, own_site):
    page = open_page(url=own_site.url)
    scripts = [path for path in own_site.requests if path.endswith(".js")]
    assert sorted(scripts) == ["src/engine/worker/main.js", "src/main.js"]
    assert status(page)["fast"]
    assert refused_helpers(page) == [], "the guard is for WebKit alone"
    assert with_engine(page, f"return {CHECK}")["problems"]
    further = f"""
      const other = startEngine();
      await other.need("icepool");
      const unknown = await other.need("numpy").catch((error) => error.key);
      const unanswered = other.{CHECK.removeprefix("engine.")}.catch((error) => error.key);
      other.stop();
      return [other.status.fast, unknown, await unanswered];"""
    assert with_engine(page, further) == [True, "engine.need_failed", "engine.stopped"]
    assert not wheels_fetched(own_site)

    # What the image lacks is installed by micropip, as after a plain start.
    with_engine(page, "await engine.need('charset-normalizer')")
    assert wheels_fetched(own_site) == {"micropip", "charset_normalizer"}


def test_a_damaged_image_gives_way_to_a_plain_start_and_is_made_again(open_page, own_site):
    page = open_page(url=own_site.url, allow=["Pyodide|wasm|RuntimeError|Fatal|Stack"])
    images.damage(page)
    page.reload()
    assert wait_settled(page) == "fast"
    assert not status(page)["fast"]
    assert wheels_fetched(own_site) == {"micropip", "roundcaller", "icepool"}

    page.reload()
    wait_ready(page)
    assert status(page)["fast"]


def test_the_guard_refuses_exactly_the_two_wasm_gc_helpers_in_webkit(open_page):
    page = open_page(user_agent=IPAD)
    assert refused_helpers(page) == ["Jsv_GetError_import", "trampoline_call"]
    assert not status(page)["fast"], "the image that tests share was made with no guard"
    assert with_engine(page, f"return {CHECK}")["problems"]
