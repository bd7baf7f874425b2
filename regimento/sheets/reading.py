"""From a file to checked events, with every bad row named at once.

A file's kind is told from its content, since names lie. The header is the early row that names the
most fields, so titles above it do no harm.
"""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from regimento.core.language.reading.habits import Habits
from regimento.core.league.events import BadEvent, Events
from regimento.core.league.events.cells import PLACEHOLDERS
from regimento.core.league.events.declared import DATE, EVENT
from regimento.core.league.events.events import event_key
from regimento.sheets.columns import Columns, Target
from regimento.sheets.formats import other_format, refuse_other_binary, unsupported
from regimento.sheets.plays import read_plays, sheet_of
from regimento.sheets.rows import (
    ENTRY_MARK,
    MATCH_KEY,
    MAX_BYTES,
    Cell,
    Grid,
    Layout,
    Problem,
    Row,
    Sheet,
)
from regimento.sheets.text_files import (
    HEADER_WITHIN,
    is_json,
    read_delimited,
    read_json,
)
from regimento.sheets.workbooks import NOT_WORKED_OUT, is_workbook, read_workbook
from regimento.sheets.writing import unguarded
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject
from regimento.support.text import decode, plain, quoted, read_bytes, word_key

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_NEVER_FREE_TEXT = (EVENT.name, DATE.name)
_TOTALS = ("total", "totals", "totais", "totalgeral", "grandtotal", "sum", "soma")
_FORMULA_ERRORS = frozenset(
    ("#N/A", "#N/D", "#REF!", "#DIV/0!", "#VALUE!", "#VALOR!", "#NAME?", "#NOME?", "#NUM!", "#NÚM!")
)


def read_events(
    path: str | Path,
    events: Events,
    layout: Layout | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Sheet:
    """The canonical events of a file, and the problems of the rows that gave none."""
    return check_rows(read_rows(path, events, layout), events, layout, progress)


def check_rows(
    sheet: Sheet,
    events: Events,
    layout: Layout | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Sheet:
    habits = Habits(layout.dates if layout else None)
    results: list[JsonObject | list[str]] = []
    unsettled = []
    for index, row in enumerate(sheet.rows):
        if progress and index % 1000 == 0:
            progress(index, len(sheet.rows))
        habits.consulted = False
        results.append(_checked(events, row, habits))
        if habits.consulted:
            unsettled.append(index)
    habits.settle()
    for index in unsettled:
        results[index] = _checked(events, sheet.rows[index], habits)
    if progress:
        progress(len(results), len(results))
    lines, sheet.rows = [row.line for row in sheet.rows], []
    for line, result in zip(lines, results, strict=True):
        if isinstance(result, dict):
            sheet.rows.append(Row(line, result))
        else:
            sheet.problems += [Problem(line, cause) for cause in result]
    _check_dated(sheet)
    sheet.problems.sort(key=lambda problem: problem.line)
    return sheet


def _check_dated(sheet: Sheet) -> None:
    """Among dated rows, one with no date is an oversight and not something that happened today."""
    dated = [row for row in sheet.rows if DATE.name in row.values]
    if dated:
        cause = _("this row has no date, though the others do")
        sheet.problems += [Problem(line, cause) for line, row in sheet.rows if DATE.name not in row]
        sheet.rows = dated
    elif sheet.rows:
        sheet.notes.append(_("no row has a date, so all are dated today"))


def _checked(events: Events, row: Row, habits: Habits) -> JsonObject | list[str]:
    try:
        return events.check(row.values, habits)
    except BadEvent as error:
        return error.problems


def read_rows(path: str | Path, events: Events, layout: Layout | None = None) -> Sheet:
    """The rows of a file with their columns mapped, and their values not yet checked."""
    layout = layout or Layout()
    columns = Columns(path, events, layout)
    data = read_bytes(path, MAX_BYTES)
    refuse_other_binary(path, data)
    if is_workbook(data):
        tabs = {name: tab.grid for name, tab in read_workbook(path, data).items()}
        grid = _choose_tab(path, tabs, columns, layout.tab)
    elif export := read_plays(path, text := _unfenced(decode(data, path))):
        return sheet_of(path, export, events, layout)
    elif other := other_format(text, events):
        raise unsupported(path, other)
    elif is_json(str(path), text):
        return _from_objects(read_json(path, text), columns, layout)
    else:
        grid = read_delimited(path, text, columns.score)
    if not grid:
        raise InputError(path, _("the file is empty"))
    return _from_grid(path, grid, columns)


def _unfenced(text: str) -> str:
    """Without the backticks that a table copied from a chat comes between."""
    return _FENCE.sub("", text) if text.startswith("```") else text


def _from_objects(sheet: Sheet, columns: Columns, layout: Layout) -> Sheet:
    rows, sheet.rows = sheet.rows, []
    for row in rows:
        is_entry = str(row.values.get(EVENT.name)).startswith(ENTRY_MARK)
        if isinstance(row.values.get(MATCH_KEY), str):
            sheet.matches[row.line] = row.values.pop(MATCH_KEY)
        (sheet.entries if is_entry else sheet.rows).append(row)
    if not sheet.rows:
        return sheet
    headings = dict.fromkeys(key for row in sheet.rows for key in row.values)
    columns.adopt(headings, sheet.rows[0].line)
    targets = {heading: columns.target(heading) for heading in headings}
    words = {key: to.word if to and to.item is None else None for key, to in targets.items()}
    default = columns.default_event(set(filter(None, words.values())), sheet.rows[0].line)
    for index, (line, values) in enumerate(sheet.rows):
        if layout.columns:
            values = {
                words[key] or key: value
                for key, value in values.items()
                if words[key] or not (columns.ignores_unknown or columns.drops(key))
            }
            sheet.rows[index] = Row(line, values)
        if default and not values.get(key := event_key(values) or EVENT.name):
            values[key] = default
    return sheet


def _header(grid: Grid, columns: Columns) -> tuple[int, int]:
    """The header's place in the grid, and how many fields it names."""
    scores = [columns.score(cells) for _line, cells in grid[:HEADER_WITHIN]] or [0]
    return scores.index(max(scores)), max(scores)


def _choose_tab(path: object, tabs: dict[str, Grid], columns: Columns, wanted: str | None) -> Grid:
    if wanted is not None:
        names = [name for name in tabs if plain(name) == plain(wanted)]
    else:
        scores = {name: _header(grid, columns)[1] for name, grid in tabs.items() if grid}
        best = max(scores.values(), default=0)
        names = [name for name, score in scores.items() if score >= min(best, 2)]
        if not names:
            return []
    if len(names) != 1:
        message = _("choose a tab of this workbook, among: {tabs}")
        raise InputError(path, message.format(tabs=", ".join(map(quoted, names or tabs))))
    return tabs[names[0]]


def _from_grid(path: object, grid: Grid, columns: Columns) -> Sheet:
    start, score = _header(grid, columns)
    line, header = grid[start]
    if not score:
        message = _("no row names the columns; add a header, or map columns to fields; {fields}")
        raise InputError(path, message.format(fields=columns.suggest("")), line)
    headings = [unguarded(str(cell)) for cell in header]
    columns.adopt(headings, line)
    # Pasting two sheets together repeats the header.
    body = [row for row in grid[start + 1 :] if row[1] != header]
    targets = columns.targets(headings, line)
    words = {target.word for target in targets.values()}
    filled = {index for _line, cells in body for index, cell in enumerate(cells) if cell != ""}
    unknown = {
        index: heading
        for index, heading in enumerate(headings)
        if index in filled and index not in targets and not columns.drops(heading)
    }
    sheet = Sheet(notes=_ignored(path, line, unknown, words, columns))
    default = columns.default_event(words, line)
    # An empty heading before the last one is a margin or a row counter, but a cell after the last
    # one means that the row has slipped.
    width = max(index for index, heading in enumerate(headings) if heading) + 1
    for line, cells in body:
        if _is_remark(cells, targets):
            sheet.notes.append(
                _("line {line} was skipped as a remark or a total").format(line=line)
            )
            continue
        try:
            if any(cell != "" for cell in cells[width:]):
                raise BadEvent(
                    _("this row has more cells than the header; put quotes around a list of names")
                )
            if values := _values(cells, targets):
                if default:
                    values.setdefault(EVENT.name, default)
                sheet.rows.append(Row(line, values))
        except BadEvent as error:
            sheet.problems.append(Problem(line, str(error)))
    return sheet


def _is_remark(cells: Sequence[Cell], targets: dict[int, Target]) -> bool:
    """Only a first cell that cannot be a value makes one: a player may be called Total."""
    first = cells[0]
    if not isinstance(first, str) or (0 in targets and targets[0].word not in _NEVER_FREE_TEXT):
        return False
    return first.startswith("# ") or word_key(first) in _TOTALS


def _values(cells: Sequence[Cell], targets: dict[int, Target]) -> dict[str, object]:
    values: dict[str, object] = {}
    lists: dict[str, dict[int, object]] = {}
    for index, cell in enumerate(cells):
        if cell == "" or index not in targets:
            continue
        word, item, inner = targets[index]
        if isinstance(cell, str):
            _check_formula(word, cell)
            cell = unguarded(cell)
        if item is None:
            values[word] = cell
        elif cell in PLACEHOLDERS:
            continue
        elif inner is None:
            lists.setdefault(word, {})[item] = cell
        elif isinstance(record := lists.setdefault(word, {}).setdefault(item, {}), dict):
            record[inner] = cell
    return values | {word: list(items.values()) for word, items in lists.items()}


def _check_formula(field: str, cell: str) -> None:
    if cell in _FORMULA_ERRORS:
        message = _("{field}: the cell holds the spreadsheet error {error}")
        raise BadEvent(message.format(field=field, error=cell))
    if cell == NOT_WORKED_OUT:
        message = _("{field}: the formula has no result; open the workbook and save it again")
        raise BadEvent(message.format(field=field))


def _ignored(
    path: object, line: int, unknown: dict[int, str], words: set[str], columns: Columns
) -> list[str]:
    """A column that holds something is never passed over in silence."""
    if doubtful := [text for text in unknown.values() if not columns.may_ignore(text, words)]:
        message = _(
            "these columns are not fields: {columns}. Rename them, or map columns to fields, "
            "which ignores the other columns. For {first}, {suggestion}"
        )
        cause = message.format(
            columns=", ".join(map(quoted, doubtful[:30])),
            first=quoted(doubtful[0]),
            suggestion=columns.suggest(doubtful[0]),
        )
        raise InputError(path, cause, line)
    shown = ", ".join(quoted(text) if text else str(i + 1) for i, text in unknown.items())
    return [_("these columns were ignored: {columns}").format(columns=shown)] if shown else []
