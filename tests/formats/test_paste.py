import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.api import handle
from rules_core.cli import main
from rules_core.encounter import read_combatant
from rules_core.errors import InputError
from rules_core.formats.library import built_in
from rules_core.formats.links import encounter_link
from rules_core.formats.paste import MOST_BYTES, read_file, read_paste
from rules_core.formats.preview import attacks_of, numbers_of
from rules_core.formats.rosters import write_roster
from tests.formats import stat_blocks

ENCOUNTER = {
    "rules": {"preset": "pathfinder"},
    "sides": [
        {"name": "Us", "combatants": [{"name": "Wren", "ac": 9, "hp": 8}]},
        {"name": "Them", "combatants": [{"name": "Imp", "ac": 14, "hp": 3}]},
    ],
}


def paste(text):
    return read_paste(text, list(built_in()))


def ask(op, **request):
    return json.loads(handle(json.dumps({"op": f"paste.{op}", **request})))


@pytest.mark.parametrize(
    ("text", "source"),
    [
        (f"# {stat_blocks.BASIC}", "stat_blocks"),
        ("Name\tAC\tHP\nImp\t7\t4", "roster"),
        ("2 wolves", "library"),
    ],
)
def test_the_box_works_out_what_it_was_given(text, source):
    assert paste(text).source == source


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(ENCOUNTER),
        f"```json\n{json.dumps(ENCOUNTER)}\n```\n",
        f"https://example.org/{encounter_link(ENCOUNTER, 1)}",
    ],
)
def test_an_encounter_or_its_link_gives_its_combatants_and_says_so(text):
    read = paste(text)
    assert [(d.combatant["name"], d.armour) for d in read.creatures] == [
        ("Wren", "ascending"),
        ("Imp", "ascending"),
    ]
    assert "whole encounter" in read.remarks[0].message()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "nothing to read"),
        ("https://example.org/ogre", "web address"),
        ('{"kind": "backup"}', "JSON of a kind that Roundcaller does not read"),
        ("It was a very dark night in the marshes.", "No creature was recognised"),
        ("Dark night", "not in the library"),
        ("あ" * (MOST_BYTES // 3 + 1), "limit of 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_what_holds_no_creature_is_refused_with_the_reason(text, message):
    with pytest.raises(InputError, match=message):
        paste(text)


def test_a_workbook_is_refused_with_advice():
    with pytest.raises(InputError, match="save it as CSV"):
        read_file(b"PK\x03\x04rest")


def test_the_page_is_shown_each_number_that_was_converted():
    (entry,) = ask("read", text=stat_blocks.BASIC, rules={"preset": "pathfinder"})["ok"]["creatures"]
    assert entry["conversions"] == ["AC 7 → AC 13", "THAC0 17 → attack bonus +3"]
    assert (entry["combatant"]["ac"], entry["combatant"]["attack_bonus"]) == (13, 3)
    assert entry["in_a_round"][0] == "claw: 2 attacks a round, +3, 1d3"
    assert entry["for_library"]["combatant"]["ac"] == 7


def test_a_swarms_preview_gives_no_number_to_hit():
    text = "Gnats CR 1\nAC 14, touch 14, flat-footed 12\nhp 9\nMelee swarm (2d6)"
    (entry,) = ask("read", text=text, rules={"preset": "pathfinder"})["ok"]["creatures"]
    assert entry["in_a_round"] == ["swarm: 1 attack a round, never misses, 2d6"]


def test_the_command_prints_numbers_as_printed_unless_asked_to_convert(tmp_path, capsys):
    file = tmp_path / "foes.txt"
    file.write_text(stat_blocks.MODULE + stat_blocks.BASIC_FANTASY, encoding="utf-16")
    assert main(["import", str(file), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [each["ac"] for each in result["combatants"]] == [7, 17]
    assert result["armour"] == ["descending", "ascending"]
    assert "some descending" in result["warnings"][0]
    assert main(["import", str(file), "--armour", "descending"]) == 0
    assert "AC 17 → AC 3" in capsys.readouterr().out
    assert main(["import", str(file), "--csv"]) == 0
    assert [draft.combatant for draft in paste(capsys.readouterr().out).creatures] == result["combatants"]


def test_the_command_names_the_file_and_the_cause(tmp_path, capsys):
    file = tmp_path / "foes.txt"
    file.write_text("Imp: HD 2; D 1-6")
    assert main(["import", str(file), "--json"]) == 2
    assert "foes.txt: Hit dice or hit points were found, but no armour class" in capsys.readouterr().err


def test_every_creature_that_is_read_or_built_in_acts_in_its_first_round(tmp_path, capsys):
    file = tmp_path / "fight.json"
    post = {"name": "Post", "combatants": [{"name": "Post", "ac": 10, "hp": 999}]}
    for each in (*paste("\n".join(stat_blocks.ALL)).creatures, *built_in()):
        preset = "unchained" if each.armour == "ascending" else "blended"
        sides = [{"name": "Foe", "combatants": [each.combatant]}, post]
        file.write_text(json.dumps({"rules": {"preset": preset}, "sides": sides}))
        assert main(["run", str(file), "--seed", "1", "--rounds", "1", "--json"]) == 0
        assert {"attack", "power", "casting"} & {
            event["type"] for event in json.loads(capsys.readouterr().out)["log"]
        }


SAMPLES = (
    *stat_blocks.ALL,
    "Name,No.,AC,HD,HP,BAB,#AT,Weapon,Damage,Bonus\nImp,2,7,1,4,,3/2,spear,1-6,+1\nCat,1,14,,9,2,,bite,1d4,3\n",
    write_roster([(each.combatant, each.armour) for each in built_in()[:2]]),
    json.dumps(ENCOUNTER),
    "6 orcs and a wolf",
)
NOISE = st.one_of(
    st.text(max_size=4),
    st.text("0123456789d+-/x×()[],;: \n\"'", max_size=6),
    st.sampled_from([" or ", " and ", "AC ", "HD ", "hp ", "Melee ", "D ", "#AT ", "0", "9" * 5000]),
)


@st.composite
def damaged_samples(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 6))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(NOISE) + text[at + draw(st.integers(0, 8)) :]
    return text


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.one_of(damaged_samples(), st.text(), st.lists(NOISE).map("".join)))
def test_any_text_gives_valid_creatures_or_a_clear_error(text):
    try:
        read = paste(text)
    except InputError as error:
        assert error.message("en") and error.message("ja")
        return
    assert read.creatures
    for draft in read.creatures:
        assert read_combatant(draft.combatant).name
        assert numbers_of(draft.combatant) + attacks_of(draft.combatant)
        assert all(remark.message(lang) for remark in draft.remarks + read.remarks for lang in ("en", "ja"))
