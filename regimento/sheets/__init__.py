"""Files of events as people really save them, and sheets that open well in Excel."""

from regimento.sheets.reading import check_rows, read_events, read_rows
from regimento.sheets.rows import (
    BadRows,
    Layout,
    Problem,
    Row,
    Shape,
    Sheet,
    UnknownColumns,
    Upload,
)
from regimento.sheets.writing import blank_csv, events_csv, json_lines, table_csv, writer_for

__all__ = [
    "BadRows",
    "Layout",
    "Problem",
    "Row",
    "Shape",
    "Sheet",
    "UnknownColumns",
    "Upload",
    "blank_csv",
    "check_rows",
    "events_csv",
    "json_lines",
    "read_events",
    "read_rows",
    "table_csv",
    "writer_for",
]
