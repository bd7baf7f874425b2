"""The hooks. A plugin is a module in the entry-point group `regimento` that implements any.

Hooks are called when plugins are loaded, and never during play.
"""

import sys
from collections.abc import Callable, Sequence
from importlib import metadata
from typing import TYPE_CHECKING, NamedTuple

import pluggy

if TYPE_CHECKING:
    from regimento.core.match.bots import Bot
    from regimento.core.match.game import Game, Validator

hookimpl = pluggy.HookimplMarker("regimento")
_hookspec = pluggy.HookspecMarker("regimento")


class Command(NamedTuple):
    """`make` returns a function or a `typer.Typer`, and is called only if the command is typed."""

    name: str
    help: str
    make: Callable[[], Callable[..., object]]


@_hookspec
def regimento_game() -> "Game | None":
    """The game that this plugin supplies."""


@_hookspec
def regimento_validator() -> "Validator | None":
    """The functions that this plugin offers to every rule text."""


@_hookspec
def regimento_bots() -> "Sequence[Bot] | None":
    """The bots that this plugin supplies."""


@_hookspec
def regimento_commands() -> Sequence[Command] | None:
    """The commands that this plugin adds to the command line."""


def entry_points() -> list[metadata.EntryPoint]:
    """Ours come first, so that a stranger's plugin cannot take over one of their names."""
    found = metadata.entry_points(group="regimento")
    return sorted(found, key=lambda entry: (not entry.value.startswith("regimento."), entry.name))


def relay(name: str, module: object) -> pluggy.HookRelay:
    """The hooks of one plugin. It raises if the plugin implements one that does not exist."""
    manager = pluggy.PluginManager("regimento")
    manager.add_hookspecs(sys.modules[__name__])
    manager.register(module, name)
    manager.check_pending()
    return manager.hook
