"""What each kind of entry holds, and how that is written as JSON.

A stored body has the fields of its class, without those that are left at their default. The same
reading checks a journal's rows and an export's lines, since either may come from anyone.
"""

import datetime
from collections.abc import Callable, Mapping
from enum import StrEnum
from types import MappingProxyType
from typing import Generic, NamedTuple, TypeVar

from regimento.core.league.names import clean_name
from regimento.core.league.store.signatures import Signature, signature_in
from regimento.core.sources import MAX_BYTES, MAX_CHAIN
from regimento.grammar.syntax import BESIDE, LANGUAGE_VERSION, Source
from regimento.support.i18n import N_, ngettext
from regimento.support.jsontypes import Json, JsonObject

MAX_COUNT = 1_000_000
_LONGEST_FILE_NAME = 4096

# What is left out of a source.
_PLAIN: JsonObject = {"language": 1, "translations": "", "examples": "", "adopted": []}

Games = Mapping[str, tuple[Source, ...]]
"""The whole text of each game, by the name that the league's rules give it."""
NO_GAMES: Games = MappingProxyType({})


class Founding(NamedTuple):
    """Entry 1."""

    language: int
    sources: tuple[Source, ...]
    games: Games = NO_GAMES


class RecordedEvent(NamedTuple):
    """`body` has `event`, `date` and the fields that were given, which the rules declare."""

    date: datetime.date
    name: str
    body: JsonObject

    @classmethod
    def of(cls, body: JsonObject) -> "RecordedEvent":
        day, name = body["date"], body["event"]
        if not (isinstance(day, str) and isinstance(name, str)):
            raise TypeError
        return tuple.__new__(cls, (datetime.date.fromisoformat(day), name, body))


class Import(NamedTuple):
    """The `count` entries after it are its own."""

    file: str
    count: int  # type: ignore[assignment]  # it hides tuple.count, which nobody needs here
    undated: bool = False
    match: str | None = None  # the fingerprint of the match file behind the first
    matches: Mapping[str, int] = MappingProxyType({})  # the same for others, with their places
    columns: Mapping[str, str] = MappingProxyType(
        {}
    )  # each heading that was explained, and its field


class Correction(NamedTuple):
    entry: int
    reason: str
    event: RecordedEvent


class Undo(NamedTuple):
    entry: int
    reason: str


class Upholding(NamedTuple):
    """Comes with a mended name that would change the count of a closing, which is the `entry`."""

    entry: int


class Alias(NamedTuple):
    name: str
    to: str
    thing: bool = False


class Rename(NamedTuple):
    name: str
    to: str
    thing: bool = False


class Merge(NamedTuple):
    name: str
    to: str
    thing: bool = False


class Choice(StrEnum):
    YES = N_("yes")
    NO = N_("no")
    ABSTAIN = N_("abstain")


class Tally(NamedTuple):
    yes: int = 0
    no: int = 0
    abstain: int = 0

    def __str__(self) -> str:
        message = ngettext(
            "{yes} for, {no} against, {abstain} abstaining",
            "{yes} for, {no} against, {abstain} abstaining",
            self.abstain,
        )
        return message.format(**self._asdict())


NO_HANDS = Tally()


class Proposal(NamedTuple):
    date: datetime.date
    proposal: int
    by: str
    file: str
    text: str
    starts: datetime.date | None = None
    game: str | None = None  # the one whose text it amends, unless it amends the regulation
    games: Games = NO_GAMES  # those that it needs, so that an export is complete by itself
    applies_from: datetime.date | None = None
    language: int = 1  # the version in which its text was written
    translations: str = ""
    examples: str = ""
    rival_of: int | None = None
    adopted: tuple[Source, ...] = ()

    @property
    def source(self) -> Source:
        """The number keeps two proposals of one file apart."""
        name = f"{self.file}#{self.proposal}"
        return Source(
            name, self.text, self.language, self.translations, self.examples, self.adopted
        )


class Nomination(NamedTuple):
    """It opens an election. Elections and proposals are numbered together."""

    date: datetime.date
    proposal: int
    office: str
    nominees: tuple[str, ...]
    runoff_of: int | None = None


class Vote(NamedTuple):
    date: datetime.date
    proposal: int
    by: str
    choice: Choice | None = None  # none in a secret ballot
    nominee: str | None = None


class Closing(NamedTuple):
    date: datetime.date
    proposal: int
    yes: int
    no: int
    abstain: int
    passed: bool
    hands: Tally = NO_HANDS
    upheld: bool = False  # It stands as it was counted, and is not counted again.
    counts: Mapping[str, int] = MappingProxyType({})  # in an election, by nominee
    void: bool = False  # its deadline closed it, and what carried could not take effect

    @property
    def tally(self) -> Tally:
        return Tally(self.yes, self.no, self.abstain)


class Withdrawal(NamedTuple):
    date: datetime.date
    proposal: int


Naming = Alias | Rename | Merge
BallotStep = Proposal | Nomination | Vote | Closing | Withdrawal
Dated = RecordedEvent | BallotStep
Content = Founding | Import | Correction | Undo | Upholding | Naming | Dated
_Held_co = TypeVar("_Held_co", bound=Content, covariant=True)


class Entry(NamedTuple, Generic[_Held_co]):
    number: int
    content: _Held_co
    recorded: str  # when, and by whom
    hash: str

    @property
    def signature(self) -> Signature:
        return signature_in(self.recorded)


BALLOT_KINDS: Mapping[str, type[BallotStep]] = {
    N_("proposal"): Proposal,
    N_("election"): Nomination,
    N_("vote"): Vote,
    N_("closing"): Closing,
    N_("withdrawal"): Withdrawal,
}
_CLASSES: Mapping[str, type[Content]] = {
    "rules": Founding,
    "event": RecordedEvent,
    "import": Import,
    "correction": Correction,
    "undo": Undo,
    "upholding": Upholding,
    "alias": Alias,
    "rename": Rename,
    "merge": Merge,
    **BALLOT_KINDS,
}
_KINDS = {held: kind for kind, held in _CLASSES.items()}


class Unreadable(ValueError):
    """A body with missing, wrong or unknown `fields`. An unknown one may be a later release's."""

    def __init__(self, fields: list[str], has_unknown: bool = False) -> None:
        self.fields, self.has_unknown = fields, has_unknown


def kind_of(content: Content) -> str:
    return _KINDS[type(content)]


def encode(content: Content) -> JsonObject:
    if isinstance(content, RecordedEvent):
        return content.body
    defaults = content._field_defaults
    return {
        name: _encoded(value)
        for name, value in content._asdict().items()
        if name not in defaults or value != defaults[name]
    }


def _encoded(value: object) -> Json:
    match value:
        case RecordedEvent():
            return value.body
        case Source():
            fields = {key: _encoded(each) for key, each in value._asdict().items()}
            return {key: each for key, each in fields.items() if each != _PLAIN.get(key)}
        case Tally():
            return value._asdict()
        case datetime.date() | Choice():
            return str(value)
        case tuple():
            return [_encoded(each) for each in value]
        case Mapping():
            return {key: _encoded(each) for key, each in value.items()}
    assert isinstance(value, str | int)
    return value


def decode(kind: str, body: JsonObject) -> Content:
    held = _CLASSES.get(kind)
    if held is None:
        raise Unreadable([kind], has_unknown=True)
    if held is RecordedEvent:
        try:
            return RecordedEvent.of(body)
        except (KeyError, TypeError, ValueError):
            raise Unreadable(["event", "date"]) from None
    values, wrong = dict(held._field_defaults), []
    for name in held._fields:
        if body.get(name) is not None or name not in values:
            try:
                values[name] = _READERS[name](body[name])
            except (KeyError, TypeError, ValueError):
                wrong.append(name)
    unknown = [name for name in body if name not in held._fields]
    if held is Proposal and values["language"] > LANGUAGE_VERSION:
        unknown.append("language")
    if wrong or unknown:
        raise Unreadable(wrong + unknown, bool(unknown))
    return held(**values)


def _text(value: Json, longest: int | None = None) -> str:
    if not isinstance(value, str) or (longest and len(value) > longest):
        raise TypeError
    return value


def _file_name(value: Json) -> str:
    return _text(value or None, _LONGEST_FILE_NAME)


def _day(value: Json) -> datetime.date:
    return datetime.date.fromisoformat(_text(value))


def _whole(value: Json, least: int = 0, most: int | None = None) -> int:
    if type(value) is not int or value < least or (most and value > most):
        raise TypeError
    return value


def _count(value: Json) -> int:
    return _whole(value, 0, MAX_COUNT)


def _yes_no(value: Json) -> bool:
    if not isinstance(value, bool):
        raise TypeError
    return value


def _object(value: Json, *keys: str) -> JsonObject:
    if not isinstance(value, dict) or (keys and value.keys() != set(keys)):
        raise TypeError
    return value


def _sources(value: Json, most: int | None = None) -> tuple[Source, ...]:
    if not isinstance(value, list) or not value or (most and len(value) > most):
        raise TypeError
    return tuple(map(_source, value))


def _source(value: Json) -> Source:
    file = _object(_PLAIN | _object(value), *Source._fields)
    return Source(
        _file_name(file["name"]),
        _text(file["text"], MAX_BYTES),
        _whole(file["language"]),
        _text(file["translations"], MAX_BYTES),
        _text(file["examples"], MAX_BYTES),
        _adopted(file["adopted"]),
    )


def _adopted(value: Json) -> tuple[Source, ...]:
    if isinstance(value, list) and any("adopted" in _object(each) for each in value):
        raise TypeError
    return () if value == [] else _sources(value, MAX_CHAIN)


def _name(value: Json) -> str:
    return clean_name(_text(value))


def _names(value: Json) -> tuple[str, ...]:
    if not isinstance(value, list) or not value:
        raise TypeError
    return tuple(map(_name, value))


def _tally(value: Json) -> Tally:
    counts = _object(value, *Tally._fields)
    return Tally(*(_count(counts[name]) for name in Tally._fields))


_READERS: Mapping[str, Callable[[Json], object]] = {
    **dict.fromkeys(("count", "language"), _whole),
    **dict.fromkeys(("applies_from", "date", "starts"), _day),
    **dict.fromkeys(("match", "name", "reason", "to"), _text),
    **dict.fromkeys(("text", *BESIDE), lambda value: _text(value, MAX_BYTES)),
    **dict.fromkeys(("passed", "thing", "undated", "upheld", "void"), _yes_no),
    **dict.fromkeys(Tally._fields, _count),
    **dict.fromkeys(("by", "nominee", "office"), _name),
    **dict.fromkeys(("proposal", "rival_of", "runoff_of"), lambda n: _whole(n, 1, MAX_COUNT)),
    "adopted": _adopted,
    "choice": lambda value: Choice(_text(value)),
    "columns": lambda value: {heading: _text(to) for heading, to in _object(value).items()},
    "counts": lambda value: {_name(name): _count(n) for name, n in _object(value).items()},
    "entry": lambda value: _whole(value, 1),
    "event": lambda value: RecordedEvent.of(_object(value)),
    "file": lambda value: _text(value, _LONGEST_FILE_NAME),
    "game": _file_name,
    "games": lambda value: {
        _file_name(name): _sources(chain, MAX_CHAIN) for name, chain in _object(value).items()
    },
    "hands": _tally,
    "matches": lambda value: {mark: _whole(place) for mark, place in _object(value).items()},
    "nominees": _names,
    "sources": _sources,
}
