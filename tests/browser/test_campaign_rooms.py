"""A campaign's rooms, from a key and through Saved."""

import re

from playwright.sync_api import expect

from tests.browser.campaign import campaign_menu, listed, rule
from tests.browser.shell import (
    WITH_CAMPAIGNS,
    box,
    button,
    dialog,
    downloaded,
    menu,
    open_file,
    sample,
    settle,
    tab,
)
from tests.browser.table import card, fight_menu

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
    page.reload()
    button(page, "Paste a key").click()
    expect(box(dialog(page), "Numbered rooms")).to_have_value(KEY)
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
