"""A cheap way to fill boards of more than two seats.

No quick method is sure to find the cheapest. This one keeps making the best exchange for someone
who is badly placed, and stops at no cost at all, or when it has long found nothing better.
"""

from collections.abc import Sequence
from random import Random

Grid = Sequence[Sequence[int]]  # what each two cost
_PATIENCE = 1500  # exchanges without a gain
_MOST_TRIALS = 600_000


def board_sizes(sides: int, fewest: int, most: int) -> list[int]:
    """The fewest boards that seat the most sides, as even as they can be."""
    boards = min(-(-sides // most), sides // fewest)
    seated = min(sides, boards * most)
    return [(seated + boards - 1 - board) // boards for board in range(boards)]


class _Room:
    """Seats are numbered through the boards, with those of one side next to each other."""

    def __init__(self, sizes: Sequence[int], per_side: int, against: Grid, beside: Grid) -> None:
        self.boards: list[range] = []
        self._company: list[list[tuple[int, Grid]]] = []
        for size in sizes:
            board = range(len(self._company), len(self._company) + size * per_side)
            self.boards.append(board)
            self._company += (
                [
                    (other, beside if other // per_side == seat // per_side else against)
                    for other in board
                    if other != seat
                ]
                for seat in board
            )
        self.sitting = list(range(len(self._company)))

    def cost_at(self, seat: int) -> int:
        sitting = self.sitting
        return sum([grid[sitting[seat]][sitting[other]] for other, grid in self._company[seat]])

    def exchange(self, one: int, other: int) -> None:
        self.sitting[one], self.sitting[other] = self.sitting[other], self.sitting[one]

    def cost_if_exchanged(self, one: int, other: int) -> int:
        self.exchange(one, other)
        cost = self.cost_at(one) + self.cost_at(other)
        self.exchange(one, other)
        return cost


def cheap_seating(
    sizes: Sequence[int], per_side: int, against: Grid, beside: Grid
) -> list[list[int]]:
    """`sizes` counts the sides at each board. The same question always gets the same answer."""
    room, chance = _Room(sizes, per_side, against, beside), Random(0)
    seats = range(len(room.sitting))
    best, least = list(room.sitting), sum(map(room.cost_at, seats))
    moved_at = dict.fromkeys(seats, -len(seats))
    gained_at = 0
    for turn in range(_MOST_TRIALS // len(seats)):
        costs = list(map(room.cost_at, seats))
        if sum(costs) < least:
            best, least, gained_at = list(room.sitting), sum(costs), turn
        if least == 0 or turn - gained_at > _PATIENCE:
            break
        one = chance.choice([seat for seat in seats if costs[seat]])
        # Whoever has just moved stays, or the search would only go back and forth.
        free = [seat for seat in seats if seat != one and turn - moved_at[seat] > 2]
        chance.shuffle(free)
        other = min(
            free, key=lambda seat: room.cost_if_exchanged(one, seat) - costs[seat], default=one
        )
        room.exchange(one, other)
        moved_at[one] = moved_at[other] = turn
    return [[best[seat] for seat in board] for board in room.boards]
