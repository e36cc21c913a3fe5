"""Two stores, with random work on each and backups between them: nothing is lost, and they converge.

Each piece of work writes a mark that is found nowhere else. A mark must last unless a device that had it
wrote over it. Every question is answered with "Both".
"""

import json
import random
import re

import pytest

from tests.browser.devices import back_up, begin_restore, choose, restore
from tests.browser.shell import WITH_CAMPAIGNS, sample

MARK = re.compile(r"mark\d+x")
KINDS = ("campaigns", "encounters", "fights", "creatures")
MEMBERS = ("Rowan", "Sister Maud", "Tamsin", "Lark")

READ = """async (kinds) => {
  const { listRecords, loadRecord } = await import("./src/store/records.js");
  const all = {};
  for (const kind of kinds) {
    all[kind] = {};
    for (const { id, origin } of await listRecords(kind))
      if (origin !== "example") all[kind][id] = await loadRecord(kind, id);
  }
  return JSON.stringify(all);
}"""
WRITE = """async ([kind, record, steps]) => {
  const { writeRecord } = await import("./src/store/records.js");
  return writeRecord({ kind, record: { ...record, updated: Date.now() }, steps });
}"""
CALL = """async ([op, args]) => (await import("./src/engine/client.js")).engine.call(op, args)"""
SEND = """async ([id, command]) => {
  await (await import("./src/workspace/fights.js")).showStoredFight(id);
  await (await import("./src/workspace/workspace.js")).workspace.value.fight.send(command);
}"""


def starting_backup():
    backup, first = sample("backup.json", WITH_CAMPAIGNS), sample("backup.json")
    backup["campaigns"][0]["campaign"]["fighting"] = None
    return backup | {kind: first[kind] for kind in ("encounters", "creatures")}


def in_force(kind, loaded):
    """What a record holds, less its dates, its picture and what has been undone."""
    record = loaded["record"]
    if kind == "fights":
        steps = loaded["steps"][: record["save"]["position"]]
        return [record["name"], [each["step"]["events"] for each in steps]]
    if kind == "campaigns":
        return record["campaign"] | {"undone": None}
    return record.get("encounter") or record["combatant"]


class Device:
    def __init__(self, page, rng, marks, ids):
        self.page, self.rng, self.marks, self.ids = page, rng, marks, ids
        self.touched = set()

    def read(self):
        return json.loads(self.page.evaluate(READ, KINDS))

    def contents(self):
        return {
            kind: {id: in_force(kind, each) for id, each in all.items()} for kind, all in self.read().items()
        }

    def work(self):
        """Returns the marks that it wrote, and those that it wrote over."""
        kind = self.rng.choice(["campaigns"] * 6 + list(KINDS[1:]))
        id, mark = self.ids[kind], next(self.marks)
        loaded = self.read()[kind][id]
        before = set(MARK.findall(json.dumps(in_force(kind, loaded))))
        self.touched |= getattr(self, kind)(loaded["record"], mark)
        if kind != "fights":
            assert self.page.evaluate(WRITE, [kind, loaded["record"], []]) != "conflict"
        after = set(MARK.findall(json.dumps(in_force(kind, self.read()[kind][id]))))
        return after - before, before - after

    def campaigns(self, record, mark):
        return self.rng.choice([self.room, self.room, self.rooms, self.party, self.party])(record, mark)

    def encounters(self, record, mark):
        field = self.rng.choice(["name", "notes"])
        record["encounter"][field] = mark
        return {("encounter", field)}

    def creatures(self, record, mark):
        record["combatant"]["notes"] = mark
        return {"creature"}

    def fights(self, record, mark):
        undoes = record["save"]["position"] > 2 and self.rng.random() < 0.3
        self.page.evaluate(SEND, [record["id"], {"do": "undo"} if undoes else {"do": "note", "text": mark}])
        return {"fight"}

    def room(self, record, mark):
        room = self.rng.choice(record["campaign"]["rooms"])
        part = self.rng.choice(["name", "notes", "foes", "done"])
        if part == "done":
            room["done"] = not room["done"]
        elif part == "foes":
            room["encounter"]["sides"][1]["combatants"][0]["notes"] = mark
        else:
            room["encounter"][part] = mark
        return {(room["id"], part)}

    def rooms(self, record, mark):
        campaign = record["campaign"]
        rooms, way = campaign["rooms"], self.rng.choice(["add", "add", "move", "delete", "rename"])
        if way == "rename":
            campaign["name"] = mark
        elif way == "move":
            rooms.insert(self.rng.randrange(len(rooms)), rooms.pop(self.rng.randrange(len(rooms))))
        elif way == "delete" and len(rooms) > 2:
            gone = rooms.pop(self.rng.randrange(len(rooms)))
            return {(gone["id"], part) for part in ("name", "notes", "foes", "done")}
        else:
            room = starting_backup()["campaigns"][0]["campaign"]["rooms"][2] | {"id": mark.upper()}
            room["encounter"]["name"] = mark
            rooms.insert(self.rng.randint(0, len(rooms)), room)
            return set()
        return {way}

    def party(self, record, mark):
        who = self.rng.choice(MEMBERS)
        steps = [
            ({"do": "note", "text": mark}, ()),
            ({"do": "note", "text": mark, "points": 40}, MEMBERS),
            ({"do": "adjust", "who": who, "experience": int(mark[4:-1]) * 1000}, [who]),
        ]
        if len(record["campaign"]["journal"]) > 2:
            steps.append(({"do": "undo"}, [*MEMBERS, "journal"]))
        step, touched = self.rng.choice(steps)
        asked = {"campaign": record["campaign"], "change": step, "seed": 1, "on": "2027-01-01"}
        record["campaign"] = self.page.evaluate(CALL, ["campaign.change", asked | {"under_way": False}])
        return {*touched, "any step"}


def may_ask(one, other):
    """Only where both have touched the same thing since they last agreed."""
    undid = any("journal" in a.touched and "any step" in b.touched for a, b in ((one, other), (other, one)))
    return undid or bool((one.touched & other.touched) - {"any step"})


@pytest.mark.parametrize("seed", [1])
def test_nothing_is_lost_and_both_converge(open_page, seed, rounds=5):
    rng, marks, start = random.Random(seed), (f"mark{n}x" for n in range(1, 10_000)), starting_backup()
    ids = {kind: start[kind][0]["id"] for kind in KINDS}
    devices = [Device(open_page(), rng, marks, ids) for _ in range(2)]
    for device in devices:
        restore(device.page, start)
    alive, files, copies = set(), [], 0

    def take_in(device, file):
        nonlocal copies
        if begin_restore(device.page, file):
            assert may_ask(*devices), device.page.get_by_role("dialog").inner_text()
            copies += device.page.locator(".merge-dispute").count()
            choose(device.page, "Both")

    for _ in range(rounds):
        for _ in range(rng.randint(4, 14)):
            device, roll = rng.choice(devices), rng.random()
            if roll < 0.75:
                written, overwritten = device.work()
                alive = (alive | written) - overwritten
            elif roll < 0.87 or not files:
                files.append(back_up(device.page))
            else:
                take_in(device, rng.choice(files[-3:]))

        one, other = rng.sample(devices, 2)
        take_in(one, back_up(other.page))
        files.append(back_up(one.page))
        restore(other.page, files[-1])
        contents = one.contents()
        assert contents == other.contents()
        assert alive <= set(MARK.findall(json.dumps(contents)))
        assert sum(map(len, contents.values())) <= 6 + copies

        restore(rng.choice(devices).page, rng.choice([start, *files]))
        assert one.contents() == other.contents() == contents
        one.touched, other.touched = set(), set()
