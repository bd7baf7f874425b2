"""Answering with a page, a redirection or a failure."""

import secrets
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlencode

from fastapi.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from jinja2 import Environment, PackageLoader
from markupsafe import Markup

from regimento.app.actors import SECRETARY, Role
from regimento.app.league.publicity import look
from regimento.app.league.rounds import has_rounds
from regimento.app.league.schedule.whole import has_schedule
from regimento.server.failures import Failure
from regimento.server.visits import Visit
from regimento.site import rendering
from regimento.site.league import members_heading
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, language

_STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}


@cache
def static_files() -> dict[str, tuple[bytes, str]]:
    """Each with its media type. They are all read at once, so that no request names a file."""
    files = {path.name: path.read_bytes() for path in _STATIC.iterdir()}
    files["style.css"] = rendering.render("style.css").encode()
    kinds = {name: _MEDIA_TYPES.get(Path(name).suffix) for name in files}
    return {name: (files[name], kind) for name, kind in kinds.items() if kind}


@cache
def _static(name: str) -> str:
    """The address changes with the contents, so that browsers may keep a file for good."""
    return f"/static/{name}?v={sha256(static_files()[name][0]).hexdigest()[:8]}"


def once(address: str, **query: object) -> str:
    """The `action` of every form that posts: sent twice, it is done once."""
    return f"{address}?{urlencode({**query, 'once': secrets.token_urlsafe(12)})}"


def _qr_code(link: str, title: str) -> Markup:
    import segno

    code = segno.make(link, error="M")
    return Markup(code.svg_inline(omitsize=True, svgclass="qr", light="#fff", title=title))


@cache
def environment() -> Environment:
    """The site's templates, of which the server's own `league.html` replaces the layout."""
    made = rendering.environment(PackageLoader("regimento.server"))
    made.globals |= {"once": once, "static": _static, "qr_code": _qr_code}
    return made


def _called(visit: Visit) -> dict[str, str]:
    """What the layout calls the club and its members."""
    club = visit.club

    def called() -> dict[str, str]:
        fold = club.replay(SECRETARY).until_today()
        return {"club_title": fold.rules.title, "members_heading": members_heading(fold)}

    if club.exists() and (visit.actor.role is not Role.STRANGER or club.is_public):
        with suppress(RegimentoError):  # The page may be the one that says what is wrong with it.
            return club.memo().get(("called", language()), called)
    return {"club_title": "Regimento", "members_heading": _("Members")}


def _sections(visit: Visit) -> dict[str, bool]:
    """Those that only some leagues have."""

    def work() -> dict[str, bool]:
        replay, sight = look(visit.club, visit.actor)
        fold = replay.present()
        return {"has_fixtures": has_schedule(replay, fold, sight), "has_rounds": has_rounds(fold)}

    if visit.club.exists() and (visit.credential or visit.club.is_public):
        with suppress(RegimentoError):
            return visit.club.memo().get(("sections", visit.actor.role is Role.STRANGER), work)
    return {"has_fixtures": False, "has_rounds": False}


def club_title(visit: Visit) -> str:
    return _called(visit)["club_title"]


def fragment(visit: Visit, template: str, /, **values: object) -> str:
    text = environment().get_template(template).render(values, visit=visit, me=visit.actor)
    return rendering.printable(text)


def page(visit: Visit, template: str, /, **values: object) -> HTMLResponse:
    """It may read the league, so an `async` route calls it in a thread.

    A form that failed is shown again with its `failure`, whose status the page takes.
    """
    failure = values.setdefault("failure", None)
    notices = visit.hosting.notices.pop(visit.credential.hash, []) if visit.credential else []
    values |= _sections(visit)
    text = fragment(visit, template, **_called(visit), told=notices, **values)
    return HTMLResponse(text, failure.status if isinstance(failure, Failure) else 200)


def see(visit: Visit, address: str, *notices: str) -> RedirectResponse:
    """How a form that changed something is answered."""
    if notices:
        visit.tell(*notices)
    return RedirectResponse(address, 303)


def attachment(data: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    """`name` goes into a header as it is, so it is never a user's own text."""
    headers = {"content-disposition": f'attachment; filename="{name}"'}
    return Response(data, headers=headers, media_type=media_type)


def failed(visit: Visit, failure: Failure) -> Response:
    response: Response
    if visit.wants_json:
        response = JSONResponse(failure.as_json(), failure.status)
    else:
        response = page(visit, "failure.html", failure=failure)
    if failure.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    if failure.status == 429:
        response.headers["Retry-After"] = "5"
    return response
