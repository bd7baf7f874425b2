"""Why one row of a table stands above another: the criterion that decides, and those before it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from regimento.core.language.quoting import quote
from regimento.core.language.reasons import Reason
from regimento.core.language.sentences import one_by_one, spoken, words
from regimento.core.language.tables import Row
from regimento.core.language.typed import Criterion, TableRules
from regimento.core.league.standings.grounds import Grounds
from regimento.grammar import tree
from regimento.support.i18n import N_, _
from regimento.support.wording import Message, Text

_NAMES = ("text", "member")


class Comparison(NamedTuple):
    reason: Reason
    criterion: int | None  # the one that decides, if any does
    tied: Sequence[Any]  # among whom it was asked


def compare(
    grounds: Grounds, table: TableRules, upper: Row, lower: Row, one: Text, other: Text
) -> Comparison:
    level: list[Text] = []
    logic: list[Reason] = []

    def cited(says: Text, same: Text | None = None) -> Reason:
        text = Message("they are level on {criteria}", criteria=one_by_one(level)) if level else ""
        return grounds.cited(says, table.citation, [*logic, Reason(text, logic="")], logic=same)

    for (number, high, tied), (_same, low, _tied) in zip(upper.splits, lower.splits, strict=False):
        criterion = table.criteria[number]
        kind = criterion.value.type
        written = _written(grounds, criterion, list(map(table.entrant_of, tied)))
        label = _label(grounds, table, number)
        values = [spoken(value, kind, grounds.namer) for value in (high, low)]
        if high == low:
            text = Message("level on {criterion}: {value}", criterion=written, value=values[0])
            logic.append(Reason("", logic=text))
            if kind.name not in ("yes/no", *_NAMES):
                level.append(Message("{criterion} ({value})", criterion=label, value=values[0]))
            continue
        given = {"one": one, "other": other, "high": values[0], "low": values[1]}
        because = criterion.reason and grounds.fold.rules.heading(criterion.reason)
        message = N_("{one} is above {other} on {criterion}: {high} against {low}")
        if because:
            message = N_("{one} is above {other}: {criterion}, {high} against {low}")
        same = Message(message, criterion=because or written, **given)
        if kind.name in _NAMES and not because:
            message = N_("{one} comes before {other} by the alphabet")
        elif kind.name in ("yes/no", *_NAMES) and because:
            message = N_("{one} is above {other}: {criterion}")
        says = Message(message, criterion=because or label, **given)
        return Comparison(cited(says, same), number, tied)
    says = Message("no criterion separates {one} and {other}", one=one, other=other)
    return Comparison(cited(says), None, ())


def _label(grounds: Grounds, table: TableRules, number: int) -> Text:
    """What to call a criterion: its column, its reason, the name that it reads, or its place."""
    rules, criterion = grounds.fold.rules, table.criteria[number]
    node = criterion.node
    column = next((each for each in table.columns if each.name == node.text), None)
    if column:
        return rules.heading(column.heading) if column.heading else words(rules.spell(column.name))
    if criterion.reason:
        return f"“{rules.heading(criterion.reason)}”"
    if isinstance(node, tree.Name | tree.Call):
        return words(rules.spell(tree.split(node)[0].text))
    return Message("criterion {number}", number=number + 1)


def _written(grounds: Grounds, criterion: Criterion, tied: Sequence[Any]) -> str:
    rules, node = grounds.fold.rules, criterion.node
    if isinstance(node, tree.Name):
        return rules.spell(node.text)
    written = " ".join(quote(rules.program, node.place).split())
    if any(v.name == "tied" for v in criterion.value.free) and isinstance(tied[0], str):
        message = _("{criterion}, where the tied are {names}")
        return message.format(criterion=written, names=", ".join(tied))
    return written
