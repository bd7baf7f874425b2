"""What is measured. Each measure is the ratio of two sums over the matches.

A column holds one number for each match of a batch. A measure has a column of its own, and is
divided by another: a win rate by the matches, and a way of ending by all the rounds that ended.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import cycle, islice, repeat
from operator import add, contains, gt, mul, not_
from typing import Any, NamedTuple

from regimento.core.language.runtime import Number
from regimento.core.match.table import Table
from regimento.simulation.plan import Plan, SeatedRules

Key = tuple[str, str]
"""The kind of a measure, and which one of that kind."""
Columns = dict[Key, Sequence[Number]]

GAMES, FINISHED, ENDED = ("games", ""), ("finished", ""), ("ended", "")
FIRST_MOVER, DRAWN, UNFINISHED = ("first_mover", ""), ("drawn", ""), ("unfinished", "")
MOVES, ROUNDS = ("moves", ""), ("rounds", "")
RATES = ("seat", "position", "bot", "first_mover", "drawn", "unfinished", "ending")
_DIVISORS = {"moves": FINISHED, "rounds": FINISHED, "ending": ENDED}
_ONLY_DIVISORS = ("games", "finished", "ended", "seats_of")


class Outcomes(NamedTuple):
    over: Sequence[bool]
    winners: Sequence[tuple[int, ...]]
    moves: Sequence[int]
    rounds: Sequence[int]
    ended: Sequence[int]  # how many rounds came to an end


class Results:
    """How the matches of a batch turned out.

    They are kept as numbers in a few long lists, since lists for each match would keep the garbage
    collector busy for a tenth of the time.
    """

    def __init__(self, games: int) -> None:
        self.first_movers: list[int] = []
        self.scores: list[Number] = []  # of each side, match after match
        self.by_rule: dict[Key, list[Number]] = defaultdict(lambda: [0] * games)
        self._outcomes: list[Any] = []

    def record(self, table: Table, first_mover: int) -> None:
        match, by_rule = len(self.first_movers), self.by_rule
        self.first_movers.append(first_mover)
        self.scores += table.scores
        self._outcomes += (table.over, table.winners, table.moves, table.round, len(table.endings))
        for ending in table.endings:
            by_rule["ending", ending][match] += 1
        for award in table.awards:
            by_rule["points", award.site.citation][match] += award.points

    @property
    def outcomes(self) -> Outcomes:
        fields = len(Outcomes._fields)
        return Outcomes(*(self._outcomes[field::fields] for field in range(fields)))

    def summaries(self) -> Iterator[tuple[object, ...]]:
        """The winners, the length and the scores of each match."""
        outcomes, sides = self.outcomes, len(self.scores) // len(self.first_movers)
        scores = (self.scores[side::sides] for side in range(sides))
        return zip(outcomes.winners, outcomes.moves, *scores, strict=True)


def divisor(measure: Key) -> Key | None:
    """The column that a measure is divided by, or `None` for a column that is no measure."""
    kind, which = measure
    if kind in _ONLY_DIVISORS:
        return None
    return ("seats_of", which) if kind == "bot" else _DIVISORS.get(kind, GAMES)


def columns(plan: Plan, seated: SeatedRules, matches: range, results: Results) -> Columns:
    over, winners, moves, rounds, ended = results.outcomes
    found: Columns = {
        GAMES: [1] * len(matches),
        FINISHED: over,
        UNFINISHED: list(map(not_, over)),
        DRAWN: list(map(gt, over, map(len, winners))),
        FIRST_MOVER: list(map(contains, winners, results.first_movers)),
        MOVES: list(map(mul, moves, over)),
        ROUNDS: list(map(mul, rounds, over)),
        ENDED: ended,
        **results.by_rule,
    }
    for index, player in enumerate(plan.players):
        in_turn = cycle([each.seats[index] for each in seated.arrangements])
        seats = islice(in_turn, matches.start % len(seated.arrangements), None)
        wins = found["seat", player.name] = list(map(contains, winners, seats))
        earlier = found.get(("bot", player.bot))
        found["bot", player.bot] = list(map(add, earlier, wins)) if earlier else wins
        if plan.rotate:
            found["position", str(index + 1)] = list(map(contains, winners, repeat(index)))
    for bot, count in Counter(player.bot for player in plan.players).items():
        found["seats_of", bot] = [count] * len(matches)
    return found
