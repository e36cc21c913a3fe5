"""The entry of a summoned creature, which never checks morale and is gone at 0 hit points (rule Z1)."""

import json
import re
from functools import lru_cache

from rules_core.encounter.effects import Summon
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.names import letters
from rules_core.encounter.known.summons import creature_named
from rules_core.encounter.model import Combatant, Json
from rules_core.encounter.reader import read_combatant

_JAPANESE = re.compile("[\u3040-\u30ff\u4e00-\u9fff]")
_TRAITS = ("summoned", "fearless")
_NOT_COPIED = ("count", "wounds", "arrives", "at", "hidden", "player", "lingering", "rear")


def summoned_entry(
    summon: Summon, summoner: Combatant, game: Game, listed: tuple[Combatant, ...] = ()
) -> Combatant | None:
    """One like the entry of that name on the summoner's side, or else the known creature.

    A fight has no language, so a known creature is named in Japanese if its summoner is.
    """
    for entry in (summoner, *listed):
        if letters(entry.name) == letters(summon.name):
            return _like(entry, game)
    template = "" if not summon.planar else "fiendish" if "evil" in summoner.traits else "celestial"
    lang = "ja" if _JAPANESE.search(summoner.name) else "en"
    return _known(summon.name, template, game, lang, summoner.revision)


@lru_cache(maxsize=256)
def _like(entry: Combatant, game: Game) -> Combatant:
    written = {key: value for key, value in entry.source.items() if key not in _NOT_COPIED}
    if isinstance(entry.hp, tuple):
        written["hp"] = entry.hp[0]
    plain = read_combatant(written, game=game, revision=entry.revision)
    written |= {"traits": sorted(plain.traits.union(_TRAITS)), "dies_at": 0}
    return shared_entry(written | ({"game": plain.game} if "class" in written else {}), game, entry.revision)


@lru_cache(maxsize=256)
def other_half(entry: Combatant, game: Game) -> Combatant:
    """What splits off a creature. The experience for it is the whole creature's."""
    written = {key: value for key, value in entry.source.items() if key not in _NOT_COPIED}
    return shared_entry(written | {"hp": 1, "xp": 0}, game, entry.revision)


@lru_cache(maxsize=256)
def _known(name: str, template: str, game: Game, lang: str, revision: int) -> Combatant | None:
    """A known creature lists all its traits and its game, so it need be read only once."""
    written = creature_named(name, game, lang, template)
    if written is None:
        return None
    traits = [*written.get("traits", ()), *_TRAITS]
    return shared_entry(written | {"traits": traits, "dies_at": 0}, game, revision)


def shared_entry(written: Json, game: Game, revision: int) -> Combatant:
    """Summoned creatures that are written alike are one kind to automatic play, even after a reload."""
    return _read(json.dumps(written, sort_keys=True), game, revision)


@lru_cache(maxsize=256)
def _read(text: str, game: Game, revision: int) -> Combatant:
    return read_combatant(json.loads(text), game=game, revision=revision)
