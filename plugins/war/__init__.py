"""War, the Brazilian board game of secret objectives: its pieces, and a bot that plays it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from regimento.plugin import hookimpl
from regimento.plugin.text import N_

if TYPE_CHECKING:
    from regimento.plugin import Board, Bot, Chooser, Game, Scorer, Seat, Table


def _make_board(table: Table) -> Board:
    from regimento.plugins.war._board import WarBoard

    return WarBoard(table)


def _scorer_class() -> type[Scorer]:
    from regimento.plugins.war._scorer import WarScorer

    return WarScorer


def _greedy(seat: Seat) -> Chooser:
    from regimento.plugins.war._bot import Greedy

    return Greedy(seat).choose


@hookimpl
def regimento_game() -> Game:
    from regimento.plugin import Game
    from regimento.plugins.war._nouns import NOUNS
    from regimento.plugins.war._verbs import QUERIES, VERBS

    summary = N_("Territories, dice, cards and secret objectives.")
    return Game(
        "war", summary, (*NOUNS, *VERBS), _make_board, queries=QUERIES, scorer=_scorer_class
    )


@hookimpl
def regimento_bots() -> list[Bot]:
    from regimento.plugin import Bot

    return [Bot("greedy", N_("Heads for its objective by the cheapest conquests."), _greedy, "war")]
