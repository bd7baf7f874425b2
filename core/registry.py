"""The installed plugins, found through entry points the first time that one is needed.

A broken plugin does not stop the others. It is named wherever something of its own might be what
is missing, and by `failures`.
"""

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

if TYPE_CHECKING:
    from regimento.core.match.bots import Bot
    from regimento.core.match.game import Game, Validator


class PluginError(RegimentoError):
    """A plugin that failed to load, or failed as it ran."""

    def __init__(self, plugin: str, cause: str) -> None:
        super().__init__(plugin, cause)
        self.plugin, self.cause = plugin, cause

    def __str__(self) -> str:
        message = _("the plugin {plugin} is broken: {cause}")
        return message.format(plugin=self.plugin, cause=self.cause)


class Plugin(NamedTuple):
    name: str
    game: "Game | None"
    validator: "Validator | None"
    bots: "tuple[Bot, ...]"


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def _load(name: str, module: object) -> Plugin:
    from regimento.core import hooks
    from regimento.core.language.vocabulary import Word
    from regimento.core.match.bots import Bot
    from regimento.core.match.game import Game, Validator

    relay = hooks.relay(name, module)

    def result(hook: str, kind: type | tuple[type, ...]) -> Any:
        try:
            found = next(iter(getattr(relay, hook)()), None)
        except Exception as error:
            raise PluginError(name, f"{hook}: {describe(error)}") from error
        parts = getattr(found, "vocabulary", found) or ()
        wanted = Bot if hook == "regimento_bots" else Word
        if found is None or (isinstance(found, kind) and all(isinstance(p, wanted) for p in parts)):
            return found
        raise PluginError(name, _("{hook} returned the wrong kind of value").format(hook=hook))

    bots = tuple(result("regimento_bots", (list, tuple)) or ())
    return Plugin(
        name, result("regimento_game", Game), result("regimento_validator", Validator), bots
    )


@cache
def _installed() -> tuple[list[Plugin], list[PluginError]]:
    from regimento.core import hooks

    loaded: list[Plugin] = []
    failed = []
    for entry in hooks.entry_points():
        try:
            plugin = _load(entry.name, entry.load())
            if plugin.game and any(p.game and p.game.name == plugin.game.name for p in loaded):
                cause = _("another plugin already has the game {game}")
                raise PluginError(entry.name, cause.format(game=plugin.game.name))
            loaded.append(plugin)
        except PluginError as error:
            failed.append(error)
        except (Exception, SystemExit) as error:
            failed.append(PluginError(entry.name, describe(error)))
    return loaded, failed


def plugins() -> list[Plugin]:
    return _installed()[0]


def failures() -> list[PluginError]:
    return _installed()[1]


def trouble() -> str:
    """What to add to a message about something that no plugin supplies."""
    return "; ".join(map(str, failures()))


def games() -> "dict[str, Game]":
    return {plugin.game.name: plugin.game for plugin in plugins() if plugin.game}
