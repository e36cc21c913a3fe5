"""A whole evening of a campaign, from an empty one through three rooms."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.campaign import add_room, campaign_menu, listed, member, rule, toast
from tests.browser.looks import faults
from tests.browser.shell import (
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
    settle,
    stored,
    tab,
    type_and_reload,
)
from tests.browser.table import Finger, card, fight_menu, hit_points, key, view_of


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
    expect(card(page)).to_contain_text("101 XP in all, 50 a head for 2")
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
