"""From a file to checked events, with every bad row named at once.

A file's kind is told from its content, since names lie.
"""

import re
from collections.abc import Callable
from decimal import Decimal
from pathlib import Path

from regimento.core.language.reading.dates import read_time
from regimento.core.language.reading.habits import Habits
from regimento.core.league.events import BadEvent, Events, Roster
from regimento.core.league.events.declared import DATE, EVENT
from regimento.core.league.events.events import event_key
from regimento.core.league.store.signatures import Signature
from regimento.sheets.formats import other_format, refuse_other_binary, unsupported
from regimento.sheets.plays import read_plays, sheet_of
from regimento.sheets.rows import (
    ENTRY_MARK,
    MATCH_KEY,
    MAX_BYTES,
    SIGNATURE_KEY,
    Layout,
    Problem,
    Row,
    Sheet,
    Tab,
    Upload,
    check_size,
)
from regimento.sheets.tables.columns import Columns
from regimento.sheets.tables.tabs import read_tab, read_tabs
from regimento.sheets.text_files import is_json, read_delimited, read_json
from regimento.sheets.trf import events as trf
from regimento.sheets.trf.reading import is_trf, read_report
from regimento.sheets.workbooks import is_workbook, read_workbook
from regimento.support.grouping import grouped
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject
from regimento.support.text import decode, read_bytes

_FENCE = re.compile(r"^```\w*$", re.MULTILINE)


def read_events(
    path: str | Path,
    events: Events,
    layout: Layout | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Sheet:
    """The canonical events of a file, and the problems of the rows that gave none."""
    roster = Roster()
    return check_rows(read_rows(path, events, layout, roster), events, layout, progress, roster)


def check_rows(
    sheet: Sheet,
    events: Events,
    layout: Layout | None = None,
    progress: Callable[[int, int], None] | None = None,
    roster: Roster | None = None,
) -> Sheet:
    habits, roster = Habits(layout.dates if layout else None), roster or Roster()
    sheet.notes += dict.fromkeys(roster.doubts)
    results: list[JsonObject | list[str]] = []
    unsettled = []
    for index, row in enumerate(sheet.rows):
        if progress and index % 1000 == 0:
            progress(index, len(sheet.rows))
        habits.consulted, roster.doubts = False, []
        results.append(_checked(events, row, habits, roster))
        day = row.values.get(DATE.name) or row.values.get(DATE.pt)
        if day and (time := read_time(day)) is not None:
            sheet.times.setdefault(row.line, time)
        # A later row may show how a column is written, or have a doubtful name by itself.
        if habits.consulted or roster.doubts:
            unsettled.append(index)
    habits.settle()
    roster.doubts = []
    for index in unsettled:
        results[index] = _checked(events, sheet.rows[index], habits, roster)
    sheet.notes += dict.fromkeys(roster.doubts)
    if progress:
        progress(len(results), len(results))
    lines, sheet.rows = [row.line for row in sheet.rows], []
    for line, result in zip(lines, results, strict=True):
        if isinstance(result, dict):
            sheet.rows.append(Row(line, result))
        else:
            sheet.problems += [Problem(line, cause) for cause in result]
    _check_dated(sheet)
    sheet.turns |= _turns(sheet)
    sheet.problems.sort(key=lambda problem: problem.line)
    return sheet


def _check_dated(sheet: Sheet) -> None:
    """Among dated rows, one with no date is an oversight and not something that happened today."""
    dated = [row for row in sheet.rows if DATE.name in row.values]
    if dated:
        cause = _("this row has no date, though the others do")
        sheet.problems += [Problem(line, cause) for line, row in sheet.rows if DATE.name not in row]
        sheet.rows = dated
    elif sheet.rows and not sheet.totals:  # A tournament has its days in its rounds.
        sheet.notes.append(_("no row has a date, so all are dated today"))


def _checked(events: Events, row: Row, habits: Habits, roster: Roster) -> JsonObject | list[str]:
    try:
        return events.check(row.values, habits, roster)
    except BadEvent as error:
        return error.problems


def _turns(sheet: Sheet) -> dict[int, int]:
    timed = [row for row in sheet.rows if row.line in sheet.times]
    turns: dict[int, int] = {}
    for day in grouped(timed, lambda row: row.values.get(DATE.name)):
        lines = [row.line for row in day]
        turns |= zip(sorted(lines, key=sheet.times.__getitem__), lines, strict=True)
    return turns


def read_rows(
    path: str | Path | Upload,
    events: Events,
    layout: Layout | None = None,
    roster: Roster | None = None,
) -> Sheet:
    """The rows of a file, by the reader of its format, with their values not yet checked."""
    columns, roster = Columns(path, events, layout or Layout()), roster or Roster()
    data = path.data if isinstance(path, Upload) else read_bytes(path, MAX_BYTES)
    refuse_other_binary(path, data)
    if is_workbook(data):
        return read_tabs(path, read_workbook(path, data), columns, roster)
    text = _unfenced(decode(data, path))
    if is_trf(text):
        return trf.sheet_of(path, read_report(path, text), events)
    if export := read_plays(path, text):
        return sheet_of(path, export, events, columns.layout)
    if other := other_format(text, events):
        raise unsupported(path, other)
    if is_json(str(path), text):
        return _from_objects(path, read_json(path, text), columns, roster)
    return read_tab(path, Tab(read_delimited(path, text, columns.score)), columns, roster)


def _unfenced(text: str) -> str:
    """Without the backticks that a table copied from a chat comes between."""
    return _FENCE.sub("", text) if text.startswith("```") else text


def _from_objects(path: object, sheet: Sheet, columns: Columns, roster: Roster) -> Sheet:
    rows, sheet.rows = sheet.rows, []
    for row in rows:
        is_entry = str(row.values.get(EVENT.name)).startswith(ENTRY_MARK)
        if isinstance(row.values.get(MATCH_KEY), str):
            sheet.matches[row.line] = row.values.pop(MATCH_KEY)
        if SIGNATURE_KEY in row.values:
            try:
                sheet.signatures[row.line] = Signature.of(row.values.pop(SIGNATURE_KEY))
            except ValueError as error:
                sheet.problems.append(Problem(row.line, str(error)))
        (sheet.entries if is_entry else sheet.rows).append(row)
    if not sheet.rows:
        return sheet
    keys = list(dict.fromkeys(key for row in sheet.rows for key in row.values))
    is_foreign = not event_key(dict.fromkeys(keys)) and not all(map(columns.match, keys))
    if (
        is_foreign
        and not (sheet.problems or sheet.entries)
        and (tab := _flat(path, keys, sheet.rows))
    ):
        return read_tab(path, tab, columns, roster)
    first = sheet.rows[0].line
    mapping = {i: words for i, words in columns.mapping(keys, first).items() if len(words) < 2}
    texts = ["".join(mapping.get(index, key)) for index, key in enumerate(keys)]
    words = {
        keys[i]: to.word for i, to in columns.targets(texts, mapping).items() if to.item is None
    }
    dropped = {key for key, text in zip(keys, texts, strict=True) if columns.is_mapped or not text}
    default = columns.chosen
    if not default and EVENT.name not in words.values():
        if len(events := columns.candidates(set(words.values()))) != 1:
            raise columns.undecided(events, first)
        default = events[0]
    for index, (line, values) in enumerate(sheet.rows):
        if mapping:
            values = {
                words.get(k, k): v for k, v in values.items() if k in words or k not in dropped
            }
            sheet.rows[index] = Row(line, values)
        if default and not values.get(key := event_key(values) or EVENT.name):
            values[key] = default.name
    sheet.reading = _("Each JSON object is one event.")
    return sheet


def _flat(path: object, keys: list[str], rows: list[Row]) -> Tab | None:
    """Objects that hold only single values are a table in all but form."""
    values = (value for row in rows for value in row.values.values())
    if not all(isinstance(value, str | int | Decimal | None) for value in values):
        return None
    check_size(path, len(rows), len(rows) * len(keys))
    body = [(line, ["" if row.get(k) is None else row[k] for k in keys]) for line, row in rows]
    return Tab([(rows[0].line, keys), *body])
