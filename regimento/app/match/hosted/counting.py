"""Putting a finished match into the league, once.

The league knows a match by its fingerprint. So if the server is killed between the league's entry
and the match's own note of it, the next try finds that entry and only makes the note.
"""

import datetime
import json

from regimento.app.actors import SECRETARY
from regimento.app.league import retries
from regimento.app.league.club import Club
from regimento.app.league.matches import record_match
from regimento.app.match.hosted.hall import Hall, Person
from regimento.app.match.hosted.records import Kind, State, Step
from regimento.app.match.hosted.sitting import Sitting
from regimento.core.language.state import Refused
from regimento.core.league.store.journal import JournalError
from regimento.core.league.store.private import PrivateFileError
from regimento.core.match.game import PUBLIC
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import LANGUAGES, _, language, reading_in

Objections = list[tuple[str | None, str]]


def enter_if_due(hall: Hall, match: int) -> None:
    with hall.held(match) as sitting:
        if sitting.state is State.DUE:
            _enter(hall, match, sitting)


def can_be_entered(sitting: Sitting) -> bool:
    is_in = sitting.verdict is not None and sitting.verdict.kind is Kind.ENTER
    return sitting.terms.counts and sitting.match.over and not is_in


def decide(hall: Hall, person: Person, match: int, counts: bool) -> None:
    """On a result that was held, or that the league refused before it was put right."""
    person.actor.must_be_secretary()
    with hall.held(match) as sitting:
        if not can_be_entered(sitting):
            raise RegimentoError(_("this match has no result that waits to go into the league"))
        if counts or _entry(hall.club, sitting):
            _enter(hall, match, sitting)
        else:
            hall.add(match, sitting, Step(Kind.KEEP_OUT, hall.now(), PUBLIC, "{}"))


def objections(verdict: Step) -> Objections:
    """The league's, or none if it was the secretary who kept the match out."""
    return [(article, text) for article, text in json.loads(verdict.text).get(language(), [])]


def _entry(club: Club, sitting: Sitting) -> int | None:
    mark, known = sitting.match.fingerprint(), club.replay(SECRETARY).history.fingerprints()
    return next((number for number in known if known[number] == mark), None)


def _enter(hall: Hall, match: int, sitting: Sitting) -> None:
    club = hall.club
    day = datetime.datetime.fromtimestamp(sitting.since, club.clock.now().tzinfo).date()
    refusals: dict[str, Objections] = {}
    for code in LANGUAGES:  # A refusal is worded as it is made, and anyone may come to read it.
        try:
            with reading_in(code), retries.requested_as(None):
                values = {"date": day.isoformat()}
                entry = _entry(club, sitting)
                entry = entry or record_match(club, SECRETARY, sitting.match, values).entry
        except (JournalError, PrivateFileError):
            raise
        except RegimentoError as error:
            with reading_in(code):
                refusals[code] = _objections_in(error)
        else:
            hall.add(match, sitting, Step(Kind.ENTER, hall.now(), PUBLIC, str(entry)))
            return
    hall.add(match, sitting, Step(Kind.KEEP_OUT, hall.now(), PUBLIC, json.dumps(refusals)))


def _objections_in(error: RegimentoError) -> Objections:
    if isinstance(error, Refused):
        return [(article, text or _("the rules forbid this")) for article, text in error.reasons]
    return [(None, error.cause if isinstance(error, InputError) else str(error))]
