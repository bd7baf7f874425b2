"""The secretary opens an election, and its run-off."""

from typing import Annotated

from anyio import to_thread
from fastapi import APIRouter, Form, Response

from regimento.app import members
from regimento.app.amendments import electing
from regimento.core.league.ballots.procedure import Procedure
from regimento.server.amending.ballots import Typed, address_of, ballot_page
from regimento.server.pages import page, see
from regimento.server.visits import Secretary, Visit
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

router = APIRouter(include_in_schema=False)


def _form(visit: Visit, office: str, nominees: list[str], **values: object) -> Response:
    fold = visit.club.replay(visit.actor).present()
    offices = Procedure(fold.rules, fold.state).offices()
    return page(
        visit,
        "elect.html",
        offices=offices or [],
        held=sorted({each.office for each in fold.box.elections.values()}),
        names=[name for name in members.everyone(visit.club, visit.actor) if name in fold.names],
        office=office,
        nominees=nominees,
        **values,
    )


@router.get("/elect")
def form(visit: Secretary) -> Response:
    return _form(visit, "", [])


@router.post("/elect")
def elect(
    visit: Secretary, office: Typed = "", nominees: Annotated[list[str] | None, Form()] = None
) -> Response:
    try:
        opened = electing.elect(visit.club, visit.actor, office, nominees or [])
    except RegimentoError as error:
        return _form(visit, office, nominees or [], failure=visit.failure(error))
    told = _("The election is open.")
    return see(visit, address_of(opened.ballot.number), told, *opened.warnings)


@router.post("/run-off/{number}")
async def run_off(visit: Secretary, number: int) -> Response:
    try:
        opened = await to_thread.run_sync(electing.run_off, visit.club, visit.actor, number)
    except RegimentoError as error:
        return await ballot_page(visit, number, failure=visit.failure(error))
    told = _("The election is open.")
    return see(visit, address_of(opened.ballot.number), told, *opened.warnings)
