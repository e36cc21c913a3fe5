"""A fight whose auras would not fit in memory is refused before it starts."""

import pytest

from rules_core import InputError, read_encounter, run

STENCH = {"name": "stench", "aura": True, "effects": [{"save": "death", "fail": [{"condition": "sickened"}]}]}
BLAST = {"name": "blast", "targets": 100, "effects": [{"damage": "1d6"}]}


def armies(count, power):
    plain = {"count": count, "hd": "2", "ac": 5, "attacks": [{"name": "club"}]}
    entries = [plain | {"name": "Guard"}, plain | {"name": "Troglodyte", "powers": [power]}]
    return read_encounter({"sides": [{"name": f"{each['name']}s", "combatants": [each]} for each in entries]})


@pytest.mark.parametrize(("power", "count"), [(STENCH, "250,000"), (BLAST, "50,000")])
def test_five_hundred_users_among_five_hundred_foes_are_refused(power, count):
    with pytest.raises(InputError, match=f"Troglodyte, could touch {count} .* The most is 20,000"):
        run(armies(500, power), 1)


def test_a_fight_within_the_limit_plays():
    log = run(armies(20, STENCH), 1, rounds=1).log
    assert sum(event["type"] == "save" for event in log) >= 20
