"""A ballot on an amendment, and how it is counted."""

import datetime
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from regimento.core.language.runtime import Number
from regimento.core.league.ballots.poll import Poll, Status
from regimento.core.league.ballots.procedure import Procedure, Votes, tally_of
from regimento.core.league.failures import Failure
from regimento.core.league.rulebook import Rulebook
from regimento.core.league.state import NamesAreSecret
from regimento.core.league.store.entries import NO_HANDS, Choice, Closing, Proposal, Tally
from regimento.core.rules import Rules
from regimento.grammar.files import parse
from regimento.grammar.syntax import Source
from regimento.support.i18n import _, language
from regimento.support.jsontypes import JsonObject


def title_of(source: Source) -> str:
    """That of a file which is known to open with one."""
    title = parse(source)[0].title
    return title.in_language(language()).text if title else ""


class Need(NamedTuple):
    """More votes in favour, and the first day of closing on which they would be enough."""

    votes: int
    not_before: datetime.date | None = None


@dataclass(frozen=True)
class Ballot(Poll):
    proposal: Proposal
    proposer: str  # under the name of today
    base: Rulebook  # what it amends, as that stood when it was proposed
    rivals: tuple[int, ...] = ()
    beaten_by: int | None = None
    enacted: datetime.date | None = None  # the day of its closing, or of its last rival's
    reach: datetime.date | None = None  # how far back it could go, once it has passed

    @property
    def number(self) -> int:
        return self.proposal.proposal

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
    def waits(self) -> bool:
        """Whether it has carried, and a rival is still open."""
        return self.status is Status.WAITING

    @property
    def in_force(self) -> datetime.date | None:
        """The day on which it takes effect, if it has passed."""
        return self.enacted and self.start_if_closed(self.enacted)

    @property
    def applies_from(self) -> datetime.date | None:
        """The day back to which it reaches, if it is backdated."""
        return self.reach or self.proposal.applies_from

    def start_if_closed(self, day: datetime.date) -> datetime.date:
        return max(day, self.proposal.starts or day)

    def _no_elector(self, member: str) -> str:
        message = _("{name} was not in the electorate when proposal {number} was made")
        return message.format(name=member, number=self.number)

    def closing(self, day: datetime.date, hands: Tally = NO_HANDS) -> Closing:
        """`hands` are of electors who gave no vote by name."""
        self._check_hands(hands)
        passed = self.procedure.carries(self.proposer, self.votes, hands)
        return Closing(day, self.number, *tally_of(self.votes, hands), passed, hands)

    def _check_hands(self, hands: Tally) -> None:
        if sum(hands) > len(self.yet_to_vote):
            message = _("that is {hands} hands, and the electors yet to vote are only {count}")
            reason = message.format(hands=sum(hands), count=len(self.yet_to_vote))
            raise self._refusal(reason, "electorate", "passes")

    def recounted(self, closing: Closing) -> Closing:
        if not self.secret:
            return self.closing(closing.date, closing.hands)
        self._check_hands(closing.hands)
        self._check_totals(closing)
        passed = closing.passed
        with suppress(NamesAreSecret):  # A rule that reads names was applied once, at the close.
            passed = self.procedure.carries(self.proposer, None, closing.tally)
        return Closing(closing.date, self.number, *closing.tally, passed, closing.hands)

    def _as_known(self) -> tuple[Votes, Tally]:
        if self.count and (self.secret or self.count.upheld):
            return None, self.count.tally
        return self.votes, self.hands

    def score(self, rules: Rules) -> Number:
        return self.procedure.under(rules).score(self.proposer, *self._as_known())

    def would_carry(self, procedure: Procedure) -> bool | None:
        """With the same votes, under other rules. None if that cannot be told."""
        votes, hands = self._as_known()
        if votes is not None:
            votes = {name: said for name, said in self.said.items() if name in procedure.electors}
        with suppress(NamesAreSecret):
            return procedure.carries(self.proposer, votes, hands)
        return None

    def failures(self) -> list[Failure]:
        votes, hands = self._as_known()
        return self.procedure.failures(self.proposer, votes or {}, hands)

    def grounds(self) -> list[str]:
        if self.count and not self.count.upheld:
            with suppress(NamesAreSecret):
                return self.procedure.grounds(self.proposer, *self._as_known())
        return []

    def need(self) -> Need | None:
        """What would carry it, if those yet to vote can. A secret ballot does not tell."""
        if self.secret:
            return None
        for procedure in self.procedure.from_now_on():
            is_later = procedure is not self.procedure
            if is_later and not self._carried_by(self.yet_to_vote, procedure):
                continue
            if (votes := self._needed(procedure)) is not None:
                return Need(votes, procedure.closes if is_later else None)
        return None

    def _carried_by(self, names: list[str], procedure: Procedure) -> bool:
        return procedure.carries(self.proposer, self.votes | dict.fromkeys(names, Choice.YES))

    def _needed(self, procedure: Procedure) -> int | None:
        # Where the rules name people, as a president's decree does, one voter may be enough.
        waiting = sorted(self.yet_to_vote, key=lambda name: not self._carried_by([name], procedure))
        counts = range(len(waiting) + 1)
        return next((n for n in counts if self._carried_by(waiting[:n], procedure)), None)

    def as_json(self) -> JsonObject:
        need = self.need() if self.status is Status.OPEN else None
        days = {
            "starts": self.proposal.starts,
            "applies_from": self.applies_from,
            "in_force": self.in_force,
        }
        return {
            **super().as_json(),
            "by": self.proposer,
            "game": self.game,
            "passed": self.status in (Status.PASSED, Status.WAITING),
            **{key: day.isoformat() if day else None for key, day in days.items()},
            "article": self.procedure.article("passes"),
            "hands": self.hands._asdict(),
            "needed": need.votes if need else None,
            "rivals": list(self.rivals),
            "beaten_by": self.beaten_by,
            "text": self.source.text,
        }
