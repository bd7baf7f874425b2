"""Events and tables as files.

CSV is written for Excel: a byte-order mark keeps the accents, and in Portuguese the cells are
parted by semicolons and decimals take a comma. A text that a spreadsheet would run as a formula
gets an apostrophe before it, which reading takes off again.
"""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date
from fractions import Fraction
from pathlib import Path

from regimento.core.language.figures import DAY, Figure
from regimento.core.language.reading.numbers import number_text
from regimento.core.language.types import YES_NO
from regimento.core.league.events import Events, cell_text
from regimento.core.league.events.declared import DATE, EVENT, is_number
from regimento.core.league.events.hints import spelled
from regimento.sheets.rows import MATCH_KEY, SIGNATURE_KEY
from regimento.support.i18n import language
from regimento.support.jsontypes import Json

Writer = Callable[[Sequence[str], Iterable[Sequence[object]]], bytes]
_NEEDS_GUARD = re.compile(r"'*[=+\-@#\t\r＝＋－＠]")
_DIGITS_IN_EXCEL = 15
_FIRST_DAY_IN_EXCEL = date(1900, 3, 1)


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _NEEDS_GUARD.match(cell) else cell


def _text(value: object) -> str:
    if isinstance(value, bool):
        return cell_text(YES_NO, value)
    return ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def _cell(value: object, decimal_mark: str) -> str:
    if isinstance(value, Figure):
        return str(value).replace(".", decimal_mark)
    if isinstance(value, int | Fraction) and not isinstance(value, bool):
        text = number_text(value).replace(".", decimal_mark)
        if "/" in text:  # An event's value stays exact, and 7/3 would open as 7 March.
            whole, part = divmod(max(value, -value), 1)
            text = f"-{whole} {part}" if value < 0 else f"{whole} {part}"
        return f"'{text}" if text.startswith("-") and "/" in text else text
    text = _text(value)
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def table_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    delimiter, decimal_mark = (";", ",") if language() == "pt" else (",", ".")
    output = io.StringIO()
    writer = csv.writer(output, delimiter=delimiter)
    for row in (columns, *rows):
        writer.writerow(["" if value is None else _cell(value, decimal_mark) for value in row])
    return output.getvalue().encode("utf-8-sig")


def table_xlsx(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Numbers and dates are what they are, and every text is a text, whatever it looks like."""
    from xlsxwriter import Workbook

    output = io.BytesIO()
    days = "dd/mm/yyyy" if language() == "pt" else "yyyy-mm-dd"
    with Workbook(output, {"in_memory": True, "default_date_format": days}) as book:
        tab = book.add_worksheet()
        bold = book.add_format({"bold": True})
        for column, heading in enumerate(columns):
            tab.write_string(0, column, _unmarked(heading), bold)
        for line, row in enumerate(rows, 1):
            for column, value in enumerate(row):
                if isinstance(value, int | Fraction) and _is_kept_whole(value):
                    tab.write_number(line, column, float(value))
                elif isinstance(value, Figure) and (styled := _in_a_workbook(value)):
                    look = book.add_format({"num_format": styled[1]})
                    tab.write_number(line, column, styled[0], look)
                elif isinstance(value, date) and value >= _FIRST_DAY_IN_EXCEL:
                    tab.write_datetime(line, column, value)
                elif value is not None:
                    tab.write_string(line, column, _unmarked(_text(value)))
        tab.freeze_panes(1, 0)
        tab.autofit()
    return output.getvalue()


def _in_a_workbook(figure: Figure) -> tuple[float, str] | None:
    """The whole value, and the pattern that shows it as its column does. No time is negative."""
    if figure.style is None:
        return float(figure.number), "General"
    places = len(str(figure).removesuffix("%").partition(".")[2])
    decimals = "." + "0" * places if places else ""
    if figure.style.form == "time":
        pattern = "[h]:mm:ss" + decimals[:4]
        return (float(figure.number / DAY), pattern) if figure.number >= 0 else None
    return float(figure.number), f"0{decimals}{'%' if figure.style.form == 'percentage' else ''}"


def _is_kept_whole(number: int | Fraction) -> bool:
    return not isinstance(number, bool) and abs(number) < 10**_DIGITS_IN_EXCEL


def _unmarked(text: str) -> str:
    """The library would write a text between these tags as XML."""
    return f"{text} " if text.startswith("<r>") and text.endswith("</r>") else text


def writer_for(path: Path | None) -> Writer:
    """A file's name says what is to be in it."""
    return table_xlsx if path and path.suffix.lower() == ".xlsx" else table_csv


def events_csv(
    events: Events, rows: Iterable[Mapping[str, Json]], write: Writer = table_csv
) -> bytes:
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
        for name in row.keys() - {EVENT.name, MATCH_KEY, SIGNATURE_KEY}:
            kind, value = types[name], row[name]
            found[name] = Fraction(str(value)) if is_number(kind) else cell_text(kind, value)
        return [found.get(column) for column in columns]

    return write(headings, map(cells, rows))


def blank_csv(events: Events, write: Writer = table_csv) -> bytes:
    """A sheet to fill in, with nothing but its header."""
    return events_csv(events, [], write)


def json_lines(rows: Iterable[Mapping[str, Json]]) -> Iterator[str]:
    """One line for each canonical event, with its line end."""
    for row in rows:
        text = json.dumps(dict(row), ensure_ascii=False)
        # Some programs take these for line ends.
        yield text.replace("\u2028", "\\u2028").replace("\u2029", "\\u2029") + "\n"
