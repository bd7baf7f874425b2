"""A tournament's rounds and its bracket, for whatever shows them.

A round is a recorded `pairing`. Its days, sides and results are what the rules keep in `fixtures`
and `reports`, and the bracket is their table of that name, as `tournaments/` declares them.
"""

import datetime
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from regimento.app.actors import Actor, NotPermitted
from regimento.app.league.club import Club
from regimento.app.league.publicity import look
from regimento.core.language.runtime import Number
from regimento.core.language.types import Type
from regimento.core.league.fold.fold import Fold
from regimento.core.league.standings.tables import table_of
from regimento.core.league.store.entries import Entry, RecordedEvent
from regimento.core.league.store.history import History, holding
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject

PAIRING = "pairing"
_BRACKET = "bracket"
_FIELDS = {
    "outing": {"round", "how", "points"},
    "fixture": {"round", "board", "day", "sides", "between", "leg"},
    "report": {"winners", "scores", "absent"},
}

Side = tuple[str, ...]
_Record = Mapping[str, Any]  # of the rules, by its fields' names


def side_name(side: Side) -> str:
    return " + ".join(side)


class Result(NamedTuple):
    winners: tuple[Side, ...]  # none in a draw
    scores: tuple[Number, ...]  # one for each side, if it was recorded by scores
    absent: tuple[Side, ...]  # who lost by walkover
    losers: tuple[Side, ...] = ()  # where the rules name them, as when both sides lose


class Board(NamedTuple):
    number: int
    sides: tuple[Side, ...]
    result: Result | None = None

    @property
    def is_bye(self) -> bool:
        return len(self.sides) == 1

    @property
    def is_open(self) -> bool:
        return not self.is_bye and self.result is None

    @property
    def players(self) -> list[str]:
        return [player for side in self.sides for player in side]

    def as_json(self) -> JsonObject:
        return {
            "board": self.number,
            "first": side_name(self.sides[0]),
            "second": None if self.is_bye else side_name(self.sides[1]),
            "sides": [list(side) for side in self.sides],
        }


class Round(NamedTuple):
    number: int
    date: datetime.date  # on which it is to be played
    entry: int
    boards: list[Board]

    def as_json(self) -> JsonObject:
        return {
            "round": self.number,
            "date": self.date.isoformat(),
            "entry": self.entry,
            "pairings": [board.as_json() for board in self.boards],
        }


class Way(StrEnum):
    PLACE = "placed"
    WINNER = "winner"
    LOSER = "loser"


class Slot(NamedTuple):
    """One end of a tie, fed by a place in the seeding, or by the winner or loser of a tie."""

    way: Way
    number: int
    name: str | None  # unless nobody is known, or nobody comes


class Tie(NamedTuple):
    number: int
    step: int  # ties of one step are played together
    stage: str
    slots: tuple[Slot, Slot]
    winner: str | None
    boards: list[tuple[int, int]]  # the round and the board of each leg that has been paired


class Tournament(NamedTuple):
    rounds: list[Round]
    ties: list[Tie]  # none, if there is no bracket


def tournament(
    club: Club, actor: Actor, on: datetime.date | None = None, season: int | None = None
) -> Tournament:
    replay, sight = look(club, actor)
    fold = replay.fold(on, season) if on or season else replay.present()
    if not sight.hidden(fold.rules).tables.isdisjoint(("pairings", _BRACKET)):
        raise NotPermitted(_("only the club's members may see this table"))
    return tournament_in(replay.history, fold)


def tournament_in(history: History, fold: Fold) -> Tournament:
    """It is empty in a league that has no rounds."""
    return Tournament(rounds_in(history, fold), _ties_in(fold))


def has_rounds(fold: Fold) -> bool:
    program = fold.rules.program
    fields = program.events[PAIRING].fields if PAIRING in program.events else ()
    return "next_round" in program.settings and {"round", "boards"} <= {f.name for f in fields}


def pairings_in(history: History, fold: Fold) -> list[Entry[RecordedEvent]]:
    """The entries of the tournament that is under way, in order."""
    if not has_rounds(fold):
        return []
    count = (fold.state.setting_or("next_round", 1) or 1) - 1
    events = holding(RecordedEvent, history.dated[: fold.done])
    return [entry for entry in events if entry.content.name == PAIRING][-count:] if count else []


def fields_of(fold: Fold, event: RecordedEvent) -> _Record:
    """With the names of today."""
    key, values = fold.convert(event)
    names = (field.name for field in fold.rules.program.events[key].fields)
    return dict(zip(names, values, strict=True))


def rounds_in(history: History, fold: Fold) -> list[Round]:
    fixtures = {(each["round"], each["board"]): each for each in _kept(fold, "fixtures")}
    rounds = []
    for entry in pairings_in(history, fold):
        fields = fields_of(fold, entry.content)
        day, boards = fields.get("day") or entry.content.date, []
        for number, seats in enumerate(fields["boards"], 1):
            if fixture := fixtures.get((fields["round"], number)):
                day = fixture["day"]
                boards.append(Board(number, fixture["sides"], _result(fold, fixture)))
            else:
                boards.append(Board(number, tuple((entrant,) for entrant in seats)))
        rounds.append(Round(fields["round"], day, entry.number, boards))
    return rounds


def side_at_board(fold: Fold, player: str, people: Sequence[str]) -> Side:
    """The player's side at a board that awaits a result between those people, if there is one."""
    boards = (each["sides"] for each in _kept(fold, "open_boards"))
    fitting = (sides for sides in boards if {p for side in sides for p in side} == set(people))
    return next((side for sides in fitting for side in sides if player in side), ())


def awaited(fold: Fold) -> set[frozenset[str]]:
    """The people at each board that awaits a result."""
    boards = (each["sides"] for each in _kept(fold, "open_boards"))
    return {frozenset(player for side in sides for player in side) for sides in boards}


def open_boards(fold: Fold) -> set[tuple[int, int]]:
    """The round and the number of each board that awaits a result."""
    return {(each["round"], each["board"]) for each in _kept(fold, "open_boards")}


def chess_points(fold: Fold) -> dict[tuple[str, int | None], Number] | None:
    """By player and round, under rules that keep `outings` as the chess rulesets do."""
    keep = fold.rules.program.keeps.get("outings")
    if keep is None or not _FIELDS["outing"].issubset(keep.type.item.labels):
        return None
    return {
        (player, outing["round"]): outing["points"]
        for player in fold.state.cells["outings"]
        if isinstance(player, str)
        for outing in _kept(fold, "outings", player)
    }


def _named(kind: Type, values: Sequence[object]) -> _Record:
    return dict(zip(kind.labels, values, strict=True))


def _kept(fold: Fold, name: str, key: object = ()) -> list[_Record]:
    """A list of records. One that a club's own rules keep in another shape is passed over."""
    keep = fold.rules.program.keeps.get(name)
    if keep is None or keep.type.item.flavour not in _FIELDS:
        return []
    if not _FIELDS[keep.type.item.flavour].issubset(keep.type.item.labels):
        return []
    return [_named(keep.type.item, each) for each in fold.state.cells[name].get(key, ())]


def _result(fold: Fold, fixture: _Record) -> Result | None:
    reports = _kept(fold, "reports", (fixture["between"], fixture["leg"]))
    if not reports:
        return None
    report, sides = reports[0], fixture["sides"]
    scores = [
        sum(points for scorers, points, *_more in report["scores"] if side[0] in scorers)
        for side in (sides if report["scores"] else ())
    ]
    return Result(
        tuple(side for side in sides if side[0] in report["winners"]),
        tuple(scores),
        tuple(side for side in sides if side[0] in report["absent"]),
        tuple(side for side in sides if side[0] in report.get("losers", ())),
    )


def _is_tie(kind: Type) -> bool:
    """A club's own rules may have a record of that name, in another shape."""
    if kind.flavour != "tie" or not {"number", "step", "first", "second"} <= set(kind.labels):
        return False
    fields = dict(zip(kind.labels, kind.parts, strict=True))
    return all(fields[end].labels == ("way", "number") for end in ("first", "second"))


def _ties_in(fold: Fold) -> list[Tie]:
    declared = fold.rules.program.tables.get(_BRACKET)
    if declared is None or not _is_tie(declared.subject.type):
        return []
    table, ties = table_of(fold, _BRACKET), []
    for line in table.lines:
        tie = _named(declared.subject.type, line.subject)
        shown = dict(zip((column.name for column in table.columns), table.texts(line), strict=True))
        first, second = (
            Slot(Way(tie[end][0]), tie[end][1], shown.get(end) or None)
            for end in ("first", "second")
        )
        legs = [(each["round"], each["board"]) for each in _kept(fold, "legs_of", tie["number"])]
        stage, winner = shown.get("stage", ""), shown.get("winner") or None
        ties.append(Tie(tie["number"], tie["step"], stage, (first, second), winner, legs))
    return ties
