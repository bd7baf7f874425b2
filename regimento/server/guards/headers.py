"""Adds to every answer the headers that keep a browser safe, and sets cookies.

No script runs but our own files, no other site may frame a page, and nothing personal is cached.
A link's address holds its secret, so a browser is told to pass on no address at all.
"""

import datetime

from starlette.types import Message, Send

from regimento.server.visits import Visit

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "img-src 'self' data:; connect-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)
_ALWAYS = (
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"strict-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
)
_COOKIE_SECONDS = int(datetime.timedelta(days=365).total_seconds())


def cookie(visit: Visit, name: str, value: str) -> str:
    """For `Set-Cookie`. An empty value removes it."""
    is_https = visit.hosting.is_https or visit.request.scope["scheme"] == "https"
    text = f"{name}={value}; Max-Age={_COOKIE_SECONDS if value else 0}; Path=/"
    return f"{text}; HttpOnly; SameSite=Lax{'; Secure' if is_https else ''}"


class Sender:
    def __init__(self, visit: Visit, send: Send) -> None:
        self._visit, self._send = visit, send
        self._cookies: list[tuple[bytes, bytes]] = []
        self.has_started = False

    def set_cookie(self, name: str, value: str) -> None:
        self._cookies.append((b"set-cookie", cookie(self._visit, name, value).encode()))

    async def __call__(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.has_started = True
            headers = [*self._cookies, *message.get("headers", ()), *_ALWAYS]
            if all(name != b"cache-control" for name, _value in headers):
                headers.append((b"cache-control", b"no-store"))
            message = {**message, "headers": headers}
        await self._send(message)
