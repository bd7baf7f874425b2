"""Looking at a league: its tables, their reasons, and whether it is intact."""

import datetime
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.league import publicity
from regimento.app.league.club import Club
from regimento.core.league.events import Events
from regimento.core.league.standings.tables import Standings, table_in
from regimento.core.rules import Rules
from regimento.support import cache
from regimento.support.errors import InputError
from regimento.support.i18n import _


class Verified(NamedTuple):
    entries: int
    fingerprint: str
    warnings: list[str]


def table(
    club: Club,
    actor: Actor,
    name: str | None = None,
    on: datetime.date | None = None,
    season: int | None = None,
) -> Standings:
    replay, sight = publicity.look(club, actor)
    return sight.table(table_in(replay, name, on, season))


def warnings(club: Club, actor: Actor) -> list[str]:
    """The rules in force that have failed, and were skipped."""
    return club.replay(actor).failures()


def events(club: Club, actor: Actor) -> Events:
    """What may be recorded, on any day."""
    return club.replay(actor).trial().events()


def latest_rules(club: Club, actor: Actor, coming: bool = False) -> Rules:
    """As of the last entry or, if `coming`, once every amendment that has passed is in force."""
    fold = club.replay(actor).fold()
    return fold.all_versions()[-1].rules if coming else fold.rules


def verify(club: Club, actor: Actor, fingerprint: str | None = None) -> Verified:
    """Check every hash, and fold every entry, with nothing from memory or a cache.

    A fingerprint is some entry's hash.
    """
    with cache.bypassed():
        replay = Club(club.path, club.clock).replay(actor)
        hashes = [entry.hash for entry in replay.history.entries]
        if fingerprint is not None and fingerprint.strip().lower() not in hashes:
            cause = _("no entry has that fingerprint: it was mistyped, or the past was rewritten")
            raise InputError(club.path, cause)
        fold = replay.valid(replay.afresh().run(replay.history.dated))
        fold.advance(max(replay.today, fold.state.date))
    return Verified(len(hashes), hashes[-1], list(map(str, fold.failures())))
