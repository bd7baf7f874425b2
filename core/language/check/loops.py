"""Queries over lists, such as `p in players where …` and `score(p) for p in players`."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from regimento.core.language.check import operators
from regimento.core.language.check.context import Context, Scope, constant, local, unknown
from regimento.core.language.typed import Expr, Loop, Op, Operation, Primitive, Var
from regimento.core.language.types import NUMBER, YES_NO, Type, list_of, optional
from regimento.grammar.syntax import Node, Place
from regimento.support.i18n import _

QUERIES = ("selection", "bare_selection", "mapping")


class _Query(NamedTuple):
    variables: tuple[Var, ...]
    clauses: list[Expr]  # a source and a test for each variable
    scope: Scope
    value: Expr
    ending: Node | None  # `by key` or `: test`
    place: Place


def clause(cx: Context, parts: Sequence[Any], scope: Scope) -> tuple[Var, Expr, Expr, Scope]:
    """Check `name in source where …`. The scope that comes back is the one inside the loop."""
    name, source, where = parts
    items = operators.sequence(cx, source, scope)
    variable = Var(name.text, items.type.item)
    scope = scope.binding(name.key, local(variable, name.place))
    test = operators.condition(cx, where, scope) if where else constant(True, YES_NO, name.place)
    return variable, items, test, scope.knowing(test.proves[0])


def _read(cx: Context, node: Node, scope: Scope) -> _Query | None:
    if node.kind == "mapping":
        value, written, ending = node.parts[0], [each.parts for each in node.parts[1:]], None
    else:
        head, ending = node.parts[0], node.parts[-1]
        if head.kind != "inside" or head.parts[0].kind != "name":
            cx.error(head.place, _("this should be a name in a list, such as: p in players"))
            return None
        value = head.parts[0]
        written = [[*head.parts, node.parts[1] if node.kind == "selection" else None]]
    variables, clauses = [], []
    for parts in written:
        variable, items, test, scope = clause(cx, parts, scope)
        variables.append(variable)
        clauses += [items, test]
    return _Query(tuple(variables), clauses, scope, cx.check(value, scope), ending, node.place)


def loop(cx: Context, gives: str, kind: Type, query: _Query, value: Expr) -> Expr:
    expr = Expr(Op.LOOP, kind, query.place, [*query.clauses, value], Loop(gives, query.variables))
    expr.free -= set(query.variables)
    expr.loops += len(query.variables)
    return cx.folded(expr)


def _narrowed(query: _Query, test: Expr) -> _Query:
    both = Expr(Op.AND, YES_NO, test.place, [query.clauses[-1], test])
    return query._replace(clauses=[*query.clauses[:-1], both])


def as_list(cx: Context, node: Node, scope: Scope) -> Expr:
    return gather(cx, "", node, scope)[0]


def gather(cx: Context, function: str, node: Node, scope: Scope) -> tuple[Expr, bool]:
    """A query that is a function's argument, and whether the function has been worked into it."""
    query = _read(cx, node, scope)
    if query is None:
        return unknown(node.place), True
    value, ending = query.value, query.ending
    if function in ("best", "worst", "sorted") and ending and ending.kind == "by":
        return _ranked(
            cx, function, query, operators.ordered(cx, ending.parts[0], query.scope)
        ), True
    if ending and ending.kind == "by":
        return cx.error(ending.place, _("“by” goes only with best, worst and sorted")), True
    test = operators.condition(cx, ending.parts[0], query.scope) if ending else None
    single = len(query.variables) == 1
    if function in ("any", "all") and single:
        if node.kind == "mapping" or (test is None and function == "all"):
            test = cx.convert(
                value, YES_NO, node.parts[0].place, scope, _("Write: all(x in list: test)")
            )
        test = test or constant(True, YES_NO, node.place)
        if function == "any":
            return loop(cx, "any", YES_NO, query, test), True
        return operators.opposite(
            cx, loop(cx, "any", YES_NO, query, operators.opposite(cx, test))
        ), True
    query = _narrowed(query, test) if test else query
    if function == "count":
        return loop(cx, "count", NUMBER, query, constant(1, NUMBER, node.place)), True
    if function == "sum" and value.type.name in ("number", "duration"):
        return loop(cx, "sum", Type(value.type.name), query, value), True
    if function == "first" and single:
        return loop(cx, "first", optional(value.type), query, value), True
    return loop(cx, "list", list_of(value.type), query, value), False


def _ranked(cx: Context, function: str, query: _Query, key: Expr) -> Expr:
    kind = list_of(query.value.type)
    if function != "sorted":
        return loop(cx, function, kind, query, key)
    pair = cx.apply(Primitive.TUPLE, Type("tuple"), query.place, key, query.value)
    by_key = Operation(lambda pairs: [item for _key, item in sorted(pairs, key=lambda p: p[0])], 1)
    return cx.apply(by_key, kind, query.place, loop(cx, "list", list_of(pair.type), query, pair))
