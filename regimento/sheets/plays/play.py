"""One play of a game, as any program keeps it."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from regimento.support.i18n import _
from regimento.support.text import plain

Score = int | Decimal | str
_NUMBER = re.compile(r"[+-]?\d[\d.,]{0,30}")
_SUM = re.compile(r"(?:[+-]?\d{1,12}(?:\.\d{1,6})?)(?:[+-]\d{1,12}(?:\.\d{1,6})?)+")
_NOBODY = frozenset(("", "?", "nn", "n.n.", "bye", "anonymous", "anonymous player"))


@dataclass(frozen=True)
class Side:
    players: tuple[str, ...]
    score: Score | None = None
    won: bool = False


@dataclass
class Play:
    line: int
    date: str | None  # with its time of day, if that is known
    sides: list[Side]
    game: str = ""
    drawn: bool = False
    fault: str | None = None
    """Why no league could take it."""
    counts: bool = True
    """False if the program itself leaves it out of its figures."""
    turn: int = 0
    """Its place among the plays of its day, if the file has them in another order."""
    facts: dict[str, str] = field(default_factory=dict)
    """What else is known, under the name of the field that would take it."""

    @property
    def players(self) -> list[str]:
        return [name for side in self.sides for name in side.players]

    def settle(self) -> None:
        """Programs mark a tie by letting every side win."""
        if len(self.sides) > 1 and all(side.won for side in self.sides):
            self.sides = [Side(side.players, side.score) for side in self.sides]
            self.drawn = True
        if any(plain(name) in _NOBODY for name in self.players):
            self.fault = _("one of the players has no name")


@dataclass
class Plays:
    program: str
    plays: list[Play]
    notes: list[str] = field(default_factory=list)


def score_of(value: object) -> Score | None:
    """People type a score as its sum, such as 12+30-2. A word is no score."""
    if isinstance(value, int | Decimal):
        return value
    text = re.sub(r"\s", "", str(value)[:1000]).rstrip("+")
    if _SUM.fullmatch(text):
        return sum(map(Decimal, re.findall(r"[+-]?[\d.]+", text)))
    return text if _NUMBER.fullmatch(text) else None
