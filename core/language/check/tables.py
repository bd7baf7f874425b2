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
from regimento.grammar import tree
from regimento.grammar.syntax import Node
from regimento.support.i18n import _

_PLAYER = "player"  # the column that says whose row it is, if the table itself does not


def table_of(cx: Context, key: str, item: Item[tree.Table], name: Node) -> TableRules | None:
    if key not in cx.program.tables:
        with cx.working_on(("table", key), name) as safe:
            model = _model(cx, item.node) if safe else None
            if model is None:
                return None
            cx.program.tables[key] = _read_table(cx, item, *model)
    return cx.program.tables[key]


def _model(cx: Context, node: tree.Table) -> tuple[tree.Table, tree.Clause] | None:
    """The table whose rows and columns this one has: itself, or the one that it is `like`."""
    if isinstance(node.rows, tree.Clause):
        return node, node.rows
    found = cx.defined(tree.Table, node.rows.key)
    if found and isinstance(rows := found[1].node.rows, tree.Clause):
        return found[1].node, rows
    known = cx.own_names("table", node.rows.place)
    cx.no_such(node.rows, _("there is no table with columns called {name}"), known)
    return None


def _read_table(
    cx: Context, item: Item[tree.Table], model: tree.Table, rows: tree.Clause
) -> TableRules:
    scope = Scope(item.citation)
    for binding in (*model.bindings, *item.node.bindings):
        scope = scope.binding(binding.name.key, cx.check(binding.value, Scope(item.citation)))
    name = rows.name
    subject, items, test, scope = loops.clause(cx, rows, scope)
    chosen = [items, test, local(subject, name.place)]
    subjects = Expr(Op.LOOP, list_of(subject.type), name.place, chosen, Loop("list", (subject,)))
    columns: dict[str, Column] = {}
    for line in (line for line in model.body if isinstance(line, tree.Column)):
        name = line.name
        if name.key in columns:
            cx.error(name.place, _("{name} is given twice").format(name=name.text))
        columns[name.key] = Column(
            name.text, line.heading, cx.finished(cx.check(line.value, scope))
        )
        scope = scope.binding(name.key, columns[name.key].value)
    named = any(c.value.op is Op.LOCAL and c.value.data is subject for c in columns.values())
    if subject.type == MEMBER and not named and _PLAYER not in columns:
        columns = {_PLAYER: Column(_PLAYER, None, local(subject, model.place)), **columns}
    tied = Var("tied", list_of(subject.type))
    for spelling in ("tied", "empatados"):
        scope = scope.binding(spelling, local(tied, model.place))
    orders = [line for line in model.body if isinstance(line, tree.Order)]
    criteria = [_criterion(cx, each, scope) for line in orders for each in line.criteria]
    return TableRules(
        name=item.node.name.text,
        heading=item.node.heading,
        citation=item.citation,
        subjects=cx.finished(subjects),
        subject=subject,
        tied=tied,
        columns=list(columns.values()),
        criteria=criteria,
        ranked=any(line.ranks for line in orders),
    )


def _criterion(cx: Context, node: tree.Criterion, scope: Scope) -> Criterion:
    value = cx.finished(operators.ordered(cx, node.value, scope))
    return Criterion(node.value, value, node.descending, node.repeatedly, node.reason)


def title_of(cx: Context, key: str, item: Item[tree.Title], used: Node) -> TitleRules | None:
    if key not in cx.program.titles:
        with cx.working_on(("title", key), used) as safe:
            if not safe:
                return None
            node, citation = item
            tenure = Tenure.FOR_GOOD if node.tenure else Tenure.CURRENT
            if isinstance(node.tenure, tree.Name):
                period_of(cx, node.tenure)
                tenure = Tenure.EACH_PERIOD
            holders = cx.finished(cx.expect(node.holders, Scope(citation), list_of(MEMBER)))
            cx.program.titles[key] = TitleRules(
                node.name.text, node.heading, citation, tenure, holders
            )
    return cx.program.titles[key]
