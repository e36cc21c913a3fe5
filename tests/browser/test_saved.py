"""Nothing is lost: reloads, crashes, second tabs, full or damaged storage, and backups."""

import json

from playwright.sync_api import expect

from tests.browser.shell import (
    act_on,
    box,
    button,
    close_dialog,
    dialog,
    downloaded,
    first_encounter,
    hold_python,
    log_text,
    menu,
    open_file,
    play,
    sample,
    settle,
    stored,
    tab,
    type_and_reload,
    with_store,
)

FILL_STORAGE = """() => {
  window.realPut = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = () => { throw new DOMException("full", "QuotaExceededError"); };
}"""
COUNT_PUTS = """() => {
  const put = IDBObjectStore.prototype.put;
  window.puts = [];
  IDBObjectStore.prototype.put = function (...args) {
    window.puts.push(this.name);
    return put.apply(this, args);
  };
}"""
# The worker dies with the next step in its hands.
CRASH_ON_NEXT_STEP = """() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (!message.request?.includes('"fight.do"')) return post.call(this, message);
    Worker.prototype.postMessage = post;
    setTimeout(() => this.dispatchEvent(new ErrorEvent("error", { message: "crashed" })));
  };
}"""
WATCH_FOR_JAPANESE = """() => new MutationObserver(() => {
  window.leaked ||= /[ぁ-ん]/.test(document.querySelector("main").textContent);
}).observe(document.body, { subtree: true, childList: true, characterData: true })"""
DEAF_TO_OTHER_TABS = "BroadcastChannel.prototype.addEventListener = () => {}"


def round_heading(page, number):
    return page.get_by_role("log").get_by_role("heading", name=f"Round {number}")


def entries(page, shelf):
    return dialog(page).get_by_role("list", name=shelf).locator("b")


def test_a_first_visit_keeps_taps_made_while_python_loads_and_so_does_a_return(open_page, wait_ready):
    held = []
    page = open_page(ready=False, before=lambda page: held.append(hold_python(page)))
    expect(page.get_by_role("button", name="Brenna").first).to_be_visible()
    expect(button(page, "Resolve fight")).to_be_enabled()
    button(page, "Next round").click()
    held[0]()
    wait_ready(page)
    settle(page)
    after_one_round = log_text(page)
    assert "Round 1" in after_one_round

    page.reload()
    assert log_text(page) == after_one_round
    expect(page.locator("html")).to_have_attribute("data-engine", "loading")
    button(page, "Next round").click()
    held[0]()
    wait_ready(page)
    expect(round_heading(page, 2)).to_be_visible()
    play(page, "Undo")
    assert log_text(page) == after_one_round


def test_a_tap_stores_only_its_own_step_and_survives_a_crashed_worker(open_page):
    page = open_page()
    play(page)
    page.evaluate(COUNT_PUTS)
    play(page)
    assert [name for name in page.evaluate("puts") if name != "settings"] == ["steps", "fights"]
    two_rounds = log_text(page)

    play(page, "Undo")
    page.evaluate(CRASH_ON_NEXT_STEP)
    play(page)
    assert page.evaluate("import('./src/engine/client.js').then((m) => m.engine.status.generation)") == 1
    assert log_text(page) == two_rounds


def test_an_edit_made_in_the_instant_before_a_reload_is_kept(open_page):
    page = open_page()
    tab(page, "Set up")
    for name in ("First edit", "Second edit"):
        type_and_reload(box(page, "Encounter name"), name)
        expect(box(page, "Encounter name")).to_have_value(name)
    assert [each["encounter"]["name"] for each in stored(page, "encounters")] == ["Second edit"]


def test_editing_the_set_up_leaves_the_fight_and_the_list_manages_both(open_page):
    page = open_page()
    play(page)
    in_progress = log_text(page)
    tab(page, "Set up")
    box(page, "Encounter name").fill("Second try")
    tab(page, "Fight")
    assert log_text(page) == in_progress
    expect(button(page, "Start afresh")).to_have_count(0)
    tab(page, "Set up")
    act_on(page, "Pip", "Remove")
    tab(page, "Fight")
    assert log_text(page) == in_progress
    play(page, "Start afresh")
    assert log_text(page) != in_progress

    menu(page, "Saved")
    expect(entries(page, "Fights")).to_have_text(["Second try", "The toll bridge"])
    act_on(dialog(page), "The toll bridge", "Rename")
    box(dialog(page), "Name").fill("Tuesday")
    page.keyboard.press("Enter")
    act_on(dialog(page), "Tuesday", "Duplicate")
    act_on(dialog(page).get_by_role("list", name="Encounters"), "Second try", "Duplicate")
    expect(entries(page, "Encounters")).to_have_text(["Second try (copy)", "Second try"])
    act_on(dialog(page), "Tuesday", "Delete")
    expect(entries(page, "Fights")).to_have_text(["Tuesday (copy)", "Second try"])
    button(dialog(page), "Undo").click()
    expect(entries(page, "Fights")).to_have_text(["Tuesday (copy)", "Second try", "Tuesday"])
    entries(page, "Fights").last.click()
    expect(page.get_by_role("log")).to_have_text(in_progress)


def test_a_second_tab_follows_the_first_and_a_clash_keeps_both_versions(open_page, site, wait_ready):
    first = open_page()
    play(first)
    follower, deaf = first.context.new_page(), first.context.new_page()
    deaf.add_init_script(DEAF_TO_OTHER_TABS)
    for page in (follower, deaf):
        page.goto(site.url)
        wait_ready(page)
        settle(page)

    play(first)
    expect(follower.get_by_role("log")).to_have_text(log_text(first))
    play(deaf, "Resolve fight")
    expect(deaf.get_by_role("alert")).to_contain_text("Both versions are kept")
    assert sorted(fight["over"] for fight in stored(first, "fights")) == [False, True]

    ending = log_text(deaf)
    deaf.reload()
    assert log_text(deaf) == ending
    assert log_text(first) != ending


def test_each_tab_keeps_its_own_language_while_it_follows_the_other(open_page, site, wait_ready):
    english = open_page()
    play(english)
    japanese = english.context.new_page()
    japanese.goto(site.url)
    wait_ready(japanese)
    english.evaluate(WATCH_FOR_JAPANESE)
    japanese.evaluate("import('./src/words.js').then((words) => words.chooseLanguage('ja'))")
    expect(japanese.get_by_role("log")).to_contain_text("ラウンド")
    japanese.keyboard.press("n")
    expect(round_heading(english, 2)).to_be_visible()
    play(english, "Undo")
    expect(japanese.get_by_role("log")).not_to_contain_text("2ラウンド")
    assert not english.evaluate("window.leaked")
    assert "End of round" in log_text(english)
    assert "End of round" not in log_text(japanese)
    assert len(stored(english, "fights")) == 1


def test_full_storage_warns_offers_a_file_and_catches_up_when_there_is_room(open_page):
    page = open_page()
    play(page)
    page.evaluate(FILL_STORAGE)
    play(page)
    expect(page.get_by_role("alert")).to_contain_text("storage is full")
    backup = downloaded(page, button(page, "Save a file").click)
    assert [fight["save"]["position"] for fight in backup["fights"]] == [3]

    page.evaluate("() => { IDBObjectStore.prototype.put = window.realPut; }")
    play(page, "Resolve fight")
    expect(page.get_by_role("alert")).to_have_count(0)
    whole = log_text(page)
    page.reload()
    assert log_text(page) == whole


def test_blocked_storage_warns_and_the_evening_still_goes_on(open_page):
    block = "IDBFactory.prototype.open = () => { throw new DOMException('no', 'SecurityError'); }"
    page = open_page(before=lambda page: page.add_init_script(block))
    expect(page.get_by_role("alert")).to_contain_text("blocking storage")
    play(page)
    first_encounter(page)
    box(page, "Encounter name").fill("Held in memory")
    backup = downloaded(page, button(page, "Save a file").click)
    assert [each["encounter"]["name"] for each in backup["encounters"]] == ["Held in memory"]
    assert [fight["save"]["position"] for fight in backup["fights"]] == [2]


def test_the_frozen_store_of_format_1_resumes_its_fight(open_page, site):
    page = open_page(before=with_store(site.url, sample("store.json")))
    settle(page)
    expect(round_heading(page, 2)).to_be_visible()
    play(page, "Resolve fight")
    assert [fight["over"] for fight in stored(page, "fights")] == [True]
    menu(page, "Saved")
    expect(entries(page, "Encounters")).to_have_text(["The drowned mill"])
    assert stored(page, "damaged") == []


def test_damaged_records_are_set_aside_and_the_rest_still_opens(open_page, site):
    store = sample("store.json")
    [[_, fight]] = store["fights"]
    torn = {**fight, "id": "torn"}
    store["fights"].append(["torn", torn])
    store["encounters"].append(["junk", {"id": "junk", "encounter": "?"}])
    store["steps"][-1][1]["step"] = {"nonsense": True}
    page = open_page(before=with_store(site.url, store))
    expect(page.get_by_role("alert")).to_contain_text("set aside, not deleted")

    menu(page, "Saved")
    entries(page, "Fights").click()
    expect(page.get_by_role("alert")).to_contain_text("3 saved records")
    aside = {each["record"]["id"]: each for each in stored(page, "damaged")}
    assert aside["torn"]["record"] == torn
    assert [row["step"] for row in aside[fight["id"]]["steps"]] == [row["step"] for _, row in store["steps"]]

    menu(page, "Saved")
    button(dialog(page), "Start").click()
    play(page)
    play(page, "Roll for everyone")
    expect(round_heading(page, 1)).to_be_visible()


def test_a_backup_that_is_older_changes_nothing_but_can_be_had_as_copies(open_page):
    backup = sample("backup.json")
    page = open_page()
    play(page)
    open_file(page, backup)
    expect(page.get_by_text("4 added, 0 already here")).to_be_visible()

    menu(page, "Saved")
    act_on(dialog(page).get_by_role("list", name="Encounters"), "The drowned mill", "Rename")
    box(dialog(page), "Name").fill("Changed here")
    page.keyboard.press("Enter")
    expect(entries(page, "Encounters")).to_have_text(["Changed here"])
    entries(page, "Fights").filter(has_text="The drowned mill").click()
    expect(round_heading(page, 2)).to_be_visible()
    play(page, "Resolve fight")
    open_file(page, backup)
    expect(page.get_by_text("0 added, 4 already here. This device has later versions")).to_be_visible()
    button(page, "Add the file’s as copies").click()

    open_file(page, {**backup, "format": 3})
    expect(page.get_by_role("alert")).to_contain_text("later version")
    menu(page, "Saved")
    expect(entries(page, "Encounters")).to_have_text(["Changed here", "The drowned mill (copy)"])
    again = downloaded(page, button(dialog(page), "Back up everything").click)
    close_dialog(page)
    assert [len(again[kind]) for kind in ("encounters", "fights", "creatures", "campaigns")] == [2, 2, 1, 1]


def test_a_fight_file_opens_and_one_from_another_revision_says_so(open_page):
    page = open_page()
    open_file(page, {**sample("fight.json"), "revision": 0})
    expect(round_heading(page, 2)).to_be_visible()
    expect(page.get_by_text("another revision of the rules")).to_be_visible()
    resumed = log_text(page)

    open_file(page, {**sample("fight.json"), "steps": []}, "empty.json")
    expect(page.get_by_role("alert")).to_contain_text("empty.json")
    assert log_text(page) == resumed

    long_fight = json.dumps({**sample("fight.json"), "steps": sample("fight.json")["steps"] * 400}).encode()
    for content, told in (
        (long_fight[: long_fight.index(b":", 6_000_000)], "cut short: it stops after 6.0 MB"),
        (long_fight[: long_fight.index(b"}", 5_100_000) + 1], "cut short or altered"),
        (json.dumps(sample("backup.json")).encode()[:2001].rstrip(b"}"), "cut short: it stops after"),
    ):
        open_file(page, content)
        expect(page.get_by_role("alert")).to_contain_text(told)
