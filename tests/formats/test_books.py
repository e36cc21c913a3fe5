import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules_core.cli import main
from rules_core.encounter import read_combatant, read_encounter
from rules_core.errors import InputError
from rules_core.formats.paste import MOST_BYTES, read_paste
from tests.formats.books import (
    OLD_SCHOOL_NOTE,
    PATHFINDER_NOTE,
    actor,
    bestiary,
    compendium,
    item,
    monster,
    weapon,
    xml,
)


def one(text):
    (draft,) = read_paste(text, []).creatures
    return draft


def picked(draft, keys):
    return tuple(draft.combatant.get(key) for key in keys.split())


def attacks(holder):
    return [
        tuple(each.get(key) for key in ("name", "count", "bonus", "damage")) for each in holder["attacks"]
    ]


def said(source):
    return "\n".join(remark.message() for remark in source.remarks)


def character(name, inner, **more):
    elements = "".join(f"<{tag}>{text}</{tag}>" for tag, text in more.items())
    return f"<Character><Name>{name}</Name>{elements}{inner}</Character>"


@pytest.mark.parametrize(
    "text",
    [
        xml("ArrayOfMonster", monster()),
        xml("ExportData", f"<Monsters>{monster()}</Monsters><Spells />"),
        xml("CombatState", f"<Characters>{character('Peat Warden', monster())}</Characters>"),
        "\ufeff\n" + xml("ArrayOfMonster", monster()).replace("\n", "\r\n").replace("utf-8", "utf-16"),
        monster(),
    ],
    ids=["bestiary", "export", "combat", "as Windows saves it", "alone"],
)
def test_combat_managers_monster_is_read_from_each_of_its_files(text):
    draft = one(text)
    assert picked(draft, "name ac touch_ac flat_footed_ac hp bab init") == (
        "Peat Warden",
        17,
        11,
        15,
        45,
        4,
        2,
    )
    assert picked(draft, "dex con dr dr_bypass regeneration move") == (15, 16, 5, "slashing", 2, 20)
    assert attacks(draft.combatant) == [("slam", 2, [8], "1d8+5")]
    assert attacks(draft.combatant["alternatives"][0]) == [("rock", None, [5], "1d6+5")]
    assert picked(draft, "cr xp cmb cmd saves") == ("4", 1200, 10, 22, {"fort": 8, "ref": 4, "will": 3})
    assert picked(draft, "resist regeneration_stopped_by") == ({"electricity": 10}, ["fire"])
    assert draft.armour == "ascending"
    assert "Notes & Queries" in draft.combatant["notes"]
    assert not [remark for remark in draft.remarks if remark.kind == "unread"]


def test_a_party_has_its_own_names_wounds_and_edited_numbers():
    edited = monster(
        AcParsed="true",
        FullAC=19,
        TouchAC=13,
        FlatFootedAC=17,
        StatsParsed="true",
        Strength=20,
        Dexterity=18,
        ActiveConditions="<ActiveCondition><Condition><Name>Blessed</Name></Condition></ActiveCondition>",
    )
    draft = one(
        xml(
            "ArrayOfCharacter", character("Old Moss", edited, HP=30, MaxHP=52, TemporaryHP=4, IsHidden="true")
        )
    )
    assert picked(draft, "name hp wounds hidden") == ("Old Moss", 52, 22, True)
    assert picked(draft, "ac touch_ac flat_footed_ac dex con") == (19, 13, 17, 18, None)
    assert "Conditions" in said(draft)
    assert [each["temporary_hp"] for each in draft.combatant["lingering"]["conditions"]] == [4]


def test_combat_managers_own_words_are_not_taken_for_old_school_ones():
    draft = one(monster(MR=3, Morale="12 hp left, and it flees.", Antlers="seven"))
    assert picked(draft, "magic_resistance morale") == (None, None)
    assert "Mythic rank: 3" in draft.combatant["notes"]
    assert "“Antlers: seven”" in said(draft)


def test_an_entry_that_cannot_be_read_is_named_and_costs_no_other():
    paste = read_paste(xml("ArrayOfMonster", monster(), monster("Mist", AC=""), monster("Third")), [])
    assert [draft.combatant["name"] for draft in paste.creatures] == ["Peat Warden", "Third"]
    assert said(paste) == "Entry 2 was left out. “Mist” has no armour class."


def test_the_command_reads_a_book_larger_than_a_paste(tmp_path, capsys):
    file = tmp_path / "book.xml"
    file.write_text(bestiary(25) + " " * MOST_BYTES, encoding="utf-8-sig")
    assert main(["import", str(file), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [each["hp"] for each in result["combatants"]] == list(range(10, 35))
    assert "lists no special attacks" in result["warnings"][0]


@pytest.mark.parametrize("key", ["system", "data"])
def test_foundrys_monster_makes_the_attacks_of_one_colour_together(key):
    draft = one(json.dumps(actor(), indent=2).replace('"system"', f'"{key}"'))
    assert picked(draft, "name ac hd hp thac0 move morale") == ("Reed Stalker", 5, "3+1", 14, 16, 30, 9)
    assert attacks(draft.combatant) == [("Claw", 2, None, "1d4"), ("Bite", None, 1, "1d6+1")]
    assert draft.combatant["alternatives"][0]["attacks"][0]["rate"] == "1"
    assert "Waits in the reeds & rushes." in draft.combatant["notes"]
    assert "Surprises on a 1" in draft.combatant["notes"]
    assert {remark.kind for remark in draft.remarks} == {"unplayed"}


def test_foundrys_character_has_the_numbers_that_its_sheet_works_out():
    items = [
        weapon("Sling", "1d4", melee=False, missile=True),
        weapon("Sword +1", "1d8", bonus=1, equipped=True),
        item("armor", "Plate", type="heavy", ac={"value": 3}, equipped=False),
        item("armor", "Chain", type="heavy", ac={"value": 5}, equipped=True),
        item("armor", "Shield", type="shield", ac={"value": 1}, equipped=True),
    ]
    scores = {"str": {"value": 16}, "dex": {"value": 13}, "con": {"value": 9}}
    hp = {"hd": "1d8", "value": 11, "max": 19}
    draft = one(
        json.dumps(actor("Wren", "character", items, scores=scores, hp=hp, ac={"value": 0, "mod": 1}))
    )
    assert picked(draft, "ac hp wounds hd shield") == (2, 19, 8, None, True)
    assert attacks(draft.combatant) == [("Sword +1", None, 3, "1d8+3")]
    assert attacks(draft.combatant["alternatives"][0]) == [("Sling", None, 1, "1d4")]


def test_a_weapons_save_belongs_to_the_ability_with_the_same_save():
    numbing = item(
        "ability", "Paralysis", save="paralysis", description="For 1d4 rounds (save versus paralysis)."
    )
    items = [
        weapon("Sting", "1d4", save="paralysis"),
        weapon("Claw", "1d3"),
        weapon("Horn", "1d6", save="wand"),
        numbing,
    ]
    draft = one(json.dumps(actor(items=items)))
    sting, claw, horn = draft.combatant["attacks"]
    assert sting["on_hit"] == [{"save": "paralysis", "fail": [{"condition": "paralysed", "rounds": "1d4"}]}]
    assert "on_hit" not in claw
    assert "on_hit" not in horn and "Horn: save vs wand" in draft.combatant["notes"]
    assert "“Sting” is taken to bring “Paralysis”" in said(draft)


def test_a_compendiums_last_word_on_each_actor_counts():
    stronger = actor(ac={"value": 2.0}, items=[weapon("Bite", "1d6+@level"), item("trick", "Feint")])
    text = compendium(
        actor(), actor("Gone"), stronger, {"_id": "Gone", "$$deleted": True}, item("spell", "Light")
    )
    paste = read_paste(text, [])
    (draft,) = paste.creatures
    assert draft.combatant["ac"] == 2
    assert "disagree" in said(draft) and "1d6+@level" in said(draft) and "trick: Feint" in said(draft)
    assert "“Light” is not an Old-School Essentials monster" in said(paste)


@pytest.mark.parametrize(
    "text",
    [
        PATHFINDER_NOTE,
        PATHFINDER_NOTE.replace("\n", "\r\n"),
        PATHFINDER_NOTE.split("```")[1].removeprefix("statblock"),
        PATHFINDER_NOTE.partition("inline\n---\n")[2]
        .replace("statblock", "yaml")
        .removesuffix("It keeps the causeway.\n"),
        "---\nstatblock: true" + PATHFINDER_NOTE.split("```")[1].removeprefix("statblock") + "---\nText",
    ],
    ids=["note", "from Windows", "without its fence", "in a chat", "front matter"],
)
def test_a_pathfinder_note_is_read_as_yaml(text):
    draft = one(text)
    assert picked(draft, "name init ac touch_ac hp dex con bab") == (
        "Lantern Wight",
        -1,
        15,
        9,
        13,
        8,
        None,
        1,
    )
    assert picked(draft, "dr dr_bypass") == (5, None)
    assert attacks(draft.combatant) == [("flail", None, [4], "1d8+3")]
    assert [(each["name"], each["uses"]) for each in draft.combatant["powers"]] == [("bane", 2), ("bless", 3)]
    assert picked(draft, "cr saves") == ("1/2", {"fort": 2, "ref": -1, "will": 4})
    assert "dims other lights" in draft.combatant["notes"]
    assert "“favourite_colour: green”" in said(draft)


def test_notes_of_both_games_may_be_pasted_together():
    wight, eel = read_paste(PATHFINDER_NOTE + OLD_SCHOOL_NOTE, []).creatures
    assert (wight.armour, eel.armour) == ("ascending", "descending")
    assert picked(eel, "name ac hd thac0 morale") == ("Weir Eel", 6, "2", 18, 7)
    assert attacks(eel.combatant) == [("Bite", 2, None, "1d6")]


REFUSED = [
    (
        '<?xml version="1.0"?>\n<!DOCTYPE a [<!ENTITY e "Imp">]>' + monster("&e;"),
        "Line 2 declares .* entities",
    ),
    ('<!DOCTYPE Monster SYSTEM "monster.dtd">' + monster(), "entities, which are refused"),
    (monster("&e;"), "Line 2, column 7 is not valid XML .undefined entity"),
    (bestiary(2)[:-200], "may have been cut short"),
    (xml("ArrayOfSpell"), "XML of a kind .* <ArrayOfSpell>"),
    (xml("ArrayOfMonster"), "holds no creatures"),
    (xml("ArrayOfCharacter", character("Wren", "<PF2Monster />")), "does not play"),
    (compendium(actor(), actor("Cut"))[:-30], "Line 2 of the compendium"),
    ('{"name": "Imp", "size": "Tiny", "hit_dice": "3d4", "speed": 20, "ac": 13}', "JSON of a kind"),
    ('{"name": "Imp", "type": "npc", "system": {"attributes": {}}, "items": []}', "JSON of a kind"),
    ('{"name": "Imp", "ac": 5, "hp": 3, "moral": 7}', "morale"),
    (PATHFINDER_NOTE.replace("HP: 13", "HP: 13: or so"), "Line 14 is not valid YAML"),
    (PATHFINDER_NOTE.replace("BAB: 1", "BAB: 1\nHP: 20"), "not valid YAML"),
    (PATHFINDER_NOTE.replace("BAB: 1", "BAB: &a 1\nx: [*a, *a]"), "Line 22 has a YAML alias"),
    (PATHFINDER_NOTE.replace("Pathfinder 1e", "Pathfinder 2e"), "does not play"),
    (
        "```statblock\nname: Imp\nac: 13\nhp: 10\ncr: 1\nstats: [6, 17, 13, 11, 12, 14]\n```",
        r"does not play \(5e",
    ),
    ("```statblock\nmonster: Imp\n```", "only refers to “Imp”"),
    ("```statblock\nname: " + "[" * 2000 + "\n```", "not valid YAML"),
]


@pytest.mark.parametrize(("text", "message"), REFUSED, ids=[message for _, message in REFUSED])
def test_what_cannot_be_read_is_refused_with_its_place_and_cause(text, message):
    with pytest.raises(InputError, match=message):
        read_paste(text, [])


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.sampled_from([monster(), json.dumps(actor()), PATHFINDER_NOTE, OLD_SCHOOL_NOTE]),
    st.data(),
    st.sampled_from(["", "0", "-1", "null", "[]", "{}", '"x"', "9" * 5000, "\n", ":", "<a/>", "\x00", "²"]),
)
def test_a_damaged_file_gives_valid_creatures_or_a_clear_error(text, data, damage):
    word = data.draw(st.sampled_from(list(re.finditer(r"\w+", text))))
    try:
        paste = read_paste(text[: word.start()] + damage + text[word.end() :], [])
    except InputError as error:
        assert error.message("en") != error.message("ja")
    else:
        assert all(read_combatant(draft.combatant) for draft in paste.creatures)


def test_another_programs_json_is_not_taken_for_a_mistyped_encounter():
    with pytest.raises(InputError, match="JSON of a kind that is no encounter"):
        read_encounter(actor())
    with pytest.raises(InputError, match="Did you mean “sides”"):
        read_encounter({"name": "Weir", "sids": []})
