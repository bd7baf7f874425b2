"""The central collection as a spreadsheet: one row for each tile, for the anchor to correct.

Columns are found by their headings, in either language, so they may be moved and others added.
"""

import csv
import io
from collections.abc import Iterator, Sequence
from typing import Any

from regimento.plugin.files import InputError, read_csv, write_csv
from regimento.plugin.text import _, language, nearest, plain
from regimento.plugins.poetic._words import tidy, words_in
from regimento.plugins.poetic._works import Tile, Work, check_length, checked_word, title_key

# The English and the Portuguese spelling are written, and the rest are also read.
_COLUMNS = {
    "word": ("word", "palavra", "tile", "peça"),
    "class": ("class", "classe"),
    "work": ("work", "obra"),
    "context": ("context", "contexto"),
}
_CLASSES = {
    "noun": ("noun", "substantivo", "nouns", "substantivos", "subst", "s", "n"),
    "adjective": ("adjective", "adjetivo", "adjectives", "adjetivos", "adjectivo", "adj", "a"),
    "verb": ("verb", "verbo", "verbs", "verbos", "v"),
    "other": ("other", "outra", "others", "outras", "outro", "outros", "o"),
}
_NEEDED = ("word", "class", "work")
_HEADINGS_WITHIN = 50  # rows


def _rows(works: Sequence[Work], tongue: int) -> Iterator[Sequence[str]]:
    yield [names[tongue] for names in _COLUMNS.values()]
    for work in works:
        for tile in work.tiles:
            yield tile.word, _CLASSES[tile.word_class][tongue], work.title, tile.context


def write_collection(works: Sequence[Work]) -> str:
    headings, *rows = _rows(works, int(language() == "pt"))
    return write_csv(headings, rows).decode("utf-8")


def stored_collection(works: Sequence[Work]) -> str:
    """The collection for a match file, which is the same whoever saves it, in any language."""
    output = io.StringIO()
    csv.writer(output, lineterminator="\n").writerows(_rows(works, 0))
    return output.getvalue()


def read_collection(file: str, text: str) -> tuple[Work, ...]:
    grid = read_csv(file, text, lambda cells: len(_columns(cells)))
    headers = (cells for _line, cells in grid[:_HEADINGS_WITHIN])
    header = next((cells for cells in headers if _columns(cells).keys() >= set(_NEEDED)), None)
    if header is None:
        message = _("a collection needs a row of headings with the columns word, class and work")
        raise InputError(file, message)
    columns = _columns(header)
    works: dict[str, tuple[str, list[Tile]]] = {}
    title = ""
    for line, cells in grid[[cells for _line, cells in grid].index(header) :]:
        row = {name: _cell(cells, columns.get(name)) for name in _COLUMNS}
        # The anchor drops a tile by emptying its word.
        if not words_in(row["word"]) or row["word"].startswith("#") or cells == header:
            continue
        title = row["work"] or title
        if not title:
            raise InputError(file, _("this tile does not say which work it is from"), line)
        tiles = works.setdefault(title_key(title), (title, []))[1]
        tiles.append(_tile(row, file, line))
        check_length(len(tiles), file)
    return tuple(Work(title, tuple(tiles)) for title, tiles in works.values())


def _cell(cells: list[str], index: int | None) -> str:
    return tidy(cells[index]) if index is not None and index < len(cells) else ""


def _meaning(text: str, spellings: dict[str, Any]) -> str | None:
    typed = plain(text).strip(".:* ")
    return next((name for name, each in spellings.items() if typed in map(plain, each)), None)


def _columns(cells: list[str]) -> dict[str, int]:
    found = {_meaning(tidy(cell), _COLUMNS): index for index, cell in reversed([*enumerate(cells)])}
    return {name: index for name, index in found.items() if name}


def _tile(row: dict[str, str], file: str, line: int) -> Tile:
    words = words_in(row["word"])
    if len(words) != 1:
        message = _('a tile holds one word, and "{text}" is not one')
        raise InputError(file, message.format(text=row["word"][:60]), line)
    word_class = _meaning(row["class"], _CLASSES)
    if word_class is None:
        message = _('"{word}" has the class "{text}"; write noun, adjective, verb or other')
        cause = message.format(word=words[0][:60], text=row["class"][:60])
        if close := nearest(row["class"], (n for each in _CLASSES.values() for n in each[:2])):
            cause += " " + _('(did you mean "{name}"?)').format(name=close)
        raise InputError(file, cause, line)
    return Tile(checked_word(words[0], file, line), word_class, row["context"])
