"""Making links and opening them."""

import random
import string
from urllib.parse import quote

from playwright.sync_api import expect

from rules_core.examples import examples
from rules_core.formats import links
from rules_core.formats.links import encounter_link
from tests.browser.shell import (
    box,
    button,
    close_dialog,
    dialog,
    downloaded,
    log_text,
    menu,
    play,
    sample,
    settle,
    stored,
    tab,
)


def shared_fragment(page):
    link = box(dialog(page), "Link").input_value()
    return link[link.index("#") :]


def paste_link(page, text):
    menu(page, "Open a link")
    box(page, "Paste the link").fill(text)
    button(page, "Open").click()
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_a_link_made_in_one_profile_gives_the_same_log_in_another(open_page, site):
    sender = open_page(permissions=["clipboard-read", "clipboard-write"])
    play(sender)
    play(sender)
    button(sender, "Share").click()
    expect(dialog(sender)).to_contain_text("A file keeps all of the log")
    midway = shared_fragment(sender)
    dialog(sender).get_by_role("radio", name="From the start").check()
    expect(dialog(sender).get_by_role("img", name="QR code")).to_be_visible()
    example = examples()[0]
    from_the_start = encounter_link(example["encounter"], example["seed"])
    expect(box(dialog(sender), "Link")).to_have_value(site.url + from_the_start)
    button(sender, "Copy link").click()
    assert sender.evaluate("navigator.clipboard.readText()") == site.url + from_the_start
    close_dialog(sender)
    play(sender, "Resolve fight")

    for fragment, first in ((from_the_start, "Round 1"), (midway, "Round 2")):
        receiver = open_page(fragment)
        play(receiver, "Resolve fight")
        assert log_text(receiver).split(first)[1] == log_text(sender).split(first)[1]
    assert "Round 1" not in log_text(receiver)
    assert not any("rc2" in path for path in site.requests)


def test_a_link_overwrites_nothing_and_opening_it_again_resumes(open_page, site):
    fragment = sample("encounter-link.txt")
    page = open_page()
    play(page)
    [own] = stored(page, "fights")

    page.goto(site.url + fragment)
    expect(page).to_have_url(site.url)
    play(page)
    linked = log_text(page)
    assert "Wenna" in linked
    page.goto("about:blank")
    page.goto(site.url + fragment)
    assert log_text(page) == linked

    paste_link(page, f"https://elsewhere.example/{sample('fight-link.txt')}")
    expect(page.get_by_role("log").get_by_role("heading", name="Round 2")).to_be_visible()
    escaped = quote(site.url + fragment, safe="")
    for text in (f"{site.url}{fragment} see you there #dnd", f"https://scan.example/?u={escaped}&id=7"):
        paste_link(page, f"{sample('fight-link.txt')}, and bring dice #dnd")
        expect(page.get_by_role("log").get_by_role("heading", name="Round 2")).to_be_visible()
        paste_link(page, text)
        assert log_text(page) == linked
    page.goto(f"{site.url}{sample('fight-link.txt')}).")
    expect(page.get_by_role("log").get_by_role("heading", name="Round 2")).to_be_visible()
    expect(page).to_have_url(site.url)
    fights = stored(page, "fights")
    assert len(fights) == 3
    assert own in fights


def test_each_kind_of_bad_link_gets_its_own_message_and_changes_nothing(open_page, site):
    fragment = sample("encounter-link.txt")
    page = open_page(fragment[:200])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    play(page)
    before = log_text(page), stored(page, "fights")

    for bad, complaint in [(fragment.lower(), "altered"), (fragment.replace("rc1", "rc9"), "later version")]:
        page.goto(site.url + bad)
        expect(page.get_by_role("alert")).to_contain_text(complaint)
    menu(page, "Open a link")
    box(page, "Paste the link").fill("https://example.org/")
    button(page, "Open").click()
    expect(dialog(page)).to_contain_text("not a Roundcaller link")
    close_dialog(page)
    assert (log_text(page), stored(page, "fights")) == before
    tab(page, "Set up")
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_link_is_inert_names_its_revision_and_gives_way_to_a_file_when_too_long(open_page, monkeypatch):
    markup = "<img src=x onerror=alert(1)>"
    notes = "".join(random.Random(1).choices(string.ascii_letters, k=12_000))
    encounter = {**sample("encounter.json"), "name": markup, "notes": notes}
    monkeypatch.setattr(links, "REVISION", 0)
    page = open_page(encounter_link(encounter, 1))
    expect(page.get_by_text("made under another revision")).to_be_visible()
    settle(page)
    tab(page, "Set up")
    expect(box(page, "Encounter name")).to_have_value(markup)

    button(page, "Share").click()
    dialog(page).get_by_role("radio", name="Me, or another referee").check()
    expect(dialog(page)).to_contain_text("too long for a link")
    assert downloaded(page, button(page, "Save as a file").click) == encounter | {"seed": 1}
    close_dialog(page)
    menu(page, "Saved")
    expect(dialog(page)).to_contain_text(markup)
    expect(page.locator("img")).to_have_count(0)
