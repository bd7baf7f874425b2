"""Where secret choices wait for their ballot to close: a SQLite file beside the journal.

The journal says who voted, and each row here says what one of those entries chose. A row is known
by its entry's hash, which owes nothing to the choice, so it cannot be taken for another entry's or
another league's. It is written before its entry, so a crash leaves at worst a row that nothing
reads. Only the file's owner may read it.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from regimento.core.league.store.entries import Choice, Entry, Vote
from regimento.core.league.store.journal import sqlite_uri
from regimento.support.errors import InputError, system_cause
from regimento.support.i18n import _
from regimento.support.writing import write_new

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"RGMP")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE secret_votes (
    hash TEXT PRIMARY KEY, entry INTEGER NOT NULL, choice TEXT NOT NULL, nominee TEXT
);
"""


class _Row(NamedTuple):
    hash: str
    entry: int
    choice: str
    nominee: str | None


class SecretVotes:
    def __init__(self, journal: Path) -> None:
        self._journal = journal

    @property
    def path(self) -> Path:
        return Path(f"{self._journal.resolve()}.private")

    def add(self, votes: Sequence[Entry[Vote]]) -> None:
        """Each is an entry as the journal will have it, but for its content, which is whole."""
        rows = [_Row(e.hash, e.number, str(e.content.choice), e.content.nominee) for e in votes]
        if rows:
            with self._opened(create=True) as connection:
                connection.executemany(
                    "INSERT OR REPLACE INTO secret_votes VALUES (?, ?, ?, ?)", rows
                )

    def opened(self, votes: Sequence[Entry[Vote]]) -> dict[int, Vote]:
        """Those of the journal's votes whose choices are here, made whole, by entry."""
        rows = {row.hash: row for row in self._rows() if row.choice in list(Choice)}
        return {
            entry.number: entry.content._replace(choice=Choice(row.choice), nominee=row.nominee)
            for entry in votes
            if (row := rows.get(entry.hash))
        }

    def erase(self, is_spent: Callable[[int, str], bool]) -> None:
        """By entry and hash. What cannot be erased now is tried again with the next change."""
        spent = [(row.hash,) for row in self._rows() if is_spent(row.entry, row.hash)]
        if spent:
            with suppress(InputError), self._opened() as connection:
                connection.executemany("DELETE FROM secret_votes WHERE hash = ?", spent)

    def _rows(self) -> list[_Row]:
        """A file that is lost or damaged holds nothing, so that the league still opens."""
        with suppress(InputError), self._opened() as connection:
            found = connection.execute("SELECT hash, entry, choice, nominee FROM secret_votes")
            return [_Row(*row) for row in found]
        return []

    @contextmanager
    def _opened(self, create: bool = False) -> Iterator[sqlite3.Connection]:
        path = self.path
        try:
            if create and not path.exists():
                self._create()
            uri = f"{sqlite_uri(path)}?mode=rw"
            with closing(sqlite3.connect(uri, 60, uri=True)) as connection:
                if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                    raise sqlite3.DatabaseError
                if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    message = _("this file was written by a newer Regimento; upgrade to use it")
                    raise InputError(path, message)
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute("PRAGMA synchronous = EXTRA")
                with connection:
                    yield connection
        except (OSError, sqlite3.Error) as error:
            cause = _("it is damaged, in use, or someone else's")
            if isinstance(error, OSError):
                cause = system_cause(error)
            message = _("secret votes cannot be kept in this file: {cause}")
            raise InputError(path, message.format(cause=cause)) from None

    def _create(self) -> None:
        with closing(sqlite3.connect(":memory:")) as connection, suppress(FileExistsError):
            connection.executescript(_SCHEMA)
            write_new(self.path, connection.serialize(), private=True)
