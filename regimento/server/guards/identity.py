"""Learns who is asking, from a token or else from a sign-in's cookie.

The private file is asked at every request, unless it and the league are known to be unchanged, so
a revocation by another program holds at once. A wrong secret counts against its address, but that
never keeps out someone there who has a right one.
"""

from anyio import to_thread

from regimento.app import address, members
from regimento.app.league.club import Club
from regimento.app.members import Credential, Kind
from regimento.server import limits
from regimento.server.guards.headers import Sender
from regimento.server.guards.origins import SAFE_METHODS
from regimento.server.visits import Visit, not_signed_in
from regimento.support.stamps import stamp_of

_FREE = ("/health", "/openapi.json", "/static/")
OPEN = (address.ENTRANCE, "/demo", "/play/")
"""How the addresses begin whose routes decide for themselves about a stranger."""
_MOST_KNOWN = 5_000


class Identities:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._files: object = None  # as they were when `_known` was read
        self._known: dict[tuple[str, Kind], Credential] = {}

    async def admit(self, visit: Visit, sender: Sender) -> None:
        request, hosting = visit.request, visit.hosting
        path: str = request.scope["path"]
        if path.startswith(_FREE) and request.method in SAFE_METHODS:
            return
        if (header := request.headers.get("authorization")) is not None:
            scheme, _space, secret = header.partition(" ")
            if scheme.lower() == "bearer":
                visit.credential = await self._find(secret.strip(), Kind.TOKEN)
            if not visit.credential:
                hosting.rates.spend("wrong", visit.client, limits.WRONG_SECRETS)
                raise not_signed_in()
        elif secret := request.cookies.get(hosting.cookie, ""):
            visit.credential = await self._find(secret, Kind.SIGN_IN)
            if visit.credential and members.is_due_for_renewal(self._club, visit.credential):
                await to_thread.run_sync(members.renew, self._club, visit.credential)
                sender.set_cookie(hosting.cookie, secret)
        if not visit.credential:
            hosting.rates.spend("stranger", visit.client, limits.STRANGER_REQUESTS)
            may_look = self._club.is_public and request.method in SAFE_METHODS
            if not (may_look or path == "/" or path.startswith(OPEN)):
                raise not_signed_in()

    async def _find(self, secret: str, kind: Kind) -> Credential | None:
        club = self._club
        stamps = (stamp_of(club.private.path), stamp_of(club.path))
        if stamps != self._files or None in stamps:
            self._files, self._known = stamps, {}
        known = self._known
        found = known.get((secret, kind))
        if found is None or found.expires <= club.clock.now().timestamp():
            found = await to_thread.run_sync(members.find, club, secret, kind)
            if found and len(known) < _MOST_KNOWN:
                known[secret, kind] = found
        return found
