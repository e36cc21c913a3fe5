"""From a tap to the painted page, in Chromium: python -m tests.benchmarks.taps

Each tap answers the card with a real die or its damage, and is timed to the first task after the frame that
shows its result. So it takes in Python, the browser's store, layout, and the wait for that frame.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from rules_core.formats.links import encounter_link
from tests.browser.harness import CHROMIUM_ARGS, Host, wait_ready, wait_settled
from tests.browser.shell import play
from web.builder.site import build
from web.builder.tools import chromium_path

MEDIAN_GOAL_MS, SLOW_GOAL_MS, LATE_GOAL, CROWD_GOAL = 50, 100, 2, 10
CHANGE_GOAL_MS = 200
TAPS = 60

TIME_TAPS = """async ([first, count]) => {
  const times = [];
  const main = document.querySelector("main");
  for (let tap = first; tap < first + count; tap++) {
    const pads = main.querySelectorAll(".fight-card .fight-grid");
    const open = [...pads].find((pad) => !pad.querySelector("[aria-pressed=true]"));
    // The card for a move has no pad.
    const keys = open?.querySelectorAll("button") ?? [main.querySelector(".fight-card .primary")];
    const drawn = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(resolve));
      });
      watcher.observe(main, { subtree: true, childList: true, characterData: true, attributes: true });
    });
    // Damage that its dice cannot give would be queried.
    const asked = open?.ariaLabel === "Damage" && main.querySelector(".fight-ask").textContent;
    const dice = asked && /(\\d+)d/.exec(asked)[1];
    const key = dice ? dice - 1 + (tap % 6) : (tap * 7 + 3) % Math.min(20, keys.length);
    const start = performance.now();
    keys[key].click();
    await drawn;
    times.push(performance.now() - start);
    await new Promise((resolve) => setTimeout(resolve, 60));
  }
  return times;
}"""

TIME_CHANGES = """async () => {
  const pause = () => new Promise((resolve) => setTimeout(resolve, 400));
  const painted = (selector) => new Promise((resolve) => {
    const look = () => (document.querySelector(selector) ? setTimeout(resolve) : requestAnimationFrame(look));
    requestAnimationFrame(look);
  });
  const times = [];
  const log = document.querySelector("[role=log]");
  for (let change = 0; change < 7; change++) {
    log.scrollTop = 0;
    await pause();
    const entry = log.querySelector(".fight-sentence.hit").closest("details");
    entry.open = true;
    await pause();
    entry.querySelector(".fight-why > button").click();
    await painted("dialog .fight-grid");
    await pause();
    const start = performance.now();
    document.querySelector("dialog .fight-grid button").click();
    await painted(".fight-prompts [role=status]");
    times.push(performance.now() - start);
    await pause();
    document.querySelector("[aria-label=Undo]").click();
  }
  return times;
}"""

TIME_MISSES = """async (count) => {
  const main = document.querySelector("main");
  const times = [];
  for (let tap = 0; tap < count; tap++) {
    // A referee takes a moment over each card, in which the next casters' lists are weighed.
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const buttons = [...main.querySelectorAll(".fight-card button")];
    const named = (name) => buttons.find((button) => button.textContent.trim().startsWith(name));
    const drawn = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(resolve));
      });
      watcher.observe(main, { subtree: true, childList: true, characterData: true });
    });
    const start = performance.now();
    (named("Miss") ?? named("Roll for me")).click();
    await drawn;
    times.push(performance.now() - start);
  }
  return times;
}"""
LISTS = {
    "wizard": "magic missile, grease, web, mirror image, scorching ray, fireball, haste, stinking cloud, "
    "confusion, black tentacles, summon monster IV",
    "cleric": "bless, command, hold person, silence, prayer, searing light, cure serious wounds, holy smite, "
    "channel energy, summon monster III",
    "druid": "entangle, faerie fire, barkskin, flame strike, cure light wounds, summon nature's ally IV",
}

CURSE = [{"save": "spells", "fail": [{"condition": "shaken", "rounds": 9}]}]
GIFTED = {
    "level": 9,
    "powers": ["fireball", "bless", "hold person", "cure light wounds", "haste", "sleep"],
    "stances": ["Power Attack", "Rage"],
    "attacks": [{"name": "spear", "on_hit": CURSE}],
}


def link(heroes, orcs, ground=None, **gifts):
    def side(name, count):
        attacks = [{"name": "spear"}]
        return {
            "name": name,
            "combatants": [{"name": name, "count": count, "hp": 9000, "ac": 5, "attacks": attacks} | gifts],
        }

    sides = [side("Hero", heroes), side("Orc", orcs)]
    return encounter_link({"rules": "phased", "ground": ground, "sides": sides}, 1)


def first_cards_in(page, url):
    """The taps of round 1, three of which bring up a caster for the first time."""
    sheet = {"hp": 50, "ac": 17, "casting_bonus": 4, "attacks": [{"name": "club"}]}
    party = [
        sheet | {"name": name, "class": f"{name} 8", "powers": spells.split(", ")}
        for name, spells in LISTS.items()
    ]
    ogres = [sheet | {"name": "Ogre", "count": 4, "bab": 3}]
    sides = [{"name": "Party", "players": True, "combatants": party}, {"name": "Foes", "combatants": ogres}]
    page.goto(url + encounter_link({"rules": "pathfinder", "sides": sides}, 1))
    page.reload()
    wait_ready(page)
    page.locator(".fight-card button").first.wait_for()
    return page.evaluate(TIME_MISSES, 7)


def taps_in(page, url, fragment, round_number=1, taps=TAPS):
    page.goto(url + fragment)
    page.reload()
    wait_ready(page)
    page.locator(".fight-grid").first.wait_for()
    for _ in range(round_number - 1):
        play(page)
    return page.evaluate(TIME_TAPS, [0, taps])


def changes_in(page):
    """The first hit of round 1 is changed at the end of round 2: the longest replay of all."""
    tap = 2
    while not page.locator(".fight-title", has_text="After round 2").count():
        page.evaluate(TIME_TAPS, [tap, 1])
        tap += 1
    return page.evaluate(TIME_CHANGES)


def main():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        build(Path(folder, "dist"))
        host = Host(Path(folder, "dist"))
        # A profile on disk, since a private one keeps its store in memory.
        context = playwright.chromium.launch_persistent_context(
            Path(folder, "profile"),
            executable_path=chromium_path(),
            args=CHROMIUM_ARGS,
            viewport={"width": 1024, "height": 768},
        )
        page = context.new_page()
        page.goto(host.url)
        wait_settled(page)
        usual = taps_in(page, host.url, link(6, 12))
        taps_in(page, host.url, link(6, 12, dex=10), taps=2)
        changes = changes_in(page)
        late = taps_in(page, host.url, link(12, 6), round_number=50)
        crowd = taps_in(page, host.url, link(60, 120))
        gifted = taps_in(page, host.url, link(6, 12, **GIFTED))
        ground = taps_in(page, host.url, link(6, 30, {"distance": 120, "abreast": 3}, **GIFTED))
        casters = first_cards_in(page, host.url)
        context.close()
        host.stop()

    median, slow = statistics.median(usual), statistics.quantiles(usual, n=20)[-1]
    figures = [
        ("6 against 12, median (ms)", median, MEDIAN_GOAL_MS),
        ("6 against 12, 95th percentile (ms)", slow, SLOW_GOAL_MS),
        ("With saves and powers, median (ms)", statistics.median(gifted), MEDIAN_GOAL_MS),
        ("The same, 30 orcs in a corridor (ms)", statistics.median(ground), MEDIAN_GOAL_MS),
        ("Casters' first cards, the slowest (ms)", max(casters), MEDIAN_GOAL_MS),
        ("A changed line, median (ms)", statistics.median(changes), CHANGE_GOAL_MS),
        ("Round 50 over round 1", statistics.median(late) / median, LATE_GOAL),
        ("60 against 120 over 6 against 12", statistics.median(crowd) / median, CROWD_GOAL),
    ]
    for name, value, goal in figures:
        print(f"{name:38} {value:7.2f}   goal: at most {goal}")
    return any(value > goal for _, value, goal in figures)


if __name__ == "__main__":
    sys.exit(main())
