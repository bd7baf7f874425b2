"""The bridge between the events that rules declare and the events that the journal stores.

Input is checked once, by pydantic, on its way in. A stored event is only converted, by small
functions built from its declaration, which still notice a value that amended rules cannot take.
"""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from regimento.core.language import typed
from regimento.core.language.types import REQUIRED, Field, Type
from regimento.core.league import events as fields
from regimento.core.league.events import BadEvent, Events, Scalar
from regimento.core.league.events.scalars import number_text
from regimento.support.i18n import _
from regimento.support.text import unaccented

if TYPE_CHECKING:
    from regimento.core.rules import Rules

Reader = Callable[[Any], Any]
_IMPLICIT = ("event", "date")
_SCALARS = {
    "member": Scalar.MEMBER,
    "text": Scalar.TEXT,
    "yes/no": Scalar.YES_NO,
    "date": Scalar.DATE,
    "period": Scalar.WHOLE,
}


def _recordable(rules: "Rules") -> dict[str, typed.EventRules]:
    events = rules.program.events
    return {key: event for key, event in events.items() if event.origin is typed.Origin.DECLARED}


def _parts(rules: "Rules", kind: Type) -> Sequence[Field]:
    declared = rules.program.records.get(unaccented(kind.flavour))
    labels = kind.labels or [f"item_{number}" for number in range(1, len(kind.parts) + 1)]
    return declared or list(map(Field, labels, kind.parts))


def events_of(rules: "Rules") -> Events:
    """What people may record under these rules."""
    return Events(
        fields.Event(event.name, _fields(rules, event.fields), _spellings(rules, event))
        for event in _recordable(rules).values()
    )


def _spellings(rules: "Rules", named: typed.EventRules | Field) -> tuple[str, ...]:
    spelling = named.pt or rules.regulation.spellings.get(unaccented(named.name))
    return (spelling,) if spelling else ()


def _fields(rules: "Rules", declared: Iterable[Field]) -> tuple[fields.Field, ...]:
    return tuple(
        fields.Field(
            field.name,
            _input_type(rules, field.type),
            required=field.default is REQUIRED and field.type.name != "optional",
            default=None
            if field.default is REQUIRED
            else _stored(rules, field.default, field.type),
            spellings=_spellings(rules, field),
        )
        for field in declared
    )


def _input_type(rules: "Rules", kind: Type) -> fields.Type:
    kind = kind.required
    if kind.name == "list":
        return fields.ListOf(_input_type(rules, kind.item))
    if kind.name in ("record", "tuple"):
        return fields.Record(_fields(rules, _parts(rules, kind)))
    if kind.name == "choice":
        spellings = rules.regulation.spellings
        pairs = tuple((spellings[option], option) for option in kind.labels if option in spellings)
        return fields.Choice(kind.labels, pairs)
    return _SCALARS.get(kind.name, Scalar.WHOLE if kind.flavour == "whole" else Scalar.NUMBER)


def _stored(rules: "Rules", value: Any, kind: Type) -> Any:
    """A value of the rules, as the journal would hold it."""
    kind = kind.required
    if value is None:
        return None
    if kind.name == "list":
        return [_stored(rules, item, kind.item) for item in value]
    if kind.name in ("record", "tuple"):
        pairs = zip(_parts(rules, kind), value, strict=True)
        return {f.name: _stored(rules, part, f.type) for f, part in pairs if part is not None}
    if kind.name == "date":
        return value.isoformat()
    return number_text(value) if isinstance(value, Fraction) else value


def _exactly(wanted: type) -> Reader:
    def read(value: Any) -> Any:
        if value.__class__ is not wanted:
            raise TypeError
        return value

    return read


def _number(value: Any) -> int | Fraction:
    if value.__class__ is int:
        return value
    if "e" in _TEXT(value).lower():  # a power of ten can take for ever to work out
        raise ValueError
    return Fraction(value)


_TEXT, _LIST, _WHOLE = _exactly(str), _exactly(list), _exactly(int)
_READERS: dict[str, Reader] = {
    "text": _TEXT,
    "yes/no": _exactly(bool),
    "date": datetime.date.fromisoformat,
}


class Converter:
    """Turns stored events into the values that rules take. `person` is given every name."""

    def __init__(self, rules: "Rules", person: Reader) -> None:
        self._rules, self._person = rules, person
        self._events = {
            event.name: (key, self._record(event.fields, _IMPLICIT))
            for key, event in _recordable(rules).items()
        }

    def convert(self, body: Mapping[str, Any]) -> tuple[str, tuple[Any, ...]]:
        try:
            key, read = self._events[body["event"]]
            return key, read(body)
        except (KeyError, TypeError, ValueError, AttributeError, ZeroDivisionError):
            events_of(self._rules).check(body)  # which says just what is wrong
            raise BadEvent(_("its fields are not those that the rules declare")) from None

    def _record(self, declared: Sequence[Field], others: Sequence[str] = ()) -> Reader:
        plan = {f.name: (index, self._reader(f.type)) for index, f in enumerate(declared)}
        blank = [None if field.default is REQUIRED else field.default for field in declared]
        needed = {f.name for f in declared if f.default is REQUIRED and f.type.name != "optional"}

        def read(given: Mapping[str, Any]) -> tuple[Any, ...]:
            if not needed <= given.keys():
                raise KeyError
            values = blank.copy()
            for name, value in given.items():
                if name in plan:
                    index, reader = plan[name]
                    values[index] = reader(value)
                elif name not in others:
                    raise KeyError
            return tuple(values)

        return read

    def _reader(self, kind: Type) -> Reader:
        kind = kind.required
        match kind.name:
            case "member":
                return self._person
            case "list":
                item = self._reader(kind.item)
                return lambda value: tuple(map(item, _LIST(value)))
            case "record" | "tuple":
                return self._record(_parts(self._rules, kind))
            case "choice":
                return {option: option for option in kind.labels}.__getitem__
        return _READERS.get(kind.name, _WHOLE if kind.flavour == "whole" else _number)
