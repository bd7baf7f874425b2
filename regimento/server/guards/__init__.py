"""What every request passes before it reaches a route, in this order.

1. `origins`: it names this server, and no other site sent it.
2. `identity`: who is asking. A stranger gets no further unless the address is open to all.
3. `limits`: not too often, and not too large.
4. `repeats`: one that was already answered gets that answer again.

Every answer, a refusal too, leaves with the `headers` that keep a browser safe.
"""

import logging
import traceback

from anyio import to_thread
from fastapi import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from regimento.server import limits, pages
from regimento.server.failures import Failure
from regimento.server.guards import bodies, headers, identity, languages, origins
from regimento.server.guards.repeats import Repeats
from regimento.server.hosting import Hosting
from regimento.server.visits import Visit
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, reading_in, rephrasing

_log = logging.getLogger("regimento.server")


class Guards:
    def __init__(self, app: ASGIApp, hosting: Hosting) -> None:
        self._app, self._hosting = app, hosting
        self._identities = identity.Identities(hosting.club)
        self._repeats = Repeats(app, hosting.club)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        visit = scope["visit"] = Visit(Request(scope, receive), self._hosting)
        sender = headers.Sender(visit, send)
        # The command line's rephrasings name its flags, which mean nothing on a page.
        with reading_in(languages.chosen(visit, sender)), rephrasing({}):
            try:
                await self._admit(visit, sender)
                return
            except RegimentoError as error:
                failure = visit.failure(error)
            except Exception as error:
                _log_without_values(error)
                failure = Failure(500, _("something went wrong in Regimento itself"))
            if not sender.has_started:
                response = await to_thread.run_sync(pages.failed, visit, failure)
                await response(scope, receive, sender)

    async def _admit(self, visit: Visit, send: headers.Sender) -> None:
        request = visit.request
        origins.check(visit)
        await self._identities.admit(visit, send)
        if request.method in origins.SAFE_METHODS:
            # Monitors and chats ask with HEAD, whose answer uvicorn sends without the body.
            scope = (
                {**request.scope, "method": "GET"} if request.method == "HEAD" else request.scope
            )
            await self._app(scope, request.receive, send)
            return
        if visit.credential:
            most = limits.SECRETARY_CHANGES if visit.is_secretary else limits.MEMBER_CHANGES
            self._hosting.rates.spend("changes", visit.who, most)
        await self._repeats.answer(visit, await bodies.read(visit), send)


def _log_without_values(error: Exception) -> None:
    """An error's own text may quote a secret, so only its kind and its place are logged."""
    place = "".join(traceback.format_tb(error.__traceback__))
    _log.error("%s%s", place, type(error).__name__)
