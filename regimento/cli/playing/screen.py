"""A position, its moves and its help, as a terminal shows them."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from regimento.app.actors import SECRETARY
from regimento.app.match import looking, turns
from regimento.cli.common import columns_in, console, padded, printable, say, width, wrapped
from regimento.cli.playing import story
from regimento.core.language.regulation import cite
from regimento.core.match import own_moves, typed_moves
from regimento.core.match.game import Move
from regimento.core.match.match import Match
from regimento.core.match.table import Table
from regimento.support.i18n import _, ngettext
from regimento.support.text import plain

_MOST_LISTED = 24
_FEWEST_OF_A_KIND = 4
_LINES_BESIDE_BOARD = 10


def usage_of(table: Table, key: str) -> tuple[str, str]:
    """How a kind of move or a recordable event is typed, and a line about it."""
    if kind := table.code.kinds.get(key):
        return table.spell(key) if kind.usage == key else _(kind.usage), _(kind.help)
    event = table.code.program.events[key]
    return own_moves.usage_of(table, event), cite(event.citation)


def _in_columns(cells: Sequence[str]) -> Iterator[str]:
    widest = max(map(columns_in, cells), default=0) + 2
    across = max(1, (width() + 2) // widest)
    rows = -(-len(cells) // across)
    for row in range(rows):
        line = "".join(padded(cell, widest) for cell in cells[row::rows])
        yield wrapped(line.rstrip(), rest=" " * 6) if across == 1 else line


def _sample(moves: Sequence[Move]) -> list[int]:
    """The positions of a few moves of each kind, spread over all that there are."""
    by_kind: dict[str, list[int]] = {}
    for position, move in enumerate(moves):
        by_kind.setdefault(move.kind, []).append(position)
    chosen: list[int] = []
    for done, positions in enumerate(sorted(by_kind.values(), key=len)):
        share = (_MOST_LISTED - len(chosen)) // (len(by_kind) - done)
        count = min(len(positions), max(share, _FEWEST_OF_A_KIND))
        chosen += (positions[step * len(positions) // count] for step in range(count))
    return sorted(chosen)


def _listed_view(value: Any, margin: str = "") -> Iterator[str]:
    for key, part in value.items():
        if isinstance(part, dict) and part and not margin:
            yield from (f"{key}:", *_listed_view(part, "  "))
        else:
            shown = part if isinstance(part, str) else json.dumps(part, ensure_ascii=False)
            yield wrapped(f"{key}: {shown}", margin, margin + "  ")


class Screen:
    """With `err`, all goes to standard error, which leaves standard output to JSON."""

    def __init__(self, match: Match, err: bool = False) -> None:
        self.match, self.err = match, err

    def say(self, text: str = "") -> None:
        for line in text.split("\n"):
            margin = " " * (len(line) - len(line.lstrip()))
            fits = len(line) <= width()
            say(
                line.rstrip() if fits else wrapped(line.strip(), margin, margin + "  "),
                err=self.err,
            )

    def lines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.say(line)

    def pairs(self, heading: str, rows: Iterable[tuple[str, str]]) -> None:
        if listed := list(rows):
            margin = min(max(len(usage) for usage, _text in listed), width() // 2 - 4)
            self.say(heading)
            for usage, text in listed:
                say(wrapped(text, f"  {usage:<{margin}}  ", " " * (margin + 4)), err=self.err)

    def board(self, viewer: str | None) -> int:
        """Draw it, and tell how many lines that took."""
        from rich.segment import Segment, Segments

        drawing, view = looking.pieces(self.match, SECRETARY, width(), viewer)
        if drawing is None:
            listed = list(_listed_view(view))
            self.lines(listed)
            return len(listed)
        terminal = console(err=self.err)
        with self.match.table.guarded():
            drawn = [Segment(printable(s.text), s.style) for s in terminal.render(drawing)]
        terminal.print(Segments(drawn), end="")
        return sum(segment.text.count("\n") for segment in drawn)

    def position(self, viewer: str | None, latest: Sequence[str] = ()) -> None:
        """The board, and how things stand. If it pushes the `latest` news away, they follow it."""
        match, table = self.match, self.match.table
        heading = _("{title}, round {round}").format(title=match.rules.title, round=table.round)
        self.say(f"\n── {heading} ".ljust(width(), "─"))
        height = self.board(viewer)
        self.say()
        if height + _LINES_BESIDE_BOARD > shutil.get_terminal_size().lines:
            self.lines(latest)
        if table.awards:
            self.say(story.score_line(table, table.scores))
        self.outlook()

    def outlook(self) -> None:
        match, table = self.match, self.match.table
        name = story.name_of(table, table.to_move)
        if match.over:
            self.say(story.result_line(match))
        elif table.questions:
            asked = table.questions[0]
            message = _("A question for {name} ({article}): {question}")
            about = {"article": cite(asked.site.citation), "question": asked.reason}
            self.say(message.format(name=name, **about).rstrip(": "))
        else:
            self.say(_("{name} to move.").format(name=name))

    def moves(self, seconds: float = 0, having: str | None = None) -> list[Move]:
        """The legal moves, numbered. `having` asks for all that hold its words, however many.

        A move keeps its number whichever others are shown.
        """
        table, moves = self.match.table, looking.moves(self.match, SECRETARY, seconds)
        shown = _sample(moves) if having is None else range(len(moves))
        with table.guarded():
            texts = {position: typed_moves.say(table, moves[position]) for position in shown}
        words, digits = plain(having or "").split(), len(str(len(moves)))
        numbered = turns.can_be_numbered(self.match, moves)
        cells = [
            f"  {position + 1:>{digits}}. {text}" if numbered else f"  {text}"
            for position, text in texts.items()
            if all(word in plain(text) for word in words)
        ]
        for line in _in_columns(cells):
            say(line.rstrip(), err=self.err)
        if words and not cells:
            self.say(_("No legal move has those words."))
        if hidden := len(moves) - len(shown):
            message = ngettext(
                "There is {count} more: `moves` lists all, and `moves WORD` narrows the list.",
                "There are {count} more: `moves` lists all, and `moves WORD` narrows the list.",
                hidden,
            )
            self.say(message.format(count=hidden))
        self._free_text({move.kind for move in moves})
        return moves

    def _free_text(self, kinds: set[str]) -> None:
        """Tell of the moves that take words which no list can hold."""
        table = self.match.table
        if table.over or table.questions:
            return
        usages = []
        for key, event in table.code.moves.items():
            if kind := table.code.kinds.get(key):
                with table.guarded():
                    is_open = kind.free_text and not table.code.barred[key](table, None)
            else:
                is_open = key in kinds and any(f.type.required.name == "text" for f in event.fields)
            if is_open:
                usages.append(usage_of(table, key)[0])
        if usages:
            message = _("These are only suggestions. Use your own words in: {usages}")
            self.say(message.format(usages="; ".join(usages)))

    def game_help(self) -> None:
        table = self.match.table
        self.pairs(_("Moves:"), (usage_of(table, key) for key in table.code.moves))
        self.pairs(
            _("To record at any time:"), (usage_of(table, key) for key in table.recordable())
        )
        queries = table.game.queries.items()
        self.pairs(_("Shorthands and questions:"), ((_(usage), _(text)) for usage, text in queries))
