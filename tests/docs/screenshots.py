"""Remake the manual's pictures: python -m tests.docs.screenshots"""

import tempfile
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from rules_core.examples import showcases
from rules_core.formats.links import encounter_link
from tests.browser.harness import CHROMIUM_ARGS, START_TIMEOUT_MS, Host, wait_settled
from tests.browser.shell import WITH_CAMPAIGNS, button, open_file, play, sample, tab
from web.builder.site import build
from web.builder.tools import chromium_path

IMAGES = Path(__file__).parents[2] / "docs" / "images"
SEED = 1


def take(page):
    button(page, "Dismiss the welcome").click()
    wait_settled(page)
    expect(button(page, "Ready offline")).to_be_visible(timeout=START_TIMEOUT_MS)

    tab(page, "Set up")
    expect(page.locator(".odds-verdict")).to_contain_text("wins", timeout=START_TIMEOUT_MS)
    page.screenshot(path=IMAGES / "setup.png")

    tab(page, "Odds")
    expect(page.locator(".odds-tactics[aria-busy=false]")).to_be_visible(timeout=START_TIMEOUT_MS)
    page.screenshot(path=IMAGES / "odds.png")

    file = sample("campaign.json", WITH_CAMPAIGNS)
    file["campaign"]["campaign"]["fighting"] = file["fight"] = None
    open_file(page, file)
    expect(page.locator(".campaign-verdict:not(.muted)")).to_have_count(3, timeout=START_TIMEOUT_MS)
    expect(page.locator(".toast")).to_have_count(0)
    page.screenshot(path=IMAGES / "campaign.png")

    crypt = next(each for each in showcases() if each["shows"] == "crypt")
    page.evaluate("(link) => { location.hash = link }", encounter_link(crypt["encounter"], SEED))
    expect(page.get_by_role("heading", name=crypt["encounter"]["name"])).to_be_visible()
    for name in ("Next round", "Roll for me", "Roll all: The dead"):
        play(page, name)
    page.mouse.move(0, 0)
    page.screenshot(path=IMAGES / "fight.png")


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder, "dist"))
        host = Host(Path(folder, "dist"))
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=CHROMIUM_ARGS)
        page = browser.new_page(viewport={"width": 1024, "height": 768}, locale="en-GB", has_touch=True)
        page.goto(host.url)
        take(page)
        browser.close()
        host.stop()


if __name__ == "__main__":
    main()
