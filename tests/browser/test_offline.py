"""The site with no network, and from one release to the next."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from rules_core.formats.links import encounter_link
from tests.browser import harness
from tests.browser.harness import IPAD, wait_ready, wait_settled
from tests.builder.checkouts import copy_checkout
from web.builder import CACHE
from web.builder.site import STORED_LAST
from web.builder.tools import chromium_path

# With the server gone, the browser's own look for a new release fails.
NO_SERVER = "fetching the script|sw\\.js"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def play_round(page, number):
    button(page, "Next round").click()
    expect(page.get_by_role("log").get_by_role("heading", name=f"Round {number}")).to_be_attached()


def resolve(page):
    button(page, "Resolve fight").click()
    expect(page.get_by_role("log").get_by_role("heading", name="Round 2")).to_be_attached()


def cached(page):
    return page.evaluate("""async () => {
      const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
      return (await Promise.all(stores.map((store) => store.keys()))).flat().map((request) => request.url);
    }""")


def site_files(folder):
    return [path for path in folder.rglob("*") if path.is_file() and path.name != "sw.js"]


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """The site as built after a change to both the page and the Python package."""
    checkout = copy_checkout(tmp_path / "checkout")
    words = checkout / "web/words/en/platform.json"
    words.write_text(json.dumps(json.loads(words.read_bytes()) | {"offline.ready": "Ready, second edition"}))
    (checkout / "rules_core/edition.py").write_text("EDITION = 2\n")
    monkeypatch.setenv("ROUNDCALLER_CACHE", str(CACHE))
    subprocess.run([sys.executable, "build.py"], cwd=checkout, check=True, capture_output=True)
    return checkout / "dist"


def test_after_one_visit_of_under_8_mb_a_cold_browser_runs_a_fight_with_the_server_stopped(
    playwright, own_site, tmp_path
):
    complaints, arguments = [], harness.CHROMIUM_ARGS + harness.QUICK_ARGS

    def start_browser():
        context = playwright.chromium.launch_persistent_context(
            tmp_path / "profile", executable_path=chromium_path(), args=arguments, locale="en-GB"
        )
        harness.watch(context, own_site.url, complaints)
        return context

    with start_browser() as context:
        page = context.pages[0]
        page.goto(own_site.url)
        assert wait_settled(page) == "fast"
        expect(button(page, "Ready offline")).to_be_visible()
        session = context.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    # Every request counts, repeats too: the server allows no caching.
    assert own_site.bytes_sent() <= 8_000_000

    own_site.stop()
    with start_browser() as context:
        page = context.pages[0]
        page.goto(own_site.url + "?from=home-screen")
        wait_ready(page)
        resolve(page)
        expect(button(page, "Ready offline")).to_be_visible()
        button(page, "Help").click()
        expect(page.get_by_role("article").get_by_role("heading").first).to_be_visible()
        paths = [path.relative_to(own_site.folder).as_posix() for path in site_files(own_site.folder)]
        assert page.evaluate(
            "(paths) => Promise.all(paths.map(async (path) => (await fetch(path)).ok))", paths
        ) == [True] * len(paths)
    assert not [text for text in complaints if "fetching the script" not in text]


def test_an_update_in_mid_fight_is_offered_keeps_the_fight_and_the_runtime(open_page, own_site, next_release):
    page = open_page(url=own_site.url, offline=True, allow=[NO_SERVER])
    expect(button(page, "Ready offline")).to_be_visible()
    play_round(page, 1)
    log = page.get_by_role("log").text_content()

    own_site.folder = next_release
    own_site.requests.clear()
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(button(page, "Update now")).to_be_visible()
    changed = {path.partition("/")[0] for path in own_site.requests}
    assert changed == {"sw.js", "", "data", "python"}

    # Until it is accepted, every window goes on as the old release.
    other = page.context.new_page()
    other.goto(own_site.url)
    expect(button(other, "Ready offline")).to_be_visible()
    button(page, "Update now").click()
    expect(page.get_by_text("other tabs and windows")).to_be_visible()
    other.close()

    own_site.stop()
    button(page, "Update now").click()
    expect(button(page, "Ready, second edition")).to_be_visible()
    expect(button(page, "Update now")).to_have_count(0)
    assert page.get_by_role("log").text_content() == log
    wait_ready(page)
    play_round(page, 2)
    assert len(cached(page)) == len(site_files(next_release))


def test_an_interrupted_download_claims_nothing_and_is_finished_by_a_retry(open_page, own_site):
    def cut_short(handler):
        handler.send_response(200)
        handler.send_header("Content-Length", "9999")
        handler.end_headers()
        handler.wfile.write(b"half")

    def wrong_bytes(handler):
        handler.path = "/icons/icon-180.png"
        with handler.send_head() as file:
            handler.copyfile(file, handler.wfile)

    own_site.faults = {".whl.bin": cut_short, "icon-512.png": wrong_bytes}
    page = open_page(url=own_site.url, offline=True, allow=[NO_SERVER, "Failed to fetch|CONTENT_LENGTH"])
    button(page, "Needs a network").click()
    expect(page.get_by_role("dialog")).to_contain_text("cut short")
    assert page.evaluate("navigator.serviceWorker.controller") is None
    assert not [url for url in cached(page) if ".whl" in url or "icon-512" in url]

    assert not [path for path in own_site.requests if path.startswith(STORED_LAST)]

    own_site.faults = {}
    own_site.requests.clear()
    button(page, "Try again").click()
    expect(page.get_by_role("dialog")).to_contain_text("opens and runs with no network")
    last = {path.relative_to(own_site.folder).as_posix() for path in own_site.folder.glob(f"{STORED_LAST}*")}
    assert last and last <= set(own_site.requests)
    assert all(path.endswith((".whl.bin", "icon-512.png", "sw.js")) for path in set(own_site.requests) - last)

    own_site.stop()
    page.reload()
    wait_ready(page)
    resolve(page)


def test_with_its_store_evicted_the_page_opens_from_a_host_that_redirects(open_page, own_site):
    def redirect_to(place):
        def redirect(handler):
            handler.send_response(308)
            handler.send_header("Location", place)
            handler.end_headers()

        return redirect

    def newer_page(handler):
        page = (own_site.folder / "index.html").read_bytes().replace(b"<title>", b"<title>Newer ")
        harness.answer(page, "text/html")(handler)

    own_site.faults["index.html"] = redirect_to("./")
    page = open_page(url=own_site.url, offline=True, allow=[NO_SERVER])
    expect(button(page, "Ready offline")).to_be_visible()

    # The host has moved on, so its page fails the hash. Then it sends the folder's address elsewhere too.
    for faults in ({harness.SUB_PATH: newer_page}, {harness.SUB_PATH: redirect_to("en"), "/en": newer_page}):
        own_site.faults |= faults
        page.evaluate("async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))")
        page.goto(own_site.url)
        expect(page).to_have_title(re.compile("Newer"))
    assert "index.html" not in own_site.requests


def test_on_plain_http_an_ipad_runs_a_fight_and_is_told_why_it_needs_a_network(open_page, site, axe):
    url = site.url.replace("127.0.0.1", harness.INSECURE_HOST)
    page = open_page(url=url, offline=True, touch=True, user_agent=IPAD)
    assert page.evaluate("isSecureContext") is False
    resolve(page)
    button(page, "Needs a network").tap()
    expect(page.get_by_role("dialog")).to_contain_text("only over HTTPS")
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(re.compile("Add to Home Screen.*wait there for “Ready offline”.*iOS 18.4"))
    assert axe(page) == []

    button(dialog, "Close").tap()
    page.evaluate("navigator.standalone = true")
    button(page, "Needs a network").tap()
    expect(dialog).to_contain_text(re.compile("a copy of its own.*iOS 18.4"))
    expect(dialog).not_to_contain_text("Add to Home Screen")


def test_the_saved_fight_is_drawn_before_python_is_up_and_a_tap_made_meanwhile_is_kept(open_page, own_site):
    page = open_page(url=own_site.url)
    play_round(page, 1)
    log = page.get_by_role("log").text_content()

    with own_site.holding("runtime.json"):
        page.reload()
        expect(page.get_by_role("log")).to_have_text(log)
        button(page, "Next round").click()
        expect(page.locator("html")).to_have_attribute("data-engine", "loading")
    expect(page.get_by_role("log").get_by_role("heading", name="Round 2")).to_be_attached()


def test_a_long_saved_fight_comes_back_whole_and_at_its_end(open_page):
    fighter = {"hp": 30, "ac": 9, "thac0": 10, "attacks": [{"name": "twig", "damage": "1"}]}
    sides = [{"name": name, "combatants": [fighter | {"name": name}]} for name in ("Odo", "Wren")]
    page = open_page(encounter_link({"format": 1, "rules": {"preset": "phased"}, "sides": sides}, 1))
    log = page.get_by_role("log")
    button(page, "Resolve fight").click()
    expect(log.get_by_role("heading", name="Round 30")).to_be_attached()
    text = log.text_content()

    page.reload()
    expect(log).to_have_text(text)
    expect(log.locator(".fight-entry").last).to_be_in_viewport()


def test_a_browser_that_is_too_old_is_told_so_even_if_it_cannot_read_the_pages_script(open_page, site):
    def make_old(page):
        page.add_init_script("delete window.DecompressionStream")
        page.route("**/src/**", lambda route: route.fulfill(content_type="text/javascript", body=""))

    page = open_page(before=make_old, ready=False)
    expect(page.get_by_role("alert")).to_contain_text(re.compile("too old.*Safari 16.4.*古すぎる"))
    page.goto(f"{site.url}players.html")
    expect(page.get_by_role("alert")).to_contain_text("too old")
