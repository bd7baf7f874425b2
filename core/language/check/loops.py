"""Queries over lists, such as `p in players where …` and `score(p) for p in players`."""

from typing import NamedTuple

from regimento.core.language.check import operators, past
from regimento.core.language.check.context import Context, Scope, constant, local, unknown
from regimento.core.language.typed import (
    Expr,
    Holder,
    Loop,
    Op,
    Operation,
    Part,
    Primitive,
    Reading,
    Var,
)
from regimento.core.language.types import NUMBER, YES_NO, Type, list_of, optional
from regimento.grammar import tree
from regimento.grammar.syntax import Place
from regimento.support.i18n import _


class _Query(NamedTuple):
    variables: tuple[Var, ...]
    clauses: list[Expr]  # a source and a test for each variable
    scope: Scope
    value: Expr
    ending: tree.By | tree.Test | None
    place: Place


def clause(
    cx: Context, node: tree.Clause | tree.ForEach, scope: Scope
) -> tuple[Var, Expr, Expr, Scope]:
    """Check `name in source where …`. The scope that comes back is the one inside the loop."""
    name, where = node.name, node.where
    items = operators.sequence(cx, node.source, scope)
    variable = Var(name.text, items.type.item)
    scope = scope.binding(name.key, local(variable, name.place))
    if isinstance(node, tree.ForEach) and node.one_at_a_time:
        scope = scope._replace(given=frozenset(filter(_cannot_change, scope.given)))
    test = operators.condition(cx, where, scope) if where else constant(True, YES_NO, name.place)
    if not (isinstance(node, tree.ForEach) and node.one_at_a_time):
        items = past.narrowed(cx, items, variable, test)
    return variable, items, test, scope.knowing(test.proves[0])


def _cannot_change(fingerprint: object) -> bool:
    """Whether a value that was given is still given, whatever an earlier step has done."""
    match fingerprint:
        case (Op.LOCAL, _):
            return True
        case (Op.APPLY, Operation(Part()), owner) | (Op.FACT, Reading(_, Holder.MOVE), owner):
            return _cannot_change(owner)
    return False


def _read(cx: Context, node: tree.Query, scope: Scope) -> _Query | None:
    match node:
        case tree.Mapping(value, written):
            ending = None
        case tree.Selection(tree.Inside(tree.Name() as name, source, negated=False), where, ending):
            value, written = name, (tree.Clause(name, source, where, place=node.place),)
        case tree.Selection(head):
            cx.error(head.place, _("this should be a name in a list, such as: p in players"))
            return None
    variables, clauses = [], []
    for each in written:
        variable, items, test, scope = clause(cx, each, scope)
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


def gather(cx: Context, function: str, node: tree.Query, scope: Scope) -> tuple[Expr, bool]:
    """A query that is a function's argument, and whether the function has been worked into it."""
    query = _read(cx, node, scope)
    if query is None:
        return unknown(node.place), True
    value, ending = query.value, query.ending
    if function in ("best", "worst", "sorted") and isinstance(ending, tree.By):
        return _ranked(cx, function, query, operators.ordered(cx, ending.value, query.scope)), True
    if function == "solve":
        return _solved(cx, query), True
    if isinstance(ending, tree.By):
        return cx.error(ending.place, _("“by” goes only with best, worst and sorted")), True
    test = operators.condition(cx, ending.value, query.scope) if ending else None
    single = len(query.variables) == 1
    if test and function != "all" and query.clauses[-1].constant is True:
        query.clauses[-2] = past.narrowed(cx, query.clauses[-2], query.variables[-1], test)
    if function in ("any", "all") and single:
        if isinstance(node, tree.Mapping) or (test is None and function == "all"):
            first = node.value if isinstance(node, tree.Mapping) else node.head
            test = cx.convert(value, YES_NO, first.place, scope, _("Write: all(x in list: test)"))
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


def _solved(cx: Context, query: _Query) -> Expr:
    if not isinstance(query.ending, tree.By) or query.clauses[-1].constant is not True:
        return cx.error(query.place, _("write it as in: solve(x in [0, 9] by x * x - 2)"))
    cx.convert(query.value, NUMBER, query.clauses[0].place, query.scope)
    formula = cx.expect(query.ending.value, query.scope, NUMBER)
    return loop(cx, "solve", optional(NUMBER), query, formula)


def _ranked(cx: Context, function: str, query: _Query, key: Expr) -> Expr:
    kind = list_of(query.value.type)
    if function != "sorted":
        return loop(cx, function, kind, query, key)
    pair = cx.apply(Primitive.TUPLE, Type("tuple"), query.place, key, query.value)
    by_key = Operation(lambda pairs: [item for _key, item in sorted(pairs, key=lambda p: p[0])], 1)
    return cx.apply(by_key, kind, query.place, loop(cx, "list", list_of(pair.type), query, pair))
