"""Every page of the published site, live.

A feature adds to the site's `X.html` with its own `live/X.html`, which extends it and fills the
block `actions`. What that needs beyond `visit`, `me` and the page's own values, it gives in
`EXTRAS`.
"""

from collections.abc import Callable, Mapping
from functools import cache

from fastapi import APIRouter, Response

from regimento.app.actors import Role
from regimento.app.league import publicity
from regimento.server.failures import Failure
from regimento.server.hosting import Hosting
from regimento.server.pages import environment, page
from regimento.server.visits import Reader, Visit, not_signed_in
from regimento.site.archive import Archive
from regimento.site.league_pages import FOLDERS, HOME, Site
from regimento.support.i18n import _, language

Values = Mapping[str, object]

router = APIRouter(include_in_schema=False)
EXTRAS: dict[str, Callable[[Visit, Values], Values]] = {}
"""By template, such as `ballot.html`."""


def _archive(_hosting: Hosting) -> Archive:
    return Archive(bounded=True)


def site_of(visit: Visit) -> Site:
    """It is shared by all who may see as much, in the same language, until the league changes."""

    def work() -> Site:
        return Site(*publicity.look(visit.club, visit.actor), visit.hosting.part(_archive))

    key = ("site", visit.actor.role is Role.STRANGER, language())
    return visit.club.memo().get(key, work)


@cache
def _live(template: str) -> str:
    own = f"live/{template}"
    return own if own in environment().list_templates() else template


def site_page(visit: Visit, address: str, /, **values: object) -> Response:
    """A form on such a page that has failed shows it again with its `failure`."""
    found = site_of(visit).find(address)
    if found is None and not visit.credential and address.startswith("ballots/"):
        raise not_signed_in()
    if found is None:
        raise Failure(404, _("there is no such page"))
    extra = EXTRAS.get(found.template)
    shown = {**found.values, **(extra(visit, found.values) if extra else {}), **values}
    return page(visit, _live(found.template), **shown)


@router.get(f"/{HOME}")
def front(visit: Reader) -> Response:
    return site_page(visit, HOME)


def _add(folder: str) -> None:
    @router.get(f"/{folder}/")
    def first(visit: Reader) -> Response:
        name = site_of(visit).now.year if folder in ("tables", "results") else "index"
        return site_page(visit, f"{folder}/{name}.html")

    @router.get(f"/{folder}/{{name}}.html")
    def named(visit: Reader, name: str) -> Response:
        return site_page(visit, f"{folder}/{name}.html")


for _folder in FOLDERS:
    _add(_folder)
