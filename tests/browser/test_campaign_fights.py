"""Which fight counts for a campaign, and what one that does not says."""

import re

from playwright.sync_api import expect

from tests.browser.campaign import listed, member, rule, toast
from tests.browser.shell import (
    WITH_CAMPAIGNS,
    act_on,
    box,
    button,
    close_dialog,
    dialog,
    group,
    menu,
    open_file,
    sample,
    stored,
    tab,
    type_and_reload,
)
from tests.browser.table import card, fight_menu, key, tile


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
