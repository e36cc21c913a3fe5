"""How far off the next level is, and taking it. The figures are the books' own."""

from copy import deepcopy

import pytest

from rules_core import InputError
from rules_core.campaign.joining import Branch, join_parties
from rules_core.campaign.levelling import offer_level
from rules_core.campaign.new_level import at_next_level
from rules_core.encounter import read_combatant
from rules_core.encounter.known import table
from tests.campaign.helpers import Evening
from tests.table.helpers import one


def character(classes, **fields):
    return {"name": "Ada", "hp": 30, "ac": 5, "class": classes} | fields


def pathfinder(classes, **fields):
    return Evening([character(classes, **fields)], "pathfinder")


def to_go(evening):
    return (evening["Ada"]["next_level"] or {}).get("text")


def sheet(evening):
    return evening.campaign["party"][0]["entry"]


def offer(evening, **change):
    return offer_level(evening.campaign, {"who": "Ada", **change}, "en")


@pytest.mark.parametrize(
    ("entry", "experience", "text"),
    [
        (character("fighter 4"), 8000, "9,000 to level 5"),
        (character("MU", level=3, experience="5,000"), 5000, "5,250 to level 4"),
        (character("thief 2", experience=2500), 2500, "Take level 3"),
        (character("fighter 4", game="basic"), 8000, "8,000 to level 5"),
        (character("fighter 5", experience=300), 300, "its level begins at 17,000"),
        (character("elf 1"), 0, "4,000 to level 2"),
        (character("thief 1", game="basic_fantasy"), 0, "1,250 to level 2"),
        (character("fighter 2/magic-user 2", game="basic_fantasy"), 4500, "4,500 to level 3"),
        (character("fighter 4/thief 5"), 20_000, "14,000 to fighter 5"),
        (character("fighter 7/magic-user 2"), 0, None),
        (character("barbarian 3", experience=9000), 9000, None),
        (character("halfling 8"), 120_000, None),
        (character("normal man"), 0, None),
        (one("Ada", level=3), 0, None),
        (one("Ada", xp="12,400"), 12_400, None),
        (one("Ada", hd=2, xp=35), 0, None),
        (character("cleric 5", xp=425), 13_000, "14,000 to level 6"),
    ],
)
def test_the_next_level_is_shown_only_where_a_table_tells_it(entry, experience, text):
    evening = Evening([entry])
    assert (evening["Ada"]["experience"], to_go(evening)) == (experience, text)
    assert "experience" not in sheet(evening)


@pytest.mark.parametrize(
    ("track", "text"),
    [("slow", "6,499 to level 4"), (None, "1,499 to level 4"), ("fast", "Take level 4")],
)
def test_pathfinder_goes_by_the_campaigns_track_and_all_levels_together(track, text):
    evening = pathfinder("fighter 2/rogue 1", experience=7501)
    evening.step("rules", rules=evening.campaign["rules"], track=track)
    assert to_go(evening) == text


def test_experience_that_was_only_assumed_follows_a_corrected_level_or_track():
    evening = pathfinder("fighter 9")
    [member] = evening.campaign["party"]
    corrected = {"id": member["id"], "entry": member["entry"] | {"class": "fighter 8"}}
    evening.step("edit", party=[corrected], began_with={member["id"]: member["entry"]})
    assert evening["Ada"]["experience"] == 51_000
    evening.step("rules", rules=evening.campaign["rules"], track="fast")
    assert (evening["Ada"]["experience"], to_go(evening)) == (34_000, "16,000 to level 9")


def test_a_level_is_flagged_at_the_fights_end_taken_and_undone():
    evening = Evening(
        [character("fighter 6", experience=69_990, con=17, thac0=14, hd=6, wounds=4), one("Bo")]
    )
    fought = evening.start([one("Orc", xp=20)])
    fought.do({"do": "end_fight", "as": "fled"})
    assert [each["level"] for each in evening.summary(fought)["party"]] == ["level 7 gained", ""]
    evening.step("fight", fought, fight="it")
    assert evening.last[-1] == "Ada has the experience for level 7."
    assert offer(evening)["hit_points"] == "Roll d10 + 3, for at least 1."
    before = deepcopy(evening.campaign["party"])
    evening.step("level", who="Ada", hp=9, at=6)
    title, changes, hit_points = evening.last
    assert (title, hit_points) == ("Ada reaches level 7", "Ada: 26 → 35 of 39 hp")
    for change in ("THAC0 14 → 13", "Attacks a round 1 → 3/2", "11 → 10", "Hit dice 6 → 7"):
        assert change in changes
    assert to_go(evening) == "55,000 to level 8"
    with pytest.raises(InputError, match="has changed since"):
        evening.step("level", who="Ada", hp=9, at=6)
    evening.step("undo")
    assert evening.campaign["party"] == before


def test_two_levels_are_taken_one_at_a_time_and_a_milestone_brings_its_experience():
    evening = Evening([character("thief 1", experience=3000)])
    for text in ("Take level 3", "2,000 to level 4", "5,000 to level 5"):
        evening.step("level", who="Ada", hp=2)
        assert to_go(evening) == text
    assert (sheet(evening)["class"], evening["Ada"]["max_hp"]) == ("thief 4", 36)


def test_one_class_of_several_advances_with_its_share_of_the_hit_points():
    name = "Ada (F4/MU4)"
    evening = Evening([character("F4/MU4", name=name, experience=34_000, con=15)])
    assert offer_level(evening.campaign, {"who": name}, "en")["hit_points"] == (
        "Roll d10 + 1, divide by 2, and round down."
    )
    evening.step("level", who=name, hp=3)
    assert (sheet(evening)["name"], sheet(evening)["class"]) == ("Ada (F5/MU4)", "F 5/MU 4")


def test_past_its_last_hit_die_a_class_gains_a_fixed_number():
    evening = Evening([character("fighter 9", hd=9, multi_attack="1", saves="F9")])
    assert offer(evening)["hit_points"] == "The table gives 3, with no roll."
    evening.step("level", who="Ada", hp=3)
    assert {"hd": "9+3", "multi_attack": "1", "saves": "fighter 10"}.items() <= sheet(evening).items()


def test_an_old_school_casters_spells_and_turning_follow():
    evening = Evening([character("cleric", level=4, powers="turn undead, bless")])
    assert {
        "Turning level 4 → 5",
        "Caster level 4 → 5",
        "Spells a day (cleric, before bonuses) 3/2 → 3/3/1",
    } <= set(offer(evening)["changes"])
    evening = Evening(
        [character("magic-user 6", powers=["fireball", {"name": "wand of magic missile", "level": 6}])]
    )
    assert offer(evening)["changes"][-1] == "Stronger or longer: fireball"


def test_a_printed_pathfinder_character_keeps_what_was_added_to_the_tables():
    evening = pathfinder(
        "fighter",
        level=5,
        bab=5,
        cmb=9,
        cmd=21,
        saves="Fort +7, Ref +3, Will +2",
        attacks=[{"name": "longsword", "bonus": [11], "damage": "1d8+6"}],
        alternatives=[{"attacks": [{"name": "heavy crossbow", "bonus": [7]}]}],
    )
    evening.step("level", who="Ada", hp=8)
    now = sheet(evening)
    assert {"level": 6, "bab": 6, "cmb": 10, "cmd": 22}.items() <= now.items()
    assert now["saves"] == {"fort": 8, "ref": 4, "will": 3}
    assert (now["attacks"][0]["bonus"], now["alternatives"][0]["attacks"][0]["bonus"]) == ([12, 7], [8])
    assert "longsword +11 → +12/+7" in evening.last[1]


def test_a_monks_flurry_follows_its_own_column():
    evening = pathfinder(
        "monk 4", bab=3, attacks=[{"name": "flurry of blows", "bonus": [5, 5], "damage": "1d8"}]
    )
    for bonuses in ([6, 6], [7, 7, 2]):
        evening.step("level", who="Ada", hp=5)
        assert sheet(evening)["attacks"][0]["bonus"] == bonuses


def test_a_sorcerers_slots_and_a_paladins_caster_level_follow_their_tables():
    spells = [{"name": "magic missile", "level": 5}, {"name": "wand of magic missile", "level": 5}]
    evening = pathfinder("sorcerer 5", casting_bonus=4, slots=[7, 5], powers=spells)
    evening.step("level", who="Ada", hp=4)
    assert sheet(evening)["slots"] == [7, 6, 4]
    assert [each["level"] for each in sheet(evening)["powers"]] == [6, 5]
    powers = [{"name": "channel against undead", "level": 5, "dc": 14}, {"name": "bless", "level": 2}]
    evening = pathfinder("paladin 5", powers=powers)
    evening.step("level", who="Ada", hp=4)
    assert [(each["level"], each.get("dc")) for each in sheet(evening)["powers"]] == [(6, 15), (3, None)]


def test_a_pathfinder_character_picks_its_class_or_begins_another():
    sneak = {"name": "sneak attack", "extra": "1d6"}
    evening = pathfinder("rogue 2/wizard 3", stances=[sneak], powers=[{"name": "sleep", "level": 3}])
    evening.step("level", who="Ada", hp=4, **{"class": "thief"})
    evening.step("level", who="Ada", hp=4, **{"class": "fighter"})
    now = sheet(evening)
    assert now["class"] == "rogue 3/wizard 3/fighter 1"
    assert (now["stances"][0]["extra"], now["powers"][0]["level"]) == ("2d6", 3)
    evening = pathfinder("fighter 2")
    evening.step("level", who="Ada", hp=4, **{"class": "magic_user"})
    assert sheet(evening)["class"] == "fighter 2/wizard 1"


def test_a_drained_level_takes_its_experience_and_is_earned_again():
    evening = Evening([character("fighter 5", experience=20_000, wounds=3)])
    evening.step("adjust", who="Ada", losses={"drain": 1})
    assert (evening["Ada"]["experience"], to_go(evening)) == (8000, "9,000 to level 5")
    evening.step("note", points=9000)
    assert offer(evening)["hit_points"] is None
    evening.step("level", who="Ada")
    assert evening.last[0] == "Ada regains level 5"
    assert (evening["Ada"]["hp"], evening["Ada"]["losses"], to_go(evening)) == (27, {}, "18,000 to level 6")


def test_a_negative_level_costs_no_experience():
    evening = pathfinder("fighter 5", experience=20_000)
    evening.step("adjust", who="Ada", losses={"drain": 1})
    assert to_go(evening) == "3,000 to level 6"


def test_a_level_taken_on_one_device_joins_what_befell_another_character_on_the_other():
    here = Evening([character("fighter 1"), one("Bo")])
    there, both = deepcopy(here), deepcopy(here)
    here.step("level", who="Ada", hp=5)
    there.step("harm", who="Bo", amount=3)
    both.step("level", who="Ada", hp=7)
    ours, theirs, rival = (
        Branch(each.campaign, each.campaign["journal"][1:]) for each in (here, there, both)
    )
    here.campaign = join_parties(ours, theirs)
    assert (here["Ada"]["max_hp"], here["Bo"]["hp"]) == (35, 27)
    assert join_parties(ours, rival) is None


@pytest.mark.parametrize("game", ["old_school", "basic", "basic_fantasy", "pathfinder"])
def test_every_class_goes_to_the_top_of_its_table_as_one_typed_there_would_be(game):
    for name, row in table("advancement")[game].items():
        first = read_combatant(character(name, level=1, game=game))
        to_hit = {"bab": first.bab} if game == "pathfinder" else {"thac0": first.thac0}
        entry = read_combatant(first.source | to_hit | {"saves": first.saves.numbers()})
        for level in range(2, len(row.get("xp", range(row.get("levels", 20)))) + 1):
            entry = read_combatant(at_next_level(entry, name, 1))
            typed = read_combatant(character(name, level=level, game=game))
            assert (entry.thac0, entry.bab, entry.saves.numbers()) == (
                typed.thac0,
                typed.bab,
                typed.saves.numbers(),
            )
