"""Members' reports, set against the league: which tell the same, and which disagree."""

import datetime
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from regimento.app.actors import Actor, NotPermitted, Role
from regimento.app.league.club import Club
from regimento.app.league.permissions import Permissions
from regimento.app.league.report_book import Act, Report, ReportBook, Step
from regimento.app.league.sameness import Sameness
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.replay import Replay
from regimento.core.league.store.entries import RecordedEvent
from regimento.core.league.store.history import date_of, holding
from regimento.core.league.store.signatures import THE_SECRETARY
from regimento.support.errors import Unknown
from regimento.support.i18n import _

_Meeting = tuple[str, frozenset[str]]  # a kind of event, and everyone in it


class Desk:
    """It belongs to one use case, and one actor. Every name is read as it is today."""

    def __init__(self, club: Club, actor: Actor, replay: Replay) -> None:
        self.actor, self.replay = actor, replay
        self.book = ReportBook(club, replay.history)
        self.is_secretary = actor.role is Role.SECRETARY
        self._days: dict[datetime.date, dict[_Meeting, list[Report]]] = {}

    @cached_property
    def fold(self) -> Fold:
        return self.replay.trial(self.replay.today)

    @cached_property
    def me(self) -> str:
        return self.name(self.actor.name or THE_SECRETARY)

    @cached_property
    def is_same(self) -> Sameness:
        return Sameness(self.replay, self.fold.events(), self.fold.names)

    def name(self, spelling: str) -> str:
        return spelling and self.fold.names.add(spelling)

    def people(self, event: RecordedEvent) -> frozenset[str]:
        return frozenset(map(self.name, self.fold.events().members(event.body)))

    def permissions(self, report: Report) -> Permissions:
        return Permissions(self.fold, report.event, report.reporter)

    def alike(self, event: RecordedEvent, day: datetime.date | None = None) -> list[Report]:
        """The reports of that kind of event, with the same people, on its day or on another."""
        day = day or event.date
        if day not in self._days:
            found: dict[_Meeting, list[Report]] = {}
            for report in self.book.of_day(day):
                found.setdefault(self._meeting(report.event), []).append(report)
            self._find_entries(day, found)
            self._days[day] = found
        return self._days[day].get(self._meeting(event), []) if self._days[day] else []

    def _meeting(self, event: RecordedEvent) -> _Meeting:
        return event.name, self.people(event)

    def _find_entries(self, day: datetime.date, found: dict[_Meeting, list[Report]]) -> None:
        """A report waits no more once the secretary has typed or imported the same."""
        reports = [report for alike in found.values() for report in alike]
        if (since := min((r.after for r in reports if r.is_waiting), default=None)) is None:
            return
        dated, taken = self.replay.history.dated, {report.entry for report in reports}
        first, last = (find(dated, day, key=date_of) for find in (bisect_left, bisect_right))
        for entry in holding(RecordedEvent, dated[first:last]):
            if entry.number <= since or entry.number in taken:
                continue
            alike = found.get(self._meeting(entry.content), [])
            for place, report in enumerate(alike):
                could_be = report.is_waiting and report.after < entry.number
                if could_be and self.is_same(report.event, entry.content, entry.number):
                    step = Step(Act.CONFIRMED, THE_SECRETARY, entry=entry.number)
                    alike[place] = report._replace(steps=[*report.steps, step])
                    break

    def as_they_stand(self, reports: Iterable[Report]) -> list[Report]:
        return [
            next((r for r in self.alike(report.event) if r.number == report.number), report)
            for report in reports
        ]

    def report(self, number: int) -> Report:
        for report in self.as_they_stand(self.book.numbered(number)):
            return report
        raise Unknown(_("there is no report {number}").format(number=number))

    def counts(self, report: Report) -> bool:
        return report.entry is not None and report.entry not in self.replay.history.undone

    def witnesses(self, report: Report) -> set[str]:
        """Those who have said that it happened. If one says so again, it happened twice."""
        agreed = (step.member for step in report.steps if step.act in (Act.SECONDED, Act.CONFIRMED))
        return set(map(self.name, (report.reporter, *agreed)))

    def twin(self, event: RecordedEvent) -> Report | None:
        """Someone else's report of the same result. One that is waiting comes first."""
        alike = [each for each in self.alike(event) if self.me not in self.witnesses(each)]
        candidates = [each for each in alike if each.is_waiting]
        candidates.sort(key=lambda each: not self.may_confirm(each))
        if alike and (not self.is_secretary or self.me in self.people(event)):
            candidates += filter(self.counts, reversed(alike))
        return next((r for r in candidates if self.is_same(r.event, event, r.entry)), None)

    def conflicts(self, event: RecordedEvent, reporter: str, after: int) -> list[Report]:
        """Others' reports of the same people, within a day, that say something else.

        One that the reporter had agreed to, and that counted by then, was of another match.
        """
        reporter, ordinal = self.name(reporter), event.date.toordinal()
        days = range(max(ordinal - 1, 1), min(ordinal + 1, datetime.date.max.toordinal()) + 1)
        return [
            other
            for day in map(datetime.date.fromordinal, days)
            for other in self.alike(event, day)
            if self.name(other.reporter) != reporter and (other.is_waiting or self.counts(other))
            if not other.entry
            or other.entry > after
            or (day == event.date and reporter not in self.witnesses(other))
            if not self.is_same(other.event, event, other.entry)
        ]

    def check_confirmer(self, report: Report) -> None:
        if self.is_secretary:
            return
        self.permissions(report).check_confirmer(self.me)
        objectors = {self.name(step.member) for step in report.steps if step.act is Act.DISPUTED}
        if objectors - {self.me}:
            raise NotPermitted(_("this report is disputed, so the secretary decides"))

    def may_confirm(self, report: Report) -> bool:
        with suppress(NotPermitted):
            self.check_confirmer(report)
            return True
        return False

    def may_dispute(self, report: Report) -> bool:
        """Whoever it names may object, even if they could not confirm it."""
        is_concerned = self.me in self.people(report.event) or self.may_confirm(report)
        return is_concerned and not self.may_withdraw(report)

    def may_withdraw(self, report: Report) -> bool:
        return self.is_secretary or self.name(report.reporter) == self.me
