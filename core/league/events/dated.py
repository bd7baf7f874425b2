"""The events of a league whose rules have changed. Each is read by the declarations of its day."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from regimento.core.league.events import (
    BadEvent,
    DateOrder,
    Event,
    Events,
    ListOf,
    Record,
    Type,
)
from regimento.core.league.events.declared import DATE
from regimento.core.league.events.habits import Habits

_DATE_ALONE = Events([Event("day")])


class DatedEvents(Events):
    """Listed or found by name, an event has every field that it ever had.

    On the day of a change two versions hold. What is typed that day follows the later one, but in
    an `exported` file an event may come before the change, and is then already in its stored form.
    """

    def __init__(
        self, versions: Sequence[tuple[datetime.date | None, Events]], exported: bool = False
    ) -> None:
        super().__init__(_merged([events for _since, events in versions]))
        self._versions = [(str(since or ""), events) for since, events in versions]
        self._exported = exported

    def _on(self, day: str) -> Iterator[Events]:
        """The versions that held at some time on a day, the latest first."""
        for since, events in reversed(self._versions):
            if since <= day:
                yield events
                if since < day:
                    return

    def check(
        self, values: Mapping[str, Any], dates: DateOrder | Habits | None = None
    ) -> dict[str, Any]:
        record = _DATE_ALONE.find("day").record
        given = {key: value for key, value in values.items() if record.find(str(key)) is DATE}
        day = _DATE_ALONE.check({"event": "day", **given}, dates).get(DATE.name)
        versions = list(self._on(day or datetime.date.today().isoformat()))
        for events in versions if self._exported and len(versions) > 1 else ():
            with suppress(BadEvent):
                if (checked := events.check(values, dates)) == values:
                    return checked
        return versions[0].check(values, dates)

    def event_of(self, event: Mapping[str, Any]) -> Event:
        others = (events for _since, events in self._versions)
        for events in (*self._on(event.get(DATE.name, "")), *others):
            with suppress(BadEvent):
                if _has_shape((found := events.event_of(event)).record, event):
                    return found
        return super().event_of(event)


def _has_shape(type_: Type, value: Any) -> bool:
    match type_, value:
        case Record(), dict():
            fields = type_.by_spelling
            return all(
                key == "event" or (key in fields and _has_shape(fields[key].type, part))
                for key, part in value.items()
            )
        case ListOf(item), list():
            return all(_has_shape(item, each) for each in value)
    return not isinstance(type_, Record | ListOf) and not isinstance(value, dict | list)


def _merged(versions: Sequence[Events]) -> list[Event]:
    known: dict[str, Event] = {}
    for events in versions:
        for event in events:
            older = {
                field.name: replace(field, required=False)
                for field in known.get(event.name, event).fields
            }
            newer = {field.name: field for field in event.fields}
            known[event.name] = replace(event, fields=tuple((older | newer).values()))
    return list(known.values())
