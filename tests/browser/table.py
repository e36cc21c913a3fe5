"""Getting about the fight view."""

import re
from contextlib import contextmanager

from tests.browser.shell import button, dialog, group, settle

FIGHT_STATE = """async () => {
  const { workspace } = await import("./src/workspace/workspace.js");
  return workspace.value.fight.shown.value.view;
}"""


def card(page):
    return page.get_by_role("region", name="Who is up")


def tile(page, name):
    return page.get_by_role("region", name="Roster").get_by_role("button", name=re.compile(rf"^{name} −?\d"))


def choice(scope, name):
    return scope.get_by_role("radio", name=name, exact=True)


def key(scope, pad, number):
    return button(group(scope, pad), str(number))


def fight_menu(page, entry):
    button(page, "More for this fight").click()
    button(dialog(page), entry).click()


def export_log(page, entry):
    button(page, "More for this fight").click()
    dialog(page).get_by_text("Export the log").click()
    button(dialog(page), entry).click()


def view_of(page):
    return page.evaluate(FIGHT_STATE)


def hit_points(page):
    return {each["name"]: each["hp"] for side in view_of(page)["sides"] for each in side["fighters"]}


class Finger:
    """Taps, and counts its taps."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, *targets):
        for target in targets:
            target.tap()
            self.taps += 1
            settle(self.page)

    @contextmanager
    def at_most(self, allowed):
        before = self.taps
        yield
        assert self.taps - before <= allowed
        typing = "document.activeElement.matches('textarea, input:not([type=radio], [type=checkbox])')"
        assert not self.page.evaluate(typing), "the system keyboard would be up"
