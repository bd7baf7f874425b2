"""Finds the line of the last file that made an earlier one, which was sound, go wrong."""

from collections.abc import Iterator, Sequence

from regimento.core.language.check.context import Context
from regimento.core.language.check.declarations import options_in
from regimento.core.language.regulation import Item, cite
from regimento.grammar import tree
from regimento.grammar.diagnostics import Diagnostic
from regimento.grammar.syntax import Node, Place
from regimento.support.i18n import _


def traced_back(cx: Context, before: Context) -> list[Diagnostic]:
    """One message for each culprit, which quotes the first thing that it broke."""
    found: dict[Place, Diagnostic] = {}
    items = list(cx.regulation.items())
    for each in cx.mistakes:
        broken = next((item for item in items if spans(item.node, each.place)), None)
        culprit = next(_suspects(cx, items, broken, each.place), None) or _first_heading(cx)
        where = f"{each.place}: {each.source_line()}"
        if broken and _hides(cx, before, culprit):
            message = _("{name} already means something else in {article}")
            message = message.format(name=culprit.text, article=cite(broken.citation))
            hint = f"{_other_name(cx, culprit)}\n  {where}"
        else:
            message = _("this makes {article} go wrong: {cause}")
            article = cite(broken.citation) if broken else each.place.source.name
            message, hint = message.format(article=article, cause=each.message), where
        found.setdefault(culprit.place, Diagnostic(culprit.place, message, hint))
    return list(found.values())


def spans(node: tree.Statement, place: Place) -> bool:
    holds = node.place.source == place.source and node.place.start <= place.start <= node.place.end
    return holds or any(spans(line, place) for line in node.body)


def _suspects(
    cx: Context,
    items: Sequence[Item[tree.Statement]],
    broken: Item[tree.Statement] | None,
    place: Place,
) -> Iterator[Node]:
    """The likeliest first: what the faulty words name, then their rule, then what those lead to."""
    source = cx.regulation.files[-1].source
    own = [item.node for item in items if item.node.place.source == source]
    declared = {
        _key(cx, name): name
        for node in own
        if isinstance(node, tree.Declaration)
        for name in (*options_in(node), node.name)
    }
    if broken is None:
        return
    if broken.node in own:  # an amended table, which has kept its columns
        yield broken.node
    names = _names_in(broken.node)
    nearest = [name for name in names if place.start <= name.place.start < place.end]
    same_line = [name for name in names if name.place.line == place.line]
    definitions = {key: item.node for (_space, key), item in cx.regulation.definitions.items()}
    for start in (nearest, same_line, names):
        keys = list(dict.fromkeys(_key(cx, name) for name in start))
        for key in keys:
            if key in declared:
                yield declared[key]
            elif isinstance(node := definitions.get(key), tree.Let):
                keys += sorted({_key(cx, name) for name in _names_in(node)} - {*keys})
    if isinstance(broken.node, tree.Declaration):  # It is the use of it that is at fault.
        uses = (name for node in own for name in _names_in(node))
        yield from (name for name in uses if _key(cx, name) == _key(cx, broken.node.name))


def _names_in(node: Node) -> list[tree.Name]:
    return [each for each in node.walk() if isinstance(each, tree.Name)]


def _key(cx: Context, name: Node) -> str:
    return cx.regulation.aliases.get(name.key, name.key)


def _first_heading(cx: Context) -> Node:
    statements = cx.regulation.files[-1].statements
    return next((node for node in statements if isinstance(node, tree.Article)), statements[0])


def _hides(cx: Context, before: Context, name: Node) -> bool:
    """Whether it takes a name that was an option, a word of the vocabulary, a table or a title."""
    if not isinstance(name, tree.Name):
        return False
    now, then = (
        {space for space, key in each.regulation.definitions if key == _key(cx, name)}
        for each in (cx, before)
    )
    return bool(now - then) or (name.key in cx.options and name.key not in before.options)


def _other_name(cx: Context, name: Node) -> str:
    lets = (item.node for _name, item in cx.definitions(tree.Let) if not item.node.parameters)
    names = (cx.spelled(let.name.text, "", name.place) for let in lets)
    alike = [each for each in names if "_" in each and name.text in each.split("_")]
    if alike:
        return _("Did you mean {name}?").format(name=alike[0])
    return _("Give it another name.")
