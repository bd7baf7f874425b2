"""The cheapest way to put everyone in twos. It is exact: rustworkx runs Edmonds' algorithm."""

from collections.abc import Sequence

import rustworkx

from regimento.core.league.pairing.costs import Cost, weights

Pair = tuple[int, int]
_HEAVIEST = 2**120  # The library counts in 128 bits, and doubles its weights.


class TooFine(Exception):
    """The costs have too many digits among them to be weighed exactly."""


def cheapest_pairs(
    count: int, allowed: Sequence[Pair], costs: Sequence[Cost], spare: Sequence[Sequence[int]]
) -> list[Pair] | None:
    """Of an odd count one is left out, from the first tier of `spare` that lets the rest be paired.

    Within a tier the pairs' first cost chooses, and then its order, before any later cost.
    """
    if count % 2:
        allowed = [*allowed, *((each, count) for tier in spare for each in tier)]
        costs = [(0, *cost[:1], 0, *cost[1:]) for cost in costs]
        costs += [(rank, 0, place) for rank, tier in enumerate(spare) for place in range(len(tier))]
    found = weights(costs, (count + 1) // 2)
    top = max(found, default=0) + 1
    edges = [(a, b, top - weight) for (a, b), weight in zip(allowed, found, strict=True)]
    if top * count >= _HEAVIEST:
        raise TooFine
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count + count % 2))
    graph.add_edges_from(edges)
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matched) < count:
        return None
    return sorted((min(pair), max(pair)) for pair in matched if count not in pair)
