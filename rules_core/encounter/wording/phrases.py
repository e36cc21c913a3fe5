"""The small pieces from which effects and powers are described."""

import re
from collections.abc import Iterable, Mapping

from rules_core.encounter.dice import Dice
from rules_core.encounter.kinds import Game, HitDiceLimit, Resistance
from rules_core.encounter.known.names import Subject, hazard_name, key_for, name_for
from rules_core.words import knows, say


def note_text(text: str, lang: str = "en") -> str:
    """A built-in note in the reader's language; the referee's own as it is."""
    return say(text, lang) if text.startswith("note.") and knows(text) else text


def property_name(written: str, lang: str) -> str:
    """A weapon's property, or what gets past a damage reduction, such as "cold iron and good"."""
    parts = re.split(" (and|or) ", written)
    if len(parts) > 1:
        names = (
            say(f"does.property.{part}", lang) if place % 2 else property_name(part, lang)
            for place, part in enumerate(parts)
        )
        return "".join(names)
    key = f"does.property.{written.replace(' ', '_')}"
    return say(key, lang) if knows(key) else name_for("damage", written, lang)


def describe_resist(resist: Mapping[str, Resistance], lang: str = "en") -> str:
    return say("does.join.list", lang).join(
        say(
            "does.resist_half" if points == "half" else "does.resist",
            lang,
            type=hazard_name(kind, lang),
            points=points,
        )
        for kind, points in resist.items()
    )


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def amount(dice: Dice) -> int | str:
    """Dice as text. A flat number stays a number, so that the message can pick its singular."""
    return str(dice) if dice.pool else dice.flat


def hit_dice_text(limit: HitDiceLimit) -> str:
    return str(limit).removesuffix("+0")


class Phrases:
    def __init__(self, game: Game, lang: str, marked: bool = True) -> None:
        self.game = game
        self.lang = lang
        self.marked = marked

    def phrase(self, key: str, /, **values: object) -> str:
        return say(f"does.{key}", self.lang, **values)

    def joined(self, parts: Iterable[str], by: str) -> str:
        return self.phrase(f"join.{by}").join(parts)

    def aside(self, text: str, asides: Iterable[str]) -> str:
        more = self.joined(asides, "list")
        return self.phrase("aside", text=text, aside=more) if more else text

    def house_marked(self, text: str, ours: bool) -> str:
        return self.phrase("ruling", text=text) if ours and self.marked else text

    def names(self, subject: Subject, keys: Iterable[str]) -> str:
        return self.joined((name_for(subject, key, self.lang) for key in keys), "or")

    def circumstances(self, keys: Iterable[str], *more: Subject) -> str:
        subjects: tuple[Subject, ...] = ("trait", *more)
        names = (
            next((name_for(s, k, self.lang) for s in subjects if key_for(s, k)), hazard_name(k, self.lang))
            for k in keys
        )
        return self.joined(names, "or")
