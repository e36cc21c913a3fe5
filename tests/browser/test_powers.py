"""Saves, powers and stances by touch alone, counting the taps."""

import re

from playwright.sync_api import expect

from rules_core.formats.links import encounter_link
from tests.browser import harness
from tests.browser.looks import LAYOUT_FAULTS, faults
from tests.browser.shell import box, button, close_dialog, dialog, group, log_text, settle
from tests.browser.table import Finger, card, choice, hit_points, key, tile, view_of

SWORD = [{"name": "sword", "damage": "1d8"}]
CLAW = {
    "name": "claw",
    "damage": "1d3",
    "on_hit": [
        {"save": "paralysis", "fail": [{"condition": "paralysed", "rounds": 4}, {"note": "It reeks."}]}
    ],
}
PARTY = [
    {"name": "Rowan", "saves": "fighter 5", "stances": ["Power Attack"]},
    {"name": "Maud", "saves": "cleric 4", "powers": ["turn undead", "bless"]},
    {"name": "Tamsin", "saves": "magic-user 5", "powers": ["fireball"]},
]
DEAD = [
    {"name": "Ghoul", "hd": "2", "hp": 90, "ac": 6, "traits": ["undead"], "attacks": [CLAW]},
    {"name": "Cultist", "count": 3, "hd": "1", "hp": 50, "ac": 7, "traits": ["person"], "attacks": SWORD},
]
CRYPT = {
    "rules": {"preset": "stunlock", "stun": False},
    "sides": [
        {
            "name": "Party",
            "players": True,
            "combatants": [{"hp": 40, "ac": 4, "thac0": 16, "attacks": SWORD} | each for each in PARTY],
        },
        {"name": "Foes", "combatants": DEAD},
    ],
}
BREATH = {"name": "breath", "targets": 3, "recharge": "1d1", "effects": [{"damage": "7", "type": "fire"}]}
DRAKE = {"name": "Drake", "hd": "6", "hp": 60, "ac": 2, "magic_resistance": 20, "immune": ["fire"]}
LAIR = CRYPT | {
    "sides": [
        CRYPT["sides"][0],
        {"name": "Foes", "combatants": [DRAKE | {"attacks": SWORD, "powers": [BREATH]}]},
    ]
}


def starting(scope, words):
    return scope.get_by_role("button", name=re.compile(f"^{words}"))


def target(page, name):
    return button(group(card(page), "Targets"), name)


def initiative(page, finger, party, foes):
    finger.tap(key(card(page), "Die for Party", party), key(card(page), "Die for Foes", foes))


def stances(page, finger):
    finger.tap(button(group(card(page), "Target"), "Ghoul"))
    hits = group(card(page), "Die").locator(".hits").first
    expect(button(page, "Flanking")).to_have_count(0)
    for chip, needs in (("Power Attack", 12), ("+1", 11), ("−2", 14)):
        folded = chip in ("+1", "−2")
        with finger.at_most(1 + folded):
            finger.tap(*[button(card(page), "More")] * folded, button(dialog(page) if folded else page, chip))
        expect(card(page)).to_contain_text(f"needs {needs}")
        expect(hits).to_have_text(str(needs))
    finger.tap(button(card(page), "−2"))
    expect(card(page)).to_contain_text("needs 12")
    finger.tap(button(card(page), "Miss"))


def spells(page, finger, axe):
    assert faults(page, axe) == []
    finger.tap(starting(card(page), "bless"), button(card(page), "Put it away"))
    with finger.at_most(3):
        finger.tap(starting(card(page), "bless"), button(card(page), "Use on 3"))

    with finger.at_most(2 + 3):
        expect(card(page).get_by_role("heading")).to_contain_text("fireball")
        finger.tap(button(card(page), "Clear"), target(page, "Cultist 1"), target(page, "Cultist 2"))
        assert page.evaluate(LAYOUT_FAULTS) == []
        finger.tap(button(card(page), "Use, and roll for me"))
    hurt = [name for name, hp in hit_points(page).items() if hp < 50 and name.startswith("Cultist")]
    assert hurt == ["Cultist 1", "Cultist 2"]


def a_save(page, finger):
    finger.tap(
        button(group(card(page), "Target"), "Rowan"), button(card(page), "Hit"), key(page, "Damage", 2)
    )
    asked = "Rowan: save against paralysis, needs 11"
    expect(card(page)).to_contain_text(asked)
    page.reload()
    expect(card(page)).to_contain_text(asked)
    harness.wait_ready(page)
    settle(page)

    log = page.get_by_role("log")
    finger.tap(log.get_by_text("Ghoul hits Rowan for 2."), button(log, "Change this line"))
    finger.tap(dialog(page).get_by_role("button", name=re.compile("^attack")), button(dialog(page), "Miss"))
    expect(log).to_contain_text(re.compile(r"changed\s+Ghoul misses Rowan"))
    expect(card(page)).not_to_contain_text(asked)
    finger.tap(button(page, "Undo"))

    with finger.at_most(1):
        finger.tap(button(card(page), "Passed"))
    expect(tile(page, "Rowan")).not_to_contain_text("paralysed")
    finger.tap(button(page, "Undo"))
    with finger.at_most(1):
        finger.tap(key(card(page), "Die", 10))
    expect(tile(page, "Rowan")).to_contain_text(re.compile(r"38/40.*paralysed \(4\srds\)"))
    expect(page.get_by_role("note")).to_contain_text("It reeks.")
    finger.tap(tile(page, "Rowan"))
    expect(dialog(page)).to_contain_text("helpless, no actions")
    close_dialog(page)


def a_trap(page, finger, axe):
    before = hit_points(page)
    finger.tap(button(page, "Pick several"), tile(page, "Maud"), tile(page, "Tamsin"), choice(page, "Save"))
    box(page, "Damage, half on a pass").fill("lots")
    finger.tap(starting(page, "breath"))
    expect(page.locator(".toast")).to_contain_text("lots")
    finger.tap(button(page, "Dismiss"))
    box(page, "Damage, half on a pass").fill("3d6")
    box(page, "Kind of damage").select_option(label="fire")
    finger.tap(starting(page, "breath"), starting(card(page), "Tamsin"), key(card(page), "Die", 3))
    assert faults(page, axe) == []
    finger.tap(starting(card(page), "Tamsin"), key(card(page), "Die", 19), button(card(page), "Failed"))
    expect(card(page)).to_contain_text("3d6 (fire)")
    finger.tap(key(card(page), "Damage", 9), button(card(page), "The spell is kept"))
    assert [before[name] - hit_points(page)[name] for name in ("Maud", "Tamsin")] == [9, 4]


def plain_dice(page, finger):
    waiting = view_of(page)["card"]
    finger.tap(button(page, "Roll dice"), button(dialog(page), "3×"), button(dialog(page), "d6"))
    rolled = dialog(page).get_by_role("status").first
    expect(rolled).to_have_text(re.compile(r"Rolled 3d6 \[\d, \d, \d\]: \d+\."))
    assert view_of(page)["card"] == waiting
    finger.tap(button(dialog(page), "Add to the log"))
    assert rolled.text_content() in log_text(page)
    assert page.evaluate(LAYOUT_FAULTS) == []
    close_dialog(page)


def the_end(page, finger):
    finger.tap(*[button(card(page), "Miss")] * 3)
    expect(page.locator("main .primary")).to_have_text(["Next round"])
    expect(button(page, "Resolve fight")).to_have_accessible_description("rolls for the players")
    before = hit_points(page)
    finger.tap(button(page, "Next round"))
    assert (view_of(page)["round"], view_of(page)["under_way"], hit_points(page)) == (2, True, before)
    expect(tile(page, "Tamsin")).to_contain_text("blessed")
    with finger.at_most(3):
        finger.tap(button(card(page), "Use on 1"), key(page, "Die", 15))
    expect(tile(page, "Ghoul")).to_contain_text("turned")

    expect(starting(card(page), "fireball")).to_contain_text("spent")
    finger.tap(button(card(page), "Cast"))
    box(dialog(page), "Find a spell").fill("HOLD p")
    finger.tap(starting(dialog(page), "hold person"), button(card(page), "All"), tile(page, "Ghoul"))
    finger.tap(tile(page, "Ghoul"), button(card(page), "Use on 3"))
    for _ in range(3):
        finger.tap(button(card(page), "Failed"))
    finger.tap(button(card(page), "End the fight"))
    expect(card(page)).to_contain_text("Party")
    assert view_of(page)["over"]
    finger.tap(tile(page, "Tamsin"))
    expect(starting(dialog(page), "hold person")).to_contain_text("spent")


def a_lair(page, finger):
    page.evaluate("link => { location.hash = link }", encounter_link(LAIR, 5))
    expect(tile(page, "Drake")).to_be_visible()
    finger.tap(key(card(page), "Die for Foes", 6), button(page, "Real dice for Foes"))
    finger.tap(key(card(page), "Die for Party", 1))
    expect(card(page)).to_contain_text("Drake · breath")
    finger.tap(button(card(page), "Attack instead"))
    expect(card(page)).to_contain_text("sword")
    finger.tap(button(page, "Undo"))
    with finger.at_most(2 + 3):
        finger.tap(target(page, "Maud"), button(card(page), "Use on 2"))
    assert hit_points(page) == {"Rowan": 33, "Maud": 40, "Tamsin": 33, "Drake": 60}

    finger.tap(button(page, "App’s dice for Foes"), tile(page, "Drake"))
    expect(starting(dialog(page), "breath")).to_contain_text("ready in round 3")
    box(dialog(page), "Kind of damage").select_option("fire")
    finger.tap(key(dialog(page), "Damage", 9))
    assert hit_points(page)["Drake"] == 60

    finger.tap(tile(page, "Tamsin"), starting(dialog(page), "fireball"))
    finger.tap(box(card(page), "At once, without waiting for its turn"), button(card(page), "Use on 1"))
    expect(card(page)).to_contain_text("Drake: magic resistance, 50 or less on d100")
    finger.tap(key(card(page), "d100", 5), key(card(page), "d100", 0), button(card(page), "Enter"))
    assert "Drake resists the spell." in log_text(page)


def a_spell_ordered_ahead(page, finger):
    page.evaluate("link => { location.hash = link }", encounter_link(CRYPT | {"rules": "phased"}, 5))
    expect(tile(page, "Ghoul")).to_be_visible()
    with finger.at_most(1 + 3):
        finger.tap(tile(page, "Tamsin"), starting(dialog(page), "fireball"), target(page, "Ghoul"))
        finger.tap(button(card(page), "Use, and roll for me"))
    initiative(page, finger, 6, 1)
    assert hit_points(page)["Ghoul"] == 90
    finger.tap(button(card(page), "Miss"), button(card(page), "Miss"))
    assert hit_points(page)["Ghoul"] < 90


def a_spell_against_the_rules(page, finger):
    finger.tap(*[button(card(page), "Miss")] * 4)
    initiative(page, finger, 6, 1)
    finger.tap(tile(page, "Tamsin"), key(dialog(page), "Damage", 2))
    before = hit_points(page)["Ghoul"]
    finger.tap(tile(page, "Tamsin"), starting(dialog(page), "fireball"), target(page, "Ghoul"))
    expect(card(page).get_by_role("alert")).to_contain_text("the spell will be lost")
    finger.tap(button(card(page), "Use, and roll for me"))
    finger.tap(button(group(page, "Tamsin has lost fireball to a wound."), "Allow it all the same"))
    finger.tap(button(card(page), "Miss"), button(card(page), "Miss"))
    assert hit_points(page)["Ghoul"] < before

    finger.tap(tile(page, "Maud"), choice(dialog(page), "Condition"), button(dialog(page), "paralysed"))
    finger.tap(button(dialog(page), "2 rounds"))
    expect(page.get_by_text("2 of 3 up")).to_be_visible()
    finger.tap(tile(page, "Maud"), starting(dialog(page), "bless"))
    expect(starting(card(page), "Use")).to_be_disabled()
    finger.tap(card(page).get_by_label("Allow it all the same"), starting(card(page), "Use"))
    expect(tile(page, "Rowan")).to_contain_text("blessed")


def test_a_crypt_goes_by_touch_within_its_tap_counts(open_page, axe):
    page = open_page(encounter_link(CRYPT, 5), touch=True)
    finger = Finger(page)
    initiative(page, finger, 6, 1)
    stances(page, finger)
    spells(page, finger, axe)
    a_save(page, finger)
    a_trap(page, finger, axe)
    plain_dice(page, finger)
    the_end(page, finger)
    a_lair(page, finger)
    a_spell_ordered_ahead(page, finger)
    a_spell_against_the_rules(page, finger)


def test_a_druid_picks_a_creature_to_summon_and_it_is_there_after_a_reload(open_page):
    druid = PARTY[2] | {"hp": 40, "ac": 4, "powers": [{"name": "summon nature's ally II", "segments": 1}]}
    grove = CRYPT | {"sides": [CRYPT["sides"][0] | {"combatants": [druid]}, CRYPT["sides"][1]]}
    page = open_page(encounter_link(grove, 5), touch=True)
    finger = Finger(page)
    initiative(page, finger, 6, 1)
    expect(card(page).get_by_role("heading")).to_contain_text("summon")
    expect(group(card(page), "Targets")).to_have_count(0)
    finger.tap(button(card(page), "Use it"))
    assert page.evaluate(LAYOUT_FAULTS) == []
    finger.tap(starting(card(page), "Wolf"))
    page.reload()
    expect(tile(page, "Wolf")).to_contain_text("summoned")
