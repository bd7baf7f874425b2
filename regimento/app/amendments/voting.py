"""The secretary's part in a ballot: proposing, voting, closing and withdrawing."""

import datetime
from pathlib import Path
from typing import Any, NamedTuple

from regimento.app.amendments import drafts
from regimento.app.amendments.drafts import Draft
from regimento.app.league.recording import future_warnings
from regimento.core import checkup
from regimento.core.language.regulation import cite
from regimento.core.language.state import Refused
from regimento.core.league.ballots import entries, texts
from regimento.core.league.ballots.ballot import (
    NO_HANDS,
    Ballot,
    Choice,
    Procedure,
    Status,
    Tally,
    ballots,
    open_ballot,
)
from regimento.core.league.books import Change, replay
from regimento.core.league.fold.fold import Fold
from regimento.core.league.standings.differences import Reversal, reversals
from regimento.core.rules import Rules
from regimento.grammar.syntax import Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _, ngettext, show_day
from regimento.support.text import visible

Day = datetime.date | None


class Minute(NamedTuple):
    """A ballot just after an entry, with the later events that a backdated closing judged anew."""

    ballot: Ballot
    warnings: list[str]
    reversals: list[Reversal]

    def as_json(self) -> dict[str, Any]:
        return self.ballot.as_json() | {"warnings": self.warnings}


def _enter(change: Change, kind: str, day: datetime.date, **values: Any) -> Minute:
    change.add(kind, {"date": day.isoformat(), **entries.KINDS[kind].check(values)})
    after = change.judge()
    ballot = ballots(after)[values["proposal"]]
    return Minute(ballot, future_warnings([day.isoformat()]), reversals(change.before, after))


def _member(fold: Fold, name: str, article: str | None) -> str:
    try:
        return fold.names.known(name)
    except RegimentoError as error:
        raise Refused([(article, str(error))]) from None


def propose(
    change: Change,
    path: str | Path,
    by: str,
    day: Day = None,
    starts: Day = None,
    for_game: bool = False,
) -> Minute:
    day = day or datetime.date.today()
    if starts and starts < day:
        raise RegimentoError(_("an amendment cannot start before it is proposed"))
    then = replay(change.history, on=day)
    draft = drafts.read_draft(change.history, then, path, for_game, starts)
    procedure = Procedure(then.rules, then.state)
    proposer = _member(change.before, by, procedure.article("may_propose", "electorate"))
    entries.check_standing(procedure, proposer)
    known = ballots(change.before)
    minute = _enter(
        change,
        entries.PROPOSAL,
        day,
        proposal=max(known, default=0) + 1,
        by=proposer,
        file=visible(Path(path).name),
        text=draft.source.text,
        starts=starts and starts.isoformat(),
        game=draft.game,
        games=texts.packed(_games_to_bring(change, then, draft)) or None,
    )
    minute.warnings.extend(drafts.warnings_about(draft, then))
    for other in known.values():
        if other.status is Status.OPEN and other.source.text == draft.source.text:
            message = _("proposal {number} has the same text, and is still open")
            minute.warnings.append(message.format(number=other.number))
    return minute


def _games_to_bring(change: Change, fold: Fold, draft: Draft) -> dict[str, tuple[Source, ...]]:
    if draft.game:
        if draft.game in texts.game_texts(fold):
            return {}
        return {draft.game: drafts.league_game(change.history, fold)[1].base}
    name = texts.game_named(draft.after, fold.state)
    if not name or texts.game_text(change.history, fold, name):
        return {}
    return {name: texts.read_game(name, [draft.source.name])}


def _sitting(change: Change, number: int, day: Day) -> tuple[Ballot, datetime.date]:
    """A ballot that is open. One that has closed takes no entry, whatever its date."""
    ballot, day = open_ballot(change.before, number), day or datetime.date.today()
    if day < ballot.date:
        message = _("proposal {number} was only made on {date}")
        raise RegimentoError(message.format(number=number, date=show_day(ballot.date)))
    return ballot, day


def vote(change: Change, number: int, by: str, choice: Choice, day: Day = None) -> Minute:
    ballot, day = _sitting(change, number, day)
    voter = _member(change.before, by, ballot.procedure.article("electorate", "passes"))
    entries.check_elector(ballot, voter)
    minute = _enter(change, entries.VOTE, day, proposal=number, by=voter, choice=choice.value)
    if minute.ballot.said[voter] is not choice:
        message = _("{name} has a vote with a later date, and that is the one that counts")
        minute.warnings.append(message.format(name=voter))
    return minute


def close(change: Change, number: int, day: Day = None, hands: Tally = NO_HANDS) -> Minute:
    """Count the votes, and enact what passes. `hands` are of electors who gave no vote by name."""
    ballot, day = _sitting(change, number, day)
    _check_is_last(change, number, day)
    shown = hands._asdict() if any(hands) else None
    result = entries.result_of(ballot, hands)
    minute = _enter(change, entries.CLOSING, day, proposal=number, hands=shown, **result)
    if start := minute.ballot.in_force:
        after = change.judge()
        draft = drafts.draft_of(after, minute.ballot)
        checkup.check(draft.after)
        minute.warnings.extend(_overrulings(after, minute.ballot, draft.after))
        minute.warnings.extend(drafts.warnings_about(draft, after))
        if not draft.game and (count := _events_since(change, day, start)):
            message = ngettext(
                "it also applies to {count} later event that was already recorded",
                "it also applies to {count} later events that were already recorded",
                count,
            )
            minute.warnings.append(message.format(count=count))
    return minute


def _events_since(change: Change, closed: datetime.date, start: datetime.date) -> int:
    days = (item.date for item in change.history.items if item.kind == "event")
    return sum(day > closed and day >= start for day in days)


def _check_is_last(change: Change, number: int, day: datetime.date) -> None:
    for item in reversed(change.history.items):
        if item.date > day and item.kind == entries.VOTE and item.body["proposal"] == number:
            message = _("proposal {number} has a vote dated {date}, and cannot end before that")
            raise RegimentoError(message.format(number=number, date=show_day(item.date)))


def _overrulings(fold: Fold, ballot: Ballot, rules: Rules) -> list[str]:
    """The provisions that another amendment changed while this one was before the voters."""
    others = {
        other.source: other.number
        for other in ballots(fold).values()
        if other is not ballot and other.in_force and other.in_force >= ballot.date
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


def withdraw(change: Change, number: int, day: Day = None) -> Minute:
    day = _sitting(change, number, day)[1]
    _check_is_last(change, number, day)
    return _enter(change, entries.WITHDRAWAL, day, proposal=number)
