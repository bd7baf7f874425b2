"""The secretary's changes, one at a time: an event, a correction, an undo or a change of name."""

import datetime
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from regimento.app.league.log import Log
from regimento.core.language.reading.cells import read_text
from regimento.core.language.state import Refused
from regimento.core.league.books import Change, replay
from regimento.core.league.events import DateOrder
from regimento.core.league.fold.fold import Denial
from regimento.core.league.names import Names, clean_name
from regimento.core.league.standings.differences import Move, Reversal, moves, reversals
from regimento.core.league.standings.tables import main_table
from regimento.core.league.store.history import NAMINGS, texts_in
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, show_day
from regimento.support.text import quoted

Confirm = Callable[[str, Sequence[str]], str | None]
"""Given a new name and the known ones close to it, says which was meant, if any."""


@dataclass
class Outcome:
    """What a change did. `entry` is its number in the log."""

    entry: int
    text: str
    denials: list[Denial] = field(default_factory=list)
    reversals: list[Reversal] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)
    reminders: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def as_json(self) -> dict[str, Any]:
        return {
            "entry": self.entry,
            "denied": [denial.as_json() for denial in self.denials],
            "reversed": [
                {"entry": entry, "verdict": verdict, "holds": not denials}
                for entry, verdict, denials, _word in self.reversals
            ],
            "moved": [move.as_json() for move in self.moves],
            "reminders": self.reminders,
            "warnings": self.warnings,
        }


class Doorkeeper:
    """Gives each name its known spelling, and doubts a new one that is close to another."""

    def __init__(self, names: Names, confirm: Confirm | None = None) -> None:
        self._names, self._confirm = names, confirm
        self.newcomers: list[str] = []
        self.slips: dict[str, str] = {}
        self.warnings: list[str] = []
        self._doubts: dict[str, str] = {}

    def __call__(self, name: str) -> str:
        if name in self._names:
            return self._names.resolve(name)
        close = self._names.near(name)
        if close and self._confirm and (meant := self._confirm(name, close)):
            self._names.alias(name, meant)
            self.slips[name] = meant
            return meant
        if close and not self._confirm:
            message = _("{name} is new, and close to {known}. If they are one person, merge them")
            self.warnings.append(message.format(name=quoted(name), known=quoted(close[0])))
            self._doubts[clean_name(name)] = close[0]
        self.newcomers.append(self._names.add(name))
        return self.newcomers[-1]

    def hints(self, body: Mapping[str, Any]) -> list[str]:
        """The likely slips in an event, which are often why it was refused."""
        message = _("nobody is called {name}; did you mean {suggestion}?")
        return [
            message.format(name=quoted(name), suggestion=quoted(self._doubts[name]))
            for name in dict.fromkeys(texts_in(dict(body)))
            if name in self._doubts
        ]


def dated(body: Mapping[str, Any]) -> dict[str, Any]:
    """A left-out date is today."""
    return {"event": body["event"], "date": datetime.date.today().isoformat(), **body}


def future_warnings(days: Iterable[str]) -> list[str]:
    latest = max(days, default="")
    if latest <= datetime.date.today().isoformat():
        return []
    return [_("the date {date} is in the future").format(date=show_day(latest))]


def _admitted(
    change: Change, values: Mapping[str, Any], dates: DateOrder | None, confirm: Confirm | None
) -> tuple[dict[str, Any], list[str], list[str]]:
    """The body to store, what to warn of if it counts, and what to hint at if it is refused."""
    doorkeeper = Doorkeeper(change.before.names, confirm)
    body = change.events.map_members(dated(change.events.check(values, dates)), doorkeeper)
    return body, doorkeeper.warnings + future_warnings([str(body["date"])]), doorkeeper.hints(body)


def _outcome(
    change: Change, entry: int, warnings: Sequence[str] = (), hints: Sequence[str] = ()
) -> Outcome:
    try:
        before, after = change.before, change.judge()
    except Refused as error:
        raise Refused([*error.objections, *((None, hint) for hint in hints)]) from None
    known = before.state.setting("reminders")
    return Outcome(
        entry,
        Log(*change.trial()).as_it_counts(entry),
        after.denials.get(entry, []),
        [each for each in reversals(before, after) if each.entry != entry],
        reminders=[str(text) for text in after.state.setting("reminders") if text not in known],
        warnings=list(warnings),
    )


def _with_moves(change: Change, outcome: Outcome, days: Iterable[str] = ()) -> Outcome:
    """Who moved in today's tables, and in the main table of each earlier season touched."""
    history, after = change.trial()
    outcome.moves = moves(replay(change.history, titles=True), replay(history, titles=True))
    seasons = {replay(history, datetime.date.fromisoformat(day)).state.season for day in days}
    for season in sorted(seasons - {after.state.season}):
        old, new = (replay(each, season=season) for each in (change.history, history))
        if new.rules.program.tables:
            outcome.moves += moves(old, new, [main_table(new.rules)])
    return outcome


def record(
    change: Change,
    values: Mapping[str, Any],
    dates: DateOrder | None = None,
    confirm: Confirm | None = None,
) -> Outcome:
    body, warnings, hints = _admitted(change, values, dates, confirm)
    outcome = _outcome(change, change.add("event", body).number, warnings, hints)
    backdated = body["date"] < change.before.state.date.isoformat() and change.history.items
    return _with_moves(change, outcome, [body["date"]]) if backdated else outcome


def _reason(text: str) -> str:
    try:
        reason = read_text(text)
    except ValueError as error:
        raise RegimentoError(str(error)) from None
    if not reason or not reason.strip():
        raise RegimentoError(_("a correction needs a reason, which stays in the log"))
    return reason


def _check_standing(change: Change, number: int) -> None:
    if undo := change.history.undone.get(number):
        message = _("entry {number} was already undone, by entry {undo}")
        raise RegimentoError(message.format(number=number, undo=undo.number))


def correct(
    change: Change,
    number: int,
    values: Mapping[str, Any],
    reason: str,
    dates: DateOrder | None = None,
    confirm: Confirm | None = None,
) -> Outcome:
    """Change some fields of an event. An empty value takes a field out."""
    entry = change.history.entry(number)
    if entry.kind != "event":
        raise RegimentoError(_("entry {number} is not an event").format(number=number))
    _check_standing(change, number)
    old = change.history.body_of(entry)
    fields = change.events.find(old["event"]).record
    given = {(f.name if (f := fields.find(word)) else word): new for word, new in values.items()}
    merged = {name: value for name, value in (old | given).items() if value not in ("", None)}
    body, warnings, hints = _admitted(change, {"date": old["date"], **merged}, dates, confirm)
    if body == change.events.map_members(old, change.before.names.resolve):
        raise RegimentoError(_("entry {number} already says that").format(number=number))
    added = change.add("correction", {"entry": number, "reason": _reason(reason), "event": body})
    outcome = _outcome(change, added.number, warnings, hints)
    outcome.denials = change.judge().denials.get(number, [])
    return _with_moves(change, outcome, {old["date"], body["date"]})


def undo(change: Change, number: int | None, reason: str) -> Outcome:
    """Take an entry out of the history. With no number, it is the latest import."""
    if number is None and not change.history.imports:
        raise RegimentoError(_("there is no import to undo; give the number of an entry"))
    entry = change.history.imports[-1] if number is None else change.history.entry(number)
    _check_standing(change, entry.number)
    if entry.kind == "rename":  # Later entries hold the new name, and would be a second person's.
        raise RegimentoError(_("to take back a change of name, rename again"))
    # The fold refuses to lose a vote or a proposal on which a closing rests.
    if entry.kind not in ("event", "import", "correction", "undo", "vote", "proposal", *NAMINGS):
        message = _("entry {number} cannot be undone: rules change only by a vote")
        raise RegimentoError(message.format(number=entry.number))
    added = change.add("undo", {"entry": entry.number, "reason": _reason(reason)})
    days = [change.history.body_of(entry)["date"]] if entry.kind == "event" else []
    outcome = _with_moves(change, _outcome(change, added.number), days)
    gone = change.trial()[0].undone.keys() ^ change.history.undone.keys()
    outcome.reversals = [each for each in outcome.reversals if each.entry not in gone]
    return outcome


def change_name(change: Change, kind: str, name: str, to: str) -> Outcome:
    """An `alias` of someone, or a `rename` or a `merge` of them, over the whole history."""
    names = change.before.names
    body = {
        "name": clean_name(name) if kind == "alias" else names.resolve(name),
        "to": clean_name(to) if kind == "rename" else names.resolve(to),
    }
    getattr(names, kind)(name, to)
    outcome = _outcome(change, change.add(kind, body).number)
    return _with_moves(change, outcome) if kind == "merge" else outcome
