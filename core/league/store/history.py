"""What a journal means: the founding rules, who is who, and the dated entries that count.

Nothing is ever changed in the journal. A correction stands in for an earlier event and keeps its
number, and an undo takes an entry out of the history, or a whole import. Changes of name reach back
over the whole history.
"""

import datetime
from bisect import insort
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from typing import TypeVar, cast

from regimento.core.league.names import Names
from regimento.core.league.store.entries import (
    Alias,
    BallotStep,
    Closing,
    Content,
    Correction,
    Dated,
    Entry,
    Founding,
    Import,
    Merge,
    Naming,
    RecordedEvent,
    Rename,
    Undo,
    Unreadable,
    Upholding,
    decode,
)
from regimento.core.league.store.journal import JournalError, JournalFault, StoredEntry
from regimento.core.rules import Rules, rules_of
from regimento.grammar.syntax import LANGUAGE_VERSION
from regimento.support.errors import Unknown
from regimento.support.i18n import _

_Held = TypeVar("_Held", bound=Content)
_FEW = 100


def holding(kind: type[_Held], entries: Iterable[Entry[Content]]) -> list[Entry[_Held]]:
    return cast(list[Entry[_Held]], [each for each in entries if type(each.content) is kind])


def date_of(entry: Entry[Dated]) -> datetime.date:
    return entry.content.date


def texts_in(value: object) -> Iterator[str]:
    """Every text in a body or a value, however deep, and so every name."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


def span_of(entry: Entry[Content]) -> range:
    """The numbers that stand or fall with an entry."""
    count = entry.content.count if isinstance(entry.content, Import) else 0
    return range(entry.number, entry.number + count + 1)


def apply_naming(names: Names, naming: Naming) -> None:
    names = names.of(naming.thing)
    match naming:
        case Alias(name, to):
            names.alias(name, to)
        case Rename(name, to):
            names.rename(name, to)
        case Merge(name, to):
            names.merge(name, to)


def entries_in(path: object, rows: Iterable[StoredEntry]) -> Iterator[Entry[Content]]:
    for number, kind, body, recorded, mark in rows:
        try:
            content = decode(kind, body)
            if (
                kind != "event"
                and isinstance(content, Correction | Undo)
                and content.entry >= number
            ):
                raise Unreadable(["entry"])
        except Unreadable as error:
            fault = JournalFault.NEWER if error.has_unknown else JournalFault.DAMAGED
            detail = _("entry {number} cannot be read").format(number=number)
            raise JournalError(path, fault, detail) from None
        yield tuple.__new__(Entry, (number, content, recorded, mark))  # twice as quick as a call


class History:
    """It never changes once it is made, so threads may share it."""

    def __init__(
        self, path: object, entries: Sequence[Entry[Content]], due: Sequence[Entry[Closing]] = ()
    ) -> None:
        """`due` are the closings that deadlines have brought about, and that are not written."""
        if not entries or not isinstance(founding := entries[0].content, Founding):
            raise JournalError(path, JournalFault.NOT_A_LEAGUE)
        if founding.language > LANGUAGE_VERSION:
            raise JournalError(path, JournalFault.NEWER)
        self.path, self.entries, self.founding = path, entries, founding
        self.undone: dict[int, Entry[Undo]] = {}  # by which undo
        for undo in reversed(holding(Undo, entries)):
            if undo.number not in self.undone:
                self.undone |= dict.fromkeys(span_of(entries[undo.content.entry - 1]), undo)
        kept = [entry for entry in entries if entry.number not in self.undone]
        others = [entry for entry in kept if type(entry.content) is not RecordedEvent]
        self.imports = holding(Import, others)
        self.due = due
        steps = [each for each in others if isinstance(each.content, BallotStep)]
        self.ballot_steps = [*cast(list[Entry[BallotStep]], steps), *due]
        self.namings = [each.content for each in others if isinstance(each.content, Naming)]
        self.corrections: dict[int, list[Entry[Correction]]] = {}
        for entry in holding(Correction, others):
            self.corrections.setdefault(entry.content.entry, []).append(entry)
        self._upheld = {entry.content.entry: entry for entry in holding(Upholding, others)}
        changed = self.corrections.keys() | self._upheld.keys()
        dated = [
            self.as_corrected(entry) if entry.number in changed else entry
            for entry in kept
            if isinstance(entry.content, Dated)
        ]
        self.dated = sorted(cast(list[Entry[Dated]], [*dated, *due]), key=date_of)
        """Those that count, as last corrected: by date, and then by number."""
        self._lineage = object()  # shared by those that only add to the end of `dated`

    def extended(self, new: Sequence[Entry[Content]]) -> "History":
        """With further entries. Events and votes, the usual ones, take no pass over the others."""
        entries = [*self.entries, *new]
        if self.due or len(new) > _FEW or not all(isinstance(e.content, Dated) for e in new):
            return History(self.path, entries)
        twin, dated = copy(self), cast(Sequence[Entry[Dated]], new)
        twin.entries, twin.dated = entries, list(self.dated)
        for entry in dated:
            insort(twin.dated, entry, key=date_of)
            if twin.dated[-1] is not entry:
                twin._lineage = object()
        steps = [entry for entry in new if isinstance(entry.content, BallotStep)]
        twin.ballot_steps = [*self.ballot_steps, *cast(list[Entry[BallotStep]], steps)]
        return twin

    def begins_as(self, other: "History", count: int) -> bool:
        """Whether the first `count` entries that count are the same in both."""
        if self._lineage is other._lineage:  # An added entry's hash covers all before it.
            return self.dated[count - 1 : count] == other.dated[count - 1 : count]
        return self.dated[:count] == other.dated[:count]

    @property
    def rules(self) -> Rules:
        """The founding rules."""
        return rules_of(self.founding.sources)

    def entry(self, number: int) -> Entry[Content]:
        if not 1 <= number <= len(self.entries):
            raise Unknown(_("there is no entry {number}").format(number=number))
        return self.entries[number - 1]

    def as_corrected(self, entry: Entry[Content]) -> Entry[Content]:
        """With the event and the hash of its last correction, if it has one."""
        if corrections := self.corrections.get(entry.number):
            return entry._replace(content=corrections[-1].content.event, hash=corrections[-1].hash)
        if isinstance(entry.content, Closing) and (upholding := self._upheld.get(entry.number)):
            return entry._replace(content=entry.content._replace(upheld=True), hash=upholding.hash)
        return entry

    def events(self) -> list[Entry[RecordedEvent]]:
        return holding(RecordedEvent, self.dated)

    def known_columns(self) -> dict[str, str]:
        """The field of each heading that was explained in an import. An empty one is left out."""
        return {key: to for entry in self.imports for key, to in entry.content.columns.items()}

    def fingerprints(self) -> dict[int, str]:
        """Those of the match files behind the entries that count, by entry."""
        found = {}
        for entry in self.imports:
            single = {entry.content.match: 1} if entry.content.match else {}
            for mark, place in (entry.content.matches or single).items():
                found[entry.number + place] = mark
        return {number: mark for number, mark in found.items() if number not in self.undone}

    def names(self) -> Names:
        """The changes of name. A fold adds everyone else as it meets them."""
        names = Names()
        for naming in self.namings:
            # The events that brought these people in may since have been undone.
            if not isinstance(naming, Alias):
                names.of(naming.thing).add(naming.name)
            if not isinstance(naming, Rename):
                names.of(naming.thing).add(naming.to)
            apply_naming(names, naming)
        return names
