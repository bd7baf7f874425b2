"""Which columns tell when a row's event happened."""

from collections.abc import Sequence

from regimento.core.language.reading.dates import is_date, is_time
from regimento.sheets.rows import Cell
from regimento.sheets.tables.headings import Holds, meaning
from regimento.sheets.tables.table import Column, Derived
from regimento.support.text import word_key

_PARTS = (("year", "ano"), ("month", "mes"), ("day", "dia"))


def date_column(columns: Sequence[Column]) -> Column | None:
    """Among those that are no field: by its heading, or else the only one with dates in it."""
    dated = [column for column in columns if column.mostly(is_date)]
    said = {c: h.rank for c in dated if (h := meaning(c.heading)) and h.holds is Holds.DATE}
    if said:
        return min(said, key=said.__getitem__)
    parts = [c for words in _PARTS for c in columns if word_key(c.heading) in words]
    if len(parts) == len(_PARTS):
        heading = "/".join(part.heading for part in parts)
        return Derived(parts[0].index, heading, parts[0].body, parts, _joined)
    # Any figure of five digits passes for a spreadsheet's day number.
    written = [c for c in dated if not c.is_numeric and not meaning(c.heading)]
    return written[0] if len(written) == 1 else None


def _joined(cells: list[Cell]) -> Cell:
    return "-".join(map(str, cells)).strip("-")


def time_column(columns: Sequence[Column]) -> Column | None:
    """Its heading counts too, since 2:10 may be a score or a lap."""
    for column in columns:
        said = meaning(column.heading)
        is_named = word_key(column.heading) in ("time", "starttime", "start", "inicio")
        if (is_named or (said and said.holds is Holds.TIME)) and column.mostly(is_time):
            return column
    return None
