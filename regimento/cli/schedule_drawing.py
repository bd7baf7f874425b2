"""Games, cross-tables and brackets as lines of text. What is too wide goes on underneath."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from rich.cells import set_cell_size

from regimento.app.league.schedule.brackets import Bracket, Column, DrawnTie, End
from regimento.app.league.schedule.cross_tables import CrossTable, Layout
from regimento.app.league.schedule.games import Game
from regimento.cli.common import columns_in, padded, wrapped
from regimento.cli.league_output import one_line
from regimento.support.grouping import grouped
from regimento.support.i18n import _, show_day

_LONGEST_NAME, _NARROWEST_STAGE = 24, 10
_JOINT = 5  # the columns between one stage's scores and the next one's names


def _cut(text: str, columns: int) -> str:
    text = one_line(text)
    return text if columns_in(text) <= columns else set_cell_size(text, columns - 1) + "…"


def _widest(texts: Iterator[str] | Sequence[str]) -> int:
    return max(map(columns_in, texts), default=0)


def _capital(text: str) -> str:
    return one_line(text[:1].upper() + text[1:])


def game_lines(games: Sequence[Game], width: int) -> Iterator[str]:
    for index, own in enumerate(grouped(games, lambda game: (game.round, game.date))):
        heading = show_day(own[0].date)
        if own[0].round:
            heading = _("Round {number}, on {date}").format(number=own[0].round, date=heading)
        stages = list(filter(None, dict.fromkeys(game.stage for game in own)))
        if index:
            yield ""
        yield wrapped(one_line(f"{heading} ({', '.join(stages)})" if stages else heading))
        room = min(_widest([game.title for game in own]), width // 2)
        for game in own:
            text = one_line(f"{padded(game.title, room)}  {game.verdict}".rstrip())
            yield wrapped(text, f"{game.board or '':>3}  ")


def cross_table_lines(table: CrossTable, width: int) -> Iterator[str]:
    room = min(_widest([row.entrant.name for row in table.rows]), _LONGEST_NAME, width // 3)
    digits = len(str(len(table.rows)))
    points = [_("pts"), *(row.entrant.points for row in table.rows)]
    names = ["", *(_cut(row.entrant.name, room) for row in table.rows)]
    margins = [
        f"{number or '':>{digits}} {padded(name, room)}" for number, name in enumerate(names)
    ]
    if table.has_points:
        margins = [f"{m} {p:>{_widest(points)}}" for m, p in zip(margins, points, strict=True)]
    columns = []
    for index, heading in enumerate(table.columns):
        texts = [" ".join(mark.text for mark in row.cells[index]) for row in table.rows]
        if table.layout is not Layout.BY_ROUND:
            texts[index] = "╳"
        columns.append([one_line(heading), *texts])
    each = max(_widest(column) for column in columns) + 2
    most = max(1, (width - _widest(margins)) // each)
    yield _capital(table.heading)
    for part in _evenly(len(columns), most):
        for row, margin in enumerate(margins):
            cells = (padded(column[row], each, right=True) for column in columns[part])
            yield (margin + "".join(cells)).rstrip()
        yield ""


def _evenly(count: int, most: int) -> list[slice]:
    size = math.ceil(count / math.ceil(count / most))
    return [slice(start, start + size) for start in range(0, count, size)]


class _Branch(NamedTuple):
    """Lines of one width. Whoever comes out of it is written after the one that is its `stem`."""

    lines: list[str]
    stem: int


class _Stages:
    """A few stages of a tree, side by side."""

    def __init__(self, bracket: Bracket, columns: Sequence[Column], room: int) -> None:
        self._columns, self._room, self._numbered = columns, room, bracket.numbered
        self._ties: Mapping[int, DrawnTie] = bracket.ties
        self._widths = [_stage_width(column, room) for column in columns]

    def lines(self) -> Iterator[str]:
        stages = zip(self._columns, self._widths, strict=True)
        yield "".join(padded(_cut(_capital(c.stage), w - 1), w) for c, w in stages).rstrip()
        for tie in filter(None, self._columns[-1].places):
            branch = self._tie(tie, len(self._columns) - 1)
            branch.lines[branch.stem] += _cut(tie.winner or "", self._room)
            yield from (line.replace("├─ ─", "├───").rstrip() for line in ("", *branch.lines))
        yield ""

    def _end(self, end: End, stage: int) -> _Branch:
        if stage and end.feeder and end.feeder in self._ties:
            return self._tie(self._ties[end.feeder], stage - 1)
        return _Branch([" " * sum(self._widths[:stage])], 0)

    def _tie(self, tie: DrawnTie, stage: int) -> _Branch:
        upper, lower = (self._end(end, stage) for end in tie.ends)
        lines = [*upper.lines, " " * sum(self._widths[:stage]), *lower.lines]
        top, bottom = upper.stem, len(upper.lines) + 1 + lower.stem
        stem, room = (top + bottom) // 2, self._widths[stage] - 3
        drawn = dict.fromkeys(range(top, bottom), " " * room + "│  ")
        drawn[top] = self._label(tie.ends[0], room) + "┐  "
        drawn[bottom] = self._label(tie.ends[1], room) + "┘  "
        drawn[stem] = (f"#{tie.number} " if tie.number in self._numbered else "").rjust(
            room
        ) + "├─ "
        blank = " " * self._widths[stage]
        return _Branch([line + drawn.get(row, blank) for row, line in enumerate(lines)], stem)

    def _label(self, end: End, room: int) -> str:
        name, score = _cut(_called(end), self._room), f"{end.score} " if end.score else ""
        name = f"{name} " if name else ""
        if score:
            return padded(name, room - 1 - columns_in(score)) + score + "─"
        return name + "─" * (room - columns_in(name))


def _called(end: End) -> str:
    return end.name or (f"({end.awaited})" if end.awaited else "")


def _stage_width(column: Column, room: int) -> int:
    ends = [end for tie in column.places if tie for end in tie.ends]
    names = min(room, _widest([_called(end) for end in ends]))
    scores = _widest([f" {end.score}" for end in ends if end.score])
    return max(names + scores + _JOINT, columns_in(column.stage) + 2, _NARROWEST_STAGE)


def bracket_lines(bracket: Bracket, width: int) -> Iterator[str]:
    names = [_called(end) for tie in bracket.ties.values() for end in tie.ends]
    room = max(2, min(_widest(names), _LONGEST_NAME, width // 3))
    for tree in bracket.trees:
        widths = [_stage_width(column, room) for column in tree]
        splits = (_evenly(len(tree), most) for most in range(len(tree), 0, -1))
        fitting = (each for each in splits if all(sum(widths[p]) + room <= width for p in each))
        for part in next(fitting, _evenly(len(tree), 1)):
            yield from _Stages(bracket, tree[part], room).lines()
