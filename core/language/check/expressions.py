"""Sends each kind of expression to the function that checks it."""

from regimento.core.language.check import lets, loops, names, operators
from regimento.core.language.check.context import Context, Scope, constant
from regimento.core.language.typed import Expr, Op, Stage
from regimento.core.language.types import MISSING, PLAYER, YES_NO
from regimento.grammar import tree
from regimento.support.i18n import _


def _can(cx: Context, node: tree.Can, scope: Scope) -> Expr:
    player, name = node.player, node.move
    moves = {key: event for key, event in cx.program.events.items() if event.is_move}
    key = next((k for k, move in moves.items() if move.answers_to(name.key)), None)
    if key is None:
        known = [cx.spelled(move.name, move.pt, name.place) for move in moves.values()]
        return cx.no_such(name, _("there is no move called {name}"), known)
    expr = Expr(
        Op.CAN, YES_NO, node.place, [cx.expect(player, scope, PLAYER)] if player else [], key
    )
    expr.stage, expr.asks = Stage.PLAY, expr.asks | {key}
    return operators.opposite(cx, expr) if node.negated else expr


def check_expression(cx: Context, node: tree.Expression, scope: Scope) -> Expr:  # noqa: C901
    match node:
        case tree.Name():
            expr = names.name(cx, node, scope)
        case tree.Call():
            expr = names.call(cx, node, scope)
        case tree.FieldOf():
            expr = names.field_of(cx, node, scope)
        case tree.Number():
            expr = operators.number(cx, node)
        case tree.Date():
            expr = operators.date(cx, node)
        case tree.YesOrNo(value):
            expr = constant(value, YES_NO, node.place)
        case tree.Missing():
            expr = constant(None, MISSING, node.place)
        case tree.Phrase():
            expr = operators.text(cx, node, scope)
        case tree.Comparison():
            expr = operators.compare(cx, node, scope)
        case tree.Arithmetic():
            expr = operators.arithmetic(cx, node, scope)
        case tree.And() | tree.Or():
            expr = operators.logical(cx, node, scope)
        case tree.Negative():
            expr = operators.negative(cx, node, scope)
        case tree.Inside():
            expr = operators.inside(cx, node, scope)
        case tree.Without():
            expr = operators.without(cx, node, scope)
        case tree.Otherwise():
            expr = operators.otherwise(cx, node, scope)
        case tree.Conditional():
            expr = operators.conditional(cx, node, scope)
        case tree.List() | tree.Tuple():
            expr = operators.listing(cx, node, scope)
        case tree.Not(operand):
            expr = operators.opposite(cx, operators.condition(cx, operand, scope))
        case tree.IsGiven(operand):
            expr = operators.is_given(cx, operand, node.place, scope)
        case tree.Brackets(inner):
            expr = cx.check(inner, scope)
        case tree.Selection() | tree.Mapping():
            expr = loops.gather(cx, "", node, scope)[0]
        case tree.Can():
            expr = _can(cx, node, scope)
        case _:
            raise NotImplementedError(node)
    if expr.op in (Op.LOCAL, Op.FACT):  # A name's mistakes are told where it is used.
        expr = expr.retyped(expr.type)
        expr.place = node.place
    return lets.narrowed(expr, scope)
