"""A creature of the library, laid out to be read."""

import re

from rules_core.encounter.kinds import Game
from rules_core.encounter.model import Json
from rules_core.encounter.values import absent
from rules_core.errors import InputError
from rules_core.formats import preview
from rules_core.formats.abilities_shown import ability_lines
from rules_core.words import say

_DEFENCE = ("ac", "touch_ac", "flat_footed_ac", "hd", "hp", "dr", "dr_bypass", "regeneration")
_OFFENCE = ("thac0", "attack_bonus", "bab", "multi_attack", "init", "move")
_OTHER = ("dex", "con", "morale")


def _numbers(combatant: Json, keys: tuple[str, ...], lang: str) -> list[str]:
    """A line does not break between a number and its name."""
    texts = preview.numbers_of({key: combatant[key] for key in keys if key in combatant}, lang)
    return [re.sub(r" (?=[-+\d])", "\xa0", text, count=1) for text in texts]


def _further(combatant: Json, keys: tuple[str, ...], lang: str) -> list[str]:
    return [
        say(f"library.number.{key}", lang, n=combatant[key]) for key in keys if not absent(combatant.get(key))
    ]


def gist(combatant: Json, lang: str) -> str:
    numbers = _further(combatant, ("cr",), lang) + _numbers(combatant, ("ac", "hd", "hp"), lang)
    return " · ".join(numbers + preview.attacks_of(combatant, lang)[:1])


def lines(combatant: Json, kind: str, game: Game, lang: str) -> list[tuple[str, str]]:
    """Each line's label and text. `kind` is its type."""

    def line(name: str, parts: list[str], joint: str = say("does.join.list", lang)) -> tuple[str, str]:
        return say(f"library.line.{name}", lang), joint.join(parts)

    try:
        abilities = ability_lines(combatant, game, lang)
    except InputError as error:
        # One kept from the form may be half filled in.
        abilities = [line("unfinished", [error.message(lang)])]
    named = [] if kind == "other" else [say(f"library.type.{kind}", lang)]
    block = [
        line("type", named + _further(combatant, ("level", "cr", "xp"), lang)),
        line("defence", _numbers(combatant, _DEFENCE, lang) + _further(combatant, ("cmd",), lang)),
        line("offence", _numbers(combatant, _OFFENCE, lang) + _further(combatant, ("fly", "cmb"), lang)),
        line("attacks", preview.attacks_of(combatant, lang), "\n"),
        *abilities,
        line("other", _numbers(combatant, _OTHER, lang)),
    ]
    return [(label, text) for label, text in block if text]
