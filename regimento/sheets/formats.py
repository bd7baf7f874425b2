"""Files that are none of ours, named for what they are."""

import json
import re

from regimento.core.league.events.events import Events, event_key
from regimento.support.errors import InputError
from regimento.support.i18n import N_, _

_BY_START = {
    rb"%PDF-": "PDF",
    rb"\x89PNG\r\n": "PNG",
    rb"\xff\xd8\xff": "JPEG",
    rb"GIF8[79]a": "GIF",
    rb"RIFF....WEBP": "WebP",
    rb"....ftyp(?:hei|mif)": "HEIC",
    rb"\x1f\x8b": "gzip",
    rb"BZh\d1AY": "bzip2",
    rb"\xfd7zXZ": "xz",
    rb"\x28\xb5\x2f\xfd": "Zstandard",
    rb"7z\xbc\xaf": "7z",
    rb"Rar!\x1a": "RAR",
    rb"SQLite format 3": "SQLite",
    rb"....Standard (?:Jet|ACE) DB": "Access",
    rb"\x09[\0\2\4][\4\6]\0": "Excel 2-4",
    rb"PAR1\x15": "Parquet",
    rb"\{\\rtf": "RTF",
}
_BY_PART = {
    b"word/document.xml": "Word",
    b"ppt/presentation.xml": "PowerPoint",
    b"Index/Document.iwa": "Numbers",
    b"opendocument.text": "ODT",
    "WordDocument".encode("utf-16-le"): "Word",
}
_WORKBOOK_PARTS = (b"xl/", b"xl\\", b"content.xml")
_BY_TEXT = {
    r"(?is)\s*(?=<).{0,2000}?<(?:!doctype html|html|table)[\s>]": "HTML",
    r"(?s)\s*<(?:\?xml|!DOCTYPE|[\w:]+(?:>\s*<|\s+[\w:]+=))": "XML",
    r"\s*\(\s*;\s*[A-Z]{2}\[": "SGF",
    r"BEGIN:VCALENDAR": "iCalendar",
}
_UNSUPPORTED = N_(
    "this format is not supported: {format}. These are: CSV, XLSX, XLS, XLSB, ODS, JSON Lines, "
    "and exports of BG Stats (JSON), BoardGameGeek (XML), PGN and TRF"
)


def unsupported(file: object, name: str) -> InputError:
    return InputError(file, _(_UNSUPPORTED).format(format=name))


def refuse_other_binary(file: object, data: bytes) -> None:
    for start, name in _BY_START.items():
        if re.match(start, data, re.DOTALL):
            raise unsupported(file, name)
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")) and (kind := _other_archive(data)):
        message = _("this is not an XLSX or ODS workbook; {cause}")
        raise InputError(file, message.format(cause=unsupported(file, kind).cause))


def _other_archive(data: bytes) -> str | None:
    """By the names of its parts, which stand in it as they are."""
    is_whole_zip = data.startswith(b"PK") and b"PK\x05\x06" in data[-70_000:]
    if b"xl/workbook." in data or "Workbook\0".encode("utf-16-le") in data:
        return None
    if kind := next((name for part, name in _BY_PART.items() if part in data), None):
        return kind
    return "ZIP" if is_whole_zip and not any(part in data for part in _WORKBOOK_PARTS) else None


def other_format(text: str, events: Events) -> str | None:
    if _is_a_document(text, events):
        return _("JSON of another program")
    return next((name for start, name in _BY_TEXT.items() if re.match(start, text[:5000])), None)


def _is_a_document(text: str, events: Events) -> bool:
    """One JSON object that holds others, and is no event."""
    try:
        value = json.loads(text) if text.lstrip().startswith("{") else {}
    except (ValueError, RecursionError):
        return False
    is_event = event_key(value) or any(e.record.find(key) for e in events for key in value)
    return not is_event and any(isinstance(inner, list | dict) for inner in value.values())
