"""Durations as people and spreadsheets write them: 45:30, 1:02:03, 45 minutes, 1h30."""

import re
from fractions import Fraction

from regimento.core.language.figures import clock
from regimento.grammar.keywords import SECONDS_IN
from regimento.support.text import plain

_LONGEST = 60  # characters
_UNITS = SECONDS_IN | {
    **dict.fromkeys(("s", "sec", "secs", "seg", '"', "''", "″"), 1),
    **dict.fromkeys(("m", "min", "mins", "'", "’", "′"), 60),
    **dict.fromkeys(("h", "hr", "hrs", "hs"), 3600),
    "d": 86_400,
}
_AMOUNT = r"[0-9]{1,12}(?:[.,][0-9]{1,6})?"
_CLOCK = re.compile(r"([0-9]{1,16}):(?:([0-5][0-9]):)?([0-5][0-9](?:[.,][0-9]{1,6})?)$")
_PART = re.compile(rf"({_AMOUNT}) ?([a-z]+|''|['’′\"″])\.?,? ?(?:and |e )?")
_MAY_BE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def read_duration(written: str) -> int | Fraction | None:
    """In seconds, or None, as for a bare number. 45:30 is minutes and seconds."""
    if len(written) > _LONGEST:
        return None
    text = plain(written)
    sign = -1 if text.startswith(("-", "−")) else 1
    text = text[1:] if text.startswith(("-", "−", "+")) else text
    seconds, last_unit = Fraction(0), None
    while part := _PART.match(text):
        unit = _UNITS.get(part[2])
        if not unit or (last_unit and unit >= last_unit) or _MAY_BE_THOUSANDS.fullmatch(part[1]):
            return None
        seconds += _number(part[1]) * unit
        text, last_unit = text[part.end() :], unit
    if (dial := _CLOCK.match(text)) and (not last_unit or (dial[2] and last_unit > 3600)):
        minutes = int(dial[1]) * 60 + int(dial[2]) if dial[2] else int(dial[1])
        seconds += minutes * 60 + _number(dial[3])
    elif last_unit in (60, 3600) and re.fullmatch("[0-5][0-9]", text):
        seconds += int(text) * last_unit // 60  # the 30 of 1h30
    elif text or not last_unit:
        return None
    return sign * (seconds.numerator if seconds.denominator == 1 else seconds)


def exact_clock(seconds: int | Fraction) -> str:
    """As in 45:30.5, with all the places that reading can give."""
    return clock(seconds, 6).rstrip("0").removesuffix(".")


def _number(text: str) -> Fraction:
    return Fraction(text.replace(",", "."))
