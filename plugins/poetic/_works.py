"""Cutting works into tiles.

A work is its verses. Its title, signatures, dates, footnotes and the numbers of stanzas or lines
give no tiles. A doubtful line is taken for a verse, and `read_lines` shows what was cut.
"""

import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import pairwise
from pathlib import PurePath
from typing import NamedTuple

from regimento.plugin.files import InputError
from regimento.plugin.text import N_, _, plain
from regimento.plugins import verse
from regimento.plugins.poetic._words import key, tidy, words_in

MAX_WORK_BYTES = 200_000
MAX_WORDS = 2000
MAX_LETTERS = 50
CLASSES = {
    "noun": N_("Nouns"),
    "adjective": N_("Adjectives"),
    "verb": N_("Verbs"),
    "other": N_("Other words"),
}

_LONGEST_VERSE = 100
_NUMBERING = re.compile(r"\W*(?:\d+|(?=[IVX])X{0,3}(?:I[XV]|V?I{0,3}))\W*")
_LINE_NUMBER = re.compile(r"^\s*\d{1,4}(?:[.)]\s|\t|\s\s)")
_IN_THE_MARGIN = re.compile(rf"{_LINE_NUMBER.pattern}|(?:\t|\s\s)\d{{1,4}}\s*$")
_MARKED_TITLE = re.compile(r"#+ ?|t[ií]tulo ?: ?|title ?: ?", re.IGNORECASE)
_UNDERLINE = re.compile(r"[-=_~]{3,}")
_BYLINE = re.compile(r"\W*(?:autora?|autoria|author) ?:", re.IGNORECASE)
_NAME_LINKS = {"por", "by", "de", "da", "do", "das", "dos", "e"}


class Tile(NamedTuple):
    word: str
    word_class: str
    context: str = ""
    """The words around it in its work, by which the anchor checks the class."""


class Work(NamedTuple):
    title: str
    tiles: tuple[Tile, ...]

    @property
    def words(self) -> int:
        return len(self.tiles)

    def __str__(self) -> str:
        return self.title


class WorkLine(NamedTuple):
    number: int
    text: str
    kind: str
    """`verse`, which alone gives tiles, or `title`, `signature`, `date`, `footnote` or `number`."""


def cut_works(texts: Sequence[tuple[str, str]], as_written: bool = False) -> tuple[Work, ...]:
    """One work for each file name and text, each with a title of its own.

    `as_written` cuts signatures, dates and footnotes too, as some stored matches were dealt.
    """
    works: dict[str, Work] = {}
    for name, text in texts:
        work = _cut(name, text, as_written)
        while title_key(work.title) in works:
            work = work._replace(title=f"{work.title} ({len(works) + 1})")
        works[title_key(work.title)] = work
    return tuple(works.values())


def title_key(title: str) -> str:
    """What tells two works apart in a collection, where a title may have been typed again."""
    return plain(" ".join(words_in(title)))


def shipped_works() -> tuple[Work, ...]:
    poems = files(__package__).joinpath("poems.txt").read_text(encoding="utf-8")
    return cut_works([("poems.txt", poem) for poem in poems.split("\n\n\n")])


def checked_word(word: str, file: str, line: int) -> str:
    if len(word) > MAX_LETTERS:
        message = _('"{word}…" is longer than a tile, which holds {limit} letters')
        raise InputError(file, message.format(word=word[:20], limit=MAX_LETTERS), line)
    if not verse.scan(word).natural:
        message = _('"{word}" cannot be read as Portuguese')
        raise InputError(file, message.format(word=word), line)
    return key(word)


def check_length(words: int, file: str) -> None:
    if words > MAX_WORDS:
        message = _("a work may have at most {limit} words")
        raise InputError(file, message.format(limit=MAX_WORDS))


def read_lines(name: str, text: str, as_written: bool = False) -> tuple[str, list[WorkLine]]:
    """A work's title, if it has one, and what each of its lines is taken for."""
    check_length(sum(any(map(str.isalpha, each)) for each in text.split()), name)
    written = text.splitlines()
    whole = [tidy(_LINE_NUMBER.sub("", line)) for line in written]
    _refuse_garbled(name, whole)
    notes, lines = {}, whole
    if not as_written:
        notes = verse.notes_in(written)
        lines = [tidy(verse.without_marks(_IN_THE_MARGIN.sub("", line))) for line in written]
        lines = ["" if index in notes else line for index, line in enumerate(lines)]
    title, start = _heading(lines)
    found = []
    for index, line in enumerate(lines):
        if index in notes:
            found.append(WorkLine(index + 1, whole[index], notes[index]))
        elif _has_words(line):
            kind = "signature" if _BYLINE.match(line) else "verse"
            if index < start:
                kind = "signature" if any(each.kind == "title" for each in found) else "title"
            found.append(WorkLine(index + 1, line, kind))
        elif words_in(whole[index]):
            found.append(WorkLine(index + 1, whole[index], "number"))
    return title, found


def _cut(name: str, text: str, as_written: bool) -> Work:
    title, lines = read_lines(name, text, as_written)
    rows = [(line.number, words_in(line.text)) for line in lines if line.kind == "verse"]
    check_length(sum(len(words) for _number, words in rows), name)
    tiles = tuple(tile for number, words in rows for tile in _tiles(words, name, number))
    # An empty work is known by its file, which is what the anchor has to mend.
    path = PurePath(name)
    return Work((title or tidy(path.stem) or "?") if tiles else tidy(path.name), tiles)


def _refuse_garbled(name: str, lines: list[str]) -> None:
    if lines and re.match(r"\{\\rtf|<(?:!doctype|html|\?xml)|%PDF", lines[0], re.IGNORECASE):
        raise InputError(name, _("this is not a text file; save it as plain text"))
    for number, line in enumerate(lines, 1):
        if re.search("\ufffd|[a-z]Ã[£©§¡¢]", line):
            message = _("the accents were damaged when this file was saved; copy the work again")
            raise InputError(name, message, number)


def _tiles(words: list[str], file: str, line: int) -> Iterator[Tile]:
    keys = [checked_word(word, file, line) for word in words]
    for index, word_class in enumerate(verse.word_classes(words)):
        yield Tile(keys[index], word_class, " ".join(words[max(index - 6, 0) : index + 7]))


def _has_words(line: str) -> bool:
    return bool(words_in(line)) and not _NUMBERING.fullmatch(line)


def _heading(lines: list[str]) -> tuple[str, int]:
    """The title, if there is one, and the index of the first line after the heading."""
    filled = [index for index, line in enumerate(lines) if _has_words(line)]
    if not filled:
        return "", 0
    first, last = filled[0], filled[0]
    title, body = lines[first], filled[1:]
    if len(body) > 1 and _is_name(lines[body[0]]) and body[1] > body[0] + 1:
        last, *body = body
    if marked := _MARKED_TITLE.match(title):
        title = title[marked.end() :]
    elif not _looks_like_title(lines, first, last, body):
        return "", 0
    return title.strip('*_#"“” ')[:_LONGEST_VERSE], last + 1


def _looks_like_title(lines: list[str], first: int, last: int, body: list[int]) -> bool:
    title = lines[first]
    if not body or len(title) > _LONGEST_VERSE or title.endswith((",", ";")):
        return False
    if _UNDERLINE.fullmatch(lines[first + 1]):
        return True
    if title.isupper() and not lines[body[0]].isupper():
        return True
    # Where every line stands alone, standing alone says nothing.
    gaps = [after - before for before, after in pairwise(body)]
    in_prose = len(lines[body[0]]) > _LONGEST_VERSE
    return body[0] - last > (1 if in_prose else min(gaps, default=len(lines)))


def _is_name(line: str) -> bool:
    names = [word for word in words_in(line) if key(word) not in _NAME_LINKS and word.isalpha()]
    capitals = all(word[0].isupper() for word in names)
    return bool(_BYLINE.match(line)) or (1 < len(names) < 6 and capitals and line[-1] not in ",;!?")
