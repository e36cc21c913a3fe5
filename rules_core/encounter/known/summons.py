"""A creature that a spell summons, by its name in any language (rule Z1)."""

from fractions import Fraction
from functools import cache

from rules_core.encounter.kinds import GAMES, Game
from rules_core.encounter.known import row_reached, table
from rules_core.encounter.known.creatures import combatant_of, translated
from rules_core.encounter.known.names import letters
from rules_core.encounter.model import Json

_RESISTANCE_OVER_CR = 5


@cache
def _by_name(game: Game) -> dict[str, Json]:
    listed = table(f"summoned_{game}")
    # What only a spell can make is kept apart from the creatures that the library offers too.
    entries = [*listed["creatures"], *listed.get("conjured", ())]
    return {
        letters(name): each for each in entries for name in (each["name"], translated(each["name"], "ja"))
    }


def _entry_named(name: str, game: Game) -> Json | None:
    """From this game's list, or else from the other's."""
    books = sorted(GAMES, key=lambda each: each != game)
    return next((found for book in books if (found := _by_name(book).get(letters(name)))), None)


def creature_named(name: str, game: Game, lang: str, template: str = "") -> Json | None:
    """It is written as in an encounter file. `template` is `celestial` or `fiendish`."""
    entry = _entry_named(name, game)
    written = entry and combatant_of(entry, lang)
    return _with_template(written, template, lang) if written and template else written


def _with_template(creature: Json, name: str, lang: str) -> Json:
    """Pathfinder's celestial or fiendish creature. An animal's Charisma adds nothing to its smite."""
    template, dice = table("templates")[name], _hit_dice(creature)
    tier = row_reached(table("templates")["by_hit_dice"], dice)
    smite = {"name": template["smite"][lang], "on": True, "damage": dice, "against": [template["foe"]]}
    changes = {
        "name": template["name"][lang].format(name=creature["name"]),
        "traits": [*creature.get("traits", ()), template["trait"], "darkvision"],
        "resist": dict.fromkeys(template["resists"], tier["resist"]) | creature.get("resist", {}),
        "spell_resistance": int(Fraction(creature.get("cr", 0))) + tier["cr"] + _RESISTANCE_OVER_CR,
        "stances": [*creature.get("stances", ()), smite],
    }
    return creature | changes | ({"dr": tier["dr"], "dr_bypass": template["foe"]} if tier["dr"] else {})


def _hit_dice(creature: Json) -> int:
    return max(1, int(Fraction(creature["hd"].partition("+")[0])))


def creature_title(name: str, game: Game, lang: str) -> str:
    """A known creature's name in the reader's language, or the referee's own as written."""
    entry = _entry_named(name, game)
    return translated(entry["name"], lang) if entry else name
