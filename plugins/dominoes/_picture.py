"""The table as SVG, drawn for a page 360 pixels wide, in the colour of the text around it.

Lengths are in cells, each half a tile. A chain runs to the edge, turns down by one upright tile and
comes back, as it does on a small table.
"""

from collections.abc import Mapping, Sequence
from html import escape
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

from regimento.plugin.markup import Markup, tag
from regimento.plugin.text import _
from regimento.plugins.dominoes._scene import Face, counts, face_of, hand_rows, layout_rows

if TYPE_CHECKING:
    from regimento.plugins.dominoes._box import Box
    from regimento.plugins.dominoes._pieces import Pieces
    from regimento.plugins.dominoes._tiles import Tile

_CELL = 25
_COLUMNS = 14
_MARGIN = 5
_CAPTION_LETTERS = 48
# The places taken in a grid of three by three, numbered as on a telephone.
_PIPS = ("", "5", "37", "357", "1379", "13579", "134679", "1345679", "12346789", "123456789")
_CAT = "m-2.6 -2.9 1.7 1.3h1.8l1.7 -1.3v3.1a2.6 2.3 0 0 1 -5.2 0z"


def picture(board: "Pieces", viewer: int | None) -> str:
    sheet = sheet_for(board)
    rows = layout_rows(board)
    for row in rows:
        sheet.caption(row.caption)
        sheet.chain(row.faces)
    sheet.caption(counts(board))
    for row in hand_rows(board, viewer):
        sheet.caption(row.caption)
        sheet.hand(row.faces)
    return sheet.whole("; ".join(row.caption for row in rows))


def tile_picture(tile: "Tile", cats: bool, box: "Box") -> str:
    """One tile, upright, to be tapped."""
    sheet = Sheet(cats, box)
    sheet.hand([face_of(tile)])
    width = _CELL * max(1, len(tile.readings))
    return (
        f'<svg viewBox="0 0 {width} {2 * _CELL}" width="{width * 1.35:g}" aria-hidden="true" '
        f'fill="currentColor" font-family="sans-serif" font-size="13">{"".join(sheet.parts)}</svg>'
    )


def upright(board: "Pieces", faces: Sequence[Face]) -> Markup:
    """Tiles on their own, standing side by side."""
    sheet = sheet_for(board)
    for x, face in enumerate(faces):
        sheet.tile(face, (x, 0), (x, 1))
    return sheet.cut_out(len(faces), 2, _("joker") if faces[0].tile.wild else faces[0].tile.text)


def half(board: "Pieces", number: int) -> Markup:
    sheet = sheet_for(board)
    sheet.parts.append(sheet.half(number, (0, 0), upright=True))
    return sheet.cut_out(1, 1, str(number))


def readings(face: Face) -> list[Face]:
    """A tile with two readings is drawn once for each."""
    if len(face.tile.readings) < 2:
        return [face]
    return [face._replace(first=low, second=high) for low, high in face.tile.readings]


class Slot(NamedTuple):
    """The free place at an end of a chain."""

    attributes: Mapping[str, object]


def sheet_for(board: "Pieces") -> "Sheet":
    return Sheet(board.table.setting("cat_faces"), board.box)


class Sheet:
    def __init__(self, cats: bool, box: "Box") -> None:
        self.cats, self.digits = cats, box.numbers[-1] >= len(_PIPS)
        self.parts: list[str] = []
        self.y = 0.0

    def whole(self, label: str) -> Markup:
        width, height = _COLUMNS * _CELL + 2 * _MARGIN, round(self.y * _CELL) + _MARGIN
        box = f"{-_MARGIN} 0 {width} {height}"
        return self._svg(viewBox=box, width="100%", role="img", aria_label=label)

    def cut_out(self, columns: int, rows: int, label: str) -> Markup:
        return self._svg(
            viewBox=f"0 0 {columns * _CELL} {rows * _CELL}", role="img", aria_label=label
        )

    def _svg(self, **attributes: object) -> Markup:
        return tag(
            "svg",
            map(Markup, self.parts),
            xmlns="http://www.w3.org/2000/svg",
            fill="currentColor",
            font_family="sans-serif",
            font_size=13,
            **attributes,
        )

    def caption(self, text: str) -> None:
        for line in wrap(text, _CAPTION_LETTERS):
            self.y += 0.75
            self.parts.append(f'<text y="{self.y * _CELL:g}">{escape(line)}</text>')
        self.y += 0.3

    def chain(self, faces: Sequence[Face | Slot]) -> None:
        if not faces:
            return
        room = 0.5 if any(isinstance(each, Face) and each.crosswise for each in faces) else 0.15
        x, y, step = 0, self.y + room, 1  # the next free cell, and the way that the chain runs
        bottom, turned = y + 1 + room, False
        for face in faces:
            if isinstance(face, Slot):
                self._slot(face, x, y)
                x, bottom = x + step, y + 1 + room
                continue
            across = face.crosswise and not turned
            size = 1 if across else 2
            turned = not 0 <= x + step * size < _COLUMNS
            if turned:
                self.tile(face, (x, y), (x, y + 1))
                bottom, y, step = y + 2, y + 2, -step
                continue
            if across:
                self.tile(face, (x, y - 0.5), (x, y + 0.5))
            else:
                self.tile(face, (x, y), (x + step, y))
            x, bottom = x + step * size, y + 1 + room
        self.y = bottom

    def _slot(self, slot: Slot, x: float, y: float) -> None:
        centre = {"cx": (x + 0.5) * _CELL, "cy": (y + 0.5) * _CELL}
        reach = tag("circle", r=_CELL, fill="transparent", **centre)
        ring = tag("circle", r=_CELL * 0.4, class_="ring", **centre)
        self.parts.append(tag("g", reach, ring, **slot.attributes))

    def hand(self, faces: list[Face]) -> None:
        x = 0.0
        for shown in map(readings, faces):
            if x + len(shown) > _COLUMNS:
                x, self.y = 0, self.y + 2.3
            for each in shown:
                self.tile(each, (x, self.y), (x, self.y + 1))
                x += 1
            x += 0.3
        self.y += 2.2 * bool(faces)

    def tile(self, face: Face, one: tuple[float, float], other: tuple[float, float]) -> None:
        """Draw a tile whose halves fill these two cells. An unusual tile has a dashed edge."""
        left, top = min(one[0], other[0]) * _CELL, min(one[1], other[1]) * _CELL
        upright = one[0] == other[0]
        width, height = (_CELL, 2 * _CELL) if upright else (2 * _CELL, _CELL)
        divider = f"m4 {_CELL}h{_CELL - 8}" if upright else f"m{_CELL} 4v{_CELL - 8}"
        kind = "tile newest" if face.newest else "tile"
        dashes = "" if len(face.tile.readings) == 1 else ' stroke-dasharray="3 2"'
        self.parts.append(
            f'<g class="{kind}"><title>{face.tile}</title>'
            f'<rect x="{left + 0.7:g}" y="{top + 0.7:g}" '
            f'width="{width - 1.4:g}" height="{height - 1.4:g}" rx="4" stroke="currentColor" '
            f'fill-opacity="{0.22 if face.newest else 0.05}"{dashes}/>'
            f'<path d="M{left:g} {top:g}{divider}" stroke="currentColor" opacity=".5"/>'
            f"{self.half(face.first, one, upright)}{self.half(face.second, other, upright)}</g>"
        )

    def half(self, number: int | None, cell: tuple[float, float], upright: bool) -> str:
        x, y = (cell[0] + 0.5) * _CELL, (cell[1] + 0.5) * _CELL
        if number is None or self.digits:
            label = "★" if number is None else number
            return f'<text x="{x:g}" y="{y + 4.5:g}" text-anchor="middle">{label}</text>'
        marks = []
        for place in _PIPS[number]:
            down, along = divmod(int(place) - 1, 3)
            if not upright:
                down, along = along, down
            px, py = x + (along - 1) * 6.8, y + (down - 1) * 6.8
            cat = f'<path d="M{px:g} {py:g}{_CAT}"/>'
            marks.append(cat if self.cats else f'<circle cx="{px:g}" cy="{py:g}" r="2.2"/>')
        return "".join(marks)
