"""`/record`: the events that someone may enter, and a form for each."""

from collections.abc import Mapping
from urllib.parse import quote, urlencode

from fastapi import APIRouter, Response

from regimento.app.league import previews, reports, usage
from regimento.core.league.events import cell_text
from regimento.server.pages import page, see
from regimento.server.results import controls, drafts
from regimento.server.results.filling import Filling, SentForm, as_typed, blank, title_of
from regimento.server.visits import Member, Visit
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject

router = APIRouter(include_in_schema=False)


def address_of(event: str) -> str:
    return f"/record/{quote(event, safe='')}"


def offers(visit: Visit, _values: Mapping[str, object] | None = None) -> dict[str, object]:
    """Each kind of event that the visitor may enter, with its address."""
    kinds = previews.enterable(visit.club, visit.actor) if visit.credential else []
    return {"offers": [(title_of(each), address_of(each.name)) for each in kinds]}


def result_address(visit: Visit, fixture: int) -> str | None:
    """The form for a fixture's result. It takes today's date, since matches get moved."""
    found, body = usage.of_entry(visit.club, visit.actor, fixture)
    event = found.event
    if all(each.name != event.name for each in previews.enterable(visit.club, visit.actor)):
        return None
    given = {f.name: cell_text(f.type, body[f.name]) for f in event.fields if f.name in body}
    given.pop("date", None)
    return f"{address_of(event.name)}?{urlencode(given)}"


def done(visit: Visit, filed: reports.Filed) -> Response:
    if filed.entry is None:
        notice = _("Sent. It will count once it is confirmed.")
        return see(visit, f"/reports/{filed.report}", notice)
    notices = [_("This result was already in, so it counts once.")]
    if outcome := filed.outcome:
        reminders = (_("To do: {reminder}").format(reminder=each) for each in outcome.reminders)
        notices = [_("Saved. It counts now."), *(reminders if visit.is_secretary else ())]
    return see(visit, f"/entries/{filed.entry}.html", *notices)


@router.get("/record")
def kinds(visit: Member) -> Response:
    return page(visit, "results/kinds.html", **offers(visit))


@router.get("/record/{event}")
def form(visit: Member, event: str) -> Response:
    found = usage.of_kind(visit.club, visit.actor, event)
    asked = drafts.asked_for(found.event, visit.request.query_params, found.names)
    begun = controls.first_draft(found, None if visit.is_secretary else visit.actor.name)
    draft: JsonObject = {"date": str(visit.club.today())}
    draft |= asked if asked.keys() - draft.keys() else begun | asked
    return page(visit, "results/record.html", preview=None, **blank(found, draft))


@router.post("/record/{event}")
def enter(visit: Member, event: str, sent: SentForm) -> Response:
    club, actor = visit.club, visit.actor
    found = usage.of_kind(club, actor, event)
    filling, preview, failure = Filling(found, sent, actor.name), None, None
    values = {"event": found.event.name, **filling.draft}
    try:
        if filling.is_ready and filling.is_agreed:
            return done(visit, reports.submit(club, actor, values, as_typed))
        if filling.is_ready:
            preview = previews.preview(club, actor, values, as_typed)
    except RegimentoError as error:
        failure = visit.failure(error)
    return page(visit, "results/record.html", preview=preview, failure=failure, **filling.values())
