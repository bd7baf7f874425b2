"""Ending a ballot: by a count, which enacts what passes, or by withdrawing it."""

import datetime
from collections.abc import Iterator

from regimento.app.actors import Actor
from regimento.app.amendments import drafts, trial
from regimento.app.amendments.voting import (
    BallotOutcome,
    Day,
    check_is_own,
    enter,
    open_on,
)
from regimento.app.league.change import Change
from regimento.app.league.club import Club
from regimento.core import checkup
from regimento.core.language.regulation import cite
from regimento.core.language.state import Refused
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.ballots.box import result_text
from regimento.core.league.ballots.election import Election
from regimento.core.league.ballots.poll import Poll
from regimento.core.league.fold import deadlines
from regimento.core.league.fold.fold import Fold
from regimento.core.league.store.entries import (
    MAX_COUNT,
    NO_HANDS,
    Closing,
    Tally,
    Vote,
    Withdrawal,
)
from regimento.core.rules import Rules
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, ngettext, show_day


def close(
    club: Club,
    actor: Actor,
    number: int,
    day: Day = None,
    hands: Tally = NO_HANDS,
    preview: bool = False,
) -> BallotOutcome:
    """Count the votes, and enact what passes. `hands` are of electors who gave no vote by name."""

    def work(change: Change) -> BallotOutcome:
        date = day or change.today
        poll = open_on(change, number, date)
        if poll.secret and preview:
            reason = _("a secret ballot shows no totals before it closes, so it has no preview")
            raise Refused([(poll.procedure.article("secret_ballot"), reason)])
        _check_is_last(change, number, date)
        return _end(change, _closing(change, poll, date, hands))

    actor.must_be_secretary()
    if not all(type(count) is int and 0 <= count <= MAX_COUNT for count in hands):
        raise RegimentoError(_("a count of hands is a whole number, and never below zero"))
    return club.change(actor, work, preview)


def _closing(change: Change, poll: Poll, day: datetime.date, hands: Tally) -> Closing:
    """A ballot never outlasts its deadline."""
    if poll.deadline and day > poll.deadline:
        for entry in change.as_of(day).history.due:
            if entry.content.proposal == poll.number and not any(hands):
                return entry.content
        day = poll.deadline
    return deadlines.closing_of(change.as_of(day), poll.number, day, change.unseal, hands)


def _end(change: Change, step: Closing | Withdrawal) -> BallotOutcome:
    """What takes effect may be a rival that was waiting for this."""
    outcome = enter(change, step)
    after, ended = change.judge(), outcome.ballot
    if isinstance(ended, Election):
        return outcome
    rivals = tuple(map(after.box.find, ended.rivals))
    for ballot in (ended, *rivals):
        if ballot.in_force and ballot.enacted:
            outcome.warnings.extend(_on_enactment(change, ballot, ballot.enacted, ballot.in_force))
    return outcome._replace(rivals=rivals)


def _on_enactment(
    change: Change, ballot: Ballot, day: datetime.date, start: datetime.date
) -> Iterator[str]:
    after = change.judge()
    draft = drafts.draft_of(after, ballot)
    checkup.check(draft.after)
    yield from _overrulings(after, ballot, draft.after)
    yield from draft.drift.warnings
    if not draft.game:
        yield from trial.deadlocks(draft.after, after)
    if ballot.applies_from != ballot.proposal.applies_from:
        message = _("it applies only from {date}, when another amendment changed what it changes")
        yield message.format(date=show_day(ballot.applies_from))
    if not draft.game and (count := _events_since(change, day, start)):
        message = ngettext(
            "it also applies to {count} later event that was already recorded",
            "it also applies to {count} later events that were already recorded",
            count,
        )
        yield message.format(count=count)


def _events_since(change: Change, closed: datetime.date, start: datetime.date) -> int:
    days = (entry.content.date for entry in change.history.events())
    return sum(day > closed and day >= start for day in days)


def _check_is_last(change: Change, number: int, day: datetime.date) -> None:
    for step in (entry.content for entry in reversed(change.history.dated)):
        if step.date > day and isinstance(step, Vote) and step.proposal == number:
            message = _("proposal {number} has a vote dated {date}, and cannot end before that")
            raise RegimentoError(message.format(number=number, date=show_day(step.date)))


def _overrulings(fold: Fold, ballot: Ballot, rules: Rules) -> list[str]:
    """The provisions that another amendment changed while this one was before the voters."""
    others = {
        other.source: other.number
        for other in fold.box.ballots.values()
        if other.number != ballot.number and other.in_force and other.in_force >= ballot.date
    }
    message = _(
        "amendment {number} also changed {article} after this was proposed; "
        "where the two differ, this one prevails"
    )
    found: dict[int, str] = {}
    for provision in rules.regulation.provisions():
        sources = [rules.sources[change.file] for change in provision.changes]
        if ballot.source in sources:
            found |= {others[each]: provision.citation for each in sources if each in others}
    return [message.format(article=cite(where), number=number) for number, where in found.items()]


def withdraw(club: Club, actor: Actor, number: int, day: Day = None) -> BallotOutcome:
    def work(change: Change) -> BallotOutcome:
        date = day or change.today
        poll = open_on(change, number, date)
        if isinstance(poll, Ballot):
            check_is_own(change, actor, poll.proposer, date)
        else:
            actor.must_be_secretary()
        _check_is_last(change, number, date)
        outcome = _end(change, Withdrawal(date, number))
        if counted := change.before.box.poll(number).count:
            message = _("ballot {number} had run to its deadline, and this sets aside: {result}")
            outcome.warnings.append(message.format(number=number, result=result_text(counted)))
        return outcome

    return club.change(actor, work)
