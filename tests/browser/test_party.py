"""The party from one fight to the next."""

from playwright.sync_api import expect

from tests.browser.shell import (
    box,
    button,
    dialog,
    form_encounter,
    group,
    menu,
    open_file,
    play,
    settle,
    stored,
)

# The spikes do exactly 5 on any die but a natural 1, and nobody can hurt them.
WENNA = {"name": "Wenna", "hp": 90, "ac": 4}
SPIKES = {"name": "Spikes", "hp": 1, "ac": 0, "thac0": -20, "attacks": [{"name": "spike", "damage": "5"}]}


def encounter(name, preset, players):
    sides = [
        {"name": "Heroes", "players": True, "combatants": players},
        {"name": "Trap", "combatants": [SPIKES]},
    ]
    return {"name": name, "rules": {"preset": preset}, "sides": sides}


def wenna_in(encounter):
    [wenna] = encounter["sides"][0]["combatants"]
    return wenna


def test_the_party_keeps_its_wounds_starts_a_prepared_fight_in_three_taps_and_rests(open_page):
    page = open_page(touch=True)
    open_file(page, encounter("Prepared", "pathfinder", []))
    expect(box(page, "Encounter name")).to_have_value("Prepared")
    open_file(page, encounter("Corridor", "phased", [WENNA]))
    expect(box(page, "Encounter name")).to_have_value("Corridor")
    button(page, "Start the fight").tap()
    for _ in range(4):
        play(page)

    page.reload()
    menu(page, "New encounter")
    expect(group(page, "Wenna")).to_contain_text("hp lost")
    wounds = wenna_in(form_encounter(page))["wounds"]
    assert wounds in (5, 10, 15, 20)

    button(page, "Menu").tap()
    button(dialog(page), "Saved").tap()
    button(page.get_by_role("listitem").filter(has_text="Prepared"), "Start with the party").tap()
    expect(button(page, "Next round")).to_be_visible()
    settle(page)
    first, second = sorted(stored(page, "fights"), key=lambda fight: fight["updated"])
    started = wenna_in(second["save"]["encounter"])
    assert (started["wounds"], started["ac"]) == (wounds, 16)
    assert (first["roller"], second["roller"]) == (0, 1)

    menu(page, "New encounter")
    button(page, "Rest").tap()
    box(dialog(page), "Days").fill("3")
    button(page, "Rest that long").tap()
    expect(group(page, "Wenna")).to_contain_text(f"{wounds - 3} hp lost")

    menu(page, "Examples")
    dialog(page).get_by_role("button", name="The toll bridge").tap()
    page.get_by_role("radio", name="Stun-lock").tap()
    button(page, "Start the fight").tap()
    play(page, "Resolve fight")
    menu(page, "New encounter")
    expect(group(page, "Wenna")).to_contain_text(f"{wounds - 3} hp lost")
    button(page, "Rest").tap()
    button(page, "Heal fully").tap()
    expect(group(page, "Wenna")).not_to_contain_text("hp lost")

    button(page, "Empty form").tap()
    assert [side["combatants"] for side in form_encounter(page)["sides"]] == [[], []]
