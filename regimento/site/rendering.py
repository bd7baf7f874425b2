"""The templates, with everything escaped, and their words from the one catalogue."""

import datetime
import re
from functools import cache
from typing import Any

from jinja2 import BaseLoader, ChoiceLoader, Environment, PackageLoader, StrictUndefined

from regimento.core.language.prose import Citation, Figure
from regimento.core.language.reasons import as_logic, in_words, outline
from regimento.core.language.regulation import cite
from regimento.site.addresses import anchor
from regimento.support.i18n import N_, _, language, ngettext
from regimento.support.wording import Day, Text, parts_of

_MONTHS = (
    *(N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun")),
    *(N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec")),
)
# Control characters but the tab and the line end, and marks that reverse the text.
_UNPRINTABLE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Member(str):
    """A name that has a page."""


def month(date: datetime.date) -> str:
    return _(_MONTHS[date.month - 1])


def day(date: datetime.date) -> str:
    return f"{date.day}\xa0{month(date)}\xa0{date.year}"


def _written(text: Text) -> str:
    """A sentence from the core, with its dates as the page writes them."""
    if isinstance(text, str):
        return text
    if isinstance(text, Figure):
        return _written(text.value)
    return "".join(day(p.value) if isinstance(p, Day) else str(p) for p in parts_of(text))


def words(name: str) -> str:
    return name.replace("_", " ")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@cache
def environment(*first_loaders: BaseLoader) -> Environment:
    """A template that one of `first_loaders` has takes the place of the site's own."""
    environment = Environment(
        loader=ChoiceLoader([*first_loaders, PackageLoader("regimento.site")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"_": _, "ngettext": ngettext, "language": language}
    environment.filters |= {
        "anchor": anchor,
        "cite": cite,
        "day": day,
        "in_words": lambda reason: in_words([reason])[0],
        "logic": lambda reasons: outline(as_logic(reasons)),
        "sentence": sentence,
        "words": words,
        "written": _written,
        "date": datetime.date.fromisoformat,
    }
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.tests["member"] = lambda value: isinstance(value, Member)
    environment.tests["citation"] = lambda value: isinstance(value, Citation)
    return environment


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def render(template: str, **values: Any) -> str:
    return printable(environment().get_template(template).render(values))


def macros(template: str, **values: Any) -> Any:
    """A template's macros, bound once to the values that they all use."""
    return environment().get_template(template).make_module(values)
