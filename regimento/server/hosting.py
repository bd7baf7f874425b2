"""One running server: its club, where it is reached, and what it keeps in memory."""

from collections.abc import Callable, Iterable
from typing import TypeVar, cast
from urllib.parse import urlsplit

from regimento.app.league.club import Club
from regimento.server.limits import Rates
from regimento.server.workers import Workers
from regimento.support.i18n import language

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_Part = TypeVar("_Part")


class Hosting:
    """`hosts` are this machine's other names. In a `demo`, anyone may be any member."""

    def __init__(self, club: Club, url: str, hosts: Iterable[str] = (), demo: bool = False) -> None:
        self.club, self.url, self.demo = club, url, demo
        address = urlsplit(url)
        self.hosts = frozenset({*LOOPBACK, *hosts, address.hostname or ""})
        self.is_local = address.hostname in LOOPBACK
        self.is_https = address.scheme == "https"
        # Browsers share cookies among a host's ports, where two clubs may be.
        self.cookie = f"regimento-{address.port}" if address.port else "regimento"
        self.language = language()
        self.rates = Rates(club.clock)
        self.workers = Workers(club)
        self.notices: dict[str, list[str]] = {}  # for each device's next page
        self._parts: dict[object, object] = {}

    def part(self, make: Callable[["Hosting"], _Part]) -> _Part:
        """What a feature keeps in memory. It is made on first need, and must be cheap to make."""
        if make not in self._parts:
            self._parts.setdefault(make, make(self))
        return cast(_Part, self._parts[make])
