"""A Pathfinder evening on a phone, in the dark: from a pasted party and key to the journal."""

import re

from playwright.sync_api import expect

from rules_core.formats.links import encounter_link
from tests.browser.campaign import listed, member, rule
from tests.browser.looks import faults
from tests.browser.shell import (
    act_on,
    box,
    button,
    close_dialog,
    dialog,
    group,
    log_text,
    menu,
    settle,
    tab,
    unfold,
)
from tests.browser.table import Finger, card, choice, hit_points, key, tile

PARTY = """Ketta CR 5
Init +2
AC 19, touch 12, flat-footed 17
hp 58 (6d10+18)
Fort +8, Ref +4, Will +3
Melee greatsword +11/+6 (2d6+7/19-20)
Str 18, Dex 14, Con 16, Int 10, Wis 12, Cha 8
Base Atk +6; CMB +10; CMD 22
Feats Power Attack

Odo CR 4
Init +0
AC 18, touch 10, flat-footed 18
hp 36 (5d8+10)
Fort +6, Ref +1, Will +7
Melee mace +5 (1d8+2)
Str 14, Dex 10, Con 14, Int 10, Wis 17, Cha 12
Base Atk +3; CMB +5; CMD 15
"""
KEY = """1. Gatehouse: The portcullis is rusted open.

2. Cistern: Something pale waits under the grating.

Pale Lurker CR 2
XP 600
Init +1
AC 14, touch 11, flat-footed 13
hp 24 (4d8+6)
Fort +3, Ref +2, Will +4
Melee bite +5 (1d6+2 plus paralysis)
Special Attacks paralysis (1d4+1 rounds, DC 13)
Base Atk +3; CMB +5; CMD 16

3. Barracks: 3 goblins play at knives.
"""
STAFF = {"hp": 60, "ac": 14, "bab": 3, "attacks": [{"name": "staff", "damage": "1d6"}]}
SPELLS = [
    "fireball",
    "scorching ray",
    "magic missile",
    "burning hands",
    "haste",
    "bless",
    "tongues",
    "shield",
]
CASTERS = [STAFF | {"name": name, "level": 6, "powers": SPELLS} for name in ("Ysolde", "Wren", "Hob", "Nan")]
CHAPEL = {
    "rules": "pathfinder",
    "sides": [
        {"name": "Party", "players": True, "combatants": CASTERS},
        {"name": "Foes", "combatants": [STAFF | {"name": "Zealot", "count": 4}]},
    ],
}
COUNT_PRINTS = "window.prints = 0; window.print = () => prints++"


def prepare(page, finger, axe):
    menu(page, "Keep a party")
    finger.tap(button(page, "New campaign"))
    box(dialog(page), "Name").fill("The drowned keep")
    finger.tap(dialog(page).get_by_role("radio", name="Pathfinder: single roll"), button(page, "Begin"))
    finger.tap(button(page, "Add a character"), button(page, "Paste"))
    dialog(page).get_by_role("textbox").fill(PARTY)
    finger.tap(dialog(page).get_by_role("button", name=re.compile("^Add 2")))
    finger.tap(button(page, "Save the party"))
    expect(listed(page, "The party")).to_have_count(2)

    finger.tap(button(page, "Paste a key"))
    box(dialog(page), "Numbered rooms").fill(KEY)
    expect(dialog(page)).to_contain_text("2 rooms have creatures.")
    assert faults(page, axe) == []
    page.emulate_media(color_scheme="dark")
    finger.tap(box(dialog(page), "1. Gatehouse"), button(dialog(page), "Add 3 rooms"))
    expect(listed(page, "Rooms").locator("b")).to_have_text(["1. Gatehouse", "2. Cistern", "3. Barracks"])
    expect(listed(page, "Rooms").last).to_contain_text(re.compile("Goblin.*wins"))

    act_on(page, "2. Cistern", "Print a sheet")
    page.wait_for_function("() => prints === 1")
    expect(page.locator(".paper")).to_contain_text(re.compile("under the grating.*XP 600.*Ketta", re.S))
    page.evaluate("dispatchEvent(new Event('afterprint'))")


def cistern(page, finger):
    with finger.at_most(3):
        finger.tap(button(page, "Start 2. Cistern"))
        expect(tile(page, "Pale Lurker")).to_be_visible()
    for name, die in (("Ketta", 15), ("Odo", 3), ("Pale Lurker", 10)):
        finger.tap(key(card(page), f"Die for {name}", die))
    with finger.at_most(1):
        finger.tap(button(card(page), "Power Attack"))
    expect(card(page)).to_contain_text("+9 · needs 4")
    with finger.at_most(2):
        finger.tap(group(card(page), "Die").get_by_role("button").nth(5), key(card(page), "Damage", 18))
    assert hit_points(page)["Pale Lurker"] == 6

    finger.tap(button(group(card(page), "Target"), "Odo"))
    finger.tap(button(card(page), "Hit"), key(card(page), "Damage", 7))
    expect(card(page)).to_contain_text("Odo: Fortitude save, needs 7")
    with finger.at_most(1):
        finger.tap(key(card(page), "Die", 2))
    expect(tile(page, "Odo")).to_contain_text("paralysed")

    finger.tap(button(page, "Next round"))
    expect(button(card(page), "Power Attack")).to_have_attribute("aria-pressed", "true")
    finger.tap(group(card(page), "Die").get_by_role("button").nth(6), key(card(page), "Damage", 20))
    expect(card(page)).to_contain_text("600 XP in all, 300 a head for 2")
    finger.tap(button(page, "Apply to the party"), button(page, "Heal or rest"))


def between_the_rooms(page, finger):
    expect(member(page, "Odo")).to_contain_text(re.compile("29/36.*300 XP.*paralysed", re.S))
    finger.tap(button(page, "Wait"), button(page, "Let the time pass"))
    expect(member(page, "Odo")).not_to_contain_text("paralysed")
    finger.tap(member(page, "Odo"), choice(dialog(page), "Cast"))
    box(dialog(page), "Find a spell").fill("cure light")
    finger.tap(dialog(page).get_by_role("button", name=re.compile("^cure light wounds")))
    finger.tap(dialog(page).get_by_role("button", name="Odo 29/36"))
    finger.tap(key(dialog(page), "Total rolled", 6))
    expect(member(page, "Odo")).to_contain_text("35/36")
    finger.tap(button(page, "Rest"))
    finger.tap(button(page, "Rest for a night"))
    expect(member(page, "Odo")).to_contain_text("36/36")
    expect(member(page, "Odo")).not_to_contain_text("cure light wounds")


def barracks(page, finger):
    finger.tap(box(page, "The app rolls for the foes"), button(page, "Start 3. Barracks"))
    expect(tile(page, "Goblin 3")).to_be_visible()
    settle(page)
    finger.tap(key(card(page), "Die for Ketta", 20))
    assert page.locator(".fight-toolbar").bounding_box()["height"] < 60, "a phone's toolbar is one row"
    finger.tap(button(page, "More for this fight"), dialog(page).get_by_role("button", name="Resolve fight"))
    assert "Power Attack" in log_text(page)
    finger.tap(button(page, "Apply to the party"))
    expect(button(page, "Next room")).to_have_count(0)
    finger.tap(button(page, "Heal or rest"))
    expect(listed(page, "Rooms").filter(has_text="Done")).to_have_count(2)
    expect(listed(page, "Journal").first).to_contain_text("3. Barracks")


def starting(scope, words):
    return scope.get_by_role("button", name=re.compile(f"^{words}"))


def a_card_that_leads_with_a_spell(page, finger):
    page.evaluate("link => { location.hash = link }", encounter_link(CHAPEL, 5))
    for name, die in (("Ysolde", 20), ("Wren", 19), ("Hob", 18), ("Nan", 17)):
        finger.tap(key(card(page), f"Die for {name}", die))
    for number in range(1, 5):
        finger.tap(key(card(page), f"Die for Zealot {number}", number))
    attack = starting(card(page), "Attack instead")
    for needs in (9, 11):
        with finger.at_most(1):
            finger.tap(button(card(page), "Flanking"))
        expect(attack).to_contain_text(re.compile(rf"needs\s{needs}"))
    finger.tap(attack)
    page.reload()
    settle(page)
    expect(group(card(page), "Die")).to_be_visible()
    finger.tap(button(page, "Undo"))
    expect(attack).to_be_visible()


def spells_from_the_end_of_a_long_list(page, finger):
    more, targets = starting(card(page), r"\d more"), group(card(page), "Targets")
    for spell, state in (("haste", "hasted"), ("bless", "blessed")):
        with finger.at_most(3):
            finger.tap(more, starting(dialog(page), spell), button(card(page), "Use on 4"))
        expect(page.get_by_role("log")).to_contain_text(f"Ysolde, Wren, Hob, Nan: {state}")
    with finger.at_most(2 + 3):
        finger.tap(more, starting(dialog(page), "burning hands"))
        finger.tap(button(targets, "Zealot 1"), button(targets, "Zealot 3"))
        finger.tap(button(card(page), "Use, and roll for me"))
    assert [name for name, hp in hit_points(page).items() if hp < 60] == ["Zealot 1", "Zealot 3"]
    with finger.at_most(2):
        finger.tap(more, starting(dialog(page), "tongues"))
    expect(card(page)).to_contain_text("tongues goes off")
    finger.tap(button(card(page), "Done"), tile(page, "Nan"), choice(dialog(page), "Powers"))
    expect(starting(dialog(page), "tongues")).to_contain_text("spent")
    close_dialog(page)


def a_rout_and_nothing_of_the_other_game(page, finger):
    rule(page, "damage", who=["Zealot 1", "Zealot 2"], amount=99)
    prompt = group(page, "Foes: half are down.")
    expect(prompt.get_by_role("button")).to_have_text(["Hold", "Flee", "Surrender"])
    with finger.at_most(1):
        finger.tap(button(prompt, "Flee"))
    expect(card(page)).to_contain_text("Victory: Party")

    tab(page, "Set up")
    caster = unfold(page, "Ysolde")
    finger.tap(starting(caster, "Saves, defences"), starting(group(caster, "Power 1"), "Details"))
    expect(box(caster, "Casting time").locator(":checked")).to_have_text("Its turn")
    box(caster, "Casting time").select_option(label="1 round")
    expect(group(caster, "Power 1")).to_contain_text("spell of 1 round")
    expect(caster).not_to_contain_text(re.compile("segment", re.I))


def test_an_evening_on_a_phone(open_page, axe):
    page = open_page(
        viewport=(390, 844), color_scheme="dark", touch=True, before=lambda p: p.add_init_script(COUNT_PRINTS)
    )
    finger = Finger(page)
    prepare(page, finger, axe)
    for scene in (cistern, between_the_rooms, barracks):
        scene(page, finger)
    a_card_that_leads_with_a_spell(page, finger)
    spells_from_the_end_of_a_long_list(page, finger)
    a_rout_and_nothing_of_the_other_game(page, finger)
