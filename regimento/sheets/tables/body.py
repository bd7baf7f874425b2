"""The rows under a header, as the unchecked values of events."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from regimento.core.language.reading.dates import is_date, read_time
from regimento.core.language.types import find
from regimento.core.league.events import BadEvent, Roster
from regimento.core.league.events.cells import PLACEHOLDERS
from regimento.core.league.events.declared import DATE, EVENT
from regimento.core.league.names import name_key
from regimento.sheets.rows import Cell, Problem, Row, Sheet
from regimento.sheets.tables.columns import Columns
from regimento.sheets.tables.headings import OWN
from regimento.sheets.tables.outcomes import (
    is_blank,
    is_bye,
    is_draw,
    is_error,
    is_number,
    is_waiting,
    number_in,
)
from regimento.sheets.tables.plans import Plan, sentence
from regimento.sheets.tables.results import Cells, ResultReader
from regimento.sheets.tables.roles import is_away
from regimento.sheets.tables.slots import Result, Slots
from regimento.sheets.tables.table import Column, Table, labels
from regimento.support.grouping import first_few
from regimento.support.i18n import N_, _, ngettext
from regimento.support.text import plain, word_key

_TOTALS = ("total", "totals", "totais", "totalgeral", "grandtotal", "sum", "soma")
_REMARKS = N_("remarks and totals were skipped, on these lines: {lines}")
_WAITING = N_("matches that have no date or no result yet were skipped, on these lines: {lines}")
_BYES = N_("byes were skipped, on these lines: {lines}")
_RETOLD = N_("matches told again from the other side were skipped, on these lines: {lines}")
_NOT_PLAYED = re.compile(
    r"postponed|cancell?ed|scheduled|suspended|incomplete|not (?:started|played)|"
    r"(?:adiad|cancelad|agendad|suspens|nao realizad)[oa]"
)
_SECTION = re.compile(r"(?i)(?:\d+\S{0,2} )?(?:round|matchday|week|rodada|jornada)(?: \d+)?:?")
_Line = tuple[int, Cells]


class BodyReader:
    def __init__(self, table: Table, plan: Plan, columns: Columns, roster: Roster) -> None:
        self._table, self._plan, self._roster = table, plan, roster
        self._events = list(columns.events)
        self._slots = {event.name: Slots(event) for event in self._events}
        self._results = None
        if plan.roles and plan.event:
            self._results = ResultReader(plan.roles, self._slots[plan.event.name], roster)
        self._types = {column: columns.field(to).type for column, to in plan.targets.items()}
        self._used, self._date = plan.columns, plan.column_of(DATE.name)
        self._names = [c for c, kind in self._types.items() if kind.mentions("member")]
        self._names += plan.roles.names if plan.roles else []
        self._keys = [*self._names, *filter(None, [self._date, plan.column_of(EVENT.name)])]
        self._status = [c for c in plan.left_out if word_key(c.heading) in ("status", "situacao")]
        headed = [column for column in table.columns if column.heading]
        self._width = headed[-1].index + 1 if headed else len(table.header)
        self._sheet = Sheet(reading=sentence(plan), is_inferred=bool(plan.roles))
        self._skipped: dict[str, list[int]] = defaultdict(list)
        self._untold: Counter[object] = Counter()

    def read(self) -> Sheet:
        lines = list(self._lines())
        for group in self._matches(lines):
            try:
                self._add(group)
            except BadEvent as error:
                self._sheet.problems.append(Problem(group[0][0], str(error)))
        self._sheet.notes += self._notes([line for line, _cells in lines])
        return self._sheet

    def _lines(self) -> Iterator[_Line]:
        body = list(self._table.body)
        while body and self._names and self._is_dragged(body[-1][1]):
            body.pop()
        for line, cells in body:
            merged = self._table.tab.merged.get(line, ())
            if all(c.index in merged or c.raw(cells) == "" for c in self._used):
                continue
            if self._is_remark(cells):
                self._skipped[_REMARKS].append(line)
            elif self._status and self._is_put_off(cells):
                self._skipped[_WAITING].append(line)
            elif self._has_slipped(cells):
                cause = _(
                    "this row has more cells than the header; put quotes around a list of names"
                )
                self._sheet.problems.append(Problem(line, cause))
            elif merged and self._shares_a_score(merged):
                cause = _("this row shares its score with the one above; put partners in one cell")
                self._sheet.problems.append(Problem(line, cause))
            else:
                yield line, cells

    def _is_dragged(self, cells: Cells) -> bool:
        """Whether it holds only what formulas make of an empty row."""

        def is_nothing(cell: Cell) -> bool:
            return is_blank(cell) or str(cell) in ("0", "False", "FALSE", "FALSO", "00:00:00")

        others = (column.raw(cells) for column in self._used if column not in self._keys)
        return all(is_nothing(column.raw(cells)) for column in self._keys) and all(
            is_nothing(cell)
            or is_waiting(cell)
            or is_error(cell)
            or is_draw(cell)
            or cell in ("0-0", "0x0", "0 x 0")
            for cell in others
        )

    def _is_remark(self, cells: Cells) -> bool:
        """Only a cell that cannot be a value makes one: a player may be called Total."""
        first, head = cells[0], self._table.columns[0]
        is_strict = head not in self._used or (head in self._keys and head not in self._names)
        if is_strict and (str(first).startswith("# ") or word_key(str(first)) in _TOTALS):
            return True
        if len(self._names) > 1 and _SECTION.fullmatch(str(first)) and not any(cells[1:]):
            return True
        # Such as a note below the table.
        if not (
            self._date and len(self._names) > 1 and isinstance(text := self._date.raw(cells), str)
        ):
            return False
        is_alone = all(column.raw(cells) == "" for column in self._used if column is not self._date)
        return is_alone and not is_date(text) and not is_error(text)

    def _is_put_off(self, cells: Cells) -> bool:
        """Some programs write 0 and 0 for a match that has not been played."""
        if not any(_NOT_PLAYED.fullmatch(plain(str(c.raw(cells)))) for c in self._status):
            return False
        told = "".join(str(c.raw(cells)) for c in self._used if c not in self._keys)
        return set(filter(str.isdecimal, told)) == {"0"}

    def _has_slipped(self, cells: Cells) -> bool:
        """A comma too many in a text file moves the rest of its row. A note stands apart."""
        if len(cells) <= len(self._table.header) or not any(cells[self._width :]):
            return False
        if any(kind.name == "list" for kind in self._types.values()):
            return True
        is_last_read = any(column.index == self._width - 1 for column in self._used)
        return is_last_read and cells[self._width] != ""

    def _shares_a_score(self, merged: set[int]) -> bool:
        roles, event = self._plan.roles, self._plan.event
        if roles:
            scores = [] if roles.person else [roles.score, *(side.score for side in roles.sides)]
        else:
            words = self._slots[event.name].pair_scores if event else []
            scores = [self._plan.column_of(field.name) for field in words]
        found = [column for column in scores if column]
        return bool(found) and all(column.index in merged for column in found)

    def _matches(self, lines: list[_Line]) -> list[list[_Line]]:
        """The rows of each match. An empty cell in a column that tells them apart is as above."""
        roles = self._plan.roles
        if not (roles and roles.person):
            return [[line] for line in lines]
        columns = [*roles.match, *filter(None, [self._date, self._plan.time])]
        is_numbered = any(column.is_numeric for column in roles.match)
        groups: dict[object, list[_Line]] = {}
        last, run = [""] * len(columns), 0
        for line, cells in lines:
            key = [
                name_key(str(c.raw(cells))) or above for c, above in zip(columns, last, strict=True)
            ]
            if key != last and not is_numbered:
                run += 1
            last = key
            groups.setdefault((run, *key), []).append((line, cells))
        if not is_numbered:
            message = _(
                "rows that follow each other with the same {columns} were read as one match"
            )
            self._sheet.notes.append(message.format(columns=labels(columns)))
        return list(groups.values())

    def _add(self, group: list[_Line]) -> None:
        line, cells = group[0]
        values: dict[str, object] = {}
        for _line, each in reversed(group):
            values |= self._values(each)
        event = self._plan.event
        if EVENT.name in values:
            event = find(self._events, str(values[EVENT.name]))
        elif event:
            values[EVENT.name] = event.name
        slots = self._slots[event.name] if event else None
        if slots and self._results and event is self._plan.event:
            result = self._results.read([each for _line, each in group])
            if skipped := self._why_skipped(result, slots, values.get(DATE.name)):
                self._skipped[skipped].append(line)
                return
            venue = self._plan.roles.venue if self._plan.roles else None
            if venue and is_away(venue.raw(cells)):
                result.sides, result.scores = result.sides[::-1], result.scores[::-1]
            own = {
                word: value
                for word, value in values.items()
                if word == EVENT.name or slots.event.record.find(word)
            }
            values = own | slots.values(result)
        elif slots and slots.takes_results:
            self._tidy(values, slots)
        if self._is_undated_fixture(cells, values, slots):
            self._skipped[_WAITING].append(line)
            return
        if self._plan.time and (time := read_time(self._plan.time.raw(cells))):
            self._sheet.times[line] = time
        self._sheet.rows.append(Row(line, values))

    def _why_skipped(self, result: Result, slots: Slots, day: object) -> str | None:
        if any(map(is_bye, result.people)):
            return _BYES
        if not result.is_played:
            return (
                None
                if slots.takes_fixtures and not any(map(is_waiting, result.people))
                else _WAITING
            )
        # With Player and Opponent, each of the two may have a row for the same match.
        sides = self._plan.roles.sides if self._plan.roles else []
        if [side.key for side in sides[1:]] == ["opponent"] and sides[0].key in OWN:
            told = (day, repr(result.leaders()))
            if self._untold[mirror := (told, repr(result.sides[::-1]), *result.scores[::-1])]:
                self._untold[mirror] -= 1
                return _RETOLD
            self._untold[told, repr(result.sides), *result.scores] += 1
        return None

    def _tidy(self, values: dict[str, object], slots: Slots) -> None:
        """Words that stand where a winner or a score would."""
        word = values.get(slots.winner.name) if slots.winner else None
        if slots.winner and is_draw(word) and not self._roster.is_member(str(word)):
            others = (str(value) for key, value in values.items() if key != slots.winner.name)
            if not any(plain(str(word)) in plain(text) for text in others):
                del values[slots.winner.name]
                values |= slots.draw(is_told=False)
        scores = [values.get(field.name, "") for field in slots.pair_scores]
        if all(isinstance(cell, str) and is_waiting(cell) for cell in scores):
            for field in slots.pair_scores:
                values.pop(field.name, None)

    def _is_undated_fixture(
        self, cells: Cells, values: dict[str, object], slots: Slots | None
    ) -> bool:
        if not (self._date and self._date.sample and slots and slots.takes_results):
            return False
        if not is_waiting(self._date.raw(cells)) or not slots.takes_fixtures:
            return False
        told = (values.get(field.name, "") for group in slots.results for field in group)
        return all(isinstance(value, str) and is_blank(value) for value in told)

    def _values(self, cells: Cells) -> dict[str, object]:
        values: dict[str, object] = {}
        lists: dict[str, dict[int, object]] = {}
        for column, (word, item, inner) in self._plan.targets.items():
            if (cell := self._cell(column, cells)) == "":
                continue
            if item is None:
                values[word] = cell
            elif cell in PLACEHOLDERS or (is_blank(cell) and not self._roster.is_member(str(cell))):
                continue
            elif inner is None:
                lists.setdefault(word, {})[item] = cell
            elif isinstance(record := lists.setdefault(word, {}).setdefault(item, {}), dict):
                record[inner] = cell
        return values | {word: list(items.values()) for word, items in lists.items()}

    def _cell(self, column: Column, cells: Cells) -> Cell:
        cell = column.read(cells)
        if self._types[column].name != "date":
            return cell
        if column is self._date and not column.sample and is_waiting(cell):
            return ""
        ahead = self._table.tab.days_ahead
        if ahead and is_number(cell) and (day := number_in(cell) or 0) < 10**5:
            return Decimal(day.numerator) / day.denominator + ahead
        return cell

    def _notes(self, lines: Sequence[int]) -> Iterator[str]:
        if self._plan.left_out:
            shown = first_few([column.label for column in self._plan.left_out], 30)
            yield _("these columns were ignored: {columns}").format(columns=shown)
        for message, skipped in self._skipped.items():
            yield _(message).format(lines=first_few(skipped))
        yield from hidden_note(self._table.tab.hidden.intersection(lines))
        if (roles := self._plan.roles) and roles.across:
            figures = {str(cell) for column in roles.columns for cell in column.sample}
            if figures <= {str(place) for place in range(1, len(roles.sides) + 1)}:
                yield _("the figures were read as scores, though they look like places")


def hidden_note(lines: set[int]) -> Iterator[str]:
    if lines:
        message = ngettext(
            "line {lines} is hidden in the workbook, and was read like the others",
            "lines {lines} are hidden in the workbook, and were read like the others",
            len(lines),
        )
        yield message.format(lines=first_few(sorted(lines)))
