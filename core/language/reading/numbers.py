"""Numbers as people and spreadsheets write them, read exactly."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from regimento.core.language.reading.habits import Habits
from regimento.support.i18n import _
from regimento.support.text import quoted

MAX_DIGITS = 18
_LIMIT = 10**MAX_DIGITS
_TWO_WAYS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_DECIMALS = {
    mark: re.compile(
        rf"([+-]?)(\d*|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)(?:[{mark}](\d+))?(e[+-]?\d\d?)?"
    )
    for mark, group in (".,", ",.")
}
_FRACTION = re.compile(r"([+-]?)(?:(\d+) )?(\d+)/(\d*[1-9]\d*)")


def read_number(value: object, column: str, habits: Habits, whole: bool) -> int | Fraction | None:
    """None when `value` is no number. Knowing that it is `whole` settles what 1.500 means."""
    if isinstance(value, bool):
        return None
    if whole and isinstance(value, str) and _TWO_WAYS.fullmatch(value) and value[-3:] != "000":
        value = re.sub("[.,]", "", value)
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
    return exact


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
