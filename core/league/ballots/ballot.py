"""One ballot, and how it is counted.

A ballot keeps the league as it stood when the proposal was made. The rules of that moment say who
votes and what carries, so nothing that passes meanwhile moves the goalposts.
"""

import datetime
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple

from regimento.core.language.reasons import TraceReader, outline
from regimento.core.league.ballots.texts import Text
from regimento.core.league.fold.fold import Fold
from regimento.core.league.state import LeagueState
from regimento.core.rules import Rules
from regimento.grammar.files import parse
from regimento.grammar.syntax import Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import N_, _, language, ngettext, show_day
from regimento.support.text import plain


class Choice(StrEnum):
    YES = N_("yes")
    NO = N_("no")
    ABSTAIN = N_("abstain")


class Status(StrEnum):
    OPEN = N_("open")
    PASSED = N_("passed")
    REJECTED = N_("rejected")
    WITHDRAWN = N_("withdrawn")


class Tally(NamedTuple):
    yes: int = 0
    no: int = 0
    abstain: int = 0

    def __str__(self) -> str:
        message = ngettext(
            "{yes} for, {no} against, {abstain} abstaining",
            "{yes} for, {no} against, {abstain} abstaining",
            self.abstain,
        )
        return message.format(**self._asdict())


NO_HANDS = Tally()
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
        with self._state.explaining():
            answer = copy_without_memo(self._state).setting("may_propose", member)
        return member in self.electors if answer is None else bool(answer)

    def proposers(self) -> list[str]:
        return [member for member in self._state.members if self.may_propose(member)]

    def _counting(self, proposer: str, votes: Mapping[str, Choice], hands: Tally) -> LeagueState:
        state = copy_without_memo(self._state)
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


def copy_without_memo(state: LeagueState) -> LeagueState:
    """A state to ask questions of. It shares its cells, which no question changes."""
    twin = copy(state)
    twin.forget()
    return twin


def tally_of(votes: Mapping[str, Choice], hands: Tally) -> Tally:
    cast = list(votes.values())
    return Tally(*(cast.count(choice) + n for choice, n in zip(Choice, hands, strict=True)))


@dataclass
class Ballot:
    number: int
    proposer: str
    date: datetime.date
    source: Source
    procedure: Procedure
    base: Text  # what it amends, as that stood when it was proposed
    starts: datetime.date | None = None  # the day that it asks for
    game: str | None = None  # the one whose text it amends, unless it amends the regulation
    brings: dict[str, tuple[Source, ...]] = field(default_factory=dict)  # games new to the fold
    said: dict[str, Choice] = field(default_factory=dict)  # each person's last word
    hands: Tally = NO_HANDS
    status: Status = Status.OPEN
    closed: datetime.date | None = None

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
        return tally_of(self.votes, self.hands)

    @property
    def in_force(self) -> datetime.date | None:
        """The day on which it takes effect, if it has passed."""
        if self.status is not Status.PASSED or self.closed is None:
            return None
        return max(self.closed, self.starts or self.closed)

    def carries(self, hands: Tally = NO_HANDS) -> bool:
        return self.procedure.carries(self.proposer, self.votes, hands)

    def grounds(self) -> list[str]:
        return self.procedure.grounds(self.proposer, self.votes, self.hands)

    def needed(self) -> int | None:
        """How many more votes in favour would carry it, if those yet to vote can."""

        def carried_by(names: list[str]) -> bool:
            votes = self.votes | dict.fromkeys(names, Choice.YES)
            return self.procedure.carries(self.proposer, votes)

        # Where the rules name people, as a president's decree does, one voter may be enough.
        waiting = sorted(self.yet_to_vote, key=lambda name: not carried_by([name]))
        return next((n for n in range(len(waiting) + 1) if carried_by(waiting[:n])), None)

    def as_json(self) -> dict[str, Any]:
        is_open = self.status is Status.OPEN
        days = {"starts": self.starts, "closed": self.closed, "in_force": self.in_force}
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
            "electorate": self.procedure.electors,
            "votes": {name: choice.value for name, choice in self.votes.items()},
            "hands": self.hands._asdict(),
            "yet_to_vote": self.yet_to_vote if is_open else [],
            "needed": self.needed() if is_open else None,
            "text": self.source.text,
        }


def ballots(fold: Fold) -> dict[int, Ballot]:
    """By the number of their proposal."""
    found: dict[int, Ballot] = fold.extras.setdefault("ballots", {})
    return found


def find_ballot(fold: Fold, number: int) -> Ballot:
    if number not in ballots(fold):
        message = _("there is no proposal {number}")
        raise RegimentoError(message.format(number=number))
    return ballots(fold)[number]


def open_ballot(fold: Fold, number: int) -> Ballot:
    ballot = find_ballot(fold, number)
    if ballot.status is Status.OPEN:
        return ballot
    message = _("the ballot on proposal {number} was closed on {date}")
    if ballot.status is Status.WITHDRAWN:
        message = _("proposal {number} was withdrawn on {date}")
    raise RegimentoError(message.format(number=number, date=show_day(ballot.closed)))
