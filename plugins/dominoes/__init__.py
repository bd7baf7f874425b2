"""Dominoes: tiles, hands, the boneyard and the layout. The games themselves are rule text."""

from regimento.core.hooks import hookimpl
from regimento.core.match.game import Game
from regimento.support.i18n import N_


@hookimpl
def regimento_game() -> Game:
    from regimento.plugins.dominoes._boards import make_board
    from regimento.plugins.dominoes._vocabulary import VOCABULARY

    return Game("dominoes", N_("Tiles, hands, a boneyard and the layout."), VOCABULARY, make_board)
