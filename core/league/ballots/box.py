"""A league's ballots, and the texts as they have amended them.

A closing stores its result, and is refused if a later fold counts otherwise. That alone guards a
closed ballot from backdated events and corrections, unless it has been upheld. An open ballot
blocks neither: the vote of someone who turns out not to have been an elector stops counting.

Rivals wait for each other. The step that ends the last of them enacts the best that carried.

A game's text is stored when the league is founded. An export lacks that entry, so the first
proposal to need a game's text brings it along.
"""

import datetime
from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from regimento.core.language.state import Refused
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.ballots.election import Election, counts_text
from regimento.core.league.ballots.poll import Poll, Status
from regimento.core.league.ballots.procedure import Procedure
from regimento.core.league.ballots.rivals import ranked
from regimento.core.league.names import Names
from regimento.core.league.rulebook import Amendment, Rulebook
from regimento.core.league.state import LeagueState
from regimento.core.league.store.entries import (
    BallotStep,
    Closing,
    Nomination,
    Proposal,
    Vote,
    Withdrawal,
)
from regimento.grammar.diagnostics import RulesError
from regimento.support.errors import RegimentoError, Unknown
from regimento.support.i18n import _, show_day


def result_text(closing: Closing) -> str:
    if closing.counts:
        status = Status.DECIDED if closing.passed else Status.UNDECIDED
        return f"{_(status)} ({counts_text(closing.counts, closing.tally)})"
    status = Status.PASSED if closing.passed else Status.REJECTED
    return f"{_(Status.VOID if closing.void else status)} ({closing.tally})"


class BallotBox:
    """A `Poll` is replaced and never changed, so that copies of a box can share it."""

    def __init__(self, regulation: Rulebook) -> None:
        self.ballots: dict[int, Ballot] = {}  # by the number of their proposal
        self.elections: dict[int, Election] = {}
        self.regulation = regulation
        self.games: dict[str, Rulebook] = {}  # those that amendments have changed or brought in

    def copy(self) -> "BallotBox":
        twin = copy(self)
        twin.ballots, twin.elections = dict(self.ballots), dict(self.elections)
        return twin

    def polls(self) -> Iterator[Ballot | Election]:
        return map(self.poll, sorted([*self.ballots, *self.elections]))

    def poll(self, number: int) -> Ballot | Election:
        return self.elections.get(number) or self.find(number)

    def find(self, number: int) -> Ballot:
        if number in self.elections:
            message = _("ballot {number} is an election, and not an amendment")
            raise RegimentoError(message.format(number=number))
        if number not in self.ballots:
            raise Unknown(_("there is no proposal {number}").format(number=number))
        return self.ballots[number]

    def find_open(self, number: int) -> Ballot | Election:
        poll = self.poll(number)
        if poll.status is Status.OPEN:
            return poll
        message = _("the ballot on proposal {number} was closed on {date}")
        if poll.status is Status.WITHDRAWN:
            message = _("proposal {number} was withdrawn on {date}")
        if isinstance(poll, Election):
            message = _("election {number} ended on {date}")
        raise RegimentoError(message.format(number=number, date=show_day(poll.closed)))

    def take(self, entry: int, step: BallotStep, state: LeagueState, names: Names) -> None:
        """Called on the step's day. A `RegimentoError` refuses it, and nothing has changed."""
        poll: Ballot | Election
        match step:
            case Proposal():
                poll = self._proposed(step, state, names)
            case Nomination():
                poll = self._nominated(step, state, names)
            case Vote():
                poll = self.find_open(step.proposal).with_vote(entry, step, names)
            case Closing():
                poll = self.find_open(step.proposal).as_of(state, step.date)
                poll.check_in_time(step.date)
                if isinstance(poll, Election):
                    poll = _elected(poll, step, state, names)
                else:
                    poll = self._closed(entry, poll, step)
            case Withdrawal():
                poll = self.find_open(step.proposal)
                poll = replace(poll, status=Status.WITHDRAWN, closed=step.date)
        if isinstance(poll, Election):
            self.elections[poll.number] = poll
            if first := self.elections.get(poll.nomination.runoff_of or 0):
                runoff = None if poll.status is Status.WITHDRAWN else poll.number
                self.elections[first.number] = replace(first, runoff=runoff)
        else:
            self.ballots[poll.number] = poll
            if poll.rivals and not isinstance(step, Vote):
                self._review_rivals(entry, step.date, sorted([poll.number, *poll.rivals]))

    def vet(self, step: BallotStep, names: Names) -> None:
        """Raises what would have been said against a step, as a new one, that `take` let by."""
        poll = self.poll(step.proposal)
        match step, poll:
            case Vote() as vote, _:
                poll.check_elector(names.known(vote.by))
            case Proposal(), Ballot() as ballot:
                ballot.procedure.check_proposer(ballot.proposer)
                ballot.base.amended(Amendment(ballot.start_if_closed(ballot.date), ballot.source))
            case Nomination(), Election() as election:
                election.check_nominees()
                if first := election.nomination.runoff_of:
                    self._check_runoff(election, self.poll(first))

    def text_for(self, proposal: Proposal) -> Rulebook:
        """What a proposal amends, as that stands now."""
        if not (game := proposal.game):
            return self.regulation
        if game not in self.games and game not in proposal.games:
            raise RegimentoError(_("the league holds no text of {game}").format(game=game))
        return self.games.get(game) or Rulebook(proposal.games[game])

    def _procedure_for(self, number: int, state: LeagueState) -> Procedure:
        if number in self.ballots or number in self.elections:
            raise RegimentoError(_("there is already a proposal {number}").format(number=number))
        return Procedure(self.regulation.on(state.date), state)

    def _proposed(self, proposal: Proposal, state: LeagueState, names: Names) -> Ballot:
        procedure = self._procedure_for(proposal.proposal, state)
        ballot = Ballot(procedure, proposal, names.known(proposal.by), self.text_for(proposal))
        if not proposal.rival_of:
            return ballot
        rival = self.find(proposal.rival_of)
        self.find_open(rival.number)
        for number in rival.rivals:  # or new rivals could keep it waiting for ever
            if self.ballots[number].waits:
                self.find_open(number)
        return replace(ballot, rivals=tuple(sorted([rival.number, *rival.rivals])))

    def _nominated(self, nomination: Nomination, state: LeagueState, names: Names) -> Election:
        nominees = tuple(dict.fromkeys(map(names.known, nomination.nominees)))
        return Election(self._procedure_for(nomination.proposal, state), nomination, nominees)

    def _check_runoff(self, runoff: Election, first: Poll) -> None:
        expected = (first.office, {*first.finalists}) if isinstance(first, Election) else None
        if (runoff.office, {*runoff.nominees}) != expected:
            message = _("election {number} did not end in a run-off between these nominees")
            raise RegimentoError(message.format(number=first.number))

    def _closed(self, entry: int, ballot: Ballot, closing: Closing) -> Ballot:
        if not closing.upheld:
            is_void = closing.void and closing.passed and closing.date == ballot.deadline
            _check_count(ballot, closing, ballot.recounted(closing)._replace(void=is_void))
            if closing.passed and not is_void:
                ballot.procedure.check_proposer(ballot.proposer)
        ballot = replace(ballot, closed=closing.date, count=closing)
        if closing.void or not closing.passed:
            return replace(ballot, status=Status.VOID if closing.void else Status.REJECTED)
        if ballot.rivals:
            return replace(ballot, status=Status.WAITING)
        return self._passed(entry, ballot, closing.date)

    def _review_rivals(self, entry: int, day: datetime.date, numbers: list[int]) -> None:
        for number in numbers:
            others = tuple(other for other in numbers if other != number)
            self.ballots[number] = replace(self.ballots[number], rivals=others)
        rivals = [self.ballots[number] for number in numbers]
        if any(ballot.status is Status.OPEN for ballot in rivals):
            return
        winner = None
        for ballot in ranked([each for each in rivals if each.waits], rivals[0]):
            if winner:
                decided = replace(ballot, status=Status.BEATEN, beaten_by=winner)
            else:
                try:
                    decided, winner = self._passed(entry, ballot, day), ballot.number
                except RegimentoError:  # It has closed, so nobody could withdraw it.
                    decided = replace(ballot, status=Status.VOID)
            self.ballots[ballot.number] = decided

    def _passed(self, entry: int, ballot: Ballot, day: datetime.date) -> Ballot:
        amendment = Amendment(ballot.start_if_closed(day), ballot.source, entry)
        if since := ballot.proposal.applies_from:
            amendment = self.regulation.backdated(amendment, since)
            ballot = replace(ballot, reach=amendment.start)
        self._enact(ballot, amendment)
        return replace(ballot, status=Status.PASSED, enacted=day)

    def _enact(self, ballot: Ballot, amendment: Amendment) -> None:
        games = {name: Rulebook(base) for name, base in ballot.proposal.games.items()} | self.games
        try:
            if ballot.game:
                games[ballot.game] = games[ballot.game].amended(amendment)
            else:
                self.regulation = self.regulation.amended(amendment)
        except RulesError as error:
            message = _(
                "proposal {number} no longer fits the rules, which have changed since it was made. "
                "Withdraw it, and propose a new text.\n{cause}"
            )
            raise RegimentoError(message.format(number=ballot.number, cause=error)) from None
        self.games = games


def _elected(election: Election, closing: Closing, state: LeagueState, names: Names) -> Election:
    count = election.as_stored(closing, names)
    if not closing.upheld:
        _check_count(election, count, election.recounted(count))
    election = replace(election, closed=closing.date, count=count)
    if not (closing.passed and closing.counts):
        return replace(election, status=Status.UNDECIDED)
    winner = names.known(max(closing.counts, key=closing.counts.__getitem__))
    state.install(election.office, winner)
    return replace(election, status=Status.DECIDED, winner=winner)


def _check_count(poll: Poll, closing: Closing, counted: Closing) -> None:
    if counted != closing:
        message = _("the ballot on proposal {number} closed as {was}, and would be {now}")
        reason = message.format(
            number=poll.number, was=result_text(closing), now=result_text(counted)
        )
        raise Refused([(poll.procedure.article("passes"), reason)])
