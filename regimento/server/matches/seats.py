"""A guest's link, and the cookie by which a guest is known afterwards."""

import hmac
import secrets
from typing import Annotated

from anyio import from_thread
from fastapi import APIRouter, Depends, Response

from regimento.app.match.hosted import guests
from regimento.app.match.hosted.hall import Person
from regimento.server import limits
from regimento.server.guards.headers import cookie
from regimento.server.matches.live import hall_of
from regimento.server.pages import page, see
from regimento.server.visits import Anyone, Visit, not_signed_in
from regimento.support.errors import Unknown

router = APIRouter(include_in_schema=False)
_SHORTEST_SECRET = 16


def _cookie(visit: Visit) -> str:
    return f"{visit.hosting.cookie}-guest"


def person_of(visit: Visit) -> Person:
    return Person(visit.actor, visit.request.cookies.get(_cookie(visit), ""))


async def _member_or_guest(visit: Anyone) -> Visit:
    if not (visit.credential or person_of(visit).device):
        raise not_signed_in()
    return visit


MemberOrGuest = Annotated[Visit, Depends(_member_or_guest)]


def link(visit: Visit, match: int, secret: str) -> str:
    return f"{visit.hosting.url}/play/{match}/seat/{secret}"


def _invitation(visit: Visit, person: Person, match: int, secret: str) -> guests.Invitation:
    try:
        return guests.invitation(hall_of(visit), person, match, secret)
    except Unknown:
        from_thread.run_sync(visit.hosting.rates.spend, "wrong", visit.client, limits.WRONG_SECRETS)
        raise


@router.get("/play/{match}/seat/{secret}")
def offer(visit: Anyone, match: int, secret: str) -> Response:
    invitation = _invitation(visit, person_of(visit), match, secret)
    if invitation.is_theirs:  # People open their link again to find the match.
        return see(visit, f"/play/{match}")
    return page(visit, "seat.html", invitation=invitation)


@router.post("/play/{match}/seat/{secret}")
def sit(visit: Anyone, match: int, secret: str, once: str = "") -> Response:
    person = person_of(visit)
    if len(person.device) < _SHORTEST_SECRET:
        # The same form gives the same secret, so that a double tap does not waste the link.
        salt = once if len(once) >= _SHORTEST_SECRET else secrets.token_hex()
        made = hmac.digest(secret.encode(errors="replace"), ascii(salt).encode(), "sha256")
        person = person._replace(device=made.hex())
    _invitation(visit, person, match, secret)
    guests.sit(hall_of(visit), person, match, secret)
    response = see(visit, f"/play/{match}")
    if person.device.isascii() and person.device.isalnum():
        response.headers.append("set-cookie", cookie(visit, _cookie(visit), person.device))
    return response
