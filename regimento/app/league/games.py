"""The game that a league plays.

Rules that are stored, or were sent by someone, never have a file opened: they get the copy that is
stored with them, or a shipped ruleset. Only a file on this computer brings in another beside it.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from regimento.core.league.fold.fold import Fold
from regimento.core.league.rulebook import Rulebook, rules_of
from regimento.core.league.state import LeagueState
from regimento.core.league.store.history import History
from regimento.core.rules import Rules
from regimento.core.sources import MAX_BYTES, chain_of, shipped
from regimento.grammar.diagnostics import did_you_mean
from regimento.grammar.syntax import Source
from regimento.support.errors import InputError, RegimentoError
from regimento.support.i18n import _
from regimento.support.text import read_text


def game_named(rules: Rules, state: LeagueState) -> str | None:
    """The game that some rules would have the league play."""
    if "game" not in rules.program.settings:
        return None
    asked = state.copy()
    asked.adopt(rules.code())
    with asked.explaining():
        name: str | None = asked.setting("game")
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


def _files_meant(name: str, local: Iterable[Source]) -> Iterator[Path]:
    """Beside each source that holds the name and is a file here, or else in the current folder."""
    for source in local:
        with suppress(InputError):
            if Path(name).stem in source.text and read_text(source.name, MAX_BYTES) == source.text:
                for folder in (Path(source.name).parent, Path()):
                    yield from (folder / name, folder / f"{name}.rules")


def read_game(name: str, local: Iterable[Source] = ()) -> tuple[Source, ...]:
    """A `.rules` file that one of the `local` sources names, or else a shipped game."""
    cannot_be_read = _("the game that these rules name, {game}, cannot be read:\n{cause}")
    try:
        files = (path for path in _files_meant(name, local) if path.suffix.lower() == ".rules")
        own = next((path for path in files if path.is_file()), None)
        if (path := own or shipped().get(name)) is None:
            cause = [_("there is no such file or ruleset"), did_you_mean(name, shipped())]
            raise RegimentoError("\n".join(filter(None, cause)))
        chain = tuple(chain_of(Source(str(own or name), read_text(path, MAX_BYTES)), path))
        game = rules_of(chain).game
    except (RegimentoError, OSError, ValueError) as error:
        raise RegimentoError(cannot_be_read.format(game=name, cause=error)) from None
    if game is None:
        message = _("the game that these rules name, {game}, is a league and not a game")
        raise RegimentoError(message.format(game=name))
    return chain
