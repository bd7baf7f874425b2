"""Reading ballots and voting in them. A member acts in their own name, and today."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regimento.app.actors import Actor, NotPermitted, Role
from regimento.app.amendments import drafts, trial
from regimento.app.league.change import Change, can_be_undone
from regimento.app.league.club import Club
from regimento.app.league.recording import future_warnings
from regimento.core.language.state import Refused
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.ballots.election import Election
from regimento.core.league.ballots.poll import Poll
from regimento.core.league.ballots.rivals import overlap
from regimento.core.league.fold import deadlines
from regimento.core.league.fold.fold import Fold
from regimento.core.league.names import clean_name, name_key
from regimento.core.league.standings.differences import Reversal, reversals
from regimento.core.league.store.entries import (
    BallotStep,
    Closing,
    Vote,
)
from regimento.core.league.store.history import holding, texts_in
from regimento.core.league.store.signatures import THE_SECRETARY
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, show_day
from regimento.support.jsontypes import JsonObject

Day = datetime.date | None


class BallotOutcome(NamedTuple):
    """A ballot just after an entry, with the later events that a backdated closing judged anew."""

    ballot: Ballot | Election
    warnings: list[str]
    reversals: list[Reversal]
    rivals: tuple[Ballot, ...] = ()  # as its ending leaves them
    remarks: Sequence[str] = ()  # on what changes only in wording, or only in logic

    def as_json(self) -> JsonObject:
        remarks: JsonObject = {"remarks": [*self.remarks]} if self.remarks else {}
        return self.ballot.as_json() | {"warnings": self.warnings} | remarks


def as_it_stands(fold: Fold, number: int) -> Ballot | Election:
    """One that is open is ready to be counted today."""
    poll = fold.box.poll(number)
    return poll if poll.closed else poll.as_of(fold.state, max(fold.today, fold.state.date))


def ballots_in(fold: Fold) -> list[Ballot | Election]:
    return [as_it_stands(fold, poll.number) for poll in fold.box.polls()]


def ballots(club: Club, actor: Actor) -> list[Ballot | Election]:
    return ballots_in(club.replay(actor).present())


def ballot(club: Club, actor: Actor, number: int) -> BallotOutcome:
    """One, with what its voters should know."""
    replay = club.replay(actor)
    fold = replay.present()
    found, warnings = as_it_stands(fold, number), []
    if isinstance(found, Ballot):
        warnings += [*trial.warnings_on(found, replay, fold), *overlaps(fold, number)]
    if found.secret and not found.closed:
        try:
            deadlines.secret_choices(replay.history, found, club.secrets.opened)
        except Refused as error:
            warnings.append(str(error))
    remarks = drafts.drift_of(found, fold).remarks if isinstance(found, Ballot) else []
    return BallotOutcome(found, warnings, [], remarks=remarks)


def entered_by_others(club: Club, actor: Actor, poll: Poll) -> dict[str, str]:
    """Who entered each vote that its voter did not. One with no signature came from a terminal."""
    replay = club.replay(actor)
    names, found = replay.present().names, {}
    for voter in poll.voted:
        signature = replay.history.entry(poll.entries[voter]).signature.resolved(names)
        if signature.entered_by != voter:
            found[voter] = signature.entered_by or THE_SECRETARY
    return found


def overlaps(fold: Fold, number: int) -> Iterator[str]:
    ballot = fold.box.find(number)
    for other in () if ballot.closed else fold.box.ballots.values():
        if other.number in (number, *ballot.rivals) or (other.closed and not other.waits):
            continue
        if other.deadline and other.deadline < ballot.date:
            continue
        if other.source.text == ballot.source.text:
            message = _("proposal {number} has the same text, and is still open")
            yield message.format(number=other.number)
        elif things := overlap(ballot, other):
            message = _(
                "proposal {number} is still open, and also changes {things}. If both pass, the "
                "later prevails, unless this one is proposed as its rival"
            )
            yield message.format(number=other.number, things=", ".join(things))


def next_number(change: Change) -> int:
    return max((poll.number for poll in change.before.box.polls()), default=0) + 1


def enter(change: Change, *steps: BallotStep) -> BallotOutcome:
    """Steps of one ballot, in the order of their days."""
    for step in steps:
        change.add(step)
    return _outcome(change, steps[-1].proposal, steps[-1].date)


def _outcome(change: Change, number: int, day: datetime.date) -> BallotOutcome:
    after = change.judge()
    warnings = future_warnings([day], change.today) + change.early_closings()
    # Whoever is typing up an old ballot is told how it stood then, and not how it now reads.
    then = change.as_of(day).trial()
    poll = as_it_stands(after if then.box.poll(number).closed else then, number)
    if not poll.closed and poll.deadline and poll.deadline < change.today:
        message = _(
            "the deadline, {date}, has passed. Votes dated up to then are taken until something "
            "later is recorded"
        )
        warnings.append(message.format(date=show_day(poll.deadline)))
    failures = poll.failures() if isinstance(poll, Ballot) else []
    warnings += dict.fromkeys([*map(str, failures), *change.trial()[0].failures()])
    is_sealed = poll.secret and not poll.closed
    return BallotOutcome(poll, warnings, [] if is_sealed else reversals(change.before, after))


def member_named(change: Change, name: str, article: str | None) -> str:
    names = change.before.names
    if name == change.signature.entered_by and name not in names:
        raise Refused([(article, _("you are in none of the league's events yet"))])
    try:
        return names.known(name)
    except RegimentoError as error:
        raise Refused([(article, str(error))]) from None


def as_typed(change: Change, name: str, member: str, day: datetime.date) -> str:
    """A name that events use stays, so that it means its own person if a merge is undone."""
    key = name_key(name)
    bodies = (entry.content.body for entry in change.history.events() if entry.content.date <= day)
    is_used = key != name_key(member) and key in map(name_key, texts_in(list(bodies)))
    return clean_name(name) if is_used else member


def check_is_own(change: Change, actor: Actor, name: str, day: datetime.date) -> None:
    if actor.role is Role.SECRETARY:
        return
    resolve = change.before.names.resolve
    if resolve(name) != resolve(actor.name or "") or day != change.today:
        raise NotPermitted(_("only the secretary may act for someone else, or on another day"))


def still_open(change: Change, number: int) -> Ballot | Election:
    """Once its closing is written, a ballot takes no entry, whatever its date."""
    try:
        return change.written.trial().box.find_open(number)
    except RegimentoError as error:
        for entry in holding(Closing, change.history.dated):
            if entry.content.proposal == number and entry.content.date > change.today:
                raise RegimentoError(f"{error}\n{can_be_undone(entry.number)}") from None
        raise


def _check_is_opened(poll: Poll, day: datetime.date) -> None:
    if day < poll.date:
        message = _("proposal {number} was only made on {date}")
        if isinstance(poll, Election):
            message = _("election {number} was only opened on {date}")
        raise RegimentoError(message.format(number=poll.number, date=show_day(poll.date)))


def open_on(change: Change, number: int, day: datetime.date) -> Ballot | Election:
    poll = still_open(change, number)
    _check_is_opened(poll, day)
    return poll


def checked_vote(change: Change, poll: Poll, by: str, choice: str, day: datetime.date) -> Vote:
    _check_is_opened(poll, day)
    poll.check_in_time(day)
    voter = member_named(change, by, poll.procedure.article("electorate", "passes"))
    poll.check_elector(voter)
    return poll.read_vote(as_typed(change, by, voter, day), choice, day, change.before.names)


def cast(change: Change, votes: Sequence[Vote]) -> BallotOutcome:
    outcome = enter(change, *votes)
    for voter in dict.fromkeys(change.before.names.resolve(each.by) for each in votes):
        if outcome.ballot.entries[voter] <= len(change.history.entries):
            message = _("{name} has a vote with a later date, and that is the one that counts")
            outcome.warnings.append(message.format(name=voter))
    return outcome


def vote(
    club: Club, actor: Actor, number: int, by: str, choice: str, day: Day = None
) -> BallotOutcome:
    """`choice` is yes, no or abstain, in either language, or the name of a nominee."""

    def work(change: Change) -> BallotOutcome:
        poll, date = still_open(change, number), day or change.today
        check_is_own(change, actor, by, date)
        return cast(change, [checked_vote(change, poll, by, choice, date)])

    return club.change(actor, work)
