"""The Odds view, checked against what the same Python says natively."""

import re

from playwright.sync_api import expect

from rules_core.analysis.forecast import forecast
from rules_core.analysis.scenario import MOST_FIGHTS, Scenario, varied
from rules_core.cli.workers import workers
from rules_core.encounter import read_encounter
from rules_core.fight.run import run
from rules_core.formats.links import encounter_link
from rules_core.table.table import Table
from tests.analysis.helpers import encounter_of
from tests.browser.looks import faults
from tests.browser.shell import (
    WITH_CAMPAIGNS,
    act_on,
    box,
    button,
    group,
    log_text,
    open_file,
    play,
    sample,
    stored,
    tab,
)

SEED = 11
BLADE = {"name": "blade", "damage": "1d10+4", "bonus": 12}
STING = {"name": "sting", "damage": "1d8+3", "effect": "<b>poison</b>"}
WREN = {"name": "Wren", "hp": 34, "ac": 15, "bab": 8, "attacks": [BLADE]}
WASPS = {"name": "Wasp", "count": 2, "hp": 16, "ac": 21, "bab": 4, "attacks": [STING]}
GATE = encounter_of([WREN], [WASPS], "pathfinder", name="The gate")
AN_IPAD = """for (const [key, value] of Object.entries({
  userAgent: "Macintosh", maxTouchPoints: 5, hardwareConcurrency: 8
})) Object.defineProperty(navigator, key, { value })"""
# From inside the page, since on a fast machine the run could end before a click from outside arrived.
CANCEL_AT_FIRST_ESTIMATE = """new MutationObserver((_, observer) => {
  if (!document.querySelector(".odds-victories")) return;
  observer.disconnect();
  document.querySelector(".odds-progress button").click();
}).observe(document, { childList: true, subtree: true })"""


def open_odds(open_page, encounter=GATE, **options):
    page = open_page(encounter_link(encounter, SEED), **options)
    tab(page, "Odds")
    return page


def unfold(page, question):
    page.get_by_role("button", name=question).click()


def natively(scenario, points=2, targeting="fair"):
    scenario = Scenario(varied(scenario.encounter, targeting=targeting), scenario.state)
    with workers(1, SEED, "en") as pool:
        return forecast(scenario, SEED, pool.run(scenario, MOST_FIGHTS, points))


def expect_forecast(page, found):
    expect(page.get_by_text(f"{found['fights']:,} fights: wins")).to_be_visible()
    expect(page.locator(".odds-sentence")).to_have_text(found["verdict"])
    expect(page.locator(".odds-cost")).to_contain_text(found["cost"]["sentence"])


def read_sample(page, name, rounds):
    button(page, name).click()
    sample = page.get_by_role("dialog", name=name)
    expect(sample).to_contain_text(f"in round {rounds}.")
    expect(sample.get_by_role("log").get_by_role("heading", name=f"Round {rounds}")).to_be_attached()
    page.keyboard.press("Escape")


def test_the_odds_stream_in_can_be_cancelled_and_equal_a_run_in_one_piece(open_page):
    def before(page):
        page.add_init_script(AN_IPAD)
        page.add_init_script(CANCEL_AT_FIRST_ESTIMATE)

    page = open_odds(open_page, before=before)
    expect(page.locator(".odds-sentence")).to_contain_text("The party wins")
    expect(page.get_by_role("progressbar", name=re.compile(r"Stopped: [\d,]+ of"))).to_be_visible()
    button(page, "Carry on").click()
    scenario = Scenario(read_encounter(GATE))
    found = natively(scenario)
    expect_forecast(page, found)
    assert sum(worker.url.endswith("worker/main.js") for worker in page.workers) == 3
    page.get_by_text("Leaves out Wasp’s <b>poison</b>.").click()
    expect(page.get_by_text("Wasp: <b>poison</b>.")).to_be_visible()

    kept = stored(page, "fights")
    read_sample(page, "Worst fight", run(varied(scenario.encounter, targeting="fair"), found["worst"]).rounds)
    assert stored(page, "fights") == kept

    unfold(page, "What is assumed?")
    box(page, "Targets").select_option("random")
    expect(page.get_by_text("takes a foe at random")).to_be_visible()
    found = natively(scenario, targeting="random")
    expect_forecast(page, found)
    expect(page.get_by_role("table", name="95% interval")).to_contain_text(f"{found['wins']['value']:.1%}")
    button(page, "Refine to ±1").click()
    expect(page.get_by_role("radio", name="±1")).to_be_checked()
    box(page, "Seed").fill("soon")
    box(page, "Seed").press("Enter")
    expect(page.get_by_text("A seed is a whole number")).to_be_visible()


def test_a_fight_under_way_is_the_starting_point_until_the_set_up_holds_another(open_page):
    page = open_page(encounter_link(GATE, SEED))
    play(page)
    log = log_text(page)
    table = Table.start(read_encounter(GATE), SEED)
    table.do({"do": "round"})
    tab(page, "Odds")
    expect(page.get_by_role("radio", name="From the fight as it stands")).to_be_checked()
    found = natively(Scenario(table.encounter, table.state))
    expect_forecast(page, found)

    table.encounter = varied(table.encounter, targeting="fair")
    read_sample(page, "Typical fight", table.play_out(found["typical"]).fight.round)
    page.get_by_role("radio", name="From the set-up").check()
    expect_forecast(page, natively(Scenario(table.encounter)))

    tab(page, "Set up")
    verdict = page.locator(".odds-verdict")
    expect(verdict).to_contain_text(natively(Scenario(table.encounter), 5)["verdict"])
    page.locator(".setup-title").fill("The far gate")
    wren = group(page, "Wren")
    wren.get_by_role("button", expanded=False).first.click()
    box(wren, "AC").fill("60")
    expect(verdict).to_contain_text("wins nearly always")
    tab(page, "Odds")
    expect(page.locator(".odds-subject")).to_have_text("The far gate as it is set up")
    page.get_by_role("radio", name="From the fight as it stands").check()
    expect(page.locator(".odds-subject")).to_have_text("The gate as the fight stands")
    tab(page, "Fight")
    assert log_text(page) == log


def test_every_question_is_answered_by_touch_and_passes_axe_in_both_languages(open_page, axe):
    poisoner = WREN | {"attacks": [BLADE | {"on_hit": [{"condition": "poisoned"}]}]}
    page = open_odds(open_page, encounter_of([poisoner], [WASPS], "pathfinder"), touch=True)
    unfold(page, "What is assumed?")
    unfold(page, "Who is left standing?")
    expect(page.get_by_role("table", name="How each combatant fares")).to_contain_text("Wasp 2")

    unfold(page, "What does one attack do?")
    figures = page.locator(".odds-results .odds-figures")
    expect(figures).to_contain_text(re.compile("Mean damage9.48.*Leaves it poisoned74"))
    expect(page.get_by_role("row", name="21 9.48 9.83")).to_be_attached()
    chart = page.get_by_role("figure").filter(has_text="Single roll or separate attacks")
    size = chart.get_by_role("img").bounding_box()
    chart.get_by_role("img").tap(position={"x": size["width"] - 16, "y": 100})
    expect(chart.locator(".odds-readout")).to_contain_text("AC 31")
    page.get_by_text("Try other switches").tap()
    box(page, "Full attack").select_option("single_roll")
    box(page, "Stun").check()
    expect(figures).to_contain_text(re.compile("Mean damage9.83.*Stuns"))

    unfold(page, "What does a house rule do?")
    panel = page.locator(".odds-panel").filter(has_text="What does a house rule do?")
    box(panel, "Iteratives come").select_option("phased")
    expect(panel.get_by_role("alert")).to_contain_text("Rules › Iteratives come: Phases need side initiative")
    box(panel, "Other rules").select_option("stunlock")
    expect(panel.get_by_role("status")).to_contain_text("chance")
    other = natively(Scenario(varied(read_encounter(GATE), {"preset": "stunlock"})))
    expect(panel.get_by_role("row", name="Victory for Party")).to_contain_text(
        f"{other['wins']['value']:.1%}"
    )

    unfold(page, "How many would it take?")
    page.get_by_role("slider").fill("90")
    button(page, "Find the count").tap()
    expect(page.get_by_text("At Wasp × 2 the chance for the party drops below 90%")).to_be_visible()
    button(page, "Table: Damage in one round").tap()
    assert not faults(page, axe)

    page.evaluate("import('./src/words.js').then((words) => words.chooseLanguage('ja'))")
    expect(page.locator(".odds-sentence")).to_contain_text("パーティーの勝利")
    expect(page.get_by_text("Waspが2体になると")).to_be_visible()
    expect(page.locator(".odds-results")).to_be_visible()
    assert "odds." not in page.locator(".odds").inner_text()
    assert not faults(page, axe)


def test_a_character_with_no_attack_is_named_and_a_broken_encounter_leads_to_the_form(open_page):
    party = [WREN, WREN | {"name": "Bors"}, {"name": "Odo", "hp": 9, "ac": 12}]
    page = open_odds(open_page, encounter_of(party, [WASPS], "pathfinder"))
    expect(page.get_by_text("Odo has no attack")).to_be_visible()
    tactics = page.get_by_role("table", name="If the foes")
    expect(tactics).to_have_attribute("aria-busy", "false")
    expect(tactics.get_by_role("row", name="Someone dies")).to_contain_text(re.compile(r"\d%.*\d%"))
    expect(tactics.get_by_role("columnheader")).to_have_count(3)
    expect(page.get_by_text("With no ground, everyone can reach everyone.")).to_be_visible()
    button(page, "Corridor or open?").click()
    widths = page.get_by_role("table", name="Corridor or open?")
    expect(widths).to_have_attribute("aria-busy", "false")
    expect(widths.get_by_role("row", name="Victory for Party")).to_contain_text(re.compile(r"\d%.*\d%"))

    # In a fight under way the headline's own figure joins the range, and so cannot lie outside it.
    tab(page, "Fight")
    play(page)
    tab(page, "Odds")
    expect(tactics.get_by_role("columnheader", name="keep their targets")).to_be_visible()
    expect(tactics).to_have_attribute("aria-busy", "false")
    headline = page.locator(".odds-victories b").first.inner_text()
    expect(tactics.get_by_role("row", name="Victory for Party").get_by_role("cell").first).to_have_text(
        headline
    )
    button(page, "Add an attack").click()
    wren = group(page, "Wren")
    wren.get_by_role("button", expanded=False).first.click()
    box(wren, "AC").fill("plate")
    tab(page, "Odds")
    expect(page.get_by_role("alert").filter(has_text="plate")).to_contain_text("Wren")
    button(page, "Go to Set up").click()
    expect(wren).to_contain_text("plate")

    for name in ("Wren", "Bors"):
        act_on(page, name, "Remove")
    why = "No odds: nobody in the party has an attack."
    expect(page.locator(".odds-verdict")).to_have_text(f"{why} Add an attack to each who fights.")
    tab(page, "Odds")
    expect(page.locator(".odds-sentence")).to_have_text(why)
    expect(page.get_by_role("main")).not_to_contain_text("dies")


def test_a_campaign_gives_the_partys_share_once_and_each_rooms_obstacle_in_its_place(open_page, axe):
    file = sample("campaign.json", WITH_CAMPAIGNS)
    campaign = file["campaign"]["campaign"]
    campaign["fighting"] = file["fight"] = None
    for member in campaign["party"]:
        member["entry"] |= {"notes": "Not played: trap sense +1; luck", "harmed_by": "+5"}
    hag = {"name": "Hag", "hp": 1, "ac": 9, "attacks": [{"name": "club"}]}
    hag["notes"] = "Not played: amphibious; hex"
    room = campaign["rooms"][0]
    party = room["encounter"]["sides"][0]
    campaign["rooms"] = [
        room | {"id": id, "done": False, "encounter": room["encounter"] | {"sides": [party, foes]}}
        for id, foes in [
            ("a", {"name": "Foes", "combatants": [hag | {"hp": 5000, "harmed_by": "+5"}]}),
            ("b", {"name": "Foes", "combatants": [hag]}),
        ]
    ]
    page = open_page()
    open_file(page, file)
    expect(page.locator(".campaign-verdict")).to_contain_text(["nobody can harm anybody", "The party wins"])
    expect(page.locator(".odds-left-out summary")).to_have_text(
        [re.compile("^Every verdict leaves out .*luck"), re.compile("^Leaves out Hag’s hex")]
    )
    assert not re.search("trap sense|amphibious", page.get_by_role("main").text_content())
    assert faults(page, axe) == []


def test_a_first_visit_installs_icepool_on_demand(open_page):
    page = open_odds(open_page, first_visit=True)
    page.get_by_role("button", name="What does one attack do?").click(timeout=120_000)
    expect(page.locator(".odds-results")).to_contain_text("9.48", timeout=120_000)


def test_workers_that_cannot_start_say_so_and_can_be_tried_again(open_page):
    page = open_page(encounter_link(GATE, SEED), allow=["404"])
    page.context.route("**/engine/worker/main.js", lambda route: route.fulfill(status=404))
    tab(page, "Odds")
    failure = page.get_by_role("alert").filter(has_text="The simulation could not start")
    expect(failure).to_be_visible()
    page.context.unroute("**/engine/worker/main.js")
    button(failure, "Try again").click()
    expect(page.locator(".odds-sentence")).to_contain_text("The party wins")
