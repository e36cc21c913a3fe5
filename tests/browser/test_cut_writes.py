"""A reload that cuts a write off loses nothing that was typed, in any form."""

from playwright.sync_api import expect

from tests.browser.campaign import rule
from tests.browser.shell import WITH_CAMPAIGNS, box, button, group, open_file, sample, stored, tab
from tests.browser.table import card

# Transactions run in the order that they were opened, so one that never ends holds up all that come after it.
HOLD_WRITES = """async () => {
  const database = await new Promise((resolve) => {
    indexedDB.open("roundcaller").onsuccess = ({ target }) => resolve(target.result);
  });
  const stores = ["campaigns", "encounters", "settings"];
  const open = (mode) => database.transaction(stores, mode);
  let holding;
  function hold() {
    const transaction = (holding = open("readwrite"));
    const busy = () => {
      if (holding === transaction) transaction.objectStore("settings").count().onsuccess = busy;
    };
    busy();
  }
  hold();
  window.letOneWriteThrough = () => {
    const after = open("readonly");
    after.objectStore("settings").count();
    hold();
    return new Promise((resolve) => (after.oncomplete = () => setTimeout(resolve, 50)));
  };
}"""


def type_while_writing(page, field, first, last, meanwhile=None):
    """`first` reaches the database after `last` is typed, and the reload comes before `last` does."""
    stored(page, "settings")  # A read waits for the writes before it.
    page.evaluate(HOLD_WRITES)
    field.fill(first)
    if meanwhile:
        meanwhile()
    field.fill(last)
    for _ in range(2 if meanwhile else 1):
        page.evaluate("letOneWriteThrough()")
    page.reload()


def test_keys_typed_during_a_write_outlast_a_reload(open_page, wait_ready):
    page = open_page()
    tab(page, "Set up")
    name = box(page, "Encounter name")
    name.fill("Ford")
    type_while_writing(page, name, "Fordx", "Ford")
    expect(name).to_have_value("Ford")

    wait_ready(page)
    open_file(page, sample("campaign.json", WITH_CAMPAIGNS))
    button(page, "Discard its result").click()
    button(page, "Add a room").click()
    name.fill("Pit")
    type_while_writing(page, name, "Pitx", "Pit")
    expect(name).to_have_value("Pit")
    wait_ready(page)
    quick = group(page, "Foes").locator(".setup-add-more input").first
    quick.fill("orc")
    quick.press("Enter")
    expect(group(page, "Foes").locator(".setup-combatant")).to_have_count(1)

    # Another change to the campaign is stored after the last key was typed, and so looks the newer.
    button(page, "Back to the campaign").click()
    button(page, "Edit").click()
    button(page, "Add a character").click()
    box(page.locator(".setup-combatant").last, "Name").fill("Hob")
    dice = page.get_by_role("checkbox", name="The app rolls for the foes")
    stored(page, "campaigns")
    type_while_writing(page, box(group(page, "Hob"), "AC"), "4", "5", meanwhile=dice.click)
    expect(group(page, "Hob")).to_contain_text("AC 5")
    button(page, "Cancel").click()

    wait_ready(page)
    button(page, "Start Pit").click()
    rule(page, "end_fight", **{"as": "fled"})
    type_while_writing(page, box(card(page), "Treasure"), "40 g", "40 gp")
    expect(box(card(page), "Treasure")).to_have_value("40 gp")
