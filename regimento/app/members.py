"""Who may come in: personal links, sign-ins and tokens, and who has the secretary's role.

Each is a random secret, of which the private file keeps only the hash. It is kept under the name
that its owner had then, which is read through the league's changes of name at every use.
"""

import datetime
import hmac
import secrets
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from regimento.app.actors import SECRETARY, Actor, NotPermitted, Role
from regimento.app.league import retries
from regimento.app.league.club import Club
from regimento.core.league.names import Names, clean_name, name_key
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _, ngettext
from regimento.support.text import plain

LINK_LASTS = datetime.timedelta(days=7)
OWN_LINK_LASTS = datetime.timedelta(minutes=15)  # one that a member makes for a second device
SIGN_IN_LASTS = datetime.timedelta(days=180)
MOST_DEVICES = 20
_RENEWED_AFTER = datetime.timedelta(days=1)
_NEVER = float("inf")
# A sign-in's `origin` is the hash of its link. That of anything else is of the request for it.
_TABLES = (
    """credentials (
        hash TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT, league TEXT NOT NULL,
        made REAL NOT NULL, expires REAL NOT NULL, origin TEXT NOT NULL
    )""",
    "secretaries (name TEXT NOT NULL, league TEXT NOT NULL)",
)
# What was made before there was a league serves the one that is then set up.
_OF_LEAGUE = "league IN ('', ?)"


class Kind(StrEnum):
    LINK = "link"
    SIGN_IN = "sign-in"
    TOKEN = "token"


class Credential(NamedTuple):
    """The actor has no name if it is whoever started the server, and has not said who they are."""

    hash: str
    kind: Kind
    actor: Actor
    expires: float


class Issued(NamedTuple):
    name: str | None
    secret: str
    expires: datetime.datetime | None
    warnings: list[str]


class Person(NamedTuple):
    name: str
    secretary: bool
    links: int
    devices: int
    tokens: int

    def holdings(self) -> str:
        counted = (
            (self.devices, ngettext("{count} device", "{count} devices", self.devices)),
            (self.links, ngettext("{count} unused link", "{count} unused links", self.links)),
            (self.tokens, ngettext("{count} token", "{count} tokens", self.tokens)),
        )
        held = [text.format(count=count) for count, text in counted if count]
        role = [_("secretary")] if self.secretary else []
        return ", ".join([*role, *held]) or _("not invited")


def hashed(secret: str) -> str:
    return sha256(secret.encode(errors="replace")).hexdigest()


def _names(club: Club) -> Names:
    if not club.exists():
        return Names()
    return club.memo().get("names", lambda: club.replay(SECRETARY).trial().names)


def _standing(club: Club) -> list[sqlite3.Row]:
    query = f"SELECT * FROM credentials WHERE {_OF_LEAGUE} AND expires > ? ORDER BY made"
    return list(club.private.read(query, club.identity(), club.clock.now().timestamp()))


def _secretaries(club: Club) -> list[str]:
    query = f"SELECT name FROM secretaries WHERE {_OF_LEAGUE}"
    return [row["name"] for row in club.private.read(query, club.identity())]


def _is_same(names: Names, one: str | None, other: str | None) -> bool:
    if one is None or other is None:
        return one is other
    return name_key(names.resolve(one)) == name_key(names.resolve(other))


def _actor(club: Club, name: str | None) -> Actor:
    if name is None:
        return SECRETARY
    names = _names(club)
    has_role = any(_is_same(names, name, each) for each in _secretaries(club))
    return Actor(Role.SECRETARY if has_role else Role.MEMBER, names.resolve(name))


def recognizer(club: Club, actor: Actor) -> Callable[[str], bool]:
    """Tells whether a name that was stored some time ago is now this member's."""
    if actor.role is Role.STRANGER or actor.name is None:
        return lambda _name: False
    return partial(_is_same, _names(club), actor.name)


def everyone(club: Club, actor: Actor) -> list[str]:
    """The league's members and those who were invited before their first event, in order."""
    actor.must_be_in_the_club()
    names = _names(club).copy()
    for name in (*_secretaries(club), *(row["name"] for row in _standing(club))):
        if name is not None:
            names.add(name)
    return sorted(names, key=plain)


def known_as(club: Club, actor: Actor, names: Iterable[str]) -> dict[str, str]:
    """Those of the names that mean a member, each with the club's spelling."""
    league, invited = _names(club), Names(everyone(club, actor))
    meant = {name: league.resolve(name) if name in league else name for name in names}
    return {name: invited.resolve(each) for name, each in meant.items() if each in invited}


def _spelled(club: Club, name: str) -> tuple[str, list[str]]:
    """A name as the club has it, with a warning if it is nobody's yet."""
    names = _names(club)
    if name in names:
        return names.resolve(name), []
    name = Names(everyone(club, SECRETARY)).resolve(clean_name(name))
    if close := names.near(name):
        message = _("{name} is in no event yet, and is close to {known}, who is someone else")
        return name, [message.format(name=name, known=close[0])]
    return name, []


def _issue(
    club: Club, kind: Kind, name: str | None, lasts: datetime.timedelta | None, role: bool = False
) -> Issued:
    name, warnings = (None, []) if name is None else _spelled(club, name)
    secret, now, league = secrets.token_hex(16), club.clock.now(), club.identity()
    expires = now + lasts if lasts else None
    times = (now.timestamp(), expires.timestamp() if expires else _NEVER)
    with club.private.writing(*_TABLES) as file:
        file.execute("DELETE FROM credentials WHERE expires < ?", [now.timestamp()])
        if name is None:
            file.execute("DELETE FROM credentials WHERE name IS NULL AND kind = ?", [Kind.LINK])
        # A request that is repeated replaces what it made the first time, which nobody saw.
        origin = hashed(f"{retries.request_key()} {name}")
        file.execute("DELETE FROM credentials WHERE origin = ?", [origin])
        row = (hashed(secret), kind, name, league, *times, origin)
        file.execute("INSERT INTO credentials VALUES (?, ?, ?, ?, ?, ?, ?)", row)
        if role:
            file.execute("INSERT INTO secretaries VALUES (?, ?)", (name, league))
    return Issued(name, secret, expires, warnings)


def invite(club: Club, actor: Actor, name: str, secretary: bool = False) -> Issued:
    actor.must_be_secretary()
    return _issue(club, Kind.LINK, name, LINK_LASTS, secretary)


def secretary_link(club: Club, actor: Actor) -> Issued:
    """For whoever holds the files. It takes the place of the last one, if that is still unused."""
    actor.must_be_secretary()
    return _issue(club, Kind.LINK, None, LINK_LASTS)


def own_link(club: Club, actor: Actor) -> Issued:
    """For a second device."""
    actor.must_be_in_the_club()
    names = _names(club)
    own = [r for r in _standing(club) if _is_same(names, r["name"], actor.name)]
    if sum(row["kind"] != Kind.TOKEN for row in own) >= MOST_DEVICES:
        message = _("you have {limit} devices and links, which is the limit; sign out of one")
        raise RegimentoError(message.format(limit=MOST_DEVICES))
    return _issue(club, Kind.LINK, actor.name, OWN_LINK_LASTS)


def token(club: Club, actor: Actor, name: str) -> Issued:
    actor.must_be_secretary()
    return _issue(club, Kind.TOKEN, name, None)


def find(club: Club, secret: str, kind: Kind) -> Credential | None:
    """If it is in force. Looking changes nothing."""
    query = (
        f"SELECT * FROM credentials WHERE hash = ? AND kind = ? AND {_OF_LEAGUE} AND expires > ?"
    )
    now = club.clock.now().timestamp()
    for row in club.private.read(query, hashed(secret), kind, club.identity(), now):
        return Credential(row["hash"], kind, _actor(club, row["name"]), row["expires"])
    return None


def sign_in(club: Club, link: str, device: str | None) -> str:
    """Spend a link, and give the sign-in's secret.

    `device` is a random text that only one browser has. That browser gets the same secret again
    for a while, so that a double tap or a lost answer does not waste the link.
    """
    salt = hashed(device or secrets.token_hex()).encode()
    secret = hmac.new(link.encode(errors="replace"), salt, sha256).hexdigest()
    now = club.clock.now()
    spend = f"""UPDATE credentials SET hash = ?, kind = ?, made = ?, expires = ?, origin = hash
        WHERE hash = ? AND kind = ? AND {_OF_LEAGUE} AND expires > ?"""
    new = (hashed(secret), Kind.SIGN_IN, now.timestamp(), (now + SIGN_IN_LASTS).timestamp())
    old = (hashed(link), Kind.LINK, club.identity(), now.timestamp())
    if find(club, link, Kind.LINK):
        with club.private.writing(*_TABLES) as file:
            file.execute(spend, (*new, *old))
    fresh = "SELECT 1 FROM credentials WHERE hash = ? AND made > ?"
    if not club.private.read(fresh, hashed(secret), (now - OWN_LINK_LASTS).timestamp()):
        raise Unknown(_("this link has been used, or has expired; ask the secretary for another"))
    return secret


def was_opened_by(club: Club, link: str, credential: Credential) -> bool:
    query = "SELECT 1 FROM credentials WHERE hash = ? AND origin = ?"
    return bool(club.private.read(query, credential.hash, hashed(link)))


def is_due_for_renewal(club: Club, credential: Credential) -> bool:
    renewed = club.clock.now() + SIGN_IN_LASTS - _RENEWED_AFTER
    return credential.kind is Kind.SIGN_IN and credential.expires < renewed.timestamp()


def renew(club: Club, credential: Credential) -> None:
    """A sign-in lasts from its latest use."""
    expires = (club.clock.now() + SIGN_IN_LASTS).timestamp()
    with club.private.writing(*_TABLES) as file:
        file.execute(
            "UPDATE credentials SET expires = ? WHERE hash = ?", (expires, credential.hash)
        )


def sign_out(club: Club, credential: Credential) -> None:
    with club.private.writing(*_TABLES) as file:
        file.execute("DELETE FROM credentials WHERE hash = ?", [credential.hash])


def take_name(club: Club, credential: Credential, name: str) -> None:
    """Whoever started the server says which member they are, and that member has the role."""
    if credential.actor != SECRETARY:
        raise NotPermitted(_("this sign-in already belongs to a member"))
    name, league = _spelled(club, name)[0], club.identity()
    with club.private.writing(*_TABLES) as file:
        file.execute("UPDATE credentials SET name = ? WHERE hash = ?", (name, credential.hash))
        file.execute("INSERT INTO secretaries VALUES (?, ?)", (name, league))


def adopt(club: Club) -> None:
    """What was handed out before there was a league now belongs to the one that was set up."""
    league = club.identity()
    with club.private.writing(*_TABLES) as file:
        for table in ("credentials", "secretaries"):
            file.execute(f"UPDATE {table} SET league = ? WHERE league = ''", [league])


def revoke(club: Club, actor: Actor, name: str | None) -> int:
    """End every link, sign-in and token of a member, and their role. Gives how many ended.

    With no name, they are those of whoever started the server.
    """
    actor.must_be_secretary()
    names = _names(club)
    if name is not None:
        known = Names(everyone(club, actor))
        name = names.resolve(name) if name in names else known.known(name)
    with club.private.writing(*_TABLES) as file:
        ended = 0
        for table in ("secretaries", "credentials"):
            rows = file.execute(f"SELECT rowid, name FROM {table}").fetchall()
            own = [(row["rowid"],) for row in rows if _is_same(names, row["name"], name)]
            ended = file.executemany(f"DELETE FROM {table} WHERE rowid = ?", own).rowcount
    return ended


def people(club: Club, actor: Actor) -> Iterator[Person]:
    """Everyone, with what each holds, and never a secret."""
    actor.must_be_secretary()
    names = _names(club)
    secretaries = {name_key(names.resolve(name)) for name in _secretaries(club)}
    rows = (row for row in _standing(club) if row["name"] is not None)
    held = Counter((name_key(names.resolve(row["name"])), row["kind"]) for row in rows)
    for name in everyone(club, actor):
        key = name_key(name)
        yield Person(name, key in secretaries, *(held[key, kind] for kind in Kind))


def unnamed_devices(club: Club, actor: Actor) -> int:
    """How many were signed in by the link that the server prints, and belong to no member."""
    actor.must_be_secretary()
    return sum(row["name"] is None and row["kind"] == Kind.SIGN_IN for row in _standing(club))
