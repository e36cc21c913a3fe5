"""The fight view: beside the command line, on every screen, by keyboard, and under random taps."""

import json
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from playwright.sync_api import expect

from rules_core.examples import examples
from rules_core.formats.links import encounter_link
from tests.browser import harness
from tests.browser.looks import LAYOUT_FAULTS, SCREENS, faults
from tests.browser.shell import button, close_dialog, dialog, downloaded, group, log_text, play, settle, tab
from tests.browser.table import Finger, card, choice, export_log, fight_menu, hit_points, key, tile, view_of

EXAMPLES = {each["preset"]: each for each in examples()}
SWORD = [{"name": "long sword"}]
UNDO_AS_THE_FIGHT_IS_DRAWN = """() => new MutationObserver((_, observer) => {
  if (!document.querySelector(".fight")) return;
  observer.disconnect();
  dispatchEvent(new KeyboardEvent("keydown", { key: "z", ctrlKey: true }));
}).observe(document.body, { subtree: true, childList: true })"""


def battle(heroes, foes, preset="phased", hero=None, ground=None, **foe):
    party = [
        {"name": name, "hp": 40, "ac": 3, "thac0": 15, "attacks": SWORD} | (hero or {}) for name in heroes
    ]
    orcs = {"name": "Orc", "count": foes, "hp": 7, "ac": 6, "attacks": SWORD} | foe
    sides = [{"name": "Party", "players": True, "combatants": party}, {"name": "Foes", "combatants": [orcs]}]
    return encounter_link(
        {"name": "Battle", "rules": {"preset": preset}, "ground": ground, "sides": sides}, 3
    )


@pytest.fixture
def open_fight(open_page):
    def open_fight(link, **options):
        page = open_page(link, **options)
        expect(card(page)).to_be_visible()
        return page

    return open_fight


def example_link(preset):
    return encounter_link(EXAMPLES[preset]["encounter"], EXAMPLES[preset]["seed"])


def test_every_example_gives_the_same_events_in_the_browser_as_on_the_command_line(open_page, tmp_path):
    page = open_page()
    for preset, example in EXAMPLES.items():
        page.evaluate("hash => { location.hash = hash }", example_link(preset))
        page.wait_for_function("() => !location.hash")
        expect(page.get_by_role("heading", name=example["encounter"]["name"])).to_be_visible()
        play(page)
        expect(page.get_by_role("log").get_by_role("heading", name=re.compile("^Round"))).to_have_text(
            ["Round 1"]
        )
        play(page, "Resolve fight")
        in_browser = downloaded(page, lambda: export_log(page, "Download the log as JSON"))

        (tmp_path / "fight.json").write_text(json.dumps(example["encounter"]))
        command = [
            "-m",
            "rules_core",
            "run",
            tmp_path / "fight.json",
            "--seed",
            str(example["seed"]),
            "--json",
        ]
        assert in_browser == json.loads(subprocess.check_output([sys.executable, *command]))


def test_a_line_opens_to_say_why_and_labels_our_rulings(open_fight):
    page = open_fight(example_link("blended"))
    play(page, "Resolve fight")
    log = page.get_by_role("log")
    expect(log.get_by_text("At the same moment").first).to_be_visible()
    line = log.locator("details").filter(has_text=re.compile("^Brenna")).first
    line.locator("summary").click()
    expect(line).to_contain_text("Brenna strikes first")
    rule = page.get_by_role("link", name="Rule U14")
    expect(line.get_by_role("listitem").filter(has=rule)).to_contain_text("Our ruling")
    play(page, "Undo")
    expect(log).not_to_contain_text("Round 1")


def test_six_casters_and_twelve_monsters_fit_a_tablet_without_scrolling(open_fight, axe):
    spells = ["fireball", "sleep", "magic missile", "cure light wounds", "hold person", "haste"]
    caster = {"level": 7, "powers": spells, "stances": ["fighting defensively"]}
    page = open_fight(
        battle(["Brenna", "Aldric", "Pip", "Ione", "Hale", "Wren"], 12, "blended", caster, {}), touch=True
    )
    for die in "33":
        page.keyboard.type(f"{die}\n")
        settle(page)
    expect(card(page).get_by_role("heading")).to_have_text("Brenna · haste")
    overflows = "pane => pane.scrollHeight > pane.clientHeight + 1"
    panes = [page.get_by_role("main"), page.get_by_role("region", name="Roster"), card(page)]
    assert [pane.evaluate(overflows) for pane in panes] == [False] * 3
    expect(group(card(page), "Die")).to_have_count(0)
    finger = Finger(page)
    for taps, sees in (
        ([button(card(page), "Miss")], "Brenna misses"),
        ([button(card(page), "Hit"), key(card(page), "Damage", 3)], "for 3"),
        ([button(card(page), "Use on 6")], "haste"),
    ):
        finger.tap(*taps)
        expect(page.get_by_role("log")).to_contain_text(sees)
        finger.tap(*[button(page, "Undo")] * len(taps))

    button(card(page), "More").press("Enter")
    expect(dialog(page)).to_contain_text(re.compile("Cast.*All orders.*hasted", re.S))
    assert faults(page, axe) == []
    page.keyboard.press("Escape")
    expect(button(card(page), "More")).to_be_focused()

    page.keyboard.press("a")
    expect(group(card(page), "Die")).to_be_visible()
    assert [pane.evaluate(overflows) for pane in panes] == [False] * 3
    expect(tile(page, "Orc 12")).to_contain_text("AC 6")

    # The bands follow the pad: faces of the die, or totals.
    expect(group(card(page), "Die").locator("[data-mark='1 hit']").first).to_have_text("9")
    finger.tap(button(card(page), "More"), button(dialog(page), "+2"), button(card(page), "Total"))
    expect(card(page)).to_contain_text(re.compile(r"needs\s9\sin\sall.*9\+:\sone\shit"))
    expect(button(group(card(page), "Target"), "Orc 12")).to_be_in_viewport(ratio=1)
    finger.tap(button(card(page), "Enter the die instead"))

    with finger.at_most(3):
        finger.tap(
            button(card(page), "4 more"), dialog(page).get_by_role("button", name=re.compile("^haste"))
        )
        finger.tap(button(card(page), "Use on 6"))


def test_a_round_can_be_played_from_the_keyboard(open_fight):
    page = open_fight(battle(["Brenna", "Aldric"], 2))

    def press(*keys):
        for each in keys:
            page.keyboard.press(each)
            settle(page)

    press("6", "Enter", "1", "Enter", "1", "8", "Enter", "5", "Enter", "h", "7", "Enter")
    assert list(hit_points(page).values())[2:] == [2, 0]
    press("Control+z", "Control+z", "m", "g")
    assert hit_points(page)["Orc 2"] == 7
    expect(card(page)).to_contain_text("Initiative for round 2")

    tile(page, "Orc 2").focus()
    press("Enter", "3", "Enter")
    expect(tile(page, "Orc 2")).to_be_focused()
    assert hit_points(page)["Orc 2"] == 4

    tab(page, "Set up")
    page.evaluate(UNDO_AS_THE_FIGHT_IS_DRAWN)
    tab(page, "Fight")
    settle(page)
    assert hit_points(page)["Orc 2"] == 7


def test_names_stay_text_in_the_page_in_markdown_and_on_paper(open_fight):
    name = "<img src=x> *Bo* | [a](b)"
    page = open_fight(battle([name], 1, hp=50))
    play(page)
    assert name in log_text(page)
    with page.expect_download() as download:
        export_log(page, "Download the log as Markdown")
    markdown = Path(download.value.path()).read_text(encoding="utf-8")
    assert "## Round 1" in markdown
    assert r"\<img src=x\> \*Bo\* \| \[a\](b)" in markdown

    page.emulate_media(media="print")
    expect(page.get_by_role("log")).to_be_visible()
    expect(tile(page, "Orc")).to_be_visible()
    expect(card(page)).to_be_hidden()
    expect(page.get_by_text("Next round", exact=True)).to_be_hidden()


def test_a_saved_log_can_be_read_in_japanese_and_in_english_again(open_fight):
    page = open_fight(example_link("unchained"))
    play(page, "Resolve fight")
    english = log_text(page)
    button(page, "Menu").click()
    choice(dialog(page), "日本語").click()
    expect(page.get_by_role("log")).to_contain_text("全力攻撃")
    page.evaluate("import('./src/words.js').then((words) => words.chooseLanguage('en'))")
    expect(page.get_by_role("log")).to_have_text(english)


def test_every_part_of_the_fight_view_is_accessible_and_fits_every_screen(open_fight, axe):
    long_name = "Archduchess Wilhelmina of the Nine Unpronounceable Marches"
    page = open_fight(battle([long_name, "Pip"], 3, "blended", name="Hobgoblinstandardbearersergeant"))
    found = []

    def look(what):
        settle(page)
        found.extend(f"{what}: {fault}" for fault in faults(page, axe))

    look("initiative")
    page.keyboard.type("4\n")
    settle(page)
    page.keyboard.type("4\n")
    look("attack")
    page.keyboard.type("h")
    settle(page)
    page.keyboard.type("9\n")
    play(page)
    button(page, "Roll for everyone").click()
    page.get_by_role("log").locator("summary").nth(1).click()
    look("between rounds")
    button(page.get_by_role("log"), "Change this line").click()
    look("changing a line")
    close_dialog(page)
    button(page, "Pick several").click()
    tile(page, "Pip").click()
    look("several")
    button(page, "Pick several").click()
    tile(page, long_name).click()
    for name in ("Hit points", "Condition", "Orders", "Rulings", "Numbers"):
        choice(dialog(page), name).click()
        dialog(page).evaluate(
            "open => open.querySelectorAll('details').forEach((fold) => { fold.open = true })"
        )
        look(name)
    close_dialog(page)
    for entry in (
        "Bring in reinforcements",
        "Add a note",
        "Players’ view",
        "Fight it again",
        "Keyboard shortcuts",
    ):
        fight_menu(page, entry)
        if "reinforcements" in entry:
            choice(dialog(page), "A new side").click()
        look(entry)
        close_dialog(page)
    assert found == []


BROKEN_WORDS = """(selector) => [...document.querySelectorAll(selector)].flatMap((element) => {
  const text = element.firstChild;
  return [...text.data.matchAll(/[A-Za-z]+/g)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(text, index);
    range.setEnd(text, index + word.length);
    return range.getClientRects().length > 1;
  }).map(([word]) => word);
})"""


def test_no_word_is_broken_by_long_names_or_by_text_twice_the_size(open_fight):
    names = ["Robin the Bowman of Sherwood Forest", "Mirabel", "Gorm the Unready of the Marches"]
    page = open_fight(battle(names, 4, hp=40, multi_attack=1, name="Orc of the Broken Tooth Clan"))
    play(page)
    page.keyboard.press("r")
    settle(page)
    for size in ("100%", "200%"):
        page.evaluate("size => { document.documentElement.style.fontSize = size }", size)
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            broken = page.evaluate(BROKEN_WORDS, ".fight-phase, .fight-names, .fight-tile-name")
            assert broken + page.evaluate(LAYOUT_FAULTS) == [], (size, width)


def test_a_spell_that_goes_off_asks_for_its_effect_and_a_phone_shows_the_last_line(open_fight):
    page = open_fight(battle(["Mirabel"], 2), viewport=(390, 844))
    tile(page, "Mirabel").click()
    choice(dialog(page), "Orders").click()
    button(dialog(page), "Cast").click()
    button(dialog(page), "Give the order").click()
    for side, die in (("Party", 6), ("Foes", 1)):
        settle(page)
        key(page, f"Die for {side}", die).click()
    button(page, "Give its effect").click()
    tile(page, "Orc 1").click()
    key(page, "Damage", 3).click()
    latest = page.locator(".fight-latest")
    expect(latest).to_have_attribute("data-text", "Orc 1 takes 3.")
    expect(latest).to_be_in_viewport()
    button(page, "Done").click()
    expect(button(page, "Give its effect")).to_have_count(0)


def test_forty_targets_do_not_push_the_cards_orders_off_the_screen(open_fight):
    page = open_fight(battle(["Pip"], 40))
    for side, die in (("Party", 6), ("Foes", 1)):
        key(page, f"Die for {side}", die).click()
        settle(page)
    expect(button(card(page), "Charge")).to_be_in_viewport(ratio=0.9)


CLOSE_FOLDS = """(folds) => Promise.all(folds.filter((f) => f.open).map((fold) => new Promise((done) => {
  fold.addEventListener("toggle", () => requestAnimationFrame(done), { once: true });
  fold.open = false;
})))"""


@pytest.mark.parametrize("preset", ["blended", "unchained"])
def test_random_taps_undos_and_reloads_break_nothing(open_fight, preset):
    page, rng = open_fight(example_link(preset), touch=True), Random(preset)
    # These leave the fight or the page.
    elsewhere = re.compile("Resolve|More for this fight|Fight it again|Paste|Library")
    for tap in range(1, 121):
        in_dialog = page.get_by_role("dialog").count() > 0
        scope = dialog(page) if in_dialog else rng.choice([page.get_by_role("main"), *card(page).all()])
        controls = scope.locator("button:enabled:visible, summary:visible, input[type=radio]")
        names = controls.evaluate_all("all => all.map((each) => each.ariaLabel ?? each.textContent)")
        allowed = [index for index, name in enumerate(names) if not elsewhere.search(name)]
        # Without this weight the pads of numbers would take nearly every tap.
        weights = [1 if names[index].strip().isdigit() else 6 for index in allowed]
        if allowed and not view_of(page)["over"]:
            controls.nth(rng.choices(allowed, weights)[0]).dispatch_event("click")
        else:
            page.keyboard.press("Escape" if in_dialog else "Control+z")
        settle(page)
        expect(page.get_by_text("could not be played")).to_have_count(0)
        if tap % 40 == 0:
            # A fold that a tap has opened is no part of the fight, and a reload closes it.
            page.locator(".fight-fold").evaluate_all(CLOSE_FOLDS)
            settle(page)
            before = (view_of(page), page.locator("[role=log] summary").all_text_contents())
            page.reload()
            harness.wait_ready(page)
            settle(page)
            assert (view_of(page), page.locator("[role=log] summary").all_text_contents()) == before
    assert view_of(page)["can_undo"]
