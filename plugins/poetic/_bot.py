"""The `search` bot of this game: it weighs each suggestion against the opponent's best answer.

The general one plays games out at random, and drafting verses for all those turns would take it
many seconds a move. Nothing here is hidden or left to chance, so two turns can be searched in full.
"""

from collections.abc import Sequence

from regimento.plugin import Chooser, Move, Seat, Table
from regimento.plugins.bots import lead
from regimento.plugins.poetic._board import PoemBoard
from regimento.plugins.poetic._moves import Laying, Pass

_MOST_APPROVALS = 10
_EFFORT_FOR_A_MOVE = 10
_MOVES_WEIGHED = 3


def search(seat: Seat) -> Chooser:
    def worth(table: Table) -> tuple[int, float]:
        outcome = bool(table.winners) * (1 if seat.player in table.winners else -1)
        return outcome, lead(table, seat.player)

    def answered(table: Table) -> tuple[int, float]:
        answers = () if table.over else table.legal_moves()
        return min((worth(_after(table, move)) for move in answers), default=worth(table))

    def choose() -> Move:
        moves = seat.moves()
        if _approving(moves):
            return moves[0]
        ranked = sorted(moves, key=seat.appraise, reverse=True)
        most = max(2, seat.effort // _EFFORT_FOR_A_MOVE) if seat.effort else _MOVES_WEIGHED
        # Over two turns, stalling looks better than giving the opponent a fresh verse. It would
        # ruin the poem, so it is only a way out of a loss.
        sound = [move for move in ranked[:most] if seat.appraise(move) >= 0] or ranked[:1]
        table = seat.imagine()
        weighed = {move: answered(_after(table, move)) for move in sound}
        if max(weighed.values())[0] < 0:
            weighed |= {move: answered(_after(table, move)) for move in ranked if move not in sound}
        return max(weighed, key=weighed.__getitem__)

    return choose


def _approving(moves: Sequence[Move]) -> bool:
    return not any(isinstance(move, Laying | Pass) for move in moves)


def _after(table: Table, move: Move) -> Table:
    """The table once a move has gone through, if everyone asked gives the first answer listed."""
    table = table.copy()
    table.apply(move)
    for _step in range(_MOST_APPROVALS):
        assert isinstance(table.board, PoemBoard)
        if table.over or not (table.referee_on_turn or table.board.move_pending):
            break
        table.apply(table.legal_moves()[0])
    return table
