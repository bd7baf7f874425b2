"""Trying an amendment before the vote: on the history, with a newcomer, and in coming seasons."""

import datetime
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from regimento.app.amendments.drafts import Draft, draft_of, drift_of
from regimento.app.amendments.supposing import Supposed
from regimento.core.language.tables import Endless
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.ballots.poll import Status
from regimento.core.league.ballots.procedure import Procedure
from regimento.core.league.budgets import check_budgets, check_titles
from regimento.core.league.failures import brief
from regimento.core.league.fold.fold import Fold
from regimento.core.league.fold.replay import Replay, mention
from regimento.core.league.fold.titles import Titles
from regimento.core.league.standings.tables import table_of
from regimento.core.league.store.entries import NO_HANDS, Choice, RecordedEvent
from regimento.core.league.store.history import texts_in
from regimento.core.rules import Rules
from regimento.grammar.diagnostics import RulesError
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

_SEASONS_AHEAD = 2  # In the second, nobody has played at all.
_LONGEST_SEASON = datetime.timedelta(366)
_Troubles = Iterator[tuple[object, str]]  # each with what tells it from others


def warnings_about(
    draft: Draft, replay: Replay, fold: Fold, supposed: Supposed | None = None
) -> list[str]:
    """What would go wrong under it, though it checks. What would never end raises `Endless`."""
    if draft.game:
        return draft.drift.warnings
    found = list(draft.drift.warnings)
    if "passes" in draft.before.program.settings:  # or else it is not this amendment's doing
        found += deadlocks(draft.after, fold)
    troubles: dict[object, str] = {}
    ahead = list(_ahead(replay, fold, draft.after))
    for kind, text in (*_behind(supposed or Supposed.of(replay, draft)), *ahead):
        troubles.setdefault(kind, text)
    if troubles:
        with suppress(Endless):  # What fails already is not this amendment's doing.
            known = {kind for kind, _text in _ahead(replay, fold, draft.before)}
            troubles = {kind: text for kind, text in troubles.items() if kind not in known}
    return found + list(troubles.values())


def refuse_endless(draft: Draft, fold: Fold) -> None:
    """Before a whole history is run with it, since its tables are worked out at each season."""
    twin = fold.copy(())
    twin.suppose(draft.after)
    check_budgets(twin.state)


def warnings_on(ballot: Ballot, replay: Replay, fold: Fold) -> list[str]:
    """What the voters should know, while they can still vote."""
    if ballot.status is not Status.OPEN:
        return drift_of(ballot, fold).warnings
    try:
        return warnings_about(draft_of(fold, ballot), replay, fold)
    except Endless as error:
        return [brief(error)]
    except RulesError as error:
        message = _("the rules have changed since it was proposed, and it no longer fits: {cause}")
        return [message.format(cause=brief(error))]


def _behind(supposed: Supposed) -> _Troubles:
    message = _("tried on the history, this would fail: {cause}")
    for failure in supposed.skipped.values():
        if failure.place not in supposed.real.skipped:
            yield failure.place, message.format(cause=failure)
    for entry, error in supposed.refusals:
        if isinstance(error, RulesError) and isinstance(entry.content, RecordedEvent):
            cause = f"{mention(entry, supposed.rules)}: {_located(error)}"
            yield error.diagnostics[0].place, message.format(cause=cause)


def _ahead(replay: Replay, present: Fold, rules: Rules) -> _Troubles:
    fold = present.copy(())
    fold.watch([Titles()])
    fold.suppose(rules)
    state = fold.state
    fold.advance(state.date)
    yield from _look(fold, _("as the league stands, this would fail: {cause}"))
    newcomer, message = _("a newcomer"), _("with a newcomer, this would fail: {cause}")
    yield from _events_with(newcomer, replay, fold, message)
    state.admit([newcomer])
    yield from _look(fold, message)
    message = _("in a coming season, with a member who does not play, this would fail: {cause}")
    for _season in range(_SEASONS_AHEAD):
        if datetime.date.max - state.date > _LONGEST_SEASON:
            fold.advance(min(state.next_season, state.date + _LONGEST_SEASON))
            yield from _look(fold, message)


def _look(fold: Fold, message: str) -> _Troubles:
    for key in fold.rules.program.tables:
        try:
            for cause in table_of(fold, key).warnings[:1]:
                yield key, message.format(cause=cause)
        except Endless:
            raise
        except RulesError as error:
            yield key, message.format(cause=_located(error))
    check_titles(fold.state)
    procedure = Procedure(fold.rules, fold.state)
    unanimous = dict.fromkeys(procedure.electors, Choice.YES)
    voting = procedure.failures(next(iter(fold.state.members), ""), unanimous, NO_HANDS)
    for failure in (*fold.failures(), *fold.watcher(Titles).failures(fold), *voting):
        yield failure.place or (failure.article, failure.message), message.format(cause=failure)


def _events_with(newcomer: str, replay: Replay, fold: Fold, message: str) -> _Troubles:
    """The latest event of each kind again, with the newcomer in place of one of those it names."""
    latest = {entry.content.name: entry.content for entry in replay.history.events()}
    events = fold.events()
    for event in latest.values():
        named = [text for text in dict.fromkeys(texts_in(event.body)) if text in fold.names]
        for replaced in dict.fromkeys([*named[:1], *named[-1:]]):
            twin = fold.copy(())
            try:
                body = events.map_members(event.body, _Swap({replaced: newcomer}).__getitem__)
                again = partial(twin.state.raise_event, *twin.convert(event._replace(body=body)))
                twin.count(again)  # It may be one that starts a season.
            except RulesError as error:
                cause = f"{fold.rules.spell(event.name)}: {_located(error)}"
                yield error.diagnostics[0].place, message.format(cause=cause)
            except RegimentoError:
                pass  # The rules may well refuse a stranger.


class _Swap(dict[str, str]):
    def __missing__(self, name: str) -> str:
        return name


def _located(error: RulesError) -> str:
    return f"{brief(error)} ({error.diagnostics[0].place})"


def deadlocks(rules: Rules, fold: Fold) -> list[str]:
    message = _("this amendment leaves the club unable to amend its rules again: {cause}")
    return [message.format(cause=cause)] if (cause := _deadlock(rules, fold)) else []


def _deadlock(rules: Rules, fold: Fold) -> str | None:
    """Why today's members could not amend those rules, if they could not."""
    procedure = Procedure(rules, fold.state)
    if not procedure.article("passes"):
        return _("no article would say when a proposal passes")
    electors, proposers = procedure.electors, procedure.proposers()
    unanimous = dict.fromkeys(electors, Choice.YES)
    days = procedure.from_now_on()
    if any(day.carries(proposer, unanimous) for day in days for proposer in proposers):
        return None
    if not electors:
        return _("nobody would have a vote")
    if not proposers:
        return _("nobody could make a proposal")
    message = _("not even all its electors together, {count} today, could carry a proposal")
    return message.format(count=len(electors))
