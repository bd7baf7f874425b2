"""Bots that can play any game."""

from regimento.core.hooks import hookimpl
from regimento.core.match.bots import Bot, by_lot
from regimento.plugins.bots.greedy import greedy
from regimento.plugins.bots.search import search
from regimento.support.i18n import N_


@hookimpl
def regimento_bots() -> list[Bot]:
    return [
        Bot("random", N_("Makes any legal move, by lot."), by_lot),
        Bot("greedy", N_("Makes the move that gains most at once."), greedy),
        Bot("search", N_("Tries its moves in imagined games: 200, or 500 as search@500."), search),
    ]
