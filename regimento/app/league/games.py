"""The game that a league plays.

Rules that are stored, or were sent by someone, never have a file opened: they get the copy that is
stored with them, or a shipped ruleset. Only a file on this computer brings in another beside it.
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from regimento.core import registry
from regimento.core.league.fold.fold import Fold
from regimento.core.league.rulebook import Rulebook
from regimento.core.league.state import LeagueState
from regimento.core.league.store.history import History
from regimento.core.rules import Rules, rules_of
from regimento.core.sources import MAX_BYTES, MAX_CHAIN, chain_of, shipped
from regimento.grammar import tree
from regimento.grammar.diagnostics import did_you_mean
from regimento.grammar.files import parse
from regimento.grammar.syntax import Source
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _, language
from regimento.support.text import read_text


def game_named(rules: Rules, state: LeagueState) -> str | None:
    """The game that some rules would have the league play."""
    if "game" not in rules.program.settings:
        return None
    asked = state.copy()
    asked.adopt(rules.code())
    name: str | None = asked.setting_or("game", None)
    return name


def stored_game(history: History, fold: Fold, name: str) -> Rulebook | None:
    founding = history.founding.games
    return fold.box.games.get(name) or (Rulebook(founding[name]) if name in founding else None)


def league_game(history: History, fold: Fold) -> tuple[str, Rulebook]:
    """The name and the text of the game that the league plays, on the fold's day."""
    if not (name := game_named(fold.rules, fold.state)):
        message = _('this league names no game; its rules can, with: let game = "dominoes/gatono"')
        raise RegimentoError(message)
    return name, stored_game(history, fold, name) or Rulebook(read_game(name))


def _is_here(source: Source) -> bool:
    with suppress(InputError):
        return read_text(source.name, MAX_BYTES) == source.text
    return False


def files_beside(name: str, sources: Iterable[Source]) -> list[Path]:
    """What a name may mean, beside each source that is a file here, and in the current folder."""
    folders = [Path(source.name).parent for source in sources if _is_here(source)]
    folders += [Path()] if folders else []
    return [folder / f"{name}{end}" for folder in folders for end in ("", ".rules")]


def files_for_proposal(name: str, amendment: Source) -> list[Path]:
    """A proposal may be anyone's, so it reaches only rule files, and no folder further up."""
    if Path(name).anchor or ".." in Path(name).parts:
        return []
    return [path for path in files_beside(name, [amendment]) if _is_rule_file(path)]


def _is_rule_file(path: Path) -> bool:
    return path.suffix.lower() == ".rules"


def read_game(name: str, files: Iterable[Path] = ()) -> tuple[Source, ...]:
    """The first of those files that is there, or else a shipped game."""
    own = next(filter(os.path.isfile, files), None)
    cannot_be_read = _("the game that these rules name, {game}, cannot be read:\n{cause}")
    if (path := own or shipped().get(name)) is None:
        cause = _("no shipped ruleset has that name, nor does a .rules file beside these")
        hint = did_you_mean(name, shipped())
        raise RegimentoError(cannot_be_read.format(game=name, cause=f"{cause}\n{hint}".strip()))
    try:
        chain = tuple(chain_of(Source(str(own or name), read_text(path, MAX_BYTES)), path))
        game = rules_of(chain).game
    except (RegimentoError, OSError) as error:
        # A mistake quotes its line, and this may be any private file.
        cause = str(error) if _is_rule_file(path) else _("this is not a rule file")
        raise RegimentoError(cannot_be_read.format(game=name, cause=cause)) from None
    if len(chain) > MAX_CHAIN:
        cause = _("more than {limit} files extend one another").format(limit=MAX_CHAIN)
        raise RegimentoError(cannot_be_read.format(game=name, cause=cause))
    if game is None:
        message = _("the game that these rules name, {game}, is a league and not a game")
        raise RegimentoError(message.format(game=name))
    return chain


@cache
def _titles() -> Mapping[str, tuple[tree.Phrase, bool]]:
    """Each with whether its game can be scored at a real table."""
    found = {}
    for name, path in shipped().items():
        with suppress(RegimentoError):  # A plugin's may be broken.
            chain = chain_of(Source(name, read_text(path, MAX_BYTES)), path)
            files = [parse(source)[0] for source in chain]
            named = next((file.game for file in files if file.game), None)
            if named and (title := files[-1].title):
                game = registry.games().get(named.text)
                found[name] = title, bool(game and game.scorer)
    return found


def shipped_games(scored: bool = False) -> dict[str, str]:
    """Their titles, by name."""
    return {
        name: title.in_language(language()).text
        for name, (title, has_scorer) in _titles().items()
        if has_scorer or not scored
    }
