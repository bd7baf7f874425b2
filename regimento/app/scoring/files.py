"""A score sheet and its file. What another command wrote there is never written over."""

import tempfile
from itertools import count
from pathlib import Path

from regimento.app.actors import Actor
from regimento.app.match.files import locked
from regimento.core.match.match import MAX_FILE_BYTES
from regimento.core.scoring import file
from regimento.core.scoring.sheet import Scoresheet
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import decode, read_bytes
from regimento.support.writing import create, unwritable, write_over


def _contents(sheet: Scoresheet) -> bytes:
    return file.as_text(sheet).encode(errors="replace")


def _setup_of(sheet: Scoresheet) -> tuple[object, ...]:
    seating, texts = sheet.table.seating, [source.text for source in sheet.rules.sources]
    return texts, seating.names, seating.members, seating.attributes


class KeptSheet:
    def __init__(self, path: Path, sheet: Scoresheet, stored: bytes) -> None:
        self.path, self.sheet, self._stored = path, sheet, stored

    @classmethod
    def open(cls, path: Path, actor: Actor) -> "KeptSheet":
        actor.must_be_secretary()
        stored = read_bytes(path, MAX_FILE_BYTES)
        text = decode(stored, path)
        if not file.is_sheet(text):
            raise InputError(path, _("this is not a score sheet"))
        return cls(path, file.from_text(text, path), stored)

    @classmethod
    def at(cls, path: Path, actor: Actor, sheet: Scoresheet) -> "KeptSheet":
        """Create the file, or take up the unfinished sheet that the same command left in it."""
        actor.must_be_secretary()
        if not path.is_file():
            create(path, stored := _contents(sheet))
            return cls(path, sheet, stored)
        kept = cls.open(path, actor)
        if kept.sheet.over or _setup_of(kept.sheet) != _setup_of(sheet):
            raise InputError(path, _("this file holds another match; choose another name"))
        return kept

    @classmethod
    def nearby(cls, actor: Actor, sheet: Scoresheet) -> "KeptSheet":
        """In a new file: here or, failing that, among the temporary files."""
        stem = Path(sheet.rules.name).stem[:40]
        names = (Path(f"{stem}-score-{number}.json") for number in count(1))
        try:
            path = next(name for name in names if not name.exists() and not name.is_symlink())
            return cls.at(path, actor, sheet)
        except (InputError, OSError):
            return cls.at(Path(tempfile.mkdtemp(prefix="regimento-"), "score.json"), actor, sheet)

    def save(self) -> None:
        if (contents := _contents(self.sheet)) == self._stored:
            return
        with locked(self.path):
            if read_bytes(self.path, MAX_FILE_BYTES) != self._stored:
                raise InputError(self.path, _("another command has changed this file meanwhile"))
            try:
                write_over(self.path.resolve(), contents)
            except OSError as error:
                raise unwritable(self.path, error) from None
            self._stored = contents
