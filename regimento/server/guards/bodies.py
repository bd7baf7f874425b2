"""Reads a request's body whole, within the size and the time that its sender is allowed."""

import anyio
from starlette.requests import ClientDisconnect
from starlette.types import Message, Receive

from regimento.server import limits
from regimento.server.failures import Failure
from regimento.server.visits import Visit
from regimento.support.i18n import _


def _most_bytes(visit: Visit) -> int:
    is_upload = visit.request.headers.get("content-type", "").startswith("multipart/")
    if visit.is_secretary and is_upload and not visit.wants_json:
        return limits.UPLOAD_BYTES
    return limits.MEMBER_BYTES if visit.credential else limits.STRANGER_BYTES


async def read(visit: Visit) -> bytes:
    most, body = _most_bytes(visit), bytearray()
    message = _("this is larger than the limit of {limit} kB").format(limit=most // 1000)
    if int(visit.request.headers.get("content-length", 0)) > most:
        raise Failure(413, message)
    try:
        with anyio.fail_after(limits.SECONDS_TO_SEND):
            async for chunk in visit.request.stream():
                body += chunk
                if len(body) > most:
                    raise Failure(413, message)
    except (TimeoutError, ClientDisconnect):
        raise Failure(408, _("it took too long to arrive; try again")) from None
    return bytes(body)


def again(body: bytes, receive: Receive) -> Receive:
    """For the route, which reads the body as if nobody had."""
    waiting: list[Message] = [{"type": "http.request", "body": body, "more_body": False}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
