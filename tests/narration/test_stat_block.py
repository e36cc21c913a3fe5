"""A combatant's stat block has its numbers as they now stand."""

import json

from rules_core.narration.players import players_view
from rules_core.narration.stat_block import stat_block
from rules_core.narration.stat_block.notes import read_notes
from tests.table.helpers import do, fighter, one, table_of

WYRM = {
    "name": "Wyrm",
    "hp": 90,
    "ac": 22,
    "touch_ac": 11,
    "flat_footed_ac": 20,
    "bab": 8,
    "dex": 14,
    "move": 40,
    "fly": 100,
    "saves": {"fort": 10, "ref": 7, "will": 8},
    "cmb": 14,
    "cmd": 26,
    "cmd_against": {"trip": 30},
    "dr": 5,
    "dr_bypass": "magic",
    "stances": ["Power Attack"],
    "attacks": [
        {"name": "bite", "bonus": 13, "damage": "2d6+7", "natural": "primary"},
        {"name": "wing", "count": 2, "bonus": 8, "damage": "1d6+2", "natural": "secondary"},
    ],
    "powers": [{"name": "roar", "uses": 2, "effects": [{"condition": "shaken", "rounds": 2}]}],
}
KNIGHT = {"name": "Ada", "hp": 60, "ac": 18, "bab": 6}


def block(table, name, lang="en"):
    return stat_block(table.fight, fighter(table, name), lang)


def figures(table, name):
    return {each["label"]: each["value"] for row in block(table, name)["figures"] for each in row}


def rows(table, name, title):
    return {
        row["label"]: row
        for section in block(table, name)["sections"]
        if section["title"] == title
        for row in section["rows"]
        if row["label"]
    }


def wyrm_table():
    table = table_of([KNIGHT], [WYRM], "pathfinder", dice=(1, 20))
    assert not fighter(table, "Wyrm").profile.flat_footed
    return table


def test_a_pathfinder_creature_has_its_printed_numbers():
    table = wyrm_table()
    assert figures(table, "Wyrm") == {
        "AC": "22",
        "touch": "11",
        "flat-footed": "20",
        "CMB": "+14",
        "CMD": "26",
        "initiative": "+0",
        "move": "40",
        "fly": "100",
        "Fortitude": "+10",
        "Reflex": "+7",
        "Will": "+8",
    }
    attacks = rows(table, "Wyrm", "Attacks")
    assert [row["text"] for row in attacks.values()] == ["+13 · 2d6+7", "+8 · 1d6+2 · 2 attacks a round"]
    assert rows(table, "Wyrm", "Defences")["Damage reduction"]["text"] == "5/magic"


def test_conditions_and_stances_change_them():
    table = wyrm_table()
    do(table, "condition", who="Wyrm", name="shaken")
    do(table, "condition", who="Wyrm", name="entangled")
    do(table, "stance", who="Wyrm", name="Power Attack", on=True)
    now = figures(table, "Wyrm")
    # Shaken is −2 to hit and to saves. Entangled is −2 to hit, −4 Dexterity and half speed.
    assert [now[key] for key in ("AC", "touch", "CMD", "Fortitude", "Reflex", "move")] == [
        *("20", "9", "24", "+8", "+3", "20")
    ]
    assert block(table, "Wyrm")["figures"][0][0] == {"label": "AC", "value": "20", "usual": "was 22"}
    # With base attack +8, Power Attack is −3 to hit for +6 damage, or +3 with a secondary attack.
    attacks = rows(table, "Wyrm", "Attacks")
    assert [row["text"] for row in attacks.values()] == ["+6 · 2d6+13", "+1 · 1d6+5 · 2 attacks a round"]
    assert rows(table, "Wyrm", "Defences")["Manoeuvres"]["text"] == "CMD 28 against trip"
    assert list(rows(table, "Wyrm", "In force")) == ["Power Attack"]


def test_a_power_has_its_uses_left():
    table = wyrm_table()
    do(table, "use", who="Wyrm", power="roar", targets=["Ada"])
    roar = rows(table, "Wyrm", "Powers")["roar"]
    assert roar["supply"]["uses_left"] == 1
    assert "shaken for 2 rounds" in roar["more"][0]


def test_what_goes_off_by_itself_is_listed_with_its_powers():
    burst = {"name": "burst", "trigger": "dies", "effects": [{"damage": "2d6"}]}
    table = table_of([KNIGHT], [WYRM | {"powers": [burst]}], "pathfinder")
    assert "2d6 damage" in rows(table, "Wyrm", "Powers")["burst"]["more"][0]


def test_an_old_school_character_has_thac0_and_five_saves_after_a_drain():
    bow = {"name": "bow", "attacks": [{"name": "bow", "damage": "1d6", "rate": 2, "ammunition": 12}]}
    ada = {"name": "Ada", "hp": 40, "ac": 2, "class": "fighter 5", "alternatives": [bow]}
    ada["attacks"] = [{"name": "sword", "damage": "1d8"}]
    drained = table_of([ada | {"lingering": {"losses": {"drain": 2}}}], [one("Cur")])
    third_level = table_of([ada | {"class": "fighter 3"}], [one("Cur")])
    assert list(figures(drained, "Ada")) == ["AC", "death", "petrifaction", "wands", "breath", "spells"]
    assert figures(drained, "Ada") == figures(third_level, "Ada")
    attacks = rows(drained, "Ada", "Attacks")
    assert attacks == rows(third_level, "Ada", "Attacks")
    assert attacks["or bow"]["text"] == "THAC0 18 · 1d6 · 2 shots a round"
    assert attacks["or bow"]["supply"]["uses_left"] == 12


def test_the_players_get_none_of_it():
    seen = json.dumps(players_view(wyrm_table().fight, "en"))
    assert not [word for word in ("CMD", "Fortitude", "roar", "2d6", "magic") if word in seen]


def test_pasted_abilities_each_get_a_name_and_a_text():
    notes = read_notes(
        "Special Abilities: Chill (Su) It numbs at DC 14. Cold Grip (Ex) Grab-claw; effect: 1d4 Str.\n"
        "Spells Known: (CL 3rd) 1st (5/day)-shield, sleep (DC 13) 0-light\n"
        "Traits: Gaze: Turns foes to stone. Slow wits: It acts last.\n"
        "Immune: to Cold. Frost does it no harm. Grave Smell. All who are near retch.\n"
        "Save As: Fighter: 4\n"
        "Special Attacks: dominate (DC 22)\n"
        "Not played: chill; dominate\n"
        "Owes the miller 3 gp: ask why."
    )
    assert [(row["label"], row["text"]) for row in notes.described] == [
        ("Chill (Su)", "It numbs at DC 14."),
        ("Cold Grip (Ex)", "Grab-claw; effect: 1d4 Str."),
        ("Gaze", "Turns foes to stone."),
        ("Slow wits", "It acts last."),
        ("Immune to Cold", "Frost does it no harm."),
        ("Grave Smell", "All who are near retch."),
        ("Special Attacks", "dominate (DC 22)"),
        ("Owes the miller 3 gp", "ask why."),
    ]
    assert [(row["label"], row["text"]) for row in notes.printed] == [
        ("Spells Known", "(CL 3rd)\n1st (5/day)-shield, sleep (DC 13)\n0-light"),
        ("Save As", "Fighter: 4"),
    ]
    assert notes.unplayed == ["chill", "dominate"]


def test_a_weapons_magic_and_what_gets_past_a_reduction_are_in_the_readers_language():
    wyrm = WYRM | {"dr_bypass": "cold iron and good", "attacks": [{"name": "+1 銀の剣", "damage": "1d8"}]}
    table = table_of([one("Ada")], [wyrm], "pathfinder")
    said = json.dumps(stat_block(table.fight, fighter(table, "Wyrm"), "ja"), ensure_ascii=False)
    assert "5/冷たい鉄かつ善" in said
    assert "魔法" in said and "magic" not in said and "silver" not in said
