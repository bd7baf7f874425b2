"""Which column is which field, by its heading or by a mapping, and which event rows then are."""

import re
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from regimento.core.language.types import Field, find, record_of
from regimento.core.league.events import DeclaredEvent, Events
from regimento.core.league.events.declared import DATE, EVENT
from regimento.core.league.events.hints import spelled, suggestion
from regimento.sheets.rows import Cell, Layout
from regimento.sheets.tables.headings import LOSER, WINNER, Holds, meaning
from regimento.sheets.tables.table import Column
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import nearest, quoted, word_key

_NUMBERED = re.compile(r"(\D+)(\d{1,3})(\D*)")
_OPPOSITES = (("home", "away"), ("white", "black"), (WINNER, LOSER))


class Target(NamedTuple):
    """Where a column's cells go: to a field, to one item of a list, or to a field of that item."""

    word: str
    item: int | None = None
    inner: str | None = None


class Columns:
    def __init__(self, file: object, events: Events, layout: Layout) -> None:
        self.events, self.layout, self._file = events, layout, file
        self.chosen = events.find(layout.event) if layout.event else None
        fields = [EVENT, DATE, *(field for event in events for field in event.fields)]
        self._fields = record_of(fields)
        self._lists = record_of(field for field in fields if field.type.name == "list")
        self._pairs = [self._pair(text) for text in _separated(layout.columns)]
        self._known = {word_key(heading): field for heading, field in layout.known.items()}
        self.is_mapped = any(right for _left, right in self._pairs)
        self.is_numbered = bool(self._pairs) and all(left.isdecimal() for left, _r in self._pairs)

    def _pair(self, text: str) -> tuple[str, str]:
        left, equals, right = (part.strip() for part in text.rpartition("="))
        if not equals or not left:
            message = _("{text} should be written as COLUMN=FIELD")
            raise InputError(self._file, message.format(text=quoted(text)))
        if right and not self.named(right) and not self.named(left):
            raise InputError(
                self._file,
                _("no field is named in {text}; {suggestion}").format(
                    text=quoted(text), suggestion=self.suggest(right)
                ),
            )
        return left, right

    def named(self, text: str) -> list[str]:
        """The field that a text names, or the two of `home_goals-away_goals`."""
        if self.match(text):
            return [text]
        halves = ([text[: each.start()], text[each.end() :]] for each in re.finditer("[-:]", text))
        return next((two for two in halves if all(map(self.match, two))), [])

    def suggest(self, word: str) -> str:
        return suggestion(word, {field.name: field for field in self._fields.fields}.values())

    def score(self, cells: Sequence[Cell]) -> int:
        """How many different cells of a row would make sense in a header."""
        given = {word_key(word) for pair in self._pairs for word in pair} | self._known.keys()
        words = {cell for cell in cells if isinstance(cell, str) and 0 < len(cell) < 100}
        usual = _usual(words)
        return sum(
            bool(self.match(word)) or word_key(word) in given or word in usual
            for word in words
            if not word.isdecimal()
        )

    def are_an_events(self, cells: Sequence[Cell]) -> bool:
        """Whether a row names only fields, and all that some event needs."""
        found = [self.match(str(cell)) for cell in cells if cell != ""]
        words = {target.word for target in found if target}
        return all(found) and any(is_complete(event, words) for event in self.candidates(words))

    def mapping(self, headings: Sequence[str], line: int) -> dict[int, list[str]]:
        """The fields of each column that was named, which are none if it is to be left out."""
        places: dict[str, list[int]] = {}
        for index, heading in enumerate(headings):
            places.setdefault(word_key(heading or str(index + 1)), []).append(index)
        found = {
            index: self.named(text)
            for key, text in self._known.items()
            for index in places.get(key, ())
            if self.named(text) or not text
        }
        places = {str(index + 1): [index] for index in range(len(headings))} | places
        for left, right in self._pairs:
            # A pair may be written either way round.
            if word_key(left) in places and (not right or self.named(right)):
                column, fields = left, self.named(right)
            elif word_key(right) in places and self.named(left):
                column, fields = right, self.named(left)
            else:
                message = _("the mapping names the column {column}, but the columns are: {columns}")
                columns = ", ".join(map(quoted, filter(None, headings)))
                absent = left if not right or self.named(right) else right
                cause = message.format(column=quoted(absent), columns=columns)
                raise InputError(self._file, cause, line)
            found |= dict.fromkeys(places[word_key(column)], fields)
        return found

    def targets(self, texts: Sequence[str], mapped: Container[int]) -> dict[int, Target]:
        """For each column's heading or, if it is `mapped`, the field that it was given."""
        records = {to.word for to in map(self.match, texts) if to and to.inner}
        found = {i: to for i, text in enumerate(texts) if (to := self.match(text, records))}
        # A column that was mapped to a field takes the place of one that has the field's name.
        taken = {target for index, target in found.items() if index in mapped}
        return {i: to for i, to in found.items() if i in mapped or to not in taken}

    def field(self, target: Target) -> Field:
        found = self._fields.find(target.word)
        assert found
        return found

    def match(self, heading: str, records: Container[str] = ()) -> Target | None:
        bare = re.sub(r"\(.*\)$", "", heading[:200])
        if not bare:
            return None
        if field := self._fields.find(heading) or self._fields.find(bare):
            # One spelling may stand for different fields in different events.
            meanings = {f.name for event in self.events if (f := event.record.find(bare))}
            return Target(field.name if len(meanings) < 2 else bare)
        if not (numbered := _NUMBERED.fullmatch(word_key(bare))):
            return None
        stem, item, rest = numbered[1], int(numbered[2]), numbered[3]
        # Player 1 and Player 2 fill the list `players`, or with Points 1 and 2 a list of records.
        plurals = [] if rest else [self._lists.find(stem + ending) for ending in ("", "s", "es")]
        options = [Target(field.name, item) for field in plurals if field]
        for field in self._lists.fields:
            if inner := field.type.item.find(rest or stem):
                options.append(Target(field.name, item, inner.name))
        return max(options, key=lambda option: option.word in records, default=None)

    def candidates(self, words: set[str]) -> list[DeclaredEvent]:
        """The events that rows with these fields may be, if they name none."""
        if self.chosen:
            return [self.chosen]
        events, own = list(self.events), words - {DATE.name}
        covering = [event for event in events if all(map(event.record.find, words))]
        complete = [event for event in events if is_complete(event, words)]
        sharing = [event for event in complete if any(map(event.record.find, own))]
        most = max((len(list(filter(e.record.find, own))) for e in events), default=0)
        closest = [e for e in events if len(list(filter(e.record.find, own))) == most]
        return [event for event in covering if event in complete] or covering or sharing or closest

    def events_in(self, column: Column) -> list[DeclaredEvent]:
        """Those that its cells name, or nearly. In a chess sheet, Event is the tournament."""
        events = list(self.events)
        names = [word for event in events for word in (event.name, event.pt) if word]
        words = {str(column.raw(cells))[:100] for _line, cells in column.body} - {""}
        named = {find(events, nearest(word, names) or word) for word in sorted(words)[:100]}
        return [event for event in events if event in named]

    def undecided(self, events: Iterable[DeclaredEvent], line: int) -> InputError:
        message = _("there is no event column; add one, or choose an event among: {events}")
        return InputError(self._file, message.format(events=", ".join(map(spelled, events))), line)


def _usual(headings: set[str]) -> set[str]:
    """A lone letter, a colour or a remark may as well be a cell of the table."""
    said = {text: heading for text in headings if (heading := meaning(text))}
    sides = {heading.side for heading in said.values()}
    paired = {side for pair in _OPPOSITES if sides.issuperset(pair) for side in pair}
    return {
        text
        for text, heading in said.items()
        if heading.holds not in (None, Holds.ASIDE) or heading.side in (*paired, WINNER)
    }


def _separated(texts: Iterable[str]) -> list[str]:
    """One text may hold several pairs with commas between, and a heading may hold a comma."""
    return [
        pair
        for text in texts
        for pair in (text.split(",") if text.count("=") > 1 else [text])
        if pair.strip()
    ]


def is_complete(event: DeclaredEvent, words: set[str]) -> bool:
    given = [event.record.find(word) for word in words]
    return all(field in given for field in event.fields if field.needed)
