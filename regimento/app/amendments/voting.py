"""Proposing, voting, closing and withdrawing. A member acts in their own name, and today."""

import datetime
from pathlib import Path
from typing import NamedTuple

from regimento.app.actors import Actor, NotPermitted, Role
from regimento.app.amendments import drafts
from regimento.app.amendments.drafts import AmendmentText, Draft
from regimento.app.league import games
from regimento.app.league.change import Change
from regimento.app.league.club import Club
from regimento.app.league.recording import future_warnings
from regimento.core import checkup
from regimento.core.language.regulation import cite
from regimento.core.language.state import Refused
from regimento.core.league.ballots.ballot import Ballot, Status
from regimento.core.league.ballots.procedure import Procedure
from regimento.core.league.fold.fold import Fold
from regimento.core.league.standings.differences import Reversal, reversals
from regimento.core.league.store.entries import (
    MAX_COUNT,
    NO_GAMES,
    NO_HANDS,
    BallotStep,
    Choice,
    Games,
    Proposal,
    Tally,
    Vote,
    Withdrawal,
)
from regimento.core.rules import Rules
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, ngettext, show_day
from regimento.support.jsontypes import JsonObject
from regimento.support.text import visible

Day = datetime.date | None


class BallotOutcome(NamedTuple):
    """A ballot just after an entry, with the later events that a backdated closing judged anew."""

    ballot: Ballot
    warnings: list[str]
    reversals: list[Reversal]

    def as_json(self) -> JsonObject:
        return self.ballot.as_json() | {"warnings": self.warnings}


def ballots(club: Club, actor: Actor) -> list[Ballot]:
    found = club.replay(actor).present().box.ballots
    return [found[number] for number in sorted(found)]


def ballot(club: Club, actor: Actor, number: int) -> BallotOutcome:
    """One, with what its voters should know."""
    fold = club.replay(actor).present()
    found = fold.box.find(number)
    return BallotOutcome(found, drafts.warnings_on(found, fold), [])


def _enter(change: Change, step: BallotStep) -> BallotOutcome:
    change.add(step)
    after = change.judge()
    warnings = future_warnings([step.date], change.today)
    ballot = after.box.find(step.proposal)
    warnings += dict.fromkeys(map(str, [*ballot.failures(), *after.failures()]))
    return BallotOutcome(ballot, warnings, reversals(change.before, after))


def _member(fold: Fold, name: str, article: str | None) -> str:
    try:
        return fold.names.known(name)
    except RegimentoError as error:
        raise Refused([(article, str(error))]) from None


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
) -> BallotOutcome:
    def work(change: Change) -> BallotOutcome:
        date = day or change.today
        _check_is_own(change, actor, by, date)
        if starts and starts < date:
            raise RegimentoError(_("an amendment cannot start before it is proposed"))
        source, then = drafts.source_of(actor, amendment), change.replay.trial(on=date)
        draft = drafts.draft_from(change.history, then, source, for_game, starts)
        procedure = Procedure(then.rules, then.state)
        proposer = _member(change.before, by, procedure.article("may_propose", "electorate"))
        procedure.check_proposer(proposer)
        known = change.before.box.ballots
        number, file = max(known, default=0) + 1, visible(Path(source.name).name)
        brought = _games_to_bring(change, then, draft, not isinstance(amendment, AmendmentText))
        proposal = Proposal(date, number, proposer, file, source.text, starts, draft.game, brought)
        proposal = proposal._replace(
            language=source.language, translations=source.translations, examples=source.examples
        )
        outcome = _enter(change, proposal)
        outcome.warnings.extend(drafts.warnings_about(draft, then))
        for other in known.values():
            if other.status is Status.OPEN and other.source.text == source.text:
                message = _("proposal {number} has the same text, and is still open")
                outcome.warnings.append(message.format(number=other.number))
        return outcome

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


def _sitting(change: Change, number: int, day: Day) -> tuple[Ballot, datetime.date]:
    """A ballot that is open. One that has closed takes no entry, whatever its date."""
    ballot, day = change.before.box.find_open(number), day or change.today
    if day < ballot.date:
        message = _("proposal {number} was only made on {date}")
        raise RegimentoError(message.format(number=number, date=show_day(ballot.date)))
    return ballot, day


def vote(
    club: Club, actor: Actor, number: int, by: str, choice: Choice, day: Day = None
) -> BallotOutcome:
    def work(change: Change) -> BallotOutcome:
        ballot, date = _sitting(change, number, day)
        _check_is_own(change, actor, by, date)
        voter = _member(change.before, by, ballot.procedure.article("electorate", "passes"))
        ballot.check_elector(voter)
        outcome = _enter(change, Vote(date, ballot.number, voter, choice))
        if outcome.ballot.said[voter] is not choice:
            message = _("{name} has a vote with a later date, and that is the one that counts")
            outcome.warnings.append(message.format(name=voter))
        return outcome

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
        ballot, date = _sitting(change, number, day)
        _check_is_last(change, number, date)
        outcome = _enter(change, ballot.closing(date, hands))
        if start := outcome.ballot.in_force:
            after = change.judge()
            draft = drafts.draft_of(after, outcome.ballot)
            checkup.check(draft.after)
            outcome.warnings.extend(_overrulings(after, outcome.ballot, draft.after))
            outcome.warnings.extend(drafts.warnings_about(draft, after))
            if not draft.game and (count := _events_since(change, date, start)):
                message = ngettext(
                    "it also applies to {count} later event that was already recorded",
                    "it also applies to {count} later events that were already recorded",
                    count,
                )
                outcome.warnings.append(message.format(count=count))
        return outcome

    actor.must_be_secretary()
    if not all(type(count) is int and 0 <= count <= MAX_COUNT for count in hands):
        raise RegimentoError(_("a count of hands is a whole number, and never below zero"))
    return club.change(actor, work, preview)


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
        ballot, date = _sitting(change, number, day)
        _check_is_own(change, actor, ballot.proposer, date)
        _check_is_last(change, number, date)
        return _enter(change, Withdrawal(date, ballot.number))

    return club.change(actor, work)
