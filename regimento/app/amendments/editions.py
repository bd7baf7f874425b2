"""A league's rules as voted, on any day."""

import datetime
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.league.club import Club
from regimento.app.league.games import league_game
from regimento.consolidated import Consolidated, consolidate
from regimento.core.drift import drift
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.fold.replay import Replay
from regimento.core.rules import Rules, rules_of
from regimento.support.i18n import N_
from regimento.support.wording import Day, Message


class Edition(NamedTuple):
    """The rules in force on a day, and the ballots that made them so, in that order."""

    date: datetime.date
    rules: Rules
    amendments: list[Ballot]

    def misquotations(self) -> list[str]:
        """Where a stored amendment has left the text saying one thing, and the rules another."""
        sources, found = self.rules.sources, []
        for ballot in self.amendments:
            count = sources.index(ballot.source)
            before, after = rules_of(sources[:count]), rules_of(sources[: count + 1])
            if self._has_the_last_word(count):
                found += drift(before, after)._replace(doubts=[]).warnings
        return found

    def _has_the_last_word(self, file: int) -> bool:
        return any(each.changes[-1].file == file for each in self.rules.regulation.provisions())

    def consolidated(self) -> Consolidated:
        notes = {ballot.source: _note(ballot) for ballot in self.amendments}
        return consolidate(self.rules, [notes.get(source, "") for source in self.rules.sources])


def _note(ballot: Ballot) -> Message:
    message = N_("amendment {number}, “{title}”, passed on {closed} with {tally}")
    if ballot.in_force != ballot.closed:
        message = N_(
            "amendment {number}, “{title}”, passed on {closed} with {tally}, in force from {start}"
        )
    said = {
        "title": ballot.title,
        "closed": Day(ballot.closed),
        "start": Day(ballot.in_force),
    }
    return Message(message, number=ballot.number, tally=ballot.tally, **said)


def edition(
    club: Club, actor: Actor, on: datetime.date | None = None, game: bool = False
) -> Edition:
    """The regulation, or the rules of the league's game, at the end of a day or of today."""
    return edition_in(club.replay(actor), on, game)


def edition_in(replay: Replay, on: datetime.date | None = None, game: bool = False) -> Edition:
    day = on or replay.today
    fold = replay.fold(day)
    rules = league_game(replay.history, fold)[1].on(day) if game else fold.rules
    by_source = {ballot.source: ballot for ballot in fold.box.ballots.values()}
    return Edition(day, rules, [by_source[each] for each in rules.sources if each in by_source])
