"""Lists and start-up with a full store, in Chromium: python -m tests.benchmarks.lists

One browser has the site at two addresses, and so two stores. In each the page plays ten fights to their end.
In the full one these are then copied, pictures and steps included, and so are a campaign, its rooms and its
journal. Visits to the two take turns.
"""

import argparse
import json
import statistics
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from rules_core.examples import examples
from rules_core.formats.links import encounter_link
from tests.benchmarks.bare_chromium import launch
from tests.benchmarks.startup import RESOLVE_FIGHT, STOPWATCH, spread, wait
from tests.browser.harness import Host
from tests.browser.shell import WITH_CAMPAIGNS, sample
from web.builder.site import build
from web.builder.tools import chromium_path

RECORDS, PLAYED = 500, 10
CAMPAIGNS, ROOMS = 10, 50
LIST_GOAL_MS = 300
# "No slower", with room for the noise between two visits.
RATIO_GOAL = 1.15

PLAY = """async (count) => {
  const { workspace } = await import("./src/workspace/workspace.js");
  const { startFight } = await import("./src/workspace/fights.js");
  for (let played = 0; played < count; played++) {
    await workspace.value.draft.edit((encounter) => ({ ...encounter, name: `Room ${played}` }));
    await startFight();
    await workspace.value.fight.send({ do: "resolve" });
  }
}"""
FILL = """async (count) => {
  const answer = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await answer(indexedDB.open("roundcaller"));
  const all = (name) => answer(database.transaction(name).objectStore(name).getAll());
  const [fights, steps, [encounter]] = await Promise.all(["fights", "steps", "encounters"].map(all));
  const finished = fights.filter((fight) => fight.over);
  const writing = database.transaction(["fights", "steps", "encounters"], "readwrite");
  const put = (name, record) => writing.objectStore(name).put(record);
  const older = (record, n) => ({ ...record, id: crypto.randomUUID(), updated: record.updated - n * 36e5 });
  for (let n = finished.length; n < count; n++) {
    const played = finished[n % finished.length];
    const copy = { ...older(played, n), name: `Evening ${n}`, link: null };
    put("fights", copy);
    for (const row of steps) if (row.fight === played.id) put("steps", { ...row, fight: copy.id });
  }
  for (let n = 1; n < count; n++)
    put("encounters", { ...older(encounter, n), encounter: { ...encounter.encounter, name: `Cave ${n}` } });
  await new Promise((resolve) => (writing.oncomplete = resolve));
  const size = JSON.stringify(await all("fights")).length;
  database.close();
  return size;
}"""
ADD_CAMPAIGNS = """(records) => new Promise((resolve) => {
  indexedDB.open("roundcaller").onsuccess = ({ target: { result: database } }) => {
    const writing = database.transaction("campaigns", "readwrite");
    for (const record of records) writing.objectStore("campaigns").put(record);
    writing.oncomplete = () => resolve(database.close());
  };
})"""
# Each time ends in a task after the frame that first shows what is awaited.
TIME_SAVED = """async (wanted) => {
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const time = async (act, isShown) => {
    const start = performance.now();
    act();
    while (!isShown()) await new Promise((resolve) => setTimeout(resolve));
    await frame();
    return performance.now() - start;
  };
  const button = (name) => [...document.querySelectorAll("button")]
    .findLast((each) => (each.ariaLabel ?? each.textContent).trim().startsWith(name));
  const list = (name) => document.querySelector(`dialog ul[aria-label=${name}]`)?.textContent ?? "";
  button("Menu").click();
  await new Promise((resolve) => setTimeout(resolve, 500));
  const opening = await time(() => button("Saved").click(), () => list("Fights") && list("Encounters"));
  const box = document.querySelector("dialog [type=search]");
  const type = () => Object.assign(box, { value: wanted }).dispatchEvent(new Event("input"));
  const search = await time(type, () => list("Fights").startsWith(wanted));
  const rest = () => new Promise((resolve) => setTimeout(resolve, 500));
  document.querySelector("dialog[open] [aria-label=Close]").click();
  await rest();
  const keepParty = !button("Campaign");
  if (keepParty) button("Menu").click();
  await rest();
  const way = keepParty ? button("Keep a party") : button("Campaign");
  const campaign = await time(() => way.click(), () => document.querySelector(".campaign-hp"));
  button("Fight").click();
  await rest();
  return { opening, search, campaign };
}"""


def call(evaluate, function, argument):
    return evaluate(f"({function})({json.dumps(argument)})")


def campaigns(count, rooms):
    """With a fight in the journal for each room."""
    record = sample("campaign.json", WITH_CAMPAIGNS)["campaign"]
    few = record["campaign"]
    many = few | {
        "fighting": None,
        "rooms": [room | {"id": str(n), "seed": n} for n, room in zip(range(rooms), cycle(few["rooms"]))],
        "journal": few["journal"][:1] + few["journal"][-1:] * rooms,
    }
    return [record | {"id": str(n), "stamp": "", "campaign": many} for n in range(count)]


def prepare(browser, url, link, count, kept):
    """Leave this many finished fights and encounters. Gives the size of the fights' records, as JSON."""
    with browser.tab(url + link, STOPWATCH) as evaluate:
        wait(evaluate, "document.documentElement.dataset.nextStart")
        evaluate(RESOLVE_FIGHT)
        wait(evaluate, "times.fight")
        call(evaluate, PLAY, PLAYED - 1)
        call(evaluate, ADD_CAMPAIGNS, kept)
        return call(evaluate, FILL, count)


def visit(browser, url, link, oldest):
    with browser.tab(url + link, STOPWATCH) as evaluate:
        linked = wait(evaluate, "times.ready && times.fight")
    with browser.tab(url, STOPWATCH) as evaluate:
        bare = wait(evaluate, "times.ready && times.fight")
        saved = call(evaluate, TIME_SAVED, oldest)
    return {
        "Start-up: saved fight on screen": bare["fight"],
        "Start-up: Python ready": bare["ready"],
        "Start-up: a known link on screen": linked["fight"],
        "List: Saved opens": saved["opening"],
        "List: a campaign opens": saved["campaign"],
        "A search at once for the oldest fight": saved["search"],
    }


def measure(folder, runs):
    build(folder / "site")
    example = examples()[0]
    link = encounter_link(example["encounter"], example["seed"])
    few, full = Host(folder / "site"), Host(folder / "site")
    with launch(chromium_path() or sys.exit("Put Chromium on PATH."), folder / "profile") as browser:
        prepare(browser, few.url, link, PLAYED, campaigns(1, 4))
        size = prepare(browser, full.url, link, RECORDS, campaigns(CAMPAIGNS, ROOMS))
        print(f"{browser.version}; {RECORDS} fights, whose records are {size / 1e6:.1f} MB of JSON")
        stores = ((few.url, "Room 0"), (full.url, f"Evening {RECORDS - 1}"))
        return [[visit(browser, url, link, oldest) for url, oldest in stores] for _ in range(runs)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=7)
    with tempfile.TemporaryDirectory() as folder:
        runs = measure(Path(folder), parser.parse_args().runs)

    print(f"{f'Median (least to most) of {len(runs)}, ms':40}{f'{PLAYED} of each':22}{RECORDS} of each")
    met = True
    for name in runs[0][0]:
        few, full = ([run[store][name] for run in runs] for store in (0, 1))
        line = f"{name:40}{spread(few):22}{spread(full):22}"
        if name.startswith("Start-up"):
            ratio = statistics.median(after / before for before, after in zip(few, full, strict=True))
            met &= ratio <= RATIO_GOAL
            line += f"ratio {ratio:.2f}; goal {RATIO_GOAL}"
        elif name.startswith("List"):
            met &= statistics.median(full) < LIST_GOAL_MS
            line += f"goal {LIST_GOAL_MS}"
        print(line)
    return met


if __name__ == "__main__":
    sys.exit(0 if main() else "A goal was missed.")
