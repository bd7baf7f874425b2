"""A cross-table: a row and a column for each name, and in each cell the match between two."""

from collections.abc import Iterator, Sequence

from regimento.core.league.events import BadEvent
from regimento.core.league.names import name_key
from regimento.sheets.rows import Cell, Problem, Row, Sheet, Tab
from regimento.sheets.tables.outcomes import is_number, is_score, is_waiting, number_in
from regimento.sheets.tables.results import two_figures
from regimento.sheets.tables.slots import Result, Slots
from regimento.sheets.tables.table import Column, Table
from regimento.sheets.text_files import HEADER_WITHIN
from regimento.support.i18n import _

_FEWEST_MIRRORED = 3


class CrossTable:
    def __init__(self, table: Table, names: Column, across: dict[Column, str]) -> None:
        self._table, self._names, self._across = table, names, across

    def read(self, slots: Slots) -> Sheet:
        sheet, event = Sheet(), slots.event.name
        games: dict[tuple[str, str], tuple[int, Sequence[Cell]]] = {}
        halves = set[tuple[str, str]]()
        for line, cells in self._table.body:
            for column, other in self._across.items():
                try:
                    name, cell = str(self._names.read(cells)), column.read(cells)
                    if name_key(name) == name_key(other) or is_waiting(cell):
                        continue
                    if is_number(cell) and (point := _point(cell)):
                        halves.add((name, other))
                    else:
                        point = two_figures(cell, column, sheet.notes)
                    games[name, other] = line, point
                except BadEvent as error:
                    sheet.problems.append(Problem(line, str(error)))
        for pair in _second_tellings(games, halves, sheet):
            del games[pair]
        for (name, other), (line, score) in games.items():
            try:
                values = slots.values(Result([[name], [other]], score))
                sheet.rows.append(Row(line, {"event": event, **values}))
            except BadEvent as error:
                sheet.problems.append(Problem(line, str(error)))
        message = _("Each cell is one {event}, of the name in its row against that of its column.")
        sheet.reading = message.format(event=slots.name)
        sheet.notes = list(dict.fromkeys(sheet.notes))
        return sheet


def _point(cell: Cell) -> Sequence[Cell]:
    """Chess writes only what the row's player scored."""
    shares: dict[object, tuple[str, str]] = {1: ("1", "0"), 0: ("0", "1"), 0.5: ("½", "½")}
    return shares.get(number_in(cell), ()) if len(str(cell)) < 4 else ()


def _second_tellings(
    games: dict[tuple[str, str], tuple[int, Sequence[Cell]]],
    halves: set[tuple[str, str]],
    sheet: Sheet,
) -> list[tuple[str, str]]:
    """Some tables tell each match twice, once from each side."""
    later = [(a, b) for a, b in games if (b, a) in games and games[b, a][0] < games[a, b][0]]
    mirrored = [(a, b) for a, b in later if games[a, b][1] == games[b, a][1][::-1]]
    if not later or mirrored != later or (len(later) < _FEWEST_MIRRORED and not halves):
        return []
    sheet.notes.append(_("the two halves of the table mirror each other, so one was read"))
    return later


def _candidates(file: object, tab: Tab) -> Iterator[tuple[Table, Column, list[str]]]:
    for start, (line, header) in enumerate(tab.grid[:HEADER_WITHIN]):
        table = Table(file, line, header, tab.grid[start + 1 :], tab)
        for column in table.columns[:3] if sum(cell != "" for cell in header) > 1 else ():
            if not (column.is_numeric or column.mostly(is_score)):
                yield table, column, [str(column.raw(cells)) for _line, cells in table.body]


def find_cross_table(file: object, tab: Tab, is_asked_for: bool = False) -> CrossTable | None:
    """Its columns are headed by its rows' names or, if it `is_asked_for`, by anything in order."""
    for table, column, names in _candidates(file, tab):
        by_key = {name_key(name): name for name in names if name}
        after = table.columns[column.index + 1 :]
        across = {c: by_key[key] for c in after if (key := name_key(c.heading)) in by_key}
        if len(across) > 1 and len(across) >= len(by_key) - 1:
            # Scores under a name that no row has would be lost.
            strays = [c for c in after if c not in across and c.heading and c.mostly(is_score)]
            inside = {
                c: c.heading
                for c in strays
                if len(across) < len(by_key) or c.index < max(each.index for each in across)
            }
            return CrossTable(table, column, across | inside)
    for table, column, names in _candidates(file, tab) if is_asked_for else ():
        for start in range(column.index + 1, column.index + 4):
            square = table.columns[start : start + len(names)]
            diagonal = (c.raw(cells) for c, (_line, cells) in zip(square, table.body, strict=False))
            if len(square) == len(names) > 1 and all(names) and all(map(is_waiting, diagonal)):
                return CrossTable(table, column, dict(zip(square, names, strict=True)))
    return None
