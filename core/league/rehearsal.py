"""A league with no journal, on which the `example` blocks of its rules run."""

import datetime
from typing import TYPE_CHECKING, Any

from regimento.core.language.state import Landing
from regimento.core.league.seasons import Seasons
from regimento.core.league.state import LeagueState
from regimento.support.errors import RegimentoError
from regimento.support.i18n import _

if TYPE_CHECKING:
    from regimento.core.rules import Rules

FIRST_DAY = datetime.date(2000, 1, 1)


class Rehearsal:
    """An event with no date falls on the day of the one before, or else on `FIRST_DAY`."""

    def __init__(self, rules: "Rules") -> None:
        self.state = LeagueState(rules.code())
        self.state.stand_on(FIRST_DAY)
        self.state.note(frozenset(rules.program.events))  # for an example may ask for any

    def person(self, name: str) -> str:
        self.state.admit([name])
        return name

    def record(self, event: str, values: tuple[Any, ...], date: datetime.date | None) -> None:
        state = self.state
        self.wait_until(date)
        Seasons(state).count(lambda: state.raise_event(event, values))
        state.season_is_new = False

    def wait_until(self, date: datetime.date | None) -> None:
        state = self.state
        if date and state.begun and date < state.date:
            message = _("an example's events must be in date order, and {date} is out of it")
            raise RegimentoError(message.format(date=date))
        Seasons(state).advance(date or state.date)

    def land(self, effects: list[Landing]) -> None:
        Seasons(self.state).count(lambda: self.state.run(effects, []))
