"""A whole evening at the table, by touch alone, counting the taps."""

import re

from playwright.sync_api import expect

from tests.browser import harness
from tests.browser.shell import box, button, dialog, group, log_text, open_file, settle
from tests.browser.table import Finger, card, choice, hit_points, key, tile, view_of

WATCH_WAKE_LOCK = """
  window.wakeLocks = 0;
  const request = navigator.wakeLock.request.bind(navigator.wakeLock);
  navigator.wakeLock.request = (kind) => (window.wakeLocks++, request(kind));
"""
PARTY = [
    {
        "name": "Brenna",
        "hp": 60,
        "ac": 2,
        "thac0": 14,
        "multi_attack": "1/2",
        "attacks": [{"name": "long sword"}],
    },
    {"name": "Pip", "hp": 40, "ac": 5, "thac0": 20, "dex": 17, "attacks": [{"name": "short sword"}]},
    {"name": "Ione", "hp": 40, "ac": 4, "thac0": 18, "attacks": [{"name": "mace"}]},
    {"name": "Hale", "hp": 40, "ac": 6},
]
LAST_TIME = {
    "name": "Last time",
    "rules": {"preset": "blended", "full_attack": "separate"},
    "bleeding": True,
    "sides": [
        {"name": "Party", "players": True, "combatants": PARTY},
        {"name": "Vermin", "combatants": [{"name": "Rat", "hp": 1, "ac": 7}]},
    ],
}


def last_time(page, finger):
    open_file(page, LAST_TIME)
    finger.tap(button(page, "Start the fight"), tile(page, "Brenna"), key(dialog(page), "Damage", 4))
    finger.tap(tile(page, "Rat"), key(dialog(page), "Damage", 1))
    finger.tap(card(page).locator("summary"), button(page, "Keep this party for the next fight"))
    expect(card(page)).to_contain_text("In the journal.")


def prepare(page, finger):
    finger.tap(button(page, "Menu"), dialog(page).get_by_role("button", name="New encounter"))
    expect(group(page, "Party")).to_contain_text("Brenna, Pip, Ione and Hale")
    foes = group(page, "Foes")
    finger.tap(button(foes, "Paste"))
    dialog(page).get_by_role("textbox").fill("Ogre: AC 5; HD 4+1; hp 26; #AT 1; D 1-10")
    finger.tap(dialog(page).get_by_role("button", name=re.compile("^Add")).last)
    expect(page.get_by_role("dialog")).to_have_count(0)
    for order in ("6 orcs", "4 orcs"):
        foes.get_by_placeholder("6 orcs").fill(order)
        finger.tap(button(foes, "Add"))
    late = foes.get_by_role("group", name=re.compile("4.*Orc|Orc.*4"))
    finger.tap(late.get_by_role("button").first, late.get_by_role("button", name="More").first)
    box(late, "Arrives in round").fill("3")

    finger.tap(button(page.get_by_role("navigation"), "Odds"))
    expect(page.get_by_role("main")).to_contain_text(re.compile("wins|loses"))
    expect(page.get_by_role("main")).to_contain_text("Hale")
    with finger.at_most(3):
        finger.tap(button(page.get_by_role("navigation"), "Set up"), button(page, "Start the fight"))
        expect(tile(page, "Brenna")).to_contain_text("56")

    # A known seed, so that the monsters roll alike in every run of this test.
    finger.tap(button(page, "More for this fight"), button(dialog(page), "Fight it again"))
    finger.tap(dialog(page).locator("summary"))
    box(dialog(page), "Seed").fill("12")
    finger.tap(button(dialog(page), "With this seed"))
    expect(page.get_by_role("main")).not_to_contain_text("Seed")


def sixty_feet_three_abreast(page, finger):
    """Played until an orc steps up, and then taken back, since the later scenes need everyone in reach."""
    first_tap, log = finger.taps, page.get_by_role("log")
    for measure, value in (("Distance", "60 ft"), ("Abreast", "3")):
        with finger.at_most(1):
            finger.tap(button(group(page, measure), value))
    finger.tap(key(card(page), "Die for Party", 1), key(card(page), "Die for Foes", 6))
    finger.tap(button(card(page), "Roll all: Foes"))
    expect(log).to_contain_text("charge 60 feet")
    strip = page.get_by_role("region", name="The ground")
    expect(strip).to_contain_text("front Ogre, Orc 1–2 behind Orc 3–6")
    finger.tap(tile(page, "Orc 1"), key(dialog(page), "Damage", 9))
    expect(log).to_contain_text("Orc 3 steps up to the front.")
    # Opening Orc 1's dialog was the one tap that played nothing.
    finger.tap(*[button(page, "Undo")] * (finger.taps - first_tap - 1))


def contact(page, finger):
    expect(card(page)).to_contain_text("Pip rolls")
    finger.tap(button(page, "Next round"))
    expect(button(page, "Roll for everyone")).to_be_visible()
    with finger.at_most(2):
        finger.tap(key(card(page), "Die for Party", 4), key(card(page), "Die for Foes", 4))
    assert not button(page, "Roll for everyone").is_visible(), "the offer has outlived its question"
    ribbon = page.get_by_role("list", name="Order of the round").get_by_role("listitem")
    expect(ribbon.nth(0)).to_have_text(re.compile(r"First\s*Brenna"))
    expect(ribbon.nth(1)).to_have_text(
        re.compile(r"High\s*Pip\s+At the same moment\s+Ione, Hale\s+Ogre, Orc\s1–6")
    )
    expect(ribbon.last).to_have_text(re.compile(r"Last\s*Brenna"))
    assert page.evaluate("window.wakeLocks") > 0


def players(page, finger):
    finger.tap(button(group(card(page), "Target"), "Ogre"))
    expect(card(page)).to_contain_text("needs 9")
    with finger.at_most(2):
        finger.tap(key(card(page), "Die", 15), key(card(page), "Damage", 2))
    finger.tap(page.get_by_role("log").get_by_text("Brenna hits Ogre for 2."))
    expect(page.get_by_role("log")).to_contain_text("Brenna strikes first")
    finger.tap(page.get_by_role("log").get_by_text("Brenna hits Ogre for 2."))

    finger.tap(button(group(card(page), "Target"), "Orc 1"))
    expect(card(page)).to_contain_text("needs 14")
    with finger.at_most(1):
        finger.tap(button(card(page), "Miss"))

    finger.tap(button(group(card(page), "Act first"), "Hale"))
    with finger.at_most(3):
        finger.tap(
            button(group(card(page), "Target"), "Ogre"),
            button(card(page), "Hit"),
            key(card(page), "Damage", 3),
        )
    assert hit_points(page)["Ogre"] == 21

    finger.tap(button(group(card(page), "Target"), "Orc 2"))
    finger.tap(button(card(page), "Total"), key(card(page), "Total", 5))
    assert "a total of 5 against 12" in log_text(page)


def monsters(page, finger):
    finger.tap(tile(page, "Ogre"), choice(dialog(page), "Rulings"), button(dialog(page), "Skip, with a note"))
    box(dialog(page), "Note").fill("Slips on the moss.")
    finger.tap(button(dialog(page), "Skip"))
    with finger.at_most(1):
        finger.tap(button(card(page), "Roll all: Foes"))
    log = page.get_by_role("log")
    expect(log).to_contain_text("Ogre is skipped. Slips on the moss.")
    blows, summed = log.get_by_text(re.compile(r"^Orc \d (hits|misses|lands)")), log.locator(".fight-fold")
    expect(summed).to_contain_text(re.compile(r"takes \d+ from (one hit|\d hits)"))
    expect(summed).to_be_in_viewport(ratio=0.99)
    expect(blows).to_have_count(0)
    finger.tap(summed.locator("summary"))
    expect(blows).to_have_count(6)

    finger.tap(
        log.get_by_text(re.compile(r"^Orc 1 (hits|misses|lands)")), button(log, "Change this line").last
    )
    finger.tap(dialog(page).get_by_role("button", name=re.compile("^attack")), button(dialog(page), "Miss"))
    expect(summed.locator("summary").first).to_contain_text("changed")
    expect(summed).to_contain_text(re.compile(r"changed\s+Orc 1 misses"))
    finger.tap(summed.locator("summary").first)


def mess(page, finger):
    finger.tap(button(card(page), "Hit"))
    before = (view_of(page)["sides"], log_text(page))
    finger.tap(key(card(page), "Damage", 8))
    expect(tile(page, "Ogre")).to_contain_text("stunned")
    with finger.at_most(1):
        finger.tap(button(page, "Undo"))
    assert (view_of(page)["sides"], log_text(page)) == before
    finger.tap(button(group(card(page), "Target"), "Orc 1"), key(card(page), "Damage", 8))
    expect(button(page, "1 dead · 4 due in round 3")).to_be_visible()
    with finger.at_most(1):
        finger.tap(button(group(page, "Foes: first loss. Morale?"), "Hold"))

    finger.tap(tile(page, "Orc 2"), choice(dialog(page), "Rulings"), button(dialog(page), "Go over to Party"))
    assert view_of(page)["sides"][0]["fighters"][-1]["name"] == "Orc 2"

    sleepers = [tile(page, f"Orc {number}") for number in (3, 4, 5, 6)]
    with finger.at_most(4 + 4):
        finger.tap(button(page, "Pick several"), *sleepers, choice(page, "Condition"))
        finger.tap(button(page, "asleep"), button(page, "5 rounds"))
    expect(sleepers[3]).to_contain_text("asleep")
    with finger.at_most(4):
        finger.tap(tile(page, "Ogre"), choice(dialog(page), "Condition"))
        finger.tap(button(dialog(page), "blinded"), button(dialog(page), "2 rounds"))


def morale(page, finger):
    with finger.at_most(3 + 4 + 1):
        finger.tap(button(page, "Pick several"), tile(page, "Orc 3"), tile(page, "Orc 4"), tile(page, "Ogre"))
        finger.tap(tile(page, "Ogre"), button(page, "21–40"), key(page, "Damage", 22))
    assert hit_points(page)["Ogre"] == 10
    prompt = group(page, "Foes: half are down. Morale?")
    expect(prompt.get_by_role("button")).to_have_text(["Roll", "Hold", "Flee", "Surrender"])
    with finger.at_most(1):
        finger.tap(button(prompt, "Flee"))
    expect(tile(page, "Ogre")).to_contain_text("about to flee")


def cleric(page, finger):
    blow = hit_points(page)["Ione"] + 3
    pages = {0: [], 1: [button(dialog(page), "21–40")], 2: [button(dialog(page), "41–60")]}
    with finger.at_most(3):
        finger.tap(tile(page, "Ione"), *pages[(blow - 1) // 20], key(dialog(page), "Damage", blow))
    before = log_text(page)
    finger.tap(button(page, "Next round"), button(page, "Next round"))
    assert log_text(page) == f"{before}Round 2"
    finger.tap(button(page, "Roll for everyone"))
    expect(tile(page, "Ione")).to_contain_text(re.compile("−4.*bleeding"))
    finger.tap(tile(page, "Ione"), button(dialog(page), "Bind wounds"))
    with finger.at_most(3):
        finger.tap(tile(page, "Ione"), choice(dialog(page), "Heal"), key(dialog(page), "Heal", 2))
    assert hit_points(page)["Ione"] == -2

    with finger.at_most(1):
        expect(page.get_by_role("region", name="Roster")).to_contain_text("4 due in round 3")
        finger.tap(button(page, "Next round"))
    expect(page.get_by_role("log")).to_contain_text("Orc 10 joins the fight.")


def wolves(page, finger):
    finger.tap(button(page, "More for this fight"), button(dialog(page), "Bring in reinforcements"))
    finger.tap(choice(dialog(page), "A new side"))
    box(dialog(page), "Name of the side").fill("Foes")
    dialog(page).get_by_placeholder("6 orcs").fill("2 wolves")
    finger.tap(button(dialog(page), "Add"))
    expect(dialog(page).get_by_text("A side or a team is already called “Foes”.", exact=True)).to_be_visible()
    box(dialog(page), "Name of the side").fill("The pack")
    finger.tap(button(dialog(page), "Add"))
    expect(tile(page, "Wolf 2")).to_be_visible()
    assert [side["name"] for side in view_of(page)["sides"]] == ["Party", "Foes", "The pack"]


def test_an_evening_goes_by_touch_within_its_tap_counts(open_page, own_site):
    page = open_page(
        url=own_site.url, touch=True, offline=True, before=lambda p: p.add_init_script(WATCH_WAKE_LOCK)
    )
    finger = Finger(page)
    last_time(page, finger)
    prepare(page, finger)
    expect(button(page, "Ready offline")).to_be_visible()
    own_site.stop()

    for scene in (sixty_feet_three_abreast, contact, players, monsters, mess, morale, cleric, wolves):
        scene(page, finger)

    pending, log = card(page).text_content(), log_text(page)
    assert view_of(page)["card"]["purpose"] == "attack"
    # Resuming takes no tap.
    later = page.context.new_page()
    page.close()
    later.goto(own_site.url)
    expect(card(later)).to_have_text(pending)
    harness.wait_ready(later)
    settle(later)
    assert log_text(later) == log
    Finger(later).tap(button(card(later), "Miss"))
    assert len(log_text(later)) > len(log)
