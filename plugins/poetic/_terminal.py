"""The poem for a screen of limited height: its newest verses first of all, and then the hand."""

from textwrap import wrap
from typing import TYPE_CHECKING

from rich.text import Text

from regimento.plugin import PUBLIC
from regimento.plugin.text import _
from regimento.plugins.poetic._documents import columns, hearing, holdings, listed
from regimento.plugins.poetic._works import CLASSES

if TYPE_CHECKING:
    from regimento.plugins.poetic._board import PoemBoard

_FEWEST_VERSES = 3  # those that a rhyme usually looks back on
_MARGIN = 4


def sketch(board: "PoemBoard", viewer: int | None, width: int, height: int) -> Text:
    table = board.table
    verses = [_lines(str(n), each.marked, width) for n, each in enumerate(board.closed, 1)]
    current = _current(board, width)
    shown = table.to_move if viewer is None or viewer == PUBLIC else viewer
    room = height - len(current)
    hand: list[Text] = []
    if shown != PUBLIC:
        hand = _hand(board, shown, width, room - sum(map(len, verses[-_FEWEST_VERSES:])))
    room -= len(hand)
    poem: list[Text] = []
    for count, verse in enumerate(reversed(verses)):
        if count >= _FEWEST_VERSES and len(poem) + len(verse) > room:
            break
        poem = verse + poem
    others = [Text(holdings(board, each), "dim") for each in table.players if each != shown]
    fitting = others if len(poem) + len(others) <= room else []
    return Text("\n").join([*poem, *current, *fitting, *hand])


def _lines(label: str, text: str, width: int, style: str = "") -> list[Text]:
    first, *rest = wrap(text, width - _MARGIN) or [""]
    return [
        Text.assemble((f"{label:>{_MARGIN - 1}} ", "dim"), (first, style)),
        *(Text(" " * _MARGIN + line, style) for line in rest),
    ]


def _current(board: "PoemBoard", width: int) -> list[Text]:
    """The open verse, what is proposed for it, and how it sounds."""
    lines = _lines(str(len(board.closed) + 1), f"{board.open.marked} …".strip(), width, "bold")
    if board.proposal:
        lines += _lines("?", board.say(board.proposal), width, "bold")
    latest = board.proposal.result if board.proposal else board.open
    if latest.pieces:
        lines += _lines("", hearing(board, latest.text), width, "dim")
    return lines


def _hand(board: "PoemBoard", player: int, width: int, height: int) -> list[Text]:
    """Where it is too tall, the longest classes lose their last lines, and say how many words."""
    classes: list[list[list[str]]] = []
    for name, words in columns(board.hands[player]).items():
        rows = [[f"{_(CLASSES[name])}:"]]
        for word in (each.replace(" ", "") for each in listed(words) or ["—"]):
            if len(" ".join([*rows[-1], word])) > width:
                rows.append([" "])
            rows[-1].append(word)
        classes.append(rows)
    kept = list(map(len, classes))
    while 1 + sum(kept) > height and max(kept) > 1:
        kept[kept.index(max(kept))] -= 1
    lines = [Text(holdings(board, player), "bold")]
    for rows, count in zip(classes, kept, strict=True):
        if hidden := sum(len(row) - 1 for row in rows[count:]):
            last = rows[count - 1]
            while len(last) > 1 and len(" ".join([*last, f"… +{hidden}"])) > width:
                last.pop()
                hidden += 1
            last.append(f"… +{hidden}")
        lines += (Text.assemble((row[0], "dim"), " ", " ".join(row[1:])) for row in rows[:count])
    return lines
