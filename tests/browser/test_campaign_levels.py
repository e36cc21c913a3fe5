"""A party that grows: a henchman, treasure, experience and a new level."""

from playwright.sync_api import expect

from tests.browser.campaign import add_room, listed, member, rule, toast
from tests.browser.looks import faults
from tests.browser.shell import box, button, dialog, group, menu
from tests.browser.table import Finger, card, key

PARTY = """Wenna (F6): AC 3; hp 44; THAC0 14; Con 16; D 1d8+2 (longsword); XP 69,900
Tamsin (MU4): AC 9; hp 11; D 1d4 (dagger); XP 12,000; Spells: magic missile, sleep
Hob, henchman (F2): AC 5; hp 12; ML 2; D 1d6 (spear)"""


def test_a_henchman_a_hoard_and_a_level(open_page, axe):
    page = open_page(touch=True)
    finger = Finger(page)
    menu(page, "Keep a party")
    button(page, "New campaign").tap()
    button(page, "Begin").tap()
    button(page, "Paste").tap()
    dialog(page).get_by_role("textbox").fill(PARTY)
    dialog(page).get_by_role("button", name="Add 3").tap()
    expect(group(page, "Hob")).to_contain_text("Henchman")
    button(page, "Save the party").tap()
    expect(member(page, "Wenna")).to_contain_text("69,900 XP · 100 to level 7")
    for name, foes in (("Den", "ogre"), ("Larder", "2 orcs")):
        add_room(page, name, foes)
        box(page, "Treasure").fill("1,000 sp, 2 gems worth 50 gp each")
        button(page, "Back to the campaign").tap()
    button(page, "Add a room").tap()
    box(page, "Encounter name").fill("Vault")
    box(page, "Treasure").fill("500 gp")
    button(page, "Back to the campaign").tap()

    button(page, "Start Den").tap()
    rule(page, "damage", who="Tamsin", amount=12)
    prompt = group(page, "Hob: one of the party is lost. Morale?")
    with finger.at_most(1):
        finger.tap(button(prompt, "Hold"))
        expect(prompt).to_have_count(0)
    rule(page, "damage", who="Wenna", amount=4)
    rule(page, "end_fight", **{"as": "fled"})
    expect(card(page)).to_contain_text("Treasure: 200 gp")
    expect(card(page)).to_contain_text("level 7 gained")
    assert faults(page, axe) == []
    with finger.at_most(2):
        finger.tap(button(page, "Apply to the party"), button(page, "Next room"))
        expect(page.get_by_role("heading", name="Larder")).to_be_visible()

    button(page.get_by_role("navigation"), "Campaign").tap()
    button(page, "Take the treasure of Vault").tap()
    expect(listed(page, "Journal").first).to_contain_text("Hob: +100 XP")
    assert faults(page, axe) == []
    button(page, "Wenna: Take level 7").press("Enter")
    expect(dialog(page)).to_contain_text("THAC0 14 → 13")
    expect(dialog(page)).to_contain_text("Roll d10 + 2")
    assert faults(page, axe) == []
    key(dialog(page), "Hit points gained", 9).press("Enter")
    expect(member(page, "Wenna")).to_contain_text("49/53")
    button(toast(page), "Undo").tap()
    expect(button(page, "Wenna: Take level 7")).to_be_visible()
