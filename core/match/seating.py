"""Who sits where. A seating never changes, so many matches can share one, and what it caches."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from regimento.grammar.diagnostics import did_you_mean
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _
from regimento.support.text import plain

REFEREE_NAMES = ("referee", "arbitro")
MAX_NAME = 40
MAX_SEATS = 100
Inputs = Mapping[str, Sequence[tuple[str, str]]]


class SeatingError(RegimentoError):
    """Players, teams or files that no game could start with."""


class Seating:
    def __init__(self, names: Sequence[str], teams: Iterable[Sequence[str]] = ()) -> None:
        self.names = tuple(names)
        self.players = players = tuple(range(len(names)))
        given = [tuple(self.find(name) for name in team) for team in teams]
        placed = [player for team in given for player in team]
        if len(set(placed)) < len(placed) or not all(given):
            raise SeatingError(_("each player can be in one team only, and no team can be empty"))
        self.members = (*given, *((player,) for player in players if player not in placed))
        self.sides = tuple(range(len(self.members)))
        self.side_of = tuple(next(s for s in self.sides if p in self.members[s]) for p in players)
        self.partners = tuple(
            tuple(other for other in self.members[self.side_of[p]] if other != p) for p in players
        )
        self.opponents = tuple(
            tuple(p for p in players if self.side_of[p] != s) for s in self.sides
        )
        self.after, self.before = (*players[1:], 0), (players[-1], *players[:-1])
        self.attributes: dict[str, dict[int, Any]] = {}
        self.inputs: Inputs = {}
        self.cache: dict[object, Any] = {}

    def find(self, name: str) -> int:
        if name in self.names:
            return self.names.index(name)
        for seat, known in enumerate(self.names):
            if plain(known) == plain(name):
                return seat
        message = _("{name} is not at the table").format(name=name)
        raise SeatingError(f"{message}. {did_you_mean(name, self.names)}".rstrip(". "))

    def teams(self) -> list[list[str]]:
        return [[self.names[player] for player in members] for members in self.members]

    def alternating(self) -> "Seating":
        """The same teams, seated so that they take turns, if they do not already."""
        if all(self.side_of[p] == self.side_of[p % len(self.sides)] for p in self.players):
            return self
        queues = sorted(sorted(members) for members in self.members)
        order = sorted((turn, side, p) for side, q in enumerate(queues) for turn, p in enumerate(q))
        return Seating([self.names[player] for _turn, _side, player in order], self.teams())


def checked_names(players: Sequence[str]) -> list[str]:
    if not 0 < len(players) <= MAX_SEATS:
        raise SeatingError(_("a table has from 1 to {limit} players").format(limit=MAX_SEATS))
    names = [unicodedata.normalize("NFC", " ".join(name.split())) for name in players]
    for index, name in enumerate(names):
        if not 0 < len(name) <= MAX_NAME or not name.isprintable():
            message = _("a player's name has from 1 to {limit} visible characters")
            raise SeatingError(message.format(limit=MAX_NAME))
        if plain(name) in REFEREE_NAMES:
            raise SeatingError(_("no player may be called {name}").format(name=name))
        if plain(name) in map(plain, names[:index]):
            raise SeatingError(_("two players are called {name}").format(name=name))
    return names
