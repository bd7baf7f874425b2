"""The commands that plugins add. Finding them builds no game, and does not load the engine."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from regimento.cli.built_in import COMMANDS
from regimento.core import hooks
from regimento.support.errors import PluginError, RegimentoError, describe
from regimento.support.i18n import _


class Added(NamedTuple):
    plugin: str
    command: hooks.Command

    def make(self) -> Callable[..., object]:
        if not callable(made := self.command.make()):
            raise _wrong_kind(self.plugin)
        return made

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Name the plugin for a failure that the command line has no words for."""
        try:
            yield
        except (RegimentoError, OSError, MemoryError):
            raise
        except Exception as error:
            raise PluginError(self.plugin, describe(error)) from error


def _wrong_kind(plugin: str) -> PluginError:
    message = _("{hook} returned the wrong kind of value")
    return PluginError(plugin, message.format(hook="regimento_commands"))


def _is_command(value: object) -> bool:
    return isinstance(value, hooks.Command) and all(isinstance(text, str) for text in value[:2])


def installed() -> tuple[dict[str, Added], list[PluginError]]:
    """The commands by name, and why any plugin's are missing."""
    added: dict[str, Added] = {}
    failures = []
    for entry in hooks.entry_points():
        try:
            results = hooks.relay(entry.name, entry.load()).regimento_commands()
            commands = results[0] if results else ()
            if not isinstance(commands, list | tuple) or not all(map(_is_command, commands)):
                raise _wrong_kind(entry.name)
            for command in commands:
                if command.name in COMMANDS or command.name in added:
                    cause = _("there is already a command called {name}")
                    raise PluginError(entry.name, cause.format(name=command.name))
                added[command.name] = Added(entry.name, command)
        except PluginError as error:
            failures.append(error)
        except (Exception, SystemExit) as error:
            failures.append(PluginError(entry.name, describe(error)))
    return added, failures
