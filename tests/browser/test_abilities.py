"""Saves, defences, riders, stances and powers in the Set up view."""

from copy import deepcopy

from playwright.sync_api import expect

from rules_core.examples import showcases
from tests.browser import looks
from tests.browser.shell import (
    act_on,
    box,
    button,
    dialog,
    fill,
    form_encounter,
    group,
    menu,
    open_file,
    tab,
    unfold,
)
from tests.browser.table import choice, tile

ABILITIES = "Saves, defences and powers"


def fold(scope, label):
    return scope.get_by_role("button", name=label).and_(scope.locator("[aria-expanded]")).first


def choose(scope, opener, entry):
    button(scope, opener).first.click()
    dialog(scope.page).get_by_role("button", name=entry).first.click()


def test_a_cleric_and_a_ghouls_touch_are_typed_in_plain_words(open_page, axe):
    page = open_page()
    tab(page, "Set up")
    aldric = unfold(page, "Aldric")
    expect(box(aldric, "Saves")).to_have_count(0)
    fold(aldric, ABILITIES).click()
    expect(aldric).to_contain_text("Assumed, as a fighter of level 1")
    box(aldric, "Saves").press_sequentially("cleric 6")
    expect(aldric).to_contain_text("death 9, petrifaction 12")
    expect(box(aldric, "Level")).to_have_attribute("placeholder", "6")
    button(aldric, "Add a spell or power").click()
    page.keyboard.type("hold person")
    expect(aldric).to_contain_text("save against spells, or paralysed for 10 rounds")
    fold(aldric, "Details").click()
    expect(box(aldric, "A spell")).to_be_checked()
    box(aldric, "A spell").uncheck()
    choose(aldric, "Add a stance", "Smite")
    expect(aldric).to_contain_text("+6 damage, gets past all damage reduction")

    ogre = unfold(page, "Ogre")
    button(ogre, "More attack fields").click()
    choose(ogre, "Add an effect on a hit", "Saving throw")
    box(ogre, "Save against").select_option("paralysis")
    choose(group(ogre, "On a failed save"), "Add an effect", "Condition")
    button(page, "Start the fight").click()
    expect(box(ogre, "Condition").last).to_have_accessible_description("Condition: This is needed.")
    expect(box(ogre, "Condition").last).to_be_focused()
    page.keyboard.type("held")
    fill(ogre, {"Rounds": "2d4"})
    act_on(ogre, "Saving throw", "More fields")
    fill(ogre, {"Spares": "elf"})
    said = "save against paralysis (not elf), or paralysed for 2d4 rounds"
    expect(fold(ogre, "On a hit")).to_contain_text(said)
    act_on(ogre, "Condition", "Remove")
    button(page.locator(".toast"), "Undo").click()
    expect(group(page, "Brenna")).to_contain_text("Saves assumed")
    expect(aldric).not_to_contain_text("Saves assumed")
    assert looks.faults(page, axe) == []

    party, raiders = (side["combatants"] for side in form_encounter(page)["sides"])
    [cleric] = (each for each in party if each["name"] == "Aldric")
    assert (cleric["saves"], cleric["stances"]) == ("cleric 6", [{"name": "Smite"}])
    assert cleric["powers"] == [{"name": "hold person", "spell": False}]
    assert raiders[0]["attacks"][0]["on_hit"] == [
        {"save": "paralysis", "fail": [{"condition": "held", "rounds": "2d4"}], "spares": "elf"}
    ]


def test_what_a_file_wrote_in_short_survives_the_form_and_its_mistakes_show_in_place(open_page):
    hag = {
        "name": "Hag",
        "hd": "6",
        "ac": 3,
        "saves": {"fort": 4, "ref": 0, "will": -1},
        "resist": {"slashing": "half", "fire": 10},
        "stances": "rage, 強打",
        "powers": [
            "sleep",
            {"name": "bile", "effects": {"damage": "2d6", "type": "Lightning"}, "trigger": "struck"},
            "firebal",
        ],
        "attacks": [{"name": "claw", "on_hit": [{"condition": "hexed", "damage": -1, "round": 2}]}],
    }
    hero = {"name": "Ida", "hp": 9, "ac": 5, "attacks": [{"name": "long sword"}]}
    encounter = {"sides": [{"name": "Us", "combatants": [hero]}, {"name": "Them", "combatants": [hag]}]}
    page = open_page()
    open_file(page, encounter)
    expect(group(page, "Hag")).to_contain_text("Needs attention")
    row = unfold(page, "Hag")
    expect(box(row, "Saves")).to_have_value("Fortitude +4, Reflex +0, Will -1")
    expect(box(row, "Resists")).to_have_value("slashing half, fire 10")
    expect(group(row, "Power 3").get_by_role("alert")).to_contain_text("Did you mean “fireball”?")
    fold(group(row, "Power 2"), "Details").click()
    expect(box(group(row, "Power 2"), "Type")).to_have_value("Lightning")
    expect(box(group(row, "Power 2"), "Goes off")).to_have_value("struck")
    expect(group(row, "Power 2")).to_contain_text("when hit in melee, whoever set it off")
    expect(box(row, "Damage bonus")).to_have_value("-1")
    page.get_by_role("radio", name="Pathfinder: by the book", exact=True).check()
    expect(group(row, "Power 1")).to_contain_text("Will save (DC 11)")
    page.get_by_role("radio", name="AD&D: all three house rules", exact=True).check()
    expect(box(row, "AC")).to_have_value("3")
    assert form_encounter(page)["sides"] == encounter["sides"]

    name = box(group(row, "Power 3"), "Spell or power")
    name.press("End")
    page.keyboard.type("l")
    expect(group(row, "Power 3")).to_contain_text("6d6 fire damage")
    expect(name).to_be_focused()
    button(row, "Remove “round: 2”").click()
    box(row, "Resists").press("End")
    page.keyboard.type(", cold 5")
    button(unfold(page, "Ida"), "Make it slashing").click()
    expect(page.get_by_role("alert")).to_have_count(0)

    mended = deepcopy(encounter["sides"])
    mended[0]["combatants"][0]["attacks"][0]["properties"] = ["slashing"]
    hag = mended[1]["combatants"][0]
    hag |= {"resist": "slashing half, fire 10, cold 5"}
    hag["powers"] = [{"name": "sleep"}, hag["powers"][1], {"name": "fireball"}]
    del hag["attacks"][0]["on_hit"][0]["round"]
    assert form_encounter(page)["sides"] == mended

    # The same page serves for the examples, and for changing a save in mid-fight.
    for example in sorted(showcases(), key=lambda each: each["shows"] == "dragon"):
        menu(page, "Examples")
        dialog(page).get_by_role("button", name=example["encounter"]["name"]).click()
        assert form_encounter(page) == example["encounter"]
    button(page, "Start the fight").click()
    tile(page, "Red dragon").click()
    choice(dialog(page), "Numbers").click()
    dialog(page).get_by_text("Saves and defences").click()
    button(dialog(page), "Saves Fortitude +12, Reflex +9, Will +10").click()
    box(dialog(page), "Saves").fill("Fort +1, Ref +2, Will +3")
    button(dialog(page), "Enter").click()
    expect(dialog(page)).to_contain_text("Fort +1, Ref +2, Will +3")
