import json
import re

from playwright.sync_api import expect

from tests.browser.harness import wait_ready, wait_settled
from tests.browser.looks import faults
from tests.browser.shell import box, button, close_dialog, dialog, form_encounter, play, stored
from tests.browser.test_paste import foes_of_a_new_encounter
from tests.formats import books

# A click sent from the test could come after the reading has ended.
STOP_AT_ONCE = """() => new MutationObserver((_, watcher) => {
  const stop = document.querySelector(".library-progress button");
  if (!stop) return;
  watcher.disconnect();
  stop.click();
  window.stopped = true;
}).observe(document.body, { subtree: true, childList: true })"""


def add_book(page, files):
    with page.expect_file_chooser() as chooser:
        button(dialog(page), "Add a book").click()
    chooser.value.set_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    )


def test_packs_come_on_demand_with_their_licences_and_their_creatures_fight(open_page, own_site, axe):
    page = open_page(url=own_site.url, allow=["bestiaries/bfrpg.json"])
    foes = foes_of_a_new_encounter(page, "phased")
    quick = box(foes, "Add creatures by name")
    quick.fill("2 orcs")
    quick.press("Enter")
    expect(quick).to_have_value("")
    assert not [path for path in own_site.requests if "bestiaries" in path]

    own_site.faults["bfrpg.json"] = lambda handler: handler.send_error(503)
    quick.fill("2 rock baboons")
    quick.press("Enter")
    button(dialog(page), "Add 2 creatures").click()
    expect(quick).to_have_value("")
    button(foes, "Library").click()
    sheet = dialog(page)
    expect(sheet.get_by_role("alert")).to_contain_text("“Basic Fantasy” could not be loaded")
    own_site.faults.clear()
    button(sheet, "Try again").click()
    expect(sheet).to_contain_text("1113 creatures")

    box(sheet, "Source").select_option(label="Basic Fantasy")
    box(sheet, "Type").select_option(label="Undead")
    box(sheet, "HD or CR").select_option(label="2")
    box(sheet, "Search the library").press_sequentially("ghoul")
    ghoul = sheet.get_by_role("listitem").filter(has=page.get_by_text("Ghoul", exact=True))
    ghoul.get_by_role("button", expanded=False).click()
    expect(ghoul).to_contain_text("AC 14 → AC 6")
    assert faults(page, axe) == []
    ghoul.get_by_text("Licence: Basic Fantasy").click()
    expect(ghoul).to_contain_text("END OF LICENSE")
    button(ghoul, "Add Ghoul").click()
    close_dialog(page)

    added = form_encounter(page)["sides"][1]["combatants"]
    assert [(each["name"], each["ac"]) for each in added] == [("Orc", 6), ("Rock Baboon", 6), ("Ghoul", 6)]
    button(page, "Start the fight").click()
    play(page, "Resolve fight")
    expect(button(page, "Resolve fight")).to_be_disabled()


def test_books_are_added_offline_summed_up_kept_and_removed(open_page, own_site):
    page = open_page(
        url=own_site.url, offline=True, first_visit=True, allow=["ERR_CONNECTION_REFUSED", "sw.js"]
    )
    foes = foes_of_a_new_encounter(page, "unchained")
    wait_settled(page)
    page.wait_for_function(
        "async () => (await navigator.serviceWorker.ready) && navigator.serviceWorker.controller"
    )
    expect(page.get_by_text("Ready offline").first).to_be_attached()
    own_site.stop()
    quick = box(foes, "Add creatures by name")
    quick.fill("2 wights")
    quick.press("Enter")
    expect(quick).to_have_value("")
    assert form_encounter(page)["sides"][1]["combatants"][0]["hp"] == 26
    button(foes, "Library").click()
    sheet = dialog(page)
    expect(sheet).to_contain_text("1113 creatures")
    expect(sheet).to_contain_text("For a whole bestiary")

    bog = books.bestiary(700).replace("<AC>17, touch 11, flat-footed 15</AC>", "", 1)
    page.evaluate(STOP_AT_ONCE)
    add_book(page, {"Wrong book.xml": bog})
    page.wait_for_function("() => window.stopped")
    add_book(page, {"Bog <b>book.xml": bog})
    expect(sheet).to_contain_text("Added 699 creatures to “Bog <b>book”.")
    expect(sheet).to_contain_text("Entry 1 was left out. “Warden 0” has no armour class.")
    expect(sheet.get_by_role("listitem")).to_have_count(30)
    button(sheet, "Show more").click()
    expect(sheet.get_by_role("listitem")).to_have_count(60)
    add_book(
        page,
        {
            "Bog <b>book.xml": books.xml(
                "ArrayOfMonster", *re.findall(r"(?s)<Monster>.*?</Monster>", bog)[1:4]
            )
        },
    )
    expect(sheet).to_contain_text("Nothing was added. 3 were there already.")
    revised = books.xml("ArrayOfMonster", *re.findall(r"(?s)<Monster>.*?</Monster>", bog)[1:4])
    add_book(page, {"Bog <b>book (1).xml": revised.replace("<AC>17,", "<AC>19,", 2)})
    expect(sheet).to_contain_text("2 in the library have new numbers. 1 was there already.")
    assert sorted(each["combatant"]["ac"] for each in stored(page, "creatures")) == [17] * 697 + [19] * 2

    notes = {"wight.md": books.PATHFINDER_NOTE, "other.json": json.dumps({"name": "x", "version": 2})}
    add_book(page, notes | {"eel.md": books.OLD_SCHOOL_NOTE})
    expect(sheet).to_contain_text("Added 2 creatures to “Obsidian”. 1 is marked “Check”")
    expect(sheet).to_contain_text("other.json: This is JSON of a kind that Roundcaller does not read.")
    expect(sheet.get_by_role("listitem")).to_have_count(2)
    button(sheet, "Remove this book").click()
    expect(sheet).to_contain_text("1812 creatures")
    button(sheet, "Undo").click()
    expect(sheet.get_by_role("listitem")).to_have_count(2)

    page.reload()
    wait_ready(page)
    button(foes, "Library").click()
    box(sheet, "Search the library").fill("warden 129")
    expect(sheet.get_by_role("listitem")).to_contain_text(["hp 139"])
    assert len(stored(page, "creatures")) == 701
