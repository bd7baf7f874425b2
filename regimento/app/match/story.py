"""What has happened in a match. Moves, notes and points are announced to the whole table."""

from collections.abc import Sequence
from typing import NamedTuple

from regimento.app.actors import Actor
from regimento.core.language.runtime import Number
from regimento.core.match.match import Match, Played
from regimento.core.match.state import Award
from regimento.core.match.table import Table


class Outcome(NamedTuple):
    """A move, or with none the start, and what it led to."""

    played: Played | None
    notes: Sequence[str]
    awards: Sequence[Award]
    scores: Sequence[Number]  # by side
    dealt: int | None  # the round that began


class Narrator:
    """Tells of each move as it is made."""

    def __init__(self, table: Table | None = None) -> None:
        """Whatever has already happened on `table` goes untold."""
        self._awards = len(table.awards) if table else 0
        self._endings = len(table.endings) if table else 0

    def tell(self, match: Match, played: Played | None, table: Table) -> Outcome:
        """`table` is as the move left it."""
        is_dealt = len(table.endings) > self._endings and not table.over
        awards = table.awards[self._awards :]
        self._awards = len(table.awards)
        self._endings = len(table.endings)
        notes = played.notes if played else match.opening_notes
        return Outcome(
            played, notes, awards, tuple(table.scores), table.round if is_dealt else None
        )

    def latest(self, match: Match) -> Outcome:
        return self.tell(match, match.history[-1], match.table)


def retell(match: Match, actor: Actor) -> list[Outcome]:
    """The start, and then each move. No game has a secret move, so all actors hear the same."""
    narrator = Narrator()
    tables = match.positions() if match.history else [match.table]
    steps = zip([None, *match.history], tables, strict=True)
    return [narrator.tell(match, played, table) for played, table in steps]
