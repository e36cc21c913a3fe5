"""Slips of the finger, and names that read from right to left."""

import re

from playwright.sync_api import expect

from rules_core.formats.links import encounter_link
from tests.browser import harness
from tests.browser.shell import button, dialog, log_text, play, settle
from tests.browser.table import card, hit_points, key, tile

# The page's timers are held, so that a second tap is as quick on a busy machine as on a quiet one.
HOLD_TIMERS = """() => {
  const real = window.setTimeout;
  const held = [];
  window.setTimeout = (run, ms) => (ms >= 150 ? held.push(run) : real(run, ms));
  const now = performance.now();
  performance.now = () => now;
  window.letTimePass = () => {
    window.setTimeout = real;
    delete performance.now;
    for (const run of held) run();
  };
}"""
LEFT_OF = """(element, words) => words.map((word) => {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  while (walker.nextNode() && !walker.currentNode.data.includes(word));
  const range = new Range();
  const at = walker.currentNode.data.indexOf(word);
  range.setStart(walker.currentNode, at);
  range.setEnd(walker.currentNode, at + word.length);
  return range.getBoundingClientRect().left;
})"""


def duel(open_page, hero="Brenna", foe="Ogre", **options):
    """The hero is up, with a sword that does 1d8+2."""
    numbers = {"hp": 50, "ac": 9, "thac0": 15, "attacks": [{"name": "sword", "damage": "1d8+2"}]}
    sides = [
        {"name": "Party", "players": True, "combatants": [{"name": hero} | numbers]},
        {"name": "Foes", "combatants": [{"name": foe} | numbers]},
    ]
    page = open_page(encounter_link({"rules": "phased", "sides": sides}, 3), **options)
    for side, die in (("Party", 6), ("Foes", 1)):
        key(page, f"Die for {side}", die).click()
        settle(page)
    expect(card(page)).to_contain_text("needs")
    return page


def tap_twice(page, target):
    target.hover()
    box = target.bounding_box()
    page.evaluate(HOLD_TIMERS)
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        settle(page)
    page.evaluate("letTimePass()")


def test_a_second_tap_answers_nothing_that_the_first_brought_up(open_page):
    page = duel(open_page, touch=True)
    tap_twice(page, key(page, "Die", 9))
    expect(key(page, "Damage", 9)).to_be_visible()
    assert hit_points(page)["Ogre"] == 50
    key(page, "Damage", 17).tap()
    expect(card(page).get_by_role("alert")).to_have_text("The dice give 3 to 10. Was it 17?")
    button(card(page), "Enter it again").tap()
    key(page, "Damage", 9).tap()
    settle(page)
    assert hit_points(page)["Ogre"] == 41
    play(page, "Undo")
    page.keyboard.type("2\n")
    expect(button(card(page), "Yes, 2")).to_be_focused()
    page.keyboard.press("Enter")
    settle(page)
    assert hit_points(page)["Ogre"] == 48

    tap_twice(page, tile(page, "Ogre"))
    expect(dialog(page)).to_be_visible()
    asked = card(page).text_content()
    tap_twice(page, key(dialog(page), "Damage", 7))
    assert hit_points(page)["Ogre"] == 41
    assert card(page).text_content() == asked


def test_right_to_left_names_turn_nothing_round(open_page):
    hero, foe = "דבורה", "غول"
    page = duel(open_page, hero, foe)
    lefts = card(page).get_by_role("heading").evaluate(LEFT_OF, [hero, "→", foe])
    assert lefts == sorted(lefts)
    page.keyboard.type("h")
    settle(page)
    page.keyboard.type("7\n")
    line = page.get_by_role("log").locator("summary").last
    expect(line).to_contain_text(f"\u2068{foe}\u2069")
    lefts = line.evaluate(LEFT_OF, [hero, foe, "7"])
    assert lefts == sorted(lefts)


def test_a_changed_line_rewrites_the_log_and_one_undo_brings_it_back_after_a_reload(open_page, axe):
    page = duel(open_page)
    log = page.get_by_role("log")
    for pad, number in (("Die", 2), ("Die", 19), ("Damage", 7)):
        key(card(page), pad, number).click()
        settle(page)
    before = log_text(page)

    def change(line):
        log.get_by_text(line).click()
        button(log, "Change this line").first.click()
        expect(dialog(page).get_by_role("group", name="What to change")).to_be_visible()

    change("Brenna misses Ogre")
    assert axe(page) == []
    key(dialog(page), "attack 2", 15).click()
    expect(page.locator(".fight-prompts")).to_contain_text("will follow")
    expect(log).not_to_contain_text("Ogre hits")
    page.reload()
    harness.wait_ready(page)
    key(card(page), "Damage", 5).click()
    expect(log).to_contain_text(re.compile(r"changed\s+Brenna hits Ogre for 5.*Ogre hits Brenna for 7", re.S))
    after = log_text(page)

    change("Brenna hits Ogre")
    button(dialog(page), "41–60").click()
    key(dialog(page), "damage 1d8+2", 60).click()
    expect(page.locator(".fight-prompts")).to_contain_text("No longer rolled: Ogre (attack 19, damage 7).")
    assert hit_points(page) == {"Brenna": 50, "Ogre": -10} and "Ogre hits" not in log_text(page)
    page.reload()
    harness.wait_ready(page)
    play(page, "Undo")
    assert log_text(page) == after
    play(page, "Undo"), play(page, "Undo")
    assert log_text(page) == before
