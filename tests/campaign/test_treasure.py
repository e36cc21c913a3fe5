"""Treasure's value, and the experience that it gives."""

import pytest

from rules_core import InputError
from rules_core.formats.treasure import labelled_treasure, value_in_gold
from tests.campaign.helpers import Evening
from tests.table.helpers import one


@pytest.mark.parametrize(
    ("text", "gold"),
    [
        ("350", 350),
        ("1,200 gp, 300 sp, 2000cp, 10 ep and 4 P.P.", 1275),
        ("200 silver pieces and 50 gold", 70),
        ("2 silver rings, 3 gold teeth, a sword +1", 0),
        ("3 gems worth 50 gp each; a ring (100 gp)", 250),
        ("three 50-gp gems, 2 x 10 gp, a pearl (100 gp) x2", 370),
        ("a chest of 2 locks with 40 gp", 40),
        ("4 agates, each worth 10 gp", 40),
        ("4 agates (total value 100 gp) and 20 gp", 120),
        ("20 gp and 4 agates (total value 100 gp)", 120),
        ("500 sp (worth 50 gp)", 50),
        ("100 gp, 500 sp. Total: 150 gp", 150),
        ("2d6 gp, 2-12 gp, 1d4 x 100 gp", 0),
        ("20 gp, 2d6 gems worth 50 gp each; 1-4 rings, each worth 100 gp", 20),
        ("金貨２００枚、銀貨50枚、宝石 50 gp x2", 305),
    ],
)
def test_a_value_is_read_from_the_words(text, gold):
    assert value_in_gold(text) == gold


def test_only_a_labelled_line_with_a_value_is_a_keyed_rooms_treasure():
    assert labelled_treasure("A reward of 50 gp.\n**Treasure:** 20 gp, a key\nTreasure: D") == "20 gp, a key"


@pytest.mark.parametrize(
    ("rules", "ending", "choices", "each"),
    [
        ("phased", "fled", {}, 110),
        ("phased", "fled", {"treasure": ""}, 10),
        ("phased", "fled", {"treasure": "1,000 sp"}, 60),
        ("phased", "fled", {"points": {"treasure/200": "20"}}, 20),
        ("phased", "parley", {}, 0),
        ("phased", "flight", {}, 0),
        ("pathfinder", "fled", {}, 10),
    ],
)
def test_a_rooms_treasure_is_won_with_it(rules, ending, choices, each):
    evening = Evening([one("Ada"), one("Bo")], rules)
    evening.finish(evening.start([one("Orc", xp=20)], treasure="200 gp"), ending, **choices)
    assert evening["Ada"]["experience"] == each
    evening.step("undo")
    assert evening["Ada"]["experience"] == 0


def test_treasure_in_the_notes_is_only_offered():
    evening = Evening([one("Ada")])
    table = evening.start(notes="Two doors. Under a flagstone are 80 g.p. and a key. It stinks.")
    table.do({"do": "end_fight", "as": "fled"})
    shown = evening.summary(table)
    assert (shown["in_notes"], shown["experience"][:5]) == (
        "Under a flagstone are 80 g.p. and a key.",
        "15 XP",
    )


def test_an_unguarded_rooms_treasure_is_taken_once():
    evening = Evening([one("Ada"), one("Hob", henchman=True)])
    vault = {"name": "Vault", "treasure": "300 gp", "sides": []}
    evening.campaign["rooms"].append({"id": "vault", "encounter": vault, "seed": 1, "done": False})
    evening.step("note", room="vault")
    assert evening.last == [
        "Vault: treasure taken",
        "Treasure: 300 gp (300 XP)",
        "Ada: +200 XP",
        "Hob: +100 XP",
    ]
    with pytest.raises(InputError, match="done already"):
        evening.step("note", room="vault")
    evening.step("undo")
    assert not evening.campaign["rooms"][0]["done"]
