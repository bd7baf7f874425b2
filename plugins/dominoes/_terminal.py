"""The table for a terminal. Colour only adds emphasis: the characters say everything.

A tile is a block of five lines, of which an ordinary tile fills the middle three. With cat faces,
each half that is not blank has ears and whiskers.
"""

from collections.abc import Iterator
from itertools import product
from typing import TYPE_CHECKING

from rich.text import Text

from regimento.plugins.dominoes._scene import Face, Row, counts, hand_rows, is_crowded, layout_rows

if TYPE_CHECKING:
    from regimento.plugins.dominoes._pieces import Pieces

_MORE = "…"
Block = tuple[list[str], str]  # five lines, and their style


def draw(board: "Pieces", viewer: int | None, width: int) -> Text:
    layout = next(_layouts(board, width))
    hands = _hands(board, viewer, width)
    return Text("\n").join([*layout, Text(), Text(counts(board), "dim"), *hands])


def sketch(board: "Pieces", viewer: int | None, width: int, height: int) -> Text:
    """The fullest drawing that fits. Even the smallest shows every open end and the whole hand."""
    tally = _flowed([Text(word, "dim") for word in counts(board).split(" ")], width)
    forms_of_hands = _hands(board, viewer, width), _brief_hands(board, viewer, width)
    for layout, hands in product(_layouts(board, width), forms_of_hands):
        lines = [*layout, *tally, *hands]
        if len(lines) <= height:
            break
    return Text("\n").join(lines)


def _layouts(board: "Pieces", width: int) -> Iterator[list[Text]]:
    """The tiles on the table, in smaller and smaller forms."""
    rows, cats = layout_rows(board), board.table.setting("cat_faces")
    if is_crowded(board):
        yield _brief(rows, width)
        for tiles in (3, 1, 0):
            yield _in_columns([_tail(row, tiles) for row in rows[1:] or rows], width)
        return
    lines: list[Text] = []
    for row in rows:
        lines.append(Text(row.caption, "bold"))
        lines += _wrapped([_block(face, cats) for face in row.faces], width, chained=True)
    yield lines
    main, *arms = rows
    caption, tiles_laid = Text(main.caption, "bold"), list(map(_small, main.faces))
    others = _brief(arms, width) if arms else []
    yield [caption, *_flowed(tiles_laid, width, ""), *others]
    yield [caption, _both_ends(tiles_laid, width), *others]


def _hand_style(board: "Pieces", face: Face) -> str:
    return "" if board.box.twins[face.tile] & board.fitting() else "dim"


def _hands(board: "Pieces", viewer: int | None, width: int) -> list[Text]:
    cats, lines = board.table.setting("cat_faces"), []
    for row in hand_rows(board, viewer):
        blocks = [(_block(f, cats, held=True)[0], _hand_style(board, f)) for f in row.faces]
        lines += [Text(row.caption, "bold"), *_wrapped(blocks, width, chained=False)]
    return lines


def _brief_hands(board: "Pieces", viewer: int | None, width: int) -> list[Text]:
    lines = []
    for row in hand_rows(board, viewer):
        tiles = [
            Text(f"[{face.tile.text.replace(':', '|')}]", _hand_style(board, face))
            for face in row.faces
        ]
        lines += _flowed([Text(f"{row.caption}:", "bold"), *tiles], width)
    return lines


def _small(face: Face) -> Text:
    return Text(f"[{face.first}|{face.second}]", "bold yellow" if face.newest else "")


def _flowed(parts: list[Text], width: int, gap: str = " ") -> list[Text]:
    lines: list[Text] = []
    for part in parts:
        if lines and lines[-1].cell_len + len(gap) + part.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], gap, part)
        else:
            lines.append(part)
    return lines


def _both_ends(tiles: list[Text], width: int) -> Text:
    if sum(map(len, tiles)) <= width:
        return Text.assemble(*tiles)
    each = max(1, (width - 1) // 2 // max(map(len, tiles)))
    return Text.assemble(*tiles[:each], _MORE, *tiles[-each:])


def _tail(row: Row, tiles: int) -> Text:
    latest = row.faces[-tiles:] if tiles else []
    gap = f" {_MORE}" if len(latest) < len(row.faces) else " "
    return Text.assemble((row.caption, "bold"), gap if latest else "", *map(_small, latest))


def _in_columns(cells: list[Text], width: int) -> list[Text]:
    widest = max(cell.cell_len for cell in cells) + 2
    rows = -(-len(cells) // max(1, (width + 2) // widest))
    for cell in cells:
        cell.pad_right(widest - cell.cell_len)
    lines = [Text.assemble(*cells[row::rows]) for row in range(rows)]
    for line in lines:
        line.rstrip()
    return lines


def _half(label: str, cats: bool) -> tuple[str, str]:
    """The top edge and the middle of half a tile."""
    if cats and label != "0":
        return f"^{'─' * len(label)}^", f"={label}="
    return "─" * (len(label) + 2), f" {label} "


def _block(face: Face, cats: bool, held: bool = False) -> Block:
    labels = ["*" if half is None else str(half) for half in (face.first, face.second)]
    if held and len(face.tile.readings) > 1:
        labels = face.tile.text.split("/")
    (top, one), (other_top, other) = (_half(label, cats) for label in labels)
    if face.crosswise:
        lines = [f"╭{top}╮", f"│{one}│", f"├{top}┤", f"│{other}│", f"╰{'─' * len(top)}╯"]
    else:
        divider = "/" if len(face.tile.readings) > 1 else "│"
        if face.tile.wild and not held:
            divider = "*"
        bottom = f"╰{'─' * len(top)}┴{'─' * len(other_top)}╯"
        blank = " " * len(bottom)
        lines = [blank, f"╭{top}┬{other_top}╮", f"│{one}{divider}{other}│", bottom, blank]
    return lines, "bold yellow" if face.newest else ""


def _wrapped(blocks: list[Block], width: int, chained: bool) -> list[Text]:
    """Blocks side by side, in as many rows as it takes. A broken chain is marked at both sides."""
    more: Block = ([" ", " ", _MORE, " ", " "], "dim")
    rows: list[list[Block]] = [[]]
    used = 0
    for block in blocks:
        size = len(block[0][0])
        if used and used + size + chained > width:
            rows[-1] += [more] * chained
            rows.append([more] * chained)
            used = int(chained)
        rows[-1].append(block)
        used += size
    drawn = [
        Text.assemble(*((lines[level], style) for lines, style in row))
        for row in rows
        for level in range(5)
    ]
    for line in drawn:
        line.rstrip()
    return [line for line in drawn if line.plain]


def _brief(rows: list[Row], width: int) -> list[Text]:
    """Each arm on one line, with as many of its latest tiles as fit."""
    lines = []
    margin = max(Text(row.caption).cell_len for row in rows) + 2
    for row in rows:
        tiles = list(map(_small, row.faces))
        shown = tiles
        while len(shown) > 1 and margin + 1 + sum(map(len, shown)) > width:
            shown = shown[1:]
        caption = Text(row.caption, "bold")
        caption.pad_right(margin - caption.cell_len)
        line = Text.assemble(caption, _MORE * (len(shown) < len(tiles)), *shown)
        line.rstrip()
        lines.append(line)
    return lines
