"""From a line as somebody typed it to the words that a reader says.

Punctuation, emoji and other scripts are silent. Figures and initials are read out, since they
take up syllables like any other word.
"""

import re
import unicodedata
from functools import lru_cache

from regimento.plugin import RegimentoError
from regimento.plugin.text import _, unaccented
from regimento.plugins.verse._notes import without_marks

MAX_LINE = 400
VOWELS = "aeiouyáéíóúâêîôûàèìòùãẽĩõũäëïöü"
_CONSONANTS = "bcçdfghjklmnpqrstvwxz"
_LETTERS = VOWELS + _CONSONANTS

_LOOKALIKES = str.maketrans(
    dict.fromkeys("’‘ʼ´`′", "'")
    | dict.fromkeys("\u2010\u2011", "-")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\u2060\ufeffºª°")
    | {"ñ": "nh", "æ": "e", "œ": "e", "ø": "o", "ß": "ss"}
)
_SPACED_APOSTROPHE = re.compile(rf"\b([cdlmnst]|lh|qu|minh)' +(?=[h{VOWELS}])")
_TOKEN = re.compile(
    rf"(?P<word>[{_LETTERS}]+(?:['-][{_LETTERS}]+)*)"
    r"|(?P<number>[0-9]{1,3}(?:\.[0-9]{3})+|[0-9]+)"
)
# Spelling does not show that in a few verbs the u after g is a vowel of its own.
_SOUNDED_U = re.compile(
    r"""(?ix) \b ( (?:red)?arg (?= u (?: i(?!s?\b) | í | [ao]s?\b | [ae]m\b | amos | ente ) | ü )
                 | (?:averi|apazi)g (?= u (?: [aeo]s? | [ae]m ) \b ) ) [uü]"""
)

_CONSONANT_NAMES = "bê cê cê dê efe gê agá jota cá ele eme ene pê quê erre esse tê vê dáblio xis zê"
_LETTER_NAMES = dict(zip(_CONSONANTS, _CONSONANT_NAMES.split(), strict=True))
_UNITS = """zero um dois três quatro cinco seis sete oito nove dez onze doze treze catorze quinze
    dezesseis dezessete dezoito dezenove"""
_TENS = "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa"
_HUNDREDS = """cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos
    novecentos"""


class VerseError(RegimentoError, ValueError):
    """A text that cannot be taken for a line of verse."""


@lru_cache(maxsize=16384)
def respelt(line: str) -> str:
    """The line as it is read out: with no footnote marks, and with ù for the u of *ar-gu-iu*."""
    _check_length(line)
    return _SOUNDED_U.sub(r"\1ù", without_marks(unicodedata.normalize("NFC", line)))


def normalised(text: str) -> str:
    """Lower case, with composed accents, one apostrophe, one hyphen and no foreign accents."""
    text = unicodedata.normalize("NFC", text).lower().translate(_LOOKALIKES)
    text = unicodedata.normalize("NFKC", text).lower()
    return "".join(c if c in _LETTERS else unaccented(c) for c in text)


def _check_length(line: str) -> None:
    if len(line) > MAX_LINE:
        message = _("a line of verse has at most {limit} characters, and this one has {length}")
        raise VerseError(message.format(limit=MAX_LINE, length=len(line)))


@lru_cache(maxsize=1024)
def spoken_words(line: str) -> tuple[str, ...]:
    _check_length(line)
    words: list[str] = []
    for word, figures in _TOKEN.findall(_SPACED_APOSTROPHE.sub(r"\1'", normalised(line))):
        words += _read_word(word) if word else _read_figures(figures.replace(".", ""))
    return tuple(words)


def _read_word(word: str) -> list[str]:
    parts = word.split("-")
    if all(any(letter in VOWELS for letter in part) for part in parts):
        return [word]
    if len(parts) > 1:
        return [said for part in parts for said in _read_word(part)]
    return [_LETTER_NAMES[letter] for letter in word if letter != "'"]


def _read_figures(figures: str) -> list[str]:
    if len(figures) > 6 or figures.startswith("0"):
        return [_read_number(int(figure)) for figure in figures]
    return _read_number(int(figures)).split()


def _read_number(number: int) -> str:
    if number < 20:
        return _UNITS.split()[number]
    if number < 100:
        head, rest = _TENS.split()[number // 10 - 2], number % 10
    elif number < 1000:
        head = "cem" if number == 100 else _HUNDREDS.split()[number // 100 - 1]
        rest = number % 100
    else:
        head = "mil" if number < 2000 else f"{_read_number(number // 1000)} mil"
        rest = number % 1000
    if not rest:
        return head
    link = " " if rest > 100 and rest % 100 else " e "
    return head + link + _read_number(rest)
