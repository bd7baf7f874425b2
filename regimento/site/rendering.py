"""The templates, with everything escaped, and their words from the one catalogue."""

import datetime
import re
from contextlib import suppress
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from regimento.core.language.regulation import cite
from regimento.site.addresses import anchor
from regimento.support.i18n import N_, _, language, ngettext

_MONTHS = (
    *(N_("Jan"), N_("Feb"), N_("Mar"), N_("Apr"), N_("May"), N_("Jun")),
    *(N_("Jul"), N_("Aug"), N_("Sep"), N_("Oct"), N_("Nov"), N_("Dec")),
)
_ISO_DATE = re.compile(r"\b\d{4}-\d\d-\d\d\b")
_CITATION = re.compile(r"Art\. (\d+(?:-[A-Z]+)?(?: § \d+(?:-[A-Z]+)?)?)")
_READING = re.compile(r"(\w+)(?:\((.*)\))? = (.*)")
# Control characters but the tab and the line end, and marks that reverse the text.
_UNPRINTABLE = re.compile("[\0-\b\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Member(str):
    """A name that has a page."""


def month(date: datetime.date) -> str:
    return _(_MONTHS[date.month - 1])


def day(date: datetime.date) -> str:
    return f"{date.day}\xa0{month(date)}\xa0{date.year}"


def _days_in(text: str) -> str:
    """A sentence from the core, with its dates written as the page writes them."""

    def written(found: re.Match[str]) -> str:
        with suppress(ValueError):
            return day(datetime.date.fromisoformat(found[0]))
        return found[0]

    return _ISO_DATE.sub(written, text)


def words(name: str) -> str:
    return name.replace("_", " ")


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _reading(text: str) -> tuple[str, ...] | None:
    """The name, the arguments and the value in a step such as `wins(Ana, 2025) = 5`."""
    found = _READING.fullmatch(text)
    return found.groups("") if found else None


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("regimento.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"_": _, "ngettext": ngettext, "language": language}
    environment.filters |= {
        "anchor": anchor,
        "around_citations": _CITATION.split,
        "cite": cite,
        "day": day,
        "days_in": _days_in,
        "reading": _reading,
        "sentence": sentence,
        "words": words,
    }
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.tests["member"] = lambda value: isinstance(value, Member)
    return environment


def render(template: str, **values: Any) -> str:
    return _UNPRINTABLE.sub(" ", _environment().get_template(template).render(values))


def macros(template: str, **values: Any) -> Any:
    """A template's macros, bound once to the values that they all use."""
    return _environment().get_template(template).make_module(values)
