"""Every page of the published site, live.

A feature adds to the site's `X.html` with its own `live/X.html`, which extends it and fills the
block `actions`. What that needs beyond `visit`, `me` and the page's own values, it gives in
`EXTRAS`.
"""

import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from contextvars import copy_context
from functools import cache, partial

from fastapi import APIRouter, Response

from regimento.app.actors import SECRETARY, Actor, Role
from regimento.app.league import publicity
from regimento.core.league.fold.checkpoints import STRIDE
from regimento.server.failures import Failure
from regimento.server.hosting import Hosting
from regimento.server.pages import environment, page
from regimento.server.turns import Work, in_turn
from regimento.server.visits import Reader, Visit, not_signed_in
from regimento.site.archive import Archive
from regimento.site.league_pages import FOLDERS, HOME, Site
from regimento.site.rendering import render
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, language

Values = Mapping[str, object]

router = APIRouter(include_in_schema=False)
EXTRAS: dict[str, Callable[[Visit, Values], Values]] = {}
"""By template, such as `ballot.html`."""
_WORK = {
    "tables": Work.SEASONS,
    "players": Work.SEASONS,
    "titles": Work.REASONS,
    "why": Work.REASONS,
    "entries": Work.ENTRY,
}


def _archive(_hosting: Hosting) -> Archive:
    return Archive(bounded=True)


def _site(hosting: Hosting, actor: Actor) -> Site:
    def work() -> Site:
        return Site(*publicity.look(hosting.club, actor), hosting.part(_archive))

    return hosting.club.memo().get(("site", actor.role is Role.STRANGER, language()), work)


def site_of(visit: Visit) -> Site:
    """It is shared by all who may see as much, in the same language, until the league changes."""
    if visit.hosting.part(_first_reader).acquire(blocking=False):
        threading.Thread(
            target=copy_context().run, args=(_warm, visit.hosting), daemon=True
        ).start()
    return _site(visit.hosting, visit.actor)


def _first_reader(_hosting: Hosting) -> threading.Lock:
    return threading.Lock()


def _warm(hosting: Hosting) -> None:
    """Run a long league's first folds for the pages to come. Scripts alone never pay for them."""
    with suppress(RegimentoError):  # Its pages will say what is wrong.
        if hosting.club.exists() and len(hosting.club.replay(SECRETARY).history.dated) > STRIDE:
            site = _site(hosting, SECRETARY)
            firsts = [row for sheet in site.now.main[:1] for row in sheet.rows[:1]]
            own = [site.player(row.name) for row in firsts if row.member]
            for address in (HOME, *own, *(row.why for row in firsts)):
                if found := site.find(address):
                    render(found.template, **found.values)


@cache
def _live(template: str) -> str:
    own = f"live/{template}"
    return own if own in environment().list_templates() else template


def _site_page(visit: Visit, address: str) -> Response:
    found = site_of(visit).find(address)
    if found is None and not visit.credential and address.startswith("ballots/"):
        raise not_signed_in()
    if found is None:
        raise Failure(404, _("there is no such page"))
    extra = EXTRAS.get(found.template)
    shown = {**found.values, **(extra(visit, found.values) if extra else {})}
    return page(visit, _live(found.template), **shown)


@router.get(f"/{HOME}")
async def front(visit: Reader) -> Response:
    return await in_turn(visit, partial(_site_page, visit, HOME), Work.SEASONS)


def _add(folder: str) -> None:
    @router.get(f"/{folder}/")
    async def first(visit: Reader) -> Response:
        if folder in ("tables", "results"):
            return await named(visit, await in_turn(visit, lambda: str(site_of(visit).now.year)))
        return await named(visit, "index")

    @router.get(f"/{folder}/{{name}}.html")
    async def named(visit: Reader, name: str) -> Response:
        made = partial(_site_page, visit, f"{folder}/{name}.html")
        return await in_turn(visit, made, _WORK.get(folder, Work.PRESENT))


for _folder in FOLDERS:
    _add(_folder)
