"""Tables in an expression: `lookup(c, asia: 7, europe: 5)` and `band(rating, 0: 40, 2400: 10)`."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Any

from regimento.core.language.check import operators
from regimento.core.language.check.context import Context, Scope, any_unknown, constant, unknown
from regimento.core.language.typed import VARIES, Expr, Op, Operation, Primitive
from regimento.core.language.types import MISSING, NUMBER, WORDING, YES_NO, Type, list_of
from regimento.grammar import tree
from regimento.support.i18n import _


def _row_of(keys: Sequence[Any], key: Any) -> int:
    return keys.index(key) + 1 if key in keys else 0


def look_up(cx: Context, node: tree.Call, scope: Scope, by_bands: bool) -> Expr:
    rows = []
    for row in node.arguments[1:]:
        match row:
            case tree.Selection(key, None, tree.Test(value)):
                rows.append((key, value))
    if not rows or len(rows) != len(node.arguments) - 1:
        message = _("{name} takes a value and then its rows, as in: {name}(place, 1: 25, 2: 18)")
        return cx.error(node.place, message.format(name=node.name.text))
    check = operators.ordered if by_bands else Context.check
    subject = cx.frozen(check(cx, node.arguments[0], scope))
    keys = [cx.frozen(_key(cx, check(cx, key, scope), subject.type, scope)) for key, _value in rows]
    values = [cx.check(value, scope) for _key, value in rows]
    if any_unknown([subject, *keys]) or not _are_in_order(cx, keys, by_bands):
        return unknown(node.place)
    listed = cx.apply(Primitive.LIST, list_of(subject.type), node.place, *keys)
    find = Operation(bisect_right if by_bands else _row_of, 1)
    row_number = cx.apply(find, NUMBER, node.place, listed, subject)
    options = {*subject.type.labels} if subject.type.name == "choice" else set()
    is_whole = bool(options) and options <= {key.constant for key in keys}
    outcomes = [values[0] if is_whole else constant(None, MISSING, node.place), *values]
    kind = operators.common_type(cx, outcomes, node.place)
    return _chosen(cx, row_number, outcomes, 0, kind)


def _key(cx: Context, key: Expr, wanted: Type, scope: Scope) -> Expr:
    if wanted.mentions(WORDING.name):
        return cx.error(key.place, _("a text with translations cannot be looked up"))
    if wanted.required.name == key.type.name == "choice" and len(wanted.required.labels) == 1:
        return key  # An option that is written out has no other in its type.
    return cx.convert(key, wanted, key.place, scope)


def _are_in_order(cx: Context, keys: Sequence[Expr], by_bands: bool) -> bool:
    seen: list[Any] = []
    for key in keys:
        if key.constant is VARIES and not by_bands:
            continue
        if by_bands and (key.constant is VARIES or (seen and key.constant <= seen[-1])):
            cx.error(key.place, _("each band starts at a fixed value, above the one before"))
            return False
        if key.constant in seen:
            cx.error(key.place, _("{name} is given twice").format(name=key.place.text))
            return False
        seen.append(key.constant)
    return True


def _chosen(cx: Context, number: Expr, outcomes: Sequence[Expr], first: int, kind: Type) -> Expr:
    """By halves, so that a long table is not deep. Only the row that is found is worked out."""
    if len(outcomes) == 1:
        return outcomes[0].retyped(kind)
    half, place = len(outcomes) // 2, number.place
    test = cx.apply(Primitive.LESS, YES_NO, place, number, constant(first + half, NUMBER, place))
    below = _chosen(cx, number, outcomes[:half], first, kind)
    above = _chosen(cx, number, outcomes[half:], first + half, kind)
    if test.constant is not VARIES:
        return below if test.constant else above
    return cx.folded(Expr(Op.IF, kind, place, [test, below, above]))
