"""An article's words for one reader, with the figures that are in force."""

import re
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import Any

from regimento.core.language.program import Program
from regimento.core.language.regulation import Regulation
from regimento.core.language.typed import VARIES, Expr, Op, Stage
from regimento.core.language.values import show
from regimento.grammar.keywords import spellings
from regimento.grammar.syntax import Node
from regimento.support.i18n import _, language, ngettext

ByPlayers = Callable[[Expr], dict[int, Any]]  # a value for each number of players


def render(
    regulation: Regulation, program: Program, lines: Sequence[Node], by_players: ByPlayers
) -> str:
    """Lines run on, and an empty one starts a new paragraph."""
    written_in = {file.source: file.language for file in regulation.files}
    spoken = [line.parts[0] or written_in[line.place.source] for line in lines]
    chosen = language() if language() in spoken else next(iter(spoken), "")
    texts = [
        "".join(
            p if isinstance(p, str) else _figure(program, p, by_players) for p in line.parts[1:]
        )
        for line, tag in zip(lines, spoken, strict=True)
        if tag == chosen
    ]
    return re.sub(r" *\n *", "\n", " ".join(text or "\n" for text in texts)).strip()


def _figure(program: Program, node: Node, by_players: ByPlayers) -> str:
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


def _value(program: Program, expr: Expr, node: Node) -> str:
    while expr.op is Op.CALL and not expr.args:
        node, expr = expr.data.node.parts[3], expr.data.body
    if expr.constant is not VARIES:
        as_written = node.kind == "duration" and node.parts[1].parts[0] in spellings(
            "UNIT", language()
        )
        return node.text if as_written else show(expr.constant, expr.type, program)
    if expr.op is Op.IF and node.kind == "conditional":
        first, second = (
            _value(program, e, n) for e, n in zip(expr.args[1:], node.parts[1:], strict=True)
        )
        return _("{first} or {second}").format(first=first, second=second)
    return f"[{node.text}]"
