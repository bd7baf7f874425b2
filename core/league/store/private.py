"""The SQLite file beside a journal, for what must not travel with it. Only its owner may read it.

Whoever keeps something here makes their own tables when they first write. So a release that adds
a table leaves the format as it is, and only a change to an existing table needs a new one.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from regimento.core.league.store.journal import SQLITE_FAULTS, JournalFault, sqlite_uri
from regimento.support.errors import InputError, system_cause
from regimento.support.i18n import _
from regimento.support.writing import write_new

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"RGMP")
_WAIT_SECONDS = 60
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE secret_votes (
    hash TEXT PRIMARY KEY, entry INTEGER NOT NULL, choice TEXT NOT NULL, nominee TEXT
);
"""


class PrivateFileError(InputError):
    pass


def _cause(error: OSError | sqlite3.Error) -> str:
    if isinstance(error, OSError):
        return system_cause(error)
    fault = SQLITE_FAULTS.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
    if fault is JournalFault.BUSY:
        return _("another program is using it")
    if fault is JournalFault.UNAVAILABLE:
        return _("it or its folder is read-only or someone else's, or the disk is full")
    return _("it is damaged. Move it away: the league stays whole, but members need new links")


class PrivateFile:
    def __init__(self, journal: Path) -> None:
        self._journal = journal

    @cached_property
    def path(self) -> Path:
        return Path(f"{self._journal.resolve()}.private")

    def read(self, query: str, *values: object) -> Sequence[sqlite3.Row]:
        """A file or a table that has not been made yet holds no rows."""
        if not self.path.exists():
            return []
        with self._opened() as connection:
            try:
                return connection.execute(query, values).fetchall()
            except sqlite3.OperationalError as error:
                if str(error).startswith("no such table"):
                    return []
                raise

    @contextmanager
    def writing(self, *tables: str) -> Iterator[sqlite3.Connection]:
        """One transaction, which keeps other writers out and is on the disk when the block ends.

        Each of `tables` is what follows `CREATE TABLE`. Change no league inside the block: a
        change takes the journal's lock first and this one second.
        """
        with self._opened(create=True) as connection:
            connection.execute("PRAGMA secure_delete = ON")
            connection.execute("PRAGMA synchronous = EXTRA")
            connection.execute("BEGIN IMMEDIATE")
            for table in tables:
                connection.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            yield connection
            connection.execute("COMMIT")

    @contextmanager
    def _opened(self, create: bool = False) -> Iterator[sqlite3.Connection]:
        try:
            if create and not self.path.exists():
                self._create()
            uri = f"{sqlite_uri(self.path)}?mode=rw"
            connection = sqlite3.connect(uri, _WAIT_SECONDS, isolation_level=None, uri=True)
            with closing(connection):
                if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
                    raise sqlite3.DatabaseError
                if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
                    message = _("this file was written by a newer Regimento; upgrade to use it")
                    raise PrivateFileError(self.path, message)
                connection.row_factory = sqlite3.Row
                yield connection
        except (OSError, sqlite3.Error) as error:
            message = _("secret votes and sign-ins cannot be kept in this file: {cause}")
            raise PrivateFileError(self.path, message.format(cause=_cause(error))) from error

    def _create(self) -> None:
        with closing(sqlite3.connect(":memory:")) as connection, suppress(FileExistsError):
            connection.executescript(_SCHEMA)
            write_new(self.path, connection.serialize(), private=True)
