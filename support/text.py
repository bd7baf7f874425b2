"""Text as people really save and type it."""

import codecs
import errno
import os
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from regimento.support.errors import InputError, system_cause
from regimento.support.i18n import _

CONTROL_CHARACTERS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")
# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: str | Path, max_bytes: int) -> bytes:
    try:
        with open(path, "rb") as file:
            data = file.read(max_bytes + 1)
    except (OSError, ValueError) as error:
        # EINVAL is Windows' answer to a name that no file can have, such as *.rules.
        if getattr(error, "errno", 0) in (errno.ENOENT, errno.EINVAL) and not os.path.exists(path):
            raise InputError(path, _("there is no such file")) from None
        if os.path.isdir(path):  # Windows says only that permission is denied.
            raise InputError(path, _("this is a folder, not a file")) from None
        cause = system_cause(error)
        raise InputError(path, _("it cannot be read: {cause}").format(cause=cause)) from None
    if len(data) > max_bytes:
        message = _("the file is larger than the limit of {size} kB")
        raise InputError(path, message.format(size=max_bytes // 1000))
    return data


def decode(data: bytes, name: object) -> str:
    """Read by the byte-order mark, else as strict UTF-8, else as Windows-1252.

    Guessing libraries misread short Portuguese texts, so nothing else is tried. The result has
    composed accents and `\\n` line ends.
    """
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    for encoding in marked[:1] or _unmarked_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
            return unicodedata.normalize("NFC", text)
    raise InputError(name, _("this is not a text file; save it as plain text"))


def _unmarked_encodings(data: bytes) -> list[str]:
    # Latin text in UTF-16 has a zero in every other byte, which no other text has.
    start = data[:200]
    if start[1::2].count(0) > len(start) // 4:
        return ["utf-16-le"]
    if start[0::2].count(0) > len(start) // 4:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]


def read_text(path: str | Path, max_bytes: int) -> str:
    return decode(read_bytes(path, max_bytes), path)


@lru_cache(maxsize=1024)  # Checking rules asks for the same few names thousands of times.
def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def plain(text: str) -> str:
    """The form in which case, accents and spare spaces make no difference."""
    return " ".join(unaccented(text).casefold().split())


@lru_cache(maxsize=4096)
def word_key(word: str) -> str:
    """The form in which `Home Goals`, `home_goals` and `HomeGoals` are one word."""
    folded = unicodedata.normalize("NFKD", word).casefold()
    return re.sub(r"[\W_ʼ]+", "", plain(unicodedata.normalize("NFKC", folded))) or word.strip()


def visible(text: str, instead: str = "") -> str:
    """The text with `instead` for each character that does not print, tabs and line ends too."""
    return "".join(c if c.isprintable() else instead for c in text)


def with_escapes(text: str) -> str:
    """For quoting bad input: a character that does not print is shown by its code."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def quoted(value: object) -> str:
    """Someone's input, short and harmless enough to repeat in a message."""
    text = str(value)
    shown = with_escapes(text[:60])
    return f'"{shown}…"' if len(text) > 60 else f'"{shown}"'


def nearest(word: str, candidates: Iterable[str], least: int = 65) -> str | None:
    """The candidate that `word` is likeliest to be a slip for, if any is close."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        word, sorted(candidates), scorer=fuzz.ratio, processor=plain, score_cutoff=least
    )
    return found[0] if found else None


def as_singular(name: str) -> list[str]:
    """An unaccented name, and then what it may be the plural of, in English or in Portuguese."""
    head, joint, tail = name.partition("_")  # as in `tipos_de_jogo`
    return [name, *_singulars(name), *(each + joint + tail for each in _singulars(head) if tail)]


def _singulars(word: str) -> list[str]:
    return [word.removesuffix(many) + one for many, one in _PLURALS if word.endswith(many)]


_PLURALS = (
    *(("s", ""), ("es", ""), ("ies", "y")),
    *(("oes", "ao"), ("aes", "ao"), ("is", "l"), ("is", "il"), ("ns", "m")),
)
