"""A store that fails for a while, and a Home Screen app's way of saving a file."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.campaign import rule
from tests.browser.devices import restore
from tests.browser.shell import (
    WITH_CAMPAIGNS,
    WITH_DESCENTS,
    button,
    close_dialog,
    dialog,
    log_text,
    menu,
    open_file,
    play,
    sample,
    settle,
    stored,
    tab,
    with_store,
)

# While `failing` is set, connections are dead and opening one fails, or never answers.
FLAKY_STORE = """
  window.failing = sessionStorage.failing;
  const { open } = IDBFactory.prototype;
  const { transaction } = IDBDatabase.prototype;
  const lost = () => new DOMException("Connection to Indexed Database server lost.", "UnknownError");
  IDBFactory.prototype.open = function (...args) {
    if (!failing) return open.apply(this, args);
    const request = open.call(this, "another");
    request.addEventListener("success", (event) => {
      event.stopImmediatePropagation();
      if (failing === "silently") return;
      Object.defineProperty(request, "error", { value: lost() });
      request.dispatchEvent(new Event("error"));
    });
    return request;
  };
  IDBDatabase.prototype.transaction = function (...args) {
    if (failing) throw lost();
    return transaction.apply(this, args);
  };
"""
WOULD_ASK = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"
HOME_SCREEN = """
  navigator.standalone = true;
  navigator.canShare = ({ files }) => files.length === 1;
  window.refusals = ["NotAllowedError"];
  navigator.share = async ({ files: [file] }) => {
    if (refusals.length) throw new DOMException("no", refusals.pop());
    window.shared = { name: file.name, text: await file.text() };
  };
"""


def positions(page):
    return sorted(fight["save"]["position"] for fight in stored(page, "fights") if fight["played"])


def test_rounds_played_while_the_store_fails_are_caught_up_with_no_further_tap(open_page):
    page = open_page(before=lambda page: page.add_init_script(FLAKY_STORE))
    play(page)
    assert not page.evaluate(WOULD_ASK)
    page.evaluate("failing = 'loudly'")
    play(page)
    play(page, "Undo")
    page.evaluate("failing = 'silently'")
    play(page)
    expect(page.get_by_role("alert")).to_contain_text("keeps trying")

    page.once("dialog", lambda asking: asking.dismiss())
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"

    page.evaluate("failing = false")
    expect(page.get_by_role("alert")).to_have_count(0)
    assert positions(page) == [3]
    assert not page.evaluate(WOULD_ASK)
    play(page, "Undo")
    assert positions(page) == [2], "catching up is not taken for another tab's change"
    before = log_text(page)
    page.reload()
    settle(page)
    assert log_text(page) == before


def test_a_page_that_starts_without_its_store_goes_back_to_the_fight_and_keeps_the_party(open_page, site):
    store = sample("store.json")

    def prepare(page):
        with_store(site.url, store)(page)
        page.evaluate("sessionStorage.failing = 'loudly'")
        page.add_init_script(FLAKY_STORE)

    page = open_page(before=prepare)
    expect(page.get_by_role("heading", name="The toll bridge")).to_be_visible()
    page.evaluate("failing = false")
    expect(page.get_by_role("heading", name="The drowned mill")).to_be_visible()

    page.reload()
    play(page)
    play(page, "Resolve fight")
    menu(page, "New encounter")
    expect(page.get_by_label("Encounter name")).to_be_visible()
    page.evaluate("failing = false")
    expect(page.get_by_role("alert")).to_have_count(0)
    [party] = [each for each in stored(page, "settings") if isinstance(each, dict) and "sides" in each]
    assert party["sides"] == dict(store["settings"])["party"]["sides"]


def test_a_home_screen_app_saves_through_the_share_sheet_even_after_a_slow_backup(open_page):
    page = open_page(touch=True, before=lambda page: page.add_init_script(HOME_SCREEN))
    play(page)
    menu(page, "Saved")
    button(dialog(page), "Back up everything").tap()
    expect(page.get_by_text("is ready, but not saved yet")).to_be_visible()
    button(dialog(page), "Save as a file").tap()
    shared = page.wait_for_function("() => window.shared").json_value()
    assert shared["name"].startswith("roundcaller-backup-")
    assert [fight["save"]["position"] for fight in json.loads(shared["text"])["fights"]] == [2]


def test_a_store_that_cannot_be_read_is_never_taken_for_an_empty_one(open_page, site):
    def prepare(page):
        with_store(site.url, sample("store.json", WITH_CAMPAIGNS))(page)
        page.evaluate("sessionStorage.failing = 'loudly'")
        page.add_init_script(FLAKY_STORE)

    page = open_page(before=prepare)
    with page.expect_download() as download:
        button(page, "Save a file").click()
    assert "INCOMPLETE-lacks-encounters-fights-creatures-campaigns" in download.value.suggested_filename
    expect(page.locator(".notice").last).to_contain_text(
        "lacks stored encounters, fights, creatures, campaigns"
    )
    open_file(page, sample("backup.json", WITH_CAMPAIGNS))
    expect(page.locator(".notice").last).to_contain_text("was not opened, and nothing was changed")
    menu(page, "Saved")
    expect(dialog(page)).to_contain_text("cannot be read just now")

    page.evaluate("failing = false")
    expect(dialog(page)).to_contain_text("1. The broken door")
    close_dialog(page)
    tab(page, "Campaign")
    button(page, "Back to the fight").click()
    rule(page, "end_fight", **{"as": "fled"})
    expect(button(page, "Apply to the party")).to_be_visible()
    assert len(stored(page, "campaigns")) == 1
    assert "It was incomplete when it was made" in restore(page, Path(download.value.path()))


def test_a_backup_of_over_200_megabytes_is_restored(open_page, tmp_path):
    head, *records = (WITH_DESCENTS / "backup.json").read_bytes().splitlines(keepends=True)
    path = tmp_path / "large.json"
    path.write_bytes(b"".join([head, *[b" " * 1_000_000 + b"\n"] * 201, *records]))
    assert "3 added" in restore(open_page(), path)
    path.unlink()
