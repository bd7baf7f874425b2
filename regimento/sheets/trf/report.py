"""What a TRF file holds, and where on a line."""

import datetime
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

NUMBER, NAME, RATING = slice(4, 8), slice(14, 47), slice(48, 52)
POINTS, RANK = slice(80, 84), slice(85, 89)
DETAILS = {
    "sex": slice(9, 10),
    "fide_title": slice(10, 13),
    "federation": slice(53, 56),
    "fide_id": slice(57, 68),
    "birth_year": slice(69, 73),
}
"""By the names that an entry gives them. A league may be public, so it takes no whole birthday."""
BIRTH_DATE = slice(69, 79)
ROUNDS_START, ROUND_WIDTH = 89, 10
MOST_PLAYERS, MOST_ROUNDS = 9999, 200

WHITE, BLACK, NO_COLOUR = "w", "b", "-"
FORFEIT_WIN, FORFEIT_LOSS, GIVEN_BYE, ABSENT, BLANK = "+", "-", "U", "Z", " "
RATED = {"win": "1", "draw": "=", "loss": "0"}
UNRATED = {"win": "W", "draw": "D", "loss": "L"}
REQUESTED = {"full": "F", "half": "H", "zero": ABSENT}


class Cell(NamedTuple):
    """A player's round. One with an opponent and a blank result is still being played."""

    opponent: int = 0
    colour: str = NO_COLOUR
    result: str = BLANK


@dataclass
class Player:
    number: int
    name: str
    rating: int | None = None
    points: Fraction | None = None
    rank: int | None = None
    details: dict[str, str] = field(default_factory=dict)
    cells: list[Cell] = field(default_factory=list)
    line: int = 0

    def cell(self, round_number: int) -> Cell:
        return self.cells[round_number - 1] if round_number <= len(self.cells) else Cell()


@dataclass
class Report:
    name: str = ""
    is_round_robin: bool = False
    rounds_planned: int | None = None
    days: dict[int, datetime.date] = field(default_factory=dict)  # by round
    players: dict[int, Player] = field(default_factory=dict)  # by number
    not_to_be_paired: set[int] = field(default_factory=set)  # in the next round

    @property
    def rounds_paired(self) -> int:
        """Later rounds may already hold requested byes."""
        paired = (
            number
            for player in self.players.values()
            for number, cell in enumerate(player.cells, 1)
            if cell.opponent or cell.result == GIVEN_BYE
        )
        return max(paired, default=0)
