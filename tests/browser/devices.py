"""Taking a backup from one browser to another."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.shell import button, dialog

# The menu's own entries have tests of their own, and a test of two devices makes many trips.
RUN_PART = """async (name) => {
  const { laterParts } = await import("./src/parts/later-parts.js");
  while (!laterParts.value) await new Promise(requestAnimationFrame);
  laterParts.value[name]();
}"""
OUTCOME = ".notice:has-text('Backup restored'), .toast:has-text('Backup restored')"


def back_up(page):
    """The path of the file."""
    with page.expect_download() as download:
        page.evaluate(RUN_PART, "downloadBackup")
    return Path(download.value.path())


def begin_restore(page, backup):
    """Open a file's path, or JSON values. Returns whether the page asks which version to keep."""
    button(page.locator(OUTCOME), "Dismiss").evaluate_all("all => all.forEach((each) => each.click())")
    expect(page.locator(OUTCOME)).to_have_count(0)
    with page.expect_file_chooser() as chooser:
        page.evaluate(RUN_PART, "chooseFile")
    if not isinstance(backup, Path):
        backup = {"name": "b.json", "mimeType": "application/json", "buffer": json.dumps(backup).encode()}
    chooser.value.set_files(backup)
    expect(page.locator(f"{OUTCOME}, .merge-dispute, .notice.error").first).to_be_visible()
    return page.locator(".merge-dispute").count() > 0


def choose(page, choice):
    """Give one answer to every question of a restore."""
    dialog(page).get_by_role("radio", name=choice).first.check()
    button(dialog(page), "Restore").click()
    return page.locator(OUTCOME).inner_text()


def restore(page, backup):
    """What the page says of a restore that must need no choice."""
    assert not begin_restore(page, backup), dialog(page).inner_text()
    assert page.locator(".notice.error").all_inner_texts() == []
    return page.locator(OUTCOME).inner_text()
