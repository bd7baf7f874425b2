"""What a season is called: 2025 if it is the year's only one, and 2025.2 if it is the second."""

import datetime
import operator
import re
from typing import Any, Self

from regimento.core.language.values import Named
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import quoted

_PER_YEAR = 1_000_000
_NAME = re.compile(r"([0-9]{1,4})(?:[.,]([0-9]{1,5}))?")


class Numbered(int):
    """One of a year's several seasons. It sorts and is stored as a year is, and shows by name.

    Each comes after every plain year, so a league that has had one numbers all its later seasons.
    """

    @classmethod
    def of(cls, year: int, number: int) -> Self:
        return cls(year * _PER_YEAR + number)

    def __str__(self) -> str:
        return "{}.{}".format(*year_and_number(self))


class YearPart(Named):
    """A numbered season as rules see it: its year to any other number, but itself to a season.

    So `season >= 2025` means what it did before the seasons were shortened, and so does
    `g.season == season`. Its hash is its own, so that nothing kept for it passes for the year's.
    """

    season: Numbered

    def __new__(cls, season: Numbered) -> Self:
        part = super().__new__(cls, year_and_number(season)[0])
        part.season = season
        return part

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.season,)

    def __str__(self) -> str:
        return str(self.season)

    def __hash__(self) -> int:
        return hash(self.season)

    def _against(self, other: Any) -> tuple[int, Any]:
        return (self.season, other.season) if isinstance(other, YearPart) else (int(self), other)

    def __eq__(self, other: object) -> bool:
        return bool(operator.eq(*self._against(other)))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __lt__(self, other: int) -> bool:
        return bool(operator.lt(*self._against(other)))

    def __le__(self, other: int) -> bool:
        return self < other or self == other

    def __gt__(self, other: int) -> bool:
        return not self <= other

    def __ge__(self, other: int) -> bool:
        return not self < other


def year_and_number(season: int) -> tuple[int, int]:
    return divmod(season, _PER_YEAR) if isinstance(season, Numbered) else (season, 1)


def is_past(season: int, wanted: int) -> bool:
    """Whether it comes after the one asked for. A year alone asks for the last that it has."""
    if isinstance(wanted, Numbered):
        return year_and_number(season) > year_and_number(wanted)
    return year_and_number(season)[0] > wanted


def season_named(name: int | str) -> int:
    found = _NAME.fullmatch(str(name).strip())
    if not found or not datetime.MINYEAR <= int(found[1]) < datetime.MAXYEAR:
        message = _("{name} is not a season; write 2025, or 2025.2 for the second of that year")
        raise RegimentoError(message.format(name=quoted(str(name))))
    return Numbered.of(int(found[1]), int(found[2])) if found[2] else int(found[1])


def season_as_json(season: int | None) -> int | str | None:
    return str(season) if isinstance(season, Numbered) else season
