"""Kinds of text that were once read wrongly with no mark, each with the right reading."""

import json

import pytest

from rules_core.cli import main
from rules_core.formats.keys import read_key
from rules_core.formats.library import shelved
from rules_core.formats.paste import read_paste
from rules_core.formats.statblocks import read_stat_blocks
from tests.formats import books
from tests.formats.test_notations import hit, like, read, sheet, told

SHELF = shelved([], "old_school", "en")


@pytest.mark.parametrize(
    ("rest", "wanted"),
    [
        (
            "#At 2 claws/1 bite + hug, Dam 1d4/1d4/1d6 + 2d6 hug",
            {"attacks": [{"needs_hits": 2, "on_hit": [{"damage": "2d6"}]}, hit("1d6", effect=None)]},
        ),
        (
            "#At 2 claws, 1 bite, 1 hug, Dam 1d4 claw, 1d6 bite, 2d8 hug",
            {"attacks": [{"needs_hits": 2, "on_hit": [{"damage": "2d8"}]}, hit("1d6")]},
        ),
        (
            "#At 2 claws/1 bite or breath/1 tail, Dam 1d4/1d4/3d6 or breath/1d8",
            {"attacks": [hit("1d4", count=2), hit("3d6"), hit("1d8")]},
        ),
        (
            "#At 2 claws + 1 bite, Dam 1d3 claw, 1d6 bite",
            {"attacks": [hit("1d3"), hit("1d6", properties=None)]},
        ),
        ("#At 2 claws (when flying), Dam 1d12 claw", {"attacks": [hit("1d12", effect=None)]}),
        ("#At 1 bite or Breath Weapon, Dam 1d4 bite or Breath Weapon", {"powers": None}),
        ("#At 2 to 5, Dam 1d6", {"attacks": [hit("1d6", count=2)]}),
        ("#At 1 gore (or 1 weapon), Dam 2d4 (1d8 or by weapon)", {"attacks": [hit("2d4", name="gore")]}),
        ("#At 1 axe, Dam 1d8+1 due to Strength", {"attacks": [hit("1d8+1", effect=None)]}),
        ("#At 1 axe, Dam 1d8+2 Str bonus", {"attacks": [hit("1d8+2", effect=None)]}),
        ("#AT 3/2 long bow; D 1-6", {"multi_attack": "1/2", "attacks": [hit("1d6", rate=None)]}),
        ("#AT 3/1 long bow; D 1-6", {"multi_attack": None, "attacks": [hit("1d6", rate="3")]}),
        ("ML 7 2d4 C2", {"saves": "C2", "attacks": [hit("2d4")]}),
        ("hp 20 (now 11)", {"hp": 20, "wounds": 9}),
        ("ダメージ 1-8", {"attacks": [hit("1d8")]}),
        ("Size L (9' tall); AL CE", {"size": "large", "traits": ["evil"]}),
        ("Atk rock (2d8, range 200 ft.)", {"attacks": [hit("2d8", range=200, effect=None)]}),
        (
            "hp 30; SA breath (cone 90' long, fire, damage equal to its current hit points)",
            {"powers": [{"area": {"cone": 90}, "effects": [{"fail": [{"as_hit_points": True}]}]}]},
        ),
        ("SD regenerates 3 hp a round (from 3 rounds after a wound)", {"regeneration_from": 4}),
        (
            "\nDeath Ray or Poison: 12\nMagic Wands: 13\nParalysis or Petrify: 14\n"
            "Dragon Breath: 15\nSpells: 16",
            {"game": "basic", "saves": {"paralysis": 14, "breath": 15}, "attacks": [], "powers": None},
        ),
    ],
)
def test_old_school_lines(rest, wanted):
    assert like(read(f"Thing: AC 5; HD 3; {rest}"), [wanted]) == [wanted]


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("Hill giant (HP 40): AC 4; HD 8+2; D 2-16", {"name": "Hill giant", "hp": 40, "count": None}),
        ("Gnolls (3) (9 hp): AC 5; HD 2; D 2-8", {"name": "Gnoll", "hp": 9, "count": 3}),
        ("a dozen goblins: AC 6; HD 1-1; D 1-6", {"name": "Goblin", "count": 12}),
        ("Half a dozen rats (AC 7; HD 1; D 1-3)", {"name": "Rat", "count": 6}),
        ("The hall holds two dozen rats (AC 7; HD 1; D 1-3)", {"name": "Rat", "count": 24}),
        ("Husk: AC 13 (½ damage from edged weapons), HD 2", {"resist": {"slashing": "half"}}),
        ("Wisp: AC 15 (12) (m), HD 2, Sv F2", {"harmed_by": "magic", "class": None}),
        ("Name,AC,HP,Wis\nOdo,4,8,17", {"wis": 17}),
        (
            "沼鬼\nアーマークラス 7\nヒットダイス 3 (12hp)\n攻撃 2×爪(1d4)\n"
            "移動 120フィート (40フィート)\n士気 8",
            {"name": "沼鬼", "ac": 7, "hp": 12, "move": 40, "morale": 8, "attacks": [hit("1d4", count=2)]},
        ),
        ("Ulf, fighter 7, AC 2", {"name": "Ulf", "thac0": 14}),
        ("Ulf the cleric, level 4, AC 2, hp 20", {"class": "cleric", "thac0": 18, "hd": None}),
        ("raider AC 7, HD 2+1, 1-6/1-4, F2, ML 7", {"saves": "F2", "attacks": [hit("1d6"), hit("1d4")]}),
        (sheet(name="Hound CR —"), {"name": "Hound"}),
        (sheet(name="Hound (CR —)"), {"name": "Hound"}),
        (
            sheet("準備済みのウィザード呪文(術者レベル5;精神集中+8)\n3レベル:ファイアーボール"),
            {"powers": [{"dc": 16}]},
        ),
        (sheet(hp="hp 30 (4d8+12) (currently 18)"), {"hp": 30, "wounds": 12}),
        (sheet("Melee Slam x2 (Golem) +7 x2 (1d8+2/x2)"), {"attacks": [hit("1d8+2", count=2, bonus=[7])]}),
        (sheet("Melee nine lives stealer +9 (1d8+2)"), {"attacks": [hit("1d8+2", count=None)]}),
        (sheet("Melee two claws +9 (1d8+2)"), {"attacks": [hit("1d8+2", count=2)]}),
        (sheet("近接 +2メイス+8/+3(1d8+2)"), {"attacks": [hit("1d8+2", bonus=[8, 3])]}),
        (sheet("DR 5/銀および善"), {"dr_bypass": "silver and good"}),
        (sheet("Immune dazed, the staggered condition"), {"immune": ["dazed", "staggered"]}),
        (
            sheet("Melee touch +4 (1d4 Con drain)"),
            {"attacks": [hit(None, on_hit=[{"ability": "con", "points": "1d4", "permanent": True}])]},
        ),
        (sheet() + "\nSPECIAL ABILITIES\nShrink (Su) While small: AC 18, touch 13.", {"ac": 16}),
        (
            sheet("Special Attacks breath weapon (40-ft. line, 3d6 acid damage, Reflex DC 14 negates)"),
            {"powers": [{"area": {"line": 40}, "effects": [{"pass": None}]}]},
        ),
        (
            sheet(
                "Special Attacks breath weapon (cone, 2d6 piercing damage and 1d6 cold, Reflex DC 14 half)"
            ),
            {"powers": [{"effects": [{"fail": [{"damage": "2d6", "type": None}, {"type": "cold"}]}]}]},
        ),
        (sheet("Aura stench (30 ft., DC 13, 10 rounds)"), {"powers": [{"range": 30}]}),
        (
            sheet("Wizard Spells Prepared (CL 3rd; concentration +6)\n1st—grease[S], sleepAPG (DC 15)"),
            {"casting_bonus": 3, "powers": [{"name": "grease", "dc": 14}, {"name": "sleep", "dc": 15}]},
        ),
        (
            sheet(
                "Spell-Like Abilities (CL 3rd)\n1/day—grease\n"
                "Cleric Spells Prepared (CL 3rd)\n2nd—hold person"
            )
            + "\nStr 9, Dex 9, Con 9, Int 9, Wis 18, Cha 12",
            {"powers": [{"dc": 12}, {"dc": 16}]},
        ),
        (
            sheet("擬似呪文能力(術者レベル7)\n回数無制限:スリープ(DC13)"),
            {"powers": [{"uses": "no limit", "level": 7, "dc": 13}]},
        ),
        (
            sheet()
            + "; CMB +6 (+8 bull rush or trip, +10 grapple); CMD 17 (19 vs. disarm, can't be tripped)",
            {"cmb_for": {"trip": 8, "grapple": 10}, "cmd_against": {"disarm": 19}, "immune": ["trip"]},
        ),
        (
            sheet("Melee bite +5 (1d8), tail slap +0 (1d6)\nSpace 10 ft.; Reach 5 ft. (10 ft. with tail)"),
            {"attacks": [{"reach": None}, {"reach": True}]},
        ),
        (
            sheet(
                "Ranged rock +5 (1d8)\nSpecial Attacks pounce, rock throwing (120 ft.)\nFeats Precise Shot"
            ),
            {"traits": ["precise_shot", "pounce"], "attacks": [{"range": 120}]},
        ),
        (
            sheet(
                name="Wraithling CR 3\nCE Small undead (incorporeal)", ac="AC 15 (+3 deflection), touch 15"
            ),
            {"size": "small", "traits": ["undead", "incorporeal", "evil"], "ac_bonuses": {"deflection": 3}},
        ),
    ],
)
def test_blocks(text, wanted):
    assert like(read(text), [wanted]) == [wanted]


def test_a_bracket_that_holds_only_sometimes_is_named_as_not_played():
    text = sheet(ac="AC 16, touch 11 (+1 Dex; +2 deflection vs. evil)") + "; CMB +6 (+12 grapple on a charge)"
    assert told(text).endswith("notes: CMB +12 grapple on a charge")
    assert "in water only" in told(sheet("SR 21 (in water only)"))
    assert not {"ac_bonuses", "cmb_for"} & set(read(text)[0])


def test_the_library_gives_a_dozen():
    paste = read_paste("a dozen goblins and a pair of ogres", SHELF)
    assert [(each.combatant["name"], each.combatant["count"]) for each in paste.creatures] == [
        ("Goblin", 12),
        ("Ogre", 2),
    ]


@pytest.mark.parametrize(
    ("key", "rooms"),
    [
        (
            "1. Gate: 3 orcs (AC 6, HD 1, ML 8. D 1-8) dice. 2. Store: Flour. 3. Den: an ogre (AC 5, HD 4).",
            {"1": [("Orc", 3)], "2": [], "3": [("Ogre", 1)]},
        ),
        (
            "1. GATE: Guards.\n2 Raiders: AC 13, HD 1, Dam 1d4\n"
            "HP 4 ☐☐☐☐ 2 ☐☐\n37\nThe Old Mill\n2. WELL: Dry.",
            {"1": [("Raider", 2)], "2": []},
        ),
        (
            "1. HALL: Bare.\n2. CRYPT: Cold.\nC. RAT NEST\n4 Rats: AC 7, HD 1, D 1-3\n3. STAIR: Down.",
            {"1": [], "2": [], "C": [("Rat", 4)], "3": []},
        ),
        (
            "1 Empty 10' x 10'\n2 Bog Hag 20' x 30' AC 6 HD 4\n3 Empty 10' x 20'",
            {"1": [], "2": [("Bog Hag", 1)], "3": []},
        ),
        (
            "Room #1 Room Features A torn banner hangs over the ashes of a small fire, and the floor is wet\n"
            "Monster 3 x Goblin\n\nRoom #2 Room Features Only dust lies here, ankle deep and quite grey",
            {"1": [("Goblin", 3)], "2": []},
        ),
        (
            "| No. | Room | Contents |\n|---|---|---|\n| 1 | Gate | Orcs (4) |\n| 2a | Well | Dry. |",
            {"1": [("Orc", 4)], "2a": []},
        ),
    ],
)
def test_keys(key, rooms):
    found = {
        room.number: [(foe.combatant["name"], foe.combatant.get("count", 1)) for foe in room.foes]
        for room in read_key(key, SHELF)
        if room.number
    }
    assert found == rooms


def test_the_command_line_reads_a_key(tmp_path, capsys):
    path = tmp_path / "key.txt"
    path.write_text("1. Gate: 2 orcs.\n\n2. Cell: Ulf, 7th-level fighter (AC 2, hp 40, D 1-8).", "utf-8")
    assert main(["import", str(path), "--key", "--json", "--armour", "ascending"]) == 0
    printed = json.loads(capsys.readouterr().out)
    wanted = [{"number": "1", "combatants": [{"count": 2}]}, {"combatants": [{"ac": 18, "attack_bonus": 6}]}]
    assert like(printed["rooms"], wanted) == wanted
    assert any(warning.startswith("1. Gate: Orc: ") for warning in printed["warnings"])
    assert main(["import", str(path), "--key"]) == 0
    assert capsys.readouterr().out.startswith("1. Gate\n  2 × Orc\n")


def test_a_foundry_sheet_is_read_as_its_system_plays_it():
    items = [
        books.weapon("Sword +1", "1d8", bonus=1),
        books.weapon("Sling", "1d4", melee=False, missile=True, range={"short": 40}),
        books.item("spell", "Sleep", memorized=2, cast=1),
        books.item("spell", "Web", memorized=0),
    ]
    changes = {
        "aac": {"value": 10, "mod": 2},
        "config": {"ignoreBonusDamage": True},
        "details": {"class": "Elf", "level": 3, "xp": {"value": 9100}},
        "movement": {"base": 120, "value": "240' flying"},
    }
    [elf] = read(json.dumps(books.actor("Liss", "character", items, **changes)))
    wanted = {"game": "basic", "class": "elf", "level": 3, "ac": 7, "move": 40, "fly": 80}
    wanted |= {"attacks": [hit("1d8", bonus=1)], "alternatives": [{"attacks": [{"range": 40}]}]}
    wanted |= {"powers": [{"name": "Sleep", "uses": 2}]}
    assert like(elf, wanted) == wanted
    assert "elf" in elf["traits"] and elf["experience"] == 9100


OSRIC_WITH_PROSE = """\
BARROW WALKER
FREQUENCY Rare
MOVE 90ft
ARMOUR CLASS 5 [15]
HIT DICE 4
MELEE ATTACKS 1 claw (1d4)
MORALE 70
Immunities and Resistances
Turned as Undead. Walkers are turned as type 5 Undead.
Immune to Mundane Non-Silver Weapons. Only silver or magic will do.
Immunities. Walkers are immune to cold, sleep, poison, and disease.
Special Attacks
Level Drain. A hit drains two levels.
Baleful Gaze. Whoever meets it must save vs petrifaction or forget the way home.
"""


def test_osrics_paragraphs_are_abilities_and_a_poison_among_immunities_is_no_attack():
    (draft,) = read_stat_blocks(OSRIC_WITH_PROSE)
    creature = draft.combatant
    assert creature["attacks"][0]["on_hit"] == [{"drain": 2}]
    assert (creature["harmed_by"], creature["undead_type"]) == ("silver or magic", 5)
    assert creature["immune"] == ["cold", "sleep", "poison", "disease"]
    assert ("powers" in creature, draft.unplayed) == (False, ["Baleful Gaze"])


def test_a_character_copied_from_the_pathfinder_reference_keeps_its_potions_and_shoots_as_printed():
    text = """Reed Warden CR 3
Init +3
AC 16, touch 13, flat-footed 13
hp 30 (4d10+4)
Fort +5, Ref +4, Will +1
Melee spear +6 (1d8+3/x3) orhandaxe +6 (1d6+2/x3)
Ranged longbow {bonus} (1d8/x3)
Base Atk +4; CMB +6; CMD 19
Feats Deadly Aim, Rapid Shot
SQ armor training 1
Combat Gearpotions of cure light wounds (2)
"""
    (twice,), (once,) = (read(text.format(bonus=bonus)) for bonus in ("+5/+5", "+7"))
    assert twice["powers"] == [{"name": "potion of cure light wounds", "uses": 2}]
    assert "orhandaxe" not in told(text.format(bonus="+7"))
    assert (twice["stances"], once["stances"]) == (["Deadly Aim"], ["Deadly Aim", "Rapid Shot"])


@pytest.mark.parametrize(
    ("paragraph", "wanted"),
    [
        (
            "Regeneration. After three rounds of combat it knits, recovering 2 hit points per round.",
            {"regeneration": 2, "regeneration_from": 4},
        ),
        ("Regeneration. It regenerates at a rate of 1 hp per combat round.", {"regeneration": 1}),
        (
            "Resistant to Slashing and Piercing Damage. Blades do only half damage. Clubs do better.",
            {"resist": {"slashing": "half", "piercing": "half"}},
        ),
        (
            "Immune to Mundane Weapons and Resistant to All Weapons. Magic does half. Steel does none.",
            {"harmed_by": "magic", "resist": dict.fromkeys(("bludgeoning", "piercing", "slashing"), "half")},
        ),
        ("Immune to Mundane and +1 Weapons. Edged, blunt, or pointed, they fail.", {"harmed_by": "+2"}),
        ("Attacks as 4HD. It is quick.", {"thac0": 15}),
        (
            "Hug. On a natural 18 or better it does 2d6 points of damage, and the same every later round.",
            {"attacks": [{"needs_roll": 18, "on_hit": [{"each_round": [{"damage": "2d6"}]}]}]},
        ),
        (
            "Unarmed Combat. It will\n12 | OSRIC 3.0 - PART TWO: MONSTERS\nnot.\nLanguage\nIt grunts.",
            {},
        ),
    ],
)
def test_osrics_common_paragraphs_are_played(paragraph, wanted):
    head = "FEN ZOMBIE\nFREQUENCY Rare\nARMOUR CLASS 5 [15]\nHIT DICE 2\n"
    head += "MELEE ATTACKS 2 claws (1d4)\nMORALE N/A\n"
    leader = (
        "EXPERIENCE 30 +1/hp\nOne leads the rest. (AC 4 [16], 22 hp). Its mate is a 4 Hit Dice creature.\n"
    )
    (draft,) = read_stat_blocks(f"{head}{leader}Special Features\n{paragraph}")
    assert like(draft.combatant, wanted) == wanted
    assert (set(draft.combatant["traits"]), draft.unplayed) == ({"fearless", "undead"}, [])


def test_a_modules_character_has_its_class_scores_and_items_read():
    ranger, cleric, ogre = read_stat_blocks(
        "Aud: AC 2; R4; hp 31; #AT 1; D 1-8; S 18/43, I 15, W 16, D 14, C 17, Ch 11; "
        "wand of fear (9 charges)\n\n"
        "Bede (Cleric 3): AC 4; hp 14; #AT 1; D 1-6. Spells: bless, augury. Potion of healing.\n\n"
        "Ogre: AC 5; HD 4+1; hp 20; #AT 1; D 1-10; potion of healing"
    )
    wanted = {"class": "ranger", "level": 4, "wis": 16, "dex": 14, "con": 17}
    wanted |= {"powers": [{"name": "wand of fear", "uses": 9}]}
    assert (like(ranger.combatant, wanted), ranger.unread) == (wanted, [])
    assert (cleric.combatant["name"], cleric.combatant["level"]) == ("Bede", 3)
    assert [each["name"].lower() for each in cleric.combatant["powers"]] == [
        "bless",
        "augury",
        "turn undead",
        "potion of healing",
    ]
    assert "powers" not in ogre.combatant


@pytest.mark.parametrize(
    ("who", "turnings"),
    [("C1", 1), ("C5; SA turn undead", 1), ("paladin 3", 1), ("paladin 2", 0), ("F9", 0), ("C5; AL CE", 0)],
)
def test_a_cleric_or_paladin_turns_undead_though_its_line_does_not_say_so(who, turnings):
    (draft,) = read_stat_blocks(f'Bede: AC 4; MV 9"; hp 14; #AT 1; D 1-6; Class: {who}')
    assert len(draft.combatant.get("powers", ())) == turnings


def test_a_schools_heading_is_read_whole_where_the_line_breaks_are_lost():
    [draft] = read_stat_blocks(
        "Evoker CR 2 AC 12, touch 12, flat-footed 10 hp 16 (3d6+3) Speed 30 ft. Melee dagger +0 (1d4) "
        "Arcane School Spell-Like Abilities (CL 3rd) 6/day—daze"
    )
    assert [each["uses"] for each in draft.combatant["powers"]] == [6]
    assert "unread" not in {remark.kind for remark in draft.remarks}


@pytest.mark.parametrize(("feats", "rate"), [("", "1/2"), ("\n特技 《高速装填》", "1")])
def test_a_heavy_crossbow_takes_a_round_to_load_in_japanese_too(feats, rate):
    [draft] = read_stat_blocks(sheet("遠隔 ヘヴィ・クロスボウ=+4(1d10/19~20)") + feats)
    assert draft.combatant["attacks"][0]["rate"] == rate
