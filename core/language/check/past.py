"""`past(match)`, and the narrowing of a search through it to the events that can pass its test."""

from collections.abc import Iterator

from regimento.core.language import past
from regimento.core.language.check.context import Context, constant
from regimento.core.language.typed import (
    Expr,
    Holder,
    Op,
    Operation,
    Origin,
    Part,
    Primitive,
    Reading,
    Stage,
    Var,
)
from regimento.core.language.types import NUMBER, TEXT, UNKNOWN, YES_NO, Type, list_of
from regimento.grammar import tree
from regimento.grammar.syntax import Place
from regimento.support.i18n import _


def past_of(cx: Context, node: tree.Call) -> Expr:
    name = node.arguments[0] if len(node.arguments) == 1 else None
    if cx.domain.is_match:
        return cx.error(node.place, _("this can be done only in a league, not in a game"))
    if not isinstance(name, tree.Name):
        return cx.error(node.place, _("this takes the name of an event, as in: past(match)"))
    key, event = cx.find_event(name) or (_emitted_as(cx, name), None)
    if not key or (event and event.origin is Origin.VOCABULARY):
        events = (each for each in cx.program.events.values() if each.citation)
        known = [cx.spelled(each.name, each.pt, name.place) for each in events]
        return cx.no_such(name, _("the rules declare or emit no event called {name}"), known)
    # Its verdicts and emitted fields may not be known yet. Then all is checked again.
    usual = past.row_type(key, event) if event else UNKNOWN
    row = cx.program.pasts.setdefault(key, cx.pasts.get(key, usual))
    return _reading("past", key, list_of(row), node.place)


def _emitted_as(cx: Context, name: tree.Name) -> str:
    nodes = (node for item in cx.regulation.items() for node in item.node.walk())
    emitted = {tree.split(node.target)[0].key for node in nodes if isinstance(node, tree.Emit)}
    return next((k for k in (name.key, cx.regulation.aliases.get(name.key)) if k in emitted), "")


def final_types(cx: Context) -> dict[str, Type]:
    """Those of the pasts that the rules read, now that every event has been checked."""
    events = cx.program.events
    return {
        key: past.row_type(key, events[key]) if key in events else UNKNOWN
        for key in cx.program.pasts
    }


def _reading(method: str, key: str, kind: Type, place: Place, *more: Expr) -> Expr:
    arguments = [constant(key, TEXT, place), *more]
    expr = Expr(Op.FACT, kind, place, arguments, Reading(past.name_of(key), Holder.PAST, method))
    expr.stage = Stage.PLAY
    return expr


def field_at(cx: Context, index: int, place: Place, owner: Expr) -> Expr:
    """A field of any record."""
    record, kind = owner.type, owner.type.parts[index]
    is_certain = kind.name == "optional" or index >= len(record.parts) - len(past.STAMPS)
    if is_certain or not past.key_in(record.flavour):
        return cx.apply(Part(index), kind, place, owner)
    return cx.apply(past.Recorded(index, record.labels[index]), kind, place, owner)


def narrowed(cx: Context, source: Expr, variable: Var, test: Expr) -> Expr:
    """The same events, less some that must fail the test, found without reading through them."""
    if source.op is not Op.FACT or source.data[1:] != (Holder.PAST, "past"):
        return source
    row, key, place = variable.type, source.args[0].constant, source.place
    bounds = list(_bounds(variable, test))
    equal = [(at, value) for at, how, value in bounds if how in (Primitive.EQUAL, Primitive.IN)]
    # A yes or no, or a season, tells the fewest events apart.
    equal.sort(key=lambda pair: (row.parts[pair[0]] == YES_NO, row.labels[pair[0]] == "season"))
    if equal:
        at, value = equal[0]
        source = _reading("past_with", key, source.type, place, constant(at, NUMBER, place), value)
    for at, how, value in bounds:
        if at - len(row.parts) == past.DATE_AT and how in (Primitive.AT_LEAST, Primitive.GREATER):
            return cx.apply(past.since, source.type, place, source, value)
    return source


def _bounds(variable: Var, test: Expr) -> Iterator[tuple[int, Primitive, Expr]]:
    """Each field that the test compares with a value which can be worked out before the search."""
    proved: frozenset[object] = frozenset()
    for part in _conjuncts(test):
        if variable not in part.free:  # It may be what keeps the rest from failing.
            return
        for field, how, value in _comparisons(part):
            at = _field_read(field, variable)
            is_safe = variable not in value.free and not _uses(value, proved)
            if at is not None and is_safe and not value.type.mentions("list"):
                yield at, how, value
        proved |= part.proves[0]


def _conjuncts(test: Expr) -> list[Expr]:
    return [p for side in test.args for p in _conjuncts(side)] if test.op is Op.AND else [test]


def _comparisons(test: Expr) -> list[tuple[Expr, Primitive, Expr]]:
    match test.data, test.args:
        case Operation(Primitive.EQUAL), [left, right]:
            return [(left, Primitive.EQUAL, right), (right, Primitive.EQUAL, left)]
        case Operation(Primitive.IN), [item, items]:
            return [(items, Primitive.IN, item)]
        case Operation(Primitive.AT_LEAST | Primitive.GREATER as how), [left, right]:
            return [(left, how, right)]
        case Operation(Primitive.AT_MOST | Primitive.LESS), [left, right]:
            return [(right, Primitive.AT_LEAST, left)]
    return []


def _field_read(expr: Expr, variable: Var) -> int | None:
    match expr.data, expr.args:
        case Operation(Part(int(at)) | past.Recorded(at)), [owner] if owner.data is variable:
            return at
    return None


def _uses(expr: Expr, values: frozenset[object]) -> bool:
    if not values:
        return False
    return expr.fingerprint() in values or any(_uses(part, values) for part in expr.args)
