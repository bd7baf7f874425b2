"""A recorded event, ready to show. Its shape alone decides how, so it suits any league."""

import datetime
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from regimento.core.language.types import Field, Type
from regimento.core.language.values import Namer, show
from regimento.core.league.fold.fold import Denial, Fold
from regimento.core.league.store.entries import RecordedEvent
from regimento.site.rendering import Member, day, sentence, words


class Detail(NamedTuple):
    label: str
    pieces: list[str]
    essential: bool


class Side(NamedTuple):
    who: list[str]
    score: str


class Happening(NamedTuple):
    entry: int
    kind: str
    label: str
    ordinal: int  # among those of its kind, as `league why match 12` counts
    date: datetime.date
    season: int
    version: int  # of the rules that judged it
    details: list[Detail]
    sides: list[Side]
    denials: list[Denial]

    @property
    def title(self) -> str:
        return f"{self.label}\xa0{self.ordinal}"

    @property
    def people(self) -> set[str]:
        return {p for detail in self.details for p in detail.pieces if isinstance(p, Member)}


def pieces(value: Any, kind: Type, namer: Namer) -> list[str]:
    """A value as runs of text, in which each name is a `Member`."""
    kind = kind.required
    if value is None:
        return []
    match kind.name:
        case "member":
            return [Member(value)]
        case "date":
            return [day(value)]
        case "choice":
            return [words(show(value, kind, namer))]
        case "list":
            between = "\n" if kind.item.name in ("list", "record", "tuple") else ", "
            return _joined(between, [pieces(item, kind.item, namer) for item in value])
        case "finishing_order":
            return _joined(", ", [_joined(" = ", [[Member(m)] for m in level]) for level in value])
        case "record":
            return _joined(" · ", list(_fields(value, kind, namer)))
    return [show(value, kind, namer)]


def _fields(value: Any, kind: Type, namer: Namer) -> Iterator[list[str]]:
    for label, part, part_kind in zip(kind.labels, value, kind.parts, strict=True):
        name = words(str(namer.spelled(label)))
        if part is True:
            yield [name]
        elif part is not False and (shown := pieces(part, part_kind, namer)):
            yield [f"{name}: ", *shown] if len(value) > 1 else shown


def _joined(between: str, runs: Sequence[list[str]]) -> list[str]:
    return [piece for run in runs for piece in (between, *run)][1:]


def _sides(given: Sequence[tuple[Field, Any]], namer: Namer) -> Iterator[Side]:
    """A scoreline: records of who and how much, or fields such as `home` and `home_goals`."""

    def side(who: Any, who_kind: Type, score: Any, score_kind: Type) -> Iterator[Side]:
        names = pieces(who, who_kind, namer)
        is_number = score_kind.required.name == "number" and score is not None
        if is_number and who_kind.mentions("member"):
            yield Side(names, show(score, score_kind, namer))

    for field, value in given:
        kind = field.type.required
        if kind.name == "list" and kind.item.name == "record" and len(kind.item.parts) == 2:
            for who, score in value:
                yield from side(who, kind.item.parts[0], score, kind.item.parts[1])
        own = [each for each in given if field.name in each[0].name.split("_") and each[0] != field]
        for other, score in own[:1]:
            yield from side(value, kind, score, other.type)


def happening(fold: Fold, entry: int, recorded: RecordedEvent, ordinal: int) -> Happening:
    """Of an event that the fold has just counted."""
    key, values = fold.convert(recorded)
    event, state = fold.rules.program.events[key], fold.state
    given = [
        (field, value)
        for field, value in zip(event.fields, values, strict=True)
        if field.name in recorded.body and value not in (None, ())
    ]
    needed = [f for f, _value in given if f.needed]
    details = [
        Detail(words(state.spell(f.name)), pieces(value, f.type, state), f in needed or not needed)
        for f, value in given
    ]
    sides = list(_sides(given, state))
    return Happening(
        entry,
        event.name,
        sentence(words(state.spell(event.name))),
        ordinal,
        recorded.date,
        state.season,
        len(fold.versions) - 1,
        details,
        sides if len(sides) > 1 else [],
        fold.denials.get(entry, []),
    )
