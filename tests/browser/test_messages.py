"""No message on the page shows a key of a file or a command."""

import re

from rules_core.api.form import form_data
from tests.narration.raw_keys import RAW_KEY

REFUSALS = """async (requests) => {
  const { engine } = await import("./src/engine/client.js");
  const { showLanguage } = await import("./src/words.js");
  const found = {};
  for (const lang of ["en", "ja"]) {
    await showLanguage(lang);
    found[lang] = [];
    for (const [op, args] of requests) {
      found[lang].push(await engine.call(op, args).then(() => null, (error) => error.message));
    }
  }
  return found;
}"""
WRONG = [[7]]
ORC = {"name": "Orc", "hp": 5, "ac": 6}


def start(foe=None, side=None, **encounter):
    foes = {"name": "Foes", "combatants": [ORC | (foe or {})]} | (side or {})
    sides = [{"name": "Party", "combatants": [ORC]}, foes]
    return "fight.start", {"id": "x", "seed": 1, "encounter": {"sides": sides} | encounter}


def with_wrong(kind, key):
    wrong = {key: WRONG}
    if kind in ("encounter", "rules", "ground", "side"):
        return start(**(wrong if kind == "encounter" else {kind: wrong}))
    does = kind.removeprefix("effect_") if kind.startswith("effect_") else "condition"
    effect = {"save": {"save": "will"}, "ability": {"ability": "str", "points": 1}}.get(does, {does: 1})
    return start(
        {
            "combatant": wrong,
            "attack": {"attacks": [{"name": "spear"} | wrong]},
            "alternative": {"alternatives": [wrong]},
            "power": {"powers": [{"name": "sleep"} | wrong]},
            "stance": {"stances": [{"name": "rage"} | wrong]},
        }.get(kind, {"attacks": [{"name": "spear", "on_hit": [effect | wrong]}]})
    )


def test_a_refusal_names_its_place_in_the_forms_words_whatever_was_wrong(open_page):
    fields = [(kind, field["key"]) for kind, listed in form_data()["fields"].items() for field in listed]
    fields += [(kind, "slip") for kind in form_data()["fields"]]
    commands = [
        {"do": "answer", "die": 7},
        {"do": "damage", "who": 0, "amount": -1},
        {"do": "target", "who": 0, "target": 0},
        {"do": "order", "who": 0, "order": {"move": -5}},
        {"do": "edit", "who": 0, "changes": {"thac0": 12, "bab": 3}},
        {"do": "effects", "who": 0, "effects": [{"damage": "lots"}]},
        {"do": "reinforce", "side": 1, "combatants": [{"name": "Elk", "hp": 4}]},
    ]
    taps = [start(sides=[]), start(), *(("fight.do", {"id": "x", "command": each}) for each in commands)]
    said = open_page().evaluate(REFUSALS, taps + [with_wrong(*field) for field in fields])

    assert [text for text in said["en"][: len(taps)] if text] == [
        "Sides: A fight needs combatants on at least two opposing sides.",
        "“7” is out of range: use 1 to 6.",
        "“-1” is out of range: use 0 to 1000000.",
        "Orc 1 cannot attack itself.",
        "Move (feet): “-5” is out of range: use 0 to 10000.",
        "Base attack: Give only one of THAC0, to-hit bonus and base attack.",
        "Effect 1 › Damage: “lots” is not dice. Write it like 1d8+1, 2-8 or 4.",
        "Elk › AC: This is needed.",
    ]
    for lang, messages in said.items():
        places = {}
        for (kind, key), message in zip(fields, messages[len(taps) :], strict=True):
            # The cause may list the words that a file could have used.
            places[kind, key] = re.findall("^(.*?)[:：]", message, re.MULTILINE)
        assert {field: found for field, found in places.items() if RAW_KEY.search("\n".join(found))} == {}
        # A key that is not known gets only the place of its record.
        unnamed = [(kind, key) for kind, key in fields if set(places[kind, key]) <= set(places[kind, "slip"])]
        assert {key for _, key in unnamed} == {"slip"}, unnamed
        assert places["attack", "damage"] == [
            {"en": "Side 2 › Orc › Attack 1 › Damage", "ja": "陣営2 › Orc › 攻撃1 › ダメージ"}[lang]
        ]
