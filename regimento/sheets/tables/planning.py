"""How a table will be read: which event its rows are, and what each column gives.

Columns that are named as the league's fields go straight to them. Where those leave the result
untold, the usual headings are tried. A table is refused while a column that might hold its result,
or that looks like a misspelt field, has no use.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from regimento.core.language.reading.dates import is_time
from regimento.core.language.types import find
from regimento.core.league.events import DeclaredEvent, spelled
from regimento.core.league.events.declared import DATE, EVENT
from regimento.sheets.rows import Shape, UnknownColumns
from regimento.sheets.tables.columns import Columns, Target, is_complete
from regimento.sheets.tables.headings import LOSER, NAMES, WINNER, Heading, Holds, meaning
from regimento.sheets.tables.moments import date_column, time_column
from regimento.sheets.tables.outcomes import is_draw, is_figures, is_number, is_score
from regimento.sheets.tables.roles import Roles, Side, find_roles, meanings
from regimento.sheets.tables.slots import Slots
from regimento.sheets.tables.table import Column, Derived, Table, halves, labels
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import nearest, plain, quoted, word_key

_NO_RESULT = (Holds.ASIDE, Holds.MATCH, Holds.DATE, Holds.TIME)
_MISSPELT = 80


@dataclass
class Plan:
    event: DeclaredEvent | None  # of the rows that name none
    targets: dict[Column, Target]
    roles: Roles | None = None
    time: Column | None = None
    left_out: list[Column] = field(default_factory=list)

    @property
    def columns(self) -> list[Column]:
        """Those that are read."""
        return [*self.targets, *(self.roles.columns if self.roles else ())]

    def column_of(self, word: str) -> Column | None:
        return next((column for column, to in self.targets.items() if to.word == word), None)


class Planner:
    def __init__(self, table: Table, columns: Columns, width: int | None = None) -> None:
        """Only the first `width` columns count, if that is given."""
        self._table, self._fields = table, columns
        self._mapped: dict[Column, str] = {}
        self._columns: list[Column] = []
        mapping = columns.mapping([column.heading for column in table.columns], table.line)
        for column in table.columns[:width]:
            words = mapping.get(column.index)
            parts = (
                [column] if words is None or len(words) == 1 else halves(column) if words else []
            )
            self._mapped |= zip(parts, words or (), strict=False)
            self._columns += parts
        self._dropped = {index for index, words in mapping.items() if not words}
        texts = [self._mapped.get(column, column.heading) for column in self._columns]
        mapped = {i for i, column in enumerate(self._columns) if column in self._mapped}
        self._named = {self._columns[i]: to for i, to in columns.targets(texts, mapped).items()}
        self._direct = {
            c: to for c, to in self._named.items() if c in self._mapped or self._suits(c, to)
        }
        self._time = time_column([c for c in self._columns if c not in self._direct])
        free = [c for c in self._columns if c not in self._direct and c is not self._time]
        if Target(DATE.name) not in self._direct.values() and (day := date_column(free)):
            self._direct[day] = Target(DATE.name)
        self._slots = {event.name: Slots(event) for event in columns.events}

    def _suits(self, column: Column, target: Target) -> bool:
        """Whether its cells bear out its heading: Time is also the Portuguese for team."""
        kind = self._fields.field(target).type
        if target.inner:
            given = {to.inner for to in self._named.values() if to.word == target.word}
            return all(each.name in given for each in kind.item.fields if each.needed)
        if kind.name == "list" and kind.item.name == "record" and kind.mentions("member"):
            return not column.mostly(lambda cell: is_score(cell) or is_figures(cell))
        if kind.name == "choice":
            return not column.mostly(lambda cell: is_score(cell) and cell not in kind.labels)
        is_a_time = word_key(column.heading) == "time" and column.mostly(is_time)
        return not (kind.mentions("member") and (is_a_time or self._names_sides(column)))

    def _names_sides(self, column: Column) -> bool:
        """Whether it is a winner's column that says White or 2, and not a name."""
        if _side_of(column.heading) != WINNER:
            return False
        sides = [c for c in self._named if c is not column and _side_of(c.heading)]
        names = {plain(str(cell)) for side in sides for cell in side.sample}
        words = {plain(str(cell)) for cell in column.sample if not is_draw(cell)}
        keys = {_side_of(side.heading) for side in sides}
        is_by_side = all(_side_of(word) in keys and word not in names for word in words)
        return len(keys) > 1 and bool(words) and is_by_side

    def plan(self) -> Plan:
        direct, found = self._straight(), self._inferred()
        if found and self._is_better(found[0], direct):
            if len(found) > 1 and len(found[1].columns) == len(found[0].columns):
                events = [plan.event for plan in found if plan.event]
                raise self._fields.undecided(events, self._table.line)
            plan = found[0]
        else:
            plan = direct
            self._share_lists(plan)
        plan.time = self._time
        used = {
            s.index for c in plan.columns for s in (c.sources if isinstance(c, Derived) else [c])
        }
        used |= self._dropped | ({self._time.index} if self._time else set())
        plan.left_out = [c for c in self._table.columns if c.index not in used and c.is_filled]
        self._check(plan)
        return plan

    def _straight(self) -> Plan:
        targets = dict(self._direct)
        column = next((c for c, to in targets.items() if to.word == EVENT.name), None)
        is_optional = self._fields.is_mapped or self._fields.chosen
        if column and (not is_optional or column in self._mapped or self._events_in(column)):
            return Plan(self._fields.chosen, targets)
        targets = {c: to for c, to in targets.items() if c is not column}
        events = self._fields.candidates(_words(targets))
        if len(events) > 1 and self._fields.is_mapped:
            mapped = _words({c: to for c, to in targets.items() if c in self._mapped})
            events = [event for event in events if all(map(event.record.find, mapped))] or events
        if len(events) != 1:
            return Plan(None, targets)
        find_field = events[0].record.find
        own = {c: to for c, to in targets.items() if find_field(to.word) or c in self._mapped}
        return Plan(events[0], own)

    def _events_in(self, column: Column) -> list[DeclaredEvent]:
        """Those that its cells name, or nearly. In a chess sheet, Event is the tournament."""
        events = list(self._fields.events)
        names = [word for event in events for word in (event.name, event.pt) if word]
        words = {str(column.raw(cells))[:100] for _line, cells in column.body} - {""}
        named = {find(events, nearest(word, names) or word) for word in sorted(words)[:100]}
        return [event for event in events if event in named]

    def _inferred(self) -> list[Plan]:
        """The readings by the usual headings, the fullest first."""
        column = next((c for c, to in self._direct.items() if to.word == EVENT.name), None)
        named = self._events_in(column) if column else []
        events = [self._fields.chosen] if self._fields.chosen else named or self._fields.events
        slots = (self._slots[event.name] for event in events)
        plans = [
            plan
            for each in slots
            if each.takes_results and (plan := self._fitted(each, bool(named)))
        ]
        return sorted(plans, key=lambda plan: -len(plan.columns))

    def _fitted(self, slots: Slots, names_events: bool) -> Plan | None:
        own = {
            c: f.name for c, to in self._named.items() if (f := slots.event.record.find(to.word))
        }
        kept = {
            column: target
            for column, target in self._direct.items()
            if own.get(column) not in slots.fields
            and (column in own or names_events or target.word == DATE.name)
        }
        given = {c: said for c, text in self._mapped.items() if (said := meaning(text))} | {
            column: said
            for column, name in own.items()
            if (said := slots.headings.get(name)) and self._named[column].item is None
            if not (column.is_numeric and said.holds in NAMES and said.side != WINNER)
        }
        columns = [c for c in self._columns if c is not self._time]
        said_of = {
            column: said
            for column, said in meanings(columns, given).items()
            if said.holds is Holds.MATCH or column not in kept or (column not in own and said.side)
        }
        if self._fields.layout.shape is Shape.PLAYERS_ACROSS:
            roles = self._across([column for column in columns if column not in kept])
        else:
            roles = find_roles(columns, said_of)
        if not roles or not _can_take(slots, roles):
            return None
        if roles.person and not roles.match and (slots.pair or DATE.name not in _words(kept)):
            return None  # A name and its points may as well be a row of the standings.
        plan = Plan(slots.event, kept, roles)
        is_whole = is_complete(slots.event, _words(kept) | slots.fields)
        return plan if is_whole and self._mapped.keys() <= set(plan.columns) else None

    @staticmethod
    def _across(columns: list[Column]) -> Roles | None:
        people = [c for c in columns if c.heading and c.is_numeric and _may_be_a_name(c.heading)]
        sides = [Side(column.heading, [], score=column) for column in people]
        return Roles(sides, across=True) if len(sides) > 1 else None

    def _is_better(self, inferred: Plan, direct: Plan) -> bool:
        assert inferred.roles and inferred.event
        filled = {column: to for column, to in direct.targets.items() if column.is_filled}
        is_new = any(c.is_filled and c not in direct.targets for c in inferred.roles.columns)
        column = direct.column_of(EVENT.name)
        event = inferred.event if column and self._events_in(column) else direct.event
        if inferred.roles.across or not event or not is_complete(event, _words(direct.targets)):
            return True
        slots = self._slots[event.name]
        if not slots.takes_results:
            return inferred.roles.has_result and (is_new or _has_repeats(direct))
        if not slots.is_told_by(_words(filled)):
            return is_new
        is_open = not all(
            f.name in _words(direct.targets) for group in slots.results for f in group
        )
        is_wider = is_new and filled.keys() <= set(inferred.columns)
        return is_open and is_wider and not self._fields.is_mapped

    def _share_lists(self, plan: Plan) -> None:
        """Columns that share a list give an item each."""
        counts = Counter(plan.targets.values())
        itemised = {target.word for target in counts if target.item is not None}
        seen = set[Target]()
        for column, target in list(plan.targets.items()):
            if counts[target] > 1 or (target.item is None and target.word in itemised):
                if target.item is None and self._fields.field(target).type.name == "list":
                    plan.targets[column] = Target(target.word, -1 - column.index)
                elif not self._fields.is_mapped or column in self._mapped:
                    message = _("two columns stand for {field}; remove or rename one")
                    raise self._error(message.format(field=quoted(target.word)))
                elif target in seen:
                    del plan.targets[column]
            seen.add(target)

    def _error(self, cause: str) -> InputError:
        return InputError(self._table.file, cause, self._table.line)

    def _check(self, plan: Plan) -> None:
        column = plan.column_of(EVENT.name)
        events = [*(self._events_in(column) if column else ()), *filter(None, [plan.event])]
        unknown = [column for column in plan.left_out if column in self._columns]
        if self._fields.layout.shape is Shape.PLAYERS_ACROSS and not plan.roles:
            raise self._error(_("no columns were found with a name above and scores below"))
        if not events and not column:
            if not self._fields.is_mapped:
                self._refuse([c for c in unknown if not _is_aside(c)], is_result=False)
            candidates = self._fields.candidates(_words(plan.targets))
            raise self._fields.undecided(candidates, self._table.line)
        if not self._fields.is_mapped:
            self._refuse(list(self._misspelt(plan, events, unknown)), is_result=False)
        self._refuse(self._may_tell_the_result(plan, events, unknown), is_result=True)

    def _misspelt(
        self, plan: Plan, events: list[DeclaredEvent], unknown: list[Column]
    ) -> Iterator[Column]:
        words = _words(plan.targets)
        if plan.roles and plan.event:
            words |= self._slots[plan.event.name].fields
        given = {event.record.find(word) for event in events for word in words}
        lacking = [f for event in events for f in event.record.fields if f not in given]
        spellings = [word for each in lacking for word in (each.name, each.pt) if word]
        is_whole = all(is_complete(event, words) for event in events)
        for column in unknown:
            is_close = nearest(column.heading[:100], spellings, _MISSPELT)
            if not _is_aside(column) and (is_close or not is_whole):
                yield column

    def _may_tell_the_result(
        self, plan: Plan, events: list[DeclaredEvent], unknown: list[Column]
    ) -> list[Column]:
        """Those that would leave rows to be recorded as fixtures, or as something else."""
        filled = _words({c: to for c, to in plan.targets.items() if c.is_filled})
        slots = [each for event in events if (each := self._slots[event.name]).takes_results]
        if plan.roles:
            is_told, has_room = plan.roles.tells_results, plan.roles.has_result
        else:
            is_told = any(each.is_told_by(filled) for each in slots)
            has_room = any(each.is_told_by(_words(plan.targets)) for each in slots)
        is_chosen = self._fields.chosen or plan.column_of(EVENT.name)
        is_expected = not is_chosen and any(each.takes_results for each in self._slots.values())
        if is_told or not (slots or is_expected):
            return []
        suspects = [column for column in unknown if not _is_aside(column)]
        is_lenient = (
            self._fields.is_mapped or has_room or (not slots and len(filled - {DATE.name}) > 1)
        )
        if not is_lenient:
            return suspects
        numeric = [column for column in suspects if column.is_numeric]
        are_scores = not has_room and (len(numeric) > 1 or len(filled - {DATE.name}) == 1)
        return [c for c in suspects if _looks_like_a_result(c) or (are_scores and c in numeric)]

    def _refuse(self, columns: list[Column], is_result: bool) -> None:
        if not columns:
            return
        first = columns[0]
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
        if not self._has_names() and self._across(columns):
            hint = _("if each person has a column, choose the layout players-across")
            raise self._error(f"{cause}\n{hint}")
        samples = [str(cell) for cell in dict.fromkeys(first.sample)][:3]
        heading = first.heading or str(first.index + 1)
        raise UnknownColumns(self._table.file, cause, self._table.line, heading, samples)

    def _has_names(self) -> bool:
        texts = (c for c in self._columns if c.sample and not c.is_numeric and not _is_aside(c))
        return len(list(texts)) > 1 or any(
            self._fields.field(to).type.mentions("member") for to in self._direct.values()
        )


def _side_of(text: str) -> str:
    return (meaning(text) or Heading()).side


def _words(targets: dict[Column, Target]) -> set[str]:
    return {target.word for target in targets.values()}


def _has_repeats(plan: Plan) -> bool:
    return len(set(plan.targets.values())) < len(plan.targets)


def _is_aside(column: Column) -> bool:
    """A first column with no heading counts the rows."""
    if not column.heading:
        return column.index == 0 or not (column.is_numeric or column.mostly(is_score))
    said = meaning(column.heading)
    return said is not None and said.holds in _NO_RESULT and not column.mostly(is_score)


def _may_be_a_name(heading: str) -> bool:
    said = meaning(heading)
    return (
        not is_number(heading)
        and heading != "#"
        and (said is None or said.holds is None or (bool(said.side) and said.holds in NAMES))
    )


def _looks_like_a_result(column: Column) -> bool:
    said = meaning(column.heading) or Heading()
    is_named = said.holds in (Holds.SCORE, Holds.PLACE) or said.side in (WINNER, LOSER)
    return bool(column.sample) and (is_named or column.mostly(is_score))


def _can_take(slots: Slots, roles: Roles) -> bool:
    if slots.pair and len(roles.sides) > 2 and not roles.across:
        return False
    if not roles.has_result:
        return slots.takes_fixtures and not roles.person
    is_needed = any(each.needed for each in (*slots.pair_scores, *slots.end_scores))
    takes_winners = slots.winner or slots.verdict or slots.places or slots.finishers
    return roles.has_scores or (bool(takes_winners) and not is_needed)


def plan_for(table: Table, columns: Columns) -> Plan:
    """What stands past an empty column, such as the standings, is left out if it is in the way."""
    try:
        return Planner(table, columns).plan()
    except InputError:
        gaps = [c.index for c in table.columns[2:] if not c.heading and not c.is_filled]
        for width in gaps[:3]:
            with suppress(InputError):
                plan = Planner(table, columns, width).plan()
                words = _words(plan.targets)
                is_told = plan.event and Slots(plan.event).is_told_by(words)
                if is_told or (plan.roles and plan.roles.has_result):
                    return plan
        raise


def sentence(plan: Plan) -> str:
    """How the table is read."""
    fields = [DATE, EVENT, *(plan.event.fields if plan.event else ())]
    groups: dict[str, list[Column]] = {}
    for column, target in plan.targets.items():
        named = find(fields, target.word)
        groups.setdefault(spelled(named) if named else target.word, []).append(column)
    if plan.time:
        groups[_("the time")] = [plan.time]
    groups |= plan.roles.parts() if plan.roles else ()
    part = _("{what} from {columns}")
    parts = "; ".join(part.format(what=what, columns=labels(c)) for what, c in groups.items())
    if not plan.event or plan.column_of(EVENT.name):
        return _("Each row is one event: {parts}.").format(parts=parts)
    message = _("Each row is one {event}: {parts}.")
    if plan.roles and plan.roles.person:
        message = _("Each row is one player of a {event}: {parts}.")
    elif plan.roles and plan.roles.across:
        message = _("Each row is one {event}, with a column for each player: {parts}.")
    return message.format(event=spelled(plan.event), parts=parts)
