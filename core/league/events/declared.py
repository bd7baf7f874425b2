"""Plain descriptions of events, with nothing of the rule language in them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import Any, TypeVar

from regimento.support.i18n import N_, _, language
from regimento.support.text import nearest, quoted, word_key


class Scalar(Enum):
    NUMBER = N_("a number")
    WHOLE = N_("a whole number")
    TEXT = N_("a text")
    YES_NO = N_("yes or no")
    DATE = N_("a date, as in 2024-03-25")
    MEMBER = N_("a name")


@dataclass(frozen=True)
class Choice:
    options: tuple[str, ...]
    spellings: tuple[tuple[str, str], ...] = ()
    """Pairs of another spelling and the option that it means."""


@dataclass(frozen=True)
class ListOf:
    item: "Type"


@dataclass(frozen=True)
class Field:
    name: str
    type: "Type"
    required: bool = True
    default: Any = None
    spellings: tuple[str, ...] = ()

    @property
    def needed(self) -> bool:
        return self.required and self.default is None


@dataclass(frozen=True)
class Record:
    fields: tuple[Field, ...]

    @cached_property
    def by_spelling(self) -> dict[str, Field]:
        return by_spelling(self.fields)

    @property
    def is_score(self) -> bool:
        """Whether it opens with who and how much, and so has the short form `Ana:30`."""
        types = [field.type for field in self.fields[:2]]
        return (
            len(types) == 2
            and types[0] in (Scalar.MEMBER, ListOf(Scalar.MEMBER))
            and types[1] in (Scalar.NUMBER, Scalar.WHOLE)
        )

    def find(self, word: str) -> Field | None:
        return self.by_spelling.get(word) or self.by_spelling.get(word_key(word))


Type = Scalar | Choice | ListOf | Record

EVENT = Field("event", Scalar.TEXT, spellings=("evento",))
DATE = Field("date", Scalar.DATE, required=False, spellings=("data",))


@dataclass(frozen=True)
class Event:
    name: str
    fields: tuple[Field, ...] = ()
    spellings: tuple[str, ...] = ()

    @cached_property
    def record(self) -> Record:
        """The fields, after the date that every event has."""
        return Record((DATE, *(field for field in self.fields if field.name != DATE.name)))


_Named = TypeVar("_Named", Field, Event)


def by_spelling(items: Iterable[_Named]) -> dict[str, _Named]:
    """An exact name wins over a loose one, and any name over another item's other spelling."""
    named = list(items)
    return (
        {word_key(word): item for item in named for word in item.spellings}
        | {word_key(item.name): item for item in named}
        | {item.name: item for item in named}
    )


def spelled(named: Field | Event, among: Mapping[str, Field | Event] | None = None) -> str:
    """Its name in the reader's language, unless that would be read as another of `among`."""
    if language() != "pt" or not named.spellings:
        return named.name
    word = named.spellings[0]
    meant = (among or {}).get(word) or (among or {}).get(word_key(word), named)
    return word if meant.name == named.name else named.name


def spelled_option(choice: Choice, option: str) -> str:
    others = (word for word, meant in choice.spellings if meant == option)
    word = next(others, option) if language() == "pt" else option
    is_ambiguous = any(word_key(word) == word_key(each) for each in choice.options)
    return option if is_ambiguous else word


def suggestion(word: str, items: Iterable[Field | Event]) -> str:
    """What to try in place of an unknown word."""
    named = list(items)
    if close := nearest(word[:100], [w for item in named for w in (item.name, *item.spellings)]):
        return _("did you mean {word}?").format(word=quoted(close))
    return _("the choices are: {words}").format(words=", ".join(map(spelled, named)))


def describe(type_: Type) -> str:
    """What to type for a value, for prompts and messages."""
    match type_:
        case Scalar():
            return _(type_.value)
        case Choice(options):
            words = (spelled_option(type_, option) for option in options)
            return _("one of: {options}").format(options=", ".join(words))
        case ListOf(Scalar.MEMBER):
            return _("names, as in Ana, Bia")
        case ListOf(ListOf(Scalar.MEMBER)):
            return _("groups of names, as in Ana+Caio, Bia+Duda")
        case ListOf(Record(is_score=True)):
            return _("names with numbers, as in Ana:30, Bia:12")
        case ListOf(
            Record((Field(type=Scalar.MEMBER) as a, Field(type=Scalar.MEMBER) as b, *_more))
        ):
            message = _("pairs of {one}>{other}, as in Ana>Bia, Caio>Duda")
            return message.format(one=spelled(a), other=spelled(b))
        case ListOf(item):
            return _("a list with ; between its items, each {item}").format(item=describe(item))
        case Record(fields):
            form = " ".join(f"{spelled(field)}=…" for field in fields if field.needed)
            return _("fields written as {form}").format(form=form or _("field=…"))
