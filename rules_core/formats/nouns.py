"""Counted English nouns: "six wolves" is 6 of "wolf"."""

import re
from functools import lru_cache
from math import prod

_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen twenty"
)
NUMBER_WORDS = {word: number for number, word in enumerate(_NUMBERS.split(), 1)}
NUMBER_WORDS |= {"thirty": 30, "forty": 40, "fifty": 50}
GROUP_WORDS = {"pair": 2, "couple": 2, "trio": 3, "dozen": 12, "score": 20}
_GROUP = (
    r"(?:half an? |(?:a )?half[- ]|an? |two |three |four |[2-4] )?"
    r"(?:dozen|(?:pair|couple|trio|score)s? of)"
)
NUMBER = rf"(?:{_GROUP}|\d{{1,4}}|{'|'.join(NUMBER_WORDS)})"
"""`6`, `six`, `half a dozen` or `a pair of`."""

# The first ending that fits is replaced.
_ENDINGS = [
    (re.compile(f"(?:{plural})$", re.IGNORECASE), ending)
    for plural, ending in (
        (r"(ss|us|is|ops|aurochs|chaos|species|human|shaman|talisman|abdomen|specimen|\bomen)", r"\1"),
        (r"(zombie|pixie|nixie|brownie|faerie|kelpie|selkie|genie|beastie|valkyrie|axe|horse)s", r"\1"),
        (r"(kni|wi|\bli|lowli)ves", r"\1fe"),
        (r"(wol|el|dwar|hoo|thie|cal|hal|lea|loa|shea|scar|sta)ves", r"\1f"),
        (r"(\b[ml]|dorm|woodl)ice", r"\1ouse"),
        (r"(g)eese", r"\1oose"),
        (r"(\box|child)r?en", r"\1"),
        (r"(fung|cact|succub|incub|homuncul|pegas|octop|coloss|\bmag)i", r"\1us"),
        (r"(larva|medusa|amoeba|lamia|chimera|antenna|hydra)e", r"\1"),
        (r"(cyclop)es", r"\1s"),
        (r"([^aeiou])ies", r"\1y"),
        (r"(ch|sh|ss|x|hero|mosquito|octopus|walrus|fungus|cactus|succubus|pegasus)es", r"\1"),
        (r"(m)en", r"\1an"),
        (r"(t)eeth", r"\1ooth"),
        (r"(f)eet", r"\1oot"),
        (r"(\w\w)s", r"\1"),
    )
]


def number_of(text: str) -> int:
    """The value of what `NUMBER` matches. Anything else is 1."""
    words = re.findall(r"\w+", text.casefold())
    values = (
        int(w) if w.isdecimal() else (NUMBER_WORDS | GROUP_WORDS).get(w.removesuffix("s"), 1) for w in words
    )
    return prod(values) // (2 if "half" in words else 1)


@lru_cache(maxsize=4096)
def singular(name: str) -> str:
    """The singular of the noun in a name: "Giant Rats", "Rats, Giant", "men-at-arms"."""
    noun, *rest = re.split(r"(,| \(| of | with | in |-at-|-in-| at )", name, maxsplit=1)
    for plural, ending in _ENDINGS:
        if plural.search(noun):
            return plural.sub(ending, noun) + "".join(rest)
    return name
