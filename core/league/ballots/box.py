"""A league's ballots, and the texts as they have amended them.

A closing stores its result, and is refused if a later fold counts otherwise. That alone guards a
closed ballot from backdated events and corrections, unless it has been upheld. An open ballot
blocks neither: the vote of someone who turns out not to have been an elector stops counting.

A game's text is stored when the league is founded. An export lacks that entry, so the first
proposal to need a game's text brings it along.
"""

from copy import copy
from dataclasses import replace

from regimento.core.language.state import Refused
from regimento.core.league.ballots.ballot import Ballot, Status, result_text
from regimento.core.league.ballots.procedure import Procedure
from regimento.core.league.names import Names
from regimento.core.league.rulebook import Amendment, Rulebook
from regimento.core.league.state import LeagueState
from regimento.core.league.store.entries import BallotStep, Closing, Proposal, Vote, Withdrawal
from regimento.grammar.diagnostics import RulesError
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, show_day


class BallotBox:
    """A `Ballot` is replaced and never changed, so that copies of a box can share it."""

    def __init__(self, regulation: Rulebook) -> None:
        self.ballots: dict[int, Ballot] = {}  # by the number of their proposal
        self.regulation = regulation
        self.games: dict[str, Rulebook] = {}  # those that amendments have changed or brought in

    def copy(self) -> "BallotBox":
        twin = copy(self)
        twin.ballots = dict(self.ballots)
        return twin

    def find(self, number: int) -> Ballot:
        if number not in self.ballots:
            raise RegimentoError(_("there is no proposal {number}").format(number=number))
        return self.ballots[number]

    def find_open(self, number: int) -> Ballot:
        ballot = self.find(number)
        if ballot.status is Status.OPEN:
            return ballot
        message = _("the ballot on proposal {number} was closed on {date}")
        if ballot.status is Status.WITHDRAWN:
            message = _("proposal {number} was withdrawn on {date}")
        raise RegimentoError(message.format(number=number, date=show_day(ballot.closed)))

    def take(self, entry: int, step: BallotStep, state: LeagueState, names: Names) -> None:
        """Called on the step's day. A `RegimentoError` refuses it, and nothing has changed."""
        match step:
            case Proposal():
                ballot = self._opened(step, state, names)
            case Vote():
                ballot = self.find_open(step.proposal)
                ballot = replace(ballot, said=ballot.said | {names.known(step.by): step.choice})
            case Closing():
                ballot = self._closed(entry, step)
            case Withdrawal():
                ballot = self.find_open(step.proposal)
                ballot = replace(ballot, status=Status.WITHDRAWN, closed=step.date)
        self.ballots[step.proposal] = ballot

    def vet(self, step: BallotStep, names: Names) -> None:
        """Raises what would have been said against a step, as a new one, that `take` let by."""
        ballot = self.find(step.proposal)
        if isinstance(step, Vote):
            ballot.check_elector(names.known(step.by))
        elif isinstance(step, Proposal):
            ballot.procedure.check_proposer(ballot.proposer)
            ballot.base.amended(Amendment(ballot.start_if_closed(ballot.date), ballot.source))

    def text_for(self, proposal: Proposal) -> Rulebook:
        """What a proposal amends, as that stands now."""
        if not (game := proposal.game):
            return self.regulation
        if game not in self.games and game not in proposal.games:
            raise RegimentoError(_("the league holds no text of {game}").format(game=game))
        return self.games.get(game) or Rulebook(proposal.games[game])

    def _opened(self, proposal: Proposal, state: LeagueState, names: Names) -> Ballot:
        if proposal.proposal in self.ballots:
            message = _("there is already a proposal {number}")
            raise RegimentoError(message.format(number=proposal.proposal))
        base, proposer = self.text_for(proposal), names.known(proposal.by)
        return Ballot(proposal, proposer, Procedure(self.regulation.on(state.date), state), base)

    def _closed(self, entry: int, closing: Closing) -> Ballot:
        ballot = self.find_open(closing.proposal)
        if closing.upheld:
            ballot = replace(ballot, upheld=closing.tally)
        else:
            _check_count(ballot, closing)
        if closing.passed:
            amendment = Amendment(ballot.start_if_closed(closing.date), ballot.source, entry)
            if day := ballot.proposal.applies_from:
                amendment = self.regulation.backdated(amendment, day)
                ballot = replace(ballot, reach=amendment.start)
            self._enact(ballot, amendment)
        status = Status.PASSED if closing.passed else Status.REJECTED
        return replace(ballot, status=status, hands=closing.hands, closed=closing.date)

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


def _check_count(ballot: Ballot, closing: Closing) -> None:
    counted = ballot.closing(closing.date, closing.hands)
    if counted != closing:
        message = _("the ballot on proposal {number} closed as {was}, and would be {now}")
        reason = message.format(
            number=ballot.number, was=result_text(closing), now=result_text(counted)
        )
        raise Refused([(ballot.procedure.article("passes"), reason)])
    if closing.passed:
        ballot.procedure.check_proposer(ballot.proposer)
