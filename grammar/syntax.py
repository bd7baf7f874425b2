"""The syntax tree.

A node's `kind` is the name of its rule or terminal in `rules.lark`, and its `parts` come in the
order written there, with `None` for what was left out. A statement also has the `body` that is
indented under it. Three kinds are built by the parser:

- `prose` and `string`: the language (or `None`), then texts and the expressions that were in braces
- `phrase`: a `string` for each language
- `broken`: a statement that did not parse, with the words that it held
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

from regimento.support.text import unaccented


class Source(NamedTuple):
    name: str
    text: str


class Place(NamedTuple):
    """A stretch of a source, by offsets into its text."""

    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


class Token(NamedTuple):
    terminal: str
    text: str
    start: int
    end: int


class Node:
    __slots__ = ("body", "kind", "parts", "place")

    def __init__(self, kind: str, parts: list[Any], place: Place) -> None:
        self.kind, self.parts, self.place = kind, parts, place
        self.body: list[Node] = []

    @property
    def text(self) -> str:
        """The words of a name or a string, or else the source on one line."""
        if self.kind == "name":
            return str(self.parts[0])
        if self.kind in ("string", "prose"):
            pieces = self.parts[1:]
            return "".join(p if isinstance(p, str) else "{" + p.text + "}" for p in pieces)
        return " ".join(self.place.text.split())

    @property
    def key(self) -> str:
        """A name in the form by which it is looked up."""
        return unaccented(self.text)

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting += [p for p in reversed(node.parts + node.body) if isinstance(p, Node)]

    def last_offset(self) -> int:
        """Where the statement ends, with all that is indented under it."""
        return self.body[-1].last_offset() if self.body else self.place.end

    def __repr__(self) -> str:
        return f"{self.kind}{self.parts}"


class File(NamedTuple):
    source: Source
    language: str  # of its first keyword
    statements: list[Node]


def in_language(phrase: Node, language: str) -> Node:
    """The string of a phrase that suits a reader: theirs, or else the first."""
    strings: list[Node] = phrase.parts
    return next((string for string in strings if string.parts[0] == language), strings[0])
