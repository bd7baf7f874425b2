"""Choosing how to read a table: which event its rows are, and what each column gives.

Columns that are named as the league's fields go straight to them. Where those leave the result
untold, the usual headings are tried.
"""

from collections import Counter
from contextlib import suppress

from regimento.core.language.reading.dates import is_time
from regimento.core.league.events.declared import DATE, EVENT
from regimento.sheets.rows import Shape
from regimento.sheets.tables.columns import Columns, Target, is_complete
from regimento.sheets.tables.doubts import Doubts
from regimento.sheets.tables.headings import NAMES, WINNER, Heading, Holds, meaning
from regimento.sheets.tables.moments import date_column, time_column
from regimento.sheets.tables.outcomes import is_draw, is_figures, is_score
from regimento.sheets.tables.plans import Plan, words_in
from regimento.sheets.tables.roles import Roles, find_roles, meanings, roles_across
from regimento.sheets.tables.slots import Slots
from regimento.sheets.tables.table import Column, Derived, Table, halves
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import plain, quoted, word_key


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
        Doubts(self._table, self._fields, plan, self._columns).check()
        return plan

    def _straight(self) -> Plan:
        targets = dict(self._direct)
        column = next((c for c, to in targets.items() if to.word == EVENT.name), None)
        is_optional = self._fields.is_mapped or self._fields.chosen
        if column and (not is_optional or column in self._mapped or self._fields.events_in(column)):
            return Plan(self._fields.chosen, targets)
        targets = {c: to for c, to in targets.items() if c is not column}
        events = self._fields.candidates(words_in(targets))
        if len(events) > 1 and self._fields.is_mapped:
            mapped = words_in({c: to for c, to in targets.items() if c in self._mapped})
            events = [event for event in events if all(map(event.record.find, mapped))] or events
        if len(events) != 1:
            return Plan(None, targets)
        find_field = events[0].record.find
        own = {c: to for c, to in targets.items() if find_field(to.word) or c in self._mapped}
        return Plan(events[0], own)

    def _inferred(self) -> list[Plan]:
        """The readings by the usual headings, the fullest first."""
        column = next((c for c, to in self._direct.items() if to.word == EVENT.name), None)
        named = self._fields.events_in(column) if column else []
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
            roles = roles_across([column for column in columns if column not in kept])
        else:
            roles = find_roles(columns, said_of)
        if not roles or not _can_take(slots, roles):
            return None
        if roles.person and not roles.match and (slots.pair or DATE.name not in words_in(kept)):
            return None  # A name and its points may as well be a row of the standings.
        plan = Plan(slots.event, kept, roles)
        is_whole = is_complete(slots.event, words_in(kept) | slots.fields)
        return plan if is_whole and self._mapped.keys() <= set(plan.columns) else None

    def _is_better(self, inferred: Plan, direct: Plan) -> bool:
        assert inferred.roles and inferred.event
        filled = {column: to for column, to in direct.targets.items() if column.is_filled}
        is_new = any(c.is_filled and c not in direct.targets for c in inferred.roles.columns)
        column = direct.column_of(EVENT.name)
        event = inferred.event if column and self._fields.events_in(column) else direct.event
        if inferred.roles.across or not event or not is_complete(event, words_in(direct.targets)):
            return True
        slots = self._slots[event.name]
        if not slots.takes_results:
            return inferred.roles.has_result and (is_new or _has_repeats(direct))
        if not slots.is_told_by(words_in(filled)):
            return is_new
        roles = inferred.roles
        if slots.winner and roles.drawn and roles.drawn not in direct.targets:
            return not self._fields.is_mapped
        is_open = not all(
            f.name in words_in(direct.targets) for group in slots.results for f in group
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
                    raise self._table.error(message.format(field=quoted(target.word)))
                elif target in seen:
                    del plan.targets[column]
            seen.add(target)


def _side_of(text: str) -> str:
    return (meaning(text) or Heading()).side


def _has_repeats(plan: Plan) -> bool:
    return len(set(plan.targets.values())) < len(plan.targets)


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
                words = words_in(plan.targets)
                is_told = plan.event and Slots(plan.event).is_told_by(words)
                if is_told or (plan.roles and plan.roles.has_result):
                    return plan
        raise
