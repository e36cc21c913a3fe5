"""The players' view, over the whole screen and in a window of its own."""

import re

from playwright.sync_api import expect

from rules_core.formats.links import encounter_link
from tests.browser.shell import SAMPLES, box, button, close_dialog, dialog, menu, play, sample, settle, tab
from tests.browser.table import card, choice, fight_menu, key, tile

# Notes whether the referee's roster could be seen at any moment.
WATCH_FOR_SECRETS = """new MutationObserver(() => {
  const roster = document.querySelector(".fight > .fight-roster");
  window.leaked ||= roster?.checkVisibility({ opacityProperty: true });
}).observe(document, { subtree: true, childList: true, attributes: true });"""


def test_the_players_see_no_secret_and_no_old_hit_points_through_reloads(open_page, axe):
    party = [{"name": "Brenna", "hp": 40, "ac": 3, "attacks": [{"name": "long sword"}]}]
    orcs = [{"name": "Orc", "count": 2, "hp": 777, "ac": 6, "attacks": [{"name": "spear"}]}]
    sides = [{"name": "Party", "players": True, "combatants": party}, {"name": "Foes", "combatants": orcs}]
    page = open_page(encounter_link({"rules": "phased", "sides": sides}, 3))
    expect(card(page)).to_be_visible()
    with page.expect_popup() as popup:
        fight_menu(page, "Players’ view in a second window")
    window = popup.value
    seen = window.get_by_role("main")

    def wound(amount):
        tile(page, "Brenna").click()
        key(dialog(page), "Damage", amount).click()
        settle(page)

    wound(7)
    expect(seen).to_contain_text("33/40")
    page.goto("about:blank")
    expect(window.get_by_role("alert")).to_contain_text("Out of touch")
    expect(seen).not_to_contain_text("33")
    page.go_back()
    wound(4)
    tab(page, "Set up")
    window.reload()
    expect(seen).to_contain_text("29/40")

    tab(page, "Fight")
    tile(page, "Orc 2").click()
    choice(dialog(page), "Rulings").click()
    button(dialog(page), "Hide from the players").click()
    play(page)
    expect(seen.get_by_role("log")).to_contain_text("Round 1")
    expect(seen).to_contain_text("Orc misses Brenna")
    expect(seen).not_to_contain_text(re.compile("777|Orc [12]|against"))
    looks = "[document.compatMode, getComputedStyle(document.body).fontFamily]"
    assert window.evaluate(looks) == page.evaluate(looks)
    assert axe(window) == []

    fight_menu(page, "Players’ view")
    page.add_init_script(WATCH_FOR_SECRETS)
    page.reload()
    expect(dialog(page)).to_contain_text("Orc misses Brenna")
    assert not page.evaluate("window.leaked")
    close_dialog(page)
    page.wait_for_function("() => window.leaked")

    page.evaluate("import('./src/words.js').then((words) => words.chooseLanguage('ja'))")
    expect(window.locator("html")).to_have_attribute("lang", "ja")
    expect(seen.get_by_role("log")).to_contain_text("ラウンド")


def test_share_asks_whom_it_is_for_and_the_players_link_opens_as_their_view(open_page, site, axe):
    party = [{"name": "Brenna", "hp": 40, "ac": 3, "attacks": [{"name": "long sword"}]}]
    orcs = [{"name": "Orc", "count": 2, "hp": 777, "ac": 6, "attacks": [{"name": "spear"}]}]
    sides = [{"name": "Party", "players": True, "combatants": party}, {"name": "Foes", "combatants": orcs}]
    page = open_page(encounter_link({"rules": "phased", "sides": sides}, 3))
    play(page)
    fight_menu(page, "Bring in reinforcements")
    box(dialog(page), "Hidden from the players").check()
    dialog(page).get_by_placeholder("6 orcs").fill("1 wight")
    button(dialog(page), "Add").click()
    expect(tile(page, "Wight")).to_contain_text("hidden")

    button(page, "Share").click()
    expect(dialog(page)).to_contain_text("Whom is it for? A link to all of it gives away foes who are hidden")
    expect(box(dialog(page), "Link")).to_have_count(0)
    assert axe(page) == []
    choice(dialog(page), "Me, or another referee").check()
    expect(box(dialog(page), "Link")).to_have_value(re.compile(rf"^{site.url}#rc"))
    choice(dialog(page), "The players").check()
    expect(box(dialog(page), "Link")).to_have_value(re.compile(r"players\.html#rc"))
    expect(button(dialog(page), "Save as a file")).to_have_count(0)
    link = box(dialog(page), "Link").input_value()
    close_dialog(page)

    menu(page, "Open a link")
    box(page, "Paste the link").fill(f"Where we stopped: {link}, see you")
    button(page, "Open").click()
    expect(dialog(page)).to_contain_text("as it stood when this link was made")
    pasted = dialog(page).locator(".fight-players").text_content()
    close_dialog(page)
    expect(tile(page, "Wight")).to_be_visible()

    site.requests.clear()
    page.goto(link)
    seen = page.get_by_role("main")
    expect(seen.locator(".fight-players")).to_have_text(pasted)
    expect(seen).to_contain_text(re.compile(r"Brenna \d+/40.*Orc 2"))
    expect(seen).not_to_contain_text(re.compile("Wight|77"))
    assert not any("pyodide" in path for path in site.requests)
    assert axe(page) == []
    page.goto(link[:-40])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    page.goto(site.url + sample("players-link.txt", SAMPLES.with_name("format-2")))
    expect(page).to_have_url(re.compile(r"players\.html#rc"))
    expect(page.get_by_role("main")).to_contain_text("Round 2")
    expect(page.get_by_role("log")).to_contain_text("hits")
