"""Whose fault it is when a match cannot go on: the mover's, the rules' or a plugin's."""

from regimento.core.language.regulation import cite
from regimento.core.language.runtime import Fault
from regimento.core.language.state import Refused
from regimento.core.match import own_moves
from regimento.core.match.game import Illegal
from regimento.core.match.state import MatchState
from regimento.grammar.diagnostics import RulesError, mistake
from regimento.support.errors import PluginError, RegimentoError, describe
from regimento.support.i18n import _


def blame(table: MatchState, error: Exception) -> Exception:
    if isinstance(error, Illegal):
        return Refused([(table.article_of(error.about), str(error))])
    explained = table.code.explain(error) if isinstance(error, Fault | ValueError) else None
    if explained or isinstance(error, RegimentoError):
        return explained or error
    return PluginError(table.game.name, describe(error))


def no_move(table: MatchState) -> RulesError:
    """The mistake in rules that forbid every move."""
    code = table.code
    sites = {}
    for key in code.moves:
        lister = getattr(table.board, f"list_{key}") if key in code.kinds else None
        for move in (lister(table.player) if lister else own_moves.of_kind(table, key))[:50]:
            if refusal := code.refusal[key](table, move):
                sites[refusal[0].citation] = refusal[0].place
    message = _("these rules leave {name} with no move").format(name=table.name_of(table.to_move))
    hint = _("Every move is forbidden, by {articles}.").format(articles=", ".join(map(cite, sites)))
    places = [*reversed(sites.values())] or [code.program.settings["next_player"].node.place]
    place = max(places, key=lambda each: each.source == code.program.newest)
    return mistake(place, message, hint if sites else "")
