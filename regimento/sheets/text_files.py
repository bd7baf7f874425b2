"""Delimited text and JSON, taken apart into rows that know their lines."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice

from regimento.core.league.events.cells import EXACT_JSON, GivenTwice
from regimento.sheets.rows import MAX_BYTES, Problem, Row, Sheet, check_size
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import quoted

HEADER_WITHIN = 50
_DELIMITERS = ",;\t|"
_JSON_START = re.compile(r'(?:[ \t]*(?:#|//).*\n|\s)*+(?:\[\s*)?(?:\{\s*["}]|\]\s*$)')
_NEXT_OBJECT = re.compile(r"\n(?:[^\s}\]]|[ \t]+\{)")
_BETWEEN_OBJECTS = re.compile(r"(?:[\s,\[\]\ufeff\x1a\x1e]|(?:#|//).*)*+")


def is_json(name: str, text: str) -> bool:
    return bool(_JSON_START.match(text)) or (
        name.lower().endswith((".jsonl", ".ndjson", ".json")) and "{" in text.partition("\n")[0]
    )


def read_json(file: object, text: str) -> Sheet:
    """Objects one to a line, or spread over lines, with or without a list around them."""
    check_size(file, text.count("\n{"))
    sheet = Sheet()
    line, counted, start = 1, 0, _skip(text, 0)
    while start < len(text):
        line, counted = line + text.count("\n", counted, start), start
        # After a broken object, reading goes on from the next line that opens one.
        end = start
        try:
            values, end = _value_at(text, start)
            if isinstance(values, dict):
                sheet.rows.append(Row(line, values))
            else:
                sheet.problems.append(Problem(line, _("an event should be a JSON object")))
        except json.JSONDecodeError as error:
            near = quoted(error.doc[: error.pos + 1].strip().rpartition("\n")[2][-30:])
            cause = _("this is not valid JSON, near {text}").format(text=near)
            sheet.problems.append(Problem(line, cause))
        except GivenTwice as error:
            sheet.problems.append(Problem(line, str(error)))
        except (ValueError, RecursionError, ArithmeticError):
            sheet.problems.append(Problem(line, _("this JSON is too deep or too large to read")))
        check_size(file, len(sheet.rows) + len(sheet.problems))
        if end == start:
            end = found.start() if (found := _NEXT_OBJECT.search(text, start)) else len(text)
        start = _skip(text, end)
    return sheet


def _skip(text: str, position: int) -> int:
    found = _BETWEEN_OBJECTS.match(text, position)
    return found.end() if found else position


def _value_at(text: str, start: int) -> tuple[object, int]:
    """The JSON value at `start`, and where it ends."""
    # A slice that grows, since the parser counts every line before a fault that it reports.
    length = 1000
    while True:
        try:
            value, size = EXACT_JSON.raw_decode(text[start : start + length])
        except json.JSONDecodeError as error:
            cut_short = error.pos >= length - 10 or error.msg.startswith("Unterminated")
            if not cut_short or start + length >= len(text):
                raise
            length *= 8
        else:
            return value, start + size


def read_delimited(
    file: object, text: str, score: Callable[[list[str]], int]
) -> list[tuple[int, list[str]]]:
    """The delimiter is the one under which some early row looks most like a header."""
    text = text.rstrip("\x1a")
    check_size(file, 0, max(map(text.count, _DELIMITERS + "\n")))
    csv.field_size_limit(max(csv.field_size_limit(), MAX_BYTES))

    def merit(delimiter: str) -> tuple[int, int]:
        best = (0, 0)
        with suppress(InputError):
            for _line, cells in islice(_rows(file, text[:100_000], delimiter), HEADER_WITHIN):
                best = max(best, (score(cells), len(cells)))
        return best

    grid = []
    for row in _rows(file, text, max(_DELIMITERS, key=merit)):
        grid.append(row)
        check_size(file, len(grid))
    return grid


def _rows(file: object, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # An unclosed quote swallows the rest of the file, and with it this last line.
    end = "\0"
    lines = io.StringIO(f"{text}\n{end}")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    for cells in reader:
        if cells == [end]:
            return
        if cells and cells[-1].endswith(end):
            raise InputError(file, _("a quotation mark opens here and never closes"), line)
        trimmed = [cell.strip() for cell in cells]
        if any(trimmed):
            yield line, trimmed
        line = reader.line_num + 1
