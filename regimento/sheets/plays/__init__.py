"""The exports of programs that clubs leave. Each reader gives plays, whatever the league."""

from regimento.sheets.plays import bg_stats, boardgamegeek, pgn
from regimento.sheets.plays.fitting import sheet_of
from regimento.sheets.plays.play import Plays

__all__ = ["read_plays", "sheet_of"]


def read_plays(file: object, text: str) -> Plays | None:
    """None if the text is no such export."""
    return bg_stats.read(file, text) or boardgamegeek.read(file, text) or pgn.read(file, text)
