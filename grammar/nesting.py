"""Puts each statement under the one that it belongs to, by indentation.

What an article holds need not be indented, since nothing else could own it. Actions must be.
"""

from regimento.grammar.diagnostics import Diagnostic
from regimento.grammar.syntax import Node
from regimento.support.i18n import N_, _

HEADERS = {"ruleset", "amendment", "extends", "game"}
DECLARATIONS = {
    *("let", "keep", "attribute", "event", "move", "record", "choices", "title", "table"),
    *("table_like", "on", "after", "forbid", "deny", "spellings_in", "example", "prose"),
}
ACTIONS = {
    *("set", "add", "subtract", "remove", "reset", "emit", "do", "say", "award", "ask", "let"),
    *("deal_again", "redeal", "next_round", "end_match", "for_each", "if_block", "else_block"),
}
_STEPS = {"players", "teams", "given", "expect", "expect_refused"}
_BLOCKS = ("for_each", "if_block", "else_block")
_HOLDS = {
    "file": HEADERS | {"article", "prose", "broken_heading"},
    "article": DECLARATIONS | {"paragraph"},
    "paragraph": DECLARATIONS,
    "table": {"column", "order"},
    "example": ACTIONS | _STEPS,
    **dict.fromkeys(("on", "after", *_BLOCKS), ACTIONS),
}
_NEEDS_A_BODY = {
    "table": N_("a table needs its columns, indented below it"),
    "example": N_("an example needs its steps, indented below it"),
    **dict.fromkeys(("on", "after", *_BLOCKS), N_("nothing is indented below this line")),
}
_MOST_LEVELS = 10


def nest(statements: list[tuple[int, Node]], mistakes: list[Diagnostic]) -> list[Node]:
    top: list[Node] = []
    path: list[tuple[int, Node]] = []
    for indent, node in statements:
        _close(path, indent, node)
        parent = path[-1][1] if path else None
        if len(path) > _MOST_LEVELS:
            mistakes.append(Diagnostic(node.place, _("this is indented too many levels deep")))
            break
        if not _may_hold(path, node):
            mistakes.append(_misplaced(node))
            (parent.body if parent else top).append(Node("broken", [], node.place))
        else:
            (parent.body if parent else top).append(node)
        if node.kind in _HOLDS or node.kind == "broken_heading":
            path.append((indent, node))
    if not mistakes:
        for node in (each for _indent, each in statements if not each.body):
            if node.kind in _NEEDS_A_BODY:
                mistakes.append(Diagnostic(node.place, _(_NEEDS_A_BODY[node.kind])))
    return top


def _close(path: list[tuple[int, Node]], indent: int, node: Node) -> None:
    """Leave on the path only what may still own the next statement."""
    if node.kind in _HOLDS["file"] - {"prose"}:
        path.clear()
    while len(path) > 1:
        level, owner = path[-1]
        flush_paragraph = owner.kind == "paragraph" and level == path[0][0] == indent
        if (level < indent or flush_paragraph) and node.kind != "paragraph":
            return
        path.pop()


def _may_hold(path: list[tuple[int, Node]], node: Node) -> bool:
    kinds = [owner.kind for _level, owner in path] or ["file"]
    if node.kind == "broken" or kinds[-1] == "broken_heading":
        return True
    if node.kind in _STEPS and kinds[-1] in _BLOCKS:
        return "example" in kinds
    return node.kind in _HOLDS[kinds[-1]]


def _misplaced(node: Node) -> Diagnostic:
    if node.kind in _STEPS:
        hint = _("Indent it under an example.")
    elif node.kind in _HOLDS["table"]:
        hint = _("Indent it under a table.")
    elif node.kind in ACTIONS - {"let"}:
        hint = _("Indent it under a line that begins with on or after.")
    else:
        hint = _("It belongs directly under an article, such as: article 1")
    return Diagnostic(node.place, _("this line cannot stand here"), hint)
