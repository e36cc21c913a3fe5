"""A campaign that is prepared on a laptop and played on a tablet."""

import json
import re

from playwright.sync_api import expect

from tests.browser.campaign import add_room, listed, member, rule
from tests.browser.devices import OUTCOME, back_up, begin_restore, choose, restore
from tests.browser.looks import faults
from tests.browser.shell import (
    WITH_CAMPAIGNS,
    act_on,
    box,
    button,
    dialog,
    fill,
    menu,
    open_file,
    sample,
    settle,
    stored,
    tab,
    type_and_reload,
    with_store,
)
from tests.browser.table import hit_points, key
from tests.browser.test_storage_trouble import FLAKY_STORE


def campaign_of(page):
    [record] = stored(page, "campaigns")
    return record["campaign"]


def party_of(page):
    """Each character's wounds and experience."""
    party = campaign_of(page)["party"]
    return {each["entry"]["name"]: (each["entry"].get("wounds", 0), each["experience"]) for each in party}


def rooms_of(page):
    return [(room["encounter"]["name"], room["done"]) for room in campaign_of(page)["rooms"]]


def start(page, room):
    tab(page, "Campaign")
    button(page, f"Start {room}").click()
    expect(page.get_by_role("heading", name=room)).to_be_visible()
    settle(page)


def win(page, points):
    rule(page, "end_fight", **{"as": "fled"})
    page.get_by_label(re.compile("^Experience for .*fled")).fill(str(points))
    expect(page.locator(".campaign-summary")).to_contain_text(f"{points} XP in all")
    button(page, "Apply to the party").click()
    expect(button(page, "Take it back")).to_be_visible()


def write_notes(page, room, notes):
    tab(page, "Campaign")
    listed(page, "Rooms").filter(has_text=room).get_by_role("button").first.click()
    box(page, "Notes on the encounter").fill(notes)
    tab(page, "Campaign")


def heal(page, name, amount):
    tab(page, "Campaign")
    member(page, name).click()
    key(dialog(page), "Heal", amount).click()
    expect(listed(page, "Journal").first).to_contain_text(name)


def test_five_evenings_end_with_one_campaign_and_the_right_party_on_both(open_page, axe):
    laptop, tablet = open_page(touch=True), open_page(touch=True)
    menu(laptop, "Keep a party")
    button(laptop, "New campaign").click()
    box(dialog(laptop), "Name").fill("The Barrow")
    button(laptop, "Begin").click()
    for name, hp in (("Wenna", 30), ("Osk", 20)):
        button(laptop, "Add a character").click()
        fill(laptop.locator(".setup-combatant").last, {"Name": name, "Hit points": hp, "AC": 4})
    button(laptop, "Save the party").click()
    expect(member(laptop, "Osk")).to_be_visible()
    for name, foes in (("Gate", "3 orcs"), ("Larder", "ogre"), ("Crypt", "2 ghouls"), ("Well", "2 goblins")):
        add_room(laptop, name, foes)
        tab(laptop, "Campaign")

    # 1. The evening ends at the next room's door.
    first = back_up(laptop)
    restore(tablet, first)
    start(tablet, "Gate")
    rule(tablet, "damage", who="Wenna", amount=12)
    win(tablet, 60)
    button(tablet, "Next room").click()
    expect(tablet.get_by_role("heading", name="Larder")).to_be_visible()
    settle(tablet)
    assert "1 updated" in restore(laptop, back_up(tablet))
    stored(laptop, "settings")  # A read waits for the writes before it.
    laptop.reload()
    expect(member(laptop, "Wenna")).to_contain_text("18/30")
    button(laptop.locator(OUTCOME), "Undo").click()
    expect(member(laptop, "Wenna")).to_contain_text("30/30")
    assert not any(fight["played"] for fight in stored(laptop, "fights"))
    restore(laptop, back_up(tablet))

    # 2. The laptop renames, reorders and heals. The evening ends in mid-fight.
    laptop.locator(".campaign-heading").get_by_role("button").nth(1).click()
    box(dialog(laptop), "Name").fill("The Long Barrow")
    button(dialog(laptop), "Save").click()
    expect(laptop.locator(OUTCOME)).to_have_count(0)
    act_on(laptop, "Crypt", "Move up")
    heal(laptop, "Wenna", 4)
    restore(tablet, back_up(laptop))
    start(tablet, "Crypt")
    assert hit_points(tablet)["Wenna"] == 22
    rule(tablet, "damage", who="Osk", amount=5)
    restore(laptop, back_up(tablet))
    expect(button(laptop, "Rest")).to_be_disabled()

    # 3. The laptop's preparation is left at home, and meets the finished fight afterwards.
    write_notes(laptop, "Larder", "The ogre is asleep.")
    add_room(laptop, "Tomb", "wight")
    tablet.reload()
    rule(tablet, "damage", who="Osk", amount=2)
    win(tablet, 100)
    tab(tablet, "Campaign")
    act_on(tablet, "Gate", "Mark as still to fight")
    expect(button(tablet, "Start Gate")).to_be_visible()
    restore(laptop, back_up(tablet))
    assert "updated" not in restore(laptop, first)
    assert party_of(laptop) == {"Wenna": (8, 80), "Osk": (7, 80)}

    # 4. Each device has a fight that the other lacks, so the referee is asked.
    restore(tablet, back_up(laptop))
    start(laptop, "Well")
    rule(laptop, "damage", who="Wenna", amount=9)
    win(laptop, 20)
    write_notes(laptop, "Tomb", "Silver only.")
    start(tablet, "Larder")
    rule(tablet, "damage", who="Osk", amount=6)
    win(tablet, 200)
    write_notes(tablet, "Tomb", "Cold.")
    before, fourth = campaign_of(laptop), back_up(tablet)
    assert begin_restore(laptop, fourth)
    expect(dialog(laptop).get_by_role("cell")).to_contain_text(
        ["Silver only.", "Cold.", "Wenna: 22 → 13", "Osk: 13 → 7"]
    )
    expect(button(dialog(laptop), "Restore")).to_be_disabled()
    assert faults(laptop, axe) == []
    button(dialog(laptop), "Cancel").click()
    assert campaign_of(laptop) == before
    assert begin_restore(laptop, fourth)
    for subject, choice in (("Tomb · Notes", "This device’s"), ("The party", "The file’s")):
        laptop.locator(".merge-dispute", has_text=subject).get_by_role("radio", name=choice).check()
    button(dialog(laptop), "Restore").click()
    expect(laptop.locator(OUTCOME)).to_contain_text("1 updated")
    assert "updated" not in restore(laptop, fourth)

    # 5. Each device heals another character, and the two files cross.
    restore(tablet, back_up(laptop))
    start(tablet, "Tomb")
    win(tablet, 40)
    restore(laptop, back_up(tablet))
    heal(laptop, "Wenna", 3)
    heal(tablet, "Osk", 5)
    from_laptop, from_tablet = back_up(laptop), back_up(tablet)
    restore(laptop, from_tablet)
    restore(tablet, from_laptop)

    assert campaign_of(laptop) == campaign_of(tablet)
    for page in (laptop, tablet):
        expect(page.get_by_role("heading", name="The Long Barrow")).to_be_visible()
        expect(member(page, "Wenna")).to_contain_text("25/30")
        assert party_of(page) == {"Wenna": (5, 200), "Osk": (8, 200)}
        fought = sorted(each["save"]["encounter"]["name"] for each in stored(page, "fights") if each["room"])
        assert fought == ["Crypt", "Gate", "Larder", "Tomb", "Well"]
    done = {"Gate": False, "Crypt": True, "Larder": True, "Well": False, "Tomb": True}
    assert rooms_of(tablet) == list(done.items())
    notes = [room["encounter"].get("notes") or "" for room in campaign_of(tablet)["rooms"]]
    assert notes == ["", "", "The ogre is asleep.", "", "Silver only."]


def test_files_from_the_last_release_show_their_descent_by_their_journals(open_page, site):
    """That release wrote `played-on.json` after `backup.json` had been to another device and back.

    There the fight was finished, a room reopened and another moved. It holds two versions of the campaign.
    """
    old, new = (sample(name, WITH_CAMPAIGNS) for name in ("backup.json", "played-on.json"))
    laptop = open_page(before=with_store(site.url, sample("store.json", WITH_CAMPAIGNS)))
    write_notes(laptop, "3. The larder", "Rats.")
    assert "2 updated" in restore(laptop, new)
    for again in (old, new):
        assert "updated" not in restore(laptop, again)
    [theirs] = [each["campaign"] for each in new["campaigns"] if "@" in each["id"]]
    assert campaign_of(laptop)["party"] == theirs["party"]
    assert [name[0] + "*" * done for name, done in rooms_of(laptop)] == ["1", "2*", "4", "3"]
    assert campaign_of(laptop)["rooms"][-1]["encounter"]["notes"] == "Rats."
    assert [fight["over"] for fight in stored(laptop, "fights") if fight["played"]] == [True, True]

    # No journal shows which of two texts came from the other.
    theirs["rooms"][-1]["encounter"]["notes"] = "Mice."
    new["campaigns"] = [each for each in new["campaigns"] if "@" in each["id"]]
    assert begin_restore(laptop, new)
    expect(dialog(laptop).get_by_role("cell")).to_have_text(["Rats.", "Mice."])
    choose(laptop, "Both")
    names = sorted(each["campaign"]["name"] for each in stored(laptop, "campaigns"))
    assert names == ["The sunken abbey", "The sunken abbey (copy)"]

    # A later version that is damaged replaces nothing.
    broken = json.loads(back_up(laptop).read_bytes())
    [original] = [each for each in broken["campaigns"] if each["id"] == "abbey"]
    original["campaign"]["party"][0]["entry"]["ac"] = "plate"
    before = stored(laptop, "campaigns")
    assert "Damaged and set aside: 1" in restore(laptop, broken)
    assert stored(laptop, "campaigns") == before


# Neither tab hears of the other's changes, as when one sleeps in the background.
DEAF = "BroadcastChannel.prototype.postMessage = () => {};"


def test_two_tabs_edits_are_joined_and_an_edit_outlasts_a_clock_set_back(open_page, site):
    def prepare(page):
        with_store(site.url, sample("store.json", WITH_CAMPAIGNS))(page)
        page.add_init_script(DEAF + FLAKY_STORE)

    one = open_page(before=prepare)
    two = one.context.new_page()
    two.add_init_script(DEAF)
    two.goto(site.url)
    for page in (one, two):
        tab(page, "Campaign")
        listed(page, "Rooms").last.get_by_role("button").first.click()
    box(one, "Notes on the encounter").fill("Dust.")
    settle(one)
    box(two, "Encounter name").fill("Tomb")
    expect(box(two, "Notes on the encounter")).to_have_value("Dust.")
    box(one, "Encounter name").fill("Vault")
    expect(one.get_by_role("alert")).to_contain_text("also changed in another tab")
    settle(one)
    rooms = [room["encounter"] for room in campaign_of(one)["rooms"][3:]]
    assert [(room["name"], room["notes"]) for room in rooms] == [("Vault", "Dust."), ("Tomb", "Dust.")]

    one.evaluate("Date.now = () => 1e12")
    type_and_reload(box(one, "Notes on the encounter"), "Dust and", "Dust and bones.")
    expect(box(one, "Notes on the encounter")).to_have_value("Dust and bones.")

    # An edit that had to wait in memory is joined to the other tab's too.
    settle(one)
    one.evaluate("failing = 'loudly'")
    box(one, "Notes on the encounter").fill("Bones.")
    expect(one.get_by_role("alert")).to_contain_text("keeps trying")
    write_notes(two, "3. The larder", "Rats.")
    settle(two)
    one.evaluate("failing = false")
    expect(one.get_by_role("alert")).to_have_count(0)
    assert [room["encounter"]["notes"] for room in campaign_of(one)["rooms"][2:4]] == ["Rats.", "Bones."]

    # So is an edit of a saved encounter.
    for page in (one, two):
        open_file(page, sample("encounter.json"))
        expect(box(page, "Encounter name")).to_have_value("The drowned mill")
        settle(page)
    box(one, "Notes on the encounter").fill("Mist.")
    settle(one)
    box(two, "Encounter name").fill("Mill")
    expect(box(two, "Notes on the encounter")).to_have_value("Mist.")
    two.evaluate("Date.now = () => 1e12")
    type_and_reload(box(two, "Encounter name"), "Old", "Old mill")
    expect(box(two, "Encounter name")).to_have_value("Old mill")
    [saved] = stored(two, "encounters")
    assert (saved["encounter"]["name"], saved["encounter"]["notes"]) == ("Old mill", "Mist.")
