from pathlib import Path

from playwright.sync_api import expect

from rules_core.formats.rosters import read_roster
from tests.browser.looks import faults
from tests.browser.shell import (
    box,
    button,
    close_dialog,
    dialog,
    fill,
    first_encounter,
    form_encounter,
    group,
    open_file,
    play,
    stored,
    tab,
)
from tests.formats import stat_blocks

PASTE = """(field, text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  field.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
DROP = """(element, bytes) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "roster.csv"));
  element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def printed(page, control, paper="A4"):
    """The text of the sheet that a control prints, which must be black on white, and its number of pages."""
    page.evaluate("() => { window.print = () => {} }")
    control.click()
    expect(page.locator(".on-paper")).to_have_count(1)
    page.emulate_media(media="print")
    expect(page.locator(".paper h1")).to_have_css("color", "rgb(0, 0, 0)")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    text = page.inner_text("body")
    pages = page.pdf(format=paper).count(b"/Type /Page\n")
    page.emulate_media(media="null")
    expect(page.locator(".paper")).to_have_count(0)
    return text, pages


def foes_of_a_new_encounter(page, preset):
    hero = {"name": "Wren", "hp": 30, "ac": 10, "attacks": [{"name": "mace", "damage": "1d8"}]}
    sides = [{"name": "Party", "players": True, "combatants": [hero]}, {"name": "Foes", "combatants": []}]
    open_file(page, {"format": 1, "name": "Cellar", "rules": {"preset": preset}, "sides": sides})
    return group(page, "Foes")


def test_a_paste_is_shown_converted_and_then_fought_to_the_end(open_page, axe):
    page = open_page(touch=True)
    foes = foes_of_a_new_encounter(page, "unchained")
    marked_up = "<img src=x> Imp: AC 7; HD 1; D 1-4\n"
    box(foes, "Add creatures by name").evaluate(
        PASTE, stat_blocks.PATHFINDER + stat_blocks.ADVANCED + marked_up
    )

    sheet = dialog(page)
    reaver, lurker, imp = (sheet.get_by_role("listitem").nth(index) for index in range(3))
    expect(reaver).to_contain_text("bite: 1 attack a round, +6, 1d4+2")
    expect(reaver).to_contain_text("grab against CMD")
    expect(lurker).to_contain_text("AC -1 → AC 21")
    expect(lurker).to_contain_text("3-12 is rolled as 3d4.")
    expect(imp).to_contain_text("<img src=x> Imp")
    assert faults(page, axe) == []
    expect(reaver).to_contain_text("Pathfinder")
    expect(imp).to_contain_text("AD&D")
    imp.get_by_role("checkbox").tap()
    game = sheet.get_by_label("Read as")
    game.select_option("basic")
    expect(imp).to_contain_text("death 12")
    game.select_option("")
    expect(imp).to_contain_text("death 14")
    button(sheet, "Add 2 creatures").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)

    kept = {
        record["name"]: (record["armour"], record["combatant"]["ac"]) for record in stored(page, "creatures")
    }
    assert kept == {"Marsh Reaver": ("ascending", 15), "Fen Lurker": ("descending", -1)}
    page.emulate_media(color_scheme="dark")
    for paper in ("A4", "Letter"):
        text, pages = printed(page, button(page, "Print a sheet"), paper)
        assert pages == 1 and "Cellar" in text and "Fen Lurker" in text and "Start the fight" not in text
    page.get_by_role("button", name="Start the fight").tap()
    play(page, "Resolve fight")
    expect(page.get_by_role("log")).to_contain_text("Fen Lurker")
    expect(button(page, "Resolve fight")).to_be_disabled()

    imp = {
        "name": "Imp",
        "ac": 7,
        "hp": 4,
        "notes": "mischief " * 400 + "\nNot played: nothing\nIt has the key.",
    }
    for count in (1, 5):
        open_file(page, {"name": f"{count} imps", "sides": [{"name": "Foes", "combatants": [imp] * count}]})
        expect(box(page, "Encounter name")).to_have_value(f"{count} imps")
        text, pages = printed(page, button(page, "Print a sheet"))
        assert (pages, text.count("It has the key.")) == (1, count)
        assert text.count("…") == text.count("mischief …") == (0 if count == 1 else count)
        assert text.count("mischief") >= 400


def test_a_paste_of_the_other_game_offers_its_rules_while_the_encounter_is_empty(open_page, axe):
    page = open_page()
    first_encounter(page)
    button(group(page, "Foes"), "Paste").click()
    text = box(dialog(page), "Stat blocks or a roster")
    for block, game, converted in [
        (stat_blocks.PATHFINDER, "Pathfinder", "AC 15 → AC 5"),
        (stat_blocks.ADVANCED, "AD&D", "AC -1 → AC 21"),
    ]:
        text.fill(block)
        expect(dialog(page)).to_contain_text(converted)
        assert faults(page, axe) == []
        button(dialog(page), f"Change to {game}").click()
        expect(dialog(page)).not_to_contain_text(converted)
    button(dialog(page), "Add 1 creature").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    encounter = form_encounter(page)
    assert (encounter["rules"], encounter["sides"][1]["combatants"][0]["ac"]) == ({"preset": "phased"}, -1)

    button(group(page, "Foes"), "Paste").click()
    text.fill(stat_blocks.PATHFINDER)
    expect(dialog(page)).to_contain_text("AC 15 → AC 5")
    expect(button(dialog(page), "Change to Pathfinder")).to_have_count(0)


def test_the_library_takes_orders_searches_and_rosters(open_page, axe):
    page = open_page()
    foes = foes_of_a_new_encounter(page, "blended")
    quick = box(foes, "Add creatures by name")
    quick.fill("6 orks")
    quick.press("Enter")
    expect(foes).to_contain_text("“orks” is not in the library")
    quick.fill("6 orcs and 2 wolves")
    quick.press("Enter")
    expect(quick).to_have_value("")

    quick.evaluate(DROP, list("Name;AC;HP;Damage\nÉlodie;4;9;06-Jan\n".encode("cp1252")))
    expect(dialog(page)).to_contain_text("into the date “06-Jan”; taken as 1-6", timeout=60_000)
    button(dialog(page), "Add 1 creature").click()
    expect(page.get_by_role("dialog")).to_have_count(0)

    button(foes, "Library").click()
    sheet = dialog(page)
    box(sheet, "Search the library").fill("elodie")
    box(sheet, "How many").fill("3")
    expect(sheet.get_by_role("listitem")).to_have_count(1)
    assert faults(page, axe) == []
    button(sheet, "Add 3 × Élodie").click()
    sheet.get_by_role("button", expanded=False).click()
    button(sheet, "Remove Élodie from the library").click()
    expect(sheet.get_by_role("listitem")).to_have_count(0)
    button(sheet, "Undo").click()
    expect(sheet.get_by_role("listitem")).to_have_count(1)
    with page.expect_download() as download:
        button(sheet, "Side as CSV").click()
    exported, _ = read_roster(Path(download.value.path()).read_text(encoding="utf-8"))
    close_dialog(page)

    added = form_encounter(page)["sides"][1]["combatants"]
    counts = [(each["name"], each.get("count", 1)) for each in added]
    assert counts == [("Orc", 6), ("Wolf", 2), ("Élodie", 1), ("Élodie", 3)]
    assert [draft.combatant for draft in exported] == added


def test_a_fight_cannot_start_without_creatures_that_are_still_being_looked_up(open_page):
    page = open_page()
    tab(page, "Set up")
    quick = page.get_by_label("Add creatures by name").last
    quick.fill("3 wolves")
    # No reply from Python can come between the key and the next microtasks.
    assert quick.evaluate(
        """async (field) => {
          field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
          for (let turn = 0; turn < 5; turn++) await null;
          return document.querySelector(".setup-bar .primary").disabled;
        }"""
    )
    button(page, "Start the fight").click()
    expect(page.get_by_role("region", name="Roster")).to_contain_text("Wolf 3")


def test_nothing_typed_for_a_side_is_lost_and_what_is_doubtful_is_asked(open_page, axe):
    page = open_page(touch=True)
    foes = foes_of_a_new_encounter(page, "blended")
    lines = "Imp: AC 7; HD 1; D 1-4\nKobold: AC 18; HD 7; D 1-6\n"
    button(foes, "Paste").tap()
    text, rows = box(dialog(page), "Stat blocks or a roster"), dialog(page).get_by_role("listitem")
    text.fill(lines)
    rows.first.get_by_role("checkbox").tap()
    text.fill(lines.replace("Imp", "Mire imp"))
    expect(rows.first).to_contain_text("Mire imp")
    page.touchscreen.tap(2, 2)
    expect(page.get_by_role("dialog")).to_have_count(0)
    button(foes, "Paste").tap()
    expect(text).to_have_value(lines.replace("Imp", "Mire imp"))
    button(dialog(page), "Add 1 creature").tap()
    expect(page.get_by_role("dialog")).to_have_count(0)

    quick = box(foes, "Add creatures by name")
    quick.fill("12 orcs and an orc leader")
    button(page, "Start the fight").tap()
    expect(quick).to_have_value("an orc leader")
    expect(button(foes, "Start from Orc")).to_be_in_viewport(ratio=1)
    assert faults(page, axe) == []
    button(foes, "Start from Orc").tap()

    leader = group(foes, "Orc leader")
    leader.get_by_role("button", expanded=False).first.tap()
    fill(leader, {"AC": 18, "Multi-attack": "3/2"})
    box(leader, "Damage").first.fill("")
    group(leader, "Attack 1").first.get_by_role("combobox").first.fill("long bow")
    expect(leader).to_contain_text("Rate of fire: 2 a round.")
    assert faults(page, axe) == []
    button(leader, "Yes, make it 2").tap()
    button(leader, "Yes, make it 1/2").tap()
    expect(box(leader, "AC")).to_have_value("2")
    expect(box(leader, "Multi-attack")).to_have_value("1/2")

    quick.fill("2d4 kobolds")
    button(page, "Start the fight").tap()
    button(foes, "The library’s").tap()
    button(page, "Start the fight").tap()
    expect(page.get_by_role("region", name="Roster")).to_contain_text("Kobold 2")
    added = form_encounter(page)["sides"][1]["combatants"]
    assert [each["name"] for each in added] == ["Kobold", "Orc", "Orc leader", "Kobold"]
    assert (added[0]["hd"], added[3]["hd"]) == ("7", "1/2")


def test_a_creature_pasted_again_with_new_numbers_updates_the_library(open_page):
    page = open_page()
    foes = foes_of_a_new_encounter(page, "blended")
    quick = box(foes, "Add creatures by name")
    for ac in (7, 4, 2):
        quick.evaluate(PASTE, f"Zed: AC {ac}; HD 2; hp 9; #AT 1; D 1-6\nHe guards the ford.")
        button(dialog(page), "Add 1 creature").click()
        expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator(".toast")).to_contain_text("Zed in the library now has these numbers.")
    button(page, "Keep the old numbers").click()
    assert [each["combatant"]["ac"] for each in stored(page, "creatures")] == [4]
    quick.fill("Zed")
    quick.press("Enter")
    expect(quick).to_have_value("")
    assert [each["ac"] for each in form_encounter(page)["sides"][1]["combatants"]] == [7, 4, 2, 4]
