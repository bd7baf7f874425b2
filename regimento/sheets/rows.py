"""What a reading is told, what it gives, and its limits."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from regimento.core.league.events import DateOrder
from regimento.support.errors import InputError
from regimento.support.i18n import _, ngettext

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 250_000
MAX_CELLS = 5_000_000
ENTRY_MARK = "@"  # which no declared event can start with
MATCH_KEY = ENTRY_MARK + "match"  # in an export, the fingerprint of an event's match file

Cell = str | int | Decimal | date
Grid = Sequence[tuple[int, Sequence[Cell]]]
"""The cells of each row that is not empty, with its line number."""


@dataclass
class Tab:
    """A grid, with what only a workbook can say about it."""

    grid: Grid
    hidden: set[int] = field(default_factory=set)  # lines
    merged: dict[int, set[int]] = field(default_factory=dict)
    """By line, the columns whose cell is the one above, merged down."""
    days_ahead: int = 0  # of the day from which it counts, if that is not the usual one


@dataclass(frozen=True)
class Layout:
    """What a file cannot say about itself."""

    columns: Sequence[str] = ()
    """Texts such as `HomeTeam=home`. With any of these, unknown columns are ignored."""
    event: str | None = None
    dates: DateOrder | None = None
    tab: str | None = None
    game: str | None = None
    """Of a program's export, only the plays of this game are read."""


class Row(NamedTuple):
    line: int
    values: dict[str, Any]  # cells as they were read, and JSON once they are checked


class Problem(NamedTuple):
    line: int
    cause: str


@dataclass
class Sheet:
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    entries: list[Row] = field(default_factory=list)
    """The lines of an export that are not events, such as aliases and votes."""
    matches: dict[int, str] = field(default_factory=dict)
    """The fingerprints in an export, by line."""
    labels: dict[int, str] = field(default_factory=dict)
    """By line, how a play is known in the program that it came from."""


class BadRows(InputError):
    """Every bad row of one file."""

    def __init__(self, file: object, problems: Iterable[Problem]) -> None:
        self.problems = sorted(problems, key=lambda problem: problem.line)
        count = len({problem.line for problem in self.problems})
        message = ngettext(
            "{count} row is wrong, so nothing was recorded",
            "{count} rows are wrong, so nothing was recorded",
            count,
        )
        super().__init__(file, message.format(count=count))
        self.args = (file, self.problems)

    def __str__(self) -> str:
        lines = [f"{self.file}:{line}: {cause}" for line, cause in self.problems]
        return "\n".join([*lines, super().__str__()])


def check_size(file: object, rows: int, cells: int = 0) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        message = _("a sheet may have at most {rows} rows and {cells} cells; split it")
        raise InputError(file, message.format(rows=MAX_ROWS, cells=MAX_CELLS))
