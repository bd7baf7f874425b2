"""Everyone against everyone in a grid, or round by round in a wall chart."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from regimento.app.league.rounds import side_name
from regimento.app.league.schedule.games import Game, Outcome
from regimento.core.language.figures import show_number
from regimento.core.language.runtime import Number
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject

WIDEST_GRID = 40


class Layout(StrEnum):
    BOTH_WAYS = "both_ways"  # each game is in the rows of both its sides
    HOME_AND_AWAY = "home_and_away"  # only in that of its first
    BY_ROUND = "by_round"


class Entrant(NamedTuple):
    name: str
    player: str  # who stands for it in a game: of a pair, the first
    points: str = ""


class Mark(NamedTuple):
    """A game, as one of its sides saw it."""

    text: str
    outcome: Outcome
    game: Game


class Row(NamedTuple):
    number: int
    entrant: Entrant
    cells: list[list[Mark]]


class CrossTable(NamedTuple):
    heading: str
    layout: Layout
    columns: list[str]
    rows: list[Row]
    is_chess: bool = False

    @property
    def has_points(self) -> bool:
        return any(row.entrant.points for row in self.rows)

    @property
    def legend(self) -> str:
        said = {
            Layout.BOTH_WAYS: _("Each result is that of the row's entrant."),
            Layout.HOME_AND_AWAY: _("The row is at home, and the column is away."),
            Layout.BY_ROUND: _("Each cell has the result, and the number of the opponent's row."),
        }
        if self.is_chess and self.layout is Layout.BY_ROUND:
            return _(
                "Each cell has the number of the opponent's row, w for White or b for Black, and "
                "the points. + and − are forfeits, and a requested bye's points are in brackets."
            )
        if self.is_chess:
            said[Layout.HOME_AND_AWAY] = _("The row has White, and the column has Black.")
        texts = {mark.text[:1] for row in self.rows for cell in row.cells for mark in cell}
        signs = [f"{sign}\xa0=\xa0{means}" for sign, means in _signs().values() if sign in texts]
        return f"{said[self.layout]} {', '.join(signs)}".strip()

    def as_json(self) -> JsonObject:
        rows: list[JsonObject] = [
            {
                "player": row.entrant.name,
                "points": row.entrant.points or None,
                "cells": [[mark.text for mark in cell] for cell in row.cells],
            }
            for row in self.rows
        ]
        said: JsonObject = {"heading": self.heading, "layout": self.layout.value}
        return said | {"columns": list(self.columns), "rows": list(rows)}


def _signs() -> dict[str, tuple[str, str]]:
    won, drawn, lost = _("W/D/L").split("/")
    return {
        Outcome.WON: (won, _("a win")),
        Outcome.DRAWN: (drawn, _("a draw")),
        Outcome.LOST: (lost, _("a loss")),
        "came": ("+", _("a win by walkover")),
        "absent": ("−", _("a loss by walkover")),
        Outcome.OPEN: ("·", _("still to be played")),
    }


def _sign(game: Game, seat: int, signs: dict[str, tuple[str, str]]) -> str:
    if game.result and game.result.absent:
        return signs["absent" if game.sides[seat] in game.result.absent else "came"][0]
    return signs[game.outcome(seat)][0]


def _abbreviated(names: Sequence[str]) -> list[str]:
    """Three letters, or the row's number where those would not tell two apart."""
    short = [name[:3].strip() for name in names]
    uses = Counter(short)
    short = [
        each if uses[each] == 1 else name[0] + (name.split()[-1][:2] if " " in name else name[-2:])
        for each, name in zip(short, names, strict=True)
    ]
    uses = Counter(short)
    if any(character.isdigit() for each in short for character in each):
        return [str(number) for number in range(1, len(names) + 1)]
    return [each if uses[each] == 1 else str(number) for number, each in enumerate(short, 1)]


def grid(heading: str, entrants: Sequence[Entrant], games: Sequence[Game]) -> CrossTable:
    """Of the games of two sides between those entrants."""
    players, signs = {entrant.player for entrant in entrants}, _signs()
    games = [g for g in games if len(g.sides) == 2 and all(s[0] in players for s in g.sides)]
    orders = {game.sides for game in games}
    has_returns = any(sides[::-1] in orders for sides in orders)
    cells: dict[tuple[str, str], list[Mark]] = defaultdict(list)
    for game in games:
        for own, other in [(0, 1)] if has_returns else [(0, 1), (1, 0)]:
            text = _sign(game, own, signs)
            if game.result and (scores := game.result.scores):
                text = f"{show_number(scores[own])}–{show_number(scores[other])}"
            mark = Mark(text, game.outcome(own), game)
            cells[game.sides[own][0], game.sides[other][0]].append(mark)
    rows = [
        Row(number, entrant, [cells[entrant.player, other.player] for other in entrants])
        for number, entrant in enumerate(entrants, 1)
    ]
    layout = Layout.HOME_AND_AWAY if has_returns else Layout.BOTH_WAYS
    return CrossTable(heading, layout, _abbreviated([each.name for each in entrants]), rows)


def _in_chess(game: Game, seat: int, opponent: str, points: Number | None) -> str:
    """As a chess wall chart has it: 12w½ is a draw with White against number 12."""
    result = "" if points is None else _points(points)
    if game.result and game.result.absent:
        result = _sign(game, seat, _signs())
    return opponent + _("w/b").split("/")[seat] + result


def _points(points: Number) -> str:
    return "½" if points * 2 == 1 else show_number(points)


def wall_chart(
    heading: str,
    entrants: Sequence[Entrant],
    games: Sequence[Game],
    chess_points: Mapping[tuple[str, int | None], Number] | None = None,
) -> CrossTable:
    """`chess_points` has what each round gave each player, with a board or without."""
    numbers = {entrant.player: str(number) for number, entrant in enumerate(entrants, 1)}
    rounds, signs = sorted({game.round or 0 for game in games}), _signs()
    cells: dict[tuple[str, int | None], list[Mark]] = defaultdict(list)
    for game in games:
        sides = [side_name(tuple(numbers[p] for p in s if p in numbers)) for s in game.sides]
        for seat, side in enumerate(game.sides):
            others = ",".join(sides[:seat] + sides[seat + 1 :]).replace(" ", "")
            text = _("bye") if game.is_bye else _sign(game, seat, signs) + others
            if chess_points is not None and len(game.sides) == 2:
                text = _in_chess(game, seat, others, chess_points.get((side[0], game.round)))
            for player in side:
                cells[player, game.round].append(Mark(text, game.outcome(seat), game))
    of_round = {game.round: game for game in games}
    for (player, number), points in (chess_points or {}).items():
        if number in of_round and not cells[player, number]:
            bye = of_round[number]._replace(sides=((player,),), result=None, board=None)
            cells[player, number].append(Mark(f"({_points(points)})", Outcome.BYE, bye))
    rows = [
        Row(number, entrant, [cells[entrant.player, each] for each in rounds])
        for number, entrant in enumerate(entrants, 1)
    ]
    columns = [_("R{number}").format(number=number) for number in rounds]
    return CrossTable(heading, Layout.BY_ROUND, columns, rows, chess_points is not None)
