"""What a journal means: the founding rules, who is who, and the dated entries that count.

Nothing is ever changed in the journal. A correction stands in for an earlier event and keeps its
number, and an undo takes an entry out of the history, or a whole import. Changes of name reach back
over the whole history.

| kind | body |
|---|---|
| rules | `language` (a version), `sources` (each `name` and `text`) and any `games`. Entry 1 |
| event | `event`, `date` and the fields that were given |
| import | `file` and `count`, the number of entries after it that are its own. Any `match` is the |
| | fingerprint of the match file behind the first, and `matches` gives others their places |
| correction | `entry`, `reason` and `event`, the new body |
| undo | `entry` and `reason` |
| alias, rename, merge | `name` and `to` |

Any other kind is dated, and belongs to an `EntryKind`.
"""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any, NamedTuple

from regimento.core.league.names import Names
from regimento.core.league.store.journal import Entry, Fault, JournalError
from regimento.core.rules import LANGUAGE_VERSION, Rules
from regimento.grammar.syntax import Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

NAMINGS = ("alias", "rename", "merge")
_BOOKKEEPING = frozenset(("rules", "import", "correction", "undo", *NAMINGS))


class Item(NamedTuple):
    """A dated entry. Items count by date, and then by number."""

    date: datetime.date
    number: int
    kind: str
    body: dict[str, Any]


def item_of(number: int, kind: str, body: dict[str, Any]) -> Item:
    return Item(datetime.date.fromisoformat(body["date"]), number, kind, body)


def in_order(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=itemgetter(0, 1))


def texts_in(value: Any) -> Iterator[str]:
    """Every text in a body or a value, however deep, and so every name."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple | dict):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


@lru_cache(maxsize=64)
def rules_of(sources: tuple[Source, ...]) -> Rules:
    """Checking rules takes far longer than most folds, so each chain is checked once."""
    return Rules(list(sources))


def founding(rules: Rules) -> dict[str, Any]:
    sources = [source._asdict() for source in rules.sources]
    return {"language": LANGUAGE_VERSION, "sources": sources}


def span_of(entry: Entry) -> range:
    """The numbers that stand or fall with an entry."""
    count = entry.body["count"] if entry.kind == "import" else 0
    return range(entry.number, entry.number + count + 1)


class History:
    def __init__(self, path: object, entries: Sequence[Entry]) -> None:
        if not entries or entries[0].kind != "rules":
            raise JournalError(path, Fault.NOT_A_LEAGUE)
        if entries[0].body["language"] > LANGUAGE_VERSION:
            raise JournalError(path, Fault.NEWER)
        self.path, self.entries = path, entries
        self.founding = entries[0].body
        self.undone: dict[int, Entry] = {}  # by which undo
        self.corrections: dict[int, list[Entry]] = {}
        kept = [entry for entry in entries if entry.kind in _BOOKKEEPING]
        for entry in reversed(kept):
            if entry.kind == "undo" and entry.number not in self.undone:
                self.undone |= dict.fromkeys(span_of(entries[entry.body["entry"] - 1]), entry)
        kept = [entry for entry in kept if entry.number not in self.undone]
        self.imports = [entry for entry in kept if entry.kind == "import"]
        self.namings = [entry for entry in kept if entry.kind in NAMINGS]
        for entry in kept:
            if entry.kind == "correction":
                self.corrections.setdefault(entry.body["entry"], []).append(entry)
        self.items = in_order(
            item_of(entry.number, entry.kind, self.body_of(entry))
            for entry in entries
            if entry.kind not in _BOOKKEEPING and entry.number not in self.undone
        )

    @property
    def rules(self) -> Rules:
        """The founding rules."""
        return rules_of(tuple(Source(**source) for source in self.founding["sources"]))

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= len(self.entries):
            message = _("there is no entry {number}")
            raise RegimentoError(message.format(number=number))
        return self.entries[number - 1]

    def body_of(self, entry: Entry) -> dict[str, Any]:
        """An entry's body as last corrected."""
        corrections = self.corrections.get(entry.number)
        body: dict[str, Any] = corrections[-1].body["event"] if corrections else entry.body
        return body

    def fingerprints(self) -> dict[int, str]:
        """Those of the match files behind the entries that count, by entry."""
        found = {}
        for entry in self.imports:
            single = {entry.body["match"]: 1} if "match" in entry.body else {}
            for mark, place in entry.body.get("matches", single).items():
                found[entry.number + place] = mark
        return {number: mark for number, mark in found.items() if number not in self.undone}

    def names(self) -> Names:
        """The changes of name. A fold adds everyone else as it meets them."""
        names = Names()
        for entry in self.namings:
            # The events that brought these people in may since have been undone.
            names.add(entry.body["to" if entry.kind == "alias" else "name"])
            if entry.kind == "merge":
                names.add(entry.body["to"])
            getattr(names, entry.kind)(entry.body["name"], entry.body["to"])
        return names
