"""The names that can be written at a place, and which of them a name means there.

They are read from the syntax alone, in the order in which the checker looks: local names, the
event's fields, the rules' definitions, and the vocabulary.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from regimento.core.language.builtins import BUILTINS
from regimento.core.language.regulation import Item, Regulation
from regimento.editor.draft import Draft
from regimento.grammar import tree
from regimento.grammar.syntax import Node
from regimento.reference import Entry, entry_of
from regimento.support.text import unaccented

EVENTS = ("event", "move")
VALUES = ("local", "field", "value", "option", "fact", "function", "setting", "title", "table")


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
    return [name.key for node in nodes if isinstance(node, tree.Rule) for name in node.events]


def _locals(nodes: Sequence[Node]) -> Iterator[tree.Name]:
    """Those of the innermost node come first."""
    for node in reversed(nodes):
        match node:
            case tree.ForEach(name) | tree.Clause(name):
                yield name
            case tree.Selection(tree.Inside(tree.Name() as name, negated=False)):
                yield name
            case tree.Let(parameters=parameters):
                yield from (parameter.name for parameter in parameters)
            case tree.Article() | tree.Paragraph() | tree.BrokenHeading():
                continue
        for part in node.children():
            if isinstance(part, tree.Clause | tree.Binding | tree.Let | tree.Column):
                yield part.name


def _declared(regulation: Regulation, item: Item[tree.Statement]) -> Iterator[Symbol]:
    def symbol(group: str, name: Node, whole: Node, owner: str = "") -> Symbol:
        pt = regulation.spellings.get(name.key, "")
        return Symbol(group, name.text, pt, whole.text, "", name, item.citation, owner)

    statement = item.node
    match statement:
        case tree.Declaration():
            yield symbol(statement.space, statement.name, statement)
        case tree.Deny():
            for about in statement.events:
                yield symbol("field", statement.verdict, statement, about.key)
    for node in statement.walk():
        match node:
            case tree.Field() if isinstance(statement, tree.Declaration):
                yield symbol("field", node.name, node, statement.name.key)
            case tree.Choices() | tree.OneOf():
                yield from (symbol("option", name, node) for name in node.options)
            case tree.Emit() | tree.Ask():
                event, arguments = tree.split(node.target)
                yield symbol("emitted", event, node)
                for argument in arguments:
                    match argument:
                        case tree.Selection(tree.Name() as name, None) | (tree.Name() as name):
                            yield symbol("field", name, node, event.key)


def declared(regulation: Regulation) -> list[Symbol]:
    return [symbol for item in regulation.items() for symbol in _declared(regulation, item)]


def _of_entry(entry: Entry, owner: str = "") -> Iterator[Symbol]:
    yield Symbol(entry.group, entry.name, entry.pt, entry.signature, entry.help, owner=owner)
    for part in entry.parts:
        yield from _of_entry(part, entry.name)


def visible(draft: Draft, nodes: Sequence[Node]) -> list[Symbol]:
    """Every name, the nearest first. An event that the rules only emit comes after the game's."""
    words = [*draft.domain.words, *BUILTINS, *draft.domain.validators()]
    found = [Symbol("local", n.text, "", n.text, node=n) for n in _locals(nodes)]
    found += declared(draft.regulation)
    found += [symbol for word in words for symbol in _of_entry(entry_of(word))]
    found += [Symbol("period", name, pt, name) for name, pt in draft.domain.periods.items()]
    typed = events_of(nodes)
    events = {unaccented(s.name) for s in found if any(map(s.answers_to, typed))}

    def distance(symbol: Symbol) -> int:
        if symbol.group == "field":
            return 1 if unaccented(symbol.owner) in events else 4
        return {"local": 0, "emitted": 3}.get(symbol.group, 2)

    return sorted(found, key=distance)


def _groups_meant(nodes: Sequence[Node]) -> Sequence[str]:
    name, parent, outer = [*reversed(nodes), nodes[0], nodes[0]][:3]
    match parent:
        case tree.Call() if parent.name is name:
            if isinstance(
                outer,
                tree.Emit | tree.Cancel | tree.Ask | tree.Do | tree.Given | tree.ExpectRefused,
            ):
                return (*EVENTS, "emitted", "action", "setup")
            return [group for group in (*VALUES, "type") if group not in ("local", "field")]
        case tree.Rule() if name in parent.events:
            return (*EVENTS, "emitted")
        case tree.Can(move=meant) | tree.Emit(target=meant) | tree.Cancel(target=meant) if (
            meant is name
        ):
            return (*EVENTS, "emitted")
        case tree.FieldOf() if parent.name is name:
            return ("field",)
        case tree.Field() | tree.Parameter() if parent.type is name:
            return ("type",)
        case tree.Keep() if name in parent.per:
            return ("type",)
        case tree.ListOf() | tree.Optional():
            return ("type",)
    return VALUES


def meant(draft: Draft, offset: int) -> Symbol | None:
    nodes = draft.nodes_at(offset)
    if nodes and isinstance(nodes[-1], tree.Name):
        key, groups = nodes[-1].key, _groups_meant(nodes)
    elif nodes and isinstance(nodes[-1], tree.Broken):
        place = nodes[-1].place
        words = re.compile(r"\w+").finditer(place.source.text, place.start, place.end)
        key = next((unaccented(w[0]) for w in words if w.start() <= offset <= w.end()), "")
        groups = VALUES
    else:
        return None
    found = [symbol for symbol in visible(draft, nodes) if key and symbol.answers_to(key)]
    parent = nodes[-2] if len(nodes) > 1 else None
    declaring = isinstance(parent, tree.Declaration | tree.Field) and parent.name is nodes[-1]
    itself = [symbol for symbol in found if declaring and symbol.node is nodes[-1]]
    return next(iter([*itself, *(s for s in found if s.group in groups), *found]), None)
