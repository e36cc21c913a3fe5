"""What the card and the log say while the referee plays by hand."""

from rules_core.api.form import form_data
from rules_core.narration.card import card
from rules_core.narration.lines import line
from rules_core.words import knows
from tests.table.helpers import do, enter, events, one, table_of


def test_a_change_of_numbers_is_logged_in_words():
    table = table_of([one("Ada")], [one("Cur")])
    do(table, "edit", who="Cur", changes={"thac0": 12, "ac": -1, "hidden": True, "notes": "a spy"})
    do(table, "edit", who="Cur", changes={"hidden": False, "attacks": []})
    first, second = events(table, "ruling")
    assert line(first, "en")["text"] == "Cur is changed: THAC0 now 12, AC now −1, hidden, notes."
    assert line(second, "en")["text"] == "Cur is changed: no longer hidden, attacks."
    assert line(first, "ja")["text"] == "Curを変更: THAC0を12に、ACを−1に、非公開をオンに、メモ。"


def test_every_field_that_can_be_changed_in_a_fight_has_a_name_in_the_log():
    fields = {field["key"] for field in form_data()["fields"]["combatant"]} - {"count", "wounds", "arrives"}
    assert [key for key in fields if not knows(f"changed.{key}")] == []


def test_the_card_says_how_many_hits_of_a_single_roll_are_still_to_be_given_damage():
    axe = [{"name": "axe", "damage": "1d8", "bonus": 12}]
    ada = {"name": "Ada", "hp": 30, "ac": 15, "bab": 12, "attacks": axe}
    table = table_of([ada], [{"name": "Cur", "hp": 90, "ac": 12}], "unchained", dice=(20, 1))
    enter(table, 18)
    facts = []
    for _ in range(3):
        facts.append(card(table.fight, table.question, "en")["facts"])
        do(table, "answer", total=5)
    assert facts == [["axe", "2 more hits to follow"], ["axe", "one more hit to follow"], ["axe"]]


def test_a_doubled_blow_does_not_read_as_an_equation():
    table = table_of([one("Ada")], [one("Cur", hp=90)], dice=(6, 1))
    enter(table, 20, 7)
    do(table, "roll")
    (blow,) = events(table, "attack")
    die = blow["damage"] // 2
    assert f"Second roll 7. Damage 1d8 [{die}] = {die}, times 2." in line(blow, "en")["working"]
