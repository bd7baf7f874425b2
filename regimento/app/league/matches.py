"""A finished match as one of a league's events."""

from pathlib import Path

from regimento.app.actors import Actor
from regimento.app.league.change import Change, Confirm
from regimento.app.league.club import Club
from regimento.app.league.recording import Outcome, Values, add_event
from regimento.core.league.events import DateOrder, Events
from regimento.core.league.events.results import fitted, offered, taker
from regimento.core.league.store.entries import Import
from regimento.core.match.match import Match
from regimento.core.scoring.file import load_either
from regimento.core.scoring.sheet import Scoresheet
from regimento.support.errors import InputError
from regimento.support.i18n import _
from regimento.support.text import visible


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
        return add_event(change, _announce(change, played, path, values), dates)

    return club.change(actor, work, preview, confirm)


def _announce(change: Change, match: Match | Scoresheet, path: Path, given: Values) -> Values:
    """Note in the league that the next event comes from this match, and return its values.

    The match is known by its play, whatever its file is called.
    """
    mark = match.fingerprint()
    for number, known in change.history.fingerprints().items():
        if known == mark:
            message = _("this match is already in the league, as entry {number}")
            raise InputError(path, message.format(number=number))
    values = _values(change.events, match, path, given)
    change.add(Import(visible(path.name), 1, match=mark))
    return values


def as_event(club: Club, actor: Actor, match: Match | Scoresheet, given: Values) -> Values:
    """What someone would enter for it by hand."""
    events = club.change(actor, lambda change: change.events, preview=True)
    return _values(events, match, Path(match.rules.name), given)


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
