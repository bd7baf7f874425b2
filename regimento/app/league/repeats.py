"""What a league already holds: which rows of a file, or an event that is typed again.

Rows are matched with entries one for one, so a sheet that has grown adds its new rows, and two
equal games on one night both count. An entry that was since corrected or undone by itself still
answers for the row that it came from.
"""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from typing import NamedTuple

from regimento.app.league.change import Change
from regimento.app.league.rounds import awaited, pairings_in
from regimento.core.league.events import Events
from regimento.core.league.store.entries import (
    Alias,
    Content,
    Dated,
    RecordedEvent,
    encode,
    kind_of,
)
from regimento.core.league.store.history import date_of, holding, span_of
from regimento.support.grouping import first_few
from regimento.support.i18n import _, ngettext


class Line(NamedTuple):
    number: int  # in its file
    content: Dated | Alias


def same_that_day(change: Change, event: RecordedEvent) -> list[int]:
    """The entries that say the same, in whatever order they list their players."""
    events, dated = change.events, change.history.dated

    def likeness(each: RecordedEvent) -> object:
        return unordered(events.typed(events.resolved(each.body, change.before.names)))

    first, last = (find(dated, event.date, key=date_of) for find in (bisect_left, bisect_right))
    own, alike = likeness(event), holding(RecordedEvent, dated[first:last])
    return [e.number for e in alike if e.content.name == event.name and likeness(e.content) == own]


def unordered(value: object) -> object:
    if isinstance(value, dict):
        return {name: unordered(part) for name, part in value.items()}
    return sorted(map(unordered, value), key=repr) if isinstance(value, list) else value


def fresh_lines(
    change: Change, events: Events, lines: list[Line], undated: bool, warnings: list[str]
) -> list[Line]:
    """Those that the league lacks. What is doubtful about the others is added to `warnings`."""
    history, names = change.history, change.before.names

    def likeness(content: Content) -> str:
        if not isinstance(content, RecordedEvent):
            return repr((kind_of(content), encode(content)))
        values = events.typed(events.resolved(content.body, names))
        return repr(values | {"date": None} if undated else values)

    imports = [entry for entry in history.imports if entry.content.undated or not undated]
    source = {number: entry for entry in imports for number in span_of(entry)[1:]}
    numbers = source.keys() | (() if undated else (entry.number for entry in history.dated))
    known: dict[str, deque[int]] = defaultdict(deque)
    for entry in map(history.entry, sorted(numbers)):
        if not isinstance(entry.content, Alias):
            corrected = (each.content.event for each in history.corrections.get(entry.number, ()))
            for key in dict.fromkeys(map(likeness, (entry.content, *corrected))):
                known[key].append(entry.number)
    fresh, matched = [], dict[int, Line]()
    for line in lines:
        alike = known.get(likeness(line.content), deque())
        while alike and alike[0] in matched:
            alike.popleft()
        if alike:
            matched[alike.popleft()] = line
        else:
            fresh.append(line)
    shared = Counter(source[number].number for number in matched if number in source)
    holds_an_import = any(0 < e.content.count == shared[e.number] for e in imports)
    is_new_sheet = not holds_an_import and bool(fresh or shared)
    if matched and is_new_sheet and _is_this_rounds(change, events, lines, max(matched)):
        return lines
    reread = {
        number
        for entry in imports
        if 2 * shared[entry.number] >= entry.content.count
        for number in span_of(entry)[1:]
    }
    missing = reread - matched.keys()
    if dropped := [entry.number for entry in history.dated if entry.number in missing]:
        warnings.append(_dropped_warning(dropped))
    # A row that equals an event from somewhere else may be a second, identical game.
    pairs = [
        _("line {line} with entry {number}").format(line=line.number, number=number)
        for number, line in matched.items()
        if isinstance(line.content, RecordedEvent) and number not in reread
    ]
    if pairs:
        message = _(
            "rows that equal events recorded in another way were skipped: {pairs}. "
            "If one of them happened twice, record it by itself"
        )
        warnings.append(message.format(pairs=first_few(pairs)))
    if rematches := _rematches(change, events, list(matched.values()), fresh):
        message = _(
            "skipped as already recorded, though a board of the same players awaits a result: "
            "{lines}. If a rematch ended the same way, record it by itself"
        )
        places = [_("line {line}").format(line=line.number) for line in rematches]
        warnings.append(message.format(lines=first_few(places)))
    return fresh


def _people(change: Change, events: Events, line: Line) -> frozenset[str]:
    if not isinstance(line.content, RecordedEvent):
        return frozenset()
    return frozenset(events.members(events.resolved(line.content.body, change.before.names)))


def _is_this_rounds(change: Change, events: Events, lines: list[Line], last_alike: int) -> bool:
    """Whether each row has its own open board, in a round paired since the entries like them."""
    boards = awaited(change.before)
    if len(lines) > len(boards):
        return False
    filled = boards.intersection(_people(change, events, line) for line in lines)
    paired = pairings_in(change.history, change.before)
    return len(filled) == len(lines) and any(entry.number > last_alike for entry in paired)


def _rematches(
    change: Change, events: Events, skipped: list[Line], fresh: list[Line]
) -> list[Line]:
    """Nothing tells a second leg that ended as the first did from the first, read again."""
    boards = awaited(change.before) if skipped else set()
    if not boards:
        return []
    boards.difference_update(_people(change, events, line) for line in fresh)
    return [line for line in skipped if _people(change, events, line) in boards]


def _dropped_warning(numbers: list[int]) -> str:
    message = ngettext(
        "entry {numbers} came with these rows before, is not in this file, and still counts. "
        "If its row was changed, undo it",
        "entries {numbers} came with these rows before, are not in this file, and still count. "
        "If their rows were changed, undo them",
        len(numbers),
    )
    return message.format(numbers=first_few(numbers))
