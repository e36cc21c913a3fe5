"""A grapple at the table: the holder's card, a reload in the middle of it, and Escape."""

from playwright.sync_api import expect

from rules_core.formats.links import encounter_link
from tests.browser.shell import button, log_text
from tests.browser.table import Finger, card, key

GRAB = {"manoeuvre": "grab", "fail": [{"condition": "grappled"}, {"damage": "2"}]}
CRAB = {"name": "Crab", "hp": 60, "ac": 2, "hd": "6", "cmb": 40}
CLAW = {"name": "claw", "damage": "1", "natural": "primary", "never_misses": True, "on_hit": [GRAB]}
IDA = {"name": "Ida", "hp": 40, "ac": 4, "thac0": 16, "attacks": [{"name": "dagger"}]}
POOL = {
    "rules": {"preset": "stunlock", "stun": False, "initiative": "side_once"},
    "sides": [
        {"name": "Party", "players": True, "combatants": [IDA]},
        {"name": "Foes", "combatants": [CRAB | {"attacks": [CLAW]}]},
    ],
}


def test_a_hold_has_its_own_cards(open_page):
    page = open_page(encounter_link(POOL, 5), touch=True)
    finger = Finger(page)
    finger.tap(key(card(page), "Die for Party", 1), key(card(page), "Die for Foes", 6))
    finger.tap(button(card(page), "Strike"))
    finger.tap(button(card(page), "Roll for me"), button(card(page), "It works"))
    finger.tap(button(card(page), "Escape"), button(card(page), "It fails"))
    finger.tap(button(page, "Next round"))
    page.reload()
    expect(card(page)).to_contain_text("It has hold of its victim")
    expect(card(page)).not_to_contain_text("Target")
    finger.tap(button(card(page), "Pin"), button(card(page), "It works"))
    expect(card(page)).to_contain_text("Ida: breaking free")
    finger.tap(button(card(page), "It works"))
    assert "For Ida, “pinned” ends" in log_text(page)
