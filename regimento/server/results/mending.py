"""`/log`, and the secretary's correcting and undoing of its entries."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response

from regimento.app import members
from regimento.app.league import log, previews, recording, usage
from regimento.core.league.store.entries import RecordedEvent
from regimento.server.league_pages import EXTRAS
from regimento.server.pages import page, see
from regimento.server.results.drafts import drafted
from regimento.server.results.entering import offers, result_address
from regimento.server.results.filling import SHOWING, Filling, SentForm, as_typed, blank
from regimento.server.visits import Member, Secretary, Visit
from regimento.site.happenings import Happening
from regimento.site.league import LeagueView
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

router = APIRouter(include_in_schema=False)
_LINES = 50


def about_an_entry(visit: Visit, values: Mapping[str, object]) -> dict[str, object]:
    """For its page on the site. A stranger is not told who entered it."""
    event, site = values["event"], values["site"]
    assert isinstance(event, Happening) and isinstance(site, LeagueView)
    if not visit.credential:
        return {"signed": "", "result_address": None}
    is_unplayed = event.entry in site.happenings.unplayed
    return {
        "signed": str(log.line(visit.club, visit.actor, event.entry).signature),
        "result_address": result_address(visit, event.entry) if is_unplayed else None,
    }


EXTRAS.update({"entry.html": about_an_entry, "results.html": offers})


@router.get("/log")
def lines(
    visit: Member, name: str = "", number: Annotated[int, Query(alias="page", ge=1)] = 1
) -> Response:
    club, actor, name = visit.club, visit.actor, name.strip()
    found, failure = log.Page([], 0), None
    try:
        found = log.page(club, actor, name or None, number, _LINES)
    except RegimentoError as error:
        failure = visit.failure(error)
    return page(
        visit,
        "results/log.html",
        found=found,
        accounts=previews.accounts(club, actor, (line.entry.content for line in found.lines)),
        number=number,
        name=name,
        people=members.everyone(club, actor),
        failure=failure,
        is_event=lambda line: isinstance(line.entry.content, RecordedEvent),
        is_undoable=lambda line: recording.is_undoable(line.entry.content, club.today()),
        **SHOWING,
    )


@router.get("/log/{number}/correct")
def correction(visit: Secretary, number: int) -> Response:
    found, body = usage.of_entry(visit.club, visit.actor, number)
    values = blank(found, drafted(found.event.record, body))
    return page(visit, "results/correct.html", number=number, reason="", outcome=None, **values)


@router.post("/log/{number}/correct")
def correct(visit: Secretary, number: int, sent: SentForm) -> Response:
    found, body = usage.of_entry(visit.club, visit.actor, number)
    filling, reason = Filling(found, sent), sent.text("reason")
    old, new = drafted(found.event.record, body), filling.draft
    changed = {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}
    mend = partial(recording.correct, visit.club, visit.actor, number, changed, reason)
    shown: dict[str, object] = {"number": number, "reason": reason, "outcome": None}
    try:
        if filling.is_ready and filling.is_agreed:
            mend(confirm=as_typed)
            return see(visit, f"/entries/{number}.html", _("Corrected."))
        if filling.is_ready:
            shown["outcome"] = outcome = mend(confirm=as_typed, preview=True)
            shown["account"] = previews.accounts(visit.club, visit.actor, [outcome.corrected])[0]
    except RegimentoError as error:
        shown["failure"] = visit.failure(error)
    return page(visit, "results/correct.html", **shown, **filling.values())


def _undoing(
    visit: Visit, number: int, reason: str = "", error: RegimentoError | None = None
) -> Response:
    club, actor = visit.club, visit.actor
    line, outcome = log.line(club, actor, number), None
    try:
        outcome = recording.undo(club, actor, number, "-", preview=True)
    except RegimentoError as refusal:
        error = refusal
    return page(
        visit,
        "results/undo.html",
        line=line,
        account=previews.accounts(club, actor, [line.entry.content])[0],
        outcome=outcome,
        reason=reason,
        needs_a_reason=recording.needs_a_reason_to_undo(club, actor, number),
        failure=error and visit.failure(error),
        **SHOWING,
    )


@router.get("/log/{number}/undo")
def undoing(visit: Secretary, number: int) -> Response:
    return _undoing(visit, number)


@router.post("/log/{number}/undo")
def undo(visit: Secretary, number: int, reason: Annotated[str, Form()] = "") -> Response:
    club, actor = visit.club, visit.actor
    try:
        if not (reason.strip() or recording.needs_a_reason_to_undo(club, actor, number)):
            reason = _("the import was taken back")
        outcome = recording.undo(club, actor, number, reason)
    except RegimentoError as error:
        return _undoing(visit, number, reason, error)
    notice = _("Entry {number} no longer counts.").format(number=number)
    return see(visit, "/log", notice, *outcome.warnings)
