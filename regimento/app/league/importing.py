"""Importing a file of events, or another league's export: all that is new in it, or nothing."""

import datetime
import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Set
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path

from regimento.app.actors import Actor
from regimento.app.amendments.drafts import drift_of, parsed_amendment
from regimento.app.league.change import Change, Confirm, broken_by_change
from regimento.app.league.chess_reports import differing_totals
from regimento.app.league.club import Club
from regimento.app.league.exporting import COLUMNS, LAPSED, objection
from regimento.app.league.log import Log
from regimento.app.league.newcomers import NameCheck
from regimento.app.league.recording import dated, future_warnings
from regimento.app.league.repeats import Line, fresh_lines
from regimento.app.league.skipping import BadPlays, bad_rows, leave_out, left_out_warnings
from regimento.core.league.events import BadEvent, Events, Roster
from regimento.core.league.fold.checkpoints import STRIDE
from regimento.core.league.fold.fold import Fold, Refusal
from regimento.core.league.fold.replay import Replay
from regimento.core.league.fold.titles import Titles
from regimento.core.league.names import clean_name
from regimento.core.league.store.entries import (
    BALLOT_KINDS,
    Alias,
    BallotStep,
    Content,
    Entry,
    Import,
    Proposal,
    RecordedEvent,
    Unreadable,
    decode,
    encode,
    kind_of,
)
from regimento.core.league.store.history import date_of, texts_in
from regimento.sheets import BadRows, Layout, Problem, Row, Sheet, Upload, check_rows, read_rows
from regimento.sheets.rows import ENTRY_MARK
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, ngettext
from regimento.support.jsontypes import JsonObject
from regimento.support.text import quoted, visible

Stages = Callable[[str, int, int], None]
"""Told the stage (`read` or `judge`), how much of it is done, and its total."""
_SHOWN, _MOST_NAMES = 5, 30


@dataclass
class Imported:
    entry: int | None = None  # none if there was nothing to add
    events: Counter[str] = field(default_factory=Counter)
    skipped: int = 0  # since the league has them
    left_out: int = 0  # since it cannot take them
    denied: Counter[str] = field(default_factory=Counter)  # by verdict
    newcomers: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    after: Fold | None = None  # the league with them, if any were added
    replay: Replay | None = None  # likewise
    reading: str = ""  # how the file was read, in a sentence
    is_inferred: bool = False  # whether that took more than the names of the league's fields
    first: list[str] = field(default_factory=list)  # its first few events, as the log has them

    def remarks(self) -> Iterator[str]:
        """What else to know of it, a sentence each."""
        if count := self.skipped:
            yield ngettext(
                "{count} row was already in the league.",
                "{count} rows were already in the league.",
                count,
            ).format(count=count)
        if count := self.left_out:
            yield ngettext(
                "{count} was left out, since the league cannot take it.",
                "{count} were left out, since the league cannot take them.",
                count,
            ).format(count=count)
        for verdict, count in self.denied.items():
            word = self.after.rules.spell(verdict) if self.after else verdict
            yield ngettext(
                "{count} is not {verdict}; the log says why.",
                "{count} are not {verdict}; the log says why.",
                count,
            ).format(count=count, verdict=word)
        if names := self.newcomers:
            shown = names[:_MOST_NAMES] + (["…"] if len(names) > _MOST_NAMES else [])
            yield _("New names: {names}").format(names=", ".join(shown))
        reminders = self.after.state.setting_or("reminders", list[object]()) if self.after else []
        for reminder in reminders[:_SHOWN]:
            yield _("To do: {reminder}").format(reminder=reminder)

    def as_json(self) -> JsonObject:
        return {
            "entry": self.entry,
            "added": self.events.total(),
            "skipped": self.skipped,
            "left_out": self.left_out,
            "denied": dict(self.denied),
            "newcomers": self.newcomers,
            "warnings": self.warnings,
            "reading": self.reading,
            "first": self.first,
        }


def _unwatched(stage: str, done: int, total: int) -> None:
    pass


def import_file(
    club: Club,
    actor: Actor,
    path: str | Path | Upload,
    layout: Layout | None = None,
    again: bool = False,
    confirm: Confirm | None = None,
    preview: bool = False,
    progress: Stages = _unwatched,
    skip_bad: bool = False,
) -> Imported:
    """With `again`, rows that the league already holds are added once more.

    With `skip_bad`, those that it cannot take are left out, and the others are recorded.
    """
    actor.must_be_secretary()
    work = partial(add_file, path=path, layout=layout, again=again, progress=progress)

    def attempt(without: Set[int], is_trial: bool) -> Imported:
        asking = confirm if is_trial == preview else None
        return club.change(actor, partial(work, without=without), is_trial, asking)

    return leaving_out_bad(attempt, preview) if skip_bad else attempt(frozenset(), preview)


def leaving_out_bad(attempt: Callable[[Set[int], bool], Imported], preview: bool) -> Imported:
    """`attempt` takes the lines to go without, and whether it is only a trial."""
    bad = bad_rows(lambda lines: attempt(lines, True))
    lines = {problem.line for problem in bad}
    result = attempt(lines, preview)
    result.left_out = len(lines)
    result.warnings += left_out_warnings(bad)
    return result


def add_file(
    change: Change,
    path: str | Path | Upload,
    layout: Layout | None = None,
    again: bool = False,
    progress: Stages = _unwatched,
    without: Set[int] = frozenset(),
) -> Imported:
    layout, known = layout or Layout(), change.history.known_columns()
    roster = Roster(change.before.names)
    sheet = read_rows(path, change.events, replace(layout, known={**known, **layout.known}), roster)
    told = {**_columns_in(sheet), **layout.known}
    explained = {heading: to for heading, to in told.items() if known.get(heading) != to}
    leave_out(sheet, without)
    lapsed = {line for line, values in sheet.entries if values.pop(LAPSED, None) is True}
    others = list(_other_lines(sheet))
    events = _events_after(change, sheet.rows, others)
    check_rows(sheet, events, layout, partial(progress, "read"), roster)
    undated = bool(sheet.rows) and "date" not in sheet.rows[0].values

    everyone = cache(lambda: {name for row in sheet.rows for name in events.members(row.values)})
    check = NameCheck(change.before.names, change.confirm, everyone, sheet.totals)
    lines = list(_new_aliases(change, others, sheet))
    # In a league with a past, an earlier day could fall in another tournament, or under old rules.
    days = {} if change.history.dated else sheet.days
    for place, (number, row) in enumerate(sheet.rows):
        day = min(days.get(place, change.today), change.today)
        body = events.map_members(dated(row, day), check, check.things)
        lines.append(Line(number, RecordedEvent.of(body)))
    lines += (Line(0, Alias(slip, to)) for slip, to in check.slips.items())
    lines += (Line(0, Alias(slip, to, thing=True)) for slip, to in check.things.slips.items())
    lines += (line for line in others if not isinstance(line.content, Alias))
    lines.sort(key=lambda line: sheet.turns.get(line.number, line.number))
    sheet.rows = []

    result = Imported(newcomers=check.newcomers, warnings=sheet.notes + check.warnings)
    result.reading, result.is_inferred = sheet.reading, sheet.is_inferred
    name, imports = visible(Path(str(path)).name), change.history.imports
    if change.history.dated and not again:
        fresh = fresh_lines(change, events, lines, undated, result.warnings)
        # The file may have come before without its dates, or before they were understood.
        if not undated and any(e.content.undated and e.content.file == name for e in imports):
            fresh = fresh_lines(change, events, fresh, True, [])
        result.skipped, lines = len(lines) - len(fresh), fresh
    if lines:
        marks = sheet.matches
        places = {marks[n]: place for place, (n, _held) in enumerate(lines, 1) if n in marks}
        first = change.add(Import(name, len(lines), undated, matches=places, columns=explained))
        for line in lines:
            change.add(line.content, sheet.signatures.get(line.number))
        # A long import follows the titles too, so that its checkpoints serve every table.
        tracking = [Titles] if len(lines) >= STRIDE else []
        fold = change.trial(tracking, partial(progress, "judge"))[1]
        sheet.problems += (_problem(r, lines, first, fold, check) for r in change.newly_refused())
        excused = lapsed | {problem.line for problem in sheet.problems}
        for number, content in lines:
            if number not in excused and (cause := objection(fold, content)):
                sheet.problems.append(Problem(number, cause))
        for entry, denials in fold.denials.items():
            result.denied.update({denial.verdict for denial in denials if entry > first})
        result.entry, result.after = first, fold
        result.replay = change.trial()[0]
        result.first = _first_events(change, lines, first)
    if sheet.problems:
        raise BadPlays(path, sheet) if sheet.labels else BadRows(path, sheet.problems)
    added = [content for _number, content in lines if not isinstance(content, Alias)]
    result.events.update(c.name if isinstance(c, RecordedEvent) else kind_of(c) for c in added)
    result.warnings += future_warnings((content.date for content in added), change.today)
    result.warnings += change.early_closings()
    if result.after:
        result.warnings += _misquotes(added, result.after)
    if result.after and sheet.totals:
        result.warnings += differing_totals(result.after, sheet.totals)
    return result


def _misquotes(added: Iterable[Content], fold: Fold) -> Iterator[str]:
    for step in added:
        if isinstance(step, Proposal) and (ballot := fold.box.ballots.get(step.proposal)):
            message = _("proposal {number}: {cause}")
            for each in drift_of(ballot, fold).misquoted:
                yield message.format(number=ballot.number, cause=each.message)


def _first_events(change: Change, lines: list[Line], start: int) -> list[str]:
    replay, fold = change.trial()
    places = (
        (line.number, entry)
        for entry, line in enumerate(lines, start + 1)
        if isinstance(line.content, RecordedEvent)
    )
    log = Log(replay.history, fold)
    return [log.as_it_counts(entry) for _line, entry in heapq.nsmallest(_SHOWN, places)]


def _columns_in(sheet: Sheet) -> dict[str, str]:
    """Takes from an export what its league had been told about headings."""
    found: dict[str, str] = {}
    for row in list(sheet.entries):
        match row.values:
            case {"event": kind, "fields": dict(fields)} if kind == COLUMNS:
                found |= {heading: to for heading, to in fields.items() if isinstance(to, str)}
                sheet.entries.remove(row)
    return found


def _other_lines(sheet: Sheet) -> Iterator[Line]:
    for number, values in sheet.entries:
        kind = str(values.pop("event")).removeprefix(ENTRY_MARK)
        try:
            yield Line(number, _alias(values) if kind == "alias" else _ballot_step(kind, values))
        except RegimentoError as error:
            sheet.problems.append(Problem(number, str(error)))


def _alias(values: JsonObject) -> Alias:
    match values:
        case {"name": str(name), "to": str(to), **rest} if rest in ({}, {"thing": True}):
            return Alias(clean_name(name), clean_name(to), bool(rest))
    raise BadEvent(_("an alias has two names, under name and to"))


def _ballot_step(kind: str, values: JsonObject) -> BallotStep:
    if kind not in BALLOT_KINDS:
        raise BadEvent(_("there is no kind of entry {kind}").format(kind=quoted(kind)))
    try:
        step = decode(kind, values)
    except Unreadable as error:
        if "date" in error.fields:
            raise BadEvent(_("this entry needs a date, as in 2024-03-25")) from None
        message = _("this {kind} has missing, unknown or wrong fields: {fields}")
        fields = ", ".join(map(quoted, error.fields))
        raise BadEvent(message.format(kind=_(kind), fields=fields)) from None
    assert isinstance(step, BallotStep)
    if isinstance(step, Proposal):
        parsed_amendment(step.source._replace(name=step.file))
    return step


def _events_after(change: Change, rows: list[Row], others: list[Line]) -> Events:
    """A file's own amendments may declare some of its events, which only a first fold can tell."""
    if all(isinstance(line.content, Alias) for line in others):
        return change.events
    history, fold, lines = change.history, change.replay.afresh(), list(others)
    for number, row in rows:
        with suppress(KeyError, TypeError, ValueError):  # reported later
            lines.append(Line(number, RecordedEvent.of(row)))
    entries = list(history.dated)
    for number, content in lines:
        if isinstance(content, Alias):
            with suppress(RegimentoError):
                names = fold.names.of(content.thing)
                names.alias(content.name, names.add(content.to))
        else:
            entries.append(Entry(len(history.entries) + number, content, "", ""))
    entries.sort(key=lambda entry: (date_of(entry), entry.number))
    fold.follow(entries)
    return fold.run(entries).events(exported=True)


def _new_aliases(change: Change, others: list[Line], sheet: Sheet) -> Iterator[Line]:
    for number, alias in others:
        if not isinstance(alias, Alias):
            continue
        names = change.before.names.of(alias.thing)
        if names.resolve(alias.name) != names.add(alias.to):
            try:
                names.alias(alias.name, alias.to)
                yield Line(number, alias._replace(to=names.resolve(alias.to)))
            except RegimentoError as error:
                sheet.problems.append(Problem(number, str(error)))


def _problem(
    refusal: Refusal, lines: list[Line], first: int, fold: Fold, check: NameCheck
) -> Problem:
    """A row's own refusal, or an older entry's, which is laid at the likeliest row before it."""
    number, refused = refusal.entry.number, refusal.entry.content
    if number > first:
        hints = check.hints(refused) if isinstance(refused, RecordedEvent) else []
        return Problem(lines[number - first - 1].number, "; ".join([str(refusal.error), *hints]))
    named = set(texts_in([v for k, v in encode(refused).items() if k not in ("date", "event")]))

    def suspicion(line: Line) -> tuple[bool, bool, datetime.date]:
        day = datetime.date.min if isinstance(line.content, Alias) else line.content.date
        return day < refused.date, not named.isdisjoint(texts_in(encode(line.content))), day

    return Problem(max(lines, key=suspicion).number, str(broken_by_change(refusal, fold)))
