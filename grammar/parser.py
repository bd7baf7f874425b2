"""Reads a whole file into nested statements, and collects every mistake on the way.

A statement goes on over the next line when that line is indented further and the grammar can take
its first word. After a mistake, reading starts afresh at the next statement.
"""

import re
from typing import NamedTuple

import lark

from regimento.grammar import tree
from regimento.grammar.building import Part, from_rule, from_token
from regimento.grammar.diagnostics import Diagnostic, RulesError, mistake
from regimento.grammar.keywords import KEYWORDS, language_of
from regimento.grammar.nesting import nest
from regimento.grammar.scanner import scan, scan_line
from regimento.grammar.statement import END, StatementParser
from regimento.grammar.syntax import Place, Source, Token
from regimento.support.i18n import _

MOST_NESTING = 60
_MOST_MISTAKES = 100
_MAY_ALIGN = {"_BECAUSE", "_AND", "_OR", "_CLOSE", "_CLOSE_LIST", "LANGUAGE"}
_HOLD_ACTIONS = {"_ON", "_AFTER", "_FOR_EACH", "_IF"}
_BRACES = re.compile(r"\{\{|\}\}|\\[\"\\]|\{[^{}]*\}|\{")


class _Line(NamedTuple):
    indent: int
    tokens: list[Token]


def read(
    source: Source, as_translations: bool = False
) -> tuple[tree.File, list[Diagnostic], list[Token]]:
    """The file, its mistakes, and all its tokens in order, with those of COMMENT and PROSE."""
    reader = _Reader(source, as_translations)
    statements = nest(reader.statements(), reader.mistakes)
    tokens = sorted(reader.tokens, key=lambda token: token.start)
    return tree.File(source, reader.language, statements), reader.mistakes, tokens


class _Reader:
    def __init__(self, source: Source, as_translations: bool) -> None:
        self.source, self.as_translations = source, as_translations
        self.tokens: list[Token] = []
        self.mistakes: list[Diagnostic] = []
        self.lines: list[_Line] = []
        for found in re.finditer(r".+", source.text):
            tokens = scan_line(source.text, *found.span())
            if tokens and tokens[-1].terminal == "COMMENT":
                self.tokens.append(tokens.pop())
            if tokens:
                margin = source.text[found.start() : tokens[0].start]
                self.lines.append(_Line(len(margin.expandtabs(4)), tokens))
        self.language = language_of(source.text)
        self.index = 0

    def statements(self) -> list[tuple[int, tree.Statement]]:
        found = []
        while self.index < len(self.lines) and len(self.mistakes) < _MOST_MISTAKES:
            first = self.index
            try:
                node = self._statement()
            except RulesError as error:
                self.mistakes += error.diagnostics
                node = self._skip(first)
            found.append((self.lines[first].indent, node))
        return found

    def _statement(self) -> tree.Statement:
        indent, tokens = self.lines[self.index]
        if tokens[0].terminal == "PROSE":
            self.index += 1
            self.tokens += tokens
            tag, _mark, words = tokens[0].text.partition(">")
            start = tokens[0].end - len(words.lstrip())
            pieces = self._pieces(start, start + len(words.strip()))
            place = Place(self.source, tokens[0].start, tokens[0].end)
            return tree.Prose(tag or None, pieces, place=place)
        is_phrase = self._opens_a_phrase(tokens)
        parser = StatementParser(self.source, self.language, "phrase" if is_phrase else "statement")
        unfinished: list[tuple[int, RulesError]] = []  # each line that the one before ran into
        try:
            found = self._convert(self._read_lines(parser, indent, unfinished), 0)
        except RulesError as error:
            causes = (cause for index, cause in unfinished if self._stands_alone(index))
            raise next(causes, error) from None
        node: tree.Statement = tree.Translation(found, place=found.place) if is_phrase else found
        self.tokens += parser.fed
        return node.replace(place=Place(self.source, parser.fed[0].start, parser.fed[-1].end))

    def _read_lines(
        self, parser: StatementParser, indent: int, unfinished: list[tuple[int, RulesError]]
    ) -> "lark.Tree[lark.Token]":
        while True:
            tokens = self.lines[self.index].tokens
            self.index += 1
            following = self.lines[self.index].tokens[:2] if self.index < len(self.lines) else []
            # Only a trailing comma needs to see the next line, to know if a field follows.
            ahead = following if tokens[-1].terminal == "_COMMA" else []
            parser.feed(tokens + ahead, last=len(tokens))
            if not following or not self._goes_on(parser, indent):
                return parser.finish(tokens[-1].end)
            if not parser.accepts(END) and self._opens_a_statement(parser):
                unfinished.append((self.index, parser.ends_too_soon(tokens[-1].end)))

    def _opens_a_statement(self, above: StatementParser) -> bool:
        """Whether the next line's first word does so, and is only a name to the statement above."""
        tokens = self.lines[self.index].tokens
        alone = StatementParser(self.source, self.language).read(tokens, 0)[0]
        if alone.terminal == "_IF":  # which is also how a value may begin
            return above.fed[0].terminal in _HOLD_ACTIONS
        return alone.terminal in KEYWORDS and above.read(tokens, 0)[0].terminal == "NAME"

    def _stands_alone(self, index: int) -> bool:
        try:
            StatementParser(self.source, self.language).feed(self.lines[index].tokens)
        except RulesError:
            return False
        return True

    def _opens_a_phrase(self, tokens: list[Token]) -> bool:
        return self.as_translations and tokens[0].terminal == "STRING"

    def _goes_on(self, parser: StatementParser, indent: int) -> bool:
        line = self.lines[self.index]
        first = line.tokens[0]
        if self._opens_a_phrase(line.tokens) and parser.accepts(END):
            return False
        if first.terminal == "PROSE":
            # A comparison that was carried over looks like prose, which no rule has under it.
            if first.text[0] != ">" or line.indent <= indent or not parser.accepts("COMPARE"):
                return False
            line.tokens[:] = scan(self.source.text, first.start, first.end)
            if line.tokens[-1].terminal == "COMMENT":
                self.tokens.append(line.tokens.pop())
        terminal = parser.read(line.tokens, 0)[0].terminal
        if line.indent <= indent:
            return line.indent == indent and terminal in _MAY_ALIGN and parser.accepts(terminal)
        return not parser.accepts(END) or (terminal != "_PARAGRAPH" and parser.accepts(terminal))

    def _skip(self, first: int) -> tree.Statement:
        """Pass over the rest of a broken statement, and its body unless it is a heading."""
        indent, tokens = self.lines[first]
        headings = "|".join(KEYWORDS["_ARTICLE"] + KEYWORDS["_PARAGRAPH"]).split("|")
        heading = indent == 0 or any(token.text.lower() in headings for token in tokens[:2])
        while not heading and self.index < len(self.lines) and self.lines[self.index][0] > indent:
            self.index += 1
        skipped = [token for line in self.lines[first : self.index] for token in line.tokens]
        self.tokens += skipped
        words = tuple(token.text for token in skipped if token.terminal == "WORD")
        place = Place(self.source, tokens[0].start, skipped[-1].end)
        return tree.BrokenHeading(place=place) if heading else tree.Broken(words, place=place)

    def _convert(self, found: "lark.Tree[lark.Token] | lark.Token | None", depth: int) -> Part:
        if found is None:
            return None
        if isinstance(found, lark.Token):
            place = Place(self.source, found.start_pos or 0, found.end_pos or 0)
            if found.type == "STRING":
                return tree.String(None, self._pieces(place.start + 1, place.end - 1), place=place)
            return from_token(found.type, str(found), place)
        place = Place(self.source, found.meta.start_pos, found.meta.end_pos)
        if depth > MOST_NESTING:
            message = _("this is nested more than {limit} levels deep").format(limit=MOST_NESTING)
            raise mistake(place, message, _("Split it with let."))
        parts = [self._convert(child, depth + 1) for child in found.children]
        return from_rule(str(found.data), parts, place)

    def _pieces(self, start: int, end: int) -> tuple[str | tree.Expression, ...]:
        """Split a text into its words and the values in braces."""
        text = self.source.text
        pieces: list[str | tree.Expression] = []
        for found in _BRACES.finditer(text, start, end):
            pieces.append(text[start : found.start()])
            start = found.end()
            if found[0] == "{":
                place = Place(self.source, *found.span())
                raise mistake(place, _("this { is never closed"), _("Write {{ for a plain brace."))
            if found[0] in ("{{", "}}") or found[0][0] == "\\":
                pieces.append(found[0][1])
            else:
                parser = StatementParser(self.source, self.language, "value")
                parser.feed(scan(text, found.start() + 1, found.end() - 1))
                pieces.append(self._convert(parser.finish(found.end() - 1), 0))
        return (*pieces, text[start:end])
