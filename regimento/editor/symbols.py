"""The names that can be written at a place, and which of them a name means there.

They are read from the syntax alone, in the order in which the checker looks: local names, the
event's fields, the rules' definitions, and the vocabulary.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regimento.core.language.builtins import BUILTINS
from regimento.core.language.regulation import NAMESPACES, Item, Regulation
from regimento.editor.draft import Draft
from regimento.grammar.syntax import Node
from regimento.reference import Entry, entry_of
from regimento.support.text import unaccented

EVENTS = ("event", "move")
VALUES = ("local", "field", "value", "option", "fact", "function", "setting", "title", "table")
_ABOUT_EVENTS = {"on": 0, "after": 0, "forbid": 0, "deny": 1}  # and the part that names them
_QUERIES = ("selection", "bare_selection")


class Symbol(NamedTuple):
    group: str  # one of the reference's groups, a namespace of the rules, or "local"
    name: str
    pt: str
    signature: str
    help: str = ""
    node: Node | None = None  # its name, where the rules declare it
    citation: str = ""
    owner: str = ""  # of a field

    def answers_to(self, key: str) -> bool:
        return key in (unaccented(self.name), unaccented(self.pt))


def events_of(nodes: Sequence[Node]) -> list[str]:
    """The events whose rule these nodes are in."""
    rules = (node for node in nodes if node.kind in _ABOUT_EVENTS)
    return [name.key for node in rules for name in node.parts[_ABOUT_EVENTS[node.kind]].parts]


def _locals(nodes: Sequence[Node]) -> Iterator[Node]:
    """Those of the innermost node come first."""
    for depth, node in reversed(list(enumerate(nodes))):
        if node.kind in ("for_each", "clause"):
            yield node.parts[0]
        elif node.kind in _QUERIES and node.parts[0].kind == "inside":
            yield node.parts[0].parts[0]
        elif node.kind == "let" and node.parts[1]:
            yield from (parameter.parts[0] for parameter in node.parts[1].parts)
        for part in (part for part in node.parts if isinstance(part, Node)):
            if part.kind == "clause":
                yield part.parts[0]
            elif part.kind == "bindings":
                yield from (binding.parts[0] for binding in part.parts)
        if depth and node.kind != "paragraph":
            yield from (line.parts[0] for line in node.body if line.kind in ("let", "column"))


def _declared(regulation: Regulation, item: Item) -> Iterator[Symbol]:
    def symbol(group: str, name: Node, whole: Node, owner: str = "") -> Symbol:
        pt = regulation.spellings.get(name.key, "")
        return Symbol(group, name.text, pt, whole.text, "", name, item.citation, owner)

    statement = item.node
    if statement.kind in NAMESPACES:
        yield symbol(NAMESPACES[statement.kind], statement.parts[0], statement)
    elif statement.kind == "deny":
        for event in events_of([statement]):
            yield symbol("field", statement.parts[0], statement, event)
    for node in statement.walk():
        if node.kind == "field":
            yield symbol("field", node.parts[0], node, statement.parts[0].key)
        elif node.kind in ("choices", "one_of", "optional_one_of"):
            yield from (symbol("option", name, node) for name in node.parts[-1].parts)
        elif node.kind in ("emit", "ask"):
            target = node.parts[0 if node.kind == "emit" else 2]
            event, *arguments = target.parts if target.kind == "call" else [target]
            yield symbol("emitted", event, node)
            names = (a.parts[0] if a.kind == "bare_selection" else a for a in arguments)
            yield from (symbol("field", n, node, event.key) for n in names if n.kind == "name")


def declared(regulation: Regulation) -> list[Symbol]:
    return [symbol for item in regulation.items() for symbol in _declared(regulation, item)]


def _of_entry(entry: Entry, owner: str = "") -> Iterator[Symbol]:
    yield Symbol(entry.group, entry.name, entry.pt, entry.signature, entry.help, owner=owner)
    for part in entry.parts:
        yield from _of_entry(part, entry.name)


def visible(draft: Draft, nodes: Sequence[Node]) -> list[Symbol]:
    """Every name, the nearest first. An event that the rules only emit comes after the game's."""
    words = [*draft.domain.words, *BUILTINS, *draft.domain.validators()]
    found = [
        Symbol("local", n.text, "", n.text, node=n) for n in _locals(nodes) if n.kind == "name"
    ]
    found += declared(draft.regulation)
    found += [symbol for word in words for symbol in _of_entry(entry_of(word))]
    found += [Symbol("period", name, pt, name) for name, pt in draft.domain.periods.items()]
    typed = events_of(nodes)
    events = {unaccented(s.name) for s in found if any(map(s.answers_to, typed))}

    def distance(symbol: Symbol) -> int:
        if symbol.group == "field":
            return 1 if symbol.owner in events else 4
        return {"local": 0, "emitted": 3}.get(symbol.group, 2)

    return sorted(found, key=distance)


def _groups_meant(nodes: Sequence[Node]) -> Sequence[str]:
    name, parent, outer = [*reversed(nodes), nodes[0], nodes[0]][:3]
    if parent.kind == "call" and parent.parts[0] is name:
        if outer.kind not in ("emit", "ask", "do", "given", "exprs", "expect_refused"):
            return [group for group in (*VALUES, "type") if group not in ("local", "field")]
        return (*EVENTS, "emitted", "action", "setup")
    about_events = parent.kind == "names" and outer.kind in _ABOUT_EVENTS
    if about_events or (parent.kind in ("can", "cannot", "emit") and parent.parts[-1] is name):
        return (*EVENTS, "emitted")
    if parent.kind == "field_of" and parent.parts[1] is name:
        return ("field",)
    if parent.kind in ("field", "parameter") and parent.parts[1] is name:
        return ("type",)
    if parent.kind in ("list_of", "optional") or (parent.kind, outer.kind) == ("names", "keep"):
        return ("type",)
    return VALUES


def meant(draft: Draft, offset: int) -> Symbol | None:
    nodes = draft.nodes_at(offset)
    if nodes and nodes[-1].kind == "name":
        key, groups = nodes[-1].key, _groups_meant(nodes)
    elif nodes and nodes[-1].kind == "broken":
        place = nodes[-1].place
        words = re.compile(r"\w+").finditer(place.source.text, place.start, place.end)
        key = next((unaccented(w[0]) for w in words if w.start() <= offset <= w.end()), "")
        groups = VALUES
    else:
        return None
    found = [symbol for symbol in visible(draft, nodes) if key and symbol.answers_to(key)]
    declaring = len(nodes) > 1 and nodes[-2].kind in (*NAMESPACES, "field")
    itself = [symbol for symbol in found if declaring and symbol.node is nodes[-1]]
    return next(iter([*itself, *(s for s in found if s.group in groups), *found]), None)
