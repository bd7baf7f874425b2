"""Single values, from JSON, a cell or typed text. A reader gives None for a value of another type.

Numbers are exact. One that is not whole is kept as a text that `Fraction` reads, since JSON's own
decimals come back as floats.
"""

import re
import unicodedata
from datetime import date
from decimal import Decimal
from fractions import Fraction

from regimento.core.league.events.declared import Choice
from regimento.core.league.events.habits import Habits
from regimento.core.league.names import BadName, clean_name
from regimento.support.i18n import _
from regimento.support.text import CONTROL_CHARACTERS, quoted, word_key

MAX_TEXT_LENGTH = 100_000
MAX_DIGITS = 18
_LIMIT = 10**MAX_DIGITS
_YES_NO = dict.fromkeys(("yes", "y", "true", "t", "sim", "s", "verdadeiro", "v"), True)
_YES_NO |= dict.fromkeys(("1", "x", "✓", "✔"), True)
_YES_NO |= dict.fromkeys(("no", "n", "false", "f", "nao", "falso", "0"), False)
_TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_DECIMALS = {
    mark: re.compile(
        rf"([+-]?)(\d*|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)(?:[{mark}](\d+))?(e[+-]?\d\d?)?"
    )
    for mark, group in (".,", ",.")
}
_FRACTION = re.compile(r"([+-]?)(?:(\d+) )?(\d+)/(\d*[1-9]\d*)")


def read_number(value: object, column: str, habits: Habits) -> int | str | None:
    if isinstance(value, bool):
        return None
    exact: int | Fraction | None = None
    if isinstance(value, int | Fraction):
        exact = value
    elif isinstance(value, float | Decimal):
        decimal = Decimal(str(value))
        if decimal.is_finite() and abs(decimal.adjusted()) < 100:
            exact = Fraction(decimal)
    elif isinstance(value, str) and len(value) < 100:
        exact = int(value) if value.isdecimal() else _parse_number(value, column, habits)
    if exact is None:
        return None
    if abs(exact.numerator) >= _LIMIT or exact.denominator > _LIMIT:
        raise ValueError(_("a number may have at most {limit} digits").format(limit=MAX_DIGITS))
    return exact.numerator if exact.denominator == 1 else number_text(exact)


def read_whole(value: object, column: str, habits: Habits) -> int | None:
    if isinstance(value, str) and _TWO_WAYS.fullmatch(value) and not value.endswith("000"):
        value = re.sub("[.,]", "", value)  # As a decimal it would not be whole.
    number = read_number(value, column, habits)
    return number if isinstance(number, int) else None


def _parse_number(written: str, column: str, habits: Habits) -> Fraction | None:
    text = re.sub(r"(?<=\d)(?=[¼½¾⅓⅔])", " ", written)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    text = re.sub(r"^([+-]?) ?(?:r\$|[$€£]) ?| ?€$", r"\1", re.sub("[−–]", "-", text))
    text = re.sub(r"^\((.*)\)$", r"-\1", text)  # An accountant's minus.
    scale = Fraction(1, 100) if text.endswith("%") else 1
    text = text.removesuffix("%").strip().replace("⁄", "/")
    if found := _FRACTION.fullmatch(text):
        size = int(found[2] or 0) + Fraction(int(found[3]), int(found[4]))
        return (-size if found[1] == "-" else size) * scale
    habit = habits.decimal_mark[column]
    readings = {mark: read for mark in ".," if (read := _decimal(text, mark)) is not None}
    if len(set(readings.values())) > 1:
        habits.consulted = True
        if habit.chosen is None or len(habit.seen) > 1:
            message = _("{value} can be read in two ways; write {whole} or {decimal}")
            whole = re.sub("[.,]", "", text)
            raise ValueError(message.format(value=quoted(written), whole=whole, decimal=text + "0"))
        return readings[habit.chosen] * scale
    if len(readings) == 1:
        habit.seen.update(readings.keys())
    return next(iter(readings.values())) * scale if readings else None


def _decimal(text: str, mark: str) -> Fraction | None:
    found = _DECIMALS[mark].fullmatch(text)
    if not found or not (found[2] or found[3]):
        return None
    sign, whole, part, exponent = found.groups("")
    return Fraction(sign + re.sub(r"\D", "", whole) + f".{part or 0}{exponent}")


def number_text(number: int | Fraction) -> str:
    """A decimal where one is exact, and otherwise a fraction. It never reads two ways."""
    if number.denominator == 1 or 10**9 % number.denominator:
        return str(number)
    text = format(Decimal(number.numerator) / number.denominator, "f")
    return text + "0" if _TWO_WAYS.fullmatch(text) else text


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


def read_member(value: object) -> str | None:
    if not isinstance(value, str) and type(value) is not int:
        return None
    try:
        return clean_name(str(value))
    except BadName as error:
        raise ValueError(str(error)) from None


def read_yes_no(value: object) -> bool | None:
    if isinstance(value, bool):
        return value
    text = str(value)
    return None if text.startswith("-") else _YES_NO.get(word_key(text.removesuffix(".0")))


def read_choice(choice: Choice, value: object) -> str | None:
    if not isinstance(value, str | int):
        return None
    if value in choice.options:
        return str(value)
    key = word_key(str(value))
    pairs = (*zip(choice.options, choice.options, strict=True), *choice.spellings)
    return next((option for word, option in pairs if word_key(word) == key), None)
