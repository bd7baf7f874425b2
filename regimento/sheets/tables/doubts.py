"""Whether the columns that a plan has no use for can be left out.

A table is refused while one of them may hold its result, or looks like a misspelt field.
"""

from regimento.core.league.events import DeclaredEvent
from regimento.core.league.events.declared import DATE, EVENT
from regimento.sheets.rows import Shape, UnknownColumns
from regimento.sheets.tables.columns import Columns, is_complete
from regimento.sheets.tables.headings import LOSER, WINNER, Heading, Holds, meaning
from regimento.sheets.tables.outcomes import is_mark, is_score
from regimento.sheets.tables.plans import Plan, words_in
from regimento.sheets.tables.roles import roles_across
from regimento.sheets.tables.slots import Slots
from regimento.sheets.tables.table import Column, Table, labels
from regimento.support.i18n import _
from regimento.support.text import nearest

_NO_RESULT = (Holds.ASIDE, Holds.MATCH, Holds.DATE, Holds.TIME)
_MISSPELT = 80


class Doubts:
    def __init__(self, table: Table, fields: Columns, plan: Plan, considered: list[Column]) -> None:
        self._table, self._fields, self._plan = table, fields, plan
        self._unknown = [c for c in plan.left_out if c in considered and not _is_aside(c)]
        self._column = plan.column_of(EVENT.name)
        named = fields.events_in(self._column) if self._column else []
        self._events = [*named, *filter(None, [plan.event])]
        self._words = words_in(plan.targets)
        if plan.roles and plan.event:
            self._words |= Slots(plan.event).fields
        given = {event.record.find(word) for event in self._events for word in self._words}
        self._lacking = [f for event in self._events for f in event.record.fields if f not in given]

    def check(self) -> None:
        fields, line = self._fields, self._table.line
        if fields.layout.shape is Shape.PLAYERS_ACROSS and not self._plan.roles:
            raise self._table.error(_("no columns were found with a name above and scores below"))
        if not fields.is_mapped:
            self._refuse(self._misspelt(), is_result=False)
        if not self._events and not self._column:
            raise fields.undecided(fields.candidates(self._words), line)
        if others := self._other_events():
            raise fields.undecided([*self._events, *others], line)
        self._refuse(self._may_tell_the_result(), is_result=True)

    def _misspelt(self) -> list[Column]:
        is_whole = all(is_complete(event, self._words) for event in self._events)
        if not is_whole or not (self._events or self._column):
            return self._unknown
        spellings = [word for each in self._lacking for word in (each.name, each.pt) if word]
        return [c for c in self._unknown if nearest(c.heading[:100], spellings, _MISSPELT)]

    def _other_events(self) -> list[DeclaredEvent]:
        """Those that share fields with the plan's, and whose own fields the table has too."""
        if self._column or self._fields.chosen or self._fields.is_mapped:
            return []
        extra = {to.word for column in self._unknown if (to := self._fields.match(column.heading))}
        shared = self._words - {DATE.name}
        return [
            event
            for event in self._fields.events
            if any(map(event.record.find, shared))
            and is_complete(event, shared | extra)
            and not is_complete(event, shared)
        ]

    def _may_tell_the_result(self) -> list[Column]:
        """Those that would leave rows to be recorded as fixtures, or as something else."""
        plan, fields = self._plan, self._fields
        filled = words_in({c: to for c, to in plan.targets.items() if c.is_filled}) - {DATE.name}
        slots = [each for each in map(Slots, self._events) if each.takes_results]
        if plan.roles:
            is_told, has_room = plan.roles.tells_results, plan.roles.has_result
        else:
            is_told = any(each.is_told_by(filled) for each in slots)
            has_room = any(each.is_told_by(self._words) for each in slots)
        if is_told:
            return []
        likely = [column for column in self._unknown if _looks_like_a_result(column)]
        is_chosen = fields.chosen or self._column
        if not slots and (is_chosen or not any(Slots(e).takes_results for e in fields.events)):
            is_open = any(each.name != DATE.name for each in self._lacking)
            return likely if is_open and not fields.is_mapped else []
        if fields.is_mapped and not slots and len(filled) > 1:
            return []  # Such as a deduction. One name alone would be a bye.
        if not (fields.is_mapped or has_room or (not slots and len(filled) > 1)):
            return self._unknown
        numeric = [column for column in self._unknown if column.is_numeric]
        are_scores = not has_room and (len(numeric) > 1 or len(filled) == 1)
        return [c for c in self._unknown if c in likely or (are_scores and c in numeric)]

    def _refuse(self, columns: list[Column], is_result: bool) -> None:
        if not columns:
            return
        first, table = columns[0], self._table
        message = _(
            "these columns are not fields: {columns}. Rename them, or map columns to fields, "
            "which ignores the other columns. For {first}, {suggestion}"
        )
        if is_result:
            message = _(
                "the result was not found, and these columns are not fields: {columns}. "
                "Rename them, or map each to a field or to nothing. For {first}, {suggestion}"
            )
        suggestion = self._fields.suggest(first.heading)
        cause = message.format(
            columns=labels(columns[:30]), first=first.label, suggestion=suggestion
        )
        if self._is_across():
            hint = _("if each person has a column, choose the layout players-across")
            raise table.error(f"{cause}\n{hint}")
        cells = [str(cell) for cell in dict.fromkeys(first.sample)][:3]
        heading = first.heading or str(first.index + 1)
        raise UnknownColumns(table.file, cause, table.line, heading, cells)

    def _is_across(self) -> bool:
        """Whether it has columns of figures, and none that may name who played."""
        known = (c for c in self._plan.columns if not c.is_numeric and not _is_aside(c))
        texts = [c for c in self._unknown if not c.is_numeric and not _looks_like_a_result(c)]
        texts = [column for column in texts if not column.mostly(is_mark)]
        has_names = len(texts) > 1 or any(not _looks_like_a_result(column) for column in known)
        return not has_names and roles_across(self._unknown) is not None


def _is_aside(column: Column) -> bool:
    """A first column with no heading counts the rows."""
    if not column.heading:
        return column.index == 0 or not (column.is_numeric or column.mostly(is_score))
    said = meaning(column.heading)
    return said is not None and said.holds in _NO_RESULT and not column.mostly(is_score)


def _looks_like_a_result(column: Column) -> bool:
    said = meaning(column.heading) or Heading()
    is_named = said.holds in (Holds.SCORE, Holds.PLACE) or said.side in (WINNER, LOSER)
    return bool(column.sample) and (is_named or column.mostly(is_score))
