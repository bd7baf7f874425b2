"""Votes from a sheet, as after a meeting or from a form: all of them, or none."""

import datetime
from pathlib import Path

from regimento.app.actors import Actor
from regimento.app.amendments.voting import BallotOutcome, Day, cast, checked_vote, still_open
from regimento.app.league.change import Change
from regimento.app.league.club import Club
from regimento.core.language.types import TEXT, Field
from regimento.core.league.events import DeclaredEvent, Events
from regimento.core.league.store.entries import Import, Vote
from regimento.sheets import BadRows, Layout, Problem, read_events
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _
from regimento.support.text import visible

_COLUMNS = (Field("name", TEXT, pt="nome"), Field("vote", TEXT, pt="voto"))
_ROWS = Events([DeclaredEvent("vote", _COLUMNS, "voto")])


def import_votes(
    club: Club,
    actor: Actor,
    number: int,
    path: str | Path,
    layout: Layout | None = None,
    day: Day = None,
) -> BallotOutcome:
    """`day` is that of a sheet without dates."""

    def work(change: Change) -> BallotOutcome:
        poll, sheet = still_open(change, number), read_events(path, _ROWS, layout)
        problems = [*sheet.problems, *(Problem(line, _not_a_row()) for line, _v in sheet.entries)]
        votes: list[Vote] = []
        lines: dict[tuple[str, object], int] = {}
        for line, row in sheet.rows:
            date = _ROWS.typed(row)["date"]
            try:
                on = date if isinstance(date, datetime.date) else day or change.today
                vote = checked_vote(change, poll, row["name"], row["vote"], on)
                voter = change.before.names.resolve(vote.by)
                if (first := lines.setdefault((voter, on), line)) != line:
                    message = _("{name} has already voted, on line {line}")
                    raise RegimentoError(message.format(name=voter, line=first))
                votes.append(vote)
            except RegimentoError as error:
                problems.append(Problem(line, str(error)))
        if problems:
            raise BadRows(path, problems)
        if not votes:
            raise InputError(path, _("this sheet holds no vote"))
        change.add(Import(visible(Path(path).name), len(votes)))
        # A sheet may well be sorted by choice, so its order is not kept.
        return cast(change, sorted(votes, key=lambda vote: (vote.date, vote.by)))

    actor.must_be_secretary()
    return club.change(actor, work)


def _not_a_row() -> str:
    return _("a vote needs a name and a vote, and nothing else but its date")
