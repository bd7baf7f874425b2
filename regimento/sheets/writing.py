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

from regimento.core.language.figures import Figure
from regimento.core.language.reading.numbers import number_text
from regimento.core.language.types import YES_NO
from regimento.core.league.events import Events, cell_text
from regimento.core.league.events.declared import DATE, EVENT, is_number
from regimento.core.league.events.hints import spelled
from regimento.sheets.rows import MATCH_KEY
from regimento.support.i18n import language
from regimento.support.jsontypes import Json

_NEEDS_GUARD = re.compile(r"'*[=+\-@#\t\r＝＋－＠]")


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def _cell(value: object, decimal_mark: str) -> str:
    if isinstance(value, bool):
        return cell_text(YES_NO, value)
    if isinstance(value, Figure):
        return value.replace(".", decimal_mark)
    if isinstance(value, int | Fraction):
        text = number_text(value).replace(".", decimal_mark)
        if "/" in text:  # An event's value stays exact, and 7/3 would open as 7 March.
            whole, part = divmod(max(value, -value), 1)
            text = f"-{whole} {part}" if value < 0 else f"{whole} {part}"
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


def events_csv(events: Events, rows: Iterable[Mapping[str, Json]]) -> bytes:
    """Canonical events, under a column for every field of every declared event."""
    declared = [EVENT, DATE, *(field for event in events for field in event.fields)]
    columns = {field.name: field for field in declared} | {EVENT.name: EVENT, DATE.name: DATE}
    headings = [spelled(field, declared) for field in columns.values()]
    # A spelling that two fields share would head two columns.
    headings = [
        heading if headings.count(heading) == 1 else name
        for name, heading in zip(columns, headings, strict=True)
    ]
    kinds = list(events)

    def cells(row: Mapping[str, Json]) -> list[object]:
        event = events.event_of(row)
        types = {field.name: field.type for field in event.record.fields}
        found: dict[str, object] = {EVENT.name: spelled(event, kinds)}
        for name in row.keys() - {EVENT.name, MATCH_KEY}:
            kind, value = types[name], row[name]
            found[name] = Fraction(str(value)) if is_number(kind) else cell_text(kind, value)
        return [found.get(column) for column in columns]

    return table_csv(headings, map(cells, rows))


def blank_csv(events: Events) -> bytes:
    """A sheet to fill in, with nothing but its header."""
    return events_csv(events, [])


def json_lines(rows: Iterable[Mapping[str, Json]]) -> Iterator[str]:
    """One line for each canonical event, with its line end."""
    for row in rows:
        text = json.dumps(dict(row), ensure_ascii=False)
        # Some programs take these for line ends.
        yield text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"
