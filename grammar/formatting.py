"""Lays out a rule file in the usual way.

Only white space changes. Each line keeps its words as they were spelled, so the author still
chooses where a long statement breaks. The result is parsed again and held to the original's tree.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from regimento.grammar import tree
from regimento.grammar.diagnostics import RulesError, mistake, told_to_the_author
from regimento.grammar.parser import read
from regimento.grammar.syntax import Place, Source, Token
from regimento.support.i18n import _

_STEP = "  "
_CLOSERS = {"_CLOSE", "_CLOSE_LIST"}
_NO_SPACE_BEFORE = {*_CLOSERS, "_COMMA", "_NEXT_FIELD", "_COLON", "_DOT"}
_NO_SPACE_AFTER = {"_OPEN", "_OPEN_LIST", "_DOT"}


class _Line(NamedTuple):
    tokens: list[Token]
    margin: int  # as it was written
    after_gap: bool

    @property
    def is_comment(self) -> bool:
        return self.tokens[0].terminal == "COMMENT"


def formatted(source: Source, as_translations: bool = False) -> str:
    """The text, laid out. Raises `RulesError` if it does not parse."""
    with told_to_the_author(source):
        file, mistakes, tokens = read(source, as_translations)
        if mistakes:
            raise RulesError(mistakes)
    lines = _lines(source.text, tokens)
    levels, gaps = _levels(lines, file.statements), _gaps(lines, file.statements)
    glued = _glued(file.statements)
    text = "".join(
        "\n" * gap + _STEP * level + _spaced(source.text, line.tokens, glued) + "\n"
        for line, level, gap in zip(lines, levels, gaps, strict=True)
    )
    if text != source.text:
        again, mistakes, _tokens = read(source._replace(text=text), as_translations)
        if mistakes or repr(again.statements) != repr(file.statements):
            message = _("this file cannot be formatted without changing its meaning")
            raise mistake(Place(source, 0, 0), message)
    return text


def _lines(text: str, tokens: Sequence[Token]) -> list[_Line]:
    lines: list[_Line] = []
    end = 0
    for token in tokens:
        *breaks, margin = text[end : token.start].split("\n")
        if breaks or not lines:
            lines.append(_Line([], len(margin.expandtabs(4)), bool(lines) and len(breaks) > 1))
        lines[-1].tokens.append(token)
        end = token.end
    return lines


def _depths(statements: Sequence[tree.Statement], depth: int = 0) -> Iterator[tuple[int, int]]:
    for node in statements:
        yield node.place.start, depth
        yield from _depths(node.body, depth + 1)


def _levels(lines: Sequence[_Line], statements: Sequence[tree.Statement]) -> list[int]:
    """How many steps in each line stands. Those that go on keep their shape, a step at a time."""
    depths = dict(_depths(statements))
    levels: list[int] = []
    depth, margins = 0, [0]
    for line in lines:
        first = line.tokens[0]
        if first.start in depths:
            depth, margins = depths[first.start], [line.margin]
        elif not line.is_comment:
            margins = [margins[0], *(m for m in margins[1:] if m < line.margin)]
            if line.margin > margins[0] or first.terminal not in _CLOSERS:
                margins.append(max(line.margin, margins[0] + 1))
        levels.append(depth if line.is_comment else depth + len(margins) - 1)
    # A comment goes with the line below, unless it was set further in, with the statement above.
    margin = level = 0
    for index in reversed(range(len(lines))):
        if not lines[index].is_comment:
            margin, level = lines[index].margin, levels[index]
        elif lines[index].margin <= margin or levels[index] < level:
            levels[index] = level
    return levels


def _gaps(lines: Sequence[_Line], statements: Sequence[tree.Statement]) -> list[bool]:
    """Which lines follow an empty one: those that did, and each article with its comments."""
    apart = {
        node.place.start
        for before, node in pairwise(statements)
        if isinstance(node, tree.Article)
        and (node.body or before.body or not isinstance(before, tree.Article))
    }
    gaps = [line.after_gap for line in lines]
    for index, line in enumerate(lines):
        if line.tokens[0].start in apart:
            top = index
            while not gaps[top] and lines[top - 1].is_comment:
                if lines[top - 1].margin > line.margin:
                    break
                top -= 1
            gaps[top] = True
    return gaps


def _glued(statements: Sequence[tree.Statement]) -> set[int]:
    """Where the tokens start that follow a sign, or go on an article's number, as in 5-A."""
    starts: set[int] = set()
    for node in (node for statement in statements for node in statement.walk()):
        if isinstance(node, tree.Negative):
            starts.add(node.operand.place.start)
        elif isinstance(node, tree.Label):
            starts.update(range(node.place.start + 1, node.place.end))
    return starts


def _spaced(text: str, tokens: Sequence[Token], glued: set[int]) -> str:
    pieces = [_written(text, tokens[0])]
    for before, token in pairwise(tokens):
        if token.terminal == "COMMENT":
            pieces.append("  ")
        elif not (
            token.start in glued
            or token.terminal in _NO_SPACE_BEFORE
            or before.terminal in _NO_SPACE_AFTER
            or (before.terminal, token.terminal) == ("NAME", "_OPEN")
        ):
            pieces.append(" ")
        pieces.append(_written(text, token))
    return "".join(pieces)


def _written(text: str, token: Token) -> str:
    written = text[token.start : token.end]
    if token.terminal == "PROSE":
        tag, _mark, words = written.partition(">")
        return f"{tag}> {words.strip()}".rstrip()
    if token.terminal in ("COMMENT", "STRING"):
        return written.rstrip()
    return ("" if token.terminal == "YES_NO" else " ").join(written.split())
