"""The regulation with each figure that can be set as a link, where it stands in the prose."""

from collections import Counter
from typing import NamedTuple, cast
from urllib.parse import quote

from regimento.app.amendments import figures
from regimento.app.amendments.figures import Adjustable
from regimento.consolidated import Consolidated, Part
from regimento.core.language.prose import Figure
from regimento.core.rules import Rules
from regimento.support.wording import Text, Wording


def editor_address(game: bool) -> str:
    """Like the site's pages, a figure's lies one folder down, so that their links serve it."""
    return "/amend-game" if game else "/amend"


class Tappable(Wording):
    def __init__(self, text: Text, figure: Adjustable, game: bool) -> None:
        self.text, self.label = text, figure.in_words
        self.address = f"{editor_address(game)}/{quote(figure.name)}"

    def __str__(self) -> str:
        return str(self.text)


class Touchable(NamedTuple):
    """`unshown` has, by article, the figures that no prose has. Unsaid settings are under ""."""

    text: Consolidated
    unshown: dict[str, list[Tappable]]
    editor: str


def touchable(rules: Rules, text: Consolidated, game: bool) -> Touchable:
    settable = figures.adjustable(rules)
    lets = rules.program.lets.items()
    by_key = {key: each for each in settable for key, let in lets if let is each.let}
    by_key |= {each.name: each for each in settable if not each.let}
    shown: set[str] = set()

    def tappable(words: Text, figure: Adjustable) -> Tappable:
        shown.add(figure.name)
        return Tappable(words, figure, game)

    def in_braces(piece: Text) -> Text:
        if isinstance(piece, Figure):
            for key in (key for key in piece.keys if key in by_key):
                return tappable(cast(Text, piece.value), by_key[key])
        return piece

    def typed_out(lines: list[list[Text]], figure: Adjustable) -> None:
        """Where a proposal would mend the prose too: the value is there just once."""
        found = [
            (line, index, piece, each)
            for line in lines
            for index, piece in enumerate(line)
            if isinstance(piece, str)
            for each in figure.typed_out_in(piece)
        ]
        if len(found) == 1:
            line, index, piece, each = found[0]
            link = tappable(piece[each.start : each.end], figure)
            line[index : index + 1] = [piece[: each.start], link, piece[each.end :]]

    def marked(part: Part) -> Part:
        lines = [list(map(in_braces, line)) for line in part.lines]
        own = [each for each in settable if each.citation == part.citation]
        alike = Counter(tuple(each.values) for each in own)
        for figure in own:
            if figure.name not in shown and alike[tuple(figure.values)] == 1:
                typed_out(lines, figure)
        return part._replace(lines=lines, paragraphs=list(map(marked, part.paragraphs)))

    articles = list(map(marked, text.articles))
    unshown: dict[str, list[Tappable]] = {}
    for figure in (each for each in settable if each.name not in shown):
        article = figure.citation.partition(" ")[0]
        unshown.setdefault(article, []).append(Tappable(figure.shown, figure, game))
    return Touchable(text._replace(articles=articles), unshown, editor_address(game))
