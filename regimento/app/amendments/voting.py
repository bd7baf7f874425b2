"""Proposing, voting, closing and withdrawing. A member acts in their own name, and today."""

import datetime
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from regimento.app.actors import Actor, NotPermitted, Role
from regimento.app.amendments import drafts, trial
from regimento.app.amendments.drafts import AmendmentText, Draft
from regimento.app.amendments.on_the_day import backdate
from regimento.app.league import games
from regimento.app.league.change import Change, can_be_undone
from regimento.app.league.club import Club
from regimento.app.league.recording import future_warnings
from regimento.core import checkup
from regimento.core.language.regulation import cite
from regimento.core.language.state import Refused
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.ballots.election import Election
from regimento.core.league.ballots.poll import Poll
from regimento.core.league.ballots.procedure import Procedure
from regimento.core.league.ballots.rivals import overlap
from regimento.core.league.fold import deadlines
from regimento.core.league.fold.fold import Fold
from regimento.core.league.names import clean_name, name_key
from regimento.core.league.standings.differences import Reversal, reversals
from regimento.core.league.store.entries import (
    MAX_COUNT,
    NO_GAMES,
    NO_HANDS,
    BallotStep,
    Closing,
    Games,
    Proposal,
    Tally,
    Vote,
    Withdrawal,
)
from regimento.core.league.store.history import holding, texts_in
from regimento.core.rules import Rules
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, ngettext, show_day
from regimento.support.jsontypes import JsonObject
from regimento.support.text import visible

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
        warnings += [*trial.warnings_on(found, replay, fold), *_overlaps(fold, number)]
    if found.secret and not found.closed:
        try:
            deadlines.secret_choices(replay.history, found, club.secrets.opened)
        except Refused as error:
            warnings.append(str(error))
    remarks = drafts.drift_of(found, fold).remarks if isinstance(found, Ballot) else []
    return BallotOutcome(found, warnings, [], remarks=remarks)


def _overlaps(fold: Fold, number: int) -> Iterator[str]:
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


def member_named(fold: Fold, name: str, article: str | None) -> str:
    try:
        return fold.names.known(name)
    except RegimentoError as error:
        raise Refused([(article, str(error))]) from None


def _as_typed(change: Change, name: str, member: str, day: datetime.date) -> str:
    """A name that events use stays, so that it means its own person if a merge is undone."""
    key = name_key(name)
    bodies = (entry.content.body for entry in change.history.events() if entry.content.date <= day)
    is_used = key != name_key(member) and key in map(name_key, texts_in(list(bodies)))
    return clean_name(name) if is_used else member


def _check_is_own(change: Change, actor: Actor, name: str, day: datetime.date) -> None:
    if actor.role is Role.SECRETARY:
        return
    resolve = change.before.names.resolve
    if resolve(name) != resolve(actor.name or "") or day != change.today:
        raise NotPermitted(_("only the secretary may act for someone else, or on another day"))


def propose(
    club: Club,
    actor: Actor,
    amendment: AmendmentText | str | Path,
    by: str,
    day: Day = None,
    starts: Day = None,
    for_game: bool = False,
    preview: bool = False,
    rival_of: int | None = None,
    applies_from: Day = None,
) -> BallotOutcome:
    def work(change: Change) -> BallotOutcome:
        date = day or change.today
        _check_is_own(change, actor, by, date)
        if starts and starts < date:
            raise RegimentoError(_("an amendment cannot start before it is proposed"))
        source, then = drafts.source_of(actor, amendment), change.replay.trial(on=date)
        draft = drafts.draft_from(change.history, then, source, for_game, starts, applies_from)
        procedure = Procedure(then.rules, then.state)
        proposer = member_named(change.before, by, procedure.article("may_propose", "electorate"))
        procedure.check_proposer(proposer)
        proposer = _as_typed(change, by, proposer, date)
        if rival_of is not None:
            _open_on(change, rival_of, date)
        number, file = next_number(change), visible(Path(source.name).name)
        brought = _games_to_bring(change, then, draft, not isinstance(amendment, AmendmentText))
        proposal = Proposal(date, number, proposer, file, source.text, starts, draft.game, brought)
        proposal = proposal._replace(
            language=source.language, translations=source.translations, examples=source.examples
        )
        warnings = trial.warnings_about(draft, change.replay, then)
        if applies_from:
            backdate(then.copy(()), draft.source, applies_from)  # which refuses what cannot be done
        outcome = enter(change, proposal._replace(rival_of=rival_of, applies_from=applies_from))
        outcome.warnings.extend(warnings)
        outcome.warnings.extend(_overlaps(change.as_of(date).trial(), number))
        return outcome._replace(remarks=draft.drift.remarks)

    return club.change(actor, work, preview)


def _games_to_bring(change: Change, fold: Fold, draft: Draft, is_local: bool) -> Games:
    if draft.game:
        if draft.game in fold.box.games:
            return NO_GAMES
        return {draft.game: games.league_game(change.history, fold)[1].base}
    name = games.game_named(draft.after, fold.state)
    if not name or games.stored_game(change.history, fold, name):
        return NO_GAMES
    if name == games.game_named(draft.before, fold.state) and name not in draft.source.text:
        return NO_GAMES  # The stored rules name it, and this amendment has no part in that.
    return {
        name: games.read_game(
            name, games.files_for_proposal(name, draft.source) if is_local else []
        )
    }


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


def _open_on(change: Change, number: int, day: datetime.date) -> Ballot | Election:
    poll = still_open(change, number)
    _check_is_opened(poll, day)
    return poll


def checked_vote(change: Change, poll: Poll, by: str, choice: str, day: datetime.date) -> Vote:
    _check_is_opened(poll, day)
    poll.check_in_time(day)
    voter = member_named(change.before, by, poll.procedure.article("electorate", "passes"))
    poll.check_elector(voter)
    return poll.read_vote(_as_typed(change, by, voter, day), choice, day, change.before.names)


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
        _check_is_own(change, actor, by, date)
        return cast(change, [checked_vote(change, poll, by, choice, date)])

    return club.change(actor, work)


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
        poll = _open_on(change, number, date)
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
        poll = _open_on(change, number, date)
        if isinstance(poll, Ballot):
            _check_is_own(change, actor, poll.proposer, date)
        else:
            actor.must_be_secretary()
        _check_is_last(change, number, date)
        return _end(change, Withdrawal(date, number))

    return club.change(actor, work)
