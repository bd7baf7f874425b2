"""A member's next game, its report, and the calendars. The site has the rest of `/fixtures/`."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Response

from regimento.app.league.schedule import taps
from regimento.app.league.schedule.taps import Offer
from regimento.server.league_pages import site_of
from regimento.server.pages import attachment, page, see
from regimento.server.results import entering
from regimento.server.visits import Member, Reader, Visit
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _

router = APIRouter(include_in_schema=False)
Text = Annotated[str, Form()]


def _whole_form(offer: Offer) -> str:
    return f"{entering.address_of(offer.event or '')}?{urlencode(offer.given)}"


def next_games(visit: Visit) -> dict[str, object]:
    """What `fixtures/next.html` needs."""
    fixtures, name = site_of(visit).fixtures, visit.actor.name
    games = fixtures.now.next_for(name) if name and fixtures.exist else []
    offers = [taps.offer(visit.club, visit.actor, game) for game in games]
    return {"next_games": offers, "whole_form": _whole_form}


@router.get("/fixtures/{name}.ics")
def calendar(visit: Reader, name: str) -> Response:
    site, address = site_of(visit), f"fixtures/{name}.ics"
    if address not in (calendars := site.calendars()):
        raise Unknown(_("there is no such page"))
    member = calendars[address]
    file = f"{name}.ics" if member else "all.ics"
    return attachment(site.fixtures.calendar(member), file, "text/calendar")


def _form(visit: Visit, key: str, **values: object) -> Response:
    offer = taps.offer(visit.club, visit.actor, taps.open_game(visit.club, visit.actor, key))
    values |= site_of(visit).values()
    return page(visit, "fixtures/report.html", offer=offer, whole_form=_whole_form, **values)


@router.get("/fixtures/report/{key}")
def form(visit: Member, key: str) -> Response:
    return _form(visit, key, typed=[])


@router.post("/fixtures/report/{key}")
def report(
    visit: Member,
    key: str,
    seen: Text = "",
    answer: Text = "",
    points: Annotated[list[str] | None, Form()] = None,
) -> Response:
    try:
        filed = taps.report(visit.club, visit.actor, key, seen, answer, points or [])
    except RegimentoError as error:
        return _form(visit, key, typed=points or [], failure=visit.failure(error))
    if filed.outcome and visit.is_secretary and site_of(visit).fixtures.now.rounds:
        return see(visit, "/secretary/pairing", _("Saved. It counts now."))
    return entering.done(visit, filed)
