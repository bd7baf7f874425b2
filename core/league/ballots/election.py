"""An election to an office, among nominees, and its run-off.

A vote for a nominee is a `yes` with that name, and a `no` is a vote against them all.
"""

import datetime
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from regimento.core.league.ballots.poll import NoSuchChoice, Poll, Status, choice_of
from regimento.core.league.ballots.procedure import tally_of
from regimento.core.league.names import Names
from regimento.core.league.store.entries import NO_HANDS, Choice, Closing, Nomination, Tally, Vote
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject
from regimento.support.text import quoted


@dataclass(frozen=True)
class Election(Poll):
    nomination: Nomination
    nominees: tuple[str, ...]  # under the names of today
    backed: dict[str, str] = field(default_factory=dict)  # each voter's nominee
    winner: str | None = None
    runoff: int | None = None  # its number, unless it was called off

    @property
    def number(self) -> int:
        return self.nomination.proposal

    @property
    def office(self) -> str:
        return self.nomination.office

    @property
    def title(self) -> str:
        if self.nomination.runoff_of:
            return _("Run-off for {office}").format(office=self.office)
        return _("Election for {office}").format(office=self.office)

    @property
    def counts(self) -> dict[str, int] | None:
        """Each nominee's votes, the most first. None while it is secret."""
        if self.tally is None:
            return None
        counts = self.count.counts if self.count else self._counted()
        return dict(sorted(counts.items(), key=lambda pair: -pair[1]))

    @property
    def summary(self) -> str:
        if self.counts is None or self.tally is None:
            return super().summary
        return counts_text(self.counts, self.tally)

    @property
    def finalists(self) -> list[str]:
        """Who would meet in a run-off. Those who tie for its last place all do."""
        counts, places = self.counts or {}, self.procedure.runoff_places()
        if self.status is not Status.UNDECIDED or min(places, len(counts)) < 2:
            return []
        least = list(counts.values())[:places][-1]
        return [name for name, count in counts.items() if count >= least]

    def read_vote(self, voter: str, word: str, day: datetime.date, names: Names) -> Vote:
        if word in names and names.resolve(word) in self.nominees:
            return Vote(day, self.number, voter, Choice.YES, names.resolve(word))
        try:
            choice = choice_of(word)
        except NoSuchChoice:
            raise self._no_nominee() from None
        if choice is not Choice.YES:
            return Vote(day, self.number, voter, choice)
        if len(self.nominees) > 1:
            raise self._no_nominee()
        return Vote(day, self.number, voter, choice, self.nominees[0])

    def _no_nominee(self) -> NoSuchChoice:
        message = _("a vote in this election is for one of {names}, or is no or abstain")
        return NoSuchChoice(message.format(names=", ".join(map(quoted, self.nominees))))

    def with_choice(self, voter: str, vote: Vote, names: Names) -> Self:
        backed = {name: nominee for name, nominee in self.backed.items() if name != voter}
        if vote.choice is Choice.YES:
            if not vote.nominee or names.resolve(vote.nominee) not in self.nominees:
                raise self._no_nominee()
            backed[voter] = names.resolve(vote.nominee)
        elif vote.choice is None or vote.nominee:
            raise self._no_nominee()
        return replace(self, said=self.said | {voter: vote.choice}, backed=backed)

    def backers(self, nominee: str) -> list[str]:
        return [name for name in self.votes if self.backed.get(name) == nominee]

    def _counted(self) -> dict[str, int]:
        return {nominee: len(self.backers(nominee)) for nominee in self.nominees}

    def closing(self, day: datetime.date, hands: Tally = NO_HANDS) -> Closing:
        if any(hands):
            raise RegimentoError(_("an election is counted from its votes, with no show of hands"))
        return self._closing(day, tally_of(self.votes, NO_HANDS), self._counted())

    def _closing(self, day: datetime.date, tally: Tally, counts: Mapping[str, int]) -> Closing:
        """Only someone who leads alone can win, whatever the rules ask for besides."""
        most = max(counts.values())
        wins = list(counts.values()).count(most) == 1 and most > 0
        wins = wins and self.procedure.elects(self.nomination, _for_one(most, tally))
        return Closing(day, self.number, *tally, wins, counts=counts)

    def as_stored(self, closing: Closing, names: Names) -> Closing:
        """A closing under the names of today."""
        counts: Counter[str] = Counter()
        for name, count in closing.counts.items():
            counts[names.resolve(name)] += count
        return closing._replace(counts=dict(counts))

    def recounted(self, closing: Closing) -> Closing:
        if not self.secret:
            return self.closing(closing.date)
        self._check_totals(closing)
        counts = {name: closing.counts.get(name, 0) for name in self.nominees}
        tally = closing.tally._replace(yes=sum(counts.values()))
        return self._closing(closing.date, tally, counts)

    def check_nominees(self) -> None:
        if not self.procedure.electors:
            raise self._refusal(_("nobody would have a vote"), "electorate")
        if self.nomination.runoff_of:
            return
        offices = self.procedure.offices()
        if offices is not None and self.office not in offices:
            message = _("there is no office {office}; the rules have: {offices}")
            reason = message.format(office=quoted(self.office), offices=", ".join(offices))
            raise self._refusal(reason, "elective_offices")
        for name in self.nominees:
            if not self.procedure.may_stand(name, self.office):
                reason = _("{name} may not stand for {office}").format(
                    name=name, office=self.office
                )
                raise self._refusal(reason, "may_stand_for", "electorate")

    def as_json(self) -> JsonObject:
        return super().as_json() | {
            "office": self.office,
            "nominees": list(self.nominees),
            "runoff": self.runoff,
            "runoff_of": self.nomination.runoff_of,
            "passed": self.status is Status.DECIDED,
            "article": self.procedure.article("wins_election"),
            "votes": {name: self.backed.get(name, said.value) for name, said in self.votes.items()},
            "counts": self.counts,
            "elected": self.winner,
            "finalists": self.finalists,
        }


def _for_one(votes: int, tally: Tally) -> Tally:
    """An election as one nominee sees it: every other vote cast is against."""
    return Tally(votes, tally.yes + tally.no - votes, tally.abstain)


def counts_text(counts: Mapping[str, int], tally: Tally) -> str:
    parts = [f"{name} {count}" for name, count in counts.items()]
    if tally.no:
        parts.append(_("against all: {count}").format(count=tally.no))
    if tally.abstain:
        parts.append(_("abstentions: {count}").format(count=tally.abstain))
    return ", ".join(parts)
