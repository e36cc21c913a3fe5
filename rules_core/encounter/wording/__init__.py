"""Effects, conditions and powers in plain words, in either language."""

from collections.abc import Callable, Iterable

from rules_core.encounter.effects import (
    Effect,
)
from rules_core.encounter.kinds import Game
from rules_core.encounter.known.names import name_for
from rules_core.encounter.numbers import Numbers
from rules_core.encounter.powers import Power
from rules_core.encounter.saves import Saves
from rules_core.encounter.wording.effects import EffectWords
from rules_core.encounter.wording.phrases import (
    describe_resist,
    note_text,
    property_name,
    signed,
)
from rules_core.encounter.wording.terms import TermWords
from rules_core.words import say

__all__ = [
    "describe_effects",
    "describe_numbers",
    "describe_outcome",
    "describe_power",
    "describe_resist",
    "describe_saves",
    "gist_of",
    "note_text",
    "property_name",
    "signed",
]


def describe_effects(effects: Iterable[Effect], game: Game, lang: str = "en", marked: bool = True) -> str:
    return EffectWords(game, lang, marked).effects(effects, "then")


def gist_of(effects: Iterable[Effect], lang: str = "en") -> str:
    """A word or two for each, as a stat block has after "plus"."""
    words = EffectWords("old_school", lang)
    return words.joined(dict.fromkeys(words.gists(effects)), "list")


def describe_numbers(numbers: Numbers, game: Game, lang: str = "en", marked: bool = True) -> str:
    """What a condition or a stance does. If `marked`, it says which numbers are our own rulings."""
    words = EffectWords(game, lang, marked)
    return words.joined(words.numbers(numbers), "list") or say("does.nothing", lang)


def describe_power(power: Power, game: Game, lang: str = "en", marked: bool = True) -> str:
    """On whom and how often, then what it does. Its name is left to the caller."""
    words = TermWords(game, lang, marked)
    terms = words.joined(words.terms(power), "list")
    return say("does.power", lang, terms=terms, does=describe_outcome(power, game, lang, marked))


def describe_outcome(power: Power, game: Game, lang: str = "en", marked: bool = True) -> str:
    """What a power does, without its terms."""
    words = EffectWords(game, lang, marked)
    if power.turning:
        does = say("does.turning", lang, level=power.turning.level)
    elif power.by_name:
        does = power.note or say("does.by_name", lang)
    else:
        does = words.house_marked(words.effects(power.effects, "then"), "effects" in power.rulings)
    if power.for_foes:
        does = words.phrase("for_foes", does=does, foes=words.effects(power.for_foes))
    if power.note and not power.by_name:
        does = words.joined((does, power.note), "then")
    return does


def describe_saves(saves: Saves, lang: str = "en") -> str:
    shown: Callable[[int], str] = signed if saves.bonuses else str
    numbers = (
        say("does.column", lang, column=name_for("save", column, lang), number=shown(number))
        for column, number in saves.numbers().items()
    )
    text = say("does.join.list", lang).join(numbers)
    if not saves.assumed:
        return text
    if saves.given or saves.bonuses:
        return say("does.partly_assumed" if saves.given else "does.assumed", lang, saves=text)
    return say("does.assumed_fighter", lang, level=saves.classes[0].level, saves=text)
