"""How the rules of some moment count a ballot."""

from collections.abc import Mapping
from copy import copy

from regimento.core.language.reasons import TraceReader, outline
from regimento.core.language.state import Refused
from regimento.core.league.state import LeagueState
from regimento.core.league.store.entries import NO_HANDS, Choice, Tally
from regimento.core.rules import Rules
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import plain


class Procedure:
    """What some rules say about ballots, with the league standing still in `state`."""

    def __init__(self, rules: Rules, state: LeagueState) -> None:
        self.rules, self._state = rules, state.copy()
        self._state.adopt(rules.code())
        with self._state.explaining():
            self.electors = sorted(set(self._state.setting("electorate")), key=plain)
        self._state.electors = self.electors
        self._state.forget()

    def article(self, *settings: str) -> str | None:
        """Where the first of these settings that the rules answer is to be found."""
        answered = self.rules.program.settings
        return next((answered[name].citation for name in settings if name in answered), None)

    def may_propose(self, member: str) -> bool:
        state = _to_ask(self._state)
        with state.explaining():
            answer = state.setting("may_propose", member)
        return member in self.electors if answer is None else bool(answer)

    def check_proposer(self, member: str) -> None:
        if not self.article("passes"):
            raise RegimentoError(_("these rules do not say how they can be amended"))
        if not self.may_propose(member):
            reason = _("{name} may not propose an amendment").format(name=member)
            raise Refused([(self.article("may_propose", "electorate", "passes"), reason)])

    def proposers(self) -> list[str]:
        return [member for member in self._state.members if self.may_propose(member)]

    def _counting(self, proposer: str, votes: Mapping[str, Choice], hands: Tally) -> LeagueState:
        state = _to_ask(self._state)
        state.votes_for, state.votes_against, state.abstentions = tally_of(votes, hands)
        state.supporters = [name for name in self.electors if votes.get(name) is Choice.YES]
        state.objectors = [name for name in self.electors if votes.get(name) is Choice.NO]
        state.proposer = proposer
        return state

    def carries(self, proposer: str, votes: Mapping[str, Choice], hands: Tally = NO_HANDS) -> bool:
        state = self._counting(proposer, votes, hands)
        with state.explaining():
            return bool(state.setting("passes"))

    def grounds(self, proposer: str, votes: Mapping[str, Choice], hands: Tally) -> list[str]:
        """What the test for passing read, as an outline that cites its articles."""
        state = self._counting(proposer, votes, hands)
        state.cells = dict(state.cells)
        state.adopt(self.rules.code(tracing=True))
        with state.explaining():
            state.setting("passes")
        return outline(TraceReader(state).read(state.tracer.steps if state.tracer else (), 3))


def _to_ask(state: LeagueState) -> LeagueState:
    """A state to ask questions of. It shares its cells, which no question changes."""
    twin = copy(state)
    twin.forget()
    return twin


def tally_of(votes: Mapping[str, Choice], hands: Tally) -> Tally:
    cast = list(votes.values())
    return Tally(*(cast.count(choice) + n for choice, n in zip(Choice, hands, strict=True)))
