import re
import textwrap

import pytest

from rules_core.errors import InputError
from rules_core.formats.statblocks import read_fields, read_stat_blocks
from tests.formats import stat_blocks as blocks


def one(text):
    (draft,) = read_stat_blocks(text)
    return draft


def played(draft):
    return {key: value for key, value in draft.combatant.items() if key != "notes"}


def told(draft):
    return "\n".join(remark.message() for remark in draft.remarks)


def fields(attacks, *keys):
    return [tuple(attack.get(key) for key in keys) for attack in attacks]


def melee(line, more=""):
    return one(f"Thing CR 1\nAC 12, touch 10, flat-footed 12\nhp 9\nMelee {line}\nBase Atk +6\n{more}")


def module(rest):
    return one(f"Thing: AC 5; {rest}")


def test_a_pathfinder_block_gives_its_numbers_and_not_those_quoted_in_its_prose():
    draft = one(blocks.PATHFINDER)
    numbers = {key: value for key, value in played(draft).items() if key not in ("attacks", "alternatives")}
    assert draft.armour == "ascending"
    assert numbers == {
        "name": "Marsh Reaver",
        "hp": 74,
        "ac": 15,
        "touch_ac": 10,
        "flat_footed_ac": 13,
        "bab": 6,
        "init": 2,
        "dex": 14,
        "con": 18,
        "dr": 5,
        "dr_bypass": "cold iron and good and magic",
        "regeneration": 2,
        "move": 30,
        "size": "medium",
        "game": "pathfinder",
        "ac_bonuses": {"armour": 5},
        "scores": {"str": 21, "int": 8, "wis": 10, "cha": 6},
        "spring_attack": True,
        "saves": {"fort": 9, "ref": 4, "will": 5},
        "level": 6,
        "cmb": 11,
        "cmd": 21,
        "traits": ["person", "orc", "evil", "ferocity"],
        "immune": ["poison"],
        "regeneration_stopped_by": ["fire"],
        "xp": 1600,
        "cr": "5",
        "stances": ["Power Attack", "Spring Attack"],
    }


def test_a_pathfinder_melee_line_tells_hands_from_natural_attacks():
    creature = one(blocks.PATHFINDER).combatant
    assert fields(creature["attacks"], "name", "bonus", "damage", "extra", "effect", "hand", "natural") == [
        ("+1 longsword", [12, 7], "1d8+6", "1d6", None, None, None),
        ("mwk dagger", [9], "1d4+2", None, None, "off", None),
        ("bite", [6], "1d4+2", None, "grab", None, "secondary"),
    ]
    assert creature["attacks"][0]["properties"] == ["slashing", "magic", "+1"]
    claws, bow, javelin = (each["attacks"] for each in creature["alternatives"])
    assert fields(claws, "name", "count", "natural") == [
        ("claw", 2, "primary"),
        ("tail slap", None, "secondary"),
    ]
    assert fields(bow + javelin, "multiplier", "rate", "thrown") == [(3, "1", None), (None, None, True)]


def test_what_is_not_played_is_in_the_notes_and_flagged():
    draft = one(blocks.PATHFINDER)
    for text in (
        "drips with weed",
        "barbarian 6",
        "swallow whole",
        "Immune: poison",
        "When calm",
        "A strand has",
    ):
        assert text in draft.combatant["notes"]
    assert "This hunched thing" in told(draft)
    assert "notes: Weed, TACTICS" in told(draft)
    assert not re.search("poison|regeneration|grab", told(draft))


def test_a_footnote_star_and_a_lost_times_sign_still_give_two_alternatives_and_the_rider():
    creature = melee("sword* +9 (1d8+5/19–20/3 plus nausea) or slam +7 (1d10+5)").combatant
    assert fields(creature["attacks"], "name", "damage", "threat", "multiplier", "effect") == [
        ("sword", "1d8+5", 19, 3, "nausea")
    ]
    assert fields(creature["alternatives"][0]["attacks"], "name", "bonus", "damage") == [
        ("slam", [7], "1d10+5")
    ]


@pytest.mark.parametrize(
    "broken",
    [
        "long-\nsword +9/\n+4 (1d8+5/19–\n20 plus\nnausea)\nor slam +7\n(1d10+5)",
        "longsword\n+9/+4 (1d8\n+5/19–20 plus nau\u00ad\nsea) or\n\nslam +\n7 (\n1d10+5)",
    ],
)
def test_a_melee_line_broken_by_a_pdf_reads_the_same(broken):
    whole = "longsword +9/+4 (1d8+5/19–20 plus nausea) or slam +7 (1d10+5)"
    assert melee(broken).combatant == melee(whole).combatant


@pytest.mark.parametrize(
    ("line", "keys", "expected"),
    [
        ("2 short swords +6/+6 (1d6)", ("bonus", "hand"), [([6], None), ([6], "off")]),
        ("2 kukris +9/+9/+4/+4 (1d4)", ("bonus", "hand"), [([9, 4], None), ([9, 4], "off")]),
        ("2 maces +9/+4 (1d8)", ("bonus", "hand"), [([9, 4], None), ([9, 4], "off")]),
        ("bite +8 (1d6), 2 claws +9 (1d4)", ("natural",), [("primary",), ("primary",)]),
        ("bite +8 (1d6) and gore +3 (1d4)", ("natural",), [("primary",), ("secondary",)]),
        ("bite +8 (1d6) 2 wings +7 (1d4)", ("natural",), [("primary",), ("secondary",)]),
        ("2 hooves –1 (1d4–1)", ("name", "bonus", "natural"), [("hoof", [-1], "primary")]),
        ("tongue +5 melee touch (stun)", ("damage", "touch", "effect"), [(None, True, "stun")]),
        ("axe +5 (1d8 plus bleed/19-20x3)", ("threat", "multiplier", "effect"), [(19, 3, "bleed")]),
        ("slam +5 (1d8+2+1d6 acid and grab)", ("damage", "extra", "effect"), [("1d8+2", "1d6", "grab")]),
        (
            "+2 holy cold iron mace +9 (1d8)",
            ("properties",),
            [(["bludgeoning", "cold iron", "good", "magic", "+2"],)],
        ),
    ],
)
def test_pathfinder_attack_notation(line, keys, expected):
    assert fields(melee(line).combatant["attacks"], *keys) == expected


def test_multiattack_makes_a_gap_of_two_secondary():
    attacks = melee("bite +8 (1d6), 2 claws +6 (1d4)", "Feats Multiattack").combatant["attacks"]
    assert fields(attacks, "natural") == [("primary",), ("secondary",)]


def test_nonlethal_damage_is_a_property_and_a_swarm_never_misses():
    [whip] = melee("lash +4 (1d4 nonlethal/19-20 plus 1d6 fire)").combatant["attacks"]
    assert (whip["properties"], whip["threat"], whip["extra"]) == (["nonlethal"], 19, "1d6")
    assert melee("swarm (2d6)").combatant["attacks"][0]["never_misses"]


def test_a_japanese_pathfinder_block_is_read():
    text = "泥の小鬼　脅威度1\nAC 16、接触13、立ちすくみ14\nhp 6（1d10＋1）\n"
    text += "近接 爪（×2）＝＋3（1d4／19～20）\n基本攻撃 ＋1"
    creature = one(text).combatant
    assert (creature["name"], creature["touch_ac"], creature["bab"]) == ("泥の小鬼", 13, 1)
    assert fields(creature["attacks"], "count", "bonus", "threat", "natural") == [(2, [3], 19, "primary")]


@pytest.mark.parametrize(
    ("text", "armour", "numbers", "attacks"),
    [
        (
            blocks.BASIC,
            "descending",
            {"name": "Mud Hound", "ac": 7, "hd": "2+2", "hp": 11, "thac0": 17, "move": 50, "morale": 6},
            [("claw", 2, "1d3"), ("bite", None, "1d6")],
        ),
        (
            blocks.ADVANCED,
            "descending",
            {"name": "Fen Lurker", "ac": -1, "hd": "6+5", "move": 120, "regeneration": 2},
            [(None, 2, "1d4+4"), (None, None, "3d4")],
        ),
        (
            blocks.OSRIC,
            "descending",
            {"name": "Reed Stalker", "ac": 4, "hd": "5", "hp": "5d8+1d4", "move": 90, "morale": 75},
            [("hoof", 2, "1d6"), ("horn", None, "2d4")],
        ),
        (
            blocks.BASIC_FANTASY,
            "ascending",
            {"name": "Peat Worm", "ac": 17, "hd": "9", "attack_bonus": 8, "move": 30, "morale": 10},
            [("pincer", 2, "2d4"), ("sting", None, "1d8")],
        ),
        (
            blocks.MODULE,
            "descending",
            {"name": "Bog Imp", "count": 4, "ac": 7, "hd": "1-1", "hp": [2, 3, 3, 5], "move": 90},
            [(None, None, "1d6")],
        ),
        (
            blocks.WIZARDRY,
            "descending",
            {"name": "Mire Mite", "ac": 8, "hd": "1/2", "hp": "1d4", "move": 60},
            [("claw", 2, "1d2"), ("bite", None, "1d3")],
        ),
        (
            blocks.MULTI_ATTACK,
            "descending",
            {"name": "Ferry Duellist", "ac": 4, "hd": "7", "multi_attack": "1/2"},
            [("scimitar", None, "1d8"), ("dagger", None, "1d4")],
        ),
    ],
)
def test_each_old_school_notation_is_read(text, armour, numbers, attacks):
    draft = one(text)
    creature = played(draft)
    for key in ("alternatives", "saves", "game", "traits"):
        creature.pop(key, None)
    assert fields(creature.pop("attacks"), "name", "count", "damage") == attacks
    assert (draft.armour, creature) == (armour, numbers)


def test_an_attack_marked_iterative_is_one():
    assert fields(one(blocks.MULTI_ATTACK).combatant["attacks"], "iterative") == [(None,), (True,)]


@pytest.mark.parametrize(
    ("rate", "iteratives"), [("3/2", "1/2"), ("2/1", "1"), ("5/2", "1 1/2"), ("1/1", None)]
)
def test_attacks_in_so_many_rounds_are_multi_attack(rate, iteratives):
    creature = module(f"HD 7; #AT {rate}; D 1-8").combatant
    assert (creature.get("multi_attack"), len(creature["attacks"])) == (iteratives, 1)


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("#AT 2; Dmg 2-8 (x2)", [(None, 2, "2d4")]),
        ("#AT 1, Dam 1d6×10", [(None, None, "1d6×10")]),
        ("#AT 3 (claw/claw/bite); D 1-3/1-3/1-6", [("claw", 2, "1d3"), ("bite", None, "1d6")]),
        ("#AT 2 claws/1 bite; D 1-4/1-4/1-8", [("claw", 2, "1d4"), ("bite", None, "1d8")]),
        ("#AT 3 or 1; D 1-4/1-4/3-18 or 2-12", [(None, 2, "1d4"), (None, None, "3d6")]),
        ("D 2-7 (mace), #AT 1", [("mace", None, "1d6+1")]),
        ("Att 1 × talons or beak (1d2)", [("talons or beak", None, "1d2")]),
        ("Atk by weapon +1", [("weapon", None, "1d6+1")]),
        ("Attacks 1D3/1D3/1D6", [(None, 2, "1d3"), (None, None, "1d6")]),
        ("#AT 1; D nil + poison", [(None, None, None)]),
        ("Attacks: 1 (weapon); Damage: 2d4 or weapon", [("weapon", None, "2d4")]),
        ("#AT 2; Dmg by weapon type +3", [("weapon", 2, "1d6+3")]),
        ("spear 1d6", [("spear", None, "1d6")]),
    ],
)
def test_module_attack_notation(rest, expected):
    assert fields(module(f"HD 2; {rest}").combatant["attacks"], "name", "count", "damage") == expected


@pytest.mark.parametrize(
    ("line", "name", "count", "hp"),
    [
        ("10 Mire Wolves: HD 1, hp 9 each, AC 5", "Mire Wolf", 10, 9),
        ("Imps (4): AC 5; hp 2, 5x2, 1", "Imp", 4, [2, 5, 5, 1]),
        ("Imp x2; ac 5; hp 4/6", "Imp", 2, [4, 6]),
        ("Imps: AC 5; hp 3, 4 and 5", "Imp", 3, [3, 4, 5]),
        ("Imp: 1 HD, AC 6, 5 hp, #AT 1", "Imp", None, 5),
        ("The cellar holds three bog imps (AC 5, HD 1, hp 4 each) and a chest.", "Bog imp", 3, 4),
    ],
)
def test_names_counts_and_hit_points(line, name, count, hp):
    creature = one(line).combatant
    assert (creature["name"], creature.get("count"), creature["hp"]) == (name, count, hp)


@pytest.mark.parametrize("above", ["112\n", "Source Marsh Book pg. 12\n"])
def test_a_page_number_above_a_name_is_not_a_count(above):
    for text in (blocks.ADVANCED, "Eel CR 2\nAC 14, touch 12\nhp 9"):
        assert played(one(above + text)) == played(one(text))


def test_hit_points_without_hit_dice_are_the_stated_ones():
    creature = module("hp 13; #AT 1; D 1-6").combatant
    assert (creature["hp"], creature.get("hd")) == (13, None)


@pytest.mark.parametrize(
    ("rest", "remark"),
    [
        ("HD 2; D 3-12", "3-12 is rolled as 3d4"),
        ("HD 5-12; D 1-6", "Hit dice “5-12” vary; taken as 5"),
        ("HD 2; #AT 1; D 1-8/1-12", "does not match the number of attacks"),
        ("HD 2; D by weapon", "gives no dice"),
        ("hp 9; D 1-6", "THAC0 20"),
        ("#AT 1; D 1-6", "No hit points or hit dice"),
        ("HD 2; D 1-6; ML 1", "The value of “morale” was moved to its notes"),
        ("HD 2 when wet; D 1-6", "“when wet”"),
        ("HD 2; D 1-6\nReeks of tar and old rope.", "Reeks of tar"),
    ],
)
def test_every_guess_is_shown(rest, remark):
    assert remark in told(module(rest))


@pytest.mark.parametrize(
    ("printed", "morale"),
    [("14", 79), ("Steady (11-12)", 64), ("8-10", 45), ("20", 100), ("12", 12), ("20%", 20), ("130", 130)],
)
def test_a_morale_score_on_2d10_keeps_its_chance(printed, morale):
    assert module(f"HD 2; D 1-6; ML {printed}").combatant.get("morale") == morale


def test_a_plain_line_needs_no_remark():
    assert told(one(blocks.MODULE)) == ""


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("It was a dark and stormy night.", "import.error.nothing"),
        ("Imp: HD 2; D 1-6", "import.error.no_ac"),
        ("Imp: AC 4", "import.error.only_ac"),
    ],
)
def test_text_with_no_creature_is_an_error_that_says_what_is_missing(text, key):
    with pytest.raises(InputError) as caught:
        read_stat_blocks(text)
    assert caught.value.problems[0].key == key


@pytest.mark.parametrize("between", ["", "\n"])
@pytest.mark.parametrize("order", [blocks.ALL, blocks.ALL[::-1], blocks.ALL[1::2] * 2])
def test_several_blocks_in_one_paste_read_as_each_does_alone(order, between):
    together = read_stat_blocks(between.join(order))
    assert [played(draft) for draft in together] == [played(one(text)) for text in order]


def test_two_creatures_in_one_sentence_of_a_module_are_both_found():
    text = "3. PANTRY. Inside are six imps (AC 5; HD 1; D 1-4) and a mire cat (AC 6, HD 3, Dmg 2-12)."
    found = [draft.combatant for draft in read_stat_blocks(text)]
    assert fields(found, "name", "count", "hd") == [("Imp", 6, "1"), ("Mire cat", None, "3")]


def test_fields_that_are_already_apart_read_as_their_block_does():
    apart = [("AC", "15, touch 11, flat-footed 14"), ("hp", "9"), ("Melee", "bite +3 (1d6)"), ("BAB", "+1")]
    draft = read_fields("Eel 2", [*apart, ("Lair", "a well")])
    assert played(draft) == played(one("Eel 2\n" + "\n".join(map(" ".join, apart))))
    assert draft.combatant["notes"] == "Lair: a well\nNot played: nothing"


MANGLINGS = {
    "narrow column": lambda text: "\n".join(textwrap.fill(line, 34) for line in text.splitlines()),
    "hyphenation": lambda text: re.sub(r"\b([A-Za-z][a-z]{3})([a-z]{3})", r"\1-\n\2", text),
    "double spacing": lambda text: text.replace("\n", "\r\n\r\n"),
    "en dashes": lambda text: text.replace("-", "–"),
    "minus signs": lambda text: text.replace("-", "−"),
    "non-breaking spaces": lambda text: text.replace(" ", "\xa0"),
    "full width": lambda text: "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text),
    "Markdown bold": lambda text: re.sub(r"\b(AC|HD|hp|Melee|Hit Dice|Base Atk)\b", r"**\1**", text),
    "Markdown table": lambda text: re.sub(r"(?m)^(.*)\t(.*)$", r"| \1 | \2 |", text),
    "HTML": lambda text: re.sub(r"\b(AC|Melee) ", r"<b>\1</b>&nbsp;", text).replace("\n", "<br>"),
}


@pytest.mark.parametrize("mangling", MANGLINGS)
def test_how_a_block_was_copied_makes_no_difference(mangling):
    for text in blocks.ALL:
        assert played(one(MANGLINGS[mangling](text))) == played(one(text))


def test_a_race_and_class_line_needs_no_check_and_special_attacks_head_the_notes():
    draft = one(
        "Dame Orla CR 5\nFemale half-elf fighter 4/rogue 2\nInit +2\nAC 18\nhp 50\n"
        "Melee mace +8 (1d8+3)\nSpecial Attacks sneak attack +1d6\nBase Atk +5"
    )
    assert "half-elf" in draft.combatant["notes"]
    assert "half-elf" not in told(draft)
    assert draft.combatant["notes"].startswith("Special Attacks: sneak attack")
