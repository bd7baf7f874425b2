"""Gives a repeated request its first answer, and does nothing more.

A script marks a request with `Idempotency-Key`, and a form with `once` in its address. A repeat
that arrives meanwhile waits for the first. Answers are kept in the private file, to outlast a
restart; if the server was killed before it kept one, `retries` still prevents a second change.
Neither the key nor the body is stored, so nothing here tells how someone voted.
"""

import asyncio
import hmac
from hashlib import sha256
from typing import NamedTuple
from weakref import WeakValueDictionary

from anyio import to_thread
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Send

from regimento.app.league import retries
from regimento.app.league.club import Club
from regimento.server.failures import Failure
from regimento.server.guards import bodies
from regimento.server.visits import Visit
from regimento.support.i18n import _

_ANSWERS = """answers (
    key TEXT PRIMARY KEY, made REAL NOT NULL, asked TEXT NOT NULL, status INTEGER NOT NULL,
    location TEXT, body BLOB NOT NULL
)"""
_WORTH_ANOTHER_TRY = (401, 408, 429)


class _Answer(NamedTuple):
    asked: str
    status: int
    location: str | None
    body: bytes

    def response(self) -> Response:
        if self.location:
            return Response(status_code=self.status, headers={"location": self.location})
        return Response(self.body, self.status, media_type="application/json")


def _digest(key: str, *parts: bytes) -> str:
    return hmac.new(key.encode(), b"\0".join(parts), sha256).hexdigest()


class Repeats:
    def __init__(self, app: ASGIApp, club: Club) -> None:
        self._app, self._club = app, club
        self._under_way: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    async def answer(self, visit: Visit, body: bytes, send: Send) -> None:
        request = visit.request
        scope, receive = request.scope, bodies.again(body, request.receive)
        given = request.headers.get("idempotency-key") or request.query_params.get("once")
        if not given:
            await self._app(scope, receive, send)
            return
        # A browser picks a new boundary each time that it sends a file.
        boundary = request.headers.get("content-type", "").partition("boundary=")[2].encode()
        # A guest has no name, and their address may change between two tries.
        who = (visit.who if visit.credential else "").encode()
        asked = _digest(given, who, scope["path"].encode(), body.replace(boundary, b""))
        # A form that was changed and sent again is a new request.
        key = _digest(given, who) if visit.wants_json else asked
        async with self._under_way.setdefault(key, asyncio.Lock()):
            if first := await to_thread.run_sync(self._find, key):
                if first.asked != asked:
                    raise Failure(422, _("this Idempotency-Key was used for another request"))
                await first.response()(scope, receive, send)
                return
            messages: list[Message] = []

            async def hold(message: Message) -> None:
                messages.append(message)

            with retries.requested_as(asked):
                await self._app(scope, receive, hold)
            if answer := _worth_keeping(visit, asked, messages):
                await to_thread.run_sync(self._keep, key, answer)
        for message in messages:
            await send(message)

    def _find(self, key: str) -> _Answer | None:
        query = "SELECT asked, status, location, body FROM answers WHERE key = ?"
        return next((_Answer(*row) for row in self._club.private.read(query, key)), None)

    def _keep(self, key: str, answer: _Answer) -> None:
        now = self._club.clock.now()
        with self._club.private.writing(_ANSWERS) as file:
            file.execute("DELETE FROM answers WHERE made < ?", [(now - retries.KEPT).timestamp()])
            row = (key, now.timestamp(), *answer)
            file.execute("INSERT OR REPLACE INTO answers VALUES (?, ?, ?, ?, ?, ?)", row)


def _worth_keeping(visit: Visit, asked: str, messages: list[Message]) -> _Answer | None:
    """Of a form, only a redirection: a page may show a secret, and is safe to work out again."""
    start, *rest = messages
    status, headers = start["status"], dict(start["headers"])
    if visit.wants_json and status < 500 and status not in _WORTH_ANOTHER_TRY:
        return _Answer(asked, status, None, b"".join(each.get("body", b"") for each in rest))
    if status == 303 and b"set-cookie" not in headers:
        return _Answer(asked, status, headers[b"location"].decode(), b"")
    return None
