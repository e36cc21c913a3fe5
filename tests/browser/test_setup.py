"""The Set up view."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rules_core.api.form import form_data
from rules_core.examples import examples
from tests.browser.shell import (
    act_on,
    box,
    button,
    dialog,
    fill,
    first_encounter,
    form_encounter,
    group,
    hold_python,
    menu,
    open_file,
    sample,
    stored,
    tab,
    unfold,
)

WORDS = Path(__file__).parents[2] / "web" / "words"


def add_combatant(page, side, name, values):
    button(group(page, side), "Add a combatant").click()
    page.keyboard.type(name)
    row = group(page, name)
    fill(row, values)
    return row


def names(encounter):
    return {side["name"]: [each["name"] for each in side["combatants"]] for side in encounter["sides"]}


def test_a_fighter_and_a_troll_typed_into_the_empty_form_fight_in_first_and_last(open_page):
    page = open_page()
    first_encounter(page)

    fighter = add_combatant(page, "Party", "Hale", {"Hit points": 52, "AC": 2})
    expect(fighter.locator("label")).to_have_text(["Name", "Hit points", "AC"])
    button(fighter, "Add an attack").click()
    fill(fighter, {"THAC0": 14, "Multi-attack": "+1/2"})
    box(fighter, "Weapon or attack").fill("long sword")
    expect(box(fighter, "Damage")).to_have_attribute("placeholder", "1d8")
    expect(box(fighter, "Speed")).to_have_attribute("placeholder", "5")

    troll = add_combatant(page, "Foes", "Troll", {"Hit dice": "6+6", "AC": 4})
    expect(box(troll, "THAC0")).to_have_attribute("placeholder", "13")
    button(troll, "More fields").click()
    box(troll, "Regeneration").fill("3")
    button(troll, "Add an attack").click()
    for number, (name, count, damage) in enumerate([("claw", 2, "5-8"), ("bite", 1, "2-12")], 1):
        attack = group(troll, f"Attack {number}")
        fill(attack, {"Weapon or attack": name, "Number": count, "Damage": damage})
        box(attack, "Natural").select_option("primary")

    button(page, "Start the fight").click()
    button(page, "Resolve fight").click()
    log = page.get_by_role("log")
    expect(log.get_by_role("heading", name="Round 1", exact=False).first).to_be_visible()
    for words in ("First", "Last", "Hale", "Troll"):
        expect(log).to_contain_text(words)

    tab(page, "Set up")
    page.get_by_text("Change a rule").click()
    expect(box(page, "Stun")).not_to_be_checked()
    box(page, "Stun").check()
    box(page, "Bleeding").uncheck()
    menu(page, "Examples")
    dialog(page).get_by_role("button", name="A duel at the inn").click()
    page.reload()
    menu(page, "New encounter")
    kept = form_encounter(page)
    assert (kept["rules"], "bleeding" in kept) == ({"preset": "phased", "stun": True}, False)


def test_the_form_works_before_python_and_converts_once_it_is_up(open_page, wait_ready):
    held = []
    page = open_page(ready=False, before=lambda page: held.append(hold_python(page)))
    tab(page, "Set up")
    brenna = unfold(page, "Brenna")
    fill(brenna, {"AC": -1, "THAC0": 12, "Dex": "nimble"})
    before = form_encounter(page)
    page.get_by_role("radio", name="Pathfinder: by the book", exact=True).check()
    expect(page.get_by_text("will be converted")).to_be_visible()

    held[0]()
    wait_ready(page)
    expect(box(brenna, "AC")).to_have_value("21")
    expect(box(brenna, "To-hit bonus")).to_have_value("8")
    expect(box(brenna, "THAC0")).to_have_count(0)
    expect(box(brenna, "Speed")).to_have_count(0)
    expect(box(brenna, "Dex")).to_have_value("nimble")

    page.get_by_role("radio", name="AD&D: all three house rules", exact=True).check()
    expect(box(brenna, "AC")).to_have_value("-1")
    assert form_encounter(page) == before


def test_a_mistake_shows_at_its_field_keeps_the_input_and_stops_the_start(open_page):
    page = open_page()
    tab(page, "Set up")
    damage = box(unfold(page, "Ogre"), "Damage")
    damage.fill("1d")
    expect(damage).to_have_accessible_description("Damage: “1d” is not dice. Write it like 1d8+1, 2-8 or 4.")

    page.reload()
    expect(group(page, "Ogre")).to_contain_text("Needs attention")
    button(page, "Share").click()
    button(dialog(page), "Show me").click()
    expect(damage).to_be_focused()
    expect(damage).to_have_value("1d")
    damage.fill("１ｄ１０＋４")
    expect(damage).not_to_have_attribute("aria-invalid", "true")

    nameless = add_combatant(page, "Raiders", "Wolf", {"Hit dice": 2})
    expect(box(nameless, "THAC0")).to_have_attribute("placeholder", "16")
    expect(nameless.get_by_role("alert")).to_have_count(0)
    tab(page, "Fight")
    expect(box(nameless, "AC")).to_have_accessible_description("AC: This is needed.")

    page.get_by_text("Change a rule").click()
    box(page, "Initiative").first.select_option("individual")
    expect(page.get_by_role("alert").filter(has_text="Phases need side initiative")).to_be_visible()


def test_sides_and_combatants_are_added_duplicated_reordered_and_removed(open_page):
    page = open_page()
    tab(page, "Set up")
    act_on(page, "Pip", "Move up")
    act_on(page, "Ogre", "Duplicate")
    act_on(page, "Aldric", "Move to Raiders")
    act_on(page, "Brenna", "Remove")
    button(page.locator(".toast"), "Undo").click()
    act_on(page, "Party", "Duplicate")
    act_on(page, "Raiders", "Move up")
    button(page, "Add a side").click()
    page.get_by_role("radio", name="Ambush").check()
    box(group(page, "Raiders"), "Side name").fill("Toll men")
    act_on(page, "Party 2", "Team, surprise and place")
    fill(group(page, "Party 2"), {"Team": "Party", "Surprised on": 1})

    encounter = form_encounter(page)
    assert list(names(encounter).items()) == [
        ("Party", ["Brenna", "Pip"]),
        ("Toll men", ["Ogre", "Ogre", "Orc", "Aldric"]),
        ("Party 2", ["Brenna", "Pip"]),
        ("Foes", []),
    ]
    assert encounter["ambusher"] == "Toll men"
    assert (encounter["sides"][2]["team"], encounter["sides"][2]["surprised_on"]) == ("Party", 1)

    act_on(page, "5 × Orc", "Save to library")
    expect(page.get_by_text("Orc is in the library.")).to_be_visible()
    [orc] = stored(page, "creatures")
    assert (orc["name"], orc["armour"], "count" in orc["combatant"]) == ("Orc", "descending", False)


def test_every_field_of_the_file_is_in_the_form(open_page):
    page = open_page()
    tab(page, "Set up")
    brenna = unfold(page, "Brenna")
    button(brenna, "More fields").click()
    button(brenna, "More attack fields").click()
    button(brenna, "Add an effect on a hit").first.click()
    button(dialog(page), "Level drain").click()
    button(brenna, "Saves, defences and powers").click()
    button(brenna, "Add a spell or power").click()
    page.get_by_text("Change a rule").click()
    page.get_by_text("Which phases iteratives strike in").click()
    box(group(page, "2 iteratives"), "Routine 2").select_option("high")
    fill(brenna, {"Multi-attack": "1/2, 1/2", "Natural multi-attack": "2"})

    labels = set(brenna.locator("label").all_inner_texts())
    assert labels.isdisjoint({"Spring Attack", "Overcome by"}), "nothing here could use them"
    page.get_by_role("radio", name="Pathfinder: by the book", exact=True).check()
    expect(box(page, "Mobile melee")).to_have_count(0)
    page.get_by_role("radio", name="Pathfinder: single roll", exact=True).check()
    box(page, "Mobile melee").check()
    fill(brenna, {"Base attack": 6, "Damage reduction": 5})
    expect(box(brenna, "Spring Attack")).to_be_visible()
    labels |= set(brenna.locator("label").all_inner_texts())
    words = page.evaluate("fetch('data/words.en.json').then((response) => response.json())")
    fields = form_data()["fields"]
    wanted = {
        words[f"field.{kind}.{field['key']}"] for kind in ("combatant", "attack") for field in fields[kind]
    }
    assert wanted <= labels

    encounter = form_encounter(page)
    assert encounter["rules"]["slots"] == {"2": ["first", "high", "last"]}
    assert encounter["sides"][0]["combatants"][0]["multi_attack"] == {"class": "1/2, 1/2", "natural": "2"}


def test_where_is_one_tap_each_and_a_map_puts_the_grounds_fields_out_of_sight(open_page):
    page = open_page()
    first_encounter(page)
    assert {"ground": {}, "morale": "scored"}.items() <= form_encounter(page).items()
    distance, width = box(page, "Another distance, in feet or dice"), box(page, "Another width")
    page.get_by_role("radio", name="60", exact=True).check()
    page.get_by_role("radio", name="2", exact=True).check()
    assert form_encounter(page)["ground"] == {"distance": 60, "abreast": 2}
    distance.press_sequentially("300")
    width.fill("0")
    expect(width).to_have_accessible_description(re.compile("^Abreast: .*1"))
    page.get_by_role("radio", name="Open", exact=True).check()
    assert form_encounter(page)["ground"] == {"distance": 300}
    distance.fill("2d6×10")

    drake = add_combatant(page, "Foes", "Drake", {"Hit dice": 7, "AC": 3, "Weapon or attack": "long bow"})
    for name in ("More fields", "More attack fields", "Saves, defences and powers", "Add a spell or power"):
        button(drake, name).click()
    page.keyboard.type("fireball")
    drake.get_by_role("button", name="Details").click()
    fill(drake, {"Fly (ft)": 240})
    area = box(drake, "Area, such as burst 20")
    expect(area).to_have_attribute("placeholder", "burst 20")
    expect(box(drake, "Move (ft)")).to_have_attribute("placeholder", "90")
    expect(box(drake, "Range increment (ft)")).to_have_attribute("placeholder", "70")
    area.fill("cone 30")

    box(page, "I use a map").check()
    assert "ground" not in form_encounter(page)
    for label in ("Fly (ft)", "Begins at (ft)", "Range increment (ft)", "Area, such as burst 20"):
        expect(box(drake, label)).to_have_count(0)
    expect(box(page, "Shooting into a melee")).to_have_count(0)
    box(page, "I use a map").uncheck()
    expect(distance).to_have_value("2d6×10")
    expect(area).to_have_value("cone 30")
    page.get_by_role("radio", name="Pathfinder: by the book", exact=True).check()
    expect(box(drake, "Fly (ft)")).to_have_value("80")


def test_files_open_as_people_save_them_and_a_bad_one_changes_nothing(open_page):
    page = open_page()
    title = box(page, "Encounter name")
    encounter = sample("encounter.json")
    for encoding in ("utf-8-sig", "utf-16"):
        named = {**encounter, "name": f"<b>{encoding}</b>"}
        text = json.dumps(named, indent=1, ensure_ascii=False).replace("\n", "\r\n")
        open_file(page, text.encode(encoding))
        expect(title).to_have_value(named["name"])
        assert form_encounter(page) == named

    for content, complaint in [
        (b'{"sides": [', "stops early"),
        ({"sides": [7]}, "Side 1: Expected an object"),
        ([], "Expected an object"),
    ]:
        open_file(page, content, "broken.json")
        expect(page.get_by_role("alert").filter(has_text="broken.json")).to_contain_text(complaint)
        expect(title).to_have_value("<b>utf-16</b>")

    open_file(page, {**encounter, "meating": "chance"})
    expect(page.get_by_role("alert")).to_contain_text("Did you mean “meeting”?")
    button(page, "Remove “meating: chance”").click()
    expect(page.get_by_role("alert")).to_have_count(0)
    assert form_encounter(page) == encounter


def test_each_preset_has_an_example_that_opens_unchanged(open_page):
    page = open_page()
    for example in examples():
        menu(page, "Examples")
        dialog(page).get_by_role("button", name=example["encounter"]["name"]).click()
        assert form_encounter(page) == example["encounter"]
    assert stored(page, "encounters") == []


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_preset_switch_field_and_choice_has_its_words(language):
    files = (WORDS / language).glob("*.json")
    words = [key for file in files for key in json.loads(file.read_text(encoding="utf-8"))]
    data = form_data()
    named = {key for subject in ("damage", "save", "ability") for key in data["names"][subject]}
    wanted = {f"preset.{name}{ending}" for name in data["presets"] for ending in ("", ".line")}
    for name, choices in data["switches"].items():
        endings = ["help"] if True in choices else choices
        wanted |= {f"switch.{name}", *(f"switch.{name}.{ending}" for ending in endings)}
    for kind, fields in data["fields"].items():
        for field in (each for each in fields if each["key"] != "format"):
            wanted.add(f"field.{kind}.{field['key']}")
            wanted |= {f"choice.{field['key']}.{choice}" for choice in set(field["choices"]) - named}
    assert wanted - set(words) == set()


def test_a_new_combatant_is_never_told_that_what_it_has_just_typed_is_missing(open_page):
    page = open_page()
    first_encounter(page)
    button(page, "Add a combatant").last.click()
    box(page, "Weapon or attack").fill("long sword")
    expect(box(page, "Damage")).to_have_attribute("placeholder", "1d8")
    for label, text in (("Name", "G"), ("Hit points", "4"), ("AC", "2")):
        box(page, label).fill(text)
        assert page.locator("[aria-invalid]").count() == 0
    box(page, "Multi-attack").fill("3/2")
    expect(page.get_by_text("counts only the extra attacks")).to_be_visible()
