"""Tables and titles. Each is checked once, when it is first needed, as rules may read them."""

from regimento.core.language.check import loops, operators
from regimento.core.language.check.context import Context, Scope, local
from regimento.core.language.check.declarations import period_of
from regimento.core.language.regulation import Item
from regimento.core.language.typed import (
    Column,
    Criterion,
    Expr,
    Loop,
    Op,
    TableRules,
    Tenure,
    TitleRules,
    Var,
)
from regimento.core.language.types import MEMBER, list_of
from regimento.grammar.syntax import Node
from regimento.support.i18n import _

_PLAYER = "player"  # the column that says whose row it is, if the table itself does not


def table_of(cx: Context, key: str, item: Item, name: Node) -> TableRules | None:
    if key not in cx.program.tables:
        with cx.working_on(("table", key), name) as safe:
            model = _model(cx, item.node) if safe else None
            if model is None:
                return None
            cx.program.tables[key] = _read_table(cx, item, model)
    return cx.program.tables[key]


def _model(cx: Context, node: Node) -> Node | None:
    """The table whose rows and columns this one has: itself, or the one that it is `like`."""
    if node.kind == "table":
        return node
    name = node.parts[2]
    found = cx.defined("table", name.key)
    if found and found[1].node.kind == "table":
        return found[1].node
    known = cx.own_names("table", name.place)
    cx.no_such(name, _("there is no table with columns called {name}"), known)
    return None


def _read_table(cx: Context, item: Item, model: Node) -> TableRules:
    scope = Scope(item.citation)
    for bindings in (model.parts[3], item.node.parts[3]):
        for name, value in (binding.parts for binding in (bindings.parts if bindings else ())):
            scope = scope.binding(name.key, cx.check(value, Scope(item.citation)))
    name = model.parts[2].parts[0]
    subject, items, test, scope = loops.clause(cx, model.parts[2].parts, scope)
    chosen = [items, test, local(subject, name.place)]
    subjects = Expr(Op.LOOP, list_of(subject.type), name.place, chosen, Loop("list", (subject,)))
    columns: dict[str, Column] = {}
    for line in (line for line in model.body if line.kind == "column"):
        name, heading, value = line.parts
        if name.key in columns:
            cx.error(name.place, _("{name} is given twice").format(name=name.text))
        columns[name.key] = Column(name.text, heading, cx.finished(cx.check(value, scope)))
        scope = scope.binding(name.key, columns[name.key].value)
    named = any(c.value.op is Op.LOCAL and c.value.data is subject for c in columns.values())
    if subject.type == MEMBER and not named and _PLAYER not in columns:
        columns = {_PLAYER: Column(_PLAYER, None, local(subject, model.place)), **columns}
    tied = Var("tied", list_of(subject.type))
    for spelling in ("tied", "empatados"):
        scope = scope.binding(spelling, local(tied, model.place))
    orders = [line.parts for line in model.body if line.kind == "order"]
    criteria = [_criterion(cx, criterion, scope) for line in orders for criterion in line[1:]]
    ranked = any(line[0].kind == "order_by" for line in orders)
    name, heading = item.node.parts[:2]
    return TableRules(
        *(name.text, heading, item.citation, cx.finished(subjects), subject, tied),
        *(list(columns.values()), criteria, ranked),
    )


def _criterion(cx: Context, node: Node, scope: Scope) -> Criterion:
    written, direction, repeatedly, reason = node.parts
    value = cx.finished(operators.ordered(cx, written, scope))
    descending = direction is not None and direction.kind == "descending"
    return Criterion(written, value, descending, repeatedly is not None, reason)


def title_of(cx: Context, key: str, item: Item, used: Node) -> TitleRules | None:
    if key not in cx.program.titles:
        with cx.working_on(("title", key), used) as safe:
            if not safe:
                return None
            name, heading, written, value = item.node.parts
            tenure = Tenure.FOR_GOOD if written else Tenure.CURRENT
            if written and written.kind == "name":
                period_of(cx, written)
                tenure = Tenure.EACH_PERIOD
            holders = cx.finished(cx.expect(value, Scope(item.citation), list_of(MEMBER)))
            cx.program.titles[key] = TitleRules(name.text, heading, item.citation, tenure, holders)
    return cx.program.titles[key]
