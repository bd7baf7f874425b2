"""XLSX and ODS files, through calamine.

Calamine holds a tab as a full rectangle, so a tiny file with one far-off cell could exhaust the
memory. The archive is therefore measured before it is opened. Calamine also gives a formula's
error as an empty cell, which would pass for an absent field, so errors are turned into text first,
as are formulas that no spreadsheet has worked out yet.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import TYPE_CHECKING

from regimento.sheets.rows import MAX_UNPACKED_BYTES, Cell, Grid, check_size
from regimento.support.errors import InputError
from regimento.support.i18n import _

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d+)["'][^<>]*(?<!/)>""")
_ERROR_TYPE = re.compile(rb"""(<(?:\w+:)?c\s[^<>]*?\bt=["'])e(?=["'])""")
_NO_RESULT = re.compile(
    rb'(<c r="\w+")(?![^<>]*t="str")[^<>]*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
)
_ODS_ERROR = re.compile(rb'string-value=""([^<>]*value-type=)"error"')
NOT_WORKED_OUT = "#FORMULA!"
_ODS_TAG = re.compile(rb"<\w+:(?:covered-)?table(-row|-cell|)(?=[\s/>])([^<>]*)>")
_REPEATED = re.compile(rb"""-repeated=["'](\d{1,18})""")
_ODS_SPACES = re.compile(rb"""\btext:c=["'](\d{1,18})""")


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OFFICE))


def read_workbook(file: object, data: bytes) -> dict[str, Grid]:
    """The tabs that are not hidden, by name."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(_OLD_OFFICE):
        cause = _("this workbook is in the old XLS format or has a password; save it as XLSX")
        raise InputError(file, cause)
    damaged = InputError(file, _("this is not an XLSX or ODS workbook, or it is damaged"))
    try:
        archive = _measured(file, data)
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise damaged from None
    try:
        book = CalamineWorkbook.from_filelike(archive)
        tabs = {
            tab.name: _unmerged(book.get_sheet_by_name(tab.name))
            for tab in book.sheets_metadata
            if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
        }
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in calamine's Rust code is no Exception.
        raise damaged from None
    return {name: _grid(rows) for name, rows in tabs.items()}


def _measured(file: object, data: bytes) -> io.BytesIO:
    """A copy of the archive that is known to be within the limits."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(result, "w") as copy:
        parts = {part.filename: part for part in archive.infolist()}
        _check_unpacked(file, sum(part.file_size for part in parts.values()))
        cells = 0
        for name, part in parts.items():
            if not name.endswith((".xml", ".rels", "mimetype")):
                continue
            with archive.open(part) as stream:
                content = stream.read(part.file_size)
            if name == "content.xml":
                _check_unpacked(file, sum(map(int, _ODS_SPACES.findall(content))))
                extents = _ods_extents(content)
                content = _ODS_ERROR.sub(rb'string-value="#VALUE!"\1"string"', content)
            else:
                extents = [_xlsx_extent(content)]
                marked = rb'\1 t="str"><v>%s</v></c>' % NOT_WORKED_OUT.encode()
                content = _NO_RESULT.sub(marked, content)
                if b't="e"' in content or b"t='e'" in content:
                    content = _ERROR_TYPE.sub(rb"\1str", content)
            for height, width in extents:
                cells += height * width
                check_size(file, height, cells)
            copy.writestr(name, content)
    result.seek(0)
    return result


def _check_unpacked(file: object, size: int) -> None:
    if size > MAX_UNPACKED_BYTES:
        message = _("this workbook unpacks to more than the limit of {size} MB")
        raise InputError(file, message.format(size=MAX_UNPACKED_BYTES // 1_000_000))


def _xlsx_extent(content: bytes) -> tuple[int, int]:
    height, columns = 0, set()
    for cell in _FILLED_CELL.finditer(content):
        columns.add(cell[1])
        height = max(height, int(cell[2]))
    width = 0
    for letter in max(columns, key=lambda name: (len(name), name), default=b"").upper()[:9]:
        width = width * 26 + letter - ord("A") + 1
    return height, width


def _ods_extents(content: bytes) -> list[tuple[int, int]]:
    extents = [(0, 0)]
    row = column = 0
    for tag in _ODS_TAG.finditer(content):
        kind, attributes = tag.groups()
        repeated = _REPEATED.search(attributes)
        count = int(repeated[1]) if repeated else 1
        if not kind:
            extents.append((0, 0))
            row = 0
        elif kind == b"-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value" in attributes or b"formula" in attributes:
                extents[-1] = (row, max(extents[-1][1], column))
    return extents


def _unmerged(tab: "CalamineSheet") -> Sequence[Sequence[object]]:
    """A cell merged down several rows, such as one night's date, counts in each of them."""
    rows = tab.to_python(skip_empty_area=False)
    filled = set()
    for (top, column), (bottom, _right) in tab.merged_cell_ranges or ():
        for row in range(top + 1, min(bottom + 1, len(rows))):
            if (row, column) in filled or column >= len(rows[row]):
                break
            filled.add((row, column))
            rows[row][column] = rows[top][column]
    return rows


def _grid(rows: Sequence[Sequence[object]]) -> Grid:
    numbered = ((line, [_cell(value) for value in row]) for line, row in enumerate(rows, 1))
    return [(line, cells) for line, cells in numbered if any(cell != "" for cell in cells)]


def _cell(value: object) -> Cell:
    if isinstance(value, float):
        # A spreadsheet shows 15 digits, and that is the number which its user means.
        return int(value) if value.is_integer() else Decimal(f"{value:.15g}")
    return value if isinstance(value, int | date) else str(value).strip()
