"""What follows from a creature's traits and immunities (rule E3)."""

from collections.abc import Iterable

from rules_core.encounter.kinds import Game
from rules_core.encounter.known import table


def _following(rule: str, words: Iterable[str]) -> frozenset[str]:
    return frozenset(more for word in words for more in table("traits")[rule].get(word, ()))


def with_implied(traits: Iterable[str]) -> frozenset[str]:
    """The traits, with those that they imply: an elf is a person too."""
    return frozenset(traits) | _following("also_is", traits)


def immunities(written: Iterable[str], traits: Iterable[str]) -> frozenset[str]:
    words = frozenset(written) | _following("immune", traits)
    return words | _following("covers", words)


def chances_to_resist(game: Game, traits: Iterable[str]) -> dict[str, int]:
    """By condition, the percentage chance of throwing off magic that would bring it, as elves do sleep."""
    rows = table("traits").get(f"resists_in_{game}", {})
    return {
        name: chance for trait in sorted(traits, reverse=True) for name, chance in rows.get(trait, {}).items()
    }


def immunities_in(game: Game, traits: Iterable[str]) -> frozenset[str]:
    """The immunities that these traits bring in this game alone."""
    return _following(f"immune_in_{game}", traits)
