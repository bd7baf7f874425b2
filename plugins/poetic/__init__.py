"""Dominó Poético: words cut from poems, public hands and a growing poem. The game is rule text."""

from __future__ import annotations

from typing import TYPE_CHECKING

from regimento.plugin import Command, hookimpl
from regimento.plugin.text import N_

if TYPE_CHECKING:
    from typer import Typer

    from regimento.plugin import Board, Bot, Chooser, Game, Seat, Table


def _make_board(table: Table) -> Board:
    from regimento.plugins.poetic._board import PoemBoard

    return PoemBoard(table)


def _search(seat: Seat) -> Chooser:
    from regimento.plugins.poetic._bot import search

    return search(seat)


def _app() -> Typer:
    from regimento.plugins.poetic._commands import app

    return app


@hookimpl
def regimento_commands() -> list[Command]:
    return [Command("poetic", N_("Prepare a game of Dominó Poético."), _app)]


@hookimpl
def regimento_bots() -> list[Bot]:
    from regimento.plugin import Bot

    return [Bot("search", N_("Weighs each verse against the best answer."), _search, "poetic")]


@hookimpl
def regimento_game() -> Game:
    from regimento.plugin import Game
    from regimento.plugins.poetic._vocabulary import VOCABULARY

    return Game(
        "poetic",
        N_("Words cut from poems, public hands, and a poem that the players write with them."),
        VOCABULARY,
        _make_board,
        inputs={
            N_("work"): N_("A poem to cut into tiles. Give one file for each work."),
            N_("collection"): N_(
                "A central collection, in place of the works that it was cut from."
            ),
        },
        queries={
            N_("scan LINE"): N_("Shows a line's syllables and rhyme, without playing it."),
            N_("sheet NAME"): N_("Shows a player's tiles."),
        },
    )
