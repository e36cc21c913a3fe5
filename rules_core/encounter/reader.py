"""From an encounter file's JSON to an `Encounter`, or to every reason why not."""

from copy import deepcopy
from dataclasses import replace
from math import ceil

from rules_core.encounter import defaults, effect_reader, fields, limits, tables, values
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.traits import immunities, with_implied
from rules_core.encounter.lingering import read_lingering
from rules_core.encounter.model import (
    FIEND_TYPE,
    Arms,
    Attack,
    Combatant,
    Encounter,
    Ground,
    Json,
    Listed,
    Side,
)
from rules_core.encounter.names import name_creatures
from rules_core.encounter.records import RecordReader
from rules_core.encounter.switches import DEFAULT_PRESET, PHASES, PRESETS, REVISION, Rules
from rules_core.encounter.weapons import table_values
from rules_core.errors import InputError, Path, nearest, shown

FORMAT = 1
_KEYS = frozenset(each.key for each in fields.ENCOUNTER)
_MOST_SLIPS = 2
_PERSON = frozenset({"person"})
_TURNING = Listed("turn undead", "turn_undead", {})


def read_encounter(data: object, *, revision: int = REVISION) -> Encounter:
    """Check an encounter given as JSON values. Raises `InputError` with all that is wrong.

    A saved fight gives its own `revision` of the rules, and so keeps the numbers that it began with.
    """
    if isinstance(data, dict) and "sides" not in data and len(data.keys() - _KEYS) > _MOST_SLIPS:
        raise InputError("error.foreign_json")
    reader = RecordReader(min(max(revision, 1), REVISION))
    found = reader.record(data, fields.ENCOUNTER, ())
    if found.pop("format", FORMAT) > FORMAT:
        raise InputError("error.later_format", ("format",))
    if not isinstance(data, dict):
        raise InputError.of(reader.problems)
    rules = _rules(reader, found.pop("rules", {}), ("rules",))
    sides = _sides(reader, found.pop("sides", []), rules.game)
    if "ground" in found:
        found["ground"] = Ground(**reader.record(found["ground"], fields.GROUND, ("ground",)))
    if found.get("meeting") == "ambush":
        found["ambusher"] = _ambusher(reader, found.get("ambusher"), sides)
    reader.finish()
    entries = [entry for side in sides for entry in side.combatants]
    return Encounter(rules, sides, name_creatures(entries), deepcopy(data), revision=reader.revision, **found)


def read_rules(data: object) -> Rules:
    reader = RecordReader()
    rules = _rules(reader, {} if data is None else data, ("rules",))
    reader.finish()
    return rules


def read_combatant(
    data: object,
    path: Path = (),
    *,
    players: bool = False,
    game: Game = "old_school",
    revision: int = REVISION,
) -> Combatant:
    """One entry alone, for an encounter of this `game`. On the `players`' side it is a person by default."""
    reader = RecordReader(revision)
    combatant = _combatant(reader, data, path, players, game)
    if combatant is None:
        raise InputError.of(reader.problems)
    return combatant


def _rules(reader: RecordReader, data: object, path: Path) -> Rules:
    found = reader.record({"preset": data} if isinstance(data, str) else data, fields.RULES, path)
    found["slots"] = _slots(reader, found.get("slots", {}), (*path, "slots"))
    rules = replace(PRESETS[found.pop("preset", DEFAULT_PRESET)], **found)
    if rules.timing == "phased" and rules.initiative == "individual":
        reader.refuse("error.phased_individual", (*path, "timing"))
    return rules


def _slots(reader: RecordReader, data: object, path: Path) -> dict[int, tuple[str, ...]]:
    if not isinstance(data, dict):
        reader.refuse("error.object", path, text=shown(data))
        return {}
    rows = {}
    for key, row in data.items():
        if values.absent(row):
            continue
        try:
            iteratives = values.whole(key, 1, limits.ATTACKS_A_ROUND)
            slots = tuple(values.choice(slot, PHASES[1:]) for slot in values.words(row))
        except InputError as error:
            reader.refuse(error.problems[0].key, (*path, shown(key)), **error.problems[0].values)
            continue
        if len(slots) != iteratives + 1 or list(slots) != sorted(slots, key=PHASES.index):
            reader.refuse("error.slots", (*path, shown(key)), count=iteratives + 1)
        rows[iteratives] = slots
    return rows


def _sides(reader: RecordReader, data: object, game: Game) -> tuple[Side, ...]:
    sides: list[Side] = []
    creatures, problems_before = 0, len(reader.problems)
    for item, path in reader.items(data, ("sides",), limits.SIDES):
        found = reader.record(item, fields.SIDE, path)
        name, entries = found.pop("name", ""), []
        if name and any(side.name == name for side in sides):
            reader.refuse("error.side_twice", (*path, "name"), text=name)
        for entry, place in reader.items(
            found.pop("combatants", None), (*path, "combatants"), limits.COMBATANTS
        ):
            if combatant := _combatant(reader, entry, place, found.get("players", False), game):
                entries.append(combatant)
            creatures += combatant.count if combatant else 1
            if creatures > limits.COMBATANTS:
                reader.refuse("error.too_many_combatants", (*place, "count"), most=limits.COMBATANTS)
                reader.finish()
        sides.append(Side(name, found.pop("team", name), tuple(entries), **found))
    if len(reader.problems) == problems_before and len({side.team for side in sides if side.combatants}) < 2:
        reader.refuse("error.no_foes", ("sides",))
    return tuple(sides)


def _ambusher(reader: RecordReader, name: str | None, sides: tuple[Side, ...]) -> str:
    teams = {side.team: side.team for side in sides} | {side.name: side.team for side in sides}
    if name is None:
        reader.refuse("error.no_ambusher", ("ambusher",))
    elif name not in teams:
        reader.refuse("error.unknown_side", ("ambusher",), text=name, nearest=nearest(name, teams))
    return teams.get(name or "", "")


def _combatant(reader: RecordReader, data: object, path: Path, players: bool, game: Game) -> Combatant | None:
    problems_before = len(reader.problems)
    written: Json = data if isinstance(data, dict) else {}
    reader.owner = "" if values.absent(written.get("name")) else shown(written["name"])
    found = reader.record(data, fields.COMBATANT, path)
    found["revision"] = reader.revision
    own_game = defaults.game_of_entry(found, game)
    if own_game != defaults.game_of_entry(found, "old_school"):
        # The entry is read again without its encounter when a fight is edited or reloaded.
        written = written | {"game": own_game}
    if isinstance(data, dict):
        _cross_check(reader, written, found, path)
    defaults.fill_numbers(found, own_game)
    arms = _arms(reader, found, path)
    if "powers" in found:
        found["powers"] = effect_reader.powers(reader, found["powers"], (*path, "powers"))
    for key in ("slots", "second_slots"):
        if isinstance(found.get(key), int):
            found[key] = (found[key],)
    if "stances" in found:
        found["stances"] = effect_reader.stances(reader, found["stances"], (*path, "stances"))
    if "lingering" in found:
        found["lingering"] = read_lingering(reader, found["lingering"], (*path, "lingering"))
    reader.owner = ""
    if len(reader.problems) > problems_before:
        return None
    hd = found.get("hd")
    found.setdefault("hp", hd and hd.hit_points)
    found.setdefault("touch_ac", found["ac"])
    found.setdefault("flat_footed_ac", found["ac"])
    _fill_traits(found, players)
    if not values.absent(written.get("class")):
        _fill_turning(found)
    if found.pop("sanctuary", False):
        found["standing_conditions"] = ("sanctuary",)
    return Combatant(arms=arms, source=deepcopy(written), **found)


def _fill_traits(found: Json, players: bool) -> None:
    if "undead_type" in found:
        found["traits"] = (
            *found.get("traits", ()),
            "fiend" if found["undead_type"] == FIEND_TYPE else "undead",
        )
    if "traits" in found or "immune" in found:
        found["traits"] = with_implied(found.get("traits", _PERSON if players else ()))
        found["immune"] = immunities(found.get("immune", ()), found["traits"])
    elif players:
        found["traits"] = _PERSON


def _fill_turning(found: Json) -> None:
    listed = found.get("powers", ())
    turns = defaults.turns_undead(found["classes"], found["game"], found.get("traits", ()))
    if turns and not any(each.key == _TURNING.key or "turning" in each.given for each in listed):
        found["powers"] = (*listed, _TURNING)


def _cross_check(reader: RecordReader, written: Json, found: Json, path: Path) -> None:
    if values.absent(written.get("hp")) and values.absent(written.get("hd")):
        reader.refuse("error.no_hit_points", (*path, "hp"))
    to_hit = [key for key in ("thac0", "attack_bonus", "bab") if key in found]
    if len(to_hit) > 1:
        reader.refuse("error.two_to_hits", (*path, to_hit[1]))
    for key in ("hp", "wounds"):
        if isinstance(found.get(key), tuple) and len(found[key]) != found.get("count", 1):
            reader.refuse("error.one_each", (*path, key), given=len(found[key]), count=found.get("count", 1))


def _arms(reader: RecordReader, combatant: Json, path: Path) -> tuple[Arms, ...]:
    arms = [Arms("", _attacks(reader, combatant.pop("attacks", None), (*path, "attacks"), combatant))]
    alternatives = combatant.pop("alternatives", None)
    for item, place in reader.items(alternatives, (*path, "alternatives"), limits.ALTERNATIVES):
        found = reader.record(item, fields.ALTERNATIVE, place)
        attacks = _attacks(reader, found.get("attacks"), (*place, "attacks"), combatant)
        if attacks:
            arms.append(Arms(found.get("name", attacks[0].name), attacks))
    return tuple(arms)


def _attacks(reader: RecordReader, data: object, path: Path, combatant: Json) -> tuple[Attack, ...]:
    has_bab = "bab" in combatant
    attacks = []
    for item, place in reader.items(data, path, limits.ATTACKS_A_ROUND):
        found = reader.record(item, fields.ATTACK, place)
        if "on_hit" in found:
            found["on_hit"] = effect_reader.effects(reader, found["on_hit"], (*place, "on_hit"))
        # A row that the form offered and nobody filled in is no attack.
        if not any(found.values()) and "damage" not in found:
            continue
        filled = table_values(found, combatant)
        if "properties" in filled:
            found["properties"] = tuple(dict.fromkeys((*found.get("properties", ()), *filled["properties"])))
        found = filled | found
        found.setdefault("name", "")
        if (
            isinstance(item, dict)
            and values.absent(item.get("damage"))
            and not {"damage", "effect"} & set(found)
            and not item.get("on_hit")
        ):
            reader.refuse("error.no_damage", (*place, "damage"))
        if found.get("rate") == 0:
            reader.refuse("error.rate", (*place, "rate"))
        if isinstance(found.get("bonus"), tuple) and len(found["bonus"]) > 1 and not has_bab:
            reader.refuse("error.bonus_list", (*place, "bonus"))
        attacks.append(Attack(**found))
    if _most_attacks(attacks, combatant) > limits.ATTACKS_A_ROUND:
        reader.refuse("error.too_many_attacks", path, most=limits.ATTACKS_A_ROUND)
    return tuple(attacks)


def _most_attacks(attacks: list[Attack], combatant: Json) -> int:
    def swings(attack: Attack) -> int:
        if isinstance(attack.bonus, tuple):
            return len(attack.bonus)
        gains = "bab" in combatant and not attack.natural and attack.hand != "off"
        return tables.attacks_from_bab(combatant["bab"]) if gains else 1

    multi = combatant.get("multi_attack")
    iteratives = [multi.by_class, multi.natural] if multi else [0]
    iteratives += [attack.rate - 1 for attack in attacks if attack.rate]
    primary = sum(attack.count * swings(attack) for attack in attacks if not attack.iterative)
    return max(primary, 1) + ceil(max(iteratives)) + bool(combatant.get("haste"))
