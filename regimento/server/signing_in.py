"""Opening a personal link, adding a device, and signing out."""

from typing import Annotated

from anyio import from_thread
from fastapi import APIRouter, Form, Response

from regimento.app import address, members
from regimento.server import limits
from regimento.server.failures import Failure
from regimento.server.guards.headers import cookie
from regimento.server.pages import page, see
from regimento.server.visits import Anyone, Member, Secretary, Visit
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _

router = APIRouter(include_in_schema=False)
_SHORTEST_ONCE = 16


def signed_in(visit: Visit, secret: str) -> Response:
    response = see(visit, "/")
    response.headers.append("set-cookie", cookie(visit, visit.hosting.cookie, secret))
    return response


def _spent(visit: Visit) -> Failure:
    from_thread.run_sync(visit.hosting.rates.spend, "wrong", visit.client, limits.WRONG_SECRETS)
    return Failure(404, _("this link has been used, or has expired; ask the secretary for another"))


@router.get(address.ENTRANCE + "{link}")
def offer(visit: Anyone, link: str) -> Response:
    """Chats fetch a link to preview it, so this changes nothing."""
    if found := members.find(visit.club, link, members.Kind.LINK):
        return page(visit, "enter.html", invited=found.actor)
    # People open their link again to find the site.
    if visit.credential and members.was_opened_by(visit.club, link, visit.credential):
        return see(visit, "/")
    raise _spent(visit)


@router.post(address.ENTRANCE + "{link}")
def enter(visit: Anyone, link: str, once: str = "") -> Response:
    device = once if len(once) >= _SHORTEST_ONCE else None
    try:
        return signed_in(visit, members.sign_in(visit.club, link, device))
    except Unknown:
        raise _spent(visit) from None


def _account(visit: Visit, **values: object) -> Response:
    names = [] if visit.actor.name else members.everyone(visit.club, visit.actor)
    return page(visit, "account.html", **{"names": names, "link": None, "typed": "", **values})


@router.get("/me")
def account(visit: Member) -> Response:
    return _account(visit)


@router.post("/me/devices")
def add_device(visit: Member) -> Response:
    made = members.own_link(visit.club, visit.actor)
    minutes = members.OWN_LINK_LASTS.seconds // 60
    return _account(visit, link=address.link(visit.hosting.url, made.secret), minutes=minutes)


@router.post("/me/name")
def take_name(visit: Secretary, name: Annotated[str, Form()] = "") -> Response:
    assert visit.credential
    try:
        members.take_name(visit.club, visit.credential, name)
    except RegimentoError as error:
        return _account(visit, failure=visit.failure(error), typed=name)
    return see(visit, "/")


@router.post("/me/sign-out")
def sign_out(visit: Member) -> Response:
    assert visit.credential
    members.sign_out(visit.club, visit.credential)
    return signed_in(visit, "")
