"""A score sheet as one readable JSON file: its format version, its entries and its rule text."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field

from regimento.core.match import file
from regimento.core.match.match import MAX_FILE_BYTES, Match
from regimento.core.rules import rules_of
from regimento.core.scoring.sheet import MAX_ANSWER, MAX_ENTRIES, Entry, Scoresheet
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _
from regimento.support.text import read_text

FORMAT, VERSION = "regimento-score", 1


class _StoredEntry(file.Part):
    happened: str
    answers: dict[str, Annotated[str, Field(max_length=MAX_ANSWER)]]
    at: Annotated[float, Field(ge=0, le=10**11)]


class _Stored(file.Part):
    format: Literal["regimento-score"]
    version: int
    language: int
    mark: Annotated[str, Field(min_length=1)]
    players: list[str]
    teams: list[list[str]]
    attributes: dict[str, dict[str, str]]
    entries: Annotated[list[_StoredEntry], Field(min_length=1, max_length=MAX_ENTRIES + 2)]
    rules: Annotated[list[file.StoredRules], Field(min_length=1, max_length=1000)]


def as_text(sheet: Scoresheet) -> str:
    """The last entry may be unfinished."""
    entries = [each.entry for each in (*sheet.lines, sheet.draft) if each]
    language = max(source.language for source in sheet.rules.sources)
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "language": language,
        "mark": sheet.mark,
        "players": sheet.players,
        "teams": sheet.table.seating.teams(),
        "attributes": {
            name: {fact: str(value) for fact, value in given.items()}
            for name, given in sheet.attributes.items()
        },
        "entries": [{"happened": e.word, "answers": e.answers, "at": e.at} for e in entries],
        "rules": [file.stored_rules(source, language) for source in sheet.rules.sources],
    }
    return file.laid_out(fields)


def from_text(text: str, path: object) -> Scoresheet:
    """The entries are replayed, so a text can hold nothing that the rules would not make of it."""
    stored = file.validated(path, text, _Stored, FORMAT, VERSION)
    try:
        rules = rules_of([each.source(stored.language) for each in stored.rules])
        sheet = Scoresheet(rules, stored.players, stored.teams, stored.attributes, stored.mark)
    except RegimentoError as error:
        message = _("this match cannot be set up: {cause}")
        raise InputError(path, message.format(cause=error)) from None
    sheet.lines, sheet.draft = [], None
    for number, entry in enumerate(stored.entries, 1):
        try:
            sheet.enter(Entry(entry.happened, entry.answers, entry.at))
            if sheet.draft and number < len(stored.entries):
                raise RegimentoError(str(sheet.draft.query.text))
        except RegimentoError as error:
            message = _("this score sheet is damaged: entry {number} is not possible: {cause}")
            line = file.line_of(text, '"happened":', number)
            raise InputError(path, message.format(number=number, cause=error), line) from None
    return sheet


def is_sheet(text: str) -> bool:
    return text.lstrip().startswith("{") and f'"{FORMAT}"' in text


def load_either(path: str | Path) -> Match | Scoresheet:
    """A match that was played here, or one whose score was kept here."""
    text = read_text(path, MAX_FILE_BYTES)
    return from_text(text, path) if is_sheet(text) else Match.from_text(text, path)
