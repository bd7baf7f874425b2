"""The growing poem, for a terminal and for a page. Nothing depends on colour."""

from html import escape
from typing import TYPE_CHECKING

from regimento.plugin import PUBLIC
from regimento.plugin.markup import Markup
from regimento.plugin.text import _
from regimento.plugins.poetic._documents import columns, credit, hearing, holdings, listed
from regimento.plugins.poetic._moves import Verse
from regimento.plugins.poetic._works import CLASSES

if TYPE_CHECKING:
    from rich.console import RenderableType

    from regimento.plugins.poetic._board import PoemBoard

# With a whole hand below them, more verses would scroll off a small screen.
_VERSES_DRAWN = 8
# A reversed column opens at its end, so the newest verse is in sight with no script.
_SCROLLED_TO_ITS_END = (
    "display:flex;flex-direction:column-reverse;max-height:max(9rem,100svh - 28rem);"
    "margin:0;overflow-y:auto;overflow-wrap:anywhere"
)


def draw(board: "PoemBoard", viewer: int | None, width: int) -> "RenderableType":
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    table = board.table
    poem = Table.grid(padding=(0, 1))
    poem.add_column(justify="right", style="dim")
    poem.add_column(overflow="fold")
    for number, each in [*enumerate(board.closed, 1)][0 if table.over else -_VERSES_DRAWN :]:
        poem.add_row(str(number), Text(each.marked))
    if board.open.pieces or not table.over:
        poem.add_row(str(len(board.closed) + 1), Text(f"{board.open.marked} …".strip(), "bold"))
    latest = board.proposal.result if board.proposal else board.open
    if board.proposal:
        poem.add_row("?", Text(board.say(board.proposal), "bold"))
    if latest.pieces and not table.over:
        poem.add_row("", Text(hearing(board, latest.text), "dim"))

    shown = table.to_move if viewer in (None, PUBLIC) else viewer
    others = [p for p in table.players if p != shown or table.over]
    parts: list[RenderableType] = [poem, Text(), *(Text(holdings(board, p)) for p in others)]
    if shown is not None and shown != PUBLIC and not table.over:
        sheet = Table.grid(padding=(0, 2))
        sheet.add_column(style="dim", overflow="fold")
        sheet.add_column(overflow="fold", max_width=max(width - 12, 20))
        for name, words in columns(board.hands[shown]).items():
            # A count stays on the line of its word.
            cells = (each.replace(" ", "") for each in listed(words))
            sheet.add_row(Text(_(CLASSES[name])), Text("  ".join(cells) or "—"))
        parts += [Text(holdings(board, shown), "bold"), sheet]
    return Group(*parts)


def picture(board: "PoemBoard") -> str:
    items = [f"<li>{emphasised(each)}</li>" for each in board.closed]
    if board.open.pieces or not items:
        items.append(f"<li>{emphasised(board.open)} …</li>")
    caption = credit(board)
    if any(piece.wild for each in (*board.closed, board.open) for piece in each.pieces):
        caption += ". " + _("Wilds are in italics.")
    proposal = ""
    if board.proposal:
        awaiting = _("Awaiting the ruling:")
        proposal = f'<p style="order:-1">{escape(awaiting)} {emphasised(board.proposal.result)}</p>'
    return (
        f'<figure class="poem" tabindex="0" style="{_SCROLLED_TO_ITS_END}">'
        f'<ol lang="pt" style="font-family:serif;line-height:1.6">{"".join(items)}</ol>'
        f"{proposal}<figcaption><small>{escape(caption)}</small></figcaption></figure>"
    )


def emphasised(line: Verse) -> Markup:
    return Markup(escape(line.marked).replace("[", "<em>").replace("]", "</em>"))
