"""The earlier events that a league's rules read. None is kept of a kind that no rule asks for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from regimento.core.language.past import STAMPS, Row, row_type
from regimento.core.language.program import Program
from regimento.core.language.types import REQUIRED, Field, Type, fits
from regimento.core.league.season_names import Numbered, YearPart
from regimento.support.text import unaccented


class Past(NamedTuple):
    """The events of one kind, oldest first. Its lists belong to one state, and grow in place."""

    type: Type | None
    rows: list[Row]
    entries: list[int | None]  # that each goes back to

    def copy(self) -> "Past":
        return Past(self.type, list(self.rows), list(self.entries))

    def with_seasons_numbered(self) -> "Past":
        """Once a year has several, its earlier events are of the first, and not of them all."""
        rows = [(*r[:-2], YearPart(Numbered.of(r[-2], 1)), r[-1]) for r in self.rows]
        return Past(self.type, rows, list(self.entries))

    def under(self, program: Program, key: str) -> "Past":
        """With the fields and verdicts that the event has in those rules, which go by name."""
        event = program.events.get(key)
        if event is None or (kind := row_type(key, event)) == self.type:
            return self
        defaults = [*_defaults(event.fields), *(True for _verdict in event.verdicts)]
        if self.type is None:
            return Past(kind, [], [])
        stamps = -len(STAMPS)
        old, new = (t._replace(labels=t.labels[:stamps]) for t in (self.type, kind))
        recast = _recaster(program, old, new, defaults)
        return Past(kind, [(*recast(row), *row[stamps:]) for row in self.rows], list(self.entries))


def _defaults(fields: Sequence[Field]) -> list[object]:
    return [None if field.default is REQUIRED else field.default for field in fields]


def _recaster(
    program: Program, old: Type, new: Type, defaults: Sequence[object]
) -> Callable[[Row], Row]:
    places = {unaccented(label): at for at, label in enumerate(old.labels)}
    plan = [places.get(unaccented(label)) for label in new.labels]

    def field(row: Row, at: int | None, kind: Type, default: object) -> object:
        if at is None:
            return default
        value = _as_type(program, row[at], old.parts[at], kind)
        return default if value is None and kind.name != "optional" else value

    return lambda row: tuple(
        field(row, *each) for each in zip(plan, new.parts, defaults, strict=False)
    )


def _as_type(program: Program, value: Any, old: Type, new: Type) -> object:
    """The value, or `None` if it has no meaning in its new type."""
    old, new = old.required, new.required
    if value is None or fits(old, new):
        return value
    match new.name if old.name == new.name else "":
        case "choice":
            return value if value in new.labels else None
        case "list":
            items = tuple(_as_type(program, item, old.item, new.item) for item in value)
            return None if None in items else items
        case "record" if fields := program.records.get(unaccented(new.flavour)):
            parts = _recaster(program, old, new, _defaults(fields))(value)
            pairs = zip(parts, new.parts, strict=True)
            return None if any(p is None and t.name != "optional" for p, t in pairs) else parts
    return None


class Index:
    """The events by the value of one field, or by each item in it. It catches up as it is used."""

    def __init__(self, at: int, kind: Type) -> None:
        self._at, self._kind = at, kind
        self._found: dict[object, list[Row]] = {}
        self._count = 0
        self._last: Row | None = None

    def find(self, rows: list[Row], value: object) -> Sequence[Row]:
        if self._count and (self._count > len(rows) or rows[self._count - 1] is not self._last):
            self._found, self._count = {}, 0  # An event was undone.
        is_list = self._kind.required.name == "list"
        for row in rows[self._count :]:
            held = row[self._at]
            for each in {*held} if is_list and held is not None else (held,):
                self._found.setdefault(_filed_under(each), []).append(row)
            self._count, self._last = self._count + 1, row
        # An event that is older than the field is the rule's own test to stumble on, or to pass by.
        is_patchy = self._kind.name != "optional" and None in self._found
        return rows if is_patchy else self._found.get(_filed_under(value), ())


def _filed_under(value: object) -> object:
    """A short season is also found by its year."""
    return int(value) if isinstance(value, YearPart) else value


class Recall:
    """Finds the past of some kinds of event, up to where a state has come.

    It belongs to the history in hand, so it is not saved with a state.
    """

    def __init__(self, find: Callable[[frozenset[str], Any], Mapping[str, Past]]) -> None:
        self.find = find

    def __reduce__(self) -> tuple[object, ...]:
        return type(None), ()
