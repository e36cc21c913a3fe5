"""The ground at the table, within its counts of taps."""

import re

from playwright.sync_api import expect

from rules_core.formats.links import encounter_link
from tests.browser.looks import faults
from tests.browser.shell import box, button, close_dialog, dialog, group, settle
from tests.browser.table import Finger, card, choice, fight_menu, key, tile, view_of

SWORD = {"attacks": [{"name": "long sword"}], "hp": 60, "ac": 4, "thac0": 12}
ARCHER = SWORD | {"alternatives": [{"name": "long bow", "attacks": [{"name": "long bow", "rate": 1}]}]}
MAGE = SWORD | {"name": "Mirel", "rear": True, "level": 5, "powers": ["fireball", "sleep"]}
SEND = """async (command) => {
  const { workspace } = await import("./src/workspace/workspace.js");
  await workspace.value.fight.send(command);
}"""


def link(party, foes, **ground):
    sides = [{"name": "Party", "players": True, "combatants": party}, {"name": "Foes", "combatants": foes}]
    return encounter_link({"rules": {"preset": "phased", "stun": False}, "ground": ground, "sides": sides}, 3)


def strip(scope):
    return scope.get_by_role("region", name="The ground").first


def initiative(finger, party, foes):
    finger.tap(key(finger.page, "Die for Party", party), key(finger.page, "Die for Foes", foes))


def test_an_approach_a_held_corridor_and_a_rout(open_page, axe):
    party = [ARCHER | {"name": name} for name in ("Brenna", "Aldric", "Pip", "Ione")] + [MAGE]
    orcs = [SWORD | {"name": "Orc", "count": 30, "move": 60, "morale": 2}]
    page = open_page(
        link(party, [*orcs, SWORD | {"name": "Wight", "hidden": True, "at": 900, "move": 0}], distance=300),
        touch=True,
    )
    finger, log = Finger(page), page.get_by_role("log")
    expect(strip(page)).to_contain_text(re.compile(r"In the open.*Mirel.*300 ft.*Orc 1–30.*600 ft.*Wight"))
    for measure, value, text in (("Distance", "60 ft", "60 ft"), ("Abreast", "3", "3 abreast")):
        with finger.at_most(1):
            finger.tap(button(group(page, measure), value))
        expect(strip(page)).to_contain_text(text)
        finger.tap(button(page, "Undo"))

    with finger.at_most(4 + 2):
        archers = (tile(page, each["name"]) for each in party[:4])
        finger.tap(button(page, "Pick several"), *archers, button(page, "Hold here"))
    expect(tile(page, "Pip")).to_contain_text("holding here")
    page.keyboard.press("s")
    expect(tile(page, "Brenna")).to_be_focused()
    page.keyboard.press("s")
    expect(card(page)).to_be_focused()

    initiative(finger, 6, 1)
    with finger.at_most(1):
        finger.tap(button(group(page, "Abreast"), "3"))
    expect(strip(page)).to_contain_text("3 abreast")
    finger.tap(button(page, "Undo"))
    expect(card(page)).to_contain_text(re.compile(r"Brenna.*long\sbow.*long\srange"))
    with finger.at_most(1):
        finger.tap(button(card(page), "Close in"))
    expect(log).to_contain_text("Brenna closes to 210 feet.")
    finger.tap(button(page, "Undo"))
    with finger.at_most(1):
        finger.tap(button(card(page), "Roll all: Party"))
    expect(button(card(page), "Close to 240 feet")).to_be_visible()
    assert faults(page, axe) == []
    with finger.at_most(1):
        finger.tap(button(card(page), "All carry on"))
    expect(log).to_contain_text("30 orcs close to 240 feet.")
    assert not view_of(page)["under_way"]

    with finger.at_most(1):
        finger.tap(button(group(page, "Distance"), "In melee"))
    expect(group(page, "Distance")).to_have_count(0)
    with finger.at_most(2):
        finger.tap(button(page, "Change the ground"), button(group(dialog(page), "Abreast"), "2"))
        expect(page.get_by_role("dialog")).to_have_count(0)
    button(page, "Change the ground").press("Enter")
    finger.tap(button(dialog(page), "Wight"), button(dialog(page), "30 ft to the left"))
    assert faults(page, axe) == []
    close_dialog(page)
    page.reload()
    settle(page)
    ranks = r"2 abreast.*behind Pip, Ione, Mirel.*front Brenna, Aldric.*Orc 1–2.*behind Orc 3–30.*630 ft"
    expect(strip(page)).to_contain_text(re.compile(ranks))
    with finger.at_most(2):
        finger.tap(tile(page, "Aldric"), button(dialog(page), "Put behind"))
    expect(strip(page)).to_contain_text("front Brenna, Pip")
    with finger.at_most(2):
        finger.tap(tile(page, "Ione"), button(dialog(page), "Put in the front"))
    expect(strip(page)).to_contain_text(re.compile(r"front (\w+, )?Ione"))
    finger.tap(button(page, "Undo"))

    fight_menu(page, "Players’ view")
    expect(strip(dialog(page))).to_contain_text("behind Orc 3–30")
    expect(strip(dialog(page))).not_to_contain_text(re.compile("Wight|ft"))
    assert faults(page, axe) == []
    close_dialog(page)

    # On the app's dice the 28 orcs behind take no tap. Each character has a card, in reach or not.
    finger.tap(page.get_by_role("button", name=re.compile("^Real dice.*Foes")))
    finger.tap(key(page, "Die for Party", 6))
    asked = []
    while view_of(page)["under_way"]:
        asked.append((shown := view_of(page)["card"])["name"])
        finger.tap(button(card(page), "Wait" if shown["kind"] == "move" else "Miss"))
    assert sorted(set(asked)) == ["Aldric", "Brenna", "Ione", "Mirel", "Orc 1", "Orc 2", "Pip"]

    finger.tap(
        button(page, "Pick several"), tile(page, "Orc 1"), choice(page, "Leave"), button(page, "Roll morale")
    )
    expect(tile(page, "Orc 1")).to_contain_text("about to flee")
    expect(tile(page, "Orc 2")).not_to_contain_text("flee")
    finger.tap(key(page, "Die for Party", 6), button(card(page), "Pursue"))
    expect(log).to_contain_text(re.compile(r"Standing order for \w+: pursue"))

    button(page, "Share").click()
    choice(dialog(page), "The players").check()
    expect(box(dialog(page), "Link")).to_have_value(re.compile(r"players\.html#rc"))
    page.goto(box(dialog(page), "Link").input_value())
    expect(strip(page)).to_contain_text("front Brenna, Pip")
    expect(page.get_by_role("main")).not_to_contain_text("Wight")


def test_whoever_is_up_changes_weapon_falls_back_flees_or_casts_past_a_friend(open_page):
    party = [ARCHER | {"name": "Brenna"}, MAGE | {"at": -60, "move": 0}]
    foes = [SWORD | {"name": "Orc", "count": 2}, SWORD | {"name": "Imp", "at": 2000, "move": 0}]
    page = open_page(link(party, foes), touch=True, viewport=(390, 844))
    finger, log = Finger(page), page.get_by_role("log")
    expect(button(page, "Resolve fight")).to_be_in_viewport()
    initiative(finger, 6, 1)
    finger.tap(button(page, "Undo"), button(page, "Redo"))
    for label, sees, text in (
        ("Long bow", card(page), re.compile(r"into\sa\smelee")),
        ("Fall back", log, "Brenna backs away 45 feet."),
        ("Flee", card(page), re.compile(r"Orc 1.*parting\sblow")),
    ):
        with finger.at_most(1):
            finger.tap(button(card(page), label))
        expect(sees).to_contain_text(text)
        finger.tap(button(page, "Undo"))

    page.evaluate(SEND, {"do": "condition", "who": "Brenna", "name": "grappled"})
    with finger.at_most(1):
        finger.tap(button(card(page), "Escape"))
    expect(card(page)).to_contain_text(re.compile(r"breaking\s(?:free|a\sgrapple)"))
    finger.tap(button(page, "Undo"), button(page, "Undo"), button(card(page), "Miss"))
    expect(button(card(page), "Wait")).to_be_visible()
    finger.tap(card(page).get_by_role("button", name=re.compile("^fireball")))
    expect(button(card(page), "2 foes, 1 friend")).to_have_attribute("aria-pressed", "true")
    expect(button(card(page), "Brenna")).to_have_attribute("aria-pressed", "true")
    expect(button(card(page), "Imp")).to_have_attribute("title", "Out of reach")
    finger.tap(button(card(page), "Imp"))
    expect(card(page)).to_contain_text("Out of range: Imp")
    finger.tap(button(card(page), "Use, and roll for me"))
    expect(log).to_contain_text(re.compile("fireball.*Imp"))
