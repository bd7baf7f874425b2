"""For a plugin: files as people really save them."""

from collections.abc import Callable, Iterable, Sequence

from regimento.support.errors import InputError
from regimento.support.text import read_text

__all__ = ["InputError", "read_csv", "read_text", "write_csv"]


def read_csv(
    file: object, text: str, known: Callable[[list[str]], int]
) -> list[tuple[int, list[str]]]:
    """The rows that are not blank, each as its line and its cells.

    `known` counts the headings that it recognises in a row, which tells what the delimiter is.
    """
    from regimento.sheets.text_files import read_delimited
    from regimento.sheets.writing import unguarded

    rows = read_delimited(file, text, known)
    return [(line, [unguarded(cell) for cell in cells]) for line, cells in rows]


def write_csv(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A sheet that opens well in the reader's spreadsheet, and in which no text is a formula."""
    from regimento.sheets.writing import table_csv

    return table_csv(headings, rows)
