"""The cheapest way to put everyone in twos. It is exact: rustworkx runs Edmonds' algorithm."""

from collections.abc import Sequence

import rustworkx

from regimento.core.league.pairing.costs import Cost, weights

Pair = tuple[int, int]
_HEAVIEST = 2**120  # The library counts in 128 bits, and doubles its weights.


class TooFine(Exception):
    """The costs have too many digits among them to be weighed exactly."""


def cheapest_pairs(
    count: int, allowed: Sequence[Pair], costs: Sequence[Cost], spare: Sequence[int]
) -> list[Pair] | None:
    """Of an odd count, the first of the `spare` without whom the rest can be paired is left out."""
    found = weights(costs, count // 2)
    top = max(found, default=0) + 1
    edges = [(a, b, top - weight) for (a, b), weight in zip(allowed, found, strict=True)]
    if count % 2:
        step = top * (count // 2 + 1)
        edges += ((each, count, (len(spare) - place) * step) for place, each in enumerate(spare))
    if top * count * count >= _HEAVIEST:
        raise TooFine
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(count + count % 2))
    graph.add_edges_from(edges)
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    if 2 * len(matched) < count:
        return None
    return sorted((min(pair), max(pair)) for pair in matched if count not in pair)
