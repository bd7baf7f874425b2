"""Pydantic models built from descriptions. Only a check imports this, since pydantic loads slowly.

Pydantic walks the structure and gathers every fault with its place. The leaves are our own
readers, because its coercions go through floats and speak only English.
"""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, cast

import pydantic
from pydantic import AfterValidator, BeforeValidator, PlainValidator, ValidationInfo

from regimento.core.league.events import scalars
from regimento.core.league.events.cells import GivenTwice, says_nothing, split_cell
from regimento.core.league.events.dates import read_date
from regimento.core.league.events.declared import (
    Choice,
    ListOf,
    Record,
    Scalar,
    Type,
    describe,
    spelled,
    suggestion,
)
from regimento.core.league.events.habits import Habits
from regimento.support.i18n import _
from regimento.support.text import quoted

MAX_ITEMS = 1000
_BY_HABIT: dict[Type, Callable[[object, str, Habits], object]] = {
    Scalar.NUMBER: scalars.read_number,
    Scalar.WHOLE: scalars.read_whole,
    Scalar.DATE: read_date,
}
_PLAIN: dict[Type, Callable[[object], object]] = {
    Scalar.TEXT: scalars.read_text,
    Scalar.YES_NO: scalars.read_yes_no,
    Scalar.MEMBER: scalars.read_member,
}


class Model:
    def __init__(self, record: Record) -> None:
        self._record = record
        self._adapter: pydantic.TypeAdapter[Any] = pydantic.TypeAdapter(_annotation(record, ""))

    def check(self, values: dict[str, Any], habits: Habits) -> tuple[dict[str, Any], list[str]]:
        """The canonical values, or what is wrong with them."""
        try:
            return self._adapter.validate_python(values, context=habits), []
        except pydantic.ValidationError as error:
            return {}, [self._explain(fault) for fault in error.errors(include_url=False)]

    def _explain(self, fault: Any) -> str:
        place = fault["loc"]
        if fault["type"] == "missing":
            cause = _("the field {field} is missing").format(field=quoted(self._step(place)))
            place = place[:-1]
        elif fault["type"] == "extra_forbidden":
            word, place = place[-1].removeprefix(_UNKNOWN), place[:-1]
            cause = _("there is no field {field} here; {suggestion}").format(
                field=quoted(word), suggestion=suggestion(word, self._record_at(place).fields)
            )
        else:
            cause = str(fault.get("ctx", {}).get("error") or fault["msg"])
        steps = [self._step(place[: end + 1]) for end in range(len(place))]
        return f"{', '.join(steps)}: {cause}" if steps else cause

    def _step(self, place: tuple[Any, ...]) -> str:
        """What to call the last part of a place."""
        if isinstance(place[-1], int):
            return _("item {number}").format(number=place[-1] + 1)
        return spelled(self._record_at(place[:-1]).by_spelling[place[-1]])

    def _record_at(self, place: tuple[Any, ...]) -> Record:
        type_: Any = self._record
        for step in place:
            type_ = type_.item if isinstance(type_, ListOf) else type_.by_spelling[step].type
        assert isinstance(type_, Record)
        return type_


# Marks a key as no field, so that it can never be taken for one of a model's own attributes.
_UNKNOWN = "?"


def _annotation(type_: Type, column: str) -> Any:
    match type_:
        case ListOf(item):
            inner = _annotation(item, column)
            return Annotated[list[inner], BeforeValidator(partial(_items, type_))]  # type: ignore[valid-type]
        case Record():
            return _record_annotation(type_, column)
    return Annotated[Any, PlainValidator(_leaf(type_, column))]


def _record_annotation(record: Record, column: str) -> Any:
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

    def canonical(checked: pydantic.BaseModel) -> dict[str, Any]:
        return {names[key]: value for key, value in checked.__dict__.items() if value is not None}

    return Annotated[model, BeforeValidator(partial(_by_field, record)), AfterValidator(canonical)]


def _leaf(type_: Scalar | Choice, column: str) -> Callable[[Any, ValidationInfo], Any]:
    by_habit = _BY_HABIT.get(type_)
    plain = _PLAIN.get(type_) or partial(scalars.read_choice, cast(Choice, type_))

    def read(value: Any, info: ValidationInfo) -> Any:
        habits: Any = info.context
        found = by_habit(value, column, habits) if by_habit else plain(value)
        if found is None or found == "":
            raise _wrong(type_, value)
        return found

    return read


def _wrong(type_: Type, value: object) -> ValueError:
    message = _("expected {type}, but found {value}")
    return ValueError(message.format(type=describe(type_), value=quoted(value)))


def _items(type_: ListOf, value: Any) -> list[Any]:
    items = split_cell(type_, value) if isinstance(value, str) else value
    if items is None:
        raise _wrong(type_, value)
    if isinstance(items, dict) and isinstance(type_.item, Record):
        # {"Ana": 30, "Bia": 12} is a record for each key, unless the keys are the record's fields.
        items = [items] if any(type_.item.find(str(key)) for key in items) else list(items.items())
    elif not isinstance(items, list | tuple):
        items = [items]
    if len(items) > MAX_ITEMS:
        raise ValueError(_("a list may have at most {limit} items").format(limit=MAX_ITEMS))
    return list(items)


def _labelled(record: Record, value: Any) -> dict[Any, Any]:
    if isinstance(value, dict):
        return value
    parts = split_cell(record, value) if isinstance(value, str) else value
    if isinstance(parts, list | tuple) and len(parts) <= len(record.fields):
        return {field.name: part for field, part in zip(record.fields, parts, strict=False)}
    if not isinstance(parts, dict):
        raise _wrong(record, value)
    return parts


def _by_field(record: Record, value: Any) -> dict[str, Any]:
    found = {}
    for word, inner in _labelled(record, value).items():
        field = record.by_spelling.get(word) or record.find(str(word))
        if isinstance(inner, str):
            inner = inner.strip()
            if says_nothing(field, inner):
                continue
        elif inner is None:
            continue
        name = field.name if field else _UNKNOWN + quoted(word)[1:-1]
        if field and name in found:
            raise GivenTwice(spelled(field))
        found[name] = inner
    return found
