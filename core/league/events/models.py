"""Pydantic models built from declarations. Only a check imports this, since pydantic loads slowly.

Pydantic walks the structure and gathers every fault with its place. The leaves are our own
readers, because its coercions go through floats and speak only English.
"""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain
from typing import Annotated, Any, NamedTuple

import pydantic
from pydantic import AfterValidator, BeforeValidator, PlainValidator, ValidationInfo
from pydantic_core import ErrorDetails

from regimento.core.language.reading.cells import CellReader
from regimento.core.language.reading.habits import Habits
from regimento.core.language.types import MEMBER, Field, Type
from regimento.core.league.events.cells import GivenTwice, says_nothing, split_cell
from regimento.core.league.events.declared import FINISHERS
from regimento.core.league.events.hints import describe, spelled, suggestion
from regimento.core.league.events.roster import Roster
from regimento.core.league.events.stored import stored
from regimento.core.league.names import BadName, clean_name, name_key
from regimento.support.i18n import _
from regimento.support.jsontypes import Json, JsonObject
from regimento.support.text import quoted

MAX_ITEMS = 1000
_Place = tuple[int | str, ...]


class Context(NamedTuple):
    habits: Habits
    roster: Roster


class Model:
    def __init__(self, record: Type) -> None:
        self._record = record
        self._adapter: pydantic.TypeAdapter[JsonObject] = pydantic.TypeAdapter(
            _annotation(record, "")
        )

    def check(
        self, values: dict[str, object], habits: Habits, roster: Roster
    ) -> tuple[JsonObject, list[str]]:
        """The canonical values, or what is wrong with them."""
        try:
            return self._adapter.validate_python(values, context=Context(habits, roster)), []
        except pydantic.ValidationError as error:
            return {}, [self._explain(fault) for fault in error.errors(include_url=False)]

    def _explain(self, fault: ErrorDetails) -> str:
        place = fault["loc"]
        if fault["type"] == "missing":
            cause = _("the field {field} is missing").format(field=quoted(self._step(place)))
            place = place[:-1]
        elif fault["type"] == "extra_forbidden":
            word, place = str(place[-1]).removeprefix(_UNKNOWN), place[:-1]
            cause = _("there is no field {field} here; {suggestion}").format(
                field=quoted(word), suggestion=suggestion(word, self._type_at(place).fields)
            )
        else:
            cause = str(fault.get("ctx", {}).get("error") or fault["msg"])
        steps = [self._step(place[: end + 1]) for end in range(len(place))]
        return f"{', '.join(steps)}: {cause}" if steps else cause

    def _step(self, place: _Place) -> str:
        """What to call the last part of a place."""
        if isinstance(place[-1], int):
            return _("item {number}").format(number=place[-1] + 1)
        record = self._type_at(place[:-1])
        return spelled(record.fields[record.labels.index(place[-1])])

    def _type_at(self, place: _Place) -> Type:
        kind = self._record
        for step in place:
            kind = kind.item if isinstance(step, int) else kind.parts[kind.labels.index(step)]
        return kind


# Marks a key as no field, so that it can never be taken for one of a model's own attributes.
_UNKNOWN = "?"


def _annotation(kind: Type, column: str) -> Any:
    """A type made at run time, which no annotation can name."""
    match kind.name:
        case "member" | "thing":
            return Annotated[object, PlainValidator(_member)]
        case "list":
            inner = _annotation(kind.item, column)
            listed = Annotated[list[inner], BeforeValidator(partial(_items, kind))]  # type: ignore[valid-type]
            return Annotated[listed, AfterValidator(_each_once)] if kind == FINISHERS else listed
        case "record":
            return _record_annotation(kind, column)
    return Annotated[object, PlainValidator(_leaf(kind, column))]


def _record_annotation(record: Type, column: str) -> object:
    # A club may call a field `copy` or `model_config`, so its names are only aliases here.
    names = {f"field_{index}": field.name for index, field in enumerate(record.fields)}
    definitions: dict[str, Any] = {
        attribute: (
            _annotation(field.type, f"{column}.{field.name}"),
            pydantic.Field(... if field.needed else None, validation_alias=field.name),
        )
        for attribute, field in zip(names, record.fields, strict=True)
    }
    config = pydantic.ConfigDict(extra="forbid")
    model = pydantic.create_model("Record", __config__=config, **definitions)

    def canonical(checked: pydantic.BaseModel) -> JsonObject:
        return {names[key]: value for key, value in checked.__dict__.items() if value is not None}

    by_name: dict[object, Field] = {field.name: field for field in record.fields}
    by_field = partial(_by_field, record, by_name)
    return Annotated[model, BeforeValidator(by_field), AfterValidator(canonical)]


def _leaf(kind: Type, column: str) -> Callable[[object, ValidationInfo[Context]], Json]:
    def read(value: object, info: ValidationInfo[Context]) -> Json:
        found = CellReader(info.context.habits, column).read(kind, value)
        if found is None or found == "":
            raise _wrong(kind, value)
        return stored(kind, found)

    return read


def _member(value: object) -> str:
    if not isinstance(value, str) and type(value) is not int:
        raise _wrong(MEMBER, value)
    try:
        return clean_name(str(value))
    except BadName as error:
        raise ValueError(str(error)) from None


def _each_once(order: list[list[str]]) -> list[list[str]]:
    seen: set[str] = set()
    for name in chain.from_iterable(order):
        if name_key(name) in seen:
            raise GivenTwice(name)
        seen.add(name_key(name))
    return order


def _wrong(kind: Type, value: object) -> ValueError:
    message = _("expected {type}, but found {value}")
    return ValueError(message.format(type=describe(kind), value=quoted(value)))


def _items(kind: Type, value: object, info: ValidationInfo[Context]) -> list[object]:
    items = split_cell(kind, value, info.context.roster) if isinstance(value, str) else value
    if items is None:
        raise _wrong(kind, value)
    if isinstance(items, dict) and kind.item.name == "record":
        # {"Ana": 30, "Bia": 12} is a record for each key, unless the keys are the record's fields.
        items = [items] if any(kind.item.find(str(key)) for key in items) else list(items.items())
    elif not isinstance(items, list | tuple):
        items = [items]
    if len(items) > MAX_ITEMS:
        raise ValueError(_("a list may have at most {limit} items").format(limit=MAX_ITEMS))
    return list(items)


def _labelled(record: Type, value: object, roster: Roster) -> Mapping[object, object]:
    if isinstance(value, dict):
        return value
    parts = split_cell(record, value, roster) if isinstance(value, str) else value
    if isinstance(parts, list | tuple) and len(parts) <= len(record.fields):
        return {field.name: part for field, part in zip(record.fields, parts, strict=False)}
    if not isinstance(parts, dict):
        raise _wrong(record, value)
    return parts


def _by_field(
    record: Type, by_name: Mapping[object, Field], value: object, info: ValidationInfo[Context]
) -> dict[str, object]:
    found = {}
    for word, inner in _labelled(record, value, info.context.roster).items():
        field = by_name.get(word) or record.find(str(word))
        if isinstance(inner, str):
            inner = inner.strip()
            if says_nothing(field, inner, info.context.roster):
                continue
        elif inner is None:
            continue
        name = field.name if field else _UNKNOWN + quoted(word)[1:-1]
        if field and name in found:
            raise GivenTwice(spelled(field))
        found[name] = inner
    return found
