"""A league's journal: one SQLite file of entries that are only ever added.

Each entry's hash covers the hash before it, and a seal covers the last one, so an entry that was
changed, moved or removed shows at the next reading. There is no secret key: whoever rebuilds the
whole chain is caught only by comparing the last hash with a copy kept elsewhere.

SQLite's rollback journal, rather than its write-ahead log, keeps the league a single file that can
be copied or mailed. A connection lasts for one reading or one batch.
"""

import gc
import json
import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from enum import Enum
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from regimento.support.errors import InputError, system_cause
from regimento.support.i18n import N_, _
from regimento.support.writing import write_new

FORMAT = 1
_APPLICATION_ID = int.from_bytes(b"RGMT")
_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT};
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, version INTEGER NOT NULL, kind TEXT NOT NULL,
    recorded TEXT NOT NULL, body TEXT NOT NULL, hash TEXT NOT NULL
);
CREATE TABLE seal (hash TEXT NOT NULL);
INSERT INTO seal VALUES ('');
"""
_encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, separators=(",", ":")).encode


class Fault(Enum):
    MISSING = N_("there is no league here")
    EXISTS = N_("this file already exists, and a new league never overwrites one")
    NOT_A_LEAGUE = N_("this file is not a league")
    NEWER = N_("this league was written by a newer Regimento; upgrade to open it")
    DAMAGED = N_("this league is damaged ({detail}); restore it from a copy")
    TAMPERED = N_("this league was changed outside Regimento ({detail}); restore it from a copy")
    BUSY = N_("another program is still using this league; try again when it has finished")
    UNAVAILABLE = N_("this league cannot be read or written: {detail}")


_SQLITE_FAULTS = {
    sqlite3.SQLITE_BUSY: Fault.BUSY,
    sqlite3.SQLITE_NOTADB: Fault.NOT_A_LEAGUE,
    sqlite3.SQLITE_CANTOPEN: Fault.UNAVAILABLE,
    sqlite3.SQLITE_FULL: Fault.UNAVAILABLE,
    sqlite3.SQLITE_IOERR: Fault.UNAVAILABLE,
    sqlite3.SQLITE_PERM: Fault.UNAVAILABLE,
    sqlite3.SQLITE_READONLY: Fault.UNAVAILABLE,
}


class JournalError(InputError):
    def __init__(self, file: object, fault: Fault, detail: object = "") -> None:
        super().__init__(file, _(fault.value).format(detail=detail))
        self.args = (file, fault, detail)
        self.fault = fault


class Entry(NamedTuple):
    number: int
    kind: str
    body: dict[str, Any]
    recorded: str
    hash: str


def _link(previous: str, number: int, version: int, kind: str, recorded: str, body: str) -> str:
    text = f"{previous}\n{number}\n{version}\n{kind}\n{recorded}\n{body}"
    return sha256(text.encode()).hexdigest()


def _seal(last_hash: str) -> str:
    return sha256(f"seal\n{last_hash}".encode()).hexdigest()


class Batch:
    """The entries so far, and those to be added together."""

    def __init__(self, entries: list[Entry]) -> None:
        self.entries = entries
        self._count = len(entries)
        self._last_hash = entries[-1].hash if entries else ""
        self._recorded = datetime.now(UTC).isoformat(timespec="seconds")
        self._rows: list[tuple[object, ...]] = []

    def append(self, kind: str, body: Mapping[str, Any]) -> Entry:
        content = dict(body)
        row = (self._count + 1, FORMAT, kind, self._recorded, _encode(content))
        self._last_hash = _link(self._last_hash, *row)
        self._count += 1
        self._rows.append((*row, self._last_hash))
        entry = Entry(self._count, kind, content, self._recorded, self._last_hash)
        self.entries.append(entry)
        return entry

    def _store(self, connection: sqlite3.Connection) -> None:
        connection.executemany("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)", self._rows)
        connection.execute("UPDATE seal SET hash = ?", (_seal(self._last_hash),))


class Journal:
    def __init__(self, path: str | Path, *, wait_seconds: float = 600) -> None:
        self.path = Path(path)
        self._wait_seconds = wait_seconds

    @classmethod
    def create(
        cls, path: str | Path, entries: Iterable[tuple[str, Mapping[str, Any]]] = ()
    ) -> "Journal":
        """Make a new file that holds `entries`. It appears whole or not at all."""
        journal = cls(path)
        batch = Batch([])
        for kind, body in entries:
            batch.append(kind, body)
        with journal._explained(), closing(sqlite3.connect(":memory:")) as connection:
            if os.path.lexists(path):
                raise JournalError(path, Fault.EXISTS)
            # SQLite would play another league's unfinished write into the new file.
            if os.path.lexists(leftover := f"{path}-journal"):
                raise JournalError(leftover, Fault.EXISTS)
            connection.executescript(_SCHEMA)
            batch._store(connection)
            connection.commit()
            write_new(journal.path, connection.serialize())
        return journal

    def read(self) -> list[Entry]:
        """Every entry, after checking the whole chain."""
        with closing(self._connect()) as connection, self._explained():
            connection.execute("BEGIN")
            entries = self._checked_entries(connection)
            connection.execute("COMMIT")
            self._tidy(connection)
            return entries

    @contextmanager
    def write(self) -> Iterator[Batch]:
        """Keep other writers out, and store the batch if the block ends without an error."""
        with closing(self._connect()) as connection:
            with self._explained():
                connection.execute("PRAGMA synchronous = EXTRA")
                self._begin_writing(connection)
                batch = Batch(self._checked_entries(connection))
            yield batch
            if batch._rows:
                with self._explained():
                    batch._store(connection)
                    connection.execute("COMMIT")

    def _tidy(self, connection: sqlite3.Connection) -> None:
        """Remove the side file of a writer that was killed before it had changed anything."""
        side_file = Path(f"{self.path.resolve()}-journal")
        if side_file.exists():
            with suppress(sqlite3.Error, OSError):
                connection.execute("PRAGMA busy_timeout = 0")
                # With this lock no writer is alive, and SQLite has undone any half-made change.
                connection.execute("BEGIN IMMEDIATE")
                side_file.unlink()

    def _begin_writing(self, connection: sqlite3.Connection) -> None:
        # Ctrl-C is not heard while SQLite waits, so a long wait is made of short ones.
        connection.execute("PRAGMA busy_timeout = 250")
        for tries_left in range(int(self._wait_seconds * 4), -1, -1):
            try:
                connection.execute("BEGIN IMMEDIATE")
                break
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                    raise
        connection.execute(f"PRAGMA busy_timeout = {int(self._wait_seconds * 1000)}")

    def _connect(self) -> sqlite3.Connection:
        with self._explained():
            if not self.path.exists():
                raise JournalError(self.path, Fault.MISSING)
            if not self.path.is_file():
                raise JournalError(self.path, Fault.NOT_A_LEAGUE)
            uri = self.path.absolute().as_uri()
            # An ordinary connection may tidy up another program's database, so peek first. The
            # peek takes no lock and can fail during a write; the check under the lock decides.
            with (
                suppress(sqlite3.DatabaseError),
                closing(sqlite3.connect(f"{uri}?mode=ro&immutable=1", uri=True)) as peek,
            ):
                self._check_format(peek)
            return sqlite3.connect(
                f"{uri}?mode=rw", uri=True, timeout=self._wait_seconds, isolation_level=None
            )

    def _check_format(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA application_id").fetchone()[0] != _APPLICATION_ID:
            raise JournalError(self.path, Fault.NOT_A_LEAGUE)
        if connection.execute("PRAGMA user_version").fetchone()[0] > FORMAT:
            raise JournalError(self.path, Fault.NEWER)

    def _checked_entries(self, connection: sqlite3.Connection) -> list[Entry]:
        self._check_format(connection)
        # A trigger or a view could swallow new entries, or never finish.
        schema = connection.execute("SELECT type, name FROM sqlite_master ORDER BY name").fetchall()
        tables = [item for item in schema if item[0] != "index" and item[1][:7] != "sqlite_"]
        if tables != [("table", "entries"), ("table", "seal")]:
            raise JournalError(self.path, Fault.TAMPERED, _("its tables are not the original ones"))
        with collector_paused():
            rows = connection.execute(
                "SELECT number, version, kind, recorded, body, hash FROM entries ORDER BY number"
            ).fetchall()
            self._check_chain(rows, connection.execute("SELECT hash FROM seal").fetchall())
            # One call to the parser is much quicker than one for each entry.
            bodies = json.loads("[" + ",".join([row[4] for row in rows]) + "]")
            return [
                Entry._make((row[0], row[2], body, row[3], row[5]))
                for row, body in zip(rows, bodies, strict=True)
            ]

    def _check_chain(self, rows: list[Any], seals: list[Any]) -> None:
        previous = ""
        for expected, (number, version, kind, recorded, body, stored) in enumerate(rows, 1):
            previous = _link(previous, number, version, kind, recorded, body)
            if previous != stored:
                detail = _("entry {number} was altered or removed").format(number=expected)
                raise JournalError(self.path, Fault.TAMPERED, detail)
            if version > FORMAT:
                raise JournalError(self.path, Fault.NEWER)
        if seals != [(_seal(previous),)]:
            detail = _("it should not end at entry {number}").format(number=len(rows))
            raise JournalError(self.path, Fault.TAMPERED, detail)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except FileExistsError:
            raise JournalError(self.path, Fault.EXISTS) from None
        except OSError as error:
            raise JournalError(self.path, Fault.UNAVAILABLE, system_cause(error)) from None
        except (sqlite3.Error, ValueError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            detail = ascii(str(error)[:60])[1:-1]
            raise JournalError(self.path, _SQLITE_FAULTS.get(code, Fault.DAMAGED), detail) from None


@contextmanager
def collector_paused() -> Iterator[None]:
    """For building many events: they hold no cycles, and the search for some is slow."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
