"""A party kept from room to room."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.campaign import campaign_menu, listed, member, rule, toast
from tests.browser.harness import IPAD
from tests.browser.looks import faults
from tests.browser.shell import (
    WITH_CAMPAIGNS,
    act_on,
    box,
    button,
    close_dialog,
    dialog,
    downloaded,
    fill,
    group,
    menu,
    open_file,
    play,
    sample,
    settle,
    stored,
    tab,
    type_and_reload,
)
from tests.browser.table import Finger, card, fight_menu, hit_points, key, tile, view_of


def add_room(page, name, foes, notes=""):
    button(page, "Add a room").tap()
    box(page, "Encounter name").fill(name)
    box(page, "Notes on the encounter").fill(notes)
    quick = group(page, "Foes").locator(".setup-add-more input").first
    quick.fill(foes)
    quick.press("Enter")
    expect(group(page, "Foes").locator(".setup-combatant")).to_have_count(1)


def test_an_evening_from_a_new_campaign_through_three_rooms(open_page, axe, wait_ready):
    page = open_page(touch=True)
    finger = Finger(page)
    assert "ampaign" not in page.locator("body").inner_text()
    menu(page, "Keep a party")
    button(page, "New campaign").tap()
    box(dialog(page), "Name").fill("The Barrow")
    dialog(page).get_by_role("radio", name="AD&D").first.tap()
    assert faults(page, axe) == []
    button(page, "Begin").tap()

    for values in (
        {"Name": "Wenna", "Hit points": 30, "AC": 4},
        {"Name": "Osk", "Hit points": 20, "AC": "x"},
    ):
        button(page, "Add a character").tap()
        fill(page.locator(".setup-combatant").last, values)
    button(page, "Save the party").tap()
    expect(box(group(page, "Osk"), "AC")).to_be_focused()
    expect(page.get_by_role("alert").last).to_contain_text(re.compile("Osk.* › .*AC"))
    type_and_reload(box(group(page, "Osk"), "AC"), "4", "5")
    expect(group(page, "Osk")).to_contain_text("AC 5")
    wait_ready(page)
    button(page, "Save the party").tap()
    expect(member(page, "Osk")).to_contain_text("20/20")

    page.get_by_role("checkbox", name="The app rolls for the foes").tap()
    add_room(page, "Guard post", "3 orcs", "A gong hangs by the door.")
    expect(group(page, "Party")).to_contain_text("Wenna and Osk")
    expect(page.get_by_role("radio", name="In melee")).to_be_checked()
    assert faults(page, axe) == []
    for name, foes in (("Larder", "ogre"), ("Crypt", "2 ghouls")):
        button(page, "Back to the campaign").tap()
        add_room(page, name, foes)
    button(page, "Back to the campaign").tap()
    button(page, "Marching order").tap()
    finger.tap(button(dialog(page), "Move Wenna back"), box(dialog(page), "Rear rank: Wenna"))
    assert faults(page, axe) == []
    button(dialog(page), "Save").tap()
    tab(page, "Set up")
    expect(group(page, "Party")).to_contain_text("Osk and Wenna (rear)")
    tab(page, "Campaign")
    button(page, "Undo the last entry").tap()
    tab(page, "Set up")
    expect(group(page, "Party")).to_contain_text("Wenna and Osk")

    with finger.at_most(3):
        finger.tap(button(page.get_by_role("navigation"), "Campaign"), button(page, "Start Guard post"))
        expect(page.get_by_role("heading", name="Guard post")).to_be_visible()
    settle(page)
    assert [side["app_dice"] for side in view_of(page)["sides"]] == [False, True]
    button(page, "Notes on this encounter").tap()
    expect(dialog(page)).to_contain_text("A gong hangs by the door.")
    close_dialog(page)
    rule(page, "damage", who="Wenna", amount=12)
    rule(page, "condition", who="Osk", name="paralysed", rounds=14)
    rule(page, "condition", who="Wenna", name="hasted")
    rule(page, "use", who="Osk", power="cure light wounds", targets=["Osk"], allow=True, roll=True)
    rule(page, "reinforce", side=0, combatants=[{"name": "Wolf", "hp": 9, "ac": 7}])

    # Until the fight is finished, the party is as it was, and cannot be changed or sent elsewhere.
    tab(page, "Campaign")
    expect(member(page, "Wenna")).to_contain_text("30/30")
    expect(button(page, "Rest")).to_be_disabled()
    expect(button(page, "Start Larder")).to_be_disabled()
    button(page, "Back to the fight").tap()
    fight_menu(page, "End the fight early")
    dialog(page).get_by_role("button", name="The foes flee").tap()
    expect(card(page)).to_contain_text("Wenna 30 → 18 of 30 hp")
    expect(button(card(page), "hasted")).to_have_attribute("aria-pressed", "false")
    card(page).get_by_label("Experience for Orc: 3 fled").fill("61")
    box(card(page), "Treasure").fill("A <b>gong</b>, 40 gp")
    stored(page, "settings")  # A read waits for the writes before it.
    page.evaluate("sessionStorage.clear()")  # As in a new tab.
    page.reload()
    expect(card(page)).to_contain_text("61 XP in all, 30 a head for 2")
    assert faults(page, axe) == []
    with finger.at_most(2):
        finger.tap(button(page, "Apply to the party"), button(page, "Next room"))
        expect(page.get_by_role("heading", name="Larder")).to_be_visible()
    settle(page)
    wenna, osk = view_of(page)["sides"][0]["fighters"]
    assert (wenna["hp"], wenna["conditions"], [each["left"] for each in osk["conditions"]]) == (18, [], [14])

    # A change of mind at the door: the room that was only opened is put away.
    tab(page, "Campaign")
    expect(listed(page, "Journal").first).to_contain_text("Treasure: A <b>gong</b>, 40 gp")
    button(page, "Wait").tap()
    button(page, "Let the time pass").tap()
    expect(member(page, "Osk")).to_contain_text("paralysed (4 rounds)")
    verdict = listed(page, "Rooms").nth(1).locator(".campaign-verdict")
    expect(verdict).to_have_text("No odds: nobody in the party has an attack.")
    expect(page.get_by_text("Add an attack to each who fights.")).to_have_count(1)
    assert faults(page, axe) == []
    button(page, "Rest").tap()
    button(page, "Rest for a night").tap()
    expect(member(page, "Osk")).not_to_contain_text("cure light wounds")
    member(page, "Osk").tap()
    dialog(page).get_by_role("radio", name="Cast").tap()
    box(dialog(page), "Find a spell").fill("cure light wounds")
    dialog(page).get_by_role("button", name=re.compile("^cure light wounds")).first.tap()
    dialog(page).get_by_role("button", name="Wenna 18/30").tap()
    assert faults(page, axe) == []
    key(dialog(page), "Total rolled", 7).tap()
    expect(member(page, "Wenna")).to_contain_text("25/30")
    button(toast(page), "Undo").tap()
    expect(member(page, "Wenna")).to_contain_text("18/30")
    button(page, "Redo it").tap()
    expect(member(page, "Wenna")).to_contain_text("25/30")
    member(page, "Wenna").tap()
    dialog(page).get_by_role("radio", name="Set").tap()
    fill(dialog(page), {"Hit points now, of 30": 31, "A new condition": "diseased"})
    button(dialog(page), "Save").tap()
    expect(dialog(page).get_by_role("alert")).to_contain_text("31")
    assert faults(page, axe) == []
    box(dialog(page), "Hit points now, of 30").fill("26")
    button(dialog(page), "Save").tap()
    box(page, "Away: Osk").tap()
    expect(listed(page, "Journal").first).to_contain_text("Osk: away")

    button(page, "Start Larder").tap()
    expect(page.get_by_role("heading", name="Larder")).to_be_visible()
    settle(page)
    assert (hit_points(page)["Wenna"], list(hit_points(page))) == (26, ["Wenna", "Ogre"])
    assert len(stored(page, "fights")) == 2
    rule(page, "damage", who="Ogre", amount=2)
    ogre = hit_points(page)["Ogre"]
    rule(page, "end_fight", **{"as": "flight"})
    button(page, "Apply to the party").tap()
    expect(card(page)).to_contain_text("Next: Crypt.")
    assert faults(page, axe) == []

    # Nothing done to an old fight, or to a copy, an example or a file, reaches the party.
    party = stored(page, "campaigns")[0]["campaign"]["party"]
    menu(page, "Saved")
    act_on(dialog(page), "Guard post", "Duplicate")
    fight_file = downloaded(page, lambda: act_on(dialog(page), "Guard post", "Save as a file"))
    dialog(page).get_by_role("button", name=re.compile("^Guard post")).last.tap()
    expect(page.get_by_role("main").get_by_role("heading", name="Guard post")).to_be_visible()
    play(page, "Undo")
    play(page, "Redo")
    open_file(page, fight_file | {"seed": 5, "encounter": fight_file["encounter"] | {"name": "A friend's"}})
    expect(page.get_by_role("heading", name="A friend's")).to_be_visible()
    expect(card(page)).to_contain_text("XP in all")
    expect(button(page, "Apply to the party")).to_have_count(0)
    assert stored(page, "campaigns")[0]["campaign"]["party"] == party

    tab(page, "Campaign")
    with page.expect_download() as journal:
        campaign_menu(page, "Save the journal as Markdown")
    assert r"- Treasure: A \<b\>gong\</b\>, 40 gp" in Path(journal.value.path()).read_text(encoding="utf-8")
    button(page, "Start Larder").tap()
    expect(page.get_by_role("heading", name="Larder")).to_be_visible()
    settle(page)
    assert hit_points(page)["Ogre"] == ogre
    rule(page, "damage", who="Wenna", amount=3)

    # The file takes the unfinished fight along, and opening it twice adds nothing.
    tab(page, "Campaign")
    file = downloaded(page, lambda: campaign_menu(page, "Save the campaign as a file"))
    other = open_page()
    for told in ("has been added", "here already"):
        open_file(other, file)
        expect(toast(other)).to_contain_text(told)
    button(other, "Back to the fight").click()
    expect(other.get_by_role("heading", name="Larder")).to_be_visible()
    rule(other, "end_fight", **{"as": "parley"})
    button(other, "Apply to the party").click()
    button(other, "Heal or rest").click()
    expect(member(other, "Wenna")).to_contain_text("23/30")
    assert len(stored(other, "campaigns")) == 1


def test_a_single_fights_party_can_be_kept_and_two_tabs_share_one_campaign(open_page, site, wait_ready):
    page = open_page()
    sides = [
        {"name": "Heroes", "players": True, "combatants": [{"name": "Wenna", "hp": 30, "ac": 14}]},
        {"name": "Foes", "combatants": [{"name": "Goblin", "hp": 5, "ac": 15, "cr": "1/3"}]},
    ]
    open_file(page, {"name": "Road", "rules": "unchained", "sides": sides})
    button(page, "Start the fight").click()
    expect(page.get_by_role("heading", name="Road")).to_be_visible()
    rule(page, "damage", who=["Wenna", "Goblin"], amount=9)
    card(page).get_by_text("135 XP, all to the one survivor").click()
    button(page, "Keep this party for the next fight").click()
    expect(card(page)).to_contain_text("Wenna joins the party.")

    menu(page, "New encounter")
    expect(page.get_by_text("Pathfinder: single roll").first).to_be_visible()
    second = page.context.new_page()
    second.goto(site.url)
    wait_ready(second)
    tab(second, "Campaign")
    expect(member(second, "Wenna")).to_contain_text("21/30")
    member(second, "Wenna").click()
    box(page, "Encounter name").fill("Bridge")
    key(dialog(second), "Heal", 4).click()
    expect(listed(second, "Rooms")).to_contain_text("Bridge")
    tab(page, "Campaign")
    expect(member(page, "Wenna")).to_contain_text("25/30")

    menu(page, "Saved")
    act_on(dialog(page).get_by_role("list", name="Encounters"), "Road", "as a room")
    act_on(page, "Road", "Delete")
    button(page, "Pathfinder: single roll").click()
    dialog(page).get_by_role("radio", name="AD&D").first.click()
    button(dialog(page), "Save").click()
    expect(member(page, "Wenna")).to_contain_text("AC 6")
    button(page.locator(".toast").filter(has_text="eleted"), "Undo").click()
    expect(listed(page, "Rooms")).to_have_count(2)
    [record] = stored(page, "campaigns")
    party_side, foes = record["campaign"]["rooms"][1]["encounter"]["sides"]
    assert (party_side["combatants"], foes["combatants"][0]["ac"]) == ([], 5)


def test_a_fight_that_parts_ways_with_its_campaign_says_so(open_page):
    page = open_page()
    open_file(page, sample("campaign.json", WITH_CAMPAIGNS))
    notice = page.locator(".notice")
    button(page, "Back to the fight").click()
    rule(page, "end_fight", **{"as": "fled"})
    button(page, "Apply to the party").click()
    button(page, "Next room").click()
    expect(tile(page, "Ghoul 1")).to_be_visible()

    # Reading a finished room's notes does not start it again.
    tab(page, "Campaign")
    listed(page, "Rooms").first.get_by_role("button").first.click()
    expect(page.locator(".campaign-room-line")).to_contain_text("Done")
    tab(page, "Fight")
    expect(tile(page, "Ghoul 1")).to_be_visible()
    expect(notice).to_have_count(0)

    # An edit of the room in mid-fight can be taken up.
    rule(page, "damage", who="Rowan", amount=1)
    tab(page, "Campaign")
    listed(page, "Rooms").nth(2).get_by_role("button").first.click()
    type_and_reload(box(page, "Notes on the encounter"), "It", "It stinks.")
    expect(box(page, "Notes on the encounter")).to_have_value("It stinks.")
    tab(page, "Fight")
    button(notice, "Start afresh").click()
    expect(tile(page, "Rowan")).to_contain_text("28")
    expect(notice).to_have_count(0)

    # A second try takes the place of the first, until the referee thinks better of it.
    rule(page, "damage", who="Rowan", amount=5)
    rule(page, "end_fight", **{"as": "fled"})
    fight_menu(page, "Fight it again")
    button(dialog(page), "With new dice").click()
    expect(tile(page, "Rowan")).to_contain_text("28")
    menu(page, "Saved")
    dialog(page).get_by_role("button", name=re.compile("^3. The larder")).nth(1).click()
    expect(notice).to_contain_text("does not count for “The sunken abbey”")
    button(notice, "Make it count").click()
    button(page, "Apply to the party").click()
    expect(card(page)).to_contain_text("Rowan: 28 → 23")
    expect(notice).to_have_count(0)

    rule(page, "damage", who="Rowan", amount=10)
    expect(notice).to_contain_text("changed since it was applied")
    button(notice, "Take that back").click()
    tab(page, "Campaign")
    button(page, "Redo it").click()
    expect(toast(page)).to_contain_text("apply its new ending")
    button(page, "Back to the fight").click()
    button(page, "Apply to the party").click()
    button(page, "Next room").click()
    expect(tile(page, "Rowan")).to_contain_text("13")

    # The lock goes with its fight, and an open form follows the rules.
    rule(page, "damage", who="Rowan", amount=1)
    tab(page, "Campaign")
    expect(button(page, "Rest")).to_be_disabled()
    menu(page, "Saved")
    act_on(dialog(page), "4. The abbot's tomb", "is in this fight. Its wounds and experience will be dropped")
    expect(toast(page)).to_contain_text("will not reach the party of “The sunken abbey”")
    close_dialog(page)
    button(page, "Edit").click()
    button(page, "AD&D: phased multi-attacks").click()
    dialog(page).get_by_role("radio", name="Pathfinder").first.click()
    button(dialog(page), "Save").click()
    expect(group(page, "Rowan")).to_contain_text("AC 18")


KEY = """1. Guard room: 4 orcs (AC 6, HD 1, hp 5, 4, 3, 7, D 1-8) play dice.

2. Den: 2 wolves (AC 7, HD 2+2, hp 9, 11, D 2-5)."""


def paste_key(page, text):
    button(page, "Paste a key").click()
    box(dialog(page), "Numbered rooms").fill(text)


def test_a_room_stays_with_its_campaign_through_saved_a_second_paste_and_a_change_of_campaign(open_page):
    page = open_page()
    open_file(page, sample("campaign.json", WITH_CAMPAIGNS))
    button(page, "Discard its result").click()
    before = listed(page, "Rooms").count()
    paste_key(page, KEY)
    button(dialog(page), "Add 2 rooms").click()
    paste_key(page, f"{KEY}\n\n3. Pit: 1 ogre (AC 5, HD 4+1, hp 20, D 1-10).")
    expect(dialog(page).get_by_text("Already added")).to_have_count(2)
    button(dialog(page), "Add 1 room").click()
    expect(listed(page, "Rooms")).to_have_count(before + 3)

    page.get_by_role("button", name=re.compile("^Start.*2. Den")).click()
    rule(page, "damage", who="Rowan", amount=3)
    tab(page, "Campaign")
    campaign_menu(page, "New campaign")
    box(dialog(page), "Name").fill("Elsewhere")
    dialog(page).locator("button.primary").click()
    expect(page.get_by_role("heading", name="Elsewhere")).to_be_visible()
    for view in ("Set up", "Odds"):
        tab(page, view)
        expect(page.get_by_role("main")).not_to_contain_text(re.compile("Den|sunken abbey|Rowan"))
    tab(page, "Campaign")
    campaign_menu(page, "The sunken abbey")
    tab(page, "Odds")
    expect(page.locator(".odds-subject")).to_contain_text("2. Den")
    tab(page, "Campaign")
    campaign_menu(page, "Elsewhere")

    # Reopened from Saved, the fight brings its room. Another try at that room is refused, or else counts.
    menu(page, "Saved")
    dialog(page).get_by_role("button", name=re.compile("^2. Den")).click()
    tab(page, "Set up")
    expect(page.locator(".campaign-room-line")).to_contain_text("The sunken abbey")
    button(page, "Start the fight").click()
    button(page, "Back to the fight").click()
    fight_menu(page, "Fight it again")
    button(dialog(page), "With new dice").click()
    settle(page)
    rule(page, "end_fight", **{"as": "fled"})
    button(page, "Apply to the party").click()

    expect(card(page)).to_contain_text("Never backed up from this device.")
    assert len(downloaded(page, button(card(page), "Back up now").click)["campaigns"]) == 2
    expect(card(page)).to_contain_text(re.compile(r"Backed up \d"))
    button(page, "Take it back").click()
    tab(page, "Campaign")
    page.reload()
    expect(page.get_by_text("Changed since its last backup")).to_be_visible()


PROMISE = """window.asked = 0;
navigator.storage.persist = async () => { window.asked += 1; return %s; };
navigator.storage.persisted = async () => window.asked > 0 && %s;"""


@pytest.mark.parametrize(
    ("options", "promises", "remedy"),
    [
        ({"user_agent": IPAD}, "true", "Add to Dock"),
        ({"user_agent": IPAD, "touch": True}, "false", "Add to Home Screen"),
        ({}, "false", "Installing Roundcaller"),
        ({}, "true", None),
    ],
)
def test_the_browser_is_asked_to_keep_a_campaign_and_a_refusal_is_told_once(
    open_page, options, promises, remedy
):
    page = open_page(before=lambda page: page.add_init_script(PROMISE % (promises, promises)), **options)
    assert page.evaluate("asked") == 0
    open_file(page, sample("campaign.json", WITH_CAMPAIGNS))
    page.wait_for_function("() => asked === 1")
    warning = page.locator(".notice").filter(has_text=re.compile("seven days|not promised"))
    if remedy:
        expect(warning).to_contain_text(remedy)
        button(warning, "Dismiss").click()
        page.reload()
        page.wait_for_function("() => asked === 1")
    expect(page.get_by_text("Never backed up")).to_be_visible()
    expect(warning).to_have_count(0)
