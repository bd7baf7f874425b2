"""Values as the journal holds them, and walks over them.

A date is its ISO text, and a record an object. A number that is not whole is a text that `Fraction`
reads, since JSON's own decimals come back as floats.
"""

from collections.abc import Callable, Iterable, Mapping
from datetime import date
from fractions import Fraction

from regimento.core.language.reading.numbers import number_text
from regimento.core.language.types import REQUIRED, Field, Type
from regimento.core.league.events.declared import EVENT, has_parts, is_number
from regimento.support.jsontypes import Json, JsonObject


def stored(kind: Type, value: object) -> Json:
    """A value of the rules, as the journal would hold it."""
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, date):
        return value.isoformat()
    if kind.name == "record" and isinstance(value, tuple):
        pairs = zip(kind.fields, value, strict=True)
        return {f.name: stored(f.type, part) for f, part in pairs if part is not None}
    if is_number(kind) and isinstance(value, Fraction):
        return number_text(value)
    assert isinstance(value, Iterable)
    return [stored(kind.item, item) for item in value]


def stored_default(field: Field) -> Json:
    return None if field.default is REQUIRED else stored(field.type, field.default)


Renaming = Callable[[str], str]


def renamed(
    record: Type, values: Mapping[str, Json], changes: Mapping[str, Renaming]
) -> JsonObject:
    """A copy with each name put through the change for its type, a member or a thing."""
    labels, parts = record.labels, record.parts
    return {
        key: _renamed(parts[labels.index(key)], value, changes) if key in labels else value
        for key, value in values.items()
    }


def _renamed(kind: Type, value: Json, changes: Mapping[str, Renaming]) -> Json:
    match kind.name:
        case "member" | "thing" if isinstance(value, str):
            return changes[kind.name](value)
        case "list" if isinstance(value, list | tuple):
            return [_renamed(kind.item, each, changes) for each in value]
        case "record" if isinstance(value, dict):
            return renamed(kind, value, changes)
    return value


def filled(record: Type, values: Mapping[str, Json]) -> dict[str, object]:
    """Every field, with defaults, and with real fractions and dates."""
    return {
        f.name: _filled(f.type, values[f.name] if f.name in values else stored_default(f))
        for f in record.fields
    }


def _filled(kind: Type, value: Json) -> object:
    if value is None or kind.name == "member":
        return value
    if isinstance(value, list):
        item = kind.item
        return [_filled(item, each) for each in value]
    if isinstance(value, dict):
        return filled(kind, value)
    if isinstance(value, str) and kind.name == "date":
        return date.fromisoformat(value)
    return Fraction(value) if isinstance(value, str) and is_number(kind) else value


def has_shape(kind: Type, value: object) -> bool:
    """Whether its lists and records are where the type has them."""
    match kind.name, value:
        case "record", dict(values):
            parts = dict(zip(kind.labels, kind.parts, strict=True))
            return all(
                key == EVENT.name or (key in parts and has_shape(parts[key], part))
                for key, part in values.items()
            )
        case "list", list(items):
            return all(has_shape(kind.item, each) for each in items)
    return not has_parts(kind) and not isinstance(value, dict | list)
