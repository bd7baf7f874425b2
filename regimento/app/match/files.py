"""Match files, which several commands may touch at once. No move is ever written over.

A file holds the seed, so only the secretary opens one. Saving replaces it in one step, so readers
take no lock and never wait.
"""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from itertools import count
from pathlib import Path

from regimento.app.actors import Actor
from regimento.core.match.match import MAX_FILE_BYTES, Match
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _
from regimento.support.text import decode, read_bytes, read_text
from regimento.support.writing import create


def is_match_file(path: Path) -> bool:
    """Whether it looks like one. No rule file begins with a brace."""
    try:
        return path.is_file() and read_text(path, MAX_FILE_BYTES).lstrip().startswith("{")
    except (RegimentoError, OSError):
        return False


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for other writers. Where no lock can be made, `save` still notices what they wrote."""
    from filelock import FileLock  # Late, since it is slow to import.

    with ExitStack() as stack:
        with suppress(OSError, RuntimeError):
            target = path.resolve()
            if target.is_file():  # Or else the lock would make the missing folders.
                lock = target.with_name(f".{target.name}.lock")
                stack.enter_context(FileLock(lock, mode=target.stat().st_mode & 0o660 | 0o600))
                stack.callback(_remove, lock)
        yield


def _remove(lock: Path) -> None:
    """While it is still held, so that filelock sends whoever waited on it to a new one.

    Windows refuses, and there filelock removes it.
    """
    with suppress(OSError):
        lock.unlink()


class KeptMatch:
    """A match and its file."""

    def __init__(self, path: Path, match: Match, stored: bytes) -> None:
        self.path = path
        self.match = match
        self._first = self._stored = stored
        self._holds_lock = False

    @classmethod
    def create(cls, path: Path, actor: Actor, match: Match) -> "KeptMatch":
        actor.must_be_secretary()
        stored = match.as_text().encode(errors="replace")
        create(path, stored, private=True)
        return cls(path, match, stored)

    @classmethod
    def open(cls, path: Path, actor: Actor) -> "KeptMatch":
        actor.must_be_secretary()
        stored = read_bytes(path, MAX_FILE_BYTES)
        return cls(path, Match.from_text(decode(stored, path), path), stored)

    @classmethod
    @contextmanager
    def changing(cls, path: Path, actor: Actor) -> Iterator["KeptMatch"]:
        """Open it, and keep other writers waiting meanwhile. Nobody is to be asked a question."""
        actor.must_be_secretary()
        with locked(path):
            kept = cls.open(path, actor)
            kept._holds_lock = True
            try:
                yield kept
            finally:
                kept._holds_lock = False

    @property
    def has_written(self) -> bool:
        """Whether the file now holds something else than when it was opened or created."""
        return self._stored != self._first

    def save(self) -> None:
        with nullcontext() if self._holds_lock else locked(self.path):
            if read_bytes(self.path, MAX_FILE_BYTES) != self._stored:
                raise InputError(self.path, _("another command has changed this file meanwhile"))
            try:
                self.match.save(self.path)
            finally:  # Ctrl-C may come just after the file has been replaced.
                self._stored = read_bytes(self.path, MAX_FILE_BYTES)

    def discard(self) -> bool:
        """Remove the file, unless another command has changed it. The answer is whether it went."""
        with suppress(InputError, OSError), locked(self.path):
            if read_bytes(self.path, MAX_FILE_BYTES) == self._stored:
                self.path.unlink()
                return True
        return False


def _setup_of(match: Match) -> tuple[object, ...]:
    seating, texts = match.table.seating, [source.text for source in match.rules.sources]
    inputs = match.table.board.stored_inputs()
    return texts, seating.names, seating.members, seating.attributes, inputs, match.bots


def keep_in(path: Path, actor: Actor, match: Match, seeded: bool) -> KeptMatch:
    """Create the file, or take up the match that the same command left in it."""
    if not is_match_file(path):
        return KeptMatch.create(path, actor, match)
    kept = KeptMatch.open(path, actor)
    same_deal = kept.match.seed == match.seed if seeded else not kept.match.over
    if not same_deal or _setup_of(kept.match) != _setup_of(match):
        raise InputError(path, _("this file holds another match; choose another name"))
    return kept


def keep_anywhere(actor: Actor, match: Match) -> KeptMatch:
    """Create a file of the match's own: here or, failing that, among the temporary files."""
    names = (Path(f"{Path(match.rules.name).stem[:40]}-{number}.json") for number in count(1))
    try:
        path = next(name for name in names if not name.exists() and not name.is_symlink())
        return KeptMatch.create(path, actor, match)
    except (InputError, OSError):
        return KeptMatch.create(
            Path(tempfile.mkdtemp(prefix="regimento-"), "match.json"), actor, match
        )
