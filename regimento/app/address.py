"""Where members reach the club's server, so that a link can be made while it is not running."""

from urllib.parse import urlsplit

from regimento.app.league.club import Club
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import quoted

USUAL = "http://127.0.0.1:8000"
ENTRANCE = "/enter/"
_SETTINGS = "settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)"
_USUAL_PORTS = {"http": 80, "https": 443}


def checked(url: str) -> str:
    """As a browser writes it in `Origin`."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
        extras = (parts.path.strip("/"), parts.query, parts.fragment, parts.username)
        if parts.scheme not in _USUAL_PORTS or not host or any(extras) or " " in host:
            raise ValueError
    except ValueError:
        message = _("{url} is not a site's address; write one as in https://club.example")
        raise RegimentoError(message.format(url=quoted(url))) from None
    host = f"[{host}]" if ":" in host else host
    is_usual = port in (None, _USUAL_PORTS[parts.scheme])
    return f"{parts.scheme}://{host}" if is_usual else f"{parts.scheme}://{host}:{port}"


def remember(club: Club, url: str) -> None:
    with club.private.writing(_SETTINGS) as file:
        file.execute("INSERT OR REPLACE INTO settings VALUES ('url', ?)", [url])


def last_served_at(club: Club) -> str:
    rows = club.private.read("SELECT value FROM settings WHERE name = 'url'")
    return str(rows[0]["value"]) if rows else USUAL


def link(url: str, secret: str) -> str:
    return f"{url}{ENTRANCE}{secret}"
