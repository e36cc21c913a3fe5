"""What a treasure is worth, read from the words that list it."""

import re
import unicodedata
from fractions import Fraction

from rules_core.encounter import limits
from rules_core.formats.nouns import NUMBER_WORDS, number_of

_IN_GOLD = {
    "p": Fraction(5),
    "g": Fraction(1),
    "e": Fraction(1, 2),
    "s": Fraction(1, 10),
    "c": Fraction(1, 100),
}
"""By a coin's initial. OSRIC and the Basic games agree on these."""
_JAPANESE = {"白金": "p", "プラチナ": "p", "エレクトラム": "e", "金": "g", "銀": "s", "銅": "c"}
_JAPANESE_COINS = re.compile(rf"({'|'.join(_JAPANESE)})貨 ?(\d[\d,]{{0,12}}) ?枚?")
_FIGURE = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}(?:\.\d{1,2})?"
_METAL = "platinum|gold|electrum|silver|copper"
_AMOUNT = re.compile(
    # Dice, a range, or the tail of a longer number is no amount.
    rf"(?<![\d.])(?<!\d[d,–-])(?<!\dd\d\+)({_FIGURE})[ -]?"
    rf"(?:([pgesc])\.?p(?![a-z])|({_METAL})(?: pieces?| coins?|(?! ?(?!and\b|in\b|each\b|apiece\b)[a-z])))"
)
"""`1,200 gp`, `50-gp`, `30 s.p.` or `200 silver coins`, but not `2 silver rings`."""
_COUNT = re.compile(rf"(?<![\w,.-])(\d{{1,4}}|{'|'.join(NUMBER_WORDS)})(?= ?[x×]| )")
_JUST_COUNTED = re.compile(rf"{_COUNT.pattern}(?: ?[x×] ?| )$")
_EACH_BEFORE = re.compile(r"\beach(?: is)?(?: worth| valued at| of)? ?$|@ ?$|各 ?$")
_EACH_AFTER = re.compile(r"\.?\)?(?: value)?,? ?(?:each|apiece|ea\b)")
_TIMES_AFTER = re.compile(r"\)? ?[x×] ?(\d{1,4})(?![\d,]| ?[pgesc]p)")
_ROLLED = re.compile(r"\dd\d+(?: ?[x×+] ?| )$")
_ROLLED_COUNT = re.compile(r"\b\d*d\d|\d[–-]\d+ [a-z]")
_RESTATED = re.compile(r"\.? ?[(,=]? ?(?:worth|value|=):? ?")
_TOTAL = re.compile(r"[.;,\n。、] ?(?:total(?: value)?|合計)[:=]? ?$")
"""A sum of all that came before. In brackets, it is that of one item."""
_SENTENCE_END = re.compile(r"(?<![pgesc]\.p\.)(?<=[.!?])\s+|(?<=。)|\n+")
_LABEL = re.compile(r"(?i)(?:\b(?:treasure|loot)|宝物|財宝)[*_]* ?[:：][*_]*(.+)")
_NEARBY = 80


def value_in_gold(treasure: str) -> int:
    """The coins and the stated values in a text, in whole gold pieces. A number alone is so much gold."""
    text = unicodedata.normalize("NFKC", treasure).casefold().strip()
    text = _JAPANESE_COINS.sub(lambda found: f" {found[2]} {_JAPANESE[found[1]]}p ", text)
    text += " gp" if re.fullmatch(_FIGURE, text) else ""
    value, last_end = Fraction(0), 0
    for found in _AMOUNT.finditer(text):
        before = text[max(last_end, found.start() - _NEARBY) : found.start()]
        amount = Fraction(found[1].replace(",", "")) * _IN_GOLD[found[2] or found[3][0]]
        if _TOTAL.search(before) and last_end:
            value = max(value, amount)
        elif not (_ROLLED.search(before) or (last_end and _RESTATED.fullmatch(before))):
            value += amount * _how_many(before, text[found.end() : found.end() + _NEARBY])
        last_end = found.end()
    return min(int(value), limits.EXPERIENCE)


def _how_many(before: str, after: str) -> int:
    """The 3 of `3 x 50 gp`, `three 50-gp gems`, `3 gems worth 50 gp each` or `gem (50 gp) x3`.

    A count in dice, as in `2d6 gems worth 50 gp each`, is none until the referee has rolled it.
    """
    if times := _TIMES_AFTER.match(after):
        return int(times[1])
    if counted := _JUST_COUNTED.search(before):
        return number_of(counted[1])
    if not (_EACH_BEFORE.search(before) or _EACH_AFTER.match(after)):
        return 1
    item = re.split(r"[;\n]|\. ", before)[-1]
    counts = _COUNT.findall(item)
    return number_of(counts[-1]) if counts else 0 if _ROLLED_COUNT.search(item) else 1


def labelled_treasure(notes: str) -> str:
    """What follows `Treasure:` on a line of a room's notes, if it has a value."""
    listed = (found[1].strip() for found in _LABEL.finditer(notes))
    return "; ".join(each for each in listed if _names_a_value(each))


def treasure_mentioned(notes: str) -> str:
    """The sentences of a room's notes that name a value. The party may not have found all that they name."""
    return " ".join(each.strip() for each in _SENTENCE_END.split(notes) if _names_a_value(each))


def _names_a_value(text: str) -> bool:
    """A number alone may be a treasure type or a room's number."""
    return value_in_gold(f"- {text}") > 0
