"""Where an example runs: at a table for a game's rules, or in a league with no journal."""

import datetime
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from regimento.core.language.check.context import constant
from regimento.core.language.code import Function
from regimento.core.language.runtime import Number
from regimento.core.language.state import Landing, State
from regimento.core.language.typed import Expr
from regimento.core.language.types import MEMBER, PLAYER
from regimento.core.league.rehearsal import Rehearsal
from regimento.core.match import setup
from regimento.core.match.own_moves import OwnMove
from regimento.core.match.stand_ins import player_counts, stand_ins
from regimento.core.match.table import Table
from regimento.core.match.typed_moves import read_move
from regimento.core.rules import Rules
from regimento.grammar import tree
from regimento.grammar.diagnostics import RulesError, mistake
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _


class Sandbox(ABC):
    state: State

    @abstractmethod
    def person(self, name: tree.Name) -> Expr | None: ...

    @abstractmethod
    def start(self) -> None: ...

    def wait_until(self, day: datetime.date) -> None:
        raise NotImplementedError

    @abstractmethod
    def record(self, event: str, values: tuple[Any, ...], date: datetime.date | None) -> None: ...

    @abstractmethod
    def land(self, effects: list[Landing]) -> None: ...

    def admit(self, names: Sequence[str]) -> None:  # noqa: B027
        """Get ready for a step that names these people."""

    def move(self, text: str, seconds: Number) -> None:
        raise RegimentoError(_("this can be done only in a game, and these rules name none"))

    def evaluate(self, function: Function, values: Sequence[Any]) -> Any:
        with self.state.explaining():
            return function(self.state, *values)

    def act(self, procedure: Function, values: Sequence[Any]) -> None:
        effects: list[Landing] = []
        self.evaluate(procedure, [effects, *values])
        with self.state.explaining():
            self.land(effects)


class _League(Sandbox):
    def __init__(self, rules: Rules) -> None:
        self._rehearsal = Rehearsal(rules)
        self.state = self._rehearsal.state

    def person(self, name: tree.Name) -> Expr:
        return constant(name.text, MEMBER, name.place)

    def start(self) -> None:
        pass

    def admit(self, names: Sequence[str]) -> None:
        for name in names:
            self._rehearsal.person(name)

    def record(self, event: str, values: tuple[Any, ...], date: datetime.date | None) -> None:
        self._rehearsal.record(event, values, date)

    def wait_until(self, day: datetime.date) -> None:
        self._rehearsal.wait_until(day)

    def land(self, effects: list[Landing]) -> None:
        self._rehearsal.land(effects)


class _Match(Sandbox):
    state: Table

    def __init__(self, rules: Rules, example: tree.Example) -> None:
        players: list[str] = []
        teams: list[list[str]] = []
        blamed = example.place
        for line in example.body:
            match line:
                case tree.Players():
                    players = [name.text for name in line.names]
                    blamed = line.place
                case tree.Teams():
                    teams = [[name.text for name in team.names] for team in line.teams]
        names = players or [name for team in teams for name in team]
        try:
            self._seating = setup.seat(rules, names or stand_ins(player_counts(rules).start), teams)
        except RulesError:
            raise
        except RegimentoError as error:
            raise mistake(blamed, str(error)) from None
        self._rules = rules

    def person(self, name: tree.Name) -> Expr | None:
        names = self._seating.names
        return constant(names.index(name.text), PLAYER, name.place) if name.text in names else None

    def start(self) -> None:
        self.state = setup.start(self._rules, self._seating, seed=0)

    def move(self, text: str, seconds: Number) -> None:
        with self.state.timed(seconds):
            self.state.apply(read_move(self.state, text))

    def record(self, event: str, values: tuple[Any, ...], date: datetime.date | None) -> None:
        with self.state.guarded():
            self.state.apply(OwnMove(event, values, event))

    def land(self, effects: list[Landing]) -> None:
        with self.state.guarded():
            self.state.rearrange(effects)


def sandbox_for(rules: Rules, example: tree.Example) -> Sandbox:
    return _Match(rules, example) if rules.game else _League(rules)
