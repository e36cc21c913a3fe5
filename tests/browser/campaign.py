"""Getting about a campaign."""

from playwright.sync_api import expect

from tests.browser.shell import box, button, dialog, group

SEND = """async (command) => {
  const { workspace } = await import("./src/workspace/workspace.js");
  await workspace.value.fight.send(command);
}"""


def rule(page, do, **arguments):
    """The fight's own buttons have tests of their own."""
    page.locator(".fight").wait_for()
    page.evaluate(SEND, {"do": do, **arguments})


def listed(page, name):
    return page.get_by_role("list", name=name, exact=True).locator("> li")


def member(page, name):
    return listed(page, "The party").filter(has_text=name).get_by_role("button").first


def toast(page):
    return page.locator(".toast").last


def campaign_menu(page, entry):
    button(page, "Campaigns and files").click()
    dialog(page).get_by_role("button", name=entry).first.click()


def add_room(page, name, foes, notes=""):
    button(page, "Add a room").tap()
    box(page, "Encounter name").fill(name)
    box(page, "Notes on the encounter").fill(notes)
    quick = group(page, "Foes").locator(".setup-add-more input").first
    quick.fill(foes)
    quick.press("Enter")
    expect(group(page, "Foes").locator(".setup-combatant")).to_have_count(1)
