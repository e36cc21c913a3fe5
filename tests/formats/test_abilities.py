"""Saves, defences, riders and powers, from both games' notation. The creatures are invented."""

import pytest

from rules_core import read_encounter, run
from rules_core.formats.paste import read_paste
from tests.formats.test_notations import like, read, told

WYRM = """\
Bracken Wyrm CR 9
XP 6,400
CE Large dragon (fire)
Init +4; Senses scent
Aura frightful presence (90 ft., DC 17), stench (DC 18, 3 rounds), hush
AC 23, touch 9, flat-footed 23
hp 105 (10d12+40); regeneration 5 (acid or cold)
Fort +11, Ref +7, Will +9; +2 vs. charm
Defensive Abilities evasion; Immune fire, paralysis, mind-affecting effects, critical hits; \
Resist electricity 10, sonic 5; SR 20
Weaknesses vulnerable to cold
Melee bite +15 (2d6+6 plus 1d6 fire and poison), 2 claws +15 (1d8+6), tail +10 (1d8 plus grab and woe)
Ranged spit +9 touch (3d6 acid)
Special Attacks breath weapon (30-ft. cone, 6d8 fire damage, Reflex DC 19 half, every 1d6 rounds), \
constrict (1d8+9), rend (2 claws, 2d6+9), sneak attack +2d6
Spell-Like Abilities (CL 7th)
Constant—blur
At will—hold person (DC 15), fog cloud
2/day—fireball (DC 16)
Str 22, Dex 10, Con 19, Int 12, Wis 14, Cha 15
Base Atk +10; CMB +17 (+21 grapple); CMD 27
Feats Cleave, Power Attack
SPECIAL ABILITIES
Poison (Ex) Bite—injury; save Fort DC 19; frequency 1/round for 4 rounds; effect 1d3 Con damage; cure 2 saves.
"""


def save(column, *fail, **more):
    return {"save": column, **more, "fail": list(fail)}


def test_a_pathfinder_block_gives_its_defences():
    wanted = {
        "saves": {"fort": 11, "ref": 7, "will": 9},
        "traits": ["dragon", "evil", "evasion"],
        "immune": ["fire", "paralysis", "mind", "critical"],
        "resist": {"electricity": 10, "sonic": 5},
        "vulnerable": ["cold"],
        "regeneration_stopped_by": ["acid", "cold"],
        "stances": ["Power Attack", {"name": "Sneak attack", "extra": "2d6"}, {"name": "Cleave", "on": True}],
    } | {"spell_resistance": 20, "level": 10, "cmb": 17, "cmd": 27, "xp": 6400, "cr": "9"}
    assert like(read(WYRM)[0], wanted) == wanted


def test_a_pathfinder_block_gives_its_riders():
    (wyrm,) = read(WYRM)
    bite, claws, tail = wyrm["attacks"]
    dose = {"ability": "con", "points": "1d3"}
    lasting = {
        "condition": "poisoned",
        "rounds": 3,
        "each_round": [save("fort", dose, dc=19)],
        "ends_on_saves": 2,
    }
    assert (bite["extra_type"], bite["effect"]) == ("fire", "poison")
    assert bite["on_hit"] == [save("fort", dose, lasting, dc=19, tags=["poison"])]
    assert (claws["needs_hits"], claws["on_hit"]) == (2, [{"damage": "2d6+9", "physical": True}])
    grab = {
        "manoeuvre": "grab",
        "max_size": "large",
        "fail": [{"condition": "grappled"}, {"damage": "1d8+9", "physical": True}],
    }
    assert tail["on_hit"] == [grab, {"note": "woe"}]
    assert wyrm["alternatives"][0]["attacks"][0]["type"] == "acid"


def test_a_pathfinder_block_gives_its_powers():
    powers = read(WYRM)[0]["powers"]
    presence, stench, breath, hold, fireball = (each for each in powers if each["name"] != "fog cloud")
    assert (presence["aura"], presence["max_hit_dice"], presence["effects"][0]["dc"]) == (True, 9, 17)
    assert stench["effects"] == [save("fort", {"condition": "sickened", "rounds": 3}, dc=18)]
    assert breath["recharge"] == "1d6"
    assert breath["effects"] == [save("ref", {"damage": "6d8", "type": "fire"}, dc=19) | {"pass": "half"}]
    assert hold == {"name": "hold person", "uses": "no limit", "level": 7, "dc": 15}
    assert fireball == {"name": "fireball", "uses": 2, "level": 7, "dc": 16}


def test_only_what_is_not_played_is_marked_so():
    assert told(WYRM).splitlines()[-2:] == [
        "A spell is left to the referee: blur",
        "Left to the referee, in its notes: woe, hush",
    ]


DIE, BASIC_SAVES = {"slay": True}, {"death": 12, "wands": 13, "petrify": 14, "breath": 15, "spells": 16}


@pytest.mark.parametrize(
    ("rest", "wanted"),
    [
        ("Save F3", {"saves": "F3"}),
        ("Save 14", {"saves": 14}),
        ("Sv D3", {"saves": "dwarf 3"}),
        ("SV D12 W13 P14 B15 S16 (2)", {"saves": BASIC_SAVES | {"paralysis": 14}}),
        ("SD +1 or better weapon to hit; MR 30%", {"harmed_by": "+1", "magic_resistance": 30}),
        ("SD silver or magic weapons to hit", {"harmed_by": "silver or magic"}),
        ("Special: hit only by magic weapons, flies", {"harmed_by": "magic"}),
        ("SD immune to sleep, charm and hold spells", {"immune": ["sleep", "charm", "paralysis"]}),
        ("SD immune to non-magical fire", {"immune": None}),
        ("SD unharmed by all attacks except cold or fire", {"immune": None}),
        ("SD immune to fire and cold while raging", {"immune": None}),
        ("SD half damage from edged weapons", {"resist": {"slashing": "half", "piercing": "half"}}),
        ("SD regenerates 2 hp/round, except fire", {"regeneration": 2, "regeneration_stopped_by": ["fire"]}),
        ("XP 1,250+10/hp", {"xp": "1250+10/hp"}),
        ("CL/XP 4/120", {"xp": 120}),
        (
            "Spells: 1st-sleep x2, light; 3rd-fireball",
            {"powers": [{"uses": 2}, {"name": "light"}, {"name": "fireball"}]},
        ),
        ("SA poison", {"attacks": [{"on_hit": None}, {"on_hit": [save("death", DIE, tags=["poison"])]}]}),
        (
            "SA poison (save at +2 or 2d6 damage)",
            {"attacks": [{}, {"on_hit": [save("death", {"damage": "2d6"}, modifier=2)]}]},
        ),
        (
            "SA paralysis for 1d4 turns",
            {
                "attacks": [{"on_hit": [save("paralysis", {"condition": "paralysed", "rounds": "1d4x10"})]}]
                * 2
            },
        ),
        ("SA drains 2 levels", {"attacks": [{"on_hit": [{"drain": 2}]}] * 2}),
        (
            "SA hug for 2-16",
            {"attacks": [{"needs_hits": 2, "on_hit": [{"damage": "2d8"}]}, {"on_hit": None}]},
        ),
        (
            "SA breath weapon (4d6 cold, 2/day)",
            {"powers": [{"uses": 2, "effects": [save("breath", {"damage": "4d6", "type": "cold"})]}]},
        ),
        ("SA breath weapon", {"powers": None}),
        ("SA petrifying gaze", {"powers": [{"effects": [save("petrify", {"condition": "petrified"})]}]}),
        (
            "ML 9\nParalysis: Lasts 3 rounds on a hit (save versus paralysis). Elves are immune.\n"
            "Undead: Silent.",
            {
                "traits": ["undead"],
                "attacks": [{"on_hit": [{"spares": ["elf"], "fail": [{"rounds": 3}]}]}] * 2,
            },
        ),
    ],
)
def test_old_school_abilities(rest, wanted):
    (creature,) = read(f"Thing: AC 5; HD 4; Atk 2 claws (1d4), bite (1d8); {rest}")
    assert like(creature, wanted) == wanted


@pytest.mark.parametrize(
    ("header", "row", "wanted"),
    [
        ("Class,Level", "Cleric,6", {"saves": "cleric 6", "level": 6, "thac0": 18, "traits": ["person"]}),
        ("Class,Level,Race,Save", "Thief,3,Elf,13", {"saves": 13, "traits": ["person", "elf"]}),
        ("Poison/Death,Wands,Petrify,Breath,Spells", "12,13,14,15,16", {"saves": BASIC_SAVES}),
        ("Fort,Ref,Will", "+5,2,-1", {"saves": {"fort": 5, "ref": 2, "will": -1}}),
        ("Touch,Saves", "11,Fort +5 Ref +2 Will +0", {"saves": {"fort": 5, "ref": 2, "will": 0}}),
        ("Touch,Class,Level", "11,Ranger,6", {"saves": {"fort": 5, "ref": 5, "will": 2}, "bab": 6}),
        ("Immune,MR", "undead traits; cold,25%", {"traits": ["undead"], "magic_resistance": 25}),
        ("Attacks,Special", "sting 1d4,poison", {"attacks": [{"on_hit": [save("death", DIE)]}]}),
        ("Spells", "sleep; magic missile x2", {"powers": [{"name": "sleep"}, {"uses": 2}]}),
    ],
)
def test_a_roster_gives_abilities_as_a_block_does(header, row, wanted):
    assert like(read(f"Name,AC,HP,{header}\nAda,9,20,{row}"), [wanted]) == [wanted]


def test_a_breath_listed_as_an_attack_needs_no_roll_to_hit():
    (hound,) = read("Cinder Dog: AC 14, HD 3, #At 1 bite or 1 fire breath, Dam 1d6 or 3d6")
    assert "alternatives" not in hound
    assert hound["powers"][0]["effects"][0]["fail"] == [{"damage": "3d6", "type": "fire"}]


def test_qualities_after_damage_reduction_are_not_what_overcomes_it():
    line = "Special Qualities: Damage reduction 5/magic, immunity to fire, resistance to cold 10 and acid 5"
    wanted = {"dr_bypass": "magic", "immune": ["fire"], "resist": {"cold": 10, "acid": 5}}
    assert like(read(f"Thing\nAC 14, touch 11\nhp 9\n{line}"), [wanted]) == [wanted]


def test_a_japanese_block_gives_its_saves_and_defences():
    text = "沼の竜\nAC 16、接触13\nhp 6\n頑健 ＋3、反応 ＋2、意志 −1\n"
    text += "完全耐性 [火]、毒；抵抗 [酸]10；呪文抵抗 15"
    wanted = {
        "saves": {"fort": 3, "ref": 2, "will": -1},
        "immune": ["fire", "poison"],
        "resist": {"acid": 10},
    }
    assert like(read(text), [wanted | {"spell_resistance": 15}]) == [wanted | {"spell_resistance": 15}]


def test_a_creature_named_for_an_ability_is_still_a_creature():
    text = "Imp: AC 7; HD 1; D 1-4\nPoison Frog: AC 8; HD 1; D 1-2\nUndead Knight: HD 5; AC 2; D 1-8"
    assert [each["name"] for each in read(text)] == ["Imp", "Poison Frog", "Undead Knight"]


@pytest.mark.parametrize(
    ("rest", "remark"),
    [
        ("SA poison", "taken as save or die"),
        ("SA poison", "taken to come with: bite"),
        ("SA paralysis", "2d4 turns"),
        ("SA poison (causes death in 1d10 turns)", "played at once"),
        ("Save X9", "were not understood"),
        ("SA breath weapon", "Left to the referee, in its notes: breath weapon"),
    ],
)
def test_what_is_assumed_about_an_ability_is_said(rest, remark):
    assert remark in told(f"Thing: AC 5; HD 4; Atk 2 claws (1d4), bite (1d8); {rest}")


@pytest.mark.parametrize(
    ("text", "preset", "events"),
    [
        ("Fen Ghoul: AC 6; HD 12; #AT 3; D 1-3/1-3/1-6; SA paralysis", "phased", {"attack", "save"}),
        ("Cinder Dog: AC 5; HD 3; Atk bite (1d6); SA breath (3d6 fire)", "phased", {"power", "save"}),
        (WYRM, "pathfinder", {"power", "save"}),
    ],
    ids=["rider", "breath", "dragon"],
)
def test_an_imported_creature_uses_its_abilities_in_its_first_round(text, preset, events):
    (draft,) = read_paste(text, []).creatures
    post = {"name": "Post", "ac": 10, "hp": 999, "attacks": [{"damage": "0"}]}
    sides = [{"name": "Us", "combatants": [draft.combatant]}, {"name": "Them", "combatants": [post]}]
    log = run(read_encounter({"rules": preset, "sides": sides}), 1, rounds=1).log
    assert events <= {event["type"] for event in log}


@pytest.mark.parametrize(
    "poison", ["poison, save at +2", "poison (save at +2)", "weak poison, saves +2, web"]
)
def test_a_poison_keeps_the_bonus_to_its_save(poison):
    (spider,) = read(f"Moss Spider: AC 6; HD 2; hp 11; #AT 1; D 1-6; SA {poison}")
    assert spider["attacks"][0]["on_hit"][0]["modifier"] == 2


@pytest.mark.parametrize(("rider", "queried"), [(" + paralysis", True), (", all plus paralysis", False)])
def test_a_rider_after_the_last_of_several_unnamed_attacks_is_a_guess(rider, queried):
    text = f"Crypt Thing: AC 6; HD 2; hp 9; #AT 3; D 1-3/1-3/1-6{rider}"
    assert ("last attack only" in str(told(text))) == queried
