"""Numbers and durations as people read them: always decimals, and in a column's own style."""

from dataclasses import dataclass
from fractions import Fraction

from regimento.core.language.types import Style
from regimento.support.i18n import decimal_mark, ngettext

Number = int | Fraction
_EXACT_PLACES = 6  # a decimal that ends this soon is shown whole
_USUAL_PLACES = 4
_SHEET_PLACES = 9
MOST_PLACES = 12
DAY = 86_400


@dataclass(frozen=True)
class Figure:
    """A figure for a spreadsheet, which must take it for a number."""

    number: Number
    style: Style | None = None

    def __str__(self) -> str:
        """With a point and no currency. A time has its hours, or 45:30 would open as 45 hours."""
        if self.style is None:
            return _fixed(self.number, _places(self.number, _SHEET_PLACES))
        if self.style.form == "time":
            return clock(self.number, self.style.places, with_hours=True)
        return _styled(self.number, self.style)


def _fixed(number: Number, places: int) -> str:
    """With a point. A half goes away from zero, as it does in a spreadsheet."""
    scaled = (abs(number) * 10**places * 2 + 1) // 2
    units, rest = divmod(scaled, 10**places)
    sign = "-" if number < 0 and scaled else ""
    return f"{sign}{units}.{rest:0{places}}" if places else f"{sign}{units}"


def _places(number: Number, usual: int = _USUAL_PLACES) -> int:
    for places in range(max(usual, _EXACT_PLACES) + 1):
        if not 10**places % number.denominator:
            return places
    # What is small must not pass for zero.
    while abs(number.numerator) * 10**usual < 10 * number.denominator:
        usual += 1
    return usual


def show_number(number: Number) -> str:
    """A decimal: exact where that is short, and otherwise rounded to four places."""
    return _fixed(number, _places(number)).replace(".", decimal_mark())


def show_duration(seconds: Number) -> str:
    unit = next(
        unit for unit in (DAY, 3600, 60, 1) if unit == 1 or (seconds and not seconds % unit)
    )
    if unit == 1 and not -120 <= seconds <= 120:
        return show_styled((seconds, Style("time")))
    count = Fraction(seconds, unit)
    plural = 1 if count == 1 else 2
    text = {
        DAY: ngettext("{count} day", "{count} days", plural),
        3600: ngettext("{count} hour", "{count} hours", plural),
        60: ngettext("{count} minute", "{count} minutes", plural),
        1: ngettext("{count} second", "{count} seconds", plural),
    }
    return text[unit].format(count=show_number(count))


def clock(seconds: Number, places: int | None = None, with_hours: bool = False) -> str:
    """As in 45:30 or 1:02:03.5. Left to itself, it has the places that are exact, or else none."""
    if places is None:
        places = next((n for n in range(4) if not 10**n % seconds.denominator), 0)
    written = _fixed(seconds, places)
    whole, point, part = written.lstrip("-").partition(".")
    minutes, second = divmod(int(whole), 60)
    hours, minute = divmod(minutes, 60)
    start = f"{hours}:{minute:02}" if hours or with_hours else str(minute)
    sign = "-" if written.startswith("-") else ""
    return f"{sign}{start}:{second:02}{point}{part}"


def _styled(number: Number, style: Style) -> str:
    places = style.places
    match style.form:
        case "time":
            return clock(number, places)
        case "percentage":
            return _fixed(number * 100, 1 if places is None else places) + "%"
        case "money":
            return _fixed(number, 2 if places is None else places)
    return _fixed(number, _places(number) if places is None else places)


def show_styled(styled: tuple[Number, Style]) -> str:
    number, style = styled
    text = _styled(number, style).replace(".", decimal_mark())
    if not style.currency:
        return text
    sign = "-" if text.startswith("-") else ""
    gap = "" if len(style.currency) == 1 and not style.currency.isalpha() else " "
    return f"{sign}{style.currency}{gap}{text.removeprefix('-')}"
