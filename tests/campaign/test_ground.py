"""What a campaign keeps of the ground: a marching order and each room's own, and nothing of a fight's."""

import json

from rules_core.api import handle
from rules_core.campaign.rooms import as_room
from tests.campaign.helpers import Evening
from tests.table.helpers import one

CORRIDOR = {"distance": 0, "abreast": 2}


def ranks(table):
    return {fighter.name: fighter.rank for fighter in table.fight.fighters if fighter.side.entry.players}


def edited(evening, change):
    members = [{"id": each["id"], "entry": each["entry"]} for each in evening.campaign["party"]]
    evening.step("edit", party=change(members), began_with={each["id"]: each["entry"] for each in members})


def test_the_marching_order_and_the_rear_hold_in_every_room():
    evening = Evening([one(name, hp=30) for name in ("Wiz", "Pip", "Ulf", "Ida")])
    edited(evening, lambda party: [party[0] | {"entry": party[0]["entry"] | {"rear": True}}, *party[:0:-1]])
    for _ in range(2):
        table = evening.start(ground=CORRIDOR)
        assert ranks(table) == {"Wiz": "behind", "Ida": "front", "Ulf": "front", "Pip": "behind"}
        evening.finish(table)
        evening.step("rest", days=1)


def test_places_ranks_plans_and_flight_end_with_their_fight():
    bow = [{"name": "bow", "attacks": [{"name": "long bow"}]}]
    evening = Evening([one("Ulf", hp=30, alternatives=bow), one("Ida", hp=30, at=40), one("Pip", hp=30)])
    before = [member["entry"] for member in evening.campaign["party"]]
    table = evening.start([one("Orc", hp=500)], ground={"distance": 600})
    table.do({"do": "place", "who": [0], "at": -70})
    table.do({"do": "rank", "who": [1], "rank": "behind"})
    table.do({"do": "plan", "who": [0], "plan": "shoot"})
    table.do({"do": "order", "who": 2, "order": {"do": "flee"}})
    table.do({"do": "round"})
    assert table.fight.fighters[2].marks.flight
    evening.finish(table)
    assert [member["entry"] for member in evening.campaign["party"]] == before
    party = evening.start(ground={"distance": 60}).fight.fighters[:3]
    assert {(f.at, f.standing, f.entry.rear, f.marks.plan, f.marks.flight) for f in party} == {
        (0, True, False, None, "")
    }


def test_foes_who_are_left_go_back_to_their_posts_on_the_rooms_own_ground():
    evening = Evening([one("Ulf", hp=300)])
    table = evening.start([one("Orc", hp=500), one("Sentry", hp=500, at=40)], ground={"distance": 90})
    table.do({"do": "width", "abreast": 1})
    table.do({"do": "round"})
    evening.finish(table, how="flight")
    fight = evening.start(room=0).fight
    assert ([fighter.at for fighter in fight.fighters], fight.ground.abreast) == ([0, 90, 40], None)


def test_a_change_of_game_keeps_the_partys_speeds_in_step_with_its_rooms():
    evening = Evening([one("Ulf", hp=30, move=60)])
    evening.finish(evening.start([one("Orc", hp=5, move=90)], ground=CORRIDOR), how="parley")
    for step, speeds in (
        ({"do": "rules", "rules": {"preset": "pathfinder"}}, (20, 30)),
        ({"do": "undo"}, (60, 90)),
    ):
        evening.step(**step)
        [member], [room] = evening.campaign["party"], evening.campaign["rooms"]
        assert (member["entry"]["move"], room["encounter"]["sides"][1]["combatants"][0]["move"]) == speeds


def test_a_room_keeps_the_ground_that_it_came_with_and_a_keys_rooms_begin_in_melee():
    campaign = Evening([one("Ulf", hp=30)]).campaign
    assert as_room({"ground": CORRIDOR, "sides": []}, campaign, "en")["ground"] == CORRIDOR
    assert "ground" not in as_room({"sides": []}, campaign, "en")
    text = '1. Hall. An ogre (AC 5, HD 4+1, hp 20, #AT 1, D 1-10, MV 9", SZ L).\n\n2. Store. Flour.'
    [hall, _] = json.loads(handle(json.dumps({"op": "paste.key", "text": text, "own": []})))["ok"]["rooms"]
    room = as_room(hall["room"], campaign, "en")
    assert room["ground"] == {}
    assert {"move": 90, "size": "large"}.items() <= room["sides"][1]["combatants"][0].items()
