"""Events and tables as files.

CSV is written for Excel: a byte-order mark keeps the accents, and in Portuguese the cells are
parted by semicolons and decimals take a comma. A text that a spreadsheet would run as a formula
gets an apostrophe before it, which reading takes off again.
"""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from regimento.core.league.events import Events, Scalar, cell_text
from regimento.core.league.events.declared import DATE, EVENT, by_spelling, spelled
from regimento.core.league.events.scalars import number_text
from regimento.sheets.rows import MATCH_KEY
from regimento.support.i18n import language

_NEEDS_GUARD = re.compile(r"'*[=+\-@#\t\r＝＋－＠]")


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def _cell(value: object, decimal_mark: str) -> str:
    if isinstance(value, bool):
        return cell_text(Scalar.YES_NO, value)
    if isinstance(value, int | Fraction):
        text = number_text(value).replace(".", decimal_mark)
        return f"'{text}" if text.startswith("-") and "/" in text else text
    text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def table_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    delimiter, decimal_mark = (";", ",") if language() == "pt" else (",", ".")
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter)
    for row in (columns, *rows):
        writer.writerow(["" if value is None else _cell(value, decimal_mark) for value in row])
    return output.getvalue().encode("utf-8-sig")


def events_csv(events: Events, rows: Iterable[Mapping[str, Any]]) -> bytes:
    """Canonical events, under a column for every field of every declared event."""
    declared = [EVENT, DATE, *(field for event in events for field in event.fields)]
    columns = {field.name: field for field in declared} | {EVENT.name: EVENT, DATE.name: DATE}
    headings = [spelled(field, by_spelling(declared)) for field in columns.values()]
    # A spelling that two fields share would head two columns.
    headings = [
        heading if headings.count(heading) == 1 else name
        for name, heading in zip(columns, headings, strict=True)
    ]
    kinds = by_spelling(events)

    def cells(row: Mapping[str, Any]) -> list[object]:
        event = events.event_of(row)
        fields = event.record.by_spelling
        found: dict[str, object] = {EVENT.name: spelled(event, kinds)}
        for name in row.keys() - {EVENT.name, MATCH_KEY}:
            type_, value = fields[name].type, row[name]
            is_number = type_ in (Scalar.NUMBER, Scalar.WHOLE)
            found[name] = Fraction(value) if is_number else cell_text(type_, value)
        return [found.get(column) for column in columns]

    return table_csv(headings, map(cells, rows))


def blank_csv(events: Events) -> bytes:
    """A sheet to fill in, with nothing but its header."""
    return events_csv(events, [])


def json_lines(rows: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """One line for each canonical event, with its line end."""
    for row in rows:
        text = json.dumps(dict(row), ensure_ascii=False)
        # Some programs take these for line ends.
        yield text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"
