"""What a combatant's game, class, level and hit dice give it, wherever its entry leaves a number out."""

from collections.abc import Container
from dataclasses import replace

from rules_core.encounter import classes, tables
from rules_core.encounter.kinds import Game, OwnGame
from rules_core.encounter.known import table
from rules_core.encounter.model import Json, MultiAttack
from rules_core.encounter.saves import Saves, assumed_saves

_OLD_SCHOOL_TO_HIT = {"hd", "thac0", "attack_bonus"}


def classes_of(found: Json) -> classes.Classes:
    """Its `class`. With no other way to tell how it fights, a class and level under `saves` serves."""
    if "class" in found:
        written: classes.Classes = found["class"]
        return written
    # The first revision took nothing but saves from there.
    saves: Saves | None = None if found.get("revision") == 1 else found.get("saves")
    return saves.classes if saves and not {"bab", *_OLD_SCHOOL_TO_HIT} & set(found) else ()


def game_of_entry(found: Json, encounter_game: Game) -> OwnGame:
    """The game that it names or that its numbers show. For a character, otherwise, the encounter's."""
    if "game" in found:
        written: OwnGame = found["game"]
        return written
    own = classes_of(found)
    if "bab" in found or (own and encounter_game == "pathfinder" and not _OLD_SCHOOL_TO_HIT & set(found)):
        return "pathfinder"
    return "basic" if own and own[0].name in classes.RACES else "old_school"


def fill_numbers(found: Json, game: OwnGame) -> None:
    """Complete an entry's fields, as they have been read, with its level, to-hit numbers and saves."""
    own, hd, saves = classes_of(found), found.get("hd"), found.get("saves")
    has_a_class = bool(found.pop("class", None))
    if own and not has_a_class:
        # The class was written under `saves`, so those follow its level too.
        saves = None
    if own and "level" in found:
        own = classes.at_level(own, found["level"], game)
    if "attack_bonus" in found:
        found["thac0"] = tables.other_scale(found.pop("attack_bonus"))
    if own:
        _fill_from_class(found, own, game)
    if has_a_class and _keeps_to_the_rear(own, found, game):
        found.setdefault("rear", True)
    found.setdefault("thac0", classes.thac0_by_hit_dice(hd, game) if hd else tables.DEFAULT_THAC0)
    saves_level = saves.classes[0].level if saves and saves.classes else 0
    found.setdefault("level", max(1, hd.count if hd else saves_level or found.get("bab", 1)))
    found.setdefault("cmb", found.get("bab", tables.other_scale(found["thac0"])))
    found.setdefault("cmd", 10 + found["cmb"])
    found.update(game=game, classes=own)
    found["saves"] = _completed(saves, found, game)


def _fill_from_class(found: Json, own: classes.Classes, game: OwnGame) -> None:
    found.setdefault("level", max(1, classes.level_of(own, game)))
    if game != "pathfinder":
        found.setdefault("thac0", classes.thac0_by_class(own, game))
    elif "thac0" not in found:
        found.setdefault("bab", classes.base_attack(own))
    if extra := classes.extra_attacks(own, game):
        found.setdefault("multi_attack", MultiAttack(extra))
    if own[0].name in classes.RACES:
        found["traits"] = (*found.get("traits", ()), own[0].name)
    found.setdefault("traits", ("person",))


def _keeps_to_the_rear(own: classes.Classes, found: Json, game: OwnGame) -> bool:
    """A magic-user or the like does, unless it has another class or a monster's hit dice (rule G5)."""
    hd = found.get("hd")
    is_frail = all(table("classes")[each.name]["fights_as"] == "magic_user" for each in own)
    return is_frail and not (hd and hd.count > max(1, classes.level_of(own, game)))


def turns_undead(own: classes.Classes, game: OwnGame, traits: Container[str]) -> bool:
    """An AD&D cleric does, and in time a paladin (rule P5). An evil one commands them instead."""
    lags = table("class_lists")["features"]["turn_undead"]
    is_able = any(each.level > lags.get(each.name, each.level) for each in own)
    return is_able and game == "old_school" and "evil" not in traits


def _completed(saves: Saves | None, found: Json, game: OwnGame) -> Saves:
    """The saves that were written, with rows for the columns that were not."""
    has_bonuses = saves.bonuses if saves else game == "pathfinder"
    tables_of: OwnGame = "pathfinder" if has_bonuses else "old_school" if game == "pathfinder" else game
    if saves and saves.classes:
        return replace(saves, game=tables_of)
    given = saves.given if saves else {}
    if own := found["classes"]:
        race = next((trait for trait in found["traits"] if trait in classes.RACES), "")
        return Saves(has_bonuses, given, own, tables_of, race)
    assumed = assumed_saves(found.get("hd"), tables_of)
    return replace(assumed, given=given, assumed=saves.assumed) if saves else assumed
