"""Getting about a campaign."""

from tests.browser.shell import button, dialog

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
    return listed(page, "The party").filter(has_text=name).get_by_role("button")


def toast(page):
    return page.locator(".toast").last


def campaign_menu(page, entry):
    button(page, "Campaigns and files").click()
    dialog(page).get_by_role("button", name=entry).first.click()
