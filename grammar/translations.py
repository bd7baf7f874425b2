"""Joins a rule file to the translations beside it, as if they had been written in it.

A translations file repeats the headings, the prose and the quoted phrases of its rule file, each
followed by its translation. The original is the key, so a translation of words that have since
changed is never shown: it is stale.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeVar, get_args, get_type_hints

from regimento.grammar import tree
from regimento.grammar.citations import cited_by, provisions_in
from regimento.grammar.diagnostics import Diagnostic
from regimento.grammar.syntax import Node, Place
from regimento.support.i18n import _

N = TypeVar("N", bound=Node)


class Passage(NamedTuple):
    """A phrase, or a provision's prose, with the translations that follow it."""

    citation: str
    original: Sequence[tree.Words]
    translated: Sequence[tree.Words]
    is_value: bool = False  # which the rules may compare, so that it need not be translated

    @property
    def key(self) -> tuple[str, type, str]:
        """Where the lines of prose break is no part of what they say."""
        words = " ".join(line.text for line in self.original)
        return self.citation, type(self.original[0]), " ".join(words.split())

    @property
    def place(self) -> Place:
        return (*self.original, *self.translated)[0].place


def passages(file: tree.File) -> Iterator[Passage]:
    """All that a file says to people. Its examples are for its authors."""
    for citation, heading, lines in provisions_in(file.statements):
        if prose := [line for line in lines if isinstance(line, tree.Prose)]:
            yield _prose(citation, prose)
        nodes = [node for line in lines if _is_spoken(line) for node in line.walk()]
        title = [heading.title] if heading and heading.title else []
        for_people = {*title, *(phrase for node in nodes for phrase in _phrases(node))}
        for phrase in (node for node in (*title, *nodes) if isinstance(node, tree.Phrase)):
            yield _phrase(citation, phrase)._replace(is_value=phrase not in for_people)


def _phrase(citation: str, phrase: tree.Phrase) -> Passage:
    return Passage(citation, phrase.strings[:1], phrase.strings[1:])


def _is_spoken(line: tree.Statement) -> bool:
    return not isinstance(line, tree.Example | tree.Prose)


def _prose(citation: str, lines: Sequence[tree.Prose]) -> Passage:
    original = [line for line in lines if not line.language]
    return Passage(citation, original, [line for line in lines if line.language])


@cache
def _phrase_fields(kind: type) -> list[str]:
    """A field that can hold nothing but a phrase is for people. Any other text is a value."""
    hints = get_type_hints(kind).items()
    return [name for name, hint in hints if tree.Phrase in (hint, *get_args(hint))]


def _phrases(node: Node) -> list[object]:
    kind: type = type(node)
    return [getattr(node, name) for name in _phrase_fields(kind)]


def misplaced(translations: tree.File) -> Iterator[Diagnostic]:
    fitting = tree.Ruleset | tree.Amendment | tree.Prose | tree.Translation | tree.Spellings
    for _citation, _heading, lines in provisions_in(translations.statements):
        for line in lines:
            if not isinstance(line, fitting | tree.Broken | tree.BrokenHeading):
                hint = _("Translations hold only headings, prose, quoted phrases and names.")
                yield Diagnostic(line.place, _("this line cannot stand here"), hint)
    for passage in passages(translations):
        if not passage.original:
            hint = _("Copy the words that it translates above it, on lines that begin with >.")
            yield Diagnostic(passage.place, _("this translation has no original"), hint)


def translated(file: tree.File, translations: tree.File) -> tree.File:
    return file._replace(statements=_Joiner(file, translations).lines(file.statements, ""))


class _Joiner:
    def __init__(self, file: tree.File, translations: tree.File) -> None:
        # The translation of a heading or a reason is not meant for a value with the same words.
        said = list(passages(file))
        for_people = {passage.key for passage in said if not passage.is_value}
        self._spared = {each.place for each in said if each.is_value and each.key in for_people}
        self._known: dict[object, list[tree.Words]] = {}
        for passage in passages(translations):
            if passage.original:
                self._known.setdefault(passage.key, []).extend(passage.translated)
        self._names: dict[str, list[tree.Statement]] = {}
        for citation, _heading, lines in provisions_in(translations.statements):
            names = (line for line in lines if isinstance(line, tree.Spellings))
            self._names.setdefault(citation, []).extend(names)

    def _more(self, passage: Passage) -> list[tree.Words]:
        """A translation in the rule file itself comes first."""
        has = {words.language for words in passage.translated}
        if not passage.original or passage.place in self._spared:
            return []
        return [words for words in self._known.get(passage.key, ()) if words.language not in has]

    def lines(self, lines: Sequence[tree.Statement], citation: str) -> tuple[tree.Statement, ...]:
        joined = [self._line(line, citation) for line in lines]
        prose = _prose(citation, [line for line in lines if isinstance(line, tree.Prose)])
        more = [line for line in self._more(prose) if isinstance(line, tree.Prose)]
        return (*joined, *more, *self._names.pop(citation, ()))

    def _line(self, line: tree.Statement, citation: str) -> tree.Statement:
        if isinstance(line, tree.Article | tree.Paragraph):
            citation = cited_by(line, citation)
            heading = self._node(line.replace(body=()), citation)
            return heading.replace(body=self.lines(line.body, citation))
        return self._node(line, citation) if _is_spoken(line) else line

    def _node(self, node: N, citation: str) -> N:
        if isinstance(node, tree.Phrase):
            return node.replace(strings=(*node.strings, *self._more(_phrase(citation, node))))
        changes: dict[str, object] = {}
        for name, value in vars(node).items():
            if isinstance(value, Node):
                changes[name] = self._node(value, citation)
            elif type(value) is tuple:
                parts = (self._node(p, citation) if isinstance(p, Node) else p for p in value)
                changes[name] = tuple(parts)
        return node.replace(**changes)
