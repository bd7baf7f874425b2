"""A league's declared events, and what can be done with one event's values.

A canonical event is ready for JSON and holds only what was said: defaults are filled in when it is
used, so that they stay the business of the rules.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from regimento.core.league.events.cells import GivenTwice
from regimento.core.league.events.declared import (
    EVENT,
    Event,
    ListOf,
    Record,
    Scalar,
    Type,
    by_spelling,
    suggestion,
)
from regimento.core.league.events.habits import DateOrder, Habits
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import quoted, word_key

if TYPE_CHECKING:
    from regimento.core.league.events.models import Model

_EVENT_WORDS = (EVENT.name, *EVENT.spellings)


class BadEvent(RegimentoError):
    """Everything that is wrong with the fields of one event."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(self.problems)


class Events:
    def __init__(self, events: Iterable[Event]) -> None:
        self._events = list(events)
        self._by_spelling = by_spelling(self._events)
        self._models: dict[str, Model] = {}

    def __iter__(self) -> Iterator[Event]:
        return iter(self._events)

    def find(self, word: str) -> Event:
        if event := self._by_spelling.get(word) or self._by_spelling.get(word_key(word)):
            return event
        message = _("there is no event {event}; {suggestion}")
        raise BadEvent(message.format(event=quoted(word), suggestion=suggestion(word, self)))

    def check(
        self, values: Mapping[str, Any], dates: DateOrder | Habits | None = None
    ) -> dict[str, Any]:
        """The canonical form of an event given as JSON values, cells or texts."""
        fields = dict(values)
        key = event_key(fields)
        if key is None or fields[key] in (None, ""):
            message = _("the event is not named; {suggestion}")
            raise BadEvent(message.format(suggestion=suggestion("", self)))
        event = self.find(str(fields.pop(key)))
        if event.name not in self._models:
            from regimento.core.league.events.models import Model

            self._models[event.name] = Model(event.record)
        habits = dates if isinstance(dates, Habits) else Habits(dates)
        checked, problems = self._models[event.name].check(fields, habits)
        if problems:
            raise BadEvent(*problems)
        return {EVENT.name: event.name, **checked}

    def event_of(self, event: Mapping[str, Any]) -> Event:
        """The declaration of a canonical event."""
        return self.find(event[EVENT.name])

    def members(self, event: Mapping[str, Any]) -> list[str]:
        """Every name in a canonical event, once each."""
        found: dict[str, str] = {}
        self.map_members(event, lambda name: found.setdefault(name, name))
        return list(found)

    def map_members(self, event: Mapping[str, Any], change: Callable[[str], str]) -> dict[str, Any]:
        """A copy of a canonical event with each name put through `change`."""
        return dict(_renamed(self.event_of(event).record, event, change))

    def typed(self, event: Mapping[str, Any]) -> dict[str, Any]:
        """Every field of a canonical event, with defaults, and with real fractions and dates."""
        return {EVENT.name: event[EVENT.name], **_typed(self.event_of(event).record, event)}


def event_key(values: Mapping[str, Any]) -> str | None:
    """The key, in whatever spelling, that says which event these values are."""
    if EVENT.name in values:
        return EVENT.name
    return next((key for key in values if word_key(str(key)) in _EVENT_WORDS), None)


def from_words(event: str, words: Iterable[str]) -> dict[str, str]:
    """The unchecked values of an event typed as `field=value` words."""
    values = {EVENT.name: event}
    key = None
    for word in words:
        name, equals, text = word.partition("=")
        if equals and name.strip():
            key = name.strip()
            if values.get(key):
                raise BadEvent(str(GivenTwice(key)))
            values[key] = text.strip()
        elif key and values[key].endswith((",", ";")):
            values[key] += f" {word}"  # The shell split `players=Ana, Bia` at the space.
        else:
            message = _("{word} should be written as field=value, in quotes if it has spaces")
            raise BadEvent(message.format(word=quoted(word)))
    return values


def _renamed(type_: Type, value: Any, change: Callable[[str], str]) -> Any:
    if type_ is Scalar.MEMBER:
        return change(value)
    if isinstance(type_, ListOf):
        return [_renamed(type_.item, each, change) for each in value]
    if isinstance(type_, Record):
        fields = type_.by_spelling
        return {
            key: _renamed(fields[key].type, each, change) if key in fields else each
            for key, each in value.items()
        }
    return value


def _typed(type_: Type, value: Any) -> Any:
    if value is None or type_ is Scalar.MEMBER:
        return value
    if isinstance(type_, Record):
        return {f.name: _typed(f.type, value.get(f.name, f.default)) for f in type_.fields}
    if isinstance(type_, ListOf):
        return [_typed(type_.item, each) for each in value]
    if type_ is Scalar.DATE and isinstance(value, str):
        return date.fromisoformat(value)
    if type_ is Scalar.NUMBER and isinstance(value, str):
        return Fraction(value)
    return value
