"""Events, fields and types in the reader's words, for prompts and messages."""

from collections.abc import Iterable, Sequence

from regimento.core.language.types import MEMBER, Named, Type, find
from regimento.core.league.events.declared import LEVEL, NAMES, is_score
from regimento.support.i18n import N_, _, language
from regimento.support.text import nearest, quoted, word_key

_SINGLE_VALUES = {
    "text": N_("a text"),
    "yes/no": N_("yes or no"),
    "date": N_("a date, as in 2024-03-25"),
    "duration": N_("a duration, as in 45:30 or 45 minutes"),
    "member": N_("a name"),
    "thing": N_("a name"),
}


def spelled(named: Named, among: Sequence[Named] = ()) -> str:
    """Its name in the reader's language, unless that would be read as another of `among`."""
    if language() != "pt" or not named.pt:
        return named.name
    meant = find(among, named.pt) or named
    return named.pt if meant.name == named.name else named.name


def spelled_option(choice: Type, option: str) -> str:
    word = dict(choice.spellings).get(option, option) if language() == "pt" else option
    is_ambiguous = any(word_key(word) == word_key(each) for each in choice.labels)
    return option if is_ambiguous else word


def suggestion(word: str, items: Iterable[Named]) -> str:
    """What to try in place of an unknown word."""
    named = list(items)
    if close := nearest(word[:100], [w for item in named for w in (item.name, item.pt) if w]):
        return _("did you mean {word}?").format(word=quoted(close))
    return _("the choices are: {words}").format(words=", ".join(map(spelled, named)))


def describe(kind: Type) -> str:
    """What to type for a value."""
    match kind.name:
        case "choice":
            words = (spelled_option(kind, option) for option in kind.labels)
            return _("one of: {options}").format(options=", ".join(words))
        case "list":
            return _describe_list(kind.item)
        case "record":
            form = " ".join(f"{spelled(field)}=…" for field in kind.fields if field.needed)
            return _("fields written as {form}").format(form=form or _("field=…"))
        case name if name in _SINGLE_VALUES:
            return _(_SINGLE_VALUES[name])
    return _("a whole number") if kind.flavour == "whole" else _("a number")


def _describe_list(item: Type) -> str:
    if item == MEMBER:
        return _("names, as in Ana, Bia")
    if item == LEVEL:
        return _("names in order, with = for a dead heat, as in Ana, Bia=Caio, Duda")
    if item == NAMES:
        return _("groups of names, as in Ana+Caio, Bia+Duda")
    if is_score(item):
        return _("names with numbers, as in Ana:30, Bia:12")
    if item.parts[:2] == (MEMBER, MEMBER):
        message = _("pairs of {one}>{other}, as in Ana>Bia, Caio>Duda")
        return message.format(one=spelled(item.fields[0]), other=spelled(item.fields[1]))
    return _("a list with ; between its items, each {item}").format(item=describe(item))
