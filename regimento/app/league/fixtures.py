"""The fixtures that have yet to be played."""

from collections import defaultdict

from regimento.core.league.fold.fold import Fold
from regimento.core.league.store.entries import Entry, RecordedEvent
from regimento.core.league.store.history import History, texts_in

_Event = Entry[RecordedEvent]


def _people(event: _Event, fold: Fold) -> dict[str, frozenset[str]]:
    """By the field that names them."""
    named = {
        field: frozenset(fold.names.resolve(t) for t in texts_in(value) if t in fold.names)
        for field, value in event.content.body.items()
        if field != "event"
    }
    return {field: people for field, people in named.items() if people}


def unplayed(history: History, fold: Fold) -> list[_Event]:
    """By date. The fold must have run the whole history."""
    left = fold.fixtures.difference(settlements(history, fold).values())
    return [event for event in history.events() if event.number in left] if left else []


def settlements(history: History, fold: Fold) -> dict[int, int]:
    """From the entry of each result to that of its fixture.

    A fixture is played once it is corrected into a result, or once a result is recorded after it,
    in its season, with the same people in the same places. Of several, that is the nearest.
    """
    events = history.events() if fold.fixtures else []
    waiting: dict[tuple[int, frozenset[str]], list[_Event]] = defaultdict(list)

    def meeting(event: _Event) -> tuple[int, frozenset[str]]:
        people = frozenset[str]().union(*_people(event, fold).values())
        return fold.season_of(event.content.date), people

    def settles(result: _Event, fixture: _Event) -> bool:
        played, planned = _people(result, fold), _people(fixture, fold)
        is_later = result.number > fixture.number or result.content.date == fixture.content.date
        return is_later and all(played[f] == planned[f] for f in played.keys() & planned.keys())

    for event in events:
        if event.number in fold.fixtures:
            waiting[meeting(event)].append(event)
    seasons = {season for season, _people in waiting}
    settled = {}
    for event in events:
        day = event.content.date
        if event.number not in fold.fixtures and fold.season_of(day) in seasons:
            alike = waiting.get(meeting(event), [])
            if fitting := [each for each in alike if settles(event, each)]:
                nearest = min(fitting, key=lambda each: abs(each.content.date - day))
                alike.remove(nearest)
                settled[event.number] = nearest.number
    return settled
