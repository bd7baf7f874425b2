"""A recorded event, ready to show. Its shape alone decides how, so it suits any league."""

import datetime
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from regimento.core.language.typed import Do, Effect, Op, Primitive
from regimento.core.language.types import Field, Type
from regimento.core.language.values import Namer, show
from regimento.core.league.fold.fold import Denial
from regimento.core.league.standings.tables import main_table
from regimento.core.rules import Rules
from regimento.site.rendering import Member, day, month, sentence, words
from regimento.support.grouping import grouped

_SHORT_LIST, _LONG_MONTH = 30, 80
_member = lru_cache(maxsize=4096)(Member)  # or each mention would be a copy of the name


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
            return [_member(value)]
        case "date":
            return [day(value)]
        case "choice":
            return [words(show(value, kind, namer))]
        case "list":
            between = "\n" if kind.item.name in ("list", "record", "tuple") else ", "
            return _joined(between, [pieces(item, kind.item, namer) for item in value])
        case "finishing_order":
            return _joined(", ", [_joined(" = ", [[_member(m)] for m in level]) for level in value])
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


def _sides(given: Sequence[tuple[Field, Any]], namer: Namer) -> list[Side]:
    """A scoreline: fields such as `home` and `home_goals`, or else records of who and how much.

    Beside such fields, the records are something lesser, such as who scored the goals.
    """

    def side(who: Any, who_kind: Type, score: Any, score_kind: Type) -> Iterator[Side]:
        is_number = score_kind.required.name == "number" and score is not None
        if is_number and who_kind.mentions("member") and not who_kind.mentions("record"):
            yield Side(pieces(who, who_kind, namer), show(score, score_kind, namer))

    paired, listed = list[Side](), list[Side]()
    for field, value in given:
        kind = field.type.required
        is_records = kind.name == "list" and kind.item.name == "record"
        if is_records and len(kind.item.parts) == 2 and not listed:
            for who, score in value:
                listed += side(who, kind.item.parts[0], score, kind.item.parts[1])
        own = [each for each in given if field.name in each[0].name.split("_") and each[0] != field]
        for other, score in own[:1]:
            paired += side(value, kind, score, other.type)
    return paired if len(paired) > 1 else listed


def _signs(rules: Rules, key: str) -> dict[str, tuple[int, str]]:
    """The fields that always go straight into a column of the main table, with its heading.

    So a deduction of 8 can read as the −8 that it is.
    """
    event, main = rules.program.events[key], rules.program.tables.get(main_table(rules))
    columns = {c.value.data: c for c in main.columns if c.value.op is Op.CELL} if main else {}
    fields = dict(zip(event.parameters, event.fields, strict=True))
    found = {}
    for rule in (each for each in event.on if each.condition.constant is True):
        for act in rule.then:
            if isinstance(act, Do) and act.site.effect is Effect.ADD and act.site.target in columns:
                value, sign = act.values[0], 1
                if value.op is Op.APPLY and value.data.does is Primitive.NEGATE:
                    value, sign = value.args[0], -1
                if value.op is Op.LOCAL and value.data in fields:
                    column = columns[act.site.target]
                    heading = rules.heading(column.heading) or words(rules.spell(column.name))
                    found[fields[value.data].name] = sign, heading
    return found


def described(
    rules: Rules, key: str, given: Sequence[tuple[Field, Any]], is_fixture: bool
) -> tuple[list[Detail], list[Side]]:
    namer, signs = rules.program, _signs(rules, key)
    needed = [field for field, _value in given if field.needed]
    details = []
    for field, value in given:
        label, shown = words(namer.spell(field.name)), pieces(value, field.type, namer)
        if field.name in signs:
            sign, label = signs[field.name]
            shown = [("−" if sign * value < 0 else "+") + show(abs(value), field.type, namer)]
        details.append(Detail(label, shown, field in needed or not needed))
    sides = _sides(given, namer)
    if is_fixture:
        people = [pieces(v, f.type, namer) for f, v in given if f.type.mentions("member")]
        if len(people) == 1:
            people = [[piece] for piece in people[0] if isinstance(piece, Member)]
        sides = [Side(who, "") for who in people] if len(people) == 2 else []
    return details, sides if len(sides) > 1 else []


def in_periods(events: Sequence[Happening]) -> list[tuple[str, list[Happening]]]:
    """A long list by month or, if a month is long too, by day. A short one has no heading."""
    if len(events) <= _SHORT_LIST:
        return [("", list(events))]
    months = grouped(events, lambda each: (each.date.year, each.date.month))
    if max(map(len, months)) <= _LONG_MONTH:
        return [(f"{sentence(month(own[0].date))} {own[0].date.year}", own) for own in months]
    return [(day(own[0].date), own) for own in grouped(events, lambda each: each.date)]
