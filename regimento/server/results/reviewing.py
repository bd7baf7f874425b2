"""`/reports`: confirming, disputing and withdrawing what members have reported."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Form, Response

from regimento.app.league import previews, reports
from regimento.app.league.report_book import Act
from regimento.server.pages import page, see
from regimento.server.results.entering import done
from regimento.server.results.filling import SHOWING, in_a_line
from regimento.server.visits import Member, Task, Visit
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _, ngettext

router = APIRouter(include_in_schema=False)
_MOST_TASKS = 5
Remark = Annotated[str, Form()]


def awaiting(visit: Visit) -> Iterator[Task]:
    tasks = []
    for each in previews.waiting(visit.club, visit.actor):
        dispute = next((step for step in each.steps if step.act is Act.DISPUTED), None)
        if dispute and each.may_withdraw:
            text = _("{name} disputes a report").format(name=dispute.member)
        elif each.may_confirm and not dispute:
            text = _("Confirm what {name} reported").format(name=each.reporter)
        else:
            continue
        detail = in_a_line(each.account) if each.account else ""
        tasks.append(Task(text, f"/reports/{each.report.number}", detail))
    yield from tasks[:_MOST_TASKS]
    if more := len(tasks[_MOST_TASKS:]):
        text = ngettext("{count} more report is waiting", "{count} more reports are waiting", more)
        yield Task(text.format(count=more), "/reports")


@router.get("/reports")
def listing(visit: Member) -> Response:
    waiting, settled = (f(visit.club, visit.actor) for f in (previews.waiting, previews.settled))
    return page(visit, "results/reports.html", waiting=waiting, settled=settled, **SHOWING)


def _shown(
    visit: Visit, number: int, error: RegimentoError | None = None, remark: str = ""
) -> Response:
    if isinstance(error, Unknown):
        raise error
    found = previews.examine(visit.club, visit.actor, number)
    return page(
        visit,
        "results/report.html",
        found=found,
        refusal=found.refusal and visit.failure(found.refusal),
        failure=error and visit.failure(error),
        remark=remark,
        longest=reports.LONGEST_REMARK,
        **SHOWING,
    )


@router.get("/reports/{number}")
def report(visit: Member, number: int) -> Response:
    return _shown(visit, number)


@router.post("/reports/{number}/confirm")
def confirm(visit: Member, number: int) -> Response:
    try:
        return done(visit, reports.confirm(visit.club, visit.actor, number))
    except RegimentoError as error:
        return _shown(visit, number, error)


@router.post("/reports/{number}/dispute")
def dispute(visit: Member, number: int, remark: Remark = "") -> Response:
    try:
        reports.dispute(visit.club, visit.actor, number, remark)
    except RegimentoError as error:
        return _shown(visit, number, error, remark)
    return see(visit, f"/reports/{number}", _("The secretary will look into it."))


@router.post("/reports/{number}/withdraw")
def withdraw(visit: Member, number: int, remark: Remark = "") -> Response:
    try:
        reports.withdraw(visit.club, visit.actor, number, remark)
    except RegimentoError as error:
        return _shown(visit, number, error, remark)
    return see(visit, "/reports", _("Withdrawn. It will not count."))
