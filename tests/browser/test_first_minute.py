"""A stranger's first minute: the welcome, Help, the phases, the theme and the examples' language."""

import re

from playwright.sync_api import expect

from rules_core.examples import examples
from rules_core.formats.links import encounter_link
from tests.browser.looks import faults
from tests.browser.shell import (
    box,
    button,
    choose_game,
    close_dialog,
    dialog,
    fill,
    group,
    hold_python,
    log_text,
    menu,
    sample,
    tab,
    with_store,
)
from tests.browser.table import Finger, card, key

DARK_PAPER, LIGHT_PAPER = "rgb(27, 24, 21)", "rgb(247, 242, 231)"
FORGET_THE_WELCOME = "localStorage.removeItem('roundcaller.welcome')"


def welcome(page):
    return page.get_by_role("region", name="Welcome")


def without_python(page):
    page.context.route("**/engine/worker/main.js", lambda route: None)


def test_a_stranger_watches_the_example_and_follows_a_reason_into_the_manual(open_page, axe):
    held = []
    page = open_page(welcome=True, ready=False, before=lambda page: held.append(hold_python(page)))
    expect(welcome(page)).to_contain_text("is an example")
    for name in ("Next round", "Resolve fight"):
        expect(button(page, name)).to_be_in_viewport()
    assert faults(page, axe) == []

    button(page, "Explain “High”").press("Enter")
    expect(dialog(page).locator("[aria-current]")).to_contain_text("won the initiative")
    expect(dialog(page)).to_contain_text("Between")
    assert faults(page, axe) == []
    button(page, "Read the rule").click()
    expect(page.locator("[data-anchor=M4]")).to_be_focused()
    page.keyboard.press("Escape")
    expect(button(page, "Explain “High”")).to_be_focused()

    button(page, "Watch the example").click()
    expect(welcome(page)).to_contain_text("as soon as the rules have loaded")
    held[0]()
    expect(page.get_by_role("log").get_by_role("heading", name="Round 1")).to_be_visible()
    expect(welcome(page)).to_contain_text("Tap a line")

    page.get_by_role("log").locator("summary").last.click()
    link = page.get_by_role("log").get_by_role("link").first
    expect(link).to_be_in_viewport()
    code = link.get_attribute("title").split()[-1]
    link.click()
    rule = page.locator(f"[data-anchor={code}]")
    expect(rule).to_be_in_viewport()
    contents = page.get_by_role("navigation", name="Contents")
    contents.get_by_role("link").first.click()
    expect(rule).to_have_count(0)
    assert faults(page, axe) == []
    button(page, "Back").click()
    expect(rule).to_be_in_viewport()

    page.set_viewport_size({"width": 390, "height": 844})
    button(page, "Contents").click()
    contents.locator("a[href='?help=rules/rulings']").click()
    expect(page.locator("[data-anchor=rulings]")).to_be_in_viewport()
    expect(page.locator("[data-anchor=rulings]")).to_be_focused()
    expect(contents).to_be_hidden()
    assert axe(page) == []
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert "?" not in page.url
    button(page, "Undo").click()
    expect(page.get_by_role("log")).not_to_contain_text("Round 1")
    expect(welcome(page)).to_contain_text("Tap a line")


def test_the_welcome_stays_until_it_is_answered_and_needs_no_python(open_page):
    page = open_page(welcome=True, ready=False, before=without_python)
    expect(welcome(page)).to_be_visible()
    page.reload()
    button(page, "Dismiss the welcome").press("Enter")
    expect(button(page, "Fight")).to_be_focused()
    page.reload()
    expect(button(page, "Resolve fight")).to_be_visible()
    expect(welcome(page)).to_have_count(0)

    page.evaluate(FORGET_THE_WELCOME)
    page.goto(page.url + encounter_link(examples()[1]["encounter"], 1))
    page.reload()
    expect(welcome(page)).to_contain_text("came with your link")
    button(page, "Set up a fight").click()
    choose_game(page, "Pathfinder")
    expect(page.get_by_role("radio", name="Pathfinder: by the book")).to_be_checked()
    expect(page.get_by_text("0 combatants")).to_be_visible()

    page = open_page(welcome=True, ready=False, before=without_python)
    button(page, "Paste a stat block").click()
    choose_game(page)
    expect(dialog(page).get_by_role("textbox")).to_be_focused()
    expect(dialog(page).get_by_role("heading")).to_contain_text("Foes")
    close_dialog(page)
    tab(page, "Odds")
    tab(page, "Set up")
    expect(page.get_by_text("0 combatants")).to_be_visible()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_first_visit_reaches_the_end_of_round_one_in_twenty_taps_with_no_house_rule(open_page, axe):
    page = open_page(welcome=True, touch=True)
    finger = Finger(page)
    finger.tap(button(page, "Set up a fight"))
    assert faults(page, axe) == []
    finger.tap(dialog(page).get_by_role("button", name="AD&D"))
    for name in ("Ada", "Bors", "Cai", "Dov", "Eda", "Finn"):
        finger.tap(button(group(page, "Party"), "Add a combatant"))
        fill(group(page, "Party").locator(".setup-combatant").last, {"Name": name, "Hit points": 40, "AC": 4})
    box(group(page, "Foes"), "Add creatures by name").fill("8 orcs")
    finger.tap(button(page, "Add"), button(page, "Start the fight"))
    finger.tap(key(card(page), "Die for Party", 6), key(card(page), "Die for Foes", 1))
    finger.tap(*[button(card(page), "Miss")] * 6, card(page).get_by_role("button", name="Roll all"))
    expect(button(card(page), "Next round").or_(group(card(page), "Die for Party"))).to_be_visible()
    assert finger.taps <= 20
    assert not re.search("stun|glanc", log_text(page))


def test_back_closes_one_dialog_at_a_time_and_with_none_open_leaves(open_page):
    page = open_page(ready=False, before=without_python)
    site = page.url
    tab(page, "Set up")
    page.get_by_label("Encounter name").fill("My own")
    menu(page, "Saved")
    dialog(page).get_by_role("button", name="Actions for").first.click()
    for left in (1, 0):
        page.go_back()
        expect(page.get_by_role("dialog")).to_have_count(left)
    button(page, "Help").click()
    close_dialog(page)
    page.evaluate("history.back()")
    expect(page).not_to_have_url(site)


def test_one_who_has_saved_work_is_not_welcomed(open_page, site):
    def prepare(page):
        without_python(page)
        with_store(site.url, {"encounters": sample("store.json")["encounters"]})(page)

    page = open_page(welcome=True, ready=False, before=prepare)
    expect(page.get_by_role("heading", name="The toll bridge")).to_be_visible()
    expect(welcome(page)).to_have_count(0)

    page = open_page(welcome=True, ready=False, before=without_python)
    tab(page, "Set up")
    page.get_by_label("Encounter name").fill("My own")
    menu(page, "Examples")
    dialog(page).get_by_role("button", name="A duel at the inn").click()
    tab(page, "Fight")
    expect(button(page, "Resolve fight")).to_be_visible()
    expect(welcome(page)).to_have_count(0)


def test_help_opens_from_its_address_and_can_be_tried_again(open_page):
    def prepare(page):
        without_python(page)
        page.route("**/help.json", lambda route: route.abort(), times=1)

    page = open_page("?help=rules/S4", ready=False, before=prepare, locale="ja-JP", allow=["help.json"])
    dialog(page).get_by_role("alert").get_by_role("button").click()
    expect(page.locator("[data-anchor=S4]")).to_be_in_viewport()
    expect(dialog(page)).to_contain_text("マニュアルは英語版のみです。")
    assert "?" not in page.url


def test_the_theme_is_on_before_the_scripts_run_and_the_players_window_follows(open_page, site):
    page = open_page(ready=False, before=without_python, color_scheme="light")
    players = page.context.new_page()
    players.goto(site.url + "players.html")

    def both_are(paper):
        for each in (page, players):
            expect(each.locator("body")).to_have_css("background-color", paper)

    button(page, "Menu").click()
    expect(page.get_by_role("radio", name="System")).to_be_checked()
    page.get_by_role("radio", name="Dark").check()
    both_are(DARK_PAPER)
    page.get_by_role("radio", name="Light").check()
    for each in (page, players):
        each.emulate_media(color_scheme="dark")
    both_are(LIGHT_PAPER)
    page.get_by_role("radio", name="System").check()
    both_are(DARK_PAPER)
    page.get_by_role("radio", name="Light").check()

    page.context.route("**/*.js", lambda route: route.fulfill(content_type="text/javascript", body=""))
    for each in (page, players):
        each.reload()
    both_are(LIGHT_PAPER)
    assert page.evaluate(
        """[...document.querySelectorAll("[name=theme-color]")]
          .filter((bar) => matchMedia(bar.media).matches).map((bar) => bar.content)"""
    ) == ["#f7f2e7"]
