"""A bracket, laid out to be drawn: trees of ties, in which a line joins a winner to the next tie.

The losers' bracket, a match for third place and a grand final are each a tree of their own.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

from regimento.app.league.rounds import Slot, Tie, Way
from regimento.app.league.schedule.games import Game
from regimento.core.league.standings.tables import Standings
from regimento.support.i18n import _
from regimento.support.jsontypes import JsonObject
from regimento.support.text import plain

COLUMNS = ("stage", "home", "away", "winner")
_CONSOLATION = re.compile(r"third|3rd|bronze|terceiro")


class End(NamedTuple):
    name: str | None
    awaited: str  # what stands there while it has no name
    score: str  # of each leg
    has_won: bool
    feeder: int | None  # the tie that a line comes from


class DrawnTie(NamedTuple):
    number: int
    stage: str
    ends: tuple[End, ...]
    winner: str | None
    games: list[Game]

    def as_json(self) -> JsonObject:
        first, second = self.ends
        return {
            "tie": self.number,
            "stage": self.stage,
            "first": first.name,
            "second": second.name,
            "scores": [first.score, second.score],
            "winner": self.winner,
            "fed_by": [first.feeder, second.feeder],
        }


class Column(NamedTuple):
    """It has as many places as the one before it, or half as many if it `joins` them."""

    stage: str
    places: list[DrawnTie | None]
    joins: bool


class Bracket(NamedTuple):
    trees: list[list[Column]]
    numbered: frozenset[int]  # the ties that an end awaits, though no line comes from them

    @property
    def ties(self) -> dict[int, DrawnTie]:
        found = (tie for tree in self.trees for column in tree for tie in column.places if tie)
        return {tie.number: tie for tie in sorted(found, key=lambda tie: tie.number)}


def ties_in_table(table: Standings) -> list[Tie]:
    """Who feeds whom is told by the names where they are known, and otherwise by the order."""
    names = [column.name for column in table.columns]
    stages: dict[str, list[dict[str, str]]] = defaultdict(list)
    for line in table.lines:
        row = dict(zip(names, table.texts(line), strict=True))
        stages[row["stage"].replace("_", " ")].append(row)
    ties: list[Tie] = []
    before: list[Tie] = []
    numbers = count(1)
    for step, (stage, rows) in enumerate(stages.items(), 1):
        way = Way.LOSER if _CONSOLATION.search(plain(stage)) else Way.WINNER
        slots = [_by_name(row[end] or None, ties) for row in rows for end in ("home", "away")]
        if len(before) == len(slots):
            taken = {slot.number for slot in slots}
            free = (tie.number for tie in before if tie.number not in taken)
            slots = [s if s.number else Slot(way, next(free, 0), s.name) for s in slots]
        own = [
            Tie(next(numbers), step, stage, (first, second), row["winner"] or None, [])
            for row, first, second in zip(rows, slots[::2], slots[1::2], strict=True)
        ]
        ties += own
        before = own if way is Way.WINNER and (len(own) > 1 or not before) else before
    return ties


def _by_name(name: str | None, earlier: Sequence[Tie]) -> Slot:
    for tie in reversed(earlier):
        if name and tie.winner and name in (slot.name for slot in tie.slots):
            return Slot(Way.WINNER if name == tie.winner else Way.LOSER, tie.number, name)
    return Slot(Way.PLACE, 0, name)


class _Drawing:
    def __init__(self, ties: Sequence[Tie], legs: Mapping[int, list[Game]]) -> None:
        self._legs = legs
        self._is_seeded = any(slot.name for tie in ties for slot in tie.slots)
        self._vacant: dict[int, list[bool]] = {}  # the ends to which nobody will ever come
        self._ways: dict[int, frozenset[Way]] = {}  # how the entrants of each tie have fared
        self._joined: set[int] = set()
        self.ties: dict[int, DrawnTie] = {}
        self.numbered: set[int] = set()
        for tie in sorted(ties, key=lambda tie: tie.step):
            self._vacant[tie.number] = [self._is_vacant(slot) for slot in tie.slots]
            self._ways[tie.number] = frozenset(map(self._fared, tie.slots))
            if not all(self._vacant[tie.number]):
                ends = tuple(self._end(tie, slot) for slot in tie.slots)
                games = legs.get(tie.number, [])
                self.ties[tie.number] = DrawnTie(tie.number, tie.stage, ends, tie.winner, games)

    def _is_vacant(self, slot: Slot) -> bool:
        if slot.name or not slot.number:
            return False
        if slot.way is Way.PLACE:
            return self._is_seeded
        ends = self._vacant.get(slot.number, [False])
        return all(ends) if slot.way is Way.WINNER else any(ends)

    def _fared(self, slot: Slot) -> Way:
        has_lost = slot.way is Way.WINNER and Way.LOSER in self._ways.get(slot.number, ())
        return Way.LOSER if has_lost or slot.way is Way.LOSER else Way.WINNER

    def _end(self, tie: Tie, slot: Slot) -> End:
        feeder, awaited = None, ""
        is_alike = self._ways.get(slot.number) == self._ways[tie.number]
        if slot.way is Way.WINNER and is_alike and slot.number in self.ties.keys() - self._joined:
            self._joined.add(feeder := slot.number)
        elif self._is_vacant(slot):
            awaited = _("bye")
        elif slot.number and not slot.name:
            messages = {
                Way.PLACE: _("seed {number}"),
                Way.WINNER: _("winner of #{number}"),
                Way.LOSER: _("loser of #{number}"),
            }
            awaited = messages[slot.way].format(number=slot.number)
            if slot.way is not Way.PLACE:
                self.numbered.add(slot.number)
        games = (each for each in self._legs.get(tie.number, []) if slot.name in each.names)
        scores = [game.score(game.names.index(slot.name or "")) for game in games]
        has_won = slot.name is not None and slot.name == tie.winner
        return End(slot.name, awaited, " · ".join(filter(None, scores)), has_won, feeder)

    def tree(self, root: DrawnTie, left: dict[int, DrawnTie]) -> list[Column]:
        """Its ties are taken out of those that are `left`."""
        columns: list[Column] = []
        places: list[DrawnTie | None] = [left.pop(root.number)]
        while ties := [tie for tie in places if tie]:
            feeders = [[end.feeder for end in tie.ends] if tie else [None, None] for tie in places]
            joins = any(all(two) for two in feeders)
            columns.insert(0, Column(ties[0].stage, places, joins))
            if len(places) > 2 * len(self.ties):  # Gaps could otherwise double without end.
                break
            numbers = [n for two in feeders for n in (two if joins else [two[0] or two[1]])]
            places = [left.pop(number) if number else None for number in numbers]
        return columns


def drawn(ties: Sequence[Tie], legs: Mapping[int, list[Game]]) -> Bracket | None:
    drawing = _Drawing(ties, legs)
    left, trees = dict(drawing.ties), list[list[Column]]()
    for root in reversed(drawing.ties.values()):
        if root.number in left:
            trees.append(drawing.tree(root, left))
    trees.sort(key=lambda tree: min(tie.number for tie in tree[0].places if tie))
    return Bracket(trees, frozenset(drawing.numbered)) if trees else None
