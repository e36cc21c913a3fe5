"""What earlier releases stored, opened by this one."""

import io
import re
import subprocess
import sys
import zipfile

import pytest
from playwright.sync_api import expect

from tests.browser.campaign import campaign_menu, listed, member, rule, toast
from tests.browser.harness import answer
from tests.browser.shell import (
    SAMPLES,
    WITH_CAMPAIGNS,
    WITH_DESCENTS,
    act_on,
    button,
    close_dialog,
    dialog,
    downloaded,
    hold_python,
    menu,
    open_file,
    play,
    sample,
    stored,
    tab,
    with_store,
)
from tests.browser.table import hit_points, key, tile
from web.builder import CACHE, ROOT

FIRST_RELEASE = "6338935"
TRY_TO_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 50));
}"""
MARK_UNMIGRATED = """() => new Promise((resolve) => {
  indexedDB.open("roundcaller").onsuccess = ({ target: { result: database } }) => {
    const writing = database.transaction("settings", "readwrite");
    writing.objectStore("settings").put(1, "unmigrated");
    writing.oncomplete = () => resolve(database.close());
  };
})"""


def test_the_first_releases_party_and_encounters_become_a_campaign_even_if_that_is_cut_off(open_page, site):
    store = sample("store.json")

    def prepare(page):
        with_store(site.url, store)(page)
        hold_python(page)

    # The tab is killed while Python is still loading: after the database's upgrade, before the migration.
    page = open_page(before=prepare, ready=False)
    expect(page.get_by_text("Mustering the combatants")).to_be_visible()
    assert stored(page, "campaigns") == []
    first, page = page, page.context.new_page()
    first.close()
    page.context.unroute_all(behavior="ignoreErrors")
    page.goto(site.url)
    expect(button(toast(page), "See it")).to_be_visible()

    # And again with the campaign stored, but not yet the mark that it has been.
    made = stored(page, "campaigns")
    page.evaluate(MARK_UNMIGRATED)
    page.reload()
    button(toast(page), "See it").click()
    assert stored(page, "campaigns") == made
    expect(member(page, "Wenna")).to_contain_text("43/58")
    expect(listed(page, "Rooms")).to_have_text([re.compile("The drowned mill")])
    assert stored(page, "encounters") == [record for _, record in store["encounters"]]

    # The fight that was under way is the campaign's, so its wounds will count.
    button(page, "Back to the fight").click()
    expect(page.get_by_role("log")).to_be_visible()
    rule(page, "damage", who="Osk", amount=4)
    rule(page, "end_fight", **{"as": "fled"})
    button(page, "Apply to the party").click()
    button(page, "Heal or rest").click()
    expect(member(page, "Osk")).to_contain_text("37/41")
    expect(listed(page, "Rooms")).to_contain_text("Done")

    backup = downloaded(page, lambda: menu(page, "Back up everything"))
    for restored in (backup, sample("backup.json"), sample("backup.json")):
        open_file(page, restored)
        expect(toast(page)).to_contain_text("Backup restored")
        button(toast(page), "Dismiss").click()
    assert len(stored(page, "campaigns")) == 1

    campaign_menu(page, "Delete this campaign")
    expect(button(page, "New campaign")).to_be_visible()
    open_file(page, sample("backup.json"))
    expect(button(page, "Bring back")).to_be_visible()
    assert stored(page, "campaigns") == []
    button(page, "Bring back").click()
    expect(member(page, "Wenna")).to_contain_text("43/58")
    button(page.locator(".toast").filter(has_text="eleted"), "Undo").click()
    expect(member(page, "Osk")).to_contain_text("37/41")
    assert len(stored(page, "campaigns")) == 1


@pytest.mark.parametrize("folder", [WITH_CAMPAIGNS, WITH_DESCENTS], ids=lambda folder: folder.name)
def test_the_frozen_store_file_and_backup_with_a_campaign_open_whole(open_page, site, folder):
    page = open_page(before=with_store(site.url, sample("store.json", folder)))

    def is_whole():
        tab(page, "Campaign")
        expect(member(page, "Rowan")).to_contain_text("31/38")
        expect(member(page, "Sister Maud")).to_contain_text("diseased")
        expect(member(page, "Tamsin")).to_contain_text("fireball 0/1")
        expect(listed(page, "Rooms")).to_have_count(4)
        expect(listed(page, "Journal").first).to_contain_text("a brass key")
        button(page, "Back to the fight").click()
        expect(tile(page, "Rowan")).to_contain_text("28")

    is_whole()
    for name in ("campaign.json", "backup.json"):
        menu(page, "Saved")
        act_on(dialog(page), "2. Hall of urns", "Delete")
        close_dialog(page)
        tab(page, "Campaign")
        campaign_menu(page, "Delete this campaign")
        expect(button(page, "New campaign")).to_be_visible()
        open_file(page, sample(name, folder))
        if name == "backup.json":
            button(page, "Bring back").click()
        is_whole()


@pytest.fixture
def first_release(tmp_path, monkeypatch):
    """Its site, built from this repository's history."""
    archive = subprocess.run(["git", "archive", "--format=zip", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip(f"This copy lacks commit {FIRST_RELEASE}.")
    with zipfile.ZipFile(io.BytesIO(archive.stdout)) as files:
        files.extractall(tmp_path)
    monkeypatch.setenv("ROUNDCALLER_CACHE", str(CACHE))
    subprocess.run([sys.executable, "build.py"], cwd=tmp_path, check=True, capture_output=True)
    return tmp_path / "dist"


def test_the_first_release_is_updated_in_mid_fight_though_the_first_try_is_cut_off(
    open_page, own_site, first_release, wait_ready
):
    this_release, own_site.folder = own_site.folder, first_release
    page = open_page(url=own_site.url, offline=True, first_visit=True, allow=["fetch|sw\\.js|CONTENT_LENGTH"])
    expect(button(page, "Ready offline")).to_be_visible()
    with page.expect_file_chooser() as chooser:
        button(page, "Menu").click()
        dialog(page).get_by_role("button", name="Open a file").click()
    chooser.value.set_files(SAMPLES / "encounter.json")
    button(page, "Start the fight").click()
    tile(page, "Wenna").click()
    key(dialog(page), "Damage", 9).click()
    expect(page.get_by_role("log")).to_contain_text("Wenna takes 9")

    own_site.folder = this_release
    own_site.faults = {"src/main.js": answer(b"half", "text/javascript", 9999)}
    page.evaluate(TRY_TO_UPDATE)
    assert "src/main.js" in own_site.requests
    page.reload()
    wait_ready(page)
    tile(page, "Osk").click()
    key(dialog(page), "Damage", 2).click()
    expect(page.get_by_role("log")).to_contain_text("Osk takes 2")
    wounds = {name: re.search(r"\d+", tile(page, name).inner_text())[0] for name in ("Wenna", "Osk")}

    own_site.faults = {}
    page.evaluate(TRY_TO_UPDATE)
    expect(button(page, "Update now")).to_be_visible()
    own_site.stop()
    button(page, "Update now").click()
    button(toast(page), "See it").click()
    for name, hp in wounds.items():
        expect(member(page, name)).to_contain_text(f"{hp}/")
    expect(listed(page, "Rooms")).to_contain_text("The drowned mill")
    button(page, "Back to the fight").click()
    play(page, "Undo")
    assert hit_points(page)["Osk"] == int(wounds["Osk"]) + 2
