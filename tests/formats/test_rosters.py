import csv
import io

import pytest

from rules_core.errors import InputError
from rules_core.formats.library import built_in
from rules_core.formats.paste import read_file
from rules_core.formats.rosters import read_roster, write_roster
from rules_core.formats.statblocks import read_stat_blocks
from tests.formats import stat_blocks

ROSTER = "Name,Count,AC,HD,Weapon,Damage\nBog imp,6,7,1-1,spear,1-6\nÉlodie,1,-2,4,mace,1d6+1\n"
CREATURES = [
    {"name": "Bog imp", "count": 6, "ac": 7, "hd": "1-1", "attacks": [{"name": "spear", "damage": "1d6"}]},
    {"name": "Élodie", "count": 1, "ac": -2, "hd": "4", "attacks": [{"name": "mace", "damage": "1d6+1"}]},
]
CREATURES = [each | {"game": "old_school"} for each in CREATURES]


def combatants(text):
    return [draft.combatant for draft in read_roster(text)[0]]


def told(text):
    drafts, remarks = read_roster(text)
    return "\n".join(remark.message() for remark in [*remarks, *(r for d in drafts for r in d.remarks)])


@pytest.mark.parametrize(
    "text",
    [
        ROSTER,
        ROSTER.replace(",", ";"),
        ROSTER.replace(",", "\t").replace("\n", "\r\n"),
        ROSTER.replace(",", "   "),
        ROSTER.replace(",", ", ").replace("\n", "\n\n,,,,,\n"),
        f"sep=,\nThe cellar,,,,,\n\n{ROSTER}",
        "".join(f"| {line.replace(',', ' | ')} |\n|---|---|\n" for line in ROSTER.splitlines()),
        "dmg,hit dice,MONSTER,ac,No.,Attack\n1–6,1-1,Bog imp,７,6.0,spear\n1d6+1,4,Élodie,−2,1,mace",
    ],
)
def test_a_roster_reads_the_same_however_it_was_saved(text):
    assert combatants(text) == CREATURES
    assert told(text) == ""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_roster_may_be_in_any_common_encoding(encoding):
    text, remarks = read_file(ROSTER.encode(encoding))
    assert combatants(text) == CREATURES
    assert ["Windows-1252" in remark.message() for remark in remarks] == [True] * (encoding == "cp1252")


@pytest.mark.parametrize("name", ["Ruë Râfö-Leçnîdö", "Élodie沼の小鬼", "Þór Иван", "戦士The troll"])
def test_outlandish_names_in_utf_8_are_not_taken_for_a_code_page(name):
    text = f"Name,AC,HP\n{name},4,5\n"
    assert read_file(text.encode()) == (text, [])


def test_a_japanese_roster_may_be_in_shift_jis():
    text, (remark,) = read_file("名前,AC,hp,ダメージ\n沼の小鬼,7,4,１ｄ６\n".encode("cp932"))
    (creature,) = combatants(text)
    assert "read as Shift JIS" in remark.message()
    assert (creature["name"], creature["attacks"][0]["damage"]) == ("沼の小鬼", "1d6")


@pytest.mark.parametrize(
    "cell", ["6-Jan", "Jan-06", "1/6/2025", "06.01.2025", "2025-06-01 00:00:00", "1月6日", "45663"]
)
def test_a_range_that_became_a_date_is_recovered_and_said(cell):
    text = ROSTER.replace("1-6", cell)
    assert combatants(text) == CREATURES
    assert f"turned Damage into the date “{cell}”; taken as 1-6" in told(text)


@pytest.mark.parametrize(("cell", "ac"), [("(2)", -2), ("2-", -2), ("6.00E+00", 6)])
def test_a_number_in_a_spreadsheets_format_is_read_and_said(cell, ac):
    text = f"Name;AC;HP;Move\nImp;{cell};4;1.500"
    (creature,) = combatants(text)
    assert (creature["ac"], creature["move"]) == (ac, 1500)
    assert f"“{cell}” under AC is taken as {ac}" in told(text)


def test_fractions_that_became_dates_are_recovered():
    (creature,) = combatants("Name,AC,HD,#AT,Damage\nImp,7,2-Jan,2-Mar,1d4")
    assert (creature["hd"], creature["multi_attack"]) == ("1/2", "1/2")


def test_nothing_in_a_roster_is_dropped_silently():
    text = "Name,AC,HP,Dex,Lair\nImp,7,4,quick,well,spare\nTotal,7,4\n"
    (creature,) = combatants(text)
    assert all(word in creature["notes"] for word in ("quick", "Lair: well", "spare"))
    assert all(
        word in told(text) for word in ("“quick” is not a whole number", "“Lair”", "“spare”", "Line 3")
    )


def test_a_pathfinder_roster_takes_attacks_in_columns_or_as_printed():
    text = 'Name,AC,HP,BAB,Attack,Damage,Crit,Bonus\nA,18,40,6,axe,1d8,x3,+9/+4\nB,14,9,1,"2 claws +5 (1d4)"'
    drafts, _ = read_roster(text)
    axe, claws = (draft.combatant["attacks"][0] for draft in drafts)
    assert (axe["bonus"], axe["multiplier"], claws["count"], claws["natural"]) == ([9, 4], 3, 2, "primary")
    assert {draft.armour for draft in drafts} == {"ascending"}


@pytest.mark.parametrize(
    ("text", "message"),
    [("Name,AC,HP\n\n", "no creatures under it"), ('Name,AC,HP\nA,1,2\n"B,3,4\nC,5,6\n', "Line 3 ")],
)
def test_a_broken_roster_is_refused_with_the_reason(text, message):
    with pytest.raises(InputError, match=message):
        read_roster(text)


AWKWARD = {
    "name": "=HYPERLINK(1);@x",
    "count": 2,
    "hp": [1, 200],
    "ac": -3,
    "attack_bonus": 4,
    "multi_attack": {"class": ["1/2", "1/2"], "natural": ["2"]},
    "player": "'+quoted",
    "shield": True,
    "saves": "Cleric 6",
    "level": 7,
    "xp": 400,
    "lingering": {"conditions": [{"condition": "paralysed", "rounds": 4}], "losses": {"drain": 1}},
    "powers": ["sleep", {"name": "spit, far", "effects": [{"note": '=1; "x"'}]}],
    "attacks": [{"name": "+1 axe", "damage": "2-8", "bonus": -1, "properties": ["magic", "cold iron"]}],
    "alternatives": [{"attacks": [{"damage": "1"}, {"name": "-", "effect": "@sleep"}]}],
    "notes": '＝1+1\n"second", line',
}


def test_an_exported_roster_reads_back_the_same():
    creatures = [(draft.combatant, draft.armour) for draft in read_stat_blocks("\n".join(stat_blocks.ALL))]
    creatures += [(each.combatant, each.armour) for each in built_in("ja")] + [(AWKWARD, "ascending")]
    drafts, remarks = read_roster(write_roster(creatures))
    assert remarks + [remark for draft in drafts for remark in draft.remarks] == []
    assert [(draft.combatant, draft.armour) for draft in drafts] == creatures


def test_a_power_that_cannot_be_read_goes_to_the_notes_whole():
    [draft], _ = read_roster('Name,HP,AC,Powers\nHag,9,5,"sleep, firebal, web"')
    assert draft.combatant["powers"] == ["sleep", "web"] and "firebal" in draft.combatant["notes"]


def test_no_exported_cell_can_run_as_a_formula_or_become_a_date():
    cells = [cell for row in csv.reader(io.StringIO(write_roster([(AWKWARD, "ascending")]))) for cell in row]
    assert [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))] == []
    assert "'2-8" in cells


@pytest.mark.parametrize("count", ["n/a", "-", "some"])
def test_a_count_that_is_no_number_is_marked(count):
    assert f"“{count}”" in told(f"Name,Count,AC,HD\nImp,4,7,1\nOrc,{count},6,1")
