"""Sends each kind of expression to the function that checks it."""

from collections.abc import Callable

from regimento.core.language.check import lets, loops, names, operators
from regimento.core.language.check.context import Context, Scope
from regimento.core.language.typed import Expr, Op, Stage
from regimento.core.language.types import PLAYER, YES_NO
from regimento.grammar.syntax import Node
from regimento.support.i18n import _
from regimento.support.text import unaccented


def _can(cx: Context, node: Node, scope: Scope) -> Expr:
    player, name = node.parts
    moves = {key: event for key, event in cx.program.events.items() if event.is_move}
    key = next((k for k, move in moves.items() if name.key in (k, unaccented(move.pt))), None)
    if key is None:
        known = [cx.spelled(move.name, move.pt, name.place) for move in moves.values()]
        return cx.no_such(name, _("there is no move called {name}"), known)
    expr = Expr(
        Op.CAN, YES_NO, node.place, [cx.expect(player, scope, PLAYER)] if player else [], key
    )
    expr.stage, expr.asks = Stage.PLAY, expr.asks | {key}
    return expr if node.kind == "can" else operators.opposite(cx, expr)


_CHECKS: dict[str, Callable[[Context, Node, Scope], Expr]] = {
    **dict.fromkeys(
        ("number", "percent", "duration", "date", "yes", "no", "missing"), operators.literal
    ),
    **dict.fromkeys(("plus", "minus", "times", "divided", "mod"), operators.arithmetic),
    **dict.fromkeys(("compare", "equal", "unequal"), operators.compare),
    **dict.fromkeys(("inside", "outside"), operators.inside),
    **dict.fromkeys(("both", "either"), operators.logical),
    **dict.fromkeys(("list", "tuple"), operators.listing),
    **dict.fromkeys(("can", "cannot"), _can),
    **dict.fromkeys(loops.QUERIES, loops.as_list),
    "brackets": lambda cx, node, scope: cx.check(node.parts[0], scope),
    "phrase": operators.text,
    "negative": operators.negative,
    "without": operators.without,
    "is_given": operators.is_given,
    "negate": operators.negate,
    "conditional": operators.conditional,
    "otherwise": operators.otherwise,
    "name": names.name,
    "call": names.call,
    "field_of": names.field_of,
}


def check_expression(cx: Context, node: Node, scope: Scope) -> Expr:
    expr = _CHECKS[node.kind](cx, node, scope)
    if expr.op in (Op.LOCAL, Op.FACT):  # A name's mistakes are told where it is used.
        expr = expr.retyped(expr.type)
        expr.place = node.place
    return lets.narrowed(expr, scope)
