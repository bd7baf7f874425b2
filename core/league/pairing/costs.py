"""Lists of costs, in order of priority, as single whole numbers that a search can add up."""

from collections.abc import Sequence
from itertools import zip_longest
from math import lcm

from regimento.core.language.runtime import Number

Cost = Sequence[Number]


def weights(costs: Sequence[Cost], terms: int) -> list[int]:
    """In a sum of `terms` of them, no saving in later costs makes up for an earlier one.

    Each cost is counted from its least value, so none is negative.
    """
    distinct = list(dict.fromkeys(map(tuple, costs)))
    totals = [0] * len(distinct)
    for column in zip_longest(*distinct, fillvalue=0):
        scale, least = lcm(*{value.denominator for value in column}), min(column)
        whole = [int((value - least) * scale) for value in column]
        room = max(whole) * terms + 1
        totals = [total * room + value for total, value in zip(totals, whole, strict=True)]
    known = dict(zip(distinct, totals, strict=True))
    return [known[tuple(cost)] for cost in costs]


def added(costs: Sequence[Cost]) -> list[Number]:
    return [sum(column) for column in zip_longest(*costs, fillvalue=0)]
