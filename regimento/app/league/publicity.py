"""What a stranger may see of a club that is open to the public. It is decided here alone.

A stranger sees the competition: whatever bears on the main table's order, and meetings between
two members. Every other event is the club's own business, and so is whatever is named for money
or for votes, whatever the rules list in `members_only`, and whatever is worked out from any of
these. `open_to_public` overrules that. No ballot is ever shown.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from regimento.app.actors import Actor, NotPermitted, Role
from regimento.app.league import topics
from regimento.app.league.club import Club
from regimento.app.league.flows import Flows, Part
from regimento.core.language.typed import Column, EventRules, Origin, TableRules
from regimento.core.language.types import Type
from regimento.core.league.fold.replay import Replay
from regimento.core.league.standings.tables import Standings, main_table
from regimento.core.rules import Rules
from regimento.support.i18n import _

_MONTHLY = ("month_start", "month_end")


class Hidden(NamedTuple):
    """What is kept from a reader under one version of the rules, by key."""

    tables: frozenset[str] = frozenset()
    titles: frozenset[str] = frozenset()
    events: frozenset[str] = frozenset()
    columns: frozenset[tuple[str, str]] = frozenset()  # by table, and then by name
    fields: frozenset[tuple[str, str]] = frozenset()  # by event, and then by name
    # These may be seen, but their explanations would tell something that may not.
    table_reasons: frozenset[str] = frozenset()
    title_reasons: frozenset[str] = frozenset()
    event_reasons: frozenset[str] = frozenset()


class Sight(NamedTuple):
    """How much of a league one kind of reader sees. What the rules say today covers the past."""

    is_whole: bool = True  # with the ballots, the corrections and the rules that failed
    closed: frozenset[str] = frozenset()
    opened: frozenset[str] = frozenset()

    def hidden(self, rules: Rules) -> Hidden:
        return Hidden() if self.is_whole else _hidden(rules, self.closed, self.opened)

    def table(self, table: Standings) -> Standings:
        """With only what may be seen of it."""
        if self.is_whole:
            return table
        rules, hidden = table.rules, self.hidden(table.rules)
        if table.key in hidden.tables:
            raise NotPermitted(_("only the club's members may see this table"))
        if table.key not in rules.program.tables:
            lines = [line for line in table.lines if self.shows_title(line.subject.key, rules)]
            return table._replace(lines=lines, warnings=())
        kept = [i for i, c in enumerate(table.columns) if (table.key, c.name) not in hidden.columns]
        return table._replace(
            columns=[table.columns[i] for i in kept],
            lines=[ln._replace(values=tuple(ln.values[i] for i in kept)) for ln in table.lines],
            group_column=None if table.group_column is None else kept.index(table.group_column),
            warnings=(),
        )

    def shows_title(self, key: str, rules: Rules) -> bool:
        """One that has been repealed can no longer be told to be harmless."""
        is_known = key in rules.program.titles or key in self.opened
        return self.is_whole or (is_known and key not in self.hidden(rules).titles)


WHOLE = Sight()


def look(club: Club, actor: Actor) -> tuple[Replay, Sight]:
    """The league, for a use case that shows no more of it than the sight allows."""
    if actor.role is not Role.STRANGER or not club.is_public:
        return club.replay(actor), WHOLE
    replay = club.replay(Actor(Role.MEMBER))
    named = replay.trial(replay.today).rules.program.named
    closed = frozenset([*named.get("members_only", ()), *named.get("dues_table", ())])
    opened = frozenset(named.get("open_to_public", ())).difference(named.get("members_only", ()))
    return replay, Sight(False, closed, opened)


def _is_a_meeting(event: EventRules) -> bool:
    kinds = [field.type.required for field in event.fields]
    has_a_sum = any(kind.name == "number" and kind.flavour != "whole" for kind in kinds)
    return sum(kind.name == "member" for kind in kinds) > 1 and not has_a_sum


def _labels(kind: Type) -> Iterator[str]:
    if kind.name == "record":
        yield from kind.labels
    for part in kind.parts:
        yield from _labels(part)


class _Sorting:
    """Sorts one version of the rules into the competition and the club's own business."""

    def __init__(self, rules: Rules, closed: frozenset[str], opened: frozenset[str]) -> None:
        self._program = program = rules.program
        self._closed, self._opened, self._main = closed, opened, main_table(rules)
        self._flows = flows = Flows(program)
        named: set[Part] = {
            part
            for key, part in (*program.keeps.items(), *program.events.items())
            if self._is_private(key)
        }
        self._fields = {
            (key, field.name): variable
            for key, event in program.events.items()
            for field, variable in zip(event.fields, event.parameters, strict=False)
            if key not in opened
            and any(map(self._sounds_private, [field.name, *_labels(field.type)]))
        }
        named.update(self._fields.values())
        shown = flows.behind(self._results(), named).union(
            part for key, part in (*program.keeps.items(), *program.events.items()) if key in opened
        )
        self._secret = flows.following(named | (self._own_business(shown) - shown), shown)
        self._telling = self._secret | flows.next_to(self._secret)

    def _sounds_private(self, name: str) -> bool:
        return any(topics.is_about(t, self._program, name) for t in (topics.MONEY, topics.VOTES))

    def _is_private(self, key: str) -> bool:
        return key not in self._opened and (key in self._closed or self._sounds_private(key))

    def _is_private_table(self, key: str, table: TableRules) -> bool:
        is_headed = key not in self._opened and topics.is_headed(topics.MONEY, table.heading)
        return is_headed or self._is_private(key)

    def _results(self) -> Iterator[Part]:
        yield from filter(_is_a_meeting, self._program.events.values())
        main = self._program.tables.get(self._main)
        if main and not self._is_private_table(self._main, main):
            yield from self._flows.placing(main) if main.ranked else self._flows.shown_by(main)

    def _own_business(self, competition: set[Part]) -> set[Part]:
        """Any event that tells of someone, and the kept values that only private tables show."""
        program = self._program
        private, public = set[Part](), set[Part]()
        for key, table in program.tables.items():
            side = private if self._is_private_table(key, table) else public
            side |= self._flows.shown_by(table)
        raised = self._flows.next_to(competition.intersection(program.events.values()))
        events = (
            event
            for key, event in program.events.items()
            if key in _MONTHLY or (event.origin is Origin.DECLARED and event.fields)
            if event not in raised
        )
        return (private - public).intersection(program.keeps.values()).union(events)

    def _hides_column(self, column: Column) -> bool:
        return (
            self._sounds_private(column.name)
            or topics.is_headed(topics.MONEY, column.heading)
            or not self._secret.isdisjoint(self._flows.read([column.value]))
        )

    def _hides_table(self, key: str, table: TableRules) -> bool:
        """The main one only loses its private columns, unless it is nothing without them."""
        if key in self._opened:
            return False
        if self._is_private_table(key, table):
            return True
        if key == self._main:
            needed = [each.value for each in table.criteria[:1]]
            columns = [
                column
                for index, column in enumerate(table.columns)
                if index in (0, table.group_column)
                or any(each.node.key == column.name for each in table.criteria[:1])
            ]
            is_by_secret = not self._secret.isdisjoint(self._flows.read(needed))
            return is_by_secret or any(map(self._hides_column, columns))
        is_by_secret = not self._secret.isdisjoint(self._flows.placing(table))
        return is_by_secret or any(map(self._hides_column, table.columns))

    def hidden(self) -> Hidden:
        program, flows, telling = self._program, self._flows, self._telling
        columns = frozenset(
            (key, column.name)
            for key, table in program.tables.items()
            for column in table.columns
            if key not in self._opened and self._hides_column(column)
        )
        titles = {key: flows.read([title.holders]) for key, title in program.titles.items()}
        return Hidden(
            tables=frozenset(
                k for k, table in program.tables.items() if self._hides_table(k, table)
            ),
            titles=frozenset(
                key
                for key, read in titles.items()
                if self._is_private(key) or (key not in self._opened and read & self._secret)
            ),
            events=frozenset(key for key, event in program.events.items() if event in self._secret),
            columns=columns,
            fields=frozenset(self._fields),
            table_reasons=frozenset(
                key
                for key, table in program.tables.items()
                if flows.shown_by(table) & telling or key in dict(columns)
            ),
            title_reasons=frozenset(key for key, read in titles.items() if read & telling),
            event_reasons=frozenset(
                key
                for key, event in program.events.items()
                if flows.touched_by(event) & self._secret
            ),
        )


@lru_cache(maxsize=64)
def _hidden(rules: Rules, closed: frozenset[str], opened: frozenset[str]) -> Hidden:
    return _Sorting(rules, closed, opened).hidden()
