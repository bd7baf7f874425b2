"""Whether two accounts are of one result, though each has its own side first."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import combinations

from regimento.app.league.repeats import unordered
from regimento.app.league.sides import words_in
from regimento.core.language.types import Type
from regimento.core.league.events import Events
from regimento.core.league.events.declared import FINISHERS
from regimento.core.league.fold.replay import Replay
from regimento.core.league.names import Names
from regimento.core.league.standings.differences import rows_of, table_if_any
from regimento.core.league.standings.tables import main_table
from regimento.core.league.store.entries import Entry, RecordedEvent
from regimento.core.league.store.history import date_of

_Swap = dict[str, str]


def _swaps(record: Type) -> Iterator[_Swap]:
    """The words that tell two sides' fields apart, such as home and away."""
    fields = [field for field in record.fields if field.type.mentions("member")]
    for one, other in combinations(fields, 2):
        ours, theirs = words_in(one.name), words_in(other.name)
        if one.type == other.type and len(ours) == len(theirs):
            differing = [(a, b) for a, b in zip(ours, theirs, strict=True) if a != b]
            yield dict(differing) | {b: a for a, b in differing}


def _plain(kind: Type, value: object, swap: _Swap) -> object:
    """With those words exchanged, and with a finishing order kept as it is."""

    def swapped(name: str) -> str:
        return " ".join(swap.get(word, word) for word in words_in(name))

    if kind == FINISHERS and isinstance(value, list):
        return tuple(map(unordered, value))
    if isinstance(value, list):
        return [_plain(kind.item, each, swap) for each in value]
    if isinstance(value, dict):
        parts = ((swapped(f.name), _plain(f.type, value[f.name], swap)) for f in kind.fields)
        return dict(sorted(parts, key=lambda part: part[0]))
    return swapped(value) if kind.name == "choice" and isinstance(value, str) else value


class Sameness:
    """`names` must know everyone in the events that it is asked about."""

    def __init__(self, replay: Replay, events: Events, names: Names) -> None:
        self._replay, self._events, self._names = replay, events, names

    def __call__(self, one: RecordedEvent, other: RecordedEvent, entry: int | None = None) -> bool:
        """`entry` is the one that already holds either of them."""
        if (one.name, one.date) != (other.name, other.date):
            return False
        events, record = self._events, self._events.event_of(one.body).record
        if events.event_of(other.body).record != record:  # It was amended between the two.
            return False
        ours, theirs = (events.typed(events.resolved(e.body, self._names)) for e in (one, other))
        if ours == theirs:
            return True
        wanted = unordered(_plain(record, theirs, {}))
        fitting = (s for s in ({}, *_swaps(record)) if unordered(_plain(record, ours, s)) == wanted)
        if (swap := next(fitting, None)) is None:
            return False
        # Only the rules know whether the order matters, as it does for a winner and a loser.
        without, first, second = (self._table(each, one, entry) for each in (None, one, other))
        return first == second and (not swap or first != without)

    def _table(self, added: RecordedEvent | None, of: RecordedEvent, entry: int | None) -> object:
        dated = self._replay.history.dated
        start, end = (find(dated, of.date, key=date_of) for find in (bisect_left, bisect_right))
        fold = self._replay.after(
            next((at for at in range(start, end) if dated[at].number == entry), end)
        )
        fold.advance(of.date)
        if added:
            body = self._events.resolved(added.body, self._names)
            fold.take(Entry(0, added._replace(body=body), "", ""))
        key = main_table(fold.rules)
        return rows_of(table_if_any(fold, key)) if key in fold.rules.program.tables else {}
