"""Entering an event as anyone: the secretary records it, and a member reports it.

Every decision here is taken under the journal's lock, so two that come together take turns.
"""

from collections.abc import Sequence
from typing import NamedTuple

from regimento.app.actors import Actor, NotPermitted
from regimento.app.league import retries
from regimento.app.league.change import Change, Confirm
from regimento.app.league.club import Club
from regimento.app.league.permissions import Permissions, check_open_to_members
from regimento.app.league.recording import (
    Admitted,
    Outcome,
    Values,
    add_admitted,
    admitted,
    future_warnings,
)
from regimento.app.league.report_book import Act, Report
from regimento.app.league.report_desk import Desk
from regimento.core.language.reading.cells import read_text
from regimento.core.league.events.events import event_key
from regimento.core.league.store.entries import Closing
from regimento.core.league.store.signatures import Signature
from regimento.support.errors import OutOfDate, RegimentoError
from regimento.support.i18n import _

MOST_WAITING = 100  # of one member's reports
LONGEST_REMARK = 300
MOST_YEARS = 100  # between a member's date and today, since every later change runs through them


class Filed(NamedTuple):
    """With no `entry`, it waits. Only an entry that was made just now has an `outcome`."""

    entry: int | None
    report: int | None
    outcome: Outcome | None = None
    warnings: Sequence[str] = ()  # about a new report that waits


def checked(desk: Desk, change: Change, values: Values) -> Admitted:
    """The event as the journal would hold it, if this actor may enter it."""
    if not desk.is_secretary and (word := values.get(event_key(values) or "")):
        check_open_to_members(desk.fold.rules, change.events.find(str(word)).name)
    found = admitted(change, values, None)
    if not desk.is_secretary:
        Permissions(desk.fold, found.event, desk.me).check_reporter()
        if abs(found.event.date.year - change.today.year) > MOST_YEARS:
            message = _("that date is more than {limit} years away; check its year")
            raise RegimentoError(message.format(limit=MOST_YEARS))
    return found


def judged(desk: Desk, change: Change, event: Admitted) -> Outcome:
    """Add it. A member's future date must not end a ballot that is still running."""
    outcome = add_admitted(change, event)
    if not desk.is_secretary and event.event.date > change.today:
        steps = (entry.content for entry in (*change.added, *change.trial()[0].history.due))
        if any(isinstance(step, Closing) and step.date >= change.today for step in steps):
            raise RegimentoError(_("that date would close a ballot that is still running"))
    return outcome


def submit(club: Club, actor: Actor, values: Values, names: Confirm | None = None) -> Filed:
    """`names` must not wait for anyone. A second account of a result confirms the first."""

    def work(change: Change) -> Filed:
        change.confirm = names or change.confirm
        desk = Desk(club, actor, change.replay)
        event = checked(desk, change, values)
        if first := _already_filed(desk, event):
            return Filed(first.entry, first.number)
        if twin := desk.twin(event.event):
            if twin.is_waiting and desk.may_confirm(twin):
                return _enter(desk, change, twin)
            desk.book.note(twin, Act.SECONDED, desk.me)
            return Filed(twin.entry, twin.number)
        if desk.is_secretary:
            outcome = judged(desk, change, event)
            return Filed(outcome.entry, None, outcome)
        if Permissions(desk.fold, event.event, desk.me).needs_confirmation():
            judged(desk, change.rehearsal(), event)
            _check_room(desk)
            return Filed(None, desk.book.file(event.event, desk.me), warnings=event.warnings)
        outcome = judged(desk, change, event)
        number = desk.book.file(event.event, desk.me, change.entry(outcome.entry))
        return Filed(outcome.entry, number, outcome)

    return club.change(actor, work)


def _already_filed(desk: Desk, event: Admitted) -> Report | None:
    """By this very request, whose answer was lost before it could be kept."""
    if key := retries.given_key():
        for report in desk.alike(event.event):
            if key in (report.key, *(step.key for step in report.steps)):
                is_unfinished = report.is_waiting and report.key == key
                if not is_unfinished or desk.permissions(report).needs_confirmation():
                    return report
    return None


def _check_room(desk: Desk) -> None:
    own = [each for each in desk.book.waiting() if desk.name(each.reporter) == desk.me]
    if len(own) < MOST_WAITING:
        return
    if sum(report.is_waiting for report in desk.as_they_stand(own)) >= MOST_WAITING:
        message = _("you have {limit} reports waiting, which is the limit; withdraw one")
        raise RegimentoError(message.format(limit=MOST_WAITING))


def _enter(desk: Desk, change: Change, report: Report) -> Filed:
    change.signature = Signature(desk.name(report.reporter), desk.me)
    warnings = future_warnings([report.event.date], change.today)
    outcome = judged(desk, change, Admitted(report.event, warnings, []))
    desk.book.note(report, Act.CONFIRMED, desk.me, entry=change.entry(outcome.entry))
    return Filed(outcome.entry, report.number, outcome)


def _check_waiting(report: Report) -> None:
    if report.entry:
        message = _("this report was already confirmed, as entry {number}")
        raise OutOfDate(message.format(number=report.entry))
    if not report.is_waiting:
        raise OutOfDate(_("this report was withdrawn"))


def confirm(club: Club, actor: Actor, number: int) -> Filed:
    """The rules judge it again, as the league now is."""

    def work(change: Change) -> Filed:
        desk = Desk(club, actor, change.replay)
        report = desk.report(number)
        desk.check_confirmer(report)
        _check_waiting(report)
        return _enter(desk, change, report)

    return club.change(actor, work)


def _remark(text: str) -> str:
    if len(text) > LONGEST_REMARK:
        message = _("a remark may have at most {limit} characters")
        raise RegimentoError(message.format(limit=LONGEST_REMARK))
    try:
        return " ".join((read_text(text) or "").split())
    except ValueError as error:
        raise RegimentoError(str(error)) from None


def dispute(club: Club, actor: Actor, number: int, remark: str = "") -> None:
    """From then on only the secretary can confirm it, or the one who disputed it."""

    def work(change: Change) -> None:
        desk = Desk(club, actor, change.replay)
        report = desk.report(number)
        if not desk.may_dispute(report):
            raise NotPermitted(_("only the others whom a report concerns may dispute it"))
        _check_waiting(report)
        if not any(s.act is Act.DISPUTED and desk.name(s.member) == desk.me for s in report.steps):
            desk.book.note(report, Act.DISPUTED, desk.me, _remark(remark))

    club.change(actor, work)


def withdraw(club: Club, actor: Actor, number: int, remark: str = "") -> None:
    def work(change: Change) -> None:
        desk = Desk(club, actor, change.replay)
        report = desk.report(number)
        if not desk.may_withdraw(report):
            raise NotPermitted(_("only its reporter, or the secretary, may withdraw a report"))
        if not report.step(Act.WITHDRAWN):
            _check_waiting(report)
            desk.book.note(report, Act.WITHDRAWN, desk.me, _remark(remark))

    club.change(actor, work)
