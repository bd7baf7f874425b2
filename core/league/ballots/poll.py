"""What a ballot on an amendment and an election share: a roll, votes, a deadline and secrecy.

A poll keeps the league as it stood when it was opened. The rules of that moment say who votes and
what carries, so nothing that passes meanwhile moves the goalposts.

A secret poll never holds a choice. It knows who voted, and its closing brings the totals.
"""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

from regimento.core.language.state import Refused
from regimento.core.league.ballots.procedure import Procedure, tally_of
from regimento.core.league.names import Names
from regimento.core.league.state import LeagueState
from regimento.core.league.store.entries import NO_HANDS, Choice, Closing, Tally, Vote
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _, show_day
from regimento.support.jsontypes import JsonObject
from regimento.support.text import plain


class Status(StrEnum):
    OPEN = N_("open")
    PASSED = N_("passed")
    REJECTED = N_("rejected")
    WITHDRAWN = N_("withdrawn")
    WAITING = N_("waiting")  # it carried, and a rival is still open
    BEATEN = N_("beaten")  # it carried, and a rival did better
    VOID = N_("void")  # it carried, and could not take effect
    DECIDED = N_("decided")  # an election with a winner
    UNDECIDED = N_("undecided")


_SPELLINGS = {
    Choice.YES: ("yes", "y", "sim", "s"),
    Choice.NO: ("no", "n", "nao"),
    Choice.ABSTAIN: ("abstain", "abstention", "abstencao", "abster", "abstenho"),
}


class NoSuchChoice(RegimentoError):
    """A vote for something that is not on the ballot."""


def choice_of(word: str) -> Choice:
    for choice, spellings in _SPELLINGS.items():
        if plain(word.strip()) in spellings:
            return choice
    raise NoSuchChoice(_("a vote is yes, no or abstain"))


@dataclass(frozen=True)
class Poll(ABC):
    procedure: Procedure
    said: dict[str, Choice] = field(default_factory=dict, kw_only=True)  # each one's last word
    entries: dict[str, int] = field(default_factory=dict, kw_only=True)  # and where it stands
    status: Status = field(default=Status.OPEN, kw_only=True)
    closed: datetime.date | None = field(default=None, kw_only=True)
    count: Closing | None = field(default=None, kw_only=True)

    @property
    @abstractmethod
    def number(self) -> int: ...

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def closing(self, day: datetime.date, hands: Tally = NO_HANDS) -> Closing:
        """How it would go, by the choices that it holds."""

    @abstractmethod
    def recounted(self, closing: Closing) -> Closing:
        """What a stored closing should say, as far as that can be told."""

    @property
    def date(self) -> datetime.date:
        return self.procedure.opened

    @property
    def deadline(self) -> datetime.date | None:
        return self.procedure.deadline

    @property
    def secret(self) -> bool:
        return self.procedure.secret

    @property
    def votes(self) -> dict[str, Choice]:
        """Those that count. A backdated event can take someone off the roll after they voted."""
        return {name: self.said[name] for name in self.procedure.electors if name in self.said}

    @property
    def voted(self) -> list[str]:
        return [name for name in self.procedure.electors if name in self.entries]

    @property
    def yet_to_vote(self) -> list[str]:
        return [name for name in self.procedure.electors if name not in self.entries]

    @property
    def hands(self) -> Tally:
        return self.count.hands if self.count else NO_HANDS

    @property
    def tally(self) -> Tally | None:
        """None while it is secret."""
        if self.count:
            return self.count.tally
        return None if self.secret else tally_of(self.votes, NO_HANDS)

    @property
    def summary(self) -> str:
        if self.tally is not None:
            return str(self.tally)
        message = _("secret; votes so far: {voted} of {electors}")
        return message.format(voted=len(self.voted), electors=len(self.procedure.electors))

    def read_vote(self, voter: str, word: str, day: datetime.date, names: Names) -> Vote:
        return Vote(day, self.number, voter, choice_of(word))

    def with_choice(self, voter: str, vote: Vote, names: Names) -> Self:
        if vote.choice is None or vote.nominee:
            raise NoSuchChoice(_("a vote is yes, no or abstain"))
        return replace(self, said=self.said | {voter: vote.choice})

    def with_vote(self, entry: int, vote: Vote, names: Names) -> Self:
        self.check_in_time(vote.date)
        voter = names.known(vote.by)
        poll = replace(self, entries=self.entries | {voter: entry})
        if not self.secret:
            return poll.with_choice(voter, vote, names)
        if vote.choice or vote.nominee:
            self.with_choice(voter, vote, names)  # which says so if it is not even on the ballot
            reason = _("ballot {number} is secret, and this vote shows its choice")
            raise self._refusal(reason.format(number=self.number), "secret_ballot")
        return poll

    def unsealed(self, votes: Iterable[Vote], names: Names) -> Self:
        """With its secret choices, only to be counted. It must never be kept or shown."""
        poll = self
        for vote in votes:
            poll = poll.with_choice(names.known(vote.by), vote, names)
        return poll

    def as_of(self, state: LeagueState, day: datetime.date) -> Self:
        """Ready to be counted on a day, with the league in that state."""
        return replace(self, procedure=self.procedure.as_of(state, day))

    def _refusal(self, reason: str, *settings: str) -> Refused:
        return Refused([(self.procedure.article(*settings), reason)])

    def check_elector(self, member: str) -> None:
        if member not in self.procedure.electors:
            raise self._refusal(self._no_elector(member), "electorate", "passes")

    def _no_elector(self, member: str) -> str:
        message = _("{name} was not in the electorate when ballot {number} was opened")
        return message.format(name=member, number=self.number)

    def check_in_time(self, day: datetime.date) -> None:
        if self.deadline and day > self.deadline:
            message = _("ballot {number} was closed to votes after {date}")
            reason = message.format(number=self.number, date=show_day(self.deadline))
            raise self._refusal(reason, "ballot_lasts")

    def _check_totals(self, closing: Closing) -> None:
        """All that can be known of a secret count: that it has one vote from each who voted."""
        given = zip(closing.tally, closing.hands, strict=True)
        by_name = [total - hands for total, hands in given]
        if min(by_name) < 0 or sum(by_name) != len(self.voted):
            message = _("ballot {number} closed with {was} secret votes, and would have {now}")
            reason = message.format(number=self.number, was=sum(by_name), now=len(self.voted))
            raise self._refusal(reason, "electorate")

    def as_json(self) -> JsonObject:
        days = {"deadline": self.deadline, "closed": self.closed}
        totals = dict.fromkeys(Tally._fields) if self.tally is None else self.tally._asdict()
        return {
            "proposal": self.number,
            "title": self.title,
            "date": self.date.isoformat(),
            "status": self.status.value,
            **totals,
            **{key: day and day.isoformat() for key, day in days.items()},
            "secret": self.secret,
            "electorate": list(self.procedure.electors),
            "voted": self.voted,
            "votes": {name: choice.value for name, choice in self.votes.items()},
            "yet_to_vote": self.yet_to_vote if self.status is Status.OPEN else [],
        }
