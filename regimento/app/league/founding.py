"""Starting a league."""

from collections.abc import Callable
from pathlib import Path

from regimento.app.actors import Actor
from regimento.app.league.change import Change
from regimento.app.league.club import Club, is_league_file
from regimento.app.league.games import files_beside, game_named, read_game, shipped_games
from regimento.core.language.regulation import cite
from regimento.core.language.written import quoted_in_rules
from regimento.core.league.budgets import check_budgets
from regimento.core.league.fold.replay import Replay
from regimento.core.league.names import clean_name
from regimento.core.league.state import LeagueState
from regimento.core.league.store.entries import Entry, Founding, encode, kind_of
from regimento.core.league.store.history import History
from regimento.core.league.store.journal import START, Batch, Journal
from regimento.core.rules import Rules, load, rules_of
from regimento.core.sources import shipped, title_in
from regimento.grammar.syntax import LANGUAGE_VERSION, Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

SIMPLEST = "leagues/simple"
_GAME_ARTICLE = """
article {number} "The game" pt "O jogo"
  > Matches are played under the ruleset {{game}}.
  pt> As partidas seguem as regras de {{game}}.
  let game = {game}
"""


def kinds() -> dict[str, str]:
    """The shipped rulesets that a league can start from, with their titles, the simplest first."""
    names = sorted(shipped().items(), key=lambda each: each[0] != SIMPLEST)
    games = shipped_games()
    return {name: title_in(name, path) for name, path in names if name not in games}


def own_rules(kind: str, title: str, game: str = "") -> Rules:
    """One of `kinds` under the club's name, and with a shipped game unless it has its own."""
    if kind not in kinds() or (game and game not in shipped_games()):
        raise RegimentoError(_("choose one of the kinds of league, and of the games"))
    base = load(kind)
    text = f"ruleset {quoted_in_rules(clean_name(title))}\nextends {quoted_in_rules(kind)}\n"
    if game and "game" not in base.program.settings:
        numbers = (each.citation.partition("-")[0] for each in base.regulation.articles)
        number = max(map(int, numbers), default=0) + 1
        text += _GAME_ARTICLE.format(number=number, game=quoted_in_rules(game))
    return rules_of([*base.sources, Source("club.rules", text)])


def found(
    club: Club,
    actor: Actor,
    origin: Rules | str | Path,
    fill: Callable[[Change], object] | None = None,
    preview: bool = False,
) -> list[str]:
    """A new league, under a ruleset or as another league began.

    It appears with all that `fill` adds to it, or not at all. Gives what to warn of.
    """
    actor.must_be_secretary()
    founding, batch = _founding(club, actor, origin), Batch(START, club.clock)
    row = batch.append(kind_of(founding), encode(founding))
    history = History(club.path, [Entry(row.number, founding, row.recorded, row.hash)])
    change = Change(Replay(history, club.today()), batch, club.secrets)
    if fill:
        fill(change)
    change.finish()
    if not preview:
        Journal.create(club.path, batch)
        club.secrets.add(list(change.sealed.values()))
    message = _("these rules can never be amended: {cause}")
    return [message.format(cause=cause)] if (cause := _why_unamendable(history.rules)) else []


def _why_unamendable(rules: Rules) -> str | None:
    """With no members yet, only what the text alone settles can be told."""
    settings = rules.program.settings
    if "passes" not in settings:
        return _("no article says when a proposal passes. One could, with `let passes`")
    if "electorate" not in settings or settings["electorate"].body.constant in ((), []):
        return _("no article gives anyone a vote. One could, with `let electorate`")
    if settings["passes"].body.constant is False:
        return _("under {article}, no proposal passes").format(
            article=cite(settings["passes"].citation)
        )
    if "may_propose" in settings and settings["may_propose"].body.constant is False:
        return _("nobody could make a proposal")
    return None


def _founding(club: Club, actor: Actor, origin: Rules | str | Path) -> Founding:
    if not isinstance(origin, Rules) and is_league_file(origin):
        return Club(origin, club.clock).replay(actor).history.founding
    rules = origin if isinstance(origin, Rules) else load(origin)
    if rules.game is not None:
        message = _("these are the rules of a game; a league can start from leagues/simple")
        raise RegimentoError(message)
    state = LeagueState(rules.code())
    state.stand_on(club.today())
    check_budgets(state)
    name = game_named(rules, state)
    files = [source for source in reversed(rules.sources) if source.name.lower().endswith(".rules")]
    games = {name: read_game(name, files_beside(name, files))} if name else {}
    return Founding(LANGUAGE_VERSION, rules.sources, games)
