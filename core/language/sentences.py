"""What a rule read, as a sentence: in the words that its name `means`, or else plainly."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from regimento.core.language.trace import Step
from regimento.core.language.types import Type
from regimento.core.language.values import Namer, worded
from regimento.grammar import tree
from regimento.support.i18n import LANGUAGES
from regimento.support.wording import Message, Plural, Shown, Text, joined, phrase

VALUE = ("value", "valor")  # in a meaning's braces
_ONE_OR_MANY = re.compile(r"([^\W\d]+)/([^\W\d]+)")
_MOST_ITEMS = 12
_FEW_ITEMS = 4


def _spaced(name: Text) -> str:
    return str(name).replace("_", " ")


def words(name: Text) -> Text:
    """A name from the rules, as it would be said."""
    return _spaced(name) if isinstance(name, str) else Shown(_spaced, name)


def one_by_one(items: Sequence[Text]) -> Text:
    """As in “Ana, Bia and Caio”."""
    if len(items) < 2:
        return joined(items)
    return Message("{several} and {last}", several=joined(items[:-1], ", "), last=items[-1])


def is_too_long(value: Any, kind: Type) -> bool:
    listed = kind.required
    most = 2 * _MOST_ITEMS if listed.item.name == "number" else _MOST_ITEMS // listed.item.size()
    return listed.name == "list" and len(value or ()) > most


def spoken(value: Any, kind: Type, namer: Namer) -> Text:
    """A value inside a sentence."""
    kind = kind.required
    if is_too_long(value, kind):
        if kind.item.name == "member":
            return Plural("{count} member", "{count} members", len(value))
        return Plural("{count} item", "{count} items", len(value))
    match kind.name if value else "":
        case "choice":
            return words(namer.spelled(value))
        case "list" if kind.item.parts:
            return joined([spoken(item, kind.item, namer) for item in value], " / ")
        case "list" | "tuple":
            kinds = kind.parts if kind.name == "tuple" else [kind.item] * len(value)
            return one_by_one([spoken(*pair, namer) for pair in zip(value, kinds, strict=True)])
        case "record":
            return joined(labelled(kind.labels, value, kind.parts, namer), ", ")
    return worded(value, kind, namer)


def labelled(
    names: Sequence[str], values: Sequence[Any], kinds: Sequence[Type], namer: Namer
) -> Iterator[Text]:
    """The fields that hold something. One that says yes needs only its name."""
    for name, value, kind in zip(names, values, kinds, strict=True):
        label = words(namer.spelled(name))
        if value is True:
            yield label
        elif value is not False and value not in (None, (), []):
            said = spoken(value, kind, namer)
            yield joined([label, " ", said]) if len(names) > 1 else said


def sentence(step: Step, namer: Namer) -> Text | None:
    """What the rules say that it means. That is nothing for bookkeeping, and none if unsaid."""
    meaning, value, kind = step.subject.meaning, step.value, step.subject.type
    if meaning is None:
        return None
    # The checker works out a call that depends only on the rules, and its arguments are then gone.
    if meaning.usual is None or len(meaning.parameters) != len(step.arguments):
        return ""
    given = zip(meaning.parameters, step.arguments, step.subject.parameters, strict=True)
    holes = dict.fromkeys(VALUE, spoken(value, kind, namer))
    holes |= {name: spoken(argument, wanted, namer) for name, argument, wanted in given}
    if not value and meaning.opposite:
        return _filled(meaning.opposite, holes, str)
    count = len(value) if type(value) in (list, tuple) else value
    is_counted = kind.required.name in ("number", "list")
    said = _filled(meaning.usual, holes, _agreeing_with(count) if is_counted else str)
    if any(hole.key in VALUE for hole in meaning.usual.strings[0].values) or value is True:
        return said
    if value is False:
        return Message("it is not so that {fact}", fact=said)
    return joined([said, ": ", holes[VALUE[0]]])


def _agreeing_with(count: Any) -> Callable[[str], str]:
    form = r"\1" if count in (1, -1) else r"\2"
    return lambda text: _ONE_OR_MANY.sub(form, text)


def _filled(written: tree.Phrase, holes: dict[str, Text], inflect: Callable[[str], str]) -> Text:
    strings = map(written.in_language, LANGUAGES)
    return phrase(
        [[inflect(p) if isinstance(p, str) else holes[p.key] for p in s.pieces] for s in strings]
    )


def plain_sentence(step: Step, namer: Namer) -> Text:
    """For a name that has no meaning, as in “wins of Ana (2025): 5”."""
    subject = step.subject
    people, others = [], []
    for argument, kind in zip(step.arguments, subject.parameters, strict=True):
        if kind.required.name == "member":
            people.append(spoken(argument, kind, namer))
        elif kind.required.name != "list" or len(argument or ()) <= _FEW_ITEMS:
            others.append(spoken(argument, kind, namer))
    name = words(namer.spelled(subject.name))
    if people and subject.type.required.name == "yes/no":
        name = Message("{name}, for {who}", name=name, who=one_by_one(people))
    elif people:
        name = Message("{name} of {who}", name=name, who=one_by_one(people))
    details = [" (", joined(others, "; "), ")"] if others else []
    return joined([name, *details, ": ", spoken(step.value, subject.type, namer)])
