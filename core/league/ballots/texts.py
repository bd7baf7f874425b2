"""The texts that a league amends: its regulation, and the rules of the game that it plays.

A game's text is stored when the league is founded. The fold never sees that entry, so the first
proposal to need a game's text brings it along, and an export is then complete by itself.
"""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from regimento.core.league.fold.fold import Fold
from regimento.core.league.state import LeagueState
from regimento.core.league.store.history import History, rules_of
from regimento.core.rules import Rules
from regimento.core.sources import read_chain
from regimento.grammar.diagnostics import RulesError
from regimento.grammar.syntax import Source
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _


class Step(NamedTuple):
    start: datetime.date
    source: Source


class Text(NamedTuple):
    """Some sources, and the amendments that follow them, in the order of their days."""

    base: tuple[Source, ...]
    steps: tuple[Step, ...] = ()

    def sources(self, day: datetime.date) -> tuple[Source, ...]:
        return (*self.base, *(step.source for step in self.steps if step.start <= day))

    def on(self, day: datetime.date) -> Rules:
        return rules_of(self.sources(day))

    def amended(self, source: Source, start: datetime.date) -> "Text":
        """It raises `RulesError` unless the rules check on that day, and on every later one."""
        steps = sorted([*self.steps, Step(start, source)], key=lambda step: step.start)
        text = Text(self.base, tuple(steps))
        for step in steps:
            if step.start >= start:
                text.on(step.start)
        return text


def regulation_text(fold: Fold) -> Text:
    """From the day on which the fold stands."""
    return Text(fold.rules.sources, tuple(Step(each.start, each.source) for each in fold.waiting))


def game_texts(fold: Fold) -> dict[str, Text]:
    """Those that amendments have changed or brought in."""
    found: dict[str, Text] = fold.extras.setdefault("games", {})
    return found


def game_text(history: History, fold: Fold, name: str) -> Text | None:
    founding = unpacked(history.founding.get("games", {}))
    return game_texts(fold).get(name) or (Text(founding[name]) if name in founding else None)


def game_named(rules: Rules, state: LeagueState) -> str | None:
    """The game that some rules would have the league play."""
    if "game" not in rules.program.settings:
        return None
    asked = state.copy()
    asked.adopt(rules.code())
    with asked.explaining():
        name: str | None = asked.setting("game")
    return name


def read_game(name: str, named_in: Iterable[str]) -> tuple[Source, ...]:
    """A shipped game, or a file beside one of those that may have named it."""
    beside = (Path(file).parent / f"{name}{end}" for file in named_in for end in ("", ".rules"))
    try:
        path = next((path for path in beside if path.is_file()), name)
        chain = read_chain(path)
        game = rules_of(tuple(chain)).game
    except (RulesError, OSError) as error:
        message = _("the game that these rules name, {game}, cannot be read:\n{cause}")
        raise RegimentoError(message.format(game=name, cause=error)) from None
    if game is None:
        message = _("the game that these rules name, {game}, is a league and not a game")
        raise RegimentoError(message.format(game=name))
    return tuple(chain)


def founding_games(rules: Rules) -> dict[str, Any]:
    """What a new league stores of the game that its rules name."""
    state = LeagueState(rules.code())
    state.stand_on(datetime.date.today())
    if not (name := game_named(rules, state)):
        return {}
    files = [each.name for each in reversed(rules.sources) if each.name.endswith(".rules")]
    return {"games": packed({name: read_game(name, files)})}


def packed(games: Mapping[str, Sequence[Source]]) -> dict[str, list[dict[str, str]]]:
    return {name: [source._asdict() for source in chain] for name, chain in games.items()}


def unpacked(games: Mapping[str, Any]) -> dict[str, tuple[Source, ...]]:
    return {name: tuple(Source(**each) for each in chain) for name, chain in games.items()}
