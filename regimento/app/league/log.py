"""The journal as people read it, with what was corrected or undone still in sight."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from regimento.core.league.books import declared, replay
from regimento.core.league.events import BadEvent, cell_text
from regimento.core.league.fold.fold import Denial, Fold
from regimento.core.league.kinds import entry_kinds
from regimento.core.league.store.history import NAMINGS, History, texts_in
from regimento.core.league.store.journal import Entry
from regimento.support.i18n import N_, _, show_day

_SENTENCES = {
    "import": N_("import of {file}"),
    "correction": N_("correction of entry {entry} ({reason}): {event}"),
    "undo": N_("undoing of entry {entry} ({reason})"),
    "alias": N_("{name} is another name for {to}"),
    "rename": N_("{name} is now called {to}"),
    "merge": N_("{name} is the same person as {to}"),
}


class LogLine(NamedTuple):
    entry: Entry
    text: str
    denials: list[Denial]
    corrected_by: int | None
    undone_by: int | None

    @property
    def date(self) -> str:
        """The day on which it counts, or else the day on which it was recorded."""
        return str(self.entry.body.get("date", self.entry.recorded[:10]))

    def as_json(self) -> dict[str, Any]:
        entry = self.entry
        return {
            "entry": entry.number,
            "kind": entry.kind,
            "date": self.date,
            "recorded": entry.recorded,
            "text": self.text,
            "body": {} if entry.kind == "rules" else entry.body,
            "denied": [denial.as_json() for denial in self.denials],
            "corrected_by": self.corrected_by,
            "undone_by": self.undone_by,
        }


class Log:
    def __init__(self, history: History, fold: Fold) -> None:
        self._history, self._fold = history, fold
        self._events = declared(fold)

    @classmethod
    def of(cls, history: History) -> "Log":
        return cls(history, replay(history))

    def describe_event(self, body: Mapping[str, Any], dated: bool = False) -> str:
        try:
            types = {field.name: field.type for field in self._events.event_of(body).fields}
        except BadEvent:  # it was undone, with the amendment that declared it
            types = {}
        spell = self._fold.rules.spell
        cells = [
            f"{spell(name)}={cell_text(types[name], value) if name in types else value}"
            for name, value in body.items()
            if name not in ("event", "date") and value != []
        ]
        return "  ".join([*[show_day(body["date"])] * dated, spell(body["event"]), *cells])

    def describe(self, entry: Entry) -> str:
        body = entry.body
        if entry.kind == "event":
            return self.describe_event(body)
        if entry.kind == "rules":
            return _("founded under {title}").format(title=self._history.rules.title)
        if entry.kind == "correction":
            body = body | {"event": self.describe_event(body["event"], dated=True)}
        if entry.kind in _SENTENCES:
            return _(_SENTENCES[entry.kind]).format(**body)
        kind = entry_kinds().get(entry.kind)
        return kind.describe(body) if kind else entry.kind

    def line(self, number: int) -> LogLine:
        history = self._history
        entry, undo = history.entry(number), history.undone.get(number)
        corrections = history.corrections.get(number)
        return LogLine(
            entry,
            self.describe(entry),
            self._fold.denials.get(number, []),
            corrections[-1].number if corrections else None,
            undo.number if undo else None,
        )

    def as_it_counts(self, number: int) -> str:
        """An entry with its date, as last corrected and under the names of today."""
        entry = self._history.entry(number)
        if entry.kind == "event":
            body = self._history.body_of(entry)
            with suppress(BadEvent):
                body = self._events.map_members(body, self._fold.names.resolve)
            return self.describe_event(body, dated=True)
        return self.describe(entry)

    def lines(
        self, member: str | None = None, event: str | None = None, last: int | None = None
    ) -> Iterator[LogLine]:
        entries = list(self._history.entries)
        if event is not None:
            name = self._events.find(event).name
            entries = [entry for entry in entries if _event_in(entry).get("event") == name]
        if member is not None:
            entries = list(filter(self._naming(self._fold.names.known(member)), entries))
        return (self.line(entry.number) for entry in entries[-last if last else 0 :])

    def _naming(self, member: str) -> Callable[[Entry], bool]:
        names = self._fold.names

        def names_them(entry: Entry) -> bool:
            body = entry.body if entry.kind in NAMINGS else _event_in(entry)
            return any(text in names and names.resolve(text) == member for text in texts_in(body))

        return names_them


def _event_in(entry: Entry) -> dict[str, Any]:
    body: dict[str, Any] = entry.body["event"] if entry.kind == "correction" else entry.body
    return body if "date" in body else {}
