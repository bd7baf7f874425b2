"""What a bot that searches needs of the engine, beyond its `Seat`."""

from regimento.core.language.state import Refused
from regimento.core.match.bots import Bot, Lot, play_out
from regimento.core.match.chance import quick_words
from regimento.core.match.game import Move
from regimento.core.match.table import Table
from regimento.core.registry import find_bot
from regimento.grammar.diagnostics import RulesError


def bot_named(name: str, table: Table) -> Bot:
    """The installed bot that would play at this table under that name."""
    return find_bot(name, table.game.name)[0]


def playout(table: Table, first: Move, seed: int, moves: int) -> None:
    """On an imagined table, make a move and then up to `moves` by lot, within the round."""
    round_number = table.round
    try:
        table.apply(first)
        if table.round == round_number:
            everyone = [Lot(table, quick_words(seed))] * (len(table.players) + 1)
            play_out(table, everyone, moves, one_round=True)
    except Exception as error:
        # Rules that fail in an imagined game must not stop the real one, which may never get there.
        if not isinstance(table.blame(error), RulesError | Refused):
            raise
