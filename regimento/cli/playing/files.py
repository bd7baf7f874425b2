"""Match files that several commands may touch at once. No move is ever written over."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from regimento.cli.common import create
from regimento.core.match.match import MAX_FILE_BYTES, Match
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _
from regimento.support.text import read_bytes, read_text


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for other commands on the file.

    Saving replaces the file, so the lock is on its folder. Where that cannot be locked, `Kept`
    still refuses to save over what it has not read.
    """
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl
            import os

            with suppress(OSError, RuntimeError):
                folder = os.open(path.resolve().parent, os.O_RDONLY | os.O_DIRECTORY)
                stack.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield


def is_match_file(path: Path) -> bool:
    """Whether it looks like one. No rule file begins with a brace."""
    try:
        return path.is_file() and read_text(path, MAX_FILE_BYTES).lstrip().startswith("{")
    except (RegimentoError, OSError):
        return False


class Kept:
    """A match and its file."""

    def __init__(self, path: Path, match: Match | None = None) -> None:
        """Open the file or, given a match, create it."""
        if match:
            create(path, match.as_text().encode(errors="replace"))
        self.path, self._read = path, read_bytes(path, MAX_FILE_BYTES)
        self.match = match or Match.load(path)

    def save(self) -> None:
        if read_bytes(self.path, MAX_FILE_BYTES) != self._read:
            raise InputError(self.path, _("another command has changed this file meanwhile"))
        self.match.save(self.path)
        self._read = read_bytes(self.path, MAX_FILE_BYTES)


def _setup_of(match: Match) -> tuple[object, ...]:
    seating, texts = match.table.seating, [source.text for source in match.rules.sources]
    inputs = match.table.board.stored_inputs()
    return texts, seating.names, seating.members, seating.attributes, inputs, match.bots


def keep_in(path: Path, match: Match, seeded: bool) -> Kept:
    """Create the file, or take up the match that the same command left in it."""
    if not is_match_file(path):
        return Kept(path, match)
    kept = Kept(path)
    same_deal = kept.match.seed == match.seed if seeded else not kept.match.over
    if not same_deal or _setup_of(kept.match) != _setup_of(match):
        raise InputError(path, _("this file holds another match; choose another name"))
    return kept


def keep_anywhere(match: Match) -> Kept:
    """Create a file of the match's own: here or, failing that, among the temporary files."""
    names = (Path(f"{Path(match.rules.name).stem[:40]}-{number}.json") for number in count(1))
    try:
        path = next(name for name in names if not name.exists() and not name.is_symlink())
        return Kept(path, match)
    except (InputError, OSError):
        return Kept(Path(tempfile.mkdtemp(prefix="regimento-"), "match.json"), match)
