"""In a demo, a visitor chooses who to be. Any other server has no such page."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from regimento.app import members
from regimento.app.actors import SECRETARY
from regimento.server.pages import page
from regimento.server.signing_in import signed_in
from regimento.server.visits import Anyone, Visit
from regimento.support.errors import Unknown
from regimento.support.i18n import _

router = APIRouter(include_in_schema=False)


def _people(visit: Visit) -> list[members.Person]:
    if not visit.hosting.demo:
        raise Unknown(_("there is nothing at this address"))
    return list(members.people(visit.club, SECRETARY))


@router.get("/demo")
def choose(visit: Anyone) -> Response:
    return page(visit, "demo.html", people=_people(visit))


@router.post("/demo")
def become(visit: Anyone, name: Annotated[str, Form()] = "") -> Response:
    if name not in [person.name for person in _people(visit)]:
        raise Unknown(_("there is nothing at this address"))
    if visit.credential:
        members.sign_out(visit.club, visit.credential)
    link = members.invite(visit.club, SECRETARY, name).secret
    return signed_in(visit, members.sign_in(visit.club, link, None))
