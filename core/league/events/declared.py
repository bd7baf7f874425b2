"""The events that people may record, with all that it takes to read their fields.

The types are the language's own. Here none is optional, since a field's default says whether it may
be left out, and a record or a choice carries the fields and spellings that the rules gave it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from regimento.core.language import types
from regimento.core.language.typed import Origin
from regimento.core.language.types import MEMBER, REQUIRED, Field, Type, list_of, record_of
from regimento.support.text import unaccented

if TYPE_CHECKING:
    from regimento.core.rules import Rules

EVENT = Field("event", types.TEXT, pt="evento")
DATE = Field("date", types.DATE, None, pt="data")
NAMES = list_of(MEMBER)
LEVEL = NAMES._replace(flavour="level")  # those who share a place
FINISHERS = list_of(LEVEL)


@dataclass(frozen=True)
class DeclaredEvent:
    name: str
    fields: tuple[Field, ...] = ()
    pt: str = ""

    @cached_property
    def record(self) -> Type:
        """The fields, after the date that every event has."""
        return record_of((DATE, *(field for field in self.fields if field.name != DATE.name)))


@lru_cache(maxsize=64)
def declared_in(rules: "Rules") -> Mapping[str, DeclaredEvent]:
    """By their keys in the program."""
    return {
        key: DeclaredEvent(event.name, _fields(rules, event.fields), _pt(rules, event.name))
        for key, event in rules.program.events.items()
        if event.origin is Origin.DECLARED
    }


def _pt(rules: "Rules", name: str) -> str:
    return rules.regulation.spellings.get(unaccented(name), "")


def _fields(rules: "Rules", declared: Iterable[Field]) -> tuple[Field, ...]:
    return tuple(
        Field(
            field.name,
            _completed(rules, field.type.required),
            None if field.default is REQUIRED and not field.needed else field.default,
            _pt(rules, field.name),
        )
        for field in declared
    )


def _completed(rules: "Rules", kind: Type) -> Type:
    match kind.name:
        case "list":
            return list_of(_completed(rules, kind.item.required))
        case "record":
            fields = rules.program.records[unaccented(kind.flavour)]
            return record_of(_fields(rules, fields), kind.flavour)
        case "choice":
            pairs = ((option, word) for option in kind.labels if (word := _pt(rules, option)))
            return kind._replace(spellings=tuple(pairs))
        case "finishing_order":
            return FINISHERS
        case "period":
            return types.WHOLE  # a season is given by its year
    return kind


def is_number(kind: Type) -> bool:
    return kind.name in ("number", "duration")


def has_parts(kind: Type) -> bool:
    return kind.name in ("list", "record")


def is_score(kind: Type) -> bool:
    """Whether it is a record that opens with who and how much, and so can be written `Ana:30`."""
    return len(kind.fields) > 1 and kind.parts[0] in (MEMBER, NAMES) and is_number(kind.parts[1])
