"""A campaign driven as the page drives it."""

import json
from copy import deepcopy

from rules_core import read_encounter
from rules_core.campaign import lock, party
from rules_core.campaign.changes import make_change
from rules_core.campaign.finishing import summary_of
from rules_core.campaign.record import new_campaign
from rules_core.table.table import Table
from tests.table.helpers import one

TODAY = "2026-03-14"


class Evening:
    def __init__(self, members, rules="stunlock"):
        self.campaign = new_campaign({"rules": {"preset": rules, "stun": False}})
        self.step("edit", party=[{"entry": each} for each in members], began_with={})

    def step(self, do, table=None, seed=None, **arguments):
        before = deepcopy(self.campaign)
        seed = len(before["journal"]) if seed is None else seed
        after = make_change(self.campaign, {"do": do, **arguments}, seed, TODAY, table)
        assert self.campaign == before
        self.campaign = json.loads(json.dumps(after))

    def start(self, foes=None, room=None, **fields):
        """In a new room of these foes, or in the room at that place."""
        campaign = self.campaign
        if room is None:
            sides = [
                {"name": "Party", "players": True, "combatants": []},
                {"name": "Foes", "combatants": foes or [one("Orc", hp=5, xp=15)]},
            ]
            encounter = {"name": "Guard room", "rules": campaign["rules"], "sides": sides} | fields
            room = len(campaign["rooms"])
            campaign["rooms"].append({"id": f"room {room}", "encounter": encounter, "seed": 1, "done": False})
        room = campaign["rooms"][room]
        here = [member for member in campaign["party"] if not (member["away"] or member["dead"])]
        own, *others = room["encounter"]["sides"]
        sides = [own | {"combatants": [member["entry"] for member in here]}, *others]
        self.campaign = lock.enter(campaign, "it", room["id"], sides[0]["combatants"], under_way=False)
        encounter = read_encounter(room["encounter"] | {"sides": sides})
        return Table.start(encounter, room["seed"], app_dice=campaign["app_dice"])

    def summary(self, table, **choices):
        return summary_of(table, self.campaign["fighting"], self.campaign["party"], choices).shown("en")

    def finish(self, table, how="fled", **choices):
        table.do({"do": "end_fight", "as": how})
        self.step("fight", table, fight="it", **choices)

    def __getitem__(self, name):
        return next(each for each in party.shown(self.campaign, "en")["members"] if each["name"] == name)

    @property
    def names(self):
        return [member["entry"]["name"] for member in self.campaign["party"]]

    @property
    def last(self):
        entry = self.campaign["journal"][-1]
        return [text["en"] for text in (entry["title"], *entry["lines"])]
