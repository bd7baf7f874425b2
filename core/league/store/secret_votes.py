"""Where secret choices wait for their ballot to close: the private file beside the journal.

The journal says who voted, and each row here says what one of those entries chose. A row is known
by its entry's hash, which owes nothing to the choice, so it cannot be taken for another entry's or
another league's. It is written before its entry, so a crash leaves at worst a row that nothing
reads.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from regimento.core.league.store.entries import Choice, Entry, Vote
from regimento.core.league.store.private import PrivateFile, PrivateFileError


class _Row(NamedTuple):
    hash: str
    entry: int
    choice: str
    nominee: str | None


class SecretVotes:
    def __init__(self, file: PrivateFile) -> None:
        self._file = file

    def add(self, votes: Sequence[Entry[Vote]]) -> None:
        """Each is an entry as the journal will have it, but for its content, which is whole."""
        rows = [_Row(e.hash, e.number, str(e.content.choice), e.content.nominee) for e in votes]
        if rows:
            with self._file.writing() as connection:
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

    def holds_any(self) -> bool:
        return bool(self._rows())

    def erase(self, is_spent: Callable[[int, str], bool]) -> None:
        """By entry and hash. What cannot be erased now is tried again with the next change."""
        spent = [(row.hash,) for row in self._rows() if is_spent(row.entry, row.hash)]
        if spent:
            with suppress(PrivateFileError), self._file.writing() as connection:
                connection.executemany("DELETE FROM secret_votes WHERE hash = ?", spent)

    def _rows(self) -> list[_Row]:
        """A file that is lost or damaged holds nothing, so that the league still opens."""
        with suppress(PrivateFileError):
            found = self._file.read("SELECT hash, entry, choice, nominee FROM secret_votes")
            return [_Row(*row) for row in found]
        return []
