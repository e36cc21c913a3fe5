"""Notation from referees' own notes and sheets that could be misread without a warning."""

import pytest

from rules_core.formats.paste import read_paste
from rules_core.formats.preview import written_out
from rules_core.formats.statblocks.games import GameHint


def read(text, **hint):
    drafts = read_paste(text, [], hint=GameHint(**hint)).creatures
    return [{**written_out(draft.combatant, draft.armour), "armour": draft.armour} for draft in drafts]


def told(text):
    paste = read_paste(text, [])
    return "\n".join(r.message() for r in [*paste.remarks, *(r for d in paste.creatures for r in d.remarks)])


def like(got, want):
    """`got` cut down to the keys that `want` has."""
    if isinstance(want, dict) and isinstance(got, dict):
        return {key: like(got.get(key), value) for key, value in want.items()}
    if isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
        return [like(*pair) for pair in zip(got, want, strict=True)]
    return got


def hit(damage, **more):
    return {"damage": damage, "extra": None, **more}


def sheet(line="Melee slam +5 (1d6)", ac="AC 16, touch 11, flat-footed 15", hp="hp 30", name="Orm CR 3"):
    return f"{name}\nInit +1\n{ac}\n{hp}\nFort +3, Ref +2, Will +1\nSpeed 30 ft.\n{line}\nBase Atk +3"


@pytest.mark.parametrize(
    ("rest", "attacks"),
    [
        ("#AT 1; D 1d6+1 (2-7)", [hit("1d6+1", effect=None)]),
        ("#AT 1; D 2-8 [2d4]", [hit("2d4", effect=None)]),
        ("#AT 3; D 1-4 (1d4)/1-4 (1d4)/2-12 (2d6)", [hit("1d4", count=2), hit("2d6")]),
        ("Atk bite 7 (2d6)", [hit("2d6", name="bite")]),
        ("Atk bite (3-18 (3d6))", [hit("3d6", name="bite")]),
        ("#AT 1; Dmg Battle axe", [hit("1d8", name="Battle axe")]),
        ("#AT 1, Dam halberd, ML 7", [hit("1d10")]),
        ("#AT 1; D by weapon (two-handed sword)", [hit("1d10")]),
        ("#AT 1; D mace +1", [hit("1d6+2", bonus=1)]),
        ("#AT 1; Damage: long sword or dagger", [hit("1d8")]),
        ("#AT 8; D paralysis", [hit(None, count=8)]),
        ("#AT 2 tendrils; Dmg special", [hit(None, count=2)]),
        ("#AT 1 touch, Dam Energy drain (1 level), Mv 30'", [hit(None, name="touch")]),
        ("#AT 1 bite + poison; D 1d8", [hit("1d8", name="bite")]),
        ("#AT 5 to 8 bites; D 2d6", [hit("2d6", name="bite", count=5)]),
        ("#AT 2 water jets; D 1d8 water jet", [hit("1d8", count=2, effect=None)]),
        ("#AT 1 bite or breath, 1 tail; D 1d8 tail, 2d6 bite", [hit("2d6"), hit("1d8", name="tail")]),
        ("#AT 2; D 0", [hit(None, count=2)]),
        ("#At 2 legs/1 bite, Dam grab/grab/2d8", [hit(None, count=2), hit("2d8")]),
        ("#AT 2: Dmg 1-4/1-6: ML 8", [hit("1d4"), hit("1d6")]),
        ("#AT 1. D 2-5. ML 8", [hit("1d4+1")]),
        ("#AT 2, Dm 1d3/1d8, SV F2", [hit("1d3"), hit("1d8")]),
        ("#AT 1, DG 1d12", [hit("1d12")]),
        ("#AT 1; D 1d4 + 2 points of Con", [hit("1d4")]),
        ("#AT 1; D 1-6 + 1 energy level", [hit("1d6")]),
        ("#AT 1; D 1d8+1 + 1d4 Dex damage", [hit("1d8+1")]),
        ("#AT 1; D 1d4 + 1d4/round blood drain", [hit("1d4")]),
        ("#AT 1; D 2d6+3 fire", [hit("2d6+3")]),
        ("#AT 1; D 1-6, flees from bright light", [hit("1d6", effect=None)]),
        ("#AT 1; D 1-6; bursts for 2d6 when slain", [hit("1d6", effect=None)]),
        ("#AT 1; D 1-6 - guards the door", [hit("1d6", effect=None)]),
        ("Atk bite (1d6); fights to the death", [hit("1d6", effect=None)]),
        ("#AT 1, D 1-4, Mor 6, Tr nil", [hit("1d4", effect=None)]),
        ("Atk 2xclaw 1d3, 1×bite 1d8", [hit("1d3", name="claw", count=2), hit("1d8", name="bite")]),
        ("Atk claw×2 1d3", [hit("1d3", name="claw", count=2)]),
        ("Atk gore 1d8/stamp 2d4", [hit("1d8", effect=None), hit("2d4", name="stamp")]),
        ("Atk 2 claws 1d3 / 1 bite 1d6", [hit("1d3", count=2), hit("1d6", name="bite")]),
        ("Atk claw 1d3 + bite 1d6", [hit("1d3", effect=None), hit("1d6", name="bite")]),
        ("Atk 2 claws 1, bite 1d2", [hit("1", count=2), hit("1d2")]),
        ("Atk claw/claw/bite (1d4/1d4/1d8)", [hit("1d4", count=2), hit("1d8", name="bite")]),
        ("Atk sword (1d8), short bow (1d6)", [hit("1d8")]),
        ("#AT 2; D 1-6 (long bow)", [hit("1d6", count=None, rate=None)]),
        ("Att 1 × short bow (1d6)", [hit("1d6", count=None, rate="1")]),
        ("Atk mace +2 (1d6+3)", [hit("1d6+3", bonus=2, properties=["bludgeoning", "magic", "+2"])]),
        ("Atk bite +2 (1d6)", [hit("1d6", bonus=2, properties=None)]),
    ],
)
def test_old_school_attacks(rest, attacks):
    (creature,) = read(f"Thing: AC 5; HD 2; {rest}")
    assert like(creature["attacks"], attacks) == attacks


@pytest.mark.parametrize(
    ("line", "attacks"),
    [
        ("Melee Sword, Short +5 (1d6+2/19-20)", [hit("1d6+2", name="Sword, Short", natural=None)]),
        ("Ranged +1 Crossbow, Light +6 (1d8+1)", [hit("1d8+1", name="+1 Crossbow, Light", rate="1")]),
        ("Melee Mace, Masterwork +5 (1d8)", [hit("1d8", name="Mace, Masterwork")]),
        ("Ranged Longbow (Str +2) +6 (1d8+2)", [hit("1d8+2", properties=["piercing"])]),
        ("Melee bite +5 (1d6) plus 1d4 acid", [{"damage": "1d6", "extra": "1d4"}]),
        ("Melee axe +5 (1d8) + 2d6 cold, bite +0 (1d4)", [{"extra": "2d6"}, hit("1d4")]),
        ("Melee axe +5 (1d8) (+1d6 fire)", [{"extra": "1d6"}]),
        ("Melee axe +5 (1d8) 19-20/x3", [hit("1d8", threat=19, multiplier=3)]),
        ("Melee [[Long spear|spear]] +5 (1d8)", [hit("1d8", name="spear")]),
        ("Melee [[rules/Bite]] +5 (1d8)", [hit("1d8", name="Bite")]),
        ("Scythe +6 (2d4+4, x4)\nDagger +5 (1d4+3)", [hit("2d4+4", bonus=[6], multiplier=4)]),
        ("Greataxe: +7, 1d12+4, x3", [hit("1d12+4", name="Greataxe", bonus=[7], multiplier=3)]),
        ("Kukri +8/+3 1d4+2 18-20/x2", [hit("1d4+2", bonus=[8, 3], threat=18)]),
        ("- Warhammer (+5, 1d8+2/x3)", [hit("1d8+2", bonus=[5], multiplier=3)]),
        ("Melee: mace +5 (1d8)\nMelee: dagger +5 (1d4)", [hit("1d8")]),
        ("Attack: longsword +6\nDamage: 1d8+3/19-20", [hit("1d8+3", bonus=6, threat=19)]),
    ],
)
def test_pathfinder_attacks(line, attacks):
    (creature,) = read(sheet(line))
    assert like(creature["attacks"], attacks) == attacks


BITE = "#AT 1; D 1-6"
ALL_THREE = {"ac": 17, "touch_ac": 14, "flat_footed_ac": 13}


@pytest.mark.parametrize(
    ("text", "creature"),
    [
        (f"Imps (2) {{AC 7, HD 1, {BITE}}}", {"name": "Imp", "count": 2}),
        (f"Imp [HD 1; AC 7 [12]; {BITE}]", {"name": "Imp", "ac": 7, "attacks": [hit("1d6", effect=None)]}),
        (f"Imp - AC 7; HD 1; {BITE}", {"name": "Imp"}),
        (f"Imp: HD 2: AC 7: hp 5: {BITE}", {"name": "Imp", "hd": "2", "ac": 7, "hp": 5}),
        ("Imp\nAC [4] HD [3+1] THAC0 [16] Dmg [1-8]", {"ac": 4, "hd": "3+1", "attacks": [hit("1d8")]}),
        (f"Hydra (6 HD): AC 5; HD 6; {BITE}", {"name": "Hydra (6 HD)", "count": None, "hd": "6"}),
        (f"6 HD Hydra: AC 5; {BITE}", {"count": None, "hd": "6"}),
        (f"Hydra, 8HD: AC 5; HD 8; {BITE}", {"name": "Hydra, 8HD", "hd": "8"}),
        (f"Room 12: 4 imps (AC 7, HD 1, {BITE})", {"name": "Imp", "count": 4}),
        (f"B3) Guard Post - six imps: AC 7; HD 1; {BITE}", {"name": "Imp", "count": 6}),
        (f"14a. Crypt. Two Ghouls (AC 6; HD 2; {BITE})", {"name": "Ghoul", "count": 2}),
        (f"9. Well: Mire Hag (AC 6; HD 2; {BITE})", {"name": "Mire Hag", "count": None}),
        (f"Imps (3 adults and 5 young): AC 7; HD 1; {BITE}", {"name": "Imp", "count": 8}),
        (f"2 male and 3 female imps (AC 7; HD 1; {BITE})", {"name": "Imp", "count": 5}),
        (f"(3) Imps: AC 7; HD 1; {BITE}", {"name": "Imp", "count": 3}),
        (f"3 Dire Geese: AC 7; HD 1; {BITE}", {"name": "Dire Goose"}),
        (f"Moon Calves (2): AC 7; HD 1; {BITE}", {"name": "Moon Calf"}),
        (f"Titan: AC 0; HD 30; hp 1,250; {BITE}", {"hp": 1250, "count": None}),
        (f"Ogre: AC 5; HD 4; hp 12/19; {BITE}", {"hp": 19, "wounds": 7, "count": None}),
        (f"Ogre: AC 5; HD 4d10+8; hp 31; {BITE}", {"hp": 31, "hd": "4"}),
        (f"Ogre: AC 5; HD 4d10 (hp 31); {BITE}", {"hp": 31}),
        (f"Ogre: AC 5; HD 4 (19); {BITE}", {"hp": 19}),
        (f"Ogre: AC 5; HD 4; {BITE}\nSTR INT WIS DEX CON CHA\n18 6 7 9 16 5", {"dex": 9, "con": 16}),
        (f"Ulf (Ftr7): AC 3; hp 50; {BITE}", {"thac0": 14, "multi_attack": "1/2"}),
        (f"Ulf: AC 3; C 7; hp 50; {BITE}", {"thac0": 16, "multi_attack": None}),
        ("Boar: AC 14; HD 3; Atk gore +4 (2d4)", {"attack_bonus": 0, "attacks": [{"bonus": 4}]}),
        (sheet(hp="HP: 18 of 30"), {"hp": 30, "wounds": 12, "count": None}),
        (sheet(hp="HD 5d8+5 (27)"), {"hp": 27}),
        (sheet(ac="AC 17/14/13"), ALL_THREE),
        (sheet(ac="AC 17 (14 touch, 13 flat-footed)"), ALL_THREE),
        (sheet(ac="AC 17 (Touch 14, FF 13)"), ALL_THREE),
        (sheet(ac="AC: 17, T: 14, FF: 13"), ALL_THREE),
        (sheet(ac="AC 17 | Touch 14 | Flat 13"), ALL_THREE),
        (sheet(name="Orm\nLarge Magical Beast (Cold)"), {"name": "Orm"}),
        (sheet(name="Orm\nMale Human Fighter 3\nLN Medium humanoid"), {"name": "Orm"}),
        (sheet(name="[[Orm]] CR 3"), {"name": "Orm"}),
        (sheet() + "\n|Str|Dex|Con|Int|Wis|Cha|\n|-|-|-|-|-|-|\n|9 (-1)|15 (+2)|12 (+1)|8|8|8|", {"dex": 15}),
        ('Name,AC,HP\nTitan,0,"1,250"', {"hp": 1250, "count": None}),
        ("Name,AC,HD,HP\nOgre,5,4d12+4,30", {"hp": 30}),
        ("Name,AC,AC (touch),Flat-Footed AC,HP\nOrm,17,14,13,9", ALL_THREE),
        ("Name,AC/Touch/FF,HP\nOrm,17/14/13,9", ALL_THREE),
        ("Name,AC,HP,Move\nOgre,5,19,9", {"move": 90}),
        ("Name,AC,HP,Move\nOgre,5,19,30", {"move": 30}),
        ("Name,AC,HP,Move (ft)\nOgre,5,19,15", {"move": 15}),
        ("Name,AC,Max HP,Current HP\nOgre,5,19,12", {"hp": 19, "wounds": 7}),
        ("Name,AC,HD,#AT,Damage\nWorm,5,3,4,nil", {"attacks": [hit(None, count=4)]}),
        (
            "Name,AC,HD,#AT,Weapon,Damage\nBear,5,3,3,claw/claw/bite,1-3/1-3/1-6",
            {"attacks": [{"count": 2}, {}]},
        ),
        (
            "Name,AC,HP,Attack\nOrm,17,9,greataxe +7 (1d12+4/x3)",
            {"attacks": [{"bonus": [7], "multiplier": 3}]},
        ),
        ("Name,AC,HP,Weapon,Attack bonus,Damage\nOrm,17,9,axe,+11/+6,1d8", {"attacks": [{"bonus": [11, 6]}]}),
        ("Name,AC,HP,Weapon,Attack,Damage\nOrm,17,9,axe,+11/+6,1d8", {"attacks": [{"bonus": [11, 6]}]}),
        ("Name,AC,HP,#AT,Weapon\nUlf,3,9,3,darts", {"attacks": [{"count": None, "rate": None}]}),
        ("Name,AC,HP,#AT,Weapon\nUlf,3,9,3,short bow", {"attacks": [{"count": None, "rate": "3"}]}),
        ("Name,AC,HP,Weapon,To hit\nUlf,3,9,club +2,+3", {"attacks": [hit("1d6+2", bonus=3)]}),
        (
            "Name,AC,HP,Weapon,Damage,Weapon,Damage\nUlf,3,9,sling,1d4,mace,1d6",
            {"alternatives": [{"name": "mace"}]},
        ),
        ("Name,AC,HP,Weapon,Damage\nUlf,3,9,dagger (+1),1d4+1", {"attacks": [hit("1d4+1", bonus=1)]}),
        ("Name,AC,HP,Weapon,Off hand\nUlf,3,9,mace,dagger", {"attacks": [{}, {"hand": "off"}]}),
        ("Name,AC,HP,Weapon,Dmg,Spd,MV\nUlf,3,9,mace,1d6,6,9", {"move": 90, "attacks": [{"speed": 6}]}),
        ("Name,AC,HP,Speed,Weapon\nUlf,3,9,30,mace", {"move": 30}),
        ("Name,Class,Level,AC,HP\nUlf,Fighter,13,3,90", {"thac0": 8, "multi_attack": "1", "hd": None}),
        ("Name,Class,Lvl,AC,HP\nUlf,Magic-User/Thief,6/9,3,30", {"thac0": 16, "multi_attack": None}),
        ("Name,Class,Level,AC,HP\nUlf,Fighter,5.00,3,40", {"thac0": 16}),
        ("Name,Class,Level,AC,HP\nUlf,Fighter,#DIV/0!,3,40", {"thac0": None}),
        ("Name,Class,AC,HP,THAC0\nUlf,Ranger 8,3,60,11", {"thac0": 11, "multi_attack": "1/2"}),
        ("Name,Class,Level,AC,Touch,HP\nOrm,Rogue,8,19,14,50", {"bab": 6}),
    ],
)
def test_numbers_names_and_columns(text, creature):
    assert like(read(text), [creature]) == [creature]


TABLE = "Name,AC,HP\nAda,4,22\n"
IMPS = "Imps (4): AC 5, HD 2, hp 9 each, #AT 1, D 2-8\n"


@pytest.mark.parametrize(
    ("text", "key", "values"),
    [
        (f"Mould: HD 3; AC n/a; {BITE}\nCat: HD 1; AC 6; {BITE}", "hd", ["3", "1"]),
        (f"Cat: AC 6; HD 1; {BITE}\nMould: HD 3; {BITE}\nDog: AC 7; HD 2; {BITE}", "hd", ["1", "3", "2"]),
        (f"Mould: HD 3; {BITE}\nDog: AC 7; HD 2; {BITE}", "ac", [10, 7]),
        (
            "Mould\nArmor Class: varies\nHit Dice: 3\n\nDog\nArmor Class: 7\nHit Dice: 2",
            "name",
            ["Mould", "Dog"],
        ),
        (f"Cat: AC 15; HD 1; {BITE}\nOoze: AC 9; HD 2; {BITE}", "armour", ["ascending"] * 2),
        (f"Cat: AC 5; HD 1; {BITE}\nOoze: AC 10; HD 2; {BITE}", "armour", ["descending"] * 2),
        (f"5 Elves (AC 6; HD 1; {BITE}) and 2 Mice (AC 8; HD 1; {BITE})", "name", ["Elf", "Mouse"]),
        (f"{IMPS}\nThe party\n{TABLE}", "name", ["Imp", "Ada"]),
        (f"{TABLE}\n{IMPS}", "name", ["Ada", "Imp"]),
        (f"{sheet()}\n\n{TABLE}\n{sheet()}", "name", ["Orm", "Ada", "Orm"]),
        (f"{TABLE}\nFoes\nMonster;HD;AC\nImp;2;7", "ac", [4, 7]),
        ("No.,Name,AC,HP\n11,Ada,4,22\n12,Bo,5,9", "count", [None, None]),
        ("#,Name,AC,HP\n1,Ada,4,22\n2,Bo,5,9\n4,Cy,5,9", "count", [None] * 3),
        ("#,Name,Qty,AC,HP\n1,Imp,6,4,2\n2,Cat,3,5,9", "count", [6, 3]),
        ("#,Name,AC,HP\n6,Imp,4,2\n2,Cat,5,9", "count", [6, 2]),
        ("No.,Name,AC,HP\n2,Imps,4,2\n3,Cats,5,9", "count", [2, 3]),
    ],
)
def test_several_creatures(text, key, values):
    assert [creature.get(key) for creature in read(text)] == values


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("Name,AC,HP\nUlf,3,9", "THAC0 20"),
        ("Name,Class,Level,AC,HP,Weapon\nUlf,Jester,4,3,9,mace", "THAC0 20"),
        ("Name,AC,HP,Weapon\nUlf,3,9,mace", "gives no dice"),
        ("Name,AC,HD\nImp,3,1", "No attack was found"),
        ("Name,AC,HP,MV\nUlf,3,9,12", "taken as 120 feet"),
        ("#,Name,AC,HP\n1,Ada,4,22\n2,Bo,5,9", "row numbers"),
        ("Imp: AC 5; HD 2; D 2-8 (1d10)", "two different rolls"),
        ("Imp: AC 5; HD 2; D 1-6; sings at dusk", "sings at dusk"),
    ],
)
def test_what_had_to_be_guessed_is_said(text, remark):
    assert remark in told(text)
