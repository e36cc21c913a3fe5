"""Spells and items listed by name alone, and all that runs out: slots, swaps, charges and arrows."""

from contextlib import suppress
from random import Random

import pytest

from rules_core import InputError
from rules_core.analysis.omissions import omissions
from rules_core.analysis.scenario import Scenario
from rules_core.encounter import read_combatant
from rules_core.encounter.known.spells import powers_of
from rules_core.formats.statblocks import read_stat_blocks
from rules_core.narration.card import card
from rules_core.narration.lines import line
from rules_core.narration.sheet import sheet
from rules_core.narration.view import fight_view
from tests.campaign.helpers import Evening
from tests.fights import HOLD, fight, hero, soldier, weapon
from tests.table.helpers import do, enter, events, fighter, hit, one, random_tap, reloaded, table_of


def left(table, name="Ada"):
    shown = sheet(table.fight, fighter(table, name), "en")["powers"]
    return {each["name"]: each.get("shared", {}).get("text", each["uses_left"]) for each in shown}


def use(table, power, target="Ada", **more):
    do(table, "use", who="Ada", power=power, targets=[target], now=True, roll=True, **more)


def pack(evening, name="Ada"):
    return {each["title"]: (each["left"], each["size"]) for each in evening[name]["supplies"]}


def power(written, game="pathfinder"):
    entry = read_combatant(hero("Ada", level=9, casting_bonus=5, powers=[written]))
    return powers_of(entry, game)[0]


@pytest.mark.parametrize("rules", ["phased", "stunlock"])
def test_a_spell_listed_by_name_is_spent_timed_and_waits_for_its_effect(rules):
    listed = {"name": "Otto's jig", "uses": 2, "timer": 3, "note": "It dances."}
    table = table_of([one("Ada", powers=[listed])], [one("Cur")], rules, (6, 1))
    do(table, "use", who="Ada", power="Otto's jig", targets=["Ada"])
    table = reloaded(table)
    shown = card(table.fight, table.question, "en")
    assert (shown["kind"], events(table, "note")[0]["text"], left(table)) == (
        "spell",
        "It dances.",
        {"Otto's jig": 1},
    )
    assert [(c.influence.name, c.until) for c in fighter(table, "Ada").conditions] == [("Otto's jig", 4)]
    assert fight_view(table, "ja")


def test_an_item_used_on_the_apps_dice_still_offers_its_effect():
    table = table_of([one("Bo")], [one("Ada", powers=["potion of jigs"])])
    do(table, "dice", side="Foes", app=True)
    use(table, "potion of jigs")
    assert line(events(table, "power")[0], "en")["cast"]


def test_automatic_play_leaves_it_and_the_odds_name_it():
    table = table_of([one("Ada", powers=["Otto's jig"])], [one("Cur")])
    assert not events(table.play_out(1), "spell")
    assert [each["what"] for each in omissions(Scenario(table.encounter), "en")] == ["Otto's jig"]


@pytest.mark.parametrize("name", ["firebal", "fierball", "fireballl", "firebell", "scroll of firebal"])
def test_a_name_one_slip_from_a_known_one_is_queried(name):
    with pytest.raises(InputError, match="fireball”"):
        power(name)
    assert power({"name": name, "as_written": True}).by_name


def test_an_item_has_its_makers_numbers_and_not_its_users():
    wand = power("wand of fireballs (20 charges)")
    assert (wand.name, wand.uses, wand.level, wand.spell) == ("wand of fireballs", 20, 5, False)
    assert (wand.effects[0].dc, str(wand.effects[0].fail[0].dice)) == (14, "5d6")
    assert power("ファイアーボールの巻物").spell
    assert power("wand of magic missiles", "old_school").shots == 1
    assert power("wand of fireballs", "old_school").effects[0].column == "wands"


def test_a_spontaneous_casters_spells_share_slots_and_then_take_higher_ones():
    spells = ["magic missile", "shield", {"name": "jig", "spell_level": 2}, "daze"]
    table = table_of([hero("Ada", slots="2/1", powers=spells)], [hero("Cur")], "pathfinder")
    use(table, "shield")
    assert list(left(table).values()) == ["level 1: 1 left", "level 1: 1 left", "level 2: 1 left", None]
    use(table, "magic missile", "Cur")
    assert left(table)["shield"] == "level 2: 1 left"
    use(table := reloaded(table), "shield")
    assert list(left(table).values()) == [0, 0, 0, None]


def test_a_cleric_swaps_a_prepared_spell_of_that_level_or_higher_but_no_domain_spell():
    spells = ["bless", "hold person", {"name": "doom", "no_swap": True}]
    cleric = hero("Ada", level=3, powers=spells, **{"class": "cleric"})
    table = table_of([cleric], [hero("Cur")], "pathfinder")
    assert left(table)["cure moderate wounds"] == "by a swap"
    use(table, "cure light wounds", gives_up="hold person")
    assert list(left(table).values()) == [1, 0, 1, "by a swap", 0]
    use(table, "cure light wounds")
    assert list(left(table).values()) == [0, 0, 1, 0, 0]


def test_a_lost_spell_that_is_allowed_after_all_costs_one_slot():
    ada = one("Ada", slots=[2], powers=["magic missile"])
    table = table_of([ada, one("Bo")], [one("Cur")], "phased", (1, 6))
    hit(table, 3)
    do(table, "use", who="Ada", power="magic missile", targets=["Cur"], now=True, roll=True)
    assert [event["outcome"] for event in events(table, "spell")] == ["lost"]
    assert fighter(table, "Ada").marks.used == {"slots:1": 1}
    do(table := reloaded(table), "restore_spell", who="Ada")
    assert [event["name"] for event in events(table, "power")] == ["magic missile"]
    assert fighter(table, "Ada").marks.used == {"slots:1": 1}


def test_rest_renews_spells_and_slots_but_no_item_and_a_borrowed_spell_is_not_kept():
    own_wand = {"name": "Wand of sparks", "uses": 14, "effects": [{"damage": 1}]}
    evening = Evening([one("Ada", slots=[2], powers=["shield", own_wand, "scroll of sleep"])])
    table = evening.start([one("Cur", hp=400)])
    for name in ("Wand of sparks",) * 3 + ("scroll of sleep", "fireball"):
        use(table, name, "Cur")
    use(table, "shield")
    evening.finish(reloaded(table))
    evening.step("cast", who="Ada", power="sleep")
    assert pack(evening)["level 1 slots"] == (1, 2)
    evening.step("rest", days=0)
    assert pack(evening) == {"level 1 slots": (2, 2), "Wand of sparks": (11, 14), "scroll of sleep": (0, 1)}


def test_a_list_and_a_pack_are_changed_between_fights():
    bow = [weapon(name="short bow", ammunition=5)]
    evening = Evening([one("Ada", attacks=bow, powers="sleep, web, wand of sparks (9)")])
    counts = {"sleep": 2, "web": 0, "jig": 1, "wand of sparks": 4, "ammunition:short bow": 20}
    evening.step("prepare", who="Ada", counts=counts)
    assert "web: 1 → 0" in evening.last
    evening.step("rest", days=0)
    assert list(pack(evening).values()) == [(2, 2), (0, 0), (4, 9), (1, 1), (20, 20)]
    assert [each["name"] for each in evening["Ada"]["powers"]] == ["sleep", "wand of sparks", "jig"]


def test_an_item_added_with_its_charges_counts_them_and_adds_to_those_left():
    evening = Evening([one("Ada", powers="wand of sparks (9)")])
    evening.step("prepare", who="Ada", counts={"wand of sparks (5)": 1, "wand of web (20 charges)": 1})
    assert pack(evening) == {"wand of sparks": (14, 14), "wand of web": (20, 20)}
    assert "wand of web: 0 → 20" in evening.last


def test_a_spell_added_to_a_spontaneous_caster_takes_slots_however_often_it_is_added():
    evening = Evening([one("Ada", slots=[2], powers=["shield"])])
    evening.step("prepare", who="Ada", counts={"shield": 1, "sleep": 1, "sheep": 1})
    assert pack(evening) == {"level 1 slots": (2, 2), "sheep": (1, 1)}
    assert [each["uses_left"] for each in evening["Ada"]["powers"]] == [2, 2, 1]


@pytest.mark.parametrize("ground", [{}, {"ground": {"distance": 60}}])
@pytest.mark.parametrize("rules", ["phased", "stunlock", "unchained"])
def test_an_archer_stops_at_the_last_arrow_and_takes_up_another_weapon(rules, ground):
    make = hero if rules == "unchained" else soldier
    bow = weapon(5, "bow", rate=2, ammunition=3)
    archer = make("Ada", bow, alternatives=[{"attacks": [weapon()]}])
    hits = {"Ada": [19] * 30}
    played = fight(rules, archer, make("Post"), rolls=hits, orders={"Post": [HOLD] * 6}, rounds=6, **ground)
    assert [each["weapon"] for each in played.events("arms")] == ["prong"]
    assert 15 < played.lost("Post") <= 15 + 4


def test_arrows_stay_spent_and_the_victors_pick_up_their_javelins():
    bow, javelin = weapon(name="bow", rate=1, ammunition=1), weapon(name="spike", thrown=True, ammunition=3)
    evening = Evening([one("Ada", attacks=[bow]), one("Bo", attacks=[javelin])])
    table = evening.start([one("Cur", hp=2)])
    enter(table, 6, 1)
    assert "1 left" in card(table.fight, table.question, "en")["facts"]
    hit(table, 1)
    hit(table := reloaded(table), 1)
    evening.step("fight", table, fight="it")
    evening.step("rest", days=1)
    assert (pack(evening), pack(evening, "Bo")) == ({"bow (shots)": (0, 1)}, {"spike (shots)": (3, 3)})
    assert not fighter(evening.start(), "Ada").loadout.missile


def test_a_pasted_caster_has_its_whole_list_and_its_gear():
    [draft] = read_stat_blocks("""Hedge Witch CR 3
Human sorcerer 4
AC 12, touch 12, flat-footed 10
hp 20 (4d6+4)
Fort +2, Ref +3, Will +4
Melee dagger +1 (1d4-1/19-20)
Ranged light crossbow +4 (1d8/19-20)
Sorcerer Spells Known (CL 4th; concentration +7)
2nd (4/day)-scorching ray
1st (7/day)-curdle milk (DC 14), magic missile
0 (at will)-mending
Base Atk +2; CMB +1; CMD 13
Combat Gear potions of blur (2), wand of sleep (CL 3rd, 20 charges), smokestick;
Other Gear light crossbow with 10 bolts, scroll case, 1,200 gp""")
    entry = read_combatant(draft.combatant)
    assert (entry.slots, [a.ammunition for arms in entry.arms for a in arms.attacks]) == ((7, 4), [None, 10])
    assert [(each.name, each.uses, each.used_up) for each in powers_of(entry, "pathfinder")] == [
        ("scorching ray", 4, False),
        ("curdle milk", 11, False),
        ("magic missile", 11, False),
        ("mending", None, False),
        ("potion of blur", 2, True),
        ("wand of sleep", 20, True),
        ("smokestick", 1, True),
    ]


def test_a_pasted_cleric_may_swap_all_but_its_domain_spells():
    [draft] = read_stat_blocks("""Sexton CR 1
AC 12, touch 10, flat-footed 12
hp 12 (2d8)
Fort +3, Ref +0, Will +5
Melee club +1 (1d6)
Cleric Spells Prepared (CL 2nd; concentration +4)
1st-bless (2), doomD, toll bell
Base Atk +1; CMB +1; CMD 11""")
    cure = powers_of(read_combatant(draft.combatant), "pathfinder")[-1]
    assert (cure.key, cure.draws_on) == ("cure_light_wounds", (("toll bell", 1), ("bless", 2)))


@pytest.mark.parametrize(
    "spells",
    [
        "Spells: First level: sleep x2; Second level: knock",
        "Spells memorized: (1) sleep (2); (2) knock",
        "Spells: 1: sleep, sleep; 2: knock",
    ],
)
def test_a_modules_ways_of_listing_spells_and_scrolls(spells):
    [draft] = read_stat_blocks(f"Mira: AC 8; HD 3; hp 9; {spells}. Equipment: scroll of 2 spells (web, jig)")
    listed = [(each["name"], each["uses"]) for each in draft.combatant["powers"]]
    assert listed == [("sleep", 2), ("knock", 1), ("scroll of web", 1), ("scroll of jig", 1)]


@pytest.mark.parametrize("rules", ["phased", "unchained", "pathfinder"])
def test_supplies_are_the_same_after_a_reload_at_any_tap(rules):
    rng, make = Random(rules), soldier if rules == "phased" else hero
    powers = ["sleep", "shield", {"name": "jig", "timer": 2, "note": "Hop."}, "wand of magic missile (2)"]
    arms = {"hp": 40, "powers": powers, "alternatives": [{"attacks": [weapon()]}]}
    bow = weapon(3, "bow", rate=2, ammunition=3)
    party = [make("Ada", bow, slots=[1], **arms), make("Bo", bow, swaps_for="cure", **arms)]
    table = table_of(party, [make("Cur", bow, count=2, **arms)], rules)
    for _ in range(60):
        using = {"do": "use", "who": rng.choice(["Ada", "Bo"]), "targets": ["Cur 1"]}
        name = rng.choice(["jig", "sleep", "cure light wounds", "wand of magic missile"])
        tap = using | {"power": name} if rng.random() < 0.2 else random_tap(rng, table)
        twin = reloaded(table)
        for each in (table, twin):
            with suppress(InputError):
                each.do(tap)
        assert table.state == twin.state


@pytest.mark.parametrize("listed", ["shocking grasp", "scroll of shocking grasp"])
@pytest.mark.parametrize("more", [{}, {"slots": [1]}])
def test_a_touch_that_is_still_held_when_the_fight_ends_is_spent(listed, more):
    evening = Evening([hero("Ada", level=3, powers=[listed], **more)], "pathfinder")
    table = evening.start([hero("Orc", ac=900)])
    do(table, "use", who="Ada", power=listed, targets=["Orc"], now=True, roll=True)
    assert [each["result"] for each in events(table, "ray")] == ["miss"]
    had = sum(left for left, _ in pack(evening).values())
    evening.finish(table)
    assert sum(left for left, _ in pack(evening).values()) == had - 1
