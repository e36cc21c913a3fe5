"""A caster's whole list and its pack, from the form through a fight to the next morning."""

import re

from playwright.sync_api import expect

from tests.browser.campaign import member, rule
from tests.browser.looks import faults
from tests.browser.shell import box, button, dialog, group, open_file, tab
from tests.browser.table import Finger, card, choice, key, tile

JIG = {"name": "toll bell", "spell_level": 1, "timer": 3, "note": "All who hear it kneel."}
POWERS = ["bless", JIG, "hold person", "wand of magic missile (14 charges)"]
BOW = {"name": "short bow", "damage": "1d6", "ammunition": 20}
MAUD = {
    "name": "Maud",
    "hp": 30,
    "ac": 4,
    "level": 3,
    "swaps_for": "cure",
    "powers": POWERS,
    "attacks": [BOW],
}
OGRE = {"name": "Ogre", "hp": 90, "ac": 6, "attacks": [{"name": "club", "damage": "1d4"}]}
SIDES = [{"name": "Party", "players": True, "combatants": [MAUD]}, {"name": "Foes", "combatants": [OGRE]}]


def starting(scope, words):
    return scope.get_by_role("button", name=re.compile(f"^{words}"))


def test_a_list_is_ticked_off_and_changed_after_a_rest(open_page, axe):
    page = open_page(touch=True)
    finger = Finger(page)
    open_file(page, {"rules": "stunlock", "sides": SIDES})
    finger.tap(button(page, "Start the fight"))
    finger.tap(key(card(page), "Die for Party", 6), key(card(page), "Die for Foes", 1))
    expect(card(page)).to_contain_text("20 left")
    with finger.at_most(2):
        finger.tap(starting(card(page), "toll bell"))
        expect(page.get_by_role("note")).to_contain_text("All who hear it kneel.")
        expect(button(card(page), "Give its effect")).to_be_visible()
        finger.tap(button(card(page), "Done"))
    finger.tap(button(page, "Undo"), button(page, "Undo"), tile(page, "Maud"), choice(dialog(page), "Powers"))
    assert faults(page, axe) == []
    # From a long list, the first of its two taps is the card's way to this tab.
    with finger.at_most(1):
        finger.tap(button(dialog(page), "Tick off toll bell"))
        expect(card(page)).to_contain_text(re.compile("^Ogre"))
    expect(button(page, "Give its effect")).to_be_visible()
    expect(tile(page, "Maud")).to_contain_text("toll bell")

    finger.tap(tile(page, "Maud"), starting(dialog(page), "cure light wounds"))
    box(card(page), "In place of").select_option(label="hold person")
    assert faults(page, axe) == []
    finger.tap(card(page).get_by_label("At once"), button(card(page), "Use, and roll for me"))
    rule(page, "use", who="Maud", power="wand of magic missile", targets=["Ogre"], now=True, roll=True)
    rule(page, "end_fight", **{"as": "parley"})
    finger.tap(card(page).locator("summary"), button(page, "Keep this party for the next fight"))
    tab(page, "Campaign")
    expect(member(page, "Maud")).to_contain_text("hold person 0/1")
    button(page, "Rest").tap()
    button(page, "Rest for a night").tap()
    expect(member(page, "Maud")).to_contain_text("hold person 1/1 · wand of magic missile 13/14")

    member(page, "Maud").tap()
    choice(dialog(page), "List").tap()
    group(dialog(page), "bless").get_by_role("button").first.tap()
    box(dialog(page), "Add a spell or item").fill("comm")
    button(dialog(page), "+ command").tap()
    box(dialog(page), "Add a spell or item").fill("scroll of bless")
    page.keyboard.press("Enter")
    box(dialog(page), "Add a spell or item").fill("glass eye")
    assert faults(page, axe) == []
    button(dialog(page), "Save").tap()
    expect(member(page, "Maud")).to_contain_text("command 1/1 · scroll of bless 1/1 · glass eye 1/1")
    expect(member(page, "Maud")).not_to_contain_text(re.compile("(?<!of )bless"))
