"""One ballot, and how it is counted.

A ballot keeps the league as it stood when the proposal was made. The rules of that moment say who
votes and what carries, so nothing that passes meanwhile moves the goalposts.
"""

import datetime
from dataclasses import dataclass, field
from enum import StrEnum

from regimento.core.language.state import Refused
from regimento.core.league.ballots.procedure import Procedure, tally_of
from regimento.core.league.failures import Failure
from regimento.core.league.rulebook import Rulebook
from regimento.core.league.store.entries import NO_HANDS, Choice, Closing, Proposal, Tally
from regimento.grammar.files import parse
from regimento.grammar.syntax import Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _, language
from regimento.support.jsontypes import JsonObject
from regimento.support.text import plain


class Status(StrEnum):
    OPEN = N_("open")
    PASSED = N_("passed")
    REJECTED = N_("rejected")
    WITHDRAWN = N_("withdrawn")


_SPELLINGS = {
    Choice.YES: ("yes", "y", "sim", "s"),
    Choice.NO: ("no", "n", "nao"),
    Choice.ABSTAIN: ("abstain", "abstention", "abstencao", "abster", "abstenho"),
}


def choice_of(word: str) -> Choice:
    for choice, spellings in _SPELLINGS.items():
        if plain(word.strip()) in spellings:
            return choice
    raise RegimentoError(_("a vote is yes, no or abstain"))


def title_of(source: Source) -> str:
    """That of a file which is known to open with one."""
    title = parse(source)[0].title
    return title.in_language(language()).text if title else ""


def result_text(closing: Closing) -> str:
    status = Status.PASSED if closing.passed else Status.REJECTED
    return f"{_(status)} ({closing.tally})"


@dataclass(frozen=True)
class Ballot:
    proposal: Proposal
    proposer: str  # under the name of today
    procedure: Procedure
    base: Rulebook  # what it amends, as that stood when it was proposed
    said: dict[str, Choice] = field(default_factory=dict)  # each person's last word
    hands: Tally = NO_HANDS
    status: Status = Status.OPEN
    closed: datetime.date | None = None
    reach: datetime.date | None = None  # how far back it could go, once it has passed
    upheld: Tally | None = None  # as it was counted, if a name has been mended since

    @property
    def number(self) -> int:
        return self.proposal.proposal

    @property
    def date(self) -> datetime.date:
        return self.proposal.date

    @property
    def source(self) -> Source:
        return self.proposal.source

    @property
    def game(self) -> str | None:
        return self.proposal.game

    @property
    def title(self) -> str:
        return title_of(self.source)

    @property
    def votes(self) -> dict[str, Choice]:
        """Those that count. A backdated event can take someone off the roll after they voted."""
        return {name: self.said[name] for name in self.procedure.electors if name in self.said}

    @property
    def yet_to_vote(self) -> list[str]:
        return [name for name in self.procedure.electors if name not in self.said]

    @property
    def tally(self) -> Tally:
        return self.upheld or tally_of(self.votes, self.hands)

    @property
    def in_force(self) -> datetime.date | None:
        """The day on which it takes effect, if it has passed."""
        if self.status is not Status.PASSED or self.closed is None:
            return None
        return self.start_if_closed(self.closed)

    @property
    def applies_from(self) -> datetime.date | None:
        """The day back to which it reaches, if it is backdated."""
        return self.reach or self.proposal.applies_from

    def start_if_closed(self, day: datetime.date) -> datetime.date:
        return max(day, self.proposal.starts or day)

    def check_elector(self, member: str) -> None:
        if member not in self.procedure.electors:
            message = _("{name} was not in the electorate when proposal {number} was made")
            reason = message.format(name=member, number=self.number)
            raise Refused([(self.procedure.article("electorate", "passes"), reason)])

    def closing(self, day: datetime.date, hands: Tally) -> Closing:
        """How it would go. `hands` are of electors who gave no vote by name."""
        if sum(hands) > len(self.yet_to_vote):
            message = _("that is {hands} hands, and the electors yet to vote are only {count}")
            reason = message.format(hands=sum(hands), count=len(self.yet_to_vote))
            raise Refused([(self.procedure.article("electorate", "passes"), reason)])
        passed = self.procedure.carries(self.proposer, self.votes, hands)
        return Closing(day, self.number, *tally_of(self.votes, hands), passed, hands)

    def failures(self) -> list[Failure]:
        return self.procedure.failures(self.proposer, self.votes, self.hands)

    def grounds(self) -> list[str]:
        if self.upheld:
            return []
        return self.procedure.grounds(self.proposer, self.votes, self.hands)

    def needed(self) -> int | None:
        """How many more votes in favour would carry it, if those yet to vote can."""

        def carried_by(names: list[str]) -> bool:
            votes = self.votes | dict.fromkeys(names, Choice.YES)
            return self.procedure.carries(self.proposer, votes)

        # Where the rules name people, as a president's decree does, one voter may be enough.
        waiting = sorted(self.yet_to_vote, key=lambda name: not carried_by([name]))
        return next((n for n in range(len(waiting) + 1) if carried_by(waiting[:n])), None)

    def as_json(self) -> JsonObject:
        is_open = self.status is Status.OPEN
        days = {
            "starts": self.proposal.starts,
            "applies_from": self.applies_from,
            "closed": self.closed,
            "in_force": self.in_force,
        }
        return {
            "proposal": self.number,
            "title": self.title,
            "by": self.proposer,
            "date": self.date.isoformat(),
            "game": self.game,
            "status": self.status.value,
            "passed": self.status is Status.PASSED,
            **self.tally._asdict(),
            **{key: day and day.isoformat() for key, day in days.items()},
            "article": self.procedure.article("passes"),
            "electorate": list(self.procedure.electors),
            "votes": {name: choice.value for name, choice in self.votes.items()},
            "hands": self.hands._asdict(),
            "yet_to_vote": self.yet_to_vote if is_open else [],
            "needed": self.needed() if is_open else None,
            "text": self.source.text,
        }
