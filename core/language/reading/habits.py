"""How each column writes what can be read in two ways: 03/04/2024, or 1.500.

Nothing is guessed. Cells that can be read only one way show their column's habit, and a cell that
could be read both ways is checked again once the whole column has been seen.
"""

from collections import Counter, defaultdict
from enum import StrEnum


class DateOrder(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


class Habit:
    """The evidence on one question, in one column."""

    def __init__(self, chosen: str | None = None) -> None:
        self.chosen = chosen
        self.seen: Counter[str] = Counter()

    def settle(self) -> None:
        if self.chosen is None and self.seen:
            self.chosen = self.seen.most_common(1)[0][0]


class Habits:
    def __init__(self, dates: DateOrder | None = None) -> None:
        self.date_order: dict[str, Habit] = defaultdict(lambda: Habit(dates))
        self.decimal_mark: dict[str, Habit] = defaultdict(Habit)
        self.consulted = False
        """Set by a cell whose reading may change when its column is settled."""

    def settle(self) -> None:
        for habit in (*self.date_order.values(), *self.decimal_mark.values()):
            habit.settle()
