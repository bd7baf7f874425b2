"""Uses of a `let`.

Authors need not write types, so a `let` is checked afresh for each set of argument types. The
fields of the event in hand that it reads become further parameters.
"""

from collections.abc import Sequence

from regimento.core.language.check.context import Context, Fields, Scope, local, unknown
from regimento.core.language.check.declarations import type_of
from regimento.core.language.regulation import Item
from regimento.core.language.typed import VARIES, Expr, Let, Op, Var
from regimento.core.language.types import Type
from regimento.grammar import tree
from regimento.support.i18n import _

_MOST_INSTANCES = 100


def _field_type(scope: Scope, key: str) -> Type | None:
    field = read_field(scope, key)
    return field.type if field else None


def read_field(scope: Scope, key: str) -> Expr | None:
    field = scope.fields.read(key)
    return narrowed(field, scope) if field else None


def narrowed(expr: Expr, scope: Scope) -> Expr:
    if expr.type.name == "optional" and scope.given and expr.fingerprint() in scope.given:
        return expr.retyped(expr.type.item)
    return expr


def instance(
    cx: Context,
    key: str,
    item: Item[tree.Let],
    kinds: Sequence[Type],
    name: tree.Name,
    outer: Scope,
) -> Let | None:
    known = cx.lets.setdefault(key, [])
    for let in known:
        same = [variable.type for variable in let.parameters[: len(kinds)]] == list(kinds)
        if same and all(_field_type(outer, f) == kind for f, kind in let.assumed.items()):
            return let
    if len(known) > _MOST_INSTANCES:
        cx.error(name.place, _("{name} is used with too many types").format(name=name.text))
        return None
    with cx.working_on(("value", key), name) as safe:
        if safe:
            known.append(_check_body(cx, item, kinds, outer))
    return known[-1] if safe else None


def _check_body(cx: Context, item: Item[tree.Let], kinds: Sequence[Type], outer: Scope) -> Let:
    names = [parameter.name for parameter in item.node.parameters]
    variables = [Var(name.text, kind) for name, kind in zip(names, kinds, strict=True)]
    assumed: dict[str, Type | None] = {}
    captured: dict[str, Var] = {}

    def capture(key: str) -> Expr | None:
        kind = assumed.setdefault(key, _field_type(outer, key))
        return kind and local(captured.setdefault(key, Var(key, kind)), item.node.place)

    bound = {name.key: local(v, name.place) for name, v in zip(names, variables, strict=True)}
    scope = Scope(item.citation, bound, Fields(capture, outer.fields.names), in_let=True)
    body = checked_value(cx, item.node, scope)
    used = {key: variable for key, variable in captured.items() if variable in body.free}
    let = Let(item.node, item.citation, [*variables, *used.values()], body)
    let.fields, let.assumed = list(used), assumed
    return let


def checked_value(cx: Context, node: tree.Let, scope: Scope) -> Expr:
    """What a `let` statement gives, as the type that it names, if any."""
    if not node.type:
        return cx.check(node.value, scope)
    kind = type_of(cx, node.type)
    body = cx.expect(node.value, scope, kind)
    return body if body.type == kind else body.retyped(kind)


def call(
    cx: Context, key: str, item: Item[tree.Let], name: tree.Name, args: list[Expr], scope: Scope
) -> Expr:
    for position, parameter in enumerate(item.node.parameters):
        if parameter.type:
            kind = type_of(cx, parameter.type)
            args[position] = cx.convert(args[position], kind, args[position].place, scope).retyped(
                kind
            )
    let = instance(cx, key, item, [arg.type for arg in args], name, scope)
    if let is None:
        return unknown(name.place)
    fields = [field for key in let.fields if (field := read_field(scope, key))]
    body = let.body
    settled = body.constant is not VARIES
    expr = Expr(Op.CALL, body.type, name.place, () if settled else [*args, *fields], let)
    expr.absorb(body)
    expr.constant = body.constant
    expr.size += body.size - 1 if let.inlined else 4
    if not let.inlined:
        expr.loops = max(expr.loops, 1)  # so that a `let` which calls it is remembered too
    return cx.folded(expr)
