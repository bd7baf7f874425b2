"""An amendment before it is law: what it would change, whether it checks, and what to warn of."""

import datetime
from contextlib import suppress
from pathlib import Path, PurePath
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.app.league.games import game_named, league_game
from regimento.core import checkup
from regimento.core.drift import Drift, drift
from regimento.core.examples import run_examples
from regimento.core.league.ballots.ballot import Ballot
from regimento.core.league.ballots.poll import Status
from regimento.core.league.fold.fold import Fold
from regimento.core.league.rulebook import Amendment, Rulebook
from regimento.core.league.store.history import History
from regimento.core.rules import Rules
from regimento.core.sources import MAX_BYTES, with_adopted, with_files_beside
from regimento.grammar import tree
from regimento.grammar.diagnostics import RulesError, mistake, told_to_the_author
from regimento.grammar.files import parse
from regimento.grammar.syntax import Place, Source
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _, show_day
from regimento.support.text import decode, read_text


class Draft(NamedTuple):
    """A text that checks, with the rules just before it and just after."""

    source: Source
    game: str | None  # the one that it amends, unless it amends the regulation
    before: Rules
    after: Rules
    starts: datetime.date | None = None
    applies_from: datetime.date | None = None

    @property
    def drift(self) -> Drift:
        return drift(self.before, self.after)


class AmendmentText(NamedTuple):
    """An amendment that was typed or sent, where no file holds it."""

    text: str
    name: str = "amendment.rules"


def source_of(actor: Actor, amendment: AmendmentText | str | Path) -> Source:
    """Files on this computer are the secretary's alone to name."""
    if not isinstance(amendment, AmendmentText):
        actor.must_be_secretary()
        source = Source(str(amendment), read_text(amendment, MAX_BYTES))
        return with_files_beside(source, Path(amendment))
    data = amendment.text[: MAX_BYTES + 1].encode(errors="replace")
    if len(data) > MAX_BYTES:
        message = _("the file is larger than the limit of {size} kB")
        raise InputError(amendment.name, message.format(size=MAX_BYTES // 1000))
    return with_adopted(Source(amendment.name, decode(data, amendment.name)), None)


def parsed_amendment(source: Source) -> tree.File:
    """A file that at least looks like an amendment."""
    file, mistakes = parse(source)
    if mistakes:
        with told_to_the_author(source):
            raise RulesError(mistakes)
    if not file.title:
        hint = _('An amendment begins with a line such as: amendment "An easier majority"')
        raise mistake(Place(source, 0, 0), _("this file has no title"), hint)
    if not any(isinstance(line, tree.Article) for line in file.statements):
        hint = _("Add a heading such as: amend article 3")
        raise mistake(file.statements[0].place, _("this amendment changes nothing"), hint)
    return file


def _means(written: str, names: list[str]) -> bool:
    """Whether what follows `extends` is one of those names, or the same file in another folder."""
    files = [PurePath(name).stem for name in names if name.endswith(".rules")]
    return written in names or PurePath(written).name.removesuffix(".rules") in files


def _is_for_game(history: History, fold: Fold, extends: tree.Extends) -> bool:
    base, game = extends.base, game_named(fold.rules, fold.state)
    if base.text != game and _means(base.text, [each.name for each in history.rules.sources]):
        return False
    if game and _means(base.text, [game, *(s.name for s in league_game(history, fold)[1].base)]):
        return True
    message = _("this league does not go by {name}").format(name=base.text)
    hint = _("Leave this line out to amend its regulation.")
    if game:
        hint += " " + _('To amend its game, write: extends "{game}"').format(game=game)
    raise mistake(base.place, message, hint)


def loaded(
    history: History,
    fold: Fold,
    source: Source,
    for_game: bool = False,
    starts: datetime.date | None = None,
) -> Draft:
    """A text laid over the rules of the fold's day, and over those that are due to come."""
    extends = parsed_amendment(source).extends
    if (extends and _is_for_game(history, fold, extends)) or for_game:
        name, text = league_game(history, fold)
        return _placed(source, name, text, fold, starts)
    return _placed(source, None, fold.box.regulation, fold, starts)


def draft_from(
    history: History,
    fold: Fold,
    source: Source,
    for_game: bool = False,
    starts: datetime.date | None = None,
    applies_from: datetime.date | None = None,
) -> Draft:
    """The same, once it has passed every check."""
    draft = loaded(history, fold, source, for_game, starts)
    checkup.check(draft.after)
    draft.drift.refuse_misquotes()
    if draft.after.regulation.examples:
        own = run_examples(draft.after, only=source)
        if failures := [d for each in own if each.failure for d in each.failure.diagnostics]:
            with told_to_the_author(source):
                raise RulesError(failures)
    if applies_from:
        _check_reach(draft, fold, applies_from)
    return draft._replace(applies_from=applies_from)


def _check_reach(draft: Draft, fold: Fold, day: datetime.date) -> None:
    state = fold.state
    if draft.game:
        raise RegimentoError(_("matches that were played stay so; a game cannot be backdated"))
    if draft.starts:
        raise RegimentoError(_("an amendment can start later or be backdated, but not both"))
    if day > state.date or fold.season_of(day) != state.season:
        message = _(
            "an amendment can be backdated only to an earlier day of the season in which it is "
            "proposed, and {date} is not one"
        )
        raise RegimentoError(message.format(date=show_day(day)))
    reach = fold.box.regulation.backdated(Amendment(state.date, draft.source), day).start
    if reach != day:
        message = _(
            "this can be backdated only to {date}, when another amendment changed what it "
            "changes or builds on"
        )
        raise RegimentoError(message.format(date=show_day(reach)))


def _placed(
    source: Source, game: str | None, text: Rulebook, fold: Fold, starts: datetime.date | None
) -> Draft:
    start = max(fold.state.date, starts or fold.state.date)
    after = text.amended(Amendment(start, source)).on(start)
    return Draft(source, game, text.on(start), after, starts)


def draft_of(fold: Fold, ballot: Ballot) -> Draft:
    """A proposal where it stands among the amendments, or else where it would if it passed now."""
    text = fold.box.text_for(ballot.proposal)
    if ballot.status is not Status.PASSED:
        draft = _placed(ballot.source, ballot.game, text, fold, ballot.proposal.starts)
        return draft._replace(applies_from=ballot.applies_from)
    earlier = [each.source for each in text.amendments].index(ballot.source)
    versions = text.version(earlier), text.version(earlier + 1)
    return Draft(ballot.source, ballot.game, *versions, ballot.proposal.starts, ballot.applies_from)


def drift_of(ballot: Ballot, fold: Fold) -> Drift:
    """That of a stored proposal, which is never refused. None, if it has come to nothing."""
    with suppress(RulesError):
        if ballot.status in (Status.OPEN, Status.PASSED):
            return draft_of(fold, ballot).drift
    return Drift([], [], [])
