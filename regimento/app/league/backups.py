"""Copies of a league, in a folder beside it: one for each day on which it changed.

They hold the journal and nothing of the private file. So a copy has no secret in it, and restoring
one never lets a revoked member back in.
"""

import datetime
import re
from contextlib import suppress
from pathlib import Path
from secrets import token_hex
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.league import reading
from regimento.app.league.club import Club
from regimento.core.league.store.journal import Journal, JournalError, JournalFault
from regimento.support.errors import Unknown
from regimento.support.i18n import _
from regimento.support.writing import unwritable, write_over

MOST_KEPT = 30
_NAME = re.compile(r"(\d{4}-\d\d-\d\d)(?:-(\d+))?")


class Backup(NamedTuple):
    day: datetime.date
    number: int  # among those of its day, from 1
    path: Path


class Restored(NamedTuple):
    entries: int
    former: Path | None  # a copy of what it replaced


def folder_of(club: Club) -> Path:
    return Path(f"{club.path}.backups")


def listed(club: Club, actor: Actor) -> list[Backup]:
    """The newest first."""
    actor.must_be_secretary()
    found = []
    for path in folder_of(club).glob("*.db"):
        if name := _NAME.fullmatch(path.stem):
            with suppress(ValueError):
                found.append(Backup(datetime.date.fromisoformat(name[1]), int(name[2] or 1), path))
    return sorted(found, reverse=True)


def contents(club: Club, actor: Actor, name: str | None = None) -> bytes:
    """Of one backup or, with no name, of the league as it is now."""
    actor.must_be_secretary()
    if name is None:
        club.replay(actor)
        return club.journal.contents()
    for backup in listed(club, actor):
        if backup.path.stem == name:
            return Journal(backup.path).contents()
    raise Unknown(_("there is no such backup"))


def _write(data: bytes, path: Path) -> None:
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        write_over(path, data)
    except OSError as error:
        raise unwritable(path.parent, error) from None


def keep_daily(club: Club, actor: Actor) -> None:
    """Bring today's backup up to date. One that holds what the league no longer does is kept."""
    entries, backups = club.replay(actor).history.entries, listed(club, actor)
    path = None
    if backups:
        with suppress(JournalError):
            end = Journal(backups[0].path).end()
            if end.number <= len(entries) and entries[end.number - 1].hash == end.hash:
                if end.number == len(entries):
                    return
                path = backups[0].path if backups[0].day == club.today() else None
    _write(club.journal.contents(), path or _next_path(club, backups))
    for old in listed(club, actor)[MOST_KEPT:]:
        with suppress(OSError):
            old.path.unlink()


def _next_path(club: Club, backups: list[Backup]) -> Path:
    day = club.today()
    last = max((each.number for each in backups if each.day == day), default=0)
    return folder_of(club) / (f"{day}-{last + 1}.db" if last else f"{day}.db")


def restore(club: Club, actor: Actor, copy: Path) -> Restored:
    """Put a copy in the league's place, once it is known to be whole. A server may be running."""
    actor.must_be_secretary()
    other = Club(copy, club.clock)
    entries, former = reading.verify(other, actor).entries, None
    try:
        if club.exists():
            moment = club.clock.now().strftime("%Y-%m-%d-%H%M%S")
            former = folder_of(club) / f"replaced-{moment}-{token_hex(2)}.db"
            try:
                _write(club.journal.contents(), former)
                club.journal.become(other.journal)
                return Restored(entries, former)
            except JournalError as error:
                if error.fault not in (JournalFault.DAMAGED, JournalFault.NOT_A_LEAGUE):
                    raise
            _write(club.path.read_bytes(), former)
        # SQLite would play the old file's unfinished write into the new one.
        Path(f"{club.path}-journal").unlink(missing_ok=True)
        write_over(club.path, other.journal.contents())
    except OSError as error:
        raise unwritable(club.path, error) from None
    return Restored(entries, former)
