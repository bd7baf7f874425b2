"""Dates as people and spreadsheets write them, in English and Portuguese."""

import re
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache

from regimento.core.language.reading.habits import DateOrder, Habits
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import plain, quoted

_MONTH_NAMES = (
    "january february march april may june july august september october november december",
    "janeiro fevereiro marco abril maio junho julho agosto setembro outubro novembro dezembro",
)
_MONTHS = {
    name[:length]: number
    for names in _MONTH_NAMES
    for number, name in enumerate(names.split(), 1)
    for length in (3, 4, None)
}
_CLOCK = (
    r"(\d{1,2})(?:[:h](\d\d)(?:min|h|:(\d\d)(?:[.,]\d+)?)?|h|(?= ?[ap]\.?m))"
    r" ?(?:([ap])\.?m\.?)? ?(?:z|utc|gmt|[a-z]{1,3}t)? ?(?:[+-]\d\d?(?::?\d\d)?)?$"
)
_TIME = re.compile(r"(?:t|,? (?:at |as |- )?)" + _CLOCK)
_TIME_ALONE = re.compile(_CLOCK)
# Such as (P) for a match that was put off, or the day of the week.
_REMARK = re.compile(r" ?(?:\([^()]{0,20}\)|\[[^\[\]]{0,20}\]|\*+)(?= |$)")
_FILLER = re.compile(
    r"\b(?:de|of|feira|(?:mon|tue|wed|thu|fri|sat|sun|seg|ter|qua|qui|sex|sab|dom)[a-z]*)\b"
    r"|(?<=\d)(?:st|nd|rd|th|º|°|o)(?!\w)"
)
# A spreadsheet's day count is believed from 1954 to 2064; anything else is some other number.
_SERIAL = re.compile(r"[2-5]\d{4}(?:[.,]\d+)?")
_SERIAL_ORIGIN = date(1899, 12, 30)
_FIRST_YEAR = 1000


def read_date(value: object, column: str, habits: Habits) -> date | None:
    """None when `value` is no date."""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if not isinstance(value, str | int | float | Decimal) or len(text := str(value)) > 80:
        return None
    day_first, month_first = _readings(text)
    if day_first == month_first:
        return day_first
    habit = habits.date_order[column]
    readings = {DateOrder.DAY_FIRST.value: day_first, DateOrder.MONTH_FIRST.value: month_first}
    if habit.chosen:
        if chosen := readings[habit.chosen]:
            return chosen
        message = _("{value} is not a date in {order} order, in which this column is read")
        raise ValueError(message.format(value=quoted(text), order=habit.chosen))
    habits.consulted = True
    if day_first and month_first:
        message = _("{value} may be {one} or {other}; say whether the day or the month comes first")
        raise ValueError(message.format(value=quoted(text), one=day_first, other=month_first))
    habit.seen[DateOrder.DAY_FIRST if day_first else DateOrder.MONTH_FIRST] += 1
    return day_first or month_first


def read_time(value: object) -> time | None:
    """The time of day that comes with a date, or that stands alone."""
    if isinstance(value, datetime):
        return value.time()
    if isinstance(value, date) or len(text := str(value)) > 80:
        return None
    return _time(text)


def is_time(value: object) -> bool:
    """Whether it is a time of day with no date."""
    return isinstance(value, str) and bool(_TIME_ALONE.match(_bare(value[:80])))


def is_date(value: object) -> bool:
    return isinstance(value, date) or any(_readings(str(value)[:80]))


def _bare(text: str) -> str:
    return _REMARK.sub("", plain(text)).strip()


@lru_cache(maxsize=16384)
def _time(text: str) -> time | None:
    text = _bare(text)
    if _SERIAL.fullmatch(text) and text[6:]:
        return (datetime.min + timedelta(float(f"0.{text[6:14]}"))).time()
    if not (found := _TIME.search(text) or _TIME_ALONE.match(text)):
        return None
    hour, minute, second = (int(part or 0) for part in found.groups()[:3])
    if found[4]:
        hour = hour % 12 + (12 if found[4] == "p" else 0)
    if hour == 24:
        return time.max
    return time(hour, minute, second) if hour < 24 and max(minute, second) < 60 else None


def day_of(value: date | str | None, order: DateOrder | None = None) -> date | None:
    """A date that someone gave by itself, in any form that a sheet may have."""
    if value is None:
        return None
    try:
        day = read_date(value, "date", Habits(order))
    except ValueError as error:
        raise RegimentoError(str(error)) from None
    if day is None:
        message = _("{value} is not a date; write one as in 2024-03-25")
        raise RegimentoError(message.format(value=quoted(value)))
    return day


@lru_cache(maxsize=16384)
def _readings(text: str) -> tuple[date | None, date | None]:
    """The date when the day is taken to come first, and when the month is."""
    text = _TIME.sub("", _bare(text))
    if _SERIAL.fullmatch(text):
        only: date | None = _SERIAL_ORIGIN + timedelta(int(text[:5]))
        return only, only
    if re.fullmatch(r"\d{8}", text):
        parts = [text[:4], text[4:6], text[6:]]
    else:
        parts = re.findall(r"\d+|[^\W\d]+", _FILLER.sub(" ", text))
    if len(parts) != 3:
        return None, None
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        only = _date(first, second, third)
    elif first in _MONTHS:
        only = _date(third, first, second)
    elif second in _MONTHS:
        only = _date(third, second, first)
    else:
        return _date(third, second, first), _date(third, first, second)
    return only, only


def _date(year: str, month: str, day: str) -> date | None:
    try:
        number = int(year)
        if len(year) == 2:
            number += 1900 if number >= 69 else 2000
        found = date(number, _MONTHS.get(month) or int(month), int(day))
    except (ValueError, OverflowError):
        return None
    return found if number >= _FIRST_YEAR else None
