"""Whole files in and out.

An import adds only what the books lack. Rows are matched with entries one for one, so a sheet that
has grown adds its new rows, and two equal games on one night both count. An entry that was since
corrected or undone by itself still answers for the row that it came from.

An export is the history as it counts, under the names of today. Lines that are not events, such as
aliases and votes, have their kind after an `@` in place of the event's name. A vote or a
proposal that a later change left without standing is marked `lapsed`. An import takes it as such,
and refuses any other that the commands would.
"""

import datetime
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from regimento.app.league.recording import Confirm, Doorkeeper, dated, future_warnings
from regimento.core.league.books import Change, broken_by_change, declared, replay, sound
from regimento.core.league.events import BadEvent, Events
from regimento.core.league.fold.checkpoints import STRIDE
from regimento.core.league.fold.fold import Fold, Refusal
from regimento.core.league.kinds import entry_kinds
from regimento.core.league.names import clean_name, name_key
from regimento.core.league.store.history import History, in_order, item_of, span_of, texts_in
from regimento.core.league.store.journal import collector_paused
from regimento.sheets import BadRows, Layout, Problem, Sheet, check_rows, read_rows
from regimento.sheets.rows import ENTRY_MARK, MATCH_KEY
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, ngettext
from regimento.support.text import quoted, visible

Stages = Callable[[str, int, int], None]
"""Told the stage (`read` or `judge`), how much of it is done, and its total."""

_Line = tuple[int, str, dict[str, Any]]  # its number in the file, its kind and its body
_MOST_NAMED = 10
_LAPSED = "lapsed"


@dataclass
class Imported:
    entry: int | None = None  # none if there was nothing to add
    events: Counter[str] = field(default_factory=Counter)
    skipped: int = 0
    denied: Counter[str] = field(default_factory=Counter)  # by verdict
    newcomers: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return {
            "entry": self.entry,
            "added": self.events.total(),
            "skipped": self.skipped,
            "denied": dict(self.denied),
            "newcomers": self.newcomers,
            "warnings": self.warnings,
        }


@collector_paused()
def import_file(
    change: Change,
    path: str | Path,
    layout: Layout | None = None,
    again: bool = False,
    confirm: Confirm | None = None,
    progress: Stages = lambda stage, done, total: None,
) -> Imported:
    """With `again`, rows that the books already hold are added once more."""
    sheet = read_rows(path, change.events, layout)
    lapsed = {line for line, values in sheet.entries if values.pop(_LAPSED, None) is True}
    others = list(_other_lines(sheet))
    events = _events_after(change, sheet, others) if others else change.events
    check_rows(sheet, events, layout, partial(progress, "read"))
    undated = bool(sheet.rows) and "date" not in sheet.rows[0].values

    doorkeeper = Doorkeeper(change.before.names, confirm)
    lines = list(_new_aliases(change, others, sheet))
    lines += [(n, "event", events.map_members(dated(row), doorkeeper)) for n, row in sheet.rows]
    lines += [(0, "alias", {"name": slip, "to": to}) for slip, to in doorkeeper.slips.items()]
    lines = sorted(lines + [line for line in others if line[1] != "alias"], key=lambda x: x[0])
    sheet.rows = []

    result = Imported(newcomers=doorkeeper.newcomers, warnings=sheet.notes + doorkeeper.warnings)
    if change.history.items and not again:
        lines = _not_yet_recorded(change, events, lines, undated, result)
    if lines:
        name = visible(Path(path).name)
        body = {"file": name, "count": len(lines)} | ({"undated": True} if undated else {})
        if places := _places(sheet.matches, lines):
            body["matches"] = places
        result.entry = first = change.add("import", body).number
        for _line, kind, body in lines:
            change.add(kind, body)
        # A long import follows the titles too, so that its checkpoints serve every table.
        fold = change.trial(partial(progress, "judge"), titles=len(lines) >= STRIDE)[1]
        refusals = change.newly_refused()
        sheet.problems += [_problem(each, lines, first, fold, doorkeeper) for each in refusals]
        excused = lapsed | {problem.line for problem in sheet.problems}
        for line, kind, body in lines:
            if line not in excused and (objection := _objection(fold, kind, body)):
                sheet.problems.append(Problem(line, objection))
        for entry, denials in fold.denials.items():
            result.denied.update({denial.verdict for denial in denials if entry > first})
    if sheet.problems:
        raise BadRows(path, sheet.problems)
    result.events.update(body.get("event", kind) for _line, kind, body in lines if kind != "alias")
    result.warnings += future_warnings(body.get("date", "") for _line, _kind, body in lines)
    return result


def _places(matches: Mapping[int, str], lines: list[_Line]) -> dict[str, int]:
    return {matches[line[0]]: place for place, line in enumerate(lines, 1) if line[0] in matches}


def _objection(fold: Fold, kind: str, body: Mapping[str, Any]) -> str | None:
    if kind not in ("event", "alias"):
        try:
            entry_kinds()[kind].vet(fold, body)
        except RegimentoError as error:
            return str(error)
    return None


def _other_lines(sheet: Sheet) -> Iterator[_Line]:
    for line, values in sheet.entries:
        kind = values.pop("event").removeprefix(ENTRY_MARK)
        try:
            yield line, kind, _checked_entry(kind, values)
        except RegimentoError as error:
            sheet.problems.append(Problem(line, str(error)))


def _checked_entry(kind: str, values: dict[str, Any]) -> dict[str, Any]:
    if kind == "alias":
        if values.keys() != {"name", "to"} or {type(v) for v in values.values()} != {str}:
            raise BadEvent(_("an alias has two names, under name and to"))
        return {key: clean_name(values[key]) for key in ("name", "to")}
    if kind not in entry_kinds():
        raise BadEvent(_("there is no kind of entry {kind}").format(kind=quoted(kind)))
    try:
        day = datetime.date.fromisoformat(values.pop("date", ""))
    except (TypeError, ValueError):
        raise BadEvent(_("this entry needs a date, as in 2024-03-25")) from None
    return {"date": day.isoformat(), **entry_kinds()[kind].check(values)}


def _events_after(change: Change, sheet: Sheet, others: list[_Line]) -> Events:
    """A file's own amendments may declare some of its events, which only a first fold can tell."""
    history = change.history
    items, names = list(history.items), history.names()
    for line, kind, body in (*others, *((n, "event", row) for n, row in sheet.rows)):
        with suppress(KeyError, TypeError, ValueError, RegimentoError):  # reported later
            if kind == "alias":
                names.alias(body["name"], names.add(body["to"]))
            else:
                items.append(item_of(len(history.entries) + line, kind, body))
    if all(kind == "alias" for _line, kind, _body in others):
        return change.events
    return declared(Fold(history.rules, names).run(in_order(items)), exported=True)


def _new_aliases(change: Change, others: list[_Line], sheet: Sheet) -> Iterator[_Line]:
    names = change.before.names
    for line, kind, body in others:
        if kind == "alias" and names.resolve(body["name"]) != names.add(body["to"]):
            try:
                names.alias(body["name"], body["to"])
                yield line, kind, {"name": body["name"], "to": names.resolve(body["to"])}
            except RegimentoError as error:
                sheet.problems.append(Problem(line, str(error)))


def _not_yet_recorded(
    change: Change, events: Events, lines: list[_Line], undated: bool, result: Imported
) -> list[_Line]:
    history, resolve = change.history, change.before.names.resolve

    def likeness(kind: str, body: Mapping[str, Any]) -> str:
        if kind != "event":
            return repr((kind, body))
        values = events.typed(events.map_members(body, resolve))
        return repr(values | {"date": None} if undated else values)

    source = {number: entry for entry in history.imports for number in span_of(entry)[1:]}
    source = {n: entry for n, entry in source.items() if "undated" in entry.body or not undated}
    numbers = source.keys() | (() if undated else (item.number for item in history.items))
    known: dict[str, deque[int]] = defaultdict(deque)
    for entry in map(history.entry, sorted(numbers)):
        if entry.kind != "alias":
            bodies = [
                entry.body,
                *(c.body["event"] for c in history.corrections.get(entry.number, ())),
            ]
            for key in dict.fromkeys(likeness(entry.kind, body) for body in bodies):
                known[key].append(entry.number)
    fresh, matched = [], dict[int, _Line]()
    for line in lines:
        alike = known.get(likeness(*line[1:]), deque())
        while alike and alike[0] in matched:
            alike.popleft()
        if alike:
            matched[alike.popleft()] = line
        else:
            fresh.append(line)
    result.skipped = len(matched)
    shared = Counter(source[number].number for number in matched if number in source)
    reread = {n for n, count in shared.items() if 2 * count >= history.entry(n).body["count"]}
    dropped = [
        item.number
        for item in history.items
        if item.number in source and source[item.number].number in reread
        if item.number not in matched
    ]
    if dropped:
        result.warnings.append(_dropped_warning(dropped))
    # A row that equals an event from somewhere else may be a second, identical game.
    pairs = [
        _("line {line} with entry {number}").format(line=line, number=number)
        for number, (line, kind, _body) in matched.items()
        if kind == "event" and (number not in source or source[number].number not in reread)
    ]
    if pairs:
        message = _(
            "rows that equal events recorded in another way were skipped: {pairs}. "
            "If one of them happened twice, record it by itself"
        )
        result.warnings.append(message.format(pairs=_first_few(pairs)))
    return fresh


def _dropped_warning(numbers: list[int]) -> str:
    message = ngettext(
        "entry {numbers} came with these rows before, is not in this file, and still counts. "
        "If its row was changed, undo it",
        "entries {numbers} came with these rows before, are not in this file, and still count. "
        "If their rows were changed, undo them",
        len(numbers),
    )
    return message.format(numbers=_first_few(numbers))


def _first_few(items: Sequence[object]) -> str:
    return ", ".join([*map(str, items[:_MOST_NAMED]), *["…"] * (len(items) > _MOST_NAMED)])


def _problem(
    refusal: Refusal, lines: list[_Line], first: int, fold: Fold, doorkeeper: Doorkeeper
) -> Problem:
    """A row's own refusal, or an older entry's, which is laid at the likeliest row before it."""
    item = refusal.item
    if item.number > first:
        cause = "; ".join([str(refusal.error), *doorkeeper.hints(item.body)])
        return Problem(lines[item.number - first - 1][0], cause)
    named = set(texts_in(item.body)) - {item.body["date"], item.body.get("event")}

    def suspicion(line: _Line) -> tuple[bool, bool, str]:
        day = line[2].get("date", "")
        return day < item.body["date"], not named.isdisjoint(texts_in(line[2])), day

    return Problem(max(lines, key=suspicion)[0], str(broken_by_change(refusal, fold.rules)))


def is_event(line: Mapping[str, Any]) -> bool:
    return not line["event"].startswith(ENTRY_MARK)


def export(history: History) -> tuple[Events, list[dict[str, Any]]]:
    """The declarations, and every line."""
    fold = sound(history, replay(history))
    events, resolve = declared(fold), fold.names.resolve
    marks, lines = history.fingerprints(), []
    for _day, number, kind, body in history.items:
        if kind == "event":
            line = events.map_members(body, resolve)
            lines.append(line | {MATCH_KEY: marks[number]} if number in marks else line)
        else:
            line = {"event": ENTRY_MARK + kind, **body}
            lines.append(line | {_LAPSED: True} if _objection(fold, kind, body) else line)
    spellings = {name_key(name): name for entry in history.namings for name in entry.body.values()}
    return events, lines + [
        {"event": ENTRY_MARK + "alias", "name": name, "to": resolve(name)}
        for key, name in spellings.items()
        if key != name_key(resolve(name))
    ]
