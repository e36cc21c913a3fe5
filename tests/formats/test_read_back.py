"""Random creatures, laid out in each notation, read back and played."""

import csv
import io
import re
from collections import Counter
from random import Random

import pytest

from rules_core import read_encounter, run
from rules_core.formats.drafts import Draft
from rules_core.formats.paste import read_paste
from rules_core.formats.rounds import in_a_round
from rules_core.formats.statblocks.labels import Field
from rules_core.formats.statblocks.ledger import audit

NAMES = ("Mire Hound", "Tallow Man", "Gloam Bat", "Rust Adder", "Sedge Ogre", "Pale Warden")
LIMBS = ("claw", "bite", "horn", "tentacle", "sting")
RANGES = {"1d3": "1-3", "1d6": "1-6", "1d8": "1-8", "2d4": "2-8", "2d6": "2-12", "1d6+1": "2-7"}
STRAYS = ("quoxly", "7391", "zib 4d17")


def invent(rng, name):
    limbs, dice = rng.sample(LIMBS, rng.randint(1, 3)), rng.sample(list(RANGES), 3)
    attacks = [(limb, rng.choice([1, 1, 2]), damage) for limb, damage in zip(limbs, dice, strict=False)]
    numbers = {"ac": rng.randint(-2, 9), "hd": rng.choice(["1-1", "2", "4+1", "9"]), "hp": rng.randint(2, 90)}
    return {"name": name, "blows": attacks, "bonus": rng.randint(0, 15), **numbers}


def named(c, rng, bonus=""):
    shape = rng.choice(["{n} {limb}{s}{b} ({dice})", "{n} × {limb}{b} ({dice})", "{n}×{limb}{b} {dice}"])
    return rng.choice([", ", " and ", " / "]).join(
        shape.format(n=n, limb=limb, s="s" * (n > 1), b=bonus, dice=dice) for limb, n, dice in c["blows"]
    )


def counted(c, rng):
    spelt = rng.choice([str, RANGES.get, lambda dice: f"{RANGES[dice]} ({dice})"])
    blows = [spelt(dice) for _, count, dice in c["blows"] for _ in range(count)]
    return str(len(blows)), "/".join(blows)


def module_line(c, rng):
    number, damage = counted(c, rng)
    joint = rng.choice(["; ", ", ", " | "])
    attacks = rng.choice(
        [f"#AT {number}{joint}{rng.choice(['D', 'Dmg', 'Dam', 'DM'])} {damage}", f"Atk {named(c, rng)}"]
    )
    fields = [f"AC {c['ac']}", f"HD {c['hd']}", f"hp {c['hp']}", attacks, 'MV 12"', "ML 8"]
    rng.shuffle(fields)
    return rng.choice(["{}: {}", "{} ({})", "{} [{}]", "**{}:** {}"]).format(c["name"], joint.join(fields))


def long_form(c, rng):
    number, damage = counted(c, rng)
    fields = {"Armor Class": c["ac"], "Move": '9"', "Hit Dice": c["hd"], "Hit Points": c["hp"]}
    fields |= {"No. of Attacks": number, "Damage/Attack": damage, "Alignment": "Neutral"}
    shape = rng.choice(["{}: {}", "{}\t{}", "- **{}:** {}", "{}: [{}]"])
    return "\n".join([c["name"], *(shape.format(*field) for field in fields.items())])


def pathfinder(c, rng):
    melee = named(c, rng, f" +{c['bonus']}")
    return (
        f"{c['name']} CR 3\nInit +2\nAC {20 - c['ac']}, touch 10, flat-footed 11\nhp {c['hp']} (4d8+4)\n"
        f"Fort +1, Ref +2, Will +3\nMelee {melee}\nBase Atk +3"
    )


def roster(creatures, rng):
    apart = rng.random() < 0.5
    rows = [["Name", "AC", "HD", "HP", *(["#AT", "Damage"] if apart else ["Attacks"])]]
    for c in creatures:
        rows.append([c["name"], c["ac"], c["hd"], c["hp"], *(counted(c, rng) if apart else [named(c, rng)])])
    order, text = rng.sample(range(len(rows[0])), len(rows[0])), io.StringIO()
    csv.writer(text, delimiter=rng.choice(",;\t")).writerows([row[n] for n in order] for row in rows)
    return text.getvalue()


def essentials(draft):
    c = draft.combatant
    blows = [attack.get("damage") for attack in c["attacks"] for _ in range(attack.get("count", 1))]
    ac = c["ac"] if draft.armour == "descending" else 20 - c["ac"]
    return c["name"], c.get("count", 1), ac, c.get("hp"), blows


def expected(c):
    return c["name"], 1, c["ac"], c["hp"], [dice for _, count, dice in c["blows"] for _ in range(count)]


def cast(seed):
    rng = Random(seed)
    creatures = [invent(rng, name) for name in rng.sample(NAMES, 3)]
    return rng, creatures, [rng.choice([module_line, long_form, pathfinder])(c, rng) for c in creatures]


def test_creatures_read_back_from_every_notation():
    for seed in range(120):
        rng, creatures, blocks = cast(seed)
        for text in (rng.choice(["\n", "\n\n"]).join(blocks), roster(creatures, rng)):
            drafts = read_paste(text, []).creatures
            assert list(map(essentials, drafts)) == list(map(expected, creatures)), text
            assert not [r.message() for d in drafts for r in d.remarks if r.kind == "unread"], text


def test_a_stray_word_anywhere_is_kept_and_harms_no_other_creature():
    for seed in range(300):
        rng, creatures, (first, middle, last) = cast(seed)
        stray, at = rng.choice(STRAYS), rng.choice([found.start() for found in re.finditer(" ", middle)][1:])
        text = f"{first}\n\n{middle[:at]} {stray}{middle[at:]}\n\n{last}"
        drafts = read_paste(text, []).creatures
        said = str([(draft.combatant, [remark.message() for remark in draft.remarks]) for draft in drafts])
        assert all(word in said.lower() for word in stray.split()), text
        assert [essentials(drafts[0]), essentials(drafts[-1])] == list(map(expected, creatures[::2])), text


def test_what_a_reader_lets_fall_is_flagged_and_kept():
    draft = Draft({"ac": 2, "attacks": [{"name": "claw", "damage": "1d4"}]})
    audit([Field("ac", "AC", "2"), Field("attacks", "Atk", "2 claws (d4 + 1d6 fire)")], draft)
    assert [remark.values["words"] for remark in draft.remarks] == ["1d6, 2"]
    assert draft.notes == ["Atk: 2 claws (d4 + 1d6 fire)"]


def test_a_value_that_cannot_be_read_is_flagged_and_shifts_nothing():
    for seed in range(150):
        rng, creatures, (first, middle, last) = cast(seed)
        label = rng.choice(["AC|Armor Class", "hp|Hit Points"])
        middle = re.sub(rf"((?:{label})\W+?)-?\d+", r"\1unknown", middle)
        text = "\n".join([first, middle, last])
        before, spoilt, after = read_paste(text, []).creatures
        assert [essentials(before), essentials(after)] == list(map(expected, creatures[::2])), text
        assert spoilt.combatant["name"] == creatures[1]["name"], text
        assert any("unknown" in remark.message() for remark in spoilt.remarks), text


@pytest.mark.parametrize(
    ("text", "preset", "said", "in_two_rounds"),
    [
        ("Ann: AC 5; HD 3; #AT 3; D 1-3/1-3/1-6", "phased", "2 attacks a round, THAC0 16, 1d3", 6),
        ("Name,AC,HP,THAC0,Weapon,#AT\nAnn,5,9,16,long bow,2", "phased", "2 shots a round, THAC0 16", 4),
        ("Name,AC,HP,THAC0,Weapon,Weapon 2\nAnn,5,9,16,mace,long bow", "phased", "mace: 1 attack a round", 2),
        (
            "Name,AC,HP,Class,Weapon\nAnn,5,9,F7,mace +1",
            "phased",
            "3 attacks in 2 rounds, THAC0 13, 1d6+2",
            3,
        ),
        ("Name,AC,HP,THAC0,Weapon\nAnn,5,9,16,heavy crossbow", "phased", "1 shot in 2 rounds", 1),
        (
            "Name,AC,HP,Weapon,To hit,Damage\nAnn,19,50,+1 longbow,+12/+7,1d8+6",
            "pathfinder",
            "2 shots a round, +12/+7, 1d8+6/×3, piercing, magic",
            4,
        ),
    ],
)
def test_a_creature_attacks_as_often_as_its_preview_says(text, preset, said, in_two_rounds):
    (draft,) = read_paste(text, []).creatures
    post = {"name": "Post", "ac": 10, "hp": 9999, "attacks": [{"damage": "0"}]}
    sides = [{"name": "Us", "combatants": [draft.combatant]}, {"name": "Them", "combatants": [post]}]
    encounter = read_encounter({"rules": {"preset": preset, "stun": False}, "sides": sides})
    assert said in in_a_round(draft.combatant, encounter.rules)[0]
    log = run(encounter, 1, rounds=2).log
    assert Counter(event["actor"] for event in log if event["type"] == "attack")["Ann"] == in_two_rounds
