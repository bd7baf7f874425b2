"""War, the Brazilian board game of secret objectives: its pieces, and a bot that plays it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from regimento.core.hooks import hookimpl
from regimento.core.match.bots import Bot
from regimento.core.match.game import Board, Game, Move
from regimento.plugins.war._nouns import NOUNS
from regimento.plugins.war._verbs import QUERIES, VERBS
from regimento.support.i18n import N_

if TYPE_CHECKING:
    from regimento.core.match.bots import Seat
    from regimento.core.match.table import Table


def _make_board(table: "Table") -> Board:
    from regimento.plugins.war._board import WarBoard

    return WarBoard(table)


def _greedy(seat: "Seat") -> Callable[[], Move]:
    from regimento.plugins.war._bot import Greedy

    return Greedy(seat).choose


@hookimpl
def regimento_game() -> Game:
    summary = N_("Territories, dice, cards and secret objectives.")
    return Game("war", summary, (*NOUNS, *VERBS), _make_board, queries=QUERIES)


@hookimpl
def regimento_bots() -> Sequence[Bot]:
    return [Bot("greedy", N_("Heads for its objective by the cheapest conquests."), _greedy, "war")]
