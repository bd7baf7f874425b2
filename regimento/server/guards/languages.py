"""The reader's language: the one they chose with `?lang=`, their browser's, or the server's."""

import re
from functools import lru_cache

from regimento.server.guards.headers import Sender
from regimento.server.visits import Visit
from regimento.support.i18n import LANGUAGES

_COOKIE = "lang"
_ACCEPTED = re.compile(r"\s*([a-z]{2,3})(?:-[\w-]+)?\s*(?:;\s*q=([01](?:\.\d*)?))?\s*")


@lru_cache(maxsize=256)
def _preferred(accepted: str) -> str | None:
    found = filter(None, map(_ACCEPTED.fullmatch, accepted.lower().split(",")))
    ours = [(each[1], float(each[2] or 1)) for each in found if each[1] in LANGUAGES]
    code, weight = max(ours, key=lambda each: each[1], default=("", 0))
    return code if weight else None


def chosen(visit: Visit, sender: Sender) -> str:
    request = visit.request
    code = request.query_params.get("lang", "") if request.scope["query_string"] else ""
    if code in LANGUAGES:
        sender.set_cookie(_COOKIE, code)
        return code
    if (code := request.cookies.get(_COOKIE, "")) in LANGUAGES:
        return code
    return _preferred(request.headers.get("accept-language", "")[:200]) or visit.hosting.language
