"""What a power's name says by itself: the item that it is, how many there are, or that it is misspelt."""

import re
import unicodedata
from functools import lru_cache
from typing import Literal, NamedTuple

from rules_core.encounter.known.names import all_names, key_for, letters

ItemKind = Literal["wand", "scroll", "potion", "other"]

_ITEM_WORDS: dict[ItemKind, tuple[str, str]] = {
    "wand": ("wand", "ワンド"),
    "scroll": ("scroll", "スクロール|巻物"),
    "potion": ("potion|oil(?=s? of)", "ポーション"),
    "other": ("staff(?= of)|elixir|philt(?:er|re)|flask|vial", "スタッフ|エリクサー|杖|薬"),
}
_ITEMS = {
    kind: re.compile(rf"(?i)(?:\b(?:{english})s?\b|{japanese})(?: of |・オ[ヴブ]・|: ?)?")
    for kind, (english, japanese) in _ITEM_WORDS.items()
}
_COUNT = re.compile(
    r"(?i) ?\((\d{1,3}) ?(?:charges?|ch\.?|uses?|doses?|回|チャージ)?\)$|(?: x| ?×) ?(\d{1,3})$"
)
"""The end of `wand of fear (20 charges)`, `acid (2)` or `sleep x2`."""
_NUMERAL = re.compile(r"(?i)(?:\b[ivx]+|\d+)$")
_SHORTEST_QUERIED = 5
"""Shorter words are often one letter apart, as `aid` and `acid` are."""


class Item(NamedTuple):
    kind: ItemKind
    spell: str
    """The rest of its name, which may be a spell's."""

    @property
    def key(self) -> str:
        """The key of the known spell that it holds, or empty."""
        if self.kind == "other":
            return ""
        return key_for("power", self.spell) or key_for("power", self.spell.removesuffix("s")) or ""


@lru_cache(maxsize=512)
def item_named(name: str) -> Item | None:
    """The item in `wand of fear` or `sleep scroll`. A name that is known as a whole is not taken apart."""
    if key_for("power", name):
        return None
    name = unicodedata.normalize("NFKC", name)
    for kind, pattern in _ITEMS.items():
        if pattern.search(name):
            return Item(kind, pattern.sub("", name, count=1).strip(" の"))
    return None


def without_count(name: str) -> tuple[str, int | None]:
    """A name, and the number of uses that is written at its end."""
    plain = unicodedata.normalize("NFKC", name)
    found = _COUNT.search(plain)
    if not (found and found.start()):
        return name, None
    return plain[: found.start()], int(found[1] or found[2])


@lru_cache(maxsize=512)
def likely_meant(name: str) -> str | None:
    """The known name that an unknown one is one slip away from. Another numeral is no slip."""
    item = item_named(name)
    if key_for("power", name) or (item and item.key):
        return None
    spell = item.spell if item else name
    typed, stem = letters(spell), letters(_NUMERAL.sub("", spell))
    for names in all_names("power").values():
        for known in names:
            if _one_slip_apart(typed, _letters(known)) and stem != letters(_NUMERAL.sub("", known)):
                return name.replace(spell, known)
    return None


_letters = lru_cache(maxsize=4096)(letters)


def _one_slip_apart(one: str, other: str) -> bool:
    """A letter is missing, added or wrong, or two have changed places."""
    if abs(len(one) - len(other)) > 1 or max(len(one), len(other)) < _SHORTEST_QUERIED:
        return False
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    swapped = one[1:2] + one[:1] + one[2:]
    return one[1:] in (other, other[1:]) or other[1:] == one or swapped == other
