"""Counted English nouns: "six wolves" is 6 of "wolf"."""

import re

_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)} | {"twenty": 20}
NUMBER = rf"(?:\d{{1,4}}|{'|'.join(NUMBER_WORDS)})"

# The first ending that fits is replaced.
_ENDINGS = [
    (re.compile(f"(?:{plural})$", re.IGNORECASE), ending)
    for plural, ending in (
        (r"(ss|us|is|ops|human|shaman|talisman)", r"\1"),
        (r"(zombie|pixie|nixie|brownie|faerie|kelpie|valkyrie|axe|horse)s", r"\1"),
        (r"(kni)ves", r"\1fe"),
        (r"(wol|el|dwar|hoo|thie)ves", r"\1f"),
        (r"([^aeiou])ies", r"\1y"),
        (r"(ch|sh|ss|x|hero|octopus)es", r"\1"),
        (r"(m)en", r"\1an"),
        (r"(t)eeth", r"\1ooth"),
        (r"(f)eet", r"\1oot"),
        (r"(\w\w)s", r"\1"),
    )
]


def number_of(word: str) -> int:
    return NUMBER_WORDS.get(word.casefold()) or (int(word) if word.isdecimal() else 1)


def singular(name: str) -> str:
    """The singular of the noun in a name: "Giant Rats", "Rats, Giant", "men-at-arms"."""
    noun, *rest = re.split(r"(,| \(| of |-at-)", name, maxsplit=1)
    for plural, ending in _ENDINGS:
        if plural.search(noun):
            return plural.sub(ending, noun) + "".join(rest)
    return name
