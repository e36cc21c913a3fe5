"""The players' view, against fights in which everything secret is marked."""

import base64
import json
import re
import zlib
from random import Random

import pytest

from rules_core import InputError, read_encounter
from rules_core.api import handle
from rules_core.formats.links import read_link
from rules_core.narration.lines import _SENTENCES
from rules_core.narration.players import players_view
from rules_core.narration.view import fight_view
from rules_core.table.secrets import _OF_ANYBODY, _OF_THEIR_OWN, secrets_in
from rules_core.table.table import Table
from rules_core.words import placeholders
from tests.encounters import random_encounter
from tests.special_encounters import special_encounter
from tests.table.helpers import do, enter, hit, miss, one, random_tap, reloaded, table_of

SECRET, FOE_HP, FOE_AC, FOE_BONUS = "XXX", 777_000, 888, 555
MARKS = (SECRET, "777", "776", "888", "868", "555")


def marked(seed):
    """Every foe has marked numbers, notes and riders. The hidden have marked names too."""
    encounter = (special_encounter if seed % 2 else random_encounter)(seed)
    if seed % 5 < 2:
        encounter["ground"] = {"distance": 60, "abreast": 2}
    for side in encounter["sides"]:
        for entry in side["combatants"]:
            entry["notes"] = SECRET
            if not side["players"]:
                entry |= {
                    "hp": FOE_HP,
                    "ac": FOE_AC * (1 if seed % 3 else -1),
                    "dr": 2,
                    "save_bonus": FOE_BONUS,
                    "cmb": FOE_BONUS,
                }
                for attack in entry["attacks"]:
                    attack |= {"effect": SECRET, "bonus": FOE_BONUS}
    lurker = one(
        f"{SECRET} lurker",
        hidden=True,
        hp=FOE_HP,
        attacks=[{"name": SECRET, "damage": "2"}],
        powers=[{"name": SECRET, "effects": [{"damage": 1}], "uses": 2}],
    )
    encounter["sides"][1]["combatants"].append(lurker)
    encounter["sides"].append({"name": f"{SECRET} side", "combatants": [lurker | {"name": f"{SECRET} spy"}]})
    return encounter


def secretive(rng, table):
    """A random tap that gives nothing away on purpose."""
    command = random_tap(rng, table)
    if command["do"] == "condition" and command["secret"]:
        command["name"] = SECRET
    if command["do"] == "effects":
        command["effects"] = [{"note": SECRET}]
    if command["do"] in ("note", "skip"):
        command["text"] = SECRET
    if command["do"] == "edit":
        command = {"do": "edit", "who": command["who"], "changes": {"notes": SECRET * 2}}
    if command["do"] in ("side", "reinforce"):
        command["side"] %= len(table.encounter.sides) - 1
    if "ally" in command:
        command["ally"] = command["side"]
    return command


@pytest.mark.parametrize("seed", range(30))
def test_nothing_marked_ever_reaches_the_players(seed):
    rng, table, lines = Random(seed), Table.start(read_encounter(marked(seed)), seed), 0
    for _ in range(60):
        try:
            table.do(secretive(rng, table))
        except InputError:
            continue
        seen = players_view(table.fight, rng.choice(["en", "ja"]))
        lines += len(seen["lines"])
        words = json.dumps(
            seen | {"lines": [(line["text"], line["working"]) for line in seen["lines"]]}, ensure_ascii=False
        )
        assert [mark for mark in MARKS if mark in words] == []
    assert lines and SECRET in json.dumps(table.log)


def told(table):
    return " ".join(line["text"] for line in players_view(reloaded(table).fight, "en")["lines"])


def test_a_foe_is_named_only_if_it_was_in_sight_then_and_is_now():
    table = table_of([one("Ada", hp=99)], [one("Lurker", hidden=True), one("Cur")], dice=(1, 6))
    hit(table, 3)
    hit(table, 4)
    do(table, "edit", who="Lurker", changes={"hidden": False})
    assert "Something unseen hits Ada for 3. Cur hits Ada for 4." in told(table)
    do(table, "edit", who="Cur", changes={"hidden": True})
    assert "Something unseen hits Ada for 3. Something unseen hits Ada for 4." in told(table)


@pytest.mark.parametrize("seed", range(20))
def test_foes_hidden_in_mid_fight_vanish_from_all_that_the_players_saw(seed):
    encounter = (special_encounter if seed % 2 else random_encounter)(seed)
    wight = one(f"{SECRET} wight", hp=200, traits=["undead"], hd="3")
    encounter["sides"][1]["combatants"].append(wight | {"count": 2})
    encounter["sides"].append({"name": f"{SECRET} side", "combatants": [wight | {"name": f"{SECRET} spy"}]})
    table = Table.start(read_encounter(encounter), seed)
    do(table, "round")
    do(table, "reinforce", side=1, combatants=[wight | {"name": f"{SECRET} latecomer"}])
    do(table, "round")
    assert SECRET in told(table)
    for fighter in list(table.fight.fighters):
        if SECRET in fighter.name:
            table.do(
                {"do": "edit", "who": fighter.id, "changes": {"hidden": True, "name": f"? {fighter.id}"}}
            )
    seen = players_view(table.fight, "en")
    assert SECRET not in json.dumps(seen) and "?" not in json.dumps(seen)
    assert all(line["text"] for line in seen["lines"])
    assert [line["id"] for line in seen["lines"]] == list(range(len(seen["lines"])))


def foes_seen(table):
    return [tile["name"] for tile in players_view(table.fight, "en")["sides"][1]["fighters"]]


def test_no_gap_in_the_numbers_gives_a_foe_away_and_the_referee_is_told_what_the_players_call_it():
    table = table_of([one("Ada", hp=99)], [one("Orc", count=3), one("Guard 7")], dice=(1, 6))
    for damage in (1, 2, 3):
        hit(table, damage)
    do(table, "edit", who="Orc 2", changes={"hidden": True})
    assert foes_seen(table) == ["Orc 1", "Orc 2", "Guard 7"]
    assert "Something unseen hits Ada for 2. Orc 2 hits Ada for 3." in told(table)
    assert "Orc 3" not in json.dumps(players_view(table.fight, "en"))
    states = [tile["states"] for tile in fight_view(table, "en")["sides"][1]["fighters"]]
    assert states == [[], ["hidden"], ["“Orc 2” to the players"], []]
    do(table, "edit", who="Orc 3", changes={"hidden": True})
    assert foes_seen(table) == ["Orc", "Guard 7"]
    do(table, "reinforce", side=1, combatants=[one("Orc")], round=5)
    do(table, "reinforce", side=1, combatants=[one("Orc")])
    assert foes_seen(table) == ["Orc 1", "Guard 7", "Orc 2"]


def test_one_who_is_taken_out_in_plain_sight_renumbers_nobody():
    table = table_of([one("Ada", hp=99)], [one("Orc", count=3)], dice=(1, 6))
    do(table, "leave", who="Orc 2", **{"as": "removed"})
    assert foes_seen(table) == ["Orc 1", "Orc 3"]


@pytest.mark.parametrize("preset", ["blended", "pathfinder"])
def test_reinforcements_that_arrive_hidden_change_nothing_that_the_players_see(preset):
    sides = [{"name": "Party", "players": True, "combatants": [one("Ada", hp=99)]}]
    sides.append({"name": "Foes", "combatants": [one("Orc", count=2, hp=99)]})
    table = Table.start(read_encounter({"rules": {"preset": preset}, "sides": sides}), 1)
    do(table, "round")
    before = players_view(table.fight, "en")
    do(table, "reinforce", side=1, combatants=[one("Orc", hidden=True)])
    assert players_view(table.fight, "en") == before
    do(table, "reinforce", new_side="Assassins", combatants=[one("Assassin", hidden=True)])
    # A new side has a die to roll, so the coming round's order may no longer be settled.
    assert players_view(table.fight, "en") | {"ribbon": before["ribbon"]} == before
    assert "Assassin" not in json.dumps(players_view(table.fight, "en"))


def asked(op, **request):
    return json.loads(handle(json.dumps({"op": op, **request})))["ok"]


def decoded(fragment):
    """As the manual describes it, and with no code of the package."""
    data = re.sub(r"(.{200})-", r"\1", fragment.removeprefix("#rc2.").removesuffix(".end"))
    return zlib.decompress(base64.urlsafe_b64decode(data + "==")).decode()


@pytest.mark.parametrize("seed", range(8))
def test_a_link_for_players_holds_their_view_and_nothing_marked(seed):
    start = {"encounter": marked(seed) | {"name": SECRET, "notes": SECRET}, "seed": 999_000 + seed}
    asked("fight.start", id="marked", **start)
    links = [asked("link.make", for_players=True, **start)]
    for _ in range(2):
        asked("fight.do", id="marked", command={"do": "note", "text": SECRET})
        asked("fight.do", id="marked", command={"do": "round"})
        links.append(asked("link.make", id="marked", for_players=True))
    for link in links:
        assert [mark for mark in (*MARKS, "999") if mark in decoded(link["fragment"])] == []
        assert link["secrets"][:2] == ["foes", "notes"]
    view = asked("fight.players", id="marked")
    assert json.loads(decoded(links[-1]["fragment"])) == {"kind": "players", "lang": "en", "view": view}
    assert SECRET in json.dumps(read_link(asked("link.make", id="marked")["fragment"]).save)
    with pytest.raises(InputError, match="for players"):
        read_link(links[-1]["fragment"])

    short = asked("link.make", id="marked", for_players=True, lengths=[len(links[-1]["fragment"]) - 50])
    assert json.loads(decoded(short["fragment"]))["view"]["lines"] == view["lines"][-short["lines"] :]
    assert short["lines"] < len(view["lines"])


def test_each_kind_of_secret_is_found_and_a_plain_fight_has_none():
    table = table_of([one("Ada")], [one("Cur")], dice=(6, 1))
    assert secrets_in(table.fight) == []
    for secret, command, details in [
        ("foes", "edit", {"who": "Cur", "changes": {"hidden": True}}),
        ("foes", "reinforce", {"side": 1, "combatants": [one("Wight")], "round": 4}),
        ("notes", "note", {"text": "The cur is the prince."}),
        ("notes", "edit", {"who": "Cur", "changes": {"notes": "A prince"}}),
        ("conditions", "condition", {"who": "Ada", "name": "cursed", "secret": True}),
    ]:
        do(table, command, **details)
        assert secrets_in(table.fight) == [secret]
        do(table, "undo")


def test_a_condition_is_shown_unless_it_is_secret():
    table = table_of([one("Ada")], [one("Cur")], dice=(6, 1))
    do(table, "condition", who="Cur", name="shaken", rounds=1)
    do(table, "condition", who="Cur", name="cursed", rounds=1, secret=True)
    assert players_view(table.fight, "en")["sides"][1]["fighters"][0]["states"] == ["shaken"]
    do(table, "round")
    assert "“shaken” ends" in told(table) and "cursed" not in told(table)


def test_a_foe_that_is_taken_out_before_it_arrives_is_never_shown():
    table = table_of([one("Ada")], [one("Cur"), one("Latecomer", arrives=3)], dice=(6, 1))
    do(table, "leave", who="Latecomer", **{"as": "fled"})
    assert "Latecomer" not in json.dumps(players_view(table.fight, "en"))


def test_the_words_of_a_ruling_or_a_plain_line_need_only_what_the_players_may_see():
    # A condition's line has other words when it has no end, and the players are never told its end.
    for kind in {*_OF_ANYBODY, *_OF_THEIR_OWN} - {"ruling.condition", *_SENTENCES}:
        allowed = f"actor target round {_OF_ANYBODY.get(kind, '')} {_OF_THEIR_OWN.get(kind, '')}".split()
        assert placeholders(f"log.{kind}") <= set(allowed), kind


def test_the_players_log_names_a_spell_once():
    table = table_of([one("Ada", level=1, powers=["magic missile"])], [one("Cur")], dice=(6, 1))
    do(table, "use", who="Ada", power="magic missile", targets=["Cur"])
    do(table, "roll")
    texts = [line["text"] for line in players_view(table.fight, "en")["lines"]]
    assert "The spell falls on Cur." in texts
    assert not any("uses magic missile" in text for text in texts)


def test_a_hidden_side_that_wins_initiative_does_not_push_the_others_to_low():
    sides = [{"name": "Party", "players": True, "combatants": [one("Ada")]}]
    sides.append({"name": "Foes", "combatants": [one("Orc")]})
    sides.append({"name": "Assassins", "combatants": [one("Assassin", hidden=True)]})
    table = Table.start(read_encounter({"rules": {"preset": "phased"}, "sides": sides}), 1)
    enter(table, 4, 2, 6)
    for _ in range(3):
        phases = players_view(table.fight, "en")["ribbon"]
        order = [(each["phase"], beat["who"][0]["names"]) for each in phases for beat in each["beats"]]
        assert order == [("high", "Ada"), ("low", "Orc")]
        miss(table)
    lines = players_view(table.fight, "en")["lines"]
    assert lines and not any("phase" in line for line in lines)


def test_a_secret_curse_does_not_show_in_its_bearers_armour_class():
    table = table_of([one("Ada")], [one("Orc")])
    before = players_view(table.fight, "en")
    do(table, "condition", who="Ada", name="cursed", ac=-2, secret=True)
    assert players_view(table.fight, "en") == before
    do(table, "condition", who="Ada", name="lucky", ac=1)
    assert players_view(table.fight, "en")["sides"][0]["fighters"][0]["ac"] == 4


@pytest.mark.parametrize("hidden", [False, True])
def test_dropping_behind_in_a_tie_shows_only_if_the_rival_does(hidden):
    table = table_of([one("Ada")], [one("Orc", hidden=hidden)])
    do(table, "order", who="Ada", order={"do": "hold"})
    enter(table, 3, 3)
    miss(table)
    [ada] = players_view(table.fight, "en")["sides"][0]["fighters"]
    [as_the_referee_sees_her] = fight_view(table, "en")["sides"][0]["fighters"]
    assert as_the_referee_sees_her["states"]
    assert ada["states"] == ([] if hidden else as_the_referee_sees_her["states"])
