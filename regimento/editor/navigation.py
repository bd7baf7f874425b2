"""Hover, go to definition, and the outline."""

from collections.abc import Sequence

from lsprotocol import types

from regimento.consolidated import without_markup
from regimento.core.language.regulation import (
    Provision,
    Regulation,
    cite,
    paragraph_heading,
)
from regimento.editor import symbols
from regimento.editor.draft import Draft
from regimento.editor.positions import Positions
from regimento.grammar import tree
from regimento.grammar.citations import citation_of, label_of
from regimento.grammar.syntax import Node, Place
from regimento.support.i18n import _, language

_LONGEST_EXCERPT = 400
_KINDS = {
    "value": types.SymbolKind.Variable,
    "event": types.SymbolKind.Event,
    "type": types.SymbolKind.Struct,
    "table": types.SymbolKind.Array,
    "title": types.SymbolKind.Constant,
}


def provision_of(regulation: Regulation, citation: str) -> Provision | None:
    return next((each for each in regulation.provisions() if each.citation == citation), None)


def title_of(phrase: tree.Phrase | None) -> str:
    return phrase.in_language(language()).text if phrase else ""


def _cited(nodes: Sequence[Node], offset: int) -> str:
    """The provision that a heading, or `by article …`, names at this offset."""
    article = paragraph = None
    for node in nodes:
        match node:
            case tree.Article():
                article, paragraph = node.label, node.paragraph
            case tree.Paragraph():
                paragraph = node.label
            case tree.Citation():
                article, paragraph = node.article, node.paragraph
            case _:
                continue
        if offset <= node.place.end:
            return citation_of(article, paragraph)
    return ""


def _described(draft: Draft, citation: str) -> list[str]:
    provision = provision_of(draft.regulation, citation)
    if provision is None:
        return []
    article = provision_of(draft.regulation, citation.partition(" ")[0]) or provision
    title = title_of(provision.title or article.title)
    heading = " – ".join(filter(None, (cite(citation), title.strip())))
    prose = _("Repealed") if provision.repealed else draft.prose(provision) or draft.prose(article)
    return [f"**{without_markup(heading)}**", *map(without_markup, prose.splitlines())]


def hover(draft: Draft, offset: int) -> str:
    """Markdown, in which the rules' own text is only ever text."""
    if citation := _cited(draft.nodes_at(offset), offset):
        return "\n\n".join(_described(draft, citation))
    symbol = symbols.meant(draft, offset)
    if symbol is None or symbol.group == "local":
        return ""
    excerpt = symbol.signature
    if len(excerpt) > _LONGEST_EXCERPT:
        excerpt = excerpt[:_LONGEST_EXCERPT] + "…"
    parts = [f"```rules\n{excerpt}\n```", *_described(draft, symbol.citation)]
    # What the rules say of a setting comes with what the game makes of it.
    for other in symbols.visible(draft, []) if symbol.group == "value" else [symbol]:
        if other is symbol or (other.group == "setting" and other.answers_to(symbol.name)):
            parts.append(without_markup(other.help))
    return "\n\n".join(filter(None, parts))


def definition(draft: Draft, offset: int) -> Place | None:
    """From a heading or a declaration that changes something, this leads to what it changes."""
    nodes = draft.nodes_at(offset)
    if nodes and isinstance(nodes[0], tree.Extends) and len(draft.sources) > 1:
        return Place(draft.sources[-2], 0, 0)
    if citation := _cited(nodes, offset):
        found = provision_of(draft.inherited, citation) or provision_of(draft.regulation, citation)
        return found.place if found else None
    symbol = symbols.meant(draft, offset)
    if symbol is None or symbol.node is None:
        return None
    if symbol.node is nodes[-1]:
        for earlier in symbols.declared(draft.inherited):
            if earlier.group == symbol.group and earlier.answers_to(symbol.node.key):
                return earlier.node.place if earlier.node else None
    return symbol.node.place


def _heading(node: tree.Article | tree.Paragraph) -> str:
    if isinstance(node, tree.Article):
        number = cite(citation_of(node.label, node.paragraph))
    else:
        number = paragraph_heading(label_of(node.label))
    return " – ".join(filter(None, (number, title_of(node.title))))


def outline(
    statements: Sequence[tree.Statement], positions: Positions
) -> list[types.DocumentSymbol]:
    found = []
    for node in statements:
        match node:
            case tree.Article() | tree.Paragraph():
                name, kind = _heading(node), types.SymbolKind.Module
                detail = node.text.split()[0] if node.verb else ""
            case tree.Declaration():
                name, kind = node.name.text, _KINDS[node.space]
                detail = node.text.split()[0]
            case tree.Example():
                name, kind = title_of(node.title), types.SymbolKind.Method
                detail = node.text.split()[0]
            case _:
                continue
        start, is_heading = node.place.start, kind is types.SymbolKind.Module
        found.append(
            types.DocumentSymbol(
                name=name.strip() or node.text,
                kind=kind,
                range=positions.range(start, node.last_offset()),
                selection_range=positions.range(start, node.place.end),
                detail=detail,
                children=outline(node.body, positions) if is_heading else [],
            )
        )
    return found
