"""A value that stands alone, in a cell, a JSON field or an answer, in any form that people use."""

import re
import unicodedata
from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from fractions import Fraction

from regimento.core.language.reading.dates import read_date
from regimento.core.language.reading.habits import Habits
from regimento.core.language.reading.numbers import read_number
from regimento.core.language.reading.values import YES_NO_WORDS, ValueReader
from regimento.core.language.types import NUMBER, Type
from regimento.support.i18n import _
from regimento.support.text import CONTROL_CHARACTERS, quoted, word_key

MAX_TEXT_LENGTH = 100_000
_YES_NO = (
    YES_NO_WORDS
    | dict.fromkeys(("y", "t", "s", "verdadeiro", "v", "1", "x", "✓", "✔"), True)
    | dict.fromkeys(("n", "f", "falso", "0"), False)
)


class CellReader(ValueReader):
    """Raises `ValueError` where there is more to say than that the value is of another type."""

    def __init__(self, habits: Habits, column: str) -> None:
        self._spellings = _options
        self._habits = habits
        self._column = column

    def read(self, kind: Type, given: object) -> object:
        match kind.required.name:
            case "date":
                return read_date(given, self._column, self._habits)
            case "duration":
                seconds = super().read(kind, given)
                # As a number, it is held to the same limit on digits.
                return super().read(NUMBER, given if seconds is None else seconds)
        return super().read(kind, given)

    def _key(self, word: str) -> str:
        return word_key(word)

    def _option(self, kind: Type, given: object) -> object:
        if not isinstance(given, str | int):
            return None
        return given if given in kind.labels else super()._option(kind, given)

    def _text(self, given: object) -> str | None:
        return read_text(given)

    def _yes_no(self, given: object) -> bool | None:
        return read_yes_no(given)

    def _number(self, given: object, whole: bool) -> int | Fraction | None:
        return read_number(given, self._column, self._habits, whole)


def _options(kind: Type) -> Iterator[tuple[str, str]]:
    yield from ((option, option) for option in kind.labels)
    yield from ((word, option) for option, word in kind.spellings)


def read_text(value: object) -> str | None:
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal | date):
        return None
    text = re.sub(r"\r\n?", "\n", str(value)).strip()
    if len(text) > MAX_TEXT_LENGTH:
        message = _("a text may have at most {limit} characters")
        raise ValueError(message.format(limit=MAX_TEXT_LENGTH))
    if CONTROL_CHARACTERS.search(text):
        raise ValueError(_("{value} holds a control character").format(value=quoted(text)))
    return unicodedata.normalize("NFC", text)


def read_yes_no(value: object) -> bool | None:
    if isinstance(value, bool):
        return value
    text = str(value)
    return None if text.startswith("-") else _YES_NO.get(word_key(text.removesuffix(".0")))
