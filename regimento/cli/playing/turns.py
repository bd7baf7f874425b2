"""Making moves and taking them back, for people and for bots."""

import time
from collections.abc import Iterator, Sequence

from regimento.core.language.runtime import BUDGET
from regimento.core.language.state import Refused
from regimento.core.match import bots
from regimento.core.match.bots import Chooser
from regimento.core.match.game import PUBLIC, Move
from regimento.core.match.match import Match
from regimento.core.match.table import Table
from regimento.core.registry import find_bot
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

_SECONDS_BEFORE_DOUBT = 1
_MOST_STEPS = 30_000_000
_QUICK_BOTS = ("greedy", "random")


class EndlessMatch(RegimentoError):
    def __init__(self, match: Match) -> None:
        aimless = next((name for name, kind in match.bots.items() if kind == "random"), None)
        message = _(
            "this match does not end: bots played {limit} moves in a row. "
            "Check the article that ends it, or seat stronger bots"
        )
        if aimless:
            message = _(
                "this match is unfinished after {limit} moves by bots in a row. A random bot does "
                "not try to win, and some games never end by luck: seat {name}:greedy instead. "
                "If that does not end either, check the article that ends the match"
            )
        super().__init__(message.format(limit=bots.MAX_BOT_MOVES, name=aimless))


def people(match: Match) -> list[int]:
    return [seat for seat, name in enumerate(match.players) if name not in match.bots]


def bot_for(match: Match, name: str) -> str | None:
    """The kind of bot that moves under a name. With no person seated, the referee draws lots."""
    return match.bots.get(name) if people(match) else match.bots.get(name, "random")


def can_be_numbered(match: Match, moves: Sequence[Move]) -> bool:
    """Not so for a question whose answers are numbers themselves."""
    return not (match.table.questions and any(str(move).split()[-1].isdecimal() for move in moves))


def spelled_out(match: Match, text: str, seconds: float = 0) -> str:
    """The move that a number in the list stands for. Any other text is left as it is."""
    if text.isdecimal() and len(text) < 10 and not match.over:
        moves = match.legal_moves(seconds)
        if can_be_numbered(match, moves) and 0 < int(text) <= len(moves):
            return str(moves[int(text) - 1])
    return text


def answer(match: Match, viewer: int | None, text: str) -> str | None:
    with match.table.guarded():
        return match.table.board.answer(viewer, text)


def make(match: Match, text: str, seconds: float = 0, by: str | None = None) -> Iterator[None]:
    """Make a move, or those of a shorthand, with a pause after each. The first takes the time."""
    table, series = match.table, None
    if by is not None and match.seat_of(by) != table.to_move:
        match.play(text, seconds, by)
        yield
        return
    with table.guarded():
        if not (match.over or table.questions or table.to_move == PUBLIC):
            series = table.board.expand(table.to_move, text)
        for made, move in enumerate(series or [text]):
            try:
                match.play(move, 0 if made else seconds, None if made else by)
            except Refused:
                if made:
                    return
                raise
            yield


def _could_end(match: Match) -> bool:
    """Whether quick bots can finish from here. Slow ones would take hours to reach the limit."""
    for kind in _QUICK_BOTS:
        table = match.table.copy()
        table.quiet = True
        try:
            with table.guarded():
                seated = [find_bot(kind, table.game.name)] * len(table.players)
                spent = _play_metered(table, bots.choosers_for(table, seated, match.seed))
        except RegimentoError:
            return True
        if table.over:
            return True
        if spent > _MOST_STEPS:
            message = _("these rules take more than {limit} steps for one match among bots")
            raise RegimentoError(message.format(limit=_MOST_STEPS))
    return False


def _play_metered(table: Table, choosers: Sequence[Chooser]) -> int:
    """Play on until the match ends or reaches a limit, and tell how many steps the rules took."""
    spent, last = 0, table.moves + bots.MAX_BOT_MOVES
    while not table.over and table.moves < last and spent <= _MOST_STEPS:
        table.legal_moves()
        spent += BUDGET - table.fuel
        bots.play_out(table, choosers, 1)
        spent += BUDGET - table.fuel
    return spent


def bots_play(match: Match) -> Iterator[None]:
    """Let bots move until a person must, with a pause after each move."""
    doubt: float | None = time.monotonic() + _SECONDS_BEFORE_DOUBT
    made = 0
    while match.to_move and (kind := bot_for(match, match.to_move)):
        if made == bots.MAX_BOT_MOVES:
            raise EndlessMatch(match)
        if doubt and time.monotonic() > doubt and not people(match):
            doubt = None
            if not _could_end(match):
                raise EndlessMatch(match)
        match.play(match.suggest(kind))
        made += 1
        yield


def take_back(match: Match) -> list[str]:
    """Undo the last move that a person made, with the bots' replies, and tell what went."""
    own = [index for index, move in enumerate(match.history) if not bot_for(match, move.by)]
    if not match.history or (people(match) and not own):
        raise RegimentoError(_("there is no move to take back"))
    first = own[-1] if own else len(match.history) - 1
    undone = [move.said for move in match.history[first:]]
    del match.history[first + 1 :]
    match.undo()
    return undone


def hint(match: Match) -> Move | str:
    try:
        return match.suggest("search")
    except RegimentoError:  # Not every game can deal the unseen again, which a search needs.
        return match.suggest("greedy")
