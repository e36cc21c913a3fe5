"""The roster, a combatant's stat block, and the chips that stand for combatants."""

import re

from playwright.sync_api import expect

from rules_core.formats.links import encounter_link
from tests.browser.looks import faults
from tests.browser.shell import button, close_dialog, dialog, group
from tests.browser.table import Finger, card, choice, key, tile

SPEAR = [{"name": "spear", "damage": "1d6"}]
PARTY = [{"name": name, "hp": 5, "ac": 3, "thac0": 15, "attacks": SPEAR} for name in ("Brenna", "Aldric")]
CHIEF = {
    "name": "Chief",
    "hd": "5",
    "hp": 30,
    "ac": 4,
    "attacks": SPEAR,
    "powers": [{"name": "bellow", "uses": 2, "effects": [{"condition": "shaken"}]}],
    "notes": "Special Abilities: Stench (Ex) It reeks. Thick Skull (Ex) Nothing stuns it.",
}
ORCS = [{"name": name, "count": 3, "hp": 4, "ac": 6, "attacks": SPEAR} for name in ("Orc", "Orc archer")]
ENCOUNTER = {
    "rules": {"preset": "phased"},
    "bleeding": True,
    "sides": [
        {"name": "Party", "players": True, "combatants": PARTY},
        {"name": "Foes", "combatants": [CHIEF, *ORCS]},
    ],
}


def read_a_stat_block(page, finger, axe):
    block = dialog(page).get_by_role("region", name="Stat block")
    finger.tap(tile(page, "Chief"), choice(dialog(page), "Condition"), button(dialog(page), "blinded"))
    finger.tap(button(dialog(page), "3 rounds"))
    with finger.at_most(1):
        finger.tap(tile(page, "Chief"))
        expect(block).to_contain_text(re.compile(r"AC\s*8\swas\s4"))
    expect(block.get_by_role("list", name="Powers")).to_contain_text(re.compile(r"2\sleft\s*bellow"))
    abilities = block.get_by_role("list", name="Notes").get_by_role("listitem")
    expect(abilities).to_have_text(["Stench (Ex) It reeks.", "Thick Skull (Ex) Nothing stuns it."])
    assert faults(page, axe) == []

    close_dialog(page)
    page.set_viewport_size({"width": 390, "height": 844})
    with finger.at_most(2):
        finger.tap(tile(page, "Chief"), button(dialog(page), "Stat block"))
    expect(abilities.last).to_be_in_viewport()
    close_dialog(page)
    page.set_viewport_size({"width": 1024, "height": 768})


def fold_the_dead(page, finger):
    place = tile(page, "Orc 3").bounding_box()
    for name in ("Orc 1", "Orc 2", "Aldric"):
        with finger.at_most(3):
            finger.tap(tile(page, name), key(dialog(page), "Damage", 7))
    assert tile(page, "Orc 3").bounding_box() == place, "the roster has moved under a run of taps"

    finger.tap(button(card(page), "Miss"))
    expect(tile(page, "Orc 1")).to_have_count(0)
    expect(tile(page, "Aldric")).to_contain_text("bleeding")
    with finger.at_most(3):
        finger.tap(button(page, "2 dead"), tile(page, "Orc 1"), key(dialog(page), "Heal", 7))
    expect(tile(page, "Orc 1")).to_contain_text("4/4")
    expect(button(page, "Orc 2 · dead")).to_be_visible()


def test_the_roster_tells_kinds_apart_shows_a_stat_block_and_folds_the_dead(open_page, axe):
    page = open_page(encounter_link(ENCOUNTER, 3), touch=True)
    finger = Finger(page)
    finger.tap(key(card(page), "Die for Party", 6), key(card(page), "Die for Foes", 1))
    expect(group(card(page), "Target").get_by_role("button")).to_have_text(
        ["Chief", "Orc 1", "Orc 2", "Orc 3", "Orc archer 1", "archer 2", "archer 3"]
    )
    read_a_stat_block(page, finger, axe)
    fold_the_dead(page, finger)

    log = page.get_by_role("log")
    expect(log).not_to_contain_text("called at the table")
    finger.tap(log.locator("summary").filter(has_text="Brenna misses"))
    expect(log).to_contain_text("called at the table")
