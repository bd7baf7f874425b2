"""Metre, rhyme and word classes for Portuguese verse, in old and new spelling.

Every command imports this package, so the implementation loads only when a name is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from regimento.plugin import Command, hookimpl
from regimento.plugin.text import N_

if TYPE_CHECKING:
    from typer import Typer

    from regimento.plugin import Validator
    from regimento.plugins.verse._classes import word_classes
    from regimento.plugins.verse._licences import Licence
    from regimento.plugins.verse._notes import notes_in, without_marks
    from regimento.plugins.verse._rhyme import rhymes
    from regimento.plugins.verse._scansion import LicenceUse, Reading, Scansion, Syllable, scan
    from regimento.plugins.verse._syllables import ends_weakly
    from regimento.plugins.verse._words import VerseError

__all__ = [
    "Licence",
    "LicenceUse",
    "Reading",
    "Scansion",
    "Syllable",
    "VerseError",
    "ends_weakly",
    "notes_in",
    "rhymes",
    "scan",
    "without_marks",
    "word_classes",
]

_HOMES = {
    "Licence": "_licences",
    "LicenceUse": "_scansion",
    "Reading": "_scansion",
    "Scansion": "_scansion",
    "Syllable": "_scansion",
    "VerseError": "_words",
    "ends_weakly": "_syllables",
    "notes_in": "_notes",
    "rhymes": "_rhyme",
    "scan": "_scansion",
    "without_marks": "_notes",
    "word_classes": "_classes",
}


def _app() -> "Typer":
    from regimento.plugins.verse._commands import app

    return app


@hookimpl
def regimento_commands() -> list[Command]:
    return [Command("verse", N_("Check the metre and rhyme of Portuguese verse."), _app)]


@hookimpl
def regimento_validator() -> "Validator":
    from regimento.plugins.verse._vocabulary import validator

    return validator()


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
    return value
