"""What a weapon's name says of its magic and its metal, in the form and in a paste alike."""

import re
import unicodedata
from functools import lru_cache

_STRENGTH_RATING = re.compile(r"\(?(?:str\w* ?\+\d|\+\d str\w*)\)?")
"""A composite bow's "(Str +2)", which is its pull and no enchantment."""
_PLUS = re.compile(r"\+ ?([1-9])(?![\dd])")
_PROPERTIES = {
    "cold iron": r"\bcold[- ]iron\b|冷たい鉄",
    "silver": r"\b(?:silver(?:ed)?|mithral)\b|銀|ミスラル",
    "adamantine": r"\badamantine\b|アダマンティン",
    "good": r"\bholy\b(?! water)",
    "evil": r"\bunholy\b(?! water)",
    "lawful": r"\baxiomatic\b",
    "chaotic": r"\banarchic\b",
    "vorpal": r"\bvorpal\b",
    "magic": r"\+ ?[1-9](?![\dd])|\bmagic|魔法の",
    "epic": r"\+ ?[6-9](?![\dd])",
}


def _plain(name: str) -> str:
    return _STRENGTH_RATING.sub("", unicodedata.normalize("NFKC", name).casefold())


def plus_in(name: str) -> int:
    """2 for "long sword +2" or "+2 longsword", and 0 for a plain weapon."""
    found = _PLUS.search(_plain(name))
    return int(found[1]) if found else 0


@lru_cache(maxsize=1024)
def properties_in(name: str) -> tuple[str, ...]:
    """What a weapon of this name counts as against defences, apart from its edge."""
    text, plus = _plain(name), plus_in(name)
    found = tuple(word for word, pattern in _PROPERTIES.items() if re.search(pattern, text))
    return (*found, f"+{plus}") if plus else found
