"""What comes in from a backup, a file or a link is never doubled, and keeps its name."""

from playwright.sync_api import expect

from rules_core.formats.links import read_link
from tests.browser.campaign import rule
from tests.browser.devices import back_up, restore
from tests.browser.shell import (
    act_on,
    box,
    button,
    close_dialog,
    dialog,
    downloaded,
    log_text,
    menu,
    open_file,
    play,
    sample,
    settle,
    stored,
    tab,
)


def shelf(page, name):
    return dialog(page).get_by_role("list", name=name)


def rename_fight(page, old, new):
    menu(page, "Saved")
    act_on(shelf(page, "Fights"), old, "Rename")
    box(dialog(page), "Name").fill(new)
    page.keyboard.press("Enter")
    expect(shelf(page, "Fights")).to_contain_text(new)
    close_dialog(page)


def test_backups_go_to_and_fro_between_two_devices(open_page):
    here, there = open_page(), open_page()
    play(there, "Resolve fight")
    tab(here, "Set up")
    box(here, "Encounter name").fill("Ford")
    box(here, "Notes on the encounter").fill("At dawn")
    play(here, "Start the fight")
    rule(here, "note", text="Mist")
    assert "2 added, 0 already here" in restore(there, back_up(here))

    rule(here, "note", text="The river rises")
    tab(here, "Set up")
    box(here, "Notes on the encounter").fill("At dusk")
    assert "0 added, 2 updated, 0 already here" in restore(there, back_up(here))
    assert "1 added, 2 already here" in restore(here, back_up(there))
    assert [each["encounter"]["notes"] for each in stored(here, "encounters")] == ["At dusk"]

    # A fight that is open follows its new name, and an undo travels like any other change.
    before = back_up(there)
    rename_fight(there, "The toll bridge", "Tuesday")
    menu(here, "Saved")
    shelf(here, "Fights").get_by_text("The toll bridge").click()
    assert "0 added, 1 updated, 2 already here" in restore(here, back_up(there))
    expect(here.get_by_role("heading", name="Tuesday")).to_be_visible()
    assert "0 added, 3 already here" in restore(here, before)
    play(here, "Undo")
    assert "1 updated" in restore(there, back_up(here))
    expect(there.get_by_role("log")).to_have_text(log_text(here))

    menu(there, "Saved")
    act_on(shelf(there, "Fights"), "Tuesday", "Duplicate")
    expect(shelf(there, "Fights")).to_contain_text("Tuesday (copy)")
    close_dialog(there)
    assert "1 added, 3 already here" in restore(here, back_up(there))
    assert sorted(fight["name"] for fight in stored(here, "fights")) == ["", "Tuesday", "Tuesday (copy)"]


def shared(page, what):
    """The link and the file that Share gives."""
    button(page, "Share").click()
    dialog(page).get_by_role("radio", name=what).check()
    link = read_link(box(dialog(page), "Link").input_value())
    file = downloaded(page, button(dialog(page), "Save as a file").click)
    close_dialog(page)
    return link, file


def open_and_wait(page, file, title):
    open_file(page, file)
    expect(page.get_by_role("heading", name=title, exact=True)).to_be_visible()
    settle(page)


def test_files_carry_the_name_and_the_seed_and_open_only_once(open_page):
    page = open_page()
    play(page)
    one_round = log_text(page)
    rename_fight(page, "The toll bridge", "Tuesday")
    (link, midway), (first_link, start) = shared(page, "As it stands"), shared(page, "From the start")
    carried = (link.encounter, midway["encounter"], first_link.encounter, start)
    assert [each["name"] for each in carried] == ["Tuesday"] * 4
    assert start["seed"] == first_link.seed == midway["seed"]

    for _ in range(2):
        open_and_wait(page, sample("fight.json"), "The drowned mill")
        open_and_wait(page, midway, "Tuesday")
    assert len(stored(page, "fights")) == 2
    play(page)
    open_file(page, midway)
    expect(page.locator(".toast")).to_contain_text("has moved on since")
    assert log_text(page) != one_round
    button(page, "Open as in the file").click()
    expect(page.get_by_role("log")).to_have_text(one_round)
    assert len(stored(page, "fights")) == 3

    # The file of a fight that was played on elsewhere replaces the point that it went on from.
    play(page, "Resolve fight")
    _, finished = shared(page, "As it stands")
    other = open_page()
    open_and_wait(other, midway, "Tuesday")
    open_file(other, finished)
    expect(other.locator(".notice")).to_contain_text("is now as far on as in the file")
    expect(other.get_by_role("log")).to_have_text(log_text(page))
    assert [each["over"] for each in stored(other, "fights") if each["played"]] == [True]

    sent = start | {"name": "From a friend", "seed": str(start["seed"])}
    for _ in range(2):
        open_and_wait(page, sent, "From a friend")
        open_file(page, sample("encounter.json"))
        expect(box(page, "Encounter name")).to_have_value("The drowned mill")
    open_and_wait(page, sent, "From a friend")
    play(page)
    assert log_text(page) == one_round
    open_file(page, sent | {"seed": "lucky"})
    expect(page.get_by_role("alert")).to_contain_text("lucky")
    assert [len(stored(page, kind)) for kind in ("encounters", "fights")] == [1, 4]


def test_each_delete_keeps_its_undo_and_long_names_stay_usable(open_page):
    name = "🐉" + "x" * 197
    page = open_page()
    tab(page, "Set up")
    box(page, "Encounter name").fill(name)
    [before] = stored(page, "fights")
    tab(page, "Fight")
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    assert [each["save"]["seed"] for each in stored(page, "fights")] == [before["save"]["seed"]]
    rename_fight(page, name, "The toll bridge")
    tab(page, "Set up")
    box(page, "Side name").last.fill(f"{name}yz")
    act_on(page, f"{name}yz", "Duplicate")
    expect(box(page, "Side name").last).to_have_value(f"{name} 2")
    menu(page, "Saved")
    encounters, copy = shelf(page, "Encounters"), f"{name[:193]} (copy)"
    act_on(encounters, name, "Duplicate")
    expect(encounters.locator("b")).to_have_text([copy, name])
    act_on(shelf(page, "Fights"), "The toll bridge", "Duplicate")

    doomed = [copy, name, "The toll bridge (copy)", "The toll bridge"]
    toasts = dialog(page).locator(".toast")
    for each in doomed:
        act_on(dialog(page), each, "Delete")
        expect(toasts.last).to_contain_text(f"“{each}”")
    expect(dialog(page).locator("b")).to_have_count(0)
    for each in (doomed[2], doomed[0], doomed[3], doomed[1]):
        button(toasts.filter(has_text=f"“{each}”"), "Undo").click()
        expect(button(dialog(page), f"Actions for {each}")).to_be_visible()
    encounters.get_by_role("listitem").first.get_by_role("button", name="Start").click()
    expect(page.get_by_role("heading", name=copy)).to_be_visible()


def test_long_lists_are_drawn_in_parts_and_searched_whole(open_page):
    backup = sample("backup.json")
    [encounter], [fight] = backup["encounters"], backup["fights"]
    names = [f"Room {number}" for number in range(70)]
    places = [{"id": name, "updated": 1000 - number} for number, name in enumerate(names)]
    backup["fights"] = [fight | place | {"name": place["id"]} for place in places]
    # Records alike within one backup are all restored.
    backup["encounters"] = [encounter | place for place in places[:16]]
    page = open_page()
    assert "88 added, 0 already here" in restore(page, backup)
    menu(page, "Saved")
    fights, names = shelf(page, "Fights").locator("b"), ["The toll bridge", *names]
    expect(fights).to_have_text(names[:15])
    search = box(dialog(page), "Search by name")
    search.fill("room 69")
    expect(fights).to_have_text(["Room 69"])
    search.fill("")
    for label in ("Older fights (56)", "Older fights (6)", "Older encounters (1)"):
        button(dialog(page), label).click()
    expect(fights).to_have_text(names)
    expect(shelf(page, "Encounters").locator("b")).to_have_count(16)
