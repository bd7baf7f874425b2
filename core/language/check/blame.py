"""Moves the blame for a mistake from a base to the amendment that caused it.

An amended `let` may change its type when all its uses allow that. When they do not, the errors
appear in a file that its author never touched, and are better told once, at the `let`. So too for a
name that `replace` or `repeal` takes from under the other articles: it is told at the heading.
Whatever else goes wrong in the base is traced back to the likeliest line.
"""

from collections.abc import Callable, Sequence

from regimento.core.language.check.context import Context
from regimento.core.language.check.culprits import spans, traced_back
from regimento.core.language.check.declarations import options_in
from regimento.core.language.check.names import arity
from regimento.core.language.regulation import Removal, cite
from regimento.core.language.types import fits
from regimento.grammar import tree
from regimento.grammar.diagnostics import Diagnostic
from regimento.grammar.syntax import Place
from regimento.support.i18n import _
from regimento.support.text import unaccented


def blame_last_file(cx: Context, earlier: Callable[[], Context | None]) -> list[Diagnostic]:
    source = cx.regulation.files[-1].source
    own = [each for each in cx.mistakes if source.holds(each.place)]
    own += _still_needed(cx)
    if unfit := _unfit_models(cx):
        return own + unfit
    before = earlier() if set(cx.mistakes) - set(own) else None
    if before is None:
        return cx.mistakes
    blamed = []
    for name, item in cx.regulation.definitions.items():
        old, key = before.regulation.definitions.get(name), name[1]
        node = item.node
        if not isinstance(node, tree.Let) or node.place.source != source or not old:
            continue
        hint = _("{article} had: {text}").format(
            article=cite(old.citation), text=old.node.text[:200]
        )
        if arity(old.node) != arity(node):
            message = _("the other rules use {name} with a different number of values")
            blamed.append(Diagnostic(node.name.place, message.format(name=key), hint))
        elif cx.lets.get(key) and before.lets.get(key):
            actual, wanted = cx.lets[key][0].body.type, before.lets[key][0].body.type
            if not fits(actual, wanted) and actual.name != "choice":
                message = _("this is of type {actual}, but {wanted} is needed")
                place = node.value.place
                blamed.append(
                    Diagnostic(
                        place,
                        message.format(actual=cx.shown(actual), wanted=cx.shown(wanted)),
                        hint,
                    )
                )
    told = {each.place.line for each in own}
    return own + [each for each in blamed if each.place.line not in told] or traced_back(cx, before)


def _unfit_models(cx: Context) -> list[Diagnostic]:
    """One message for each adopted article that goes wrong here, with its first mistake."""
    found = []
    for model in (line.model for line in cx.regulation.files[-1].adoptions):
        for item in cx.regulation.items():
            if item.node.place.source.name != model.text:
                continue
            if first := next((each for each in cx.mistakes if spans(item.node, each.place)), None):
                message = _("{article} of what is adopted does not fit these rules: {cause}")
                message = message.format(article=cite(item.citation), cause=first.message)
                hint = f"{first.place}: {first.source_line()}"
                if number := item.citation.partition(" § ")[2]:
                    advice = _("Write your own below this line, under: replace paragraph {number}")
                    hint = f"{advice.format(number=number)}\n  {hint}"
                found.append(Diagnostic(model.place, message, hint))
                break
    return found


def _still_needed(cx: Context) -> list[Diagnostic]:
    """One message for each heading that removes names on which the older rules trip."""
    source = cx.regulation.files[-1].source
    tripped = [each.place for each in cx.mistakes if not source.holds(each.place)]
    if not tripped:
        return []
    missed = {unaccented(place.text) for place in tripped}
    needed: dict[Place, dict[Removal, str]] = {}
    for removal in cx.regulation.removals:
        node = removal.item.node
        if isinstance(node, tree.Declaration) and cx.key_of(node.space, node.name.key) is None:
            keys = {node.name.key, *(option.key for option in options_in(node))}
            if keys & missed:
                needed.setdefault(removal.heading, {})[removal] = node.name.text
    found = []
    for heading, removed in needed.items():
        message = _("other articles still use {names}, which this takes away")
        names = ", ".join(sorted(set(removed.values())))
        found.append(Diagnostic(heading, message.format(names=names), remedy(list(removed))))
    return found


def remedy(removals: Sequence[Removal]) -> str:
    if removals[0].verb is tree.Verb.REPEAL:
        hint = _("Write replace instead of repeal, and under it: {lines}")
    else:
        hint = _("Write amend instead of replace, or else add: {lines}")
    return hint.format(lines="; ".join(removal.item.node.text[:200] for removal in removals[:5]))
