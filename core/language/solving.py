"""The search behind `solve`, for the number at which a formula is zero.

It is the Illinois method, which is quick on smooth formulas. Halving takes over if that stalls.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from regimento.core.language.figures import Number
from regimento.core.language.runtime import rounded

_QUICK_STEPS, _MOST_STEPS = 30, 180
_CLOSE_ENOUGH = Fraction(1, 10**12)


class Search:
    """Yields each number to try, and must be told the formula's value for it."""

    def __init__(self, ends: Sequence[Number]) -> None:
        self._ends = ends
        self._value: Number = 0
        self.found: Number | None = None

    def tell(self, value: Number) -> None:
        self._value = value

    def __iter__(self) -> Iterator[Number]:
        if not self._ends:
            return
        old, new = self._ends[0], self._ends[-1]
        yield old
        at_old = self._value
        if not at_old:
            self.found = old
            return
        yield new
        at_new = self._value
        if at_old * at_new > 0:
            return
        for step in range(_MOST_STEPS):
            if not at_new or abs(Fraction(new - old)) <= _CLOSE_ENOUGH * (1 + abs(Fraction(new))):
                break
            share = Fraction(at_new, at_new - at_old) if step < _QUICK_STEPS else Fraction(1, 2)
            guess = rounded(new + share * (old - new))
            yield guess
            if self._value * at_new < 0:
                old, at_old = new, at_new
            else:
                at_old = Fraction(at_old, 2)
            new, at_new = guess, self._value
        self.found = new
