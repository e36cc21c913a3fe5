"""The entry of a summoned creature (rule Z1)."""

import json
import re
from functools import lru_cache

from rules_core.encounter.kinds import Game
from rules_core.encounter.known.names import letters
from rules_core.encounter.known.summons import creature_named
from rules_core.encounter.model import Combatant, Json
from rules_core.encounter.reader import read_combatant

_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_NOT_COPIED = ("count", "wounds", "arrives", "at", "hidden", "player", "lingering", "rear")


def summoned_entry(
    name: str, summoner: Combatant, game: Game, listed: tuple[Combatant, ...] = ()
) -> Combatant | None:
    """One like the entry of that name on the summoner's side, or else the known creature.

    A fight has no language, so a known creature is named in Japanese if its summoner is.
    """
    for entry in (summoner, *listed):
        if letters(entry.name) == letters(name):
            return _like(entry, game)
    return _known(name, game, "ja" if _JAPANESE.search(summoner.name) else "en", summoner.revision)


@lru_cache(maxsize=256)
def _like(entry: Combatant, game: Game) -> Combatant:
    written = {key: value for key, value in entry.source.items() if key not in _NOT_COPIED}
    if isinstance(entry.hp, tuple):
        written["hp"] = entry.hp[0]
    return _as_summoned(written, game, entry.revision)


@lru_cache(maxsize=256)
def other_half(entry: Combatant, game: Game) -> Combatant:
    """What splits off a creature. The experience for it is the whole creature's."""
    written = {key: value for key, value in entry.source.items() if key not in _NOT_COPIED}
    return shared_entry(written | {"hp": 1, "xp": 0}, game, entry.revision)


@lru_cache(maxsize=256)
def _known(name: str, game: Game, lang: str, revision: int) -> Combatant | None:
    written = creature_named(name, game, lang)
    return None if written is None else _as_summoned(written, game, revision)


def _as_summoned(written: Json, game: Game, revision: int) -> Combatant:
    """It never checks morale, and is gone at 0 hit points."""
    plain = read_combatant(written, game=game, revision=revision)
    traits = sorted(plain.traits | {"summoned", "fearless"})
    changes = {"traits": traits, "dies_at": 0, "game": plain.game if "class" in written else None}
    given = {key: value for key, value in changes.items() if value is not None}
    return shared_entry(written | given, game, revision)


def shared_entry(written: Json, game: Game, revision: int) -> Combatant:
    """Summoned creatures that are written alike are one kind to automatic play, even after a reload."""
    return _read(json.dumps(written, sort_keys=True), game, revision)


@lru_cache(maxsize=256)
def _read(text: str, game: Game, revision: int) -> Combatant:
    return read_combatant(json.loads(text), game=game, revision=revision)
