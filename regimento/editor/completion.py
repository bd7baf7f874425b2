"""What can be typed next.

The statement so far is fed to the parser, which is then asked what it could take. So a keyword is
offered only where it fits, and the keyword before a name tells which sort of name is wanted.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from regimento.core import registry
from regimento.core.sources import shipped
from regimento.editor import symbols
from regimento.editor.draft import Draft
from regimento.editor.navigation import title_of
from regimento.grammar import tree
from regimento.grammar.diagnostics import RulesError
from regimento.grammar.keywords import KEYWORDS, spellings
from regimento.grammar.nesting import may_hold
from regimento.grammar.scanner import scan, scan_line
from regimento.grammar.statement import StatementParser
from regimento.grammar.syntax import Node

_EVENTS = (*symbols.EVENTS, "emitted")
_WANTED_AFTER = {
    **dict.fromkeys(("_ON", "_AFTER", "_FORBID", "_EMIT", "_CANCEL", "_AS"), _EVENTS),
    **dict.fromkeys(("_CAN", "_CANNOT"), symbols.EVENTS),
    **dict.fromkeys(("_LET", "_KEEP"), ("value", "setting")),
    **dict.fromkeys(("_GIVEN", "_REFUSED"), (*symbols.EVENTS, "setup")),
    **dict.fromkeys(("_PER", "_LIST_OF", "_OPTIONAL"), ("type",)),
    **dict.fromkeys(("_FOR_EACH", "_COLUMN", "_RECORD", "_CHOICES", "_ONE_OF"), ()),
    "_DO": ("action",),
    "_DOT": ("field",),
    "_EACH": ("period",),
    "_LIKE": ("table",),
}
_BASIC_TYPES = {"number": "número", "text": "texto", "date": "data", "duration": "duração"}


class Suggestion(NamedTuple):
    text: str
    group: str
    detail: str = ""
    help: str = ""


def suggestions(draft: Draft, offset: int) -> tuple[int, list[Suggestion]]:
    """Where the word that is being typed starts, and what may replace it."""
    text = draft.source.text
    line = text.rfind("\n", 0, offset) + 1
    tokens = scan_line(text, line, offset)
    if len(tokens) > 1 and tokens[0].text in KEYWORDS["_EXTENDS"]:
        nearby = [path.name for path in draft.path.parent.glob("*.rules") if path != draft.path]
        names = [Suggestion(name, "ruleset") for name in (*sorted(nearby), *shipped())]
        return tokens[1].start + 1, names if tokens[1].text == '"' else []
    start = offset - len(re.split(r"\W", text[line:offset])[-1])
    nodes = draft.nodes_at(len(text[:start].rstrip()))
    parser = _parser_at(draft, line, start)
    found: dict[str, Suggestion] = {}
    for suggestion in _what_fits(draft, nodes, parser) if parser else ():
        found.setdefault(suggestion.text, suggestion)
    return start, list(found.values())


def _beginnings(draft: Draft, line: int, end: int) -> list[tuple[str, int]]:
    """Where what is being typed may begin, the likeliest first, and its rule in the grammar."""
    text = draft.source.text
    tokens = scan_line(text, line, end)
    if any(token.terminal == "PROSE" or token.text in '"“' for token in tokens):
        brace = text.rfind("{", line, end)
        return [("value", brace + 1)] if brace > text.rfind("}", line, end) else []
    if tokens and tokens[-1].terminal == "COMMENT":
        return []
    starts = [line]
    if nodes := draft.nodes_at(len(text[:line].rstrip())):
        above = [node for node in nodes if isinstance(node, tree.Statement)][-1]
        margin = len(text[line:end]) - len(text[line:end].lstrip())
        if above.place.column <= margin:
            has_body = may_hold(above) and not isinstance(above, tree.BrokenHeading)
            goes_on = not has_body or above.place.end > line
            starts.insert(0 if goes_on else 1, above.place.start)
    return [("statement", start) for start in starts]


def _parser_at(draft: Draft, line: int, end: int) -> StatementParser | None:
    """A parser that has read up to `end`. There is none in prose, or after a mistake."""
    for rule, start in _beginnings(draft, line, end):
        parser = StatementParser(draft.source, draft.file.language, rule)
        with suppress(RulesError):
            parser.feed([t for t in scan(draft.source.text, start, end) if t.terminal != "COMMENT"])
            return parser
    return None


def _groups_wanted(parser: StatementParser) -> Sequence[str]:
    first, last = parser.fed[0].terminal, parser.fed[-1].terminal
    if parser.accepts("WHOLE_NUMBER"):
        return ("type",)
    if last == "_COMMA" and not parser.accepts("NUMBER") and first in ("_ON", "_AFTER", "_FORBID"):
        return _EVENTS
    if (first, last) == ("_DENY", "_FOR"):
        return _EVENTS
    return _WANTED_AFTER.get(last, symbols.VALUES)


def _what_fits(
    draft: Draft, nodes: Sequence[Node], parser: StatementParser
) -> Iterator[Suggestion]:
    language = draft.file.language
    last = parser.fed[-1].terminal if parser.fed else ""
    if last == "_GAME":
        yield from (Suggestion(name, "ruleset") for name in registry.games())
    elif last == "_ARTICLE":
        articles = draft.inherited if parser.fed[0].terminal != "_EXPECT" else draft.regulation
        for article in articles.articles if len(parser.fed) > 1 else ():
            yield Suggestion(article.number, "article", title_of(article.title))
    elif parser.accepts("NAME") and (parser.fed or parser.accepts("NUMBER")):
        groups = _groups_wanted(parser) if parser.fed else symbols.VALUES
        # A statement that is still being typed has no tree to tell its own variables.
        for before, token, after in zip(parser.fed, parser.fed[1:], parser.fed[2:], strict=False):
            binds = after.terminal == "_IN" or before.terminal in ("_OPEN", "_COMMA")
            if token.terminal == "NAME" and binds and "local" in groups:
                yield Suggestion(token.text, "local")
        for symbol in symbols.visible(draft, nodes):
            name = (symbol.pt if language == "pt" else "") or symbol.name
            if symbol.group in groups and name.isidentifier():
                yield Suggestion(name, symbol.group, symbol.signature[:80], symbol.help)
        for english, portuguese in _BASIC_TYPES.items() if "type" in groups else ():
            yield Suggestion(portuguese if language == "pt" else english, "type")
    for terminal in KEYWORDS:
        if terminal not in ("NAME", "LANGUAGE") and parser.accepts(terminal):
            words = spellings(terminal, language)
            for word in words[:5] if terminal == "UNIT" else words[:1]:
                yield Suggestion(word.replace(" / ", "/"), "keyword")
