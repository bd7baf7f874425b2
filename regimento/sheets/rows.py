"""What a reading is told, what it gives, and its limits."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from typing import Any, NamedTuple

from regimento.core.league.events import DateOrder
from regimento.core.league.store.signatures import Signature
from regimento.support.errors import InputError
from regimento.support.grouping import first_few, gist, grouped
from regimento.support.i18n import _, ngettext

MAX_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 200_000_000
MAX_ROWS = 250_000
MAX_CELLS = 5_000_000
ENTRY_MARK = "@"  # which no declared event can start with
MATCH_KEY = ENTRY_MARK + "match"  # in an export, the fingerprint of an event's match file
SIGNATURE_KEY = ENTRY_MARK + "signed"  # likewise, who entered it and who confirmed it
_MOST_ALIKE, _SHOWN_ALIKE, _MOST_KINDS = 5, 3, 30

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


class Shape(StrEnum):
    """The layouts that are never guessed."""

    GRID = "grid"
    PLAYERS_ACROSS = "players-across"


@dataclass(frozen=True)
class Layout:
    """What a file cannot say about itself."""

    columns: Sequence[str] = ()
    """Texts such as `Casa=home`, `3=team` or `FT=home_goals-away_goals`."""
    event: str | None = None
    dates: DateOrder | None = None
    tab: str | None = None
    shape: Shape | None = None
    known: Mapping[str, str] = field(default_factory=dict)
    """What someone once said of a heading, which this file may lack: its field, or nothing."""
    game: str | None = None
    """Of a program's export, only the plays of this game are read."""


@dataclass(frozen=True)
class Upload:
    """A file that was sent, and is on no disk. Its name is only for people to read."""

    name: str
    data: bytes

    def __str__(self) -> str:
        return self.name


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
    signatures: dict[int, Signature] = field(default_factory=dict)  # by line
    matches: dict[int, str] = field(default_factory=dict)
    """The fingerprints in an export, by line."""
    labels: dict[int, str] = field(default_factory=dict)
    """By line, how a play is known in the program that it came from."""
    times: dict[int, time] = field(default_factory=dict)
    """The times of day, by line."""
    turns: dict[int, int] = field(default_factory=dict)
    """For a line with a time, the line whose turn it takes, so that each day is in order."""
    days: dict[int, date] = field(default_factory=dict)
    """In a whole tournament, the day of each row's round, by the row's place."""
    totals: dict[str, Fraction | None] = field(default_factory=dict)
    """In a whole tournament, each of its different players, with the points that it gives them."""
    reading: str = ""
    """How it was read, in a sentence."""
    is_inferred: bool = False
    """Whether that took more than the names of the league's own fields."""


class UnknownColumns(InputError):
    """Someone who knows the sheet can say what the first of them holds."""

    def __init__(self, file: object, cause: str, line: int, heading: str, cells: list[str]) -> None:
        super().__init__(file, cause, line)
        self.heading, self.cells = heading, cells
        self.args = (file, cause, line, heading, cells)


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
        told = sorted(self._told(), key=lambda problem: problem.line)
        lines = [f"{self.file}:{line}: {cause}" for line, cause in told]
        return "\n".join([*lines, super().__str__()])

    def _told(self) -> Iterator[Problem]:
        """Of many that are alike, the first few and then where the others are."""
        groups = grouped(self.problems, lambda problem: gist(problem.cause))
        for group in groups[:_MOST_KINDS]:
            if len(group) <= _MOST_ALIKE:
                yield from group
                continue
            *first, last = group[:_SHOWN_ALIKE]
            yield from first
            message = _("and {count} more like this, on lines {lines}")
            yield _with_others(last, message, group[_SHOWN_ALIKE:])
        if rest := sorted(problem for group in groups[_MOST_KINDS:] for problem in group):
            message = _("and {count} more of other kinds, on lines {lines}")
            yield _with_others(rest[0], message, rest[1:]) if rest[1:] else rest[0]


def _with_others(problem: Problem, message: str, others: list[Problem]) -> Problem:
    runs: list[range] = []
    for line, _cause in others:
        start = runs.pop().start if runs and line <= runs[-1].stop else line
        runs.append(range(start, line + 1))
    lines = first_few([f"{run[0]}–{run[-1]}" if len(run) > 1 else run[0] for run in runs], 20)
    more = message.format(count=len(others), lines=lines)
    return Problem(problem.line, f"{problem.cause}\n  {more}")


def check_size(file: object, rows: int, cells: int = 0) -> None:
    if rows > MAX_ROWS or cells > MAX_CELLS:
        message = _("a sheet may have at most {rows} rows and {cells} cells; split it")
        raise InputError(file, message.format(rows=MAX_ROWS, cells=MAX_CELLS))
