"""Puts a table's rows in order.

Each criterion splits the groups that are still level, and is asked only about those. That is what
lets it see who is `tied`, and it keeps the value that decided each place for `why`.
"""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from itertools import groupby
from typing import Any, NamedTuple, Protocol

from regimento.core.language.code import Code
from regimento.core.language.runtime import BUDGET, frozen, orderable


class Ranking(Protocol):
    """What a table needs of the state, whose rules can in turn ask for a rank."""

    fuel: int

    @property
    def code(self) -> Code: ...

    def explaining(self) -> AbstractContextManager[None]: ...


class Row(NamedTuple):
    rank: int
    subject: Any
    values: tuple[Any, ...]  # one for each column
    splits: list[tuple[int, Any, Sequence[Any]]]  # each criterion asked, its value, and the tied


def rows(state: Ranking, key: str) -> list[Row]:
    columns = state.code.table(key).columns
    with state.explaining():
        filled = []
        for row in ranked(state, key, refuel=True):
            state.fuel = BUDGET
            filled.append(
                row._replace(values=tuple(column(state, row.subject) for column in columns))
            )
        return filled


def ranked(state: Ranking, key: str, refuel: bool) -> list[Row]:
    """The rows in order, without their values. Those that stay level go by name."""
    table, code = state.code.program.tables[key], state.code.table(key)
    subjects = code.subjects(state)
    if table.subject.type.mentions("list"):
        subjects = [frozen(state, subject) for subject in subjects]
    if table.subject.type.name in ("member", "text") and table.criteria:
        subjects = sorted(subjects, key=lambda name: (orderable(name), name))
    waiting = [(0, [Row(0, subject, (), []) for subject in subjects])]
    done: list[Row] = []
    while waiting:
        index, group = waiting.pop()
        if len(group) < 2 or index == len(table.criteria):
            rank = len(done) + 1
            done += [row._replace(rank=rank) for row in group]
            continue
        tied = [row.subject for row in group]
        for row in group:
            state.fuel = BUDGET if refuel else state.fuel - 10
            row.splits.append((index, code.criteria[index](state, row.subject, tied), tied))
        criterion = table.criteria[index]
        group.sort(key=_latest_value, reverse=criterion.descending)
        parts = [list(part) for _value, part in groupby(group, _latest_value)]
        again = criterion.repeated and len(parts) > 1
        waiting += [(index + (not again), part) for part in reversed(parts)]
    return done


def _latest_value(row: Row) -> Any:
    return row.splits[-1][1]
