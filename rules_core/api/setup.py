"""What the set-up form asks of the rules."""

from base64 import b64decode
from contextlib import suppress
from fractions import Fraction
from typing import TypedDict

from rules_core.api import ProblemShown, abilities, doubts, problems_of
from rules_core.api.doubts import Hint
from rules_core.campaign.standing import lingering_text
from rules_core.encounter import defaults, fields, read_encounter, tables
from rules_core.encounter.convert import armour_of, game_of
from rules_core.encounter.convert import change_rules as converted
from rules_core.encounter.kinds import Game
from rules_core.encounter.lingering import read_lingering
from rules_core.encounter.model import Attack, Json
from rules_core.encounter.records import RecordReader
from rules_core.encounter.weapons import table_values
from rules_core.encounter.written import WrittenEncounter
from rules_core.errors import InputError, Path
from rules_core.formats.files import decode, parse_json
from rules_core.ground.pace import PACES


class Problems(TypedDict):
    problems: list[ProblemShown]


def check(request: Json) -> Problems:
    try:
        read_encounter(request["encounter"])
    except InputError as error:
        return {"problems": problems_of(error, request["lang"])}
    return {"problems": []}


def change_rules(request: Json) -> WrittenEncounter:
    return converted(request["encounter"], request["rules"])


def hints(request: Json) -> list[Hint]:
    """The values that the tables give to empty fields, and doubts about others, in a half-typed encounter."""
    found: list[Hint] = []
    rules = request["encounter"].get("rules")
    armour, game = armour_of(rules), game_of(rules)
    for s, side in enumerate(request["encounter"].get("sides") or []):
        for c, combatant in enumerate(side.get("combatants") or []):
            with suppress(InputError):
                found += _combatant_hints(
                    combatant, ("sides", s, "combatants", c), armour, game, request["lang"]
                )
    return found + abilities.hints(request["encounter"], request["lang"])


def _combatant_hints(written: Json, path: Path, armour: str, game: Game, lang: str) -> list[Hint]:
    reader = RecordReader()
    combatant = reader.record(written, fields.COMBATANT, path)
    filled: dict[Path, object] = {}
    said = {(*path, key): doubt for key, doubt in doubts.about_combatant(written, combatant, armour, lang)}
    if hd := combatant.get("hd"):
        filled[*path, "hp"] = hd.hit_points
    tabled = {key: value for key, value in combatant.items() if key != "multi_attack"}
    defaults.fill_numbers(tabled, defaults.game_of_entry(combatant, game))
    # An entry that names its game writes its speed in that game's feet.
    scale: Game = "old_school" if combatant.get("game", game) == "old_school" else "pathfinder"
    filled[*path, "move"] = PACES[scale].usual_speed
    if "bab" in tabled:
        filled[*path, "bab"] = f"{tabled['bab']:+}"
    elif hd or tabled["classes"]:
        filled[*path, "thac0"] = tabled["thac0"]
        filled[*path, "attack_bonus"] = f"{tables.other_scale(tabled['thac0']):+}"
    if "multi_attack" in tabled:
        filled[*path, "multi_attack"] = tabled["multi_attack"].by_class
    if "lingering" in combatant:
        filled[*path, "lingering"] = lingering_text(
            read_lingering(reader, combatant["lingering"], path), lang
        )
    holders = [(written, path)]
    holders += [
        (item, (*path, "alternatives", a)) for a, item in enumerate(written.get("alternatives") or [])
    ]
    for holder, place in holders:
        for a, item in enumerate(holder.get("attacks") or []):
            attack = reader.record(item, fields.ATTACK, place)
            for key, value in table_values(attack, tabled).items():
                filled[*place, "attacks", a, key] = ", ".join(value) if key == "properties" else value
            rate = attack.get("rate") or filled.get((*place, "attacks", a, "rate"))
            if rate or attack.get("thrown"):
                filled.setdefault((*place, "attacks", a, "range"), Attack("").range)
            if isinstance(rate, Fraction) and rate != 1:
                said[*place, "attacks", a, "count"] = doubts.about_shots(attack.get("count", 1), rate, lang)
    found: list[Hint] = [{"path": place, "value": str(value)} for place, value in filled.items()]
    return found + [{"path": place, **doubt} for place, doubt in said.items()]


def read_file(request: Json) -> object:
    """The JSON in a file, given as `base64`."""
    return parse_json(decode(b64decode(request["base64"])))


OPS = {"check": check, "change_rules": change_rules, "hints": hints, "read_file": read_file}
