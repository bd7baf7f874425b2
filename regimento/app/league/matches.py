"""A finished match as one of a league's events."""

from pathlib import Path

from regimento.app.actors import Actor
from regimento.app.league import reports
from regimento.app.league.change import Change, Confirm
from regimento.app.league.club import Club
from regimento.app.league.recording import Outcome, Values, add_event
from regimento.app.league.report_desk import Desk
from regimento.core.league.events import DateOrder, Events
from regimento.core.league.events.results import fitted, offered, taker
from regimento.core.league.fold.replay import Replay
from regimento.core.league.store.entries import Import
from regimento.core.match.match import Match
from regimento.core.scoring.file import load_either
from regimento.core.scoring.sheet import Scoresheet
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import visible

_SENT = "sent_matches (league TEXT NOT NULL, mark TEXT NOT NULL, entry INTEGER, report INTEGER)"


def record_match(
    club: Club,
    actor: Actor,
    match: Match | Scoresheet | str | Path,
    values: Values,
    dates: DateOrder | None = None,
    confirm: Confirm | None = None,
    preview: bool = False,
) -> Outcome:
    """A match, or its file. `values` come before what it says, and may name the `event`."""
    actor.must_be_secretary()
    played = load_either(match) if isinstance(match, str | Path) else match
    path = Path(match if isinstance(match, str | Path) else played.rules.name)

    def work(change: Change) -> Outcome:
        _check_is_new(whereabouts(club, actor, change.replay, played), path)
        return add_event(change, _announce(change, played, path, values), dates)

    return club.change(actor, work, preview, confirm)


def report_match(club: Club, actor: Actor, match: Scoresheet, given: Values) -> reports.Filed:
    """As if they had entered its result by hand, but the league will know the match again."""
    events = club.change(actor, lambda change: change.events, preview=True)
    filed = reports.submit(club, actor, _values(events, match, Path(match.rules.name), given))
    row = (club.identity(), match.fingerprint(), filed.entry, filed.report)
    with club.private.writing(_SENT) as private:
        private.execute("INSERT INTO sent_matches VALUES (?, ?, ?, ?)", row)
    return filed


def whereabouts(
    club: Club, actor: Actor, replay: Replay, match: Match | Scoresheet
) -> reports.Filed | None:
    """Its entry that counts, or its report that waits, whatever its file is called."""
    mark = match.fingerprint()
    for number, known in replay.history.fingerprints().items():
        if known == mark:
            return reports.Filed(number, None)
    query = "SELECT entry, report FROM sent_matches WHERE league = ? AND mark = ?"
    for entry, number in club.private.read(query, replay.history.entries[0].hash, mark):
        if entry is None:
            report = Desk(club, actor, replay).report(number)
            if report.is_waiting:
                return reports.Filed(None, number)
            entry = report.entry
        if entry and entry not in replay.history.undone:
            return reports.Filed(entry, number)
    return None


def _check_is_new(found: reports.Filed | None, path: Path) -> None:
    if found and found.entry:
        message = _("this match is already in the league, as entry {number}")
        raise InputError(path, message.format(number=found.entry))
    if found:
        message = _("this match was already sent, as report {number}; confirm that instead")
        raise InputError(path, message.format(number=found.report))


def _announce(change: Change, match: Match | Scoresheet, path: Path, given: Values) -> Values:
    """Note in the league that the next event comes from this match, and return its values."""
    values = _values(change.events, match, path, given)
    change.add(Import(visible(path.name), 1, match=match.fingerprint()))
    return values


def _values(events: Events, match: Match | Scoresheet, path: Path, given: Values) -> Values:
    if not match.over:
        raise InputError(path, _("this match has not finished"))
    result = offered(match.result())
    named = given.get("event")
    event = events.find(str(named)) if named else taker(events, result)
    if event is None:
        message = _("no event of this league has a field for a match's result: {fields}")
        raise InputError(path, message.format(fields=", ".join(result)))
    taken = fitted(event, result)
    overridden = {field.name for word in given if (field := event.record.find(word))}
    kept = {name: value for name, value in taken.items() if name not in overridden}
    return {**kept, **given, "event": event.name}
