"""What differs between two folds of one league: verdicts, tables and titles."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from regimento.core.league.fold.fold import Denial, Fold
from regimento.core.league.fold.titles import holdings
from regimento.core.league.season_names import season_as_json
from regimento.core.league.standings.tables import Standings, table_keys, table_of
from regimento.grammar.diagnostics import RulesError
from regimento.support.jsontypes import JsonObject


class Cell(NamedTuple):
    column: str
    heading: str
    before: str
    after: str


class RowChange(NamedTuple):
    """A row that changed. One that `entered` or `left` the table has no cells."""

    table: str
    heading: str
    season: int
    who: str
    how: str  # entered, left or changed
    cells: list[Cell]

    def as_json(self) -> dict[str, Any]:
        cells = {cell.column: [cell.before, cell.after] for cell in self.cells}
        where = {"table": self.table, "season": season_as_json(self.season)}
        return where | {"who": self.who, "how": self.how, "cells": cells}


class Reversal(NamedTuple):
    """An event that is denied something in one fold and not in the other."""

    entry: int
    verdict: str
    denials: list[Denial]  # none if it now holds
    word: str  # the verdict in the reader's language


class Handover(NamedTuple):
    title: str
    season: int | None
    before: list[str]
    after: list[str]

    def as_json(self) -> JsonObject:
        return self._asdict() | {"season": season_as_json(self.season)}


def handovers(before: Fold, after: Fold) -> list[Handover]:
    """Both folds need a `Titles` watcher."""
    holders: dict[tuple[str, int | None], Sequence[list[str]]] = {}
    for side, fold in enumerate((before, after)):
        for held in holdings(fold):
            holders.setdefault((held.title, held.season), ([], []))[side].append(held.player)
    return [Handover(*title, old, new) for title, (old, new) in holders.items() if old != new]


def reversals(before: Fold, after: Fold) -> list[Reversal]:
    found = []
    refused = {refusal.entry.number for refusal in (*before.refusals, *after.refusals)}
    for entry in sorted((before.denials.keys() | after.denials.keys()) - refused):
        old, new = (fold.denials.get(entry, []) for fold in (before, after))
        for verdict in sorted({each.verdict for each in old} ^ {each.verdict for each in new}):
            denials = [denial for denial in new if denial.verdict == verdict]
            found.append(Reversal(entry, verdict, denials, after.rules.spell(verdict)))
    return found


def moves(before: Fold, after: Fold, keys: Sequence[str] = ()) -> list[RowChange]:
    """Both folds need a `Titles` watcher. A table that one of them lacks counts as empty there."""
    found = []
    for key in keys or dict.fromkeys((*table_keys(after.rules), *table_keys(before.rules))):
        old, new = (table_if_any(fold, key) for fold in (before, after))
        if table := new or old:
            found += moves_in(table, rows_of(old), rows_of(new))
    return found


def table_if_any(fold: Fold, key: str) -> Standings | None:
    try:
        return table_of(fold, key) if key in table_keys(fold.rules) else None
    except RulesError:
        return None  # a faulty table must not stand in the way of the correction that mends it


def rows_of(table: Standings | None) -> dict[str, dict[str, str]]:
    if table is None:
        return {}
    names = [column.name for column in table.columns]
    return {
        table.name_of(line): dict(zip(names, table.texts(line), strict=True))
        for line in table.lines
    }


def moves_in(
    table: Standings, old: dict[str, dict[str, str]], new: dict[str, dict[str, str]]
) -> list[RowChange]:
    found = []
    for who in new | old:
        cells = [
            Cell(name, heading, was, now)
            for name, heading, _type in table.columns
            if who in old and who in new
            if (was := old[who].get(name, "")) != (now := new[who][name])
        ]
        how = "left" if who not in new else "entered" if who not in old else "changed"
        if cells or how != "changed":
            found.append(RowChange(table.name, table.heading, table.season, who, how, cells))
    return found
