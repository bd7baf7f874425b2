"""The installed plugins, found through entry points the first time that one is needed.

A broken plugin does not stop the others. It is named wherever something of its own might be what
is missing, and by `failures`.
"""

from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from regimento.grammar.diagnostics import did_you_mean
from regimento.support.errors import PluginError, RegimentoError, describe
from regimento.support.i18n import _

if TYPE_CHECKING:
    from regimento.core.match.bots import Bot
    from regimento.core.match.game import Game, Validator


MAX_EFFORT = 100_000


class Plugin(NamedTuple):
    name: str
    game: "Game | None"
    validator: "Validator | None"
    bots: "tuple[Bot, ...]"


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


def find_bot(kind: str, game: str) -> "tuple[Bot, int | None]":
    """The bot that `name` or `name@effort` means in a game, and the effort."""
    name, marked, effort = kind.strip().lower().partition("@")
    bots = [bot for plugin in plugins() for bot in plugin.bots if bot.game in (None, game)]
    named = [bot for bot in bots if bot.name == name]
    if not named:
        names = sorted({bot.name for bot in bots})
        hint = did_you_mean(name, names) or _("The bots are: {bots}.").format(bots=", ".join(names))
        message = _("there is no bot called {name}.").format(name=name)
        raise RegimentoError(f"{message} {hint} {trouble()}".strip())
    if marked and not (effort.isdecimal() and len(effort) < 10 and 0 < int(effort) <= MAX_EFFORT):
        message = _("a bot's effort is a whole number from 1 to {limit}, as in search@500")
        raise RegimentoError(message.format(limit=MAX_EFFORT))
    return max(named, key=lambda bot: bot.game is not None), int(effort) if marked else None
