"""Moves the blame for a mistake from a base to the amendment that caused it.

An amended `let` may change its type when all its uses allow that. When they do not, the errors
appear in a file that its author never touched, and are better told once, at the `let`. So too for a
name that `replace` or `repeal` takes from under the other articles: it is told at the heading.
"""

from collections.abc import Callable, Sequence

from regimento.core.language.check.context import Context
from regimento.core.language.check.declarations import options_in
from regimento.core.language.check.names import arity
from regimento.core.language.regulation import NAMESPACES, Removal, cite
from regimento.core.language.types import fits
from regimento.grammar.diagnostics import Diagnostic
from regimento.grammar.syntax import Place
from regimento.support.i18n import _
from regimento.support.text import unaccented


def blame_last_file(cx: Context, earlier: Callable[[], Context | None]) -> list[Diagnostic]:
    source = cx.regulation.files[-1].source
    own = [each for each in cx.mistakes if each.place.source == source]
    own += _still_needed(cx)
    before = earlier() if set(cx.mistakes) - set(own) else None
    if before is None:
        return cx.mistakes
    blamed = []
    for name, item in cx.regulation.definitions.items():
        old, key = before.regulation.definitions.get(name), name[1]
        if item.node.kind != "let" or item.node.place.source != source or not old:
            continue
        hint = _("{article} had: {text}").format(
            article=cite(old.citation), text=old.node.text[:200]
        )
        if arity(old) != arity(item):
            message = _("the other rules use {name} with a different number of values")
            blamed.append(Diagnostic(item.node.parts[0].place, message.format(name=key), hint))
        elif cx.lets.get(key) and before.lets.get(key):
            actual, wanted = cx.lets[key][0].body.type, before.lets[key][0].body.type
            if not fits(actual, wanted) and actual.name != "choice":
                message = _("this is of type {actual}, but {wanted} is needed")
                place = item.node.parts[3].place
                blamed.append(
                    Diagnostic(
                        place,
                        message.format(actual=cx.shown(actual), wanted=cx.shown(wanted)),
                        hint,
                    )
                )
    told = {each.place.line for each in own}
    return own + [each for each in blamed if each.place.line not in told] or cx.mistakes


def _still_needed(cx: Context) -> list[Diagnostic]:
    """One message for each heading that removes names on which the older rules trip."""
    source = cx.regulation.files[-1].source
    tripped = [each.place for each in cx.mistakes if each.place.source != source]
    if not tripped:
        return []
    missed = {unaccented(place.text) for place in tripped}
    needed: dict[Place, list[Removal]] = {}
    for removal in cx.regulation.removals:
        node = removal.item.node
        if node.kind in NAMESPACES and not cx.defined(NAMESPACES[node.kind], node.parts[0].key):
            names = {node.parts[0].key, *(n.key for n in options_in(node))}
            if names & missed:
                needed.setdefault(removal.heading, []).append(removal)
    found = []
    for heading, removals in needed.items():
        message = _("other articles still use {names}, which this takes away")
        names = {removal.item.node.parts[0].text for removal in removals}
        found.append(
            Diagnostic(heading, message.format(names=", ".join(sorted(names))), remedy(removals))
        )
    return found


def remedy(removals: Sequence[Removal]) -> str:
    if removals[0].verb == "repeal":
        hint = _("Write replace instead of repeal, and under it: {lines}")
    else:
        hint = _("Write amend instead of replace, or else add: {lines}")
    return hint.format(lines="; ".join(removal.item.node.text[:200] for removal in removals[:5]))
