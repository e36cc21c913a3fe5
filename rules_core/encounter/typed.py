"""Text as people type it."""

import unicodedata

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\u30fc"
_PLAIN = str.maketrans({**dict.fromkeys(_DASHES, "-"), "\u2044": "/", "\u200b": None, "\ufeff": None})
_FRACTIONS = str.maketrans({sign: f" {sign}" for sign in "½⅓⅔¼¾⅛"})


def plain(text: str) -> str:
    """A number or formula in lower-case ASCII, whatever dashes, spaces and full-width forms it came in."""
    # A space keeps "1½" from becoming "11/2".
    folded = unicodedata.normalize("NFKC", text.translate(_FRACTIONS)).translate(_PLAIN)
    return " ".join(folded.lower().split())
