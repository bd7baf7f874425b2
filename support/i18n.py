"""The reader's language: its messages, and its way of writing dates and decimals.

Wrap every text that a person reads in `_()`, as one whole sentence with named fields:
`_("{name} is not at the table").format(name=name)`. A text that is written down before the
language is known (at import, say) is marked with `N_()` and goes through `_()` when shown. One
that is kept, for any reader, is a `Wording`.
After changing one, run `python -m regimento.support.locale.update`.
"""

import gettext
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path
from types import MappingProxyType

LANGUAGES = ("en", "pt")
_CATALOGUES = Path(__file__).parent / "locale"
_LANGUAGE_VARIABLES = ("REGIMENTO_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
# Each thread and each task has its own, so one process can serve readers of both languages.
_chosen: ContextVar[str | None] = ContextVar("language", default=None)
_rephrased: ContextVar[Mapping[str, str]] = ContextVar("rephrased", default=MappingProxyType({}))


@contextmanager
def reading_in(code: str | None) -> Iterator[None]:
    """Word everything in the block in one language. `None` leaves it to the environment."""
    if code is not None and code not in LANGUAGES:
        raise ValueError(f"the languages are: {', '.join(LANGUAGES)}")
    token = _chosen.set(code)
    try:
        yield
    finally:
        _chosen.reset(token)


@contextmanager
def rephrasing(messages: Mapping[str, str]) -> Iterator[None]:
    """Say some messages in another way, as the command line does to name its own commands."""
    token = _rephrased.set(messages)
    try:
        yield
    finally:
        _rephrased.reset(token)


def language() -> str:
    if chosen := _chosen.get():
        return chosen
    for variable in _LANGUAGE_VARIABLES:
        if code := os.environ.get(variable, "")[:2].lower():
            return code if code in LANGUAGES else "en"
    return "en"


def decimal_mark() -> str:
    return "," if language() == "pt" else "."


def show_day(day: date | str | None) -> str:
    """A date, or its ISO text, as the reader writes it."""
    return "/".join(reversed(str(day).split("-"))) if language() == "pt" else str(day)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("regimento", _CATALOGUES, [code], fallback=True)


def _(message: str) -> str:
    message = _rephrased.get().get(message, message)
    return _catalogue(language()).gettext(message) if message else message


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue(language()).ngettext(singular, plural, count)


def translations(message: str) -> list[str]:
    """A word in every language, for what people may type whichever language they read."""
    return [_catalogue(code).gettext(message) if message else "" for code in LANGUAGES]


def N_(message: str) -> str:
    return message
