"""A bot that looks one move ahead, on a table where all that it cannot see has been dealt again."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regimento.plugin import Chooser, Move, Seat, Table


def lead(table: Table, player: int) -> float:
    """How far a player's side is ahead of the best of the others."""
    others = table.scores[:]
    own = others.pop(table.side_of[player])
    if table.setting("lowest_wins"):
        return float(min(others or [0]) - own)
    return float(own - max(others or [0]))


def greedy(seat: Seat) -> Chooser:
    def worth(imagined: Table | None, move: Move) -> tuple[float, ...]:
        outcome = gain = 0.0
        if imagined:
            table = imagined.copy()
            table.apply(move)
            outcome = bool(table.winners) * (1 if seat.player in table.winners else -1)
            gain = lead(table, seat.player)
            table.discard()
        return outcome, gain, seat.appraise(move), seat.random()

    def choose() -> Move:
        moves = seat.moves()
        if len(moves) == 1:
            return moves[0]
        try:
            imagined = seat.imagine()
        except NotImplementedError:
            imagined = None
        return max(moves, key=lambda move: worth(imagined, move))

    return choose
