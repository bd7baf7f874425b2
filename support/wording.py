"""Texts that are kept before anyone reads them. `str()` words one for the reader of the moment.

They are plain values: equal when they say the same, and safe to pickle and to share among threads.
"""

import datetime
from collections.abc import Callable, Iterable, Iterator, Sequence
from string import Formatter
from typing import Any

from regimento.support.i18n import LANGUAGES, _, language, ngettext, show_day


class Wording:
    __slots__ = ()

    def __str__(self) -> str:
        raise NotImplementedError

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)

    def parts(self) -> Iterator["Text"]:
        """What it is made of for this reader, so that a page can write a date in its own way."""
        yield self


Text = str | Wording


def parts_of(text: object) -> Iterable[Text]:
    return text.parts() if isinstance(text, Wording) else (str(text),)


class Message(Wording):
    """One of the catalogue's messages, with its values. A value may be a `Wording` itself."""

    __slots__ = ("text", "values")

    def __init__(self, text: str, /, **values: object) -> None:
        self.text, self.values = text, values

    def __str__(self) -> str:
        return self._template().format(**self.values)

    def _template(self) -> str:
        return _(self.text)

    def parts(self) -> Iterator[Text]:
        for words, name, specification, _conversion in Formatter().parse(self._template()):
            yield words
            if name:
                value = self.values[name]
                yield from parts_of(format(value, specification) if specification else value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.text!r}, **{self.values!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.text, self.values) == (other.text, other.values)

    def __hash__(self) -> int:
        return hash(self.text)


class Plural(Message):
    """A message whose form goes by its `count`."""

    __slots__ = ("_count", "_plural")

    def __init__(self, singular: str, plural: str, /, count: int, **values: object) -> None:
        super().__init__(singular, count=count, **values)
        self._plural, self._count = plural, count

    def _template(self) -> str:
        return ngettext(self.text, self._plural, self._count)


class Shown(Wording):
    """A value, with the function that writes it in the reader's way."""

    __slots__ = ("_write", "value")

    def __init__(self, write: Callable[[Any], str], value: Any) -> None:
        self._write, self.value = write, value

    def __str__(self) -> str:
        return self._write(self.value)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.value!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shown) and (self._write, self.value) == (other._write, other.value)

    def __hash__(self) -> int:
        return hash(self.value)


class Day(Shown):
    __slots__ = ()

    def __init__(self, day: datetime.date | None) -> None:
        super().__init__(show_day, day)


class Phrase(Wording):
    """Words that no catalogue has, in each of `LANGUAGES`, with values among them.

    A phrase never holds another, so however one is built up, it stays flat and its size is known.
    """

    __slots__ = ("versions",)

    def __init__(self, versions: tuple[tuple[Text, ...], ...]) -> None:
        self.versions = versions

    def __reduce__(self) -> tuple[object, ...]:
        return Phrase, (self.versions,)

    def parts(self) -> Iterator[Text]:
        for part in self._own():
            yield from parts_of(part)

    def _own(self) -> tuple[Text, ...]:
        return self.versions[LANGUAGES.index(language())]

    def __str__(self) -> str:
        return "".join(map(str, self._own()))

    def __bool__(self) -> bool:
        return bool(self._own())

    def __repr__(self) -> str:
        return f"Phrase({self.versions!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Phrase) and self.versions == other.versions

    def __hash__(self) -> int:
        return hash(self.versions)


def phrase(versions: Sequence[Sequence[Text]]) -> Text:
    """From the pieces for each of `LANGUAGES`. Words that all read alike stay a `str`."""
    flat = tuple([_flattened(pieces, index) for index, pieces in enumerate(versions)])
    first = flat[0]
    if len(first) < 2 and flat.count(first) == len(flat):
        return first[0] if first else ""
    return Phrase(flat)


def joined(pieces: Iterable[Text], between: str = "") -> Text:
    listed = list(pieces)
    words = [piece for piece in listed if isinstance(piece, str)]
    if len(words) == len(listed):
        return between.join(words)
    return phrase([[each for piece in listed for each in (between, piece)][1:]] * len(LANGUAGES))


def length_of(text: Text) -> int:
    """In the longest language. A value that has yet to be written counts as one character."""
    if isinstance(text, Phrase):
        return max([sum(map(length_of, version)) for version in text.versions])
    return len(text) if isinstance(text, str) else 1


def _flattened(pieces: Sequence[Text], index: int) -> tuple[Text, ...]:
    flat: list[Text] = []
    words = ""
    for piece in pieces:
        for part in piece.versions[index] if isinstance(piece, Phrase) else (piece,):
            if isinstance(part, str):
                words += part
            else:
                flat += (words, part) if words else (part,)
                words = ""
    return (*flat, words) if words else tuple(flat)
