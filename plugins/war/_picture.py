"""The board as a schematic SVG map, drawn to be read on a phone.

A territory is a token with its armies, whose outline and colour both tell the owner. Text and
lines take the page's own colour, so the map suits light and dark pages. It shows nothing secret.
"""

import math
from html import escape
from textwrap import wrap

from regimento.plugin.text import _
from regimento.plugins.war._atlas import Atlas
from regimento.plugins.war._position import Position

Point = tuple[float, float]

_WIDTH = 420
_MARGIN = 30
_ROW = 56
_LEGEND_ROW = 30
_RADIUS = 13
# For each colour: the fill, the ink, and the token's corners and their turn in degrees.
_TOKENS = {
    "white": ("#ffffff", "#000000", 24, 0),
    "black": ("#1c1c1c", "#ffffff", 4, 45),
    "red": ("#c62828", "#ffffff", 4, 0),
    "blue": ("#1565c0", "#ffffff", 6, 0),
    "yellow": ("#fdd835", "#000000", 5, -90),
    "green": ("#2e7d32", "#ffffff", 3, 90),
}
_TINTS = ("#e69f00", "#009e73", "#56b4e9", "#cc79a7", "#d55e00", "#8e7cc3")


def picture(board: Position) -> str:
    atlas = board.atlas
    at = _layout(atlas)
    bottom = max(y for _x, y in at.values()) + _ROW
    height = bottom + _LEGEND_ROW * math.ceil(len(board.colours) / 2)
    parts = [
        *_continents(atlas, at),
        *_borders(atlas, at),
        *(_territory(board, territory, at[territory]) for territory in atlas.territories),
        *_legend(board, bottom),
    ]
    label = _("The map, with the owner and armies of each territory")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height:.0f}" role="img" '
        f'aria-label="{escape(label)}" '
        'width="100%" style="max-width:44rem" font-family="sans-serif" font-size="10.5" '
        f'text-anchor="middle" fill="currentColor">{"".join(parts)}</svg>'
    )


def _layout(atlas: Atlas) -> dict[str, Point]:
    """Where each territory stands. A map without positions gets a ring for each continent."""
    grid = {territory: land.at for territory, land in atlas.lands.items() if land.at}
    if len(grid) < len(atlas.lands):
        for index, inside in enumerate(atlas.members.values()):
            for place, territory in enumerate(inside):
                angle = math.tau * (place + 0.5) / len(inside)
                x, y = 1.5 * math.sin(angle), -1.3 * math.cos(angle)
                grid[territory] = (1.5 + 4.5 * (index % 2) + x, 1.3 + 4 * (index // 2) + y)
    step = (_WIDTH - 2 * _MARGIN) / max(1, *(x for x, _y in grid.values()))
    return {each: (_MARGIN + x * step, _MARGIN + y * _ROW) for each, (x, y) in grid.items()}


def _line(a: Point, b: Point) -> str:
    return f"M{a[0]:.0f} {a[1]:.0f}L{b[0]:.0f} {b[1]:.0f}"


def _continents(atlas: Atlas, at: dict[str, Point]) -> list[str]:
    """Each continent is a broad tinted stroke along its inner borders."""
    shapes = []
    for index, inside in enumerate(atlas.members.values()):
        path = "".join(
            _line(at[one], at[other])
            for one in inside
            for other in (one, *atlas.neighbours[one])
            if other in inside and one <= other
        )
        shapes.append(
            f'<path d="{path}" stroke="{_TINTS[index % len(_TINTS)]}" stroke-width="46" '
            'stroke-linecap="round" opacity=".22" fill="none"/>'
        )
    return shapes


def _borders(atlas: Atlas, at: dict[str, Point]) -> list[str]:
    path = ""
    for one, near in atlas.neighbours.items():
        for other in (each for each in near if one < each):
            west, east = sorted((at[one], at[other]))
            if east[0] - west[0] > 0.8 * _WIDTH:  # round the back of the world
                path += _line(west, (0, west[1])) + _line(east, (_WIDTH, east[1]))
            else:
                path += _line(west, east)
    return [f'<path d="{path}" stroke="currentColor" opacity=".35" fill="none"/>']


def _token(colour: str, centre: Point, text: str = "") -> str:
    fill, ink, corners, turn = _TOKENS[colour]
    x, y = centre
    radius = _RADIUS * (0.55 + 0.4 / math.cos(math.pi / corners))
    angles = (math.radians(turn) + math.tau * corner / corners for corner in range(corners))
    points = " ".join(
        f"{x + radius * math.cos(a):.1f},{y + radius * math.sin(a):.1f}" for a in angles
    )
    size = 13 if len(text) < 3 else 10
    return (
        f'<polygon points="{points}" fill="{fill}" stroke="currentColor"/>'
        f'<text x="{x:.0f}" y="{y + size / 3:.0f}" fill="{ink}" font-size="{size}" '
        f'font-weight="bold">{text}</text>'
    )


def _territory(board: Position, territory: str, centre: Point) -> str:
    name, owner = board.atlas.name(territory), board.owner[territory]
    x, y = centre
    label = "".join(
        f'<text x="{x:.0f}" y="{y + _RADIUS + 12 + 10 * row:.0f}">{escape(line)}</text>'
        for row, line in enumerate(wrap(name, 11, break_long_words=False))
    )
    title = escape(f"{name}: {board.table.names[owner]}, {board.armies[territory]}")
    token = _token(board.colours[owner], centre, str(board.armies[territory]))
    return f"<g><title>{title}</title>{token}{label}</g>"


def _legend(board: Position, top: float) -> list[str]:
    entries = []
    for player, name in enumerate(board.table.names):
        x, y = _MARGIN + _WIDTH / 2 * (player % 2), top + _LEGEND_ROW * (player // 2) + 8
        label = escape(f"{name[:18]} ({board.held[player].bit_count()})")
        entries.append(
            _token(board.colours[player], (x, y))
            + f'<text x="{x + 22:.0f}" y="{y + 5:.0f}" text-anchor="start" font-size="14">'
            + f"{label}</text>"
        )
    return entries
