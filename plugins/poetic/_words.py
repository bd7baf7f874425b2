"""What counts as one word, in a work and in a typed verse alike.

Hyphenated words and contractions are one word. Case and punctuation make no difference, but
accents do: *e* and *é* are different tiles.
"""

import re
import unicodedata

from regimento.plugin.text import visible

WORD = r"[^\W_]+(?:['-][^\W_]+)*"

_LOOKALIKES = str.maketrans(
    dict.fromkeys("’‘ʼ´`′", "'")
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeff")
)
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")
_SPLIT_CONTRACTION = re.compile(r"\b([cdlmnst]|lh|qu|minh)' (?=[aeiouháéíóúâêô])", re.IGNORECASE)


def tidy(line: str) -> str:
    """One printable line, with composed accents and one kind of space, hyphen and apostrophe."""
    line = unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", line).translate(_LOOKALIKES))
    line = " ".join(visible(line, " ").split())
    return _SPLIT_CONTRACTION.sub(r"\1'", line)


def words_in(line: str) -> list[str]:
    """The words of a tidy line, as they are written."""
    return re.findall(WORD, line)


def key(word: str) -> str:
    """The word as a tile shows it."""
    # A dotted capital I would leave a loose accent, which is no part of a word.
    return word.replace("İ", "i").lower()
