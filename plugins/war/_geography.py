"""Where each territory and its name go in the picture. It depends on the map alone."""

import math
from collections.abc import Iterator
from functools import lru_cache
from textwrap import wrap
from typing import NamedTuple

from regimento.plugins.war._atlas import Atlas

Point = tuple[float, float]

WIDTH = 420
RADIUS = 13
LINE = 11
_MARGIN = 28
_ROW = 56
_PASSES = 4


class Box(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def overlap(self, other: "Box") -> float:
        """The area in common, counting a little space round each."""
        across = min(self.left + self.width, other.left + other.width) - max(self.left, other.left)
        down = min(self.top + self.height, other.top + other.height) - max(self.top, other.top)
        return max(0, across + 3) * max(0, down + 1)


class Geography(NamedTuple):
    at: dict[str, Point]
    labels: dict[str, Box]
    height: int


def lines_of(name: str) -> list[str]:
    return wrap(name, 9, break_long_words=False)


def length_of(line: str) -> int:
    """A line is fitted to this, so that no typeface makes it reach its neighbour."""
    return round(
        sum(
            2.8 if each in "iíIÍljrtf " else 8 if each in "mwMW" else 6.8 if each.isupper() else 5.6
            for each in line
        )
    )


@lru_cache(maxsize=8)
def geography(atlas: Atlas) -> Geography:
    at = _places(atlas)
    return Geography(at, _labels(atlas, at), round(max(y for _x, y in at.values()) + 42))


def _places(atlas: Atlas) -> dict[str, Point]:
    """A map without positions gets a ring for each continent."""
    grid = {territory: land.at for territory, land in atlas.lands.items() if land.at}
    if len(grid) < len(atlas.lands):
        for index, inside in enumerate(atlas.members.values()):
            for place, territory in enumerate(inside):
                angle = math.tau * (place + 0.5) / len(inside)
                x, y = 1.5 * math.sin(angle), -1.7 * math.cos(angle)
                grid[territory] = (1.5 + 4.5 * (index % 2) + x, 1.7 + 4.6 * (index // 2) + y)
    step = (WIDTH - 2 * _MARGIN) / max(1, *(x for x, _y in grid.values()))
    return {each: (_MARGIN + x * step, _MARGIN + y * _ROW) for each, (x, y) in grid.items()}


def _spots(name: str, centre: Point) -> Iterator[Box]:
    """From the best to the worst: below the token, above it, and beside it."""
    (x, y), lines = centre, lines_of(name)
    width, height, gap = max(map(length_of, lines)), LINE * len(lines), RADIUS + 2
    corners = [
        (x - width / 2 + shift, top)
        for top in (y + gap, y - gap - height)
        for shift in (0, -5, 5, -10, 10)
    ]
    corners += [(x + gap + 2, y - height / 2), (x - gap - 2 - width, y - height / 2)]
    for left, top in corners:
        yield Box(max(1, min(left, WIDTH - 1 - width)), top, width, height)


def _labels(atlas: Atlas, at: dict[str, Point]) -> dict[str, Box]:
    """Each name in turn takes the spot where it covers least, until they settle."""
    tokens = {t: Box(x - RADIUS, y - RADIUS, 2 * RADIUS, 2 * RADIUS) for t, (x, y) in at.items()}
    spots = {each: list(_spots(atlas.name(each), at[each])) for each in at}
    near = {one: [t for t in at if math.dist(at[one], at[t]) < 2 * _ROW] for one in at}
    labels = {each: spots[each][0] for each in at}
    for _pass in range(_PASSES):
        for one in at:
            taken = [tokens[t] for t in near[one]] + [labels[t] for t in near[one] if t != one]
            costs = [sum(map(spot.overlap, taken)) for spot in spots[one]]
            labels[one] = spots[one][costs.index(min(costs))]
    return labels
