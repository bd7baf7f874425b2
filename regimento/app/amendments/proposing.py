"""Putting an amendment before the voters."""

from pathlib import Path

from regimento.app.actors import Actor
from regimento.app.amendments import drafts, trial
from regimento.app.amendments.drafts import AmendmentText, Draft
from regimento.app.amendments.on_the_day import backdate
from regimento.app.amendments.voting import (
    BallotOutcome,
    Day,
    as_typed,
    check_is_own,
    enter,
    member_named,
    next_number,
    open_on,
    overlaps,
)
from regimento.app.league import games
from regimento.app.league.change import Change
from regimento.app.league.club import Club
from regimento.core.league.ballots.procedure import Procedure
from regimento.core.league.fold.fold import Fold
from regimento.core.league.store.entries import (
    NO_GAMES,
    Games,
    Proposal,
)
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import visible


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
        check_is_own(change, actor, by, date)
        if starts and starts < date:
            raise RegimentoError(_("an amendment cannot start before it is proposed"))
        source, then = drafts.source_of(actor, amendment), change.replay.trial(on=date)
        draft = drafts.draft_from(change.history, then, source, for_game, starts, applies_from)
        procedure = Procedure(then.rules, then.state)
        proposer = member_named(change, by, procedure.article("may_propose", "electorate"))
        procedure.check_proposer(proposer)
        proposer = as_typed(change, by, proposer, date)
        if rival_of is not None:
            open_on(change, rival_of, date)
        number, file = next_number(change), visible(Path(source.name).name)
        brought = _games_to_bring(change, then, draft, not isinstance(amendment, AmendmentText))
        proposal = Proposal(date, number, proposer, file, source.text, starts, draft.game, brought)
        proposal = proposal._replace(
            language=source.language,
            translations=source.translations,
            examples=source.examples,
            adopted=source.adopted,
        )
        warnings = trial.warnings_about(draft, change.replay, then)
        if applies_from:
            backdate(then.copy(()), draft.source, applies_from)  # which refuses what cannot be done
        outcome = enter(change, proposal._replace(rival_of=rival_of, applies_from=applies_from))
        outcome.warnings.extend(warnings)
        outcome.warnings.extend(overlaps(change.as_of(date).trial(), number))
        return outcome._replace(remarks=draft.drift.remarks)

    return club.change(actor, work, preview)


def check_may_propose(club: Club, actor: Actor) -> None:
    """So that nobody writes a proposal only to learn that it cannot be theirs."""
    now = club.replay(actor).trial(on=club.today())
    procedure = Procedure(now.rules, now.state)
    if actor.name or not procedure.article("passes"):
        procedure.check_proposer(now.names.resolve(actor.name or ""))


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
