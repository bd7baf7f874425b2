"""An article's words for one reader, with the figures that are in force."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import groupby
from typing import Any

from regimento.core.language.program import Program
from regimento.core.language.regulation import Regulation, cite
from regimento.core.language.runtime import Fault
from regimento.core.language.typed import VARIES, Expr, Op, Stage
from regimento.core.language.values import show, worded
from regimento.grammar import tree
from regimento.grammar.keywords import spellings
from regimento.support.i18n import _, language, ngettext
from regimento.support.wording import Message, Shown, Text, joined, parts_of

ByPlayers = Callable[[Expr], dict[int, Any]]  # a value for each number of players
_CITATION = re.compile(r"Art\. (\d+(?:-[A-Z]+)?(?: § (?:único|\d+(?:-[A-Z]+)?))?)")


class Citation(Shown):
    """Where an author's prose names an article."""

    def __init__(self, citation: str) -> None:
        super().__init__(cite, citation)


class Figure(Shown):
    """What stands in prose for a pair of braces, with the keys of the names inside them."""

    def __init__(self, text: Text, keys: Sequence[str]) -> None:
        super().__init__(str, text)
        self.keys = keys


def render(
    regulation: Regulation, program: Program, lines: Sequence[tree.Prose], by_players: ByPlayers
) -> list[list[Text]]:
    """The parts of each paragraph. Lines run on, and an empty one starts a new paragraph."""
    spoken = [line.language or regulation.written_in[line.place.source] for line in lines]
    chosen = language() if language() in spoken else next(iter(spoken), "")

    def figure(node: tree.Expression) -> Figure:
        keys = [regulation.key_of(each.key) for each in node.walk() if isinstance(each, tree.Name)]
        return Figure(_figure(program, node, by_players), keys)

    texts = [
        joined(piece if isinstance(piece, str) else figure(piece) for piece in line.pieces)
        for line, tag in zip(lines, spoken, strict=True)
        if tag == chosen
    ]
    return _paragraphs(joined((text or "\n" for text in texts), " "))


def _paragraphs(text: Text) -> list[list[Text]]:
    runs: list[Text] = [""]  # words at either end, and between any two values
    for part in parts_of(text):
        if isinstance(part, str):
            runs[-1] = f"{runs[-1]}{part}"
        else:
            runs += (part, "")
    runs[0] = str(runs[0]).lstrip()
    runs[-1] = str(runs[-1]).rstrip()
    paragraphs: list[list[Text]] = [[]]
    for part in runs:
        if not isinstance(part, str):
            paragraphs[-1].append(part)
            continue
        first, *others = re.split(r" *\n *", part)
        paragraphs[-1] += _with_citations(first)
        paragraphs += map(_with_citations, others)
    return paragraphs if any(runs) else []


def _with_citations(words: str) -> list[Text]:
    pieces = enumerate(_CITATION.split(words))
    return [Citation(piece) if index % 2 else piece for index, piece in pieces]


def as_text(paragraphs: Sequence[Sequence[Text]]) -> str:
    return "\n".join("".join(map(str, parts)) for parts in paragraphs)


def _figure(program: Program, node: tree.Expression, by_players: ByPlayers) -> Text:
    """A figure that depends on the seating is told for each number of players."""
    expr = program.figures[node.place]
    seated = expr.stage is Stage.SEATING and expr.type.name == "number"
    values = by_players(expr) if seated else {}
    cases = []
    for value, group in groupby(values, values.get):
        counts, shown = list(group), show(value, expr.type, program)
        if len(counts) == len(values):
            return shown
        message = _("{value} (with {fewest} to {most} players)")
        if len(counts) == 1:
            message = ngettext(
                "{value} (with {most} player)", "{value} (with {most} players)", counts[0]
            )
        cases.append(message.format(value=shown, fewest=counts[0], most=counts[-1]))
    if not cases:
        return _value(program, expr, node)
    return _("{first} or {second}").format(first=", ".join(cases[:-1]), second=cases[-1])


def _is_a_plain_fraction(node: tree.Expression) -> bool:
    """A majority of 2/3 is not one of 0.6667."""
    match node:
        case tree.Arithmetic(left, right, tree.Operator.DIVIDED):
            return type(left) is type(right) is tree.Number
    return False


def _value(program: Program, expr: Expr, node: tree.Expression) -> Text:
    while expr.op is Op.CALL and not expr.args:
        node, expr = expr.data.node.value, expr.data.body
    if expr.constant is not VARIES:
        as_written = isinstance(node, tree.Duration) and node.unit in spellings("UNIT", language())
        if _is_a_plain_fraction(node) and 10**6 % expr.constant.denominator:
            return str(expr.constant)
        return node.text if as_written else worded(expr.constant, expr.type, program)
    values = [each.constant for each in expr.args]
    if isinstance(node, tree.Phrase) and expr.op is Op.APPLY and VARIES not in values:
        with suppress(Fault):
            return worded(expr.data.does(program, *values), expr.type, program)
    if expr.op is Op.IF and isinstance(node, tree.Conditional):
        first = _value(program, expr.args[1], node.then)
        second = _value(program, expr.args[2], node.otherwise)
        if values[0] is not VARIES:
            return first if values[0] else second
        return Message("{first} or {second}", first=first, second=second)
    return f"[{node.text}]"
