"""Making a change once, however often it is asked for, and wherever the program was killed.

A request has a key. Just before a change is stored, a receipt with that key and the hash of its
last entry goes into the private file. If the journal later holds that hash, the change was made.
What changes only the private file keeps `request_key()` in a unique column instead.
"""

import datetime
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from regimento.core.league.store.history import History
from regimento.core.league.store.journal import Batch
from regimento.core.league.store.private import PrivateFile

KEPT = datetime.timedelta(days=7)
_RECEIPTS = """receipts (
    key TEXT PRIMARY KEY, made REAL NOT NULL, start INTEGER NOT NULL, end INTEGER NOT NULL,
    hash TEXT NOT NULL
)"""
_key: ContextVar[str | None] = ContextVar("request", default=None)


@contextmanager
def requested_as(key: str | None) -> Iterator[None]:
    """The block may store one change to the league."""
    token = _key.set(key)
    try:
        yield
    finally:
        _key.reset(token)


def given_key() -> str | None:
    return _key.get()


def request_key() -> str:
    """The same each time that a request is repeated, and otherwise never the same twice."""
    return _key.get() or secrets.token_hex(16)


def history_before(file: PrivateFile, history: History) -> History | None:
    """If this request has already made its change, the league as that found it."""
    query = "SELECT start, end, hash FROM receipts WHERE key = ?"
    for start, end, mark in file.read(query, key) if (key := _key.get()) else ():
        if end <= len(history.entries) and history.entry(end).hash == mark:
            return History(history.path, history.entries[:start])
    return None


def write_receipt(file: PrivateFile, batch: Batch, now: datetime.datetime) -> None:
    if (key := _key.get()) and batch.end != batch.start:
        row = (key, now.timestamp(), batch.start.number, *batch.end)
        with file.writing(_RECEIPTS) as connection:
            connection.execute("DELETE FROM receipts WHERE made < ?", [(now - KEPT).timestamp()])
            connection.execute("INSERT OR REPLACE INTO receipts VALUES (?, ?, ?, ?, ?)", row)
