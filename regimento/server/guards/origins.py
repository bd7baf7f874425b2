"""Refuses a request that was meant for another host, or that another site made a browser send.

A page elsewhere can point its own name at this machine and then read the answers, so `Host` must
be one of ours. It can also post a form here with a member's cookie. Browsers say where such a
request comes from, in `Sec-Fetch-Site` or, over plain HTTP, in `Origin`, and a page cannot forge
either. A request with neither comes from no browser, and has no cookie but its sender's own.
"""

from regimento.server.failures import Failure
from regimento.server.visits import Visit
from regimento.support.i18n import _

SAFE_METHODS = frozenset({"GET", "HEAD", "OPTIONS"})


def _without_port(host: str) -> str:
    name, colon, port = host.rpartition(":")
    return (name if colon and port.isdecimal() else host).strip("[]").removesuffix(".")


def check(visit: Visit) -> None:
    request, hosting = visit.request, visit.hosting
    host = request.headers.get("host", "").lower()
    if _without_port(host) not in hosting.hosts:
        message = _("this server was not told that it has that address; see its option --url")
        raise Failure(400, message)
    if request.method not in SAFE_METHODS:
        own = (None, hosting.url, f"{request.scope['scheme']}://{host}")
        is_ours = request.headers.get("sec-fetch-site") in (None, "same-origin", "none")
        if not is_ours or request.headers.get("origin") not in own:
            raise Failure(403, _("this request came from another site, and was refused"))
