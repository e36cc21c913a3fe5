"""Taking out of pasted text whatever its source added: markup, typography and line ends."""

import html
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from rules_core.formats.statblocks.run_in_headings import with_headings_marked
from rules_core.formats.statblocks.save_columns import with_saves_in_one_field

_BEFORE_FOLDING = str.maketrans(
    {
        **dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe63", "-"),
        **dict.fromkeys("‘’′´", "'"),
        **dict.fromkeys("“”″", '"'),
        **dict.fromkeys("\u200b\u200c\u200e\u200f\u2060\ufeff\x00†‡¹²³", None),
        **dict.fromkeys("\r\x0b\x0c\x85\u2028\u2029", "\n"),
        # A space keeps "1½" from becoming "11/2".
        **{sign: f" {sign}" for sign in "½⅓⅔¼¾⅛"},
    }
)
_AFTER_FOLDING = str.maketrans({"\u2044": "/", "、": ",", "。": ".", "✕": "×", "|": " ", "•": " ", "`": ""})

# Words whose hyphen is their own, when a line ends at it.
_HYPHENATED = "two|one|half|off|low|all|multi|spell|flat|non|man|men|at|will|ride"
_TAGS = r"[abiup]|em|strong|span|div|su[pb]|t[dhr]|table|tbody|[uo]l|li|h\d"
_STEPS = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        (r"\x1b\[[\d;]{0,20}m", ""),
        (r"(?i)<(?:br|/p|/div|/tr|/li|/h\d) ?/?>", "\n"),
        (r"(?i)</t[dh]>", " "),
        (rf"(?i)</?(?:{_TAGS})(?: [^<>]{{0,300}})?>", ""),
        (r"(?i)\[/?(?:[biu]|ooc|url|colou?r|size|spoiler|quote|smaller|bigger)(?:=[^\[\]]{0,300})?\]", ""),
        (r"\\(?=[*_+\-\[\]().#])", ""),
        (r"(d\d{1,3} ?)\*(?= ?10\b)", r"\1×"),
        (r"[*_]+", ""),
        # The Pathfinder reference's pages lose the space before an italic word, as in "Combat Gearpotion".
        (
            r"\b((?:Combat|Other) Gear|Defensive Abilities|Special Attacks|Melee|Ranged)(?=[a-z]{3})",
            r"\1 ",
        ),
        (r"(?<=\d\) or)(?=[a-z][a-z ]{2,40} \+\d)", " "),
        (r"[^\S\n]+", " "),
        (r"^ | $", ""),
        (r"^(?:[-=:~ ]{3,}+|(?:> ?)++)$", ""),
        (r"^(?:(?:> ?)++|#{2,6} |# (?!(?i:(?:of )?at(?:tacks?|ks?|ts?)?)\b)|- (?=[A-Z#]|hp))+", ""),
        # A joiner belongs in an emoji, but not in a word or a number.
        (r"(?<=[ -~])\u200d", ""),
        (r"\xad\n?", ""),
        (r"(?<=\d)[ー~〜](?=\d)", "-"),
        (
            rf"(?i)\b({_HYPHENATED})-\n(?=(?:handed|hand|light|around|attack|like|footed|arms|orc|elf|at)\b)",
            r"\1-",
        ),
        (r"(?<=[A-Za-z])-\n(?=[a-z])", ""),
        # In capitals a hyphen may also end a name, just before the first label.
        (r"(?<=[A-Z])-\n(?=[A-Z]{2})(?!FREQUENCY|ARMOU?R|AC\b|CLIMATE)", ""),
        (r"(?<=\d)([-+/])\n(?=[\d+×x])", r"\1"),
        (r"(\+(?=\n\d)|\()\n", r"\1"),
        (r"\n{3,}", "\n\n"),
        (r"\bdice: ?(?=\d*d\d)", ""),
    )
]
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|]{0,300}\||[^\[\]|]{0,300}[/#])?([^\[\]|]{1,100})\]\]")
_WEB_LINK = re.compile(
    r"\[([^\[\]]{1,100})\]\((?:(?:https?:|[/#.])[^()\s]{0,300}|[^()\s]{1,300}\.(?:md|html?))\)"
)
_SQUARED = re.compile(r"[\[{]((?:[^\[\]{}]|\[[^\[\]]{0,12}\]){10,600}+)[\]}]")
_SCORE = r"(?:str|dex|con|int|wis|cha)(?:ength|terity|stitution|elligence|dom|risma)?"
_SCORE_VALUE = r"(?:\d{1,2}(?:/\d\d)?(?: ?\([-+]?\d{1,2}\))?|-+)"
_SCORE_TABLE = re.compile(
    rf"\b((?:{_SCORE}[\s,/]++){{6}})((?:{_SCORE_VALUE}[\s,]++){{5}}{_SCORE_VALUE})", re.IGNORECASE
)
_BY_INITIALS = re.compile(
    r"\b"
    + "[,;]?\\s".join(rf"{each}:? ?(\d{{1,2}}(?:/\d\d)?)" for each in ("S", "I", "W", "D", "Co?", "C[Hh]"))
)
"""The six scores as AD&D's modules print them: `S 18/43, I 15, W 16, D 16, C 17, Ch 11`."""
_BRACKET = re.compile(r"[()]")
_LONGEST_ASIDE = 600


def tidy(text: str) -> str:
    """Plain text, with single spaces, ASCII dashes and digits, and hyphenated words made whole."""
    # A book of thousands has the same short values over and over.
    return _tidy_short(text) if len(text) < 100 else _tidy(text)


def _tidy(text: str) -> str:
    text = text.encode("utf-8", "replace").decode().replace("\r\n", "\n")
    text = re.sub(r"(?m)^[^|\n]+\|.*", _bars_as_semicolons, unlinked(text))
    text = re.sub(r"&#?\w{2,8};?", lambda entity: html.unescape(_closed(entity[0])), text)
    text = unicodedata.normalize("NFKC", text.translate(_BEFORE_FOLDING)).translate(_AFTER_FOLDING)
    # Digits of other scripts would pass for numbers in a pattern and then fail as dice.
    text = re.sub(r"(?![0-9])\d", lambda digit: str(int(digit[0])), text)
    for pattern, replacement in _STEPS:
        text = pattern.sub(replacement, text)
    text = with_headings_marked(with_saves_in_one_field(_SQUARED.sub(_rounded, text)))
    text = _BY_INITIALS.sub(r"Str \1, Int \2, Wis \3, Cha \6, Dex \4, Con \5", text)
    return _SCORE_TABLE.sub(_scores_in_line, text).strip()


_tidy_short = lru_cache(maxsize=4096)(_tidy)


def unlinked(text: str) -> str:
    """The words of Markdown's and wikis' links, without their targets."""
    return _WEB_LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", text))


def _bars_as_semicolons(line: re.Match[str]) -> str:
    """Outside a table, a bar after a value parts it from the next field."""
    return re.sub(r"(?<=[\d\"')\]]) ?\| ?(?=[^\W\d]|#)", "; ", line[0])


def _rounded(found: re.Match[str]) -> str:
    """Any brackets around a whole block mean what round ones do."""
    is_a_block = re.search(r"(?i)\bA?AC\b", found[1]) and re.search(r"(?i)\b(?:HD|hp)\b", found[1])
    return f"({found[1].strip()})" if is_a_block else found[0]


def _scores_in_line(found: re.Match[str]) -> str:
    """A row of ability names over a row of scores."""
    names, scores = re.findall(r"\w+", found[1]), re.findall(_SCORE_VALUE, found[2])
    return ", ".join(f"{name[:3].title()} {score}" for name, score in zip(names, scores, strict=False))


def _closed(entity: str) -> str:
    """Web pages often lose the semicolon of a dash's entity."""
    return f"{entity};" if entity.endswith("dash") else entity


def one_line(text: str) -> str:
    """The text as it was before its lines were broken."""
    return re.sub(r"(?<=[(/]) | (?=[)/,;])", "", " ".join(text.split()))


def asides(text: str) -> list[tuple[int, int]]:
    """Where each pair of round brackets starts and ends. A bracket with no partner nearby is passed over."""
    opened, pairs = [], []
    for bracket in _BRACKET.finditer(text):
        if bracket[0] == "(":
            opened.append(bracket.start())
        elif opened and bracket.end() - (start := opened.pop()) <= _LONGEST_ASIDE:
            pairs.append((start, bracket.end()))
    return pairs


def masked(text: str) -> str:
    """The text with the inside of its round brackets blanked, so that a search sees only the outside."""
    if "(" not in text:
        return text
    parts, at = [], 0
    for start, end in sorted(asides(text)):
        if start >= at:
            parts += [text[at : start + 1], "_" * (end - start - 2), ")"]
            at = end
    return "".join(parts) + text[at:]


def split_outside(text: str, separator: str) -> Iterator[str]:
    """The parts between separators that are not in brackets. Empty parts are left out."""
    at = 0
    for found in re.finditer(f"{separator}|$", masked(text), re.IGNORECASE):
        if part := text[at : found.start()].strip(" ,;"):
            yield part
        at = found.end()
