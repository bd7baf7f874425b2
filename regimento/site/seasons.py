"""One fold of a league, watched: each season's tables and titles with their reasons, every event,
and the main table at intervals for the charts."""

import datetime
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from typing import NamedTuple

from regimento.core.language.reasons import Reason
from regimento.core.league.fold.fold import Fold, Watcher
from regimento.core.league.fold.provenance import Provenance
from regimento.core.league.fold.replay import Replay
from regimento.core.league.fold.titles import Holding, Titles, holdings
from regimento.core.league.standings.days import moment_of
from regimento.core.league.standings.differences import table_if_any
from regimento.core.league.standings.tables import RANK, TITLES, Line, Standings, main_table
from regimento.core.league.standings.why import Explainer
from regimento.core.league.store.entries import Dated, Entry, RecordedEvent
from regimento.core.rules import Rules
from regimento.grammar.diagnostics import RulesError
from regimento.site.happenings import Happening, happening, pieces
from regimento.support.i18n import _
from regimento.support.text import unaccented

TRACED_EVENTS = 2000  # the latest; tracing is slow, and what it keeps is large
_SAMPLES_A_YEAR = 60
_MEASURES = 2
_SHORT_TABLE = 20


class Figure(NamedTuple):
    heading: str
    pieces: list[str]
    numeric: bool
    reason: Reason | None  # none for the cell that only names its row


class Row(NamedTuple):
    name: str
    member: bool
    rank: int | None
    reason: Reason
    figures: list[Figure]


class Sheet(NamedTuple):
    key: str
    group: str
    heading: str
    article: str
    date: datetime.date
    season: int
    version: int  # of the rules, by its position in the fold's
    ranked: bool
    rows: list[Row]
    continued: bool  # its first rows are those of the season before, and are left out
    warnings: Sequence[str]


class Honour(NamedTuple):
    name: str
    holding: Holding
    reason: Reason


class Sample(NamedTuple):
    date: datetime.date
    figures: dict[str, dict[str, float]]  # by column, and then by row


class Season(NamedTuple):
    year: int
    name: str  # 2023, or 2023/24
    date: datetime.date
    sheets: list[Sheet]  # the main one first, and then the other rankings
    honours: list[Honour]
    measures: dict[str, str]  # the headings of the columns that are charted
    samples: list[Sample]

    @property
    def main(self) -> list[Sheet]:
        """The main table, which is a sheet for each of its groups."""
        return [sheet for sheet in self.sheets if sheet.key == self.sheets[0].key]


def _sampled(events: Sequence[Entry[RecordedEvent]]) -> Iterator[int]:
    """The last event of each day, or of evenly spread days in a busy year."""
    last = {entry.content.date: entry.number for entry in events}
    for _year, group in groupby(last, lambda date: date.year):
        days = list(group)
        yield from (last[each] for each in days[:: -math.ceil(len(days) / _SAMPLES_A_YEAR)])


def _measures(fold: Fold, table: Standings) -> dict[str, str]:
    """The rank, and the columns that count most towards it."""
    declared = fold.rules.program.tables.get(table.key)
    if declared is None or not declared.ranked or declared.group_column is not None:
        return {}
    numeric = {c.name: c.heading for c in table.columns if c.type.required.name == "number"}
    by_key = {unaccented(name): name for name in numeric}
    deciding = [by_key[each.node.key] for each in declared.criteria if each.node.key in by_key]
    names = dict.fromkeys([RANK, *(deciding or numeric)])
    return {name: numeric[name] for name in list(names)[: 1 + _MEASURES]}


class SeasonWatcher(Watcher):
    def __init__(self, replay: Replay) -> None:
        self.seasons: list[Season] = []
        self.happenings: dict[int, Happening] = {}
        self.warnings: list[str] = []
        self._counts: Counter[str] = Counter()
        self._sampled = set(_sampled(replay.history.events()))
        self._samples: list[Sample] = []
        self._earlier: dict[tuple[str, str], list[Line]] = {}
        traced = {entry.number for entry in replay.history.dated[-TRACED_EVENTS:]}
        self._provenance = Provenance(traced)
        now = replay.valid(replay.expecting(Provenance, Titles).until_today())
        self._moments = {key: moment_of(replay, key) for key in (*now.rules.program.tables, TITLES)}
        self._explainers: dict[tuple[object, ...], Explainer] = {}
        self.shown = self._explainer_for(main_table(now.rules)).fold.state
        self.fold = replay.watched(Titles(), self._provenance, self)
        self._explainer = Explainer(self.fold)
        self._close_shown_season(now)

    def reason_for(self, entry: int) -> Reason | None:
        return self._explainer.entry(entry) if entry in self._provenance.cases else None

    def after(self, fold: Fold, entry: Entry[Dated] | None) -> None:
        if entry is None or not isinstance(event := entry.content, RecordedEvent):
            return
        self._counts[event.name] += 1
        ordinal = self._counts[event.name]
        self.happenings[entry.number] = happening(fold, entry.number, event, ordinal)
        if entry.number in self._sampled and event.date <= self.shown.date:
            self._sample(fold, event.date)

    def season_ended(self, fold: Fold) -> None:
        """One in which nothing happened is left out."""
        if fold.state.season < self.shown.season:
            explainer = Explainer(fold)
            honours = self._honours(explainer, fold.state.season)
            if honours or self._latest_in(fold.state.season):
                self._close(fold, honours, lambda _key: explainer, fold.rules)

    def _explainer_for(self, key: str) -> Explainer:
        """Of the day that the same table shows anywhere else."""
        moment = self._moments[key]
        if (when := moment[1:]) not in self._explainers:
            self._explainers[when] = Explainer.of(*moment)
        return self._explainers[when]

    def _close_shown_season(self, now: Fold) -> None:
        titles, main = self._explainer_for(TITLES), self._explainer_for(main_table(now.rules))
        self.lasting = self._honours(titles, None)
        if titles.fold.state.season != self.shown.season:
            titles = Explainer.of(self._moments[TITLES].replay, season=self.shown.season)
        self._close(
            main.fold, self._honours(titles, self.shown.season), self._explainer_for, now.rules
        )

    def _latest_in(self, season: int) -> Happening | None:
        past = (each for each in reversed(self.happenings.values()) if each.date <= self.shown.date)
        return next((each for each in past if each.season == season), None)

    def _sample(self, fold: Fold, date: datetime.date) -> dict[str, str]:
        table = table_if_any(fold, main_table(fold.rules))
        if table is None:
            return {}
        measures = _measures(fold, table)
        figures = {
            column.name: {
                table.name_of(line): float(line.values[index])
                for line in table.lines
                if line.values[index] is not None
            }
            for index, column in enumerate(table.columns)
            if column.name in measures
        }
        self._samples = [*(s for s in self._samples if s.date != date), Sample(date, figures)]
        return measures

    def _close(
        self,
        fold: Fold,
        honours: list[Honour],
        explainer_for: Callable[[str], Explainer],
        rules: Rules,
    ) -> None:
        state, declared, main = fold.state, rules.program.tables, main_table(rules)
        # The charts end on the season's last event, with the table as it finally stood.
        latest = self._latest_in(state.season)
        measures = self._sample(fold, latest.date) if latest else {}
        sheets = []
        for key in sorted(declared, key=lambda key: (key != main, not declared[key].ranked)):
            with self._noting_faults(state.season):
                table = (explainer := explainer_for(key)).table(key)
                shown = table._replace(season=state.season)  # which is the page that it is on
                sheets += [self._sheet(explainer, each) for each in shown.sections()]
        year, name = state.season, state.season_in_full(state.season)
        samples, self._samples = self._samples, []
        self.seasons.append(Season(year, name, state.date, sheets, honours, measures, samples))

    @contextmanager
    def _noting_faults(self, season: int) -> Iterator[None]:
        """A rule that failed in a past season cannot be amended, so it must not stop the site."""
        try:
            yield
        except RulesError as error:
            message = _("a table or title of {season} was left out: {cause}")
            self.warnings.append(message.format(season=season, cause=error))

    def _sheet(self, explainer: Explainer, table: Standings) -> Sheet:
        key, ranked = table.key, explainer.fold.rules.program.tables[table.key].ranked
        # A register that only grows would otherwise be repeated whole in every season.
        earlier = self._earlier.get((key, table.group), [])
        self._earlier[key, table.group] = table.lines
        grows = (
            not ranked and len(earlier) > _SHORT_TABLE and table.lines[: len(earlier)] == earlier
        )
        grows = grows and not isinstance(earlier[0].entrant, str)
        rows = [
            _row(explainer, table, line, ranked) for line in table.lines[len(earlier) * grows :]
        ]
        when = (table.date, table.season, len(explainer.fold.versions) - 1)
        return Sheet(
            key,
            table.group,
            table.heading,
            table.article,
            *when,
            ranked,
            rows,
            grows,
            table.warnings,
        )

    def _honours(self, explainer: Explainer, season: int | None) -> list[Honour]:
        fold, found = explainer.fold, list[Honour]()
        self.warnings += map(str, fold.watcher(Titles).failures(fold))
        with self._noting_faults(fold.state.season):
            found += (
                Honour(fold.rules.spell(held.title), held, explainer.title(held))
                for held in holdings(fold)
                if held.season == season
            )
        return found


def _row(explainer: Explainer, table: Standings, line: Line, ranked: bool) -> Row:
    declared = explainer.fold.rules.program.tables[table.key]
    subject, named = line.subject, isinstance(line.entrant, str)
    cells = list(zip(table.columns, line.values, strict=True))[ranked:]
    places = [index for index in range(len(declared.columns)) if index != declared.group_column]
    figures = [
        Figure(
            column.heading,
            pieces(value, column.type, table.namer),
            column.type.is_figure,
            None if named and value == line.entrant else explainer.cell(table.key, subject, index),
        )
        for index, (column, value) in zip(places, cells, strict=True)
    ]
    member, name = declared.entrant.name == "member", table.name_of(line)
    rank = line.values[0] if ranked else None
    return Row(name, member, rank, explainer.rank(table.key, subject), figures)
