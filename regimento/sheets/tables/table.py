"""A grid under its header: columns that know what their cells look like."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice

from regimento.core.league.events import BadEvent
from regimento.sheets.rows import Cell, Grid, Tab
from regimento.sheets.tables.outcomes import (
    has_error,
    is_error,
    is_number,
    is_waiting,
    score_in,
    versus_in,
)
from regimento.sheets.workbooks import NOT_WORKED_OUT
from regimento.sheets.writing import unguarded
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import quoted

_SAMPLE = 300


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    body: Grid = field(repr=False)

    @property
    def label(self) -> str:
        return quoted(self.heading) if self.heading else str(self.index + 1)

    @cached_property
    def is_filled(self) -> bool:
        return any(self.raw(cells) != "" for _line, cells in self.body)

    @cached_property
    def sample(self) -> list[Cell]:
        """The first cells that say something."""
        cells = (self.raw(cells) for _line, cells in self.body)
        return list(islice((c for c in cells if not (is_waiting(c) or is_error(c))), _SAMPLE))

    @cached_property
    def is_numeric(self) -> bool:
        return self.mostly(is_number)

    @cached_property
    def has_errors(self) -> bool:
        return any(is_error(self.raw(cells)) for _line, cells in self.body)

    @cached_property
    def has_colons(self) -> bool:
        return all(":" in str(cell) for cell in self.sample)

    def mostly(self, test: Callable[[Cell], object]) -> bool:
        """Half is enough, so that a mistyped cell is named and does not hide its column."""
        return bool(self.sample) and 2 * sum(map(bool, map(test, self.sample))) >= len(self.sample)

    def raw(self, cells: Sequence[Cell]) -> Cell:
        return cells[self.index] if self.index < len(cells) else ""

    def read(self, cells: Sequence[Cell]) -> Cell:
        cell = self.raw(cells)
        if not isinstance(cell, str):
            return cell
        if cell == NOT_WORKED_OUT:
            message = _("{field}: the formula has no result; open the workbook and save it again")
            raise BadEvent(message.format(field=self.heading or self.label))
        if has_error(cell):
            message = _("{field}: the cell holds the spreadsheet error {error}")
            raise BadEvent(message.format(field=self.heading or self.label, error=quoted(cell)))
        return unguarded(cell)


@dataclass
class Table:
    file: object
    line: int  # of the header
    header: Sequence[Cell]
    body: Grid
    tab: Tab

    @cached_property
    def columns(self) -> list[Column]:
        width = max((len(cells) for _line, cells in self.body), default=0)
        headings = [unguarded(str(cell)) for cell in self.header]
        headings += [""] * (width - len(headings))
        return [Column(index, heading, self.body) for index, heading in enumerate(headings)]

    def error(self, cause: str) -> InputError:
        return InputError(self.file, cause, self.line)


def labels(columns: Sequence[Column]) -> str:
    return ", ".join({column.index: column.label for column in columns}.values())


@dataclass(eq=False)
class Derived(Column):
    """A column that is worked out from others, such as one half of a score."""

    sources: Sequence[Column] = ()
    work_out: Callable[[list[Cell]], Cell] = str

    def raw(self, cells: Sequence[Cell]) -> Cell:
        return self.work_out([source.raw(cells) for source in self.sources])


def halves(column: Column) -> list[Column]:
    """A cell that has no two halves is given whole to both, which then refuse it."""

    def half(place: int, cells: list[Cell]) -> Cell:
        two = score_in(cells[0]) or versus_in(cells[0])
        return two[place] if two else "" if is_waiting(cells[0]) else cells[0]

    whole = (column.index, column.heading, column.body)
    return [Derived(*whole, [column], partial(half, place)) for place in (0, 1)]
