"""Which column is which field, and which event a row is when it does not say."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from regimento.core.language.types import record_of
from regimento.core.league.events import DeclaredEvent, Events
from regimento.core.league.events.declared import DATE, EVENT
from regimento.core.league.events.hints import spelled, suggestion
from regimento.sheets.rows import Cell, Layout
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import quoted, word_key

_NUMBERED = re.compile(r"(\D+)(\d{1,3})(\D*)")
_REMARKS = re.compile(r"(?:note|remark|comment|comentario|obs|observac(?:ao|oe)|anotac(?:ao|oe))s?")


class Target(NamedTuple):
    """Where a column's cells go: to a field, to one item of a list, or to a field of that item."""

    word: str
    item: int | None = None
    inner: str | None = None


class Columns:
    def __init__(self, file: object, events: Events, layout: Layout) -> None:
        self._file, self._events = file, events
        self._default = events.find(layout.event) if layout.event else None
        fields = [EVENT, DATE, *(field for event in events for field in event.fields)]
        self._fields = record_of(fields)
        self._lists = record_of(field for field in fields if field.type.name == "list")
        self._pairs = [self._pair(text) for text in _separated(layout.columns)]
        self._mapped: dict[str, str | None] = {}
        self.ignores_unknown = any(right for _left, right in self._pairs)

    def _pair(self, text: str) -> tuple[str, str]:
        left, equals, right = (part.strip() for part in text.rpartition("="))
        if not equals or not left:
            message = _("{text} should be written as COLUMN=FIELD")
            raise InputError(self._file, message.format(text=quoted(text)))
        if right and not self._match(right) and not self._match(left):
            raise InputError(
                self._file,
                _("no field is named in {text}; {suggestion}").format(
                    text=quoted(text), suggestion=self.suggest(right)
                ),
            )
        return left, right

    def suggest(self, word: str) -> str:
        return suggestion(word, {field.name: field for field in self._fields.fields}.values())

    def score(self, cells: Sequence[Cell]) -> int:
        """How many different cells of a row would make sense in a header."""
        mapped = {word_key(word) for pair in self._pairs for word in pair if word}
        words = {cell for cell in cells if isinstance(cell, str) and 0 < len(cell) < 100}
        return sum(bool(self._match(word)) or word_key(word) in mapped for word in words)

    def adopt(self, headings: Iterable[str], line: int) -> None:
        """Tie the mapping to real headings. A pair may be written either way round."""
        present = {word_key(heading): heading for heading in headings if heading}
        for left, right in self._pairs:
            if word_key(left) in present and (not right or self._match(right)):
                self._mapped[word_key(left)] = right or None
            elif word_key(right) in present and self._match(left):
                self._mapped[word_key(right)] = left
            else:
                message = _("the mapping names the column {column}, but the columns are: {columns}")
                columns = ", ".join(map(quoted, present.values()))
                absent = left if not right or self._match(right) else right
                cause = message.format(column=quoted(absent), columns=columns)
                raise InputError(self._file, cause, line)

    def drops(self, heading: str) -> bool:
        return self._mapped.get(word_key(heading), "") is None

    def target(self, heading: str, records: Container[str] = ()) -> Target | None:
        if (key := word_key(heading)) in self._mapped:
            return self._match(self._mapped[key] or "", records)
        found = self._match(heading, records)
        # A column that was mapped to a field takes the place of one that has the field's name.
        taken = (self._match(word, records) for word in self._mapped.values() if word)
        return None if found in taken else found

    def targets(self, headings: list[str], line: int) -> dict[int, Target]:
        """The target of each column that has one. Columns that share a list give an item each."""
        records = {target.word for target in map(self.target, headings) if target and target.inner}
        found = {i: to for i, text in enumerate(headings) if (to := self.target(text, records))}
        counts = Counter(found.values())
        itemised = {target.word for target in counts if target.item is not None}
        for index, target in found.items():
            if counts[target] > 1 or (target.item is None and target.word in itemised):
                if target.item is not None or not self._lists.find(target.word):
                    message = _("two columns stand for {field}; remove or rename one")
                    raise InputError(self._file, message.format(field=quoted(target.word)), line)
                found[index] = Target(target.word, -1 - index)
        return found

    def _match(self, heading: str, records: Container[str] = ()) -> Target | None:
        bare = re.sub(r"\(.*\)$", "", heading[:200])
        if field := self._fields.find(heading) or self._fields.find(bare):
            # One spelling may stand for different fields in different events.
            meanings = {f.name for event in self._events if (f := event.record.find(bare))}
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

    def may_ignore(self, heading: str, words: set[str]) -> bool:
        """Whether an unknown column can be left out with no fear that it was meant as a field."""
        if self.ignores_unknown or not heading or _REMARKS.fullmatch(word_key(heading)):
            return True
        used = [event for event in self._events if _is_complete(event, words)]
        return bool(used) and all(
            field.name in words for event in used for field in event.record.fields
        )

    def default_event(self, words: set[str], line: int) -> str | None:
        """The event of rows that name none."""
        if self._default or EVENT.name in words:
            return self._default.name if self._default else None
        events = list(self._events)
        covering = [event for event in events if all(map(event.record.find, words))]
        fitting = [event for event in covering if _is_complete(event, words)]
        if not fitting and self.ignores_unknown:
            fitting = [event for event in events if event.fields and _is_complete(event, words)]
        if len(candidates := fitting or covering or events) == 1:
            return candidates[0].name
        message = _("there is no event column; add one, or choose an event among: {events}")
        names = ", ".join(map(spelled, candidates))
        raise InputError(self._file, message.format(events=names), line)


def _separated(texts: Iterable[str]) -> list[str]:
    """One text may hold several pairs with commas between, and a heading may hold a comma."""
    return [
        pair
        for text in texts
        for pair in (text.split(",") if text.count("=") > 1 else [text])
        if pair.strip()
    ]


def _is_complete(event: DeclaredEvent, words: set[str]) -> bool:
    given = [event.record.find(word) for word in words]
    return all(field in given for field in event.fields if field.needed)
