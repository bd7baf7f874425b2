"""An event as a form holds it: texts, in the lists and records that its declaration has.

A control is named by its path, as in `f.scores.0.side.1`. What is blank, or as the rules would
have it anyway, is no part of a draft.
"""

from contextlib import suppress
from typing import NamedTuple

from starlette.datastructures import FormData, QueryParams

from regimento.core.language.types import MEMBER, YES_NO, Field, Type
from regimento.core.league.events import BadEvent, DeclaredEvent, Events, Roster, cell_text
from regimento.core.league.events.declared import FINISHERS, NAMES, has_parts, is_score
from regimento.core.league.events.stored import renamed
from regimento.core.league.names import BadName, Names, clean_name
from regimento.support.jsontypes import Json, JsonObject

ROOT = "f"
YES, NO = "yes", "no"
MOST_ROWS = 200


def is_ticked(field: Field) -> bool:
    """Whether a box can stand for it. One that has no default must be answered either way."""
    return field.type == YES_NO and isinstance(field.default, bool)


def _without_blanks(record: Type, values: JsonObject) -> JsonObject:
    def says_something(field: Field) -> bool:
        usual = (YES if field.default else NO) if is_ticked(field) else None
        return bool(values.get(field.name)) and values[field.name] != usual

    return {field.name: values[field.name] for field in record.fields if says_something(field)}


def drafted(record: Type, values: JsonObject) -> JsonObject:
    """Of values as the journal holds them."""
    given = (field for field in record.fields if field.name in values)
    return _without_blanks(record, {f.name: _drafted(f.type, values[f.name]) for f in given})


def _drafted(kind: Type, value: Json) -> Json:
    if isinstance(value, dict):
        return drafted(kind, value)
    if isinstance(value, list | tuple):
        return [_drafted(kind.item, each) for each in value]
    if has_parts(kind):  # A place in a finishing order was once a single name.
        return [value]
    if kind == YES_NO:
        return YES if value else NO
    return cell_text(kind, value) if kind.name == "duration" else str(value)


def asked_for(event: DeclaredEvent, query: QueryParams, names: Names) -> JsonObject:
    """The values in an address, as they would be typed. What cannot be read is left blank."""
    values: JsonObject = {}
    for word in query:
        if field := event.record.find(word):
            texts = query.getlist(word)
            given = {"event": event.name, field.name: texts if len(texts) > 1 else texts[0]}
            with suppress(BadEvent):
                alone = Events([DeclaredEvent(event.name, (field,))])
                values |= alone.resolved(alone.check(given, roster=Roster(names)), names)
    return drafted(event.record, values)


class Sent:
    """A form that was sent."""

    def __init__(self, form: FormData) -> None:
        self._form = form
        keys = (key.split(".") for key in form if len(key) < 1000)
        self._paths = {".".join(key[:end]) for key in keys for end in range(1, len(key) + 1)}

    def texts(self, name: str) -> list[str]:
        given = (each for each in self._form.getlist(name) if isinstance(each, str))
        return [text for each in given if (text := each.replace("\r\n", "\n").strip())]

    def text(self, name: str) -> str:
        return next(iter(self.texts(name)), "")

    def rows(self, path: str) -> int:
        """How many a list had, blank or not."""
        return next((n for n in range(MOST_ROWS) if f"{path}.{n}" not in self._paths), MOST_ROWS)

    def draft(self, record: Type, names: Names, me: str | None = None) -> JsonObject:
        """A score with nothing but the name that the form began with was not meant."""
        found = self._record(record, ROOT, Roster(names))
        for field in record.fields:
            who = field.type.item.labels[0] if is_score(field.type.item) else ""
            if found.get(field.name) in ([{who: me}], [{who: [me]}]):
                del found[field.name]
        return found

    def _record(self, record: Type, path: str, roster: Roster) -> JsonObject:
        values: JsonObject = {}
        for field in record.fields:
            value = self._value(field.type, f"{path}.{field.name}", roster)
            values[field.name] = value or (NO if is_ticked(field) else None)
        return _without_blanks(record, values)

    def _value(self, kind: Type, path: str, roster: Roster) -> Json:
        if kind.name == "record":
            return self._record(kind, path, roster)
        if kind == FINISHERS:
            return self._order(path, roster)
        if kind.name == "list":
            rows = (self._value(kind.item, f"{path}.{n}", roster) for n in range(self.rows(path)))
            ticked = self.texts(path) if kind == NAMES else []
            typed = roster.split(self.text(f"{path}.new")) if kind == NAMES else []
            return [each for each in (*rows, *ticked, *typed) if each]
        return self.text(path) or (self.text(f"{path}.new") if kind == MEMBER else "")

    def _order(self, path: str, roster: Roster) -> Json:
        levels: list[list[Json]] = []
        for row in (f"{path}.{n}" for n in range(self.rows(path))):
            if name := self._value(MEMBER, row, roster):
                if not (levels and self.text(f"{row}.tied")):
                    levels.append([])
                levels[-1].append(name)
        return levels


class Doubt(NamedTuple):
    """A new name that may be a slip. Its `control` answers with the one that was meant."""

    control: str
    name: str
    close: list[str]


class Spelling:
    """Puts the names in a draft as the league has them, and asks about the near misses."""

    def __init__(self, record: Type, draft: JsonObject, names: Names, sent: Sent) -> None:
        self._sent = sent
        self.doubts: dict[str, Doubt] = {}
        self.newcomers: dict[str, str] = {}  # those that were said to be new, by their controls
        self.draft = renamed(
            record,
            draft,
            {
                "member": lambda name: self._meant("member", name, names),
                "thing": lambda name: self._meant("thing", name, names.things),
            },
        )

    def _meant(self, kind: str, name: str, names: Names) -> str:
        if name in names:
            return names.resolve(name)
        try:
            name = clean_name(name)
        except BadName:  # The check of the whole event says so, and where.
            return name
        control, close = f"{kind}:{name}", names.near(name)
        answer = self._sent.text(control)
        if answer in close:
            return answer
        if answer == name:
            self.newcomers[control] = name
        elif close:
            self.doubts[control] = Doubt(control, name, close)
        return name
