"""The reader's language: its messages, and its way of writing dates and decimals.

Wrap every text that a person reads in `_()`, as one whole sentence with named fields:
`_("{name} is not at the table").format(name=name)`. A text that is written down before the
language is known (at import, say) is marked with `N_()` and goes through `_()` when shown. One
that is kept, for any reader, is a `Wording`.
After changing one, run `python -m regimento.support.locale.update`.
"""

import gettext
import os
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

LANGUAGES = ("en", "pt")
_CATALOGUES = Path(__file__).parent / "locale"
_LANGUAGE_VARIABLES = ("REGIMENTO_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")
# Each thread and each task has its own, so one process can serve readers of both languages.
_chosen: ContextVar[str | None] = ContextVar("language", default=None)
_rephrased: ContextVar["Phrases"] = ContextVar("rephrased", default=MappingProxyType({}))
_program = ContextVar("program", default="regimento")
_COMMAND = re.compile(r"\bregimento( [a-z]+)")
_PORTUGUESE, _PRIMARY_LANGUAGE = 0x16, 0x3FF  # in Windows' numbers for languages


class Forms(NamedTuple):
    """A message that depends on a count, written down before it is known."""

    singular: str
    plural: str


Phrases = Mapping[str, str | Forms]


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
def rephrasing(messages: Phrases) -> Iterator[None]:
    """Say some messages in another way, as the command line does to name its own commands."""
    token = _rephrased.set(messages)
    try:
        yield
    finally:
        _rephrased.reset(token)


@contextmanager
def started_as(command: str) -> Iterator[None]:
    """Messages that suggest a command open it with these words in place of `regimento`."""
    # A message is a template, in which a brace would open a field.
    token = _program.set("regimento" if "{" in command or "}" in command else command)
    try:
        yield
    finally:
        _program.reset(token)


def program() -> str:
    return _program.get()


def language() -> str:
    if chosen := _chosen.get():
        return chosen
    for variable in _LANGUAGE_VARIABLES:
        if code := os.environ.get(variable, "")[:2].lower():
            return code if code in LANGUAGES else "en"
    return _system_language()


@cache
def _system_language() -> str:
    """Windows sets no variable: it is asked for the language that it is shown in."""
    if sys.platform == "win32":
        with suppress(ImportError):
            import ctypes

            if ctypes.windll.kernel32.GetUserDefaultUILanguage() & _PRIMARY_LANGUAGE == _PORTUGUESE:
                return "pt"
    return "en"


def unless_chosen(code: str | None) -> AbstractContextManager[None]:
    """As `reading_in`, if the reader's language is only the locale's."""
    is_chosen = _chosen.get() or os.environ.get(_LANGUAGE_VARIABLES[0])
    return nullcontext() if is_chosen else reading_in(code)


def decimal_mark() -> str:
    return "," if language() == "pt" else "."


def show_day(day: date | str | None) -> str:
    """A date, or its ISO text, as the reader writes it."""
    return "/".join(reversed(str(day).split("-"))) if language() == "pt" else str(day)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    return gettext.translation("regimento", _CATALOGUES, [code], fallback=True)


def _(message: str) -> str:
    if isinstance(other := _rephrased.get().get(message), str):
        message = other
    return _as_typed(message, _catalogue(language()).gettext(message)) if message else message


def ngettext(singular: str, plural: str, count: int) -> str:
    if isinstance(other := _rephrased.get().get(singular), Forms):
        singular, plural = other
    return _as_typed(singular, _catalogue(language()).ngettext(singular, plural, count))


def _as_typed(original: str, translated: str) -> str:
    """The English tells which are commands, since in Portuguese `regimento` is also a word."""
    if "regimento " in original:
        for command in set(_COMMAND.findall(original)):
            translated = translated.replace(f"regimento{command}", program() + command)
    return translated


def translations(message: str) -> list[str]:
    """A word in every language, for what people may type whichever language they read."""
    return [_catalogue(code).gettext(message) if message else "" for code in LANGUAGES]


def N_(message: str) -> str:
    return message
