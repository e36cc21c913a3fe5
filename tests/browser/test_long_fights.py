"""A fight far longer than the screen."""

from playwright.sync_api import expect

from rules_core.formats.links import encounter_link
from tests.browser.shell import button, dialog, downloaded, menu, play, settle
from tests.browser.table import card, fight_menu, view_of

# Scrolls a pane's height at a time, as far as it goes. Gives each line's number as it passes the top, and
# the furthest that a line jumped when others were drawn.
READ_THROUGH = """async (log, direction) => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const top = (entry) => entry.getBoundingClientRect().top - log.getBoundingClientRect().top;
  const seen = new Set();
  let jump = 0;
  for (let page = 0; page < 25; page++) {
    log.scrollTop += direction * log.clientHeight * 0.9;
    const drawn = [...log.querySelectorAll("[data-line]")];
    const inSight = drawn.filter((each) => top(each) >= 0 && top(each) < log.clientHeight);
    const [line, before] = [inSight[0].dataset.line, top(inSight[0])];
    for (const each of inSight) seen.add(Number(each.dataset.line));
    do await frame(); while (log.ariaBusy === "true");
    jump = Math.max(jump, Math.abs(top(log.querySelector(`[data-line="${line}"]`)) - before));
  }
  return { seen: [...seen].sort((a, b) => a - b), jump };
}"""
HOLD_SECOND_SLICE = """() => {
  const post = Worker.prototype.postMessage;
  let slices = 0;
  Worker.prototype.postMessage = function (message) {
    const second = message.request?.includes('"fight.do"') && ++slices === 2;
    if (second) window.goOn = () => post.call(this, message);
    else post.call(this, message);
  };
}"""
COUNT_AT_PRINTING = """() => {
  window.print = () => { window.printed = document.querySelectorAll(".fight-round").length; };
}"""


def stalemate(heroes, orcs):
    def side(name, count):
        each = {"name": name, "count": count, "hp": 9000, "ac": 5, "attacks": [{"name": "spear"}]}
        return {"name": name, "combatants": [each]}

    return encounter_link({"rules": "phased", "sides": [side("Hero", heroes), side("Orc", orcs)]}, 1)


def heading(log, number):
    return log.get_by_role("heading", name=f"Round {number}", exact=True)


def test_only_lines_near_the_screen_are_drawn_and_all_stay_within_reach(open_page):
    page = open_page(stalemate(6, 12))
    expect(card(page)).to_be_visible()
    play(page, "Resolve fight")
    log = page.get_by_role("log")
    expect(heading(log, 1)).to_be_in_viewport()
    page.reload()
    expect(heading(log, 100)).to_be_attached()
    expect(log.locator("[data-line]").last).to_be_in_viewport()
    expect(log).to_have_attribute("aria-busy", "false")
    assert log.locator("*").count() < 3000

    for direction in (-1, 1):
        read = log.evaluate(READ_THROUGH, direction)
        gaps = {later - earlier for earlier, later in zip(read["seen"], read["seen"][1:], strict=False)}
        assert len(read["seen"]) > 150
        assert gaps == {1, 2}, "only the lines that begin a round are headings instead"
        assert read["jump"] < 2
        log.evaluate("log => { log.scrollTop = log.scrollHeight / 2 }")
        expect(heading(log, 50)).to_be_attached()
        expect(log).to_have_attribute("aria-busy", "false")
    log.press("End")
    expect(log.locator("[data-line]").last).to_be_in_viewport()
    expect(heading(log, 100)).to_be_attached()
    log.press("Home")
    expect(heading(log, 1)).to_be_in_viewport()
    log.locator("summary").nth(1).click()
    expect(log.get_by_role("button", name="Change this line")).to_be_visible()

    page.evaluate(COUNT_AT_PRINTING)
    fight_menu(page, "Print the roster and log")
    assert page.wait_for_function("() => window.printed").json_value() >= 100
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    expect(heading(log, 100)).not_to_be_attached()


def test_a_long_resolve_shows_progress_stops_when_asked_and_is_undone_in_one_tap(open_page, axe):
    page = open_page(stalemate(30, 30))
    expect(card(page)).to_be_visible()
    page.evaluate(HOLD_SECOND_SLICE)
    button(page, "Resolve fight").click()
    expect(dialog(page)).to_contain_text("of 100 at most")
    assert axe(page) == []
    page.set_viewport_size({"width": 390, "height": 844})
    page.emulate_media(color_scheme="dark")
    button(dialog(page), "Stop here").click()
    page.evaluate("goOn()")
    settle(page)
    stopped = view_of(page)
    assert 30 < stopped["round"] < 100
    assert not stopped["over"]

    page.set_viewport_size({"width": 1024, "height": 768})
    page.reload()
    play(page, "Undo")
    assert view_of(page)["round"] == 0
    play(page, "Redo")
    assert view_of(page) == stopped
    play(page, "Resolve fight")
    expect(card(page)).to_contain_text("100 rounds")
    menu(page, "Saved")
    [fight] = downloaded(page, button(dialog(page), "Back up everything").click)["fights"]
    assert sum(event["type"] == "round" for step in fight["save"]["steps"] for event in step["events"]) == 100
