"""XLS and XLSB files, which are runs of numbered records, made ready for calamine.

As with XLSX, each tab is measured first, and a cell with an error is turned into its text.
"""

import io
import struct
import zipfile
from collections.abc import Iterator, Mapping
from enum import IntEnum

from regimento.sheets.compound_files import container_of, stream_in
from regimento.sheets.marks import DAYS_TO_1904, Marks, Ready
from regimento.sheets.rows import check_size
from regimento.support.errors import InputError
from regimento.support.i18n import _

XLSB_INDEX = "xl/workbook.bin"
XLSB_LINKS = "xl/_rels/workbook.bin.rels"
_ERRORS = {0: "#NULL!", 7: "#DIV/0!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!", 42: "#N/A"}
_BIFF_8 = 0x600


class _Xls(IntEnum):
    FORMULA = 0x06
    END = 0x0A
    DATE_MODE = 0x22
    PASSWORD = 0x2F
    TAB = 0x85
    NUMBERS = 0xBD
    TEXTS = 0xFC
    DIMENSIONS = 0x200
    TEXT = 0x204
    FLAG_OR_ERROR = 0x205
    ROW = 0x208
    START = 0x809


_XLS_CELLS = (_Xls.FORMULA, _Xls.NUMBERS, _Xls.TEXT, _Xls.FLAG_OR_ERROR, 0xD6, 0xFD, 0x203, 0x27E)


class _Xlsb(IntEnum):
    ROW = 0
    BLANK = 1
    ERROR = 3
    TEXT = 6
    FORMULA_ERROR = 11
    DIMENSIONS = 0x94
    PROPERTIES = 0x99
    TAB = 0x9C
    MERGE = 0xB0


_XLSB_CELLS = range(1, 12)
_XLSB_NEXT_CELLS = range(12, 19)  # The first seven kinds again, with no column: it is the next.


def _error(code: int) -> str:
    return _ERRORS.get(code, "#VALUE!")


def _reach(marks: Marks, row: int, column: int) -> None:
    height, width = marks.extent
    marks.extent = max(height, row + 1), max(width, column + 1)


def _check_extents(file: object, tabs: list[Marks]) -> None:
    extents = [tab.extent for tab in tabs]
    check_size(file, max(extents, default=(0, 0))[0], sum(rows * width for rows, width in extents))


def _xls_records(stream: bytes, start: int) -> Iterator[tuple[int, bytes]]:
    """Those of one part, up to its end. A chart is a part within a tab, and is passed over."""
    depth = 0
    while True:
        kind, size = struct.unpack_from("<HH", stream, start)
        data, start = stream[start + 4 : start + 4 + size], start + 4 + size
        if kind == _Xls.START:
            depth += 1
        if depth < 2:
            yield kind, data
        if kind == _Xls.END:
            depth -= 1
        if depth < 1:
            return


def _xls_record(kind: int, data: bytes) -> bytes:
    return struct.pack("<HH", kind, len(data)) + data


def ready_xls(file: object, data: bytes) -> Ready:
    stream = stream_in(data, ("Workbook", "Book"))
    index = list(_xls_records(stream, 0)) if stream else []
    said = dict(index)
    if _Xls.PASSWORD in said or stream_in(data, ("EncryptedPackage",)) is not None:
        raise InputError(file, _("this workbook has a password; save a copy without one"))
    if not stream or int.from_bytes(said.get(_Xls.TEXTS, b"")[4:8], "little") > len(stream):
        raise ValueError("there is no workbook in it")
    is_unicode = int.from_bytes(said[_Xls.START][:2], "little") >= _BIFF_8
    head, body, tabs = bytearray(), bytearray(), []
    head_size = sum(4 + len(record) for _kind, record in index)
    room = len(stream)
    for kind, record in index:
        if kind == _Xls.TAB:
            start = int.from_bytes(record[:4], "little")
            record = struct.pack("<I", head_size + len(body)) + record[4:]
            tabs.append(Marks())
            for inner_kind, inner in _xls_records(stream, start):
                body += _xls_marked(inner_kind, inner, tabs[-1], is_unicode)
                room -= 4 + len(inner)
            if room < 0:
                raise ValueError("its tabs overlap")
        head += _xls_record(kind, record)
    _check_extents(file, tabs)
    days_ahead = DAYS_TO_1904 if said.get(_Xls.DATE_MODE, b"").startswith(b"\1") else 0
    return Ready(io.BytesIO(container_of("Workbook", bytes(head + body))), tabs, days_ahead)


def _xls_marked(kind: int, data: bytes, marks: Marks, is_unicode: bool) -> bytes:
    """The record as calamine is to have it."""
    if kind == _Xls.DIMENSIONS:  # by which it would reserve memory
        return b""
    if kind == _Xls.ROW and data[12] & 0x20:
        line = int.from_bytes(data[:2], "little") + 1
        marks.hidden.append(range(line, line + 1))
    elif kind in _XLS_CELLS:
        row, column = struct.unpack_from("<HH", data)
        _reach(marks, row, column + (len(data) - 12) // 6 if kind == _Xls.NUMBERS else column)
        error = None
        if kind == _Xls.FLAG_OR_ERROR and data[7]:
            error = _error(data[6])
        elif kind == _Xls.FORMULA and data[6] == 2 and data[12:14] == b"\xff\xff":
            error = _error(data[8])
        if error:
            length = struct.pack("<Hx" if is_unicode else "<H", len(error))
            return _xls_record(_Xls.TEXT, data[:6] + length + error.encode())
    return _xls_record(kind, data)


def _xlsb_records(part: bytes) -> Iterator[tuple[int, bytes]]:
    stream = io.BytesIO(part)

    def number(most_bytes: int) -> int:
        value = 0
        for shift in range(0, 7 * most_bytes, 7):
            byte = stream.read(1)[0]
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        return value

    while stream.tell() < len(part):
        kind, size = number(2), number(4)
        if len(data := stream.read(size)) < size:
            raise ValueError("a record is cut short")
        yield kind, data


def _xlsb_record(kind: int, data: bytes) -> bytes:
    start = bytearray()
    for number in (kind, len(data)):
        while number >= 0x80:
            start.append(number & 0x7F | 0x80)
            number >>= 7
        start.append(number)
    return bytes(start) + data


def ready_xlsb(file: object, book: zipfile.ZipFile, targets: Mapping[str, str]) -> Ready:
    """`targets` are the names of its parts, by the key that its index knows each by."""
    tabs, days_ahead = [], 0
    wanted = {XLSB_INDEX, XLSB_LINKS, "_rels/.rels", "xl/sharedStrings.bin", "xl/styles.bin"}
    parts = {name: book.read(name) for name in wanted.intersection(book.namelist())}
    for kind, data in _xlsb_records(parts[XLSB_INDEX]):
        if kind == _Xlsb.PROPERTIES and data[0] & 1:
            days_ahead = DAYS_TO_1904
        elif kind == _Xlsb.TAB:
            (length,) = struct.unpack_from("<i", data, 8)
            if length < 0:  # A module of macros has no part.
                continue
            name = targets[data[12 : 12 + 2 * length].decode("utf-16-le")]
            if name in parts:
                raise ValueError("its tabs overlap")
            tabs.append(Marks())
            parts[name] = b"".join(_xlsb_marked(book.read(name), tabs[-1]))
    _check_extents(file, tabs)
    with zipfile.ZipFile(result := io.BytesIO(), "w") as copy:
        for name, part in parts.items():
            copy.writestr(name, part)
    return Ready(result, tabs, days_ahead)


def _xlsb_marked(part: bytes, marks: Marks) -> Iterator[bytes]:
    """The records as calamine is to have them."""
    row = column = 0
    for kind, data in _xlsb_records(part):
        if kind in _XLSB_NEXT_CELLS:
            kind = _XLSB_CELLS[_XLSB_NEXT_CELLS.index(kind)]
            data = struct.pack("<I", column + 1) + data
        if kind == _Xlsb.ROW:
            row, column = int.from_bytes(data[:4], "little"), -1
            if data[11] & 0x10:
                marks.hidden.append(range(row + 1, row + 2))
        elif kind == _Xlsb.DIMENSIONS:
            data = bytes(len(data))
        elif kind == _Xlsb.MERGE:
            top, bottom, left, right = struct.unpack_from("<4I", data)
            marks.merges.append(((top, left), (bottom, right)))
        elif kind in _XLSB_CELLS:
            column = int.from_bytes(data[:4], "little")
            if kind != _Xlsb.BLANK:
                _reach(marks, row, column)
            if kind in (_Xlsb.ERROR, _Xlsb.FORMULA_ERROR):
                text = _error(data[8])
                kind = _Xlsb.TEXT
                data = data[:8] + struct.pack("<I", len(text)) + text.encode("utf-16-le")
        yield _xlsb_record(kind, data)
